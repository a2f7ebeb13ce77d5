//! The one engine, from the first pick to the last ritual.
//!
//! A move puts [`Task`]s on an agenda, which is worked off until it is empty or somebody has to
//! choose. That is how a ritual can wait, half done, for a discard or a scry.

mod casting;
mod choice;
mod draft;
mod effects;
mod sight;
mod turns;

pub use choice::{Choice, Offer, Purpose};
pub use sight::{OpenRitual, Sight};

use super::language::{Action, Effect};
use super::ritual::{Decision, Slot};
use super::{Card, Event, IngredientId, Pack, RiteId, Scoreboard, Seat, Set};
use crate::base::{Remedy, Result};
use crate::dice::Stream;
use serde::Serialize;

const OPENING_HAND: u32 = 5;
pub const MOST_IN_HAND: usize = 10;
const DECK: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Draft,
    Play,
    Over,
}

/// A `target` is who "an opponent" is. Without one, points are taken from the leader, and the
/// player is asked about anything else.
#[derive(Debug, Clone, PartialEq)]
pub enum Move {
    Pick(RiteId),
    /// The ritual stays open. One that is open on another Ingredient is scored first.
    Place {
        on: IngredientId,
        rite: RiteId,
        target: Option<Seat>,
    },
    /// Places these, if any, and scores the ritual.
    Cast {
        on: IngredientId,
        rites: Vec<RiteId>,
        target: Option<Seat>,
    },
    /// Places among the pending choice's options.
    Choose(Vec<usize>),
    /// Down to the most that a hand may hold.
    Discard(Vec<RiteId>),
    Pass,
}

/// An Ingredient in the Cauldron.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Waiting {
    pub id: IngredientId,
    /// The round in which it came.
    since: u32,
}

/// A card that lies in front of a player, for the sake of their later turns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lasting {
    pub card: Card,
    pub copied: Option<RiteId>,
    /// No turn of theirs has begun since it was cast.
    fresh: bool,
}

/// One seat's cards.
#[derive(Clone, Default)]
struct Holding {
    pack: Vec<RiteId>,
    second_pack: Option<Pack>,
    /// The picks in order, then the shuffled deck, with its top at the end.
    deck: Vec<RiteId>,
    hand: Vec<RiteId>,
    discards: Vec<RiteId>,
    in_play: Vec<Lasting>,
    /// The Rites among those, for counting.
    rites_in_play: Vec<RiteId>,
    /// All that they have taken from their deck, in order.
    drawn: Vec<RiteId>,
    /// Their last turn ended without a ritual, and nobody has cast one since.
    idle: bool,
}

/// What holds only until the turn ends. A ritual is open while it has `rites`.
#[derive(Clone, Default)]
struct ThisTurn {
    /// The open ritual's Ingredient, by its place in the Cauldron.
    on: usize,
    rites: Vec<RiteId>,
    decided: Vec<Decision>,
    target: Option<Seat>,
    /// The hand could not give the Ingredient what it wants, so there is no bonus.
    forfeits_bonus: bool,
    rituals: u32,
    next_ignores_rarity: bool,
    extra_turns: u32,
    replaced_cauldron: bool,
    /// The player had to draw from an empty deck, which counts once the ritual is scored.
    ran_out: bool,
    /// Draws in a row are one event.
    unreported_draws: u32,
}

/// An effect on its way.
#[derive(Clone, Copy)]
pub struct Pending<'a> {
    pub card: Card,
    pub effect: &'a Effect,
    /// `None` at the start of a turn.
    slot: Option<Slot>,
    target: Option<Seat>,
}

#[derive(Clone, Copy)]
enum Task<'a> {
    /// `stays_open` if no cast is to follow.
    Place {
        on: IngredientId,
        rite: RiteId,
        target: Option<Seat>,
        stays_open: bool,
    },
    Resolve(Pending<'a>),
    /// The part of an action that falls on one seat.
    Affect {
        card: Card,
        action: &'a Action,
        amount: u32,
        seat: Seat,
    },
    Cast,
    Score,
    ClearRitual,
    EndTurn,
    DrawForTurn,
}

#[derive(Clone)]
pub struct Table<'a> {
    pub set: &'a Set,
    pub board: Scoreboard<'a>,
    /// 0 in the draft.
    pub round: u32,
    pub turn: Seat,
    pub cauldron: Vec<Waiting>,
    /// The most that any ritual has scored.
    pub biggest_ritual: u32,
    seats: Seats,
    pool: Vec<IngredientId>,
    used: Vec<IngredientId>,
    this_turn: ThisTurn,
    /// The last is done first.
    agenda: Vec<Task<'a>>,
    choice: Option<Choice<'a>>,
    stream: Stream,
}

/// Only as many as play, since bots copy the table often.
#[derive(Clone)]
struct Seats(Vec<Holding>);

impl std::ops::Index<Seat> for Seats {
    type Output = Holding;

    #[expect(clippy::indexing_slicing, reason = "seats come from this table's scoreboard")]
    fn index(&self, seat: Seat) -> &Holding {
        &self.0[seat.place()]
    }
}

