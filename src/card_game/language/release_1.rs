//! How release 1 read a phrase. It took any words for a type, so `only Tide or Bone` was about one
//! type called "Tide or Bone". What it stored must play as it did, so its reading is kept here, and
//! written in today's language, where such a type stands in quotes.

use super::unreadable::Phrase;
use super::words::split;
use super::{
    Action, Among, Bearer, Bonus, Bound, Cards, Condition, Count, Effect, Filter, Group, HIGHEST,
    Measure, Restriction, Test, Timing, Type, Verb, Who,
};
use std::collections::HashSet;

/// When a phrase that reads differently today keeps release 1's reading.
#[derive(Clone, Copy)]
pub enum Keep<'a> {
    /// In a match, whose moves were made under that reading.
    Always,
    /// Where the set really has those `types`; and, if release 1 `stored` it, where the phrase
    /// cannot be read in any other way.
    IfMeant { types: &'a HashSet<Type>, stored: bool },
}

/// `phrase`, from a card's list with this `key`, written so that it means what it did. `None` if
/// it is to stay as it is.
pub fn rewritten(key: &str, phrase: &str, keep: Keep<'_>) -> Option<String> {
    let written: Vec<&str> = phrase.trim().trim_end_matches('.').split_whitespace().collect();
    let lower: Vec<String> = written.iter().map(|word| word.to_lowercase()).collect();
    let old =
        Words { written: &written, lower: &lower.iter().map(String::as_str).collect::<Vec<_>>() };
    match key {
        "effects" => old.effect().and_then(|old| kept(&old, old.types(), phrase, keep)),
        "bonuses" => old.bonus().and_then(|old| kept(&old, old.0.types(), phrase, keep)),
        "restrictions" => old.restriction().and_then(|old| kept(&old, old.types(), phrase, keep)),
        _ => None,
    }
}

fn kept<'a, T: Phrase + PartialEq>(
    old: &T,
    named: impl IntoIterator<Item = &'a Type>,
    phrase: &str,
    keep: Keep<'_>,
) -> Option<String> {
    let new = T::read(&split(phrase));
    let keeps = match keep {
        _ if new.as_ref() == Some(old) => false,
        Keep::Always => true,
        Keep::IfMeant { types, stored } => {
            named.into_iter().all(|kind| types.contains(kind)) || (stored && new.is_none())
        }
    };
    keeps.then(|| old.to_string())
}

struct Words<'a> {
    written: &'a [&'a str],
    lower: &'a [&'a str],
}

fn number(word: &str) -> Option<u32> {
    word.parse().ok().filter(|number| (1..=HIGHEST).contains(number))
}

fn kind(words: &[&str]) -> Option<Type> {
    (!words.is_empty()).then(|| words.join(" ").into())
}

fn rites_of(kind: Type) -> Count {
    Count::of(Filter::of([kind]), Group::Ritual(Among::All))
}

fn gain(n: &str, per: Option<Count>, most: Option<u32>, when: Option<Condition>) -> Option<Effect> {
    let action = Action { per, most, ..Action::new(Verb::Gain(Who::You), number(n)?) };
    Some(Effect { test: when.map(|condition| Test { not: false, condition }), ..action.into() })
}

/// Only the forms that name a type: all the others read today as they did.
impl Words<'_> {
    /// The type that `matched`, starting at word `at`.
    fn kind(&self, at: usize, matched: &[&str]) -> Option<Type> {
        kind(self.written.get(at..at + matched.len())?)
    }

    fn effect(&self) -> Option<Effect> {
        let per = |n: &str, what: &[&str], most: Option<u32>| match what {
            ["earlier", "rite"] => None,
            [kind @ .., "rite" | "rites"] => {
                gain(n, Some(rites_of(self.kind(3, kind)?)), most, None)
            }
            _ => None,
        };
        match self.lower {
            ["gain", n, "per", what @ .., "up", "to", most] => per(n, what, Some(number(most)?)),
            ["gain", n, "per", what @ ..] => per(n, what, None),
            ["gain", n, "if", "with", kind @ ..] => {
                gain(n, None, None, Some(Condition::WithAll(vec![self.kind(4, kind)?])))
            }
            _ => None,
        }
    }

    fn bonus(&self) -> Option<Bonus> {
        let effect = match self.lower {
            ["gain", n, "per", kind @ .., "rite" | "rites"] => {
                gain(n, Some(rites_of(self.kind(3, kind)?)), None, None)
            }
            ["gain", n, "if", "with", ..] => {
                let kinds = self.written.get(4..)?.split(|word| word.eq_ignore_ascii_case("and"));
                let kinds = kinds.map(kind).collect::<Option<_>>()?;
                gain(n, None, None, Some(Condition::WithAll(kinds)))
            }
            _ => None,
        };
        effect.map(Bonus)
    }

    fn restriction(&self) -> Option<Restriction> {
        match self.lower {
            ["only", kind @ .., "rites"] | ["only", kind @ ..] => {
                Some(Restriction::Only(Filter::of([self.kind(1, kind)?])))
            }
            ["no", kind @ .., "rites"] | ["no", kind @ ..] => {
                Some(Restriction::No(Filter::of([self.kind(1, kind)?])))
            }
            _ => None,
        }
    }
}

fn is_one_type(filter: &Filter) -> bool {
    filter.is_only_types() && filter.types.len() == 1
}

impl Effect {
    /// Whether release 1 would read it as it is meant.
    pub fn is_in_release_1(&self, bearer: Bearer) -> bool {
        let Self { timing: Timing::Now, link: None, actors: None, action, or: None, test } = self
        else {
            return false;
        };
        let Action { verb, per, every: 1, most, .. } = action else { return false };
        let on_rite = bearer == Bearer::Rite;
        let test = test.as_ref().map(|test| (&test.condition, test.not));
        let is_known = match (verb, per, test) {
            (Verb::Gain(Who::You), Some(Count::Cards(cards)), None) => {
                let Cards { measure, filter, group: Group::Ritual(among) } = cards else {
                    return false;
                };
                match (measure, among) {
                    (Measure::Number, Among::All) => {
                        is_one_type(filter) && (on_rite || most.is_none())
                    }
                    (Measure::Number, Among::Earlier) | (Measure::Types, Among::All) => {
                        on_rite && filter.is_empty()
                    }
                    _ => false,
                }
            }
            _ if most.is_some() || per.is_some() => false,
            (Verb::Gain(Who::You), _, None) => true,
            (Verb::Draw(Who::You) | Verb::Lose(Who::Opponent), _, None) => on_rite,
            (Verb::Gain(Who::You), _, Some((condition, false))) => match condition {
                Condition::Alone => on_rite,
                Condition::WithAll(kinds) => !on_rite || kinds.len() == 1,
                Condition::Compare(Bound::AtLeast, _, count) => {
                    !on_rite && *count == Count::all_rites()
                }
                _ => false,
            },
            _ => false,
        };
        is_known && !self.to_string().contains('"')
    }
}

impl Restriction {
    pub fn is_in_release_1(&self) -> bool {
        match self {
            Self::Only(filter) | Self::No(filter) => {
                is_one_type(filter) && !self.to_string().contains('"')
            }
            Self::AtMost(_) => true,
            Self::If(test) => *test == Test { not: true, condition: Condition::Ahead },
            _ => false,
        }
    }
}
