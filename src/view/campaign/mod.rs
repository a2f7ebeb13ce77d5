//! The role-playing game's reports.

mod amendment;
mod brief;
mod cards;
mod chances;
mod change;
mod epilogue;
mod events;
mod found;
mod game;
mod ideas;
mod lists;
mod markdown;
mod players;
mod prose;
mod recap;
mod rolls;
mod squares;
mod status;
mod town;
mod transcript;

pub use amendment::AmendmentReport;
pub use brief::Brief;
pub use cards::CardList;
pub use chances::OddsReport;
pub use epilogue::Epilogue;
pub use found::{Found, Notes};
pub use game::GameReport;
pub use ideas::{Ideas, Kinds};
pub use lists::{CampaignRow, Campaigns, Crises, HouseRuleList, Pacts, RulesChanged};
pub use players::{PlayerSheet, Players};
pub use recap::Recap;
pub use squares::card_grid;
pub use status::Status;
pub use town::{Drawer, TownReport};
pub use transcript::{Ran, Transcript};
