//! What the engine asks of a design at nearly every move, worked out once for a set.

use super::language::{Effect, Restriction, Span, Timing, Verb, Who};
use super::{Card, Set};
use std::sync::OnceLock;

#[derive(Debug, Clone, Copy, Default)]
pub struct Digest {
    /// A bit for each rarity that it goes with.
    pub rarities: u8,
    /// It has something to do as it is placed or, for an Ingredient, as the ritual is cast.
    pub is_immediate: bool,
    /// It has an effect for some other time.
    pub is_timed: bool,
    /// It may have a cost or a requirement.
    pub asks: bool,
    pub reacts: bool,
    /// One of its effects asks what an earlier one did.
    pub looks_back: bool,
    /// An Ingredient with a restriction that is not about the Rite alone, nor a limit of Rites.
    pub is_fussy: bool,
}

/// A set's Rites' digests, then its Ingredients'. A copy of a set works them out afresh, since it
/// is mostly made to be changed.
#[derive(Debug, Default)]
pub struct Digests(OnceLock<Vec<Digest>>);

impl Clone for Digests {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Digests {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Digests {
    #[inline]
    pub(super) fn get(&self, set: &Set, card: Card) -> Digest {
        let all = self.0.get_or_init(|| set.cards().map(|card| Digest::of(set, card)).collect());
        debug_assert_eq!(all.len(), set.rites.len() + set.ingredients.len());
        let place = match card {
            Card::Rite(id) => id.place(),
            Card::Ingredient(id) => set.rites.len() + id.place(),
        };
        all.get(place).copied().unwrap_or_default()
    }
}

impl Digest {
    fn of(set: &Set, card: Card) -> Self {
        let any = |wanted: fn(&Effect) -> bool| set.effects(card).any(wanted);
        let ignores_rarity = any(|effect| effect.action.verb == Verb::IgnoresRarity);
        let restrictions = card.ingredient().map_or([].as_slice(), |id| &set[id].restrictions);
        Self {
            rarities: if ignores_rarity { u8::MAX } else { 1 << set.rarity_of(card) as u8 },
            is_immediate: any(Effect::is_immediate),
            is_timed: any(|effect| effect.timing != Timing::Now),
            asks: any(|effect| {
                let verb = &effect.action.verb;
                effect.is_now()
                    && matches!(
                        verb,
                        Verb::Discard(Who::You) | Verb::Pay | Verb::Copy | Verb::Require
                    )
            }),
            reacts: any(|effect| effect.timing.is_set_for(Span::Hand)),
            looks_back: any(Effect::looks_back),
            is_fussy: restrictions.iter().any(|rule| {
                !matches!(rule, Restriction::Only(_) | Restriction::No(_) | Restriction::AtMost(_))
            }),
        }
    }
}

impl Set {
    #[inline]
    pub(super) fn digest(&self, card: impl Into<Card>) -> Digest {
        self.digests.get(self, card.into())
    }

    /// A bit for each rarity that any of these cards goes with.
    pub(super) fn rarities_of(&self, cards: impl Iterator<Item = impl Into<Card>>) -> u8 {
        cards.fold(0, |rarities, card| rarities | self.digest(card).rarities)
    }

    /// Whether any Rite acts from a hand.
    pub(super) fn has_reactions(&self) -> bool {
        self.rite_ids().any(|rite| self.digest(rite).reacts)
    }
}
