//! Steps of history, as `log`, `undo` and `redo` tell them.

use super::{Page, Report, Told, Tone, with_keys};
use crate::base::text::{first_few, join};
use crate::store::{Step, StepKind};
use serde_json::{Value, json};

/// Of an undone step's story, which for a script may be long.
const MOST_LINES: usize = 12;

pub struct Log<'a, D: Told>(pub &'a [Step<D::Event>]);

pub struct Moved<'a, D: Told> {
    pub back: bool,
    pub steps: &'a [Step<D::Event>],
    pub after: &'a D,
    pub outlook: bool,
}

pub fn title<E>(step: &Step<E>) -> &str {
    match step.kind {
        StepKind::Command => &step.command,
        StepKind::HandEdit => "a hand edit of the file",
        StepKind::Found => "the file as it was found",
    }
}

fn steps_json<D: Told>(steps: &[Step<D::Event>]) -> Value {
    let each = steps
        .iter()
        .map(|step| json!({ "kind": step.kind, "command": title(step), "events": step.events }));
    each.collect()
}

fn story<D: Told>(step: &Step<D::Event>, page: &Page) -> String {
    let mut inset = page.inset(2);
    D::tell(&step.events, &mut inset);
    if step.kind == StepKind::HandEdit {
        first_few(step.diff.lines(), 6).iter().for_each(|line| inset.cut(Tone::Plain, line));
    }
    inset.finish()
}

impl<D: Told> Report for Log<'_, D> {
    fn json(&self) -> Value {
        json!({ "steps": steps_json::<D>(self.0) })
    }

    fn text(&self, page: &mut Page) {
        for step in self.0 {
            page.toned(Tone::Command, title(step));
            page.append(&story::<D>(step, page), "  ");
        }
    }
}

impl<D: Told> Report for Moved<'_, D> {
    fn json(&self) -> Value {
        let kind = if self.back { "undone" } else { "redone" };
        let events: Value =
            self.steps.iter().map(|step| json!({ "type": kind, "command": title(step) })).collect();
        with_keys(
            self.after.figures(&[]),
            json!({ kind: steps_json::<D>(self.steps), "events": events }),
        )
    }

    fn text(&self, page: &mut Page) {
        for step in self.steps {
            page.toned(
                Tone::Title,
                format!("{}: {}", if self.back { "Undid" } else { "Redid" }, title(step)),
            );
            let story = join(first_few(story::<D>(step, page).lines(), MOST_LINES), "\n");
            page.append(&story, if self.back { "✗ " } else { "  " });
        }
        if self.outlook {
            self.after.outlook(page);
        }
    }
}
