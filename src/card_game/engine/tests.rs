use super::*;
use crate::base::Faults;
use crate::base::house_rules::HouseRules;
use crate::card_game::bots::{Appraisal, Bot};
use crate::card_game::{Dealer, Ending, Rarity, Rules};
use crate::dice::Key;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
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

fn table<'a>(set: &'a Set, names: &'a [String], rules: Rules, seed: u64) -> Table<'a> {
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
    table.board.teller.listen();
    test(&mut table);
}

fn cast_one(table: &mut Table<'_>) -> Result<()> {
    let (on, rite) = table.sight(table.turn).castable().next().unwrap();
    table.play(&Move::Cast { on, rites: vec![rite], target: None })
}

fn replacements(table: &mut Table<'_>) -> usize {
    let events = table.board.teller.told();
    table.board.teller.listen();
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
        assert!(table.play(&Move::Pass).is_err());
        assert!(table.play(&Move::Discard(hand[..3].to_vec())).is_err());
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

fn random_set(seed: u64) -> Set {
    let some = |chance: &mut Stream, of: &[&str]| -> Value {
        of.iter().copied().filter(|_| chance.below(4) == 0).collect()
    };
    let [mut rites, mut ingredients] = [0, 1].map(|side| Key::new(&seed.to_string()).stream(side));
    let effects = [
        "gain 1 per A rite",
        "gain 2 per earlier rite up to 4",
        "gain 1 if alone",
        "draw 3",
        "opponent loses 2",
    ];
    let restrictions = ["only A", "no B", "at most 2 rites", "not if ahead"];
    set_of(
        || {
            json!({
                "points": rites.below(3),
                "types": some(&mut rites, &["A", "B", "C"]),
                "effects": some(&mut rites, &effects),
            })
        },
        || {
            json!({
                "bonuses": some(&mut ingredients, &["gain 1", "gain 2 if with A and B"]),
                "restrictions": some(&mut ingredients, &restrictions),
            })
        },
    )
}

fn wild_move(table: &Table<'_>, chance: &mut Stream) -> Move {
    let hand = table.sight(table.turn).hand;
    let mut rites: Vec<RiteId> =
        (0..chance.below(3)).filter_map(|_| chance.choose(hand).copied()).collect();
    let any = RiteId(chance.below(16) as u16);
    rites.extend((chance.below(4) == 0).then_some(any));
    let on = table.set.ingredient_ids().nth(chance.below(8)).unwrap();
    match chance.below(5) {
        0 => Move::Pick(any),
        1 => Move::Discard(rites),
        _ => Move::Cast { on, rites, target: table.board.seats().nth(chance.below(16)) },
    }
}

/// The rules again, in the plainest way.
fn is_legal(table: &Table<'_>, step: &Move) -> bool {
    let (set, board, sight) = (table.set, &table.board, table.sight(table.turn));
    let held = |rites: &[RiteId]| {
        let mut hand = sight.hand.to_vec();
        let mut take = |rite| hand.iter().position(|card| card == rite).map(|at| hand.remove(at));
        !rites.is_empty() && rites.iter().all(|rite| take(rite).is_some())
    };
    let may_act = table.round > 0 && sight.hand.len() <= 10;
    let best_rival = board.opponents(table.turn).map(|seat| board.points[seat]).max().unwrap();
    match step {
        Move::Pick(rite) => sight.pack.contains(rite),
        Move::Pass => may_act,
        Move::Discard(rites) => held(rites) && sight.hand.len() - rites.len() >= 10,
        Move::Cast { on, rites, target } => {
            let of_type =
                |kind: &str| rites.iter().filter(|id| set[**id].type_line().contains(kind)).count();
            let obeyed = set[*on].restrictions.iter().all(|rule| match rule.to_string().as_str() {
                "only A" => of_type("A") == rites.len(),
                "no B" => of_type("B") == 0,
                "at most 2 rites" => rites.len() <= 2,
                _ => board.points[table.turn] <= best_rival,
            });
            may_act
                && obeyed
                && held(rites)
                && table.cauldron.contains(on)
                && rites.iter().all(|rite| set[*rite].rarity == set[*on].rarity)
                && target.is_none_or(|seat| seat != table.turn && !board.out[seat])
        }
    }
}

/// Every Rite that is still in a pack, a deck or a hand.
fn rites_left(table: &Table<'_>) -> Vec<RiteId> {
    let of = |seat: Seat| {
        let Holding { deck, drawn, hand, .. } = &table.seats[seat];
        let unopened = if deck.len() + table.packs[seat].len() <= 10 {
            &table.second_packs[seat][..]
        } else {
            &[]
        };
        [&deck[*drawn..], hand, &table.packs[seat], unopened].concat()
    };
    table.board.seats().flat_map(of).collect()
}

fn sorted<T: Ord>(mut cards: Vec<T>) -> Vec<T> {
    cards.sort_unstable();
    cards
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_game_ends_with_its_cards_and_only_legal_moves_are_accepted(
        players in 2..=8usize, seed: u64, finish_round: bool, by_score: bool,
    ) {
        let (set, names) = (random_set(seed), vec![String::new(); players]);
        let deckout = if by_score { "deckout=score" } else { "deckout=eliminate" };
        let rules = Rules { finish_round, ..Rules::with(&[deckout.to_owned()]).unwrap() };
        let (mut table, appraisal) = (table(&set, &names, rules, seed), Appraisal::of(&set));
        let (dealt, mut spent) = (sorted(rites_left(&table)), Vec::new());
        let mut chance = Key::new("moves").stream(seed);
        while table.phase() != Phase::Over {
            let bot = [None, Some(Bot::Random), Some(Bot::Greedy)][chance.below(3)].clone();
            let step = match &bot {
                Some(bot) => bot.choose(&table.sight(table.turn), &appraisal, &mut chance),
                None => wild_move(&table, &mut chance),
            };
            let legal = is_legal(&table, &step);
            prop_assert!(legal || bot.is_none(), "{:?}", step);
            prop_assert_eq!(table.play(&step).is_ok(), legal, "{:?}", step);
            if let (Move::Cast { rites, .. } | Move::Discard(rites), true) = (step, legal) {
                spent.extend(rites);
            }
            prop_assert_eq!(&sorted([rites_left(&table), spent.clone()].concat()), &dealt);
            let ingredients = [&table.pool[..], &table.used, &table.cauldron].concat();
            prop_assert!(sorted(ingredients).into_iter().eq(set.ingredient_cards()));
            prop_assert!(table.round <= 16);
        }
        prop_assert!(table.play(&Move::Pass).is_err());
    }
}
