//! PDFs: page geometry, text fitting, and the faces of cards, squares and sheets.

mod canvas;
mod cards;
mod fonts;
mod geometry;
mod leaflet;
mod lists;
mod ornament;
mod press;
mod rules_page;
mod sheet;
mod squares;
mod typeset;

pub use cards::Face;
pub use geometry::Paper;
pub use press::Press;
pub use squares::Piece;
