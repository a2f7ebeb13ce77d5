//! All that was found of a set, and the problems that follow from it.

use super::TypeFinding;
use super::standard::{PAST, Standard, Verdict, is_seldom, middle};
use super::trials::{Worth, Worths};
use super::usage::{Usage, Use};
use crate::card_game::language::{Verb, Who};
use crate::card_game::{Card, Effect, Rarity, Results, Set, Type};
use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

/// What has not happened in so many casts happens in under one of thirty, at 95%.
const ENOUGH_CASTS: u64 = 90;
/// A card is near a limit within this ratio of it.
const NEAR: f64 = 0.8;
/// Up to this multiple, it spoils no game.
const SLIGHTLY: f64 = 1.4;
/// Types whose average is under this multiple of their least cannot all be lifted over it.
const BARELY: f64 = 1.1;
/// With fewer games won on points, the set is too weak for its target.
const ON_POINTS: f64 = 0.8;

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
