//! The limits of a fair card. A verdict needs a card to be past its limit by more than its margin,
//! and far from the ordinary by much more, so that noise raises no alarm however many cards there are.

use super::trials::{Worth, Worths};
use crate::card_game::{Card, Rarity, Set, Share};
use serde::Serialize;
use std::ops::RangeInclusive;

/// A fair Rite is worth between these multiples of the ordinary one of its rarity.
const RITES: (f64, f64) = (0.35, 2.3);
/// Where a whole rarity is strong, a Rite that adds this much is dominant at a smaller multiple.
const DECIDES: (f64, f64) = (0.25, 1.5);
/// No Rite, and no Ingredient, is dominant unless it adds this much more than an ordinary one.
const LEAD: (f64, f64) = (0.05, 0.12);
/// A dead Ingredient is used, or makes a difference, under this share of the ordinary.
const SELDOM: f64 = 0.1;
/// It is far over its upper limit from this multiple on.
const FAR: f64 = 1.75;
/// In standard errors: past a limit, past it on most seeds, and away from the ordinary.
pub(super) const PAST: f64 = 1.65;
pub(super) const SURELY: f64 = 3.0;
const AWAY: f64 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Dead,
    Dominant,
}

impl Verdict {
    /// No card with free text is called dead, since what that adds is not known.
    pub(super) fn can_be_said_of(self, set: &Set, card: Card) -> bool {
        self == Self::Dominant || set.free_text(card).is_empty()
    }
}

/// The ordinary cards of a set, against which the others are judged.
#[derive(Debug, Clone)]
pub struct Standard {
    rites: [Option<(Card, Worth)>; 4],
    ingredient: Option<(Card, Worth)>,
    /// How often an ordinary Ingredient makes a difference.
    matters: f64,
}

/// The middle one. Of two, the one that is nearer to `usual`, since the other may be the fault.
pub(super) fn middle<T: Copy>(mut items: Vec<(T, f64)>, usual: f64) -> Option<(T, f64)> {
    items.sort_by(|a, b| a.1.total_cmp(&b.1));
    let distance = |item: &&(T, f64)| (item.1.max(1e-4) / usual.max(1e-4)).ln().abs();
    let middles = [items.get(items.len().saturating_sub(1) / 2), items.get(items.len() / 2)];
    middles.into_iter().flatten().min_by(|a, b| distance(a).total_cmp(&distance(b))).copied()
}

impl Standard {
    pub fn of(set: &Set, worths: &Worths) -> Self {
        let tried = |wanted: &dyn Fn(Card) -> bool| -> Vec<(Card, f64)> {
            let cards = set.cards().filter(|card| wanted(*card) && worths.of(*card).trials > 0);
            // One whose text is not played is no measure of the others, if there are any.
            let (played, rest): (Vec<Card>, Vec<Card>) =
                cards.partition(|card| set.free_text(*card).is_empty());
            let cards = if played.is_empty() { rest } else { played };
            cards.into_iter().map(|card| (card, worths.of(card).value())).collect()
        };
        let is_rite = |card: Card| matches!(card, Card::Rite(_));
        let usual = middle(tried(&is_rite), 1.0).map_or(0.0, |(_, worth)| worth);
        let ordinary = |cards| middle(cards, usual).map(|(card, _)| (card, worths.of(card)));
        let of_rarity =
            |rarity| ordinary(tried(&|card| is_rite(card) && set.rarity_of(card) == rarity));
        let ingredients = tried(&|card| !is_rite(card));
        let matters = ingredients
            .iter()
            .map(|(card, _)| ((), worths.of(*card).mattered().rate().unwrap_or(0.0)));
        Self {
            rites: Rarity::ALL.map(of_rarity),
            matters: middle(matters.collect(), 1.0).map_or(0.0, |(_, share)| share),
            ingredient: ordinary(ingredients),
        }
    }

    fn ordinary(&self, set: &Set, card: Card) -> Option<(Card, Worth)> {
        match card {
            Card::Rite(rite) => self.rites.get(set[rite].rarity as usize).copied().flatten(),
            Card::Ingredient(_) => self.ingredient,
        }
    }

    pub fn yardstick(&self, set: &Set, card: Card) -> Option<Card> {
        self.ordinary(set, card).map(|(ordinary, _)| ordinary)
    }

