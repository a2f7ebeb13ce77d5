//! The scores as one player sees them, and as their effects would change them.

use super::language::{Verb, Who};
use super::scoreboard::{Change, PerSeat};
use super::{Scoreboard, Seat};

#[derive(Clone, Copy)]
pub struct Scores<'a> {
    board: &'a Scoreboard<'a>,
    pub seat: Seat,
    /// Who "an opponent" is. Until it matters, the leader need not be looked for.
    target: Option<Seat>,
    pub change: Change,
}

impl<'a> Scores<'a> {
    /// With no `target`, "an opponent" is the one who leads.
    pub fn new(board: &'a Scoreboard<'a>, seat: Seat, target: Option<Seat>) -> Self {
        Self {
            board,
            seat,
            target,
            change: Change { points: board.points, touched: PerSeat::default() },
        }
    }

    pub fn own(&self) -> u32 {
        self.change.points[self.seat]
    }

    pub fn opponents(&self) -> impl Iterator<Item = Seat> + use<'a> {
        self.board.opponents(self.seat)
    }

    fn others(&self) -> impl Iterator<Item = u32> {
        self.opponents().map(|seat| self.change.points[seat])
    }

    pub fn is_ahead(&self) -> bool {
        self.others().all(|points| points < self.own())
    }

    pub fn is_behind(&self) -> bool {
        self.others().all(|points| points >= self.own()) && self.points_behind() > 0
    }

    pub fn points_behind(&self) -> u32 {
        self.others().max().unwrap_or(0).saturating_sub(self.own())
    }

    /// The opponents whom `who` means, in the order of play.
    pub fn meant_by(&self, who: Who) -> impl Iterator<Item = Seat> + use<'a> {
        let (board, seat) = (self.board, self.seat);
        let only = match who {
            Who::You => Some(seat),
            Who::Opponent => self.target.or_else(|| board.leader(self.opponents(), &board.points)),
            Who::Leader => board.leader(self.opponents(), &self.change.points),
            Who::EachOpponent | Who::EachPlayer => None,
        };
        let round =
            std::iter::successors(Some(board.after(seat)), move |seat| Some(board.after(*seat)));
        let others = round.take(board.names.len() - 1).filter(move |seat| !board.out[*seat]);
        others.filter(move |seat| only.is_none_or(|only| only == *seat))
    }

    /// Changes the opponents' points as `verb` says, and gives what the player gets by it.
    pub fn exchange(&mut self, verb: &Verb, amount: u32) -> i64 {
        let mut taken: i64 = 0;
        for seat in self.meant_by(verb.who()) {
            let points = &mut self.change.points[seat];
            taken += i64::from(amount.min(*points));
            *points = match verb {
                Verb::Gain(_) => points.saturating_add(amount),
                _ => points.saturating_sub(amount),
            };
            self.change.touched[seat] |= amount > 0;
        }
        match verb {
            Verb::Steal(_) => taken,
            Verb::Gain(Who::You | Who::EachPlayer) => amount.into(),
            Verb::Lose(Who::You | Who::EachPlayer) => -i64::from(amount),
            _ => 0,
        }
    }
}
