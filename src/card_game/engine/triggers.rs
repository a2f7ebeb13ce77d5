//! The triggers that cards set, and what sets them off.

use super::{Cause, Pending, Table, Task};
use crate::card_game::language::{Deed, Span, Timing, Who, Zone};
use crate::card_game::ritual::{Home, Memory, Noted, Notes, Ongoing, Slot};
use crate::card_game::{Card, IngredientId, RiteId, Scores, Seat};

impl<'a> Table<'a> {
    pub(super) fn recall(&mut self, slot: Slot, memory: Memory, cause: Cause) {
        let turn = &mut self.this_turn;
        let rites = match &cause {
            Cause::Turn | Cause::Draw => None,
            Cause::Rite(rite) | Cause::Discard(_, rite) => Some(std::slice::from_ref(rite)),
            Cause::Ritual => Some(turn.rites.as_slice()),
        };
        let cards = rites.into_iter().flatten().map(|rite| Noted::Card(Card::Rite(*rite)));
        let lying = match cause {
            Cause::Discard(seat, _) => Noted::Lying(seat, Zone::Discards),
            _ => Noted::Lying(self.turn, Zone::Ritual),
        };
        let noted = memory
            .notes()
            .chain(rites.into_iter().flat_map(|_| [lying, Noted::Handled]))
            .chain(cards);
        turn.notes.retain(|note| note.slot != slot);
        turn.notes.extend(noted.map(|what| slot.note(what)));
    }

    pub(super) fn ongoing(&self, pending: &Pending<'_>, span: Span) -> Ongoing {
        let memory = Notes(&self.this_turn.notes).memory(pending.slot);
        let ongoing = Ongoing::new(pending.actor, pending.card, pending.slot, memory, span);
        let anchor = pending.card.ingredient().filter(|_| span == Span::Cauldron);
        Ongoing { is_new: self.is_open(), anchor, ..ongoing }
    }

    pub(super) fn set_trigger(&mut self, pending: Pending<'a>) {
        if let Timing::When(trigger) = &pending.effect.timing
            && !self.is_called_off(&pending)
        {
            let slot = Slot { home: Home::Table, ..pending.slot };
            self.in_force.0.push(Ongoing {
                slot,
                uses: trigger.times,
                ..self.ongoing(&pending, trigger.span)
            });
        }
    }

    /// Adds to the agenda what the Ingredient in use does about the `rite` just placed on it.
    #[inline]
    pub(super) fn set_off_ingredient(&mut self, on: IngredientId, rite: RiteId) {
        let (set, card) = (self.set, Card::Ingredient(on));
        let text = Slot::of(Home::Ingredient, card);
        for (slot, effect) in set.slots(text) {
            if let Some((filter, times)) = effect.timing.here()
                && filter.admits(set, Card::Rite(rite), None)
                && times.is_none_or(|times| filter.count_in(set, &self.this_turn.rites) <= times)
            {
                let pending = Pending::new(card, effect, slot, self.turn);
                let recall = Task::Recall {
                    slot: text,
                    memory: Memory::default(),
                    cause: Cause::Rite(rite),
                };
                self.agenda.extend([recall, Task::Resolve(pending)]);
            }
        }
    }

    /// Adds to the agenda each trigger that `doer` has just set off.
    #[inline]
    pub(super) fn set_off(&mut self, doer: Seat, cause: Cause) {
        for at in 0..self.in_force.0.len() {
            if self.in_force.0.get(at).copied().is_some_and(|it| self.try_trigger(&it, doer, cause))
            {
                self.in_force.0.get_mut(at).into_iter().for_each(Ongoing::use_once);
            }
        }
        self.in_force.drop_spent();
    }

