//! The month's course: what is pending, what may be done now, and what is likeliest next.

use super::game::{Phase, RuleId};
use super::{Campaign, Holder, Name, Status};
use crate::base::Result;
use crate::base::text::{counted, listed};
use crate::base::words::{self, quoted};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pending {
    Place,
    Claim,
    Game,
}

/// A move of the month that can be made now.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    AddPlayer,
    AddCards,
    Start,
    MakePact,
    StartGame,
    RollDanger,
    AddCrisis,
    PlaceDice,
    Act,
    Claim,
    Waive,
    Learn,
    EndMonth,
    Ante(Name),
    Bid(Holder),
    Fold(Name),
    Propose(Name),
    Vote(RuleId),
    Deal,
    Bargain,
    EndNegotiation,
    NameWinner,
    RecordGame,
    AbandonGame,
}

impl Step {
    /// The words that start its command, and what has to follow them.
    pub fn command(&self) -> (Vec<String>, &'static str) {
        let (start, subject, rest) = match self {
            Self::AddPlayer => ("player add", None, "NAME --white N --red N"),
            Self::AddCards => ("card add", None, "PLAYER white|red TEXT…"),
            Self::Start => ("start", None, ""),
            Self::MakePact => ("pact add", None, "TEXT --between A,B"),
            Self::StartGame => ("game start", None, ""),
            Self::RollDanger => ("danger roll", None, ""),
            Self::AddCrisis => ("crisis add", None, "NAME --dice N"),
            Self::PlaceDice => ("crisis place", None, "CRISIS N"),
            Self::Act => ("act", None, "PLAYER CARDS --crisis CRISIS"),
            Self::Claim => ("claim", None, "CARDS"),
            Self::Waive => ("claim --waive", None, ""),
            Self::Learn => ("learn", None, "PLAYER TEXT"),
            Self::EndMonth => ("month end", None, ""),
            Self::Ante(name) => ("game ante", Some(name.to_string()), "CARD"),
            Self::Bid(holder) => ("game bid", Some(holder.as_str().to_owned()), "CARDS"),
            Self::Fold(name) => ("game fold", Some(name.to_string()), ""),
            Self::Propose(name) => {
                ("game propose", Some(name.to_string()), "TEXT --governs deal,win")
            }
            Self::Vote(rule) => ("game vote", Some(rule.to_string()), "--for A,B --against C"),
            Self::Deal => ("game deal", None, ""),
            Self::Bargain => ("game bargain", None, "PLAYER --bind TEXT"),
            Self::EndNegotiation => ("game next", None, ""),
            Self::NameWinner => ("game settle", None, "--winner PLAYER"),
            Self::RecordGame => ("game settle", None, "--winner PLAYER --pot CARDS"),
            Self::AbandonGame => ("game abandon", None, ""),
        };
        (start.split(' ').map(str::to_owned).chain(subject).collect(), rest)
    }

    pub fn usage(&self) -> String {
        let (words, rest) = self.command();
        format!("coven {} {rest}", words::line(&words)).trim_end().to_owned()
    }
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
            _ if self.unplaced > 0 => format!("{} to place", counted(self.unplaced, "six")),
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
