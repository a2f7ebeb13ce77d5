//! The rules of The Game, which the practitioners propose and vote on.

use super::Phase;
use crate::base::names::find_numbered;
use crate::base::{Remedy, Result, first_repeat, next_number, text};
use crate::campaign::{Campaign, Event, Name, Play, Series};
use serde::{Deserialize, Serialize};

number!(RuleId);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameRule {
    pub status: RuleStatus,
    pub by: Name,
    #[serde(default)]
    pub governs: Vec<Governs>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum RuleStatus {
    Proposed,
    Standing,
    Failed,
    Struck,
    Lapsed,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Governs {
    Deal,
    Win,
}

impl Campaign {
    pub fn standing_rules(&self) -> impl Iterator<Item = (RuleId, &GameRule)> {
        self.rules_that_are(RuleStatus::Standing)
    }

    pub fn open_proposals(&self) -> impl Iterator<Item = (RuleId, &GameRule)> {
        self.rules_that_are(RuleStatus::Proposed)
    }

    fn rules_that_are(&self, status: RuleStatus) -> impl Iterator<Item = (RuleId, &GameRule)> {
        self.game_rules
            .iter()
            .filter(move |(_, rule)| rule.status == status)
            .map(|(id, rule)| (*id, rule))
    }

    /// By a standing rule or, for the win, by one that binds the Others.
    pub fn is_governed(&self, what: Governs) -> bool {
        let mut bargains = self.game.iter().flat_map(|game| &game.bargains);
        self.standing_rules().any(|(_, rule)| rule.governs.contains(&what))
            || (what == Governs::Win && bargains.any(|bargain| bargain.governs_win))
    }

    pub fn rules_suffice(&self) -> bool {
        self.is_governed(Governs::Deal) && self.is_governed(Governs::Win)
    }

    pub fn find_rule(&self, typed: &str) -> Result<RuleId> {
        let live = self.open_proposals().chain(self.standing_rules());
        find_numbered("rule", typed, live.map(|(id, rule)| (rule.text.as_str(), id)))
    }
}

impl Play {
    /// `passed` is the result, where the table has already voted.
    pub fn propose(
        &mut self,
        by: &Name,
        text: &str,
        governs: &[Governs],
        passed: Option<bool>,
    ) -> Result<()> {
        let seat = self.game_at(Phase::Rules)?.seat_mut(&by.holder())?;
        if std::mem::replace(&mut seat.moved, true) {
            refuse!(Illegal, "{by} has proposed a rule already", "Each practitioner proposes one.");
        }
        let text = text::required(text, "the rule")?;
        let governs: Vec<Governs> = [Governs::Deal, Governs::Win]
            .into_iter()
            .filter(|what| governs.contains(what))
            .collect();
        let new = GameRule {
            status: RuleStatus::Proposed,
            by: by.clone(),
            governs: governs.clone(),
            text: text.clone(),
        };
        let rule = self.number(Series::Rule, next_number(&self.game_rules));
        self.campaign.game_rules.insert(rule, new);
        self.emit(Event::RuleProposed { rule, by: by.clone(), text, governs });
        passed.map_or(Ok(()), |passed| self.decide(rule, passed, None))
    }

    /// `on_tie` is what the Others decide.
    pub fn vote(
        &mut self,
        rule: RuleId,
        ayes: &[Name],
        noes: &[Name],
        on_tie: Option<bool>,
    ) -> Result<()> {
        let game = self.game_at(Phase::Rules)?;
        for voter in ayes.iter().chain(noes) {
            game.seat_mut(&voter.holder())?;
        }
        if let Some(voter) = first_repeat(ayes.iter().chain(noes)) {
            refuse!(Illegal, "{voter} votes twice", "Name each voter once.");
        }
        self.rule_among(rule, &[RuleStatus::Proposed])?;
        let (ayes, noes) = (ayes.len() as u32, noes.len() as u32);
        let Some(passed) = (if ayes == noes { on_tie } else { Some(ayes > noes) }) else {
            refuse!(
                VoteTied,
                "the vote is tied {ayes} to {noes}, so the Others decide",
                Remedy::BreakTie
            );
        };
        self.decide(rule, passed, Some((ayes, noes)))
    }

    fn decide(&mut self, rule: RuleId, passed: bool, votes: Option<(u32, u32)>) -> Result<()> {
        let status = if passed { RuleStatus::Standing } else { RuleStatus::Failed };
        let text = self.move_rule(rule, &[RuleStatus::Proposed], status)?;
        self.emit(Event::RuleDecided { rule, text, passed, votes });
        Ok(())
    }

    pub fn strike(&mut self, rule: RuleId) -> Result<()> {
        self.still_standing()?;
        let text = self.move_rule(
            rule,
            &[RuleStatus::Proposed, RuleStatus::Standing],
            RuleStatus::Struck,
        )?;
        self.emit(Event::RuleStruck { rule, text });
        Ok(())
    }

    fn move_rule(&mut self, id: RuleId, from: &[RuleStatus], to: RuleStatus) -> Result<String> {
        let rule = self.rule_among(id, from)?;
        rule.status = to;
        Ok(rule.text.clone())
    }

    fn rule_among(&mut self, id: RuleId, statuses: &[RuleStatus]) -> Result<&mut GameRule> {
        let Some(rule) = self.campaign.game_rules.get_mut(&id) else {
            refuse!(NotFound, "there is no rule {id}", Remedy::SeeGame);
        };
        if !statuses.contains(&rule.status) {
            let status = rule.status;
            refuse!(Illegal, "rule {id} has been decided ({status})", Remedy::SeeGame);
        }
        Ok(rule)
    }

    /// Drops open proposals and, `between_games` where rules do not persist, the passed ones.
    pub(super) fn lapse_rules(&mut self, between_games: bool) {
        let passed_too = between_games && !self.rules.rules_persist;
        let mut rules = Vec::new();
        for (id, rule) in &mut self.campaign.game_rules {
            if rule.status == RuleStatus::Proposed
                || (passed_too && rule.status == RuleStatus::Standing)
            {
                rule.status = RuleStatus::Lapsed;
                rules.push(*id);
            }
        }
        if !rules.is_empty() {
            self.emit(Event::RulesLapsed { rules });
        }
    }
}
