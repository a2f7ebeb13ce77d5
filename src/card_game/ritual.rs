//! One ritual: whether it may be cast, and what it scores. The engine, the calculator, the score
//! pad and the bots all ask here.

use super::vocabulary::Per;
use super::{Bonus, Effect, Ingredient, IngredientId, Restriction, Rite, RiteId, Set, Type};
use crate::base::Result;
use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// No deck holds more.
const MOST_RITES: usize = 20;

#[derive(Clone, Copy)]
pub struct Ritual<'a> {
    pub set: &'a Set,
    pub on: IngredientId,
    pub rites: &'a [RiteId],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Worth {
    pub points: u32,
    pub draws: u32,
    pub opponent_loses: u32,
}

/// One line of a ritual's reckoning.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub card: String,
    pub why: String,
    pub points: u32,
    /// `why` is free text, for the players to apply.
    pub free_text: bool,
}

impl AddAssign for Worth {
    fn add_assign(&mut self, more: Self) {
        self.points += more.points;
        self.draws += more.draws;
        self.opponent_loses += more.opponent_loses;
    }
}

impl Restriction {
    fn allows(&self, rite: &Rite, together: usize, ahead: bool) -> bool {
        match self {
            Self::Only(kind) => rite.is(kind),
            Self::No(kind) => !rite.is(kind),
            Self::AtMost(most) => together <= *most as usize,
            Self::NotIfAhead => !ahead,
        }
    }
}

impl Ingredient {
    /// Whether `rite` may be one of so many Rites `together`, for a player who may be `ahead`.
    #[inline]
    pub fn takes(&self, rite: &Rite, together: usize, ahead: bool) -> bool {
        rite.rarity == self.rarity
            && self.restrictions.iter().all(|r| r.allows(rite, together, ahead))
    }
}

/// What the Rite at place `at` of `rites` does by one of its effects.
fn effect_worth(effect: &Effect, set: &Set, rites: &[RiteId], at: usize) -> Worth {
    let points = |points: u32| Worth { points, ..Worth::default() };
    match effect {
        Effect::Gain(n) => points(*n),
        Effect::GainPer { each, per, most } => {
            let count = match per {
                Per::RiteOf(kind) => count_of(set, rites, kind),
                Per::EarlierRite => at as u32,
                Per::DifferentType => different_types(set, rites),
            };
            points((each * count).min(most.unwrap_or(u32::MAX)))
        }
        Effect::GainIfAlone(n) => points(if rites.len() == 1 { *n } else { 0 }),
        Effect::GainIfWith(n, kind) => {
            let with = rites.iter().enumerate().any(|(place, id)| place != at && set[*id].is(kind));
            points(if with { *n } else { 0 })
        }
        Effect::Draw(n) => Worth { draws: *n, ..Worth::default() },
        Effect::OpponentLoses(n) => Worth { opponent_loses: *n, ..Worth::default() },
    }
}

fn count_of(set: &Set, rites: &[RiteId], kind: &Type) -> u32 {
    rites.iter().filter(|id| set[**id].is(kind)).count() as u32
}

fn different_types(set: &Set, rites: &[RiteId]) -> u32 {
    let all = || rites.iter().flat_map(|id| &set[*id].types);
    all().enumerate().filter(|(at, kind)| !all().take(*at).any(|earlier| earlier == *kind)).count()
        as u32
}

/// What Rites are worth together, on whichever Ingredient.
pub(super) fn rites_worth(set: &Set, rites: &[RiteId]) -> Worth {
    let mut worth = Worth::default();
    for (at, id) in rites.iter().enumerate() {
        worth.points += set[*id].points;
        set[*id].effects.iter().for_each(|effect| worth += effect_worth(effect, set, rites, at));
    }
    worth
}

impl Ritual<'_> {
    pub fn check(&self, ahead: bool) -> Result<()> {
        let Ingredient { name: on, rarity: wanted, restrictions, .. } = &self.set[self.on];
        if !(1..=MOST_RITES).contains(&self.rites.len()) {
            refuse!(
                Illegal,
                "a ritual is from 1 to {MOST_RITES} Rites",
                "Name the Rites in the order in which they are placed."
            );
        }
        for rite in self.rites.iter().map(|id| &self.set[*id]) {
            let Rite { name, rarity, .. } = rite;
            if rarity != wanted {
                refuse!(
                    Illegal,
                    "{name} is {rarity} and {on} is {wanted}",
                    "A Rite goes on an Ingredient of its own rarity."
                );
            }
            if let Some(broken) =
                restrictions.iter().find(|r| !r.allows(rite, self.rites.len(), ahead))
            {
                let says = broken.sentence();
                let name = if broken.names_type().is_some() { name } else { "this ritual" };
                refuse!(
                    Illegal,
                    "{name} cannot go on {on}, which says \"{says}\"",
                    "Choose other Rites, or another Ingredient."
                );
            }
        }
        Ok(())
    }

    pub fn worth(&self) -> Worth {
        let mut worth = rites_worth(self.set, self.rites);
        worth.points +=
            self.set[self.on].bonuses.iter().map(|bonus| self.bonus(bonus)).sum::<u32>();
        worth
    }

    fn bonus(&self, bonus: &Bonus) -> u32 {
        let count = |kind: &Type| count_of(self.set, self.rites, kind);
        match bonus {
            Bonus::Gain(n) => *n,
            Bonus::PerRiteOf(n, kind) => n * count(kind),
            Bonus::IfAtLeast { gain, rites } => {
                gain * u32::from(self.rites.len() >= *rites as usize)
            }
            Bonus::IfTypes(n, kinds) => n * u32::from(kinds.iter().all(|kind| count(kind) > 0)),
        }
    }

    pub fn items(&self) -> Vec<Item> {
        let item = |card: &str, why: String, points: u32| Item {
            card: card.to_owned(),
            why,
            points,
            free_text: false,
        };
        let free = |card: &str, text: &str| {
            (!text.is_empty()).then(|| Item { free_text: true, ..item(card, text.to_owned(), 0) })
        };
        let mut items = Vec::new();
        for (at, rite) in self.rites.iter().map(|id| &self.set[*id]).enumerate() {
            items.push(item(&rite.name, "Ritual Points".to_owned(), rite.points));
            for effect in &rite.effects {
                items.push(item(
                    &rite.name,
                    effect.sentence(),
                    effect_worth(effect, self.set, self.rites, at).points,
                ));
            }
            items.extend(free(&rite.name, &rite.text));
        }
        let on = &self.set[self.on];
        items.extend(
            on.bonuses.iter().map(|bonus| item(&on.name, bonus.sentence(), self.bonus(bonus))),
        );
        items.extend(free(&on.name, &on.text));
        items
    }
}
