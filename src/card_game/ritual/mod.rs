//! One ritual: what may join it, and what it scores. The engine, the calculator, the score pad and
//! the bots all ask here.

mod conditions;
mod facts;
mod filters;
mod fit;
mod in_force;
mod moment;
mod notes;
mod reckoning;
mod rehearsal;
mod scoring;

pub use facts::{After, Fact, Facts, Position, Tabletop};
pub use fit::{Caster, Obstacle};
pub use in_force::{InForce, Ongoing};
pub use moment::Moment;
pub use notes::{Home, Memory, Name, Note, Noted, Notes, Seen, Slot};
pub use reckoning::{Answers, Question, Reckoning};
pub use rehearsal::{Ledger, Rehearsal};
pub use scoring::Item;

use super::language::{Action, Effect, Timing, Verb};
use super::{Card, IngredientId, RiteId, Set};

#[derive(Clone, Copy)]
pub struct Ritual<'a> {
    pub set: &'a Set,
    pub on: IngredientId,
    pub rites: &'a [RiteId],
    pub notes: Notes<'a>,
    /// Whether the Ingredient's bonus counts.
    pub bonus: bool,
}

impl Effect {
    /// Whether there is anything to do as its card is placed.
    #[inline]
    pub fn is_immediate(&self) -> bool {
        match &self.timing {
            Timing::Now => {
                let verb = &self.action.verb;
                let waits = verb.is_points() || matches!(verb, Verb::IgnoresRarity | Verb::Require);
                self.or.is_some() || self.actors.is_some() || !waits
            }
            Timing::When(_) => self.timing.follows_the_ritual(),
            _ => false,
        }
    }

    /// Whether it is settled as its card is placed, and counts when the ritual is scored.
    #[inline]
    pub fn needs_decision(&self) -> bool {
        (self.or.is_some() || matches!(self.action.verb, Verb::Copy)) && self.is_the_casters_now()
    }

    /// Only then do its points belong to the ritual.
    #[inline]
    pub fn is_the_casters_now(&self) -> bool {
        self.is_now() && self.actors.is_none()
    }

    pub fn option(&self, option: usize) -> &Action {
        self.or.as_ref().filter(|_| option > 0).unwrap_or(&self.action)
    }
}

impl<'a> Ritual<'a> {
    pub fn new(set: &'a Set, on: IngredientId, rites: &'a [RiteId]) -> Self {
        Self { set, on, rites, notes: Notes(&[]), bonus: true }
    }

    /// The places of the cards that count. The Ingredient's is after the last Rite.
    #[inline]
    pub fn places(&self) -> std::ops::Range<usize> {
        0..self.rites.len() + usize::from(self.bonus)
    }

    /// The card in place `at`, before any of its effects.
    #[inline]
    pub fn slot(&self, at: usize) -> Slot {
        match self.rites.get(at) {
            Some(rite) => Slot::of(Home::Rite(at as u16), Card::Rite(*rite)),
            None => Slot::of(Home::Ingredient, Card::Ingredient(self.on)),
        }
    }
}

impl Set {
    /// Each effect of the text that `slot` is in, with a slot of its own.
    #[inline]
    pub fn slots(&self, slot: Slot) -> impl Iterator<Item = (Slot, &Effect)> {
        let numbered = self.effects(slot.source).zip(1..);
        numbered.map(move |(effect, number)| (Slot { effect: number, ..slot }, effect))
    }

    pub fn effect_in(&self, slot: Slot) -> Option<&Effect> {
        self.effects(slot.source).nth(usize::from(slot.effect).checked_sub(1)?)
    }

    /// Whether any effect comes after this one, and so may ask what it did.
    #[inline]
    pub fn has_more_after(&self, slot: Slot) -> bool {
        self.effects(slot.source).nth(slot.effect.into()).is_some()
    }

    /// Whether a rehearsal has to note what this effect did.
    #[inline]
    pub fn is_asked_after(&self, slot: Slot) -> bool {
        self.digest(slot.source).looks_back && self.has_more_after(slot)
    }

    /// The effect that a link in `slot` is about. Several in a row may hang on one.
    pub fn antecedent(&self, slot: Slot) -> Option<(Slot, &Effect)> {
        let earlier = self.slots(slot).take_while(|(other, _)| other.effect < slot.effect);
        earlier.filter(|(_, effect)| effect.may_be_hung_on()).last()
    }

    /// A copy of a copy does nothing.
    pub fn can_be_copied(&self, card: Card) -> bool {
        !self.effects(card).flat_map(Effect::actions).any(|action| action.verb.is_copy())
    }
}
