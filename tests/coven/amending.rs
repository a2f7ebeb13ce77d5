//! Mending the past.

use crate::harness::{Folder, TOWN, each, has};
use serde_json::json;

/// Step 3 is the danger roll, 4 and 5 open the Fog and the Bells, and 6 beats the Fog.
fn three_scenes_later() -> Folder {
    let town = Folder::town();
    for line in [
        "danger roll --sixes 5",
        "crisis add Fog --dice 2",
        "crisis add Bells --dice 3",
        "act Agnes 7r --crisis Fog --outcome won",
        "learn Bram Crows",
        "act Céleste 2r -d tough",
        "month end",
    ] {
        town.ok(line);
    }
    town
}

#[test]
fn those_who_stay_in_keep_the_hands_that_they_were_dealt() {
    let town = Folder::town();
    town.script(
        "game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1r
         game bid Agnes 1w",
    );
    town.ok("game bid Bram 1w");
    town.script(
        "game bid Céleste 1w\ngame propose Agnes Poker --governs deal,win --passed
         game deal --each 5",
    );
    let hands = || town.json("game show")["hands"].clone();
    let before = hands();
    town.ok("amend 4 game fold Bram");
    assert_eq!(each(&hands(), "holder"), json!(["Agnes", "Céleste"]));
    assert_eq!(hands(), json!([before[0], before[2]]));
}

#[test]
fn the_wrong_crisis_was_beaten() {
    let town = three_scenes_later();
    let (before, roll) = (town.read(TOWN), town.json("log")["steps"][7]["events"][0].clone());
    let reply = town.ok("amend 6 act Agnes 1r --crisis Bells --outcome won");
    has(&reply, &["3 later steps", "\"Fog\": resolved → 2 dice", "\"Bells\": 3 dice → resolved"]);
    // 41, less 5 sixes; 1 red card, new magic, 2 red cards; 3 humans, a card and a crisis.
    assert_eq!(town.figures("pool crisis_dice month"), json!([45, 2, 2]));
    has(&town.ok("recap"), &["Agnes put an end to “Bells”"]);

    let steps = &town.json("log")["steps"];
    assert_eq!(each(steps, "step"), json!((1..=10).collect::<Vec<_>>()));
    assert_eq!(
        json!([steps[5]["command"], steps[5]["amended_by"]]),
        json!(["act Agnes 1r --crisis Bells --outcome won", 10])
    );
    assert_eq!(steps[7]["events"][0], roll);
    town.ok("undo");
    assert_eq!(town.read(TOWN), before);
}

#[test]
fn a_dropped_step_leaves_later_numbers_and_dice_alone() {
    let town = Folder::town();
    for line in
        ["learn Agnes Crows", "act Agnes 7r -d 20", "learn Bram Bees", "card edit 77 --text Wasps"]
    {
        town.ok(line);
    }
    let faces = town.json("act Agnes 7r -d 20")["events"][0]["faces"].clone();
    let reply = town.json("amend 3 --drop");
    assert_eq!(json!([reply["amended"], reply["replayed"]]), json!([3, 4]));
    town.ok("amend 4 --drop");
    let cards = &town.json("card list Others")["cards"];
    assert_eq!(json!([each(cards, "id"), each(cards, "text")]), json!([[77], ["Wasps"]]));
    assert_ne!(town.json("act Agnes 7r -d 20")["events"][0]["faces"], faces);

    // A step that makes more than it did takes no number that a later one has.
    town.ok("amend 3 -- card add Others red One Two");
    assert_eq!(
        each(&town.json("card list Others")["cards"], "text"),
        json!(["One", "Wasps", "Two"])
    );
}

