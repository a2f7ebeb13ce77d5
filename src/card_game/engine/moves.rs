//! The moves that are open to one seat.

use super::{Move, Phase, Sight, Waiting};
use crate::base::Error;
use crate::card_game::language::Restriction;
use crate::card_game::ritual::{Caster, Obstacle, Ritual};
use crate::card_game::{IngredientId, RiteId, Scores};

/// In one turn. Cards that bring back both a Rite and an Ingredient could go on for ever.
const MOST_RITUALS: u32 = 20;

impl<'a> Sight<'a> {
    fn as_caster<T>(&self, on: IngredientId, ask: impl FnOnce(Ritual<'a>, &Caster<'_>) -> T) -> T {
        let (position, scores) =
            (self.position(Some(on)), Scores::new(self.board, self.seat, None));
        let promised = if self.has_the_turn() { self.table.promised().count() } else { 0 };
        let caster = Caster {
            seat: self.seat,
            in_force: self.in_force(),
            rituals: position.rituals,
            facts: &position,
            scores: Some(&scores),
            hand: self.hand,
            spare: self.hand.len().saturating_sub(1 + promised),
            ignores_rarity: self.next_ignores_rarity(),
        };
        ask(self.ritual_on(on), &caster)
    }

    #[inline(always)]
    pub(in crate::card_game) fn obstacle(
        &self,
        on: IngredientId,
        rite: RiteId,
    ) -> Option<Obstacle<'a>> {
        if self.might_take(on, rite) {
            self.obstacle_in_full(on, rite)
        } else {
            Some(Obstacle::Rarity)
        }
    }

    #[inline(always)]
    fn obstacle_in_full(&self, on: IngredientId, rite: RiteId) -> Option<Obstacle<'a>> {
        if !self.cauldron.iter().any(|waiting| waiting.id == on && self.may_use(waiting)) {
            return Some(Obstacle::Locked);
        }
        let ritual = self.ritual_on(on);
        if ritual.is_plain_for(rite) && self.in_force().is_empty() {
            return ritual.plain_obstacle(rite);
        }
        self.as_caster(on, |ritual, caster| ritual.obstacle(rite, caster))
    }

    #[inline]
    fn ritual_on(&self, on: IngredientId) -> Ritual<'a> {
        self.ritual().filter(|open| open.on == on).unwrap_or(Ritual::new(self.set, on, &[]))
    }

    /// Most Rites fail by their rarity, which is quick to see.
    #[inline]
    pub(in crate::card_game) fn might_take(&self, on: IngredientId, rite: RiteId) -> bool {
        self.set.rarities_fit(on, rite) || self.next_ignores_rarity() || !self.in_force().is_empty()
    }

    #[inline]
    fn may_use(&self, waiting: &Waiting) -> bool {
        waiting.is_open_to(self.seat) && self.table.this_turn.rituals < MOST_RITUALS
    }

    /// Whether an effect may put `rite`, which is not in the hand, into the open ritual.
    pub(super) fn may_join(&self, rite: RiteId) -> bool {
        self.ritual().is_some_and(|open| {
            self.as_caster(open.on, |ritual, caster| {
                let spare = self.table.spare_cards(self.seat).len();
                ritual.obstacle(rite, &Caster { ignores_rarity: true, spare, ..*caster }).is_none()
            })
        })
    }

    /// The true reason why `rite` cannot be placed `on` that Ingredient, if it cannot.
    pub fn why_not(&self, on: IngredientId, rite: RiteId) -> Option<Error> {
        let obstacle = self.obstacle(on, rite)?;
        let refusal = obstacle.refusal(self.set, on, rite);
        Some(match obstacle {
            Obstacle::Rarity | Obstacle::Restriction(_) if self.ritual().is_some() => {
                refusal.with_hint("For another Ingredient, cast the open ritual first.")
            }
            Obstacle::Rarity
                if !self.cauldron.iter().any(|it| self.set.rarities_fit(it.id, rite)) =>
            {
                let rarity = self.set[rite].rarity;
                refusal.with_hint(format!("No {rarity} Ingredient is in the Cauldron now."))
            }
            _ => refusal,
        })
    }

    /// What the open ritual's Ingredient still wants.
    #[inline]
    pub(super) fn unmet(&self) -> Option<&'a Restriction> {
        let open = self.ritual().filter(|open| self.set.digest(open.on).is_fussy)?;
        self.as_caster(open.on, |ritual, caster| ritual.unmet(caster))
    }

    /// Whether the open ritual, if there is one, may be scored: not while its Ingredient wants
    /// more, and the hand has anything to give it.
    #[inline]
    pub fn may_cast(&self) -> bool {
        self.unmet().is_none() || !self.can_place()
    }

    /// The Ingredient of the open ritual, or else all in the Cauldron.
    #[inline]
    pub fn usable(&self) -> impl Iterator<Item = IngredientId> + use<'a> {
        let open = self.ritual().map(|open| open.on);
        let (sight, cauldron) = (*self, if open.is_some() { &[] } else { self.cauldron });
        open.into_iter()
            .chain(cauldron.iter().filter_map(move |it| sight.may_use(it).then_some(it.id)))
    }

    pub fn can_place(&self) -> bool {
        for on in self.usable() {
            for rite in self.hand {
                if self.obstacle(on, *rite).is_none() {
                    return true;
                }
            }
        }
        false
    }

    pub fn can_only_pass(&self) -> bool {
        self.choice().is_none()
            && self.ritual().is_none()
            && self.must_discard() == 0
            && !self.can_place()
    }

    /// Each Rite in the hand with each [usable](Self::usable) Ingredient that would take it.
    pub fn castable(&self) -> Vec<(IngredientId, RiteId)> {
        let mut pairs = Vec::new();
        for on in self.usable() {
            let fits = self.hand.iter().filter(|rite| self.obstacle(on, **rite).is_none());
            pairs.extend(fits.map(|rite| (on, *rite)));
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Every smallest step that this seat may take; a longer move is a run of these. A choice
    /// of several cards from many has more answers than are worth listing, so they come as asked.
    pub fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + 'a> {
        if self.table.phase() == Phase::Over || self.table.mover() != self.seat {
            Box::new(std::iter::empty())
        } else if let Some(choice) = self.choice() {
            let sizes = choice.least..=choice.most;
            Box::new(
                sizes.flat_map(|size| selections(choice.options.len(), size)).map(Move::Choose),
            )
        } else if !self.pack.is_empty() {
            Box::new(self.pack.iter().copied().map(Move::Pick))
        } else if self.must_discard() > 0 {
            Box::new(self.hand.iter().map(|rite| Move::Discard(vec![*rite])))
        } else {
            let places = self.castable().into_iter().map(|(on, rite)| Move::Place {
                on,
                rite,
                target: None,
            });
            let cast = self.ritual().map(|open| Move::Cast {
                on: open.on,
                rites: Vec::new(),
                target: None,
            });
            let may_cast = self.may_cast();
            Box::new(places.chain(cast.into_iter().chain([Move::Pass]).filter(move |_| may_cast)))
        }
    }
}

/// Every way to take `size` of `count` places.
fn selections(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect()), move |last: &Vec<usize>| {
        let (at, place) =
            last.iter().enumerate().rfind(|(at, place)| **place + size - at < count)?;
        Some(last.iter().copied().take(at).chain(place + 1..).take(size).collect())
    })
}
