//! Reading a phrase, or else saying which word is at fault and, for a slip, the phrase that was meant.

use super::misuse::Misuse;
use super::plainer::find;
use super::words::{self, Word};
use super::{Bearer, Bonus, Effect, HIGHEST, Restriction, Verb, Who, read};
use crate::base::text::{capitalised, join, shortened};
use std::fmt::Display;
use strsim::damerau_levenshtein;

/// Far more than any phrase needs. Mending a longer text would only waste time.
const MOST_WORDS_MENDED: usize = 30;

/// The game's own nouns, which have a capital without being types.
const CAPITALISED: [&str; 3] = ["ingredient", "cauldron", "rite"];

/// One of the three kinds of phrase.
pub trait Phrase: Sized + Display {
    const WHAT: &str;
    const BEARER: Bearer = Bearer::Ingredient;

    /// Fails with the place of the first word that does not fit.
    fn parse(words: &[Word]) -> Result<Self, usize>;
    fn misuse(&self) -> Option<Misuse>;
    fn sentence(&self) -> String;
    fn as_effect(&self) -> Option<&Effect>;

    fn read(words: &[Word]) -> Option<Self> {
        Self::parse(words).ok().filter(|phrase| phrase.misuse().is_none())
    }
}

impl Phrase for Effect {
    const WHAT: &str = "an effect";
    const BEARER: Bearer = Bearer::Rite;

    fn parse(words: &[Word]) -> Result<Self, usize> {
        read::effect(words, Bearer::Rite)
    }

    fn misuse(&self) -> Option<Misuse> {
        Effect::misuse(self, Bearer::Rite)
    }

    fn sentence(&self) -> String {
        Effect::sentence(self)
    }

    fn as_effect(&self) -> Option<&Effect> {
        Some(self)
    }
}

impl Phrase for Bonus {
    const WHAT: &str = "a bonus";

    fn parse(words: &[Word]) -> Result<Self, usize> {
        let effect = read::effect(words, Bearer::Ingredient)?;
        // "The first Rite gets +2" is about this ritual, and a rule would be for later ones.
        let is_a_rule = effect.is_now() && matches!(effect.action.verb, Verb::Rule(Who::You, ..));
        let says = |pattern| find(pattern, words).is_some();
        let mut parts = words.split(|it| matches!(it.term, Some("per" | "if" | "unless" | "for")));
        let subject = parts.next().unwrap_or_default();
        let is_of_this_ritual = || {
            !says("you|your")
                || find("rite|rites|card|cards placed|played| here", subject).is_some()
                || (says("your first") && !says("good|until|turn|turns"))
        };
        match find("rite|rites|card|cards|ritual", words) {
            Some(noun) if is_a_rule && is_of_this_ritual() => Err(noun.start),
            _ => Ok(Self(effect)),
        }
    }

    fn misuse(&self) -> Option<Misuse> {
        self.0.misuse(Bearer::Ingredient)
    }

    fn sentence(&self) -> String {
        Bonus::sentence(self)
    }

    fn as_effect(&self) -> Option<&Effect> {
        Some(&self.0)
    }
}

impl Phrase for Restriction {
    const WHAT: &str = "a restriction";

    fn parse(words: &[Word]) -> Result<Self, usize> {
        read::restriction(words)
    }

    fn misuse(&self) -> Option<Misuse> {
        Restriction::misuse(self)
    }

    fn sentence(&self) -> String {
        Restriction::sentence(self)
    }

    fn as_effect(&self) -> Option<&Effect> {
        None
    }
}

pub struct Fault {
    pub why: String,
    pub says_what_to_write: bool,
}

pub fn read_or_explain<T: Phrase>(text: &str) -> Result<T, String> {
    T::read(&words::split(text)).ok_or_else(|| fault::<T>(T::WHAT, text).why)
}

/// Of a `text` that is no `T`. `what` it was meant to be may be more than that.
pub fn fault<T: Phrase>(what: &str, text: &str) -> Fault {
    let words = words::split(text);
    let (why, says_what_to_write) = match T::parse(&words) {
        Ok(phrase) => {
            let misuse =
                |Misuse { words, why }| format!("\"{words}\" cannot stand here, since {why}");
            (phrase.misuse().map(misuse).unwrap_or_default(), false)
        }
        Err(at) => match what_to_write::<T>(&words, at) {
            Some(advice) => (advice, true),
            None => {
                (word_at_fault(&words, (0..at).find(|at| is_new(&words, *at)).unwrap_or(at)), false)
            }
        },
    };
    Fault {
        why: format!("\"{}\" is not {what}: {why}", shortened(text.trim(), 100)),
        says_what_to_write,
    }
}

