//! The one error type: a code for scripts, a cause and what to do instead.

use super::Remedy;
use serde::Serialize;
use std::fmt::{Arguments, Display};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Scripts branch on these names, so each is a promise (`docs/scripting.md`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    Usage,
    Invalid,
    NotFound,
    Ambiguous,
    Exists,
    Limit,
    Illegal,
    NotStarted,
    Pending,
    Over,
    RollNeeded,
    VoteTied,
    ShortOfCards,
    NoHistory,
    CannotReplay,
    BadFile,
    NewerFormat,
    Conflict,
    Io,
    Cancelled,
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: Code,
    pub message: String,
    /// What to do, in words that hold in a shell and on a screen alike.
    pub hint: String,
    pub remedies: Vec<Remedy>,
}

impl Error {
    /// For [`error!`]. Out of line, since it is called from hundreds of places and seldom run.
    #[cold]
    #[inline(never)]
    pub fn new(code: Code, message: Arguments<'_>, hint: Arguments<'_>) -> Self {
        Self { code, message: message.to_string(), hint: hint.to_string(), remedies: Vec::new() }
    }

    /// Says where it went wrong: a file, a line.
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    /// The command was whole, and the rules want one thing more that could be asked for.
    pub fn wants_an_answer(&self) -> bool {
        matches!(self.code, Code::RollNeeded | Code::VoteTied)
    }

    /// Adds things that would help.
    #[cold]
    pub fn with(mut self, remedies: impl IntoIterator<Item = impl Into<Remedy>>) -> Self {
        for remedy in remedies {
            self.remedies.push(remedy.into());
        }
        self
    }
}

/// An [`Error`] from its code, a format string for the cause, and what to do: a format string,
/// remedies, or both.
macro_rules! error {
    ($code:ident, $message:literal, $hint:literal $(, $remedy:expr)* $(,)?) => {
        $crate::base::Error::new(
            $crate::base::Code::$code,
            format_args!($message),
            format_args!($hint),
        )$(.with([$remedy]))*
    };
    ($code:ident, $message:literal $(, $remedy:expr)* $(,)?) => {
        error!($code, $message, "" $(, $remedy)*)
    };
}

/// Returns an [`error!`].
macro_rules! refuse {
    ($($error:tt)+) => {
        return Err(error!($($error)+))
    };
}