#[test]
fn a_later_roll_keeps_its_result_when_its_dice_change() {
    let town = Folder::town();
    town.ok("player edit Bram --absent");
    town.ok("act Agnes 1r -d tough --faces 6,6,6:1,1,1,1,1,1");
    has(
        &town.ok("amend 3 --drop"),
        &["Step 4 keeps its outcome but not its scores, at 3 against 8 (it was 3"],
    );
    let roll = &town.json("log")["steps"][3]["events"][0];
    assert_eq!(json!([roll["against"], roll["won"], roll["faces"]]), json!([8, true, null]));
}

#[test]
fn what_cannot_be_played_again_is_named_and_nothing_changes() {
    let town = three_scenes_later();
    has(&town.refused("amend 3 danger roll --sixes 4", "cannot-replay"), &["step 5", "2 sixes"]);
    has(
        &town.refused("amend 6 act Agnes 1w --crisis Fog --outcome lost", "cannot-replay"),
        &["step 7", "claim"],
    );
    town.refused("amend 1 --drop", "illegal");
    town.refused("amend 10 --drop", "not-found");
    for line in ["status", "undo", "new Other", "amend 3 --drop"] {
        town.refused(&format!("amend 7 {line}"), "illegal");
    }
    town.refused("amend 7", "usage");
    town.edit(TOWN, "Crows", "Rooks");
    has(&town.refused("amend 8 --drop", "cannot-replay"), &["step 10", "hand edit"]);
    town.ok("amend 10 --drop");
    town.ok("amend 8 --drop");
}

#[test]
fn steps_that_go_together_are_replaced_as_one() {
    let town = Folder::town();
    for line in [
        "danger roll --sixes 2",
        "crisis add Fog --dice 2",
        "act Agnes 2w --crisis 1 --outcome lost",
        "claim 3",
        "month end",
    ] {
        town.ok(line);
    }
    let won = "act Agnes 2w --crisis 1 --outcome won";
    has(&town.refused(&format!("amend 5 {won}"), "cannot-replay"), &["step 6", "5-6"]);
    town.ok(&format!("amend 5-6 {won}"));
    assert_eq!(town.figures("month crisis_dice human_whites"), json!([2, 0, 40]));
    assert_eq!(town.json("log")["steps"][5]["amended_by"], 8);
    town.refused("amend 6 --drop", "illegal");
}

#[test]
fn a_later_step_never_gets_another_card_under_the_same_number() {
    let town = Folder::town();
    town.ok("card add Agnes white voice nmae shadow");
    town.ok("card give nmae --to Bram");
    for cards in ["white voice shadow", "red voice nmae"] {
        has(
            &town.refused(&format!("amend 3 card add Agnes {cards}"), "cannot-replay"),
            &["card 77"],
        );
    }
    town.ok("amend 3 card add Agnes white voice name shadow");
    has(&town.ok("card list Bram"), &["name"]);
}

#[test]
fn the_tool_rolls_an_amended_step_the_same_dice() {
    let town = Folder::town();
    let faces = town.json("act Agnes 4w -d 4")["events"][0]["faces"].clone();
    assert_eq!(town.json("amend 3 act Bram 4w -d 4")["events"][0]["faces"], faces);
}

#[test]
fn the_fall_is_worked_out_again() {
    let town = Folder::town();
    for line in ["card give 1-18 --to Others", "danger roll --sixes 30", "crisis add Fog --dice 30"]
    {
        town.ok(line);
    }
    assert_eq!(town.figures("fallen"), json!([true]));
    has(&town.ok("amend 3 card give 1 --to Others"), &["fallen → standing"]);
    assert_eq!(town.json("player show Agnes")["other"], false);
}

#[test]
fn options_may_follow_the_command_and_a_dry_run_changes_nothing() {
    let town = three_scenes_later();
    let before = town.snapshot();
    let reply: serde_json::Value =
        serde_json::from_str(&town.ok("amend 7 learn Agnes Bees --json -n -c town")).unwrap();
    assert_eq!(json!([reply["dry_run"], reply["replayed"]]), json!([true, 2]));
    has(&town.ok("amend 8 act Bram 1w -d tough -n"), &["depend on that roll"]);
    assert!(town.snapshot() == before);
}

