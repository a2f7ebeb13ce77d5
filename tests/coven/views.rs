//! What each viewer is shown.

use crate::harness::{Folder, has};
use unicode_width::UnicodeWidthStr;

/// In the middle of The Game, with a marker in every kind of secret.
fn town_with_secrets() -> Folder {
    let town = Folder::new();
    town.script(
        "new Town --seed HIDDEN-seed --rule hand=4
         player add Ann --white 3\ncard add Ann white Ann's-own
         player add Ben --white 1\ncard add Ben white HIDDEN-held HIDDEN-lost HIDDEN-staked
         start\nnote HIDDEN-note --secret\nnote Public-note
         danger roll --sixes 1\ncrisis add Fog --dice 1 --secret HIDDEN-crisis
         act Ben 1w --crisis Fog --outcome lost\nclaim lost\nlearn Ann HIDDEN-magic
         game start --red HIDDEN-red\ngame ante Ann 1\ngame ante Ben staked
         game bid Ann 2\ngame bid Ben 5
         game propose Ann Poker --governs deal,win --passed\ngame deal --each 5 --others",
    );
    town
}

#[test]
fn no_view_holds_a_secret() {
    let town = town_with_secrets();
    let views = |viewer: &str| {
        let lines = [
            "status",
            "card list",
            "card list Ben",
            "card list Others",
            "player show Ben",
            "player show Ann",
            "crisis list --all",
            "game show",
            "recap",
        ];
        let both = lines.iter().flat_map(|line| [format!("{line} --json"), line.to_string()]);
        let all = both.chain(["card list --csv".to_owned(), "recap --markdown".to_owned()]);
        town.ok(&format!("print sheet -o sheet.pdf --force {viewer}"));
        let sheet = crate::printing::Pdf::read(&town, "sheet.pdf").text();
        all.map(|line| town.ok(&format!("{line} {viewer}"))).collect::<String>() + &sheet
    };
    let hands = town.json("game show")["hands"].clone();
    let dealt = |seat: usize| {
        hands[seat]["cards"].as_array().unwrap().iter().map(|card| card.as_str().unwrap())
    };

    let gm = views("");
    has(&town.read(crate::harness::TOWN), &["HIDDEN-seed"]);
    for secret in ["held", "lost", "staked", "note", "crisis", "magic", "red"] {
        has(&gm, &[&format!("HIDDEN-{secret}")]);
    }
    for (viewer, is_ann) in [("--as Ann", true), ("--as table", false)] {
        let seen = views(viewer);
        assert!(!seen.contains("HIDDEN"), "{seen}");
        assert!(dealt(1).chain(dealt(2)).all(|card| gm.contains(card) && !seen.contains(card)));
        assert!(dealt(0).chain(["Ann's-own"]).all(|own| seen.contains(own) == is_ann));
        has(&seen, &["Public-note", "Fog", "Poker"]);
    }
}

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
