//! What outlasts a ritual: the cards in front of a player, their triggers, and their rules.

use super::{Cause, Pending, Table, Task};
use crate::base::text::{counted, join};
use crate::card_game::language::{Count, Deed, Effect, Rule, Span, Tally, Timing, Verb, Who, Zone};
use crate::card_game::ritual::{Home, Memory, Noted, Notes, Ongoing, Slot};
use crate::card_game::{Card, IngredientId, PerSeat, RiteId, Scores, Seat, Set, take_one};

/// A card that lies in front of a player, for the sake of later turns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lasting {
    pub card: Card,
    /// Its own, and that of a Rite which it copied.
    texts: [Option<Text>; 2],
    /// Its owner's turns that have begun since it was cast.
    turns: u16,
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Text {
    source: Card,
    memory: Memory,
    /// A bit for each effect that hung on something in the ritual, which went otherwise.
    called_off: u32,
}

impl Text {
    fn effects(self, set: &Set) -> impl Iterator<Item = (Slot, &Effect)> {
        let all = set.slots(Slot::of(Home::Table, self.source));
        all.filter(move |(slot, _)| self.called_off >> slot.effect & 1 == 0)
    }
}

impl Lasting {
    fn all_effects(self, set: &Set) -> impl Iterator<Item = &Effect> {
        self.texts
            .into_iter()
            .flatten()
            .flat_map(|text| text.effects(set))
            .map(|(_, effect)| effect)
    }

    /// What it has yet to do, and for how long it has waited if that matters.
    pub fn text(self, set: &Set) -> String {
        let to_come = self.all_effects(set).filter(|effect| match effect.timing {
            Timing::Now => effect.actions().any(|action| matches!(action.verb, Verb::Rule(..))),
            Timing::When(_) => !effect.timing.is_in_ritual(),
            _ => effect.timing.is_due_after(self.turns.into()),
        });
        let counts_turns = |effect: &Effect| {
            matches!(effect.timing, Timing::NextTurns(2..) | Timing::InTurns(_))
                || effect.counts().any(|count| *count == Count::Table(Tally::TurnsInPlay))
        };
        let waited = self.all_effects(set).any(counts_turns);
        let waited = waited.then(|| format!("It has waited {}.", counted(self.turns, "turn")));
        join(to_come.map(Effect::sentence).chain(waited), " ")
    }
}

impl<'a> Table<'a> {
    /// Takes the card in place `at` of the ritual to wherever it goes next.
    pub(super) fn put_away(&mut self, at: usize) {
        let Some(ritual) = self.open_ritual() else { return };
        let Slot { home, source: card, .. } = ritual.slot(at);
        let goes =
            |what| if let Noted::Goes(zone, seat) = what { Some((seat, zone)) } else { None };
        let goes = ritual.notes.of_card(home).find_map(goes);
        if let Some((seat, zone)) = goes {
            return self.send(card, seat, zone);
        }
        let may_last = !ritual.notes.is_empty() || self.set.effects(card).any(|it| !it.is_now());
        if !may_last && self.in_force.is_empty() {
            return self.send(card, self.turn, Zone::Discards);
        }
        let texts = self.texts_in_place(at).map(|text| text.map(|(_, text)| self.text(card, text)));
        self.lay_down(Lasting { card, texts, turns: 0 });
    }

    fn text(&self, card: Card, text: Slot) -> Text {
        let later = self.set.slots(text).filter(|(_, effect)| !effect.timing.is_in_ritual());
        let called_off = later.filter(|(slot, effect)| {
            self.is_called_off(&Pending::new(card, effect, *slot, self.turn))
        });
        Text {
            source: text.source,
            memory: Notes(&self.this_turn.notes).memory(text.at_the_end()),
            called_off: called_off.fold(0, |bits, (slot, _)| bits | 1 << slot.effect),
        }
    }

