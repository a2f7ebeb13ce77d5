//! Steps of history, as `log`, `undo` and `redo` show them.

use super::{Narrated, Page, Report, Tone};
use crate::base::text::first_few;
use crate::store::{Fate, Logged, StepKind};
use serde::Serialize;

/// Of an undone step's story, which for a script may be long.
const MOST_LINES: usize = 12;

#[derive(Serialize)]
#[serde(bound = "")]
pub struct StepReport<'a, G: Narrated> {
    step: u32,
    kind: StepKind,
    command: &'a str,
    events: &'a [G::Event],
    amended_by: Option<u32>,
    dropped: bool,
    #[serde(skip)]
    logged: &'a Logged<G>,
}

impl<'a, G: Narrated> StepReport<'a, G> {
    pub fn new(logged: &'a Logged<G>) -> Self {
        let Logged { number: step, kind, amended_by, .. } = *logged;
        let (command, events) = (logged.title(), logged.change.events.as_slice());
        Self { step, kind, command, events, amended_by, dropped: !logged.stands(), logged }
    }

    /// What the step did.
    pub fn story(&self) -> Page {
        let mut page = Page::default();
        if let Some(by) = self.amended_by {
            let how = match self.logged.fate {
                Fate::PartOf(_) => "Replaced, together with an earlier step,",
                Fate::Dropped => "Dropped",
                Fate::Stands => "As amended",
            };
            page.toned(Tone::Notice, format!("{how} by step {by}."));
        }
        G::narrate(self.events, &mut page);
        if self.kind == StepKind::HandEdit && !self.dropped {
            let lines = first_few(self.logged.diff.lines(), 6);
            lines.iter().for_each(|line| page.cut(Tone::Plain, line));
        }
        page
    }
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Log<'a, G: Narrated> {
    steps: Vec<StepReport<'a, G>>,
    /// The step that `redo` would make again.
    redo: Option<StepReport<'a, G>>,
}

impl<'a, G: Narrated> Log<'a, G> {
    pub fn new(steps: &'a [Logged<G>], undone: Option<&'a Logged<G>>) -> Self {
        Self {
            steps: steps.iter().map(StepReport::new).collect(),
            redo: undone.map(StepReport::new),
        }
    }
}

impl<G: Narrated> Report for Log<'_, G> {
    fn write(&self, page: &mut Page) {
        for step in &self.steps {
            page.command(format!("{:>3}  ", step.step), step.command);
            page.inset("       ", usize::MAX, step.story());
        }
        if let Some(step) = &self.redo {
            page.command("Undone, until the next change: ", step.command);
        }
    }
}

#[derive(Serialize)]
#[serde(bound = "Summary: Serialize")]
pub struct UndoOrRedo<'a, G: Narrated, Summary> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    steps: Direction<Vec<StepReport<'a, G>>>,
    events: Vec<UndoEvent<'a>>,
    #[serde(skip)]
    outlook: Option<&'a G>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Direction<T> {
    Undone(T),
    Redone(T),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum UndoEvent<'a> {
    Undone { command: &'a str },
    Redone { command: &'a str },
}

pub fn undo_or_redo<'a, G: Narrated>(
    back: bool,
    steps: &'a [Logged<G>],
    after: &'a G,
    outlook: bool,
) -> impl Report {
    let reports = steps.iter().map(StepReport::new).collect();
    let event = |command| match back {
        true => UndoEvent::Undone { command },
        false => UndoEvent::Redone { command },
    };
    UndoOrRedo {
        summary: after.summary(&[]),
        steps: if back { Direction::Undone(reports) } else { Direction::Redone(reports) },
        events: steps.iter().map(Logged::title).map(event).collect(),
        outlook: outlook.then_some(after),
    }
}

impl<G: Narrated, Summary: Serialize> Report for UndoOrRedo<'_, G, Summary> {
    fn write(&self, page: &mut Page) {
        let (label, mark, steps) = match &self.steps {
            Direction::Undone(steps) => ("Undid: ", "✗ ", steps),
            Direction::Redone(steps) => ("Redid: ", "  ", steps),
        };
        for step in steps {
            page.command(label, step.command);
            page.inset(mark, MOST_LINES, step.story());
        }
        self.outlook.iter().for_each(|after| after.outlook(page));
    }
}
