//! The pool, crises, month end and the fall.

use crate::harness::{Folder, each, has, sample};
use serde_json::json;

#[test]
fn sixes_wait_until_each_is_on_a_crisis() {
    let town = Folder::town();
    town.ok("danger roll --sixes 5");
    assert_eq!(town.figures("pool unplaced pending"), json!([36, 5, "place"]));
    has(&town.refused("month end", "pending"), &["coven crisis add"]);
    town.refused("crisis add Fog --dice 6", "illegal");
    town.refused("crisis add Fog --dice 0", "illegal");
    town.ok("crisis add Fog --dice 2");
    town.refused("crisis add fog --dice 1", "exists");
    town.ok("crisis place fog 3");
    assert_eq!(town.figures("unplaced crisis_dice pending"), json!([0, 5, null]));

    town.ok("crisis edit 1 --dice 9 --name Mist");
    assert_eq!(town.figures("pool crises"), json!([36, [{ "id": 1, "name": "Mist", "dice": 9 }]]));
    town.ok("crisis close mist");
    assert_eq!(town.json("crisis list")["crises"], json!([]));
    assert_eq!(each(&town.json("crisis list --all")["crises"], "open"), json!([false]));
}

#[test]
fn the_pool_may_keep_its_sixes() {
    let town = Folder::town();
    town.script("house-rules sixes_leave=false\ndanger roll --sixes 5");
    assert_eq!(town.figures("pool unplaced"), json!([41, 5]));
}

#[test]
fn an_empty_pool_rolls_no_dice() {
    let town = Folder::town();
    assert_eq!(town.json("danger adjust -99")["pool"], 0);
    let roll = town.json("danger roll");
    assert_eq!(json!([roll["dice"], roll["sixes"], roll["pending"]]), json!([0, 0, null]));
}

#[test]
fn month_end_itemises_and_notes_what_was_missed() {
    let town = Folder::town();
    town.ok("card give 51-53 --to Others");
    has(
        &town.ok("month end"),
        &[
            "41 → 48",
            "+2 for 2 humans",
            "+2 for 1 Other",
            "+3 for 3 cards",
            "not rolled",
            "not played",
        ],
    );
}

#[test]
fn the_town_falls_at_one_die_more_than_its_whites() {
    let town = Folder::town();
    town.script("danger roll --sixes 41\ncrisis add Fog --dice 40");
    assert_eq!(town.figures("fallen"), json!([false]));
    has(&town.ok("crisis place Fog 1"), &["THE TOWN FALLS"]);
    for line in ["month end", "crisis close Fog", "card give 1 --to Bram", "danger adjust 1"] {
        town.refused(line, "over");
    }
    town.ok("note \"The end\"");
    has(&town.ok("recap"), &["fell to the Others", "The end"]);
    town.ok("undo 2");
    assert_eq!(town.figures("fallen pending"), json!([false, "place"]));
}

#[test]
fn losing_a_white_can_topple_the_town_too() {
    let town = Folder::town();
    town.script("danger roll --sixes 41\ncrisis add Fog --dice 40\ncard give 1 --to Others");
    assert_eq!(town.figures("fallen pending"), json!([true, null]));
}

#[test]
fn a_roster_is_played_with_the_tools_own_dice_until_the_town_falls() {
    let town = Folder::new();
    town.write("roster.csv", sample("roster.csv"));
    town.script("new Town --seed fall\ncard import roster.csv\nstart");
    let (mut claims, mut status) = (0, town.json("status"));
    while status["fallen"] == false {
        let (month, unplaced) = (&status["month"], &status["unplaced"]);
        assert!(month.as_u64().unwrap() < 40);
        match status["pending"].as_str() {
            Some("place") => town.ok(&format!("crisis add \"Month {month}\" --dice {unplaced}")),
            Some(_) => {
                claims += 1;
                let card = &town.json("card list Dan --white")["cards"][0]["id"];
                town.ok(&format!("claim {card}"))
            }
            None if status["pool_rolled"] == false => town.ok("danger roll"),
            None => match town.json("log --last 1")["steps"][0]["events"][0]["type"].as_str() {
                Some("crisis-opened") => town.ok(&format!("act Dan 2r --crisis \"Month {month}\"")),
                _ => town.ok("month end"),
            },
        };
        status = town.json("status");
    }
    assert!(claims > 0 && status["crisis_dice"].as_u64() > status["human_whites"].as_u64());
}

#[test]
fn pacts_are_kept_until_they_are_settled() {
    let town = Folder::town();
    town.ok("pact add \"Keep off the weir\" --between Agnes,Others");
    town.refused("pact add Alone --between Agnes", "invalid");
    assert_eq!(town.json("pact list")["pacts"][0]["between"], json!(["Agnes", "Others"]));
    town.ok("pact settle weir");
    assert_eq!(town.json("pact list")["pacts"], json!([]));
}

#[test]
fn a_pact_is_corrected_and_the_story_follows() {
    let town = Folder::town();
    town.ok("pact add Truse --between Agnes,Bram");
    town.ok("pact edit truse --text Truce --between Agnes,Others");
    has(&town.ok("recap --as table"), &["Agnes and the Others made a pact: “Truce”"]);
    town.refused("pact edit 1 --between Agnes", "invalid");
    town.ok("pact edit 1 --secret");
    assert_eq!(town.json("pact list --as Bram")["pacts"], json!([]));
    town.ok("pact settle 1");
    town.refused("pact edit 1 --public", "not-found");
}

#[test]
fn a_crisis_that_is_over_can_be_renamed_for_the_story_and_stays_over() {
    let town = Folder::town();
    town.script("danger roll --sixes 2\ncrisis add Fgo --dice 2\ncrisis close Fgo");
    town.ok("crisis edit fgo --name Fog");
    has(&town.ok("recap"), &["“Fog”", "No crisis is open."]);
    town.refused("crisis edit 1 --dice 3", "illegal");
}

#[test]
fn a_second_roll_in_one_month_is_made_with_a_note() {
    let town = Folder::town();
    assert_eq!(town.run("danger roll --sixes 0").err, "");
    let again = town.run("danger roll --sixes 0");
    has(&again.err, &["rolled this month already"]);
    assert_eq!(again.status, 0);
}
