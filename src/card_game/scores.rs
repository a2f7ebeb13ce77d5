//! The scores as one player sees them, and as their effects would change them.

use super::language::{Tally, Verb, Who};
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

/// Whom a card has had chosen, if it has: perhaps there was nobody to choose.
pub type Chosen = Option<Option<Seat>>;

impl<'a> Scores<'a> {
    /// With no `target`, "an opponent" is the one who leads.
    #[inline]
    pub fn new(board: &'a Scoreboard<'a>, seat: Seat, target: Option<Seat>) -> Self {
        Self {
            board,
            seat,
            target,
            change: Change { points: board.points, touched: PerSeat::default() },
        }
    }

    /// As a ritual's conditions for placing are judged: before any opponent is chosen.
    #[inline]
    pub fn unaimed(self) -> Self {
        Self { target: None, ..self }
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

    fn points_behind(&self) -> u32 {
        self.others().max().unwrap_or(0).saturating_sub(self.own())
    }

    /// `None` for one that is not about the scores.
    pub fn tally(&self, tally: Tally, chosen: Chosen) -> Option<u32> {
        Some(match tally {
            Tally::Points(Who::You) => self.own(),
            Tally::Points(who) => {
                let seats = self.in_order(self.players(who, chosen));
                seats.fold(0, |sum, seat| self.change.points[seat].saturating_add(sum))
            }
            Tally::PointsBehind => self.points_behind(),
            Tally::Opponents => self.opponents().count() as u32,
            Tally::OpponentsAhead => self.others().filter(|it| *it > self.own()).count() as u32,
            Tally::OpponentsBehind => self.others().filter(|it| *it < self.own()).count() as u32,
            _ => return None,
        })
    }

    /// The players whom `who` means.
    pub fn players(&self, who: Who, chosen: Chosen) -> PerSeat<bool> {
        let (board, points, own) = (self.board, &self.change.points, self.seat);
        let is_ahead = |seat: &Seat| points[*seat] > self.own();
        let aimed = || self.target.or_else(|| board.leader(self.opponents(), &board.points));
        let leader = || board.leader(self.opponents(), points);
        let only = match who {
            Who::You => Some(own),
            Who::Opponent | Who::Anyone => aimed(),
            Who::That => chosen.unwrap_or_else(aimed),
            Who::Leader => leader(),
            Who::OpponentAhead => aimed().filter(is_ahead).or_else(|| leader().filter(is_ahead)),
            Who::Next => board.round_from(own).find(|seat| *seat != own),
            Who::Previous => board.round_from(own).filter(|seat| *seat != own).last(),
            _ => None,
        };
        let mut players = PerSeat::default();
        if let Some(seat) = only {
            players[seat] = true;
            return players;
        }
        for seat in board.still_in() {
            players[seat] = match who {
                Who::EachPlayer => true,
                Who::EachOpponent => seat != own,
                Who::EachOpponentAhead => is_ahead(&seat),
                Who::Highest => board.still_in().all(|other| points[other] <= points[seat]),
                Who::Lowest => board.still_in().all(|other| points[other] >= points[seat]),
                _ => false,
            };
        }
        players
    }

    /// These `players` in the order of play, from this seat on.
    fn in_order(&self, players: PerSeat<bool>) -> impl Iterator<Item = Seat> + use<'a> {
        self.board.round_from(self.seat).filter(move |seat| players[*seat])
    }

    /// The players whom `who` means and who are not protected from this seat, in the order of play.
    pub fn affected(&self, who: Who, chosen: Chosen) -> impl Iterator<Item = Seat> + use<'a> {
        let (board, own) = (self.board, self.seat);
        let seats = self.in_order(self.players(who, chosen));
        seats.filter(move |seat| *seat == own || !board.protected[*seat])
    }

    /// Changes the opponents' points as `verb` says, and gives what the player gets by it.
    pub fn exchange(&mut self, verb: &Verb, amount: u32, chosen: Chosen) -> i64 {
        let mut gained: i64 = 0;
        for seat in self.affected(verb.who(), chosen) {
            let points = &mut self.change.points[seat];
            match (verb, seat == self.seat) {
                (Verb::Gain(_), true) => gained += i64::from(amount),
                (Verb::Lose(_), true) => gained -= i64::from(amount),
                (_, true) => {}
                (Verb::Gain(_), false) => *points = points.saturating_add(amount),
                (_, false) => {
                    let lost = amount.min(*points);
                    *points -= lost;
                    gained += if matches!(verb, Verb::Steal(_)) { i64::from(lost) } else { 0 };
                }
            }
            self.change.touched[seat] |= amount > 0 && seat != self.seat;
        }
        gained
    }
}
