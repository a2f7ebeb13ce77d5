//! Documents on disk: finding, locking, loading, saving, history and undo.

mod diff;
mod document;
mod edit;
pub mod export;
pub mod files;
mod history;
pub mod locate;
mod save;
mod step;
mod undo;

pub use document::{Document, Draft};
pub use edit::inline as toml_line;
pub use save::{Locked, Store};
pub use step::{Amendment, Change, Logged, Revision, StepKind};
pub use undo::{Moved, Recovered};
