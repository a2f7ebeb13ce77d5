//! A command as words.

mod read;
mod write;

pub use read::{Entry, command, entries, split, without_name};
pub use write::{Words, on_one_line, quoted};
