//! What the table saw of a move, which stays true when the move is played again after an
//! amendment: how the dice fell, and the numbers that new things were given.

use super::game::Hand;
use super::{Cards, Move, Outcome, RealDice, RealSixes};
use crate::base::is_default;
use crate::dice::Face;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A move as history keeps it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Made {
    #[serde(rename = "move")]
    pub chosen: Move,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seen: Seen,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seen {
    #[serde(skip_serializing_if = "is_default")]
    pub numbers: BTreeMap<Series, Vec<u32>>,
    #[serde(skip_serializing_if = "is_default")]
    pub action: Option<(Outcome, RealDice)>,
    #[serde(skip_serializing_if = "is_default")]
    pub sixes: Option<RealSixes>,
    /// What a bid of every card put in the pot: the payment, and the raise.
    #[serde(skip_serializing_if = "is_default")]
    pub stake: Option<(Cards, Cards)>,
    #[serde(skip_serializing_if = "is_default")]
    pub hands: Vec<Hand>,
}

/// The things that are numbered as they are made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Series {
    Card,
    Crisis,
    Pact,
    Rule,
    Town,
    Prep,
    Note,
    /// The streams of the seed, so that no two rolls ever share their dice.
    Roll,
}

/// Which numbers new things get. Outside an amendment it is empty, and they get the next.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Numbering {
    offered: BTreeMap<Series, VecDeque<u32>>,
    reserved: BTreeSet<(Series, u32)>,
    /// What the first offered stream gave, if a scene was rolled from it.
    faces: Option<(Vec<Face>, Vec<Face>)>,
}

impl Numbering {
    /// Keeps the numbers of moves that are yet to be played again from being given to others.
    pub fn reserving<'a>(moves: impl IntoIterator<Item = &'a Made>) -> Self {
        Self { reserved: moves.into_iter().flat_map(Made::numbers).collect(), ..Self::default() }
    }

    /// The next new things get the numbers that `moves` gave out.
    pub fn offer<'a>(&mut self, moves: impl IntoIterator<Item = &'a Made>) {
        self.offered.clear();
        // Only streams count from 0. Any other 0 is damage, and that thing gets a new number.
        let is_sound = |(series, number): &(Series, u32)| *number > 0 || *series == Series::Roll;
        for (series, number) in moves.into_iter().flat_map(Made::numbers).filter(is_sound) {
            self.offered.entry(series).or_default().push_back(number);
        }
    }

    /// As [`Self::offer`], for `moves` that others will replace. A replayed move has its own dice.
    pub fn offer_with_faces(&mut self, moves: &[&Made]) {
        self.offer(moves.iter().copied());
        let first_roll = moves.iter().find(|made| made.seen.numbers.contains_key(&Series::Roll));
        self.faces = match first_roll.and_then(|made| made.seen.action.clone()) {
            Some((_, RealDice::Faces(mine, theirs))) => Some((mine, theirs)),
            _ => None,
        };
    }

    /// The faces of the scene that is being replaced, if there are as many dice. The table has seen
    /// them, so a preview may show them.
    pub(super) fn take_faces(&mut self, dice: u32, against: u32) -> Option<RealDice> {
        let (mine, theirs) = self.faces.take()?;
        let fit = (mine.len(), theirs.len()) == (dice as usize, against as usize);
        fit.then_some(RealDice::Faces(mine, theirs))
    }

    /// `next` is the number after the highest in use.
    pub(super) fn take(&mut self, series: Series, next: u32) -> u32 {
        let offered = self.offered.get_mut(&series).and_then(VecDeque::pop_front);
        let is_free = |number: &u32| !self.reserved.contains(&(series, *number));
        offered.or_else(|| (next..u32::MAX).find(is_free)).unwrap_or(next)
    }
}

impl Made {
    /// Whether it was only previewed, and what comes of it depends on a roll.
    pub fn awaits_chance(&self) -> bool {
        match self.chosen {
            Move::Act { .. } => self.seen.action.is_none(),
            Move::RollDanger { .. } => self.seen.sixes.is_none(),
            _ => false,
        }
    }

    fn numbers(&self) -> impl Iterator<Item = (Series, u32)> {
        let each = self.seen.numbers.iter();
        each.flat_map(|(series, numbers)| numbers.iter().map(|number| (*series, *number)))
    }
}
