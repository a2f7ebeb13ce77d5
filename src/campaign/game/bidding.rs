//! Bids: what is owed, the ways to pay it, raising and folding.

use super::{Game, Stance};
use crate::base::text::{first_few, listed};
use crate::base::{Next, Remedy, Result};
use crate::campaign::{Campaign, Cards, Colour, Count, Event, Holder, Name, Play};

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Payment {
    Cards {
        paid: Cards,
        raise: Cards,
    },
    /// Every card, as a payment however many they are.
    All,
    /// What is owed, and the rest as a raise.
    RaiseAll,
}

/// Every way to pay `owed`: exactly, or with some of one colour replaced by twice as many of the
/// other.
pub fn payments(owed: Count) -> impl Iterator<Item = Count> {
    let Count { white, red } = owed;
    let in_reds = (0..=white).map(move |n| Count { white: white - n, red: red + 2 * n });
    in_reds.chain((1..=red).map(move |n| Count { white: white + 2 * n, red: red - n }))
}

fn ways(game: &Game) -> Vec<Count> {
    if game.is_opening() {
        vec![Count { white: 1, red: 0 }, Count { white: 0, red: 1 }]
    } else {
        payments(game.owed()).collect()
    }
}

impl Campaign {
    /// The payments that whoever's turn it is can afford, short of going all in.
    pub fn ways_to_pay(&self) -> Vec<Count> {
        let Some((game, seat)) = self.game.as_ref().and_then(|game| Some((game, game.turn()?)))
        else {
            return Vec::new();
        };
        let has = self.count(&self.free_cards(&seat.player));
        ways(game).into_iter().filter(|way| way.white <= has.white && way.red <= has.red).collect()
    }

    /// Each way to read `staked` as a payment by `player` and a raise, the plainest payment first.
    pub fn readings(&self, player: &Holder, staked: &Cards) -> Vec<(Cards, Cards)> {
        let reading = |way: Count| {
            let of_colour = |colour: Colour| {
                let cards = self.squares(staked).into_iter().filter(move |c| c.colour == colour);
                cards.map(|card| card.id).take(way.of(colour) as usize)
            };
            let paid: Cards = Colour::BOTH.into_iter().flat_map(of_colour).collect();
            let raise = staked - &paid;
            let is_legal = raise.is_empty() || self.may_raise(player).is_ok();
            (is_legal && self.count(&paid) == way).then_some((paid, raise))
        };
        self.ways_to_pay().into_iter().filter_map(reading).collect()
    }

    /// What whoever's turn it is owes, and how they can pay, in words.
    pub fn terms(&self) -> Option<String> {
        let game = self.game.as_ref()?;
        let player = &game.turn()?.player;
        let (owes, owed) = (player.does("owe"), game.owed());
        let mut ways = first_few(self.ways_to_pay(), 12);
        Some(if game.is_opening() {
            format!("{player} opens with exactly one card: {}", listed(ways, "or"))
        } else if game.costs_nothing() {
            format!("{owes} nothing, and can stay in for free")
        } else {
            let all = self.count(&self.free_cards(player)).to_string();
            ways.retain(|way| *way != all);
            ways.push(format!("all they have ({all})"));
            format!("{owes} {owed}, and can pay {}", listed(ways, "or"))
        })
    }

    pub fn not_out_of_turn(&self, player: &Holder) -> Result<&Game> {
        let game = self.running_game()?;
        if let Some(seat) = game.turn().filter(|seat| seat.player != *player) {
            let (turn, terms) = (&seat.player, self.terms().unwrap_or_default());
            return Err(
                error!(Illegal, "it is the turn of {turn}: {terms}").with(self.likeliest_moves())
            );
        }
        Ok(game)
    }

    pub fn may_raise(&self, player: &Holder) -> Result<()> {
        let why_not = if !self.rules.raising {
            "this table plays without raising"
        } else if *player == Holder::Others {
            "the Others never raise"
        } else if self.running_game()?.is_opening() {
            "the first bid cannot be raised"
        } else {
            return Ok(());
        };
        refuse!(Illegal, "{why_not}", "Pay only what is owed.")
    }
}

impl Play {
    pub fn bid(&mut self, player: &Holder, payment: &Payment) -> Result<()> {
        let game = self.take_turn(player)?;
        let (ways, opening, owed) = (ways(game), game.is_opening(), game.owed());
        let free = self.free_cards(player);
        let (paid, raise) = match payment {
            Payment::Cards { paid, raise } => (paid.clone(), raise.clone()),
            _ => self.stake_all(player, &free, *payment == Payment::RaiseAll)?,
        };
        let staked = &paid | &raise;
        self.all_held_by(&staked, std::slice::from_ref(player))?;
        self.outside_pot(&staked)?;
        if !raise.is_empty() {
            self.may_raise(player)?;
        }
        let count = self.count(&paid);
        if !ways.contains(&count) && (opening || paid != free) {
            let terms = self.terms().unwrap_or_default();
            let raise = self.may_raise(player).is_ok().then_some(Remedy::Raise);
            return Err(error!(
                Illegal,
                "a bid of {count} will not do: {terms}", "Bid one of those."
            )
            .with(raise));
        }
        self.show_cards(&staked);
        let overpaid = !ways.contains(&count) && !self.ways_to_pay().is_empty();
        let added = if opening { count } else { self.count(&raise) };
        let game = self.take_turn(player)?;
        let standing =
            Count { white: game.standing.white + added.white, red: game.standing.red + added.red };
        (game.standing, game.last) = (standing, Some(player.clone()));
        game.pot.extend(staked);
        let seat = game.seat_mut(player)?;
        (seat.matched, seat.moved) = (standing, true);
        let (cards, raise) = (self.squares(&paid), self.squares(&raise));
        self.emit(Event::BidMade { player: player.clone(), cards, raise, standing });
        if overpaid {
            self.emit(Event::Overpaid { player: player.clone(), owed });
        }
        Ok(())
    }

    /// All of the `free` cards, as a payment and a raise.
    fn stake_all(&mut self, player: &Holder, free: &Cards, raise: bool) -> Result<(Cards, Cards)> {
        let stake = match self.earlier.stake.take() {
            Some(stake) => stake,
            None if raise => {
                self.may_raise(player)?;
                let terms = self.terms().unwrap_or_default();
                self.readings(player, free).into_iter().next().ok_or_else(|| {
                    let all_in = Next::GoAllIn(player.as_str().to_owned());
                    error!(Illegal, "nothing would be left to raise by: {terms}", all_in)
                })?
            }
            None => (free.clone(), Cards::new()),
        };
        Ok(self.seen.stake.insert(stake).clone())
    }

    pub fn fold(&mut self, player: &Name) -> Result<()> {
        let game = self.take_turn(&player.holder())?;
        if game.is_opening() {
            return Err(error!(Illegal, "the first bidder cannot fold", "They bid one card.")
                .with(self.likeliest_moves()));
        }
        game.last = Some(player.holder());
        game.seat_mut(&player.holder())?.stance = Stance::Out;
        self.emit(Event::Folded { player: player.clone() });
        Ok(())
    }

    fn take_turn(&mut self, player: &Holder) -> Result<&mut Game> {
        self.not_out_of_turn(player)?;
        self.game_at(self.bidding()?.phase)
    }
}
