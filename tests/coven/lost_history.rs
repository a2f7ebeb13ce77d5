//! What git, a sync folder, a rename or an unplugged drive may do to a campaign and its history.

use crate::harness::{Folder, TOWN, each, files_under, has};
use serde_json::json;
use std::fs;

const HISTORY: &str = "campaigns/town.history";
const LAST: &str = "campaigns/town.history/last.toml";

fn step(serial: u32) -> String {
    format!("{HISTORY}/{serial:06}.json")
}

/// A town whose steps 3, 4 and 5 are the notes One, Two and Three.
fn played() -> Folder {
    let town = Folder::town();
    for note in ["One", "Two", "Three"] {
        town.ok(&format!("note {note}"));
    }
    town
}

fn copy_of(folder: &Folder) -> Folder {
    let copy = Folder::new();
    for (path, bytes) in folder.snapshot() {
        copy.write(path.strip_prefix(folder.path("")).unwrap().to_str().unwrap(), bytes);
    }
    copy
}

fn rename(folder: &Folder, from: &str, to: &str) {
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

fn notes(folder: &Folder, line: &str) -> String {
    folder.json(line)["warnings"].to_string()
}

fn last_commands(folder: &Folder, count: usize) -> serde_json::Value {
    each(&folder.json(&format!("log --last {count}"))["steps"], "command")
}

#[test]
fn no_other_campaign_stands_in_for_one_on_an_unplugged_drive() {
    let town = Folder::town();
    town.ok("new Real -c usb/real.toml");
    rename(&town, "usb", "away");
    for line in ["month end", "status", "undo"] {
        has(&town.refused(line, "not-found"), &["usb/real.toml"]);
    }
    has(&town.ok("list"), &["Town"]);
    town.write(".coven-campaign", "");
    has(&town.refused("month end", "bad-file"), &[".coven-campaign", "coven use"]);
    town.ok("use town");
    town.ok("month end");
}

#[test]
fn no_other_match_stands_in_for_a_missing_one() {
    let folder = Folder::new();
    folder.ok("match new Club --players A,B --score-pad");
    folder.ok("match new Cup --players A,B --score-pad -m usb/cup.toml");
    rename(&folder, "usb", "away");
    has(&folder.refused("match score A --points 1", "not-found"), &["usb/cup.toml"]);
}

#[test]
fn hidden_files_are_not_campaigns() {
    let (town, copy) = (Folder::town(), Folder::new());
    copy.write(TOWN, town.read(TOWN));
    copy.write("campaigns/._town.toml", b"\0\x05\x16\x07");
    copy.ok("month end");
    assert_eq!(each(&copy.json("list")["campaigns"], "path"), json!([TOWN]));
}

#[test]
fn a_campaign_is_found_by_the_name_that_list_shows() {
    let folder = Folder::new();
    for line in ["new Salt/Soot", "new \"Little Mere\" -c first", "new Town"] {
        folder.ok(line);
    }
    for name in ["Salt/Soot", "Little Mere"] {
        folder.ok_with("use", &[name]);
        assert_eq!(folder.json("status")["name"], name);
    }
}

#[test]
fn line_ends_that_git_has_changed_lose_nothing() {
    let town = played();
    let before = town.read(TOWN);
    for path in town.snapshot().into_keys() {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace('\n', "\r\n")).unwrap();
    }
    town.ok("month end");
    town.ok("undo");
    assert_eq!(town.read(TOWN), before.replace('\n', "\r\n"));
    has(&town.ok("undo 3"), &["Undid: note One"]);
}

#[test]
fn a_file_of_mixed_line_ends_or_another_encoding_is_undone_byte_for_byte() {
    let town = Folder::town();
    let text = town.read(TOWN);
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.replacen('\n', "\r\n", 5).into_bytes(), utf_16] {
        town.write(TOWN, &bytes);
        town.ok("month end");
        town.ok("note Later");
        town.ok("undo 2");
        assert_eq!(fs::read(town.path(TOWN)).unwrap(), bytes);
    }
}

#[test]
fn a_damaged_last_save_is_named_set_aside_and_rebuilt_from_the_steps() {
    for damage in ["", "<<<<<<< HEAD\n"] {
        let town = played();
        town.ok("undo");
        town.write(LAST, damage);
        has(&notes(&town, "log"), &["last.toml cannot be read"]);
        has(&notes(&town, "undo"), &["last.toml.damaged"]);
        assert_eq!(town.read(&format!("{LAST}.damaged")), damage);
        town.ok("redo 2");
        assert_eq!(last_commands(&town, 2), json!(["note Two", "note Three"]));
        assert_eq!(town.json("log")["steps"].as_array().unwrap().len(), 5);
    }
}

#[test]
fn steps_that_no_longer_lead_to_the_file_are_never_written_over() {
    let town = played();
    let steps: Vec<String> = (1..=5).map(|serial| town.read(&step(serial))).collect();
    fs::remove_file(town.path(LAST)).unwrap();
    town.edit(TOWN, "pool = 41", "pool = 7");
    has(&town.refused("undo", "no-history"), &["last.toml is missing"]);
    has(&notes(&town, "month end"), &["begins again"]);
    assert_eq!(town.json("undo")["pool"], 7);
    assert_eq!((1..=5).map(|serial| town.read(&step(serial))).collect::<Vec<_>>(), steps);
}

