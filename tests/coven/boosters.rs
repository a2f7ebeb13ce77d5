//! Dealing packs, without limit and from a box.

use crate::harness::{Folder, card_list, each, has};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// How often each name was dealt, once every pack is seen to be a proper booster.
fn dealt(deal: &Value) -> BTreeMap<String, usize> {
    let slots = [&["unique"; 1][..], &["rare"; 2], &["uncommon"; 3], &["common"; 4]].concat();
    let mut counts = BTreeMap::new();
    for pack in deal["packs"].as_array().unwrap() {
        assert_eq!(each(&pack["cards"], "rarity"), json!(slots));
        let names: BTreeSet<String> = serde_json::from_value(each(&pack["cards"], "name")).unwrap();
        assert_eq!(names.len(), 10);
        names.into_iter().for_each(|name| *counts.entry(name).or_default() += 1);
    }
    counts
}

#[test]
fn every_design_of_a_rarity_is_as_likely() {
    let folder = Folder::new();
    folder.write("set.csv", card_list([4, 8, 12, 16], 1));
    let counts = dealt(&folder.json("booster --set set.csv --packs 4000 --seed even"));
    // Each is in a quarter of the packs: 1,000, with a standard deviation of 27.
    assert_eq!(counts.len(), 40);
    assert!(counts.values().all(|count| (890..=1110).contains(count)), "{counts:?}");
}

#[test]
fn each_player_gets_two_packs_and_a_lost_one_can_be_dealt_again() {
    let folder = Folder::new();
    let packs = folder.json("booster --players Ann,Ben --seed s")["packs"].clone();
    assert_eq!(each(&packs, "player"), json!(["Ann", "Ann", "Ben", "Ben"]));
    assert_eq!(folder.json("booster --only 3 --seed s")["packs"][0]["cards"], packs[2]["cards"]);
    has(&folder.ok("booster"), &["seed ", "○ Unique", "◐ Rare", "● Uncommon", "· Common"]);
}

#[test]
fn a_seed_that_the_tool_picked_is_shown_and_deals_the_same_again() {
    let folder = Folder::new();
    let first = folder.run("booster --csv");
    let seed = first.err.split_whitespace().last().unwrap();
    assert_eq!(folder.ok(&format!("booster --csv --seed {seed}")), first.out);
    assert!(first.out.starts_with("pack,player,name,rarity,types,points,text\n"));
}

#[test]
fn the_order_of_rows_changes_no_pack() {
    let (folder, list) = (Folder::new(), card_list([3, 5, 7, 9], 4));
    let mut rows: Vec<&str> = list.lines().collect();
    rows[1..].reverse();
    folder.write("a/set.csv", &list);
    folder.write("b/set.csv", rows.join("\n"));
    for flags in ["", "--box"] {
        let deal =
            |set| folder.ok(&format!("booster --set {set}/set.csv --packs 6 --seed s {flags}"));
        assert_eq!(deal("a"), deal("b"));
    }
}

#[test]
fn a_tight_box_is_dealt_to_its_last_card() {
    let folder = Folder::new();
    folder.write("box.csv", card_list([2, 4, 6, 8], 4));
    for seed in 0..20 {
        let counts =
            dealt(&folder.json(&format!("booster --set box.csv --box --packs 8 --seed {seed}")));
        assert_eq!(counts.into_values().collect::<Vec<_>>(), [4; 20]);
    }
    has(
        &folder.refused("booster --set box.csv --box --packs 9", "short-of-cards"),
        &["1 Unique card", "4 Common cards", "makes 8 packs"],
    );
}

#[test]
fn copies_past_one_a_pack_do_not_help_a_box() {
    let folder = Folder::new();
    folder.write("box.csv", card_list([1, 2, 3, 3], 99) + "Last,common,2,1");
    assert_eq!(dealt(&folder.json("booster --set box.csv --box --packs 2"))["Last"], 2);
    has(
        &folder.refused("booster --set box.csv --box --packs 3", "short-of-cards"),
        &["1 Common card;"],
    );
}

#[test]
fn dealt_packs_are_themselves_a_box() {
    let folder = Folder::new();
    folder.write("box.csv", folder.ok("booster --packs 12 --seed s --csv"));
    assert_eq!(
        dealt(&folder.json("booster --set box.csv --box --packs 12")),
        dealt(&folder.json("booster --packs 12 --seed s"))
    );
}

#[test]
fn one_pack_of_a_box_needs_the_size_of_its_deal() {
    let folder = Folder::new();
    has(&folder.refused("booster --box --only 1 --seed s", "invalid"), &["--packs"]);
    has(&folder.run("booster --only 2").err, &["--seed"]);
}
