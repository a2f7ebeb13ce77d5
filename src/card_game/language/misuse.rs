//! Phrases that fit the grammar and still cannot be played.

use super::{
    Action, Among, Bearer, Condition, Count, Effect, Restriction, Tally, Test, Timing, Verb,
};

/// The words at fault, why, and the phrase without them.
pub struct Misuse<T> {
    pub words: String,
    pub why: &'static str,
    pub without: T,
}

impl Count {
    fn is_later(&self) -> bool {
        matches!(self, Self::Rites(Among::Later, _))
    }

    fn needs_ritual(&self) -> bool {
        !matches!(self, Self::Table(tally) if !matches!(tally, Tally::EarlierRituals | Tally::RoundsWaited))
    }
}

impl Condition {
    /// Not known until the ritual is complete.
    fn looks_ahead(&self) -> bool {
        matches!(self, Self::Alone | Self::Last) || self.count().is_some_and(Count::is_later)
    }

    fn needs_a_place(&self) -> bool {
        matches!(self, Self::First | Self::Last) || self.count().is_some_and(Count::is_later)
    }

    fn needs_ritual(&self) -> bool {
        match self {
            Self::Ahead | Self::Behind => false,
            Self::Compare(_, _, count) => count.needs_ritual(),
            _ => true,
        }
    }
}

const LATER_TURN: &str = "there is no ritual at the start of a turn";
const ONLY_POINTS: &str =
    "it goes only with points, as all else happens before the ritual is whole";
const NO_PLACE: &str = "an Ingredient has no place among the Rites";

impl Action {
    fn misuse(&self, timing: Timing, bearer: Bearer) -> Option<Misuse<Self>> {
        let is_double = matches!(self.verb, Verb::Double(_));
        if let Some(per) = &self.per {
            let why = match () {
                () if !self.verb.takes_number() => Some("there is no number to multiply"),
                () if timing != Timing::Now && per.needs_ritual() => Some(LATER_TURN),
                () if per.is_later() && bearer == Bearer::Ingredient => Some(NO_PLACE),
                () if per.is_later() && !self.verb.is_points() => Some(ONLY_POINTS),
                () => None,
            };
            if let Some(why) = why {
                let without = Self { per: None, ..self.clone() };
                return Some(Misuse { words: format!("per {per}"), why, without });
            }
        }
        (self.most.is_some() && !self.verb.takes_number() && !is_double).then(|| Misuse {
            words: "up to".to_owned(),
            why: "there is no number to cap",
            without: Self { most: None, ..self.clone() },
        })
    }
}

impl Effect {
    pub(super) fn misuse(&self, bearer: Bearer) -> Option<Misuse<Self>> {
        if let Some(Misuse { words, why, without }) = self.action.misuse(self.timing, bearer) {
            return Some(Misuse { words, why, without: Self { action: without, ..self.clone() } });
        }
        if let Some(Misuse { words, why, without }) =
            self.or.as_ref().and_then(|or| or.misuse(self.timing, bearer))
        {
            return Some(Misuse {
                words,
                why,
                without: Self { or: Some(without), ..self.clone() },
            });
        }
        for action in self.actions() {
            let plain = Self::from(action.clone());
            let why = match action.verb {
                Verb::IgnoresRarity if *self != plain => "it stands by itself",
                Verb::Double(_) | Verb::Copy if self.timing != Timing::Now => LATER_TURN,
                _ => continue,
            };
            return Some(Misuse { words: action.to_string(), why, without: plain });
        }
        let condition = self.condition()?;
        let why = match () {
            () if self.timing != Timing::Now && condition.needs_ritual() => LATER_TURN,
            () if bearer == Bearer::Ingredient && condition.needs_a_place() => NO_PLACE,
            () if condition.looks_ahead() && !self.is_points() => ONLY_POINTS,
            () => return None,
        };
        let without = Self { test: None, ..self.clone() };
        Some(Misuse { words: condition.to_string(), why, without })
    }
}

impl Restriction {
    pub(super) fn misuse(&self) -> Option<Misuse<Self>> {
        let Self::If(Test { condition, .. }) = self else { return None };
        let why = match () {
            () if condition.needs_a_place() => NO_PLACE,
            () if condition.looks_ahead() => "it goes only with points",
            () => return None,
        };
        Some(Misuse { words: condition.to_string(), why, without: Self::AtMost(1) })
    }
}