#[test]
fn a_written_card_that_changes_hands_is_named_by_its_words() {
    let town = Folder::town();
    town.ok("card edit 3 --text Theo");
    town.ok("card give Agnes:3 --to Bram");
    town.refused("card give Agnes:3 --to Céleste", "not-found");
    has(&town.ok("amend 4 card give 3 --to Céleste"), &["Card 3, \"Theo\": Bram → Céleste"]);
}

#[test]
fn a_script_can_take_the_place_of_a_step() {
    let town = three_scenes_later();
    town.write("s.txt", "learn Agnes Bees\nlearn Bram Moths");
    town.write("rolls.txt", "act Agnes 1w -d 1 --outcome won\ndanger roll --sixes 5");
    assert_eq!(town.json("amend 3 run rolls.txt -n")["replayed"], json!(null));
    town.ok("amend 7 run s.txt");
    assert_eq!(each(&town.json("card list Others")["cards"], "text"), json!(["Bees", "Moths"]));
}

#[test]
fn a_crisis_is_reopened_with_the_dice_that_it_had() {
    let town = three_scenes_later();
    assert_eq!(town.json("crisis list --all")["crises"][0]["dice"], 0);
    town.refused("crisis reopen Bells", "not-found");
    town.refused("crisis reopen 2", "illegal");
    town.ok("crisis reopen fog");
    assert_eq!(town.figures("crisis_dice"), json!([5]));
    assert!(!town.ok("recap").contains("put an end"));

    // Release 1 wrote no dice on a resolved crisis.
    town.ok("crisis close Bells");
    town.edit(TOWN, "dice = 3, resolved", "dice = 0, resolved");
    assert_eq!(town.json("crisis reopen Bells -n")["events"][0]["dice"], 3);
    std::fs::remove_dir_all(town.path("campaigns/town.history")).unwrap();
    has(&town.run("crisis reopen Bells").err, &["--dice N"]);
}

#[test]
fn a_like_blank_card_stands_in_for_one_that_has_moved() {
    let town = Folder::town();
    for line in [
        "game start",
        "game settle --winner Agnes --pot Bram:1w,Agnes:1r",
        "act Agnes 1r -d tough --outcome won",
        "game start",
        "game ante Agnes 1r",
        "game settle --winner Céleste --pot Agnes:1r",
    ] {
        town.ok(line);
    }
    let reply = town.ok("amend 4 game settle --winner Bram --pot Bram:1w,Agnes:1r");
    has(&reply, &["Step 5 uses blank card 25 in place of card 19", "Step 7 uses blank card 25"]);
    assert_eq!(each(&town.json("player list")["players"], "red"), json!([4, 6, 25]));
    let amenders = each(&town.json("log")["steps"], "amended_by");
    assert_eq!(json!([amenders[4], amenders[5], amenders[6]]), json!([9, null, 9]));
    // No blank of hers is left to stand in.
    town.refused("amend 4 game settle --winner Bram --pot Agnes:7r", "cannot-replay");
}

#[test]
fn a_blank_card_that_is_written_later_keeps_one_stand_in_which_gets_the_text() {
    let scenes =
        ["act Agnes 2w --crisis 1 --outcome lost", "act Agnes 1r --crisis 1 --outcome lost"];
    for scene in scenes {
        let town = Folder::town();
        town.script("danger roll --sixes 2\ncrisis add Bells --dice 2\ngame start");
        let settle = |winner: &str| format!("game settle --winner {winner} --pot Agnes:1w,Bram:1r");
        for line in [&settle("Agnes"), scene, "claim 1 --text Recipes", "card edit 1 --text Soup"] {
            town.ok(line);
        }
        let reply = town.ok(&format!("amend 4 {}", settle("Bram")));
        has(&reply, &["Step 6 uses blank card 18 in place of card 1", "Step 7 uses blank card 18"]);
        let cards = &town.json("card list")["cards"];
        let of = |at: usize| json!([cards[at]["id"], cards[at]["holder"], cards[at]["text"]]);
        let at = |id: u32| cards.as_array().unwrap().iter().position(|it| it["id"] == id).unwrap();
        assert_eq!(
            [of(at(1)), of(at(18))],
            [json!([1, "Bram", ""]), json!([18, "Others", "Soup"])]
        );
    }
}

