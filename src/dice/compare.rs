//! The four ways to score a handful of dice, and the odds of one handful against another.

use super::spread::never_rounded_off;
use super::{Face, Spread};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Compare {
    #[default]
    Sum,
    Successes,
    Sixes,
    Highest,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Odds {
    pub win: f64,
    pub tie: f64,
    pub lose: f64,
}

impl Compare {
    pub fn score(self, faces: &[Face]) -> u32 {
        let pips = faces.iter().map(|face| face.pips());
        match self {
            Self::Sum => pips.sum(),
            Self::Successes => pips.filter(|pips| *pips >= 4).count() as u32,
            Self::Sixes => pips.filter(|pips| *pips == 6).count() as u32,
            Self::Highest => pips.max().unwrap_or(0),
        }
    }

    /// What a side's score is, in words.
    pub fn measure(self) -> &'static str {
        match self {
            Self::Sum => "the sum of the dice",
            Self::Successes => "the count of 4s, 5s and 6s",
            Self::Sixes => "the count of sixes",
            Self::Highest => "the best die",
        }
    }

    pub fn possible(self, dice: u32) -> RangeInclusive<u32> {
        match self {
            Self::Sum => dice..=dice * 6,
            Self::Successes | Self::Sixes => 0..=dice,
            Self::Highest => dice.min(1)..=dice.min(1) * 6,
        }
    }

    fn spread(self, dice: u32) -> Spread {
        match self {
            _ if dice == 0 => Spread::certain(0),
            Self::Sum => Spread::new(1, vec![1.0 / 6.0; 6]).times(dice),
            Self::Successes => Spread::binomial(dice, 0.5),
            Self::Sixes => Spread::binomial(dice, 1.0 / 6.0),
            Self::Highest => {
                let at_most = |pips: u8| (f64::from(pips) / 6.0).powf(dice.into());
                Spread::new(1, (1..=6).map(|pips| at_most(pips) - at_most(pips - 1)).collect())
            }
        }
    }

    pub fn odds(self, dice: u32, against: u32) -> Odds {
        let (mine, theirs) = (self.spread(dice), self.spread(against));
        let (my, their) = (mine.values(), theirs.values());
        let (mut win, mut tie, mut lose) = (0.0, 0.0, 0.0);
        let (mut mine_lower, mut theirs_lower) = (0.0, 0.0);
        for score in my.start.min(their.start)..my.end.max(their.end) {
            let (mine, theirs) = (mine.of(score), theirs.of(score));
            win += mine * theirs_lower;
            tie += mine * theirs;
            lose += theirs * mine_lower;
            mine_lower += mine;
            theirs_lower += theirs;
        }
        let all = win + tie + lose;
        let ((my_least, my_most), (least, most)) =
            (self.possible(dice).into_inner(), self.possible(against).into_inner());
        let (can_win, can_lose) = (my_most > least, most > my_least);
        let can_tie = my_most >= least && most >= my_least;
        Odds {
            win: never_rounded_off(win / all, can_win, can_tie || can_lose),
            tie: never_rounded_off(tie / all, can_tie, can_win || can_lose),
            lose: never_rounded_off(lose / all, can_lose, can_win || can_tie),
        }
    }
}
