//! The command line. Arguments, a script's line and a menu's choice all become the same words,
//! which are parsed into a [`Command`] and run in a [`Context`].

mod campaign;
mod card_game;
mod command;
mod context;
mod documents;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod interactive;
mod output;
mod printing;
mod shell;

use crate::base::{Code, Result};
use command::{Command, Parsed, Parser};
use context::Context;
use output::Reply;
use std::process::ExitCode;

/// Runs the command on the process's command line, and gives its exit status.
pub fn run() -> ExitCode {
    if shell::complete() {
        return ExitCode::SUCCESS;
    }
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let words: Vec<String> =
        arguments.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut context = Context::for_line(&words);
    let reply = match arguments.iter().position(|word| word.to_str().is_none()) {
        Some(at) => {
            let place = at + 1;
            Err(error!(
                Usage,
                "argument {place} is not UTF-8 text", "Check the terminal's encoding."
            ))
        }
        None if context.may_ask() => interactive::run_asking(&mut context, &words),
        None => execute(&mut context, &words),
    };
    match reply.and_then(|reply| context.deliver(reply)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            context.complain(&error);
            ExitCode::from(if error.code == Code::Usage { 2 } else { 1 })
        }
    }
}

/// Parses one line and runs it.
fn execute(context: &mut Context, words: &[String]) -> Result<Reply> {
    match context.parser.parse(words)? {
        Parsed::Help(help) => Ok(context.help(&help)),
        Parsed::Incomplete(error) => Err(error),
        Parsed::Line(line) => context.run(*line, words),
    }
}
