//! Cards in their designers' own sentences, and what `set check` says of them.

use crate::card_language::played_as;
use crate::harness::{Folder, each, has};
use serde_json::json;

#[test]
fn an_ingredients_plain_words_are_no_restriction() {
    let folder = Folder::new();
    let rows = "Name,Kind,Rarity,Type,Effect\nGale,rite,common,Storm,\n\
        Hush,ingredient,common,,No talking.\nKelp,ingredient,common,,Only Storm Rites.\n\
        Pearl,ingredient,common,,At most 2 ritez.\n";
    folder.write("sea.csv", rows);
    let shown = folder.json("set show --set sea.csv");
    assert_eq!(each(&shown["ingredients"], "restrictions"), json!([[], ["only Storm"], []]));
    has(
        &folder.ok("set check --set sea.csv"),
        &["may be plain words", "is not a bonus or a restriction"],
    );
}

#[test]
fn a_designers_own_sentences_are_played_or_explained() {
    let folder = Folder::new();
    let rows = "Name,Kind,Rarity,Type,Effect\n\
        Kiss,rite,common,Storm,Target opponent loses 1 point.\n\
        Gale,rite,common,Storm,\nSquall,rite,common,Storm,Sing a shanty.\nWind,rite,common,Strom,\n\
        Pearl,ingredient,common,,Max 2 Rites. Gain 1.\n";
    folder.write("sea.csv", rows);
    let shown = folder.json("set show --set sea.csv");
    let pearl = &shown["ingredients"][0];
    assert_eq!(
        json!([pearl["restrictions"], pearl["bonuses"]]),
        json!([["at most 2 rites"], ["gain 1"]])
    );
    let checked = folder.json("set check --set sea.csv");
    assert_eq!(each(&checked["unplayed"], "card"), json!(["Squall"]));
    has(&folder.ok("set check --set sea.csv"), &["\"Sing\" is not understood", "slip for Storm"]);
    folder.write("sea.csv", rows.replace("Effect", "Text"));
    has(
        &folder.ok("set check --set sea.csv"),
        &["To have 2 of those played, rename the column Text to Effect", "shanty"],
    );
}

#[test]
fn a_step_with_a_count_is_offered_as_two_sentences_in_its_designers_own_words() {
    let folder = Folder::new();
    let text = "Mill 2, then gain 1 for each card in your discard pile (max 3).";
    folder
        .write("set.csv", format!("Name,Points,Effect\nWings,1,\"{text}\"\nPlain,1,Draw a card."));
    let said = folder.run("set check --set set.csv").out;
    has(&said, &["write \"Mill 2. Gain 1 for each card in your discard pile (max 3).\""]);
}

#[test]
fn an_ingredient_of_any_rarity_serves_them_all_and_a_designers_own_words_are_explained() {
    let folder = Folder::new();
    let rows = "Name,Kind,Rarity,Points,Effect
Moon,rite,rare,3,Double this ritual's points.
Cocoon,rite,rare,0,\"In 2 turns, gain 5.\"
Well,rite,rare,0,Freeze an Ingredient.
Snow,ingredient,common,,Takes Rites of any rarity.";
    folder.write("set.csv", rows);
    assert!(!folder.run("set check --set set.csv").out.contains("can ever be cast"));
    has(
        &folder.ok("set show --set set.csv"),
        &["with this card's own points", "Count your own turns", "freeze"],
    );
}

#[test]
fn a_rite_that_every_ingredient_keeps_out_is_named() {
    let folder = Folder::new();
    let rows = "Name,Kind,Rarity,Type,Effect\nKiss,rite,rare,Frog,\nCut,rite,rare,Peat,\n\
        Heron,ingredient,rare,,No Frog Rites.\nOak,ingredient,rare,,Peat Rites only.\n";
    folder.write("set.csv", rows);
    has(&folder.run("set check --set set.csv").out, &["keep out \"Kiss\"; loosen"]);
    folder.write("set.csv", format!("{rows}Snow,ingredient,common,,Takes Rites of any rarity."));
    assert!(!folder.run("set check --set set.csv").out.contains("keep out"));
}

