//! From what was measured to verdicts. A verdict needs a card to be past its limit by more than
//! its margin, and far from the ordinary by much more, so that noise raises no alarm however many
//! cards there are.

use super::trials::{Worth, Worths};
use super::usage::{Usage, Use};
use crate::card_game::language::{Verb, Who};
use crate::card_game::simulation::Z;
use crate::card_game::{Card, Effect, Rarity, Results, Set, Share, Type};
use serde::Serialize;
use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

/// A fair Rite is worth between these multiples of the ordinary one of its rarity.
const RITES: (f64, f64) = (0.35, 2.3);
/// Where a whole rarity is strong, a Rite that adds this much is dominant at a smaller multiple.
const DECIDES: (f64, f64) = (0.25, 1.5);
/// No Rite, and no Ingredient, is dominant unless it adds this much more than an ordinary one.
const LEAD: (f64, f64) = (0.05, 0.12);
/// A dead Ingredient is used, or makes a difference, under this share of the ordinary.
const SELDOM: f64 = 0.1;
/// What has not happened in so many casts happens in under one of thirty, at 95%.
const ENOUGH_CASTS: u64 = 90;
/// A fair type wins between these multiples of a seat's share: 15% to 35% among four.
const TYPES: (f64, f64) = (0.6, 1.4);
/// A card is near a limit within this ratio of it.
const NEAR: f64 = 0.8;
/// It is far over its upper limit from this multiple on.
const FAR: f64 = 1.75;
/// Up to this multiple, it spoils no game.
const SLIGHTLY: f64 = 1.4;
/// Types whose average is under this multiple of their least cannot all be lifted over it.
const BARELY: f64 = 1.1;
/// In standard errors: past a limit, past it on most seeds, and away from the ordinary.
const PAST: f64 = 1.65;
const SURELY: f64 = 3.0;
const AWAY: f64 = 4.0;
/// With fewer games won on points, the set is too weak for its target.
const ON_POINTS: f64 = 0.8;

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

