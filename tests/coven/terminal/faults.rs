//! Slips at the table cost nothing: pastes, stray keys, a stale picture, a signal.

use super::Terminal;
use super::table::{DOWN, ESC, open, paste};
use crate::harness::{Folder, TOWN, each, has};
use serde_json::json;

const NOTE: &str = "Session 3:\n- the vicar lied\n- the mill burned\n6 wolves were seen";

fn bidding() -> Folder {
    let town = Folder::town();
    town.script(
        "game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r
         game bid Agnes 1w",
    );
    town
}

#[test]
fn a_pasted_note_is_one_note_whether_or_not_the_terminal_marks_it() {
    for keys in [paste(NOTE), NOTE.replace('\n', "\r")] {
        let town = Folder::town();
        open(&town).key("n").key(&keys).sees(&["6 wolves"]).key("\r").sees(&["Lately"]);
        assert_eq!(each(&town.json("notes")["notes"], "text"), json!([NOTE]));
        assert_eq!(town.figures("month pool"), json!([1, 41]));
    }
}

#[test]
fn a_name_that_is_pasted_on_two_lines_is_shown_in_its_command_on_one() {
    let town = Folder::town();
    town.ok("danger roll --sixes 1");
    open(&town).key("\r").key(&paste("Fog over\nthe weir\n")).type_keys("\r\r").sees(&["Lately"]);
    has(&town.ok("log --last 1"), &["crisis add \"Fog over the weir\""]);
}

#[test]
fn a_paste_with_no_field_open_and_keys_with_no_meaning_do_nothing() {
    let town = Folder::town();
    let before = town.snapshot();
    let mut table = open(&town);
    let home = table.shown();
    for stray in ["\x1b[1;6C", "\x1b[1;2B", "\x1b[15~", "\x1be", "\x04"] {
        assert_eq!(table.key(stray).shown(), home, "{stray:?}");
    }
    table.key(&paste("-ey\n")).sees(&["the paste is ignored"]);
    table.key("--ey\r--").sees(&["like a paste"]);
    table.key("ey").sees(&["End the month?"]).key(ESC);
    table.key(":month end\r").sees(&["its Enter is not taken"]);
    assert_eq!(town.snapshot(), before);
}

#[test]
fn what_is_typed_for_a_form_that_cannot_begin_is_not_taken_for_keys() {
    let town = Folder::town();
    town.ok("danger roll --sixes 2");
    let before = town.snapshot();
    let mut table = open(&town);
    table.type_keys("snell\r\r2w-\r\r").sees(&["A scene: not now", "2 sixes to place"]);
    table.key(ESC).sees(&["Lately"]);
    assert_eq!(town.snapshot(), before);
}

#[test]
fn an_undo_is_not_made_on_a_change_that_the_screen_has_not_noticed() {
    let town = Folder::town();
    town.ok("note Mine");
    let mut table = open(&town);
    // The same length and date, which is all that an idle screen looks at.
    let (path, other) = (town.path(TOWN), town.path("edited"));
    town.write("edited", town.read(TOWN).replace("pool = 41", "pool = 14"));
    let saved = path.metadata().unwrap().modified().unwrap();
    std::fs::File::options().append(true).open(&other).unwrap().set_modified(saved).unwrap();
    std::fs::rename(other, path).unwrap();
    table.key("-").sees(&["Nothing was done", "pool 14"]);
    assert_eq!(each(&town.json("notes")["notes"], "text"), json!(["Mine"]));
}

#[test]
fn every_proposal_takes_the_same_keys_and_a_name_with_enter_only_ticks() {
    let town = bidding();
    town.script("game bid Bram 1w\ngame bid Céleste 1w");
    let mut table = open(&town);
    table.key("\r");
    for rule in ["Five each", "Hearts win", "Aces low"] {
        table.type_keys(rule).type_keys("\r\rbram\ragnes\r").sees(&["▸ Against it", "1 to 2"]);
        table.type_keys("agnes \r");
    }
    assert_eq!(town.ok("log").matches("2 to 1").count(), 3);
}

#[test]
fn names_typed_with_commas_and_spaces_are_all_ticked() {
    let town = Folder::town();
    open(&town).type_keys("pSilence\rBram, Agnes\r\r").sees(&["Lately"]);
    assert_eq!(town.json("pact list")["pacts"][0]["between"], json!(["Bram", "Agnes"]));
}

#[test]
fn enter_goes_to_the_next_row_and_a_taken_name_is_refused_as_taken() {
    let town = Folder::town();
    town.script("danger roll --sixes 1\ncrisis add Fog --dice 1");
    let mut table = open(&town);
    table.type_keys("mrename a cri\r\r").key(DOWN).key("\r").sees(&["▸ Its secret"]);
    table.key("\x1b[Z").key("\x1b[Z").key("\r").sees(&["▸ Dice"]);

    let town = Folder::town();
    open(&town).type_keys("mmake a char\rBram").sees(&["already"]);
}

