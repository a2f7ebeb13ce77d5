//! A ritual, from its first Rite to the discards.

use super::{Lasting, Pending, Table, Task, take};
use crate::base::{Remedy, Result};
use crate::card_game::language::{Effect, Verb, Who};
use crate::card_game::ritual::{Obstacle, Ritual, Slot};
use crate::card_game::{Card, Event, IngredientId, RiteId, Scores, Seat};

impl<'a> Table<'a> {
    pub(super) fn open_ritual(&self) -> Option<Ritual<'_>> {
        let on = self.cauldron.get(self.this_turn.on).filter(|_| self.is_open())?.id;
        let (rites, decided) = (&self.this_turn.rites, &self.this_turn.decided);
        Some(Ritual {
            decided,
            bonus: !self.this_turn.forfeits_bonus,
            ..Ritual::new(self.set, on, rites)
        })
    }

    /// Of two alike, the one in use or else the one that has waited longest.
    pub(super) fn place_in_cauldron(&self, on: IngredientId) -> Option<usize> {
        match self.open_ritual() {
            Some(open) if open.on == on => Some(self.this_turn.on),
            _ => self.cauldron.iter().position(|waiting| waiting.id == on),
        }
    }

    fn find_in_cauldron(&self, on: IngredientId) -> Result<usize> {
        let name = &self.set[on].name;
        self.place_in_cauldron(on)
            .ok_or_else(|| error!(Illegal, "{name} is not in the Cauldron", Remedy::SeeMatch))
    }

    pub(super) fn plan_ritual(
        &mut self,
        on: IngredientId,
        rites: &[RiteId],
        target: Option<Seat>,
        cast: bool,
    ) -> Result<()> {
        self.find_in_cauldron(on)?;
        self.check_held(rites)?;
        self.board.may_aim(self.turn, target)?;
        let open_on = self.open_ritual().map(|open| open.on);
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
        let (set, at) = (self.set, self.find_in_cauldron(on)?);
        self.check_held(&[rite])?;
        if let Some(obstacle) = self.sight(self.turn).obstacle(on, rite) {
            return Err(obstacle.refusal(set, on, rite));
        }
        take(&mut self.seats[self.turn].hand, rite);
        let turn = &mut self.this_turn;
        (turn.on, turn.target, turn.next_ignores_rarity) = (at, target.or(turn.target), false);
        turn.rites.push(rite);
        // A whole cast names its Rites in one event. A Rite that does more than draw gets its own,
        // so that the events after it have a cause.
        let is_news = |effect: &Effect| {
            effect.is_immediate()
                && (effect.or.is_some() || effect.action.verb != Verb::Draw(Who::You))
        };
        if self.board.journal.is_listening()
            && (stays_open || set[rite].effects.iter().any(is_news))
        {
            let (ingredient, rite) = (set[on].name.clone(), set[rite].name.clone());
            self.record(|player| Event::RitePlaced { player, ingredient, rite });
        }
        let at = self.this_turn.rites.len() - 1;
        self.schedule(Card::Rite(rite), at, None, target, Effect::is_immediate);
        Ok(())
    }

    /// Puts on the agenda the `wanted` effects of the card at place `at`, or of its `original`.
    pub(super) fn schedule(
        &mut self,
        card: Card,
        at: usize,
        original: Option<RiteId>,
        target: Option<Seat>,
        wanted: impl Fn(&Effect) -> bool,
    ) {
        let first = self.agenda.len();
        let effects = self.set.effects(original.map_or(card, Card::Rite)).enumerate();
        for (place, effect) in effects.filter(|(_, effect)| wanted(effect)) {
            let slot = Some(Slot { at, copied: original.is_some(), effect: place });
            self.agenda.push(Task::Resolve(Pending { card, effect, slot, target }));
        }
        self.do_in_order(first);
    }

    /// The Ingredient's choices are made before the points are known, and the rest comes after.
    pub(super) fn cast(&mut self) -> Result<()> {
        let sight = self.sight(self.turn);
        let Some(Ritual { on, rites, .. }) = self.open_ritual() else { return Ok(()) };
        if let Some(unmet) = sight.unfinished() {
            return Err(Obstacle::unfinished(self.set, on, unmet));
        }
        let (card, at, target) = (Card::Ingredient(on), rites.len(), self.this_turn.target);
        self.this_turn.forfeits_bonus = sight.unmet().is_some();
        self.agenda.push(Task::ClearRitual);
        if self.this_turn.forfeits_bonus {
            self.agenda.push(Task::Score);
            return Ok(());
        }
        self.schedule(card, at, None, target, |effect| {
            effect.is_immediate() && !effect.needs_decision()
        });
        self.agenda.push(Task::Score);
        self.schedule(card, at, None, target, Effect::needs_decision);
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
        let change = scores.change;
        event.into_iter().for_each(|event| self.board.journal.record(|| event));
        self.biggest_ritual = self.biggest_ritual.max(outcome.total);
        self.board.settle(self.turn, &change, outcome.total.into());
    }

    pub(super) fn clear_ritual(&mut self) {
        let Some(ritual) = self.open_ritual() else { return };
        let (places, forfeited) = (ritual.places(), (!ritual.bonus).then_some(ritual.on));
        self.used.extend(forfeited);
        for at in places {
            if let Some(ritual) = self.open_ritual() {
                self.lay_down(Lasting {
                    card: ritual.card(at),
                    copied: ritual.copied_by(at),
                    fresh: true,
                });
            }
        }
        let turn = &mut self.this_turn;
        self.cauldron.remove(turn.on);
        turn.rites.clear();
        turn.decided.clear();
        turn.forfeits_bonus = false;
        (turn.target, turn.rituals) = (None, turn.rituals + 1);
        if turn.ran_out && self.board.end.is_none() {
            self.run_out();
        }
    }
}
