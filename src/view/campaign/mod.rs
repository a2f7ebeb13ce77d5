//! The role-playing game's reports.

mod amendment;
mod cards;
mod chances;
mod change;
mod events;
mod game;
mod lists;
mod players;
mod recap;
mod rolls;
mod squares;
mod status;
mod transcript;

pub use amendment::AmendmentReport;
pub use cards::CardList;
pub use chances::OddsReport;
pub use game::GameReport;
pub use lists::{CampaignRow, Campaigns, Crises, HouseRuleList, Pacts, RulesChanged};
pub use players::{PlayerSheet, Players};
pub use recap::Recap;
pub use squares::card_grid;
pub use status::Status;
pub use transcript::{Ran, Transcript};
