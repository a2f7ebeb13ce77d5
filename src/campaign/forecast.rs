//! The exact chance that the town falls, month by month.

use super::{Campaign, Cause, CrisisId};
use crate::base::{Result, limits};
use crate::dice::{ALL_BUT_CERTAIN, Spread, never_rounded_off};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

const SIX: f64 = 1.0 / 6.0;

/// A future less likely than this is dropped. At the limits, all that is dropped comes to under 1e-10.
const NEGLIGIBLE: f64 = 1e-19;

#[derive(Serialize)]
pub struct Forecast {
    pub months: Vec<MonthRisk>,
    /// The dice that each month end is taken to add.
    pub monthly_dice: u32,
    /// The crisis dice that the players are taken to clear before each roll.
    pub resolve: u32,
}

#[derive(Serialize)]
pub struct MonthRisk {
    pub month: u32,
    pub fallen_by: f64,
}

/// What a forecast starts from.
#[derive(Clone, Copy)]
struct Prospects {
    /// At the first roll.
    pool: u32,
    monthly_dice: u32,
    /// With the unplaced sixes.
    crisis_dice: u32,
    whites: u32,
    sixes_leave: bool,
}

impl Campaign {
    /// Each month's red cards add `danger` dice, and the players clear `resolve` before each roll.
    /// Only that takes long, and calls `progress` with each month that is done.
    pub fn forecast(
        &self,
        months: u32,
        danger: u32,
        resolve: u32,
        progress: &dyn Fn(u64),
    ) -> Result<Forecast> {
        self.has_started()?;
        // A fallen town still answers, as it did in release 1; one that held has no future to chart.
        if self.held {
            self.still_standing()?;
        }
        let prospects = self.prospects(self.month_end_dice() + limits::POOL.check(danger)?);
        let chances = if self.fallen || prospects.crisis_dice > prospects.whites {
            vec![1.0; months as usize]
        } else if resolve == 0 {
            prospects.left_alone(months)
        } else {
            limits::RESOLVED_POOL.check(prospects.largest_pool(months)).map_err(|error| {
                error.with_hint("Look fewer months ahead, expect less danger, or resolve nothing.")
            })?;
            prospects.resolving(months, resolve, progress)
        };
        let first_month = self.month.saturating_add(self.pool_rolled.into());
        let risk = |(passed, fallen_by)| MonthRisk {
            month: first_month.saturating_add(passed),
            fallen_by,
        };
        let months = (0..).zip(chances).map(risk).collect();
        Ok(Forecast { months, monthly_dice: prospects.monthly_dice, resolve })
    }

    /// The chance that the next roll topples the town: this month's, or next month's if that is made.
    pub fn next_roll_risk(&self) -> Option<f64> {
        let prospects = self.prospects(self.month_end_dice());
        (self.started() && !self.is_over()).then(|| prospects.first_roll())
    }

    /// As [`Self::next_roll_risk`] would be, were that crisis beaten now.
    pub fn risk_if_beaten(&self, crisis: CrisisId) -> Option<f64> {
        let dice = self.open_crisis(crisis).ok().filter(|_| !self.is_over())?.dice;
        // Nor would it add its die at the month's end.
        let its_die = Cause::OpenCrises.of(1).dice as u32;
        let mut prospects = self.prospects(self.month_end_dice().saturating_sub(its_die));
        prospects.crisis_dice = prospects.crisis_dice.saturating_sub(dice);
        Some(prospects.first_roll())
    }

    pub(super) fn risk_of_rolling_now(&self) -> f64 {
        self.prospects(0).first_roll()
    }

    fn prospects(&self, monthly_dice: u32) -> Prospects {
        Prospects {
            pool: self.pool + if self.pool_rolled { monthly_dice } else { 0 },
            monthly_dice,
            crisis_dice: self.crisis_dice().saturating_add(self.unplaced),
            whites: self.human_whites(),
            sixes_leave: self.rules.sixes_leave,
        }
    }
}

impl Prospects {
    fn first_roll(self) -> f64 {
        self.toppled_by(&Spread::binomial(self.pool, SIX))
    }

    /// The chance that so many more sixes are more than the town can bear.
    fn toppled_by(self, sixes: &Spread) -> f64 {
        self.whites.checked_sub(self.crisis_dice).map_or(1.0, |room| sixes.above(room as usize))
    }

    /// Nothing is resolved, so the town has fallen by a month just when all the sixes up to then
    /// are too many. Their number is a sum of binomials.
    fn left_alone(self, months: u32) -> Vec<f64> {
        let Self { pool, monthly_dice, .. } = self;
        let mut carried = Spread::certain(0);
        let mut fallen_by = 0.0;
        let risk = |passed: u32| {
            if fallen_by < ALL_BUT_CERTAIN && self.sixes_leave {
                // A die shows one six at most, and has had a try each month since it came.
                let six_in = |tries: u32| 1.0 - (1.0 - SIX).powf(tries.into());
                if passed > 0 {
                    carried = carried.plus(&Spread::binomial(monthly_dice, six_in(passed)));
                }
                fallen_by =
                    self.toppled_by(&carried.plus(&Spread::binomial(pool, six_in(passed + 1))));
            } else if fallen_by < ALL_BUT_CERTAIN {
                carried = carried.plus(&Spread::binomial(pool + passed * monthly_dice, SIX));
                fallen_by = self.toppled_by(&carried);
            }
            fallen_by
        };
        (0..months).map(risk).collect()
    }

    /// The most dice that any month is expected to roll.
    fn largest_pool(self, months: u32) -> u64 {
        let staying = if self.sixes_leave { 1.0 - SIX } else { 1.0 };
        let next = |pool: &f64| Some(pool * staying + f64::from(self.monthly_dice));
        let pools = std::iter::successors(Some(f64::from(self.pool)), next);
        pools.take(months as usize).fold(0.0, f64::max).round() as u64
    }

