//! A command-line companion for the game master of the two tabletop games called Coven.
//!
//! The command line is the public interface; `docs/architecture.md` has the map of the modules.

#![forbid(unsafe_code)]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]
#![warn(clippy::indexing_slicing, clippy::string_slice, clippy::print_stdout, clippy::print_stderr)]

#[macro_use]
mod base;
mod campaign;
mod card_game;
mod command;
mod dice;
mod form;
mod import;
mod print;
mod screen;
mod shell;
mod store;
mod view;
mod workspace;

#[cfg(fuzzing)]
pub use command::fuzzing;
pub use shell::run;
