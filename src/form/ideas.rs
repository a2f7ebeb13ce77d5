//! The ideas that a text field offers.

use super::Field;
use super::field::Wanted;
use crate::campaign::game::Governs;
use crate::campaign::ideas::{Idea, IdeaSource, Topic};

/// The key under which a form learns which prepared crisis was taken.
pub const DRAFT: &str = "draft";

/// One idea for a field.
#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    /// The whole idea, to choose it by.
    pub label: String,
    pub is_prepared: bool,
    /// Using it tells everybody what is on a card.
    pub is_private: bool,
    /// What goes in the field: all of a text, or one more of its lines.
    pub text: String,
    /// The answers that it gives to other fields, by their keys.
    pub others: Vec<(&'static str, String)>,
}

impl Field {
    /// Whatever is prepared for it, then three new ideas. Another seed gives three more.
    pub fn offers(&self, source: &IdeaSource<'_>) -> Vec<Offer> {
        let Some(Wanted { topic, player, from_the_drawer }) = &self.ideas else {
            return Vec::new();
        };
        let mut ideas = source.offer(*topic, player.as_ref());
        ideas.retain(|idea| *from_the_drawer || idea.prep.is_none());
        let open_cards = source.campaign.is_some_and(|town| town.rules.open_cards);
        ideas.into_iter().map(|idea| self.offer(*topic, idea, open_cards)).collect()
    }

    fn offer(&self, topic: Topic, idea: Idea, open_cards: bool) -> Offer {
        let mut others = Vec::new();
        let text = match (idea.name, idea.about) {
            (_, Some(about)) if self.key == "about" => about,
            (Some(name), about) => {
                others.extend(about.filter(|_| topic != Topic::Town).map(|about| ("about", about)));
                name
            }
            (None, _) => idea.text.clone(),
        };
        others
            .extend(idea.place.filter(|_| topic == Topic::Crisis).map(|at| ("at", at.to_string())));
        others
            .extend(idea.prep.filter(|_| topic == Topic::Crisis).map(|id| (DRAFT, id.to_string())));
        others.extend(idea.governs.map(|governs| match governs.as_slice() {
            [] => ("governing", "neither".to_owned()),
            [Governs::Deal] => ("governing", "deal".to_owned()),
            [Governs::Win] => ("governing", "win".to_owned()),
            _ => ("governing", "both".to_owned()),
        }));
        let is_private = idea.quotes_a_card && !open_cards;
        Offer { label: idea.text, is_prepared: idea.prep.is_some(), is_private, text, others }
    }
}
