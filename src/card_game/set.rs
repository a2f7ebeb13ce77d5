//! A set: the designs of Rites and Ingredients.

use super::Rarity;
use super::digest::Digests;
use super::language::{Bearer, Bonus, Count, Effect, Restriction, Tally, Type, Verb, Who};
use crate::base::names::find;
use crate::base::text::join;
use crate::base::{Result, is_default};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::ops::{Index, IndexMut, Range};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    #[serde(default)]
    pub name: String,
    /// The path of a picture for the cards' backs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub back: String,
    /// How types are printed, by their names.
    #[serde(default, rename = "types", skip_serializing_if = "is_default")]
    pub looks: BTreeMap<String, Look>,
    /// By rarity, then name, once checked: a seed's packs must not depend on the order of rows.
    #[serde(default)]
    pub rites: Vec<Rite>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ingredients: Vec<Ingredient>,
    #[serde(skip)]
    pub digests: Digests,
}

/// How a type is printed. What is left out follows from its name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rite {
    pub name: String,
    pub rarity: Rarity,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub types: Vec<Type>,
    #[serde(default)]
    pub points: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
    /// Free text, which the players apply and the engine does not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flavour: String,
    /// The designer's own words, printed in place of the generated sentences.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wording: String,
    /// The path of a picture.
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub artist: String,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub copies: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ingredient {
    pub name: String,
    pub rarity: Rarity,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bonuses: Vec<Bonus>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub restrictions: Vec<Restriction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub flavour: String,
    /// The designer's own words, printed in place of the generated sentences.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wording: String,
    /// The path of a picture.
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub artist: String,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub copies: u32,
}

/// A place in one set's Rites. Only that set makes these, which is why indexing cannot fail.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RiteId(pub(super) u16);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct IngredientId(pub(super) u16);

/// A design of either kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Card {
    Rite(RiteId),
    Ingredient(IngredientId),
}

fn one() -> u32 {
    1
}

fn is_one(copies: &u32) -> bool {
    *copies == 1
}

fn rules_text(sentences: impl Iterator<Item = String>, wording: &str, free: &str) -> String {
    let played = if wording.is_empty() { join(sentences, " ") } else { wording.to_owned() };
    join([played.as_str(), free].into_iter().filter(|part| !part.is_empty()), " ")
}

impl Rite {
    /// All that it does is to take opponents' points, and more than it gives.
    pub fn only_attacks(&self) -> bool {
        let is_an_attack = |Effect { action, .. }: &Effect| {
            matches!(action.verb, Verb::Lose(who) if !matches!(who, Who::You | Who::EachPlayer))
                && action.number > self.points
        };
        !self.effects.is_empty() && self.effects.iter().all(is_an_attack)
    }

    /// One copy of a card that has nothing but these.
    pub fn blank(name: String, rarity: Rarity) -> Self {
        let [text, flavour, wording, art, artist] = Default::default();
        let (types, effects) = Default::default();
        Self {
            name,
            rarity,
            types,
            points: 0,
            effects,
            text,
            flavour,
            wording,
            art,
            artist,
            copies: 1,
        }
    }

    #[inline]
    pub fn is(&self, kind: &Type) -> bool {
        self.types.iter().any(|own| own.key() == kind.key())
    }

    /// Generated from the effects, so that the printed card and the engine cannot disagree.
    pub fn rules_text(&self) -> String {
        rules_text(self.effects.iter().map(Effect::sentence), &self.wording, &self.text)
    }

    pub fn type_line(&self) -> String {
        join(&self.types, " / ")
    }
}

impl Ingredient {
    /// One copy of a card that has nothing but these.
    pub fn blank(name: String, rarity: Rarity) -> Self {
        let [text, flavour, wording, art, artist] = Default::default();
        let (bonuses, restrictions) = Default::default();
        Self { name, rarity, bonuses, restrictions, text, flavour, wording, art, artist, copies: 1 }
    }

    pub fn rules_text(&self) -> String {
        let restrictions = self.restrictions.iter().map(Restriction::sentence);
        let sentences = restrictions.chain(self.bonuses.iter().map(Bonus::sentence));
        rules_text(sentences, &self.wording, &self.text)
    }
}

impl RiteId {
    pub fn place(self) -> usize {
        self.0.into()
    }
}

impl IngredientId {
    pub fn place(self) -> usize {
        self.0.into()
    }
}

impl From<RiteId> for Card {
    #[inline]
    fn from(id: RiteId) -> Self {
        Self::Rite(id)
    }
}

impl From<IngredientId> for Card {
    #[inline]
    fn from(id: IngredientId) -> Self {
        Self::Ingredient(id)
    }
}

impl Card {
    pub fn rite(self) -> Option<RiteId> {
        if let Self::Rite(rite) = self { Some(rite) } else { None }
    }

    pub fn ingredient(self) -> Option<IngredientId> {
        if let Self::Ingredient(id) = self { Some(id) } else { None }
    }

    pub fn bearer(self) -> Bearer {
        match self {
            Self::Rite(_) => Bearer::Rite,
            Self::Ingredient(_) => Bearer::Ingredient,
        }
    }
}

impl Set {
    pub fn cards(&self) -> impl Iterator<Item = Card> + use<> {
        self.rite_ids().map(Card::Rite).chain(self.ingredient_ids().map(Card::Ingredient))
    }

    /// A Rite's effects, or an Ingredient's bonuses.
    #[inline]
    pub fn effects(&self, card: Card) -> impl Iterator<Item = &Effect> {
        let (effects, bonuses): (&[Effect], &[Bonus]) = match card {
            Card::Rite(id) => (&self[id].effects, &[]),
            Card::Ingredient(id) => (&[], &self[id].bonuses),
        };
        // Quicker than a chain of the two.
        (0..effects.len() + bonuses.len())
            .map_while(|at| effects.get(at).or_else(|| Some(&bonuses.get(at)?.0)))
    }

