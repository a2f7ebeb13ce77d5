//! The Game: the monthly bidding game against the Others.

mod bidding;
mod deal;
mod phases;
mod showdown;
mod state;
#[cfg(test)]
mod tests;
mod voting;

pub use bidding::Payment;
pub use deal::{Bargain, Hand};
pub use showdown::{Ending, Split};
pub use state::{Game, Phase, Seat, Stance};
pub use voting::{GameRule, Governs, RuleId};
