//! The card game's reports.

mod events;
mod matches;
mod packs;
mod sets;
mod simulation;

pub use events::Reckoning;
pub use matches::MatchReport;
pub use packs::{PackFormat, Packs};
pub use sets::{SetCheck, SetExport, SetReport};
pub use simulation::SimulationReport;
