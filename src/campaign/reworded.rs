//! Rules whose words an amendment has changed, and the bargains that repeat them.

use super::{Event, Made, Move};
use std::collections::BTreeMap;

/// The new words of each rule that is still proposed, by its old ones.
pub fn reworded_rules<'a>(
    old: impl Iterator<Item = &'a Event>,
    new: &[Event],
) -> BTreeMap<String, String> {
    let proposal = |event: &Event| match event {
        Event::RuleProposed { rule, text, .. } => Some((*rule, text.clone())),
        _ => None,
    };
    let before = BTreeMap::from_iter(old.filter_map(proposal));
    let now = BTreeMap::from_iter(new.iter().filter_map(proposal));
    // Rules that have only changed places keep their words.
    let [gone, fresh] = [(&before, &now), (&now, &before)].map(|(these, those)| {
        BTreeMap::from_iter(these.iter().filter(|(_, text)| those.values().all(|it| it != *text)))
    });
    // One that has both moved and changed is known only if no other has changed.
    let only = fresh.values().next().filter(|_| (gone.len(), fresh.len()) == (1, 1));
    let pairs = gone.iter().filter_map(|(rule, was)| Some((*was, *fresh.get(rule).or(only)?)));
    pairs.map(|(was, is)| (was.clone(), is.clone())).collect()
}

/// A bargain keeps a copy of the rule that it names. Says whether any has changed.
pub fn reword_bargains(moves: &mut [Made], reworded: &BTreeMap<String, String>) -> bool {
    let mut has_changed = false;
    for made in moves {
        let Move::Bargain(bargain) = &mut made.chosen else { continue };
        for rule in bargain.bind.iter_mut().chain(&mut bargain.promise) {
            if let Some(words) = reworded.get(rule) {
                rule.clone_from(words);
                has_changed = true;
            }
        }
    }
    has_changed
}
