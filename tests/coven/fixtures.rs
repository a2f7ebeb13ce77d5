//! What format 1 stored opens, whole, in every later release. Never regenerate these files.

use crate::harness::{Folder, ROOT, each, files_under, has};
use serde_json::json;
use std::path::Path;

fn format_1() -> Folder {
    let (folder, fixtures) = (Folder::new(), Path::new(ROOT).join("tests/fixtures/format-1"));
    for file in files_under(&fixtures) {
        let name = file.strip_prefix(&fixtures).unwrap().to_str().unwrap();
        folder.write(name, std::fs::read(&file).unwrap());
    }
    folder
}

#[test]
fn a_campaign_in_the_middle_of_the_game_plays_on() {
    let town = format_1();
    assert_eq!(town.figures("month pool crisis_dice human_whites"), json!([2, 24, 1, 6]));
    has(&town.ok("game show"), &["Poker", "No bluffing", "4♠ 3♥", "The Others owe 1w"]);
    has(&town.ok("recap"), &["Dan left", "Truce", "vicar", "The clock", "Speak with crows"]);
    has(&town.ok("crisis list"), &["It listens"]);
    town.script("game bid Others 2r\ngame bid Agnes\ngame bid Bram\ngame settle --winner Céleste");
    assert_eq!(each(&town.json("status")["players"], "red"), json!([0, 1, 6]));
}

#[test]
fn its_history_goes_both_ways() {
    let town = format_1();
    has(&town.ok("log"), &["Won, 18 to 4 (real dice)", "Céleste has become Other", "game next"]);
    assert_eq!(town.json("redo")["turn"], "Agnes");
    assert_eq!(town.json("undo 3")["month"], 0);
}

#[test]
fn a_match_and_a_score_pad_stand_where_they_stood() {
    let folder = format_1();
    let shown = folder.json("match show -m friday");
    assert_eq!(json!([shown["round"], each(&shown["players"], "score")]), json!([6, [5, 3]]));
    assert_eq!(each(&shown["cauldron"], "name"), json!(["Cream", "Flour"]));
    assert_eq!(
        each(&shown["hand"], "name"),
        json!(["Curdle", "Simmer", "Simmer", "Scald", "Scald", "Sing", "Sing"])
    );
    assert_eq!(folder.json("match undo -m friday")["round"], 5);

    let players = &folder.json("match show -m club")["players"];
    assert_eq!(
        json!([each(players, "score"), each(players, "out")]),
        json!([[6, 5, 0], [false, false, true]])
    );
}

#[test]
fn a_set_scores_as_it_did() {
    // 2 and 2, 1 for the earlier Rite, and 1 for Hearth with Hex.
    assert_eq!(format_1().json("score --set set.toml --on Cream Curdle Simmer")["total"], 6);
}
