//! The claim that follows a failure against a crisis.

use super::{Campaign, Cards, Event, Holder, Name, Passing, Play};
use crate::base::text::counted;
use crate::base::{Next, Remedy, Result};
use serde::{Deserialize, Serialize};

/// The Others may take cards from those who failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The actor, then the helpers.
    pub from: Vec<Name>,
}

impl Campaign {
    /// Those from whom the open claim may take cards.
    pub fn claimed_from(&self) -> Result<Vec<Holder>> {
        self.still_standing()?;
        self.claim.as_ref().map(|claim| claim.from.iter().map(Name::holder).collect()).ok_or_else(
            || error!(Illegal, "no claim is open", Remedy::GiveCards { to: Holder::Others.into() }),
        )
    }
}

impl Play {
    /// `text` is written on the one blank card among them.
    pub fn claim_cards(&mut self, cards: &Cards, text: Option<&str>) -> Result<()> {
        self.all_held_by(cards, &self.claimed_from()?)?;
        if cards.is_empty() {
            refuse!(
                Illegal,
                "a claim takes at least one card",
                "To take none, waive it.",
                Next::Waive
            );
        }
        if let Some(text) = text {
            let mut blanks = self.squares(cards);
            blanks.retain(|card| card.text.is_empty());
            let [blank] = blanks.as_slice() else {
                let blanks = counted(blanks.len(), "blank card");
                refuse!(
                    Illegal,
                    "a text goes on one blank card, and this claim takes {blanks}",
                    "Leave it out, and write later.",
                    Remedy::EditCard
                );
            };
            self.write_card(blank.id, text)?;
        }
        self.campaign.claim = None;
        self.pass_cards(cards, &Holder::Others, Passing::Claim)
    }

    pub fn waive_claim(&mut self) -> Result<()> {
        self.claimed_from()?;
        self.campaign.claim = None;
        self.emit(Event::ClaimWaived);
        Ok(())
    }

    pub(super) fn spare_from_claim(&mut self, retired: &Name) {
        let Some(claim) = &mut self.campaign.claim else { return };
        claim.from.retain(|name| name != retired);
        if claim.from.is_empty() {
            self.campaign.claim = None;
            self.emit(Event::ClaimWaived);
        }
    }
}
