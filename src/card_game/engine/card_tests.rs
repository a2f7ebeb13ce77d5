//! Cards as designers think of them, each played at a table that is laid by hand.

use super::laid_table::play;
use crate::card_game::language::Zone;
use crate::card_game::{Ending, Seat};

#[test]
fn points_come_out_as_the_cards_say() {
    let round = "pass; pass; pass";
    for (effects, bonuses, moves, scores) in [
        ("may discard 1; if so, gain 2", "", "cast Pot It; choose 1; choose Omen", [3, 0, 0]),
        (
            "may discard 1; if so, gain 2; otherwise, gain 9",
            "",
            "cast Pot It; choose 2",
            [10, 0, 0],
        ),
        (
            "gain 9 if at least 3 rites; otherwise, gain 5 if with Bone; otherwise, gain 1",
            "",
            "cast Pot It Bone",
            [8, 0, 0],
        ),
        (
            "name a rarity; reveal the top card; gain 3 if it is of the named kind",
            "",
            "cast Pot It; choose Common",
            [4, 0, 0],
        ),
        (
            "name a rarity; reveal the top card; gain 3 if it is of the named kind",
            "",
            "cast Pot It; choose Rare",
            [1, 0, 0],
        ),
        ("mill 3; gain 1 per printed point this way", "", "cast Pot It", [11, 0, 0]),
        (
            "reveal cards until 1 Rare; gain 1 per Common card this way",
            "",
            "cast Pot It",
            [3, 0, 0],
        ),
        (
            "name a type; reveal an opponent's hand; gain 4 per card of the named kind this way",
            "",
            "cast Pot It; choose Omen; choose Ben",
            [5, 0, 0],
        ),
        (
            "each opponent may gain 1; gain 3 per player who did not",
            "",
            "cast Pot It; choose 1; choose 2",
            [4, 1, 0],
        ),
        (
            "opponent may discard 3; otherwise, that player gains 2",
            "",
            "cast Pot It; choose Cy; choose 2",
            [1, 0, 2],
        ),
        (
            "each player must gain 2 if they have at least 1 Omen rite in hand",
            "",
            "cast Pot Omen It",
            [4, 2, 2],
        ),
        ("each lowest-scoring player gains 2", "", "cast Pan Bone; cast Pot It", [3, 2, 2]),
        (
            "gain every type",
            "gain 10 per Bone rite; gain 1 per different type",
            "cast Pot It",
            [14, 0, 0],
        ),
        (
            "name a type; gain the named type",
            "gain 10 per Omen rite",
            "cast Pot It; choose Omen",
            [11, 0, 0],
        ),
        (
            "gain 4 if the previous rite shares a type",
            "ignores rarity",
            "cast Pot Rare It",
            [10, 0, 0],
        ),
        ("your next rite gets +2; double next rite", "", "cast Pot It Omen Bone", [13, 0, 0]),
        ("double bonus", "gain 4", "cast Pot It", [9, 0, 0]),
        ("double the ritual up to 7", "gain 4", "cast Pot It Omen", [15, 0, 0]),
        ("your next ritual gets +5", "", "cast Pot It; cast Pan Bone; cast Pan Omen", [11, 0, 0]),
        (
            "opponent's first rite gets -9",
            "",
            "cast Pot It; choose Ben; pass; cast Pan Omen Bone",
            [1, 2, 0],
        ),
        (
            "gain 1 per different type placed this turn",
            "",
            "cast Pan Bone Omen; cast Pot It",
            [9, 0, 0],
        ),
        (
            "gain 5 if no rites placed last turn",
            "",
            "cast Pan Bone; pass; pass; pass; cast Pot It",
            [3, 0, 0],
        ),
        ("in 2 turns: gain 3", "", &format!("cast Pot It; {round}"), [1, 0, 0]),
        ("in 2 turns: gain 3", "", &format!("cast Pot It; {round}; {round}; {round}"), [4, 0, 0]),
        (
            "may discard 1; next turn: if so, gain 4",
            "",
            &format!("cast Pot It; choose 2; {round}"),
            [1, 0, 0],
        ),
        (
            "may discard 3; next turn: if so, gain 4",
            "",
            &format!("cast Pot It; choose 1; {round}"),
            [5, 0, 0],
        ),
        (
            "each turn: may discard this card; each turn: if so, gain 2 per turn in play",
            "",
            &format!("cast Pot It; {round}; choose 2; {round}; choose 1; {round}"),
            [5, 0, 0],
        ),
        (
            "next 2 times opponent places a rite: gain 1",
            "",
            "cast Pot It Bone; pass; cast Pan Bone Bone Omen",
            [5, 7, 0],
        ),
        (
            "choose an opponent; next time that player ends a turn: gain 1 per 2 points scored by that player",
            "",
            "cast Pot It; choose Cy; pass; cast Pan Bone; pass; cast Pan Omen Bone Bone; pass",
            [4, 2, 7],
        ),
        ("whenever you rest: gain 2", "", &format!("cast Pot It; {round}; pass"), [3, 0, 0]),
        (
            "choose 1 ingredient; each opponent's rituals on it get -2",
            "",
            "cast Pan It; choose Pot; pass; cast Pan Bone; cast Pot Omen",
            [1, 3, 0],
        ),
        ("choose 1 ingredient; copy its text", "gain 6", "cast Pan It; choose Pot", [7, 0, 0]),
        ("put the top card into this ritual", "gain 1 per rite", "cast Pot It", [5, 0, 0]),
        ("gain 1 token; gain 3 if most tokens", "", "cast Pot It", [4, 0, 0]),
        ("pay 2; gain 9", "", "cast Pan Omen; cast Pot It", [11, 0, 0]),
        (
            "after scoring: gain 5 if at least 4 points in this ritual",
            "",
            "cast Pot It Omen",
            [9, 0, 0],
        ),
        ("gain 9", "rites here have no text", "cast Pot It", [1, 0, 0]),
        ("", "mill 1 ingredient; gain 3 if it is Common", "cast Pot It", [4, 0, 0]),
        (
            "",
            "each player's Bone rites get +1 while this is in the Cauldron",
            "cast Pan Bone; cast Pot It; pass; cast Pan Bone",
            [4, 2, 0],
        ),
        ("", "while this is in the Cauldron, whenever you rest: gain 1", "pass; pass", [1, 1, 0]),
        (
            "",
            "keep the ingredient if no earlier uses; gain 2 per earlier use",
            "cast Pot It; pass; cast Pot Bone",
            [1, 4, 0],
        ),
        (
            "next time you end a turn: may gain 1 token; next time you end a turn: otherwise, gain 5",
            "",
            &format!("cast Pot It; pass; choose 1; {round}"),
            [1, 0, 0],
        ),
        ("put the top card into this ritual", "at most 1 rite", "cast Pot It", [1, 0, 0]),
        (
            "from hand, whenever opponent rests: may discard this card; when this is discarded: gain 3",
            "",
            "pass; pass; choose 1",
            [3, 0, 0],
        ),
        ("when this is discarded: gain 3", "discard 3", "cast Pot Bone", [5, 0, 0]),
    ] {
        play(effects, bonuses, |game| {
            assert_eq!(game.moves(moves).scores(), scores, "{effects} | {bonuses}")
        });
    }
}

