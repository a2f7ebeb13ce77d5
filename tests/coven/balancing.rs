//! `set balance` on small sets with planted faults, and the second shipped set.

use crate::harness::{Folder, has};
use serde_json::{Value, json};
use std::collections::HashSet;

/// Short games between two, so that an unoptimised build can play thousands.
pub const QUICK: &str = "--players 2 --rule target=20 --seed s";

/// Equal cards, but for the rows that are `planted`.
pub fn set_with(planted: &[&str]) -> Folder {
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
pub fn with_a_weak_type() -> Folder {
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
    has(&judged, &["very short", "half of 200 trial games"]);
    let next: Vec<&str> = judged.lines().skip_while(|line| !line.starts_with("Next:")).collect();
    assert!(!next[0].contains("target=25") && next[0].contains("--rule target="), "{judged}");
    has(next[1], &["or:", "--rule target=25"]);
    let tuned = folder.ok(&format!("set tune --set set.csv -o new.csv {QUICK} --games 100"));
    has(&tuned, &["Next:    coven set balance --set set.csv", "or:    coven print kit"]);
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
fn bots_place_a_rite_that_ends_the_turn_last_and_so_find_it_worth_its_points() {
    let folder = set_with(&["Closing,rite,common,4,end your turn,,"]);
    let found = folder.json(&format!("set balance --set set.csv {QUICK} --games 6000"));
    let [worth, ordinary] =
        ["worth", "ordinary"].map(|key| rite(&found, "Closing")[key].as_f64().unwrap());
    assert!(worth > ordinary / 2.0, "{worth} against {ordinary}");
}

pub fn rite<'a>(found: &'a Value, name: &str) -> &'a Value {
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
fn an_attack_that_seems_weak_comes_with_the_reason() {
    let folder = set_with(&["Calm,rite,common,0,opponent loses 1,,"]);
    let said = folder.ok(&format!("set balance --set set.csv {QUICK} --games 1500"));
    has(&said, &["few points to lose", "expect more of Calm"]);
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

#[test]
fn a_card_that_is_mended_says_what_it_was() {
    let folder = set_with(&["Huge,ingredient,common,,,gain 25,"]);
    folder.write("new.csv", folder.read("set.csv").replace("gain 25", "gain 1"));
    let report = folder.ok(&format!("set balance new.csv --against set.csv {QUICK} --games 3000"));
    let marked = Vec::from_iter(report.lines().filter(|line| line.ends_with("was dominant")));
    assert!(matches!(marked[..], [line] if line.starts_with("Huge")), "{report}");
}
