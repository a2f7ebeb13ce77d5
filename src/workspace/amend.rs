//! Mending the past: one step is replaced or dropped, and the later ones are played again.
//!
//! The amendment is saved as a new step that holds what came out differently. Old steps stay as
//! they were written, so one undo takes it back.

use super::log::as_amended;
use super::{Mode, Past, Workspace};
use crate::base::{Error, Remedy, Result, Stored};
use crate::campaign::{Campaign, Event, Made, Numbering};
use crate::store::{Amendment, Change, Logged, Revision, StepKind};

type Step = Logged<Campaign>;

/// An amendment that waits for what is to be done in place of its step.
pub struct Amending {
    step: Step,
    later: Vec<Step>,
    present: Campaign,
}

pub struct Amended {
    /// The step as it was.
    pub step: Step,
    /// What happened in its place.
    pub events: Vec<Event>,
    /// How many later steps were played again. `None` if a dry run came to a roll first.
    pub replayed: Option<usize>,
    pub before: Campaign,
    pub after: Campaign,
    pub warnings: Vec<String>,
}

impl Past<Campaign> {
    /// Gives the campaign as it stood before step `number`, for moves to be made in its place.
    pub fn amend(self, number: u32) -> Result<(Amending, Workspace<Campaign>)> {
        let mut steps = self.steps_to_replay(number)?;
        let mut town = self.locked.before(&steps)?;
        let mut later = steps.split_off(steps.partition_point(|step| step.number <= number));
        let step =
            steps.pop().filter(|step| step.number == number).ok_or_else(|| no_step(number))?;
        if step.change.amends.is_some() {
            refuse!(
                Illegal,
                "step {number} is itself an amendment",
                "Amend the step that it mended, or undo it.",
                Remedy::SeeLog(Stored::Campaign)
            );
        }
        later.retain(is_played);
        later.iter().try_for_each(can_be_replayed)?;

        for earlier in steps.iter().filter(|step| is_played(step)) {
            (town, _) = replayed(town, earlier)?;
        }
        town.numbering = Numbering::reserving(later.iter().flat_map(|step| &step.change.moves));
        town.numbering.offer(&step.change.moves);
        let mut workspace = self.play_on();
        let present = std::mem::replace(&mut workspace.state, town);
        Ok((Amending { step, later, present }, workspace))
    }

    /// The steps from `number` on, oldest first. What was saved before a step is out of date if an
    /// earlier one has been amended since, so they then begin with that one.
    fn steps_to_replay(&self, number: u32) -> Result<Vec<Step>> {
        if number == 1 {
            refuse!(
                Illegal,
                "step 1 is where the history begins, and cannot be amended",
                "Amend a later step.",
                Remedy::SeeLog(Stored::Campaign)
            );
        }
        let (mut steps, mut oldest_amended) = (Vec::new(), u32::MAX);
        for step in as_amended(self.locked.back()) {
            if let Some(amendment) = &step.change.amends {
                oldest_amended = oldest_amended.min(amendment.step);
            }
            let is_far_enough = step.number <= number && step.serial <= oldest_amended;
            steps.push(step);
            if is_far_enough {
                steps.reverse();
                return Ok(steps);
            }
        }
        refuse!(
            CannotReplay,
            "the history cannot be read back as far as step {number}",
            "Nothing was changed. Make a correction in the present instead.",
            Remedy::SeeLog(Stored::Campaign)
        )
    }
}

impl Amending {
    /// `instead` is the command of the moves made in `workspace`, if the step is not just dropped.
    /// `command` is the whole amendment's.
    pub fn finish(
        self,
        mut workspace: Workspace<Campaign>,
        instead: Option<&str>,
        command: &str,
    ) -> Result<Amended> {
        let Self { step, later, present: before } = self;
        let mut made = std::mem::take(&mut workspace.change);
        let events = made.events.clone();
        if workspace.mode == Mode::DryRun && made.moves.iter().any(Made::awaits_chance) {
            let after = before.clone();
            return Ok(Amended {
                step,
                events,
                replayed: None,
                before,
                after,
                warnings: Vec::new(),
            });
        }
        instead.unwrap_or_default().clone_into(&mut made.command);
        let change = instead.is_some().then_some(made);
        let mut revised = vec![Revision { step: step.serial, change }];
        for later in &later {
            let change;
            (workspace.state, change) = replayed(workspace.state, later)?;
            if change != later.change {
                revised.push(Revision { step: later.serial, change: Some(change) });
            }
        }
        workspace.state.numbering = Numbering::default();
        workspace.change.amends = Some(Amendment { step: step.serial, revised });
        let saved = workspace.save(command)?;
        let (replayed, after, warnings) = (Some(later.len()), saved.state, saved.warnings);
        Ok(Amended { step, events, replayed, before, after, warnings })
    }
}

/// Amendments and dropped steps do nothing of their own.
fn is_played(step: &Step) -> bool {
    !step.dropped && step.change.amends.is_none()
}

fn can_be_replayed(step: &Step) -> Result<()> {
    match step.kind {
        StepKind::Command if !step.change.moves.is_empty() => Ok(()),
        StepKind::Command => {
            Err(cannot_replay(step, "it was saved by release 1, without its moves"))
        }
        _ => Err(cannot_replay(step, "only moves can be")),
    }
}

fn replayed(mut town: Campaign, step: &Step) -> Result<(Campaign, Change<Campaign>)> {
    let mut change = Change { command: step.change.command.clone(), ..Change::default() };
    for made in &step.change.moves {
        let played = town.replay(made).map_err(|error| cannot_replay(step, &error.message))?;
        town = played.campaign;
        change.events.extend(played.events);
        change.moves.push(played.made);
    }
    Ok((town, change))
}

fn cannot_replay(step: &Step, why: &str) -> Error {
    let (number, title) = (step.number, step.title());
    error!(
        CannotReplay,
        "step {number} ({title}) cannot be played again: {why}",
        "Nothing was changed. Amend or drop step {number} first, or make a correction in the present.",
        Remedy::SeeLog(Stored::Campaign)
    )
}

fn no_step(number: u32) -> Error {
    error!(NotFound, "there is no step {number}", Remedy::SeeLog(Stored::Campaign))
}
