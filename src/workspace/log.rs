//! The steps so far, and going back and forth through them.

use super::{Game, Mode, Workspace};
use crate::base::Result;
use crate::store::{Amendment, Change, Draft, Fate, Locked, Logged, Moved, StepKind, Store};
use std::collections::HashMap;
use std::path::Path;

/// A file with its history.
pub struct Past<G: Game> {
    pub(super) locked: Locked<G>,
    pub(super) mode: Mode,
}

impl<G: Game> Past<G> {
    /// To only read it, open it for a dry run, which waits for nobody.
    pub fn open(path: &Path, mode: Mode) -> Result<Self> {
        Self::open_knowing(path, mode, None)
    }

    /// As [`Self::open`], but quicker if the file turns out to hold the `known` text.
    pub fn open_knowing(path: &Path, mode: Mode, known: Option<Draft<G>>) -> Result<Self> {
        let store = Store::at(path.to_owned()).knowing(known);
        Ok(Self { locked: store.lock(mode == Mode::DryRun)?, mode })
    }

    pub fn draft(&self) -> &Draft<G> {
        &self.locked.draft
    }

    pub fn state(&self) -> &G {
        &self.locked.draft.document
    }

    /// Whether the file reads the same, and its history has come to the same step.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.draft().text == other.draft().text && self.locked.serial() == other.locked.serial()
    }

    pub fn play_on(self) -> Workspace<G> {
        Workspace::of(self.locked, self.mode)
    }

    /// The `last` steps, oldest first, as the amendments since have left them.
    pub fn log(&self, last: usize) -> Vec<Logged<G>> {
        let mut steps: Vec<Logged<G>> = as_amended(self.locked.back()).take(last).collect();
        steps.reverse();
        steps.iter_mut().for_each(|step| self.state().keep_secrets(step));
        steps
    }

    /// What is amiss with the history, as far back as these `steps` of its log go.
    pub fn warnings(&self, steps: &[Logged<G>]) -> Vec<String> {
        let broken = self.locked.break_before(steps.first());
        let broken = broken.map(|why| format!("{why}; no earlier step can be shown or undone"));
        self.locked.warnings().into_iter().chain(broken).collect()
    }

    /// The step that `redo` would make again.
    pub fn undone(&self) -> Option<Logged<G>> {
        let mut step = self.locked.undone()?;
        self.state().keep_secrets(&mut step);
        Some(step)
    }

    pub fn undo(self, count: usize) -> Result<Moved<G>> {
        self.locked.undo(count).map(without_secrets)
    }

    pub fn redo(self, count: usize) -> Result<Moved<G>> {
        self.locked.redo(count).map(without_secrets)
    }
}

fn without_secrets<G: Game>(mut moved: Moved<G>) -> Moved<G> {
    moved.steps.iter_mut().for_each(|step| moved.document.keep_secrets(step));
    moved
}

/// Gives each of `steps`, newest first, the change that the newest amendment of it says.
pub(super) fn as_amended<G: Game>(
    steps: impl Iterator<Item = Logged<G>>,
) -> impl Iterator<Item = Logged<G>> {
    // By a step's serial: the amendment that first gave it its present moves, and its newest change.
    let mut revisions = HashMap::<u32, (u32, Option<Change<G>>)>::new();
    // The last amendment to name it, and what that left of it.
    let mut amenders = HashMap::<u32, (u32, Fate)>::new();
    steps.map(move |mut step| {
        let amender = amenders.remove(&step.serial);
        step.amended_by = amender.map(|(number, _)| number);
        match revisions.remove(&step.serial) {
            Some((amender, Some(change))) => {
                // A later step may have been given other blank cards than its command names.
                if step.change.moves != change.moves {
                    step.amended_by.get_or_insert(amender);
                }
                (step.kind, step.change) = (StepKind::Command, change);
            }
            Some((_, None)) => {
                step.fate = amender.map_or(Fate::Dropped, |(_, fate)| fate);
                step.change.events.clear();
                step.change.moves.clear();
            }
            None => {}
        }
        if let Some(Amendment { step: amended, revised }) = &mut step.change.amends {
            let replaces = revised.first().is_some_and(|first| first.change.is_some());
            for revision in revised.drain(..) {
                if revision.step == *amended || revision.change.is_none() {
                    let fate = match revision.change {
                        Some(_) => Fate::Stands,
                        None if replaces => Fate::PartOf(*amended),
                        None => Fate::Dropped,
                    };
                    amenders.entry(revision.step).or_insert((step.number, fate));
                }
                let moves = revision.change.as_ref().map(|change| change.moves.clone());
                let (amender, newest) =
                    revisions.entry(revision.step).or_insert((step.number, revision.change));
                if newest.as_ref().map(|change| &change.moves) == moves.as_ref() {
                    *amender = step.number;
                }
            }
        }
        step
    })
}