#[test]
fn a_blank_card_that_an_amendment_claims_and_writes_on_has_a_stand_in_too() {
    let town = Folder::town();
    town.script("danger roll --sixes 2\ncrisis add Bells --dice 2\ngame start");
    town.ok("game settle --winner Agnes --pot Agnes:1w");
    town.ok("act Agnes 1w --crisis 1 --outcome won");
    town.ok("game start");
    town.ok("game settle --winner Bram --pot Agnes:1w");
    let reply = town.ok("amend 5 act Agnes 1w --crisis 1 --outcome lost ; claim 1w --text Hand");
    has(&reply, &["Step 7 uses blank card 18 in place of card 1"]);
    let held = |who: &str| town.json(&format!("card list {who}"))["cards"].clone();
    assert_eq!(held("Others")[0]["text"], "Hand");
    assert!(each(&held("Bram"), "id").as_array().unwrap().contains(&json!(18)));
}

#[test]
fn a_card_that_a_later_bid_of_every_card_stakes_is_no_lasting_stand_in() {
    let town = Folder::town();
    let before =
        ["card give 26 --to Céleste", "card give 1 --to Céleste", "card edit 1 --text Soup"];
    let antes = ["game start", "game ante Agnes 1r", "game ante Bram 1w", "game ante Céleste 1r"];
    let bids = ["Agnes 1w", "Bram 1w --raise 1w", "Céleste 51 52", "Agnes --raise-all"];
    before.into_iter().chain(antes).for_each(|line| drop(town.ok(line)));
    bids.into_iter().for_each(|bid| drop(town.ok(&format!("game bid {bid}"))));
    has(&town.ok("amend 3 card give 1 --to Bram"), &["Step 4 now takes", "from Bram"]);
}

fn after_the_bidding() -> Folder {
    let town = Folder::town();
    town.script(
        "game start\ngame ante Agnes 1w\ngame ante Bram 1w\ngame ante Céleste 1w
         game bid Agnes 1w\ngame bid Bram 1w\ngame bid Céleste 1w",
    );
    town
}

#[test]
fn a_bargain_follows_the_rule_that_it_repeats() {
    let town = after_the_bidding();
    town.ok("game propose Agnes \"Highest crad wins\" --governs deal,win");
    town.script("game vote 1 --for Agnes,Bram\ngame deal");
    town.ok("game bargain Bram --bind \"Highest crad wins\" --favour Milk");
    let reply = town.ok("amend 4 game propose Agnes \"Highest card wins\" --governs deal,win");
    has(&reply, &["Step 6 bargains over the rule's new words"]);
    assert_eq!(town.ok("recap").matches("Highest card").count(), 2);
}

#[test]
fn a_roll_is_advised_with_all_its_crises_and_no_later_scene() {
    let town = Folder::town();
    town.ok("danger roll --sixes 5");
    for name in ["A", "B", "C", "D", "E"] {
        town.ok(&format!("crisis add {name} --dice 1"));
    }
    town.ok("act Agnes 1w -d tough --outcome won");
    has(&town.run("amend 3 danger roll --sixes 6").err, &["coven amend 3-8 COMMAND"]);
    has(&town.run("amend 3 --drop").err, &["coven amend 3-8 --drop"]);
    town.ok("amend 3-8 --drop");
}

