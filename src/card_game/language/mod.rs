//! The card language: all that a card can do. One parsed form serves the phrase in a set's file
//! (`FromStr` and `Display`), the printed sentence, the score and the bots.

mod action;
mod advice;
mod bare_types;
mod card_text;
mod chains;
mod count;
mod examples;
mod glossary;
mod idioms;
mod kind;
mod misprints;
mod misuse;
mod numbers;
mod orders;
mod plainer;
mod read;
mod reading;
pub mod release_1;
mod rolls;
mod senseless;
mod unreadable;
mod wordings;
mod words;
mod write;

pub use action::{
    ALL, Action, Change, Doubled, Gained, Nameable, Pick, Pronoun, Rule, Span, Spot, Stir,
    Transfer, Verb, Who, Zone,
};
pub use bare_types::with_types_in_full;
pub use card_text::{
    IngredientPhrase, Line, Unreadable, read_phrases, says_nothing, with_real_types,
};
pub use chains::{broken_chains, too_soon};
pub use count::{
    Among, Bound, Cards, Condition, Count, Extreme, Filter, Group, Measure, Pile, Relation, Tally,
    Test,
};
pub use glossary::{Entry as GlossaryEntry, glossary, of_condition};
pub use kind::{Type, TypeKey};
pub use misprints::misprints;
pub use senseless::senseless_numbers;
pub use words::is_a_term;

/// Of types, effects, bonuses or restrictions on one card.
pub const MOST_PHRASES: usize = 20;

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
    pub link: Option<Link>,
    /// Who does it in the caster's place.
    pub actors: Option<Box<Actors>>,
    pub action: Action,
    /// What the player may choose instead. "May" is a choice of doing nothing.
    pub or: Option<Action>,
    pub test: Option<Test>,
}

/// An Ingredient's effect. It happens once, as if the Ingredient came after the last Rite.
#[derive(Debug, Clone, PartialEq)]
pub struct Bonus(pub Effect);

#[derive(Debug, Clone, PartialEq)]
pub enum Restriction {
    Only(Filter),
    No(Filter),
    AtMost(u32),
    If(Test),
    /// Read for each Rite, as if it were printed there.
    EachRite(Test),
    /// What the Rite in this place, from 0, must be.
    InPlace(usize, Filter),
    NoText,
    NeverCleared,
    LeavesAfter(u32),
}

