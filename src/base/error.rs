//! The one error type: a code for scripts, a cause and what to do instead.

use serde::Serialize;
use std::fmt::Display;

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
    BadFile,
    NewerFormat,
    Conflict,
    Io,
    Cancelled,
}

#[derive(Debug, Clone, thiserror::Error, Serialize)]
#[error("{message}")]
pub struct Error {
    pub code: Code,
    pub message: String,
    pub hint: String,
}

impl Error {
    /// Says where it went wrong: a file, a line.
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Whether it is about a name that was `typed`, and could not be made out.
    pub fn quotes(&self, typed: &str) -> bool {
        matches!(self.code, Code::NotFound | Code::Ambiguous)
            && self.message.contains(&format!("\"{typed}\""))
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }
}

/// An [`Error`] from its code, and format strings for the cause and the hint.
macro_rules! error {
    ($code:ident, $message:literal, $hint:literal $(,)?) => {
        $crate::base::Error {
            code: $crate::base::Code::$code,
            message: format!($message),
            hint: format!($hint),
        }
    };
}

/// Returns an [`error!`].
macro_rules! refuse {
    ($($error:tt)+) => {
        return Err(error!($($error)+))
    };
}
