//! The questions that lead to each move, as data that a prompt or a screen can draw.
//!
//! A form is a function of the state and the answers so far. Running it gives its fields and, once
//! the answers are enough, its moves. It is run again after every answer.

mod answers;
pub mod cards;
mod choices;
pub mod danger;
mod field;
pub mod game;
mod ideas;
mod list;
pub mod matches;
pub mod opening;
pub mod people;
pub mod prep;
mod questions;
#[cfg(test)]
pub mod random;
mod reopen;
pub mod scene;
pub mod stakes;
pub mod story;
pub mod town;
pub mod typed_scores;

pub use answers::Answers;
pub use field::{Choice, Field, Kind, Need};
pub use ideas::Offer;
pub use list::{ALL, for_next};
pub use questions::{Filled, Form, Questions, TownForm};
pub use reopen::{answers_for, for_move};
