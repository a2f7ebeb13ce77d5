//! Actions, claims and learning magic.

use crate::harness::{Folder, has, sample};
use serde_json::{Value, json};

/// With crisis 1, of 4 dice, and a pool of 37.
fn troubled_town() -> Folder {
    let town = Folder::town();
    town.script("danger roll --sixes 4\ncrisis add \"The millpond\" --dice 4");
    town
}

/// The dice on each side, and the pool afterwards.
fn roll(town: &Folder, line: &str) -> Value {
    let reply = town.json(&format!("-n act {line} --outcome won"));
    json!([reply["dice"], reply["against"], reply["pool"]])
}

#[test]
fn the_worked_month_gives_the_figures_in_its_comments() {
    let folder = Folder::new();
    folder.write("month.txt", sample("worked-month.txt"));
    let run = folder.json("run month.txt");
    let steps = run["steps"].as_array().unwrap().iter().map(|step| &step["result"]);
    let mut pools: Vec<&Value> = steps.clone().map(|step| &step["pool"]).collect();
    pools.dedup();
    assert_eq!(json!(pools), json!([0, 41, 34, 36, 37, 38, 39, 41, 44, 52]));
    let actions = steps.filter(|step| step["against"].is_u64());
    assert_eq!(
        actions.map(|act| json!([act["dice"], act["against"], act["won"]])).collect::<Value>(),
        json!([[8, 7, false], [4, 11, false], [8, 8, true], [6, 8, true], [4, 7, true]])
    );
    assert_eq!(
        folder.figures("month pool crisis_dice human_whites others"),
        json!([2, 52, 4, 37, { "white": 3, "red": 0 }])
    );
    assert_eq!(folder.json("status")["players"][2]["other"], true);
}

#[test]
fn each_side_gets_its_dice_and_the_pool_its_due() {
    let town = troubled_town();
    town.ok("card add Others red Frost");
    for (line, figures) in [
        ("Agnes 2w -d straightforward", [2, 4, 37]),
        ("Agnes 1w 2r -d tough", [7, 8, 39]),
        ("Agnes 1w -d very-tough --chaos", [1, 12, 38]),
        ("Agnes 1w -d 5 --bonus 3", [4, 5, 37]),
        ("Agnes 1w --crisis mill --others frost", [1, 10, 37]),
        ("Agnes 1r Bram:1r --with Bram --crisis 1", [6, 7, 39]),
        ("Agnes 1r --against Bram --their 1w,2r", [3, 7, 40]),
        ("Agnes 1w --against Bram", [1, 0, 37]),
        ("Agnes 1w -d 1 --whim-for 1 --whim-against 1", [2, 2, 35]),
    ] {
        assert_eq!(roll(&town, line), json!(figures), "{line}");
    }
}

#[test]
fn house_rules_change_who_is_counted_and_what_whims_cost() {
    let town = troubled_town();
    town.ok("house-rules per_player=acting whims_spent=false");
    assert_eq!(roll(&town, "Agnes 1w -d tough --whim-for 2"), json!([3, 4, 37]));
    assert_eq!(roll(&town, "Agnes 1w --with Bram --crisis 1"), json!([1, 6, 37]));
}

#[test]
fn each_way_of_comparing_scores_the_same_faces_its_own_way() {
    for (rule, scores) in
        [("sum", [13, 14]), ("successes", [2, 3]), ("sixes", [2, 0]), ("highest", [6, 5])]
    {
        let town = Folder::town();
        town.ok(&format!("house-rules compare={rule}"));
        let act = town.json("act Agnes 3w -d 3 --faces 6,6,1:5,5,4");
        assert_eq!(json!([act["total"], act["against_total"]]), json!(scores));
        assert_eq!(act["won"], scores[0] > scores[1]);
    }
}

#[test]
fn whims_must_be_in_the_pool_already() {
    let town = Folder::town();
    town.refused("act Agnes 1w -d 1 --whim-for 2 --whim-against 1", "illegal");
    town.ok("danger adjust -40");
    town.refused("act Agnes 3r -d 1 --whim-for 2", "illegal");
}

