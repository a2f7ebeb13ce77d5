//! Going through what a card does as it is placed, without a table to do it on. What an effect
//! means is [`Moment`]'s to say, here as in the engine; this only stands in for the cards.

use super::{Home, InForce, Moment, Note, Noted, Notes, Ongoing, Slot};
use crate::card_game::language::{Action, Effect, Verb};
use crate::card_game::{Card, Seat};

pub trait Rehearsal {
    /// Which of the effect's two actions, if that is known.
    fn choose(&mut self, effect: &Effect, moment: &Moment<'_>) -> Option<usize>;
    /// Something other than points happens, so many times. Gives what later effects may know of it.
    fn act(&mut self, action: &Action, amount: u32, moment: &Moment<'_>) -> Option<Noted>;
    /// Other players do something. Gives whether any does, if that is known.
    fn watch(&mut self, effect: &Effect, moment: &Moment<'_>) -> Option<bool>;
}

/// What a rehearsal has settled so far.
#[derive(Debug, Clone, Default)]
pub struct Ledger {
    pub seat: Seat,
    pub notes: Vec<Note>,
    pub in_force: InForce,
}

impl Ledger {
    #[inline]
    pub fn start_from(&mut self, seat: Seat, notes: Notes<'_>, in_force: &InForce) {
        self.seat = seat;
        self.notes.clear();
        self.in_force.0.clear();
        if !notes.is_empty() || !in_force.is_empty() {
            self.notes.extend_from_slice(notes.0);
            self.in_force.0.extend_from_slice(&in_force.0);
        }
    }

    /// Places the card of the `moment`'s slot or, if that is the Ingredient, casts the ritual.
    pub fn rehearse(&mut self, moment: &Moment<'_>, player: &mut impl Rehearsal) {
        let Moment { set, on: Some(on), slot, .. } = *moment else { return };
        self.in_force.apply(set, self.seat, on, slot, &mut self.notes);
        if !Notes(&self.notes).is_blank(slot.home) {
            self.go_through(slot, moment, player);
        }
    }

    fn go_through(&mut self, text: Slot, start: &Moment<'_>, player: &mut impl Rehearsal) {
        let effects = start.set.slots(text);
        for (slot, effect) in effects.filter(|(_, effect)| effect.is_now() && effect.is_immediate())
        {
            let moment = Moment { slot, notes: Notes(&self.notes), ..*start };
            let option = match moment.begins(effect) {
                Some(false) => continue,
                None => None,
                Some(true) if effect.actors.is_some() => {
                    let noted = player.watch(effect, &moment);
                    let noted =
                        noted.map_or(Some(Noted::Unknown), |did| did.then_some(Noted::Assumed));
                    self.notes.extend(noted.map(|what| slot.note(what)));
                    continue;
                }
                Some(true) if effect.or.is_some() => player.choose(effect, &moment),
                Some(true) => Some(0),
            };
            match option {
                Some(option) => self.carry_out(effect, option, &Moment { slot, ..*start }, player),
                None => self.notes.push(slot.note(Noted::Unknown)),
            }
        }
    }

    fn carry_out(
        &mut self,
        effect: &Effect,
        option: usize,
        start: &Moment<'_>,
        player: &mut impl Rehearsal,
    ) {
        let (slot, action) = (start.slot, effect.option(option));
        let moment = Moment { notes: Notes(&self.notes), ..*start };
        let (mut noted, mut amount) = (moment.notes_for(&action.verb).unwrap_or_default(), 1);
        if noted.is_empty() && !action.verb.is_points() {
            amount = moment.amount(action).unwrap_or(0);
            noted.extend(player.act(action, amount, &moment));
        }
        if let Verb::Rule(who, rule, span) = &action.verb
            && who.includes_you()
            && amount > 0
        {
            let card = match slot.home {
                Home::Rite(at) => start.rites.get(usize::from(at)).copied().map(Card::Rite),
                _ => None,
            };
            let ongoing =
                Ongoing::new(self.seat, card.unwrap_or(slot.source), slot, moment.memory(), *span);
            self.in_force.0.push(ongoing.binding(rule, self.seat, option, amount));
        }
        self.notes.extend(effect.needs_decision().then_some(slot.note(Noted::Chose(option))));
        if start.set.is_asked_after(slot) && amount > 0 {
            let outcome =
                if matches!(action.verb, Verb::Nothing) { Noted::Declined } else { Noted::Did };
            self.notes.push(slot.note(outcome));
        }
        self.notes.extend(noted.iter().map(|what| slot.note(*what)));
        if let [Noted::Copied(card)] = noted.as_slice() {
            self.go_through(Slot::of(slot.home, *card), start, player);
        }
    }
}
