//! What to write in place of a sentence that does not read.

use super::examples::most_like;
use super::idioms::{MOST_WORDS, likely_meanings};
use super::orders::{lacks_its_subject, plain_order};
use super::plainer::{find, in_plainer_words};
use super::reading::without_instead;
use super::unreadable::{Fault, respellings};
use super::words::{Word, as_text, is_a_term, split};
use super::{Line, misprints, read_phrases};
use crate::base::text::{capitalised, join};

/// With more left out, it is another card.
const MOST_LEFT_OUT: usize = 3;
/// The language spells numbers only up to ten, since a stored phrase may have one of these as a type.
const TEENS: [&str; 10] = [
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
/// These turn a sentence round, or multiply it.
const NEEDED: &str = "nobody|none|never|neither|nor|twice|thrice|again|half";

/// Why `text` does not read, with the surest advice that there is.
pub fn explained<T: Line>(text: &str) -> String {
    let reads = |text: &str| read_phrases::<T>(text).is_ok_and(|phrases| !phrases.is_empty());
    // An "if you do" reads only with something to hang on.
    let is_at_fault = |rest: &String| !reads(&format!("You may discard a card. {rest}"));
    if let Some(rest) = without_instead(text).filter(is_at_fault) {
        let why = explained::<T>(&rest);
        return format!("in \"{text}\", keep the word \"instead\" and mend the rest: {why}");
    }
    // Parted where it says "then", it keeps its designer's own brackets and words.
    if let Some((first, rest)) = text.split_once(", then ")
        && let parted = format!("{first}. {}.", capitalised(rest.trim_end_matches('.')))
        // A condition or a time in front would be lost, and a discard become a cost.
        && !(first.contains([',', ':']) || rest.starts_with("discard") || lacks_its_subject(rest))
        && reads(&parted)
    {
        let doubt = "could be two separate steps, or hang together";
        return format!("\"{text}\" {doubt}; if they are separate, write \"{parted}\"");
    }
    let plainer = in_plainer_words(text, T::BEARER);
    let mut meanings = [text].into_iter().chain(plainer.as_deref()).flat_map(likely_meanings);
    if let Some(meant) = meanings.find(|meant| reads(meant)) {
        let doubt = "could mean more than one thing";
        return format!("\"{text}\" {doubt}; for the likeliest, write \"{meant}\"");
    }
    if let Some((first, rest)) = text.split_once(": ").filter(|it| plain_order(it.0).is_some()) {
        let parted = Some(format!("{first}. If you do, {rest}")).filter(|it| reads(it));
        let example = join(parted.map(|it| format!(", as in \"{it}\"")), "");
        return format!("\"{text}\" has two steps, which take a sentence each{example}");
    }
    let Fault { why, says_what_to_write } = T::fault(text);
    if says_what_to_write {
        return why;
    }
    // A sentence of several phrases, or an idiom, is at fault only where it is misspelt.
    if let Some((slip, meant)) = respellings(text).iter().find(|(_, meant)| reads(meant)) {
        let nearest = format!("the nearest that reads is \"{meant}\"");
        return format!("\"{slip}\" is not understood in \"{text}\"; {nearest}");
    }
    let proofread = misprints(text).next().map(|(typed, meant)| text.replacen(&typed, &meant, 1));
    if let Some(meant) = proofread.into_iter().chain(tidied(text)).find(|meant| reads(meant)) {
        return format!("\"{text}\" is not understood; the nearest that reads is \"{meant}\"");
    }
    if let Some(advice) = advice_on(text) {
        return format!("\"{text}\" is not played: {advice}");
    }
    if let Some((word, rest)) = without_its_place(text).filter(|(_, rest)| reads(rest)) {
        return format!(
            "\"{text}\" is not played: \"{word}\" is read only of the Rites in one ritual; to count \
             them all, write \"{rest}\""
        );
    }
    let shorter = too_much(text, reads)
        .map(|words| format!("; it reads without \"{words}\", if that can go"));
    let like = most_like(text, T::BEARER)
        .map(|like| format!("; an example, which may mean something else, is \"{like}\""));
    [why].into_iter().chain(shorter).chain(like).collect()
}

/// A bare figure as a gain, or else `text` without slips of the fingers: a letter for a digit, a
/// figure run into a word, a comma for the full stop.
fn tidied(text: &str) -> Option<String> {
    if text.parse::<u32>().is_ok() {
        return Some(format!("Gain {text}."));
    }
    let is_a_figure = |word: &str| word.trim_end_matches(['.', ',']).parse::<u32>().is_ok();
    let tidy = |word: &str| {
        let spelt =
            TEENS.iter().zip(11..).find(|(teen, _)| word.trim_end_matches(['.', ',']) == **teen);
        if let Some((teen, number)) = spelt {
            return word.replace(teen, &number.to_string());
        }
        let digits = word.replace(['l', 'I'], "1").replace(['o', 'O'], "0");
        let figure = word.trim_start_matches(char::is_alphabetic);
        match word.strip_suffix(figure).filter(|term| is_a_term(term) && is_a_figure(figure)) {
            Some(term) => format!("{term} {figure}"),
            None if is_a_figure(&digits) && !word.contains("II") => digits,
            None => word.to_owned(),
        }
    };
    let stopped = text.strip_suffix([',', '?']).map(|it| format!("{it}."));
    let words = stopped.as_deref().unwrap_or(text).split(' ');
    Some(join(words.map(tidy), " ")).filter(|meant| meant != text)
}

/// A word that picks cards by their place in a ritual, and `text` without it. Reading stops only
/// later, where the cards turn out to be elsewhere.
fn without_its_place(text: &str) -> Option<(&'static str, String)> {
    ["other", "earlier", "later"].into_iter().find_map(|word| {
        let (before, after) = text.split_once(&format!(" {word} "))?;
        let noun = split(after).into_iter().take(3).find_map(|it| it.term)?;
        let counts = [" each", " every", " per"].iter().any(|it| before.ends_with(it));
        (counts && matches!(noun, "rite" | "card")).then(|| (word, format!("{before} {after}")))
    })
}

/// The fewest words in a row that keep `text` from being one that `reads`.
fn too_much(text: &str, reads: impl Fn(&str) -> bool) -> Option<String> {
    let words = Some(split(text)).filter(|words| words.len() <= MOST_WORDS)?;
    let lengths = 1..=MOST_LEFT_OUT.min(words.len().saturating_sub(1) / 2);
    let mut runs = lengths.flat_map(|length| words.windows(length).enumerate());
    // A number, a type or a word in the middle is seldom there for nothing.
    let may_go = |at: usize, run: &[Word]| {
        let is_strange = |word: &Word| word.term.is_none() && word.number().is_none();
        (at == 0 || at + run.len() == words.len())
            && run.first().is_some_and(is_strange)
            && find(NEEDED, run).is_none()
            && run
                .iter()
                .skip(1)
                .all(|word| !word.has_capital() && (word.is_filler() || word.number().is_none()))
    };
    let (_, run) = runs.find(|(at, run)| {
        let rest = words.iter().take(*at).chain(words.iter().skip(at + run.len()));
        may_go(*at, run) && reads(&as_text(rest))
    })?;
    Some(as_text(run))
}

/// What to say of a text that has these words, in the notation of `plainer.rs`. What stands in
/// quotes reads.
const ADVICE: &[(&str, &str)] = &[
    (
        "if they have more points than you",
        "nothing can be asked about a player after naming them; pick them by it, as in \"Steal 3 from a higher-scoring opponent.\" or \"Each opponent with more points than you loses 1.\"",
    ),
    (
        "that many|much",
        "say what is counted, as in \"Roll a die. Gain 1 for each pip.\" or \"Mill 2. Gain 1 for each card this way.\"",
    ),
    (
        "heads|tails",
        "a coin takes three sentences: \"Flip a coin. If heads, gain 4. If tails, lose 2.\"",
    ),
    (
        "die|dice|d6|d4|d8|roll|rolled|result",
        "a die takes two sentences: \"Roll a die. On a 4 or more, gain 3.\"",
    ),
    (
        "its points|value",
        "say which points, as in \"Reveal the top card. Gain 1 for each printed point of cards this way.\"",
    ),
    (
        "already",
        "a turn's Rites are counted with this one, as in \"Gain 2 if you played at least 2 Rites this turn.\"",
    ),
    (
        "drew|discarded a card this turn",
        "only placed Rites are remembered; the nearest is \"Whenever you discard a card this turn, gain 1.\"",
    ),
    (
        "rites are|must be| different types",
        "count the types, as in \"Gain 3 if there are at least 3 different types.\"",
    ),
    (
        "ingredient's restriction|restrictions",
        "a restriction always holds, and only rarity can be waived: \"Ignores rarity.\"",
    ),
    ("halve|halved|half", "nothing is halved; give a number, as in \"The leader loses 5 points.\""),
    ("refresh|reset the cauldron", "give a number, as in \"Replace up to 3 Ingredients.\""),
    ("all the| other| ingredients", "give a number, as in \"Replace up to 3 Ingredients.\""),
    (
        "affect|affected|immune|shield|shielded|hexproof|prevent",
        "the nearest is \"You are protected until your next turn.\"",
    ),
    ("end of the| game", "nothing is scored at the end of the game, which is a race"),
    ("triple|triples|tripled", "points can only be doubled, as in \"Double the previous Rite.\""),
    (
        "swap|trade|exchange scores|points",
        "scores cannot be swapped; the nearest is \"Steal 3 points from the leader.\"",
    ),
    ("play|cast another|extra ritual", "a turn has any number of rituals already"),
    (
        "after|beyond the first|second",
        "count them all, and take one away: \"Gain 1 for each Rite. Lose 1.\"",
    ),
];

fn advice_on(text: &str) -> Option<&'static str> {
    let words = split(text);
    ADVICE.iter().find(|(pattern, _)| find(pattern, &words).is_some()).map(|(_, advice)| *advice)
}

#[test]
fn every_advised_text_reads() {
    let mut advised = ADVICE.iter().flat_map(|(_, advice)| advice.split('"').skip(1).step_by(2));
    assert_eq!(advised.find(|it| read_phrases::<super::Effect>(it).is_err()), None);
}
