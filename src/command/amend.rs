//! `coven amend`.

use super::scriptable::Scriptable;
use super::{Command, Context, Line, Reply, script};
use crate::base::Result;
use crate::campaign::Campaign;
use crate::view::campaign::AmendmentReport;
use crate::workspace::Past;

/// Without a line to do `instead`, the step is dropped.
pub fn run(step: u32, instead: Option<Box<Line>>, context: &mut Context) -> Result<Reply> {
    let past = Past::<Campaign>::open(&context.path::<Campaign>()?, context.mode())?;
    let (amending, mut workspace) = past.amend(step)?;
    let words = instead.as_ref().map(|line| line.words.clone());
    if let Some(line) = instead.map(|line| *line) {
        let mut then = context.batch(Some(workspace));
        then.words = line.words;
        let ran = match line.command {
            Command::Scriptable(command) if !matches!(*command, Scriptable::New(_)) => {
                command.run(&mut then).map(drop)
            }
            Command::Run { file, encoding } => script::run(&file, &encoding, &mut then).map(drop),
            _ => Ok(()),
        };
        ran.map_err(|error| error.at(format!("in place of step {step}")))?;
        workspace = context.end_batch(then)?;
        if workspace.moves().is_empty() {
            refuse!(
                Illegal,
                "that command makes no move in the campaign",
                "Give one that does. To do nothing in place of the step, use --drop."
            );
        }
    }
    let amended = amending.finish(workspace, words.as_deref(), &context.words)?;
    context.warnings.extend(amended.warnings.clone());
    Ok(context.changed(&AmendmentReport::new(&amended, context.shows_outlook())))
}
