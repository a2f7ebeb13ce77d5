//! The whole campaign, in the shape in which its file holds it.

use super::claim::Claim;
use super::game::{Game, GameRule, RuleId};
use super::notes::LastNote;
use super::player::PlayerId;
use super::story::{Entry, EntryId};
use super::{
    Card, CardId, Crisis, CrisisId, Holder, Name, Numbering, Pact, PactId, Player, PrepId,
    Prepared, Rules, Series, TownEntry, TownId,
};
use crate::base::{Numbered, Result, is_default, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    pub name: String,
    /// 0 until play starts.
    pub month: u32,
    pub pool: u32,
    pub unplaced: u32,
    pub pool_rolled: bool,
    pub game_played: bool,
    pub fallen: bool,
    /// The GM has ended the campaign with the town still standing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: bool,
    pub seed: String,
    /// The position of the dice: the tool's next roll uses this stream of the seed.
    pub rolls: u32,
    pub next_card: u32,
    /// The red cards written for a Game that was abandoned, which the next one reuses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub written_for_game: Vec<CardId>,
    #[serde(default)]
    pub rules: Rules,
    #[serde(default)]
    pub players: Numbered<PlayerId, Player>,
    #[serde(default)]
    pub town: Numbered<TownId, TownEntry>,
    #[serde(default)]
    pub prepared: Numbered<PrepId, Prepared>,
    #[serde(default)]
    pub crises: Numbered<CrisisId, Crisis>,
    #[serde(default)]
    pub pacts: Numbered<PactId, Pact>,
    #[serde(default)]
    pub game_rules: Numbered<RuleId, GameRule>,
    #[serde(default)]
    pub cards: Numbered<CardId, Card>,
    #[serde(default)]
    pub story: Numbered<EntryId, Entry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim: Option<Claim>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<Game>,
    /// The highest number of each series that has been taken away, and so is not given again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub used_numbers: BTreeMap<Series, u32>,
    #[serde(skip)]
    pub numbering: Numbering,
    #[serde(skip)]
    pub(super) last_note: LastNote,
}

impl Campaign {
    pub fn new(name: &str, seed: &str, rules: Rules) -> Result<Self> {
        text::within_limit(seed)?;
        let name = text::one_line(name, "the campaign's name")?;
        Ok(Self { name, seed: seed.to_owned(), rules, next_card: 1, ..Self::default() })
    }

    pub fn started(&self) -> bool {
        self.month > 0
    }

    /// Visits every mention of a player outside the list of players, with its table and number.
    pub(super) fn mentions(&mut self, mut visit: impl FnMut(&str, u32, &mut Name)) {
        for (id, card) in &mut self.cards {
            let names = [&mut card.origin, &mut card.holder].map(Holder::name_mut);
            names.into_iter().flatten().for_each(|name| visit("cards", id.0, name));
        }
        for (id, pact) in &mut self.pacts {
            let names = pact.between.iter_mut().filter_map(Holder::name_mut);
            names.for_each(|name| visit("pacts", id.0, name));
        }
        for (id, rule) in &mut self.game_rules {
            visit("game_rules", id.0, &mut rule.by);
        }
        for (id, draft) in &mut self.prepared {
            draft.player.iter_mut().for_each(|name| visit("prepared", id.0, name));
        }
        for (id, entry) in &mut self.story {
            entry.moment.names_mut().into_iter().for_each(|name| visit("story", id.0, name));
        }
        for name in self.claim.iter_mut().flat_map(|claim| &mut claim.from) {
            visit("claim", 0, name);
        }
        for name in self.game.iter_mut().flat_map(Game::names_mut) {
            visit("game", 0, name);
        }
    }
}
