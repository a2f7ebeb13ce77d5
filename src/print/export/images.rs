//! An image a card, as print shops want them.

use super::files::{Export, Image, Subject};
use super::names::{self, Names};
use crate::base::{Result, limits};
use crate::print::cards::{CARD, Design, Designs, Kind};
use crate::print::draw::Area;
use std::collections::BTreeMap;

/// A poker card at 300 pixels to the inch. Our 63 × 88 mm are scaled to its 63.5 × 88.9.
const CUT: (u32, u32) = (750, 1050);

#[derive(Debug, Clone, Copy)]
pub enum Shop {
    GameCrafter,
    /// MakePlayingCards.
    Mpc,
    None,
}

impl Shop {
    pub fn pixels(self) -> (u32, u32) {
        match self {
            Self::GameCrafter => (825, 1125),
            Self::Mpc => (822, 1122),
            Self::None => CUT,
        }
    }

    pub(super) fn image<'d>(self, subject: Subject<'d>, names: Vec<String>) -> Image<'d> {
        let pixels = self.pixels();
        let width = CARD.width * pixels.0 as f32 / CUT.0 as f32;
        let height = CARD.height * pixels.1 as f32 / CUT.1 as f32;
        let (x, y) = ((CARD.width - width) / 2.0, (CARD.height - height) / 2.0);
        Image { names, subject, shown: Area::new(x, y, width, height), pixels }
    }
}

impl<'d> Export<'d> {
    /// So many of each `wanted` design of a set, and their backs.
    pub fn images(set: &Designs<'_>, wanted: &[(&'d Design<'d>, u32)], shop: Shop) -> Result<Self> {
        let kinds = [Kind::Rite, Kind::Ingredient].into_iter();
        let kinds = kinds.filter(|kind| wanted.iter().any(|(design, _)| design.kind == *kind));
        let count: u64 = wanted.iter().map(|(_, copies)| u64::from(*copies)).sum();
        limits::IMAGES.check(count + kinds.clone().count() as u64)?;

        // A card may have been named twice.
        let mut copies: BTreeMap<_, (&Design<'_>, u32)> = BTreeMap::new();
        for (design, count) in wanted {
            copies.entry(design.key()).or_insert((design, 0)).1 += count;
        }
        let names = Names::of(set);
        let fronts = copies.into_values().map(|(design, copies)| {
            let names = (1..=copies).map(|copy| names.front(design, copy));
            shop.image(Subject::Front(design), names.collect())
        });
        let backs = kinds.map(|kind| shop.image(Subject::Back(kind), vec![names::back(kind)]));
        Ok(Self { images: fronts.chain(backs).collect(), documents: Vec::new() })
    }
}
