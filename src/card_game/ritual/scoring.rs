//! A ritual's points: each Rite's in order, then the Ingredient's bonus.

use super::{Fact, Facts, Home, Moment, Noted, Ritual, Slot};
use crate::card_game::language::{Action, Count, Doubled, Effect, Tally, Timing, Verb, Who};
use crate::card_game::{Card, Scores};
use serde::{Deserialize, Serialize};

/// One line of a ritual's reckoning.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub card: String,
    pub why: String,
    pub points: i64,
    /// `why` is free text, for the players to apply.
    pub free_text: bool,
    /// It hangs on something that could not be seen, and counts as nothing.
    #[serde(default)]
    pub unknown: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Outcome {
    pub total: u32,
    /// By each opponent who is hit, had they enough to lose.
    pub opponent_loses: u32,
    /// Whether the caster chooses who loses any of it.
    pub is_aimed: bool,
    /// The points that it may yet gain by what could not be seen.
    pub unknown: u32,
}

/// What a line of the reckoning is for.
enum Line<'a> {
    RitualPoints,
    Effect(&'a Effect),
    /// An effect of the Rite that is copied.
    Copied(&'a Effect),
    /// A rule that the card laid down.
    Rule,
    /// The card is done.
    End,
}

/// A ritual while it is being scored. `note` is given each line, with its card and its points.
struct Scorer<'a, 's, N> {
    ritual: Ritual<'a>,
    facts: &'a dyn Facts,
    scores: Option<&'a mut Scores<'s>>,
    note: N,
    /// The card that is being scored, and its points so far.
    card: Card,
    scored: i64,
    /// What the Rites before it scored.
    first: i64,
    previous: i64,
    highest: i64,
    earlier: i64,
    /// The effects that double something which is still to be scored.
    doublings: Vec<Doubling<'a>>,
    outcome: Outcome,
}

#[derive(Clone, Copy)]
struct Doubling<'a> {
    card: Card,
    home: Home,
    effect: &'a Effect,
    action: &'a Action,
}

impl Ritual<'_> {
    /// What opponents gain and lose is written in `scores`, if any are kept. The total is not.
    pub fn score(&self, facts: &dyn Facts, scores: Option<&mut Scores<'_>>) -> Outcome {
        Scorer::run(*self, facts, scores, |_, _, _| {})
    }

    /// As [`Self::score`], line by line.
    pub fn itemise(
        &self,
        facts: &dyn Facts,
        scores: Option<&mut Scores<'_>>,
    ) -> (Outcome, Vec<Item>) {
        let mut items = Vec::new();
        let outcome = Scorer::run(*self, facts, scores, |card, line, points| {
            let free = self.set.free_text(card);
            let why = match line {
                Line::RitualPoints => "Ritual Points".to_owned(),
                Line::Effect(effect) => effect.sentence_on(card.bearer()),
                Line::Copied(effect) => format!("Copied: {}", effect.sentence()),
                Line::Rule => "Its rule, which is in force".to_owned(),
                Line::End if free.is_empty() => return,
                Line::End => free.to_owned(),
            };
            items.push(Item {
                card: self.set.name_of(card).to_owned(),
                why,
                points: points.unwrap_or(0),
                free_text: matches!(line, Line::End),
                unknown: points.is_none(),
            });
        });
        (outcome, items)
    }
}

