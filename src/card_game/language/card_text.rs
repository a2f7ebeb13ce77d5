//! A card's whole text, as phrases.

use super::advice::explained;
use super::idioms::in_the_language;
use super::orders::{all_at_one_time, all_on_one_condition, one_after_another, the_other_case};
use super::plainer::{find, in_plainer_words};
use super::unreadable::{Fault, Phrase, fault};
use super::words::{self, Word};
use super::{Bearer, Bonus, Effect, Link, MOST_PHRASES, Restriction, Type, Verb, broken_chains};
use std::borrow::Cow;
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
}

impl<T: Line> fmt::Display for Unreadable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Sentence(text, _) => text,
            Self::Whole(why) => return f.write_str(why),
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
    let mut reading = Reading { phrases: Vec::<T>::new(), shared_condition: None };
    for part in text.split([';', '\n']).map(str::trim).filter(|part| !is_empty(part)) {
        let (before, shared) = (reading.phrases.len(), reading.shared_condition.clone());
        let mut sentences = part.split(". ").flat_map(|it| it.split("! "));
        if let Err(why) = sentences.try_for_each(|it| reading.add(it.trim().trim_end_matches('!')))
        {
            // A full stop may also end a short form, as in "max. 2".
            let whole = part.contains(". ").then(|| read_one(part)).flatten().ok_or(why)?;
            reading.phrases.truncate(before);
            reading.shared_condition = shared;
            reading.extend(vec![whole], part)?;
        }
    }
    let phrases = reading.phrases;
    let effects: Vec<&Effect> = phrases.iter().filter_map(T::effect).take(MOST_PHRASES).collect();
    let broken = broken_chains(&effects, T::BEARER).into_iter().next();
    broken.map_or(Ok(phrases), |why| Err(Unreadable::Whole(why)))
}

fn read_one<T: Line>(phrase: &str) -> Option<T> {
    T::from_words(&words::split(phrase))
}

/// A text, as far as it has been read.
struct Reading<T> {
    phrases: Vec<T>,
    /// The last sentence, if it hung several orders on one condition.
    shared_condition: Option<String>,
}

impl<T: Line> Reading<T> {
    /// That of the phrase so many `back` from the last.
    fn effect(&self, back: usize) -> Option<&Effect> {
        self.phrases.iter().nth_back(back)?.effect()
    }

    fn extend(&mut self, read: Vec<T>, sentence: &str) -> Result<(), Unreadable<T>> {
        let link = read.first().and_then(T::effect).and_then(|it| it.link);
        if self.shared_condition.take().is_some() && link == Some(Link::Otherwise) {
            let why = "would hang on only the last order before it, so write the condition again";
            return Err(Unreadable::Whole(format!("\"{sentence}\" {why}")));
        }
        let are_several = read.len() > 1;
        self.phrases.extend(read);
        if are_several && self.effect(0).is_some_and(|it| it.test.is_some()) {
            self.shared_condition = Some(sentence.to_owned());
        }
        Ok(())
    }

    fn add(&mut self, written: &str) -> Result<(), Unreadable<T>> {
        let unreadable = || Unreadable::Sentence(written.to_owned(), PhantomData);
        let says = |pattern| find(pattern, &words::split(written)).is_some();
        // A search ends with a shuffle anyway.
        let has_searched =
            self.effect(0).is_some_and(|it| matches!(it.action.verb, Verb::Search(_)));
        if has_searched && says("^ then| shuffle your| deck| $") {
            return Ok(());
        }
        let mut sentence = Cow::from(written);
        if let Some(earlier) = self.shared_condition.as_ref().filter(|_| says("^ otherwise|else")) {
            sentence = the_other_case(written, earlier).map_or(sentence, Cow::from);
        }
        let read = match read_as_it_is(&sentence) {
            Some(read) => read,
            None => {
                sentence = in_plainer_words(&sentence, T::BEARER).ok_or_else(unreadable)?.into();
                read_as_it_is(&sentence).ok_or_else(unreadable)?
            }
        };
        self.extend(read, &sentence)?;
        // "That many" is read as cards, and after a roll or a gain it would count earlier ones.
        let counts_back = self.effect(0).is_some_and(Effect::looks_back);
        let follows_cards = || self.effect(1).is_some_and(|it| it.action.verb.moves_rites());
        if counts_back && !follows_cards() && says("that|same many|number") {
            return Err(unreadable());
        }
        Ok(())
    }
}

/// Any word can be a type, so one in small letters that the set lacks was never meant as one.
pub fn with_real_types<T: Line>(
    phrases: Vec<T>,
    types: &HashSet<Type>,
) -> Result<Vec<T>, Unreadable<T>> {
    let is_plain_words =
        |kind: &&Type| kind.as_str().starts_with(char::is_lowercase) && !types.contains(kind);
    let stray = phrases.iter().filter_map(T::effect).flat_map(Effect::types).find(is_plain_words);
    match stray.cloned() {
        None => Ok(phrases),
        Some(words) => Err(Unreadable::Whole(format!(
            "\"{words}\" is neither one of the set's types nor a word of the card language"
        ))),
    }
}

fn read_as_it_is<T: Line>(sentence: &str) -> Option<Vec<T>> {
    let all = |phrases: Vec<String>| phrases.iter().map(|phrase| read_one(phrase)).collect();
    read_one(sentence)
        .map(|phrase| vec![phrase])
        .or_else(|| all(one_after_another(sentence)?))
        .or_else(|| all(all_at_one_time(sentence)?))
        .or_else(|| all(all_on_one_condition(sentence)?))
        .or_else(|| all(in_the_language(sentence, T::BEARER)?))
}
