//! What each viewer is shown.

use crate::harness::{Folder, has};
use unicode_width::UnicodeWidthStr;

#[test]
fn status_is_one_screen_however_full_the_town_is() {
    let town = Folder::town();
    let long = "of a name that goes on and on ".repeat(5);
    let more = (1..=20)
        .map(|n| format!("player add \"P{n} {long}\"\ncrisis add \"C{n} {long}\" --dice 1\n"));
    town.script(&format!("danger roll --sixes 25\n{}", more.collect::<String>()));
    let status = town.ok("status");
    assert!(
        status.lines().count() < 24 && status.lines().all(|line| line.width() <= 80),
        "{status}"
    );
    has(&status, &["month 1", "20 crisis dice", "16 dice", "5 sixes to place", "coven crisis add"]);
}

#[test]
fn columns_line_up_with_accents_cjk_and_emoji() {
    let folder = Folder::new();
    folder.script(
        "new T\n\
         player add Zoe\u{308} --red 7\n\
         player add 魔女 --red 7\n\
         player add \"🦊 Fox\" --red 7",
    );
    for line in ["status", "player list"] {
        let text = folder.ok(line);
        let ends: Vec<usize> =
            text.lines().filter_map(|row| Some(row.split_once(" 7")?.0.width())).collect();
        assert_eq!(ends, [ends[0]; 3], "{text}");
    }
}

#[test]
fn the_recap_tells_the_story_or_one_month_of_it() {
    let town = Folder::town();
    town.script(
        "danger roll --sixes 2\ncrisis add \"The fog\" --dice 2
         act Céleste 1w --crisis fog --outcome lost\nclaim 51-52\nmonth end
         pact add Truce --between Agnes,Bram\ncard edit 51 --text \"My voice\"",
    );
    let first = town.ok("recap --month 1");
    has(&first, &["“The fog”", "took “My voice” and 1 white card from Céleste", "became Other"]);
    assert!(!first.contains("Truce"));
    has(&town.ok("recap --markdown"), &["# Town", "## Month 2", "Truce"]);
    town.refused("recap --month 3", "not-found");
}

#[test]
fn colour_is_only_added_on_request_or_in_a_terminal() {
    let town = Folder::town();
    let coloured = town.ok("status --color always");
    assert!(coloured.contains('\x1b'));
    let stripped = console::strip_ansi_codes(&coloured);
    assert!(stripped.lines().map(str::trim_end).eq(town.ok("status").lines()));
}
