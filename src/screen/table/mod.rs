//! `coven table`: the GM's screen.

mod amending;
mod book;
mod deed;
mod doing;
mod draw;
mod keys;
mod menus;
mod sequels;
mod state;

pub use state::Table;
