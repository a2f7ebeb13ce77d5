//! What the two games have in common: a state, and one way to make a move in it.

use crate::base::Result;
use crate::campaign::{self, Campaign};
use crate::card_game::{self, Event, Match};
use crate::dice::Dice;
use crate::store::{Document, Logged};

pub trait Game: Document {
    type Move;

    /// A refusal uses the state up, so that nothing half done can be saved.
    fn apply(self, chosen: &Self::Move, dice: Dice) -> Result<Applied<Self>>;

    /// Takes out of a past step what whoever asks for it may not know.
    fn keep_secrets(&self, _step: &mut Logged<Self>) {}
}

pub struct Applied<G: Game> {
    pub state: G,
    pub events: Vec<G::Event>,
    pub made: G::Made,
}

/// What `moves` would lead to, as far as that can be known without a roll or a shuffle.
pub fn preview<G: Game>(state: &G, moves: &[G::Move]) -> Result<(G, Vec<G::Event>)> {
    moves.iter().try_fold((state.clone(), Vec::new()), |(state, mut events), chosen| {
        let applied = state.apply(chosen, Dice::Preview)?;
        events.extend(applied.events);
        Ok((applied.state, events))
    })
}

impl Game for Campaign {
    type Move = campaign::Move;

    fn apply(self, chosen: &Self::Move, dice: Dice) -> Result<Applied<Self>> {
        let played = Campaign::apply(self, chosen, dice)?;
        Ok(Applied { state: played.campaign, events: played.events, made: played.made })
    }
}

impl Game for Match {
    type Move = card_game::Record;

    fn apply(mut self, chosen: &Self::Move, dice: Dice) -> Result<Applied<Self>> {
        let events = self.play(chosen, dice == Dice::Preview)?;
        Ok(Applied { state: self, events, made: chosen.clone() })
    }

    /// Among people who share a match, what each has picked or answered is their own.
    fn keep_secrets(&self, step: &mut Logged<Self>) {
        if !self.score_pad {
            // The lines of a hand edit may be anybody's picks.
            step.diff.hide_lines();
        }
        let change = &mut step.change;
        // The events of an answer say as much of it as everybody may know.
        let is_private = matches!(change.events.first(), Some(Event::RitePicked { .. }))
            || matches!(change.moves.first(), Some(card_game::Record::Choose { .. }));
        if is_private && self.is_shared() {
            // Nobody else may see which Rite the command named.
            change.command = change.command.split(' ').take(2).collect::<Vec<_>>().join(" ");
            change.events.iter_mut().for_each(Event::hide_pick);
            change.moves.clear();
        }
    }
}
