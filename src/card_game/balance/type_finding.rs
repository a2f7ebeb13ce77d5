//! The verdict on a type, from the wins of a bot that forces it.

use super::standard::{SURELY, Verdict};
use crate::card_game::simulation::Z;
use crate::card_game::{Share, Type};
use std::ops::RangeInclusive;

/// A fair type wins between these multiples of a seat's share: 15% to 35% among four.
const TYPES: (f64, f64) = (0.6, 1.4);

#[derive(Debug, Clone)]
pub struct TypeFinding {
    pub kind: Type,
    pub wins: Share,
    pub players: usize,
    /// The verdicts of its own Rites, in whose place it had ordinary ones.
    pub replaced_rites: Vec<Verdict>,
}

impl TypeFinding {
    pub fn fair(&self) -> RangeInclusive<f64> {
        TYPES.0 / self.players as f64..=TYPES.1 / self.players as f64
    }

    fn interval(&self) -> Option<(f64, f64)> {
        self.wins
            .rate()
            .zip(self.wins.margin())
            .map(|(rate, margin)| (rate - margin, rate + margin))
    }

    pub(super) fn is_in_doubt(&self) -> bool {
        let fair = self.fair();
        self.interval().is_some_and(|(least, most)| fair.contains(&least) != fair.contains(&most))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.by_its_wins().filter(|_| !self.is_withheld())
    }

    /// By how many standard errors its wins are past the limit of that verdict.
    fn errors_past(&self, verdict: Verdict) -> Option<f64> {
        let (rate, fair) = (self.wins.rate()?, self.fair());
        let past = if verdict == Verdict::Dead { fair.start() - rate } else { rate - fair.end() };
        Some(past * Z / self.wins.margin()?)
    }

    /// It has no verdict, and another seed might well give it this one.
    pub fn is_nearly(&self, verdict: Verdict) -> bool {
        self.by_its_wins().is_none() && self.errors_past(verdict) > Some(-1.0)
    }

    pub fn is_only_just_named(&self) -> bool {
        self.verdict().and_then(|its| self.errors_past(its)).is_some_and(|errors| errors < SURELY)
    }

    /// Its wins get no verdict if it may be weak only for want of its dominant Rites, or strong
    /// only for want of its dead ones.
    pub fn is_withheld(&self) -> bool {
        self.by_its_wins().is_some_and(|its| self.replaced_rites.iter().any(|rites| *rites != its))
    }

    fn by_its_wins(&self) -> Option<Verdict> {
        let ((least, most), fair) = (self.interval()?, self.fair());
        (most < *fair.start())
            .then_some(Verdict::Dead)
            .or((least > *fair.end()).then_some(Verdict::Dominant))
    }
}

#[test]
fn a_type_at_its_limit_is_neither_plainly_fair_nor_plainly_dead() {
    let said = |hits: u64| {
        let (kind, wins) = ("Lamp".to_owned().into(), Share { hits, tries: 2400 });
        let found = TypeFinding { kind, wins, players: 4, replaced_rites: vec![] };
        (found.verdict().is_some(), found.is_only_just_named(), found.is_nearly(Verdict::Dead))
    };
    // The limit is 360 wins, and a standard error about 17.
    assert_eq!(said(280), (true, false, false));
    assert_eq!(said(320), (true, true, false));
    assert_eq!(said(350), (false, false, true));
    assert_eq!(said(400), (false, false, false));
}