#[test]
fn cards_go_where_the_cards_say() {
    use Zone::{Bottom, Discards, Hand, Top};
    let keep_one =
        "look at the top 3 cards; put 1 of them into your hand; put the rest on the bottom";
    for (effects, bonuses, moves, (seat, zone), pile) in [
        ("reorder 3", "", "cast Pot It; choose Rare Bone", (0, Top), "Rare Bone Omen Bone"),
        (
            "reorder 2 of opponent's deck",
            "",
            "cast Pot It; choose Cy; choose Omen",
            (2, Top),
            "Omen Bone Rare Bone",
        ),
        (keep_one, "", "cast Pot It; choose; choose Bone", (0, Bottom), "Omen Rare Bone Bone"),
        (keep_one, "", "cast Pot It; choose; choose Rare", (0, Hand), "Rare Rare Bone Omen"),
        ("mill 3; return 1 Rare", "", "cast Pot It", (0, Discards), "Bone It Omen"),
        (
            "swap 1 card with opponent",
            "",
            "cast Pot It; choose Ben; choose Rare; choose Omen",
            (1, Hand),
            "Rare Rare Bone",
        ),
        (
            "each player passes 1 card to the next player",
            "",
            "cast Pot It; choose Rare; choose Bone; choose Omen",
            (2, Hand),
            "Rare Bone Bone",
        ),
        (
            "look at an opponent's hand; discard 1 of them",
            "",
            "cast Pot It; choose Cy; choose; choose Rare",
            (2, Discards),
            "Rare",
        ),
        ("put this card on the top", "", "cast Pot It", (0, Top), "It Bone Omen Rare"),
        (
            "next turn: return this card to your hand",
            "",
            "cast Pot It; pass; pass; pass",
            (0, Hand),
            "Rare Bone Bone It Omen",
        ),
        (
            "look at the top 3 cards; put 1 of them into your hand; discard it",
            "",
            "cast Pot It; choose; choose Omen",
            (0, Top),
            "Bone Rare Bone Bone",
        ),
        (
            "reveal the top 2 cards of the next player's deck; put them into your discards",
            "",
            "cast Pot It",
            (0, Discards),
            "Bone It Omen",
        ),
        (
            "whenever opponent discards a card: put it into your hand; next player discards 3",
            "",
            "cast Pot It",
            (1, Discards),
            "",
        ),
        (
            "whenever you draw an extra card: mill 1; draw 1; put it on the bottom; gain 1",
            "",
            "cast Pot It",
            (0, Hand),
            "Rare Bone Omen",
        ),
        (
            "put 1 Omen into this ritual; after scoring: banish them",
            "",
            "cast Pot It",
            (0, Discards),
            "It",
        ),
        (
            "",
            "choose 1 rite from this ritual; after scoring: may put it on the top",
            "cast Pot It Omen; choose It; choose 1",
            (0, Top),
            "It Bone Omen Rare",
        ),
        (
            "you are protected",
            "each player passes 1 card to the next player",
            "cast Pan It; pass; cast Pot Bone; choose Rare; choose Omen",
            (0, Hand),
            "Rare Bone Omen",
        ),
        ("draw until you have 4", "", "cast Pot Omen It", (0, Hand), "Rare Bone Bone Omen"),
        ("next player skips the next draw", "", "cast Pot It; pass", (1, Hand), "Rare Bone Omen"),
        (
            "",
            "first time you place a rite here: draw 1",
            "cast Pot It Omen",
            (0, Hand),
            "Rare Bone Bone",
        ),
    ] {
        play(effects, bonuses, |game| {
            assert_eq!(game.moves(moves).pile(seat, zone), pile, "{effects}")
        });
    }
}

