//! What can be on the engine's agenda.

use crate::card_game::language::{Action, Effect, Timing};
use crate::card_game::ritual::{Memory, Slot};
use crate::card_game::{Card, IngredientId, RiteId, Seat};

/// An effect on its way.
#[derive(Clone, Copy)]
pub struct Pending<'a> {
    pub card: Card,
    pub effect: &'a Effect,
    pub slot: Slot,
    /// Which of its actions, once that is chosen.
    pub(super) option: u8,
    /// Who does it: the card's owner, or a player whom it names.
    pub(super) actor: Seat,
    pub(super) target: Option<Seat>,
    /// It is for others to do, and they have yet to be found.
    pub(super) awaits_actors: bool,
    /// For a card in play, its owner's turns since.
    pub(super) turns: u16,
}

/// What set a trigger off.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Turn,
    Rite(RiteId),
    Ritual,
    Discard(Seat, RiteId),
    Draw,
}

#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    /// `stays_open` if no cast is to follow.
    Place {
        on: IngredientId,
        rite: RiteId,
        target: Option<Seat>,
        stays_open: bool,
    },
    /// A Rite that an effect puts into the ritual.
    Join(RiteId),
    /// An Ingredient that does something as it arrives.
    Arrive(IngredientId),
    Resolve(Pending<'a>),
    SetTrigger(Pending<'a>),
    /// Gives a card what it knew in its ritual, and what has set it off now.
    Recall {
        slot: Slot,
        memory: Memory,
        cause: Cause,
    },
    /// An effect that is sure to happen, for one of the players who do it.
    Offer(Pending<'a>),
    /// The part of an action that falls on one seat.
    Affect {
        pending: Pending<'a>,
        amount: u32,
        seat: Seat,
    },
    Give {
        pending: Pending<'a>,
        count: u32,
        receiver: Seat,
    },
    /// Cards that change hands at once wait under this, until all have chosen.
    Handover,
    Receive(Seat, RiteId),
    Cast,
    Score,
    ClearRitual,
    EndTurn,
    DrawForTurn,
}

impl<'a> Pending<'a> {
    pub(super) fn new(card: Card, effect: &'a Effect, slot: Slot, actor: Seat) -> Self {
        let awaits_actors = effect.actors.is_some();
        Self { card, effect, slot, option: 0, actor, target: None, awaits_actors, turns: 0 }
    }

    pub fn action(&self) -> &'a Action {
        self.effect.option(self.option.into())
    }
}

impl<'a> Task<'a> {
    /// What an effect does first: a trigger is only set.
    pub(super) fn of(pending: Pending<'a>) -> Self {
        match pending.effect.timing {
            Timing::When(_) => Self::SetTrigger(pending),
            _ => Self::Resolve(pending),
        }
    }

    /// The card that it holds, which lies nowhere else meanwhile.
    pub(super) fn rite(&self) -> Option<RiteId> {
        if let Self::Join(rite) | Self::Receive(_, rite) = self { Some(*rite) } else { None }
    }
}
