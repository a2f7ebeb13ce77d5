use super::{Bargain, Governs, Payment};
use crate::base::Next;
use crate::campaign::{Campaign, Cards, Colour, Count, Holder, Move, Name, Rules};
use crate::dice::{Dice, Key, Stream};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each player enters with six cards, and keeps only so many.
fn town(kept: &[usize], raising: bool, chance: &mut Stream) -> Campaign {
    let rules = Rules { hand: 6.try_into().unwrap(), raising, ..Rules::default() };
    let mut town = Campaign::new("Town", "seed", rules).unwrap();
    let names: Vec<Name> = (0..kept.len()).map(|seat| named(&format!("P{seat}"))).collect();
    for name in names.clone() {
        let white = 1 + chance.below(6) as u32;
        town = after(town, Move::AddPlayer { name, blanks: Count { white, red: 6 - white } });
    }
    town = after(town, Move::Start);
    for (name, kept) in names.iter().zip(kept) {
        let cards = town.free_cards(&name.holder()).into_iter().skip(*kept).collect();
        town = after(town, Move::GiveCards { cards, to: Holder::Others, correction: false });
    }
    town
}

fn after(town: Campaign, chosen: Move) -> Campaign {
    town.apply(&chosen, Dice::Seeded).unwrap().campaign
}

fn named(name: &str) -> Name {
    Name::new(name).unwrap()
}

fn some_of(cards: &Cards, one_in: usize, chance: &mut Stream) -> Cards {
    cards.iter().copied().filter(|_| chance.below(one_in) == 0).collect()
}

fn payment(town: &Campaign, bidder: &Holder, chance: &mut Stream) -> Payment {
    let way = chance.choose(&town.ways_to_pay()).copied();
    let may_go_all_in = !town.game.as_ref().unwrap().is_opening();
    let Some(way) = way.filter(|_| !may_go_all_in || chance.below(8) > 0) else {
        return Payment::All;
    };
    if town.may_raise(bidder).is_ok() && chance.below(12) == 0 {
        return Payment::RaiseAll;
    }
    let free = town.free_cards(bidder);
    let of = |colour: Colour| {
        let cards = free.iter().copied().filter(move |id| town.cards[id].colour == colour);
        cards.take(way.of(colour) as usize)
    };
    let paid: Cards = Colour::BOTH.into_iter().flat_map(of).collect();
    let raise = some_of(&(&free - &paid), 6, chance);
    Payment::Cards {
        paid,
        raise: if town.may_raise(bidder).is_ok() { raise } else { Cards::new() },
    }
}

fn filled_in(next: &Next, town: &Campaign, chance: &mut Stream) -> Move {
    let game = town.game.as_ref().unwrap();
    let seated: Vec<Name> = game.practitioners().cloned().collect();
    let anybody = chance.choose(&seated).unwrap();
    match next {
        Next::Ante(name) => {
            let card = *town.free_cards(&named(name).holder()).last().unwrap();
            Move::Ante { player: named(name), card }
        }
        Next::Bid(bidder) | Next::Stay(bidder) => {
            let holder = Holder::from(bidder.clone());
            Move::Bid { payment: payment(town, &holder, chance), holder }
        }
        Next::GoAllIn(bidder) => Move::Bid { holder: bidder.clone().into(), payment: Payment::All },
        Next::Fold(name) => Move::Fold { player: named(name) },
        Next::Propose(name) => Move::Propose {
            player: named(name),
            text: "Rule".to_owned(),
            governs: [Governs::Deal, Governs::Win][..chance.below(3)].to_vec(),
            passed: None,
        },
        Next::Vote(rule) => Move::Vote {
            rule: (*rule).into(),
            ayes: seated[..chance.below(3)].to_vec(),
            noes: Vec::new(),
            on_tie: Some(true),
        },
        Next::Deal => Move::Deal { each: Some(2), to_others: true },
        Next::Bargain => Move::Bargain(Bargain {
            player: anybody.clone(),
            gave: some_of(&town.free_cards(&anybody.holder()), 3, chance),
            bind: (chance.below(2) == 0).then(|| "Bound".to_owned()),
            governs_win: false,
            promise: Some("Promised".to_owned()),
            favour: None,
        }),
        Next::EndNegotiation => Move::EndNegotiation,
        Next::NameWinner => Move::NameWinner {
            winner: game.still_in().last().unwrap().holder(),
            splits: vec![(anybody.holder(), some_of(&game.pot, 4, chance))],
        },
        Next::RecordGame => {
            Move::RecordGame { winner: anybody.holder(), pot: Cards::new(), splits: Vec::new() }
        }
        Next::AbandonGame => Move::AbandonGame,
        other => panic!("{other:?} is no move of The Game"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_game_ends_with_its_cards_and_every_offered_move_is_legal(
        kept in prop::collection::vec(0..=6usize, 2..=5), raising: bool, seed: u64,
    ) {
        let mut chance = Key::new("games").stream(seed);
        let mut town = town(&kept, raising, &mut chance);
        town = after(town, Move::StartGame { order: Vec::new(), reds: Vec::new(), prep: false });
        let (pool, mut moves) = (town.pool, 0);
        while let Some(game) = town.game.clone() {
            moves += 1;
            prop_assert!(moves < 200 && game.still_in().count() >= 2);
            let others: Vec<bool> = town.players.values().map(|player| player.other).collect();
            // There is always a move of the phase itself, besides the two ways to cut it short.
            let (short_cuts, usual): (Vec<Next>, Vec<Next>) = town.open_moves().into_iter()
                .partition(|step| matches!(step, Next::RecordGame | Next::AbandonGame));
            let step = match chance.below(100) {
                0 => chance.choose(&short_cuts),
                1..60 => usual.first(),
                _ => chance.choose(&usual),
            };
            let chosen = filled_in(step.unwrap(), &town, &mut chance);
            town = after(town, chosen);
            prop_assert_eq!((town.cards.len(), town.pool), (kept.len() * 7, pool));
            if let Some(now) = &town.game {
                prop_assert!(now.pot.is_superset(&game.pot));
                prop_assert!(town.players.values().map(|player| player.other).eq(others));
            }
        }
        let mut humans = town.players.values().filter(|player| !player.other);
        prop_assert!(humans.all(|player| town.holds_own_white(&player.name)));
    }
}
