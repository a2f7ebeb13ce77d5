//! Reading a phrase, or else saying which word is at fault and the nearest phrase that reads.

use super::misuse::Misuse;
use super::words::{self, Word};
use super::{Bearer, Bonus, Effect, HIGHEST, Restriction, read};
use crate::base::text::{join, shortened};
use std::fmt::Display;
use strsim::{damerau_levenshtein, sorensen_dice};

/// Far more than any phrase needs. Mending a longer text would only waste time.
const MOST_WORDS_MENDED: usize = 30;

const EFFECTS: &[&str] = &[
    "gain 1",
    "gain 1 per other rite",
    "gain 1 per card in hand",
    "gain 1 if at least 3 rites",
    "gain 1 if behind",
    "lose 1",
    "opponent loses 1",
    "each opponent loses 1",
    "steal 1",
    "steal 1 card",
    "double previous rite",
    "draw 1",
    "discard 1",
    "return 1",
    "search 1",
    "scry 1",
    "opponent discards 1",
    "opponent mills 1",
    "replace 1 ingredient",
    "next rite ignores rarity",
    "copy previous rite",
    "take another turn",
    "next turn: gain 1",
    "each turn: gain 1",
];

const RESTRICTIONS: &[&str] =
    &["at most 1 rite", "only Hex", "no Hex", "only if behind", "not if ahead"];

/// One of the three kinds of phrase.
pub trait Phrase: Sized + Display {
    const WHAT: &str;
    const EXAMPLES: &[&str];

    /// Fails with the place of the first word that does not fit.
    fn parse(words: &[Word]) -> Result<Self, usize>;
    fn misuse(&self) -> Option<Misuse<Self>>;

    fn read(words: &[Word]) -> Option<Self> {
        Self::parse(words).ok().filter(|phrase| phrase.misuse().is_none())
    }
}

impl Phrase for Effect {
    const WHAT: &str = "an effect";
    const EXAMPLES: &[&str] = EFFECTS;

    fn parse(words: &[Word]) -> Result<Self, usize> {
        read::effect(words, Bearer::Rite)
    }

    fn misuse(&self) -> Option<Misuse<Self>> {
        Effect::misuse(self, Bearer::Rite)
    }
}

impl Phrase for Bonus {
    const WHAT: &str = "a bonus";
    const EXAMPLES: &[&str] = EFFECTS;

    fn parse(words: &[Word]) -> Result<Self, usize> {
        read::effect(words, Bearer::Ingredient).map(Self)
    }

    fn misuse(&self) -> Option<Misuse<Self>> {
        let Misuse { words, why, without } = self.0.misuse(Bearer::Ingredient)?;
        Some(Misuse { words, why, without: Self(without) })
    }
}

impl Phrase for Restriction {
    const WHAT: &str = "a restriction";
    const EXAMPLES: &[&str] = RESTRICTIONS;

    fn parse(words: &[Word]) -> Result<Self, usize> {
        read::restriction(words)
    }

    fn misuse(&self) -> Option<Misuse<Self>> {
        Restriction::misuse(self)
    }
}

pub fn read_or_explain<T: Phrase>(text: &str) -> Result<T, String> {
    let words = words::split(text);
    let (fault, nearest) = match T::parse(&words) {
        Ok(phrase) => {
            let Some(Misuse { words, why, mut without }) = phrase.misuse() else {
                return Ok(phrase);
            };
            while let Some(further) = without.misuse() {
                without = further.without;
            }
            (format!("\"{words}\" cannot stand here, since {why}"), without.to_string())
        }
        Err(at) => {
            if let Some(advice) = misplaced::<T>(&words, at) {
                let (text, what) = (shortened(text.trim(), 100), T::WHAT);
                return Err(format!("\"{text}\" is not {what}: {advice}"));
            }
            let (at, nearest) =
                mended::<T>(&words, at).unwrap_or_else(|| (at, example::<T>(&words)));
            (word_at_fault(&words, at), nearest)
        }
    };
    let (text, what) = (shortened(text.trim(), 100), T::WHAT);
    Err(format!("\"{text}\" is not {what}: {fault}; the nearest that reads is \"{nearest}\""))
}

/// For words that read as another kind of phrase, or as two. Reading them stopped `at` that place.
fn misplaced<T: Phrase>(words: &[Word], at: usize) -> Option<String> {
    let (head, tail) = words.split_at_checked(at)?;
    let second = || T::read(tail).or_else(|| T::read(tail.get(1..)?));
    let head = head.iter().rposition(|word| !word.is_filler()).and_then(|end| head.get(..=end));
    if let Some((first, second)) = head.and_then(T::read).and_then(|first| Some((first, second()?)))
    {
        return Some(format!(
            "it is two phrases, \"{first}\" and \"{second}\", which are listed apart"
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
                Some(_) if at > 0 && word.text.starts_with(char::is_uppercase) => {
                    format!("\"{text}\" is a word of the language, so as a type it needs quotes")
                }
                _ => format!("\"{text}\" is not understood there"),
            }
        }
    }
}

/// The smallest change that makes `words` read, with the place of the word that it changes.
/// Reading them stopped `at` that place.
fn mended<T: Phrase>(words: &[Word], at: usize) -> Option<(usize, String)> {
    if words.len() > MOST_WORDS_MENDED {
        return None;
    }
    let with = |place: usize, taken: usize, put: &str| {
        let before = words.iter().take(place).map(Word::written);
        let after = words.iter().skip(place + taken).map(Word::written);
        let text = join(before.chain([put.to_owned()]).chain(after), " ");
        T::read(&words::split(&text)).map(|phrase| (place, phrase.to_string()))
    };
    let respelt = |(place, word): (usize, &Word)| {
        let typed = word.text.to_lowercase();
        let near = |term: &&str| {
            let slips = damerau_levenshtein(typed.trim_end_matches('s'), term);
            typed.len() < 20 && term.len() > 2 && slips <= 1 + term.len() / 6
        };
        words::terms().filter(near).find_map(|term| with(place, 1, term))
    };
    let unknown = words.iter().enumerate().filter(|(_, word)| word.term.is_none() && !word.quoted);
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
    let one_missing =
        || ["1", "rite", "per", "if", "ingredient"].into_iter().find_map(|word| with(at, 0, word));
    let cut_short = || {
        (1..=at).rev().find_map(|end| with(end, words.len(), "")).map(|(_, phrase)| (at, phrase))
    };
    (unknown.clone().find_map(respelt))
        .or_else(in_its_place)
        .or_else(one_missing)
        .or_else(|| with(last?, 1, "behind"))
        .or_else(|| unknown.clone().find_map(|(place, _)| with(place, 1, "")))
        .or_else(|| with(at, 1, ""))
        .or_else(cut_short)
}

/// The example that is most like `words`, with their number if they have one.
fn example<T: Phrase>(words: &[Word]) -> String {
    let typed =
        join(words.iter().take(MOST_WORDS_MENDED).map(|word| word.text.to_lowercase()), " ");
    let likeness = |example: &&&str| (1000.0 * sorensen_dice(&typed, example)) as u32;
    let nearest = T::EXAMPLES.iter().rev().max_by_key(likeness).copied().unwrap_or_default();
    let number = words.iter().find_map(|word| word.number().filter(|n| (1..=HIGHEST).contains(n)));
    let numbered = nearest.replacen('1', &number.unwrap_or(1).to_string(), 1);
    T::read(&words::split(&numbered)).map_or(numbered, |phrase| phrase.to_string())
}
