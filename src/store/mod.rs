//! Documents on disk: finding, locking, loading, saving, history and undo.

mod diff;
mod document;
mod edit;
pub mod export;
pub mod files;
mod fold;
mod head;
mod history;
mod known_lines;
pub mod locate;
mod open;
mod recover;
mod renamed;
mod resume;
mod save;
mod step;
mod style;
mod undo;

pub use document::{Document, Draft};
pub use edit::{entry as toml_entry, key as toml_key};
pub use open::{Locked, Store};
pub use recover::Recovered;
pub use save::Written;
pub use step::{Amendment, Change, Fate, Logged, Revision, StepKind};
pub use undo::Moved;
