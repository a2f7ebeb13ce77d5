//! Users' text on its way in and out, and small pieces of English.

use super::{Result, limits};
use std::borrow::Cow;
use std::fmt::Display;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// A text as it is kept: within the limit, trimmed, with one spelling of accents and line ends.
pub fn clean(text: &str) -> Result<String> {
    let text = text.trim();
    within_limit(text)?;
    let text: String = unix_lines(text).nfc().collect();
    // A few characters become two.
    within_limit(&text).map(|()| text)
}

/// As [`clean`], for a text that must say something.
pub fn required(text: &str, what: &str) -> Result<String> {
    let text = clean(text)?;
    if text.is_empty() {
        refuse!(Invalid, "{what} is empty", "Write something for it.");
    }
    Ok(text)
}

/// As [`required`], for a name, which is one line with single spaces.
pub fn one_line(text: &str, what: &str) -> Result<String> {
    Ok(join(required(text, what)?.split_whitespace(), " "))
}

pub fn within_limit(text: &str) -> Result<()> {
    limits::TEXT.check(text.chars().count()).map(drop)
}

pub fn unix_lines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Whether a terminal would act on `c`, or reorder the line for it, instead of showing it.
pub fn is_command_char(c: char) -> bool {
    (c.is_control() && c != '\n' && c != '\t')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with a visible sign in place of each character that would command a terminal.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command_char) {
        return text.into();
    }
    let sign = |c: char| match c {
        _ if !is_command_char(c) => c,
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or('\u{fffd}'),
        _ => '\u{fffd}',
    };
    text.chars().map(sign).collect()
}

/// `text` on one line of at most `columns`, ending in … where it was cut.
pub fn shortened(text: &str, columns: usize) -> String {
    let line = harmless(text).replace(['\n', '\t'], " ");
    if line.width() <= columns {
        return line;
    }
    let mut used = 0;
    let kept = line.graphemes(true).take_while(|grapheme| {
        used += grapheme.width();
        used < columns
    });
    kept.chain(["…"]).collect()
}

// Hundreds of callers have an iterator type of their own, so the generic functions below do no
// more than loop. The rest of their work is compiled once.

pub fn join(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    strings(items).join(between)
}

/// "A, B and C", or with another `last` word.
pub fn listed(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    fn list(items: Vec<String>, last: &str) -> String {
        match items.split_last() {
            Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
            _ => items.concat(),
        }
    }
    list(strings(items), last)
}

/// The first `most` items, then how many more there are.
pub fn first_few(items: impl IntoIterator<Item = impl Display>, most: usize) -> Vec<String> {
    let (mut few, mut more) = (Vec::new(), 0_usize);
    for item in items {
        if few.len() < most {
            push_string(&mut few, &item);
        } else {
            more += 1;
        }
    }
    if more > 0 {
        push_string(&mut few, &format_args!("{more} more"));
    }
    few
}

pub fn strings(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    let mut strings = Vec::new();
    for item in items {
        push_string(&mut strings, &item);
    }
    strings
}

#[inline(never)]
fn push_string(strings: &mut Vec<String>, item: &dyn Display) {
    strings.push(item.to_string());
}

/// "1 die", "3 dice", "2 red cards".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    with_noun(count.try_into().unwrap_or(0), noun)
}

fn with_noun(count: u64, noun: &str) -> String {
    let number = grouped(count);
    match noun.strip_suffix("die") {
        _ if count == 1 => format!("1 {noun}"),
        Some(kind) => format!("{number} {kind}dice"),
        None if noun.ends_with("six") => format!("{number} {noun}es"),
        None => match noun.strip_suffix("crisis") {
            Some(kind) => format!("{number} {kind}crises"),
            None => format!("{number} {noun}s"),
        },
    }
}

/// "20,000".
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn unless_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
