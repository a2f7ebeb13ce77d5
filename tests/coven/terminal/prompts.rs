use super::Terminal;
use crate::harness::Folder;
use serde_json::json;

#[test]
fn a_missing_argument_is_asked_for() {
    let town = Folder::town();
    Terminal::open(&town, "learn")
        .answer("Who seeks", "br")
        .answer("red card says", "Crows")
        .ends_with(0);
    let card = &town.json("card list Others")["cards"][0];
    assert_eq!(json!([card["origin"], card["text"]]), json!(["Bram", "Crows"]));
}

#[test]
fn a_question_mark_offers_what_is_prepared_and_then_ideas() {
    let town = Folder::town();
    town.script("town add place Weir\nprep add crisis Eels --at weir\ndanger roll --sixes 2");
    let mut add = Terminal::open(&town, "crisis add --dice 2");
    add.answer("What is wrong", "?")
        .sees(&["1  Eels", "prepared", "  4  "])
        .answer("a number", "1")
        .ends_with(0);
    assert_eq!(town.json("crisis list")["crises"][0]["at"], "Weir");
}

#[test]
fn real_dice_are_counted_out_and_asked_for() {
    let town = Folder::town();
    town.ok("house-rules dice=real");
    let mut act = Terminal::open(&town, "act Agnes 1r -d tough");
    act.sees(&["3 dice against 8"])
        .answer("Real dice", "12 11")
        .sees(&["Won, 12 to 11"])
        .ends_with(0);
    Terminal::open(&town, "danger roll")
        .sees(&["42 dice"])
        .answer("Real dice: sixes", "5")
        .ends_with(0);
    assert_eq!(town.figures("unplaced"), json!([5]));
}

#[test]
fn a_contest_asks_for_both_sides_cards_and_keeps_what_was_given() {
    let town = Folder::town();
    let mut act = Terminal::open(&town, "act Agnes --against Bram --outcome won --why Spite");
    act.answer("? Cards", "voise").answer("no card matches", "1w");
    act.answer("Cards of Bram", "2r").sees(&["Spite", "1 die against 6", "Won"]).ends_with(0);
}

#[test]
fn a_command_without_a_form_asks_for_each_argument() {
    let folder = Folder::new();
    Terminal::open(&folder, "new --seed 1").answer("is called", "Little Mere").ends_with(0);
    assert_eq!(folder.json("log")["steps"][0]["command"], "new \"Little Mere\" --seed 1");
    Terminal::open(&folder, "odds")
        .answer("actor's", "2")
        .answer("opposition's", "1")
        .sees(&["83.8%"]);
}

#[test]
fn a_prompt_keeps_to_its_campaign_and_drops_no_flag() {
    let town = Folder::town();
    let mut act = Terminal::open(&town, "act Agnes -d tough --outcome won");
    act.sees(&["? Cards"]);
    town.script("new Other\nplayer add Agnes --white 25\nstart");
    act.answer("? Cards", "1r").ends_with(0);
    assert_eq!(town.json("-c town status")["pool"], 42);
    Terminal::open(&town, "act Xyz --chaos -d tough").sees(&["Xyz"]).ends_with(1);
    Terminal::open(&town, "amend -c town")
        .answer("number", "3")
        .answer("in its place", "note Hi")
        .ends_with(0);
    assert_eq!(town.json("-c town status")["pool"], 41);
}

#[test]
fn a_slip_in_an_answer_is_asked_for_again() {
    let folder = Folder::new();
    folder.ok("match new Friday --players Ann,Ben --score-pad");
    let mut score = Terminal::open(&folder, "match score Ann");
    score.answer("How many points", "3x").sees(&["whole number", "Enter alone leaves"]);
    score.press("3\r").sees(&["0 → 3"]).ends_with(0);
}

#[test]
fn a_tied_vote_asks_what_the_others_decide() {
    let town = Folder::town();
    town.script(
        "game start\ngame ante Agnes 1\ngame ante Bram 26\ngame ante Céleste 53
         game bid Agnes 1r\ngame bid Bram 1r\ngame bid Céleste 1r\ngame propose Agnes Poker",
    );
    let mut vote = Terminal::open(&town, "game vote 1 --for Agnes --against Bram");
    vote.answer("A tie", "fail").sees(&["Rule 1 fails, 1 to 1"]).ends_with(0);
}

#[test]
fn leaving_a_prompt_changes_nothing_and_json_never_asks() {
    let town = Folder::town();
    let before = town.snapshot();
    Terminal::open(&town, "learn").sees(&["Bram"]).press("\x03").ends_with(1);
    Terminal::open(&town, "note").sees(&["remember"]).press("\r").ends_with(1);
    Terminal::open(&town, "learn --json").sees(&["usage"]).ends_with(2);
    assert!(town.snapshot() == before);
}

#[test]
fn with_no_campaign_amend_says_so_before_it_asks_anything() {
    Terminal::open(&Folder::new(), "amend 9").sees(&["there is no campaign"]).ends_with(1);
}

#[test]
fn a_file_that_is_asked_for_gets_its_extension() {
    let folder = Folder::new();
    for (typed, name) in [("./sheet", "sheet.pdf"), ("other.pdf", "other.pdf")] {
        Terminal::open(&folder, "print worksheet").answer("The PDF", typed).ends_with(0);
        assert!(folder.path(name).is_file());
    }
}
