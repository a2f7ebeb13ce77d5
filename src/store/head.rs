//! Where a history stands: `last.toml`, a copy of the last save under a line that names its step.

use super::Document;
use super::diff::{Diff, fingerprint};
use super::step::{Change, Step, StepKind};
use crate::base::text::unix_lines;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Head {
    /// The serial number of the last step made and not undone.
    pub current: u32,
    /// The highest serial number in use.
    pub newest: u32,
    /// Undone steps, the next to redo last.
    pub redo: Vec<u32>,
    /// How many steps lead up to here, which is the current one's number in the log. Release 1
    /// did not count them.
    #[serde(default)]
    pub steps: u32,
    #[serde(skip)]
    pub text: String,
}

#[derive(Serialize, Deserialize)]
struct FirstLine<H> {
    #[serde(flatten)]
    head: H,
    fingerprint: String,
}

impl Head {
    /// Far below `u32::MAX`, so that the next serial number always exists.
    pub const HIGHEST: u32 = u32::MAX / 2;

    /// `None` if it is damaged. Git and editors may have changed its line ends, which is no damage.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let copy = unix_lines(str::from_utf8(bytes).ok()?.trim_start_matches('\u{feff}'));
        let (first, text) = copy.strip_prefix('#')?.split_once('\n')?;
        let line: FirstLine<Self> = serde_json::from_str(first).ok()?;
        let head = line.head;
        let is_in_use = |serial: &u32| (1..=head.newest).contains(serial);
        let in_range = is_in_use(&head.current) && head.redo.iter().all(is_in_use);
        (in_range && head.newest < Self::HIGHEST && line.fingerprint == fingerprint(text))
            .then(|| Self { text: text.to_owned(), ..head })
    }

    pub fn to_bytes(&self) -> serde_json::Result<Vec<u8>> {
        let first = FirstLine { head: self, fingerprint: fingerprint(&self.text) };
        Ok([b"# ", &serde_json::to_vec(&first)?[..], b"\n", self.text.as_bytes()].concat())
    }

    /// Adds a step that leads to `text`, and gives it with its serial number.
    pub fn advance<D: Document>(
        &mut self,
        kind: StepKind,
        change: Change<D>,
        text: &str,
    ) -> (u32, Step<D>) {
        let parent = (self.current > 0).then_some(self.current);
        let diff = Diff::between(if parent.is_some() { &self.text } else { text }, text);
        self.newest = self.newest.saturating_add(1);
        self.steps = if parent.is_some() { self.steps.saturating_add(1) } else { 1 };
        (self.current, self.text) = (self.newest, text.to_owned());
        self.redo.clear();
        (self.current, Step { parent, kind, change, diff })
    }
}
