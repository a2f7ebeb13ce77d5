//! The ways in which The Game ends.

use super::state::no_game;
use super::{Game, Governs, Phase};
use crate::base::text::listed;
use crate::base::{Next, Remedy, Result};
use crate::campaign::{Cards, Event, Holder, Passing, Play, Square};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Showdown,
    Recorded,
    TooFewIn,
    NoDealRule,
    NoWinRule,
}

/// A share of the pot that does not go to the winner.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub taker: Holder,
    pub cards: Vec<Square>,
}

impl Play {
    pub fn showdown(&mut self, winner: &Holder, splits: &[(Holder, Cards)]) -> Result<()> {
        let has_a_winner = self.is_governed(Governs::Win);
        let game = self.game_at(Phase::Showdown).map_err(|error| {
            error
                .with_hint("If the table played without the tool, say which cards were in the pot.")
                .with([Next::RecordGame])
        })?;
        if !has_a_winner {
            return self.forfeit(Ending::NoWinRule);
        }
        if !game.contenders().any(|contender| contender == *winner) {
            let still_in = listed(game.contenders(), "or");
            refuse!(Illegal, "{winner} is not in The Game any more", "The winner is {still_in}.");
        }
        self.hand_over(winner, splits, Ending::Showdown)
    }

    /// For a table that played without the tool: no bid or rule is checked.
    pub fn record_game(
        &mut self,
        pot: &Cards,
        winner: &Holder,
        splits: &[(Holder, Cards)],
    ) -> Result<()> {
        let game = self.running_game()?;
        let at_the_table: Vec<Holder> = game.parties().collect();
        self.all_held_by(pot, &at_the_table)?;
        self.game_at(game.phase)?.pot.extend(pot);
        self.hand_over(winner, splits, Ending::Recorded)
    }

    pub fn abandon_game(&mut self) -> Result<()> {
        let game = self.leave_game()?;
        self.emit(Event::GameAbandoned { pot: self.squares(&game.pot) });
        self.campaign.written_for_game = game.red;
        self.lapse_rules(false);
        Ok(())
    }

    pub(super) fn forfeit(&mut self, ending: Ending) -> Result<()> {
        self.hand_over(&Holder::Others, &[], ending)
    }

    fn hand_over(
        &mut self,
        winner: &Holder,
        splits: &[(Holder, Cards)],
        ending: Ending,
    ) -> Result<()> {
        let mut game = self.leave_game()?;
        for taker in splits.iter().map(|(taker, _)| taker).chain([winner]) {
            if *taker != Holder::Others {
                game.seat_mut(taker)?;
            }
        }
        let split = |(taker, cards): &(Holder, Cards)| Split {
            taker: taker.clone(),
            cards: self.squares(cards),
        };
        self.emit(Event::GameOver {
            winner: winner.clone(),
            ending,
            pot: self.count(&game.pot),
            splits: splits.iter().map(split).collect(),
        });
        for (taker, cards) in splits {
            if let Some(id) = cards.iter().find(|id| !game.pot.remove(id)) {
                refuse!(Illegal, "card {id} is not in the pot", Remedy::SeeGame);
            }
            self.pass_cards(cards, taker, Passing::Game)?;
        }
        self.pass_cards(&game.pot, winner, Passing::Game)?;
        self.campaign.game_played = true;
        self.lapse_rules(true);
        Ok(())
    }

    fn leave_game(&mut self) -> Result<Game> {
        self.still_standing()?;
        self.campaign.game.take().ok_or_else(no_game)
    }
}
