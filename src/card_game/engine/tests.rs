use super::*;
use crate::base::Faults;
use crate::base::house_rules::HouseRules;
use crate::card_game::{Dealer, Ending, Rarity, Rules};
use crate::dice::Key;
use serde_json::{Value, json};

/// Four Rites and two Ingredients of each rarity, with the keys that each closure gives.
fn set_of(mut rite: impl FnMut() -> Value, mut ingredient: impl FnMut() -> Value) -> Set {
    let cards = |each: usize, keys: &mut dyn FnMut() -> Value| -> Vec<Value> {
        let card = |at: usize| {
            let mut card = keys();
            (card["name"], card["rarity"]) = (json!(at.to_string()), json!(Rarity::ALL[at % 4]));
            card
        };
        (0..each * 4).map(card).collect()
    };
    let set = json!({ "rites": cards(4, &mut rite), "ingredients": cards(2, &mut ingredient) });
    let mut set: Set = serde_json::from_value(set).unwrap();
    set.check("", &mut Faults::default());
    set
}

pub(super) fn table<'a>(set: &'a Set, names: &'a [String], rules: Rules, seed: u64) -> Table<'a> {
    let (dealer, key) = (Dealer::new(set).unwrap(), Key::new(&seed.to_string()));
    let pack = |number: u32| dealer.pack(&mut key.stream(number.into()));
    Table::new(set, Scoreboard::new(names, rules).unwrap(), pack, key.stream(0)).unwrap()
}

