//! `coven match play`, keeping the score of real cards.

use super::Terminal;
use super::match_play::{friday, open};
use super::table::{DOWN, ESC, paste};
use crate::harness::{Folder, each, has};
use serde_json::json;

const UP: &str = "\x1b[A";

#[test]
fn a_score_pad_takes_points_and_rituals() {
    let folder = friday("--players Ann,Ben,Cy --score-pad");
    let mut screen = open(&folder);
    screen
        .key(DOWN)
        .type_keys("\r12\r")
        .key(UP)
        .type_keys("rchimny")
        .sees(&["but \"Chimney Soot\" is"]);
    screen.type_keys("\x15chimney soot\rsalt the\rstir sun\r");
    screen.sees(&["Total"]).key("\r").sees(&["on Chimney Soot: 7 points"]);
    screen.key(DOWN).key(DOWN).type_keys("o\r").sees(&["Cy has no card left"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([7, 12, 0]));
    screen.type_keys("18\r").sees(&["Ben wins with 30 points"]);
    screen.key("\r").sees(&["With real cards"]).key("\r").sees(&["take this and"]);
}

#[test]
fn a_command_typed_on_a_score_pad_has_the_programs_name_once() {
    let folder = friday("--players Ann,Ben --score-pad");
    let shown = open(&folder).type_keys("coven match play\r").sees(&["$ coven match play"]).shown();
    assert!(!shown.contains("coven coven"), "{shown}");
}

#[test]
fn on_a_score_pad_a_typed_name_gets_the_points_and_not_whoever_is_marked() {
    let folder = friday("--players Ann,Ben,Zoë --score-pad");
    let mut screen = open(&folder);
    screen.key(DOWN).type_keys("Ann 5\r").sees(&["Ann   5"]);
    screen.type_keys("Zoe 4\r").sees(&["Zoë   4"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([5, 0, 4]));
}

#[test]
fn a_score_pad_takes_a_score_however_it_is_typed_and_says_what_a_slip_lacks() {
    let folder = friday("--players Tom,P2 --score-pad --rule target=99");
    let mut screen = open(&folder);
    screen.type_keys("Tom7\rtom: 5\rTom -2 points\rP2 4\r").sees(&["P2: 0 → 4"]);
    screen.type_keys("P2\r").sees(&["The points are missing", "P2 7"]).key(ESC);
    screen.type_keys("Tom\r0\r").sees(&["Tom: 10 → 10"]);
    screen.type_keys("Tmo 3\r").sees(&["Did you mean \"Tom\"?"]);
    screen.type_keys("Tom 3\r").sees(&["Tom: 10 → 13"]);
    screen.key(&paste("Tom 3 P2\n")).key("\r").sees(&["between scores"]).key(ESC);
    screen.key(&paste("coven match score P2 --points 3")).key("\r").sees(&["P2: 4 → 7"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([13, 7]));
}

#[test]
fn a_key_that_is_typed_as_its_whole_word_acts_once_and_says_so() {
    let folder = friday("--players Tom,Nancy --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("Tom 5\rTom 4\rundo\r").sees(&["Undid step 3", "Tom     5", "u undo"]);
    screen.type_keys("Tom 1\ruunancy 2\r").sees(&["Nancy: 0 → 2"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([5, 2]));
}

#[test]
fn on_a_score_pad_a_name_that_begins_with_a_key_undoes_and_redoes_nothing() {
    let folder = friday("--players Ann,Ulrich,Lily --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("9\r").sees(&["Ann: 0 → 9"]);
    screen.type_keys("ulrich 4\r").sees(&["Ulrich: 0 → 4"]);
    screen.type_keys("Ann 7\r").sees(&["Ann: 9 → 16"]);
    screen.type_keys("u").sees(&["go on typing"]).key("\r");
    screen.type_keys("Ulrich 1\r").sees(&["Ulrich: 4 → 5"]);
    screen.type_keys("Lily 2\r").sees(&["Lily: 0 → 2"]);
    screen.key(&paste("Lily 6\n")).key("\r").sees(&["Lily: 2 → 8"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([9, 5, 8]));
}

#[test]
fn on_a_score_pad_a_name_in_small_letters_works_as_no_key() {
    let folder = friday("--players Rob,Olga,Fay,Meg,Quin --score-pad");
    let mut screen = open(&folder);
    for (name, points) in ["Rob", "Olga", "Fay", "Meg", "Quin"].into_iter().zip(1..) {
        let typed = format!("{} {points}\r", name.to_lowercase());
        screen.type_keys(&typed).sees(&[&format!("{name}: 0 → {points}")]);
    }
    screen.type_keys("m").sees(&["Enter for the key m"]).key("\r").sees(&["Begin a new match"]);
}

#[test]
fn on_a_score_pad_a_sign_begins_a_number_and_undoes_nothing() {
    let folder = friday("--players Ann,Ben --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("5\r").key(DOWN).type_keys("7\r").key(UP).type_keys("-2\r");
    screen
        .type_keys("9\r")
        .sees(&["Ann  12"])
        .type_keys("u\r")
        .sees(&["Ann   3"])
        .type_keys("+4\r");
    screen.sees(&["Ann   7"]).key(&paste("1")).key("\r").sees(&["Ann   8"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([8, 7]));
}

#[test]
fn on_a_score_pad_the_mark_moves_on_from_who_went_out_and_a_win_is_undone() {
    let folder = friday("--players Ann,Ben,Cy --score-pad");
    let mut screen = open(&folder);
    screen.key(DOWN).key(DOWN).type_keys("o\r").key(UP).type_keys("55\r").sees(&["Ann wins"]);
    screen.type_keys("u\r").sees(&["write down points"]);
}

#[test]
fn a_name_that_is_typed_after_the_win_undoes_nothing_and_a_rematch_keeps_the_house_rules() {
    let rules = "--rule target=40 --rule deckout=score";
    let folder = friday(&format!("--players \"Maud,Aunt Ursula\" --score-pad {rules}"));
    let mut screen = open(&folder);
    screen.type_keys("Maud 41\r").sees(&["Maud wins"]);
    for typed in ["Maud -2\r", "ursula 4\r", "-2\r"] {
        screen.type_keys(typed).sees(&["The match is over", "undo it"]).key(ESC);
    }
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([41, 0]));
    screen.type_keys("\r\r\r").sees(&["House rules: target=40,"]);
    screen.key("\r").sees(&["Match 1", "first to 40"]);
    assert!(folder.read("matches/match-1.toml").contains("deckout = \"score\""));
}

#[test]
fn on_a_score_pad_a_name_may_begin_with_a_key_twice() {
    let folder = friday("--players Oona,Ffion --score-pad");
    open(&folder).type_keys("oona 4\rffion 3\r").sees(&["Oona: 0 → 4", "Ffion: 0 → 3"]);
}

#[test]
fn a_score_pad_takes_a_round_at_once_and_a_refused_score_gives_way_to_the_next() {
    let folder = friday("--players Ann,Ben,Cy --score-pad");
    let mut screen = open(&folder);
    screen.key(&paste("Ann 4\nBen: 3\n")).key("\r").sees(&["Ben: 0 → 3"]);
    screen.type_keys("ann 1, cy 2, cy out\rcy 5\r").sees(&["Cy is out"]);
    screen.type_keys("ben 1\r").sees(&["Ben: 3 → 4"]);
    screen
        .type_keys("r\rnetles\r")
        .sees(&["not in the list"])
        .type_keys("nettles\r")
        .sees(&["Rite 1"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([5, 4, 2]));
}

#[test]
fn on_a_score_pad_a_slip_in_a_name_undoes_nothing_and_words_do_what_they_say() {
    let folder = friday("--players Joe,Ruth,Quinn --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("Joe 2\ruqinn 3\r").sees(&["No player matches"]).key(ESC);
    screen.type_keys("Joe-2\r").sees(&["Type Joe -2, or Joe 2"]).key(ESC);
    screen.type_keys(":rename Joe Jo\rjo 1\rjo 1\r").sees(&["│ Jo: 2 → 3"]);
    screen.type_keys("ruth out\r").sees(&["Ruth has no card left"]).type_keys("quit");
    screen.press("\r").ends_with(0);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([4, 0, 0]));
}

#[test]
fn a_score_pad_says_what_is_wrong_after_a_name_and_takes_redo_in_full() {
    let folder = friday("--players Tom,Ann --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("tom 5\rtom=12\r").sees(&["or Tom 7"]);
    screen.type_keys("tom 25, ann 3\r").sees(&["Nothing is written down, since after 1 score"]);
    screen.type_keys("tom 1o\r").sees(&["\"1o\" is not a number"]);
    screen.type_keys("tom: 2o\r").sees(&["\"2o\" is not a number"]);
    screen.type_keys("tom soot\r").sees(&["press Esc and then r"]).key(ESC);
    screen.type_keys("undo\rredo\r").sees(&["Redid step 2"]);
    screen.type_keys("tom 1 and ann 2\rhelp\r").sees(&["Keys and rules"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([6, 2]));
}

#[test]
fn a_name_may_follow_its_points_and_scores_need_no_commas() {
    let folder = friday("--players Ann,Ben,Cy --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("7 ben\r").sees(&["Ben: 0 → 7"]);
    screen.type_keys("2 for Bne\r").sees(&["Did you mean \"Ben\"?"]).key(ESC);
    screen.type_keys("2 c\r").sees(&["is not a number"]).key(ESC);
    screen.type_keys("Ann 3 Cy 2\r").sees(&["Cy: 0 → 2"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([3, 7, 2]));
}

#[test]
fn a_round_of_scores_on_one_line_is_undone_and_redone_as_one() {
    let folder = friday("--players Ann,Ben --score-pad");
    let (mut screen, scores) =
        (open(&folder), || each(&folder.json("match show")["players"], "score"));
    screen.type_keys("Ann 1\rAnn 3, Ben 4\r").sees(&["Ben: 0 → 4"]);
    screen.type_keys("u").sees(&["Enter undo"]).key("\r").sees(&["Undid step 3", "Undid step 4"]);
    assert_eq!(scores(), json!([1, 0]));
    screen.type_keys("U\r").sees(&["Redid step 4"]);
    assert_eq!(scores(), json!([4, 4]));
    screen.type_keys("Ann 1, Ben 1\ru\ru\ru\r").sees(&["Undid step 2"]);
    assert_eq!(scores(), json!([0, 0]));
}

#[test]
fn the_command_that_a_kit_offers_may_be_pasted_where_the_players_are_asked_for() {
    let folder = Folder::new();
    let mut screen = Terminal::open(&folder, "match play");
    screen
        .sees(&["Who plays"])
        .key(&paste("coven match new \"Match 1\" --players \"Maud,Mary Ann\" --score-pad\n"));
    screen.key("\r").sees(&["Mary Ann"]).key(ESC).sees(&["write down points"]);
    assert_eq!(each(&folder.json("match show")["players"], "name"), json!(["Maud", "Mary Ann"]));
}

#[test]
fn amend_says_how_a_score_is_put_right() {
    let folder = friday("--players Ann,Ben --score-pad");
    open(&folder).type_keys(":amend 2 --drop\r").sees(&["match undo", "the difference"]);
    folder.ok("match score Ann 12");
    has(&folder.ok("match score Ann -10"), &["12 → 2"]);
}

#[test]
fn a_command_is_taken_with_no_match_open_and_a_score_over_its_reply() {
    for is_pasted in [true, false] {
        let (folder, line) = (Folder::new(), "coven match new Club --players Ann,Ben --score-pad");
        let mut screen = Terminal::open(&folder, "match play");
        screen.sees(&["Who plays"]).key(ESC).sees(&["No match is open"]);
        let _ = if is_pasted { screen.key(&paste(line)) } else { screen.type_keys(line) };
        screen.key("\r").sees(&["↑↓ scroll"]).type_keys("5\r").sees(&["Ann: 0 → 5"]);
    }
}

#[test]
fn a_score_is_taken_in_the_command_box_too() {
    let folder = friday("--players Rob,Una --score-pad");
    let mut screen = open(&folder);
    screen.type_keys(":nonsense\r").sees(&["unrecognized"]).type_keys("Una 3\r");
    screen.sees(&["Una: 0 → 3"]).type_keys(":7\r").sees(&["Rob: 0 → 7"]);
}

#[test]
fn in_a_list_of_scores_the_points_may_come_first() {
    let folder = friday("--players Ann,Ben --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("3 Ann, 2 Ben\r").sees(&["Ben: 0 → 2"]);
    screen.type_keys("Ann 3, 2 points for Ben\r").sees(&["Ben: 2 → 4"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([6, 4]));
}

#[test]
fn a_winning_ritual_may_cost_another_player_points() {
    let folder = friday("--players Tom,Ann --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("tom 32, tom -5\r").sees(&["Nothing is written down"]);
    screen.type_keys("tom 20\rann 24, tom 5, tom 5, ann -2\r").sees(&["Tom wins"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([30, 22]));
}

#[test]
fn a_lone_letter_in_the_command_box_is_its_key() {
    let folder = friday("--players Tom,Ann --score-pad");
    open(&folder).type_keys("tom 5\r:u\r").sees(&["Undid"]);
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([0, 0]));
}

#[test]
fn another_players_score_from_elsewhere_does_not_hold_up_this_one() {
    let folder = friday("--players Tom,Ann --score-pad");
    let mut screen = open(&folder);
    screen.type_keys("tom 4");
    folder.ok("match score Ann 17");
    screen.sees(&["17"]).type_keys("\r");
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([4, 17]));
}

#[test]
fn a_score_after_the_target_is_reached_hangs_under_nothing() {
    let folder = friday("--players Ann,Ben --score-pad --rule finish_round=true");
    open(&folder).type_keys("Ben 30\rAnn 4\rAnn 3\r").sees(&["│ Ann: 0 → 4", "│ Ann: 4 → 7"]);
}

#[test]
fn a_pad_that_is_won_says_how_to_play_out_the_round_after_all() {
    let folder = friday("--players Ann,Ben --score-pad");
    folder.ok("match score Ben --points 30");
    let mut screen = open(&folder);
    screen.type_keys("Ann 31").sees(&["To play out the last round"]).key(ESC);
    screen.type_keys(":house-rules finish_round=true\r").sees(&["finish_round: false → true"]);
    folder.ok("match score Ann --points 31");
    screen.sees(&["· last round"]);
    has(&folder.ok("match finish"), &["Ann wins"]);
    screen.sees(&["last round played"]);
}
