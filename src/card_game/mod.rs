//! The drafting card game's rules: sets and their language, boosters, the engine, bots, and the
//! experiments that judge and tune a set.

pub mod balance;
mod booster;
pub mod bots;
mod check;
mod digest;
mod engine;
mod event;
mod games;
pub mod language;
mod matches;
mod own_words;
mod rarity;
mod record;
mod ritual;
mod score_pad;
mod scoreboard;
mod scores;
mod set;
mod set_glossary;
mod shipped;
mod simulation;
mod standing;
mod type_slips;

pub use booster::{Deal, Dealer, Pack};
pub use engine::{Choice, Move, Offer, OpenRitual, Phase, Purpose, Sight, Table};
pub use event::Event;
pub use language::{Bonus, Effect, Restriction, Type};
pub use matches::{Match, NewMatch};
pub use rarity::Rarity;
pub use record::Record;
pub use ritual::{Answers, Item, Question, Reckoning};
pub use scoreboard::{Deckout, Ending, PerSeat, Rules, Scoreboard, Seat};
use scores::{Chosen, Scores};
pub use set::{Card, Ingredient, IngredientId, Look, Rite, RiteId, Set};
pub use shipped::Shipped;
pub use simulation::{Results, Share, Simulation, TRIAL_GAMES};
pub use standing::Standing;

/// Takes one copy of `card` out of `pile`, and says whether there was one.
#[inline]
pub fn take_one<T: PartialEq>(pile: &mut Vec<T>, card: T) -> bool {
    pile.iter().position(|other| *other == card).map(|at| pile.remove(at)).is_some()
}
