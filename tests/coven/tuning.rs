//! `set tune` on small sets with planted faults.

use crate::balancing::{QUICK, rite, set_with, with_a_weak_type};
use crate::harness::{Folder, each, has};
use serde_json::json;

#[test]
fn tuning_mends_what_was_planted_in_a_new_file() {
    let folder = set_with(&["Huge,rite,common,1,gain 20,,", "Kept,rite,rare,20,,,"]);
    let before = folder.read("set.csv");
    folder.refused("set tune --set set.csv -o set.csv --force", "invalid");
    let tuned = folder
        .json(&format!("set tune --set set.csv -o new.toml --keep kept {QUICK} --games 2400"));
    assert_eq!(
        json!([each(&tuned["changes"], "card"), tuned["changes"][0]["from"]]),
        json!([["Huge"], "gain 20"])
    );
    assert_eq!(
        [&tuned["problems_before"], &tuned["problems_after"]]
            .map(|list| list.as_array().unwrap().len()),
        [2, 1]
    );
    assert_eq!(folder.read("set.csv"), before);
    let compared =
        folder.ok("set balance --set new.toml --against set.csv --players 2 --games 100");
    has(&compared, &["Before", "After"]);
    let row = compared.lines().find(|line| line.contains("Huge") && line.contains('±')).unwrap();
    assert_eq!(row.matches('±').count(), 2, "{row}");
}

#[test]
fn a_card_is_not_weakened_by_drawing_its_holder_out_of_cards() {
    let folder = set_with(&["Curse,rite,unique,9,gain 3 per rite; draw 2,,"]);
    let tuned = folder.json(&format!("set tune --set set.csv -o new.toml {QUICK} --games 2400"));
    assert_eq!(
        json!([each(&tuned["changes"], "card"), each(&tuned["changes"], "reason")]),
        json!([["Curse"], ["dominant"]])
    );
    let set = folder.json("set show --set new.toml");
    let curse =
        set["rites"].as_array().unwrap().iter().find(|rite| rite["name"] == "Curse").unwrap();
    assert!(curse["points"].as_u64() < Some(9));
    assert!(["draw 1\"", "draw 2\""].iter().any(|it| folder.read("new.toml").contains(it)));
}

#[test]
fn a_weak_type_of_fair_cards_is_raised_step_by_step() {
    let folder = with_a_weak_type();
    let tuned = folder.json(&format!("set tune --set set.csv -o new.toml {QUICK} --games 1500"));
    has(&tuned["problems_before"].to_string(), &["The type Storm is dead"]);
    assert_eq!(tuned["problems_after"], json!([]));
    has(&each(&tuned["changes"], "reason").to_string(), &["Storm was dead"]);
}

#[test]
fn a_rite_that_cannot_come_first_is_played_and_one_that_never_can_is_left_as_it_was() {
    let folder = set_with(&[
        "Late,rite,common,0,place not if first rite,,",
        "Never,rite,common,1,place only if first rite; place not if first rite,,",
    ]);
    let tuned = folder.json(&format!("set tune --set set.csv -o new.toml {QUICK} --games 2400"));
    assert_eq!(each(&tuned["changes"], "card"), json!(["Late"]));
    has(&tuned["problems_after"].to_string(), &["Never is dead"]);
}

#[test]
fn a_tuned_card_does_not_print_its_old_number() {
    let folder = set_with(&["Huge,rite,common,1,gain 20,,A full score of points: 20 or so!"]);
    folder.write("set.csv", folder.read("set.csv").replace("restrictions", "wording"));
    has(&folder.ok("set show --set set.csv"), &["20 or so"]);
    let said = folder.ok(&format!("set tune --set set.csv -o new.toml {QUICK} --games 2400"));
    has(&said, &["Huge now prints the tool's sentence"]);
    assert!(!folder.ok("set show --set new.toml").contains("20"));
}

#[test]
fn tuning_does_not_raise_a_rite_whose_text_it_cannot_play_for_the_sake_of_its_type() {
    let folder = set_with(&[]);
    let mut set = folder.read("set.csv").replacen("restrictions", "restrictions,types,text", 1);
    for rarity in ["unique", "rare", "uncommon", "common"] {
        set.extend(
            (0..3).map(|at| format!("\nMoth {rarity} {at},rite,{rarity},2,,,,Moth,Flutter.")),
        );
    }
    folder.write("set.csv", set);
    let said = folder.ok(&format!("set tune --set set.csv -o new.csv {QUICK} --games 1200"));
    has(&said, &["The type Moth is dead", "never made stronger", "0 cards changed"]);
}

#[test]
fn where_no_type_pays_that_is_said_once_and_tuning_leaves_it() {
    let folder = Folder::new();
    let mut set = "name,kind,rarity,points,types,copies".to_owned();
    for rarity in ["unique", "rare", "uncommon", "common"] {
        for (at, kind) in ["Moth", "Toad", "Bat"].repeat(3).into_iter().enumerate() {
            set += &format!("\n{kind} {rarity} {at},rite,{rarity},{},{kind},", 1 + at / 3);
        }
        set += &format!("\nPot {rarity},ingredient,{rarity},,,3");
    }
    folder.write("set.csv", set);
    let flags = "--set set.csv --seed s --games 1200";
    has(&folder.json(&format!("set balance {flags}"))["problems"].to_string(), &["The type"]);
    let said = folder.ok(&format!("set balance {flags}"));
    has(&said, &["pays badly in this set"]);
    assert!(!said.contains("The type"), "{said}");
    let tuned = folder.json(&format!("set tune {flags} -o new.csv"));
    assert!(!each(&tuned["changes"], "reason").to_string().contains("was dead"));
}

