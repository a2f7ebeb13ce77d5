//! How a turn begins and ends.

use super::{Cause, MOST_IN_HAND, Table, Task, ThisTurn};
use crate::base::text::counted;
use crate::base::{Remedy, Result};
use crate::card_game::language::{Rule, Span};
use crate::card_game::{Event, RiteId, Seat, take_one};

/// Cards can put cards back into a deck. So that every game ends, a player who has had this many
/// turns has run out.
const MOST_TURNS: u16 = 60;

impl Table<'_> {
    pub(super) fn begin_turn(&mut self) {
        self.report_draws();
        let ThisTurn { rites, mut notes, extra_turns, .. } = std::mem::take(&mut self.this_turn);
        notes.clear();
        self.this_turn = ThisTurn { rites, notes, extra_turns, ..ThisTurn::default() };
        let (round, holding) = (self.round, &mut self.seats[self.turn]);
        (holding.turns, holding.scored) = (holding.turns + 1, 0);
        self.record(|player| Event::TurnBegan { player, round });
        self.in_force.begin_turn(self.turn);
        self.apply_standing_rules();
        self.open_ingredients();
        self.agenda.push(Task::DrawForTurn);
        self.wake_cards_in_play();
    }

    pub(super) fn draw_for_turn(&mut self) {
        self.age_cards_in_play();
        let (set, seat) = (self.set, self.turn);
        let skips = self.in_force.use_up(set, seat, &Rule::SkipDraw)
            || self.in_force.has(set, seat, &Rule::NoDraws);
        if !skips && !self.this_turn.ran_out && self.draw(seat, 1) == 0 {
            self.this_turn.ran_out = true;
        }
        if !self.drop_out_if_due()
            && !self.board.still_in().any(|seat| self.sight(seat).can_place())
        {
            self.replace_cauldron();
        }
    }

    /// Ends the turn if the player has run out of cards or has lost by one, and says whether.
    pub(super) fn drop_out_if_due(&mut self) -> bool {
        let seat = self.turn;
        let ran_out = std::mem::take(&mut self.this_turn.ran_out)
            && !self.in_force.has(self.set, seat, &Rule::OutlastsDeck);
        if !ran_out && !self.this_turn.has_lost && self.seats[seat].turns <= MOST_TURNS {
            return false;
        }
        self.report_draws();
        self.agenda.retain(|task| matches!(task, Task::Arrive(_)));
        self.this_turn.extra_turns = 0;
        if self.this_turn.has_lost {
            self.board.put_out(seat)
        } else {
            self.board.run_out(seat)
        }
        self.in_force.0.retain(|ongoing| ongoing.owner != seat || ongoing.span == Span::Cauldron);
        self.end_turn();
        true
    }

    pub(super) fn pass(&mut self) {
        let may_set_off = self.has_reactions || !self.in_force.is_empty();
        if may_set_off && !std::mem::replace(&mut self.this_turn.is_ending, true) {
            self.agenda.push(Task::EndTurn);
            return self.notice(self.turn, Cause::Turn);
        }
        let cast = self.this_turn.rituals > 0;
        self.record(|player| Event::TurnPassed { player, cast });
        if !self.drop_out_if_due() {
            self.end_turn();
        }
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
                self.replace_the_stale();
            }
            if self.board.out[self.turn] {
                continue;
            }
            if !self.in_force.use_up(self.set, self.turn, &Rule::SkipTurn) {
                return self.begin_turn();
            }
            self.record(|player| Event::TurnSkipped { player });
        }
    }

    pub(super) fn reset_passes(&mut self) {
        self.seats.0.iter_mut().for_each(|holding| holding.idle = false);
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
        holding.discards.extend(rites.iter().filter(|rite| take_one(&mut holding.hand, **rite)));
        self.record_of(seat, |player| Event::RitesDiscarded { player, rites: set.names(rites) });
        self.notice_discards(seat, rites);
    }

    #[inline]
    pub(super) fn check_held(&self, rites: &[RiteId]) -> Result<()> {
        match rites {
            [rite] if self.seats[self.turn].hand.iter().any(|held| held == rite) => Ok(()),
            _ => self.check_copies_held(rites),
        }
    }

    fn check_copies_held(&self, rites: &[RiteId]) -> Result<()> {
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
