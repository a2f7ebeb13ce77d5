//! Who may see what. It is decided here, once: reports are made from a copy of the campaign that
//! no longer holds the secrets, so no format can let one slip.

use crate::base::Result;
use crate::base::names::means_table;
use crate::campaign::{Campaign, CardId, Holder, Moment, Name};
use std::collections::HashSet;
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
    face_down: HashSet<CardId>,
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
    pub fn new(campaign: Campaign, viewer: Viewer) -> Self {
        let mut view = Self { campaign, viewer, face_down: HashSet::new() };
        if view.viewer != Viewer::Gm {
            view.hide_cards();
            view.hide_the_rest();
        }
        view
    }

    /// A player also knows what is on the cards with their own mark, wherever those have gone.
    fn hide_cards(&mut self) {
        let Self { campaign, viewer, face_down } = self;
        let (open, never_left) = (campaign.rules.open_cards, campaign.never_left_the_others());
        for (id, card) in &mut campaign.cards {
            let is_face_up = open && (card.played || !never_left.contains(id));
            if !is_face_up && !viewer.sees(&card.holder) {
                face_down.insert(*id);
                if !viewer.sees(&card.origin) {
                    card.text.clear();
                    card.alteration.clear();
                }
            }
        }
        let hands = campaign.game.iter_mut().flat_map(|game| &mut game.hands);
        hands
            .filter(|hand| !viewer.sees(&hand.holder))
            .for_each(|hand| hand.cards.fill("?".to_owned()));
    }

    fn hide_the_rest(&mut self) {
        let Self { campaign, viewer, .. } = self;
        campaign.number_notes();
        let Campaign { seed, prepared, town, crises, pacts, story, .. } = campaign;
        seed.clear();
        prepared.clear();
        town.retain(|_, entry| !entry.hidden);
        town.values_mut().for_each(|entry| entry.secret.clear());
        crises.values_mut().for_each(|crisis| crisis.secret.clear());
        pacts.retain(|_, pact| !pact.secret || pact.between.iter().any(|party| viewer.sees(party)));
        story.retain(|_, entry| match &entry.moment {
            Moment::Note { secret, .. } => !secret,
            Moment::PactMade { pact } | Moment::PactSettled { pact } => pacts.contains_key(pact),
            // Named one by one, so that a new kind is not public by default.
            Moment::Joined { .. }
            | Moment::Retired { .. }
            | Moment::BecameOther { .. }
            | Moment::BecameHuman { .. }
            | Moment::CrisisOpened { .. }
            | Moment::CrisisGrew { .. }
            | Moment::CrisisHeld { .. }
            | Moment::CrisisResolved { .. }
            | Moment::CardsPassed { .. }
            | Moment::Learned { .. }
            | Moment::GameWon { .. }
            | Moment::Scene { .. }
            | Moment::RuleVoted { .. }
            | Moment::Bargained { .. }
            | Moment::TownFell {}
            | Moment::TownHeld { .. } => true,
        });
    }

    pub fn is_the_gms(&self) -> bool {
        self.viewer == Viewer::Gm
    }

    /// Whose cards the viewer plays.
    pub fn own_hand(&self) -> Option<Holder> {
        match &self.viewer {
            Viewer::Gm => Some(Holder::Others),
            Viewer::Table => None,
            Viewer::Player(name) => Some(name.holder()),
        }
    }

    /// Whether all that `holder` has is shown, the hand that they were dealt included.
    pub fn sees(&self, holder: &Holder) -> bool {
        self.viewer.sees(holder)
    }

    /// Whether a card is listed among its holder's, or only counted.
    pub fn sees_card(&self, id: CardId) -> bool {
        !self.face_down.contains(&id)
    }
}

impl Deref for View {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}
