//! The short ways to type cards: numbers, ranges and counts.

use super::Colour;
use crate::base::text::join;

/// `typed` as numbers, ranges and counts with spaces between, if that is all it is.
pub fn as_shorthand(typed: &str) -> Option<String> {
    let spelt_out = [(",", " "), (" whites", "w"), (" white", "w"), (" reds", "r"), (" red", "r")];
    let short = spelt_out.iter().fold(typed.to_owned(), |text, (from, to)| text.replace(from, to));
    let short = join(short.split(' ').flat_map(counts_in), " ");
    let is_short = |part: &str| range(part).is_some() || count(part).is_some();
    (!short.trim().is_empty() && short.split_whitespace().all(is_short)).then_some(short)
}

/// "3w2r" is two counts. Any other word stays whole, or "3w5" would take card 5.
fn counts_in(word: &str) -> Vec<&str> {
    let pieces = Vec::from_iter(word.split_inclusive(['w', 'r', 'W', 'R']));
    if pieces.iter().all(|piece| is_a_count(piece)) { pieces } else { vec![word] }
}

/// A number too big for any card reads as the biggest, which no card has.
fn number(typed: &str) -> Option<u32> {
    let digits = !typed.is_empty() && typed.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| typed.parse().unwrap_or(u32::MAX))
}

/// `12` or `3-7`.
pub fn range(typed: &str) -> Option<(u32, u32)> {
    let typed = typed.trim_start_matches('#');
    let (first, last) = typed.split_once(['-', '–']).unwrap_or((typed, typed));
    Some((number(first.trim())?, number(last.trim())?))
}

/// `2w`, or `1w@Bram`.
pub fn count(typed: &str) -> Option<(usize, Colour, Option<&str>)> {
    let (count, mark) =
        typed.split_once('@').map_or((typed, None), |(count, mark)| (count, Some(mark)));
    let white = count.strip_suffix(['w', 'W']).map(|digits| (digits, Colour::White));
    let (digits, colour) =
        white.or_else(|| Some((count.strip_suffix(['r', 'R'])?, Colour::Red)))?;
    Some((number(digits)? as usize, colour, mark))
}

pub fn is_a_count(word: &str) -> bool {
    count(word).is_some()
}
