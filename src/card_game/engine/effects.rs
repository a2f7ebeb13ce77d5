//! What effects do to cards and to the Cauldron, and to the scores at the start of a turn.

use super::{Offer, Pending, Purpose, Table, Task};
use crate::card_game::language::{Action, Effect, Type, Verb, Who};
use crate::card_game::ritual::{Decision, Moment, original};
use crate::card_game::{Card, Event, RiteId, Scores, Seat};

impl<'a> Table<'a> {
    /// Reads something at the moment of `pending`.
    fn read<T>(
        &self,
        pending: &Pending<'_>,
        read: impl FnOnce(&Moment<'_>) -> Option<T>,
    ) -> Option<T> {
        let position = self.sight(self.turn).position(self.open_ritual().map(|open| open.on));
        let scores = Scores::new(&self.board, self.turn, pending.target);
        let (rites, at) = (&self.this_turn.rites, pending.slot.map_or(0, |slot| slot.at));
        read(&Moment { set: self.set, rites, at, facts: &position, scores: Some(&scores) })
    }

    pub(super) fn resolve(&mut self, pending: Pending<'a>) {
        let Pending { card, effect, slot, .. } = pending;
        let begins = |moment: &Moment<'_>| match slot {
            Some(_) => moment.begins(effect),
            None => moment.passes(effect.test.as_ref()),
        };
        if self.read(&pending, begins) != Some(true) {
            return;
        }
        if slot.is_none() {
            let name = self.set.name_of(card);
            self.record(|player| Event::CardTriggered {
                player,
                card: name.to_owned(),
                why: effect.sentence(),
            });
        }
        if effect.or.is_none() {
            return self.carry_out(pending, 0);
        }
        let held = self.spare_cards(self.turn).len();
        let is_possible = |(_, action): &(usize, &Action)| {
            action.verb != Verb::Discard(Who::You)
                || self.read(&pending, |moment| moment.amount(action)).unwrap_or(0) as usize <= held
        };
        let options = effect.actions().enumerate().filter(is_possible);
        let options = options.map(|(option, action)| Offer::Action(option, action)).collect();
        self.ask(self.turn, card, Purpose::Action(pending), options, 1, 1);
    }

    /// Does one of the effect's actions.
    pub(super) fn carry_out(&mut self, pending: Pending<'a>, option: usize) {
        let Pending { card, effect, slot, target } = pending;
        let action = effect.option(option);
        let waits_for_scoring = action.verb.is_points() && slot.is_some();
        if action.verb.who() == Who::Opponent && target.is_none() && !waits_for_scoring {
            let options = self.board.opponents(self.turn).map(Offer::Opponent).collect();
            return self.ask(self.turn, card, Purpose::Opponent(pending, option), options, 1, 1);
        }
        if let Some(slot) = slot.filter(|_| effect.needs_decision()) {
            self.this_turn.decided.push(Decision { slot, option: Some(option) });
        }
        if waits_for_scoring {
            return;
        }
        let amount = self.read(&pending, |moment| moment.amount(action)).unwrap_or(0);
        let mut scores = Scores::new(&self.board, self.turn, target);
        if action.verb.is_points() {
            let (points, change) = (scores.exchange(&action.verb, amount), scores.change);
            self.report_draws();
            self.board.settle(self.turn, &change, points);
        } else if let (Verb::Copy, Some(slot)) = (&action.verb, slot) {
            if let Some(rite) = original(self.set, &self.this_turn.rites, slot.at) {
                self.schedule(card, slot.at, Some(rite), target, Effect::is_immediate);
            }
        } else if amount > 0 {
            let (who, first) = (action.verb.who(), self.agenda.len());
            let yourself = matches!(who, Who::You | Who::EachPlayer).then_some(self.turn);
            let seats = yourself.into_iter().chain(scores.meant_by(who));
            self.agenda.extend(seats.map(|seat| Task::Affect { card, action, amount, seat }));
            self.do_in_order(first);
        }
    }

