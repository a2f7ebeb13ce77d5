//! The difference between two texts, which can be applied either way.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use similar::{Algorithm, DiffTag};
use std::time::{Duration, Instant};

/// After this long, a larger diff is better than a longer wait.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Diff {
    /// Fingerprints, so that a damaged history is noticed rather than applied.
    before: String,
    after: String,
    hunks: Vec<Hunk>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Hunk {
    /// Unchanged bytes since the last hunk.
    skip: usize,
    old: String,
    new: String,
}

pub fn fingerprint(text: &str) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

impl Diff {
    pub fn between(before: &str, after: &str) -> Self {
        let [old, new]: [Vec<&str>; 2] =
            [before, after].map(|text| text.split_inclusive('\n').collect());
        let deadline = Instant::now().checked_add(PATIENCE);
        let (mut hunks, mut skip) = (Vec::new(), 0);
        for change in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline)
        {
            let (tag, from, to) = change.as_tag_tuple();
            let (old, new) = (old.get(from).unwrap_or_default(), new.get(to).unwrap_or_default());
            if tag == DiffTag::Equal {
                skip += old.iter().map(|line| line.len()).sum::<usize>();
            } else {
                hunks.push(Hunk {
                    skip: std::mem::take(&mut skip),
                    old: old.concat(),
                    new: new.concat(),
                });
            }
        }
        Self { before: fingerprint(before), after: fingerprint(after), hunks }
    }

    /// Each line that went, after `-`, or came, after `+`.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let sides = self.hunks.iter().flat_map(|hunk| [('-', &hunk.old), ('+', &hunk.new)]);
        sides.flat_map(|(sign, side)| side.lines().map(move |line| format!("{sign} {line}")))
    }

    pub fn apply(&self, text: &str) -> Option<String> {
        self.patch(text, |hunk| (&hunk.old, &hunk.new))
            .filter(|text| fingerprint(text) == self.after)
    }

    pub fn revert(&self, text: &str) -> Option<String> {
        self.patch(text, |hunk| (&hunk.new, &hunk.old))
            .filter(|text| fingerprint(text) == self.before)
    }

    fn patch(&self, mut rest: &str, sides: fn(&Hunk) -> (&str, &str)) -> Option<String> {
        let mut patched = String::with_capacity(rest.len());
        for hunk in &self.hunks {
            let ((same, after), (from, to)) = (rest.split_at_checked(hunk.skip)?, sides(hunk));
            patched.extend([same, to]);
            rest = after.strip_prefix(from)?;
        }
        Some(patched + rest)
    }
}
