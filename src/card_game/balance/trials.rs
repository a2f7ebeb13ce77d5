//! The experiment. When a card on trial is drawn, or an Ingredient about to be used, the game is
//! copied and played on with a blank in its place. The two endings differ only by that card.

use super::Balance;
use crate::base::Result;
use crate::card_game::bots::Bot;
use crate::card_game::games::Games;
use crate::card_game::simulation::Z;
use crate::card_game::{
    Card, Dealer, Ingredient, IngredientId, Move, PerSeat, Rarity, Rite, RiteId, Seat, Set, Share,
    Table,
};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Deals that are played before the rest of a round is planned.
const FIRST_BATCH: u32 = 8;

/// What came of one card's trials.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Worth {
    pub trials: u64,
    /// Its holder won with it, and lost with the blank.
    gained: u64,
    /// The other way round.
    lost: u64,
    /// The final scores were not the same.
    changed: u64,
}

#[derive(Debug, Clone, Default)]
pub struct Worths(BTreeMap<Card, Worth>);

pub struct Laboratory<'a> {
    games: Games<'a>,
    bots: Vec<Bot>,
    /// Where the blanks begin.
    rites: u16,
    ingredients: u16,
    played: u32,
    progress: &'a (dyn Fn(u32) + Sync),
}

/// How a game ended with a blank in the place of one card.
struct Trial {
    card: Card,
    holder: Seat,
    won: bool,
    points: PerSeat<u32>,
}

impl Worth {
    /// What the card adds to its holder's chance of winning.
    pub fn value(self) -> f64 {
        (self.gained as f64 - self.lost as f64) / self.trials.max(1) as f64
    }

    /// With one made-up trial each way, so that a few trials never look certain.
    pub(super) fn error(self) -> f64 {
        let trials = self.trials as f64 + 2.0;
        let mean = (self.gained as f64 - self.lost as f64) / trials;
        (((self.gained + self.lost + 2) as f64 / trials - mean * mean) / trials).sqrt()
    }

    /// Half of the 95% interval.
    pub fn margin(self) -> f64 {
        (Z * self.error()).min(1.0)
    }

    /// How often the card made any difference at all.
    pub(super) fn mattered(self) -> Share {
        Share { hits: self.changed, tries: self.trials }
    }
}

impl Worths {
    pub fn of(&self, card: Card) -> Worth {
        self.0.get(&card).copied().unwrap_or_default()
    }

    pub fn replace(&mut self, card: Card, worth: Worth) {
        self.0.insert(card, worth);
    }
}

impl<'a> Laboratory<'a> {
    /// `set`, followed by a blank Rite of each rarity, and each Ingredient without its bonus.
    pub fn with_blanks(set: &Set) -> Set {
        let mut set = set.clone();
        set.rites.extend(Rarity::ALL.map(|rarity| Rite::blank(String::new(), rarity)));
        let plain = |card: &Ingredient| Ingredient {
            restrictions: card.restrictions.clone(),
            copies: 0,
            ..Ingredient::blank(String::new(), card.rarity)
        };
        let plain: Vec<Ingredient> = set.ingredients.iter().map(plain).collect();
        set.ingredients.extend(plain);
        set
    }

    pub fn new(set: &Set, with_blanks: &'a Set, balance: &Balance<'a>) -> Result<Self> {
        let Balance { players, rules, seed, progress, .. } = *balance;
        Ok(Self {
            games: Games::dealt_by(Dealer::new(set)?, with_blanks, players, rules, seed)?,
            bots: vec![Bot::Greedy; players],
            rites: set.rites.len() as u16,
            ingredients: set.ingredients.len() as u16,
            played: 0,
            progress,
        })
    }

