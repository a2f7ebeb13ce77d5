//! What outlasts a ritual: the cards in front of a player.

use super::{Cause, Pending, Table, Task};
use crate::base::text::{counted, join};
use crate::card_game::language::MOST_PHRASES;
use crate::card_game::language::{Count, Effect, Span, Tally, Timing, Verb, Zone};
use crate::card_game::ritual::{Home, Memory, Noted, Notes, Slot};
use crate::card_game::{Card, Seat, Set, take_one};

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

const _: () = assert!(MOST_PHRASES < u32::BITS as usize);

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
            Timing::When(_) => effect.timing.follows_the_ritual(),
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
        let may_last = !ritual.notes.is_empty() || self.set.digest(card).is_timed;
        if !may_last && self.in_force.is_empty() {
            return self.send(card, self.turn, Zone::Discards);
        }
        let texts = self.texts_in_place(at).map(|text| text.map(|(_, text)| self.text(card, text)));
        self.keep_or_discard(Lasting { card, texts, turns: 0 });
    }

    fn text(&self, card: Card, text: Slot) -> Text {
        let later = self.set.slots(text).filter(|(_, effect)| effect.timing.follows_the_ritual());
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
    pub(super) fn is_called_off(&self, pending: &Pending<'_>) -> bool {
        let Pending { effect, slot, .. } = *pending;
        effect.link.is_some()
            && self.set.antecedent(slot).is_some_and(|(_, before)| before.timing != effect.timing)
            && self.read(pending, |moment| moment.follows(effect)) != Some(true)
    }

    /// Puts a card in front of the player if it has more to do, and otherwise discards it.
    fn keep_or_discard(&mut self, lasting: Lasting) {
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
        let Pending { card, slot, .. } = *pending;
        if slot.home != Home::Table {
            self.this_turn.notes.push(slot.note(Noted::Goes(zone, seat)));
        } else if self.take_from_table(pending) {
            self.send(card, seat, zone);
            let is_discard = pending.effect.timing.is_set_for(Span::Hand)
                && (seat, zone) == (pending.actor, Zone::Discards);
            self.notice_discards(seat, card.rite().filter(|_| is_discard).as_slice());
        } else {
            return;
        }
        self.note(pending, Noted::Did);
        let (card, owner) = (self.set.name_of(card), self.board.name(seat));
        self.record_act(pending, || format!("sends {card} to {}", zone.of(&format!("{owner}'s"))));
    }

    /// Takes `pending`'s card from wherever it lies outside a ritual, and says whether it was there.
    fn take_from_table(&mut self, pending: &Pending<'_>) -> bool {
        let Pending { card, actor, effect, turns, .. } = *pending;
        // A turn's own effects come before the cards in play are aged.
        let age =
            if matches!(effect.timing, Timing::When(_)) { turns } else { turns.saturating_sub(1) };
        match card {
            Card::Rite(rite) if effect.timing.is_set_for(Span::Hand) => {
                take_one(&mut self.seats[actor].hand, rite)
            }
            Card::Rite(rite) => {
                self.take_out_of_play(actor, card, age)
                    || take_one(&mut self.seats[actor].discards, rite)
            }
            Card::Ingredient(_) if effect.timing.follows_the_ritual() => {
                self.take_out_of_play(actor, card, age)
            }
            Card::Ingredient(id) => self.take_if_idle(id),
        }
    }

    /// Of two alike, the one of that `age`. Its rules and triggers end with it. Says whether it was there.
    pub(super) fn take_out_of_play(&mut self, seat: Seat, card: Card, age: u16) -> bool {
        let in_play = &mut self.seats[seat].in_play;
        let copies = in_play.iter().enumerate().filter(|(_, lasting)| lasting.card == card);
        let Some((at, _)) = copies.min_by_key(|(_, lasting)| lasting.turns.abs_diff(age)) else {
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
    #[inline]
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

    #[inline]
    pub(super) fn age_cards_in_play(&mut self) {
        for lasting in std::mem::take(&mut self.seats[self.turn].in_play) {
            self.keep_or_discard(Lasting { turns: lasting.turns + 1, ..lasting });
        }
    }
}
