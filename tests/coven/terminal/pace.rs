//! What the commonest things cost in keys, counted by playing them.

use super::table::{open, troubled_town};
use crate::harness::Folder;
use serde_json::json;

fn five_players() -> Folder {
    let town = Folder::new();
    let names = ["Ann", "Bram", "Cora", "Dev", "Edda"];
    let players = names.map(|name| format!("player add {name} --white 15 --red 10\n")).concat();
    town.script(&format!("new Town --seed 1\n{players}start"));
    town
}

#[test]
fn a_scene_against_a_crisis_takes_at_most_ten_keys() {
    let (town, keys) = (troubled_town(), "sb\r\r2w 1r\r");
    open(&town).type_keys(keys).sees(&["Bram faces \"The wells", "Lost, 18 to 31"]);
    assert!(keys.len() <= 10);
}

#[test]
fn a_raise_by_two_cards_takes_at_most_ten_keys_on_one_screen() {
    let town = five_players();
    let mut table = open(&town);
    table.type_keys("g\r1w\r1w\r1w\r1w\r1w\r1w\r").sees(&["Bram bids"]);
    let keys = "3w\r";
    table.type_keys(keys).sees(&["Bram bids", "The standing bid is 3w", "Cora owes 3w"]);
    assert!(keys.len() <= 10);
}

#[test]
fn a_game_of_five_with_raises_five_votes_and_a_bargain_takes_at_most_forty_prompts() {
    let town = five_players();
    let mut table = open(&town);
    // Each line is one answer, with what asks for it.
    let answers = [
        ("Play The Game", "g\r"),
        ("The antes", "1w\r1w\r1w\r1w\r1w\r"),
        ("Ann bids", "1w\r"),
        ("Bram bids", "2w\r"),
        ("Cora bids", "3w\r"),
        ("Dev bids", "3w\r"),
        ("Edda bids", "3w\r"),
        ("Ann bids", "2w\r"),
        ("Bram bids", "1w\r"),
        ("Propose a rule", "Five cards each\r\r\r"),
        ("Propose a rule", "Most hearts wins\r\rann \r"),
        ("Propose a rule", "No talking\r\r\r"),
        ("Propose a rule", "Aces are low\r\r\r"),
        ("Propose a rule", "Jokers are wild\r\r\r"),
        ("Cards each", "\r"),
        ("Who bargains", "\r\r1w\r\r"),
        ("Ctrl-D no more bargains", "nob\r"),
        ("Ann owes nothing", "\r\r\r\r\r"),
        ("Who wins", "cora\r"),
    ];
    for (question, keys) in answers {
        table.sees(&[question]).type_keys(keys);
    }
    table.sees(&["game settle", "Cora"]);
    let prompts: usize = answers.iter().map(|(_, keys)| keys.matches('\r').count()).sum();
    assert!(prompts <= 40, "{prompts}");
    assert_eq!(town.figures("game_played open_pacts"), json!([true, 0]));

    table.type_keys("-\r").sees(&["Who wins", "  The Others  "]);
    table.key("\r").sees(&["Choose the winner"]);
    assert_eq!(town.figures("game_played"), json!([false]));
}

#[test]
fn the_crisis_and_the_claim_open_by_themselves_under_the_roll_that_called_for_them() {
    let town = troubled_town();
    let mut table = open(&town);
    table.type_keys("d\t2\r").sees(&["What is wrong", "2 sixes (real dice)", "Esc then w worsen"]);
    table.type_keys("-").sees(&["Lately", "+ redoes danger roll"]);
    table.type_keys("d\t2\rEels\r\r").sees(&["Lately", "crisis add Eels --dice 2"]);
    table.resize(60, 20).type_keys("s\r\r1-9\t12 40\r");
    table.sees(&["The Others claim cards", "Lost, 12 to 40"]);
    table.type_keys("none\r").sees(&["Lately"]);
}
