//! Many games between bots, counted. Each game has its own stream of the seed and every tally is
//! a whole number, so the number of threads changes no result.

use super::bots::Bot;
use super::games::Games;
use super::{Ending, Move, Rarity, RiteId, Rules, Seat, Set, Table};
use crate::base::{Result, limits};
use rayon::prelude::*;
use std::ops::{AddAssign, Range};

/// Games between two reports of progress.
const BATCH: u32 = 200;
pub const TRIAL_GAMES: u32 = 200;
/// How far a card's win rate may stray from its rarity's before it is dead or dominant.
const OUTLIER: f64 = 0.08;
/// A larger ritual is counted as this.
const BIGGEST_COUNTED: u32 = 9_999;
/// Standard errors in a 95% margin.
pub(super) const Z: f64 = 1.96;

pub struct Simulation<'a> {
    pub set: &'a Set,
    pub rules: Rules,
    /// One a seat.
    pub bots: &'a [Bot],
    pub seed: &'a str,
    pub games: u32,
    /// Each game's packs use no design more often than its copies.
    pub from_box: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Share {
    pub hits: u64,
    pub tries: u64,
}

#[derive(Debug, Clone, Default)]
pub struct Results {
    pub games: u64,
    pub decisions: u64,
    won_on_points: u64,
    /// How many games ended in each round.
    last_rounds: Vec<u64>,
    /// How many games had a biggest ritual of each size.
    biggest_rituals: Vec<u64>,
    /// Of the games in which somebody got half way, those won by somebody who was not leading then.
    pub comebacks: Share,
    wins_by_order: Vec<u64>,
    wins_by_seat: Vec<u64>,
    cards: Vec<CardResults>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct CardResults {
    picks: u64,
    pick_sum: u64,
    pick_squares: u64,
    /// Of the players who drew it in a game, those who won.
    pub won_when_drawn: Share,
}

impl Share {
    pub fn rate(self) -> Option<f64> {
        (self.tries > 0).then(|| self.hits as f64 / self.tries as f64)
    }

    /// Half of the 95% interval (Agresti and Coull's, which does not vanish at 0% or 100%).
    pub fn margin(self) -> Option<f64> {
        let tries = self.tries as f64 + Z * Z;
        let rate = (self.hits as f64 + Z * Z / 2.0) / tries;
        (self.tries > 0).then(|| Z * (rate * (1.0 - rate) / tries).sqrt())
    }
}

impl AddAssign for Share {
    fn add_assign(&mut self, more: Self) {
        self.hits += more.hits;
        self.tries += more.tries;
    }
}

impl From<bool> for Share {
    fn from(hit: bool) -> Self {
        Self { hits: hit.into(), tries: 1 }
    }
}

impl CardResults {
    /// 1 for a pack's first pick, 10 for its last.
    pub fn average_pick(&self) -> Option<f64> {
        (self.picks > 0).then(|| self.pick_sum as f64 / self.picks as f64)
    }

    pub fn pick_margin(&self) -> Option<f64> {
        let (mean, picks) = (self.average_pick()?, self.picks as f64);
        let variance = (self.pick_squares as f64 / picks - mean * mean).max(0.0);
        (self.picks > 1).then(|| Z * (variance / (picks - 1.0)).sqrt())
    }

    /// How far its win rate is from `mean`, if that is too far, and more than chance explains.
    pub fn strays_from(&self, mean: f64) -> Option<f64> {
        let (off, margin) = (self.won_when_drawn.rate()? - mean, self.won_when_drawn.margin()?);
        (off.abs() > OUTLIER.max(2.0 * margin)).then_some(off)
    }
}

impl Results {
    fn share(&self, hits: u64) -> Share {
        Share { hits, tries: self.games }
    }

    pub fn won_on_points(&self) -> Share {
        self.share(self.won_on_points)
    }

    pub fn wins_by_order(&self) -> impl Iterator<Item = Share> {
        self.wins_by_order.iter().map(|wins| self.share(*wins))
    }

    pub fn wins_by_seat(&self) -> impl Iterator<Item = Share> {
        self.wins_by_seat.iter().map(|wins| self.share(*wins))
    }

    /// The round by which `percent` of the games had ended.
    pub fn rounds_for(&self, percent: u64) -> usize {
        percentile(&self.last_rounds, percent)
    }

    pub fn median_biggest_ritual(&self) -> usize {
        percentile(&self.biggest_rituals, 50)
    }

    pub fn card(&self, rite: RiteId) -> CardResults {
        self.cards.get(rite.place()).copied().unwrap_or_default()
    }

    /// The mean, over a rarity's designs, of their win rates when drawn.
    pub fn mean_win_rate(&self, set: &Set, rarity: Rarity) -> f64 {
        let rates: Vec<f64> = set
            .of_rarity(rarity)
            .filter_map(|id| self.card(RiteId(id)).won_when_drawn.rate())
            .collect();
        rates.iter().sum::<f64>() / rates.len().max(1) as f64
    }

    fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.decisions += other.decisions;
        self.won_on_points += other.won_on_points;
        self.comebacks += other.comebacks;
        let lists = [
            (&mut self.last_rounds, other.last_rounds),
            (&mut self.biggest_rituals, other.biggest_rituals),
            (&mut self.wins_by_order, other.wins_by_order),
            (&mut self.wins_by_seat, other.wins_by_seat),
        ];
        for (sums, more) in lists {
            more.into_iter().enumerate().for_each(|(at, count)| add(sums, at, count));
        }
        self.cards.resize(self.cards.len().max(other.cards.len()), CardResults::default());
        for (sum, more) in self.cards.iter_mut().zip(other.cards) {
            sum.picks += more.picks;
            sum.pick_sum += more.pick_sum;
            sum.pick_squares += more.pick_squares;
            sum.won_when_drawn += more.won_when_drawn;
        }
        self
    }

    fn count_pick(&mut self, rite: RiteId, pick: u64) {
        if let Some(card) = self.cards.get_mut(rite.place()) {
            card.picks += 1;
            card.pick_sum += pick;
            card.pick_squares += pick * pick;
        }
    }

    fn count_ending(&mut self, table: &Table<'_>, half_way_leader: Option<Seat>) {
        let Some((winner, ending)) = table.board.end else { return };
        self.games += 1;
        self.won_on_points += u64::from(ending == Ending::Points);
        add(&mut self.last_rounds, table.round as usize, 1);
        add(&mut self.biggest_rituals, table.biggest_ritual.min(BIGGEST_COUNTED) as usize, 1);
        half_way_leader.into_iter().for_each(|leader| self.comebacks += (leader != winner).into());
        for seat in table.board.seats() {
            let won = u64::from(seat == winner);
            add(&mut self.wins_by_seat, seat.place(), won);
            add(&mut self.wins_by_order, table.board.place_in_order(seat), won);
            let drawn = table.drawn_by(seat);
            for (at, rite) in drawn.iter().enumerate() {
                let first_copy = !drawn.get(..at).unwrap_or_default().contains(rite);
                if let Some(card) = self.cards.get_mut(rite.place()).filter(|_| first_copy) {
                    card.won_when_drawn.hits += won;
                    card.won_when_drawn.tries += 1;
                }
            }
        }
    }
}

fn add(sums: &mut Vec<u64>, at: usize, count: u64) {
    sums.resize(sums.len().max(at + 1), 0);
    sums.iter_mut().skip(at).take(1).for_each(|sum| *sum += count);
}

/// The least value that `percent` of the games did not pass, from how many games had each.
fn percentile(counts: &[u64], percent: u64) -> usize {
    let (games, mut so_far) = (counts.iter().sum::<u64>(), 0);
    let reached = counts.iter().position(|count| {
        so_far += count;
        so_far * 100 >= games * percent
    });
    reached.unwrap_or(0)
}

impl Simulation<'_> {
    /// `progress` is told of each batch of games that is done.
    pub fn run(&self, progress: impl Fn(u32) + Sync) -> Result<Results> {
        limits::GAMES.check(self.games)?;
        let games =
            Games::new(self.set, self.bots.len(), self.rules, self.seed)?.with_box(self.from_box);
        games.simulate(self.bots, 0..self.games, progress)
    }
}

impl Set {
    /// Four, or as many as it has Ingredients for.
    pub fn usual_players(&self) -> usize {
        self.ingredient_cards().count().clamp(2, 4)
    }

    /// Enough games to see how long one lasts. They are always the same ones, so that no two
    /// commands advise different targets.
    pub fn trial_games(&self, players: usize, rules: Rules) -> Result<Results> {
        let games = Games::new(self, players, rules, "check")?;
        games.simulate(&vec![Bot::Greedy; players], 0..TRIAL_GAMES, |_| {})
    }
}

impl Games<'_> {
    pub(super) fn simulate(
        &self,
        bots: &[Bot],
        games: Range<u32>,
        progress: impl Fn(u32) + Sync,
    ) -> Result<Results> {
        let blank = || Results {
            cards: vec![CardResults::default(); self.set.rites.len()],
            ..Results::default()
        };
        let batch = |mut results: Results, first: u32| {
            let batch = first..games.end.min(first + BATCH);
            for game in batch.clone() {
                let (mut table, mut chance) = self.deal(game)?;
                let (half_way, mut leader) =
                    (u32::from(table.board.rules.target.get()).div_ceil(2), None);
                self.play_out(&mut table, bots, &mut chance, |table, step| {
                    results.decisions += 1;
                    if let Move::Pick(rite) = step {
                        results.count_pick(*rite, 11 - table.sight(table.turn).pack.len() as u64);
                    } else {
                        leader = leader.or_else(|| {
                            table.board.seats().find(|seat| table.board.points[*seat] >= half_way)
                        });
                    }
                    Ok(())
                })?;
                // A game may be won from below half way in one stroke.
                let winner = table.board.end.filter(|(_, ending)| *ending == Ending::Points);
                results.count_ending(&table, leader.or(winner.map(|(seat, _)| seat)));
            }
            progress(batch.len() as u32);
            Ok(results)
        };
        let batches = games.clone().into_par_iter().step_by(BATCH as usize);
        batches.try_fold(blank, batch).try_reduce(Results::default, |a, b| Ok(a.merged(b)))
    }
}
