//! A set's types, and those among them that look like slips. Any word can be a type, so none is a fault.

use super::{Card, Effect, Restriction, Rite, Set, Type};
use crate::base::names::nearest;
use crate::base::text::{join, listed};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Display;
use std::iter::zip;
use std::str::FromStr;
use unicode_segmentation::UnicodeSegmentation;

/// A doubtful type is compared with no more of the common ones.
const MOST_COMPARED: usize = 50;
/// A type that more Rites have is meant.
const FEW_RITES: usize = 2;
/// Comparing is slow, so no more types are looked at for slips.
const MOST_DOUBTED: usize = 500;

/// Each type with how many Rites have it, the commonest first.
type Counts<'a> = [(&'a Type, usize)];

impl Set {
    /// Each type that a card's phrases speak of, with the card's name.
    pub fn types_spoken_of(&self) -> impl Iterator<Item = (&str, &Type)> {
        self.cards().flat_map(move |card| {
            self.types_in_phrases(card).map(move |kind| (self.name_of(card), kind))
        })
    }

    /// A card's rules, with the tool's sentences spelling each type as `usual` does: a phrase may
    /// have "fog" for Fog.
    pub fn rules_with_types(&self, card: Card, usual: &HashSet<&Type>) -> String {
        let spellings = self.types_in_phrases(card).filter_map(|it| Some([it, *usual.get(it)?]));
        let words = spellings
            .flat_map(|[typed, usual]| zip(typed.as_str().split(' '), usual.as_str().split(' ')));
        let words: HashMap<&str, &str> = words.filter(|(typed, usual)| typed != usual).collect();
        match card {
            _ if words.is_empty() => self.rules_text(card),
            Card::Rite(id) => {
                Rite { effects: respelt(&self[id].effects, &words), ..self[id].clone() }
                    .rules_text()
            }
            Card::Ingredient(id) => {
                let mut card = self[id].clone();
                card.bonuses = respelt(&card.bonuses, &words);
                card.restrictions = respelt(&card.restrictions, &words);
                card.rules_text()
            }
        }
    }

    /// Each as the phrase spells it.
    fn types_in_phrases(&self, card: Card) -> impl Iterator<Item = &Type> {
        let restrictions = match card {
            Card::Rite(_) => &[][..],
            Card::Ingredient(id) => &self[id].restrictions,
        };
        let by_effects = self.effects(card).flat_map(Effect::types);
        by_effects.chain(restrictions.iter().flat_map(Restriction::types))
    }

    /// Each type with how many Rites have it, the commonest first.
    pub fn type_counts(&self) -> Vec<(&Type, usize)> {
        let mut counts = HashMap::<&Type, usize>::new();
        let typed = self.rites.iter().flat_map(|rite| &rite.types);
        typed.for_each(|kind| *counts.entry(kind).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(kind, count)| (Reverse(*count), kind.as_str()));
        counts
    }

    pub(super) fn doubts_of_types(&self) -> Vec<String> {
        let counts = self.type_counts();
        let known: HashSet<&Type> = counts.iter().map(|(kind, _)| *kind).collect();
        let mut told = HashSet::new();
        let unknown = self.types_spoken_of().filter(|it| !known.contains(it.1) && told.insert(*it));
        // With no types at all, one card says as much as all of them.
        let unknown =
            unknown.take(if known.is_empty() { 1 } else { usize::MAX }).map(|(card, kind)| {
                let slip = slip_for(kind, &counts);
                format!("\"{card}\" speaks of the type {kind}, which no Rite has{slip}")
            });
        let joined = counts.iter().filter(|(kind, count)| is_two_types(kind, *count, &known));
        let joined =
            joined.map(|(kind, _)| format!("\"{kind}\" is one type; for two, put / between them"));
        let doubted = counts.iter().take(MOST_DOUBTED);
        let misspelt = doubted.filter_map(|(kind, count)| self.misspelt(kind, *count, &counts));
        unknown.chain(misspelt).chain(joined).collect()
    }

    /// If only a few Rites have `kind`, and it is one slip from a type of many more.
    fn misspelt(&self, kind: &Type, count: usize, counts: &Counts<'_>) -> Option<String> {
        if count > FEW_RITES || !(3..40).contains(&kind.as_str().len()) {
            return None;
        }
        let mut common = counts.iter().take(MOST_COMPARED).filter(|(_, more)| *more > 2 * count);
        let (meant, _) = common.find(|(other, _)| is_a_slip(kind.as_str(), other.as_str()))?;
        let rites = self.rites.iter().filter(|rite| rite.is(kind));
        let rites = listed(rites.map(|rite| format!("\"{}\"", rite.name)), "and");
        let has = if count == 1 { "has" } else { "have" };
        Some(format!("only {rites} {has} the type {kind}, which may be a slip for {meant}"))
    }
}

/// Reading a phrase keeps the capitals of its types alone, so no other word changes.
fn respelt<T: Clone + Display + FromStr>(phrases: &[T], words: &HashMap<&str, &str>) -> Vec<T> {
    let again = |phrase: &T| {
        let text = phrase.to_string();
        let text = text.split_word_bounds().map(|word| *words.get(word).unwrap_or(&word));
        String::from_iter(text).parse().unwrap_or_else(|_| phrase.clone())
    };
    phrases.iter().map(again).collect()
}

/// The end of a remark on a `stray` type: what it may be a slip for, if anything.
pub(super) fn slip_for(stray: &Type, counts: &Counts<'_>) -> String {
    let types = || counts.iter().take(MOST_COMPARED).map(|(kind, _)| kind.as_str());
    // A misspelt "Rites" is read as a part of the type.
    let with_its_noun = stray.as_str().rsplit_once(' ').and_then(|(kind, typed)| {
        let noun = ["Rite", "Rites"].into_iter().find(|noun| is_a_slip(typed, noun))?;
        Some(format!("{} {noun}", nearest(kind, types())?))
    });
    let meant = with_its_noun.or_else(|| nearest(stray.as_str(), types()).map(str::to_owned));
    join(meant.map(|meant| format!("; it may be a slip for {meant}")), "")
}

fn is_two_types(kind: &Type, count: usize, known: &HashSet<&Type>) -> bool {
    let is_known = |word: &str| known.contains(&Type::from(word.to_owned()));
    let [by_a_word, by_a_gap] = [[" & ", " and "], [" ", "-"]]
        .map(|joins| joins.into_iter().find_map(|join| kind.as_str().split_once(join)));
    by_a_word.is_some_and(|(one, _)| is_known(one))
        || by_a_gap
            .is_some_and(|(one, other)| count <= FEW_RITES && is_known(one) && is_known(other))
}

fn is_a_slip(typed: &str, meant: &str) -> bool {
    // Short words are often one letter apart, as Elf and Elk are, but seldom just out of order.
    let letters = |word: &str| BTreeSet::from_iter(word.chars());
    let could_be_one = typed.len().max(meant.len()) > 3 || letters(typed) == letters(meant);
    let are_numbered =
        typed.trim_end_matches(char::is_numeric) == meant.trim_end_matches(char::is_numeric);
    (could_be_one && !are_numbered && strsim::osa_distance(typed, meant) == 1)
        || typed.strip_suffix("es") == Some(meant)
}