#[test]
fn numbers_that_make_nonsense_of_a_card_are_remarked_on() {
    let folder = Folder::new();
    let check = |pips: u32, seen: u32| {
        let rows = format!(
            "Name,Effect\nDie,\"Roll a d6. On a {pips}, gain 4.\"\n\
             Peek,Look at the top {seen} cards of your deck. Put two of them into your hand.\n\
             Scry,Look at the top card of your deck. You may discard 1 of them.\n"
        );
        folder.write("set.csv", rows);
        let said = folder.json("set check --set set.csv");
        assert_eq!(said["unplayed"], json!([]));
        ["asks for more pips", "is no choice"].map(|it| said["warnings"].to_string().contains(it))
    };
    assert_eq!([check(6, 3), check(7, 2)], [[false, false], [true, true]]);
}

#[test]
fn the_glossary_leaves_out_a_word_that_only_another_card_has() {
    let folder = Folder::new();
    let rows = "Name,Effect\nA,An opponent discards a card at random.\n\
        B,\"Roll a die. On a 4+, gain 3.\"\nC,You may draw a card.\n";
    folder.write("set.csv", rows);
    let shown = folder.ok("set show --set set.csv");
    has(&shown, &["Roll a die. It has six sides"]);
    assert!(!shown.contains("Must, may") && !shown.contains("Pips"), "{shown}");
}

#[test]
fn a_card_with_no_rarity_is_named_by_the_first_check() {
    for rarity in ["common", "comon"] {
        let folder = Folder::new();
        folder
            .write("set.csv", format!("Name,Rarity,Points\nOwl,{rarity},1\nDrift,,2\nBat,rare,1"));
        let ran = folder.run("set check --set set.csv");
        has(&(ran.out + &ran.err), &["the set lacks \"Drift\" (line 3)"]);
    }
}

/// The file has Rites' texts and then Ingredients', each with the phrases that it means.
#[test]
fn ordinary_sentences_are_played_as_they_say() {
    let (rites, ingredients) = include_str!("../fixtures/wordings.txt").split_once("\n\n").unwrap();
    for (kind, lines) in [("rite", rites), ("ingredient", ingredients)] {
        let (texts, meant): (Vec<&str>, Vec<&str>) =
            lines.lines().map(|line| line.split_once(" => ").unwrap()).unzip();
        for ((text, meant), played) in texts.iter().zip(meant).zip(played_as(kind, &texts)) {
            assert_eq!(played, meant, "{text}");
        }
    }
}

#[test]
fn a_rite_that_meets_its_own_condition_is_pointed_out() {
    let folder = Folder::new();
    let text = "Gain 2 if you played a Fog Rite this turn.";
    folder.write("set.csv", format!("Name,Type,Effect\nMist,Fog,{text}\nTern,Gull,{text}"));
    let said = folder.run("set check --set set.csv").out;
    has(&said, &["\"Mist\" counts itself"]);
    assert!(!said.contains("Tern"), "{said}");
}

#[test]
fn a_type_in_the_plural_is_played_as_it_is_printed() {
    let folder = Folder::new();
    let rows = "Name,Type,Points,Effect\nFret,Fog,1,Gain 2 if played with Gulls.\nChip,Gull,1,\n";
    folder.write("set.csv", rows);
    assert_eq!(
        each(&folder.json("set show set.csv")["rites"], "effects")[1],
        json!(["gain 2 if with Gull"])
    );
    assert!(!folder.run("set check set.csv").out.contains("is not what it plays"));
}

#[test]
fn a_slip_that_is_read_past_is_named_before_it_is_printed() {
    let folder = Folder::new();
    folder.write(
        "set.csv",
        "Name,Points,Effect\nCatch,1,Gain 1 for each card in you hand.\nChip,1,\n",
    );
    let said = folder.json("set check set.csv")["warnings"].to_string();
    has(&said, &["Catch", "you hand", "a slip for", "your hand"]);
}

#[test]
fn points_that_win_by_themselves_are_doubted() {
    let folder = Folder::new();
    folder.write("set.csv", "Name,Points\nLight,30\nWick,29\n");
    let doubts = |rule| folder.json(&format!("set check set.csv {rule}"))["warnings"].to_string();
    has(&doubts(""), &["Light\\\" (30) reach the target of 30"]);
    assert!(!doubts("--rule target=31").contains("in one cast"));
}
