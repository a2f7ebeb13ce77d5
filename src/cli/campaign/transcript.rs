//! The report of a script: each command, with its reply.

use crate::campaign::{Campaign, Event};
use crate::cli::Reply;
use crate::view::{Page, Report, Told, Tone, with_keys};
use serde_json::{Value, json};

/// What a script did, line by line.
pub struct Transcript {
    pub entries: Vec<Entry>,
    pub events: Vec<Event>,
    pub after: Campaign,
    /// The line at whose roll a dry run stopped.
    pub stopped_at: Option<usize>,
    pub comments: bool,
    pub closing: Vec<String>,
}

pub enum Entry {
    Comment(String),
    Command { line: usize, command: String, reply: Reply },
}

impl Report for Transcript {
    fn json(&self) -> Value {
        let steps = self.entries.iter().filter_map(|entry| match entry {
            Entry::Command { line, command, reply: Reply::Json(result) } => {
                Some(json!({ "line": line, "command": command, "result": result }))
            }
            _ => None,
        });
        with_keys(
            self.after.figures(&[]),
            json!({
                "events": self.events,
                "steps": steps.collect::<Value>(),
                "stopped_at": self.stopped_at,
            }),
        )
    }

    fn text(&self, page: &mut Page) {
        let mut in_comment = true;
        for entry in &self.entries {
            match entry {
                Entry::Comment(comment) if self.comments => {
                    if !std::mem::replace(&mut in_comment, true) {
                        page.blank();
                    }
                    page.labelled(Tone::Faint, "# ", comment);
                }
                Entry::Comment(_) => {}
                Entry::Command { command, reply, .. } => {
                    in_comment = false;
                    page.labelled(Tone::Command, "$ ", format!("coven {command}"));
                    if let Reply::Text(text) = reply {
                        page.append(text, "");
                    }
                }
            }
        }
        page.blank();
        self.closing.iter().for_each(|line| page.toned(Tone::Title, line));
        if !self.comments && self.stopped_at.is_none() {
            self.after.outlook(page);
        }
    }
}
