use super::invent::{Inventor, cases};
use super::release_1::{Keep, rewritten};
use super::*;
use crate::dice::Key;
use std::fmt::{Debug, Display};

fn reads_back<T: FromStr<Err = String> + Display + PartialEq + Debug>(phrase: &T, sentence: &str) {
    for text in [&phrase.to_string(), sentence] {
        assert_eq!(text.parse().as_ref(), Ok(phrase), "{text}");
    }
}

#[test]
fn every_phrase_and_every_sentence_reads_back_as_itself() {
    for seed in 0..cases(600) {
        let mut by = Inventor::of_phrases(seed);
        let (effect, bonus, rule) =
            (by.effect(Bearer::Rite), Bonus(by.effect(Bearer::Ingredient)), by.restriction());
        reads_back(&effect, &effect.sentence());
        reads_back(&bonus, &bonus.sentence());
        reads_back(&rule, &rule.sentence());
    }
}

/// Whatever is typed, it is read as something that reads back, or any nearest phrase does read.
fn is_read_or_mended<T: FromStr<Err = String> + Display + PartialEq + Debug>(text: &str) {
    match text.parse::<T>() {
        Ok(phrase) => reads_back(&phrase, text),
        Err(fault) if !fault.contains("the nearest that reads") => {}
        Err(fault) => {
            let nearest = fault.rsplit_once("the nearest that reads is \"").unwrap().1;
            assert!(nearest.strip_suffix('"').unwrap().parse::<T>().is_ok(), "{fault}");
        }
    }
}

#[test]
fn a_mangled_phrase_is_read_or_refused_and_any_nearest_one_reads() {
    let odd = [
        "0", "1000", "+1", "-", "\"", "“", ",", ":", "/", ".", "é", "\0", "💀", "or", "not", "a",
        "A",
    ];
    for seed in 0..cases(60) {
        let (mut by, mut chance) = (Inventor::of_phrases(seed), Key::new("mangling").stream(seed));
        let sources = [
            by.effect(Bearer::Rite).sentence(),
            by.effect(Bearer::Ingredient).to_string(),
            by.restriction().sentence(),
        ];
        let all = sources.join(" ");
        let spare: Vec<&str> = all.split(' ').chain(odd).collect();
        let mut words: Vec<String> =
            chance.choose(&sources).unwrap().split(' ').map(str::to_owned).collect();
        for _ in 0..=chance.below(3) {
            let (at, other) =
                (chance.below(words.len()), chance.choose(&spare).unwrap().to_string());
            match chance.below(5) {
                0 => words.insert(at, other),
                1 => words[at] = other,
                2 => words[at].push_str(&other),
                3 => drop(words[at].pop()),
                _ => words[at].clear(),
            }
        }
        let text = words.join(" ");
        is_read_or_mended::<Effect>(&text);
        is_read_or_mended::<Bonus>(&text);
        is_read_or_mended::<Restriction>(&text);
    }
}

