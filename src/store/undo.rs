//! Moving through a document's history: undo, redo and the log. Each step is checked to lead to
//! the next, since a sync or a merge can swap one for another copy's.

use super::diff::{Diff, fingerprint};
use super::history::Flaw;
use super::save::{Save, Written, text_of};
use super::step::{Logged, Step, StepKind};
use super::{Document, Locked};
use crate::base::text::counted;
use crate::base::{Error, Remedy, Result, Stored};

/// What an undo or a redo did.
pub struct Moved<D: Document> {
    pub steps: Vec<Logged<D>>,
    pub document: D,
    pub text: String,
    pub warnings: Vec<String>,
}

/// `Remedy::Undo` or `Remedy::Redo`, which take a number of steps.
type RemedyFor = fn(Stored, usize) -> Remedy;

impl<D: Document> Save<D> {
    fn step(&self, serial: u32) -> Result<Step<D>, Flaw> {
        let new = self.new_steps.iter().find(|(new, _)| *new == serial);
        let step = new.map_or_else(|| self.history.step(serial), |(_, step)| Ok(step.clone()))?;
        // Steps only lead back, so a damaged one cannot lead round in a circle.
        if step.parent.is_none_or(|parent| parent < serial) {
            Ok(step)
        } else {
            Err(Flaw::Unreadable)
        }
    }

    /// The step, if it leads to the text that has this `fingerprint`.
    fn step_to(&self, serial: u32, fingerprint: &str) -> Result<Step<D>, Flaw> {
        let step = self.step(serial)?;
        if step.diff.after == fingerprint { Ok(step) } else { Err(Flaw::Foreign) }
    }

    /// The steps with their serial numbers, from the current one back as far as they fit together.
    pub fn back(&self) -> impl Iterator<Item = (u32, Step<D>)> {
        let read = |serial: u32, to: &str| Some((serial, self.step_to(serial, to).ok()?));
        let current = read(self.head.current, &fingerprint(&self.head.text));
        std::iter::successors(current, move |(_, step)| read(step.parent?, &step.diff.before))
    }

    fn broken_at(&self, serial: u32, flaw: Flaw) -> String {
        format!("the history is damaged: {}", flaw.of(&self.history.step_path(serial)))
    }
}

impl<D: Document> Locked<D> {
    pub fn undo(mut self, count: usize) -> Result<Moved<D>> {
        let mut steps = Vec::new();
        while steps.len() < count {
            let Save { head, .. } = &self.save;
            let serial = head.current;
            let broken =
                |flaw| stopped::<D>(&self.save.broken_at(serial, flaw), Remedy::Undo, &steps);
            let step = self.save.step_to(serial, &fingerprint(&head.text)).map_err(broken)?;
            let Some(earlier) = step.parent else { return Err(self.at_the_start(&step, &steps)) };
            let text = step.diff.revert(&head.text).ok_or_else(|| broken(Flaw::Unreadable))?;
            let head = &mut self.save.head;
            (head.current, head.text) = (earlier, text);
            head.redo.push(serial);
            steps.push(Logged::new(head.steps, serial, step));
            head.steps = head.steps.saturating_sub(1);
        }
        let original = steps.last().and_then(|step| self.save.history.original(step.serial));
        self.save.bytes_to_write =
            original.filter(|bytes| text_of(bytes).as_ref() == Some(&self.save.head.text));
        self.finish(steps)
    }

    pub fn redo(mut self, count: usize) -> Result<Moved<D>> {
        let mut steps = Vec::new();
        while steps.len() < count {
            let Some(serial) = self.save.head.redo.pop() else {
                return Err(stopped::<D>(&too_few("redo", steps.len()), Remedy::Redo, &steps));
            };
            let broken =
                |flaw| stopped::<D>(&self.save.broken_at(serial, flaw), Remedy::Redo, &steps);
            let step = self.save.step(serial).map_err(broken)?;
            let head = &self.save.head;
            let text = step.diff.apply(&head.text).filter(|_| step.parent == Some(head.current));
            self.save.head.text = text.ok_or_else(|| broken(Flaw::Foreign))?;
            let head = &mut self.save.head;
            (head.current, head.steps) = (serial, head.steps.saturating_add(1));
            steps.push(Logged::new(head.steps, serial, step));
        }
        self.finish(steps)
    }

    fn finish(self, steps: Vec<Logged<D>>) -> Result<Moved<D>> {
        let document = self.earlier_document(&self.save.head.text)?;
        let Written { text, warnings } = self.save.commit(|_| Ok(()))?;
        Ok(Moved { steps, document, text, warnings })
    }

    /// Why `undo` can go no further than the `first` step.
    fn at_the_start(&self, first: &Step<D>, undone: &[Logged<D>]) -> Error {
        let mut why = too_few("undo", undone.len());
        if first.kind == StepKind::Found {
            let folder = self.save.history.folder.display();
            let found = format!("the file was found without its history, {folder}");
            why = format!("{why}: {}", self.save.trouble().unwrap_or(found));
        }
        stopped(&why, Remedy::Undo, undone)
    }

    /// The serial number of the last step that was made and not undone.
    pub fn serial(&self) -> u32 {
        self.save.head.current
    }

    /// The steps as they were saved, newest first.
    pub fn back(&self) -> impl Iterator<Item = Logged<D>> {
        let numbered = (1..=self.save.head.steps).rev().zip(self.save.back());
        numbered.map(|(number, (serial, step))| Logged::new(number, serial, step))
    }

    /// Why [`Self::back`] has nothing before the `oldest` step, unless that is the first.
    pub fn break_before(&self, oldest: Option<&Logged<D>>) -> Option<String> {
        let (serial, leads_to) = match oldest {
            Some(step) => (self.save.step(step.serial).ok()?.parent?, step.diff.before.clone()),
            None => (self.save.head.current, fingerprint(&self.save.head.text)),
        };
        let flaw = self.save.step_to(serial, &leads_to).err()?;
        Some(self.save.broken_at(serial, flaw))
    }

    /// The step that `redo` would make again.
    pub fn undone(&self) -> Option<Logged<D>> {
        let (head, serial) = (&self.save.head, *self.save.head.redo.last()?);
        let step = self.save.step(serial).ok()?;
        (step.diff.before == fingerprint(&head.text))
            .then(|| Logged::new(head.steps.saturating_add(1), serial, step))
    }

    /// The document as it was saved before the `last` steps, which are given oldest first.
    pub fn before(&self, last: &[Logged<D>]) -> Result<D> {
        let diffs = last.iter().rev().map(|step| &step.diff);
        let text = Diff::revert_all(diffs, &self.save.head.text);
        self.earlier_document(
            &text.ok_or_else(|| stopped::<D>("the history is damaged", Remedy::Undo, &[]))?,
        )
    }

    fn earlier_document(&self, text: &str) -> Result<D> {
        let why = "the history leads to a file that cannot be read";
        D::read_knowing(text, &self.draft).map_err(|_| stopped::<D>(why, Remedy::Undo, &[]))
    }
}

fn too_few(verb: &str, there_are: usize) -> String {
    match there_are {
        0 => format!("there is nothing to {verb}"),
        _ => format!("the history has only {} to {verb}", counted(there_are, "step")),
    }
}

/// An undo or a redo could not get past the steps that it had `reached`.
fn stopped<D: Document>(why: &str, fewer: RemedyFor, reached: &[Logged<D>]) -> Error {
    let remedy = match reached.len() {
        0 => Remedy::SeeLog(D::STORED),
        steps => fewer(D::STORED, steps),
    };
    error!(NoHistory, "{why}", "Nothing was changed.", remedy)
}
