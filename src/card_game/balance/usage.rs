//! How each card is used in ordinary games, read from their events.

use crate::base::Result;
use crate::card_game::bots::Bot;
use crate::card_game::games::Games;
use crate::card_game::{Card, Event, Set, Share, Table};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};

#[derive(Debug, Clone, Copy, Default)]
pub struct Use {
    /// The times that it was drawn, or came into the Cauldron.
    seen: u64,
    casts: u64,
    /// What its own lines scored, on later turns too.
    points: i64,
    /// The times that it was still in a hand at the end.
    stranded: u64,
}

#[derive(Debug, Clone, Default)]
pub struct Usage(BTreeMap<Card, Use>);

/// A Rite and an Ingredient may share a name.
struct Names<'a> {
    rites: HashMap<&'a str, Card>,
    ingredients: HashMap<&'a str, Card>,
}

impl Use {
    pub fn points_per_cast(self) -> Option<f64> {
        (self.casts > 0).then(|| self.points as f64 / self.casts as f64)
    }

    pub fn used(self) -> Share {
        Share { hits: self.casts.min(self.seen), tries: self.seen }
    }

    pub fn stranded(self) -> Share {
        Share { hits: self.stranded.min(self.seen), tries: self.seen }
    }
}

pub fn watch(
    games: &Games<'_>,
    players: usize,
    count: u32,
    progress: &(dyn Fn(u32) + Sync),
) -> Result<Usage> {
    let (set, bots) = (games.set, vec![Bot::Greedy; players]);
    let named = |card: Card| (set.name_of(card), card);
    let names = Names {
        rites: set.rite_ids().map(Card::Rite).map(named).collect(),
        ingredients: set.ingredient_ids().map(Card::Ingredient).map(named).collect(),
    };
    let game = |mut usage: Usage, game: u32| {
        let (mut table, mut chance) = games.deal(game)?;
        table.board.journal.listen();
        games.play_out(&mut table, &bots, &mut chance, |_, _| Ok(()))?;
        usage.read(&names, &table.board.journal.take());
        usage.count_hands(&table);
        progress(1);
        Ok(usage)
    };
    (0..count)
        .into_par_iter()
        .try_fold(Usage::default, game)
        .try_reduce(Usage::default, |a, b| Ok(a.merged(b)))
}

impl Usage {
    /// What the middle card of its kind and rarity scores when it is cast.
    fn usual_points(&self, set: &Set, like: Card) -> u32 {
        let is_alike = |card: &Card| {
            card.rite().is_some() == like.rite().is_some()
                && set.rarity_of(*card) == set.rarity_of(like)
        };
        let others = set.cards().filter(|card| is_alike(card) && *card != like);
        let mut points = Vec::from_iter(others.filter_map(|card| self.of(card).points_per_cast()));
        points.sort_by(f64::total_cmp);
        points.get(points.len() / 2).map_or(1, |points| points.round() as u32)
    }

    /// An ordinary card's text might favour some type, and which card is ordinary changes with the
    /// seed, so only points stand in.
    pub fn stand_in_for(&self, card: Card, set: &mut Set) {
        set.make_plain(card, self.usual_points(set, card));
    }

    pub fn of(&self, card: Card) -> Use {
        self.0.get(&card).copied().unwrap_or_default()
    }

    fn note(&mut self, card: Option<&Card>, change: impl FnOnce(&mut Use)) {
        if let Some(card) = card {
            change(self.0.entry(*card).or_default());
        }
    }

    fn read(&mut self, Names { rites, ingredients }: &Names<'_>, events: &[Event]) {
        let either = |name: &str| rites.get(name).or(ingredients.get(name));
        // The card that is acting at the start of a turn, and for whom.
        let mut acting = None;
        for event in events {
            match event {
                Event::PlayBegan { cauldron: added, .. }
                | Event::CauldronReplaced { cauldron: added }
                | Event::CauldronRefilled { added }
                | Event::IngredientsReplaced { added, .. } => {
                    added.iter().for_each(|name| {
                        self.note(ingredients.get(name.as_str()), |card| card.seen += 1)
                    });
                }
                Event::RitualCast { ingredient, rites: placed, items, .. } => {
                    acting = None;
                    let on = ingredients.get(ingredient.as_str());
                    let cards = placed.iter().map(|name| rites.get(name.as_str())).chain([on]);
                    cards.for_each(|card| self.note(card, |card| card.casts += 1));
                    for item in items {
                        let card =
                            if placed.contains(&item.card) { either(&item.card) } else { on };
                        self.note(card, |card| {
                            card.points = card.points.saturating_add(item.points)
                        });
                    }
                }
                Event::CardTriggered { player, card, .. } => acting = Some((player, either(card))),
                Event::ScoreChanged { player, from, to } => {
                    let card =
                        acting.filter(|(owner, _)| *owner == player).and_then(|(_, card)| card);
                    self.note(card, |card| card.points += i64::from(*to) - i64::from(*from));
                }
                _ => {}
            }
        }
    }

    fn count_hands(&mut self, table: &Table<'_>) {
        for seat in table.board.seats() {
            for rite in table.drawn_by(seat) {
                self.note(Some(&Card::Rite(*rite)), |card| card.seen += 1);
            }
            for rite in table.sight(seat).hand {
                self.note(Some(&Card::Rite(*rite)), |card| card.stranded += 1);
            }
        }
    }

    fn merged(mut self, other: Self) -> Self {
        for (card, more) in other.0 {
            self.note(Some(&card), |sum| {
                sum.seen += more.seen;
                sum.casts += more.casts;
                sum.points = sum.points.saturating_add(more.points);
                sum.stranded += more.stranded;
            });
        }
        self
    }
}
