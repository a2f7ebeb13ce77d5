//! The card game's commands.

mod balance;
pub mod boosters;
pub mod matches;
mod moves;
pub mod rule_args;
pub mod score;
pub mod set_args;
pub mod set_export;
pub mod sets;
pub mod simulate;
pub mod spelling;