#[test]
fn a_bargain_keeps_a_rule_that_has_only_changed_places() {
    let town = after_the_bidding();
    let (high, low) = ("game propose Agnes High --governs deal,win", "game propose Bram Low");
    let votes = ["game vote 1 --for Agnes,Bram", "game vote 2 --for Agnes,Bram", "game deal"];
    [high, low].into_iter().chain(votes).for_each(|line| drop(town.ok(line)));
    town.ok("game bargain Bram --bind High --favour Milk");
    town.ok(&format!("amend 4-5 {low} ; {high}"));
    has(&town.ok("recap"), &["bound Them to a rule, “High”"]);
    town.ok("undo");
    town.ok(&format!("amend 4-5 {low} ; {}", high.replace("High", "Highest")));
    has(&town.ok("recap"), &["bound Them to a rule, “Highest”"]);
}

#[test]
fn no_drop_is_advised_that_would_leave_a_roll_without_its_crises() {
    let town = Folder::town();
    for line in ["danger roll --sixes 2", "crisis add A --dice 1", "crisis add B --dice 1"] {
        town.ok(line);
    }
    town.ok("act Agnes 3w -d tough --outcome lost");
    let first_crisis = town.json("log --last 3")["steps"][0]["step"].to_string();
    let refused = town.run(&format!("amend {first_crisis} --drop")).err;
    has(&refused, &["replace those steps together"]);
}

#[test]
fn a_count_of_a_bystanders_cards_says_that_they_must_help() {
    let said = Folder::town().run("act Agnes 2w Bram:1w -d tough").err;
    has(&said, &["none of the cards to use here is held by Bram", "--with PLAYER"]);
}

#[test]
fn a_later_pot_that_now_comes_from_another_player_is_told() {
    let town = Folder::town();
    town.ok("card edit 51 --text Nose");
    for line in ["game start", "game settle --winner Agnes --pot nose", "game start"] {
        town.ok(line);
    }
    town.ok("game settle --winner Céleste --pot Agnes:nose");
    let reply = town.ok("amend 5 game settle --winner Bram --pot nose");
    has(&reply, &["Step 7 now takes white \"Nose\" (card 51) from Bram, not from Agnes"]);
}

#[test]
fn a_miscounted_roll_is_amended_with_its_crises_as_the_hint_says() {
    let town = Folder::town();
    for line in ["danger roll --sixes 2", "crisis add Fog --dice 2", "act Agnes 1w -d 1"] {
        town.ok(line);
    }
    has(&town.run("amend 3 danger roll --sixes 3").err, &["coven amend 3-4 COMMAND \";\""]);
    town.write("mended.txt", "danger roll --sixes 3\ncrisis add Mist --dice 3");
    let reply = town.ok("amend 3-4 run mended.txt");
    has(&reply, &["Crisis 1: \"Fog\" → \"Mist\"", "Crisis 1, \"Mist\": 2 dice → 3 dice"]);
}

#[test]
fn an_amendment_says_in_words_what_becomes_of_each_card() {
    let town = Folder::town();
    town.script("danger roll --sixes 1\ncrisis add Fog --dice 1");
    town.ok("act Agnes 1w --crisis Fog --outcome lost");
    town.ok("claim 2 --text \"My ring\"");
    let said = town.json("amend 5 claim 3")["differences"].clone();
    let cards = [
        "What card 2 says: \"My ring\" → blank",
        "Card 3, blank: Agnes → The Others",
        "Card 2, blank: The Others → Agnes",
    ];
    assert_eq!(said, json!(cards));
}

#[test]
fn several_commands_take_the_place_of_several_steps() {
    let town = Folder::town();
    for step in ["danger roll --sixes 2", "crisis add Fog --dice 2", "month end"] {
        town.ok(step);
    }
    let both = "amend 3-4 danger roll --sixes 3 \";\" crisis add Fog --dice 3";
    town.refused(&format!("{both} \";\" status"), "illegal");
    town.ok(both);
    assert_eq!(each(&town.json("crisis list")["crises"], "dice"), json!([3]));
    has(&town.ok("log --last 1"), &[both]);
}
