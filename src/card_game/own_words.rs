//! What a designer wrote on a card, beside what the card plays.

use super::language::{
    IngredientPhrase, Line, Unreadable, misprints, read_phrases, with_real_types,
    with_types_in_full,
};
use super::type_slips::slip_for;
use super::{Card, Effect, Set, Type};
use std::collections::{BTreeSet, HashSet};

/// Reads a set's texts as its file was read, knowing which words are its types.
pub(super) struct Proofreader<'a> {
    types: HashSet<Type>,
    counts: Vec<(&'a Type, usize)>,
}

impl<'a> Proofreader<'a> {
    pub fn of(set: &'a Set) -> Self {
        let counts = set.type_counts();
        Self { types: counts.iter().map(|(kind, _)| (*kind).clone()).collect(), counts }
    }

    /// Whether `words` read as just the card's effects, if they read as any.
    pub fn agrees(&self, set: &Set, card: Card, words: &str) -> Option<bool> {
        let words = with_types_in_full(words, &self.types);
        let said = match card {
            Card::Rite(_) => read_phrases::<Effect>(&words).unwrap_or_default(),
            Card::Ingredient(_) => {
                let phrases = read_phrases::<IngredientPhrase>(&words);
                phrases.iter().flatten().filter_map(Line::effect).cloned().collect()
            }
        };
        (!said.is_empty()).then(|| said.iter().eq(set.effects(card)))
    }

    fn why_unreadable<T: Line>(&self, text: &str) -> Option<String> {
        let read = read_phrases::<T>(&with_types_in_full(text, &self.types));
        let why = read.and_then(|it| with_real_types(it, &self.types)).err()?;
        Some(match &why {
            Unreadable::StrayType(kind) => format!("{why}{}", slip_for(kind, &self.counts)),
            _ => why.to_string(),
        })
    }
}

impl Set {
    /// Those that read as phrases, and as others than the card has.
    pub fn misleading_wordings(&self) -> impl Iterator<Item = String> {
        let proofreader = Proofreader::of(self);
        let misleads =
            move |card: &Card| proofreader.agrees(self, *card, self.wording(*card)) == Some(false);
        self.cards().filter(misleads).map(|card| {
            let name = self.name_of(card);
            format!("the wording of \"{name}\" is printed, but is not what it plays; make its effects agree")
        })
    }

    /// The slips that are played as they were meant, and printed as they were typed.
    pub(super) fn misprints(&self) -> impl Iterator<Item = String> {
        self.cards().flat_map(|card| {
            let name = self.name_of(card);
            let slips = BTreeSet::from_iter(misprints(self.wording(card)));
            slips.into_iter().map(move |(typed, meant)| {
                format!(
                    "\"{name}\" is printed with \"{typed}\", which may be a slip for \"{meant}\""
                )
            })
        })
    }

    /// Each card that has free text, and why that is not the card language, unless it could be
    /// played as that.
    pub fn free_texts_explained(&self) -> impl Iterator<Item = (&str, Option<String>)> {
        let proofreader = Proofreader::of(self);
        self.cards().filter(|card| !self.free_text(*card).is_empty()).map(move |card| {
            let why = match card {
                Card::Rite(_) => proofreader.why_unreadable::<Effect>(self.free_text(card)),
                Card::Ingredient(_) => {
                    proofreader.why_unreadable::<IngredientPhrase>(self.free_text(card))
                }
            };
            (self.name_of(card), why)
        })
    }
}
