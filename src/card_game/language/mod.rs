//! The card language: all that a card can do. One parsed form serves the phrase in a set's file
//! (`FromStr` and `Display`), the printed sentence, the score and the bots.

mod glossary;
mod kind;
mod misuse;
mod numbers;
mod phrase;
mod read;
pub mod release_1;
mod sentence;
mod unreadable;
mod words;

pub use glossary::glossary;
pub use kind::Type;

use serde::de::Visitor;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

/// The highest number that a phrase may hold.
pub const HIGHEST: u32 = 999;

#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    pub timing: Timing,
    pub action: Action,
    /// What the player may choose instead.
    pub or: Option<Action>,
    pub test: Option<Test>,
}

/// An Ingredient's effect. It happens once, as if the Ingredient came after the last Rite.
#[derive(Debug, Clone, PartialEq)]
pub struct Bonus(pub Effect);

#[derive(Debug, Clone, PartialEq)]
pub enum Restriction {
    Only(Vec<Type>),
    No(Vec<Type>),
    AtMost(u32),
    If(Test),
}

/// The kind of card that bears an effect, which changes how it is worded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bearer {
    Rite,
    Ingredient,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Timing {
    Now,
    NextTurn,
    EachTurn,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Action {
    pub verb: Verb,
    /// 1 for a verb that takes no number.
    pub number: u32,
    pub per: Option<Count>,
    pub most: Option<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Verb {
    Gain(Who),
    Lose(Who),
    Steal(Who),
    Double(Doubled),
    Draw(Who),
    Discard(Who),
    Mill(Who),
    StealCards(Who),
    Return(Option<Type>),
    Search(Option<Type>),
    Scry,
    Replace,
    NextIgnoresRarity,
    IgnoresRarity,
    Copy,
    ExtraTurn,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Who {
    You,
    Opponent,
    /// The opponent with most points.
    Leader,
    EachOpponent,
    EachPlayer,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doubled {
    First,
    Previous,
    Earlier,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Count {
    Rites(Among, Option<Type>),
    DifferentTypes,
    SameName,
    Table(Tally),
}

/// A count of something outside the ritual.
#[derive(Debug, Clone, PartialEq)]
pub enum Tally {
    Cards(Pile, Option<Type>),
    Deck,
    EarlierRituals,
    RoundsWaited,
    Rounds,
    Ingredients,
    Opponents,
    Points,
    PointsBehind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Among {
    All,
    Other,
    Earlier,
    Later,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pile {
    Hand,
    Discards,
    /// The cards that lie in front of a player.
    Play,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Test {
    pub not: bool,
    pub condition: Condition,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Condition {
    Alone,
    First,
    Last,
    WithAll(Vec<Type>),
    /// Of two types or more.
    WithAny(Vec<Type>),
    Compare(Bound, u32, Count),
    Ahead,
    Behind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bound {
    AtLeast,
    AtMost,
    Exactly,
}

impl Verb {
    /// Points wait until the ritual is scored. All else happens as the Rite is placed.
    pub fn is_points(&self) -> bool {
        matches!(self, Self::Gain(_) | Self::Lose(_) | Self::Steal(_) | Self::Double(_))
    }

    pub fn takes_number(&self) -> bool {
        use Verb::{Copy, Double, ExtraTurn, IgnoresRarity, NextIgnoresRarity};
        !matches!(self, Double(_) | NextIgnoresRarity | IgnoresRarity | Copy | ExtraTurn)
    }

    pub fn who(&self) -> Who {
        match self {
            Self::Gain(who)
            | Self::Lose(who)
            | Self::Steal(who)
            | Self::Draw(who)
            | Self::Discard(who)
            | Self::Mill(who)
            | Self::StealCards(who) => *who,
            _ => Who::You,
        }
    }
}

impl Action {
    pub fn new(verb: Verb, number: u32) -> Self {
        Self { verb, number, per: None, most: None }
    }
}

impl Count {
    fn kind(&self) -> Option<&Type> {
        match self {
            Self::Rites(_, kind) | Self::Table(Tally::Cards(_, kind)) => kind.as_ref(),
            _ => None,
        }
    }
}

impl Condition {
    pub fn count(&self) -> Option<&Count> {
        match self {
            Self::Compare(_, _, count) => Some(count),
            _ => None,
        }
    }

    fn types(&self) -> impl Iterator<Item = &Type> {
        let with = match self {
            Self::WithAll(kinds) | Self::WithAny(kinds) => kinds.as_slice(),
            _ => &[],
        };
        with.iter().chain(self.count().and_then(Count::kind))
    }
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self { timing: Timing::Now, action, or: None, test: None }
    }
}

impl Effect {
    /// Its action, or the two to choose from.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        std::iter::once(&self.action).chain(&self.or)
    }

    pub fn is_points(&self) -> bool {
        self.actions().all(|action| action.verb.is_points())
    }

    pub fn condition(&self) -> Option<&Condition> {
        self.test.as_ref().map(|test| &test.condition)
    }

    pub fn counts(&self) -> impl Iterator<Item = &Count> {
        let pers = self.actions().filter_map(|action| action.per.as_ref());
        pers.chain(self.condition().and_then(Condition::count))
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        let of_actions = self.actions().flat_map(|action| {
            let sought = match &action.verb {
                Verb::Return(kind) | Verb::Search(kind) => kind.as_ref(),
                _ => None,
            };
            sought.into_iter().chain(action.per.as_ref().and_then(Count::kind))
        });
        of_actions.chain(self.condition().into_iter().flat_map(Condition::types))
    }
}

impl Restriction {
    pub fn count(&self) -> Option<&Count> {
        if let Self::If(test) = self { test.condition.count() } else { None }
    }

    pub fn types(&self) -> Vec<&Type> {
        match self {
            Self::Only(kinds) | Self::No(kinds) => kinds.iter().collect(),
            Self::AtMost(_) => Vec::new(),
            Self::If(test) => test.condition.types().collect(),
        }
    }
}

/// Parses while the reader is still on the string, so that each faulty phrase has its own place.
struct Parsing<T>(PhantomData<T>);

impl<T: FromStr<Err = String>> Visitor<'_> for Parsing<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a phrase in quotes")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// Files hold each phrase as a string.
macro_rules! stored_as_text {
    ($($kind:ty),+) => {$(
        impl FromStr for $kind {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                unreadable::read_or_explain(text)
            }
        }

        impl Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_str(Parsing(PhantomData))
            }
        }
    )+};
}

stored_as_text!(Effect, Bonus, Restriction);

#[cfg(test)]
pub mod invent;
#[cfg(test)]
mod tests;
