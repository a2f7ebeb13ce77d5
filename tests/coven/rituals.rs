//! Every effect, bonus and restriction: its points worked out by hand, and its printed text.

use crate::harness::{Folder, each, has};
use serde_json::{Value, json};

/// The Rite "It" (Hex, 1 point) has `effect`, and the Ingredient "Pot" has `key = phrase`.
fn set(effect: &str, key: &str, phrase: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "set.csv",
        format!(
            "name,kind,rarity,types,points,text,effects,{key}
             It,rite,common,Hex,1,,{effect},
             Hex,rite,common,Hex,10,,,
             Omen,rite,common,Omen,100,,,
             Both,rite,common,Omen/Hedge,1000,,,
             Rare,rite,rare,Hex,0,Sing.,,
             Pot,ingredient,common,,,,,{phrase}
             Jar,ingredient,rare,,,,,"
        ),
    );
    folder
}

fn score(folder: &Folder, rites: &str) -> Value {
    folder.json(&format!("score --set set.csv --on Pot {rites}"))
}

fn text(folder: &Folder, list: &str, name: &str) -> Value {
    let set = folder.json("set show --set set.csv");
    set[list].as_array().unwrap().iter().find(|card| card["name"] == name).unwrap()["text"].clone()
}

#[test]
fn effects() {
    for (effect, sentence, rituals) in [
        ("gain 2", "Gain 2.", [("It", 3), ("It It", 6)]),
        (
            "gain 2 per Hex rite",
            "Gain 2 for each Hex Rite in this ritual.",
            [("It", 3), ("It Hex Omen", 115)],
        ),
        (
            "gain 2 per Omen rite up to 3",
            "Gain 2 for each Omen Rite in this ritual, up to 3.",
            [("It Omen", 103), ("It Omen Both", 1104)],
        ),
        (
            "gain 2 per earlier rite",
            "Gain 2 for each earlier Rite in this ritual.",
            [("It Hex", 11), ("Hex Omen It", 115)],
        ),
        (
            "gain 2 per different type",
            "Gain 2 for each different type in this ritual.",
            [("It Hex", 13), ("It Omen Both", 1107)],
        ),
        (
            "gain 2 if alone",
            "Gain 2 if this is the ritual's only Rite.",
            [("It", 3), ("It Hex", 11)],
        ),
        (
            "gain 2 if with Hex",
            "Gain 2 if another Rite in this ritual is Hex.",
            [("It Omen", 101), ("It Hex", 13)],
        ),
    ] {
        let folder = set(effect, "bonuses", "");
        assert_eq!(text(&folder, "rites", "It"), sentence);
        for (rites, points) in rituals {
            assert_eq!(score(&folder, rites)["total"], points, "{effect}: {rites}");
        }
    }
}

#[test]
fn effects_that_score_nothing() {
    let folder = set("draw 2; opponent loses 3", "bonuses", "");
    assert_eq!(text(&folder, "rites", "It"), "Draw 2 cards. An opponent loses 3 points.");
    let ritual = score(&folder, "It It");
    assert_eq!(
        json!([ritual["total"], ritual["draws"], ritual["opponent_loses"]]),
        json!([2, 4, 6])
    );

    folder.ok("match new M --players Ann,Ben,Cy --score-pad --set set.csv");
    for line in
        ["Ben --points 5", "Cy --points 2", "Ann --on Pot It", "Ann --on Pot It --target Cy"]
    {
        folder.ok(&format!("match score {line}"));
    }
    assert_eq!(each(&folder.json("match show")["players"], "score"), json!([2, 2, 0]));
}

#[test]
fn bonuses() {
    for (bonus, sentence, rituals) in [
        ("gain 2", "Gain 2.", [("It", 3), ("It Hex", 13)]),
        ("gain 2 per Hex rite", "Gain 2 for each Hex Rite.", [("Omen", 100), ("It Hex Omen", 115)]),
        (
            "gain 2 if at least 2 rites",
            "Gain 2 for 2 or more Rites.",
            [("It", 1), ("It Omen", 103)],
        ),
        (
            "gain 2 if with Hex and Hedge",
            "Gain 2 if the ritual has Hex and Hedge.",
            [("It Omen", 101), ("It Both", 1003)],
        ),
    ] {
        let folder = set("", "bonuses", bonus);
        assert_eq!(text(&folder, "ingredients", "Pot"), sentence);
        for (rites, points) in rituals {
            assert_eq!(score(&folder, rites)["total"], points, "{bonus}: {rites}");
        }
    }
}

#[test]
fn restrictions() {
    for (restriction, sentence, allowed, points, forbidden) in [
        ("only Omen", "Only Omen Rites.", "Omen Both", 1100, "Omen It"),
        ("no Hedge", "No Hedge Rites.", "It Omen", 101, "It Both"),
        ("at most 2 rites", "At most 2 Rites.", "It Hex", 11, "It Hex Omen"),
    ] {
        let folder = set("", "restrictions", restriction);
        assert_eq!(text(&folder, "ingredients", "Pot"), sentence);
        assert_eq!(score(&folder, allowed)["total"], points);
        has(
            &folder.refused(&format!("score --set set.csv --on Pot {forbidden}"), "illegal"),
            &[sentence],
        );
    }
}

#[test]
fn not_if_ahead_stops_only_a_sole_leader() {
    let folder = set("", "restrictions", "not if ahead");
    assert_eq!(
        text(&folder, "ingredients", "Pot"),
        "Not for a player who is ahead of all the rest."
    );
    folder.ok("match new M --players Ann,Ben --score-pad --set set.csv");
    folder.ok("match score Ann --on Pot It");
    folder.refused("match score Ann --on Pot It", "illegal");
    folder.ok("match score Ben --on Pot It");
    folder.ok("match score Ann --on Pot It");
}

#[test]
fn a_rite_needs_its_own_rarity_and_free_text_is_left_to_the_players() {
    let folder = set("", "bonuses", "");
    has(
        &folder.refused("score --set set.csv --on Pot Rare", "illegal"),
        &["Rare is Rare and Pot is Common"],
    );
    has(&folder.ok("score --set set.csv --on Jar Rare"), &["For the players to apply: Sing."]);
}

#[test]
fn the_words_of_one_name_need_no_quotes_and_are_not_two_copies() {
    let folder = Folder::new();
    let rites =
        |typed: &str| folder.json(&format!("score --on \"Chimney Soot\" {typed}"))["rites"].clone();
    assert_eq!(rites("Stir Sunwise"), serde_json::json!(["Stir Sunwise"]));
    assert_eq!(rites("sunwise sunwise"), serde_json::json!(["Stir Sunwise", "Stir Sunwise"]));
}