    pub fn name_of(&self, card: Card) -> &str {
        match card {
            Card::Rite(id) => &self[id].name,
            Card::Ingredient(id) => &self[id].name,
        }
    }

    #[inline]
    pub fn rarity_of(&self, card: Card) -> Rarity {
        match card {
            Card::Rite(id) => self[id].rarity,
            Card::Ingredient(id) => self[id].rarity,
        }
    }

    pub fn free_text(&self, card: Card) -> &str {
        match card {
            Card::Rite(id) => &self[id].text,
            Card::Ingredient(id) => &self[id].text,
        }
    }

    pub fn rules_text(&self, card: Card) -> String {
        match card {
            Card::Rite(id) => self[id].rules_text(),
            Card::Ingredient(id) => self[id].rules_text(),
        }
    }

    pub fn wording(&self, card: Card) -> &str {
        match card {
            Card::Rite(id) => &self[id].wording,
            Card::Ingredient(id) => &self[id].wording,
        }
    }

    /// Whether any card is printed in its designer's words, in place of its phrases.
    pub fn has_wordings(&self) -> bool {
        self.cards().any(|card| !self.wording(card).is_empty())
    }

    /// Whether any phrase is one that release 1 did not have.
    pub fn has_new_phrases(&self) -> bool {
        let mut restrictions = self.ingredients.iter().flat_map(|card| &card.restrictions);
        let is_old =
            |card: Card| self.effects(card).all(|effect| effect.is_in_release_1(card.bearer()));
        !self.cards().all(is_old) || !restrictions.all(Restriction::is_in_release_1)
    }

    /// Whether any card asks how long an Ingredient has waited.
    pub fn counts_waiting(&self) -> bool {
        let tests = self
            .ingredients
            .iter()
            .flat_map(|card| &card.restrictions)
            .flat_map(Restriction::counts);
        let mut counts =
            self.cards().flat_map(|card| self.effects(card)).flat_map(Effect::counts).chain(tests);
        counts.any(|count| *count == Count::Table(Tally::RoundsWaited))
    }

    pub fn names(&self, rites: &[RiteId]) -> Vec<String> {
        rites.iter().map(|id| self[*id].name.clone()).collect()
    }

    pub fn rite_ids(&self) -> impl Iterator<Item = RiteId> + use<> {
        (0..self.rites.len() as u16).map(RiteId)
    }

    pub fn ingredient_ids(&self) -> impl Iterator<Item = IngredientId> + use<> {
        (0..self.ingredients.len() as u16).map(IngredientId)
    }

    /// Every Ingredient card, each copy apart.
    pub fn ingredient_cards(&self) -> impl Iterator<Item = IngredientId> {
        self.ingredient_ids().flat_map(|id| std::iter::repeat_n(id, self[id].copies as usize))
    }

    pub(super) fn of_rarity(&self, rarity: Rarity) -> Range<u16> {
        let first = self.rites.partition_point(|rite| rite.rarity < rarity);
        first as u16..self.rites.partition_point(|rite| rite.rarity <= rarity) as u16
    }

    /// `rites` as they are shown: by rarity, then name.
    pub fn in_order<'a>(&'a self, rites: &[RiteId]) -> impl Iterator<Item = &'a Rite> + use<'a> {
        let mut rites = rites.to_vec();
        rites.sort_unstable();
        rites.into_iter().map(|id| &self[id])
    }

    /// The Rites' types, as they first appear.
    pub fn types(&self) -> Vec<&Type> {
        let mut seen = HashSet::new();
        self.rites.iter().flat_map(|rite| &rite.types).filter(|kind| seen.insert(*kind)).collect()
    }

    /// How many cards have text that the engine does not play.
    pub fn free_texts(&self) -> usize {
        self.cards().filter(|card| !self.free_text(*card).is_empty()).count()
    }

    pub fn find_rite(
        &self,
        what: &str,
        typed: &str,
        among: impl IntoIterator<Item = RiteId>,
    ) -> Result<RiteId> {
        find(what, typed, among.into_iter().map(|id| (self[id].name.as_str(), id)))
    }

    pub fn find_ingredient(
        &self,
        what: &str,
        typed: &str,
        among: impl IntoIterator<Item = IngredientId>,
    ) -> Result<IngredientId> {
        find(what, typed, among.into_iter().map(|id| (self[id].name.as_str(), id)))
    }
}

impl Index<RiteId> for Set {
    type Output = Rite;

    #[expect(clippy::indexing_slicing, reason = "ids come from this set")]
    #[inline]
    fn index(&self, id: RiteId) -> &Rite {
        &self.rites[id.place()]
    }
}

impl Index<IngredientId> for Set {
    type Output = Ingredient;

    #[expect(clippy::indexing_slicing, reason = "ids come from this set")]
    #[inline]
    fn index(&self, id: IngredientId) -> &Ingredient {
        &self.ingredients[id.place()]
    }
}

impl IndexMut<RiteId> for Set {
    #[expect(clippy::indexing_slicing, reason = "ids come from this set")]
    fn index_mut(&mut self, id: RiteId) -> &mut Rite {
        self.digests = Digests::default();
        &mut self.rites[id.place()]
    }
}

impl IndexMut<IngredientId> for Set {
    #[expect(clippy::indexing_slicing, reason = "ids come from this set")]
    fn index_mut(&mut self, id: IngredientId) -> &mut Ingredient {
        self.digests = Digests::default();
        &mut self.ingredients[id.place()]
    }
}