impl<'a, 's, N: FnMut(Card, Line<'_>, Option<i64>)> Scorer<'a, 's, N> {
    fn run(
        ritual: Ritual<'a>,
        facts: &'a dyn Facts,
        scores: Option<&'a mut Scores<'s>>,
        note: N,
    ) -> Outcome {
        let mut scorer = Self {
            ritual,
            facts,
            scores,
            note,
            card: Card::Ingredient(ritual.on),
            scored: 0,
            first: 0,
            previous: 0,
            highest: 0,
            earlier: 0,
            doublings: Vec::new(),
            outcome: Outcome::default(),
        };
        for at in ritual.places() {
            scorer.score_card(ritual.slot(at));
            let scored = std::mem::take(&mut scorer.scored);
            scorer.first = if at == 0 { scored } else { scorer.first };
            (scorer.previous, scorer.highest) = (scored, scorer.highest.max(scored));
            scorer.earlier = scorer.earlier.saturating_add(scored);
        }
        scorer.scored = scorer.earlier;
        scorer.apply_rules(Home::Ingredient);
        scorer.double(|doubled, _| doubled == Doubled::Whole);
        Outcome { total: scorer.scored.clamp(0, u32::MAX.into()) as u32, ..scorer.outcome }
    }

    #[inline]
    fn add(&mut self, card: Card, line: Line<'_>, points: Option<i64>) {
        self.scored = self.scored.saturating_add(points.unwrap_or(0));
        (self.note)(card, line, points);
    }

    #[inline]
    fn score_card(&mut self, own: Slot) {
        let (Ritual { set, notes, .. }, Slot { home, source: card, .. }) = (self.ritual, own);
        self.card = card;
        if let Card::Rite(rite) = card {
            self.add(card, Line::RitualPoints, Some(set[rite].points.into()));
        }
        if !notes.is_blank(home) {
            self.score_text(own, Line::Effect);
        }
        if let Some(copied) = notes.copied_by(home) {
            self.score_text(Slot::of(home, copied), Line::Copied);
        }
        self.add(card, Line::End, Some(0));
        if home != Home::Ingredient {
            self.apply_rules(home);
        }
        self.double(|doubled, by| match (doubled, by, home) {
            (Doubled::Next, Home::Rite(by), Home::Rite(this)) => this == by + 1,
            _ => (doubled, home) == (Doubled::Bonus, Home::Ingredient),
        });
    }

    #[inline(always)]
    fn score_text(&mut self, text: Slot, line: impl Fn(&'a Effect) -> Line<'a>) {
        for (slot, effect) in self.ritual.set.slots(text) {
            let points = match effect {
                Effect {
                    action: Action { verb: Verb::Gain(Who::You), .. },
                    timing: Timing::Now,
                    link: None,
                    actors: None,
                    or: None,
                    ..
                } => self.gain(effect, slot),
                Effect { action: Action { verb, .. }, or: None, .. }
                    if !verb.is_points() && !verb.is_copy() =>
                {
                    Some(0)
                }
                _ => self.points_of(effect, slot),
            };
            if points.is_none() && matches!(effect.action.verb, Verb::Gain(Who::You)) {
                self.outcome.unknown += effect.action.number;
            }
            self.add(self.card, line(effect), points);
        }
    }

    /// The commonest effect by far, which bots score millions of times a second.
    #[inline]
    fn gain(&self, effect: &Effect, slot: Slot) -> Option<i64> {
        if let Effect { action: Action { number, per: None, most: None, .. }, test: None, .. } =
            effect
        {
            return Some((*number).into());
        }
        let moment = self.moment(slot);
        if moment.passes(effect.test.as_ref())? {
            moment.amount(&effect.action).map(i64::from)
        } else {
            Some(0)
        }
    }

    /// No rule takes more than has been scored.
    #[inline]
    fn apply_rules(&mut self, home: Home) {
        for what in self.ritual.notes.of_card(home) {
            if let Noted::Extra(points, card) = what {
                self.add(card, Line::Rule, Some(i64::from(points).max(-self.scored.max(0))));
            }
        }
    }

    /// Gives again what has just been scored, for each doubling that `is_due`.
    #[inline]
    fn double(&mut self, is_due: impl Fn(Doubled, Home) -> bool) {
        if self.doublings.is_empty() {
            return;
        }
        let scored = self.scored;
        for Doubling { card, home, effect, action } in self.doublings.clone() {
            if matches!(action.verb, Verb::Double(doubled) if is_due(doubled, home)) {
                self.add(card, Line::Effect(effect), Some(capped(action, scored)));
            }
        }
    }

    #[inline]
    fn moment(&self, slot: Slot) -> Moment<'_> {
        let points = self.earlier.clamp(0, u32::MAX.into()) as u32;
        Moment { points, ..self.ritual.moment(slot, self.facts, self.scores.as_deref()) }
    }

    fn points_of(&mut self, effect: &'a Effect, slot: Slot) -> Option<i64> {
        let mut action = &effect.action;
        if effect.needs_decision() {
            match self.ritual.notes.of(slot).next() {
                Some(Noted::Chose(option)) => action = effect.option(option),
                Some(_) => return None,
                None => return Some(0),
            }
        }
        if matches!(action.verb, Verb::Copy) {
            let copied = self.ritual.notes.copied_by(slot.home);
            return Some(copied.map_or(0, |card| self.ritual.set.points_of(card).into()));
        }
        if !action.verb.is_points() || !effect.is_the_casters_now() {
            return Some(0);
        }
        // Any other condition was read as the card was placed.
        if effect.is_points() && !self.moment(slot).allows(effect)? {
            return Some(0);
        }
        match action.verb {
            Verb::Gain(Who::You) => self.moment(slot).amount(action).map(i64::from),
            Verb::Double(Doubled::First) => Some(capped(action, self.first)),
            Verb::Double(Doubled::Previous) => Some(capped(action, self.previous)),
            Verb::Double(Doubled::Highest) => Some(capped(action, self.highest)),
            Verb::Double(Doubled::Earlier) => Some(capped(action, self.earlier)),
            Verb::Double(_) => {
                self.doublings.push(Doubling { card: self.card, home: slot.home, effect, action });
                Some(0)
            }
            _ => self.exchange(action, slot),
        }
    }

    fn exchange(&mut self, action: &Action, slot: Slot) -> Option<i64> {
        let (amount, who) = (self.moment(slot).amount(action)?, action.verb.who());
        let (memory, outcome) = (self.ritual.notes.memory(slot), &mut self.outcome);
        if who != Who::You && !matches!(action.verb, Verb::Gain(_)) {
            outcome.opponent_loses = outcome.opponent_loses.saturating_add(amount);
            let is_settled = who == Who::That && memory.player.is_some();
            outcome.is_aimed |= amount > 0 && who.is_chosen() && !is_settled;
        }
        match &mut self.scores {
            Some(scores) => Some(scores.exchange(&action.verb, amount, memory.player)),
            None => self.without_scores(&action.verb, amount),
        }
    }

    fn without_scores(&self, verb: &Verb, amount: u32) -> Option<i64> {
        let taken = || Some(i64::from(amount.min(self.facts.read(Fact::OpponentsPoints)?)));
        let from_each = |tally: Tally| {
            let opponents = self.facts.read(Fact::Own(&Count::Table(tally)))?;
            Some(taken()?.saturating_mul(opponents.into()))
        };
        match verb {
            Verb::Gain(Who::EachPlayer) => Some(amount.into()),
            Verb::Lose(Who::You | Who::EachPlayer) => Some(-i64::from(amount)),
            Verb::Steal(Who::EachOpponent | Who::EachPlayer) => from_each(Tally::Opponents),
            Verb::Steal(Who::EachOpponentAhead) => from_each(Tally::OpponentsAhead),
            Verb::Steal(_) => taken(),
            // Whether that takes in the caster is not known.
            _ if matches!(verb.who(), Who::Highest | Who::Lowest) => None,
            _ => Some(0),
        }
    }
}

fn capped(action: &Action, points: i64) -> i64 {
    action.most.map_or(points, |most| points.min(most.into()))
}