/// The kind of card that bears an effect, which changes how it is worded.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bearer {
    Rite,
    Ingredient,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Timing {
    Now,
    AfterScoring,
    /// At the start of each of so many turns.
    NextTurns(u32),
    /// At the start of only the last of so many turns, which are at least two.
    InTurns(u32),
    EachTurn,
    When(Box<Trigger>),
    /// As the Ingredient comes into the Cauldron.
    Arrival,
    /// As the Rite is discarded from a hand.
    Discarded,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Trigger {
    pub who: Who,
    pub deed: Deed,
    /// How often it goes off at most.
    pub times: Option<u32>,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Deed {
    Places(Filter),
    /// On the Ingredient that bears the trigger.
    PlacesHere(Filter),
    Casts,
    Discards(Filter),
    /// By a card, and not for the turn.
    Draws,
    /// Ends a turn without a ritual.
    Rests,
    EndsTurn,
}

/// How an effect hangs on the one before it on the card.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Link {
    IfDone,
    Otherwise,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Actors {
    pub who: Who,
    /// Read for each of them.
    pub test: Option<Test>,
}

impl Timing {
    /// Whether it is due as the caster's `turn`th turn since begins.
    pub fn is_due(&self, turn: u32) -> bool {
        match self {
            Self::NextTurns(turns) => turn <= *turns,
            Self::InTurns(turns) => turn == *turns,
            Self::EachTurn => true,
            _ => false,
        }
    }

    /// Whether it is due on any turn after the `turn`th.
    #[inline]
    pub fn is_due_after(&self, turn: u32) -> bool {
        match self {
            Self::NextTurns(turns) | Self::InTurns(turns) => turn < *turns,
            Self::EachTurn => true,
            _ => false,
        }
    }

    /// The Rites that set it off, and how often, if it is about those placed on its Ingredient.
    #[inline]
    pub fn here(&self) -> Option<(&Filter, Option<u32>)> {
        let Self::When(trigger) = self else { return None };
        let Deed::PlacesHere(filter) = &trigger.deed else { return None };
        Some((filter, trigger.times))
    }

    /// Whether it is a trigger that is set for as long as this `span`.
    #[inline]
    pub fn is_set_for(&self, span: Span) -> bool {
        matches!(self, Self::When(trigger) if trigger.span == span)
    }

    /// Whether it is set going by its card's being placed, and comes after the ritual.
    pub fn follows_the_ritual(&self) -> bool {
        match self {
            Self::Now | Self::AfterScoring | Self::Arrival | Self::Discarded => false,
            Self::When(trigger) => {
                self.here().is_none() && !matches!(trigger.span, Span::Hand | Span::Cauldron)
            }
            Self::NextTurns(_) | Self::InTurns(_) | Self::EachTurn => true,
        }
    }

    /// Whether the card is still in its ritual then.
    pub fn is_in_ritual(&self) -> bool {
        matches!(self, Self::Now | Self::AfterScoring) || self.here().is_some()
    }
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self { timing: Timing::Now, link: None, actors: None, action, or: None, test: None }
    }
}

impl Effect {
    /// Its action, or the two to choose from.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        std::iter::once(&self.action).chain(&self.or)
    }

    #[inline]
    pub fn is_now(&self) -> bool {
        matches!(self.timing, Timing::Now)
    }

    #[inline]
    pub fn is_points(&self) -> bool {
        self.action.verb.is_points()
            && self.or.as_ref().is_none_or(|or| or.verb.is_points())
            && self.actors.is_none()
    }

    /// Several "if so" in a row hang on the same phrase, unless one offers a choice of its own.
    #[inline]
    pub fn may_be_hung_on(&self) -> bool {
        self.link != Some(Link::IfDone) || self.or.is_some()
    }

    pub fn is_optional(&self) -> bool {
        self.or.as_ref().is_some_and(|or| or.verb == Verb::Nothing)
    }

    fn tests(&self) -> impl Iterator<Item = &Test> {
        self.test.iter().chain(self.actors.iter().flat_map(|actors| &actors.test))
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.tests().flat_map(Test::conditions)
    }

    pub fn counts(&self) -> impl Iterator<Item = &Count> {
        let pers = self.actions().filter_map(|action| action.per.as_ref());
        pers.chain(self.conditions().flat_map(Condition::counts))
    }

    /// Whether it hangs on what an earlier effect of its card did.
    pub fn looks_back(&self) -> bool {
        self.link.is_some()
            || self.actions().any(|action| action.verb == Verb::CopyText)
            || self.counts().any(Count::looks_back)
    }

    pub fn filters(&self) -> impl Iterator<Item = &Filter> {
        let of_trigger = match &self.timing {
            Timing::When(trigger) => trigger.deed.filter(),
            _ => None,
        };
        let of_verbs = self.actions().filter_map(|action| action.verb.filter());
        of_verbs.chain(self.counts().filter_map(Count::filter)).chain(of_trigger)
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        let of_filters = self.filters().flat_map(|filter| &filter.types);
        of_filters.chain(self.conditions().flat_map(Condition::with))
    }
}

impl Deed {
    pub fn filter(&self) -> Option<&Filter> {
        match self {
            Self::Places(filter) | Self::PlacesHere(filter) | Self::Discards(filter) => {
                Some(filter)
            }
            Self::Casts | Self::Draws | Self::Rests | Self::EndsTurn => None,
        }
    }
}

impl Restriction {
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let test = match self {
            Self::If(test) | Self::EachRite(test) => Some(test),
            _ => None,
        };
        test.into_iter().flat_map(Test::conditions)
    }

    pub fn counts(&self) -> impl Iterator<Item = &Count> {
        self.conditions().flat_map(Condition::counts)
    }

    pub fn filters(&self) -> impl Iterator<Item = &Filter> {
        let own = match self {
            Self::Only(filter) | Self::No(filter) | Self::InPlace(_, filter) => Some(filter),
            _ => None,
        };
        own.into_iter().chain(self.counts().filter_map(Count::filter))
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        let of_filters = self.filters().flat_map(|filter| &filter.types);
        of_filters.chain(self.conditions().flat_map(Condition::with))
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
