//! Joining, attendance, retiring, and becoming Other.

use crate::harness::{Folder, each, has};
use serde_json::json;

#[test]
fn start_lists_everybody_whose_hand_is_wrong() {
    let folder = Folder::new();
    folder.script(
        "new T\nplayer add Ann --white 24\nplayer add Ben --red 25\nplayer add Cy --white 25",
    );
    let refusal = folder.refused("start", "illegal");
    has(&refusal, &["Ann has 24 cards", "Ben has no white"]);
    assert!(!refusal.contains("Cy"));
    assert_eq!(folder.figures("month pool human_whites"), json!([0, 0, 0]));
    folder.refused("danger roll", "not-started");
}

#[test]
fn a_latecomer_counts_nowhere_until_the_next_start() {
    let town = Folder::town();
    town.ok("player add Dan --white 22 --red 3");
    assert_eq!(town.figures("pool human_whites"), json!([41, 40]));
    town.refused("act Dan 1w -d tough", "illegal");
    town.ok("start");
    assert_eq!(town.figures("month pool human_whites"), json!([1, 46, 62]));
}

#[test]
fn the_hand_is_a_house_rule() {
    let folder = Folder::new();
    folder.script("new T --rule hand=3\nplayer add Ann --white 1 --red 2\nstart");
    assert_eq!(folder.figures("pool"), json!([4]));
    assert_eq!(folder.json("house-rules hand=4")["rules"]["hand"], 4);
    has(&folder.refused("house-rules hnad=4", "not-found"), &["hand"]);
    has(&folder.refused("house-rules dice=loaded", "invalid"), &["tool or real"]);
}

#[test]
fn the_absent_sit_out_but_count_at_month_end_and_for_the_fall() {
    let town = Folder::town();
    town.ok("player edit Bram --absent");
    has(&town.refused("act Bram 1w -d tough", "illegal"), &["--present"]);
    town.refused("act Agnes 1w --with Bram -d tough", "illegal");
    assert_eq!(town.json("act Agnes 1w -d tough -n")["against"], 6);
    town.ok("month end");
    assert_eq!(town.figures("pool human_whites"), json!([44, 40]));
}

#[test]
fn the_retired_count_nowhere_and_their_cards_leave_or_go_to_the_others() {
    let town = Folder::town();
    town.script("player remove Bram\nplayer remove Céleste --to-others\nmonth end");
    assert_eq!(each(&town.json("status")["players"], "name"), json!(["Agnes"]));
    assert_eq!(
        town.figures("pool human_whites others"),
        json!([67, 18, { "white": 2, "red": 23 }])
    );
    town.refused("card give 1 --to Bram", "illegal");
}

#[test]
fn only_their_own_original_whites_keep_a_player_human() {
    let town = Folder::town();
    town.script("card give 1 --to Céleste\ncard add Céleste white Gift");
    has(&town.ok("card give 51-52 --to Others"), &["Céleste has become Other"]);
    assert_eq!(town.figures("pool human_whites"), json!([41, 37]));
    town.refused("player edit Céleste --human", "illegal");

    town.script("card give 51 --to Céleste\ncard give 52 --to Céleste --correction");
    assert_eq!(town.json("status")["players"][2]["other"], true);
    let whites = town.json("card list Céleste --white");
    assert_eq!(each(&whites["cards"], "altered"), json!([false, true, false, false]));
    town.ok("player edit Céleste --human");
    assert_eq!(town.figures("human_whites"), json!([41]));
}

#[test]
fn a_name_is_found_by_any_start_without_case_or_accents() {
    let folder = Folder::new();
    folder.script(
        "new T\n\
         player add Dan\n\
         player add Daniel\n\
         player add \"Søren Łąka\"\n\
         player add \"Æsa Weiß\"",
    );
    for (typed, name) in [
        ("dan", "Dan"),
        ("dani", "Daniel"),
        ("soren", "Søren Łąka"),
        ("LAKA", "Søren Łąka"),
        ("aesa", "Æsa Weiß"),
        ("weiss", "Æsa Weiß"),
    ] {
        assert_eq!(folder.json(&format!("player show {typed}"))["name"], name);
    }
    has(&folder.refused("player show da", "ambiguous"), &["Dan or Daniel"]);
    has(&folder.refused("player show Danial", "not-found"), &["Did you mean \"Daniel\""]);
    folder.refused("player add DAN", "exists");
    for name in ["others", "Table", "12", "A,B", "A:B", "\" \""] {
        folder.refused(&format!("player add {name}"), "invalid");
    }
}

#[test]
fn a_new_name_follows_the_player_everywhere() {
    let town = Folder::town();
    town.script(
        "pact add Truce --between Agnes,Others\ngame start\ngame ante Agnes 1
         player edit Agnes --name Nan",
    );
    assert!(!town.read(crate::harness::TOWN).contains("Agnes"));
    assert_eq!(town.json("game show")["in"], json!(["Nan", "Bram", "Céleste"]));
}

#[test]
fn commands_use_the_campaign_named_or_last_chosen_or_the_only_one() {
    let folder = Folder::new();
    has(&folder.refused("status", "not-found"), &["coven new"]);
    folder.ok("new \"Harrow's End\"");
    folder.refused("new \"harrows end\"", "exists");
    folder.ok("new Other -c far/away.toml");
    assert_eq!(folder.figures("name"), json!(["Other"]));
    assert_eq!(folder.json("-c \"Harrow's End\" status")["name"], "Harrow's End");

    let mut command = folder.command("status");
    command.env("COVEN_CAMPAIGN", "harrows-end");
    has(&crate::harness::Ran::of(command, "").ok(), &["Harrow's End"]);

    std::fs::remove_file(folder.path(".coven-campaign")).unwrap();
    assert_eq!(folder.figures("name"), json!(["Harrow's End"]));
    folder.write("campaigns/copy.toml", folder.read("far/away.toml"));
    has(&folder.refused("status", "ambiguous"), &["copy and harrows-end"]);
    folder.ok("use copy");
    assert_eq!(each(&folder.json("list")["campaigns"], "current"), json!([true, false]));
}

#[test]
fn a_name_left_in_the_environment_does_not_name_a_new_campaign() {
    let folder = Folder::new();
    let mut command = folder.command("new Town");
    command.env("COVEN_CAMPAIGN", "old");
    has(&crate::harness::Ran::of(command, "").err, &["COVEN_CAMPAIGN is set to old"]);
    assert!(folder.path(crate::harness::TOWN).exists());
}

#[test]
fn a_short_hand_is_told_at_once_with_the_command_that_fills_it() {
    let folder = Folder::new();
    folder.ok("new T");
    let reply = folder.ok("player add Zoë --white 18 --red 6");
    has(&reply, &["Zoë has 24 cards, not 25", "coven card add Zoë white --blank 1"]);
    assert!(!folder.ok("card add Zoë white --blank 1").contains("not 25"));
    has(&folder.ok("player add Al --white 26"), &["Al has 26 cards, not 25", "card remove"]);
}