/// Three players who have drafted `set` under one house `rule`.
fn after_the_draft(set: &Set, rule: &str, test: impl FnOnce(&mut Table<'_>)) {
    let names = ["Ann", "Ben", "Cy"].map(str::to_owned);
    let mut table = table(set, &names, Rules::with(&[rule.to_owned()]).unwrap(), 1);
    while let Some(rite) = table.sight(table.turn).pack.first() {
        table.play(&Move::Pick(*rite)).unwrap();
    }
    table.board.journal.listen();
    test(&mut table);
}

fn cast_one(table: &mut Table<'_>) -> Result<()> {
    let (on, rite) = table.sight(table.turn).castable()[0];
    table.play(&Move::Cast { on, rites: vec![rite], target: None })
}

fn replacements(table: &mut Table<'_>) -> usize {
    let events = table.board.journal.take();
    table.board.journal.listen();
    events.iter().filter(|event| matches!(event, Event::CauldronReplaced { .. })).count()
}

#[test]
fn the_cauldron_is_refilled_after_the_turn_and_replaced_when_all_pass() {
    after_the_draft(&set_of(|| json!({}), || json!({})), "target=30", |table| {
        cast_one(table).unwrap();
        assert_eq!(table.cauldron.len(), 2);
        let passes = [(); 7].map(|()| {
            table.play(&Move::Pass).unwrap();
            assert_eq!(table.cauldron.len(), 3);
            replacements(table)
        });
        assert_eq!(passes, [0, 0, 0, 1, 0, 0, 1]);
    });
}

#[test]
fn a_cauldron_that_takes_nobodys_rite_is_replaced_once_a_turn() {
    let set = set_of(|| json!({}), || json!({ "restrictions": ["only Hex"] }));
    after_the_draft(&set, "target=30", |table| {
        for _ in 0..6 {
            table.play(&Move::Pass).unwrap();
            assert_eq!(replacements(table), 1);
        }
    });
}

#[test]
fn a_hand_above_ten_is_discarded_before_anything_else() {
    let set = set_of(|| json!({ "effects": ["draw 7"] }), || json!({}));
    after_the_draft(&set, "target=30", |table| {
        cast_one(table).unwrap();
        let hand = table.sight(table.turn).hand.to_vec();
        assert_eq!(hand.len(), 12);
        assert!(table.clone().play(&Move::Pass).is_err());
        assert!(table.clone().play(&Move::Discard(hand[..3].to_vec())).is_err());
        table.play(&Move::Discard(hand[..2].to_vec())).unwrap();
        table.play(&Move::Pass).unwrap();
    });
}

#[test]
fn a_ritual_is_scored_and_may_win_before_its_caster_runs_out() {
    let set = set_of(|| json!({ "points": 5, "effects": ["draw 15"] }), || json!({}));
    for (rule, ending, out) in [
        ("target=5", Some(Ending::Points), false),
        ("target=6", None, true),
        ("deckout=score", Some(Ending::EmptyDeck), false),
    ] {
        after_the_draft(&set, rule, |table| {
            let caster = table.turn;
            cast_one(table).unwrap();
            assert_eq!((table.board.points[caster], table.board.out[caster]), (5, out));
            assert_eq!(table.board.end, ending.map(|ending| (caster, ending)));
        });
    }
}

#[test]
fn a_round_is_played_out_and_again_while_the_lead_is_shared() {
    let set = set_of(|| json!({ "points": 30 }), || json!({}));
    after_the_draft(&set, "finish_round=true", |table| {
        let second = table.board.after(table.turn);
        for casts in [true, true, false, false, true, false] {
            assert_eq!(table.board.end, None);
            if casts {
                cast_one(table).unwrap();
            }
            table.play(&Move::Pass).unwrap();
        }
        assert_eq!((table.board.end, table.round), (Some((second, Ending::Points)), 2));
    });
}

/// Every Rite has these `effects` and 1 point, and every Ingredient takes any rarity.
fn with_effects(effects: &[&str], test: impl FnOnce(&mut Table<'_>)) {
    let rite = || json!({ "points": 1, "effects": effects });
    after_the_draft(&set_of(rite, || json!({ "bonuses": ["ignores rarity"] })), "target=30", test);
}

fn place_one(table: &mut Table<'_>) -> Result<()> {
    let sight = table.sight(table.turn);
    let (on, rite) = (sight.usable().next().unwrap(), sight.hand[0]);
    table.play(&Move::Place { on, rite, target: None })
}

fn hands(table: &Table<'_>) -> Vec<usize> {
    let from_the_turn =
        std::iter::successors(Some(table.turn), |seat| Some(table.board.after(*seat)));
    from_the_turn.take(3).map(|seat| table.seats[seat].hand.len()).collect()
}

fn pass_a_round(table: &mut Table<'_>) {
    (0..3).for_each(|_| table.play(&Move::Pass).unwrap());
}

#[test]
fn a_hand_may_pass_ten_and_a_deck_run_out_until_the_ritual_is_scored() {
    with_effects(&["draw 6"], |table| {
        let caster = table.turn;
        (0..4).for_each(|_| place_one(table).unwrap());
        assert_eq!(
            (hands(table)[0], table.board.out[caster], table.board.points[caster]),
            (16, false, 0)
        );
        table.play(&Move::Pass).unwrap();
        assert_eq!((table.board.out[caster], table.board.points[caster]), (true, 4));
    });
}

#[test]
fn passing_scores_the_ritual_and_then_waits_for_the_discard() {
    with_effects(&["draw 6"], |table| {
        let caster = table.turn;
        place_one(table).unwrap();
        table.play(&Move::Pass).unwrap();
        assert_eq!(
            (table.mover(), table.board.points[caster], table.must_discard(caster)),
            (caster, 1, 1)
        );
        table.play(&Move::Discard(vec![table.seats[caster].hand[0]])).unwrap();
        assert_eq!(table.mover(), table.board.after(caster));
    });
}

#[test]
fn turning_to_another_ingredient_scores_the_first() {
    with_effects(&["gain 5 per earlier ritual"], |table| {
        place_one(table).unwrap();
        let open = table.open_ritual().unwrap().on;
        let on = table.cauldron.iter().map(|waiting| waiting.id).find(|id| *id != open).unwrap();
        table
            .play(&Move::Place { on, rite: table.seats[table.turn].hand[0], target: None })
            .unwrap();
        assert_eq!((table.board.points[table.turn], table.cauldron.len()), (1, 2));
        assert_eq!(table.sight(table.turn).open_ritual().unwrap().points, 6);
    });
}

#[test]
fn a_discard_is_a_cost() {
    with_effects(&["discard 3"], |table| {
        place_one(table).unwrap();
        assert!(table.clone().play(&Move::Choose(vec![0, 1])).is_err());
        assert!(table.clone().play(&Move::Pass).is_err());
        table.play(&Move::Choose(vec![0, 1, 4])).unwrap();
        assert_eq!((hands(table)[0], table.seats[table.turn].discards.len()), (2, 3));
        assert!(place_one(table).unwrap_err().message.contains("3 cards to discard"));
    });
}

#[test]
fn each_opponent_chooses_their_own_discard_and_then_the_cast_goes_on() {
    with_effects(&["each opponent discards 2"], |table| {
        let (caster, on) = (table.turn, table.cauldron[0].id);
        table
            .play(&Move::Cast { on, rites: table.seats[caster].hand[..2].to_vec(), target: None })
            .unwrap();
        for _ in 0..4 {
            assert!(table.mover() != caster && table.board.points[caster] == 0);
            table.play(&Move::Choose(vec![0, 1])).unwrap();
        }
        assert_eq!((hands(table), table.board.points[caster]), (vec![4, 1, 1], 2));
    });
}

#[test]
fn an_opponent_is_asked_for_unless_named() {
    with_effects(&["steal 2 cards", "leader mills 3"], |table| {
        place_one(table).unwrap();
        let Offer::Player(victim) = table.choice.as_ref().unwrap().options[0] else { panic!() };
        table.play(&Move::Choose(vec![0])).unwrap();
        let (on, rite) = table.sight(table.turn).castable()[0];
        table.play(&Move::Place { on, rite, target: Some(victim) }).unwrap();
        assert_eq!((hands(table)[0], table.seats[victim].hand.len()), (8, 1));
        // Of equal scores, the later in turn order leads.
        let last = table.board.after(table.board.after(table.turn));
        assert_eq!((table.seats[last].deck.len(), table.seats[last].discards.len()), (9, 6));
    });
}

#[test]
fn a_scry_puts_the_chosen_cards_at_the_bottom() {
    with_effects(&["scry 3"], |table| {
        let before = table.seats[table.turn].deck.clone();
        place_one(table).unwrap();
        table.play(&Move::Choose(vec![0, 2])).unwrap();
        let expected = [&[before[13], before[11]], &before[..11], &[before[12]]].concat();
        assert_eq!(table.seats[table.turn].deck, expected);
    });
}

#[test]
fn a_ritual_is_not_yet_in_the_discards_that_it_returns_from() {
    with_effects(&["return 1"], |table| {
        (0..2).for_each(|_| place_one(table).unwrap());
        cast_one(table).unwrap();
        assert_eq!(hands(table)[0], 3);
        place_one(table).unwrap();
        assert_eq!(table.choice.as_ref().unwrap().options.len(), 3);
    });
}

#[test]
fn the_ingredient_in_use_is_never_replaced() {
    with_effects(&["replace 9 ingredients"], |table| {
        let before = table.cauldron.clone();
        let rite = table.seats[table.turn].hand[0];
        table.play(&Move::Place { on: before[1].id, rite, target: None }).unwrap();
        assert_eq!((table.cauldron.len(), table.open_ritual().unwrap().on), (3, before[1].id));
        assert_eq!(table.used, [before[2].id, before[0].id]);
    });
}

#[test]
fn a_card_stays_in_play_for_one_turn_or_for_all() {
    for (effect, points, in_play) in
        [("next turn: gain 3", [1, 4, 4], 0), ("each turn: gain 3", [1, 4, 7], 1)]
    {
        with_effects(&[effect], |table| {
            let caster = table.turn;
            cast_one(table).unwrap();
            assert_eq!(table.seats[caster].in_play.len(), 1);
            for expected in points {
                assert_eq!(table.board.points[caster], expected);
                pass_a_round(table);
            }
            assert_eq!(
                (table.seats[caster].in_play.len(), table.seats[caster].discards.len()),
                (in_play, 1 - in_play)
            );
        });
    }
}

#[test]
fn an_ingredient_waits_a_round_at_a_time_and_another_turn_is_no_new_round() {
    with_effects(&["gain 10 per round waited", "take another turn"], |table| {
        let caster = table.turn;
        cast_one(table).unwrap();
        table.play(&Move::Pass).unwrap();
        assert_eq!((table.turn, table.round, table.board.points[caster]), (caster, 1, 1));
        cast_one(table).unwrap();
        table.play(&Move::Pass).unwrap();
        table.round += 2;
        cast_one(table).unwrap();
        assert_eq!(table.board.points[caster], 23);
    });
}

#[test]
fn an_ingredient_that_wants_two_rites_holds_the_ritual_open() {
    let ingredient =
        || json!({ "bonuses": ["ignores rarity"], "restrictions": ["at least 2 rites"] });
    after_the_draft(&set_of(|| json!({}), ingredient), "target=30", |table| {
        place_one(table).unwrap();
        assert!(table.clone().play(&Move::Pass).is_err());
        (0..4).for_each(|_| place_one(table).unwrap());
        let on = table.open_ritual().unwrap().on;
        table.play(&Move::Cast { on, rites: Vec::new(), target: None }).unwrap();
        assert!(!table.sight(table.turn).can_place());
    });
}

#[test]
fn a_ritual_that_discards_what_its_ingredient_wants_gets_no_bonus() {
    let ingredient =
        || json!({ "bonuses": ["ignores rarity", "gain 9"], "restrictions": ["at least 6 rites"] });
    let set = set_of(|| json!({ "points": 1, "effects": ["discard 5"] }), ingredient);
    after_the_draft(&set, "target=30", |table| {
        let caster = table.turn;
        place_one(table).unwrap();
        table.play(&Move::Pass).unwrap();
        assert_eq!((table.board.points[caster], table.used.len()), (1, 1));
    });
}
