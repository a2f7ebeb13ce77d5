//! The rules that cards lay down for a while.

use super::{Pending, Table};
use crate::card_game::language::{Rule, Span};
use crate::card_game::ritual::Notes;
use crate::card_game::{Card, IngredientId, PerSeat, Seat};

impl Table<'_> {
    pub(super) fn lay_down_rule(
        &mut self,
        pending: &Pending<'_>,
        rule: &Rule,
        span: Span,
        seat: Seat,
        amount: u32,
    ) {
        let mut ongoing =
            self.ongoing(pending, span).binding(rule, seat, pending.option.into(), amount);
        if rule.is_on_it() {
            let handled = Notes(&self.this_turn.notes).handled(pending.slot).unwrap_or_default();
            let Some(on) = handled.into_iter().find_map(Card::ingredient) else { return };
            ongoing.anchor = Some(on);
        }
        self.in_force.0.push(ongoing);
        self.apply_standing_rules();
        let (name, clause) =
            (self.board.name(seat), || pending.action().clause(pending.card.bearer()));
        self.record_act(pending, || format!("lays down a rule for {name}: {}", clause()));
        if *rule == Rule::NeedsFewer {
            self.board.check_target(seat);
        }
    }

    /// Ends what hung on an Ingredient that has left, and gives the scoreboard the rules that are about scores.
    #[inline]
    pub(super) fn apply_standing_rules(&mut self) {
        if self.in_force.is_empty() && !self.had_rules {
            return;
        }
        let is_there = |id: IngredientId| self.cauldron.iter().any(|waiting| waiting.id == id);
        self.in_force.0.retain(|ongoing| ongoing.anchor.is_none_or(is_there));
        (self.board.protected, self.board.head_start) = (PerSeat::default(), PerSeat::default());
        self.had_rules = !self.in_force.is_empty();
        for seat in self.board.seats() {
            for (_, rule, amount) in self.in_force.rules(self.set, seat) {
                let (start, amount) =
                    (&mut self.board.head_start[seat], amount.try_into().unwrap_or(i16::MAX));
                match rule {
                    Rule::Protected => self.board.protected[seat] = true,
                    Rule::NeedsFewer => *start = start.saturating_add(amount),
                    Rule::NeedsMore => *start = start.saturating_sub(amount),
                    _ => {}
                }
            }
        }
    }
}
