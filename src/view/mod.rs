//! What a person or a script is shown. A report is a struct: JSON is derived from it, and its
//! wording is a [`Page`].

pub mod campaign;
pub mod card_game;
mod chance;
pub mod files;
pub mod history;
mod house_rules;
mod layout;
mod page;
pub mod printing;
mod report;
mod spreadsheet;

pub use chance::{bar, percent};
pub use house_rules::HouseRuleList;
pub use layout::{Advice, Layout, Line, next_labels};
pub use page::{Grid, Page, Tone};
pub use report::{Changed, Failure, Narrated, Report, json_text, refusal};
