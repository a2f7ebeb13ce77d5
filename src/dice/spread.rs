//! The chances of each value of a whole number, computed rather than sampled.

/// Tails under this are dropped, which keeps 10,000 dice to a few thousand values. All that is
/// dropped in one calculation stays far under the 1e-9 that the odds promise.
const NEGLIGIBLE: f64 = 1e-22;

/// As near to 1 as a chance gets that is not a certainty.
pub const ALL_BUT_CERTAIN: f64 = 1.0 - f64::EPSILON;

/// `chance`, which is 0 only if the thing cannot happen, and 1 only if it cannot fail to.
pub fn never_rounded_off(chance: f64, can_happen: bool, can_fail: bool) -> f64 {
    match (can_happen, can_fail) {
        (false, _) => 0.0,
        (_, false) => 1.0,
        _ => chance.clamp(NEGLIGIBLE, ALL_BUT_CERTAIN),
    }
}

pub struct Spread {
    /// The least and the most that can happen, dropped tails included.
    bounds: (usize, usize),
    lowest: usize,
    chances: Vec<f64>,
}

impl Spread {
    /// `chances` are those of `lowest`, `lowest + 1` and so on.
    pub fn new(lowest: usize, mut chances: Vec<f64>) -> Self {
        let bounds = (lowest, lowest + chances.len().saturating_sub(1));
        let matters = |chance: &f64| *chance > NEGLIGIBLE;
        chances.truncate(chances.iter().rposition(matters).map_or(0, |last| last + 1));
        let skipped = chances.iter().position(matters).unwrap_or(0);
        chances.drain(..skipped);
        Self { bounds, lowest: lowest + skipped, chances }
    }

    pub fn certain(value: usize) -> Self {
        Self::new(value, vec![1.0])
    }

    /// How many of `tries` succeed, each with `chance`, which is strictly between 0 and 1.
    pub fn binomial(tries: u32, chance: f64) -> Self {
        // Outward from the likeliest count, because the chance of none at all underflows.
        let likeliest = ((f64::from(tries) * chance).round() as u32).min(tries);
        let step_up = |k: u32| f64::from(tries - k) / f64::from(k + 1) * chance / (1.0 - chance);
        let outward = |weight: &mut f64, step: f64| {
            *weight *= step;
            (*weight > NEGLIGIBLE).then_some(*weight)
        };
        let down = (0..likeliest).rev().map(|k| 1.0 / step_up(k));
        let mut weights: Vec<f64> = down.scan(1.0, outward).collect();
        let lowest = likeliest as usize - weights.len();
        weights.reverse();
        weights.push(1.0);
        weights.extend((likeliest..tries).map(step_up).scan(1.0, outward));
        let total: f64 = weights.iter().sum();
        let chances = weights.iter().map(|weight| weight / total).collect();
        Self { bounds: (0, tries as usize), ..Self::new(lowest, chances) }
    }

    /// The sum of this number and an independent one.
    pub fn plus(&self, other: &Self) -> Self {
        let mut sums = vec![0.0; self.chances.len() + other.chances.len()];
        for (shift, mine) in self.chances.iter().enumerate() {
            let shifted = sums.get_mut(shift..).unwrap_or_default();
            for (sum, theirs) in shifted.iter_mut().zip(&other.chances) {
                *sum += mine * theirs;
            }
        }
        let bounds = (self.bounds.0 + other.bounds.0, self.bounds.1 + other.bounds.1);
        Self { bounds, ..Self::new(self.lowest + other.lowest, sums) }
    }

    /// The sum of `count` independent copies.
    pub fn times(&self, count: u32) -> Self {
        if count == 0 {
            return Self::certain(0);
        }
        let half = self.times(count / 2);
        let doubled = half.plus(&half);
        if count % 2 == 1 { doubled.plus(self) } else { doubled }
    }

    /// The chance of more than `most`.
    pub fn above(&self, most: usize) -> f64 {
        let within = (most + 1).saturating_sub(self.lowest);
        let sum = |skipped: usize| {
            self.chances.iter().skip(skipped).fold(0.0, |sum, chance| sum + chance)
        };
        never_rounded_off(sum(within) / sum(0), self.bounds.1 > most, self.bounds.0 <= most)
    }

    pub fn of(&self, value: usize) -> f64 {
        value.checked_sub(self.lowest).and_then(|at| self.chances.get(at)).map_or(0.0, |c| *c)
    }

    /// The chance of each of [`Self::values`].
    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    pub fn values(&self) -> std::ops::Range<usize> {
        self.lowest..self.lowest + self.chances.len()
    }
}
