//! Splitting a script into commands, and a command into words.

use crate::base::Result;
use std::iter::Peekable;
use std::str::Chars;

pub enum Entry<'a> {
    Comment(&'a str),
    Command(Result<Vec<String>>),
}

/// A script's comments and commands, with their lines. A command is one line, unless it has a
/// line break as [`super::quoted`] writes one.
pub fn entries(script: &str) -> impl Iterator<Item = (usize, Entry<'_>)> {
    let mut lines = (1..).zip(script.lines()).peekable();
    std::iter::from_fn(move || {
        let (number, line) = lines.find(|(_, line)| !line.trim().is_empty())?;
        if let Some(comment) = line.trim().strip_prefix('#') {
            return Some((number, Entry::Comment(comment.trim())));
        }
        let mut text = line.to_owned();
        while text.ends_with("'\"")
            && let Some((_, more)) = lines.next_if(|(_, more)| more.starts_with("\"'"))
        {
            text.extend(["\n", more]);
        }
        Some((number, Entry::Command(command(&text))))
    })
}

/// The words of a command, which may be typed with or without a leading `coven`.
pub fn command(line: &str) -> Result<Vec<String>> {
    Ok(without_name(&split(line)?).to_vec())
}

pub fn without_name(words: &[String]) -> &[String] {
    match words {
        [first, rest @ ..] if first == "coven" => rest,
        _ => words,
    }
}

enum Fault {
    Unclosed,
    EndsInAWord,
}

/// Splits at spaces. A quote opens a string only at the start of a word or after `--flag=`, so
/// `Meg's` is a word; nothing is expanded, and `#` is text.
pub fn split(line: &str) -> Result<Vec<String>> {
    // `\"` is a quote, unless the line only makes sense if it ends a Windows path.
    let words = split_with(line, true).or_else(|fault| split_with(line, false).map_err(|_| fault));
    words.map_err(|fault| match fault {
        Fault::Unclosed => {
            error!(Usage, "a quote is never closed", "Close it on the same line.")
        }
        Fault::EndsInAWord => error!(
            Usage,
            "a quote ends in the middle of a word",
            "For a quote inside a string, write \\\" or put the string in single quotes."
        ),
    })
}

fn split_with(line: &str, escapes: bool) -> Result<Vec<String>, Fault> {
    let mut chars = line.chars().peekable();
    let mut words = Vec::new();
    loop {
        while chars.next_if(|c| c.is_whitespace()).is_some() {}
        if chars.peek().is_none() {
            return Ok(words);
        }
        let mut word = String::new();
        while let Some(c) = chars.next_if(|c| !c.is_whitespace()) {
            let at_start = word.is_empty() || (word.starts_with("--") && word.ends_with('='));
            if at_start && !closers(c).is_empty() {
                read_string(&mut chars, c, escapes, &mut word)?;
            } else {
                word.push(c);
            }
        }
        words.push(word);
    }
}

/// What closes the string that `c` opens, if it opens one. Word processors curl quotes unasked.
fn closers(c: char) -> &'static [char] {
    match c {
        '"' => &['"'],
        '“' | '„' => &['”', '“', '"'],
        '\'' => &['\''],
        '‘' => &['’', '\''],
        _ => &[],
    }
}

fn read_string(
    chars: &mut Peekable<Chars<'_>>,
    opener: char,
    escapes: bool,
    word: &mut String,
) -> Result<(), Fault> {
    let (closers, double) = (closers(opener), closers(opener).contains(&'"'));
    while let Some(c) = chars.next() {
        let ahead: [Option<char>; 4] = {
            let mut ahead = chars.clone();
            std::array::from_fn(|_| ahead.next())
        };
        match (c, ahead) {
            ('\\', [Some('"'), ..]) if escapes && double => word.extend(chars.next()),
            // How a shell's single quotes hold an apostrophe, and how bash's hold a `!`.
            ('\'', [Some('\\'), Some(held @ ('\'' | '!')), Some('\''), _]) if opener == '\'' => {
                word.push(held);
                chars.nth(2);
            }
            ('\'', [Some('"'), Some('\n'), Some('"'), Some('\'')]) if opener == '\'' => {
                word.push('\n');
                chars.nth(3);
            }
            _ if !closers.contains(&c) => word.push(c),
            (_, [next, ..]) if next.is_none_or(|c| c.is_whitespace() || c == ',' || c == '=') => {
                return Ok(());
            }
            _ if double => return Err(Fault::EndsInAWord),
            _ => word.push(c),
        }
    }
    Err(Fault::Unclosed)
}