    pub fn usual(&self, set: &Set, card: Card) -> f64 {
        self.ordinary(set, card).map_or(0.0, |(_, worth)| worth.value().max(0.0))
    }

    pub fn fair(&self, set: &Set, card: Card) -> RangeInclusive<f64> {
        fair_beside(self.usual(set, card), card)
    }

    /// By how many standard errors it is under its lower limit, and over its upper one. The limits
    /// are only as sure as the ordinary card's worth, so its error counts too.
    pub fn past_limits(&self, set: &Set, card: Card, worth: Worth) -> (f64, f64) {
        let usual = self.usual(set, card);
        let unsure = self.ordinary(set, card).map_or(0.0, |(_, ordinary)| ordinary.error());
        let [low, fair, high] = [-unsure, 0.0, unsure].map(|off| fair_beside(usual + off, card));
        let error = |low: &f64, high: &f64| worth.error().hypot((high - low) / 2.0);
        (
            (fair.start() - worth.value()) / error(low.start(), high.start()),
            (worth.value() - fair.end()) / error(low.end(), high.end()),
        )
    }

    pub fn verdict(&self, set: &Set, card: Card, worth: Worth) -> Option<Verdict> {
        let (under, over) = self.past_limits(set, card, worth);
        let stands_out = (worth.value() - self.usual(set, card)).abs() > AWAY * worth.error();
        if stands_out && over > PAST {
            return Some(Verdict::Dominant);
        }
        let is_idle =
            matches!(card, Card::Ingredient(_)) && is_seldom(worth.mattered(), self.matters);
        (is_idle || (stands_out && under > PAST)).then_some(Verdict::Dead)
    }

    /// Whether it is within so many standard `errors` of getting a verdict, or of losing one.
    pub fn is_in_doubt(&self, set: &Set, card: Card, worth: Worth, errors: f64) -> bool {
        let (under, over) = self.past_limits(set, card, worth);
        match (self.verdict(set, card, worth), card) {
            // A card that is named the moment its luck is worst would never be cleared.
            (Some(Verdict::Dead), Card::Rite(_)) => under < PAST + errors,
            (Some(Verdict::Dominant), _) => over < PAST + errors,
            (Some(Verdict::Dead), Card::Ingredient(_)) => false,
            (None, Card::Ingredient(_))
                if worth.mattered().rate() < Some(SELDOM * self.matters) =>
            {
                worth.trials > 0
            }
            (None, _) => under.max(over) > -errors,
        }
    }

    pub fn only_just_names(&self, set: &Set, card: Card, worth: Worth) -> bool {
        let (under, over) = self.past_limits(set, card, worth);
        // A card far over its limit has a wide margin only because it was given no more games.
        let is_near = worth.value() < self.fair(set, card).end() * FAR;
        (PAST..SURELY).contains(&under.max(over)) && is_near
    }

    /// Whether it is so far past its limit that it decides games by itself.
    pub fn swamps(&self, set: &Set, card: Card, worth: Worth) -> bool {
        worth.value() - AWAY * worth.error() > self.fair(set, card).end().max(0.2)
    }

    /// Gives `card` what the ordinary one of its kind does.
    pub fn make_ordinary(&self, set: &mut Set, card: Card) {
        match (card, self.ordinary(set, card)) {
            (Card::Rite(id), Some((Card::Rite(ordinary), _))) => {
                (set[id].points, set[id].effects) =
                    (set[ordinary].points, set[ordinary].effects.clone());
            }
            (Card::Ingredient(id), Some((Card::Ingredient(ordinary), _))) => {
                set[id].bonuses = set[ordinary].bonuses.clone();
            }
            _ => {}
        }
    }
}

/// An Ingredient is shared, so it may fairly be worth nothing to whoever happens to use it.
fn fair_beside(usual: f64, card: Card) -> RangeInclusive<f64> {
    match card {
        Card::Rite(_) => {
            let most = (RITES.1 * usual).min(DECIDES.0.max(DECIDES.1 * usual));
            RITES.0 * usual..=most.max(usual + LEAD.0)
        }
        Card::Ingredient(_) => -LEAD.0..=(RITES.1 * usual).max(usual + LEAD.1),
    }
}

pub(super) fn is_seldom(share: Share, usual: f64) -> bool {
    share
        .rate()
        .zip(share.margin())
        .is_some_and(|(rate, margin)| rate + 1.5 * margin < SELDOM * usual)
}
