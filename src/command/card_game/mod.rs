//! The card game's commands.

pub mod boosters;
pub mod matches;
pub mod sets;
pub mod simulate;
