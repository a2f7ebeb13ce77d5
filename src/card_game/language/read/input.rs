//! Taking words off a phrase. Words such as "the" are skipped, and a plural is its singular.

use crate::card_game::language::words::{Word, leading_type};
use crate::card_game::language::{HIGHEST, Type, Who, wordings};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use winnow::Parser;
use winnow::combinator::{alt, opt, preceded, repeat};
use winnow::error::EmptyError;
use winnow::stream::Stateful;

/// The state is the fewest words that were ever left, which points at the word at fault.
pub type Input<'a> = Stateful<&'a [Word], &'a Cell<usize>>;
pub type Read<T> = Result<T, EmptyError>;

thread_local! {
    /// The terms of each wording that has been looked for, by its address: a set's phrases look
    /// up so many that hashing their text was most of the time that it took to load.
    static TERMS: RefCell<BTreeMap<*const str, Vec<&'static str>>> = RefCell::default();
}

/// Reads all of `words`, or gives the place of the first that could not be read.
pub fn whole<T>(words: &[Word], read: impl FnOnce(&mut Input<'_>) -> Read<T>) -> Result<T, usize> {
    let left = Cell::new(words.len());
    let mut input = Stateful { input: words, state: &left };
    let read = read(&mut input).ok().filter(|_| input.input.is_empty());
    let mut rest = words.iter().enumerate().skip(words.len() - left.get());
    read.ok_or_else(|| rest.find(|(_, word)| !word.is_filler()).map_or(words.len(), |(at, _)| at))
}

fn advance(input: &mut Input<'_>, count: usize) {
    input.input = input.input.get(count..).unwrap_or_default();
    input.state.set(input.state.get().min(input.input.len()));
}

/// Takes what `read` makes of the next words, passing over fillers until it makes something.
pub fn next<T>(input: &mut Input<'_>, read: impl Fn(&[Word]) -> Option<(T, usize)>) -> Read<T> {
    let mut words = input.input;
    loop {
        if let Some((found, length)) = read(words) {
            input.input = words;
            advance(input, length);
            return Ok(found);
        }
        words = words.split_first().filter(|(word, _)| word.is_filler()).ok_or(EmptyError)?.1;
    }
}

/// This term, even if it is a filler.
pub fn term<'a>(term: &'static str) -> impl FnMut(&mut Input<'a>) -> Read<()> {
    move |input: &mut Input<'a>| {
        next(input, |words| (words.first()?.term == Some(term)).then_some(((), 1)))
    }
}

/// This term, with nothing before it.
pub fn at_once<'a>(term: &'static str) -> impl FnMut(&mut Input<'a>) -> Read<()> {
    move |input: &mut Input<'a>| {
        input.input.first().filter(|word| word.term == Some(term)).ok_or(EmptyError)?;
        advance(input, 1);
        Ok(())
    }
}

/// These words in order, whose fillers need not be there.
pub fn say<'a>(wording: &'static str) -> impl FnMut(&mut Input<'a>) -> Read<()> {
    let terms_of = move || -> Vec<&'static str> {
        let words = wording.split_whitespace().map(|word| Word::new(word.trim_end_matches('~')));
        let words: Vec<Word> = words.collect();
        debug_assert!(words.iter().all(|word| word.term.is_some()), "{wording}");
        words.iter().filter(|word| !word.is_filler()).filter_map(|word| word.term).collect()
    };
    move |input: &mut Input<'a>| {
        TERMS.with_borrow_mut(|known| {
            known.entry(wording).or_insert_with(terms_of).iter().try_for_each(|t| term(t)(input))
        })?;
        // The fillers that end a wording, as "you" does in "ahead of you", go with it.
        let ending = wording.rsplit(' ').take_while(|word| ["of", "you", "this"].contains(word));
        for filler in ending.collect::<Vec<_>>().into_iter().rev() {
            opt(at_once(filler)).parse_next(input)?;
        }
        Ok(())
    }
}

/// The reading that takes most words and, of equals, the first.
pub fn longest<'a, R, T>(
    input: &mut Input<'a>,
    readings: impl IntoIterator<Item = R>,
    mut read: impl FnMut(R, &mut Input<'a>) -> Read<T>,
) -> Read<T> {
    let start = *input;
    let attempt = |reading: R| {
        let mut rest = start;
        read(reading, &mut rest).ok().map(|found| (found, rest))
    };
    let best = readings.into_iter().filter_map(attempt).min_by_key(|(_, rest)| rest.input.len());
    let (found, rest) = best.ok_or(EmptyError)?;
    *input = rest;
    Ok(found)
}

