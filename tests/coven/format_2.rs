//! What format 2 stored opens, whole, in every later release. Never regenerate these files.

use crate::harness::{Folder, ROOT, each, files_under, has};
use serde_json::json;
use std::path::Path;

const MARSH: &str = "campaigns/long-marsh.toml";

fn format_2() -> Folder {
    let (folder, fixtures) = (Folder::new(), Path::new(ROOT).join("tests/fixtures/format-2"));
    for file in files_under(&fixtures) {
        let name = file.strip_prefix(&fixtures).unwrap().to_str().unwrap();
        folder.write(name, std::fs::read(&file).unwrap());
    }
    folder
}

#[test]
fn the_town_the_drawer_and_the_notes_open_whole() {
    let town = format_2();
    assert_eq!(town.run("check").err, "");
    assert_eq!(town.figures("month pool crisis_dice human_whites"), json!([2, 18, 3, 13]));
    has(&town.ok("town"), &["Louder before a funeral", "Something nests in it", "The baker"]);
    let places = |viewer: &str| town.json(viewer)["places"].as_array().unwrap().len();
    assert_eq!((places("town"), places("town --as table")), (8, 7));
    has(&town.ok("prep"), &["The bells ring by themselves", "For Bram. At The Weir."]);
    let notes = &town.json("notes")["notes"];
    assert_eq!(
        [each(notes, "id"), each(notes, "secret")],
        [json!([1, 3, 4]), json!([true, false, true])]
    );
    assert_eq!(each(&town.json("pact list")["pacts"], "secret"), json!([true]));
    has(&town.ok("card list Agnes"), &["altered: Always a second late"]);
    has(
        &town.ok("recap"),
        &["Trouble came to The Lido", "Agnes set out to call it home, and failed"],
    );
    // Number 4 was thrown away, and is not given again.
    assert_eq!(town.json("prep add red Frost")["prep"], 5);
}

#[test]
fn the_game_under_way_plays_on() {
    let town = format_2();
    has(&town.ok("game show"), &["pot 13w 5r", "standing bid 3w 2r", "Poker", "7♦ J♦ 10♠"]);
    has(&town.ok("redo"), &["No bluffing"]);
    town.script("game next\ngame bid Others --all\ngame settle --winner Bram");
    assert_eq!(each(&town.json("status")["players"], "white"), json!([0, 13, 0]));
}

#[test]
fn undo_goes_back_through_its_amendments_to_the_start() {
    let town = format_2();
    let (stored, steps) = (town.read(MARSH), town.json("log")["steps"].clone());
    assert_eq!(json!([steps[5]["amended_by"], steps[10]["dropped"]]), json!([10, true]));
    assert_eq!(town.json("undo")["pool"], 23);
    assert_eq!(town.json("undo 3")["pool"], 17);
    has(&town.ok("log"), &["--rolled 9:20"]);
    assert_eq!(town.json("undo 8")["month"], 0);
    town.ok("redo 12");
    assert_eq!(town.read(MARSH), stored);
}

#[test]
fn amend_plays_every_stored_move_again() {
    let town = format_2();
    let (stored, recap) = (town.read(MARSH), town.ok("recap"));
    let amended = town.json("amend 2 town add place Heath");
    assert_eq!(json!([amended["pool"], amended["phase"]]), json!([18, "negotiation"]));
    assert_eq!(town.ok("recap"), recap);
    has(&town.ok("game show"), &["pot 13w 5r", "7♦ J♦ 10♠"]);
    has(&town.ok("log"), &["Won, 26 to 13"]);
    town.ok("undo");
    assert_eq!(town.read(MARSH), stored);
    // A step that was amended before can be amended again.
    assert_eq!(town.json("amend 6 act Agnes 2w --crisis fog --outcome lost")["pool"], 16);
}

#[test]
fn a_match_waits_on_its_choice_in_the_middle_of_a_ritual() {
    let folder = format_2();
    let shown = folder.json("match show -m sunday");
    assert_eq!(shown["ritual"]["rites"], json!(["Taste", "Stir", "Leaves"]));
    assert_eq!(shown["choice"]["options"], json!(["Skim", "Pilfer"]));
    assert_eq!(each(&shown["hand"], "name"), json!(["Leaves", "Stir"]));
    folder.ok("match choose Skim -m sunday");
    // Taste 1, and 2 for its discard; Stir 2 and 1; Leaves 1; Yeast 2.
    has(&folder.ok("match cast -m sunday"), &["on Yeast: 9 points"]);
}

#[test]
fn the_matchs_history_goes_back_into_its_draft() {
    let folder = format_2();
    let stored = folder.read("matches/sunday.toml");
    has(&folder.ok("match log -m sunday"), &["Ann chooses: Discard 1 card", "Ann discards Echo"]);
    assert_eq!(folder.json("match undo 25 -m sunday")["phase"], "draft");
    folder.ok("match redo 25 -m sunday");
    assert_eq!(folder.read("matches/sunday.toml"), stored);
}

#[test]
fn a_score_pad_keeps_what_it_was_given() {
    let folder = format_2();
    let scores = || each(&folder.json("match show -m club")["players"], "score");
    // Hoard 1, and 3 for a hand of three; Honey doubles that; Prove 1; and 1 from the players.
    assert_eq!(scores(), json!([3, 10]));
    folder.ok("match undo -m club");
    assert_eq!(scores(), json!([3, 0]));
}

#[test]
fn a_set_in_the_wider_language_reads_and_scores_as_it_did() {
    let folder = format_2();
    assert_eq!(folder.json("set check --set set.toml")["faults"], json!([]));
    assert_eq!(folder.json("set show --set set.toml")["rites"].as_array().unwrap().len(), 10);
    has(&folder.ok("set show --set set.toml"), &["Stir again for 1 more."]);
    // Leaves 1; Stir 2, and 1 as it is not first; Yeast 2.
    assert_eq!(folder.json("score --set set.toml --on Yeast Leaves Stir")["total"], 6);
}