#[derive(Debug, Clone)]
pub struct TypeFinding {
    pub kind: Type,
    pub wins: Share,
    pub players: usize,
    /// The verdicts of its own Rites, in whose place it had ordinary ones.
    pub replaced_rites: Vec<Verdict>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Problem {
    Card(Card, Verdict),
    Type(Type, Verdict),
    NoIngredient(Rarity),
    /// Too many games end by empty decks.
    OutOfReach,
}

pub struct Findings {
    worths: Worths,
    pub(super) standard: Standard,
    pub(super) usage: Usage,
    pub types: Vec<TypeFinding>,
    /// Of ordinary games.
    pub pace: Results,
    /// Cards so strong that the rest were judged without them.
    pub swamping: Vec<Card>,
    /// Those most worth mending first.
    pub problems: Vec<Problem>,
}

/// The middle one. Of two, the one that is nearer to `usual`, since the other may be the fault.
fn middle<T: Copy>(mut items: Vec<(T, f64)>, usual: f64) -> Option<(T, f64)> {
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

    fn usual(&self, set: &Set, card: Card) -> f64 {
        self.ordinary(set, card).map_or(0.0, |(_, worth)| worth.value().max(0.0))
    }

    fn fair(&self, set: &Set, card: Card) -> RangeInclusive<f64> {
        fair_beside(self.usual(set, card), card)
    }

    /// By how many standard errors it is under its lower limit, and over its upper one. The limits
    /// are only as sure as the ordinary card's worth, so its error counts too.
    fn past_limits(&self, set: &Set, card: Card, worth: Worth) -> (f64, f64) {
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

fn is_seldom(share: Share, usual: f64) -> bool {
    share
        .rate()
        .zip(share.margin())
        .is_some_and(|(rate, margin)| rate + 1.5 * margin < SELDOM * usual)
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

impl Findings {
    pub(super) fn new(
        set: &Set,
        worths: Worths,
        standard: Standard,
        swamping: Vec<Card>,
        usage: Usage,
        types: Vec<TypeFinding>,
        pace: Results,
    ) -> Self {
        let mut findings =
            Self { worths, standard, usage, types, pace, swamping, problems: Vec::new() };
        findings.problems = findings.list_problems(set);
        findings
    }

    /// The cards with no verdict to which another seed might well give this one.
    pub fn near_a_limit(&self, set: &Set, verdict: Verdict) -> Vec<Card> {
        let is_near = |card: &Card| self.leaning(set, *card) == Some(verdict);
        set.cards().filter(is_near).collect()
    }

    /// Whether its worth is past a limit by so little that another seed may well not name it.
    pub fn is_only_just_named(&self, set: &Set, card: Card) -> bool {
        self.standard.only_just_names(set, card, self.worth(card))
    }

    /// By how many standard errors it is past the limit of that verdict.
    pub(super) fn errors_past(&self, set: &Set, card: Card, verdict: Verdict) -> f64 {
        let (under, over) = self.standard.past_limits(set, card, self.worth(card));
        if verdict == Verdict::Dead { under } else { over }
    }

    /// Whether these games and the `other` ones, taken together, give `card` that verdict.
    pub(super) fn would_name(&self, other: &Self, set: &Set, card: Card, verdict: Verdict) -> bool {
        let [one, two] = [self, other].map(|found| found.errors_past(set, card, verdict));
        one.min(two) > 0.0 && (one + two) / SQRT_2 > PAST && verdict.can_be_said_of(set, card)
    }

    /// Of a card with no verdict, the one whose limit it is near.
    pub(super) fn leaning(&self, set: &Set, card: Card) -> Option<Verdict> {
        let (fair, worth) = (self.fair(set, card), self.worth(card));
        let may_be_dead = matches!(card, Card::Rite(_)) && set.free_text(card).is_empty();
        let is_weak = may_be_dead && worth.value() * NEAR < *fair.start();
        let nearly = (worth.value() > fair.end() * NEAR)
            .then_some(Verdict::Dominant)
            .or(is_weak.then_some(Verdict::Dead));
        nearly.filter(|_| worth.trials > 0 && self.verdict(card).is_none())
    }

    /// Whether forcing a type does so badly, on average, that they cannot all be made fair: to
    /// raise one is to sink another.
    pub fn no_type_pays(&self, set: &Set) -> bool {
        // Rites with no type are something for every type to gain on.
        let untyped = set.rites.iter().filter(|rite| rite.types.is_empty()).count();
        let rates = self.types.iter().filter_map(|found| found.wins.rate());
        let usual = rates.sum::<f64>() / self.types.len() as f64;
        let is_low = self.types.first().is_some_and(|found| usual < found.fair().start() * BARELY);
        let dead = self.types.iter().filter(|found| found.verdict() == Some(Verdict::Dead)).count();
        untyped * 4 <= set.rites.len() && (is_low || (dead > 1 && dead * 2 >= self.types.len()))
    }

    /// It offers only points, and never gave any. Its trials may miss that, since bots play towards it.
    fn never_pays(&self, set: &Set, card: Card) -> bool {
        let is_a_gain = |effect: &Effect| {
            effect.action.verb == Verb::Gain(Who::You)
                && effect.or.is_none()
                && effect.actors.is_none()
        };
        let (used, worth) = (self.usage(card), self.worth(card));
        set.effects(card).next().is_some()
            && set.effects(card).all(is_a_gain)
            && used.used().hits >= ENOUGH_CASTS
            && used.points_per_cast() == Some(0.0)
            && worth.value() <= worth.margin()
    }

    fn list_problems(&self, set: &Set) -> Vec<Problem> {
        let rates = set
            .ingredient_ids()
            .filter_map(|id| Some(((), self.usage(Card::Ingredient(id)).used().rate()?)));
        let usual_use = middle(rates.collect(), 1.0).map_or(0.0, |(_, rate)| rate);
        let verdict = |card: Card| {
            let is_unused = matches!(card, Card::Ingredient(_))
                && (is_seldom(self.usage(card).used(), usual_use) || self.never_pays(set, card));
            let verdict = match self.standard.verdict(set, card, self.worth(card)) {
                _ if self.swamping.contains(&card) => Verdict::Dominant,
                verdict => verdict.or(is_unused.then_some(Verdict::Dead))?,
            };
            verdict.can_be_said_of(set, card).then_some((card, verdict))
        };
        let mut cards: Vec<(Card, Verdict)> = set.cards().filter_map(verdict).collect();
        let harm = |card: Card| (self.worth(card).value() - self.usual(set, card)).abs();
        cards.sort_by(|a, b| harm(b.0).total_cmp(&harm(a.0)));
        let has_none = |rarity: &Rarity| set.takes_no(*rarity);
        let on_points = self.pace.won_on_points();
        let is_out_of_reach = on_points
            .rate()
            .zip(on_points.margin())
            .is_some_and(|(rate, margin)| rate + margin < ON_POINTS);
        let types = self
            .types
            .iter()
            .filter_map(|found| Some(Problem::Type(found.kind.clone(), found.verdict()?)));
        (Rarity::ALL.into_iter().filter(has_none).map(Problem::NoIngredient))
            .chain(is_out_of_reach.then_some(Problem::OutOfReach))
            .chain(cards.into_iter().map(|(card, verdict)| Problem::Card(card, verdict)))
            .chain(types)
            .collect()
    }

    pub fn worth(&self, card: Card) -> Worth {
        self.worths.of(card)
    }

    pub fn usage(&self, card: Card) -> Use {
        self.usage.of(card)
    }

    /// The worth of an ordinary card of its kind.
    pub fn usual(&self, set: &Set, card: Card) -> f64 {
        self.standard.usual(set, card)
    }

    pub fn fair(&self, set: &Set, card: Card) -> RangeInclusive<f64> {
        self.standard.fair(set, card)
    }

    /// Whether it names no more than a tuned set may show on another seed: a card or two, neither
    /// of them far over its limit or never cast.
    pub fn is_fit_to_play(&self, set: &Set) -> bool {
        let is_slight = |problem: &Problem| match problem {
            Problem::Card(card, _) => {
                !self.swamping.contains(card)
                    && self.usage(*card).used().hits > 0
                    && self.worth(*card).value() < self.fair(set, *card).end() * SLIGHTLY
            }
            Problem::Type(_, verdict) => *verdict == Verdict::Dead && self.no_type_pays(set),
            Problem::NoIngredient(_) | Problem::OutOfReach => false,
        };
        let cards = self.problems.iter().filter(|it| matches!(it, Problem::Card(..)));
        cards.count() <= 2 && self.problems.iter().all(is_slight)
    }

    pub fn has_a_dominant_card(&self) -> bool {
        self.problems.iter().any(|problem| matches!(problem, Problem::Card(_, Verdict::Dominant)))
    }

    pub fn verdict(&self, card: Card) -> Option<Verdict> {
        self.problems.iter().find_map(|problem| match problem {
            Problem::Card(judged, verdict) if *judged == card => Some(*verdict),
            _ => None,
        })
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
