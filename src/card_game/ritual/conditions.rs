//! Whether an effect happens: its conditions, and its link to the effect before it. Each answer is
//! `None` if it hangs on something that cannot be seen.

use super::{Fact, Home, Moment, Noted};
use crate::card_game::language::{Among, Condition, Effect, Link, Test, Type};

impl Moment<'_> {
    fn holds(&self, condition: &Condition) -> Option<bool> {
        let is_with = |kind: &Type| self.is_with(kind);
        Some(match (condition, self.scores) {
            (Condition::Alone, _) => self.rites.len() == 1,
            (Condition::First, _) => self.at() == 0,
            (Condition::Last, _) => self.at() + 1 == self.rites.len(),
            (Condition::WithAll(kinds), _) => kinds.iter().all(is_with),
            (Condition::WithAny(kinds), _) => kinds.iter().any(is_with),
            (Condition::Compare(bound, k, count), _) => bound.holds(self.count(count)?, *k),
            (Condition::Is(count), _) => {
                self.cards_in_sight(count.cards()?).or_else(|| self.ask(condition))? > 0
            }
            (Condition::More(counts), _) => {
                let [more, fewer] = counts.as_ref();
                self.count(more)? > self.count(fewer)?
            }
            (Condition::Even(count), _) => self.count(count)?.is_multiple_of(2),
            (Condition::Ahead, Some(scores)) => scores.is_ahead(),
            (Condition::Behind, Some(scores)) => scores.is_behind(),
            (Condition::Ahead | Condition::Behind | Condition::Has(..), _) => {
                self.ask(condition)? > 0
            }
            (Condition::All(parts), _) => !self.any_comes_out(parts, false)?,
            (Condition::Any(parts), _) => self.any_comes_out(parts, true)?,
        })
    }

    #[inline]
    fn is_with(&self, kind: &Type) -> bool {
        if !self.notes.has_gained_types() {
            let this = self.at();
            for (at, rite) in self.rites.iter().enumerate() {
                if at != this && self.set[*rite].is(kind) {
                    return true;
                }
            }
            return false;
        }
        self.among(Among::Other).any(|card| self.has_type(card, kind.key()))
    }

    fn ask(&self, condition: &Condition) -> Option<u32> {
        self.facts.read(Fact::Holds(condition))
    }

    /// One test that comes out as `wanted` settles it, even if others are unknown.
    fn any_comes_out(&self, tests: &[Test], wanted: bool) -> Option<bool> {
        let mut is_known = true;
        for test in tests {
            match self.passes(Some(test)) {
                Some(passes) if passes == wanted => return Some(true),
                passes => is_known &= passes.is_some(),
            }
        }
        is_known.then_some(false)
    }

    #[inline]
    pub fn passes(&self, test: Option<&Test>) -> Option<bool> {
        test.map_or(Some(true), |test| Some(self.holds(&test.condition)? != test.not))
    }

    /// Whether `effect`, which is the one in this moment's slot, happens.
    #[inline]
    pub fn allows(&self, effect: &Effect) -> Option<bool> {
        // A link to the card's ritual was read while that lasted.
        let is_read = || {
            let before = self.set.antecedent(self.slot);
            self.slot.home == Home::Table
                && before.is_some_and(|(_, it)| it.timing != effect.timing)
        };
        if effect.link.is_some() && !is_read() && !self.follows(effect)? {
            return Some(false);
        }
        self.passes(effect.test.as_ref())
    }

    /// Whether an immediate effect happens. A choice between points is always made, since its
    /// condition is not read until the ritual is scored.
    #[inline]
    pub fn begins(&self, effect: &Effect) -> Option<bool> {
        match effect.is_points() && effect.is_now() {
            true if effect.link.is_none() => Some(true),
            true => self.follows(effect),
            false => self.allows(effect),
        }
    }

    /// Whether what came before `effect` went as its link asks.
    pub fn follows(&self, effect: &Effect) -> Option<bool> {
        let (Some(link), Some((slot, before))) = (effect.link, self.set.antecedent(self.slot))
        else {
            return Some(true);
        };
        let then = Self { slot, ..*self };
        Some(match link {
            Link::IfDone => then.happened(before)?,
            Link::Otherwise if before.link == Some(Link::Otherwise) => {
                then.follows(before)? && !then.happened(before)?
            }
            Link::Otherwise => !then.happened(before)?,
        })
    }

    fn happened(&self, effect: &Effect) -> Option<bool> {
        if effect.is_now() && (effect.is_points() || !effect.is_immediate()) {
            return self.allows(effect);
        }
        let has = |wanted: Noted| self.notes.of(self.slot).any(|what| what == wanted);
        (!has(Noted::Unknown)).then(|| has(Noted::Did) || has(Noted::Assumed))
    }
}
