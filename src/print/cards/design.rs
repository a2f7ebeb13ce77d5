//! What a card says, in one shape for Rites and Ingredients.

use crate::base::text::{counted, join, shortened};
use crate::card_game::{Card, Rarity, RiteId, Set, Type};
use crate::print::draw::Text;
use std::collections::HashSet;
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Rite,
    Ingredient,
}

#[derive(PartialEq)]
pub struct Design<'s> {
    pub kind: Kind,
    /// From 1, among so many of its kind.
    pub number: usize,
    pub among: usize,
    pub name: &'s str,
    pub rarity: Rarity,
    pub copies: u32,
    /// An Ingredient has no types, and no points.
    pub(in crate::print) types: &'s [Type],
    pub(in crate::print) points: u32,
    pub(super) rules: String,
    /// The rules are all in the tool's own sentences, none in the designer's.
    pub(super) generated: bool,
    pub(super) flavour: &'s str,
    pub(super) art: Option<&'s Path>,
    pub(super) artist: &'s str,
}

pub struct Designs<'s> {
    pub rites: Vec<Design<'s>>,
    pub ingredients: Vec<Design<'s>>,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Rite => "Rite",
            Self::Ingredient => "Ingredient",
        }
    }
}

impl Design<'_> {
    /// As a warning names it.
    pub(super) fn subject(&self) -> String {
        format!("\"{}\"", shortened(self.name, 60))
    }

    /// What the face says, but for the name and the flavour, as plain text.
    pub(in crate::print) fn description(&self) -> String {
        let points = (self.kind == Kind::Rite).then(|| counted(self.points, "point"));
        let types = (!self.types.is_empty()).then(|| join(self.types, " / "));
        let kind = format!("{} {}", self.rarity, self.kind.word());
        let facts = join([kind].into_iter().chain(types).chain(points), " · ");
        format!("{facts}\n{}", Text::marked_up(&self.rules).as_str()).trim_end().to_owned()
    }

    /// Tells it from the other designs of its set.
    pub(in crate::print) fn key(&self) -> (Kind, usize) {
        (self.kind, self.number)
    }
}

pub(super) fn file(path: &str) -> Option<&Path> {
    (!path.is_empty()).then(|| Path::new(path))
}

impl<'s> Designs<'s> {
    pub fn of(set: &'s Set) -> Self {
        let types: HashSet<&Type> = set.types().into_iter().collect();
        let rites = set.rite_ids().zip(&set.rites).map(|(id, rite)| Design {
            kind: Kind::Rite,
            number: id.place() + 1,
            among: set.rites.len(),
            name: &rite.name,
            rarity: rite.rarity,
            copies: rite.copies,
            types: &rite.types,
            points: rite.points,
            rules: set.rules_with_types(Card::Rite(id), &types),
            generated: rite.wording.is_empty() && rite.text.is_empty(),
            flavour: &rite.flavour,
            art: file(&rite.art),
            artist: &rite.artist,
        });
        let ingredients = set.ingredient_ids().zip(&set.ingredients).map(|(id, card)| Design {
            kind: Kind::Ingredient,
            number: id.place() + 1,
            among: set.ingredients.len(),
            name: &card.name,
            rarity: card.rarity,
            copies: card.copies,
            types: &[],
            points: 0,
            rules: set.rules_with_types(Card::Ingredient(id), &types),
            generated: card.wording.is_empty() && card.text.is_empty(),
            flavour: &card.flavour,
            art: file(&card.art),
            artist: &card.artist,
        });
        Self { rites: rites.collect(), ingredients: ingredients.collect() }
    }

    pub fn all(&self) -> impl Iterator<Item = &Design<'s>> + Clone {
        self.rites.iter().chain(&self.ingredients)
    }

    pub fn in_pack(&self, pack: &[RiteId]) -> Vec<&Design<'s>> {
        pack.iter().filter_map(|id| self.rites.get(id.place())).collect()
    }

    /// Each copy apart.
    pub fn ingredient_cards(&self) -> impl Iterator<Item = &Design<'s>> {
        self.ingredients.iter().flat_map(|it| std::iter::repeat_n(it, it.copies as usize))
    }
}