fn what_to_write<T: Phrase>(words: &[Word], at: usize) -> Option<String> {
    if find("instead", words).is_some() && find("instead of", words).is_none() {
        return Some(
            "\"instead\" is read only in the shape \"Gain 1. If you are behind, gain 3 instead.\", \
             with one verb, count and cap; else write both cases out: \"Gain 3 if alone. Otherwise, draw 1.\"".to_owned(),
        );
    }
    misplaced::<T>(words, at).or_else(|| {
        let (at, nearest) = mended::<T>(words, at)?;
        Some(format!("{}; the nearest that reads is \"{nearest}\"", word_at_fault(words, at)))
    })
}

/// For words that read as another kind of phrase, or as two. Reading them stopped `at` that place.
fn misplaced<T: Phrase>(words: &[Word], at: usize) -> Option<String> {
    let (head, tail) = words.split_at_checked(at)?;
    let second = || T::read(tail).or_else(|| T::read(tail.get(1..)?));
    let head = head.iter().rposition(|word| !word.is_filler()).and_then(|end| head.get(..=end));
    if let Some((first, second)) = head.and_then(T::read).and_then(|first| Some((first, second()?)))
    {
        let is_bare = |effect: &Effect| {
            *effect == effect.action.clone().into() && effect.action.verb.who() == Who::You
        };
        let shared = match [&first, &second].iter().filter_map(|it| it.as_effect()).all(is_bare) {
            true => "",
            false => ", and give each any time, condition or player that is meant for both",
        };
        return Some(format!(
            "it is two phrases, \"{first}\" and \"{second}\", so write them apart{shared}"
        ));
    }
    match T::WHAT {
        Restriction::WHAT => Bonus::read(words).map(|_| "it belongs among the bonuses".to_owned()),
        _ => Restriction::read(words)
            .map(|_| "it belongs among an Ingredient's restrictions".to_owned()),
    }
}

fn is_figure(word: &Word) -> bool {
    word.text.trim_start_matches(['+', '-']).parse::<f64>().is_ok_and(f64::is_finite)
}

/// Reading takes any strange word for a type, and so goes on past the one that is at fault.
fn is_new(words: &[Word], at: usize) -> bool {
    let next = words.get(at + 1).and_then(|next| next.term);
    words.get(at).is_some_and(|word| {
        let is_strange = word.term.is_none() && !word.quoted && word.number().is_none();
        let stands_as_a_type = matches!(next, Some("rite" | "card" | "or" | "only"));
        is_strange && !is_figure(word) && !may_be_a_type((at, word)) && !stands_as_a_type
    })
}

fn word_at_fault(words: &[Word], at: usize) -> String {
    match words.get(at) {
        None => match words.last() {
            Some(last) => format!("something is missing after \"{}\"", shortened(&last.text, 40)),
            None => "it is empty".to_owned(),
        },
        Some(word) => {
            let text = shortened(&word.text, 40);
            let in_range = word.number().is_some_and(|number| (1..=HIGHEST).contains(&number));
            match word.term {
                None if is_figure(word) && !in_range => {
                    format!("\"{text}\" is not a number from 1 to {HIGHEST}")
                }
                Some(term) if at > 0 && word.has_capital() && !CAPITALISED.contains(&term) => {
                    format!("\"{text}\" is a word of the language, so as a type it needs quotes")
                }
                _ => format!("\"{text}\" is not understood there"),
            }
        }
    }
}

/// A capital within a phrase is more likely a type than a slip.
fn may_be_a_type((at, word): (usize, &Word)) -> bool {
    at > 0 && word.has_capital()
}

fn is_unknown((_, word): &(usize, &Word)) -> bool {
    word.term.is_none() && !word.quoted
}

