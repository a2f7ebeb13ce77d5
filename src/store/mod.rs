//! Documents on disk: finding, locking, loading, saving, history and undo.

mod diff;
mod document;
mod edit;
pub mod files;
mod history;
pub mod locate;
mod save;
mod undo;

pub use document::{Document, Draft};
pub use edit::inline as toml_line;
pub use history::{Step, StepKind};
pub use save::{Locked, Store};
pub use undo::Recovered;