impl std::ops::IndexMut<Seat> for Seats {
    #[expect(clippy::indexing_slicing, reason = "seats come from this table's scoreboard")]
    fn index_mut(&mut self, seat: Seat) -> &mut Holding {
        &mut self.0[seat.place()]
    }
}

impl Table<'_> {
    pub fn phase(&self) -> Phase {
        match self.round {
            0 => Phase::Draft,
            _ if self.board.end.is_some() => Phase::Over,
            _ => Phase::Play,
        }
    }

    /// Who must move: whose turn it is, unless another player has a choice to make.
    pub fn mover(&self) -> Seat {
        self.choice.as_ref().map_or(self.turn, |choice| choice.seat)
    }

    /// Makes the [`Self::mover`]'s move. A refusal may leave it half made, so whoever needs the
    /// table afterwards tries the move on a copy.
    pub fn play(&mut self, step: &Move) -> Result<()> {
        self.check_timing(step)?;
        match step {
            Move::Pick(rite) => self.pick(*rite)?,
            Move::Place { on, rite, target } => self.plan_ritual(*on, &[*rite], *target, false)?,
            Move::Cast { on, rites, target } => self.plan_ritual(*on, rites, *target, true)?,
            Move::Choose(options) => self.choose(options)?,
            Move::Discard(rites) => self.discard_down(rites)?,
            Move::Pass => {
                self.agenda.push(Task::EndTurn);
                self.agenda.extend(self.is_open().then_some(Task::Cast));
            }
        }
        match (self.work(), step) {
            // The answer stands, even if the Rites that were named next can no longer be placed.
            (Err(error), Move::Choose(_) | Move::Discard(_)) => {
                self.agenda.clear();
                self.record(|player| Event::PlacingStopped { player, why: error.message });
            }
            (worked, _) => worked?,
        }
        self.report_draws();
        Ok(())
    }

    pub(super) fn check_timing(&self, step: &Move) -> Result<()> {
        self.board.may_play(self.mover())?;
        let name = self.board.name(self.mover());
        match (step, self.round, &self.choice) {
            (Move::Pick(_), 0, _) | (Move::Choose(_), _, Some(_)) => Ok(()),
            (_, 0, _) => refuse!(Illegal, "the draft is not over", Remedy::PickRite),
            (Move::Pick(_), ..) => {
                refuse!(Illegal, "the draft is over", Remedy::CastRitual, Remedy::Pass)
            }
            (_, _, Some(_)) => refuse!(Pending, "{name} has a choice to make", Remedy::MakeChoice),
            (Move::Discard(_), ..) => Ok(()),
            _ if self.must_discard(self.turn) > 0 => {
                refuse!(Pending, "{name} holds more than {MOST_IN_HAND} cards", Remedy::Discard)
            }
            (Move::Choose(_), ..) => {
                refuse!(Illegal, "there is nothing to choose", Remedy::SeeMatch)
            }
            _ => Ok(()),
        }
    }

    fn work(&mut self) -> Result<()> {
        while let Some(task) = self.agenda.last().copied().filter(|_| self.choice.is_none()) {
            if matches!(task, Task::Place { .. } | Task::EndTurn)
                && self.must_discard(self.turn) > 0
            {
                break;
            }
            self.agenda.pop();
            match task {
                Task::Place { on, rite, target, stays_open } => {
                    self.place(on, rite, target, stays_open)?
                }
                Task::Resolve(pending) => self.resolve(pending),
                Task::Affect { card, action, amount, seat } => {
                    self.affect(card, action, amount, seat)
                }
                Task::Cast => self.cast()?,
                Task::Score => self.score(),
                Task::ClearRitual => self.clear_ritual(),
                Task::EndTurn => self.pass(),
                Task::DrawForTurn => self.draw_for_turn(),
            }
            if self.board.end.is_some() {
                self.agenda.retain(|task| matches!(task, Task::ClearRitual));
            }
        }
        Ok(())
    }

    fn is_open(&self) -> bool {
        !self.this_turn.rites.is_empty()
    }

    /// An open ritual or a choice comes first.
    fn must_discard(&self, seat: Seat) -> usize {
        let is_due = seat == self.turn && !self.is_open() && self.choice.is_none();
        if is_due { self.seats[seat].hand.len().saturating_sub(MOST_IN_HAND) } else { 0 }
    }

    /// `event` is given the name of whoever's turn it is.
    fn record(&mut self, event: impl FnOnce(String) -> Event) {
        self.record_of(self.turn, event);
    }

    fn record_of(&mut self, seat: Seat, event: impl FnOnce(String) -> Event) {
        self.report_draws();
        let player = self.board.name(seat);
        self.board.journal.record(|| event(player.to_owned()));
    }

    fn report_draws(&mut self) {
        let (count, player) =
            (std::mem::take(&mut self.this_turn.unreported_draws), self.board.name(self.turn));
        if count > 0 {
            self.board.journal.record(|| Event::CardsDrawn { player: player.to_owned(), count });
        }
    }
}

/// Takes one copy of `rite` out of `pile`, and says whether there was one.
fn take(pile: &mut Vec<RiteId>, rite: RiteId) -> bool {
    pile.iter().position(|card| *card == rite).map(|at| pile.remove(at)).is_some()
}

#[cfg(test)]
mod random_play;
#[cfg(test)]
mod tests;
