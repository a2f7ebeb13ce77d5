//! The drafting card game's rules: sets, boosters, the engine, bots and simulation.

mod booster;
pub mod bots;
mod check;
mod engine;
mod event;
mod matches;
mod rarity;
mod ritual;
mod scoreboard;
mod set;
mod simulation;
mod standing;
mod vocabulary;

pub use booster::{Deal, Dealer, Pack};
pub use engine::{Move, Phase, Sight, Table};
pub use event::Event;
pub use matches::Match;
pub use rarity::Rarity;
pub use ritual::{Item, Ritual};
pub use scoreboard::{Ending, Rules, Scoreboard, Seat};
pub use set::{Ingredient, IngredientId, Look, Rite, RiteId, Set};
pub use simulation::{Results, Share, Simulation};
pub use standing::{Record, Standing};
pub use vocabulary::{Bonus, Effect, Restriction, Type};