    /// The hand, but for the Rites that are about to be placed.
    fn spare_cards(&self, seat: Seat) -> Vec<RiteId> {
        let mut spare = self.seats[seat].hand.clone();
        for rite in self.promised().filter(|_| seat == self.turn) {
            super::take(&mut spare, rite);
        }
        spare
    }

    pub(super) fn affect(&mut self, card: Card, action: &Action, amount: u32, seat: Seat) {
        let (set, count) = (self.set, amount as usize);
        // Sorted, so that the options say nothing of the order of a deck.
        let offers = |pile: &[RiteId], kind: Option<&Type>| {
            let mut rites = pile.to_vec();
            rites.retain(|rite| kind.is_none_or(|kind| set[*rite].is(kind)));
            rites.sort_unstable();
            rites.into_iter().map(Offer::Rite).collect()
        };
        let holding = &self.seats[seat];
        let (purpose, options) = match &action.verb {
            Verb::Discard(_) => (Purpose::Discard, offers(&self.spare_cards(seat), None)),
            Verb::Return(kind) => (Purpose::Return, offers(&holding.discards, kind.as_ref())),
            Verb::Search(kind) => (Purpose::Search, offers(&holding.deck, kind.as_ref())),
            Verb::Scry => {
                let top = holding.deck.iter().rev().take(count).copied().map(Offer::Rite);
                return self.ask(seat, card, Purpose::Scry, top.collect(), 0, count);
            }
            Verb::Replace => {
                let places = self.cauldron.iter().enumerate();
                let idle = places.filter(|(at, _)| !self.is_open() || *at != self.this_turn.on);
                (
                    Purpose::Replace,
                    idle.map(|(at, waiting)| Offer::Ingredient(at, waiting.id)).collect(),
                )
            }
            Verb::Draw(_) => return self.draw_by_effect(seat, amount),
            Verb::Mill(_) => return self.mill(seat, count),
            Verb::StealCards(_) => return self.steal_cards(seat, count),
            Verb::NextIgnoresRarity => return self.this_turn.next_ignores_rarity = true,
            Verb::ExtraTurn => {
                self.this_turn.extra_turns += 1;
                return self.record(|player| Event::ExtraTurnWon { player });
            }
            Verb::Gain(_)
            | Verb::Lose(_)
            | Verb::Steal(_)
            | Verb::Double(_)
            | Verb::Copy
            | Verb::IgnoresRarity => return,
        };
        self.ask(seat, card, purpose, options, count, count);
    }

    /// Only a player's own draw can put them out of the game.
    fn draw_by_effect(&mut self, seat: Seat, amount: u32) {
        let count = self.draw(seat, amount);
        if seat == self.turn {
            self.this_turn.unreported_draws += count;
            self.this_turn.ran_out |= count < amount;
        } else if count > 0 {
            self.record_of(seat, |player| Event::CardsDrawn { player, count });
        }
    }

    fn mill(&mut self, seat: Seat, count: usize) {
        let (set, holding) = (self.set, &mut self.seats[seat]);
        let milled: Vec<RiteId> =
            holding.deck.drain(holding.deck.len().saturating_sub(count)..).rev().collect();
        holding.discards.extend(&milled);
        if !milled.is_empty() {
            self.record_of(seat, |player| Event::RitesMilled { player, rites: set.names(&milled) });
        }
    }

    fn steal_cards(&mut self, victim: Seat, count: usize) {
        let count = count.min(self.seats[victim].hand.len());
        for _ in 0..count {
            let hand = &mut self.seats[victim].hand;
            let rite = hand.remove(self.stream.below(hand.len()));
            self.seats[self.turn].hand.push(rite);
        }
        let (from, count) = (self.board.name(victim), count as u32);
        self.record(|player| Event::CardsStolen { player, from: from.to_owned(), count });
    }
}
