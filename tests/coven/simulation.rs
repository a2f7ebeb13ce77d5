//! `simulate`, and the shipped set's balance.

use crate::harness::{Folder, card_list, each, has};
use serde_json::{Value, json};

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn the_number_of_threads_changes_no_result() {
    let folder = Folder::new();
    let run =
        |flags: &str| folder.ok(&format!("simulate --games 700 --bots random --json {flags}"));
    assert_eq!(run("--seed s --threads 1"), run("--seed s --threads 3"));
    assert_ne!(run("--seed s").replace("\"s\"", "\"t\""), run("--seed t"));
}

#[test]
fn the_greedy_bot_beats_the_random_one_with_the_shipped_set() {
    let found =
        Folder::new().json("simulate --games 300 --bots random,greedy,greedy,greedy --seed s");
    let wins = numbers(&each(&found["bots"], "win_rate"));
    assert!(wins[0] < 0.08 && (wins.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(found["won_on_points"].as_f64() >= Some(0.98));
    assert!((6..=10).contains(&found["median_rounds"].as_u64().unwrap()));
}

#[test]
fn a_dominant_card_is_picked_first_and_pointed_out() {
    let folder = Folder::new();
    folder.write("set.csv", card_list([4, 8, 12, 40], 1) + "Bomb,common,1,25");
    let found = folder.json("simulate --games 400 --set set.csv --seed s");
    let cards = found["cards"].as_array().unwrap();
    let dominant: Vec<_> = cards.iter().filter(|card| card["verdict"] == "dominant").collect();
    assert_eq!(
        json!([each(&json!(dominant), "name"), dominant[0]["average_pick"]]),
        json!([["Bomb"], 1.0])
    );
}

#[test]
fn with_worthless_cards_every_deck_runs_out_and_the_last_seat_wins() {
    let folder = Folder::new();
    folder.write(
        "set.csv",
        card_list([4, 4, 4, 4], 1).replace(",3\n", ",0\n").replace("points", "text"),
    );
    let line = "simulate --games 50 --set set.csv --bots random --rule target=999";
    let found = folder.json(line);
    assert_eq!(json!([found["won_on_points"], found["median_rounds"]]), json!([0.0, 16]));
    assert_eq!(numbers(&found["turn_order_wins"]), [0.0, 0.0, 0.0, 1.0]);
    has(&folder.run(line).err, &["free text on 16 cards is not played"]);
}
