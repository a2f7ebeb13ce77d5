//! Scores, who is out, and how a game ends: the part that the engine and the score pad share.

use super::Event;
use super::event::Journal;
use crate::base::house_rules::{HouseRule, HouseRules};
use crate::base::{Remedy, Result, Stored};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};

const MOST_SEATS: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub target: NonZeroU16,
    pub finish_round: bool,
    pub deckout: Deckout,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deckout {
    Eliminate,
    Score,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Points,
    LastLeft,
    EmptyDeck,
    /// A card said so.
    Card,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Seat(u8);

/// Something for each seat that there can be.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PerSeat<T>([T; MOST_SEATS]);

#[derive(Clone)]
pub struct Scoreboard<'a> {
    pub names: &'a [String],
    pub rules: Rules,
    pub points: PerSeat<u32>,
    pub out: PerSeat<bool>,
    /// From opponents' cards.
    pub protected: PerSeat<bool>,
    /// How many fewer points than the target each needs.
    pub head_start: PerSeat<i16>,
    pub first: Seat,
    /// Somebody has reached the target, and the round is being played out.
    pub closing: bool,
    pub end: Option<(Seat, Ending)>,
    pub(super) journal: Journal,
}

/// Everybody's points after some effects, and who was touched by them.
#[derive(Debug, Clone, Copy)]
pub struct Change {
    pub points: PerSeat<u32>,
    pub touched: PerSeat<bool>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            target: NonZeroU16::MIN.saturating_add(29),
            finish_round: false,
            deckout: Deckout::Eliminate,
        }
    }
}

impl HouseRules for Rules {
    const ALL: &'static [HouseRule] = &[
        HouseRule { key: "target", values: "a number from 1", meaning: "points to win" },
        HouseRule {
            key: "finish_round",
            values: "true or false",
            meaning: "play out the last round",
        },
        HouseRule { key: "deckout", values: "eliminate or score", meaning: "when a deck is empty" },
    ];
}

impl Seat {
    pub fn place(self) -> usize {
        self.0.into()
    }
}

impl<T> Index<Seat> for PerSeat<T> {
    type Output = T;

    #[expect(clippy::indexing_slicing, reason = "the remainder is in range")]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.place() % MOST_SEATS]
    }
}

impl<T> IndexMut<Seat> for PerSeat<T> {
    #[expect(clippy::indexing_slicing, reason = "the remainder is in range")]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.place() % MOST_SEATS]
    }
}

impl<'a> Scoreboard<'a> {
    pub fn new(names: &'a [String], rules: Rules) -> Result<Self> {
        Self::seats_for(names.len())?;
        Ok(Self {
            names,
            rules,
            points: PerSeat::default(),
            out: PerSeat::default(),
            protected: PerSeat::default(),
            head_start: PerSeat::default(),
            first: Seat(0),
            closing: false,
            end: None,
            journal: Journal::default(),
        })
    }

    pub fn seats_for(players: usize) -> Result<()> {
        if !(2..=MOST_SEATS).contains(&players) {
            refuse!(
                Invalid,
                "the game is for 2 to {MOST_SEATS} players, not {players}",
                "Seat from 2 to {MOST_SEATS}, people and bots together."
            );
        }
        Ok(())
    }

    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Seat> + use<> {
        (0..self.names.len() as u8).map(Seat)
    }