#[test]
fn a_last_save_that_lags_behind_the_file_catches_up() {
    let town = played();
    let old = town.read(LAST);
    town.ok("month end");
    town.ok("note Four");
    town.write(LAST, old);
    assert_eq!(last_commands(&town, 3), json!(["note Three", "month end", "note Four"]));
    assert_eq!(town.json("undo 2")["month"], 1);
}

#[test]
fn the_log_says_where_a_step_is_missing_or_from_another_copy() {
    let town = played();
    let other = copy_of(&town);
    other.ok("danger adjust 9");
    town.ok("note Four");
    town.ok("note Five");
    town.write(&step(6), other.read(&step(6)));
    assert_eq!(last_commands(&town, 9), json!(["note Five"]));
    has(&notes(&town, "log"), &["000006.json is from another copy"]);
    has(&town.refused("undo 2", "no-history"), &["000006.json", "coven undo"]);
    fs::remove_file(town.path(&step(6))).unwrap();
    has(&notes(&town, "log"), &["000006.json is missing"]);
    has(&town.ok("undo"), &["Undid: note Five"]);
}

#[test]
fn no_file_takes_the_history_of_one_with_a_like_name() {
    let town = played();
    town.ok("new Other -c campaigns/town");
    town.ok("note Elsewhere");
    assert_eq!(town.json("log")["steps"].as_array().unwrap().len(), 2);
    has(&town.ok("-c Town undo"), &["Undid: note Three"]);
    assert_eq!(town.json("-c Town status")["name"], "Town");
}

#[test]
fn a_file_with_no_extension_keeps_the_history_that_release_1_gave_it() {
    let town = played();
    rename(&town, TOWN, "campaigns/town");
    has(&town.ok("-c campaigns/town undo"), &["Undid: note Three"]);
}

#[test]
fn a_campaign_that_is_copied_over_another_does_not_undo_into_it() {
    let town = played();
    let last = town.read(LAST);
    town.ok("new Other -c other.toml");
    town.write(TOWN, town.read("other.toml"));
    has(&town.refused("-c town undo", "no-history"), &["the history of \"Town\""]);
    has(&notes(&town, "-c town note Hello"), &["town.history.old"]);
    assert_eq!(town.read("campaigns/town.history.old/last.toml"), last);
}

#[test]
fn a_new_campaign_sets_aside_a_history_that_it_cannot_read() {
    let town = played();
    fs::remove_file(town.path(TOWN)).unwrap();
    town.write(LAST, "damaged");
    has(&notes(&town, "new Town"), &["town.history.old"]);
    assert_eq!(files_under(&town.path("campaigns/town.history.old")).len(), 6);
}

#[test]
fn a_renamed_campaign_keeps_its_undo_and_a_copied_one_says_why_not() {
    let town = played();
    rename(&town, TOWN, "campaigns/mere.toml");
    has(&town.refused("status", "not-found"), &["renamed campaigns/mere.toml", "coven use"]);
    has(&town.ok("-c mere undo -n"), &["note Three"]);
    has(&notes(&town, "-c mere undo"), &["town.history to campaigns/mere.history"]);
    has(&town.ok("-c mere undo"), &["Undid: note Two"]);
    let copy = Folder::new();
    copy.write(TOWN, town.read("campaigns/mere.toml"));
    has(&copy.refused("undo -n", "no-history"), &["without its history"]);
}

#[test]
fn a_players_view_of_a_faulty_file_gives_no_secret_away() {
    let town = Folder::town();
    town.ok("note \"The vicar did it\" --secret");
    town.edit(TOWN, "secret = true", "secret = \"The vicar did it\"");
    has(&town.refused("recap", "bad-file"), &["vicar"]);
    for line in ["recap --as table", "status --as Agnes"] {
        assert!(!town.refused(line, "bad-file").contains("vicar"));
    }
}

#[test]
fn a_matchs_log_shows_no_hand_edit_of_anothers_picks() {
    let folder = Folder::new();
    folder.ok("match new Friday --players Ann,Ben --seed friday");
    folder.ok("match pick \"Wake the Old Wood\"");
    folder.edit("matches/friday.toml", "\"Wake the Old Wood\" }", "\"Wake the Old Wood\"  }");
    for line in ["match log", "match undo", "match redo"] {
        let told = folder.ok(line);
        assert!(told.contains("hand edit") && !told.contains("Wake"), "{told}");
    }
}

#[cfg(unix)]
#[test]
fn copies_and_history_are_as_private_as_the_file() {
    use std::os::unix::fs::PermissionsExt;
    let town = played();
    fs::set_permissions(town.path(TOWN), fs::Permissions::from_mode(0o600)).unwrap();
    town.ok("month end");
    town.write(TOWN, "broken");
    town.ok("recover");
    fs::remove_file(town.path(TOWN)).unwrap();
    town.ok("recover");
    rename(&town, TOWN, "campaigns/recovered");
    town.ok("new Town");
    let new = [town.path(TOWN), town.path(HISTORY)];
    for path in files_under(&town.path("campaigns")) {
        let mode = fs::metadata(&path).unwrap().permissions().mode() & 0o777;
        assert!(mode == 0o600 || new.iter().any(|new| path.starts_with(new)), "{path:?}");
    }
}
