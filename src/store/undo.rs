//! Moving through a document's history: undo, redo, the log, and recovery.

use super::files::Staged;
use super::history::Step;
use super::{Document, Draft, Locked, Store};
use crate::base::text::counted;
use crate::base::{Code, Error, Remedy, Result, Stored};
use std::path::PathBuf;

/// What an undo or a redo did.
pub struct Moved<D: Document> {
    pub steps: Vec<Step<D::Event>>,
    pub document: D,
    pub warnings: Vec<String>,
}

pub struct Recovered<D> {
    pub document: D,
    /// Whether the file differed from the last save at all.
    pub changed: bool,
    /// Where the file that was there has been kept.
    pub kept: Option<PathBuf>,
    pub warnings: Vec<String>,
}

impl<D: Document> Locked<'_, D> {
    pub fn undo(mut self, count: usize) -> Result<Moved<D>> {
        let mut steps = Vec::new();
        while steps.len() < count {
            let serial = self.save.head.current;
            let step = self.save.step(serial).ok_or_else(|| damaged(steps.len()))?;
            let Some(earlier) = step.after else {
                return Err(too_few::<D>("undo", Remedy::Undo, steps.len()));
            };
            let head = &mut self.save.head;
            head.text = step.diff.revert(&head.text).ok_or_else(|| damaged(steps.len()))?;
            head.current = earlier;
            head.redo.push(serial);
            steps.push(step);
        }
        self.finish(steps)
    }

    pub fn redo(mut self, count: usize) -> Result<Moved<D>> {
        let mut steps = Vec::new();
        while steps.len() < count {
            let serial = self
                .save
                .head
                .redo
                .pop()
                .ok_or_else(|| too_few::<D>("redo", Remedy::Redo, steps.len()))?;
            let step = self.save.step(serial).ok_or_else(|| damaged(steps.len()))?;
            let head = &mut self.save.head;
            head.text = step.diff.apply(&head.text).ok_or_else(|| damaged(steps.len()))?;
            head.current = serial;
            steps.push(step);
        }
        self.finish(steps)
    }

    fn finish(self, steps: Vec<Step<D::Event>>) -> Result<Moved<D>> {
        let document = Draft::parse(self.save.head.text.clone()).map_err(|_| damaged(0))?.document;
        Ok(Moved { steps, document, warnings: self.save.commit()? })
    }

    /// The `last` steps, oldest first.
    pub fn log(&self, last: usize) -> Vec<Step<D::Event>> {
        let back = std::iter::successors(self.save.step(self.save.head.current), |step| {
            self.save.step(step.after?)
        });
        let mut steps: Vec<_> = back.take(last).collect();
        steps.reverse();
        steps
    }

    pub fn can_redo(&self) -> bool {
        !self.save.head.redo.is_empty()
    }
}

impl<D: Document> Store<D> {
    /// Brings back the last save, and keeps the file that was there beside it.
    pub fn recover(&self, dry_run: bool) -> Result<Recovered<D>> {
        let no_save = || {
            let path = self.path.display();
            error!(
                NoHistory,
                "there is no last save of {path} to bring back",
                "Mend the file by hand, or restore it from a backup."
            )
        };
        if !self.history.has_a_save() {
            return Err(no_save());
        }
        let save = self.begin(dry_run)?;
        let Draft { document, text } =
            Draft::<D>::parse(save.head.text.clone()).map_err(|_| no_save())?;
        match save.read.as_ref().map(|bytes| self.parse(bytes)) {
            Some(Err(error)) if error.code == Code::NewerFormat => return Err(error),
            Some(Ok(draft)) if draft.text == text => {
                return Ok(Recovered {
                    document,
                    changed: false,
                    kept: None,
                    warnings: Vec::new(),
                });
            }
            _ => {}
        }
        let kept = save.read.is_some().then(|| self.free_path("broken"));
        if let (Some(path), Some(bytes), false) = (&kept, &save.read, dry_run) {
            Staged::new(path, bytes)?.replace()?;
        }
        Ok(Recovered { document, changed: true, kept, warnings: save.commit()? })
    }
}

fn too_few<D: Document>(verb: &str, fewer: fn(Stored, usize) -> Remedy, there_are: usize) -> Error {
    let steps = counted(there_are, "step");
    match there_are {
        0 => error!(NoHistory, "there is nothing to {verb}", Remedy::SeeLog(D::STORED)),
        _ => error!(
            NoHistory,
            "the history has only {steps} to {verb}",
            "Nothing was changed.",
            fewer(D::STORED, there_are)
        ),
    }
}

fn damaged(reached: usize) -> Error {
    let steps = counted(reached, "step");
    error!(
        NoHistory,
        "the history is damaged after {steps}",
        "Nothing was changed. Play goes on, and new steps can be undone."
    )
}