#[test]
fn a_count_does_not_take_a_won_blank_from_a_hand_that_is_written() {
    let town = Folder::town();
    town.script(
        "card give Bram:5r --to Agnes\ncard add Bram red Key Flask\ncard give 60 --to Bram\ngame start
         game ante Agnes 1w",
    );
    let before = town.snapshot();
    let mut table = open(&town);
    table.type_keys("\r1r\r").sees(&["Which of them?", "from Céleste", "1r@Céleste"]);
    assert_eq!(town.snapshot(), before);
    table.type_keys("@Céleste\r1w\r");
    assert!(town.ok("log").contains("game ante Bram 60"));
    drop(table);
    town.ok("undo 2");
    open(&town).type_keys("\r1r\r").sees(&["Which of them?"]).type_keys("60\r");
    has(&town.ok("log --last 1"), &["game ante Bram 60"]);
}

#[test]
fn a_bargain_binds_to_a_standing_rule_by_its_start_and_takes_no_count_for_a_favour() {
    let town = bidding();
    town.script("game bid Bram 1w\ngame bid Céleste 1w");
    let mut table = open(&town);
    table.type_keys("\rFive each\r\r\rHigh card wins\r\r\r\x1bk\r").sees(&["Who bargains"]);
    table.type_keys("\rhigh\r\r1r\r").sees(&["1r is a count of cards"]);
    table.type_keys("\x15\r").sees(&["Bound: High card"]);
    assert_eq!(town.figures("open_pacts"), json!([0]));
}

#[test]
fn a_word_takes_the_place_of_a_count_that_could_be_several_cards() {
    let town = Folder::town();
    town.script("card give Bram:5r --to Agnes\ncard add Bram red Key Flask Bell\ngame start");
    town.ok("game ante Agnes 1w");
    let mut table = open(&town);
    table.type_keys("\r1r\r").sees(&["Which of them?"]).type_keys("flask\r1w\r");
    assert!(town.ok("log").contains("game ante Bram 77"));
}

#[test]
fn a_name_typed_in_a_tick_list_ticks_that_player_alone() {
    let town = Folder::town();
    open(&town).type_keys("gbram\r\r").sees(&["The antes"]);
    assert!(town.ok("log").contains("The Game begins: Bram, then Agnes, then Céleste"));
}

#[test]
fn a_change_made_elsewhere_appears_and_what_was_chosen_before_it_is_not_made() {
    let town = Folder::town();
    let mut table = open(&town);
    table.key("e").sees(&["End the month?"]);
    town.ok("month end");
    table.sees(&["month 2", "Changed elsewhere: month end"]).key("y");
    assert_eq!(town.figures("month"), json!([2]));

    table.type_keys("nMine");
    town.ok("note Theirs");
    table.sees(&["Changed elsewhere"]).key("\r").sees(&["Look, then Enter"]);
    assert_eq!(each(&town.json("notes")["notes"], "text"), json!(["Theirs"]));
    table.key("\r").key("-").sees(&["Undid step", "note Mine"]);
}

#[test]
fn a_change_made_elsewhere_moves_no_cursor_and_closes_no_field() {
    let town = Folder::town();
    town.script("danger roll --sixes 3\ncrisis add Aa --dice 1\ncrisis add Bb --dice 1\ncrisis add Cc --dice 1");
    let mut table = open(&town);
    table.key("m");
    town.ok("note Theirs");
    table.sees(&["Changed elsewhere"]).type_keys("close\r").key(DOWN);
    town.ok("crisis close Aa");
    table.sees(&["crisis close Aa"]).type_keys("\r\r").sees(&["crisis close 2"]);

    table.type_keys(":undo");
    town.ok("note Again");
    table.sees(&["Changed elsewhere"]).key("\r").sees(&["Look, then Enter"]);
    assert_eq!(each(&town.json("notes")["notes"], "text"), json!(["Theirs", "Again"]));
}

#[test]
fn looking_changes_nothing_and_weighty_moves_wait_for_a_yes() {
    let town = Folder::town();
    town.ok("pact add Silence --between Agnes,Bram");
    let before = town.snapshot();
    let mut table = open(&town);
    table.key("P").sees(&["Silence"]).key(ESC);
    for (keys, question) in [
        ("e", "End the month?"),
        ("msettle\r\r\r", "Settle a pact?"),
        ("mretire\r\r\r", "Retire a player?"),
    ] {
        table.type_keys(keys).sees(&[question, "y yes"]).key("\r").sees(&["takes a y"]);
        table.type_keys("\x1b\x1b\x1b\x1b").sees(&["Lately"]);
    }
    assert_eq!(town.snapshot(), before);
}

#[test]
fn no_slip_goes_all_in_or_abandons_the_game() {
    let town = bidding();
    let before = town.snapshot();
    let mut table = open(&town);
    table.type_keys("1\r").sees(&["Bram bids"]).key("\x15").type_keys("all\r");
    table.sees(&["All in, with no raise", "and raise by"]).key("\r").sees(&["y yes"]);
    table.type_keys("\r\x1b\x1b\x1b\x1b").type_keys("mabandon\r\r").sees(&["takes a y"]);
    assert_eq!(town.snapshot(), before);
}

