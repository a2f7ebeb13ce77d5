//! Ideas for when the table goes blank, from tables woven with the campaign. They change nothing,
//! and never use the campaign's dice.

mod draw;
mod entry;
mod invent;
mod kinds;
mod material;
mod phrase;
mod tables;

pub use kinds::{Kind, Topic};
pub use tables::{Tables, Unchecked};

use super::game::Governs;
use super::{Campaign, Name, PrepId, PrepKind, TownId};
use crate::dice::Key;
use draw::Draw;
use material::Material;
use serde::Serialize;

/// How many new ideas a text field is offered.
const OFFERED: usize = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Idea {
    pub text: String,
    /// The two halves of a place, a person or a town.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// Of a rule for The Game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub governs: Option<Vec<Governs>>,
    /// Not every player may know what is on that card.
    pub quotes_a_card: bool,
    /// The place of the town that it names.
    #[serde(skip)]
    pub place: Option<TownId>,
    /// Its number in the drawer, if the GM prepared it.
    #[serde(skip)]
    pub prep: Option<PrepId>,
}

/// The same tables, campaign and seed give the same ones.
pub struct IdeaSource<'a> {
    pub tables: &'a Tables,
    pub campaign: Option<&'a Campaign>,
    pub seed: &'a str,
}

impl IdeaSource<'_> {
    /// Fewer than `count`, if the tables run out.
    pub fn ideas(&self, kind: &str, player: Option<&Name>, count: usize) -> Vec<Idea> {
        self.draw(&self.material()).ideas(kind, player, count)
    }

    /// As [`Self::ideas`], where the campaign is a player's view of `whole`. What is hidden there
    /// is not offered as new either.
    pub fn ideas_beside(
        &self,
        whole: &Campaign,
        kind: &str,
        player: Option<&Name>,
        count: usize,
    ) -> Vec<Idea> {
        let material = Material { written: Material::of(whole).written, ..self.material() };
        self.draw(&material).ideas(kind, player, count)
    }

    /// For a text field: whatever is prepared for it, then three new ideas.
    pub fn offer(&self, topic: Topic, player: Option<&Name>) -> Vec<Idea> {
        let mut ideas = self.prepared(topic, player);
        let lacks = |what| self.campaign.is_some_and(|campaign| !campaign.is_governed(what));
        // Without a rule for each of these, the Others take the pot.
        let table = match topic {
            Topic::Rule if lacks(Governs::Deal) => "rule.deal",
            Topic::Rule if lacks(Governs::Win) => "rule.win",
            _ => topic.into(),
        };
        let material = self.material();
        let mut draw = self.draw(&material);
        // Two draws from one table could give one entry twice, with other names in it.
        let is_the_topic = table == <&str>::from(topic);
        let first = draw.ideas(table, player, if is_the_topic { OFFERED } else { 1 });
        let rest = draw.ideas(topic.into(), player, OFFERED - first.len());
        ideas.extend(first.into_iter().chain(rest));
        ideas
    }

    fn prepared(&self, topic: Topic, player: Option<&Name>) -> Vec<Idea> {
        let (campaign, kind) = match (self.campaign, topic) {
            (Some(campaign), Topic::Crisis) => (campaign, PrepKind::Crisis),
            (Some(campaign), Topic::Red) => (campaign, PrepKind::Red),
            _ => return Vec::new(),
        };
        let drafts = campaign.prepared_for(kind, player).into_iter();
        drafts
            .map(|(id, draft)| Idea {
                text: draft.text.clone(),
                place: draft.at,
                prep: Some(id),
                ..Idea::default()
            })
            .collect()
    }

    fn material(&self) -> Material {
        self.campaign.map(Material::of).unwrap_or_default()
    }

    fn draw<'a>(&'a self, material: &'a Material) -> Draw<'a> {
        Draw::new(self.tables, material, Key::new(self.seed).stream(0))
    }
}
