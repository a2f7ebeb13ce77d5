//! Writing a command so that a shell and a script both read it back.

use crate::base::text::{join, strings};
use crate::command::Options;
use std::fmt::Display;
use std::ops::RangeInclusive;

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

    /// For an argument that takes a negative number without `--` before it.
    pub fn values_or_numbers(mut self, values: Vec<String>) -> Self {
        let is_safe = |value: &String| !value.starts_with('-') || value.parse::<i64>().is_ok();
        self.values.extend(values);
        if self.values.iter().all(is_safe) {
            self.head.append(&mut self.values);
        }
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

    /// About the campaign or the match that `options` name, and not the folder's current one.
    pub fn about(mut self, options: &Options) -> Self {
        let head: Vec<&str> = self.head.iter().map(String::as_str).collect();
        let named = match head.as_slice() {
            ["new" | "use" | "set", ..] | ["match", "new" | "use", ..] => return self,
            ["match", ..] => Self::default().options("m", &options.which_match),
            _ => Self::default().options("c", &options.campaign),
        };
        self.head = [named.options, self.head].concat();
        self
    }

    /// As it is typed in a shell.
    pub fn command(&self) -> String {
        format!("coven {}", self.line())
    }
}

/// The word that stands between the commands of one amendment.
pub const AND_THEN: &str = ";";

/// The `commands` as `amend` takes them, one after another.
pub fn in_turn(commands: impl IntoIterator<Item = impl Display>) -> String {
    join(commands, &format!(" {} ", quoted(AND_THEN)))
}

pub fn amendment(
    steps: &RangeInclusive<u32>,
    commands: impl IntoIterator<Item = impl Display>,
) -> String {
    let last = (steps.end() > steps.start()).then(|| format!("-{}", steps.end()));
    format!("amend {}{} {}", steps.start(), last.unwrap_or_default(), in_turn(commands))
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
        shell_escape::unix::escape(word.into()).replace('\n', LINE_BREAK)
    }
}

/// It has quotes of its own, by which a script knows it from a quote left open.
const LINE_BREAK: &str = "'\"\n\"'";

/// A `command` for a row of a screen, where a line break would pass for a space.
pub fn on_one_line(command: &str) -> String {
    command.replace(LINE_BREAK, "↵")
}