/// What the word at that place may be a slip for.
fn terms_like(entry @ (_, word): (usize, &Word)) -> impl Iterator<Item = &'static str> {
    let typed = word.text.to_lowercase();
    let fits = move |term: &&str| !may_be_a_type(entry) || CAPITALISED.contains(term);
    words::terms().filter(fits).filter(move |term| {
        let slips = || damerau_levenshtein(typed.trim_end_matches('s'), term);
        typed.len() < 20 && term.len() > 2 && slips() <= 1 + term.len() / 6
    })
}

/// Each word that may be a slip, with `text` as it would be with that word mended.
pub fn respellings(text: &str) -> Vec<(String, String)> {
    let words = words::split(text);
    let slips = words.iter().enumerate().take(MOST_WORDS_MENDED).filter(is_unknown);
    let each = slips.flat_map(|entry @ (_, word)| {
        terms_like(entry).map(|term| {
            let plural = if word.text.ends_with('s') && !term.ends_with('s') { "s" } else { "" };
            let term = if word.has_capital() { capitalised(term) } else { term.to_owned() };
            (word.text.clone(), with_word_replaced(text, &word.text, &format!("{term}{plural}")))
        })
    });
    each.collect()
}

/// The first that stands alone: "car" is in "Discard" too.
fn with_word_replaced(text: &str, word: &str, new: &str) -> String {
    let mut around = text.match_indices(word).filter_map(|(at, _)| {
        let (before, rest) = text.split_at_checked(at)?;
        Some((before, rest.strip_prefix(word)?))
    });
    let alone = around.find(|(before, after)| {
        !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic)
    });
    alone.map_or_else(|| text.to_owned(), |(before, after)| format!("{before}{new}{after}"))
}

/// The smallest change that makes `words` read, with the place of the word that it changes.
/// Reading them stopped `at` that place. No word is left out, as that would make another card.
fn mended<T: Phrase>(words: &[Word], at: usize) -> Option<(usize, String)> {
    if words.len() > MOST_WORDS_MENDED {
        return None;
    }
    // A designer who writes sentences will print the mended one as it is.
    let is_a_sentence = words.first().is_some_and(Word::has_capital);
    let written = |phrase: T| if is_a_sentence { phrase.sentence() } else { phrase.to_string() };
    let with = |place: usize, taken: usize, put: &str| {
        let before = words.iter().take(place).map(Word::written);
        let after = words.iter().skip(place + taken).map(Word::written);
        let text = join(before.chain([put.to_owned()]).chain(after), " ");
        T::read(&words::split(&text)).map(|phrase| (place, written(phrase)))
    };
    let respelt = |entry: (usize, &Word)| terms_like(entry).find_map(|term| with(entry.0, 1, term));
    let mut unknown = words.iter().enumerate().filter(is_unknown);
    let in_its_place = || {
        let word = words.get(at)?;
        match word.term {
            Some(_) if at > 0 && word.text.starts_with(char::is_uppercase) => {
                with(at, 1, &format!("\"{}\"", word.text))
            }
            None if is_figure(word) => {
                let is_large = word.text.parse::<f64>().is_ok_and(|figure| figure > HIGHEST.into());
                with(at, 1, &if is_large { HIGHEST } else { 1 }.to_string())
            }
            // Two words that have run together.
            None => (1..word.text.len().min(20)).find_map(|cut| {
                let (one, other) = word.text.split_at_checked(cut)?;
                let is_known = |part: &str| {
                    Word::new(part).term.is_some() || Word::new(part).number().is_some()
                };
                (is_known(one) && is_known(other))
                    .then(|| with(at, 1, &format!("{one} {other}")))?
            }),
            _ => None,
        }
    };
    // "Last" may be of the Rites or of the players.
    let last = words.iter().position(|word| word.term == Some("last"));
    // A strange word may be a type if it comes last. Elsewhere, making one of it is another card.
    let is_strange = |entry: (usize, &Word)| {
        let is_a_number = entry.1.number().is_some() || is_figure(entry.1);
        is_unknown(&entry) && !may_be_a_type(entry) && !is_a_number
    };
    let missing = ["1", "rite", "per", "if", "ingredient", "this way"];
    let missing =
        missing.into_iter().filter(|_| !words.iter().enumerate().rev().skip(1).any(is_strange));
    let one_missing = || missing.into_iter().find_map(|word| with(at, 0, word));
    unknown
        .find_map(respelt)
        .or_else(in_its_place)
        .or_else(one_missing)
        .or_else(|| with(last?, 1, "behind"))
}
