//! Whether a Rite may join a ritual and, if not, why.

use super::{After, Facts, Moment, Rehearsal, Ritual};
use crate::base::Error;
use crate::base::text::counted;
use crate::card_game::language::{
    Action, Condition, Count, Effect, Restriction, Test, Timing, Verb, Who,
};
use crate::card_game::{Card, IngredientId, Rite, RiteId, Scores, Set};

/// Whoever would place a Rite.
#[derive(Clone, Copy)]
pub struct Caster<'a> {
    pub facts: &'a dyn Facts,
    pub scores: Option<&'a Scores<'a>>,
    /// The Rites that they could go on with, this one among them.
    pub hand: &'a [RiteId],
    /// How many other cards they could discard.
    pub spare: usize,
    pub ignores_rarity: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Obstacle<'a> {
    Rarity,
    Restriction(&'a Restriction),
    Cost { cards: u32, spare: usize },
}

/// Adds up the cards that must be discarded.
struct Cost(u32);

impl Rehearsal for Cost {
    /// What may be chosen need not be paid.
    fn choose(&mut self, _: &Effect, _: &Moment<'_>) -> Option<usize> {
        None
    }

    fn act(&mut self, action: &Action, amount: u32) {
        if action.verb == Verb::Discard(Who::You) {
            self.0 = self.0.saturating_add(amount);
        }
    }
}

impl Test {
    fn is_about_the_ritual(&self) -> bool {
        let on_the_table = matches!(self.condition.count(), Some(Count::Table(_)));
        !on_the_table && !matches!(self.condition, Condition::Ahead | Condition::Behind)
    }
}

impl Restriction {
    fn admits(&self, rite: &Rite) -> bool {
        match self {
            Self::Only(kinds) => kinds.iter().any(|kind| rite.is(kind)),
            Self::No(kinds) => !kinds.iter().any(|kind| rite.is(kind)),
            Self::AtMost(_) | Self::If(_) => true,
        }
    }
}

impl Set {
    fn has_verb(&self, card: Card, wanted: impl Fn(&Verb) -> bool) -> bool {
        self.effects(card).any(|effect| effect.timing == Timing::Now && wanted(&effect.action.verb))
    }

    /// Whether the rarities agree, or need not.
    #[inline]
    pub fn rarities_fit(&self, on: IngredientId, rite: RiteId) -> bool {
        let ignores = |card: Card| self.has_verb(card, |verb| matches!(verb, Verb::IgnoresRarity));
        self[on].rarity == self[rite].rarity
            || ignores(Card::Rite(rite))
            || ignores(Card::Ingredient(on))
    }

    /// Whether the Rite's rarity and types suit the Ingredient, whatever else is placed.
    pub fn suits(&self, on: IngredientId, rite: RiteId) -> bool {
        self.rarities_fit(on, rite)
            && self[on].restrictions.iter().all(|rule| rule.admits(&self[rite]))
    }
}

