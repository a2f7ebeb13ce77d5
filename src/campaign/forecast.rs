//! The exact chance that the town falls if nobody does anything about it.

use super::Campaign;
use crate::base::{Result, limits};
use crate::dice::{ALL_BUT_CERTAIN, Spread};
use serde::Serialize;

const SIX: f64 = 1.0 / 6.0;

#[derive(Debug, Serialize)]
pub struct Forecast {
    pub months: Vec<MonthRisk>,
    /// The dice that each month end is taken to add.
    pub monthly_dice: u32,
}

#[derive(Debug, Serialize)]
pub struct MonthRisk {
    pub month: u32,
    pub fallen_by: f64,
}

impl Campaign {
    /// Nothing is resolved, so the town has fallen by a month just when all the sixes up to then
    /// are too many. Their number is a sum of binomials.
    pub fn forecast(&self, months: u32, danger: u32) -> Result<Forecast> {
        self.has_started()?;
        let monthly_dice = self.month_end_dice() + limits::POOL.check(danger)?;
        let first_month = self.month.saturating_add(self.pool_rolled.into());
        let first_pool = self.pool + if self.pool_rolled { monthly_dice } else { 0 };

        let mut carried = Spread::certain(0);
        let mut fallen_by = 0.0;
        let risk = |passed: u32| {
            if fallen_by < ALL_BUT_CERTAIN && self.rules.sixes_leave {
                // A die shows one six at most, and has had a try each month since it came.
                let six_in = |tries: u32| 1.0 - (1.0 - SIX).powf(tries.into());
                if passed > 0 {
                    carried = carried.plus(&Spread::binomial(monthly_dice, six_in(passed)));
                }
                fallen_by = self
                    .toppled_by(&carried.plus(&Spread::binomial(first_pool, six_in(passed + 1))));
            } else if fallen_by < ALL_BUT_CERTAIN {
                carried = carried.plus(&Spread::binomial(first_pool + passed * monthly_dice, SIX));
                fallen_by = self.toppled_by(&carried);
            }
            MonthRisk { month: first_month.saturating_add(passed), fallen_by }
        };
        Ok(Forecast { months: (0..months).map(risk).collect(), monthly_dice })
    }

    /// That the next roll topples the town: this month's, or next month's if that is made.
    pub fn next_roll_risk(&self) -> Option<f64> {
        let forecast = self.forecast(1, 0).ok().filter(|_| !self.fallen)?;
        forecast.months.first().map(|month| month.fallen_by)
    }

    pub(super) fn risk_of_rolling_now(&self) -> f64 {
        self.toppled_by(&Spread::binomial(self.pool, SIX))
    }

    /// That so many more sixes, with the unplaced ones, are more than the town can bear.
    fn toppled_by(&self, sixes: &Spread) -> f64 {
        let room =
            self.human_whites().checked_sub(self.crisis_dice().saturating_add(self.unplaced));
        room.filter(|_| !self.fallen).map_or(1.0, |room| sixes.above(room as usize))
    }
}
