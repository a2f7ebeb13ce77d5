//! The seeded source of chance, and exact odds.

mod compare;
mod spread;
mod stream;

pub use compare::{Compare, Odds};
pub use spread::{ALL_BUT_CERTAIN, Spread, never_rounded_off};
pub use stream::{Dice, Face, Key, Stream, fresh_seed};
