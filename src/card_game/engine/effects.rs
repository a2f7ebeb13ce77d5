//! An effect on its way: whether it happens, who does it, which action they take, and on whom.

use super::{Offer, Pending, Purpose, Table, Task};
use crate::base::text::counted;
use crate::card_game::language::{ALL, Action, Effect, Pick, Span, Verb, Who, Zone};
use crate::card_game::ritual::{Home, Moment, Noted, Notes, Position, Slot};
use crate::card_game::{Ending, Event, Scores, Seat};

/// In one turn. Cards that set each other off would otherwise never stop.
const MOST_TRIGGERS: u32 = 200;

impl<'a> Table<'a> {
    /// Reads something at the moment of `pending`.
    pub(super) fn read<T>(&self, pending: &Pending<'_>, read: impl FnOnce(&Moment<'_>) -> T) -> T {
        let open = self.open_ritual().filter(|_| pending.slot.home != Home::Table);
        let on = open.map(|open| open.on);
        let position = self.sight(pending.actor).position(on);
        let waited = if on.is_some() { position.waited } else { pending.turns.into() };
        read(&Moment {
            set: self.set,
            on,
            rites: open.map_or(&[], |open| open.rites),
            slot: pending.slot,
            notes: Notes(&self.this_turn.notes),
            facts: &Position { waited, ..position },
            scores: Some(&self.scores(pending)),
            points: self.this_turn.points,
        })
    }

    pub(super) fn scores(&self, pending: &Pending<'_>) -> Scores<'_> {
        Scores::new(&self.board, pending.actor, pending.target)
    }

    pub(super) fn resolve(&mut self, pending: Pending<'a>) {
        let Pending { card, effect, slot, .. } = pending;
        let is_triggered = slot.home == Home::Table || effect.timing.here().is_some();
        if is_triggered {
            // It may have happened before, and what it did then is over.
            self.this_turn.notes.retain(|note| note.slot != slot);
        }
        let is_plain = effect.test.is_none() && effect.link.is_none();
        if !is_plain && self.read(&pending, |moment| moment.begins(effect)) != Some(true) {
            return;
        }
        if is_triggered {
            self.this_turn.triggers += 1;
            if self.this_turn.triggers > MOST_TRIGGERS {
                return;
            }
        }
        // A card in a hand stays hidden unless it is used.
        if is_triggered && !(effect.is_optional() && effect.timing.is_set_for(Span::Hand)) {
            let name = self.set.name_of(card);
            self.record_of(pending.actor, |player| Event::CardTriggered {
                player,
                card: name.to_owned(),
                why: effect.sentence_on(card.bearer()),
            });
        }
        match &effect.actors {
            Some(actors) => self.find_players(pending, actors.who),
            None => self.offer(pending),
        }
    }

    /// Asks who is meant if that is open, and goes on.
    fn find_players(&mut self, pending: Pending<'a>, who: Who) {
        let remembered = Notes(&self.this_turn.notes).memory(pending.slot).player;
        if !who.is_chosen() || (who == Who::That && remembered.is_some()) {
            return self.go_on_with(pending, remembered.flatten());
        }
        let among = match who {
            Who::OpponentAhead => Who::EachOpponentAhead,
            Who::Anyone => Who::EachPlayer,
            _ => Who::EachOpponent,
        };
        let mut seats: Vec<Seat> = self.scores(&pending).affected(among, None).collect();
        if let Some(target) = pending.target.filter(|target| seats.contains(target)) {
            return self.go_on_with(pending, Some(target));
        }
        seats.retain(|seat| self.has_cards_to_move(&pending, *seat));
        seats.sort_unstable_by_key(|seat| seat.place());
        if seats.is_empty() {
            return self.go_on_with(pending, None);
        }
        let options = seats.into_iter().map(Offer::Player).collect();
        self.ask(pending.actor, pending, Purpose::Player, options, 1..=1);
    }

    /// `chosen` is who was meant, if one player had to be picked.
    pub(super) fn go_on_with(&mut self, pending: Pending<'a>, chosen: Option<Seat>) {
        let actors = pending.effect.actors.as_ref().filter(|_| pending.awaits_actors);
        let who = actors.map_or(pending.action().verb.who(), |actors| actors.who);
        let (first, amount) = (self.agenda.len(), self.amount(&pending, pending.action()));
        let scores = Scores::new(&self.board, pending.actor, None);
        let seats = scores.affected(if who.is_chosen() { Who::That } else { who }, Some(chosen));
        let task = |seat: Seat| match actors {
            Some(_) => {
                Task::Offer(Pending { actor: seat, target: None, awaits_actors: false, ..pending })
            }
            None => Task::Affect { pending, amount, seat },
        };
        self.agenda.extend(seats.filter(|_| actors.is_some() || amount > 0).map(task));
        self.do_in_order(first);
        if who.is_chosen() && (actors.is_some() || pending.effect.actors.is_none()) {
            self.note(&pending, Noted::Player(chosen));
        }
    }

    fn amount(&self, pending: &Pending<'_>, action: &Action) -> u32 {
        match action.per {
            Some(_) => self.read(pending, |moment| moment.amount(action)).unwrap_or(0),
            None => action.number.min(action.most.unwrap_or(u32::MAX)),
        }
    }

    /// Has the acting player choose among the effect's actions, if it has two.
    pub(super) fn offer(&mut self, pending: Pending<'a>) {
        let Effect { actors, or, .. } = pending.effect;
        if let Some(test) = actors.as_ref().and_then(|actors| actors.test.as_ref())
            && self.read(&pending, |moment| moment.passes(Some(test))) != Some(true)
        {
            return;
        }
        if or.is_none() {
            return self.carry_out(pending);
        }
        let options = (0..).zip(pending.effect.actions());
        let options = options.filter(|(_, action)| self.can_do(&pending, action));
        let options = options.map(|(option, action)| Offer::Action(option, action)).collect();
        self.ask(pending.actor, pending, Purpose::Action, options, 1..=1);
    }

    /// What is chosen as a price has to be paid in full.
    fn can_do(&self, pending: &Pending<'_>, action: &Action) -> bool {
        let (seat, amount) = (pending.actor, self.amount(pending, action) as usize);
        let holding = &self.seats[seat];
        match &action.verb {
            Verb::Discard(Who::You) => amount <= self.spare_cards(seat).len(),
            Verb::Pay => amount <= self.board.points[seat] as usize,
            Verb::LoseTokens(Who::You) => amount <= holding.tokens as usize,
            Verb::Mill(Who::You) if pending.effect.is_optional() => amount <= holding.deck.len(),
            Verb::Move(transfer) if transfer.from.zone == Zone::This => true,
            Verb::Move(transfer)
                if !transfer.from.is_theirs
                    && !matches!(transfer.pick, Pick::UpTo | Pick::Until) =>
            {
                let wanted = if amount == ALL as usize { 1 } else { amount };
                wanted <= self.movable(pending, transfer, seat).len()
            }
            _ => true,
        }
    }

    pub(super) fn carry_out(&mut self, pending: Pending<'a>) {
        let Pending { card, effect, slot, target, option, actor, .. } = pending;
        let verb = &pending.action().verb;
        if effect.needs_decision() {
            self.this_turn.notes.push(slot.note(Noted::Chose(option.into())));
        }
        match verb {
            Verb::Nothing => self.note(&pending, Noted::Declined),
            _ if verb.is_points() && effect.is_the_casters_now() => self.note(&pending, Noted::Did),
            Verb::Copy
            | Verb::CopyText
            | Verb::GainTypes(_)
            | Verb::CloseRitual
            | Verb::KeepIngredient => {
                let noted =
                    self.read(&pending, |moment| moment.notes_for(verb)).unwrap_or_default();
                self.note(&pending, Noted::Did);
                self.this_turn.notes.extend(noted.iter().map(|what| slot.note(*what)));
                if let [Noted::Copied(copied)] = noted.as_slice() {
                    let (first, text) = (self.agenda.len(), Slot::of(slot.home, *copied));
                    self.schedule(card, text, target, Effect::is_immediate);
                    self.do_in_order(first);
                }
            }
            _ if verb.who() == Who::You => match self.amount(&pending, pending.action()) {
                0 => {}
                amount => self.affect(pending, amount, actor),
            },
            _ if verb.is_points() && !verb.who().is_chosen() => {
                self.settle_points(&pending, self.amount(&pending, pending.action()), None)
            }
            _ => self.find_players(pending, verb.who()),
        }
    }

    /// Points outside a ritual, which count at once. `chosen` is the one player whom they are about.
    fn settle_points(&mut self, pending: &Pending<'_>, amount: u32, chosen: Option<Seat>) {
        let verb = match (&pending.action().verb, chosen) {
            (Verb::Gain(_), Some(_)) => Verb::Gain(Who::That),
            (Verb::Lose(_), Some(_)) => Verb::Lose(Who::That),
            (Verb::Steal(_), Some(_)) => Verb::Steal(Who::That),
            (verb, _) => verb.clone(),
        };
        let mut scores = self.scores(pending);
        let (points, change) = (scores.exchange(&verb, amount, Some(chosen)), scores.change);
        self.report_draws();
        self.board.settle(pending.actor, &change, points);
        self.note(pending, Noted::Did);
    }

    pub(super) fn affect(&mut self, pending: Pending<'a>, amount: u32, seat: Seat) {
        let (actor, name) = (pending.actor, self.board.name(seat));
        match &pending.action().verb {
            verb if verb.is_points() => return self.settle_points(&pending, amount, Some(seat)),
            Verb::Pay => self.board.score(seat, -i64::from(amount)),
            verb @ (Verb::GainTokens(_) | Verb::LoseTokens(_)) => {
                let held = self.seats[seat].tokens;
                let is_gain = matches!(verb, Verb::GainTokens(_));
                let tokens =
                    if is_gain { held.saturating_add(amount) } else { held.saturating_sub(amount) };
                self.seats[seat].tokens = tokens;
                let holder = Pending { actor: seat, ..pending };
                self.record_act(&holder, || format!("has {} now", counted(tokens, "token")));
            }
            Verb::Cauldron(stir) => return self.stir(pending, *stir, amount as usize),
            Verb::NextIgnoresRarity => self.this_turn.next_ignores_rarity |= actor == self.turn,
            Verb::Choose(_) => self.record_act(&pending, || format!("chooses {name}")),
            Verb::Name(what) => self.ask_for_a_name(pending, *what),
            Verb::Roll => {
                let pips = 1 + self.stream.below(amount as usize) as u32;
                self.note(&pending, Noted::Rolled(pips));
                self.record_of(actor, |player| Event::DieRolled { player, pips });
            }
            Verb::Rule(_, rule, span) => self.lay_down_rule(&pending, rule, *span, seat, amount),
            Verb::ExtraTurn if actor == self.turn => {
                self.this_turn.extra_turns += 1;
                self.record(|player| Event::ExtraTurnWon { player });
            }
            Verb::Cancel => {
                self.cancel();
                self.record_act(&pending, || "cancels its text".to_owned());
            }
            Verb::Win => {
                self.report_draws();
                self.board.finish(actor, Ending::Card);
            }
            Verb::Forfeit => {
                self.this_turn.has_lost = true;
                self.record_act(&pending, || "loses the game".to_owned());
            }
            _ => return self.affect_cards(pending, amount as usize, seat),
        }
        self.note(&pending, Noted::Did);
    }
}