#[test]
fn designers_english_is_read() {
    for (english, phrase) in [
        ("+2", "gain 2"),
        ("+1 RP for each other Tide Rite", "gain 1 per other Tide rite"),
        ("Gain two points if you are behind.", "gain 2 if behind"),
        ("Draw a card", "draw 1"),
        ("each opponent discards a card", "each opponent discards 1"),
        ("If you have no cards in hand, draw 2 cards.", "draw 2 if at most 0 cards in hand"),
        ("gain 1 for every card in your hand, max 4", "gain 1 per card in hand up to 4"),
        ("Return a Hex card from your discard pile to your hand", "return 1 Hex"),
        ("At the start of your next turn, gain 3 Ritual Points", "next turn: gain 3"),
        ("Choose one: draw a card or gain 2", "draw 1 or gain 2"),
        ("gain 2 if with a Tide or Bone rite", "gain 2 if with Tide or Bone"),
        ("gain 3 if more than 2 earlier rites", "gain 3 if at least 3 earlier rites"),
        ("Your Tide Rites get +1.", "your Tide rites get +1 this turn"),
        ("everyone draws a card", "each player draws 1"),
        ("gain 2 if you have another Ale in this ritual", "gain 2 if with Ale"),
        ("search up to 8 cards", "put up to 8 cards from your deck into your hand"),
        ("Otherwise they lose 2", "otherwise, that player loses 2"),
        ("gain 2 if you do", "if so, gain 2"),
        ("gain 1 per First Blood rite", "gain 1 per First Blood rite"),
        ("GAIN 1 PER HEX RITE", "gain 1 per HEX rite"),
        ("+1 per Rat", "gain 1 per Rat rite"),
        ("Gain 1 point for each Rat Rite (max 3).", "gain 1 per Rat rite up to 3"),
        ("Double the points of the previous Rite.", "double previous rite"),
        ("Can be played on any Ingredient.", "ignores rarity"),
        ("Gain 2 if you use at least 2 Rites.", "gain 2 if at least 2 rites"),
        (
            "Look at the top 2 cards of your deck and put them back in any order.",
            "reorder the top 2 cards of your deck",
        ),
    ] {
        assert_eq!(
            english.parse::<Effect>().map(|effect| effect.to_string()),
            Ok(phrase.to_owned())
        );
    }
    for (english, phrase) in [
        ("no more than 2 rites", "at most 2 rites"),
        ("Tide or Bone only", "only Tide or Bone"),
        ("Only Post Rites can be played here", "only Post"),
        ("only one Rite", "at most 1 rites"),
        ("only if not ahead", "not if ahead"),
        ("at least 2 rites", "only if at least 2 rites"),
    ] {
        assert_eq!(
            english.parse::<Restriction>().map(|rule| rule.to_string()),
            Ok(phrase.to_owned())
        );
    }
}

#[test]
fn a_fault_names_the_word_and_the_nearest_phrase() {
    for (typed, word, nearest) in [
        ("gian 2", "gian", "gain 2"),
        ("gain 1 per crad in hand", "crad", "gain 1 per card in hand"),
        ("gain 1000 if alone", "1000", "gain 999 if alone"),
        ("gain 1 per Hex rite upto 3", "upto", "gain 1 per Hex rite up to 3"),
        ("gain 1 per hex", "hex", "gain 1 per hex rite"),
        ("Gain 1 piont.", "piont", "Gain 1."),
        ("gain 1 per Mill rite", "Mill", "gain 1 per \"Mill\" rite"),
    ] {
        let fault = typed.parse::<Effect>().unwrap_err();
        let explanation = fault.split_once(" is not an effect: ").unwrap().1;
        assert!(
            explanation.contains(&format!("\"{word}\""))
                && fault.ends_with(&format!("\"{nearest}\"")),
            "{fault}"
        );
    }
    // To leave words out would make another card.
    for (typed, word) in [
        ("draw 1 if alone", "alone"),
        ("next turn: gain 1 per Hex rite", "per Hex rite"),
        ("banish 3 rites with different names from your discards", "different"),
        ("gain 2 if the moon is full", "moon"),
    ] {
        let fault = typed.parse::<Effect>().unwrap_err();
        assert!(fault.contains(&format!(": \"{word}\"")) && !fault.contains("nearest"), "{fault}");
    }
    assert!("discard 1 then draw 2".parse::<Effect>().unwrap_err().contains("two phrases"));
    for prose in ["Your Rites can be played on any Ingredient.", "Gain 1 per Cat You Own"] {
        assert!(prose.parse::<Effect>().is_err(), "{prose}");
    }
    assert!("no Hex".parse::<Effect>().unwrap_err().contains("restrictions"));
    assert!("only if last".parse::<Restriction>().unwrap_err().ends_with("\"only if behind\""));
}

#[test]
fn release_1s_reading_is_kept_in_a_match_and_where_the_type_is_real() {
    let types = ["Tide", "Salt or Iron"].map(|name| Type::from(name.to_owned())).into();
    let [typed, stored] = [false, true].map(|stored| Keep::IfMeant { types: &types, stored });
    for (phrase, kept) in [
        ("only Tide", [None; 3]),
        ("only Tide or Bone", [Some("only \"Tide or Bone\""), None, None]),
        ("no Salt or Iron", [Some("no \"Salt or Iron\""); 3]),
        ("only if last", [Some("only \"if last\""), Some("only \"if last\""), None]),
    ] {
        let found =
            [Keep::Always, stored, typed].map(|keep| rewritten("restrictions", phrase, keep));
        assert_eq!(found, kept.map(|kept| kept.map(str::to_owned)));
    }
}
