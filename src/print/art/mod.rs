//! All that is drawn on a card when its designer gives no picture.

mod chance;
mod emblems;
mod figures;
mod motifs;
mod notation;
mod ornament;
mod scene;
mod specimen;

pub use emblems::{Emblem, Emblems};
pub use figures::{Figure, MOTIFS, Palette};
pub use ornament::{angle, moon, sigil};
pub use scene::Scene;
pub use specimen::Specimen;

use super::draw::Colour;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Theme {
    /// Black lines on white, for a printer at home.
    Ink,
    Colour,
}

impl Theme {
    /// Of the titles and headings on a page.
    pub(super) fn accent(self) -> Colour {
        match self {
            Self::Ink => Colour::BLACK,
            Self::Colour => Colour::hex(0x5b2f91),
        }
    }
}
