//! `coven amend`.

use super::scriptable::Scriptable;
use super::words::in_turn;
use super::{Command, Context, Line, Reply, script};
use crate::base::Result;
use crate::campaign::{Campaign, Event, Made};
use crate::view::campaign::AmendmentReport;
use crate::workspace::Past;
use std::ops::RangeInclusive;

/// Without any line to do `instead`, the steps are dropped.
pub fn run(steps: RangeInclusive<u32>, instead: Vec<Line>, context: &mut Context) -> Result<Reply> {
    let past = Past::<Campaign>::open(&context.path::<Campaign>()?, context.mode())?;
    let (amending, mut workspace) = past.rewind(steps)?;
    let words = (!instead.is_empty()).then(|| in_turn(instead.iter().map(|line| &line.words)));
    let mut is_cut_short = false;
    for line in instead {
        let made = workspace.moves().len();
        let is_a_script = matches!(line.command, Command::Run { .. });
        let mut then = context.batch(Some(workspace));
        then.words = line.words;
        let ran = match line.command {
            Command::Scriptable(command) if !matches!(*command, Scriptable::New(_)) => {
                command.run(&mut then).map(drop)
            }
            Command::Run { file, encoding } => script::run(&file, &encoding, &mut then).map(drop),
            _ => Ok(()),
        };
        ran.map_err(|error| amending.refusal(error))?;
        workspace = context.end_batch(then)?;
        if workspace.moves().len() == made {
            refuse!(
                Illegal,
                "that command makes no move in the campaign",
                "Give one that does. To do nothing in place of the step, use --drop."
            );
        }
        // A script's dry run stops at real dice too.
        let stopped = is_a_script && workspace.events().iter().any(Event::is_chance);
        is_cut_short = context.options.dry_run
            && (stopped || workspace.moves().iter().any(Made::awaits_chance));
        if is_cut_short {
            break;
        }
    }
    let amended = match is_cut_short {
        true => amending.stop(&workspace),
        false => amending.finish(workspace, words.as_deref(), &context.words)?,
    };
    context.warnings.extend(amended.warnings.clone());
    Ok(context.changed(&AmendmentReport::new(&amended, context.shows_outlook())))
}
