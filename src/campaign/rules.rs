//! The house rules of a campaign.

use super::{Event, Play};
use crate::base::Result;
use crate::base::house_rules::{HouseRule, HouseRules};
use crate::dice::Compare;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU16;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub hand: NonZeroU16,
    pub dice: Roller,
    pub compare: Compare,
    pub per_player: PerPlayer,
    pub sixes_leave: bool,
    pub whims_spent: bool,
    pub raising: bool,
    pub rules_persist: bool,
    pub open_cards: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Roller {
    Tool,
    Real,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PerPlayer {
    Present,
    Acting,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            hand: NonZeroU16::MIN.saturating_add(24),
            dice: Roller::Tool,
            compare: Compare::Sum,
            per_player: PerPlayer::Present,
            sixes_leave: true,
            whims_spent: true,
            raising: true,
            rules_persist: true,
            open_cards: false,
        }
    }
}

impl HouseRules for Rules {
    const ALL: &'static [HouseRule] = &[
        HouseRule { key: "hand", values: "a number from 1", meaning: "cards to enter play with" },
        HouseRule { key: "dice", values: "tool or real", meaning: "who rolls" },
        HouseRule {
            key: "compare",
            values: "sum, successes, sixes or highest",
            meaning: "how dice score",
        },
        HouseRule {
            key: "per_player",
            values: "present or acting",
            meaning: "who adds opposing dice",
        },
        HouseRule { key: "sixes_leave", values: "true or false", meaning: "sixes leave the pool" },
        HouseRule { key: "whims_spent", values: "true or false", meaning: "whims leave the pool" },
        HouseRule { key: "raising", values: "true or false", meaning: "a bid may be raised" },
        HouseRule { key: "rules_persist", values: "true or false", meaning: "voted rules last" },
        HouseRule { key: "open_cards", values: "true or false", meaning: "cards lie face up" },
    ];
}

impl Play {
    pub fn set_house_rule(&mut self, setting: &str) -> Result<()> {
        self.still_standing()?;
        let before = self.rules;
        self.campaign.rules.set(setting)?;
        let after = self.rules;
        for (key, from, to) in after.changes_from(&before) {
            self.emit(Event::HouseRuleSet { key, from, to });
        }
        Ok(())
    }
}
