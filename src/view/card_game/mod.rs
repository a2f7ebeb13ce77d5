//! The card game's reports.

mod events;
mod matches;
mod packs;
mod sets;
mod simulation;

pub use events::Reckoning;
pub use matches::{MatchReport, rite_line};
pub use packs::{Layout, Packs};
pub use sets::SetReport;
pub use simulation::SimulationReport;
