//! The danger pool, its roll, and the fall of the town.

use super::{Campaign, Colour, Event, Name, Play, Status};
use crate::base::text::{self, counted};
use crate::base::{Remedy, Result, limits};
use crate::dice::{Compare, Face};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// Why dice enter or leave the pool.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Players,
    RedCards,
    Chaos,
    Learning,
    Whims,
    Sixes,
    HumanPlayers,
    OtherPlayers,
    OthersCards,
    OpenCrises,
}

/// One line of a change to the pool: `count` of `cause` move it by `dice`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub cause: Cause,
    pub count: u32,
    pub dice: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RealSixes {
    Count(u32),
    Faces(Vec<Face>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DangerRoll {
    pub dice: u32,
    pub sixes: Option<u32>,
    pub faces: Option<Vec<Face>>,
    pub real: bool,
    /// That the sixes, once placed, topple the town.
    pub fall_chance: f64,
}

impl Cause {
    pub fn of(self, count: u32) -> Share {
        let each = match self {
            Self::Players | Self::OtherPlayers => 2,
            Self::Whims | Self::Sixes => -1,
            _ => 1,
        };
        Share { cause: self, count, dice: each * i64::from(count) }
    }
}

impl Campaign {
    pub fn human_whites(&self) -> u32 {
        let humans = self.with_status(Status::InPlay).filter(|player| !player.other);
        let humans: HashSet<&Name> = humans.map(|player| &player.name).collect();
        let whites = self.cards.values().filter(|card| card.colour == Colour::White);
        whites.filter(|card| card.holder.name().is_some_and(|name| humans.contains(name))).count()
            as u32
    }

    /// From 0, with no crisis, to 1 at the fall.
    pub fn nearness_of_fall(&self) -> f64 {
        f64::from(self.crisis_dice()) / f64::from(self.falls_at())
    }

    /// Whether the crises are enough to topple the town.
    pub fn is_overrun(&self) -> bool {
        self.crisis_dice() >= self.falls_at()
    }

    /// The crisis dice that would topple the town.
    pub fn falls_at(&self) -> u32 {
        self.human_whites() + 1
    }
}

impl Play {
    pub(super) fn change_pool(&mut self, shares: &[Share]) -> Result<()> {
        let causes: Vec<Share> = shares.iter().copied().filter(|share| share.count > 0).collect();
        if !causes.is_empty() {
            let (from, to) = self.move_pool(causes.iter().map(|share| share.dice).sum())?;
            self.emit(Event::PoolChanged { from, to, causes });
        }
        Ok(())
    }

    fn move_pool(&mut self, by: i64) -> Result<(u32, u32)> {
        let from = self.pool;
        self.campaign.pool = limits::POOL.check(i64::from(from).saturating_add(by).max(0))?;
        Ok((from, self.pool))
    }

    pub fn adjust_pool(&mut self, by: i64, why: Option<&str>) -> Result<()> {
        self.under_way()?;
        let why = why.map(text::clean).transpose()?;
        let (from, to) = self.move_pool(by)?;
        if from != to {
            self.emit(Event::PoolAdjusted { from, to, why });
        }
        Ok(())
    }

    pub fn roll_danger(&mut self, mut given: Option<RealSixes>) -> Result<()> {
        self.free_to_play()?;
        let (dice, real) = (self.pool, given.is_some());
        if let Some(fell) = self.earlier.sixes.take() {
            given = Some(match fell {
                RealSixes::Faces(faces) if faces.len() != dice as usize => {
                    RealSixes::Count(Compare::Sixes.score(&faces))
                }
                fell => fell,
            });
            self.pass_over_earlier_roll();
        }
        let pool = counted(dice, "die");
        let of_faces = |faces: Vec<Face>| (Some(Compare::Sixes.score(&faces)), Some(faces));
        let (sixes, faces) = match given {
            Some(RealSixes::Count(sixes)) if sixes <= dice => (Some(sixes), None),
            Some(RealSixes::Count(sixes)) => {
                refuse!(
                    Invalid,
                    "{pool} cannot show {sixes} sixes",
                    "Give a number from 0 to {dice}."
                )
            }
            Some(RealSixes::Faces(faces)) if faces.len() == dice as usize => of_faces(faces),
            Some(RealSixes::Faces(faces)) => {
                let given = counted(faces.len(), "face");
                refuse!(
                    Invalid,
                    "the pool is {pool}, and you gave {given}",
                    "Give them all, or just the count of sixes.",
                    Remedy::GiveSixes { dice }
                )
            }
            None if dice == 0 => of_faces(Vec::new()),
            None if self.awaits_real_dice() => refuse!(
                RollNeeded,
                "this table rolls real dice: pick up {pool}",
                Remedy::GiveSixes { dice }
            ),
            None => self.chance().map_or((None, None), |mut stream| of_faces(stream.roll(dice))),
        };
        let fall_chance = self.risk_of_rolling_now();
        self.seen.sixes = faces.clone().map(RealSixes::Faces).or(sixes.map(RealSixes::Count));
        self.emit(Event::DangerRolled(DangerRoll { dice, sixes, faces, real, fall_chance }));
        let Some(sixes) = sixes else { return Ok(()) };
        (self.campaign.unplaced, self.campaign.pool_rolled) = (sixes, true);
        self.change_pool(&[Cause::Sixes.of(if self.rules.sixes_leave { sixes } else { 0 })])
    }

    pub(super) fn check_fall(&mut self) {
        if self.is_overrun() {
            let (crisis_dice, human_whites) = (self.crisis_dice(), self.human_whites());
            (self.campaign.fallen, self.campaign.unplaced, self.campaign.claim) = (true, 0, None);
            self.emit(Event::TownFell { crisis_dice, human_whites });
        }
    }
}
