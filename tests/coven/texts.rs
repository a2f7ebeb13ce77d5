//! Users' text stays text.

use crate::harness::{Folder, each, has};
use serde_json::json;

const AWKWARD: [&str; 9] = [
    "C:\\new \\\"table\\\" \\u0041",
    "say \"hi\" and ''' too",
    "two\nlines\tand a tab",
    "=1+1",
    "+44 1632",
    "-",
    "@home",
    "'=guarded already",
    "# not = a comment",
];

#[test]
fn a_text_comes_back_whole_from_the_file_and_from_csv() {
    let (town, copy) = (Folder::new(), Folder::new());
    town.script("new T\nplayer add Ann");
    town.ok_with("card add Ann red --", &AWKWARD);
    assert_eq!(each(&town.json("card list")["cards"], "text"), json!(AWKWARD));

    let sheet = town.ok("card list --csv");
    for record in csv::Reader::from_reader(sheet.as_bytes()).records() {
        assert!(record.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    }
    copy.write("cards.csv", sheet);
    copy.script("new T\ncard import cards.csv");
    assert_eq!(copy.json("card list"), town.json("card list"));
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    let (town, evil) = (Folder::town(), "a\x1b[2Jb\u{9b}c\x07d\u{202e}e");
    let mut seen = String::new();
    town.ok("danger roll --sixes 1");
    for line in [
        "crisis add --dice 1",
        "player add",
        "note",
        "card add Agnes red",
        "pact add --between Ag,Br",
    ] {
        seen += &town.ok_with(line, &[evil]);
    }
    for line in [
        "status",
        "card list",
        "card list --csv",
        "log",
        "recap",
        "recap --markdown",
        "pact list",
        "card list --json",
        "undo 5",
    ] {
        seen += &town.ok(line);
    }
    seen += &town.ok_with("booster --players", &[evil]);
    seen += &town.ok_with("booster --seed", &[evil]);
    seen += &town.run(&format!("player show z{evil}")).err;
    seen += &town.run(&format!("--{evil}")).err;
    has(&seen, &["a␛[2Jb"]);
    assert!(!seen.contains(['\x1b', '\u{9b}', '\x07', '\u{202e}']));
}

#[test]
fn markdown_shows_a_note_as_it_was_typed() {
    let town = Folder::town();
    town.ok_with("note", &["# *big* [a](b) <i> @all\n- `x`"]);
    has(&town.ok("recap --markdown"), &["\\# \\*big\\* \\[a\\](b) \\<i\\> \\@all  \n\\- \\`x\\`"]);
}
