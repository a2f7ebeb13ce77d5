//! The names of cards' images: safe on every system and in an address, and the same from one export
//! of a set to the next.

use crate::base::names::words_of;
use crate::print::cards::{Design, Designs, Kind};
use std::collections::HashMap;

const LONGEST: usize = 60;

pub struct Names {
    /// How many designs would have each name.
    wanted: HashMap<String, usize>,
}

/// Small letters, digits and hyphens only. The kind in front keeps clear of Windows's `CON`.
fn plain(design: &Design<'_>) -> String {
    let words = words_of(design.name).into_iter().filter(|word| word.is_ascii());
    let words: Vec<String> = [design.kind.word().to_lowercase()].into_iter().chain(words).collect();
    words.join("-").chars().take(LONGEST).collect()
}

impl Names {
    pub fn of(designs: &Designs<'_>) -> Self {
        let mut wanted = HashMap::new();
        designs.all().for_each(|design| *wanted.entry(plain(design)).or_default() += 1);
        Self { wanted }
    }

    /// With the card's number, if the name alone would not tell it. Copies count from 1.
    pub fn front(&self, design: &Design<'_>, copy: u32) -> String {
        let plain = plain(design);
        let unclear = self.wanted.get(&plain) != Some(&1) || !plain.contains('-');
        let number = if unclear { format!("_{}", design.number) } else { String::new() };
        let copy = if copy > 1 { format!("_copy{copy}") } else { String::new() };
        format!("{plain}{number}{copy}.png")
    }
}

pub fn back(kind: Kind) -> String {
    format!("back-{}.png", kind.word().to_lowercase())
}

pub fn address(base: &str, name: &str) -> String {
    format!("{}/{name}", base.trim_end_matches('/'))
}
