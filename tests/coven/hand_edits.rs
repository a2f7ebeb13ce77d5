//! The campaign file is the GM's to edit.

use crate::harness::{Folder, TOWN, has, saved_otherwise};
use serde_json::json;

#[test]
fn comments_survive_every_change() {
    let town = Folder::town();
    town.edit(TOWN, "pool = 41", "# above\npool = 41 # beside");
    town.edit(TOWN, "\n75 = ", "\n# on a card that goes\n75 = ");
    town.write(TOWN, town.read(TOWN) + "# the last word");
    town.script("month end\ncard remove 75\ngame start\ngame abandon\nplayer edit Bram --absent");
    has(
        &town.read(TOWN),
        &["# above\npool = 44 # beside", "# on a card that goes", "# the last word"],
    );
}

#[test]
fn a_command_makes_a_small_diff() {
    let town = Folder::town();
    let before = town.read(TOWN);
    town.ok("card give 1 --to Bram --correction");
    let after = town.read(TOWN);
    assert_eq!(before.lines().count(), after.lines().count());
    assert_eq!(before.lines().zip(after.lines()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn a_card_under_a_quoted_number_is_changed_and_removed_like_any_other() {
    let town = Folder::town();
    town.edit(TOWN, "\n7 = ", "\n\"7\" = ");
    town.ok("card edit 7 --text Bells");
    assert_eq!(town.read(TOWN).lines().filter(|line| line.contains("Bells")).count(), 1);
    let before = town.read(TOWN).lines().count();
    town.ok("card remove 7");
    assert!(!town.read(TOWN).contains("\"7\"") && town.read(TOWN).lines().count() + 1 >= before);
}

#[test]
fn a_file_saved_another_way_plays_the_same_and_keeps_its_style() {
    let clean = Folder::town();
    let text = clean.read(TOWN);
    clean.ok("month end");
    for bytes in saved_otherwise(&text) {
        let town = Folder::new();
        town.write(TOWN, bytes);
        town.ok("month end");
        assert_eq!(town.json("status"), clean.json("status"));
    }
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let town = Folder::new();
    town.write(TOWN, windows(&text));
    town.ok("month end");
    assert_eq!(town.read(TOWN), windows(&clean.read(TOWN)));
}

#[test]
fn a_file_that_a_formatter_has_rewritten_plays_the_same() {
    let (clean, town) = (Folder::town(), Folder::new());
    town.write(
        TOWN,
        toml::to_string_pretty(&clean.read(TOWN).parse::<toml::Table>().unwrap()).unwrap(),
    );
    for folder in [&clean, &town] {
        folder.script(
            "card give 1 --to Bram\nlearn Bram Crows\ncard remove 2\ngame start\ngame ante Bram 1",
        );
    }
    assert_eq!(town.json("card list"), clean.json("card list"));
}

#[test]
fn a_hand_edit_is_a_step_of_its_own() {
    let town = Folder::town();
    town.edit(TOWN, "pool = 41", "pool = 7");
    assert_eq!(town.json("month end")["pool"], 10);
    town.ok("undo");
    has(&town.ok("undo"), &["a hand edit", "+ pool = 7"]);
    assert_eq!(town.figures("pool"), json!([41]));
    assert_eq!(town.json("redo")["pool"], 7);
}

#[test]
fn check_lists_every_fault_with_its_line() {
    let town = Folder::town();
    let faults = [
        ("pool = 41", "pool = -1", "from 0 up"),
        ("raising = true", "raisng = true", "`raising`"),
        ("\n3 = { colour = \"white\"", "\n3 = { colour = \"blue\"", "blue"),
        (
            "\n9 = { colour = \"white\", holder = \"Agnes\"",
            "\n9 = { colour = \"white\", holder = \"Zed\"",
            "no player called Zed",
        ),
    ];
    faults.iter().for_each(|(from, to, _)| town.edit(TOWN, from, to));
    let (file, report) = (town.read(TOWN), town.refused("check", "bad-file"));
    has(&report, &["town.toml", "4 faults"]);
    for (_, to, cause) in faults {
        let line = 1 + file.lines().position(|line| line.starts_with(to.trim())).unwrap();
        has(
            report.lines().find(|fault| fault.contains(&format!("line {line}:"))).unwrap(),
            &[cause],
        );
    }
}

#[test]
fn a_broken_or_empty_file_is_left_alone_until_it_is_recovered() {
    for broken in ["", "format = 1\nname = \"Town", "<<<<<<< HEAD\n", "\0\0\0\0"] {
        let town = Folder::town();
        let saved = town.read(TOWN);
        town.write(TOWN, broken);
        for line in ["status", "month end", "undo"] {
            has(&town.refused(line, "bad-file"), &["town.toml", "coven recover"]);
        }
        town.ok("recover");
        assert_eq!(
            (town.read(TOWN), town.read("campaigns/town.toml.broken")),
            (saved, broken.to_owned())
        );
    }
}

#[test]
fn a_deleted_file_can_be_recovered() {
    let town = Folder::town();
    std::fs::remove_file(town.path(TOWN)).unwrap();
    has(&town.refused("status", "not-found"), &["coven recover"]);
    assert_eq!(town.json("recover")["pool"], 41);
}

#[test]
fn a_newer_format_is_never_touched() {
    let town = Folder::town();
    town.edit(TOWN, "format = 2", "format = 3\nmoons = 3");
    for line in ["status", "month end", "undo", "recover"] {
        has(&town.refused(line, "newer-format"), &["format 3"]);
    }
}

#[test]
fn a_new_campaign_keeps_the_last_save_of_a_deleted_one_of_its_name() {
    let town = Folder::town();
    let saved = town.read(TOWN);
    std::fs::remove_file(town.path(TOWN)).unwrap();
    has(&town.run("new Town").err, &["town.toml.deleted"]);
    assert_eq!(town.read("campaigns/town.toml.deleted"), saved);
}

#[test]
fn status_tells_the_gm_of_an_old_encoding() {
    let town = Folder::town();
    town.write(TOWN, encoding_rs::WINDOWS_1252.encode(&town.read(TOWN)).0);
    has(&town.run("status").err.to_lowercase(), &["windows-1252"]);
    assert_eq!(town.run("status --as table").err, "");
}

#[test]
fn a_counter_at_its_very_end_is_refused_without_a_crash() {
    let town = Folder::town();
    town.edit(TOWN, "next_card = 76", "next_card = 4294967295");
    let before = town.read(TOWN);
    assert_eq!(town.run("card add Agnes red Frost Rime").status, 1);
    assert_eq!(town.read(TOWN), before);
}
