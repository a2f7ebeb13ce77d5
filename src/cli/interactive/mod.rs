//! Asking instead of refusing: prompts for what a command lacks, `coven table`, and `match play`.
//!
//! Nothing here changes anything itself. It gathers the words of a command, and runs them as the
//! command line would.

mod action_form;
mod ask;
mod characters;
mod form;
mod game_forms;
mod line_editor;
mod match_moves;
mod match_play;
mod menu;
mod missing;
mod screen;
mod table;
mod terminal;

pub use match_play::play_match;
pub use table::Table;

use super::{Context, Parsed, Reply};
use crate::base::{Code, Result};
use ask::Ask;

/// Runs a command in a terminal, asking for whatever it turns out to need.
pub fn run_asking(context: &mut Context, words: &[String]) -> Result<Reply> {
    let needs_an_answer = |code: Code| matches!(code, Code::RollNeeded | Code::VoteTied);
    match context.parser.parse(words)? {
        Parsed::Help(help) => return Ok(context.help(&help)),
        Parsed::Incomplete(_) => {}
        Parsed::Line(line) => {
            let is_script = line.command.reaches_outside_a_script();
            match context.run(*line, words) {
                Err(error) if needs_an_answer(error.code) && !is_script => {}
                done => return done,
            }
        }
    }
    let mut ask = Ask::new(context.output.side_look);
    form::perform(&mut ask, context, words, false).map(|(_, reply)| reply)
}
