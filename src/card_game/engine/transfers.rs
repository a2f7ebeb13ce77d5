//! Moving Rites from any pile to any other, and showing them.

use super::piles::offers;
use super::{Offer, Pending, Purpose, Table, Task};
use crate::base::text::counted;
use crate::card_game::language::{Pick, Pronoun, Transfer, Zone};
use crate::card_game::ritual::{Home, Noted, Notes, Seen};
use crate::card_game::{Card, Event, RiteId, Seat, take_one};

impl<'a> Table<'a> {
    /// The cards that a transfer takes from, if it is about the `other` seat.
    fn source(&self, pending: &Pending<'_>, transfer: &Transfer, other: Seat) -> Seen {
        let owner = if transfer.from.is_theirs { other } else { pending.actor };
        let (zone, mut rites) = (transfer.from.zone, self.rites_in(owner, transfer.from.zone));
        match (zone, pending.slot.home) {
            (Zone::Them, _) => {
                let (taken, left) = Notes(&self.this_turn.notes).seen(pending.slot);
                let seen = left.filter(|_| transfer.pronoun != Pronoun::It).or(taken);
                return seen.unwrap_or(Seen { owner, zone, rites });
            }
            (Zone::Ritual, Home::Rite(at)) if pending.effect.is_now() => rites.truncate(at.into()),
            (Zone::Ritual, Home::Rite(at)) if usize::from(at) < rites.len() => {
                _ = rites.remove(at.into())
            }
            _ => {}
        }
        Seen { owner: if zone == Zone::Ritual { self.turn } else { owner }, zone, rites }
    }

    pub(super) fn movable(
        &self,
        pending: &Pending<'_>,
        transfer: &Transfer,
        other: Seat,
    ) -> Vec<RiteId> {
        let mut rites =
            self.fitting(pending, &transfer.filter, self.source(pending, transfer, other).rites);
        let is_unseen = matches!(transfer.from.zone, Zone::Top | Zone::Bottom);
        if transfer.to.zone == Zone::Ritual && !is_unseen {
            rites.retain(|rite| self.sight(self.turn).may_join(*rite));
        }
        rites
    }

    /// Whether choosing `seat` could come to anything, as far as everybody can see.
    pub(super) fn has_cards_to_move(&self, pending: &Pending<'_>, seat: Seat) -> bool {
        let transfer = pending.action().verb.transfer().filter(|_| !pending.awaits_actors);
        let open = transfer.filter(|it| it.from.is_theirs && !it.from.zone.is_hidden());
        open.is_none_or(|transfer| !self.movable(pending, transfer, seat).is_empty())
    }

    pub(super) fn transfer(
        &mut self,
        pending: Pending<'a>,
        transfer: &Transfer,
        count: usize,
        other: Seat,
    ) {
        let mut rites = self.movable(&pending, transfer, other);
        match (transfer.from.zone, transfer.pick) {
            (Zone::This, _) => {
                let receiver = if transfer.to.is_theirs { other } else { pending.actor };
                return self.send_this_card(&pending, receiver, transfer.to.zone);
            }
            (_, Pick::Until) => {
                let (deck, mut wanted) = (self.source(&pending, transfer, other).rites, count);
                let goes_on = |rite: &RiteId| {
                    let goes_on = wanted > 0;
                    wanted = wanted.saturating_sub(rites.contains(rite).into());
                    goes_on
                };
                return self.move_rites(
                    pending,
                    other,
                    &Vec::from_iter(deck.into_iter().take_while(goes_on)),
                );
            }
            (_, Pick::Random) => self.stream.shuffle(&mut rites),
            (Zone::Top | Zone::Bottom, _) => {}
            (_, pick) if rites.len() > count || (pick == Pick::UpTo && !rites.is_empty()) => {
                let least = if pick == Pick::UpTo { 0 } else { count };
                return self.ask(
                    pending.actor,
                    pending,
                    Purpose::Move(other),
                    offers(rites),
                    least..=count,
                );
            }
            (Zone::Deck, _) => rites.sort_unstable(),
            _ => {}
        }
        rites.truncate(count);
        self.move_rites(pending, other, &rites);
    }

    pub(super) fn move_rites(&mut self, pending: Pending<'a>, other: Seat, rites: &[RiteId]) {
        let Some(transfer) = pending.action().verb.transfer() else { return };
        let source = self.source(&pending, transfer, other);
        let (owner, from, to) = (source.owner, source.zone, transfer.to.zone);
        let receiver = match to {
            _ if transfer.to.is_theirs => other,
            Zone::Ritual => pending.actor,
            _ if transfer.stays_with_owner || !to.is_owned() => owner,
            _ => pending.actor,
        };
        let mut moved = rites.to_vec();
        match from {
            _ if to.only_shows() => {}
            Zone::Ritual => {
                moved.retain(|rite| to != from && self.send_after_scoring(*rite, receiver, to))
            }
            _ => {
                moved.retain(|rite| self.take_from(owner, from, *rite));
                moved.iter().rev().for_each(|rite| self.put(receiver, to, *rite));
            }
        }
        if from.is_deck() && to == Zone::Hand {
            self.seats[receiver].drawn.extend(&moved);
        }
        let is_searched = transfer.from.zone == Zone::Deck && !to.is_deck();
        if is_searched || to == Zone::Deck {
            self.stream.shuffle(&mut self.seats[if is_searched { owner } else { receiver }].deck);
        }
        let (holder, zone) =
            if to.only_shows() || from == Zone::Ritual { (owner, from) } else { (receiver, to) };
        self.note_cards(&pending, holder, zone, &moved);
        self.note_the_rest(&pending, transfer, source, &moved);
        if (from, to) == (Zone::Hand, Zone::Discards) && owner == receiver {
            self.notice_discards(owner, &moved);
        }
        if !moved.is_empty() {
            self.report_transfer(pending, (owner, from), (receiver, to), &moved);
        }
    }

