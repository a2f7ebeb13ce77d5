//! Running a parsed line.

use super::{Command, Context, Line, Reply, amend, demo, files, manual, script};
use crate::base::Result;
use crate::campaign::Campaign;

pub fn execute(line: Line, context: &mut Context) -> Result<Reply> {
    context.words = line.words;
    match line.command {
        Command::Scriptable(command) => command.run(context),
        Command::Demo => demo::run(context),
        Command::Use(command) => command.run::<Campaign>(context),
        Command::Undo(steps) => steps.undo::<Campaign>(context),
        Command::Redo(steps) => steps.redo::<Campaign>(context),
        Command::Log(command) => command.run::<Campaign>(context),
        Command::Amend { step, .. } => amend::run(step, line.instead, context),
        Command::Check => files::check::<Campaign>(context),
        Command::Recover => files::recover::<Campaign>(context),
        Command::Match(command) => command.run(context),
        Command::Print(command) => command.run(context),
        Command::Export(command) => command.run(context),
        Command::Run { file, encoding } => script::run(&file, &encoding, context),
        Command::Man => manual::page(context),
        Command::Table | Command::Watch { .. } | Command::Completions { .. } => {
            Err(files::needs_the_shell(context))
        }
    }
}
