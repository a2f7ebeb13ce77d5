//! The measures that all cards share, in millimetres from the corner of the cut card.

use crate::print::draw::Area;

pub const CARD: Area = Area::new(0.0, 0.0, 63.0, 88.0);
/// A little more than any print shop cuts off.
const BLEED: f32 = 3.8;
/// All that is painted.
pub const BLED: Area = Area::new(-BLEED, -BLEED, 63.0 + 2.0 * BLEED, 88.0 + 2.0 * BLEED);
/// Clear of a cut that is a little off. Words stay inside it, and the ink theme draws it.
pub const FRAME: Area = Area::new(3.0, 3.0, 57.0, 82.0);

/// A Rite's left edge, which is all that a fanned hand shows.
pub const SPINE: f32 = 12.5;
/// Where the picture ends, unless a long text needs its room.
pub const HORIZON: f32 = 43.0;

/// What a designer's pictures are cropped to fill.
pub const RITE_ART: Area = Area::new(SPINE, -BLEED, 63.0 + BLEED - SPINE, HORIZON + BLEED);
pub const INGREDIENT_ART: Area = Area::new(-BLEED, -BLEED, BLED.width, HORIZON + BLEED);
pub const ICON: Area = Area::new(0.0, 0.0, 7.0, 7.0);
