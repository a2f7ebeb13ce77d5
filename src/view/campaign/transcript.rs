//! The report of a script: each command, with its reply.

use crate::campaign::{Campaign, Event};
use crate::view::{Narrated, Page, Report, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct Transcript<'a, Summary> {
    #[serde(flatten)]
    pub summary: Summary,
    pub events: &'a [Event],
    pub steps: &'a [ScriptLine],
    /// The line at whose roll a dry run stopped.
    pub stopped_at: Option<usize>,
    #[serde(skip)]
    pub closing: Page,
    #[serde(skip)]
    pub outlook: Option<&'a Campaign>,
}

/// One line of a script.
#[derive(Serialize)]
pub struct ScriptLine {
    pub line: usize,
    pub command: String,
    /// Its reply, if JSON is wanted.
    pub result: serde_json::Value,
    /// Its reply otherwise.
    #[serde(skip)]
    pub page: Page,
    /// The comments above it that are to be shown.
    #[serde(skip)]
    pub comments: Vec<String>,
}

impl<Summary: Serialize> Report for Transcript<'_, Summary> {
    fn write(&self, page: &mut Page) {
        for (at, ScriptLine { command, page: reply, comments, .. }) in self.steps.iter().enumerate()
        {
            if at > 0 && !comments.is_empty() {
                page.blank();
            }
            comments.iter().for_each(|comment| page.labelled(Tone::Faint, "# ", comment));
            page.command("$ ", format!("coven {command}"));
            page.append(reply.clone());
        }
        page.blank();
        page.append(self.closing.clone());
        self.outlook.iter().for_each(|after| after.outlook(page));
    }
}
