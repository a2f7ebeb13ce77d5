//! One ritual: what may join it, and what it scores. The engine, the calculator, the score pad and
//! the bots all ask here.

mod facts;
mod fit;
mod moment;
mod reckoning;
mod scoring;

pub use facts::{After, Fact, Facts, Position};
pub use fit::{Caster, Obstacle};
pub use moment::{Moment, Rehearsal};
pub use reckoning::{Answers, Question, Reckoning};
pub use scoring::Item;

use super::language::{Action, Effect, Timing, Verb};
use super::{Card, IngredientId, RiteId, Set};

#[derive(Clone, Copy)]
pub struct Ritual<'a> {
    pub set: &'a Set,
    pub on: IngredientId,
    pub rites: &'a [RiteId],
    pub decided: &'a [Decision],
    /// Whether the Ingredient's bonus counts.
    pub bonus: bool,
}

/// Where an effect is in a ritual.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slot {
    /// The card's place. The Ingredient's is after the last Rite.
    pub at: usize,
    /// The effect is the previous Rite's, which this card copies.
    pub copied: bool,
    pub effect: usize,
}

/// A choice or a copy, which is settled as its card is placed and counts when the ritual is scored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Decision {
    pub slot: Slot,
    /// Which of the effect's actions, if that is known.
    pub option: Option<usize>,
}

impl Effect {
    /// Whether there is anything to do as its card is placed.
    pub fn is_immediate(&self) -> bool {
        self.timing == Timing::Now
            && (self.or.is_some()
                || !(self.action.verb.is_points() || self.action.verb == Verb::IgnoresRarity))
    }

    pub fn needs_decision(&self) -> bool {
        self.is_immediate() && (self.or.is_some() || matches!(self.action.verb, Verb::Copy))
    }

    pub fn option(&self, option: usize) -> &Action {
        self.or.as_ref().filter(|_| option > 0).unwrap_or(&self.action)
    }
}

impl<'a> Ritual<'a> {
    pub fn new(set: &'a Set, on: IngredientId, rites: &'a [RiteId]) -> Self {
        Self { set, on, rites, decided: &[], bonus: true }
    }

    /// The places of the cards that count.
    pub fn places(&self) -> std::ops::Range<usize> {
        0..self.rites.len() + usize::from(self.bonus)
    }

    pub fn card(&self, at: usize) -> Card {
        self.rites.get(at).map_or(Card::Ingredient(self.on), |rite| Card::Rite(*rite))
    }

    fn decision(&self, slot: Slot) -> Option<&'a Decision> {
        self.decided.iter().find(|decision| decision.slot == slot)
    }

    /// The Rite that the card at place `at` has copied.
    pub fn copied_by(&self, at: usize) -> Option<RiteId> {
        let copies = |decision: &Decision| {
            let Decision { slot, option } = *decision;
            let effect = self.set.effects(self.card(at)).nth(slot.effect);
            let chosen = effect.zip(option).map(|(effect, option)| effect.option(option));
            slot.at == at && !slot.copied && chosen.is_some_and(|action| action.verb == Verb::Copy)
        };
        self.decided.iter().any(copies).then(|| original(self.set, self.rites, at)).flatten()
    }
}

/// The Rite that a copy at place `at` would be of. A copy of a copy does nothing.
pub fn original(set: &Set, rites: &[RiteId], at: usize) -> Option<RiteId> {
    let previous = *rites.get(at.checked_sub(1)?)?;
    let mut actions = set[previous].effects.iter().flat_map(Effect::actions);
    (!actions.any(|action| matches!(action.verb, Verb::Copy))).then_some(previous)
}
