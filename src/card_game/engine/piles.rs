//! What effects do to hands, decks and discards.

use super::{Cause, Offer, Pending, Purpose, Table, Task};
use crate::base::text::counted;
use crate::card_game::language::{ALL, Filter, Rule, Verb, Who, Zone};
use crate::card_game::ritual::Noted;
use crate::card_game::{Card, Event, RiteId, Seat, take_one};

/// Takes the cards at these `depths` from the top out of `pile`, in that order.
pub(super) fn lift<T: Copy>(pile: &mut Vec<T>, depths: &[usize]) -> Vec<T> {
    let lifted = depths.iter().filter_map(|depth| pile.iter().nth_back(*depth).copied()).collect();
    let mut depth = pile.len();
    pile.retain(|_| {
        depth -= 1;
        !depths.contains(&depth)
    });
    lifted
}

/// Sorted, so that the options say nothing of the order of a deck.
pub(super) fn offers<'a>(mut rites: Vec<RiteId>) -> Vec<Offer<'a>> {
    rites.sort_unstable();
    rites.into_iter().map(Offer::Rite).collect()
}

impl<'a> Table<'a> {
    /// The hand, but for the Rites that are about to be placed.
    pub(super) fn spare_cards(&self, seat: Seat) -> Vec<RiteId> {
        let mut spare = self.seats[seat].hand.clone();
        for rite in self.promised().filter(|_| seat == self.turn) {
            take_one(&mut spare, rite);
        }
        spare
    }

    /// A deck is given from the end that the `zone` names.
    pub(super) fn rites_in(&self, seat: Seat, zone: Zone) -> Vec<RiteId> {
        let holding = &self.seats[seat];
        match zone {
            Zone::Hand => self.spare_cards(seat),
            Zone::Discards => holding.discards.clone(),
            Zone::Deck | Zone::Bottom => holding.deck.clone(),
            Zone::Top => holding.deck.iter().rev().copied().collect(),
            Zone::Play => holding.in_play.iter().filter_map(|it| it.card.rite()).collect(),
            Zone::Ritual => self.this_turn.rites.clone(),
            _ => Vec::new(),
        }
    }

    pub(super) fn fitting(
        &self,
        pending: &Pending<'_>,
        filter: &Filter,
        mut rites: Vec<RiteId>,
    ) -> Vec<RiteId> {
        if !filter.is_empty() {
            self.read(pending, |moment| rites.retain(|rite| moment.admits(filter, *rite)));
        }
        rites
    }

    /// Notes the `rites` that `pending` has shown or moved, which now lie in that `zone`.
    pub(super) fn note_cards(
        &mut self,
        pending: &Pending<'_>,
        owner: Seat,
        zone: Zone,
        rites: &[RiteId],
    ) {
        if self.set.has_more_after(pending.slot) {
            self.note(pending, Noted::Lying(owner, zone));
            self.note_handled(pending, rites.iter().copied().map(Card::Rite));
        }
    }

    pub(super) fn note_handled(
        &mut self,
        pending: &Pending<'_>,
        cards: impl ExactSizeIterator<Item = Card>,
    ) {
        let did = (cards.len() > 0).then_some(Noted::Did);
        for what in [Noted::Handled].into_iter().chain(did).chain(cards.map(Noted::Card)) {
            self.note(pending, what);
        }
    }

