//! Cards into a set, in which all that have one name are one design.

use crate::base::text::{first_few, listed};
use crate::base::{Faults, Result, limits};
use crate::card_game::{Ingredient, Rite, Set};
use crate::import::cells::plain;
use crate::import::notes::{Case, Fault, Notes, Place, Unread};
use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Rite,
    Ingredient,
}

impl Kind {
    pub fn named(word: &str) -> Option<Self> {
        match plain(word).as_str() {
            "rite" | "rites" => Some(Self::Rite),
            "ingredient" | "ingredients" => Some(Self::Ingredient),
            _ => None,
        }
    }

    /// What the cards of one design share.
    pub fn key(self, name: &str) -> (Self, String) {
        (self, name.to_lowercase())
    }
}

#[derive(PartialEq)]
pub enum Card {
    Rite(Rite),
    Ingredient(Ingredient),
}

impl Card {
    pub fn key(&self) -> (Kind, String) {
        let kind = if matches!(self, Self::Rite(_)) { Kind::Rite } else { Kind::Ingredient };
        kind.key(self.name())
    }

    fn name(&self) -> &str {
        match self {
            Self::Rite(rite) => &rite.name,
            Self::Ingredient(card) => &card.name,
        }
    }

    fn copies_mut(&mut self) -> &mut u32 {
        match self {
            Self::Rite(rite) => &mut rite.copies,
            Self::Ingredient(card) => &mut card.copies,
        }
    }

    /// Of cards that differ, the least by this is used: the order of rows must not matter.
    fn rank(&self) -> impl Ord {
        let (rarity, points, texts) = match self {
            Self::Rite(rite) => (
                rite.rarity,
                rite.points,
                [rite.rules_text(), rite.type_line(), rite.flavour.clone()],
            ),
            Self::Ingredient(card) => {
                (card.rarity, 0, [card.rules_text(), String::new(), card.flavour.clone()])
            }
        };
        let (Self::Rite(Rite { art, artist, .. })
        | Self::Ingredient(Ingredient { art, artist, .. })) = self;
        (rarity, Reverse((points, texts)), [self.name(), art, artist])
    }
}

struct Design {
    card: Card,
    place: Option<Place>,
    is_merged: bool,
    /// Where the cards are that differed, and gave way.
    lost: Vec<Option<Place>>,
    is_on_two_sheets: bool,
}

#[derive(Default)]
pub struct Designs {
    all: BTreeMap<(Kind, String), Design>,
    /// Those with a row that could not be read whole, and so may only seem to differ.
    pub stand_ins: BTreeSet<(Kind, String)>,
}

impl Designs {
    pub fn add(&mut self, mut card: Card, mut place: Option<Place>) -> Result<()> {
        match self.all.entry(card.key()) {
            Entry::Vacant(entry) => {
                entry.insert(Design {
                    card,
                    place,
                    is_merged: false,
                    lost: Vec::new(),
                    is_on_two_sheets: false,
                });
            }
            Entry::Occupied(entry) => {
                let design = entry.into_mut();
                let copies = design.card.copies_mut().saturating_add(*card.copies_mut());
                (*design.card.copies_mut(), *card.copies_mut()) = (copies, copies);
                design.is_merged = true;
                design.is_on_two_sheets |= place
                    .as_ref()
                    .zip(design.place.as_ref())
                    .is_some_and(|(a, b)| a.sheet != b.sheet);
                if card != design.card {
                    if card.rank() < design.card.rank() {
                        design.card = card;
                        std::mem::swap(&mut design.place, &mut place);
                    }
                    design.lost.push(place);
                }
            }
        }
        limits::DESIGNS.check(self.all.len()).map(drop)
    }

    /// Moves the cards into `set`, which has none, and gives its faults.
    pub fn fill(self, set: &mut Set, notes: &mut Notes) -> Vec<Fault> {
        let (mut rites, mut ingredients) = (Vec::new(), Vec::new());
        if self.all.values().any(|design| design.is_on_two_sheets) {
            notes.add("some cards are on several sheets; if those are drafts, add --sheet NAME");
        }
        for Design { card, place, is_merged, lost, .. } in self.all.into_values() {
            if is_merged && !self.stand_ins.contains(&card.key()) {
                let case = Case { place: place.clone(), name: card.name().to_owned(), why: None };
                if !lost.is_empty() {
                    let places = listed(first_few(lost.iter().flatten(), 3), "and");
                    let why =
                        (!places.is_empty()).then(|| format!("it takes the place of {places}"));
                    notes.add_unread(Unread::Namesake, Case { why, ..case });
                } else {
                    notes.add_case(
                        "cards of one name are one design, and their copies add up",
                        case,
                    );
                }
            }
            match card {
                Card::Rite(rite) => {
                    set.rites.push(rite);
                    rites.push(place);
                }
                Card::Ingredient(card) => {
                    set.ingredients.push(card);
                    ingredients.push(place);
                }
            }
        }
        let place_of = |path: &str| {
            let mut keys = path.split('.');
            let places = if keys.next()? == "rites" { &rites } else { &ingredients };
            places.get(keys.next()?.parse::<usize>().ok()?)?.clone()
        };
        let mut faults = Faults::default();
        check_part(set, &mut faults);
        let placed = faults.0.into_iter();
        placed
            .map(|fault| Fault { place: place_of(&fault.place), message: fault.message })
            .collect()
    }
}

/// Checks what may be one of several files of a set, and so may have no Rites.
pub fn check_part(set: &mut Set, faults: &mut Faults) {
    set.check("", faults);
    faults.0.retain(|fault| fault.place != "rites" || !set.rites.is_empty());
}
