//! What a ritual may ask about the table around it.

use crate::card_game::language::{Pile, Tally, Type};
use crate::card_game::{RiteId, Set};

#[derive(Debug, Clone, Copy)]
pub enum Fact<'a> {
    Tally(&'a Tally),
    /// The rest are asked only where no scores are kept. Yes is 1, and no 0.
    Ahead,
    Behind,
    OpponentsPoints,
}

pub trait Facts {
    /// `None` if it cannot be seen.
    fn read(&self, fact: Fact<'_>) -> Option<u32>;
}

/// One player's place at a table whose cards are known.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub set: &'a Set,
    pub hand: &'a [RiteId],
    pub discards: &'a [RiteId],
    pub rites_in_play: &'a [RiteId],
    pub ingredients_in_play: usize,
    pub deck: usize,
    pub rituals: u32,
    pub round: u32,
    pub cauldron: usize,
    /// By the Ingredient in question.
    pub waited: u32,
}

/// The `facts` as they will be once some Rites have left the hand and done what they do.
#[derive(Clone, Copy)]
pub struct After<'a> {
    pub facts: &'a dyn Facts,
    pub set: &'a Set,
    pub placed: &'a [RiteId],
    /// Cards of unknown types that each pile has gained or lost.
    pub hand: i32,
    pub discards: i32,
    pub deck: i32,
}

pub(super) fn count_of(set: &Set, rites: &[RiteId], kind: Option<&Type>) -> u32 {
    kind.map_or(rites.len(), |kind| rites.iter().filter(|id| set[**id].is(kind)).count()) as u32
}

impl Facts for Position<'_> {
    fn read(&self, fact: Fact<'_>) -> Option<u32> {
        let Fact::Tally(tally) = fact else { return None };
        Some(match tally {
            Tally::Cards(Pile::Hand, kind) => count_of(self.set, self.hand, kind.as_ref()),
            Tally::Cards(Pile::Discards, kind) => count_of(self.set, self.discards, kind.as_ref()),
            Tally::Cards(Pile::Play, None) => {
                (self.rites_in_play.len() + self.ingredients_in_play) as u32
            }
            Tally::Cards(Pile::Play, kind) => count_of(self.set, self.rites_in_play, kind.as_ref()),
            Tally::Deck => self.deck as u32,
            Tally::EarlierRituals => self.rituals,
            Tally::RoundsWaited => self.waited,
            Tally::Rounds => self.round,
            Tally::Ingredients => self.cauldron as u32,
            Tally::Opponents | Tally::Points | Tally::PointsBehind => return None,
        })
    }
}

impl<'a> After<'a> {
    pub fn placing(set: &'a Set, placed: &'a [RiteId], facts: &'a dyn Facts) -> Self {
        Self { facts, set, placed, hand: 0, discards: 0, deck: 0 }
    }
}

impl Facts for After<'_> {
    fn read(&self, fact: Fact<'_>) -> Option<u32> {
        let change = match fact {
            Fact::Tally(Tally::Cards(Pile::Hand, kind)) => {
                let others = if kind.is_none() { self.hand } else { 0 };
                others - count_of(self.set, self.placed, kind.as_ref()) as i32
            }
            Fact::Tally(Tally::Cards(Pile::Discards, None)) => self.discards,
            Fact::Tally(Tally::Deck) => self.deck,
            _ => 0,
        };
        Some(self.facts.read(fact)?.saturating_add_signed(change))
    }
}

/// A position as the other players see it.
struct FromOutside<'a>(Position<'a>);

impl<'a> Position<'a> {
    pub fn seen_by_others(self) -> impl Facts + 'a {
        FromOutside(self)
    }
}

impl Facts for FromOutside<'_> {
    fn read(&self, fact: Fact<'_>) -> Option<u32> {
        let is_hidden = matches!(fact, Fact::Tally(Tally::Cards(Pile::Hand, Some(_))));
        self.0.read(fact).filter(|_| !is_hidden)
    }
}
