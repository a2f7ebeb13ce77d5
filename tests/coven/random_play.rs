//! Random commands, legal and not, keep the books straight.

use crate::harness::{Folder, TOWN};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use std::collections::BTreeSet;

/// `%P` is a player, `%C` a card and `%N` a small number.
const ANY_TIME: &[&str] = &[
    "danger roll",
    "danger roll --sixes %N",
    "danger adjust -%N",
    "month end",
    "game start",
    "start",
    "act %P 1w 1r --crisis %N --chaos",
    "act %P %C --with %P --crisis 1",
    "act %P 1w --crisis 1",
    "act %P %C --against %P --their 1r --whim-for %N",
    "learn %P Crows",
    "card give %C --to %P",
    "card give %C --to Others",
    "card remove %C",
    "card add %P red Frost",
    "card edit %C --text T%N",
    "player add New%N --white 25",
    "player edit %P --absent",
    "player edit %P --present --human",
    "player remove New%N --to-others",
    "crisis close %N",
    "pact add Truce --between %P,%P",
    "house-rules sixes_leave=false",
    "note \"%N = [x]\"",
];

fn settling(pending: &Value) -> &'static [&'static str] {
    match pending.as_str() {
        Some("place") => {
            &["crisis add C%C --dice %N", "crisis place 1 %N", "crisis add D%C --dice 1"]
        }
        Some("claim") => &["claim 1w", "claim %C", "claim --waive"],
        Some(_) => &[
            "game ante %P 1r",
            "game bid %P 1w",
            "game fold %P",
            "game settle --winner %P --pot %C",
        ],
        None => ANY_TIME,
    }
}

fn filled(template: &str, [a, b]: [usize; 2]) -> String {
    let player = |at: usize| ["Agnes", "Bram", "Céleste"][at % 3];
    let line = template.replacen("%P", player(a), 1).replace("%P", player(b));
    line.replace("%C", &(1 + a % 80).to_string()).replace("%N", &(b % 4).to_string())
}

/// The cards and the pool, as the events alone tell them.
struct Books {
    cards: BTreeSet<u64>,
    pool: i64,
}

impl Books {
    fn enter(&mut self, event: &Value) {
        let ids =
            || event["cards"].as_array().unwrap().iter().map(|card| card["id"].as_u64().unwrap());
        match event["type"].as_str().unwrap() {
            "cards-added" => assert!(ids().all(|id| self.cards.insert(id))),
            "cards-removed" => assert!(ids().all(|id| self.cards.remove(&id))),
            "magic-learned" => assert!(self.cards.insert(event["card"]["id"].as_u64().unwrap())),
            "pool-adjusted" => self.pool = event["to"].as_i64().unwrap(),
            "pool-changed" => {
                let shares = event["causes"].as_array().unwrap().iter();
                self.pool += shares.map(|share| share["dice"].as_i64().unwrap()).sum::<i64>();
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 30,
        ..ProptestConfig::default()
    })]

    #[test]
    fn cards_and_dice_add_up_and_undo_gives_back_the_first_file(
        choices in prop::collection::vec((0..1000usize, [0..1000usize, 0..1000usize]), 90),
    ) {
        let town = Folder::town();
        let (first, mut pending, mut steps) = (town.read(TOWN), Value::Null, 0);
        let mut books = Books { cards: (1..=75).collect(), pool: 41 };
        for (choice, blanks) in choices {
            let templates = if choice % 5 == 0 { ANY_TIME } else { settling(&pending) };
            let line = filled(templates[choice / 5 % templates.len()], blanks);
            let before = town.snapshot();
            let ran = town.run(&format!("{line} --json"));
            if ran.status != 0 {
                let is_refusal = ran.status == 1 && !ran.err.contains("bad-file");
                prop_assert!(is_refusal, "{}: {}", line, ran.err);
                prop_assert!(town.snapshot() == before, "{} changed a file", line);
                continue;
            }
            let reply: Value = serde_json::from_str(&ran.out).unwrap();
            let events = reply["events"].as_array().unwrap();
            events.iter().for_each(|event| books.enter(event));
            (pending, steps) = (reply["pending"].clone(), steps + usize::from(!events.is_empty()));

            let file: toml::Table = town.read(TOWN).parse().unwrap();
            let cards = file["cards"].as_table().unwrap().keys().map(|id| id.parse().unwrap());
            prop_assert_eq!(&cards.collect::<BTreeSet<u64>>(), &books.cards);
            prop_assert_eq!(file["pool"].as_integer(), Some(books.pool));
        }
        let last = town.read(TOWN);
        prop_assert_eq!(&town.json("status")["pending"], &pending);
        town.ok(&format!("undo {steps}"));
        prop_assert_eq!(town.read(TOWN), first);
        town.ok(&format!("redo {steps}"));
        prop_assert_eq!(town.read(TOWN), last);
    }
}
