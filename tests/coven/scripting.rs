//! Scripts, JSON and exit statuses.

use crate::harness::{Folder, Ran, TOWN, each, has, saved_otherwise};
use serde_json::json;

#[test]
fn a_script_is_all_or_nothing_and_names_its_line() {
    let town = Folder::town();
    town.write("s.txt", "month end\n\n# Next\nact Nobody 1w -d tough");
    has(&town.refused("run s.txt", "not-found"), &["s.txt, line 4", "Nobody"]);
    town.write("s.txt", "new Other\nstart");
    town.refused("run s.txt", "illegal");
    town.write("s.txt", "note \"open");
    has(&town.refused("run s.txt", "usage"), &["line 1", "never closed"]);
}

#[test]
fn a_script_is_one_step_of_undo() {
    let town = Folder::town();
    let before = town.read(TOWN);
    town.script("month end\ncoven month end\nnote Quiet");
    town.ok("undo");
    assert_eq!(town.read(TOWN), before);
}

#[test]
fn what_could_not_be_taken_back_is_refused_in_a_script() {
    let town = Folder::town();
    for line in [
        "undo",
        "use town",
        "run s.txt",
        "print sheet -o s.pdf",
        "match pass",
        "new B",
        "table",
        "status -c b",
    ] {
        town.write("s.txt", format!("month end\n{line}"));
        has(&town.refused("run s.txt", "illegal"), &["line 2"]);
    }
}

#[test]
fn a_script_expands_nothing_and_reads_the_same_however_it_was_saved() {
    let script = "new Café\n\
        player add Zoë\n\
        card add Zoë red Meg's #4 $HOME '\"hi\"' \"a \\\"b\\\"\" C:\\n\
        ew “so curly”\n";
    for bytes in saved_otherwise(script) {
        let folder = Folder::new();
        folder.write("s.txt", bytes);
        folder.ok("run s.txt");
        assert_eq!(
            each(&folder.json("card list Zoë")["cards"], "text"),
            json!(["Meg's", "#4", "$HOME", "\"hi\"", "a \"b\"", "C:\\new", "so curly"])
        );
    }
}

#[test]
fn a_dry_run_of_a_script_stops_at_its_first_roll() {
    let town = Folder::town();
    town.write("s.txt", "month end\ndanger roll\nmonth end");
    let before = town.snapshot();
    assert_eq!(town.json("run s.txt -n")["stopped_at"], 2);
    town.write("s.txt", "danger roll --sixes 0\nmonth end");
    assert_eq!(town.json("run s.txt -n")["stopped_at"], 1);
    assert_eq!(town.read(TOWN).as_bytes(), before[&town.path(TOWN)]);
}

#[test]
fn every_command_answers_with_one_object_and_every_change_with_events() {
    let town = Folder::town();
    for line in [
        "list",
        "use town",
        "status",
        "house-rules",
        "player list",
        "card list",
        "crisis list",
        "pact list",
        "log",
        "check",
        "odds 2 1",
        "forecast",
        "recap",
        "game show",
        "set show",
        "set check",
        "set export",
        "booster",
        "simulate --games 2",
        "print sheet -o s.pdf",
    ] {
        let ran = town.run(&format!("{line} --json"));
        assert_eq!((ran.err.as_str(), ran.out.lines().count()), ("", 1), "{line}");
        assert!(serde_json::from_str::<serde_json::Value>(&ran.ok()).unwrap().is_object());
    }
    for (line, first) in [
        ("month end", "month-ended"),
        ("undo", "undone"),
        ("redo", "redone"),
        ("house-rules hand=3", "house-rule-set"),
        ("new Other", "campaign-created"),
        ("demo", "campaign-created"),
    ] {
        assert_eq!(town.json(line)["events"][0]["type"], first);
    }
}

#[test]
fn a_line_that_cannot_be_parsed_is_status_2() {
    let town = Folder::town();
    has(&town.refused("stauts", "usage"), &["status"]);
    has(&town.refused("crisis add Fog", "usage"), &["--dice", "coven crisis add \"The millpond"]);
    has(&town.refused("act Agnes 1w", "usage"), &["--difficulty", "--crisis", "--against"]);
    for line in
        ["card list --csv", "recap --markdown", "booster --csv", "man", "table", "odds x 1", "card"]
    {
        town.refused(line, "usage");
    }
    let plain = town.run("act Agnes");
    assert_eq!((plain.status, plain.out.as_str()), (2, ""));
    has(&town.run("table").err, &["needs a terminal"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let town = Folder::town();
    for line in ["booster --packs 100000", "card list", "--help", "man"] {
        let output = town.command(line).stdout(writer.try_clone().unwrap()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}");
    }
}

#[test]
fn the_shell_is_offered_the_names_of_players_and_crises() {
    let town = Folder::town();
    town.script("danger roll --sixes 1\ncrisis add Fog --dice 1");
    has(&town.ok("completions zsh"), &["#compdef coven"]);
    for (line, wanted) in [("act B", "Bram"), ("act Bram 1w --crisis F", "Fog"), ("sta", "status")]
    {
        let mut command = town.command(&format!("-- coven {line}"));
        command.env("COVEN_COMPLETE", "fish");
        has(&Ran::of(command, "").ok(), &[wanted]);
    }
    town.ok("crisis edit Fog --name \"The miller's fog\"");
    let mut command = town.command("-- coven crisis close T");
    command.env("COVEN_COMPLETE", "bash").env("_CLAP_COMPLETE_INDEX", "3");
    assert_eq!(Ran::of(command, "").ok(), "The\\ miller\\'s\\ fog");
    has(&town.ok("man"), &[".TH coven 1", ".SS coven game bid"]);
}

#[test]
fn a_command_with_two_letters_swapped_is_suggested() {
    has(&Folder::new().run("print kti").err, &["Did you mean 'kit'?", "Usage: coven print"]);
}
