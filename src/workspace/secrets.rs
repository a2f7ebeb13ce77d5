//! Who may see what. It is decided here, once: reports are made from a copy of the campaign that
//! no longer holds the secrets, so no format can let one slip.

use crate::base::Result;
use crate::base::names::means_table;
use crate::campaign::{Campaign, Holder, Moment, Name};
use std::ops::Deref;

#[derive(Debug, Clone, PartialEq)]
pub enum Viewer {
    Gm,
    Table,
    Player(Name),
}

pub struct View {
    campaign: Campaign,
    viewer: Viewer,
}

impl Viewer {
    /// From `--as`.
    pub fn named(campaign: &Campaign, typed: Option<&str>) -> Result<Self> {
        match typed {
            None => Ok(Self::Gm),
            Some(typed) if means_table(typed) => Ok(Self::Table),
            Some(typed) => campaign.find_player(typed).map(Self::Player),
        }
    }

    fn sees(&self, holder: &Holder) -> bool {
        match self {
            Self::Gm => true,
            Self::Table => false,
            Self::Player(name) => holder.is(name),
        }
    }
}

impl View {
    pub fn new(mut campaign: Campaign, viewer: Viewer) -> Self {
        if viewer != Viewer::Gm {
            campaign.seed.clear();
            campaign
                .story
                .retain(|_, entry| !matches!(entry.moment, Moment::Note { secret: true, .. }));
            campaign.crises.values_mut().for_each(|crisis| crisis.secret.clear());
            campaign
                .cards
                .values_mut()
                .filter(|card| !viewer.sees(&card.holder))
                .for_each(|card| card.text.clear());
            let hands = campaign.game.iter_mut().flat_map(|game| &mut game.hands);
            hands
                .filter(|hand| !viewer.sees(&hand.holder))
                .for_each(|hand| hand.cards.fill("?".to_owned()));
        }
        Self { campaign, viewer }
    }

    /// Whose cards the viewer plays.
    pub fn own_hand(&self) -> Option<Holder> {
        match &self.viewer {
            Viewer::Gm => Some(Holder::Others),
            Viewer::Table => None,
            Viewer::Player(name) => Some(name.holder()),
        }
    }

    /// Whether `holder`'s cards are listed, or only counted.
    pub fn sees(&self, holder: &Holder) -> bool {
        self.viewer.sees(holder)
    }
}

impl Deref for View {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}
