//! An open campaign or match: moves go in, and are saved together as one step of history.
//! Nothing here knows of a command line or a terminal.

mod amend;
mod blocked;
mod game;
mod log;
mod open;
mod open_result;
mod secrets;
mod sequels;
#[cfg(test)]
mod tests;

pub use amend::{Amended, Departure};
pub use game::{Game, preview};
pub use log::Past;
pub use open::{Mode, Workspace, read, read_as, read_noting};
pub use open_result::OpenResult;
pub use secrets::{View, Viewer};
pub use sequels::{last_to_drop, moves_of, sequels_of};
