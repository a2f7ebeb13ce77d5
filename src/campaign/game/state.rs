//! A running Game. Whose turn it is and what they owe are derived, never stored.

use super::{Bargain, Hand};
use crate::base::{Faults, Next, Remedy, Result, first_repeat, is_default, limits};
use crate::campaign::{Campaign, CardId, Cards, Count, Holder, Name};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub phase: Phase,
    pub standing: Count,
    pub pot: Cards,
    /// The red cards written for this Game.
    pub red: Vec<CardId>,
    /// Who moved last in this bidding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last: Option<Holder>,
    /// In order of play. The Others take the first seat when they have to bid.
    pub seats: Vec<Seat>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hands: Vec<Hand>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bargains: Vec<Bargain>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Ante,
    Bidding,
    Rules,
    Negotiation,
    SecondBidding,
    Showdown,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub player: Holder,
    pub stance: Stance,
    /// The standing bid as it stood at the end of their last turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub matched: Count,
    /// They have had their turn in this phase: anted, bid or proposed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stance {
    In,
    AllIn,
    Out,
}

impl Phase {
    pub fn title(self) -> &'static str {
        match self {
            Self::Ante => "the ante",
            Self::Bidding => "the bidding",
            Self::Rules => "the rules phase",
            Self::Negotiation => "the negotiation",
            Self::SecondBidding => "the second bidding",
            Self::Showdown => "the showdown",
        }
    }

    pub fn is_bidding(self) -> bool {
        matches!(self, Self::Bidding | Self::SecondBidding)
    }
}

impl Seat {
    pub(super) fn new(player: Holder) -> Self {
        Self { player, stance: Stance::In, matched: Count::default(), moved: false }
    }
}

impl Game {
    pub fn practitioners(&self) -> impl Iterator<Item = &Name> {
        self.those(|_| true)
    }

    pub fn still_in(&self) -> impl Iterator<Item = &Name> {
        self.those(|seat| seat.stance != Stance::Out)
    }

    /// Everybody with a stake in it, who may also be given a share of the pot.
    pub fn parties(&self) -> impl Iterator<Item = Holder> {
        self.practitioners().map(Name::holder).chain([Holder::Others])
    }

    /// Those who can win the showdown.
    pub fn contenders(&self) -> impl Iterator<Item = Holder> {
        self.still_in().map(Name::holder).chain([Holder::Others])
    }

    pub fn yet_to_ante(&self) -> impl Iterator<Item = &Name> {
        self.those(|seat| seat.stance == Stance::In && !seat.moved)
    }

    pub fn yet_to_propose(&self) -> impl Iterator<Item = &Name> {
        self.those(|seat| !seat.moved)
    }

    fn those(&self, test: fn(&Seat) -> bool) -> impl Iterator<Item = &Name> {
        self.seats.iter().filter(move |seat| test(seat)).filter_map(|seat| seat.player.name())
    }

    /// The playing cards that the tool dealt to `holder`.
    pub fn hand_of(&self, holder: &Holder) -> Option<&Hand> {
        self.hands.iter().find(|hand| hand.holder == *holder)
    }

    pub fn has_seat_for(&self, name: &Name) -> bool {
        self.practitioners().any(|seated| seated == name)
    }

    pub fn turn(&self) -> Option<&Seat> {
        let last = self.seats.iter().position(|seat| Some(&seat.player) == self.last.as_ref());
        let round = self.seats.iter().cycle().skip(last.map_or(0, |last| last + 1));
        let due = |seat: &&Seat| {
            seat.stance == Stance::In && (!seat.moved || seat.matched != self.standing)
        };
        round.take(self.seats.len()).find(due).filter(|_| self.phase.is_bidding())
    }

    /// Whose turn it is to bid, or to propose a rule.
    pub fn due(&self) -> Option<&Seat> {
        match self.phase {
            Phase::Rules => {
                self.seats.iter().find(|seat| !seat.moved && seat.player.name().is_some())
            }
            _ => self.turn(),
        }
    }

