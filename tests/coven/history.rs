//! Undo, redo and the log.

use crate::harness::{Folder, TOWN, each, has};
use serde_json::json;

#[test]
fn undo_says_what_it_undid_and_goes_back_to_the_empty_campaign() {
    let folder = Folder::new();
    let mut files = Vec::new();
    for line in ["new Town", "player add Ann --white 25", "start", "month end"] {
        folder.ok(line);
        files.push(folder.read(TOWN));
    }
    has(&folder.ok("undo"), &["Undid: month end", "2 → 3"]);
    has(&folder.refused("undo 3", "no-history"), &["undo 2"]);
    folder.ok("undo 2");
    assert_eq!(folder.read(TOWN), files[0]);
    has(&folder.ok("redo 3"), &["Redid: start"]);
    assert_eq!(folder.read(TOWN), files[3]);
    assert_eq!(
        each(&folder.json("log --last 2")["steps"], "command"),
        json!(["start", "month end"])
    );
}

#[test]
fn a_new_change_clears_redo() {
    let town = Folder::town();
    for line in ["month end", "undo", "note Instead"] {
        town.ok(line);
    }
    town.refused("redo", "no-history");
}

#[test]
fn undo_puts_the_dice_back() {
    let town = Folder::town();
    let roll = || town.json("act Agnes 7r -d 20")["events"][0]["faces"].clone();
    let (first, second) = (roll(), roll());
    assert_ne!(first, second);
    town.ok("undo 2");
    assert_eq!([roll(), roll()], [first, second]);
}

#[test]
fn a_step_costs_the_size_of_its_change() {
    let town = Folder::town();
    town.ok("player add Many --white 2000");
    let before = town.snapshot();
    town.ok("card edit 1000 --text Frost");
    let new = town.snapshot().into_iter().filter(|(path, _)| !before.contains_key(path));
    assert!((100..1000).contains(&new.map(|(_, bytes)| bytes.len()).sum::<usize>()));
}

#[test]
fn the_campaign_plays_on_without_its_history_or_with_a_damaged_one() {
    for file in ["000002.json", ""] {
        let town = Folder::town();
        match file {
            "" => std::fs::remove_dir_all(town.path("campaigns/town.history")).unwrap(),
            file => town.write(&format!("campaigns/town.history/{file}"), "{ junk"),
        }
        let before = town.read(TOWN);
        town.ok("month end");
        town.ok("log");
        town.ok("undo");
        assert_eq!(town.read(TOWN), before);
        town.refused("undo", "no-history");
    }
}
