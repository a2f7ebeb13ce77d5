//! The difference between two texts, which can be applied either way.

use imara_diff::{Algorithm, InternedInput};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Diff {
    /// Fingerprints, so that a damaged history is noticed rather than applied.
    pub(super) before: String,
    pub(super) after: String,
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
        let input = InternedInput::new(before, after);
        let text = |lines: &[imara_diff::Token], range: std::ops::Range<u32>| {
            let lines = lines.get(range.start as usize..range.end as usize).unwrap_or_default();
            lines.iter().map(|line| input.interner[*line]).collect::<String>()
        };
        let (mut hunks, mut same_from) = (Vec::new(), 0);
        for hunk in imara_diff::Diff::compute(Algorithm::Myers, &input).hunks() {
            let skip = text(&input.before, same_from..hunk.before.start).len();
            same_from = hunk.before.end;
            let (old, new) = (text(&input.before, hunk.before), text(&input.after, hunk.after));
            hunks.push(Hunk { skip, old, new });
        }
        Self { before: fingerprint(before), after: fingerprint(after), hunks }
    }

    /// Leaves only the fingerprints, for a reader who may not see what changed.
    pub fn hide_lines(&mut self) {
        self.hunks.clear();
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

    /// Reverts each of `diffs` in turn. Only the result is checked, which is the slow part.
    pub fn revert_all<'a>(diffs: impl IntoIterator<Item = &'a Self>, text: &str) -> Option<String> {
        let (mut text, mut wanted) = (text.to_owned(), None);
        for diff in diffs {
            text = diff.patch(&text, |hunk| (&hunk.new, &hunk.old))?;
            wanted = Some(&diff.before);
        }
        wanted.is_none_or(|wanted| fingerprint(&text) == *wanted).then_some(text)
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
