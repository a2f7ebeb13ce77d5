//! People's files, as they really save them: bytes into text, text into rows, rows into cards.

mod card_list;
mod decode;
mod headers;
mod mapping;
pub mod roster;
mod rows;
pub mod set_file;
pub mod toml_file;

pub use decode::{decode, read_all, read_file};
pub use mapping::Mapping;
pub use rows::formula_guard;

use crate::base::Error;
use crate::base::text::{counted, join};
use serde::Serialize;

/// How many of a file's faults are listed.
const MOST_FAULTS: usize = 50;

/// A fault or a warning, with the line that it is about.
#[derive(Debug, Clone, Serialize)]
pub struct Remark {
    pub line: Option<usize>,
    pub message: String,
}

impl Remark {
    fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into() }
    }
}

impl std::fmt::Display for Remark {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// All of a file's faults as one error.
fn faulty(mut faults: Vec<Remark>) -> Error {
    faults.sort_by_key(|fault| fault.line.unwrap_or(usize::MAX));
    let listed = join(faults.iter().take(MOST_FAULTS), "\n  ");
    let hint = "Mend the file, and try again.";
    match faults.len() {
        1 => error!(BadFile, "{listed}", "{hint}"),
        ..MOST_FAULTS => {
            let count = counted(faults.len(), "fault");
            error!(BadFile, "{count}\n  {listed}", "{hint}")
        }
        _ => error!(BadFile, "the first {MOST_FAULTS} faults\n  {listed}", "{hint}"),
    }
}
