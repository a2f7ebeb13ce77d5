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
        "Name,Points,Effect\nCatch,1,Gain 1 for each cards in you hand.\nChip,1,\n",
    );
    let said = folder.json("set check set.csv")["warnings"].to_string();
    has(&said, &["Catch", "each cards", "you hand", "a slip for", "your hand"]);
}

#[test]
fn points_that_win_by_themselves_are_doubted() {
    let folder = Folder::new();
    folder.write("set.csv", "Name,Points,Effect\nLight,30,\nWick,29,\nMoon,15,Next turn gain 15.\nCap,1,Gain 30 per Rite up to 2.\n\
        Toll,20,Gain 10. Lose 15.\nTwice,1,Gain 15. Gain 15.\nDebt,30,Next turn lose 5.\n\
        Fee,30,Pay 5. Lose 5 for each other Rite.\nGhost,15,Gain 10. When this is discarded gain 4.\n");
    let doubts = |rule| folder.json(&format!("set check set.csv {rule}"))["warnings"].to_string();
    has(
        &doubts(""),
        &[
            r#"of \"Debt\" (30), \"Fee\" (30), \"Light\" (30), \"Moon\" (30) or \"Twice\" (31) reach the target of 30"#,
        ],
    );
    assert!(!doubts("--rule target=32").contains("reach the target"));
}

#[test]
fn a_check_gives_no_all_clear_where_points_were_lost() {
    let folder = Folder::new();
    folder.write("set.csv", "name,rarity,points\nA,common,l\nB,common,2");
    let checked = folder.run("set check set.csv");
    has(&checked.out, &["Warning: the points of 1 card cannot be read", "mind the warnings"]);
    has(&checked.err, &["it has \"l\""]);
}

#[test]
fn bare_orders_may_share_a_sentence_and_a_discard_after_a_draw_is_then_no_cost() {
    let effects = |text: &str| {
        let folder = Folder::new();
        folder.write("set.csv", format!("name,rarity,points,effect\nIt,common,1,\"{text}\""));
        let effects = folder.json("set show --set set.csv")["rites"][0]["effects"].clone();
        (effects, folder.ok("set check --set set.csv").contains("is a cost"))
    };
    let looting = json!(["draw 2", "put 1 card from your hand into your discards"]);
    assert_eq!(effects("Draw two cards, then discard one."), (looting, false));
    assert_eq!(effects("Draw 2. Discard 1."), (json!(["draw 2", "discard 1"]), true));
    assert_eq!(effects("Discard a card and gain 4").0, json!(["discard 1", "gain 4"]));
    assert_eq!(
        effects("Steal 2 cards, then discard 1").0[1],
        "put 1 card from your hand into your discards"
    );
    for (text, phrases) in [
        ("Score 3 extra points.", vec!["gain 3"]),
        ("Gain 3. Then discard 1.", vec!["gain 3", "put 1 card from your hand into your discards"]),
        ("Gain 2 VP if played alone.", vec!["gain 2 if alone"]),
        ("+1 victory point for each Rite played before this one.", vec!["gain 1 per earlier rite"]),
        ("Gain 1 per Moth Rite after it", vec!["gain 1 per later Moth rite"]),
    ] {
        assert_eq!(effects(text).0, json!(phrases), "{text}");
    }
    assert_eq!(effects("+1 point per Moth in this ritual.").0, json!(["gain 1 per Moth rite"]));
    for unclear in ["Draw 1 and gain 2 if behind", "An opponent discards 1 and draws 1"] {
        assert_eq!(effects(unclear).0, json!([]), "{unclear}");
    }
}

#[test]
fn set_show_says_how_a_designers_own_words_are_played() {
    let folder = Folder::new();
    folder.write("set.csv", "name,rarity,effect\nA,common,Opponents lose 2.\nB,common,Draw 1 card");
    let shown = folder.ok("set show set.csv");
    has(&shown, &["Played as: Each opponent loses 2"]);
    assert_eq!(shown.matches("Played as").count(), 1);
    folder.write("set.csv", folder.read("set.csv") + "\nC,common,Draw a crad.");
    has(&folder.ok("set show set.csv"), &["Printed, and not played: C."]);
}