    /// The same for the cards in every hand.
    #[inline]
    pub(super) fn set_off_hands(&mut self, doer: Seat, cause: Cause) {
        if !self.has_reactions {
            return;
        }
        for seat in Vec::from_iter(self.board.round_from(doer)) {
            for card in self.spare_cards(seat).into_iter().map(Card::Rite) {
                let slots = self.set.slots(Slot::of(Home::Table, card));
                for (slot, _) in slots.filter(|(_, effect)| effect.timing.is_set_for(Span::Hand)) {
                    let held = Ongoing::new(seat, card, slot, Memory::default(), Span::Hand);
                    self.try_trigger(&Ongoing { is_new: false, ..held }, doer, cause);
                }
            }
        }
    }

    /// Both of those, to be done next.
    #[inline]
    pub(super) fn notice(&mut self, doer: Seat, cause: Cause) {
        let first = self.agenda.len();
        self.set_off_hands(doer, cause);
        self.set_off(doer, cause);
        self.do_in_order(first);
    }

    pub(super) fn notice_discards(&mut self, seat: Seat, rites: &[RiteId]) {
        for rite in rites.iter().rev() {
            self.notice(seat, Cause::Discard(seat, *rite));
            self.wake(Card::Rite(*rite), seat, |timing| matches!(timing, Timing::Discarded));
        }
    }

    /// Does next those effects of `card` whose timing is `wanted`, away from any ritual.
    pub(super) fn wake(&mut self, card: Card, actor: Seat, wanted: impl Fn(&Timing) -> bool) {
        let (first, slots) = (self.agenda.len(), self.set.slots(Slot::of(Home::Table, card)));
        let due = slots.filter(|(_, effect)| wanted(&effect.timing));
        self.agenda
            .extend(due.map(|(slot, effect)| Task::of(Pending::new(card, effect, slot, actor))));
        self.do_in_order(first);
    }

    /// Says whether it goes off.
    fn try_trigger(&mut self, ongoing: &Ongoing, doer: Seat, cause: Cause) -> bool {
        let Ongoing { owner, card, slot, memory, .. } = *ongoing;
        let (Some(trigger), Some(effect)) = (ongoing.trigger(self.set), self.set.effect_in(slot))
        else {
            return false;
        };
        let is_the_deed = match (&trigger.deed, cause) {
            (Deed::Places(filter), Cause::Rite(rite))
            | (Deed::Discards(filter), Cause::Discard(_, rite)) => {
                ongoing.is_about(self.set, filter, rite)
            }
            (Deed::Casts, Cause::Ritual) => !ongoing.is_new,
            (Deed::Rests, Cause::Turn) => self.this_turn.rituals == 0,
            (Deed::EndsTurn, Cause::Turn) | (Deed::Draws, Cause::Draw) => true,
            _ => false,
        };
        // An Ingredient in the Cauldron belongs to nobody, and speaks to whoever sets it off.
        let owner = if trigger.span == Span::Cauldron { doer } else { owner };
        let who = match trigger.who {
            Who::Opponent => Who::EachOpponent,
            Who::OpponentAhead => Who::EachOpponentAhead,
            Who::Anyone => Who::EachPlayer,
            who => who,
        };
        let goes_off =
            is_the_deed && Scores::new(&self.board, owner, None).players(who, memory.player)[doer];
        if goes_off {
            let player = if who == Who::You { memory.player } else { Some(Some(doer)) };
            let pending =
                Pending { turns: ongoing.turns as u16, ..Pending::new(card, effect, slot, owner) };
            let recall = Task::Recall {
                slot: Slot { effect: 0, ..slot },
                memory: Memory { player, ..memory },
                cause,
            };
            self.agenda.extend([recall, Task::Resolve(pending)]);
        }
        goes_off
    }

    /// The Rite that has just been placed loses its text before any of that happens.
    pub(super) fn cancel(&mut self) {
        let Some(slot) = self.open_ritual().map(|open| open.slot(open.rites.len() - 1)) else {
            return;
        };
        self.this_turn.notes.push(slot.note(Noted::Blank));
        self.agenda.retain(|task| !matches!(task, Task::Resolve(it) | Task::SetTrigger(it) if it.slot.home == slot.home));
    }
}
