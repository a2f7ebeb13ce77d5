//! A ritual's points: each Rite's in order, then the Ingredient's bonus.

use super::{Fact, Facts, Moment, Ritual, Slot, original};
use crate::card_game::language::{Action, Doubled, Effect, Tally, Timing, Verb, Who};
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
}

/// What a line of the reckoning is for.
enum Line<'a> {
    RitualPoints,
    Effect(&'a Effect),
    /// An effect of the Rite that is copied.
    Copied(&'a Effect),
    /// The card is done.
    End,
}

/// A ritual while it is being scored.
struct Scorer<'a, 's> {
    ritual: Ritual<'a>,
    facts: &'a dyn Facts,
    scores: Option<&'a mut Scores<'s>>,
    at: usize,
    /// What the Rites before this one scored.
    first: i64,
    previous: i64,
    earlier: i64,
    opponent_loses: u32,
    is_aimed: bool,
}

impl Ritual<'_> {
    /// What opponents gain and lose is written in `scores`, if any are kept. The total is not.
    pub fn score(&self, facts: &dyn Facts, scores: Option<&mut Scores<'_>>) -> Outcome {
        Scorer::new(*self, facts, scores).run(|_, _, _| {})
    }

    /// As [`Self::score`], line by line.
    pub fn itemise(
        &self,
        facts: &dyn Facts,
        scores: Option<&mut Scores<'_>>,
    ) -> (Outcome, Vec<Item>) {
        let mut items = Vec::new();
        let outcome = Scorer::new(*self, facts, scores).run(|card, line, points| {
            let free = self.set.free_text(card);
            let why = match line {
                Line::RitualPoints => "Ritual Points".to_owned(),
                Line::Effect(effect) => effect.sentence_on(card.bearer()),
                Line::Copied(effect) => format!("Copied: {}", effect.sentence()),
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

impl<'a, 's> Scorer<'a, 's> {
    fn new(ritual: Ritual<'a>, facts: &'a dyn Facts, scores: Option<&'a mut Scores<'s>>) -> Self {
        Self {
            ritual,
            facts,
            scores,
            at: 0,
            first: 0,
            previous: 0,
            earlier: 0,
            opponent_loses: 0,
            is_aimed: false,
        }
    }

    fn run(mut self, mut note: impl FnMut(Card, Line<'_>, Option<i64>)) -> Outcome {
        let set = self.ritual.set;
        for at in self.ritual.places() {
            self.at = at;
            let card = self.ritual.card(at);
            let mut scored: i64 = 0;
            let mut add = |line: Line<'_>, points: Option<i64>| {
                scored = scored.saturating_add(points.unwrap_or(0));
                note(card, line, points);
            };
            if let Card::Rite(rite) = card {
                add(Line::RitualPoints, Some(set[rite].points.into()));
            }
            let copied =
                if self.ritual.decided.is_empty() { None } else { self.ritual.copied_by(at) };
            for (place, effect) in set.effects(card).enumerate() {
                add(
                    Line::Effect(effect),
                    self.effect(effect, Slot { at, copied: false, effect: place }),
                );
            }
            for (place, effect) in copied.iter().flat_map(|rite| &set[*rite].effects).enumerate() {
                add(
                    Line::Copied(effect),
                    self.effect(effect, Slot { at, copied: true, effect: place }),
                );
            }
            add(Line::End, Some(0));
            self.first = if at == 0 { scored } else { self.first };
            (self.previous, self.earlier) = (scored, self.earlier.saturating_add(scored));
        }
        let total = self.earlier.clamp(0, u32::MAX.into()) as u32;
        Outcome { total, opponent_loses: self.opponent_loses, is_aimed: self.is_aimed }
    }

    fn moment(&self) -> Moment<'_> {
        let Ritual { set, rites, .. } = self.ritual;
        Moment { set, rites, at: self.at, facts: self.facts, scores: self.scores.as_deref() }
    }

    fn effect(&mut self, effect: &Effect, slot: Slot) -> Option<i64> {
        let action = match () {
            () if effect.timing != Timing::Now => return Some(0),
            () if effect.needs_decision() => match self.ritual.decision(slot) {
                Some(decision) => effect.option(decision.option?),
                None => return Some(0),
            },
            () => &effect.action,
        };
        // Any other condition was read as the card was placed.
        if effect.is_points() && !self.moment().passes(effect.test.as_ref())? {
            return Some(0);
        }
        self.action(action)
    }

    fn action(&mut self, action: &Action) -> Option<i64> {
        let Ritual { set, rites, .. } = self.ritual;
        let amount = match action.verb {
            Verb::Gain(Who::You) => return self.moment().amount(action).map(i64::from),
            Verb::Gain(_) | Verb::Lose(_) | Verb::Steal(_) => self.moment().amount(action)?,
            Verb::Copy => {
                return Some(
                    original(set, rites, self.at).map_or(0, |rite| set[rite].points.into()),
                );
            }
            Verb::Double(doubled) => {
                let again = match doubled {
                    Doubled::First => self.first,
                    Doubled::Previous => self.previous,
                    Doubled::Earlier => self.earlier,
                };
                return Some(action.most.map_or(again, |most| again.min(most.into())));
            }
            _ => return Some(0),
        };
        if action.verb.who() != Who::You && !matches!(action.verb, Verb::Gain(_)) {
            self.opponent_loses = self.opponent_loses.saturating_add(amount);
            self.is_aimed |= amount > 0 && action.verb.who() == Who::Opponent;
        }
        match &mut self.scores {
            Some(scores) => Some(scores.exchange(&action.verb, amount)),
            None => self.without_scores(&action.verb, amount),
        }
    }

    fn without_scores(&self, verb: &Verb, amount: u32) -> Option<i64> {
        let taken = || Some(i64::from(amount.min(self.facts.read(Fact::OpponentsPoints)?)));
        match verb {
            Verb::Gain(Who::EachPlayer) => Some(amount.into()),
            Verb::Lose(Who::You | Who::EachPlayer) => Some(-i64::from(amount)),
            Verb::Steal(Who::EachOpponent) => {
                let opponents = self.facts.read(Fact::Tally(&Tally::Opponents))?;
                Some(taken()?.saturating_mul(opponents.into()))
            }
            Verb::Steal(_) => taken(),
            _ => Some(0),
        }
    }
}
