//! The one engine, from the first pick to the last ritual.
//!
//! A move puts [`Task`]s on an agenda, which is worked off until it is empty or somebody has to
//! choose. That is how a ritual can wait, half done, for a discard or a scry.

mod casting;
mod cauldron;
mod choice;
mod draft;
mod effects;
mod in_play;
mod moves;
mod piles;
mod rules;
mod sight;
mod tasks;
mod transfers;
mod triggers;
mod turns;

pub use cauldron::Waiting;
pub use choice::{Choice, Offer, Purpose};
pub use in_play::Lasting;
pub use sight::{OpenRitual, Sight};

use super::ritual::{InForce, Note, Noted};
use super::{Card, Event, IngredientId, Pack, RiteId, Scoreboard, Seat, Set};
use crate::base::{Remedy, Result};
use crate::dice::Stream;
use serde::Serialize;
use tasks::{Cause, Pending, Task};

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
    banished: Vec<Card>,
    tokens: u32,
    /// How many they have begun.
    turns: u16,
    /// By the rituals of their present or latest turn.
    scored: u32,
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
    notes: Vec<Note>,
    target: Option<Seat>,
    /// The hand could not give the Ingredient what it wants, so there is no bonus.
    forfeits_bonus: bool,
    rituals: u32,
    /// What the last ritual scored.
    points: u32,
    added_ingredients: usize,
    triggers: u32,
    /// What waits for the end of the turn has been set off.
    is_ending: bool,
    next_ignores_rarity: bool,
    extra_turns: u32,
    replaced_cauldron: bool,
    /// The player had to draw from an empty deck, which counts once the ritual is scored.
    ran_out: bool,
    /// A card has made the player lose, which counts then too.
    has_lost: bool,
    /// Draws in a row are one event.
    unreported_draws: u32,
}

/// A Rite that a seat placed, in the `turn`th of its own turns.
#[derive(Clone, Copy)]
struct Placed {
    seat: Seat,
    turn: u16,
    rite: RiteId,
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
    in_force: InForce,
    /// Some were in force when the scoreboard was last told.
    had_rules: bool,
    /// Some Rite that was drafted acts from a hand.
    has_reactions: bool,
    placed: Vec<Placed>,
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
    #[inline]
    fn index(&self, seat: Seat) -> &Holding {
        &self.0[seat.place()]
    }
}

impl std::ops::IndexMut<Seat> for Seats {
    #[expect(clippy::indexing_slicing, reason = "seats come from this table's scoreboard")]
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut Holding {
        &mut self.0[seat.place()]
    }
}

impl Table<'_> {
    #[inline]
    pub fn phase(&self) -> Phase {
        match self.round {
            0 => Phase::Draft,
            _ if self.board.end.is_some() => Phase::Over,
            _ => Phase::Play,
        }
    }

    /// Who must move: whose turn it is, unless another player has a choice to make.
    #[inline]
    pub fn mover(&self) -> Seat {
        self.choice.as_ref().map_or(self.turn, |choice| choice.seat)
    }

    /// Makes the [`Self::mover`]'s move. A refusal may leave it half made, so whoever needs the
    /// table afterwards tries the move on a copy.
    pub fn play(&mut self, step: &Move) -> Result<()> {
        self.check_timing(step)?;
        let (mover, recorded) = (self.mover(), self.board.journal.len());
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
        if matches!(step, Move::Choose(_)) && self.board.journal.len() == recorded {
            self.record_of(mover, |player| Event::ChoiceMade { player });
        }
        Ok(())
    }

    #[inline]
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
                Task::Join(rite) => self.join_by_effect(rite),
                Task::Arrive(id) => self.arrive(id),
                Task::SetTrigger(pending) => self.set_trigger(pending),
                Task::Recall { slot, memory, cause } => self.recall(slot, memory, cause),
                Task::Offer(pending) => self.offer(pending),
                Task::Affect { pending, amount, seat } => self.affect(pending, amount, seat),
                Task::Give { pending, count, receiver } => {
                    self.ask_to_give(pending, count as usize, receiver)
                }
                Task::Handover => {}
                Task::Receive(seat, rite) => self.seats[seat].hand.push(rite),
                Task::Cast => self.cast()?,
                Task::Score => self.score(),
                Task::ClearRitual => self.clear_ritual(),
                Task::EndTurn => self.pass(),
                Task::DrawForTurn => self.draw_for_turn(),
            }
            if self.board.end.is_some() {
                let on_their_way = self.agenda.iter().filter_map(Task::rite);
                self.seats[self.turn].discards.extend(on_their_way);
                self.agenda.retain(|task| matches!(task, Task::ClearRitual));
            }
        }
        Ok(())
    }

    #[inline]
    fn is_open(&self) -> bool {
        !self.this_turn.rites.is_empty()
    }

    /// An open ritual or a choice comes first.
    #[inline]
    fn must_discard(&self, seat: Seat) -> usize {
        let is_due = seat == self.turn && !self.is_open() && self.choice.is_none();
        if is_due { self.seats[seat].hand.len().saturating_sub(MOST_IN_HAND) } else { 0 }
    }

    /// For the later effects of `pending`'s card, if it has any.
    fn note(&mut self, pending: &Pending<'_>, what: Noted) {
        if self.set.has_more_after(pending.slot) {
            self.this_turn.notes.push(pending.slot.note(what));
        }
    }

    /// Turns round the tasks that were added from place `first` on, since the last is done first.
    fn do_in_order(&mut self, first: usize) {
        self.agenda.get_mut(first..).unwrap_or_default().reverse();
    }

    /// `what` follows the acting player's name.
    fn record_act(&mut self, pending: &Pending<'_>, what: impl FnOnce() -> String) {
        let card = self.set.name_of(pending.card);
        self.record_of(pending.actor, |player| Event::CardActed {
            player,
            card: card.to_owned(),
            what: what(),
        });
    }

    /// `event` is given the name of whoever's turn it is.
    fn record(&mut self, event: impl FnOnce(String) -> Event) {
        self.record_of(self.turn, event);
    }

    #[inline]
    fn record_of(&mut self, seat: Seat, event: impl FnOnce(String) -> Event) {
        if self.board.journal.is_listening() {
            self.report_draws();
            let player = self.board.name(seat);
            self.board.journal.record(|| event(player.to_owned()));
        }
    }

    #[inline]
    fn report_draws(&mut self) {
        let count = std::mem::take(&mut self.this_turn.unreported_draws);
        if count > 0 && self.board.journal.is_listening() {
            let player = self.board.name(self.turn);
            self.board.journal.record(|| Event::CardsDrawn { player: player.to_owned(), count });
        }
    }
}

#[cfg(test)]
mod card_tests;
#[cfg(test)]
mod laid_table;
#[cfg(test)]
mod random_play;
#[cfg(test)]
mod tests;