impl<'a> Ritual<'a> {
    /// What keeps `rite` from being placed next. What cannot be seen is no obstacle.
    pub fn obstacle(&self, rite: RiteId, caster: &Caster<'_>) -> Option<Obstacle<'a>> {
        let set = self.set;
        if !caster.ignores_rarity && !set.rarities_fit(self.on, rite) {
            return Some(Obstacle::Rarity);
        }
        let allows = |rule: &Restriction| match rule {
            Restriction::AtMost(most) => self.rites.len() < *most as usize,
            Restriction::If(test) if test.is_about_the_ritual() => {
                self.can_meet(test, rite, caster)
            }
            Restriction::If(test) => {
                self.moment(self.rites, caster).passes(Some(test)) != Some(false)
            }
            _ => rule.admits(&set[rite]),
        };
        if let Some(broken) = set[self.on].restrictions.iter().find(|rule| !allows(rule)) {
            return Some(Obstacle::Restriction(broken));
        }
        let cards = self.cost(rite, caster);
        (cards as usize > caster.spare).then_some(Obstacle::Cost { cards, spare: caster.spare })
    }

    /// A restriction that wants more of the ritual than it has yet, as "at least 2 Rites" may.
    pub fn unmet(&self, caster: &Caster<'_>) -> Option<&'a Restriction> {
        self.set[self.on].restrictions.iter().find(|rule| {
            matches!(rule, Restriction::If(test) if test.is_about_the_ritual()
                && self.moment(self.rites, caster).passes(Some(test)) == Some(false))
        })
    }

    /// The restrictions that hang on something that the `caster` cannot see.
    pub fn unchecked(&self, caster: &Caster<'_>) -> impl Iterator<Item = &'a Restriction> {
        let unseen = |rule: &&Restriction| matches!(rule, Restriction::If(test) if self.moment(self.rites, caster).passes(Some(test)).is_none());
        self.set[self.on].restrictions.iter().filter(unseen)
    }

    /// The Ingredient's moment, with `rites` on it.
    fn moment<'m>(&self, rites: &'m [RiteId], caster: &Caster<'m>) -> Moment<'m>
    where
        'a: 'm,
    {
        Moment { set: self.set, rites, at: rites.len(), facts: caster.facts, scores: caster.scores }
    }

    /// Whether `test` holds with `rite` placed, or would with more of the hand.
    fn can_meet(&self, test: &Test, rite: RiteId, caster: &Caster<'_>) -> bool {
        let itself = caster.hand.iter().position(|card| *card == rite);
        let others = caster.hand.iter().enumerate().filter(|(at, _)| Some(*at) != itself);
        let more = others.map(|(_, card)| *card).filter(|card| self.set.suits(self.on, *card));
        let mut rites = self.rites.to_vec();
        std::iter::once(rite).chain(more).any(|next| {
            rites.push(next);
            self.moment(&rites, caster).passes(Some(test)) != Some(false)
        })
    }

    /// The cards that placing `rite` would discard, with those that the Ingredient will.
    fn cost(&self, rite: RiteId, caster: &Caster<'_>) -> u32 {
        let cards = [Card::Rite(rite), Card::Ingredient(self.on)];
        let may_cost = |verb: &Verb| matches!(verb, Verb::Discard(Who::You) | Verb::Copy);
        if !cards.iter().any(|card| self.set.has_verb(*card, may_cost)) {
            return 0;
        }
        let (rites, placed, mut cost) = ([self.rites, &[rite]].concat(), [rite], Cost(0));
        let facts = After::placing(self.set, &placed, caster.facts);
        for (at, card) in (self.rites.len()..).zip(cards) {
            let moment = Moment { at, facts: &facts, ..self.moment(&rites, caster) };
            moment.rehearse(card, &mut cost, &mut Vec::new());
        }
        cost.0
    }
}

impl Obstacle<'_> {
    /// Why `rite` cannot be placed `on` that Ingredient.
    pub fn refusal(self, set: &Set, on: IngredientId, rite: RiteId) -> Error {
        let (name, rarity) = (&set[rite].name, set[rite].rarity);
        let (on, wanted) = (&set[on].name, set[on].rarity);
        match self {
            Self::Rarity => error!(
                Illegal,
                "{name} is {rarity} and {on} is {wanted}",
                "A Rite goes on an Ingredient of its own rarity."
            ),
            Self::Restriction(broken) => {
                let says = broken.sentence();
                error!(
                    Illegal,
                    "{name} cannot go on {on}, which says \"{says}\"",
                    "Choose other Rites, or another Ingredient."
                )
            }
            Self::Cost { cards, spare } => {
                let (cards, spare) = (counted(cards, "card"), counted(spare, "card"));
                error!(
                    Illegal,
                    "{name} on {on} takes {cards} to discard, and the hand has {spare} to spare",
                    "Place it when you hold more."
                )
            }
        }
    }

    /// Why a ritual cannot be cast yet.
    pub fn unfinished(set: &Set, on: IngredientId, unmet: &Restriction) -> Error {
        let (on, says) = (&set[on].name, unmet.sentence());
        error!(
            Illegal,
            "the ritual is not enough for {on}, which says \"{says}\"", "Place more Rites."
        )
    }
}