    #[inline]
    pub fn name(&self, seat: Seat) -> &'a str {
        self.names.get(seat.place()).map_or("", String::as_str)
    }

    pub fn after(&self, seat: Seat) -> Seat {
        Seat(if seat.place() + 1 == self.names.len() { 0 } else { seat.0 + 1 })
    }

    /// From 0, for the player who began.
    pub fn place_in_order(&self, seat: Seat) -> usize {
        (seat.place() + self.names.len() - self.first.place()) % self.names.len()
    }

    pub fn still_in(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|seat| !self.out[*seat])
    }

    pub fn opponents(&self, of: Seat) -> impl Iterator<Item = Seat> {
        self.still_in().filter(move |seat| *seat != of)
    }

    /// Those still in, in the order of play, from `first` on.
    pub fn round_from(&self, first: Seat) -> impl Iterator<Item = Seat> {
        let round = std::iter::successors(Some(first), |seat| Some(self.after(*seat)));
        round.take(self.names.len()).filter(|seat| !self.out[*seat])
    }

    /// The score with which `seat` wins.
    pub fn target_of(&self, seat: Seat) -> u32 {
        let target = u32::from(self.rules.target.get());
        target.saturating_add_signed(-i32::from(self.head_start[seat])).max(1)
    }

    /// The opponents, from the leader down: the first loses points unless another is named.
    pub fn targets(&self, of: Seat) -> Vec<Seat> {
        let mut seats: Vec<Seat> = self.opponents(of).collect();
        seats.sort_by_key(|seat| Reverse((self.points[*seat], self.place_in_order(*seat))));
        seats
    }

    /// The highest of `points` and, of equals, the later in turn order.
    pub(super) fn leader(
        &self,
        among: impl Iterator<Item = Seat>,
        points: &PerSeat<u32>,
    ) -> Option<Seat> {
        among.max_by_key(|seat| (points[*seat], self.place_in_order(*seat)))
    }

    fn is_ahead(&self, seat: Seat) -> bool {
        self.opponents(seat).all(|opponent| self.points[opponent] < self.points[seat])
    }

    #[inline]
    pub(super) fn may_play(&self, seat: Seat) -> Result<()> {
        if let Some((winner, _)) = self.end {
            let winner = self.name(winner);
            refuse!(
                Over,
                "the match is over: {winner} has won",
                Remedy::Make(Stored::Match),
                Remedy::Undo(Stored::Match, 1)
            );
        }
        if self.out[seat] {
            let name = self.name(seat);
            refuse!(Illegal, "{name} is out of the game", Remedy::SeeMatch);
        }
        Ok(())
    }

    pub(super) fn may_aim(&self, seat: Seat, target: Option<Seat>) -> Result<()> {
        if let Some(target) = target.filter(|target| *target == seat || self.out[*target]) {
            let name = self.name(target);
            refuse!(Illegal, "{name} is not an opponent who is still in", "Aim at somebody else.");
        }
        Ok(())
    }

    /// Writes down what `seat` has done to the opponents' scores, and the `points` that it got.
    pub(super) fn settle(&mut self, seat: Seat, change: &Change, points: i64) {
        if change.touched == PerSeat::default() {
            return self.score(seat, points);
        }
        let touched = || self.seats().filter(|opponent| change.touched[*opponent]);
        let (losses, checks) = (touched(), touched());
        for opponent in losses {
            self.change_score(
                opponent,
                i64::from(change.points[opponent]) - i64::from(self.points[opponent]),
            );
        }
        self.score(seat, points);
        checks.for_each(|opponent| self.check_target(opponent));
    }

    pub(super) fn score(&mut self, seat: Seat, points: i64) {
        self.change_score(seat, points);
        self.check_target(seat);
    }

    pub(super) fn check_target(&mut self, seat: Seat) {
        if self.points[seat] < self.target_of(seat) || self.end.is_some() {
            return;
        }
        if !self.rules.finish_round {
            self.finish(seat, Ending::Points);
        } else if !std::mem::replace(&mut self.closing, true) {
            let player = self.name(seat);
            self.journal.record(|| Event::TargetReached { player: player.to_owned() });
        }
    }

    fn change_score(&mut self, seat: Seat, by: i64) {
        let (player, from) = (self.name(seat), self.points[seat]);
        let to = i64::from(from).saturating_add(by).clamp(0, u32::MAX.into()) as u32;
        self.points[seat] = to;
        self.journal.record(|| Event::ScoreChanged { player: player.to_owned(), from, to });
    }

    pub(super) fn end_round(&mut self) {
        if self.closing
            && let Some(winner) =
                self.leader(self.still_in(), &self.points).filter(|leader| self.is_ahead(*leader))
        {
            self.finish(winner, Ending::Points);
        }
    }

    /// `seat` had to draw from an empty deck.
    pub(super) fn run_out(&mut self, seat: Seat) {
        let player = self.name(seat);
        self.journal.record(|| Event::DeckRanOut { player: player.to_owned() });
        match self.rules.deckout {
            Deckout::Eliminate => self.put_out(seat),
            Deckout::Score => self.finish_by_score(Ending::EmptyDeck),
        }
    }

    pub(super) fn put_out(&mut self, seat: Seat) {
        self.out[seat] = true;
        if self.still_in().count() == 1 {
            self.finish_by_score(Ending::LastLeft);
        }
    }

    fn finish_by_score(&mut self, ending: Ending) {
        if let Some(winner) = self.leader(self.still_in(), &self.points) {
            self.finish(winner, ending);
        }
    }

    pub(super) fn finish(&mut self, seat: Seat, ending: Ending) {
        self.end = Some((seat, ending));
        let (winner, score) = (self.name(seat), self.points[seat]);
        self.journal.record(|| Event::MatchWon { winner: winner.to_owned(), score, ending });
    }
}
