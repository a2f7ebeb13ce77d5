//! The card game's reports.

mod balance;
mod events;
mod lists;
mod matches;
mod next_move;
mod packs;
mod problems;
mod reckoning;
mod set_file;
mod sets;
mod simulation;
#[cfg(test)]
mod tests;
mod tuning;
mod turn;

pub use balance::BalanceReport;
pub use lists::{MatchRow, Matches, SetRow, Sets};
pub use matches::MatchReport;
pub use packs::{PackFormat, Packs};
pub use problems::{Blame, Judged, longer_target, too_short};
pub use reckoning::{ReckoningReport, item_grid};
pub use set_file::{set_csv, set_toml};
pub use sets::{SetCheck, SetExport, SetReport};
pub use simulation::SimulationReport;
pub use tuning::TuneReport;
