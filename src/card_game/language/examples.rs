//! Texts that read, to show to a designer whose own does not.

use super::Bearer;
use super::words::{Word, split};

const OF_RITES: [&str; 26] = [
    "Gain 2 if played with a Hex Rite.",
    "Gain 1 for each other Hex Rite, up to 3.",
    "Gain 1 for each card in your hand.",
    "Gain 1 for each Hex Rite in your discard pile.",
    "Gain 3 if played alone. Otherwise, gain 1.",
    "Gain 2 if you are in last place.",
    "Gain 2 if at least 1 opponent is ahead of you.",
    "Gain 2 if the previous Rite shares a type.",
    "Double the previous Rite.",
    "Copy the previous Rite.",
    "Counts as any type.",
    "Draw 2 cards, then discard 1.",
    "You may discard a card. If you do, gain 2.",
    "Next turn, draw a card.",
    "Steal 2 points from the leader.",
    "Steal a card from an opponent.",
    "Each opponent must discard a card or lose 1 point.",
    "Each opponent cannot draw until your next turn.",
    "Whenever an opponent casts a ritual until your next turn, gain 1.",
    "Return a Hex Rite from your discard pile to your hand.",
    "Search your deck for a Hex Rite.",
    "Look at the top 3 cards, put one in your hand and the rest on the bottom.",
    "Replace 2 Ingredients in the Cauldron.",
    "Can be played on any Ingredient.",
    "Must be played first. Close the ritual.",
    "Roll a die. Gain 1 for each pip.",
];

const OF_INGREDIENTS: [&str; 12] = [
    "Hex Rites score +1.",
    "Gain 2 if you use at least 3 Rites.",
    "Gain 2 if all Rites are Hex.",
    "Gain 1 for each different type.",
    "Gain 1 for each printed point of Hex Rites.",
    "Double the first Rite.",
    "Draw a card.",
    "You may discard a card. If you do, gain 3.",
    "Only Hex Rites.",
    "At most 2 Rites.",
    "Cannot be used by the leader.",
    "Stays in the Cauldron.",
];

/// These are in most texts, and say little of what a card does.
const COMMON: [&str; 14] = [
    "each", "from", "gain", "point", "rite", "card", "if", "for", "in", "to", "on", "and", "or",
    "be",
];

fn all(bearer: Bearer) -> &'static [&'static str] {
    if bearer == Bearer::Rite { &OF_RITES } else { &OF_INGREDIENTS }
}

/// The one that has most words in common with `text`, if that is most of them. It speaks of the same type.
pub fn most_like(text: &str, bearer: Bearer) -> Option<String> {
    let telling = |text: &str| {
        let words = text.split('.').flat_map(split).filter(|word: &Word| !word.is_filler());
        let mut terms: Vec<&str> =
            words.filter_map(|word| word.term).filter(|term| !COMMON.contains(term)).collect();
        terms.sort_unstable();
        terms.dedup();
        terms
    };
    let own = telling(text);
    let likeness = |example: &&str| {
        let terms = telling(example);
        let shared = terms.iter().filter(|term| own.contains(term)).count();
        (shared, std::cmp::Reverse(terms.len()))
    };
    let example = all(bearer).iter().copied().max_by_key(likeness);
    let example = example.filter(|example| likeness(example).0 * 3 >= own.len().max(1) * 2)?;
    let kind =
        split(text).into_iter().skip(1).find(|word| word.has_capital() && word.term.is_none());
    match kind {
        Some(kind) => example.contains("Hex").then(|| example.replace("Hex", &kind.text)),
        None => Some(example.to_owned()),
    }
}

#[test]
fn every_example_reads() {
    use super::{Effect, IngredientPhrase, read_phrases};
    assert_eq!(OF_RITES.iter().find(|it| read_phrases::<Effect>(it).is_err()), None);
    assert_eq!(
        OF_INGREDIENTS.iter().find(|it| read_phrases::<IngredientPhrase>(it).is_err()),
        None
    );
}
