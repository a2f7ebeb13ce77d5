//! The month's course: what is pending, what may be done now, and what is likeliest next.

use super::game::Phase;
use super::{Campaign, Holder, Name, Status, Step};
use crate::base::Result;
use crate::base::text::{counted, listed};
use crate::base::words::quoted;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pending {
    Place,
    Claim,
    Game,
}

impl Campaign {
    pub fn pending(&self) -> Option<Pending> {
        if self.game.is_some() {
            Some(Pending::Game)
        } else if self.claim.is_some() {
            Some(Pending::Claim)
        } else {
            (self.unplaced > 0).then_some(Pending::Place)
        }
    }

    /// What is pending, in words.
    pub fn awaiting(&self) -> Option<String> {
        Some(match (&self.game, &self.claim) {
            (Some(game), _) => format!("The Game is at {}", game.phase.title()),
            (_, Some(claim)) => format!("the Others have a claim on {}", listed(&claim.from, "or")),
            _ if self.unplaced > 0 => {
                let doomed = self.crisis_dice().saturating_add(self.unplaced) > self.human_whites();
                let warning = if doomed { ", which will topple the town" } else { "" };
                format!("{} to place{warning}", counted(self.unplaced, "six"))
            }
            _ => return None,
        })
    }

    /// The moves that can be made now, likeliest first.
    pub fn steps(&self) -> Vec<Step> {
        let only = |steps: &[(bool, Step)]| {
            steps.iter().filter(|(open, _)| *open).map(|(_, step)| step.clone()).collect()
        };
        let waiting: Vec<_> = self.with_status(Status::Waiting).collect();
        let unready = waiting.iter().any(|player| self.wrong_hand(&player.name).is_some());
        let ready = !waiting.is_empty() && !unready;
        let has_cards = |name: &Name| self.held_by(&name.holder()).next().is_some();
        let present = self.practitioners().count();
        let can_act = self.practitioners().any(has_cards);
        let game_is_due = !self.game_played && !self.pool_rolled;
        match self.pending() {
            _ if self.fallen => Vec::new(),
            Some(Pending::Game) => self.game_steps(),
            Some(Pending::Claim) => {
                let can_take = self.claim.iter().flat_map(|claim| &claim.from).any(has_cards);
                only(&[(can_take, Step::Claim), (true, Step::Waive)])
            }
            Some(Pending::Place) => {
                only(&[(true, Step::AddCrisis), (self.crisis_dice() > 0, Step::PlaceDice)])
            }
            None if !self.started() => {
                only(&[(unready, Step::AddCards), (true, Step::AddPlayer), (ready, Step::Start)])
            }
            None => only(&[
                (ready, Step::Start),
                (game_is_due && present >= 2, Step::StartGame),
                (game_is_due && present >= 1, Step::MakePact),
                (!self.pool_rolled, Step::RollDanger),
                (can_act, Step::Act),
                (present >= 1, Step::Learn),
                (true, Step::EndMonth),
                (unready, Step::AddCards),
                (!game_is_due && present >= 1, Step::MakePact),
                (!game_is_due && present >= 2, Step::StartGame),
                (self.pool_rolled, Step::RollDanger),
            ]),
        }
    }

    fn game_steps(&self) -> Vec<Step> {
        let Some(game) = &self.game else { return Vec::new() };
        let mut steps: Vec<Step> = match game.phase {
            Phase::Ante => game.yet_to_ante().cloned().map(Step::Ante).collect(),
            Phase::Bidding | Phase::SecondBidding => {
                let turn = game.turn().map(|seat| &seat.player);
                let fold = turn.and_then(Holder::name).filter(|_| !game.is_opening());
                turn.cloned()
                    .map(Step::Bid)
                    .into_iter()
                    .chain(fold.cloned().map(Step::Fold))
                    .collect()
            }
            Phase::Rules => {
                let mut steps: Vec<Step> =
                    self.open_proposals().map(|(id, _)| Step::Vote(id)).collect();
                let deal = steps.is_empty().then_some(Step::Deal);
                let proposals = game.yet_to_propose().cloned().map(Step::Propose);
                if self.rules_suffice() {
                    steps.extend(deal.into_iter().chain(proposals));
                } else {
                    steps.extend(proposals.chain(deal));
                }
                steps
            }
            Phase::Negotiation => vec![Step::EndNegotiation, Step::Bargain],
            Phase::Showdown => vec![Step::NameWinner],
        };
        steps.extend((game.phase != Phase::Showdown).then_some(Step::RecordGame));
        steps.push(Step::AbandonGame);
        steps
    }

    /// The commands of the likeliest steps.
    pub fn next_commands(&self) -> Vec<String> {
        let last_resort = |step: &Step| {
            matches!(step, Step::RecordGame | Step::AbandonGame | Step::MakePact | Step::Learn)
        };
        let mut steps = self.steps();
        steps.retain(|step| !last_resort(step));
        steps.dedup_by_key(|step| std::mem::discriminant(step));
        let usage = |step: &Step| match step {
            Step::Act if self.crisis_dice() == 0 => "coven act PLAYER CARDS -d tough".to_owned(),
            Step::Bid(holder) if self.game.as_ref().is_some_and(|game| game.costs_nothing()) => {
                format!("coven game bid {}", quoted(holder.as_str()))
            }
            _ => step.usage(),
        };
        steps.iter().take(2).map(usage).collect()
    }

    pub(super) fn still_standing(&self) -> Result<()> {
        if self.fallen {
            refuse!(
                Over,
                "the town has fallen",
                "Read its story with `coven recap`, or go back with `coven undo`."
            );
        }
        Ok(())
    }

    pub(super) fn has_started(&self) -> Result<()> {
        if !self.started() {
            refuse!(
                NotStarted,
                "play has not started",
                "Once everybody has their cards: coven start"
            );
        }
        Ok(())
    }

    pub(super) fn under_way(&self) -> Result<()> {
        self.still_standing()?;
        self.has_started()
    }

    pub(super) fn nothing_pending(&self) -> Result<()> {
        let Some(what) = self.awaiting() else { return Ok(()) };
        let commands = self.next_commands().join("\nor: ");
        refuse!(Pending, "something else comes first: {what}", "Settle it with: {commands}")
    }

    /// Whether a roll, an action, a Game or the month's end may begin.
    pub fn free_to_play(&self) -> Result<()> {
        self.under_way()?;
        self.nothing_pending()
    }
}
