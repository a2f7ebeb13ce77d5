//! A ritual, from its first Rite to the discards.

use super::{Cause, Pending, Placed, Table, Task};
use crate::base::{Remedy, Result};
use crate::card_game::language::{Effect, Timing, Verb, Who};
use crate::card_game::ritual::{Home, Noted, Notes, Obstacle, Ritual, Slot};
use crate::card_game::{Card, Event, IngredientId, RiteId, Scores, Seat, take_one};

impl<'a> Table<'a> {
    #[inline]
    pub(super) fn open_ritual(&self) -> Option<Ritual<'_>> {
        let on = self.cauldron.get(self.this_turn.on).filter(|_| self.is_open())?.id;
        let (rites, notes) = (&self.this_turn.rites, Notes(&self.this_turn.notes));
        Some(Ritual {
            notes,
            bonus: !self.this_turn.forfeits_bonus,
            ..Ritual::new(self.set, on, rites)
        })
    }

    pub(super) fn plan_ritual(
        &mut self,
        on: IngredientId,
        rites: &[RiteId],
        target: Option<Seat>,
        cast: bool,
    ) -> Result<()> {
        let open_on = self.open_ritual().map(|open| open.on);
        // The commonest move has nothing to plan.
        if let ([rite], false, None) = (rites, cast, target)
            && open_on.is_none_or(|open_on| open_on == on)
        {
            return self.place(on, *rite, None, true);
        }
        self.find_in_cauldron(on)?;
        self.check_held(rites)?;
        self.board.may_aim(self.turn, target)?;
        if rites.is_empty() && open_on != Some(on) {
            let name = &self.set[on].name;
            refuse!(Illegal, "no Rite has been placed on {name}", Remedy::CastRitual);
        }
        if open_on == Some(on) {
            self.this_turn.target = target.or(self.this_turn.target);
        }
        self.agenda.extend(cast.then_some(Task::Cast));
        let place = |rite: &RiteId| Task::Place { on, rite: *rite, target, stays_open: !cast };
        self.agenda.extend(rites.iter().rev().map(place));
        self.agenda.extend(open_on.filter(|open_on| *open_on != on).map(|_| Task::Cast));
        Ok(())
    }

    /// The Rites that were named in this move, and have yet to be placed.
    pub(super) fn promised(&self) -> impl Iterator<Item = RiteId> {
        self.agenda.iter().filter_map(|task| match task {
            Task::Place { rite, .. } => Some(*rite),
            _ => None,
        })
    }

    pub(super) fn place(
        &mut self,
        on: IngredientId,
        rite: RiteId,
        target: Option<Seat>,
        stays_open: bool,
    ) -> Result<()> {
        let at = self.find_in_cauldron(on)?;
        self.check_held(&[rite])?;
        if let Some(refusal) = self.sight(self.turn).why_not(on, rite) {
            return Err(refusal);
        }
        take_one(&mut self.seats[self.turn].hand, rite);
        self.this_turn.on = at;
        self.join(rite, target, stays_open);
        Ok(())
    }

    /// An effect waives only the rarity. A Rite that cannot be placed after all is discarded.
    pub(super) fn join_by_effect(&mut self, rite: RiteId) {
        if self.sight(self.turn).may_join(rite) {
            return self.join(rite, None, true);
        }
        self.seats[self.turn].discards.push(rite);
        let set = self.set;
        self.record(|player| Event::RitesDiscarded { player, rites: set.names(&[rite]) });
    }

    /// `rite`, which is no longer in any pile, joins the ritual.
    pub(super) fn join(&mut self, rite: RiteId, target: Option<Seat>, stays_open: bool) {
        let (set, seat, turn) = (self.set, self.turn, &mut self.this_turn);
        let Some(on) = self.cauldron.get(turn.on).map(|waiting| waiting.id) else { return };
        (turn.target, turn.next_ignores_rarity) = (target.or(turn.target), false);
        let slot = Slot::of(Home::Rite(turn.rites.len() as u16), Card::Rite(rite));
        turn.rites.push(rite);
        self.in_force.apply(set, seat, on, slot, &mut turn.notes);
        self.placed.push(Placed { seat, turn: self.seats[seat].turns, rite });
        let first = self.agenda.len();
        self.set_off_hands(seat, Cause::Rite(rite));
        let acts = set.digest(rite).is_immediate;
        if acts && !Notes(&self.this_turn.notes).is_blank(slot.home) {
            self.schedule(slot.source, slot, target, Effect::is_immediate);
        }
        if set.digest(on).is_timed {
            self.set_off_ingredient(on, rite);
        }
        self.set_off(seat, Cause::Rite(rite));
        self.do_in_order(first);
        // A whole cast names its Rites in one event. A Rite that does more than draw gets its own,
        // so that the events after it have a cause.
        let is_news = |task: &Task<'_>| {
            !matches!(task, Task::Resolve(Pending { effect, .. })
                if effect.or.is_none() && effect.action.verb == Verb::Draw(Who::You))
        };
        if self.board.journal.is_listening()
            && (stays_open || self.agenda.iter().skip(first).any(is_news))
        {
            let (ingredient, rite) = (set[on].name.clone(), set[rite].name.clone());
            self.record(|player| Event::RitePlaced { player, ingredient, rite });
        }
    }

    /// Adds to the agenda the `wanted` effects that `card` has by the `text` of that slot. They
    /// have yet to be [turned round](Self::do_in_order).
    #[inline]
    pub(super) fn schedule(
        &mut self,
        card: Card,
        text: Slot,
        target: Option<Seat>,
        wanted: impl Fn(&Effect) -> bool,
    ) {
        for (slot, effect) in self.set.slots(text).filter(|(_, effect)| wanted(effect)) {
            let pending = Pending { target, ..Pending::new(card, effect, slot, self.turn) };
            self.agenda.push(Task::of(pending));
        }
    }

    /// The Ingredient's choices are made before the points are known, and the rest comes after,
    /// unless some of it hangs on the rest.
    pub(super) fn cast(&mut self) -> Result<()> {
        let (set, sight) = (self.set, self.sight(self.turn));
        let Some(Ritual { on, .. }) = self.open_ritual() else { return Ok(()) };
        let unmet = sight.unmet();
        if let Some(unmet) = unmet.filter(|_| sight.can_place()) {
            return Err(Obstacle::unfinished(set, on, unmet));
        }
        let is_unmet = unmet.is_some();
        let (card, turn) = (Card::Ingredient(on), &mut self.this_turn);
        let (slot, target) = (Slot::of(Home::Ingredient, card), turn.target);
        self.in_force.apply(set, self.turn, on, slot, &mut turn.notes);
        turn.forfeits_bonus = is_unmet || Notes(&turn.notes).is_blank(Home::Ingredient);
        let acts = !turn.forfeits_bonus && set.digest(on).is_immediate;
        if !acts {
            self.agenda.push(Task::ClearRitual);
            self.score();
            return Ok(());
        }
        let is_chain =
            set.effects(card).any(|it| it.looks_back() || it.timing == Timing::AfterScoring);
        let is_early = |effect: &Effect| {
            let is_for_scoring = matches!(effect.action.verb, Verb::GainTypes(_) | Verb::Rule(..));
            effect.needs_decision() || (effect.is_now() && (is_chain || is_for_scoring))
        };
        let first = self.agenda.len();
        self.schedule(card, slot, target, |it| it.is_immediate() && is_early(it));
        self.agenda.push(Task::Score);
        self.schedule(card, slot, target, |it| it.is_immediate() && !is_early(it));
        self.agenda.push(Task::ClearRitual);
        self.do_in_order(first);
        Ok(())
    }

    pub(super) fn score(&mut self) {
        let Some(ritual) = self.open_ritual() else { return };
        let position = self.sight(self.turn).position(Some(ritual.on));
        let mut scores = Scores::new(&self.board, self.turn, self.this_turn.target);
        let (outcome, event) = if self.board.journal.is_listening() {
            let (outcome, items) = ritual.itemise(&position, Some(&mut scores));
            let event = Event::RitualCast {
                player: self.board.name(self.turn).to_owned(),
                ingredient: self.set[ritual.on].name.clone(),
                rites: self.set.names(ritual.rites),
                items,
                points: outcome.total,
            };
            (outcome, Some(event))
        } else {
            (ritual.score(&position, Some(&mut scores)), None)
        };
        let (change, is_timed) = (scores.change, |rite: &RiteId| self.set.digest(*rite).is_timed);
        let may_go_on = !ritual.notes.is_empty()
            || self.set.digest(ritual.on).is_timed
            || ritual.rites.iter().any(is_timed);
        event.into_iter().for_each(|event| self.board.journal.record(|| event));
        self.biggest_ritual = self.biggest_ritual.max(outcome.total);
        self.board.settle(self.turn, &change, outcome.total.into());
        let scored = &mut self.seats[self.turn].scored;
        (*scored, self.this_turn.points) = (scored.saturating_add(outcome.total), outcome.total);
        let (first, target) = (self.agenda.len(), self.this_turn.target);
        for at in (0..=self.this_turn.rites.len()).filter(|_| may_go_on) {
            for (card, text) in self.texts_in_place(at).into_iter().flatten() {
                self.schedule(card, text, target, |it| matches!(it.timing, Timing::AfterScoring));
            }
        }
        self.set_off_hands(self.turn, Cause::Ritual);
        self.set_off(self.turn, Cause::Ritual);
        self.do_in_order(first);
    }

    /// The card in place `at` of the open ritual, with each text that it has: its own, and a copy.
    #[inline]
    pub(super) fn texts_in_place(&self, at: usize) -> [Option<(Card, Slot)>; 2] {
        let Some(ritual) = self.open_ritual().filter(|it| it.places().contains(&at)) else {
            return [None; 2];
        };
        let own = ritual.slot(at);
        let copied = ritual.notes.copied_by(own.home).map(|card| Slot::of(own.home, card));
        let own_text = Some(own).filter(|_| !ritual.notes.is_blank(own.home));
        [own_text, copied].map(|text| text.map(|text| (own.source, text)))
    }

    pub(super) fn clear_ritual(&mut self) {
        let Some(ritual) = self.open_ritual() else { return };
        let (rites, is_kept) = (ritual.rites.len(), ritual.notes.has(Noted::Kept));
        (0..rites + usize::from(!is_kept)).for_each(|at| self.put_away(at));
        self.leave_ingredient(is_kept);
        self.in_force.end_ritual();
        self.apply_standing_rules();
        let turn = &mut self.this_turn;
        turn.rites.clear();
        turn.notes.clear();
        turn.forfeits_bonus = false;
        (turn.target, turn.rituals) = (None, turn.rituals + 1);
        if self.board.end.is_none() {
            self.drop_out_if_due();
        }
    }
}
