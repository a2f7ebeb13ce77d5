//! The deal, and the negotiation with the Others that follows it.

use super::{Ending, Game, Governs, Phase, Seat};
use crate::base::{Next, Result, is_default, text};
use crate::campaign::{Cards, Event, Holder, Name, Passing, Play};
use serde::{Deserialize, Serialize};

const RANKS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const SUITS: [char; 4] = ['♣', '♦', '♥', '♠'];

/// Playing cards that the tool dealt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hand {
    pub holder: Holder,
    pub cards: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bargain {
    pub player: Name,
    #[serde(default, skip_serializing_if = "Cards::is_empty")]
    pub gave: Cards,
    /// The rule by which the Others agree to be bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bind: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub governs_win: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub promise: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub favour: Option<String>,
}

impl Game {
    /// The largest hands that the deck can make.
    pub fn most_each(&self, to_others: bool) -> usize {
        RANKS.len() * SUITS.len() / (self.still_in().count() + usize::from(to_others)).max(1)
    }
}

impl Play {
    /// Without `each`, the table deals a real deck.
    pub fn deal(&mut self, each: Option<u32>, to_others: bool) -> Result<()> {
        let game = self.game_at(Phase::Rules)?;
        let most = game.most_each(to_others);
        let mut holders: Vec<Holder> = game.still_in().map(Name::holder).collect();
        holders.extend(to_others.then_some(Holder::Others));
        if let Some((rule, _)) = self.open_proposals().next() {
            refuse!(Illegal, "rule {rule} has not been voted on", Next::Vote(rule.0));
        }
        let hands = holders.len();
        if let Some(each) = each.filter(|each| !(1..=most).contains(&(*each as usize))) {
            refuse!(
                Invalid,
                "52 cards cannot make {hands} hands of {each}",
                "Deal from 1 to {most} each."
            );
        }
        if !self.is_governed(Governs::Deal) {
            return self.forfeit(Ending::NoDealRule);
        }
        let hands =
            each.map(|each| self.shuffle_and_deal(holders, each as usize)).unwrap_or_default();
        self.game_at(Phase::Rules)?.hands.clone_from(&hands);
        self.emit(Event::HandsDealt { each, hands });
        if !self.is_governed(Governs::Win) {
            self.emit(Event::NoWinRule);
        }
        self.begin(Phase::Negotiation);
        Ok(())
    }

    fn shuffle_and_deal(&mut self, holders: Vec<Holder>, each: usize) -> Vec<Hand> {
        let Some(mut stream) = self.chance() else { return Vec::new() };
        let suit = |suit: char| RANKS.map(|rank| format!("{rank}{suit}"));
        let mut deck: Vec<String> = SUITS.into_iter().flat_map(suit).collect();
        stream.shuffle(&mut deck);
        // After an amendment, whoever is still in keeps the hand that they were dealt.
        let earlier = std::mem::take(&mut self.earlier.hands);
        let kept: Vec<&Hand> =
            earlier.iter().filter(|hand| holders.contains(&hand.holder)).collect();
        deck.retain(|card| !kept.iter().any(|hand| hand.cards.contains(card)));
        let mut fresh = deck.chunks(each);
        let hand_of = |holder: Holder| match kept.iter().find(|hand| hand.holder == holder) {
            Some(hand) => Some((*hand).clone()),
            None => Some(Hand { holder, cards: fresh.next()?.to_vec() }),
        };
        self.seen.hands = holders.into_iter().filter_map(hand_of).collect();
        self.seen.hands.clone()
    }

    pub fn bargain(&mut self, mut bargain: Bargain) -> Result<()> {
        let holder = bargain.player.holder();
        self.game_at(Phase::Negotiation)?.seat_mut(&holder)?;
        let mut terms = 0;
        for term in
            [&mut bargain.bind, &mut bargain.promise, &mut bargain.favour].into_iter().flatten()
        {
            *term = text::required(term, "a term of the bargain")?;
            terms += 1;
        }
        if terms == 0 && bargain.gave.is_empty() {
            refuse!(
                Invalid,
                "the bargain has no terms",
                "Give it cards, a rule that binds the Others, a promise or a favour."
            );
        }
        self.all_held_by(&bargain.gave, std::slice::from_ref(&holder))?;
        self.emit(Event::BargainStruck(bargain.clone()));
        self.give(&bargain.gave, &Holder::Others, Passing::Bargain)?;
        if let Some(favour) = &bargain.favour {
            self.make_pact(favour, vec![holder, Holder::Others], false)?;
        }
        self.game_at(Phase::Negotiation)?.bargains.push(bargain);
        Ok(())
    }

    pub fn end_negotiation(&mut self) -> Result<()> {
        let game = self.game_at(Phase::Negotiation)?;
        if game.bargains.iter().any(|bargain| bargain.bind.is_some()) {
            game.seats.insert(0, Seat::new(Holder::Others));
        }
        self.begin(Phase::SecondBidding);
        Ok(())
    }
}
