//! What a person or a script is shown: reports as text, JSON, CSV and Markdown.

pub mod campaign;
pub mod card_game;
pub mod history;
mod page;
mod spreadsheet;

pub use page::{Grid, Look, Page, Tone};

use crate::base::text::is_command_char;
use crate::store::{Document, Step};
use serde_json::{Value, json};

pub trait Report {
    /// Always an object.
    fn json(&self) -> Value;
    fn text(&self, page: &mut Page);
}

/// A stored document whose changes can be told.
pub trait Told: Document {
    fn tell(events: &[Self::Event], page: &mut Page);
    /// What to know after a change: what is pending, whose turn it is.
    fn outlook(&self, page: &mut Page);
    /// The keys that JSON gives beside the events.
    fn figures(&self, events: &[Self::Event]) -> Value;
    /// Takes out of past `steps` what whoever asks for them may not know.
    fn keep_secrets(&self, _steps: &mut [Step<Self::Event>]) {}
}

/// What a command did to a document.
pub struct Change<'a, D: Told> {
    pub after: &'a D,
    pub events: &'a [D::Event],
    /// False where the rest of the screen, or the next line of a script, says it already.
    pub outlook: bool,
}

impl<D: Told> Report for Change<'_, D> {
    fn json(&self) -> Value {
        with_keys(self.after.figures(self.events), json!({ "events": self.events }))
    }

    fn text(&self, page: &mut Page) {
        if self.events.is_empty() {
            page.line("Nothing to change: it is so already.");
        }
        D::tell(self.events, page);
        if self.outlook {
            self.after.outlook(page);
        }
    }
}

/// A report of a line or two.
pub struct Notice {
    pub text: String,
    pub json: Value,
}

impl Report for Notice {
    fn json(&self) -> Value {
        self.json.clone()
    }

    fn text(&self, page: &mut Page) {
        self.text.lines().for_each(|line| page.line(line));
    }
}

pub fn with_keys(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

/// JSON escapes only the oldest control characters, and terminals obey others too.
pub fn json_text(value: &Value) -> String {
    let text = value.to_string();
    if !text.contains(is_command_char) {
        return text;
    }
    text.chars()
        .map(|c| if is_command_char(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() })
        .collect()
}

/// Never rounded to a certainty that it is not.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".to_owned(),
        ..0.05 => "<0.1%".to_owned(),
        percent @ ..99.95 => format!("{percent:.1}%"),
        ..100.0 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

/// Full, or empty, only when `share` is.
fn bar(share: f64, width: usize) -> String {
    let full =
        if share >= 1.0 { width } else { ((share * width as f64).round() as usize).min(width - 1) };
    format!("{}{}", "█".repeat(full), "░".repeat(width - full))
}