    /// Whether an effect for later hangs on something in the ritual, which went otherwise.
    fn is_called_off(&self, pending: &Pending<'_>) -> bool {
        let Pending { effect, slot, .. } = *pending;
        effect.link.is_some()
            && self.set.antecedent(slot).is_some_and(|(_, before)| before.timing != effect.timing)
            && self.read(pending, |moment| moment.follows(effect)) != Some(true)
    }

    /// Puts a card in front of the player if it has more to do, and otherwise discards it.
    fn lay_down(&mut self, lasting: Lasting) {
        let is_due = |effect: &Effect| effect.timing.is_due_after(lasting.turns.into());
        if lasting.all_effects(self.set).any(is_due) || self.in_force.needs(self.turn, lasting.card)
        {
            self.seats[self.turn].in_play.push(lasting);
        } else {
            self.send(lasting.card, self.turn, Zone::Discards);
        }
    }

    #[inline]
    fn send(&mut self, card: Card, seat: Seat, zone: Zone) {
        match (card, zone) {
            (Card::Rite(rite), _) => self.put(seat, zone, rite),
            (Card::Ingredient(_), Zone::Banished) => self.seats[seat].banished.push(card),
            (Card::Ingredient(id), _) => self.used.push(id),
        }
        if zone == Zone::Deck {
            self.stream.shuffle(&mut self.seats[seat].deck);
        }
    }

    /// A card in a ritual goes once that is scored. One whose ritual is over goes at once.
    pub(super) fn send_this_card(&mut self, pending: &Pending<'_>, seat: Seat, zone: Zone) {
        let Pending { card, slot, actor, .. } = *pending;
        if slot.home != Home::Table {
            self.this_turn.notes.push(slot.note(Noted::Goes(zone, seat)));
        } else if self.take_out_of_play(actor, card)
            || card.rite().is_some_and(|rite| take_one(&mut self.seats[actor].discards, rite))
        {
            self.send(card, seat, zone);
        } else {
            return;
        }
        self.note(pending, Noted::Did);
        let (card, owner) = (self.set.name_of(card), self.board.name(seat));
        self.record_act(pending, || format!("sends {card} to {}", zone.of(&format!("{owner}'s"))));
    }

    /// Its rules and triggers end with it. Says whether it was there.
    pub(super) fn take_out_of_play(&mut self, seat: Seat, card: Card) -> bool {
        let in_play = &mut self.seats[seat].in_play;
        let Some(at) = in_play.iter().position(|lasting| lasting.card == card) else {
            return false;
        };
        in_play.remove(at);
        if in_play.iter().all(|lasting| lasting.card != card) {
            self.in_force.0.retain(|ongoing| (ongoing.owner, ongoing.card) != (seat, card));
            self.apply_standing_rules();
        }
        true
    }

    /// Puts on the agenda what the player's cards do as the turn begins.
    pub(super) fn wake_cards_in_play(&mut self) {
        let first = self.agenda.len();
        for lasting in &self.seats[self.turn].in_play {
            let turns = lasting.turns + 1;
            for text in lasting.texts.into_iter().flatten() {
                let slot = Slot::of(Home::Table, text.source);
                self.agenda.push(Task::Recall { slot, memory: text.memory, cause: Cause::Turn });
                let due = text.effects(self.set).filter(|(_, it)| it.timing.is_due(turns.into()));
                self.agenda.extend(due.map(|(slot, effect)| {
                    Task::Resolve(Pending {
                        turns,
                        ..Pending::new(lasting.card, effect, slot, self.turn)
                    })
                }));
            }
        }
        self.do_in_order(first);
    }

    pub(super) fn age_cards_in_play(&mut self) {
        for lasting in std::mem::take(&mut self.seats[self.turn].in_play) {
            self.lay_down(Lasting { turns: lasting.turns + 1, ..lasting });
        }
    }

