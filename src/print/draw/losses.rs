//! What could not be printed as it was written, for the warnings.

use crate::base::text::{first_few, listed};
use std::collections::BTreeSet;

/// Of cards, or of characters, to name in a warning.
const MOST_NAMED: usize = 40;

/// A subject is what a warning calls a card or a page.
#[derive(Default)]
pub struct Losses {
    cut: BTreeSet<String>,
    /// The characters that no font has, and the subjects that use them.
    missing: BTreeSet<char>,
    incomplete: BTreeSet<String>,
}

impl Losses {
    pub(super) fn note_cut(&mut self, subject: &str) {
        self.cut.insert(subject.to_owned());
    }

    pub(super) fn note_missing(&mut self, subject: &str, characters: &BTreeSet<char>) {
        if !characters.is_empty() {
            self.missing.extend(characters);
            self.incomplete.insert(subject.to_owned());
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let cut = |subject| format!("the text of {subject} does not fit, and is cut with …");
        let mut warnings: Vec<String> =
            first_few(&self.cut, MOST_NAMED).into_iter().map(cut).collect();
        if !self.missing.is_empty() {
            let characters = self.missing.iter().map(|c| format!("{c} (U+{:04X})", u32::from(*c)));
            let characters = listed(first_few(characters, MOST_NAMED), "and");
            let subjects = listed(first_few(&self.incomplete, MOST_NAMED), "and");
            warnings
                .push(format!("no font on this computer can print {characters}, in {subjects}"));
        }
        warnings
    }
}
