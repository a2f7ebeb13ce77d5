//! Whose cards a move of the past used, and what stands in for those that an amendment has moved.

use super::game::Payment;
use super::{Campaign, Card, CardId, Cards, Event, Holder, Move, Name, Opposition, Square};
use std::collections::BTreeMap;

impl Event {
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

impl Campaign {
    /// Where `chosen` names a blank card that its holder in `events` no longer has to hand, it gets
    /// one just like it that they do have, unless either is `spared`. Gives what stands in for what.
    pub fn find_stand_ins(
        &self,
        chosen: &mut Move,
        events: &[Event],
        spared: &Cards,
    ) -> BTreeMap<CardId, CardId> {
        let mut named = Cards::new();
        chosen.exchange_cards(&mut |id| {
            named.insert(id);
            id
        });
        let (mut taken, mut stand_ins) = (&named | spared, BTreeMap::new());
        for (Square { id, text, .. }, holders) in events.iter().flat_map(Event::cards_used) {
            let is_to_hand =
                |id: CardId, card: &Card| holders.contains(&card.holder) && !self.in_pot(id);
            let Some(card) = self.cards.get(id) else { continue };
            let is_blank = text.is_empty() && card.text.is_empty();
            if !is_blank || !named.contains(id) || spared.contains(id) || is_to_hand(*id, card) {
                continue;
            }
            // From the highest, since a count takes the lowest and later steps may name those.
            let like = self.cards.iter().rev().find(|(id, other)| {
                is_to_hand(**id, other)
                    && !taken.contains(id)
                    && **other == Card { holder: other.holder.clone(), ..card.clone() }
            });
            if let Some((like, _)) = like {
                taken.insert(*like);
                stand_ins.insert(*id, *like);
            }
        }
        chosen.exchange_cards(&mut |id| stand_ins.get(&id).copied().unwrap_or(id));
        stand_ins
    }
}

impl Move {
    /// Of the cards that it takes from a hand.
    fn exchange_cards(&mut self, new: &mut dyn FnMut(CardId) -> CardId) {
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
        for cards in lists {
            *cards = cards.iter().map(|id| new(*id)).collect();
        }
    }
}
