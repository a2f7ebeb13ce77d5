//! The card game's reports.

mod events;
mod matches;
mod packs;
mod set_file;
mod sets;
mod simulation;

pub use events::Reckoning;
pub use matches::MatchReport;
pub use packs::{PackFormat, Packs};
pub use set_file::{set_csv, set_toml};
pub use sets::{SetCheck, SetExport, SetReport};
pub use simulation::SimulationReport;
