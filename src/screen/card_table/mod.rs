//! `coven match play`: the card game's screen.

mod board;
mod cards;
mod draw;
mod driving;
mod forms;
mod half_typed;
mod keys;
mod news;
mod pile;
mod seat_view;
mod state;
mod turn;
mod typed;
mod typed_line;

pub use state::CardTable;
