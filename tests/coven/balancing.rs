//! `set balance` and `set tune` on small sets with planted faults, and the second shipped set.

use crate::harness::{Folder, each, has};
use serde_json::{Value, json};
use std::collections::HashSet;

/// Short games between two, so that an unoptimised build can play thousands.
const QUICK: &str = "--players 2 --rule target=20 --seed s";

/// Equal cards, but for the rows that are `planted`.
fn set_with(planted: &[&str]) -> Folder {
    let mut rows = vec!["name,kind,rarity,points,effects,bonuses,restrictions".to_owned()];
    for (rarity, designs) in [("unique", 3), ("rare", 3), ("uncommon", 3), ("common", 4)] {
        rows.extend((0..designs).map(|at| format!("{rarity} {at},rite,{rarity},3,,,")));
        rows.extend((0..2).map(|at| format!("{rarity} pot {at},ingredient,{rarity},,,gain 1,")));
    }
    rows.extend(planted.iter().map(|row| row.to_string()));
    let folder = Folder::new();
    folder.write("set.csv", rows.join("\n"));
    folder
}

fn verdicts(found: &Value) -> Value {
    let cards =
        ["rites", "ingredients"].into_iter().flat_map(|list| found[list].as_array().unwrap());
    let judged = cards.filter(|card| !card["verdict"].is_null());
    judged.map(|card| (card["name"].as_str().unwrap(), card["verdict"].clone())).collect()
}

#[test]
fn equal_cards_raise_no_alarm_on_any_number_of_threads() {
    let folder = set_with(&[]);
    let [one, three] = [1, 3].map(|threads| {
        folder.json(&format!("set balance --set set.csv {QUICK} --games 1500 --threads {threads}"))
    });
    assert_eq!(json!([verdicts(&one), one["problems"]]), json!([{}, []]));
    assert_eq!(one, three);
}

#[test]
fn planted_faults_are_named_and_no_other_card_is_blamed() {
    let folder = set_with(&[
        "Blank,rite,rare,0,,,",
        "Useless,rite,uncommon,0,gain 5 if at least 19 cards in hand,,",
        "Gold,ingredient,common,,,gain 25,",
        "Dust,ingredient,rare,,,,",
        "Mirage,ingredient,uncommon,,,gain 5 if at least 19 cards in hand,",
        "Shut,ingredient,unique,,,gain 1,only Hex",
    ]);
    let found = folder.json(&format!("set balance --set set.csv {QUICK} --games 9000"));
    let named = json!({ "Blank": "dead", "Useless": "dead", "Gold": "dominant", "Dust": "dead", "Mirage": "dead", "Shut": "dead" });
    assert_eq!(verdicts(&found), named);
    has(found["problems"][0].as_str().unwrap(), &["Gold is dominant"]);
}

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
fn slips_in_a_set_are_named_in_the_verdict_with_what_was_meant() {
    let unreadable = set_with(&["Odd,rite,rare,1,darw 1 card,,"]);
    has(
        &unreadable.ok("set check --set set.csv"),
        &["the text of 1 card is printed and not played"],
    );
    let folder = set_with(&["Odd,rite,Uncomon,1,,,"]);
    has(
        &folder.refused("set check --set set.csv", "bad-file"),
        &["\"Odd\" (line 23)", "slip for Uncommon"],
    );
    has(&folder.refused("set show --set secnod", "not-found"), &["Did you mean second?"]);
}

#[test]
fn a_set_with_faults_has_its_other_slips_listed_in_the_same_run() {
    let folder = set_with(&[
        "Odd,rite,Uncomon,1,darw 1 card,,",
        "Half,rite,rare,2.5,,,",
        "Wordy,rite,rare,two,,,",
    ]);
    let said = folder.run("set check --set set.csv");
    assert_eq!((said.status, said.out.as_str()), (1, ""));
    let slips = ["the text of \"Odd\" is only printed", "for \"Wordy\" (line 25): it has \"two\""];
    has(&said.err, &["2 faults", "\"2.5\"", "slip for Uncommon", slips[0], slips[1]]);
    assert!(!folder.run("set show --set set.csv").err.contains("Wordy"));
}

