//! Notation. Words become a move or a query here, and a move or a remedy becomes words; nothing
//! below knows of commands or flags.

mod amend;
mod arguments;
mod campaign;
mod card_game;
pub mod completion;
mod context;
mod demo;
mod execute;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod grammar;
mod guesses;
mod history;
mod input;
pub mod manual;
mod opening;
mod options;
mod output;
mod parser;
mod printing;
pub mod remedy;
mod reply;
#[cfg(test)]
mod round_trip;
mod script;
mod scriptable;
mod strays;
#[cfg(test)]
mod tests;
pub mod words;

pub use campaign::spelling::spelled;
pub use card_game::set_args::from_environment as set_from_environment;
pub use card_game::spelling::spelled_record;
pub use context::{Context, Progress, Surroundings};
pub use execute::execute;
pub use grammar::{Command, Screen};
pub use input::shipped_at;
pub use opening::{new_campaign, new_match};
pub use options::Options;
pub use parser::{Line, Missing, Parsed, Parser};
pub use reply::Reply;
