//! The card game's commands.

pub mod boosters;
pub mod matches;
pub mod set_args;
pub mod set_export;
pub mod sets;
pub mod simulate;
