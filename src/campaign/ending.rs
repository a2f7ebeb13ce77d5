//! How a campaign ends, and what each character has to show for it.

use super::{Campaign, Card, CardId, Colour, Event, Holder, Moment, Name, Play};
use crate::base::{Result, text};
use serde::Serialize;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Fate {
    Fell,
    Held,
}

impl Campaign {
    /// Nothing, while the campaign goes on.
    pub fn fate(&self) -> Option<Fate> {
        self.fallen.then_some(Fate::Fell).or(self.held.then_some(Fate::Held))
    }

    pub fn is_over(&self) -> bool {
        self.fate().is_some()
    }

    /// The magic that `player` set out to learn, which is still with the Others.
    pub fn sought_by(&self, player: &Name) -> Vec<(CardId, &Card)> {
        let never_left = self.never_left_the_others();
        let theirs = self
            .cards
            .iter()
            .filter(|(id, card)| card.origin.is(player) && never_left.contains(id));
        theirs.map(|(id, card)| (*id, card)).collect()
    }

    /// The cards with `player`'s mark that they once held, and somebody else holds now.
    pub fn lost_by(&self, player: &Name) -> Vec<(CardId, &Card)> {
        let never_left = self.never_left_the_others();
        let gone =
            self.cards.iter().filter(|(_, card)| card.origin.is(player) && !card.holder.is(player));
        gone.filter(|(id, _)| !never_left.contains(id)).map(|(id, card)| (*id, card)).collect()
    }

    /// The red cards that were written for the Others to hold, and that no player ever has.
    pub fn never_left_the_others(&self) -> HashSet<CardId> {
        let (mut learned, mut passed) = (HashSet::new(), HashSet::<CardId>::new());
        for entry in self.story.values() {
            match &entry.moment {
                Moment::Learned { card, .. } => drop(learned.insert(*card)),
                Moment::CardsPassed { cards, .. } => passed.extend(cards),
                _ => {}
            }
        }
        let reds = self.held_by(&Holder::Others).filter(|(_, card)| card.colour == Colour::Red);
        let written =
            reds.filter(|(id, card)| card.origin == Holder::Others || learned.contains(id));
        written.map(|(id, _)| id).filter(|id| !passed.contains(id)).collect()
    }
}

impl Play {
    pub fn end(&mut self, why: Option<&str>) -> Result<()> {
        self.free_to_play()?;
        let why = text::clean(why.unwrap_or_default())?;
        self.campaign.held = true;
        self.emit(Event::TownHeld { why });
        Ok(())
    }
}
