//! What counts and conditions mean, at the moment when their effect happens. Each answer is `None`
//! if it hangs on something that cannot be seen.

use super::facts::count_of;
use super::{Decision, Fact, Facts, Slot, original};
use crate::card_game::language::{
    Action, Among, Bound, Condition, Count, Effect, Tally, Test, Type, Verb,
};
use crate::card_game::{Card, RiteId, Scores, Set};

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub set: &'a Set,
    /// Those placed so far.
    pub rites: &'a [RiteId],
    /// The place of the card that bears the effect. An Ingredient's is after the last Rite.
    pub at: usize,
    pub facts: &'a dyn Facts,
    pub scores: Option<&'a Scores<'a>>,
}

/// Somebody who goes through what a card does as it is placed, without a table to do it on.
pub trait Rehearsal {
    /// Which of the effect's two actions, if that is known.
    fn choose(&mut self, effect: &Effect, moment: &Moment<'_>) -> Option<usize>;
    /// Something other than points happens, so many times.
    fn act(&mut self, action: &Action, amount: u32);
}

impl Moment<'_> {
    fn earlier(&self) -> &[RiteId] {
        self.rites.get(..self.at).unwrap_or_default()
    }

    fn later(&self) -> &[RiteId] {
        self.rites.get(self.at + 1..).unwrap_or_default()
    }

    fn is_among_others(&self, kind: &Type) -> bool {
        self.rites.iter().enumerate().any(|(at, id)| at != self.at && self.set[*id].is(kind))
    }

    fn count(&self, count: &Count) -> Option<u32> {
        Some(match count {
            Count::Rites(among, kind) => {
                let of = |rites: &[RiteId]| count_of(self.set, rites, kind.as_ref());
                match among {
                    Among::All => of(self.rites),
                    Among::Other => of(self.earlier()) + of(self.later()),
                    Among::Earlier => of(self.earlier()),
                    Among::Later => of(self.later()),
                }
            }
            Count::DifferentTypes => self.different_types(),
            Count::SameName => {
                let copies = |rite: &RiteId| self.rites.iter().filter(|id| *id == rite).count();
                // An Ingredient has no name among the Rites, and counts the commonest.
                let commonest = || self.rites.iter().map(copies).max().unwrap_or(0);
                self.rites.get(self.at).map_or_else(commonest, copies) as u32
            }
            Count::Table(tally) => match (tally, self.scores) {
                (Tally::Points, Some(scores)) => scores.own(),
                (Tally::PointsBehind, Some(scores)) => scores.points_behind(),
                (Tally::Opponents, Some(scores)) => scores.opponents().count() as u32,
                _ => self.facts.read(Fact::Tally(tally))?,
            },
        })
    }

    fn different_types(&self) -> u32 {
        let mut count = 0;
        for (at, id) in self.rites.iter().enumerate() {
            let types = &self.set[*id].types;
            for (place, kind) in types.iter().enumerate() {
                let repeated = types.iter().take(place).any(|earlier| earlier == kind)
                    || self.rites.iter().take(at).any(|earlier| self.set[*earlier].is(kind));
                count += u32::from(!repeated);
            }
        }
        count
    }

    fn holds(&self, condition: &Condition) -> Option<bool> {
        Some(match (condition, self.scores) {
            (Condition::Alone, _) => self.rites.len() == 1,
            (Condition::First, _) => self.at == 0,
            (Condition::Last, _) => self.at + 1 == self.rites.len(),
            (Condition::WithAll(kinds), _) => kinds.iter().all(|kind| self.is_among_others(kind)),
            (Condition::WithAny(kinds), _) => kinds.iter().any(|kind| self.is_among_others(kind)),
            (Condition::Compare(Bound::AtLeast, k, count), _) => self.count(count)? >= *k,
            (Condition::Compare(Bound::AtMost, k, count), _) => self.count(count)? <= *k,
            (Condition::Compare(Bound::Exactly, k, count), _) => self.count(count)? == *k,
            (Condition::Ahead, Some(scores)) => scores.is_ahead(),
            (Condition::Behind, Some(scores)) => scores.is_behind(),
            (Condition::Ahead, None) => self.facts.read(Fact::Ahead)? > 0,
            (Condition::Behind, None) => self.facts.read(Fact::Behind)? > 0,
        })
    }

    #[inline]
    pub fn passes(&self, test: Option<&Test>) -> Option<bool> {
        test.map_or(Some(true), |test| Some(self.holds(&test.condition)? != test.not))
    }

    #[inline]
    pub fn amount(&self, action: &Action) -> Option<u32> {
        let times = action.per.as_ref().map_or(Some(1), |per| self.count(per))?;
        Some(action.number.saturating_mul(times).min(action.most.unwrap_or(u32::MAX)))
    }

    /// Whether an immediate effect happens. A choice between points is always made, since its
    /// condition is not read until the ritual is scored.
    pub fn begins(&self, effect: &Effect) -> Option<bool> {
        if effect.is_points() { Some(true) } else { self.passes(effect.test.as_ref()) }
    }

    /// Goes through the immediate effects of `card`, and notes what is `decided`.
    pub fn rehearse(&self, card: Card, player: &mut impl Rehearsal, decided: &mut Vec<Decision>) {
        self.rehearse_as(card, false, player, decided);
    }

    fn rehearse_as(
        &self,
        card: Card,
        copied: bool,
        player: &mut impl Rehearsal,
        decided: &mut Vec<Decision>,
    ) {
        let effects = self.set.effects(card).enumerate();
        for (place, effect) in effects.filter(|(_, effect)| effect.is_immediate()) {
            let option = match self.begins(effect) {
                Some(false) => continue,
                Some(true) if effect.or.is_some() => player.choose(effect, self),
                known => known.map(|_| 0),
            };
            if effect.needs_decision() {
                decided
                    .push(Decision { slot: Slot { at: self.at, copied, effect: place }, option });
            }
            let Some(action) = option.map(|option| effect.option(option)) else { continue };
            match (&action.verb, original(self.set, self.rites, self.at)) {
                (Verb::Copy, Some(rite)) => {
                    self.rehearse_as(Card::Rite(rite), true, player, decided)
                }
                (Verb::Copy, None) => {}
                (verb, _) if verb.is_points() => {}
                _ => player.act(action, self.amount(action).unwrap_or(0)),
            }
        }
    }
}
