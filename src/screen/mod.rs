//! The full-screen programs: the GM's table, the players' screen and the match.
//!
//! They hold no rules. Keys become typed moves, and every frame is drawn from the file as it is.

mod card_table;
mod command_line;
mod desk;
mod editor;
mod form_answer;
mod form_pane;
mod form_rows;
mod form_view;
mod input;
mod list;
mod look;
mod picture;
mod program;
mod reader;
mod seats;
mod table;
mod terminal;
mod town;
mod watch;

use crate::base::Result;
use crate::command::{Options, Screen};

/// Takes the terminal until the user leaves.
pub fn run(screen: &Screen, options: Options, colour: bool) -> Result<()> {
    match screen {
        Screen::Table => terminal::run(&mut table::Table::new(options), colour),
        Screen::Watch(viewer) => terminal::run(&mut watch::Watch::new(options, viewer)?, colour),
        Screen::Match => terminal::run(&mut card_table::CardTable::new(options), colour),
    }
}