#[test]
fn of_two_things_that_read_alike_the_chosen_one_is_taken() {
    let town = Folder::town();
    let alike = "The thing in the mill pond that has been asking after the miller's youngest";
    town.script(&format!(
        "danger roll --sixes 2\ncrisis add \"{alike} son\" --dice 1
         crisis add \"{alike} daughter\" --dice 1
         card edit 1 --text \"My voice\"\ncard edit 2 --text \"My voice\""
    ));
    let mut table = open(&town);
    table
        .type_keys("mclose\r")
        .key(DOWN)
        .sees(&["daughter"])
        .type_keys("\r")
        .sees(&["crisis close 2"]);
    table.type_keys("s\r\r").sees(&["#1 white My voice", "#2 white My voice"]);
    table.key(DOWN).key(DOWN).type_keys(" \r").key("\x1b").sees(&["act Agnes 2 "]);
}

#[test]
fn a_player_cannot_lose_a_card_that_the_others_hold() {
    let town = Folder::town();
    town.ok("game start");
    let before = town.snapshot();
    let mut table = open(&town);
    table.type_keys("j\r\t76\r\r\r").sees(&["Lost by Bram", "held by the Others"]);
    assert_eq!(town.snapshot(), before);
}

#[test]
fn the_frame_follows_a_resize_and_a_window_too_small_says_so() {
    let town = Folder::town();
    let mut table = open(&town);
    let home = table.shown();
    assert_eq!(table.resize(60, 20).shown().matches("Lately").count(), 1);
    table.resize(40, 24).sees(&["too small"]).type_keys("ey");
    assert_eq!(table.resize(80, 24).sees(&["q quit"]).shown(), home);
    assert_eq!(town.figures("month"), json!([1]));
}

#[test]
fn however_it_ends_the_terminal_is_as_it_was() {
    let town = Folder::town();
    open(&town).press("q").ends_with(0);
    open(&town).key("n").press("\x03").ends_with(0);
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let line = r#"-V >/dev/null; sh -c 'echo $$ >pid; exec "$0" table' "$0""#;
        let mut table = Terminal::open(&town, line);
        table.sees(&["Lately"]);
        let kill = format!("kill -{signal} $(cat pid)");
        assert!(town.program("sh").args(["-c", &kill]).status().unwrap().success());
        table.ends_with(status);
        assert!(!table.screen.screen().alternate_screen());
    }
}

#[test]
fn a_broken_file_is_shown_and_the_table_goes_on_once_it_is_mended() {
    let town = Folder::town();
    let (mut table, sound) = (open(&town), town.read(TOWN));
    town.edit(TOWN, "pool = 41", "pool = many");
    table.sees(&["The file cannot be read"]);
    town.write(TOWN, sound);
    table.sees(&["Lately", "pool 41"]).type_keys("nHalf a note");
    town.edit(TOWN, "pool = 41", "pool = many");
    table.type_keys("  ").sees(&["This waits", "Half a note"]);
}

#[test]
fn without_a_terminal_the_screens_name_the_commands_to_use() {
    let town = Folder::town();
    for screen in ["table", "watch"] {
        let ran = town.run(screen);
        assert!(ran.status != 0 && ran.err.contains("coven "), "{}", ran.err);
    }
}

#[test]
fn a_command_that_is_pasted_at_home_is_run_by_enter() {
    let town = Folder::town();
    open(&town).key(&paste("coven note Rain")).type_keys("\r").sees(&["$ coven note Rain"]);
    has(&town.ok("notes"), &["Rain"]);
}

#[test]
fn a_raise_where_nothing_is_owed_is_not_told_as_staying() {
    let town = bidding();
    town.script(
        "game bid Bram 1w\ngame bid Céleste 1w\ngame propose Agnes High --governs deal,win --passed
         game deal\ngame next",
    );
    has(&town.ok("game bid Agnes --raise 1w"), &["Agnes raises by 1 blank white card."]);
}

#[test]
fn a_fold_for_the_others_is_answered_with_the_rule() {
    let town = bidding();
    town.script(
        "game bid Bram 1w\ngame bid Céleste 1w\ngame propose Agnes High --governs deal,win
         game vote 1 --for Agnes,Bram\ngame deal\ngame bargain Bram --bind High --favour Milk
         game next",
    );
    open(&town).type_keys("\rfold").sees(&["The Others never fold"]);
}

#[test]
fn a_word_typed_with_no_field_open_does_not_end_the_month() {
    let town = Folder::town();
    let before = town.snapshot();
    for word in ["everybody", "escape"] {
        open(&town).type_keys(word).sees(&["That was no y"]);
    }
    assert_eq!(town.snapshot(), before);
    let shown = open(&town).type_keys("eyes").sees(&["Lately", "Month 2"]).shown();
    assert!(!shown.contains("no y"), "{shown}");
}
