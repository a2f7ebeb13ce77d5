//! The role-playing game's commands. Each finds what its names mean, and gives a move or a report.

pub mod action;
pub mod cards;
pub mod danger;
pub mod game;
pub mod ideas;
pub mod notes;
pub mod players;
pub mod reading;
pub mod setup;
pub mod spelling;
pub mod story;
pub mod town;