#[test]
fn what_a_card_forbids_is_refused_for_that_reason() {
    for (effects, bonuses, allowed, refused, why) in [
        (
            "next player cannot place more than 1 rite",
            "",
            "cast Pot It; pass; cast Pan Bone",
            "cast Pan Omen",
            "It keeps Omen",
        ),
        (
            "reserve 1 ingredient",
            "",
            "cast Pan It; choose Pot; pass",
            "cast Pot Bone",
            "cannot be used",
        ),
        (
            "",
            "at least 2 rites; at most 1 rite",
            "cast Pan It",
            "place Pot Bone",
            "at least 2 Rites",
        ),
        ("close the ritual", "", "place Pot It", "place Pot Bone", "is closed"),
        ("place only if first rite", "", "place Pot Bone", "place Pot It", "Place only if"),
        ("pay 3", "", "cast Pan Bone", "cast Pot It", "3 points to pay"),
        (
            "your next 2 rites ignore rarity here",
            "",
            "cast Pot It",
            "cast Pan Rare",
            "Rare is Rare",
        ),
        (
            "",
            "ignores rarity; first rite must be Rare; second rite must be Omen",
            "place Pot Rare",
            "place Pot Bone",
            "second Rite",
        ),
        ("", "keep the ingredient", "cast Pot It", "cast Pot Bone", "cannot be used"),
    ] {
        play(effects, bonuses, |game| {
            let refusal = game.moves(allowed).refusal(refused);
            assert!(refusal.contains(why), "{effects}: {refusal}");
        });
    }
}

