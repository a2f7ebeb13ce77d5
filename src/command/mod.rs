//! Notation: words into moves and queries, and moves and remedies back into words.

pub mod remedy;
pub mod words;
