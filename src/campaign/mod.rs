//! The role-playing game's rules. A [`Campaign`] is the state; every change is a [`Move`],
//! which [`Campaign::apply`] makes, giving what happened as [`Event`]s.

mod action;
mod card;
mod check;
mod claim;
mod course;
mod danger;
mod ending;
mod event;
mod forecast;
pub mod game;
mod holder;
pub mod ideas;
mod month;
mod moves;
mod notes;
mod pact;
mod pick;
mod play;
mod player;
mod prep;
mod roster;
mod rules;
mod search;
mod seen;
mod state;
mod town;

mod story;

pub use action::{Action, Attempt, Difficulty, Opposition, Outcome, RealDice};
pub use card::{Card, CardId, Cards, Colour, Count, Passing, Square, numbers};
pub use course::Pending;
pub use danger::{Cause, Crisis, CrisisId, DangerRoll, NewCrisis, RealSixes, Share};
pub use ending::Fate;
pub use event::Event;
pub use forecast::Forecast;
pub use holder::{Holder, Name};
pub use moves::Move;
pub use notes::{Note, NoteId};
pub use pact::{Pact, PactId};
pub use pick::Picker;
use play::Play;
pub use player::{Player, Status};
pub use prep::{Edit, PrepEdit, PrepId, PrepKind, Prepared};
pub use roster::RosterRow;
pub use rules::{PerPlayer, Roller, Rules};
pub use search::{TextKind, Written};
pub use seen::{Made, Numbering, Seen, Series};
pub use state::Campaign;
pub use town::{TownEdit, TownEntry, TownId, TownKind};

pub use story::Moment;