    /// Clearing stops at no dice, so the order of the sixes matters, and every pair of a pool and
    /// a number of crisis dice has to be followed.
    fn resolving(self, months: u32, resolve: u32, progress: &dyn Fn(u64)) -> Vec<f64> {
        let (whites, resolve) = (self.whites as usize, resolve as usize);
        let mut sixes_of = HashMap::new();
        let mut towns = Towns::new(self.sixes_leave);
        towns.add(self.pool as usize, (self.crisis_dice as usize).saturating_sub(resolve), 1.0);
        // The worst that can happen: if sixes leave, all at once; if they stay, all every month.
        let (mut worst_pool, mut worst_dice) = (self.pool as usize, self.crisis_dice as usize);
        let (mut fallen_by, mut can_fall) = (0.0, false);
        let month = |_| {
            let mut next = Towns::new(self.sixes_leave);
            for (total, row) in &towns.rows {
                let mut rolled = vec![0.0; whites + 1];
                for (dice, chance) in row.iter().enumerate().filter(|(_, c)| **c > NEGLIGIBLE) {
                    let pool = towns.pool(*total, dice);
                    let sixes =
                        sixes_of.entry(pool).or_insert_with(|| Spread::binomial(pool as u32, SIX));
                    let standing =
                        rolled.get_mut(dice + sixes.values().start..).unwrap_or_default();
                    let (borne, too_many) =
                        sixes.chances().split_at(standing.len().min(sixes.chances().len()));
                    standing
                        .iter_mut()
                        .zip(borne)
                        .for_each(|(sum, of_sixes)| *sum += chance * of_sixes);
                    fallen_by += chance * too_many.iter().sum::<f64>();
                }
                for (dice, chance) in
                    rolled.into_iter().enumerate().filter(|(_, c)| *c > NEGLIGIBLE)
                {
                    let pool = towns.pool(*total, dice) + self.monthly_dice as usize;
                    next.add(pool, dice.saturating_sub(resolve), chance);
                }
            }
            towns = next;
            progress(1);
            worst_dice = worst_dice.saturating_sub(resolve);
            can_fall |= worst_dice + worst_pool > whites;
            worst_dice += if self.sixes_leave { 0 } else { worst_pool };
            worst_pool += self.monthly_dice as usize;
            never_rounded_off(fallen_by, can_fall, true)
        };
        (0..months).map(month).collect()
    }
}

/// The chance of each pair of a pool and a number of crisis dice, for towns that still stand.
///
/// A roll only moves dice from the pool to the crises, so their total stays the same. Each row is
/// one total (or one pool, if sixes stay in it), and is indexed by the crisis dice.
struct Towns {
    rows: BTreeMap<usize, Vec<f64>>,
    sixes_leave: bool,
}

impl Towns {
    fn new(sixes_leave: bool) -> Self {
        Self { rows: BTreeMap::new(), sixes_leave }
    }

    fn add(&mut self, pool: usize, crisis_dice: usize, chance: f64) {
        let total = if self.sixes_leave { pool + crisis_dice } else { pool };
        let row = self.rows.entry(total).or_default();
        row.resize(row.len().max(crisis_dice + 1), 0.0);
        row.get_mut(crisis_dice).into_iter().for_each(|sum| *sum += chance);
    }

    fn pool(&self, total: usize, crisis_dice: usize) -> usize {
        if self.sixes_leave { total.saturating_sub(crisis_dice) } else { total }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    /// Every run of rolls, one at a time.
    fn by_every_path(town: Prospects, months: u32, resolve: u32) -> f64 {
        if months == 0 {
            return 0.0;
        }
        let left = town.crisis_dice.saturating_sub(resolve);
        let path = |sixes: u32| {
            let ways: f64 =
                (0..sixes).map(|k| f64::from(town.pool - k) / f64::from(k + 1)).product();
            let chance = ways * 5f64.powi((town.pool - sixes) as i32) / 6f64.powi(town.pool as i32);
            let pool = town.pool + town.monthly_dice - if town.sixes_leave { sixes } else { 0 };
            let next = Prospects { pool, crisis_dice: left + sixes, ..town };
            let falls = next.crisis_dice > town.whites;
            chance * if falls { 1.0 } else { by_every_path(next, months - 1, resolve) }
        };
        (0..=town.pool).map(path).sum()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn resolving_agrees_with_following_every_roll(
            pool in 0..14u32, monthly_dice in 0..5u32, crisis_dice in 0..6u32, room in 0..5u32,
            sixes_leave: bool, resolve in 0..5u32,
        ) {
            let town = Prospects { pool, monthly_dice, crisis_dice, whites: crisis_dice + room, sixes_leave };
            for (months, chance) in (1..).zip(town.resolving(4, resolve, &drop)) {
                let expected = by_every_path(town, months, resolve);
                prop_assert!((chance - expected).abs() < 1e-12, "{chance} is not {expected}");
                prop_assert_eq!(chance == 0.0, expected == 0.0);
            }
        }
    }

    #[test]
    fn resolving_nothing_is_the_plain_forecast_at_any_size() {
        for (pool, whites, sixes_leave) in
            [(250, 400, true), (4_500, 2_000, true), (250, 400, false)]
        {
            let town = Prospects { pool, monthly_dice: 30, crisis_dice: 9, whites, sixes_leave };
            for (slow, quick) in town.resolving(12, 0, &drop).into_iter().zip(town.left_alone(12)) {
                assert!((slow - quick).abs() < 1e-10, "{slow} is not {quick}");
            }
        }
    }
}
