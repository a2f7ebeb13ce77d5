//! The steps that hang on another: a scene's claim, or the crises of a roll.

use crate::campaign::{Campaign, Move};
use crate::store::Logged;

/// Of `steps`, those that settle what step `number` left open, with any notes between them.
pub fn sequels_of(number: u32, steps: &[Logged<Campaign>]) -> Vec<&Logged<Campaign>> {
    let later = steps.iter().filter(|it| it.number > number);
    let later = later.filter(|it| it.stands() && it.change.amends.is_none());
    let mut sequels = Vec::from_iter(later.take_while(|it| moves_of(it).all(Move::may_follow)));
    while sequels.pop_if(|last| moves_of(last).all(Move::is_a_note)).is_some() {}
    sequels
}

pub fn moves_of(step: &Logged<Campaign>) -> impl Iterator<Item = &Move> {
    step.change.moves.iter().map(|made| &made.chosen)
}

/// The last of the steps that go if `step` is dropped.
pub fn last_to_drop(step: &Logged<Campaign>, steps: &[Logged<Campaign>]) -> u32 {
    let has_some =
        moves_of(step).any(|it| matches!(it, Move::Act { .. } | Move::RollDanger { .. }));
    sequels_of(step.number, steps).last().filter(|_| has_some).unwrap_or(&step).number
}
