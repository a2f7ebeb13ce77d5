//! Whose cards a move of the past used, and what stands in for those that an amendment has moved.

use super::game::Payment;
use super::{Campaign, Card, CardId, Cards, Event, Holder, Made, Move, Name, Opposition, Square};
use std::collections::BTreeMap;

impl Event {
    pub fn card_written(&self) -> Option<CardId> {
        match self {
            Self::CardWritten { card, .. } | Self::AlterationWritten { card, .. } => Some(card.id),
            _ => None,
        }
    }

    /// Each card that was staked, played or handed over, and who may have held it: an action does
    /// not say which cards were a helper's.
    pub fn cards_used(&self) -> Vec<(&Square, Vec<Holder>)> {
        fn of<'a>(cards: &'a [Square], holders: &[Holder]) -> Vec<(&'a Square, Vec<Holder>)> {
            cards.iter().map(|card| (card, holders.to_vec())).collect()
        }
        match self {
            Self::CardsPassed { from: holder, cards, .. }
            | Self::CardsRemoved { holder, cards } => of(cards, std::slice::from_ref(holder)),
            Self::AntePaid { player, cards } => of(cards, &[player.holder()]),
            Self::BidMade { player, cards, raise, .. } => {
                [cards, raise].map(|cards| of(cards, std::slice::from_ref(player))).concat()
            }
            Self::ActionRolled(attempt) => {
                let side = [&attempt.player].into_iter().chain(&attempt.helpers);
                let side: Vec<Holder> = side.map(Name::holder).collect();
                let opponent = attempt.opponent.as_ref().map_or(Holder::Others, Name::holder);
                [of(&attempt.cards, &side), of(&attempt.against_cards, &[opponent])].concat()
            }
            _ => Vec::new(),
        }
    }
}

/// The blank cards that later steps use in place of those that an amendment has moved.
pub struct StandIns {
    /// Those that a later step writes on.
    written: Cards,
    /// Those that any later step names.
    named: Cards,
    /// A card that gets a text is no longer like the rest, so it keeps one stand-in to the end.
    lasting: BTreeMap<CardId, CardId>,
}

impl StandIns {
    /// For all the later steps' `moves` and `events`.
    pub fn new<'a>(
        moves: impl Iterator<Item = &'a Made>,
        events: impl Iterator<Item = &'a Event>,
    ) -> Self {
        let mut named = Cards::new();
        for made in moves {
            made.clone().exchange_cards(&mut noting(&mut named));
        }
        let written = events.filter_map(Event::card_written).collect();
        Self { written, named, lasting: BTreeMap::new() }
    }

    /// Changes the `moves` of one step, which had these `events`, to suit the `town` as it now is.
    /// Gives what stands in for what.
    pub fn put_into(
        &mut self,
        moves: &mut [Made],
        events: &[Event],
        town: &Campaign,
    ) -> BTreeMap<CardId, CardId> {
        // A script's events do not say which of its moves each came from.
        let for_now = match &*moves {
            [made] => self.find(&made.chosen, events, town),
            _ => BTreeMap::new(),
        };
        let mut used = BTreeMap::new();
        for made in moves {
            made.exchange_cards(&mut |id| {
                let stand_in = for_now.get(&id).or(self.lasting.get(&id)).copied();
                used.extend(stand_in.map(|stand_in| (id, stand_in)));
                stand_in.unwrap_or(id)
            });
        }
        used
    }

    /// For each blank card that `chosen` names and its holder no longer has to hand, one just like
    /// it that they do have. The lasting ones are kept, and the others given.
    fn find(
        &mut self,
        chosen: &Move,
        events: &[Event],
        town: &Campaign,
    ) -> BTreeMap<CardId, CardId> {
        let mut wanted = Cards::new();
        chosen.clone().exchange_from_a_hand(&mut noting(&mut wanted));
        let mut taken = &wanted | &self.written;
        taken.extend(self.lasting.values());
        let mut found = BTreeMap::new();
        for (Square { id, text, .. }, holders) in events.iter().flat_map(Event::cards_used) {
            let is_to_hand =
                |id: CardId, card: &Card| holders.contains(&card.holder) && !town.in_pot(id);
            let Some(card) = town.cards.get(id).filter(|_| wanted.contains(id)) else { continue };
            let was_blank =
                text.is_empty() || events.iter().any(|it| it.card_written() == Some(*id));
            if !was_blank || self.lasting.contains_key(id) || is_to_hand(*id, card) {
                continue;
            }
            let lasts = self.written.contains(id);
            // The amendment may have written on it as it moved it, as a claim does.
            let blank = Card { text: String::new(), ..card.clone() };
            // From the highest, since a count takes the lowest and later steps may name those.
            let like = town.cards.iter().rev().find(|(id, other)| {
                let is_spoken_for = taken.contains(id) || (lasts && self.named.contains(id));
                is_to_hand(**id, other)
                    && !is_spoken_for
                    && **other == Card { holder: other.holder.clone(), ..blank.clone() }
            });
            if let Some((like, _)) = like {
                taken.insert(*like);
                if lasts { &mut self.lasting } else { &mut found }.insert(*id, *like);
            }
        }
        found
    }
}

/// An exchange that changes nothing, and keeps each card that it is asked about.
fn noting(cards: &mut Cards) -> impl FnMut(CardId) -> CardId {
    |id| {
        cards.insert(id);
        id
    }
}

fn exchange(lists: Vec<&mut Cards>, new: &mut dyn FnMut(CardId) -> CardId) {
    for cards in lists {
        *cards = cards.iter().map(|id| new(*id)).collect();
    }
}

impl Made {
    /// Every card that it names or staked, whether in a hand, in the pot or only written on.
    fn exchange_cards(&mut self, new: &mut dyn FnMut(CardId) -> CardId) {
        if let Some((paid, raise)) = &mut self.seen.stake {
            exchange(vec![paid, raise], new);
        }
        let (pot, splits) = match &mut self.chosen {
            Move::WriteCard { card, .. } => return *card = new(*card),
            Move::NameWinner { splits, .. } => (None, splits),
            Move::RecordGame { pot, splits, .. } => (Some(pot), splits),
            other => return other.exchange_from_a_hand(new),
        };
        exchange(splits.iter_mut().map(|(_, cards)| cards).chain(pot).collect(), new);
    }
}

impl Move {
    fn exchange_from_a_hand(&mut self, new: &mut dyn FnMut(CardId) -> CardId) {
        let lists: Vec<&mut Cards> = match self {
            Self::Ante { card, .. } => return *card = new(*card),
            Self::GiveCards { cards, .. }
            | Self::RemoveCards { cards }
            | Self::Claim { cards, .. } => vec![cards],
            Self::Act { action, .. } => match &mut action.opposition {
                Opposition::Crisis(_, theirs) | Opposition::Player(_, theirs) => {
                    vec![&mut action.cards, theirs]
                }
                Opposition::Task(_) => vec![&mut action.cards],
            },
            Self::Bid { payment: Payment::Cards { paid, raise }, .. } => vec![paid, raise],
            Self::Bargain(bargain) => vec![&mut bargain.gave],
            Self::RecordGame { pot, splits, .. } if splits.is_empty() => vec![pot],
            _ => Vec::new(),
        };
        exchange(lists, new);
    }
}
