//! What a die shows, as designers write it: "On a 4+", "If you roll 1-3".

use super::plainer::find;
use super::words::{Word, as_text, split};

const OPENINGS: [&str; 3] = [
    "^ on a|an| roll| of|",
    "^ if you roll|rolled a|an|",
    "^ if the result|roll|die is|shows a|an|",
];

/// Of a result, as in "5 or a 6".
const MOST_WORDS: usize = 4;

/// With such an opening turned into a condition on the pips.
pub fn with_pips(words: Vec<Word>) -> Vec<Word> {
    let reworded = || {
        let opening = OPENINGS.iter().find_map(|opening| find(opening, &words))?;
        let rest = words.get(opening.end..)?;
        (1..=MOST_WORDS).rev().find_map(|length| {
            let (result, orders) = rest.split_at_checked(length)?;
            let opening = split(&format!("if {}", condition(&as_text(result))?));
            Some([&opening, orders].concat())
        })
    };
    reworded().unwrap_or(words)
}

fn condition(result: &str) -> Option<String> {
    let number = |word: &str| Word::new(word).number();
    let result = result.replace(['-', '–'], " to ").replace('+', " or more");
    Some(match *Vec::from_iter(result.split_whitespace()) {
        [one] => format!("exactly {} pips", number(one)?),
        [least, "or", "more" | "higher" | "above" | "better"] => {
            format!("at least {} pips", number(least)?)
        }
        [most, "or", "less" | "lower" | "below" | "under"] | ["1", "to", most] => {
            format!("at most {} pips", number(most)?)
        }
        [one, "or", other] | [one, "or", "a", other] => {
            format!("exactly {} pips or exactly {} pips", number(one)?, number(other)?)
        }
        [least, "to", most] if number(least) < number(most) => {
            format!("at least {} pips and at most {} pips", number(least)?, number(most)?)
        }
        _ => return None,
    })
}