#[test]
fn a_card_that_doubles_and_has_no_number_is_given_a_limit() {
    let folder = set_with(&[]);
    let doubling = folder.read("set.csv").replace(",3,", ",5,")
        + "\nGold,ingredient,common,,,double the ritual,";
    folder.write("set.csv", doubling);
    let tuned = folder.json(&format!("set tune --set set.csv -o new.csv {QUICK} --games 2400"));
    assert_eq!(
        json!([each(&tuned["changes"], "card"), tuned["problems_after"]]),
        json!([["Gold"], []])
    );
    has(tuned["changes"][0]["to"].as_str().unwrap(), &["double", "up to"]);
}

#[test]
fn games_that_one_card_may_have_made_short_are_tuned_before_the_target_is_raised() {
    let folder = set_with(&[]);
    let rich = folder.read("set.csv").replacen(",3,", ",60,", 1).replace(",3,", ",4,");
    folder.write("set.csv", rich);
    let judged = folder.ok(&format!("set balance --set set.csv {QUICK} --games 4000"));
    has(&judged, &["is dominant", "if they still are after tuning"]);
    let next = judged.lines().find(|line| line.starts_with("Next:")).unwrap();
    has(next, &["set tune", "--rule target=20"]);
}

#[test]
fn a_tuned_table_keeps_its_designers_own_columns_and_plays_none_of_them() {
    let folder = set_with(&["Mud,rite,common,3,,,,=too dull?,draw 9"]);
    folder.edit("set.csv", "restrictions", "restrictions,Playtest,Effect");
    folder.write(
        "pots.csv",
        "name,kind,rarity,Owner\nMud,ingredient,common,Ann\nMud,ingredient,common,Ann\n",
    );
    let tune = format!(
        "set tune --set set.csv --set pots.csv --column text=none {QUICK} --games 100 --keep Mud -o"
    );
    folder.ok(&format!("{tune} new.csv"));
    let new = folder.read("new.csv");
    has(&new, &["coven_set,Playtest,Own Effect,Owner\n", ",'=too dull?,draw 9,\n", ",,,Ann\n"]);
    assert!(!folder.ok("set show --set new.csv").contains("raw 9"));
    has(&folder.run(&format!("{tune} new.toml")).err, &["no place for your own columns (Playtest"]);
}

#[test]
fn a_tuned_card_keeps_its_designers_words_with_the_new_number() {
    let folder = set_with(&[]);
    let rows = folder.read("set.csv").replace("effects", "effect");
    folder.write("set.csv", rows + "\nToss,rite,common,0,\"Flip a coin. If heads, gain 30.\",,");
    let said = folder.ok("set tune --set set.csv -o new.csv --players 4 --seed s --games 4000");
    let shown = folder.json("set show --set new.csv");
    let toss = shown["rites"].as_array().unwrap().iter().find(|it| it["name"] == "Toss").unwrap();
    let number = toss["effects"][1].as_str().unwrap().split(' ').nth(1).unwrap();
    assert_ne!(number, "30");
    assert_eq!(toss["text"], format!("Flip a coin. If heads, gain {number}."));
    has(&said, &[toss["text"].as_str().unwrap()]);
}

#[test]
fn tuning_tells_what_was_kept_from_what_it_could_not_mend() {
    let folder = set_with(&["Giant,rite,common,15,,,", "Shut,ingredient,common,,,gain 1,only Hex"]);
    let tuned =
        folder.ok(&format!("set tune --set set.csv -o new.csv --keep Giant {QUICK} --games 1500"));
    let (kept, unmended) =
        tuned.split_once("Kept as").unwrap().1.split_once("Still wrong").unwrap();
    assert!(kept.contains("Giant is dominant") && !kept.contains("Shut"), "{tuned}");
    assert!(unmended.contains("Shut is dead") && !unmended.contains("Giant"), "{tuned}");
}

#[test]
fn a_card_that_two_judgements_name_together_is_mended_and_not_called_past_mending() {
    let folder = set_with(&[
        "Giant,rite,rare,14,,,",
        "Five,rite,common,5,,,",
        "Six,rite,uncommon,6,,,",
        "Seven,rite,unique,7,,,",
        "One,rite,uncommon,1,,,",
        "Two,rite,common,2,,,",
        "Uno,rite,rare,1,,,",
    ]);
    let said = folder
        .ok("set tune --set set.csv --players 2 --rule target=20 --seed b --games 1000 -o new.csv");
    has(&said, &["Uno      1 point", "dead on more games"]);
    assert!(!said.contains("left at its limit"), "{said}");
}

#[test]
fn tuning_raises_the_points_of_a_weak_attack_and_not_what_it_takes() {
    let folder = set_with(&["Calm,rite,common,0,opponent loses 1,,"]);
    folder.ok(&format!("set tune --set set.csv {QUICK} --games 6000 -o tuned.csv"));
    let tuned = folder.json("set show --set tuned.csv");
    let calm = rite(&tuned, "Calm");
    assert!(calm["points"].as_u64() > Some(0), "{calm}");
    assert_eq!(calm["effects"], json!(["opponent loses 1"]));
}

#[test]
fn tuning_says_when_it_has_made_games_long_enough() {
    let folder =
        set_with(&["Gold,ingredient,common,,,gain 40,", "Gems,ingredient,uncommon,,,gain 40,"]);
    folder.write("set.csv", folder.read("set.csv").replace(",3,", ",2,"));
    let tuned = folder.ok(&format!("set tune --set set.csv {QUICK} --games 3000 -o tuned.csv"));
    has(&tuned, &["which is long enough"]);
}