#[test]
fn a_rite_in_hand_can_cancel_anothers_and_stays_hidden_if_it_does_not() {
    let when = "from hand, whenever opponent places a rite:";
    play(&format!("{when} may discard this card; {when} if so, cancel its text"), "", |game| {
        game.moves("pass");
        game.0.seats.0[1].hand = game.rites("Seer Seer");
        game.0.board.journal.listen();
        assert_eq!(game.moves("cast Pot Seer; choose 2").scores(), [0, 7, 0]);
        assert!(!format!("{:?}", game.0.board.journal.take()).contains("\"It\""));
        assert_eq!(game.moves("cast Pan Seer; choose 1").scores(), [0, 7, 0]);
        assert_eq!([game.pile(0, Zone::Discards), game.pile(1, Zone::Hand)], ["It", "Omen"]);
    });
}

#[test]
fn a_card_can_change_how_the_game_is_won_and_lost() {
    play("you need 26 fewer points to win", "", |game| {
        assert_eq!(game.moves("cast Pot It Bone").0.board.end, None);
        assert_eq!(
            game.moves("cast Pan Omen").0.board.end,
            Some((Seat::default(), Ending::Points))
        );
    });
    play("next turn: lose the game", "", |game| {
        assert!(game.moves("cast Pot It; pass; pass; pass").0.board.out[Seat::default()]);
    });
    play("you are protected", "each opponent loses 1", |game| {
        assert_eq!(game.moves("cast Pan It; pass; cast Pot Bone").scores(), [1, 2, 0]);
    });
}

#[test]
fn of_two_copies_in_play_the_one_that_acts_leaves() {
    play(
        "each turn: may discard this card; each turn: if so, gain 1 per turn in play",
        "",
        |game| {
            game.moves("cast Pot It; pass; pass; pass; choose 2");
            game.0.seats.0[0].hand = game.rites("It");
            game.moves(
                "cast Pan It; pass; pass; pass; choose 2; choose 1; pass; pass; pass; choose 1",
            );
            assert_eq!(game.scores(), [1 + 1 + 1 + 3, 0, 0]);
        },
    );
}

#[test]
fn a_turn_ends_even_if_rite_and_ingredient_keep_coming_back() {
    play(
        "keep the ingredient; replace 9 ingredients; add 1 ingredient; put this card into your hand",
        "",
        |game| {
            let casts = (0..99).take_while(|_| {
                ["cast Pan It", "cast Pot It"].iter().any(|cast| game.try_moves(cast).is_ok())
            });
            assert!((3..=20).contains(&casts.count()));
        },
    );
}

#[test]
fn others_do_not_see_points_that_hang_on_hidden_cards() {
    play("draw 2; gain 5 per Omen card this way", "", |game| {
        let table = &game.moves("place Pot It").0;
        let points =
            table.board.seats().map(|seat| table.sight(seat).open_ritual().unwrap().points);
        assert_eq!(Vec::from_iter(points), [6, 1, 1]);
    });
}
