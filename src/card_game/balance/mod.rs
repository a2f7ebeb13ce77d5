//! Judging a set by experiment, and tuning it. `docs/balance.md` gives the method.

mod findings;
mod ladder;
mod mending;
mod rewording;
mod standard;
mod trials;
mod tune;
mod type_finding;
mod usage;

pub use findings::{Findings, Problem};
pub use standard::Verdict;
pub use tune::{AtALimit, Tuned};
pub use type_finding::TypeFinding;

use super::bots::Bot;
use super::games::Games;
use super::{Card, Rules, Set, Share, Type};
use crate::base::{Result, limits};
use standard::Standard;
use trials::{Laboratory, Worths};

/// Games to play for each design, and the fewest and most for a set, unless a number is given.
const GAMES_A_DESIGN: usize = 900;
const GAMES: (usize, usize) = (60_000, 400_000);
/// The games are spent in so many rounds. After the first few, a round tries only the cards whose
/// verdict is still in doubt.
const ROUNDS: u32 = 12;
const ROUNDS_FOR_ALL: u32 = 4;
/// At first, a card is in doubt within so many standard errors of a limit.
const DOUBT: f64 = 2.0;
/// How often the cards that swamp all others are taken out, and the rest tried afresh.
const MOST_RESTARTS: u32 = 2;
/// Of a set with more types, the commonest are judged.
const MOST_TYPES: usize = 12;
/// The games that are watched, and those for each type, are this share of all.
const WATCHED: u32 = 100;

#[derive(Clone, Copy)]
pub struct Balance<'a> {
    pub players: usize,
    pub rules: Rules,
    pub seed: &'a str,
    /// The games to spend on the cards.
    pub games: u32,
    /// As many again may go to cards that seem past a limit, and are not surely so.
    pub may_go_on: bool,
    /// Is told of each batch of games that is done.
    pub progress: &'a (dyn Fn(u32) + Sync),
}

impl Balance<'_> {
    pub fn usual_games(set: &Set) -> u32 {
        (GAMES_A_DESIGN * (set.rites.len() + set.ingredients.len())).clamp(GAMES.0, GAMES.1) as u32
    }

    pub fn judge(&self, set: &Set) -> Result<Findings> {
        self.judge_changes(set, &[])
    }

    /// The `changed` cards were unfair or nearly so, so they are tried until they surely are or are not.
    fn judge_changes(&self, set: &Set, changed: &[Card]) -> Result<Findings> {
        limits::GAMES.check(self.games)?;
        let games = Games::new(set, self.players, self.rules, self.seed)?;
        let usage = usage::watch(&games, self.players, self.watched(), self.progress)?;
        let pace = set.trial_games(self.players, self.rules)?;

        let (mut calmed, mut swamping) = (set.clone(), Vec::new());
        let mut restarts = 0;
        let mut worths = loop {
            let (worths, swamps) = self.weigh_cards(&calmed, changed, restarts < MOST_RESTARTS)?;
            if swamps.is_empty() {
                break worths;
            }
            for card in swamps {
                usage.stand_in_for(card, &mut calmed);
                swamping.push((card, worths.of(card)));
            }
            restarts += 1;
        };
        let standard = Standard::of(&calmed, &worths);
        swamping.iter().for_each(|(card, worth)| worths.replace(*card, *worth));
        let swamping: Vec<Card> = swamping.into_iter().map(|(card, _)| card).collect();
        let verdict = |card: Card| match swamping.contains(&card) {
            true => Some(Verdict::Dominant),
            false => standard.verdict(set, card, worths.of(card)),
        };
        // A type is not to be blamed for a card that is named itself.
        for card in set.cards().filter(|card| verdict(*card).is_some()) {
            usage.stand_in_for(card, &mut calmed);
        }
        let named = |card: Card| verdict(card).filter(|it| it.can_be_said_of(set, card));
        let mut types = self.force_types(&calmed)?;
        for found in &mut types {
            let its_rites = set.rite_ids().filter(|id| set[*id].is(&found.kind));
            found.replaced_rites = its_rites.map(Card::Rite).filter_map(named).collect();
        }
        Ok(Findings::new(set, worths, standard, swamping, usage, types, pace))
    }

    fn watched(&self) -> u32 {
        (self.games / WATCHED).max(self.games.min(300))
    }

    /// Stops early if it `may_restart` and finds cards that swamp the rest, which it then gives.
    /// Beside an Ingredient that wins by itself, every other card would look dead.
    fn weigh_cards(
        &self,
        set: &Set,
        changed: &[Card],
        may_restart: bool,
    ) -> Result<(Worths, Vec<Card>)> {
        let with_blanks = Laboratory::with_blanks(set);
        let mut laboratory = Laboratory::new(set, &with_blanks, self)?;
        let mut worths = Worths::default();
        let mut wanted: Vec<Card> = set.cards().collect();
        for round in 1..=if self.may_go_on { 2 * ROUNDS } else { ROUNDS } {
            laboratory.try_cards(&wanted, self.games / ROUNDS, &mut worths)?;
            let standard = Standard::of(set, &worths);
            let swamps: Vec<Card> =
                set.cards().filter(|card| standard.swamps(set, *card, worths.of(*card))).collect();
            if may_restart && round <= ROUNDS_FOR_ALL && !swamps.is_empty() {
                return Ok((worths, swamps));
            }
            if round >= ROUNDS_FOR_ALL {
                // The nearer the end, the fewer cards share the games that are left.
                let left =
                    f64::from(ROUNDS.saturating_sub(round)) / f64::from(ROUNDS - ROUNDS_FOR_ALL);
                let is_in_doubt = |card: &Card| {
                    let share = if changed.contains(card) { 1.0 } else { left.powi(2) };
                    let worth = worths.of(*card);
                    standard.is_in_doubt(set, *card, worth, DOUBT * share)
                        || (round >= ROUNDS && standard.only_just_names(set, *card, worth))
                };
                wanted = set
                    .cards()
                    .filter(is_in_doubt)
                    // Its limits are only as sure as the card that they are measured from.
                    .flat_map(|card| [card].into_iter().chain(standard.yardstick(set, card)))
                    .collect();
                wanted.sort_unstable();
                wanted.dedup();
            }
            if wanted.is_empty() {
                break;
            }
        }
        Ok((worths, Vec::new()))
    }

    fn force_types(&self, set: &Set) -> Result<Vec<TypeFinding>> {
        let mut types = set.types();
        if types.len() > MOST_TYPES {
            types = set.type_counts().into_iter().take(MOST_TYPES).map(|(kind, _)| kind).collect();
        }
        let games = Games::new(set, self.players, self.rules, self.seed)?;
        types.into_iter().map(|kind| self.force(&games, kind)).collect()
    }

    /// How often a bot that drafts `kind` whenever it can beats greedy ones.
    fn force(&self, games: &Games<'_>, kind: &Type) -> Result<TypeFinding> {
        let mut bots = vec![Bot::Greedy; self.players - 1];
        bots.insert(0, Bot::Type(kind.clone()));
        let (kind, players) = (kind.clone(), self.players);
        let mut found =
            TypeFinding { kind, wins: Share::default(), players, replaced_rites: vec![] };
        for round in 0..4 {
            let range = round * self.watched()..(round + 1) * self.watched();
            found.wins += games
                .simulate(&bots, range, self.progress)?
                .wins_by_seat()
                .next()
                .unwrap_or_default();
            if !found.is_in_doubt() {
                break;
            }
        }
        Ok(found)
    }
}
