//! Which entries of the glossary a set's players need.

use super::language::{Effect, GlossaryEntry, glossary, of_condition};
use super::{Card, Set};
use std::collections::BTreeSet;

/// Words up to this length, such as "next", "turn" and "Rite", are on too many cards to point to
/// any one entry.
const LONGEST_COMMON_WORD: usize = 4;

/// "Steal 1" has no unit, nor "Your next Rite gets +1" a time, and they need explaining all the more.
const OFTEN_UNSAID: [&str; 4] = ["points", "cards", "Lasting", "rules"];

impl Set {
    /// Each word of the card language that these cards use, with what it means.
    pub fn glossary(&self) -> Vec<GlossaryEntry> {
        let entries = self.cards().flat_map(|card| self.glossary_of(card));
        BTreeSet::from_iter(entries).into_iter().collect()
    }

    fn glossary_of(&self, card: Card) -> Vec<GlossaryEntry> {
        let restrictions = card.ingredient().into_iter().flat_map(|id| &self[id].restrictions);
        let mut entries = glossary(self.effects(card), restrictions);
        // A designer's own wording may do without a word that the tool's would have.
        let printed = self.wording(card).to_lowercase();
        if !printed.is_empty() {
            // Whatever a condition is called, players need to know when it is read, and of ties.
            let conditions = self.effects(card).flat_map(Effect::conditions);
            let needed = Vec::from_iter(conditions.filter_map(of_condition));
            entries.retain(|entry @ (heading, _)| {
                needed.contains(entry) || heading.split(", ").any(|term| is_said(term, &printed))
            });
        }
        entries
    }
}

/// "In 2 turns" wants the entry for "In so many turns", so one word of weight will do.
fn is_said(term: &str, printed: &str) -> bool {
    let is_printed = |word: &str| {
        OFTEN_UNSAID.contains(&word) || printed.contains(word.to_lowercase().trim_end_matches('s'))
    };
    term.split(' ').all(is_printed)
        || term.split(' ').any(|word| word.len() > LONGEST_COMMON_WORD && is_printed(word))
}
