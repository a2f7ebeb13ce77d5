//! A card's whole text, as phrases.

use super::examples::most_like;
use super::idioms::{in_the_language, likely_meanings};
use super::orders::one_after_another;
use super::unreadable::{Phrase, offers_a_phrase, read_as};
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
        || ["none", "n/a", "no effect", "no bonus", "no restriction", "no restrictions", "vanilla"]
            .iter()
            .any(|words| words.eq_ignore_ascii_case(text.trim_end_matches('.')))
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
            phrases.extend(read_sentence(sentence.trim())?);
        }
    }
    let effects: Vec<&Effect> = phrases.iter().filter_map(T::effect).take(MOST_PHRASES).collect();
    broken_chains(&effects, T::BEARER).into_iter().next().map_or(Ok(phrases), Err)
}

/// Why `text` cannot be played, with words that could be.
pub fn why_unreadable<T: Line>(text: &str) -> Option<String> {
    let why = read_phrases::<T>(text).err()?;
    let mut sentences = text.split([';', '\n']).flat_map(|part| part.split(". "));
    let Some(sentence) =
        sentences.find(|it| !says_nothing(it.trim()) && read_sentence::<T>(it).is_err())
    else {
        return Some(why);
    };
    let meant = likely_meanings(sentence).into_iter().find(|it| read_phrases::<T>(it).is_ok());
    Some(match (meant, most_like(sentence, T::BEARER)) {
        (Some(meant), _) => {
            format!(
                "\"{}\" could mean more than one thing; for the likeliest, write \"{meant}\"",
                sentence.trim()
            )
        }
        (None, Some(like)) if !offers_a_phrase(&why) => {
            format!("{why}; a text that reads is \"{like}\"")
        }
        _ => why,
    })
}

fn read_sentence<T: Line>(sentence: &str) -> Result<Vec<T>, String> {
    let all = |phrases: Vec<String>| phrases.iter().map(|phrase| phrase.parse().ok()).collect();
    sentence.parse().map(|phrase| vec![phrase]).or_else(|why| {
        let as_orders = one_after_another(sentence).and_then(all);
        as_orders.or_else(|| all(in_the_language(sentence, T::BEARER)?)).ok_or(why)
    })
}
