//! Moving Rites from any pile to any other, and showing them.

use super::piles::offers;
use super::{Offer, Pending, Purpose, Seen, Table, Task};
use crate::base::text::counted;
use crate::card_game::language::{Pick, Transfer, Zone};
use crate::card_game::ritual::{Home, Slot};
use crate::card_game::{Card, Event, RiteId, Seat, take_one};

impl<'a> Table<'a> {
    /// What an earlier effect of the same card showed or moved.
    fn seen_before(&self, slot: Slot) -> Option<&Seen> {
        let seen = self.this_turn.seen.as_ref();
        seen.filter(|seen| (seen.by.home, seen.by.source) == (slot.home, slot.source))
    }

    /// Whose cards a transfer takes and from where, if it is about the `other` seat.
    fn source(&self, pending: &Pending<'_>, transfer: &Transfer, other: Seat) -> (Seat, Zone) {
        match self.seen_before(pending.slot).filter(|_| transfer.from.zone == Zone::Them) {
            Some(seen) => (seen.owner, seen.zone),
            None => {
                (if transfer.from.is_theirs { other } else { pending.actor }, transfer.from.zone)
            }
        }
    }

    pub(super) fn movable(
        &self,
        pending: &Pending<'_>,
        transfer: &Transfer,
        other: Seat,
    ) -> Vec<RiteId> {
        let (owner, zone) = self.source(pending, transfer, other);
        let rites = match (transfer.from.zone, pending.slot.home) {
            (Zone::Them, _) => {
                self.seen_before(pending.slot).map(|it| it.rites.clone()).unwrap_or_default()
            }
            // Any one card will do to say that there is one.
            (Zone::This, _) => vec![RiteId::default()],
            (Zone::Ritual, Home::Rite(at)) => {
                self.rites_in(owner, zone).into_iter().take(at.into()).collect()
            }
            _ => self.rites_in(owner, zone),
        };
        self.fitting(pending, &transfer.filter, rites)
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
                let (deck, mut wanted) =
                    (self.rites_in(self.source(&pending, transfer, other).0, Zone::Top), count);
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
        let ((owner, from), to) = (self.source(&pending, transfer, other), transfer.to.zone);
        let is_them = transfer.from.zone == Zone::Them;
        let receiver = match to {
            _ if transfer.to.is_theirs => other,
            Zone::Hand | Zone::Ritual => pending.actor,
            _ if is_them || !to.is_owned() => owner,
            _ => pending.actor,
        };
        let mut moved = rites.to_vec();
        if !to.only_shows() {
            moved.retain(|rite| self.take_from(owner, from, *rite));
            moved.iter().rev().for_each(|rite| self.put(receiver, to, *rite));
        }
        if from.is_deck() && to == Zone::Hand {
            self.seats[receiver].drawn.extend(&moved);
        }
        let is_searched = transfer.from.zone == Zone::Deck && !to.is_deck();
        if is_searched || to == Zone::Deck {
            self.stream.shuffle(&mut self.seats[if is_searched { owner } else { receiver }].deck);
        }
        if is_them && !to.only_shows() {
            self.note_handled(&pending, moved.iter().copied().map(Card::Rite));
            if let Some(seen) = &mut self.this_turn.seen {
                moved.iter().for_each(|rite| _ = take_one(&mut seen.rites, *rite));
            }
        } else {
            self.note_cards(&pending, receiver, if to.only_shows() { from } else { to }, &moved);
        }
        if (from, to) == (Zone::Hand, Zone::Discards) && owner == receiver {
            self.notice_discards(owner, &moved);
        }
        if !moved.is_empty() {
            self.report_transfer(pending, (owner, from), (receiver, to), &moved);
        }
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
            Zone::Play => self.take_out_of_play(seat, Card::Rite(rite)),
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