    pub(super) fn affect_cards(&mut self, pending: Pending<'a>, count: usize, seat: Seat) {
        let (actor, all) = (pending.actor, count..=count);
        let top =
            || self.seats[seat].deck.iter().rev().take(count).copied().map(Offer::Rite).collect();
        let sought = |filter: &Filter, zone: Zone| {
            offers(self.fitting(&pending, filter, self.rites_in(seat, zone)))
        };
        let (chooser, purpose, options, how_many): (_, _, Vec<Offer<'a>>, _) = match &pending
            .action()
            .verb
        {
            Verb::Discard(_) => (seat, Purpose::Discard, offers(self.spare_cards(seat)), all),
            Verb::Return(filter) => (seat, Purpose::Return, sought(filter, Zone::Discards), all),
            Verb::Search(filter) => (seat, Purpose::Search, sought(filter, Zone::Deck), all),
            Verb::Scry => (seat, Purpose::Scry, top(), 0..=count),
            Verb::Reorder(_) => (actor, Purpose::Reorder(seat), top(), 0..=count),
            Verb::Swap(_) | Verb::PassRound(_) => return self.hand_over(pending, count, seat),
            Verb::Move(transfer) => return self.transfer(pending, transfer, count, seat),
            Verb::Draw(_) => return self.draw_by_effect(&pending, seat, count as u32),
            Verb::FillHand => {
                let short = count.saturating_sub(self.seats[seat].hand.len());
                return self.draw_by_effect(&pending, seat, short as u32);
            }
            Verb::Mill(_) => return self.mill(&pending, seat, count),
            Verb::StealCards(_) => return self.steal_cards(&pending, seat, count),
            _ => return,
        };
        match purpose {
            Purpose::Scry | Purpose::Reorder(_) => self.note(&pending, Noted::Did),
            _ if options.is_empty() => self.note_cards(&pending, seat, Zone::Hand, &[]),
            _ => {}
        }
        self.ask(chooser, pending, purpose, options, how_many);
    }

    /// Only a player's own draw can put them out of the game.
    fn draw_by_effect(&mut self, pending: &Pending<'_>, seat: Seat, amount: u32) {
        let amount = if self.in_force.has(self.set, seat, &Rule::NoDraws) { 0 } else { amount };
        let count = self.draw(seat, amount);
        if seat == self.turn {
            self.this_turn.unreported_draws += count;
            self.this_turn.ran_out |= count < amount;
        } else if count > 0 {
            self.record_of(seat, |player| Event::CardsDrawn { player, count });
        }
        (0..count).for_each(|_| self.notice(seat, Cause::Draw));
        if self.set.has_more_after(pending.slot) {
            let drawn = self.seats[seat].hand.iter().rev().take(count as usize).copied();
            self.note_cards(pending, seat, Zone::Hand, &Vec::from_iter(drawn));
        }
    }

    fn mill(&mut self, pending: &Pending<'_>, seat: Seat, count: usize) {
        let (set, holding) = (self.set, &mut self.seats[seat]);
        let milled: Vec<RiteId> =
            holding.deck.drain(holding.deck.len().saturating_sub(count)..).rev().collect();
        holding.discards.extend(&milled);
        if !milled.is_empty() {
            self.record_of(seat, |player| Event::RitesMilled { player, rites: set.names(&milled) });
        }
        self.note_cards(pending, seat, Zone::Discards, &milled);
    }

    fn steal_cards(&mut self, pending: &Pending<'_>, victim: Seat, count: usize) {
        let (thief, hand) = (pending.actor, &mut self.seats[victim].hand);
        let stolen: Vec<RiteId> = (0..count.min(hand.len()))
            .map(|_| hand.remove(self.stream.below(hand.len())))
            .collect();
        self.seats[thief].hand.extend(&stolen);
        let (from, count) = (self.board.name(victim), stolen.len() as u32);
        self.record_of(thief, |player| Event::CardsStolen { player, from: from.to_owned(), count });
        self.note_cards(pending, thief, Zone::Hand, &stolen);
    }

    pub(super) fn take_back(&mut self, pending: &Pending<'_>, rites: &[RiteId]) {
        let (set, seat) = (self.set, pending.actor);
        let holding = &mut self.seats[seat];
        holding.hand.extend(rites.iter().filter(|rite| take_one(&mut holding.discards, **rite)));
        self.record_of(seat, |player| Event::RitesReturned { player, rites: set.names(rites) });
        self.note_cards(pending, seat, Zone::Hand, rites);
    }

    pub(super) fn search(&mut self, pending: &Pending<'_>, rites: &[RiteId]) {
        let (seat, count) = (pending.actor, rites.len() as u32);
        let holding = &mut self.seats[seat];
        holding.hand.extend(rites.iter().filter(|rite| take_one(&mut holding.deck, **rite)));
        holding.drawn.extend(rites);
        self.stream.shuffle(&mut holding.deck);
        self.record_of(seat, |player| Event::DeckSearched { player, count });
        self.note_cards(pending, seat, Zone::Hand, rites);
    }

    pub(super) fn scry(&mut self, seat: Seat, seen: usize, to_bottom: &[usize]) {
        let deck = &mut self.seats[seat].deck;
        let lifted = lift(deck, to_bottom);
        deck.splice(..0, lifted);
        let (seen, to_bottom) = (seen as u32, to_bottom.len() as u32);
        self.record_of(seat, |player| Event::DeckScried { player, seen, to_bottom });
    }

    /// Begins a swap with `seat` or a passing round. A swap takes a card from each side.
    fn hand_over(&mut self, pending: Pending<'a>, count: usize, seat: Seat) {
        let (actor, everybody) =
            (pending.actor, || self.scores(&pending).affected(Who::EachPlayer, None));
        let seats: Vec<Seat> = match pending.action().verb {
            Verb::PassRound(Who::Next) => everybody().collect(),
            Verb::PassRound(_) => Vec::from_iter(everybody()).into_iter().rev().collect(),
            _ => vec![actor, seat],
        };
        let is_swap = matches!(pending.action().verb, Verb::Swap(_));
        let has_none = |seat: &Seat| self.spare_cards(*seat).is_empty();
        if is_swap && (actor == seat || (count != ALL as usize && seats.iter().any(has_none))) {
            return;
        }
        self.note(&pending, Noted::Did);
        self.agenda.push(Task::Handover);
        let pairs = seats.iter().zip(seats.iter().cycle().skip(1));
        let first = self.agenda.len();
        self.agenda.extend(pairs.map(|(giver, receiver)| Task::Give {
            pending: Pending { actor: *giver, ..pending },
            count: count as u32,
            receiver: *receiver,
        }));
        self.do_in_order(first);
    }

    pub(super) fn ask_to_give(&mut self, pending: Pending<'a>, count: usize, receiver: Seat) {
        let options = offers(self.spare_cards(pending.actor));
        self.ask(pending.actor, pending, Purpose::Give(receiver), options, count..=count);
    }

    pub(super) fn give(
        &mut self,
        pending: &Pending<'_>,
        giver: Seat,
        receiver: Seat,
        rites: &[RiteId],
    ) {
        let under =
            self.agenda.iter().rposition(|task| matches!(task, Task::Handover)).unwrap_or(0);
        let given = rites.iter().filter(|rite| take_one(&mut self.seats[giver].hand, **rite));
        self.agenda.splice(under..under, given.map(|rite| Task::Receive(receiver, *rite)));
        let (cards, receiver) = (counted(rites.len(), "card"), self.board.name(receiver));
        self.record_act(pending, || format!("hands {cards} to {receiver}"));
    }
}