#[test]
fn a_text_that_does_not_read_comes_with_words_that_do() {
    let folder = Folder::new();
    for (text, advice) in [
        ("Fog Rites score double.", "write \"Gain 1 for each printed point of Fog Rites.\""),
        ("Gain 2 if ahead then draw 1.", "write \"Gain 2 if ahead. Draw 1.\""),
        ("Gain 1 for each Rare card shown.", "Rare Rite moved or shown this way"),
        ("Draw a card from you deck.", "reads is \"Draw a card from your deck.\""),
        ("Gain twelve.", "reads is \"Gain 12.\""),
        ("Swarm: gain 2.", "it reads without \"Swarm\""),
        ("Mill 2 cards: gain 2.", "Mill 2 cards. If you do, gain 2."),
        ("Triple the previous Rite.", "can only be doubled"),
        (
            "You can only put Ink Rites here if you are behind.",
            "Can only be played if you are behind.",
        ),
        ("Draw 1. Sacrifice a card to gain 3.", "write \"Discard a card to gain 3.\""),
        ("Refresh the Cauldron.", "Replace up to 3 Ingredients"),
        ("Renew 2 Ingredients in the Cauldron.", "may mean something else, is \"Keep the Ingr"),
    ] {
        folder.write("set.csv", format!("name,rarity,effect\nIt,common,{text}"));
        let why = &folder.json("set check --set set.csv")["unplayed"][0]["why"];
        assert!(why.as_str().unwrap().contains(advice), "{why}");
    }
}

#[test]
fn a_type_named_twice_is_not_played_as_if_once() {
    let texts = ["Gain 2 if with a Moth and a Gull.", "Gain 2 if with a Moth and a Moth."];
    let played = played_as("rite", &texts);
    assert_eq!([played[0].is_empty(), played[1].is_empty()], [false, true]);
}

#[test]
fn a_slip_in_a_figure_or_beside_a_type_comes_with_its_correction() {
    let folder = Folder::new();
    let rows = "Name,Kind,Type,Effect,Restriction\nA,rite,Brine,Gain l.,\nB,rite,Lamp,2,
        D,rite,Lamp,\"Next turn gain3,\",\nC,rite,Lamp,Gain 1 for each lmap Rite.,\nOil,ingredient,,,No Brine Rties";
    folder.write("set.csv", rows);
    let advice = [
        "is \"Gain 1.\"",
        "is \"Gain 2.\"",
        "is \"Next turn gain 3.\"",
        "slip for Lamp",
        "slip for Brine Rites",
    ];
    has(&folder.run("set check set.csv").out, &advice);
    has(&folder.run("print set set.csv -o set.pdf").err, &["comes after --set"]);
}

#[test]
fn the_glossary_explains_a_condition_in_whatever_words_it_is_printed() {
    let folder = Folder::new();
    folder.write("set.csv", "Name,Effect\nTill,\"If you are winning, gain 2.\"\n");
    has(&folder.ok("set show set.csv"), &["Ahead, in the lead", "Before this ritual"]);
}

#[test]
fn a_phrase_of_a_toml_set_that_comes_before_what_it_hangs_on_is_named() {
    let folder = Folder::new();
    let rite = |name: &str, then: &str| {
        format!(
            "[[rites]]\nname = '{name}'\nrarity = 'rare'\neffects = ['next turn: may discard 1', '{then}']\n"
        )
    };
    let rites = rite("Early", "if so, gain 2") + &rite("Timely", "next turn: if so, gain 2");
    folder.write("set.toml", format!("name = 'Late'\n{rites}"));
    let report = folder.ok("set check set.toml");
    has(&report, &["on \"Early\"", "would come before"]);
    assert!(!report.contains("Timely"));
}

#[test]
fn a_word_for_a_place_in_the_ritual_is_blamed_where_the_cards_are_elsewhere() {
    let folder = Folder::new();
    let rows = "Name,Type,Effect\nA,Fog,Gain 2 for each other Fog Rite played this turn.
        B,Fog,Gain 1 for each earlier Rite in your discards.";
    folder.write("set.csv", rows);
    let report = folder.run("set check set.csv").out;
    has(&report, &["\"other\" is read only", "\"Gain 2 for each Fog Rite played this turn.\""]);
    has(&report, &["\"earlier\" is read only"]);
}