    /// Spends about so many `games` on further trials of the `wanted` cards.
    pub fn try_cards(&mut self, wanted: &[Card], games: u32, worths: &mut Worths) -> Result<()> {
        let wanted: BTreeSet<Card> = wanted.iter().copied().collect();
        // How many trials a deal gives is learned from the first few.
        let spent = self.play(&wanted, FIRST_BATCH, worths)?;
        let deals =
            u64::from(games.saturating_sub(spent)) * u64::from(FIRST_BATCH) / u64::from(spent);
        self.play(&wanted, deals as u32, worths).map(drop)
    }

    /// Gives how many games that took.
    fn play(&mut self, wanted: &BTreeSet<Card>, deals: u32, worths: &mut Worths) -> Result<u32> {
        let deals = self.played..self.played + deals;
        self.played = deals.end;
        let add = |mut sums: Worths, (card, more): (Card, Worth)| {
            let sum = sums.0.entry(card).or_default();
            sum.trials += more.trials;
            sum.gained += more.gained;
            sum.lost += more.lost;
            sum.changed += more.changed;
            sums
        };
        let found = (deals.clone().into_par_iter())
            .try_fold(Worths::default, |sums, deal| {
                Ok(self.deal(deal, wanted)?.into_iter().fold(sums, add))
            })
            .try_reduce(Worths::default, |sums, more: Worths| {
                Ok(more.0.into_iter().fold(sums, add))
            })?;
        let trials: u64 = found.0.values().map(|worth| worth.trials).sum();
        *worths = found.0.into_iter().fold(std::mem::take(worths), add);
        Ok(deals.len() as u32 + trials as u32)
    }

    fn deal(&self, deal: u32, wanted: &BTreeSet<Card>) -> Result<Vec<(Card, Worth)>> {
        let (mut table, mut chance) = self.games.deal(deal)?;
        let (mut trials, mut seen) = (Vec::new(), PerSeat::<usize>::default());
        self.games.play_out(&mut table, &self.bots, &mut chance, |table, step| {
            let holder = table.mover();
            // A draw that leads straight to a choice is tried once that is made.
            let is_free = table.sight(holder).choice().is_none();
            let drawn = table.drawn_by(holder).iter().skip(seen[holder]).filter(|_| is_free);
            let used = match step {
                Move::Place { on, .. } | Move::Cast { on, .. }
                    if table.sight(holder).ritual().is_none() =>
                {
                    Some(*on)
                }
                _ => None,
            };
            for card in
                drawn.clone().map(|rite| Card::Rite(*rite)).chain(used.map(Card::Ingredient))
            {
                if wanted.contains(&card) {
                    trials.extend(self.without(card, holder, table)?);
                }
            }
            seen[holder] += drawn.count();
            Ok(())
        })?;
        (self.progress)(1 + trials.len() as u32);
        let compared = |trial: Trial| {
            let won = is_won_by(&table, trial.holder);
            let worth = Worth {
                trials: 1,
                gained: (won && !trial.won).into(),
                lost: (!won && trial.won).into(),
                changed: (trial.points != table.board.points).into(),
            };
            (trial.card, worth)
        };
        Ok(trials.into_iter().map(compared).collect())
    }

    fn without(&self, card: Card, holder: Seat, table: &Table<'_>) -> Result<Option<Trial>> {
        let mut table = table.clone();
        let swapped = match card {
            Card::Rite(rite) => {
                let blank = RiteId(self.rites + table.set[rite].rarity as u16);
                table.swap_in_hand(holder, rite, blank)
            }
            Card::Ingredient(on) => {
                table.swap_in_cauldron(on, IngredientId(self.ingredients + on.0))
            }
        };
        if !swapped {
            return Ok(None);
        }
        self.games
            .play_out(&mut table, &self.bots, &mut self.games.spare_chance(), |_, _| Ok(()))?;
        Ok(Some(Trial { card, holder, won: is_won_by(&table, holder), points: table.board.points }))
    }
}

fn is_won_by(table: &Table<'_>, seat: Seat) -> bool {
    table.board.end.is_some_and(|(winner, _)| winner == seat)
}
