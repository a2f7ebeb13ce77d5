use super::{Bargain, Governs, Payment};
use crate::base::{Next, Result};
use crate::campaign::{Campaign, Cards, Colour, Count, Holder, Name, Passing, Play, Rules};
use crate::dice::{Key, Stream};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each player enters with six cards, and keeps only so many.
fn town(kept: &[usize], raising: bool, chance: &mut Stream) -> Campaign {
    let rules = Rules { hand: 6.try_into().unwrap(), raising, ..Rules::default() };
    let seat_everybody = |play: &mut Play| {
        for seat in 0..kept.len() {
            let white = 1 + chance.below(6) as u32;
            play.add_player(&Name::new(&format!("P{seat}"))?, Count { white, red: 6 - white })?;
        }
        play.start()?;
        for (name, kept) in play.practitioners().cloned().zip(kept).collect::<Vec<_>>() {
            let lost = play.free_cards(&name.holder()).into_iter().skip(*kept).collect();
            play.give(&lost, &Holder::Others, Passing::Gift)?;
        }
        Ok(())
    };
    Campaign::new("Town", "seed", rules).unwrap().play(false, seat_everybody).unwrap().campaign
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

fn take(step: &Next, play: &mut Play, chance: &mut Stream) -> Result<()> {
    let game = play.running_game()?.clone();
    let seated: Vec<Name> = game.practitioners().cloned().collect();
    let anybody = chance.choose(&seated).unwrap();
    match step {
        Next::Ante(name) => {
            let name = Name::new(name)?;
            play.ante(&name, *play.free_cards(&name.holder()).last().unwrap())
        }
        Next::Bid(bidder) | Next::Stay(bidder) => {
            let bidder = Holder::from(bidder.clone());
            play.bid(&bidder, payment(play, &bidder, chance))
        }
        Next::GoAllIn(bidder) => play.bid(&bidder.clone().into(), Payment::All),
        Next::Fold(name) => play.fold(&Name::new(name)?),
        Next::Propose(name) => play.propose(
            &Name::new(name)?,
            "Rule",
            &[Governs::Deal, Governs::Win][..chance.below(3)],
            None,
        ),
        Next::Vote(rule) => play.vote((*rule).into(), &seated[..chance.below(3)], &[], Some(true)),
        Next::Deal => play.deal(Some(2), true),
        Next::Bargain => play.bargain(Bargain {
            player: anybody.clone(),
            gave: some_of(&play.free_cards(&anybody.holder()), 3, chance),
            bind: (chance.below(2) == 0).then(|| "Bound".to_owned()),
            governs_win: false,
            promise: Some("Promised".to_owned()),
            favour: None,
        }),
        Next::EndNegotiation => play.end_negotiation(),
        Next::NameWinner => {
            let share = (anybody.holder(), some_of(&game.pot, 4, chance));
            play.showdown(&game.still_in().last().unwrap().holder(), &[share])
        }
        Next::RecordGame => play.record_game(&Cards::new(), &anybody.holder(), &[]),
        Next::AbandonGame => play.abandon_game(),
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
        town = town.play(false, |play| play.start_game(Vec::new(), &[])).unwrap().campaign;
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
            let played = town.play(false, |play| take(step.unwrap(), play, &mut chance));
            town = played.unwrap().campaign;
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
