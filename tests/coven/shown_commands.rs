//! A command that the tool shows can be pasted, whatever people have called things.

use crate::harness::{BINARY, Folder, Ran, each, has};
use serde_json::json;

const HOSTILE: [&str; 3] = ["D'Arcy $(touch x)", "-Ash-", "A=B"];

fn hostile_game() -> Folder {
    let folder = Folder::new();
    folder.ok("new Town --seed 1");
    HOSTILE
        .iter()
        .for_each(|name| drop(folder.ok_with("player add --white 20 --red 5 --", &[name])));
    folder.script("start\ngame start");
    folder
}

/// Runs `command` in `shell`, where `coven` is the binary.
#[cfg(unix)]
fn pasted(folder: &Folder, shell: &str, command: &str) -> String {
    let mut shell = folder.program(shell);
    shell.args(["-c", &format!("coven() {{ \"$0\" \"$@\"; }}\n{command}"), BINARY]);
    Ran::of(shell, "").ok()
}

#[cfg(unix)]
#[test]
fn the_next_command_can_be_pasted_into_a_shell() {
    let folder = hostile_game();
    for _ in HOSTILE {
        let next = folder.json("status")["next"][0].as_str().unwrap().replace("CARD", "1r");
        pasted(&folder, "sh", &next);
    }
    assert_eq!(folder.json("game show")["phase"], "bidding");
    assert!(!folder.path("x").exists());
}

#[cfg(unix)]
#[test]
fn the_log_can_be_pasted_into_a_shell_or_a_script() {
    let folder = hostile_game();
    let note = "It's worth $5!\n  # \"Really\", at C:\\";
    folder.ok_with("note", &[note]);
    let logged = folder.json("log --last 1")["steps"][0]["command"].as_str().unwrap().to_owned();
    pasted(&folder, "sh", &format!("coven {logged}"));
    folder.script(&logged);
    let steps = folder.json("log --last 3")["steps"].as_array().unwrap().clone();
    assert!(steps.iter().all(|step| step["events"][0]["text"] == note));
}

#[test]
fn an_apostrophe_left_open_swallows_no_later_line() {
    let town = Folder::town();
    town.write("s.txt", "note 'tis\ndanger adjust 5\nnote Others'");
    has(&town.refused("run s.txt", "usage"), &["line 1", "never closed"]);
    assert_eq!(town.json("log")["steps"][1]["command"], "run -");
}

#[test]
fn a_shown_command_is_never_wrapped() {
    let town = Folder::town();
    let note = "word ".repeat(30);
    town.ok_with("note", &[note.trim()]);
    let mut log = town.command("log");
    log.env("COLUMNS", "40");
    has(&Ran::of(log, "").ok(), &[&format!("  3  note \"{}\"\n", note.trim())]);
}

#[test]
fn a_share_can_go_to_a_name_with_an_equals_sign() {
    let folder = hostile_game();
    let reply = folder.json("game settle --winner=-Ash- --pot 1,2 --split A=B=1w");
    assert_eq!(reply["events"][0]["splits"][0]["taker"], "A=B");
}

#[test]
fn options_never_reach_the_log() {
    let town = Folder::town();
    for options in ["-ctown", "--campaign=town", "-c town", "--color=never --json"] {
        town.ok(&format!("{options} danger adjust -1 --why=Twice"));
        town.ok(&format!("note Hello {options}"));
        let logged = each(&town.json("log --last 2")["steps"], "command");
        assert_eq!(logged, json!(["danger adjust -1 --why Twice", "note Hello"]));
    }
}

/// What bash puts on the line for the last of `words`, which are as it splits them.
#[cfg(unix)]
fn completed(folder: &Folder, words: &[&str]) -> String {
    let words: Vec<String> = words.iter().map(|word| format!("'{word}'")).collect();
    let script = format!(
        "eval \"$(coven completions bash)\"; COMP_WORDS=(coven {}); COMP_CWORD={}; _coven
         printf '%s|' \"${{COMPREPLY[@]}}\"",
        words.join(" "),
        words.len()
    );
    pasted(folder, "bash", &script)
}

#[cfg(unix)]
#[test]
fn names_with_spaces_complete_however_they_are_begun() {
    let town = Folder::town();
    town.script("player add \"Mary Ann\"\ndanger roll --sixes 1\ncrisis add \"The fog\" --dice 1");
    town.write("my cards.csv", "");
    assert_eq!(completed(&town, &["act", r"Mary\ A"]), r"Mary\ Ann|");
    assert_eq!(completed(&town, &["act", "\"Mary A"]), "Mary Ann|");
    assert_eq!(completed(&town, &["card", "import", r"my\ c"]), r"my\ cards.csv|");
    assert_eq!(completed(&town, &["act", "Bram", "1w", "--crisis", "=", "Th"]), r"The\ fog|");
    assert_eq!(completed(&town, &["act", "Bram", "1w", "--crisis", "="]), r"The\ fog|");
    town.script("new Other\nplayer add Mab");
    assert_eq!(completed(&town, &["act", "Ma"]), "Mab|");
    assert_eq!(completed(&town, &["--campaign", "=", "town", "act", "Ma"]), r"Mary\ Ann|");
    assert_eq!(completed(&town, &["-ctown", "act", "Ma"]), r"Mary\ Ann|");
}