#[test]
fn real_dice_that_cannot_be_are_refused() {
    let town = Folder::town();
    has(&town.refused("act Agnes 2w -d 3 --rolled 13:9", "invalid"), &["from 2 to 12"]);
    town.refused("act Agnes 2w -d 3 --rolled 7:2", "invalid");
    town.refused("act Agnes 2w -d 1 --faces 1:2", "invalid");
    town.refused("act Agnes 2w -d 1 --faces 1,7:2", "invalid");
    town.refused("danger roll --sixes 42", "invalid");
}

#[test]
fn a_table_with_real_dice_is_told_how_many_to_pick_up() {
    let town = Folder::town();
    town.ok("house-rules dice=real");
    has(&town.refused("act Agnes 1r -d tough", "roll-needed"), &["3 dice against 8", "--rolled"]);
    has(&town.refused("danger roll", "roll-needed"), &["41 dice", "--sixes"]);
    has(&town.ok("act Agnes 1w --against Bram --their 1w --rolled 3:3"), &["A tie"]);
    has(&town.ok("log --last 1"), &["real dice"]);
}

#[test]
fn a_failure_against_a_crisis_waits_for_its_claim() {
    let town = troubled_town();
    town.ok("act Agnes 1w --with Bram --crisis mill --outcome lost");
    assert_eq!(town.figures("pending crisis_dice"), json!(["claim", 4]));
    for line in
        ["danger roll", "act Agnes 1w -d 1", "learn Agnes X", "month end", "start", "game start"]
    {
        has(&town.refused(line, "pending"), &["coven claim"]);
    }
    town.refused("claim 51", "illegal");
    town.refused("claim 2w --text Voice", "illegal");
    has(&town.ok("claim Bram:1w --text \"My voice\""), &["white \"My voice\" (card 26)"]);
    assert_eq!(town.figures("pending human_whites"), json!([null, 39]));

    town.script("act Agnes 1w --crisis mill --outcome lost\nclaim --waive");
    town.refused("claim 1", "illegal");
    town.ok("act Agnes 1w --crisis mill --outcome won");
    assert_eq!(town.figures("crisis_dice pool human_whites"), json!([0, 37, 39]));
}

#[test]
fn new_magic_lies_with_the_others_and_costs_a_die() {
    let town = Folder::town();
    assert_eq!(town.json("learn Agnes Crows")["pool"], 42);
    let card = &town.json("card list Others")["cards"][0];
    assert_eq!(json!([card["id"], card["colour"], card["origin"]]), json!([76, "red", "Agnes"]));
}

#[test]
fn a_dry_run_gives_the_odds_and_draws_no_chance() {
    let town = Folder::town();
    let before = town.snapshot();
    let act = town.json("act Agnes 1w 2r -d 5 --dry-run");
    assert!((act["chance"].as_f64().unwrap() - 0.862376516455).abs() < 1e-9);
    assert_eq!(json!([act["won"], act["total"], act["dry_run"]]), json!([null, null, true]));
    assert_eq!(town.json("danger roll -n")["sixes"], Value::Null);
    for line in ["month end", "undo", "new Other", "player remove Bram", "demo"] {
        has(&town.ok(&format!("{line} -n")), &["Dry run"]);
    }
    assert!(town.snapshot() == before);
}

#[test]
fn a_reply_says_where_the_opposing_dice_come_from() {
    let town = Folder::town();
    town.script("danger roll --sixes 3\ncrisis add Flood --dice 3\ncard add Others red Frost");
    has(&town.ok("-n act Agnes 2w --crisis flood"), &["against 6 (3 crisis dice + 3 players):"]);
    has(
        &town.ok("-n act Agnes 2w --crisis flood --others frost --whim-against 1"),
        &["against 10 (3 crisis dice + 3 players + 3 from cards + 1 by whim):"],
    );
    has(&town.ok("-n act Agnes 2w -d very"), &["against 12 (very tough for 3 players):"]);
    has(&town.ok("-n act Agnes 2w -d 5"), &["against 5:"]);
}
