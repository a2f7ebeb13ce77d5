//! A command line as words: how a script's line is split, and how words are shown to be typed.

use super::Result;
use super::text::join;
use std::iter::Peekable;
use std::str::Chars;

/// Splits at spaces. A quote opens a string only where a word or a value starts, so `Meg's` is a
/// word; nothing is expanded, and `#` is text.
pub fn split(line: &str) -> Result<Vec<String>> {
    let mut chars = line.chars().peekable();
    let mut words = Vec::new();
    loop {
        while chars.next_if(|c| c.is_whitespace()).is_some() {}
        if chars.peek().is_none() {
            return Ok(words);
        }
        let mut word = String::new();
        while let Some(c) = chars.next_if(|c| !c.is_whitespace()) {
            let at_start = word.is_empty() || word.ends_with([',', '=']);
            match closers(c).filter(|_| at_start) {
                Some(closers) => read_string(&mut chars, closers, &mut word)?,
                None => word.push(c),
            }
        }
        words.push(word);
    }
}

/// The words of a command, which may be typed with or without a leading `coven`.
pub fn command(line: &str) -> Result<Vec<String>> {
    let mut words = split(line)?;
    if words.first().is_some_and(|first| first == "coven") {
        words.remove(0);
    }
    Ok(words)
}

/// What closes the string that `c` opens. Word processors curl quotes unasked.
fn closers(c: char) -> Option<&'static [char]> {
    match c {
        '"' => Some(&['"']),
        '“' | '„' => Some(&['”', '“', '"']),
        '\'' => Some(&['\'']),
        '‘' => Some(&['’', '\'']),
        _ => None,
    }
}

fn read_string(chars: &mut Peekable<Chars<'_>>, closers: &[char], word: &mut String) -> Result<()> {
    let double = closers.contains(&'"');
    while let Some(c) = chars.next() {
        let mut ahead = chars.clone();
        let (next, after) = (ahead.next(), ahead.find(|c| !c.is_whitespace()));
        if double && c == '\\' && next == Some('"') && after.is_some() {
            word.extend(chars.next());
        } else if !closers.contains(&c) {
            word.push(c);
        } else if next.is_none_or(|next| next.is_whitespace() || next == ',' || next == '=') {
            return Ok(());
        } else if double {
            refuse!(
                Usage,
                "a quote ends in the middle of a word",
                "For a quote inside a string, write \\\" or put the string in single quotes."
            );
        } else {
            word.push(c);
        }
    }
    refuse!(Usage, "a quote is never closed", "Close it on the same line.")
}

/// `word` as it is typed in a shell or a script.
pub fn quoted(word: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "-_.,:/=@+".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        word.to_owned()
    } else if word.contains(['"', '\\', '$', '`', '!']) && !word.contains('\'') {
        format!("'{word}'")
    } else {
        format!("\"{}\"", word.replace('"', "\\\""))
    }
}

pub fn line(words: &[String]) -> String {
    join(words.iter().map(|word| quoted(word)), " ")
}