/// What the longest of these wordings to be found stands for.
pub fn one_of<'a, T: Clone>(
    wordings: &[(&'static str, T)],
) -> impl FnMut(&mut Input<'a>) -> Read<T> {
    move |input: &mut Input<'a>| {
        longest(input, wordings, |(words, meaning), input| say(words)(input).map(|()| meaning))
            .cloned()
    }
}

pub fn any_of<'a>(wordings: &[&'static str]) -> impl FnMut(&mut Input<'a>) -> Read<()> {
    move |input: &mut Input<'a>| longest(input, wordings, |words, input| say(words)(input))
}

/// Whether `read` finds anything, which is then taken.
pub fn found<'a, T>(input: &mut Input<'a>, read: impl Parser<Input<'a>, T, EmptyError>) -> bool {
    opt(read).parse_next(input).is_ok_and(|found| found.is_some())
}

pub fn number_from(input: &mut Input<'_>, least: u32) -> Read<u32> {
    next(input, |words| {
        Some((words.first()?.number().filter(|n| (least..=HIGHEST).contains(n))?, 1))
    })
}

pub fn number(input: &mut Input<'_>) -> Read<u32> {
    number_from(input, 1)
}

/// "+2" and "-1", with whether it is a gain.
pub fn signed(input: &mut Input<'_>) -> Read<(bool, u32)> {
    next(input, |words| {
        let text = &words.first().filter(|word| !word.quoted)?.text;
        let gain = text.strip_prefix('+').map(|digits| (true, digits));
        let (is_gain, digits) = gain.or(text.strip_prefix(['-', '−']).map(|n| (false, n)))?;
        Some(((is_gain, digits.parse().ok().filter(|n| (1..=HIGHEST).contains(n))?), 1))
    })
}

pub fn kind(input: &mut Input<'_>) -> Read<Type> {
    next(input, leading_type)
}

/// "A", "A or B", "A, B or C".
pub fn list<'a, T>(
    joined_by: &'static str,
    item: fn(&mut Input<'a>) -> Read<T>,
) -> impl FnMut(&mut Input<'a>) -> Read<Vec<T>> {
    // "A, your B Rites" and "A or it is B" go on to something else.
    let further = move |input: &mut Input<'a>| {
        let opening = input.input.first().and_then(|word| word.term);
        if matches!(opening, Some("your" | "it" | "this")) { Err(EmptyError) } else { item(input) }
    };
    move |input: &mut Input<'a>| {
        let mut items = vec![item(input)?];
        let more: Vec<T> =
            repeat(0.., preceded(alt((say(joined_by), term(","))), further)).parse_next(input)?;
        items.extend(more);
        Ok(items)
    }
}

pub fn rites(input: &mut Input<'_>) -> Read<()> {
    any_of(&["rite", "card"])(input)
}

pub fn points(input: &mut Input<'_>) -> Read<()> {
    any_of(&["point", "ritual point", "victory point"])(input)
}

pub fn placed(input: &mut Input<'_>) -> Read<()> {
    any_of(&["placed", "cast"])(input)
}

pub fn at_most(input: &mut Input<'_>) -> Read<()> {
    any_of(&["at most", "up to", "no more than", "max", "to a maximum"])(input)
}

/// Anybody but "you", which is a filler.
pub fn somebody(input: &mut Input<'_>) -> Read<Who> {
    let (who, words) = one_of(wordings::PLAYERS).with_taken().parse_next(input)?;
    let is_plural = |word: &Word| {
        let noun = word.text.trim_end_matches(['\'', '’']);
        ["opponents", "players"].iter().any(|plural| plural.eq_ignore_ascii_case(noun))
    };
    // In "an opponents hand", only the apostrophe is missing.
    let is_one = |word: &Word| {
        matches!(word.term, Some("an" | "target")) || word.text.eq_ignore_ascii_case("another")
    };
    let are_all = who == Who::Opponent && words.iter().any(is_plural) && !words.iter().any(is_one);
    Ok(if are_all { Who::EachOpponent } else { who })
}

pub fn who(input: &mut Input<'_>) -> Read<Who> {
    Ok(opt(somebody).parse_next(input)?.unwrap_or(Who::You))
}
