//! A command as words: how a script is split into them, and how they are written to be pasted.

use crate::base::Result;
use crate::base::text::{join, strings};
use std::fmt::Display;
use std::iter::Peekable;
use std::str::Chars;

pub enum Entry<'a> {
    Comment(&'a str),
    Command(Result<Vec<String>>),
}

/// A script's comments and commands, with their lines. A command is one line, unless it has a
/// line break as [`quoted`] writes one.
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

    /// One more word that is not taken for a flag, whatever it starts with: a negative number.
    pub fn word(mut self, word: impl Display) -> Self {
        self.head.push(word.to_string());
        self
    }

    pub fn value(self, value: impl Display) -> Self {
        self.values([value])
    }

    pub fn values(mut self, values: impl IntoIterator<Item = impl Display>) -> Self {
        self.values.append(&mut strings(values));
        self
    }

    pub fn flag(mut self, name: &str, is_set: bool) -> Self {
        self.options.extend(is_set.then(|| format!("--{name}")));
        self
    }

    pub fn option(self, name: &str, value: impl Display) -> Self {
        self.options(name, [value])
    }

    /// `--name value` for each of `values`, of which there may be none.
    pub fn options(self, name: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        self.with_options(name, strings(values))
    }

    fn with_options(mut self, name: &str, values: Vec<String>) -> Self {
        let flag = if name.len() == 1 { format!("-{name}") } else { format!("--{name}") };
        for value in values {
            if value.starts_with('-') {
                self.options.push(format!("{flag}={value}"));
            } else {
                self.options.extend([flag.clone(), value]);
            }
        }
        self
    }

    /// As the log has it, and a script.
    pub fn line(&self) -> String {
        let Self { head, values, options } = self;
        let looks_like_a_flag = |value: &String| value.starts_with('-') && value != "-";
        let words = match values.iter().any(looks_like_a_flag) {
            true => [head, options, &vec!["--".to_owned()], values].map(Vec::as_slice).concat(),
            false => [head, values, options].map(Vec::as_slice).concat(),
        };
        join(words.iter().map(|word| quoted(word)), " ")
    }

    /// As it is typed in a shell.
    pub fn command(&self) -> String {
        format!("coven {}", self.line())
    }
}

/// `word`, so that a POSIX shell and a script both read it back as it is.
pub fn quoted(word: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "-_.,:/=@+".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(plain) {
        word.to_owned()
    } else if !word.contains(['"', '\\', '$', '`', '!', '\n']) {
        // Easier to read round an apostrophe, and Windows' shells take it too.
        format!("\"{word}\"")
    } else {
        // A line break gets quotes of its own, by which a script knows it from a quote left open.
        shell_escape::unix::escape(word.into()).replace('\n', "'\"\n\"'")
    }
}
