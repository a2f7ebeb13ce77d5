//! Moving through a document's history: undo, redo, the log, and recovery.

use super::diff::Diff;
use super::files::Staged;
use super::step::Logged;
use super::{Document, Draft, Locked, Store};
use crate::base::text::counted;
use crate::base::{Code, Error, Remedy, Result, Stored};
use std::path::PathBuf;

/// What an undo or a redo did.
pub struct Moved<D: Document> {
    pub steps: Vec<Logged<D>>,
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

impl<D: Document> Locked<D> {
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
            steps.push(Logged::new(head.steps, serial, step));
            head.steps = head.steps.saturating_sub(1);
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
            (head.current, head.steps) = (serial, head.steps.saturating_add(1));
            steps.push(Logged::new(head.steps, serial, step));
        }
        self.finish(steps)
    }

    fn finish(self, steps: Vec<Logged<D>>) -> Result<Moved<D>> {
        let document = Draft::parse(self.save.head.text.clone()).map_err(|_| damaged(0))?.document;
        Ok(Moved { steps, document, warnings: self.save.commit()? })
    }

    /// The steps as they were saved, newest first.
    pub fn back(&self) -> impl Iterator<Item = Logged<D>> {
        let numbers = (1..=self.save.head.steps).rev();
        numbers
            .zip(self.save.back())
            .map(|(number, (serial, step))| Logged::new(number, serial, step))
    }

    /// The step that `redo` would make again.
    pub fn undone(&self) -> Option<Logged<D>> {
        let (head, serial) = (&self.save.head, *self.save.head.redo.last()?);
        Some(Logged::new(head.steps.saturating_add(1), serial, self.save.step(serial)?))
    }

    /// The document as it was saved before the `last` steps, which are given oldest first.
    pub fn before(&self, last: &[Logged<D>]) -> Result<D> {
        let diffs = last.iter().rev().map(|step| &step.diff);
        let text = Diff::revert_all(diffs, &self.save.head.text).ok_or_else(|| damaged(0))?;
        Ok(Draft::parse(text).map_err(|_| damaged(0))?.document)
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
