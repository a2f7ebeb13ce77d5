//! What every report is, and the two that both games share: a change, and a refusal.

use super::{Page, Tone};
use crate::base::text::is_command_char;
use crate::base::{Code, Error};
use crate::workspace::Game;
use serde::Serialize;

/// Its JSON is always an object, whose keys are promises.
pub trait Report: Serialize {
    fn write(&self, page: &mut Page);
}

/// A game whose changes can be put into words.
pub trait Narrated: Game {
    fn narrate(events: &[Self::Event], page: &mut Page);
    /// The outlook, as those events bear on it.
    fn outlook_after(&self, _: &[Self::Event], page: &mut Page) {
        self.outlook(page);
    }
    /// What to know after a change: what is pending, whose turn it is, what to do next.
    fn outlook(&self, page: &mut Page);
    /// The keys that JSON gives beside `events`.
    fn summary<'a>(&'a self, events: &'a [Self::Event]) -> impl Serialize;

    /// A seed that deals nothing could be taken for that of the printed packs.
    fn uses_its_seed(&self) -> bool {
        true
    }
}

/// What some moves did.
pub struct Changed<'a, G: Narrated> {
    pub after: &'a G,
    pub events: &'a [G::Event],
    /// False where the rest of the screen, or the next line of a script, says it already.
    pub outlook: bool,
}

impl<G: Narrated> Serialize for Changed<'_, G> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a, Summary, Event> {
            #[serde(flatten)]
            summary: Summary,
            events: &'a [Event],
        }
        Keys { summary: self.after.summary(self.events), events: self.events }.serialize(to)
    }
}

impl<G: Narrated> Report for Changed<'_, G> {
    fn write(&self, page: &mut Page) {
        if self.events.is_empty() {
            page.line("Nothing to change: it is so already.");
        }
        G::narrate(self.events, page);
        if self.outlook {
            self.after.outlook_after(self.events, page);
        }
    }
}

/// An error as JSON has it, with its remedies worded in the hint.
#[derive(Serialize)]
pub struct Failure {
    pub code: Code,
    pub message: String,
    pub hint: String,
}

/// An error as a person reads it.
pub fn refusal(error: &Error) -> Page {
    let mut page = Page::default();
    page.labelled(Tone::Bad, "error: ", &error.message);
    let mut labels = [" hint: "].into_iter().chain(std::iter::repeat("       "));
    // A hint that is a whole help page keeps its own layout.
    if error.hint.contains("\n\n") {
        page.verbatim(&error.hint);
    } else if !error.hint.is_empty() {
        page.labelled(Tone::Plain, labels.next().unwrap_or_default(), error.hint.trim_end());
    }
    for (remedy, label) in error.remedies.iter().zip(labels) {
        page.remedy(Tone::Plain, label, remedy.clone());
    }
    page
}

/// JSON escapes only the oldest control characters, and terminals obey others too.
pub fn json_text(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    if !text.contains(is_command_char) {
        return text;
    }
    text.chars()
        .map(|c| if is_command_char(c) { format!("\\u{:04x}", c as u32) } else { c.to_string() })
        .collect()
}
