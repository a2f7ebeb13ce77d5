//! Whether a card, taken by itself, is one of those that a phrase means.

use super::Name;
use crate::card_game::language::{Filter, Relation, TypeKey};
use crate::card_game::{Card, Rarity, RiteId, Set, Type};

impl Set {
    /// An Ingredient has none.
    #[inline]
    pub(super) fn types_of(&self, card: Card) -> &[Type] {
        if let Card::Rite(rite) = card { &self[rite].types } else { &[] }
    }

    pub(super) fn points_of(&self, card: Card) -> u32 {
        if let Card::Rite(rite) = card { self[rite].points } else { 0 }
    }
}

impl Filter {
    /// Leaves the relation aside.
    #[inline]
    pub(super) fn fits(&self, rarity: Rarity, has_type: impl Fn(TypeKey) -> bool) -> bool {
        let fits = (self.rarities.is_empty() || self.rarities.contains(&rarity))
            && (self.types.is_empty() || self.types.iter().any(|kind| has_type(kind.key())));
        fits != self.non
    }

    /// By what is printed on `card`. `name` is what the effect's card had its caster name.
    #[inline]
    pub fn admits(&self, set: &Set, card: Card, name: Option<Name>) -> bool {
        let (rarity, types) = (set.rarity_of(card), set.types_of(card));
        let has_type = |key: TypeKey| types.iter().any(|kind| kind.key() == key);
        self.fits(rarity, has_type)
            && match (self.relation, name) {
                (None, _) => true,
                (Some(Relation::Named), Some(Name::Type(key))) => has_type(key),
                (Some(Relation::Named), Some(Name::Rarity(named))) => named == rarity,
                (Some(Relation::SeveralTypes), _) => types.len() > 1,
                (Some(Relation::Worth(bound, k)), _) => bound.holds(set.points_of(card), k),
                (Some(_), _) => false,
            }
    }

    #[inline]
    pub fn count_in(&self, set: &Set, rites: &[RiteId]) -> u32 {
        if self.is_empty() {
            return rites.len() as u32;
        }
        rites.iter().filter(|rite| self.admits(set, Card::Rite(**rite), None)).count() as u32
    }
}
