//! How a turn begins and ends, and the Cauldron between turns.

use super::{Lasting, MOST_IN_HAND, Pending, Table, Task, ThisTurn, Waiting, take};
use crate::base::text::counted;
use crate::base::{Remedy, Result};
use crate::card_game::language::{Effect, Timing};
use crate::card_game::{Card, Event, RiteId, Seat, Set};

impl Lasting {
    /// What it has yet to do.
    pub fn effects(self, set: &Set) -> impl Iterator<Item = &Effect> {
        let copied = self.copied.into_iter().flat_map(|rite| &set[rite].effects);
        set.effects(self.card).chain(copied).filter(move |effect| match effect.timing {
            Timing::Now => false,
            Timing::NextTurn => self.fresh,
            Timing::EachTurn => true,
        })
    }
}

impl Table<'_> {
    pub(super) fn begin_turn(&mut self) {
        self.report_draws();
        let ThisTurn { rites, decided, extra_turns, .. } = std::mem::take(&mut self.this_turn);
        self.this_turn = ThisTurn { rites, decided, extra_turns, ..ThisTurn::default() };
        let (set, round) = (self.set, self.round);
        self.record(|player| Event::TurnBegan { player, round });
        self.agenda.push(Task::DrawForTurn);
        let first = self.agenda.len();
        for lasting in &self.seats[self.turn].in_play {
            let pending = |effect| Pending { card: lasting.card, effect, slot: None, target: None };
            self.agenda.extend(lasting.effects(set).map(pending).map(Task::Resolve));
        }
        self.do_in_order(first);
    }

    /// Turns round the tasks that were added from place `first` on, since the last is done first.
    pub(super) fn do_in_order(&mut self, first: usize) {
        self.agenda.get_mut(first..).unwrap_or_default().reverse();
    }

    pub(super) fn draw_for_turn(&mut self) {
        for lasting in std::mem::take(&mut self.seats[self.turn].in_play) {
            if let Card::Rite(rite) = lasting.card {
                take(&mut self.seats[self.turn].rites_in_play, rite);
            }
            self.lay_down(Lasting { fresh: false, ..lasting });
        }
        if self.this_turn.ran_out || self.draw(self.turn, 1) == 0 {
            self.run_out();
        } else if !self.board.still_in().any(|seat| self.sight(seat).can_place()) {
            self.replace_cauldron();
        }
    }

    /// Puts a card in front of the player if it has more to do, and otherwise discards it.
    pub(super) fn lay_down(&mut self, lasting: Lasting) {
        let holding = &mut self.seats[self.turn];
        let stays = lasting.effects(self.set).next().is_some();
        holding.in_play.extend(stays.then_some(lasting));
        match lasting.card {
            Card::Rite(rite) if stays => holding.rites_in_play.push(rite),
            Card::Rite(rite) => holding.discards.push(rite),
            Card::Ingredient(id) => self.used.extend((!stays).then_some(id)),
        }
    }

    pub(super) fn run_out(&mut self) {
        self.report_draws();
        self.agenda.clear();
        self.this_turn.extra_turns = 0;
        self.board.run_out(self.turn);
        self.end_turn();
    }

    pub(super) fn pass(&mut self) {
        let cast = self.this_turn.rituals > 0;
        self.record(|player| Event::TurnPassed { player, cast });
        self.end_turn();
    }

    fn end_turn(&mut self) {
        if self.board.end.is_some() {
            return;
        }
        if self.this_turn.rituals > 0 {
            self.reset_passes();
        } else {
            self.seats[self.turn].idle = true;
        }
        let kept = self.cauldron.len();
        self.fill_cauldron();
        if self.cauldron.len() > kept {
            self.record_cauldron(kept, |_, added| Event::CauldronRefilled { added });
        }
        if self.board.still_in().all(|seat| self.seats[seat].idle) {
            self.replace_cauldron();
        }
        if let Some(left) = self.this_turn.extra_turns.checked_sub(1) {
            self.this_turn.extra_turns = left;
            return self.begin_turn();
        }
        loop {
            self.turn = self.board.after(self.turn);
            if self.turn == self.board.first {
                self.board.end_round();
                if self.board.end.is_some() {
                    return;
                }
                self.round += 1;
            }
            if !self.board.out[self.turn] {
                return self.begin_turn();
            }
        }
    }

    fn replace_cauldron(&mut self) {
        if !std::mem::replace(&mut self.this_turn.replaced_cauldron, true) {
            self.used.extend(self.cauldron.drain(..).map(|waiting| waiting.id));
            self.fill_cauldron();
            self.reset_passes();
            self.record_cauldron(0, |_, cauldron| Event::CauldronReplaced { cauldron });
        }
    }

    fn reset_passes(&mut self) {
        self.seats.0.iter_mut().for_each(|holding| holding.idle = false);
    }

    pub(super) fn fill_cauldron(&mut self) {
        self.add_ingredients(self.board.names.len().saturating_sub(self.cauldron.len()));
    }

    pub(super) fn add_ingredients(&mut self, count: usize) {
        for _ in 0..count {
            if self.pool.is_empty() {
                self.pool.append(&mut self.used);
                self.stream.shuffle(&mut self.pool);
            }
            self.cauldron.extend(self.pool.pop().map(|id| Waiting { id, since: self.round }));
        }
    }

    /// As `record`, with the names in the Cauldron from place `from` on.
    pub(super) fn record_cauldron(
        &mut self,
        from: usize,
        event: impl FnOnce(String, Vec<String>) -> Event,
    ) {
        self.report_draws();
        let player = self.board.name(self.turn);
        let names =
            self.cauldron.iter().skip(from).map(|waiting| self.set[waiting.id].name.clone());
        self.board.journal.record(|| event(player.to_owned(), names.collect()));
    }

    /// Gives how many cards there were to draw.
    pub(super) fn draw(&mut self, seat: Seat, count: u32) -> u32 {
        let holding = &mut self.seats[seat];
        let count = (count as usize).min(holding.deck.len());
        for rite in holding.deck.drain(holding.deck.len() - count..).rev() {
            holding.hand.push(rite);
            holding.drawn.push(rite);
        }
        count as u32
    }

    pub(super) fn discard_down(&mut self, rites: &[RiteId]) -> Result<()> {
        let due = self.must_discard(self.turn);
        if !(1..=due).contains(&rites.len()) {
            let (name, due) = (self.board.name(self.turn), counted(due, "card"));
            refuse!(
                Illegal,
                "{name} has {due} to discard",
                "Only a hand above {MOST_IN_HAND} is discarded, down to {MOST_IN_HAND}, \
                 once any ritual is scored."
            );
        }
        self.check_held(rites)?;
        self.discard(self.turn, rites);
        Ok(())
    }

    pub(super) fn discard(&mut self, seat: Seat, rites: &[RiteId]) {
        let (set, holding) = (self.set, &mut self.seats[seat]);
        holding.discards.extend(rites.iter().filter(|rite| take(&mut holding.hand, **rite)));
        self.record_of(seat, |player| Event::RitesDiscarded { player, rites: set.names(rites) });
    }

    pub(super) fn check_held(&self, rites: &[RiteId]) -> Result<()> {
        let copies =
            |cards: &[RiteId], rite: &RiteId| cards.iter().filter(|card| *card == rite).count();
        let hand = &self.seats[self.turn].hand;
        match rites.iter().find(|rite| copies(rites, rite) > copies(hand, rite)) {
            Some(rite) => {
                let (player, held, name) =
                    (self.board.name(self.turn), copies(hand, rite), &self.set[*rite].name);
                refuse!(Illegal, "{player} holds {held} of {name}", Remedy::SeeMatch)
            }
            None => Ok(()),
        }
    }
}
