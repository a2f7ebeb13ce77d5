//! Random sets over the whole grammar, played by every kind of bot and by wild guesses.

use super::tests::table;
use super::*;
use crate::base::house_rules::HouseRules;
use crate::card_game::bots::{Appraisal, Bot};
use crate::card_game::language::invent::{cases, random_set};
use crate::card_game::{Dealer, Record, Rules};
use crate::dice::Key;

/// Every card of the game, wherever it is.
fn all_cards(table: &Table<'_>) -> Vec<Card> {
    let mut cards: Vec<Card> = table.this_turn.rites.iter().copied().map(Card::Rite).collect();
    for holding in &table.seats.0 {
        let second = holding.second_pack.iter().flatten();
        let piles = [&holding.pack, &holding.deck, &holding.hand, &holding.discards];
        cards.extend(piles.into_iter().flatten().chain(second).copied().map(Card::Rite));
        cards.extend(holding.in_play.iter().map(|lasting| lasting.card));
        cards.extend(&holding.banished);
    }
    cards.extend(table.agenda.iter().filter_map(Task::rite).map(Card::Rite));
    let cauldron = table.cauldron.iter().map(|waiting| &waiting.id);
    cards.extend(cauldron.chain(&table.pool).chain(&table.used).copied().map(Card::Ingredient));
    cards.sort_unstable();
    cards
}

/// One of the smallest steps, with no regard for the rules.
fn wild_move(table: &Table<'_>, chance: &mut Stream) -> Move {
    let sight = table.sight(table.mover());
    let any = RiteId(chance.below(16) as u16);
    let rite = chance.choose(sight.hand).copied().filter(|_| chance.below(4) > 0).unwrap_or(any);
    let usable: Vec<IngredientId> = sight.usable().collect();
    let on = chance.choose(&usable).copied().unwrap_or(IngredientId(0));
    match chance.below(8) {
        0 => Move::Pick(any),
        1 => Move::Discard(vec![rite]),
        2 => Move::Choose((0..chance.below(2)).map(|_| chance.below(4)).collect()),
        3 => Move::Cast { on, rites: Vec::new(), target: None },
        4 => Move::Pass,
        _ => Move::Place { on, rite, target: None },
    }
}

/// Plays one game, and shows `check` each position with a bot that might move in it.
fn play(seed: u64, mut check: impl FnMut(&Table<'_>, &Appraisal, &Bot, &mut Stream)) {
    let (set, mut chance) = (random_set(seed), Key::new("moves").stream(seed));
    let players = if seed.is_multiple_of(20) { 16 } else { 2 + chance.below(3) };
    let names: Vec<String> = (0..players).map(|seat| format!("Seat {seat}")).collect();
    let rules = ["target=60", "finish_round=true", "deckout=score"].map(str::to_owned);
    let rules =
        Rules::with(&rules.into_iter().filter(|_| chance.below(2) == 0).collect::<Vec<_>>())
            .unwrap();
    let appraisal = Appraisal::of(&set, Dealer::new(&set).unwrap(), players, rules).unwrap();
    let mut table = table(&set, &names, rules, seed);
    let dealt = all_cards(&table);
    let bots =
        [Bot::Random, Bot::Greedy, Bot::Greedy, Bot::Hasty, Bot::Type("A".to_owned().into())];
    while table.phase() != Phase::Over {
        let bot = chance.choose(&bots).unwrap();
        if table.phase() == Phase::Play {
            check(&table, &appraisal, bot, &mut chance);
        }
        let step = bot.choose(&table.sight(table.mover()), &appraisal, &mut chance);
        table.play(&step).unwrap_or_else(|error| panic!("set {seed}, {bot}, {step:?}: {error}"));
        assert!(table.round <= 1000, "set {seed}");
        assert!(table.round == 0 || all_cards(&table) == dealt, "set {seed}, {step:?}");
    }
    assert!(table.play(&Move::Pass).is_err());
}

#[test]
fn every_game_ends_with_its_cards_and_the_legal_moves_are_those_that_are_accepted() {
    for seed in 0..cases(40) {
        play(seed, |table, _, _, chance| {
            let legal: Vec<Move> = table.sight(table.mover()).legal_moves().take(500).collect();
            let listed = chance.choose(&legal).unwrap().clone();
            assert_eq!(Record::of(table, &listed).to_move(table).unwrap(), listed, "set {seed}");
            for step in [listed, wild_move(table, chance)] {
                assert_eq!(
                    table.clone().play(&step).is_ok(),
                    legal.contains(&step),
                    "set {seed}, {step:?}"
                );
            }
        });
    }
}

/// In this set a Rite may be placed only if "any player" has few points.
#[test]
fn a_bot_judges_a_condition_for_placing_before_it_chooses_an_opponent() {
    let mut moves = 0;
    play(1755, |table, _, _, chance| {
        // Uses chance as the run that found it did.
        table.sight(table.mover()).imagine(&Dealer::new(table.set).unwrap(), chance);
        moves += 1;
    });
    assert!(moves > 0);
}

#[test]
fn no_bot_moves_otherwise_when_what_it_may_not_see_is_dealt_afresh() {
    for seed in 1001..1001 + cases(12) {
        let mut slow_turns = 1;
        play(seed, |table, appraisal, bot, chance| {
            let (sight, dealer) = (table.sight(table.mover()), Dealer::new(table.set).unwrap());
            let twin = sight.imagine(&dealer, chance);
            let is_late = seed == 1001 && table.board.points[sight.seat] > 15;
            let bot = if is_late && std::mem::take(&mut slow_turns) > 0 { &Bot::Slow } else { bot };
            let [real, imagined] = [sight, twin.sight(sight.seat)]
                .map(|sight| bot.choose(&sight, appraisal, &mut chance.clone()));
            assert_eq!(real, imagined, "set {seed}, {bot}");
        });
    }
}