    /// What is left of "them", once these are `taken`.
    fn note_the_rest(
        &mut self,
        pending: &Pending<'_>,
        transfer: &Transfer,
        mut source: Seen,
        taken: &[RiteId],
    ) {
        taken.iter().for_each(|rite| _ = take_one(&mut source.rites, *rite));
        let is_only_shown = transfer.to.zone.only_shows() && source.rites.is_empty();
        let (_, left_before) = Notes(&self.this_turn.notes).seen(pending.slot);
        let left = match transfer.pronoun {
            _ if transfer.from.zone != Zone::Them => None,
            Pronoun::It => left_before,
            _ => Some(source).filter(|_| !is_only_shown),
        };
        if let Some(Seen { owner, zone, rites }) = left {
            self.note(pending, Noted::Leaving(owner, zone));
            rites.into_iter().for_each(|rite| self.note(pending, Noted::Left(rite)));
        }
    }

    /// A placed Rite stays for the scoring. Says whether the ritual has one that was to be discarded.
    fn send_after_scoring(&mut self, rite: RiteId, seat: Seat, zone: Zone) -> bool {
        let Some(ritual) = self.open_ritual() else { return false };
        let is_sent =
            |home: Home| ritual.notes.of_card(home).any(|what| matches!(what, Noted::Goes(..)));
        let mut slots = (0..ritual.rites.len()).map(|at| ritual.slot(at));
        let slot = slots.rfind(|slot| slot.source == Card::Rite(rite) && !is_sent(slot.home));
        self.this_turn.notes.extend(slot.map(|slot| slot.note(Noted::Goes(zone, seat))));
        slot.is_some()
    }

    fn report_transfer(
        &mut self,
        pending: Pending<'a>,
        from: (Seat, Zone),
        to: (Seat, Zone),
        rites: &[RiteId],
    ) {
        let (set, actor, count) = (self.set, pending.actor, rites.len() as u32);
        let names = self.board.names;
        let place = |(seat, zone): (Seat, Zone)| {
            zone.of(&format!("{}'s", names.get(seat.place()).map_or("", String::as_str)))
        };
        match to.1 {
            Zone::Revealed => self.record_of(actor, |player| Event::CardsRevealed {
                player,
                cards: set.names(rites),
                from: place(from),
            }),
            Zone::LookedAt => {
                self.record_act(&pending, || {
                    format!("looks at {} from {}", counted(count, "card"), place(from))
                });
                let options = rites.iter().copied().map(Offer::Rite).collect();
                self.ask(actor, pending, Purpose::Look, options, 0..=0);
            }
            _ => {
                let shown = if from.1.is_hidden() && to.1.is_hidden() { &[] } else { rites };
                self.record_of(actor, |player| Event::CardsMoved {
                    player,
                    count,
                    rites: set.names(shown),
                    from: place(from),
                    to: place(to),
                });
            }
        }
    }

    /// Says whether it was there.
    fn take_from(&mut self, seat: Seat, zone: Zone, rite: RiteId) -> bool {
        let holding = &mut self.seats[seat];
        match zone {
            Zone::Hand => take_one(&mut holding.hand, rite),
            Zone::Discards => take_one(&mut holding.discards, rite),
            Zone::Bottom => take_one(&mut holding.deck, rite),
            Zone::Deck | Zone::Top => {
                let topmost = holding.deck.iter().rposition(|card| *card == rite);
                topmost.map(|at| holding.deck.remove(at)).is_some()
            }
            Zone::Banished => take_one(&mut holding.banished, Card::Rite(rite)),
            Zone::Play => self.take_out_of_play(seat, Card::Rite(rite), u16::MAX),
            _ => false,
        }
    }

    pub(super) fn put(&mut self, seat: Seat, zone: Zone, rite: RiteId) {
        let holding = &mut self.seats[seat];
        match zone {
            Zone::Hand => holding.hand.push(rite),
            Zone::Deck | Zone::Top => holding.deck.push(rite),
            Zone::Bottom => holding.deck.insert(0, rite),
            Zone::Banished => holding.banished.push(Card::Rite(rite)),
            Zone::Ritual => self.agenda.push(Task::Join(rite)),
            _ => holding.discards.push(rite),
        }
    }
}
