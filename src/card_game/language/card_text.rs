//! A card's whole text, as phrases.

use super::orders::one_after_another;
use super::unreadable::{Phrase, read_as};
use super::{Bearer, Bonus, Effect, MOST_PHRASES, Restriction, Type, broken_chains, words};
use std::str::FromStr;

/// A designer writes an Ingredient's restrictions and its bonus in one place.
pub enum IngredientPhrase {
    Bonus(Box<Bonus>),
    Restriction(Restriction),
}

impl FromStr for IngredientPhrase {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const EITHER: &str = "a bonus or a restriction";
        let words = words::split(text);
        // The reading that gets further is the one that was meant, and has the more useful error.
        let reach = |stopped: Option<usize>| stopped.unwrap_or(usize::MAX);
        if reach(Bonus::parse(&words).err()) >= reach(Restriction::parse(&words).err()) {
            return read_as(EITHER, text).map(|bonus| Self::Bonus(Box::new(bonus)));
        }
        let restriction: Restriction = read_as(EITHER, text)?;
        // Any word can be a type, so "No talking" would read as a restriction.
        let says_rites = words.iter().any(|word| matches!(word.term, Some("rite" | "card")));
        let is_plainly_a_type =
            |kind: &Type| says_rites && kind.as_str().starts_with(char::is_uppercase);
        match restriction {
            Restriction::Only(filter) | Restriction::No(filter)
                if !filter.types.iter().all(is_plainly_a_type) =>
            {
                Err(format!(
                    "\"{text}\" may be plain words; a restriction is like \"No Hex Rites\""
                ))
            }
            restriction => Ok(Self::Restriction(restriction)),
        }
    }
}

/// What a card's text is made of.
pub trait Line: FromStr<Err = String> {
    const BEARER: Bearer = Bearer::Ingredient;

    fn effect(&self) -> Option<&Effect>;
}

impl Line for Effect {
    const BEARER: Bearer = Bearer::Rite;

    fn effect(&self) -> Option<&Effect> {
        Some(self)
    }
}

impl Line for Bonus {
    fn effect(&self) -> Option<&Effect> {
        Some(&self.0)
    }
}

impl Line for Restriction {
    fn effect(&self) -> Option<&Effect> {
        None
    }
}

impl Line for IngredientPhrase {
    fn effect(&self) -> Option<&Effect> {
        if let Self::Bonus(bonus) = self { bonus.effect() } else { None }
    }
}

/// How a table fills a cell that has nothing in it.
pub fn says_nothing(text: &str) -> bool {
    text.chars().all(|letter| matches!(letter, '-' | '–' | '—'))
        || ["none", "n/a"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Phrases stand between semicolons, on lines of their own, or as sentences.
pub fn read_phrases<T: Line>(text: &str) -> Result<Vec<T>, String> {
    let mut phrases: Vec<T> = Vec::new();
    for part in text.split([';', '\n']).map(str::trim).filter(|part| !says_nothing(part)) {
        if let Ok(phrase) = part.parse() {
            phrases.push(phrase);
            continue;
        }
        for sentence in part.split(". ") {
            phrases.extend(sentence.trim().parse().map(|phrase| vec![phrase]).or_else(|why| {
                let steps = one_after_another(sentence);
                steps.and_then(|all| all.iter().map(|step| step.parse().ok()).collect()).ok_or(why)
            })?);
        }
    }
    let effects: Vec<&Effect> = phrases.iter().filter_map(T::effect).take(MOST_PHRASES).collect();
    broken_chains(&effects, T::BEARER).into_iter().next().map_or(Ok(phrases), Err)
}
