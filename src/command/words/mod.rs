//! A command as words.

mod read;
mod write;

pub use read::{Entry, command, entries, split, without_name};
pub use write::{AND_THEN, Words, amendment, in_turn, on_one_line, quoted};
