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
fn real_dice_are_counted_out_and_asked_for() {
    let town = Folder::town();
    town.ok("house-rules dice=real");
    let mut act = Terminal::open(&town, "act Agnes 1r -d tough");
    act.sees(&["3 dice against 8"]).answer("Result", "12 11").sees(&["Won, 12 to 11"]).ends_with(0);
    Terminal::open(&town, "danger roll")
        .sees(&["42 dice"])
        .answer("How many sixes", "5")
        .ends_with(0);
    assert_eq!(town.figures("unplaced"), json!([5]));
}

#[test]
fn leaving_a_prompt_changes_nothing_and_json_never_asks() {
    let town = Folder::town();
    let before = town.snapshot();
    Terminal::open(&town, "learn").sees(&["Bram"]).press("\x03").ends_with(1);
    Terminal::open(&town, "note").sees(&["remember"]).press("\x04").ends_with(1);
    Terminal::open(&town, "learn --json").sees(&["usage"]).ends_with(2);
    assert!(town.snapshot() == before);
}
