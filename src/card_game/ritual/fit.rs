//! Whether a Rite may join a ritual and, if not, why.

use super::{After, Facts, Home, InForce, Ledger, Moment, Noted, Rehearsal, Ritual, Slot};
use crate::base::Error;
use crate::base::text::counted;
use crate::card_game::language::{Action, Effect, Filter, Gained, Restriction, Test, Verb, Who};
use crate::card_game::{Card, IngredientId, RiteId, Scores, Seat, Set};

/// Whoever would place a Rite.
#[derive(Clone, Copy)]
pub struct Caster<'a> {
    pub seat: Seat,
    pub facts: &'a dyn Facts,
    pub scores: Option<&'a Scores<'a>>,
    pub in_force: &'a InForce,
    /// The Rites that they could go on with, this one among them.
    pub hand: &'a [RiteId],
    /// How many other cards they could discard.
    pub spare: usize,
    /// How many they have cast this turn.
    pub rituals: u32,
    pub ignores_rarity: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Obstacle<'a> {
    Rarity,
    Restriction(&'a Restriction),
    /// The Rite's own.
    Requirement(&'a Effect),
    Cost {
        cards: u32,
        spare: usize,
    },
    Price(u32),
    /// By the rule that this card laid down.
    Forbidden(Card),
    Closed,
    Locked,
}

/// Adds up the cards that must be discarded, and the points that must be paid.
#[derive(Default)]
struct Cost {
    cards: u32,
    points: u32,
}

impl Rehearsal for Cost {
    /// What may be chosen need not be paid.
    fn choose(&mut self, _: &Effect, _: &Moment<'_>) -> Option<usize> {
        None
    }

    fn act(&mut self, action: &Action, amount: u32, _: &Moment<'_>) -> Option<Noted> {
        match action.verb {
            Verb::Discard(Who::You) => self.cards = self.cards.saturating_add(amount),
            Verb::Pay => self.points = self.points.saturating_add(amount),
            _ => {}
        }
        None
    }

    fn watch(&mut self, _: &Effect, _: &Moment<'_>) -> Option<bool> {
        None
    }
}

impl Set {
    /// Whether the rarities agree, or need not.
    #[inline]
    pub fn rarities_fit(&self, on: IngredientId, rite: RiteId) -> bool {
        self.digest(on).rarities & self.digest(rite).rarities != 0
    }

    /// Whether the Rite's rarity and types suit the Ingredient, whatever else is placed.
    pub fn suits(&self, on: IngredientId, rite: RiteId) -> bool {
        self.rarities_fit(on, rite) && self[on].restrictions.iter().all(|it| self.admits(it, rite))
    }

    /// Whether there are Ingredients of its rarity, and their restrictions all keep it out.
    pub fn is_shut_out(&self, rite: RiteId) -> bool {
        let dealt = || self.ingredient_ids().filter(|id| self[*id].copies > 0);
        !dealt().any(|on| self.suits(on, rite)) && dealt().any(|on| self.rarities_fit(on, rite))
    }

    fn admits(&self, restriction: &Restriction, rite: RiteId) -> bool {
        match restriction {
            Restriction::Only(filter) => self.is_such(filter, rite),
            Restriction::No(filter) => !self.is_such(filter, rite),
            _ => true,
        }
    }

    /// A Rite that is sure to gain every type is taken to have them already.
    pub(crate) fn is_such(&self, filter: &Filter, rite: RiteId) -> bool {
        let is_wild = |effect: &Effect| {
            matches!(effect.action.verb, Verb::GainTypes(Gained::Every))
                && *effect == effect.action.clone().into()
        };
        if self.digest(rite).is_immediate
            && filter.relation.is_none()
            && self[rite].effects.iter().any(is_wild)
        {
            return filter.fits(self[rite].rarity, |_| true);
        }
        filter.admits(self, Card::Rite(rite), None)
    }
}

impl<'a> Ritual<'a> {
    /// What keeps `rite` from being placed next. What cannot be seen is no obstacle.
    #[inline]
    pub fn obstacle(&self, rite: RiteId, caster: &Caster<'_>) -> Option<Obstacle<'a>> {
        let Caster { seat, in_force, .. } = *caster;
        if in_force.is_empty() && self.set.rarities_fit(self.on, rite) && self.is_plain_for(rite) {
            return self.plain_obstacle(rite);
        }
        let is_free = caster.ignores_rarity
            || self.set.rarities_fit(self.on, rite)
            || (!in_force.is_empty() && in_force.frees_from_rarity(self.set, seat, self.on, rite));
        if is_free { self.obstacle_but_rarity(rite, caster) } else { Some(Obstacle::Rarity) }
    }

    /// Whether nothing but the two cards, and how many Rites there are, can decide if `rite` fits.
    /// If so, a [`Caster`] need not be made up to ask about it.
    #[inline]
    pub fn is_plain_for(&self, rite: RiteId) -> bool {
        let (rite, on) = (self.set.digest(rite), self.set.digest(self.on));
        !rite.asks && !on.asks && !on.is_fussy && self.notes.is_empty()
    }

    /// The first restriction of those that the two cards decide, which `rite` would break.
    #[inline]
    pub fn plain_obstacle(&self, rite: RiteId) -> Option<Obstacle<'a>> {
        let mut restrictions = self.set[self.on].restrictions.iter();
        restrictions.find(|rule| !self.plainly_allows(rule, rite)).map(Obstacle::Restriction)
    }

    #[inline]
    fn plainly_allows(&self, restriction: &Restriction, rite: RiteId) -> bool {
        match restriction {
            Restriction::AtMost(most) => self.rites.len() < *most as usize,
            _ => self.set.admits(restriction, rite),
        }
    }

    fn obstacle_but_rarity(&self, rite: RiteId, caster: &Caster<'_>) -> Option<Obstacle<'a>> {
        let set = self.set;
        let rituals = self.rites.is_empty().then_some(caster.rituals);
        if !caster.in_force.is_empty()
            && let Some(card) = caster.in_force.forbids(set, caster.seat, rite, rituals)
        {
            return Some(Obstacle::Forbidden(card));
        }
        if self.notes.has(Noted::Closed) {
            return Some(Obstacle::Closed);
        }
        let allows = |rule: &Restriction| match rule {
            Restriction::If(test) if test.is_about_the_ritual() => {
                self.can_meet(test, rite, caster)
            }
            Restriction::If(test) => self.passes(test, self.rites, caster) != Some(false),
            Restriction::EachRite(test) => self.passes_for(test, rite, caster),
            Restriction::InPlace(at, filter) => {
                *at != self.rites.len() || set.is_such(filter, rite)
            }
            _ => self.plainly_allows(rule, rite),
        };
        if let Some(broken) = set[self.on].restrictions.iter().find(|rule| !allows(rule)) {
            return Some(Obstacle::Restriction(broken));
        }
        let asks = set.digest(rite).asks || set.digest(self.on).asks;
        asks.then(|| self.unpaid(rite, caster))?
    }

    /// A restriction that wants more of the ritual than it has yet, as "at least 2 Rites" may.
    #[inline]
    pub fn unmet(&self, caster: &Caster<'_>) -> Option<&'a Restriction> {
        self.wants()
            .find(|(_, test)| self.passes(test, self.rites, caster) == Some(false))
            .unzip()
            .0
    }

    /// The restrictions that are about the ritual as a whole.
    #[inline]
    fn wants(&self) -> impl Iterator<Item = (&'a Restriction, &'a Test)> {
        self.set[self.on].restrictions.iter().filter_map(|rule| match rule {
            Restriction::If(test) if test.is_about_the_ritual() => Some((rule, test)),
            _ => None,
        })
    }

    /// The restrictions that hang on something that the `caster` cannot see.
    pub fn unchecked(&self, caster: &Caster<'_>) -> impl Iterator<Item = &'a Restriction> {
        self.set[self.on].restrictions.iter().filter(|rule| match rule {
            Restriction::If(test) => self.passes(test, self.rites, caster).is_none(),
            _ => false,
        })
    }

    /// For the Ingredient, with `rites` on it.
    fn passes(&self, test: &Test, rites: &[RiteId], caster: &Caster<'_>) -> Option<bool> {
        let slot = Slot::of(Home::Ingredient, Card::Ingredient(self.on));
        Ritual { rites, ..*self }.moment(slot, caster.facts, caster.scores).passes(Some(test))
    }

    /// For `rite`, once it has left the hand.
    fn passes_for(&self, test: &Test, rite: RiteId, caster: &Caster<'_>) -> bool {
        let (rites, placed) = ([self.rites, &[rite]].concat(), [rite]);
        let facts = After::placing(self.set, &placed, caster.facts);
        let with = Ritual { rites: &rites, ..*self };
        let moment = with.moment(with.slot(self.rites.len()), &facts, caster.scores);
        moment.passes(Some(test)) != Some(false)
    }

    /// How many more Rites its Ingredient and the rules in force allow.
    #[inline]
    pub fn room(&self, caster: &Caster<'_>) -> usize {
        let caps = self.set[self.on].restrictions.iter().filter_map(|rule| match rule {
            Restriction::AtMost(most) => Some(*most as usize),
            _ => None,
        });
        let room = caps.min().unwrap_or(usize::MAX).saturating_sub(self.rites.len());
        room.min(caster.in_force.rites_left(self.set, caster.seat))
    }

    /// Whether `test` holds with `rite` placed, or would with more of the hand.
    fn can_meet(&self, test: &Test, rite: RiteId, caster: &Caster<'_>) -> bool {
        let itself = caster.hand.iter().position(|card| *card == rite);
        let others = caster.hand.iter().enumerate().filter(|(at, _)| Some(*at) != itself);
        let more = others.map(|(_, card)| *card).filter(|card| self.set.suits(self.on, *card));
        let mut rites = self.rites.to_vec();
        std::iter::once(rite).chain(more).take(self.room(caster).max(1)).any(|next| {
            rites.push(next);
            self.passes(test, &rites, caster) != Some(false)
        })
    }

    /// What `rite` requires or costs, with what the Ingredient will, if the caster cannot meet it.
    fn unpaid(&self, rite: RiteId, caster: &Caster<'_>) -> Option<Obstacle<'a>> {
        let is_unmet = |effect: &&Effect| {
            matches!(effect.action.verb, Verb::Require)
                && effect.test.as_ref().is_some_and(|test| !self.passes_for(test, rite, caster))
        };
        if let Some(unmet) = self.set[rite].effects.iter().find(is_unmet) {
            return Some(Obstacle::Requirement(unmet));
        }
        let (rites, placed) = ([self.rites, &[rite]].concat(), [rite]);
        let facts = After::placing(self.set, &placed, caster.facts);
        let (with, mut cost, mut ledger) =
            (Ritual { rites: &rites, ..*self }, Cost::default(), Ledger::default());
        ledger.start_from(caster.seat, self.notes, caster.in_force);
        for at in self.rites.len()..=rites.len() {
            ledger.rehearse(&with.moment(with.slot(at), &facts, caster.scores), &mut cost);
        }
        if cost.cards as usize > caster.spare {
            return Some(Obstacle::Cost { cards: cost.cards, spare: caster.spare });
        }
        let is_short = caster.scores.is_some_and(|scores| scores.own() < cost.points);
        is_short.then_some(Obstacle::Price(cost.points))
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
            Self::Requirement(unmet) => {
                let says = unmet.sentence();
                error!(Illegal, "{name} says \"{says}\"", "Place it when that is so.")
            }
            Self::Price(points) => {
                let points = counted(points, "point");
                error!(
                    Illegal,
                    "{name} on {on} takes {points} to pay", "Place it when you have them."
                )
            }
            Self::Forbidden(card) => {
                let card = set.name_of(card);
                error!(
                    Illegal,
                    "{card} keeps {name} from being placed", "Wait until its rule ends."
                )
            }
            Self::Closed => {
                error!(
                    Illegal,
                    "the ritual on {on} is closed", "Cast it, or turn to another Ingredient."
                )
            }
            Self::Locked => {
                error!(Illegal, "{on} cannot be used this turn", "Choose another Ingredient.")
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