/// Storm Rites have 2 points, and the rest 4.
fn with_a_weak_type() -> Folder {
    let folder = set_with(&[]);
    let weak = ["rare", "uncommon", "common"].map(|rarity| {
        format!("\n{rarity} gale,rite,{rarity},2,,,,Storm\n{rarity} gust,rite,{rarity},2,,,,Storm")
    });
    let rows =
        folder.read("set.csv").replace("restrictions", "restrictions,types").replace(",3,", ",4,");
    folder.write("set.csv", rows + &weak.concat());
    folder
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
fn a_card_near_its_limit_is_listed_as_that() {
    let folder = set_with(&["Big,rite,common,8,,,"]);
    let said = folder.ok(&format!("set balance --set set.csv {QUICK} --games 6000"));
    has(&said, &["Nearly dominant: Big.", "Nothing is dead or dominant"]);
}

#[test]
fn the_hint_to_tune_is_a_command_for_the_same_set_and_rules() {
    let folder = set_with(&["Huge,rite,common,20,,,"]);
    folder.write("my set.csv", folder.read("set.csv").replace("points", "Power"));
    let flags = format!("--set \"my set.csv\" --column points=Power {QUICK} --games 600");
    let said = folder.ok(&format!("set balance {flags}"));
    let next = |said: &str| folder.ok(said.rsplit_once(":    coven ").unwrap().1.trim_end());
    let tuned = next(&said);
    has(&tuned, &["Huge", "Wrote tuned-1.csv", "The seed is s."]);
    has(&next(&tuned), &["kit-1.pdf"]);
    has(&folder.ok("set check tuned-1.csv"), &["set (tuned): "]);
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
fn a_designer_is_told_of_very_short_games() {
    let folder = set_with(&[]);
    assert!(!folder.ok("set check --set set.csv").contains("very short"));
    let rich = folder.read("set.csv").replace(",3,", ",15,");
    folder.write("set.csv", rich);
    assert!(!folder.ok("set check --set set.csv --rule target=200").contains("very short"));
    let next = "Next:    coven set balance --set set.csv\n";
    has(&folder.ok("set check --set set.csv"), &["very short", "--rule target=55", next]);
    has(&folder.ok("set balance --set set.csv --games 100"), &["--rule target=55"]);
    let judged =
        folder.ok(&format!("set balance --set set.csv {QUICK} --games 100 --rule target=25"));
    has(&judged, &["very short"]);
    let next: Vec<&str> = judged.lines().skip_while(|line| !line.starts_with("Next:")).collect();
    assert!(!next[0].contains("target=25") && next[0].contains("--rule target="), "{judged}");
    has(next[1], &["or:", "--rule target=25"]);
    let tuned = folder.ok(&format!("set tune --set set.csv -o new.csv {QUICK} --games 100"));
    has(&tuned, &["Next:    coven set balance --set new.csv", "or:    coven print kit"]);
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
fn the_second_set_is_varied_and_its_commons_are_short() {
    let set = Folder::new().json("set show --set second");
    let [rites, ingredients] = ["rites", "ingredients"].map(|list| set[list].as_array().unwrap());
    assert!(rites.len() >= 66 && ingredients.len() >= 24);
    let effects: HashSet<String> = rites.iter().map(|rite| rite["effects"].to_string()).collect();
    assert_eq!(effects.len(), rites.len());
    let beyond_points = [
        "draw",
        "discard ",
        "discards 1",
        "mill",
        "return",
        "search",
        "scry",
        "steal 1 card",
        "replace",
        "rarity",
        "copy",
        "turn",
    ];
    let lively =
        effects.iter().filter(|effects| beyond_points.iter().any(|word| effects.contains(word)));
    assert!(lively.count() * 2 >= rites.len());
    let is_capped = |card: &&Value| {
        ["At most 1 ", "At most 2 "].iter().any(|cap| card["text"].as_str().unwrap().contains(cap))
    };
    assert!(ingredients.iter().filter(is_capped).count() * 4 <= ingredients.len());
    for rite in rites.iter().filter(|rite| rite["rarity"] == "common") {
        assert!(
            rite["effects"].as_array().unwrap().len() == 1
                && rite["text"].as_str().unwrap().len() <= 70,
            "{rite}"
        );
    }
}

#[test]
fn a_type_is_not_called_dead_for_want_of_its_own_dominant_rites() {
    let folder = with_a_weak_type();
    folder.write("strong.csv", folder.read("set.csv") + "\nEmperor,rite,common,20,,,,Storm");
    let judge = |file: &str| {
        format!("set balance --set {file} --players 3 --rule target=20 --seed s --games 3000")
    };
    assert_eq!(folder.json(&judge("set.csv"))["types"][0]["verdict"], "dead");
    let said = folder.ok(&judge("strong.csv"));
    has(&said, &["Emperor is dominant", "no verdict until cards"]);
    assert!(!said.contains("Storm is dead"), "{said}");
}

#[test]
fn a_wording_that_is_not_what_is_played_is_noted_wherever_it_would_mislead() {
    let folder = set_with(&[]);
    let rows = folder.read("set.csv").replace("restrictions", "wording");
    folder.write("set.csv", rows + "\nOdd,rite,rare,1,gain 2,,Gain 1.");
    for line in ["print set -o odd.pdf Odd", "print boosters -o packs.pdf", "simulate --games 2"] {
        has(&folder.run(&format!("{line} --set set.csv")).err, &["the wording of \"Odd\""]);
    }
}

#[test]
fn a_verdict_that_another_seed_may_not_give_says_so() {
    let folder = set_with(&["Big,rite,common,7,,,", "Huge,rite,rare,20,,,"]);
    let found = folder.json(&format!("set balance --set set.csv {QUICK} --games 6000"));
    let [huge, big] = [0, 1].map(|at| found["problems"][at].as_str().unwrap());
    assert!(huge.starts_with("Huge is dominant") && !huge.contains("may not name it"), "{huge}");
    has(big, &["Big is dominant", "may not name it"]);
}

#[test]
fn a_rite_with_free_text_does_not_keep_its_type_from_being_called_dominant() {
    let folder = with_a_weak_type();
    let rows = folder.read("set.csv").replace(",4,", ",3,");
    let rows = rows.replace(",2,,,,Storm", ",1,gain 2 per other Storm Rite,,,Storm");
    folder.write("set.csv", rows + "\nChant,rite,unique,0,everybody hums,,,Storm");
    let said = folder.ok("set balance --set set.csv --players 4 --seed s --games 9000");
    assert!(!said.contains("no verdict until cards"), "{said}");
    has(&said, &["The type Storm is dominant"]);
}

#[test]
fn a_tuned_card_keeps_its_designers_words_with_the_new_number() {
    let folder = set_with(&[]);
    let rows = folder.read("set.csv").replace("effects", "effect");
    folder.write("set.csv", rows + "\nToss,rite,common,0,\"Flip a coin. If heads, gain 30.\",,");
    folder.ok("set tune --set set.csv -o new.csv --players 4 --seed s --games 4000");
    let shown = folder.json("set show --set new.csv");
    let toss = shown["rites"].as_array().unwrap().iter().find(|it| it["name"] == "Toss").unwrap();
    let number = toss["effects"][1].as_str().unwrap().split(' ').nth(1).unwrap();
    assert_ne!(number, "30");
    assert_eq!(toss["text"], format!("Flip a coin. If heads, gain {number}."));
}

#[test]
fn bots_place_a_rite_that_ends_the_turn_last_and_so_find_it_worth_its_points() {
    let folder = set_with(&["Closing,rite,common,4,end your turn,,"]);
    let found = folder.json(&format!("set balance --set set.csv {QUICK} --games 6000"));
    let [worth, ordinary] =
        ["worth", "ordinary"].map(|key| rite(&found, "Closing")[key].as_f64().unwrap());
    assert!(worth > ordinary / 2.0, "{worth} against {ordinary}");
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

fn rite<'a>(found: &'a Value, name: &str) -> &'a Value {
    found["rites"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()
}

#[test]
fn bots_discard_for_points_when_that_pays_and_so_such_a_rite_is_worth_no_less() {
    let folder =
        set_with(&["Pyre,rite,common,3,discard up to 2 cards; gain 2 per card this way,,"]);
    let found = folder.json(&format!("set balance --set set.csv {QUICK} --games 6000"));
    let [pyre, plain] = ["Pyre", "common 0"].map(|name| rite(&found, name));
    assert!(pyre["points_per_cast"].as_f64() > Some(4.0), "{pyre}");
    assert!(pyre["worth"].as_f64() > plain["worth"].as_f64().map(|it| it / 2.0), "{pyre} {plain}");
}

#[test]
fn a_card_that_is_seldom_cast_and_then_scores_most_of_the_target_is_pointed_out() {
    let folder = set_with(&[
        "Comet,rite,unique,15,place only if exactly 3 rounds begun; place only if behind,,",
    ]);
    let said = folder.ok(&format!("set balance --set set.csv {QUICK} --games 3000"));
    has(&said, &["scoring much of the target of 20 in one cast: Comet (15)"]);
}

#[test]
fn a_card_that_wins_by_itself_is_not_called_fair_however_seldom_it_is_cast() {
    let folder = set_with(&["Nova,rite,unique,3,gain 25 if exactly 30 rounds begun,,"]);
    let said = folder.ok(&format!("set balance --set set.csv {QUICK} --games 3000"));
    has(&said, &["\"Nova\" (28) reach the target of 20", "tuning leaves it"]);
    assert!(!said.contains("Fair on the whole"), "{said}");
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
fn an_attack_that_seems_weak_comes_with_the_reason() {
    let folder = set_with(&["Calm,rite,common,0,opponent loses 1,,"]);
    let said = folder.ok(&format!("set balance --set set.csv {QUICK} --games 1500"));
    has(&said, &["few points to lose", "expect more of Calm"]);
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
fn a_set_is_fit_to_try_with_one_weak_card_and_not_with_an_overwhelming_one() {
    let said = |row| {
        set_with(&[row])
            .ok("set balance --set set.csv --players 2 --seed s --rule target=40 --games 6000")
    };
    let (weak, strong) = (said("Dust,rite,common,0,,,"), said("Comet,rite,common,30,,,"));
    has(&weak, &["Dust is dead", "fit to try"]);
    has(&strong, &["Comet is dominant"]);
    assert!(!strong.contains("fit to try"), "{strong}");
}
