//! A card's whole text, as phrases.

use super::advice::explained;
use super::reading::Reading;
use super::unreadable::{Fault, Phrase, fault};
use super::words::{self, Word};
use super::{Bearer, Bonus, Effect, MOST_PHRASES, Restriction, Type, broken_chains};
use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;

/// What a designer writes for a card that does nothing.
const NO_PHRASE: [&str; 5] =
    ["no effect", "no bonus", "no restriction", "no restrictions", "vanilla"];

/// A designer writes an Ingredient's restrictions and its bonus in one place.
pub enum IngredientPhrase {
    Bonus(Box<Bonus>),
    Restriction(Restriction),
}

/// What a card's text is made of.
pub trait Line: Sized {
    const BEARER: Bearer = Bearer::Ingredient;

    fn from_words(words: &[Word]) -> Option<Self>;
    fn fault(text: &str) -> Fault;
    fn effect(&self) -> Option<&Effect>;
}

impl<T: Phrase> Line for T {
    const BEARER: Bearer = <T as Phrase>::BEARER;

    fn from_words(words: &[Word]) -> Option<Self> {
        T::read(words)
    }

    fn fault(text: &str) -> Fault {
        fault::<T>(T::WHAT, text)
    }

    fn effect(&self) -> Option<&Effect> {
        self.as_effect()
    }
}

impl Line for IngredientPhrase {
    fn from_words(words: &[Word]) -> Option<Self> {
        if Bonus::parse(words).is_ok() {
            return Bonus::read(words).map(|bonus| Self::Bonus(Box::new(bonus)));
        }
        // Any word can be a type, so "No talking" would read as a restriction.
        let says_rites = words.iter().any(|word| matches!(word.term, Some("rite" | "card")));
        let is_plainly_a_type =
            |kind: &Type| says_rites && kind.as_str().starts_with(char::is_uppercase);
        let is_plain = |restriction: &Restriction| match restriction {
            Restriction::Only(of) | Restriction::No(of) => of.types.iter().all(is_plainly_a_type),
            _ => true,
        };
        Restriction::read(words).filter(is_plain).map(Self::Restriction)
    }

    fn fault(text: &str) -> Fault {
        const EITHER: &str = "a bonus or a restriction";
        let words = words::split(text);
        // The reading that gets further is the one that was meant, and has the more useful error.
        let reach = |stopped: Option<usize>| stopped.unwrap_or(usize::MAX);
        if reach(Bonus::parse(&words).err()) >= reach(Restriction::parse(&words).err()) {
            fault::<Bonus>(EITHER, text)
        } else if Restriction::read(&words).is_some() {
            let why =
                format!("\"{text}\" may be plain words; a restriction is like \"No Hex Rites\"");
            Fault { why, says_what_to_write: true }
        } else {
            fault::<Restriction>(EITHER, text)
        }
    }

    fn effect(&self) -> Option<&Effect> {
        if let Self::Bonus(bonus) = self { Some(&bonus.0) } else { None }
    }
}

/// Saying why takes far longer than finding out, so it is left until this is shown.
pub enum Unreadable<T> {
    Sentence(String, PhantomData<T>),
    /// Each sentence reads, and this is why the text still does not.
    Whole(String),
    /// It reads only if these words are a type.
    StrayType(Type),
}

impl<T: Line> fmt::Display for Unreadable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Sentence(text, _) => text,
            Self::Whole(why) => return f.write_str(why),
            Self::StrayType(words) => {
                let why = "is neither one of the set's types nor a word of the card language";
                return write!(f, "\"{words}\" {why}");
            }
        };
        f.write_str(&explained::<T>(text))
    }
}

/// How a table fills a cell that has nothing in it.
pub fn says_nothing(text: &str) -> bool {
    text.chars().all(|letter| matches!(letter, '-' | '–' | '—'))
        || ["none", "n/a"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Phrases stand between semicolons, on lines of their own, or as sentences.
pub fn read_phrases<T: Line>(text: &str) -> Result<Vec<T>, Unreadable<T>> {
    let is_empty = |part: &str| {
        let part = part.trim_end_matches('.');
        says_nothing(part) || NO_PHRASE.iter().any(|words| words.eq_ignore_ascii_case(part))
    };
    let mut reading = Reading::<T>::new();
    for part in text.split([';', '\n']).map(str::trim).filter(|part| !is_empty(part)) {
        reading.add_sentences(part)?;
    }
    let phrases = reading.phrases;
    let effects: Vec<&Effect> = phrases.iter().filter_map(T::effect).take(MOST_PHRASES).collect();
    let broken = broken_chains(&effects, T::BEARER).into_iter().next();
    broken.map_or(Ok(phrases), |why| Err(Unreadable::Whole(why)))
}

/// Any word can be a type, so one in small letters that the set lacks was never meant as one.
pub fn with_real_types<T: Line>(
    phrases: Vec<T>,
    types: &HashSet<Type>,
) -> Result<Vec<T>, Unreadable<T>> {
    let is_plain_words =
        |kind: &&Type| kind.as_str().starts_with(char::is_lowercase) && !types.contains(kind);
    let stray = phrases.iter().filter_map(T::effect).flat_map(Effect::types).find(is_plain_words);
    stray.cloned().map_or(Ok(phrases), |words| Err(Unreadable::StrayType(words)))
}