    /// By whoever's turn it is.
    pub fn owed(&self) -> Count {
        let matched = self.turn().map_or(self.standing, |seat| seat.matched);
        Count {
            white: self.standing.white.saturating_sub(matched.white),
            red: self.standing.red.saturating_sub(matched.red),
        }
    }

    /// Nobody has made the first bid, which is exactly one card.
    pub fn is_opening(&self) -> bool {
        self.phase == Phase::Bidding && self.standing.total() == 0
    }

    pub fn costs_nothing(&self) -> bool {
        self.owed().total() == 0 && !self.is_opening()
    }

    pub(super) fn seat_mut(&mut self, player: &Holder) -> Result<&mut Seat> {
        let seat = self.seats.iter_mut().find(|seat| seat.player == *player);
        seat.ok_or_else(|| error!(Illegal, "{player} has no seat in this Game", Remedy::SeeGame))
    }

    pub(in crate::campaign) fn names_mut(&mut self) -> impl Iterator<Item = &mut Name> {
        let seats = self.seats.iter_mut().map(|seat| &mut seat.player);
        let hands = self.hands.iter_mut().map(|hand| &mut hand.holder);
        let holders = seats.chain(hands).chain(&mut self.last).filter_map(Holder::name_mut);
        holders.chain(self.bargains.iter_mut().map(|bargain| &mut bargain.player))
    }
}

impl Campaign {
    pub fn running_game(&self) -> Result<&Game> {
        self.still_standing()?;
        self.game.as_ref().ok_or_else(no_game)
    }

    /// The running Game, if it is at `phase`.
    pub fn game_in(&self, phase: Phase) -> Result<&Game> {
        let game = self.running_game()?;
        if game.phase != phase {
            let (now, then) = (game.phase.title(), phase.title());
            let error = error!(Illegal, "The Game is at {now}, not {then}");
            return Err(error.with(self.likeliest_moves()));
        }
        Ok(game)
    }

    /// The running Game, if it is at either bidding.
    pub fn bidding(&self) -> Result<&Game> {
        let is_late = self.running_game()?.phase > Phase::Rules;
        self.game_in(if is_late { Phase::SecondBidding } else { Phase::Bidding })
    }

    pub fn in_pot(&self, id: CardId) -> bool {
        self.game.as_ref().is_some_and(|game| game.pot.contains(&id))
    }

    pub fn staked_by(&self, holder: &Holder) -> Cards {
        self.held_by(holder).map(|(id, _)| id).filter(|id| self.in_pot(*id)).collect()
    }

    /// What `holder` could still put in the pot.
    pub fn free_cards(&self, holder: &Holder) -> Cards {
        self.held_by(holder).map(|(id, _)| id).filter(|id| !self.in_pot(*id)).collect()
    }

    pub(in crate::campaign) fn outside_pot(&self, cards: &Cards) -> Result<()> {
        match cards.iter().find(|id| self.in_pot(**id)) {
            Some(id) => refuse!(
                Illegal,
                "card {id} is in the pot",
                "It stays there until The Game is over."
            ),
            None => Ok(()),
        }
    }

    pub(in crate::campaign) fn check_game(&self, faults: &mut Faults) {
        let Some(game) = &self.game else { return };
        for count in game.seats.iter().map(|seat| seat.matched).chain([game.standing]) {
            if let Err(error) = limits::CARDS.check(count.total()) {
                return faults.add("game", error.message);
            }
        }
        for id in game.pot.iter().filter(|id| !self.cards.contains_key(id)) {
            faults.add("game.pot", format!("there is no card {id}"));
        }
        if let Some(player) = first_repeat(game.seats.iter().map(|seat| &seat.player)) {
            faults.add("game.seats", format!("a second seat for {player}"));
        }
        for (at, Seat { player, .. }) in game.seats.iter().enumerate() {
            if *player != Holder::Others && !self.is_in_play(player) {
                faults.add(format!("game.seats.{at}"), format!("{player} is not in play"));
            }
        }
    }
}

pub(super) fn no_game() -> crate::base::Error {
    error!(Illegal, "The Game is not being played", Next::StartGame { from_the_drawer: false })
}