    pub(super) fn recall(&mut self, slot: Slot, memory: Memory, cause: Cause) {
        let turn = &mut self.this_turn;
        let rites = match &cause {
            Cause::Turn => None,
            Cause::Rite(rite) => Some(std::slice::from_ref(rite)),
            Cause::Ritual => Some(turn.rites.as_slice()),
        };
        let cards = rites.into_iter().flatten().map(|rite| Noted::Card(Card::Rite(*rite)));
        let noted = memory.notes().chain(rites.map(|_| Noted::Handled)).chain(cards);
        turn.notes.retain(|note| note.slot != slot);
        turn.notes.extend(noted.map(|what| slot.note(what)));
    }

    fn ongoing(&self, pending: &Pending<'_>, span: Span) -> Ongoing {
        let memory = Notes(&self.this_turn.notes).memory(pending.slot);
        let ongoing = Ongoing::new(pending.actor, pending.card, pending.slot, memory, span);
        Ongoing { is_new: self.is_open(), ..ongoing }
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

    /// Adds to the agenda each trigger that the player has just set off.
    #[inline]
    pub(super) fn set_off(&mut self, cause: Cause) {
        for ongoing in &self.in_force.0 {
            let Ongoing { owner, card, slot, memory, .. } = *ongoing;
            let Some(effect) = self.set.effect_in(slot).filter(|_| self.is_set_off(ongoing, cause))
            else {
                continue;
            };
            let is_own = self.turn == owner;
            let memory =
                if is_own { memory } else { Memory { player: Some(Some(self.turn)), ..memory } };
            let pending =
                Pending { turns: ongoing.turns as u16, ..Pending::new(card, effect, slot, owner) };
            let recall = Task::Recall { slot: Slot { effect: 0, ..slot }, memory, cause };
            self.agenda.extend([recall, Task::Resolve(pending)]);
        }
    }

    fn is_set_off(&self, ongoing: &Ongoing, cause: Cause) -> bool {
        let Some(trigger) = ongoing.trigger(self.set) else { return false };
        let is_the_deed = match (&trigger.deed, cause) {
            (Deed::Places(filter), Cause::Rite(rite)) => ongoing.is_about(self.set, filter, rite),
            (Deed::Casts, Cause::Ritual) => !ongoing.is_new,
            (Deed::Rests, Cause::Turn) => self.this_turn.rituals == 0,
            (Deed::EndsTurn, Cause::Turn) => true,
            _ => false,
        };
        let who = match trigger.who {
            Who::Opponent => Who::EachOpponent,
            Who::OpponentAhead => Who::EachOpponentAhead,
            Who::Anyone => Who::EachPlayer,
            who => who,
        };
        is_the_deed
            && Scores::new(&self.board, ongoing.owner, None).players(who, ongoing.memory.player)
                [self.turn]
    }

    /// A trigger that goes off only so often is used when its effect happens.
    pub(super) fn use_trigger(&mut self, pending: &Pending<'_>) {
        let is_it = |it: &&mut Ongoing| {
            it.binds.is_none() && (it.owner, it.slot) == (pending.actor, pending.slot)
        };
        self.in_force
            .0
            .iter_mut()
            .filter(is_it)
            .find(|it| it.uses.is_some())
            .into_iter()
            .for_each(Ongoing::use_once);
        self.in_force.drop_spent();
    }

    pub(super) fn lay_down_rule(
        &mut self,
        pending: &Pending<'_>,
        rule: &Rule,
        span: Span,
        seat: Seat,
        amount: u32,
    ) {
        let ongoing =
            self.ongoing(pending, span).binding(rule, seat, pending.option.into(), amount);
        self.in_force.0.push(ongoing);
        self.apply_standing_rules();
        let (name, clause) =
            (self.board.name(seat), || pending.action().clause(pending.card.bearer()));
        self.record_act(pending, || format!("lays down a rule for {name}: {}", clause()));
        if *rule == Rule::NeedsFewer {
            self.board.check_target(seat);
        }
    }

    /// Gives the scoreboard the rules that are about scores.
    #[inline]
    pub(super) fn apply_standing_rules(&mut self) {
        (self.board.protected, self.board.head_start) = (PerSeat::default(), PerSeat::default());
        for seat in self.board.seats().filter(|_| !self.in_force.is_empty()) {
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
