//! The month's course: what is pending, what may be done now, and what is likeliest next.

use super::game::Phase;
use super::{Campaign, Fate, Holder, Name, PrepKind, Status};
use crate::base::text::{counted, listed};
use crate::base::{Next, Remedy, Result, Stored};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pending {
    Place,
    Claim,
    Game,
}

/// How far a month has come. It only guides: any part may be skipped or done again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stage {
    Meeting,
    Game,
    Danger,
    Scenes,
}

impl Campaign {
    pub fn stage(&self) -> Stage {
        match self.pending() {
            Some(Pending::Game) => Stage::Game,
            Some(Pending::Place) => Stage::Danger,
            _ if self.pool_rolled => Stage::Scenes,
            _ if self.game_played => Stage::Danger,
            _ => Stage::Meeting,
        }
    }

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
                let doomed = self.crisis_dice().saturating_add(self.unplaced) >= self.falls_at();
                let warning = if doomed { ", which will topple the town" } else { "" };
                format!("{} to place{warning}", counted(self.unplaced, "six"))
            }
            _ => return None,
        })
    }

    /// The moves that can be made now, likeliest first.
    pub fn open_moves(&self) -> Vec<Next> {
        let waiting: Vec<_> = self.with_status(Status::Waiting).collect();
        let unready = waiting.iter().any(|player| self.wrong_hand(&player.name).is_some());
        let ready = !waiting.is_empty() && !unready;
        let has_cards = |name: &Name| self.held_by(&name.holder()).next().is_some();
        let present = self.practitioners().count();

        let start_game = || Next::StartGame {
            from_the_drawer: !self.prepared_for(PrepKind::Red, None).is_empty(),
        };
        let game_is_due = !self.game_played && !self.pool_rolled;
        match self.pending() {
            _ if self.is_over() => Vec::new(),
            Some(Pending::Game) => self.game_moves(),
            Some(Pending::Claim) => {
                let can_take = self.claim.iter().flat_map(|claim| &claim.from).any(has_cards);
                only(&[(can_take, Next::Claim), (true, Next::Waive)])
            }
            Some(Pending::Place) => {
                only(&[(true, Next::AddCrisis), (self.crisis_dice() > 0, Next::PlaceDice)])
            }
            None if !self.started() => {
                only(&[(unready, Next::AddCards), (true, Next::AddPlayer), (ready, Next::Start)])
            }
            None => only(&[
                (ready, Next::Start),
                (game_is_due && present >= 2, start_game()),
                (game_is_due && present >= 1, Next::MakePact),
                (!self.pool_rolled, Next::RollDanger),
                (
                    present >= 1,
                    if self.crisis_dice() > 0 { Next::FaceCrisis } else { Next::TryTask },
                ),
                (present >= 1, Next::Learn),
                (true, Next::EndMonth),
                (unready, Next::AddCards),
                (!game_is_due && present >= 1, Next::MakePact),
                (!game_is_due && present >= 2, start_game()),
                (self.pool_rolled, Next::RollDanger),
            ]),
        }
    }

    fn game_moves(&self) -> Vec<Next> {
        let Some(game) = &self.game else { return Vec::new() };
        let mut steps: Vec<Next> = match game.phase {
            Phase::Ante => game.yet_to_ante().map(|name| Next::Ante(name.to_string())).collect(),
            Phase::Bidding | Phase::SecondBidding => {
                let Some(player) = game.turn().map(|seat| &seat.player) else { return Vec::new() };
                let (who, owes) = (|| player.as_str().to_owned(), !game.costs_nothing());
                let can_pay = !self.ways_to_pay().is_empty();
                only(&[
                    (!owes, Next::Stay(who())),
                    (owes && can_pay, Next::Bid(who())),
                    (owes && !can_pay, Next::GoAllIn(who())),
                    (*player != Holder::Others && !game.is_opening(), Next::Fold(who())),
                    (owes && can_pay && !game.is_opening(), Next::GoAllIn(who())),
                ])
            }
            Phase::Rules => {
                let mut steps: Vec<Next> =
                    self.open_proposals().map(|(id, _)| Next::Vote(id.0)).collect();
                let deal = steps.is_empty().then_some(Next::Deal);
                let proposals = game.yet_to_propose().map(|name| Next::Propose(name.to_string()));
                if self.rules_suffice() {
                    steps.extend(deal.into_iter().chain(proposals));
                } else {
                    steps.extend(proposals.chain(deal));
                }
                steps
            }
            Phase::Negotiation => vec![Next::EndNegotiation, Next::Bargain],
            Phase::Showdown => vec![Next::NameWinner],
        };
        steps.extend((game.phase != Phase::Showdown).then_some(Next::RecordGame));
        steps.push(Next::AbandonGame);
        steps
    }

    /// The two likeliest moves, of different kinds.
    pub fn likeliest_moves(&self) -> Vec<Next> {
        let last_resort = |step: &Next| {
            matches!(step, Next::RecordGame | Next::AbandonGame | Next::MakePact | Next::Learn)
        };
        let mut steps = self.open_moves();
        steps.retain(|step| !last_resort(step));
        steps.dedup_by_key(|step| std::mem::discriminant(step));
        steps.truncate(2);
        steps
    }

    pub fn still_standing(&self) -> Result<()> {
        let why = match self.fate() {
            None => return Ok(()),
            Some(Fate::Fell) => "the town has fallen",
            Some(Fate::Held) => "the campaign has ended, and the town held",
        };
        refuse!(Over, "{why}", Remedy::ReadStory, Remedy::Undo(Stored::Campaign, 1))
    }

    pub fn has_started(&self) -> Result<()> {
        if !self.started() {
            refuse!(
                NotStarted,
                "play has not started",
                "It starts once everybody has their cards.",
                Next::Start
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
        Err(error!(Pending, "something else comes first: {what}").with(self.likeliest_moves()))
    }

    /// Whether a roll, an action, a Game or the month's end may begin.
    pub fn free_to_play(&self) -> Result<()> {
        self.under_way()?;
        self.nothing_pending()
    }
}

fn only(moves: &[(bool, Next)]) -> Vec<Next> {
    moves.iter().filter(|(open, _)| *open).map(|(_, next)| next.clone()).collect()
}
