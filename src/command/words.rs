//! A command line as words: how a script's line is split, and how words are shown to be typed.

use crate::base::Result;
use crate::base::text::join;
use crate::base::words::quoted;
use std::iter::Peekable;
use std::str::Chars;

/// Splits at spaces. A quote opens a string only at the start of a word or after `--flag=`, so
/// `Meg's` is a word; nothing is expanded, and `#` is text.
pub fn split(line: &str) -> Result<Vec<String>> {
    // `\"` is a quote, unless the line only makes sense if it ends a Windows path.
    split_with(line, true).or_else(|error| split_with(line, false).map_err(|_| error))
}

fn split_with(line: &str, escapes: bool) -> Result<Vec<String>> {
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
            match closers(c).filter(|_| at_start) {
                Some(closers) => read_string(&mut chars, closers, escapes, &mut word)?,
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

fn read_string(
    chars: &mut Peekable<Chars<'_>>,
    closers: &[char],
    escapes: bool,
    word: &mut String,
) -> Result<()> {
    let double = closers.contains(&'"');
    while let Some(c) = chars.next() {
        let next = chars.peek().copied();
        if escapes && double && c == '\\' && next == Some('"') {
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

pub fn line(words: &[String]) -> String {
    join(words.iter().map(|word| quoted(word)), " ")
}

/// `--name value`, spelt so that the value cannot be taken for a flag.
pub fn option(name: &str, value: impl ToString) -> Vec<String> {
    match value.to_string() {
        value if value.starts_with('-') => vec![format!("--{name}={value}")],
        value => vec![format!("--{name}"), value],
    }
}

/// A command's words, in an order in which no value can be taken for a flag.
pub fn assembled(head: &[String], values: &[String], options: &[String]) -> Vec<String> {
    if values.iter().any(|value| value.starts_with('-')) {
        [head, options, &["--".to_owned()], values].concat()
    } else {
        [head, values, options].concat()
    }
}

/// A command being written, in an order in which no value can be taken for a flag.
#[derive(Default)]
pub struct Words {
    head: Vec<String>,
    values: Vec<String>,
    options: Vec<String>,
}

impl Words {
    /// `head` is fixed words, with spaces between.
    pub fn of(head: &str) -> Self {
        Self { head: head.split_whitespace().map(str::to_owned).collect(), ..Self::default() }
    }

    pub fn value(self, value: impl ToString) -> Self {
        self.values([value])
    }

    pub fn values(mut self, values: impl IntoIterator<Item = impl ToString>) -> Self {
        self.values.extend(values.into_iter().map(|value| value.to_string()));
        self
    }

    pub fn flag(mut self, name: &str, is_set: bool) -> Self {
        self.options.extend(is_set.then(|| format!("--{name}")));
        self
    }

    pub fn option(self, name: &str, value: impl ToString) -> Self {
        self.options(name, [value])
    }

    /// `--name value` for each of `values`, of which there may be none.
    pub fn options(mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        self.options.extend(values.into_iter().flat_map(|value| option(name, value)));
        self
    }

    /// As the log has it, and a script.
    pub fn line(&self) -> String {
        line(&assembled(&self.head, &self.values, &self.options))
    }

    /// As it is typed in a shell.
    pub fn command(&self) -> String {
        format!("coven {}", self.line())
    }
}
