//! The role-playing game's rules. A [`Campaign`] is the state; every change is a [`Move`],
//! which [`Campaign::apply`] makes, giving what happened as [`Event`]s.

mod action;
mod card;
mod check;
mod claim;
mod course;
mod danger;
mod event;
mod forecast;
pub mod game;
mod holder;
mod month;
mod moves;
mod pact;
mod pick;
mod play;
mod player;
mod roster;
mod rules;
mod seen;
mod state;

mod story;

pub use action::{Action, Attempt, Difficulty, Opposition, Outcome, RealDice};
pub use card::{Card, CardId, Cards, Colour, Count, Passing, Square, numbers};
pub use course::Pending;
pub use danger::{Cause, Crisis, CrisisId, DangerRoll, RealSixes, Share};
pub use event::Event;
pub use forecast::Forecast;
pub use holder::{Holder, Name};
pub use moves::Move;
pub use pact::{Pact, PactId};
pub use pick::Picker;
use play::Play;
pub use player::{Player, Status};
pub use roster::RosterRow;
pub use rules::{PerPlayer, Roller, Rules};
pub use seen::{Made, Numbering, Seen, Series};
pub use state::Campaign;

pub use story::Moment;
