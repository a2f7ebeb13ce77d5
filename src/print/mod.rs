//! Paper and pictures. `draw` has the display list and its outputs, `art` what is drawn when a
//! designer gives nothing, `cards` the faces and `export` the files for other programs. The rest are
//! kinds of page, which a `Press` prints.

mod art;
mod cards;
mod draw;
mod export;
mod handout;
mod leaflet;
mod lists;
mod press;
mod rules_page;
mod sheet;
mod squares;
mod worksheet;

pub use art::Theme;
pub use cards::{Design, Designs, Faces, Kind};
pub use draw::Paper;
pub use export::{Deck, Export, Shop, draftmancer_list};
pub use press::{Card, Press};
pub use squares::Piece;

/// Whether `bytes` are a picture that can be printed.
#[cfg(any(test, fuzzing))]
pub fn read_picture(bytes: &[u8]) -> bool {
    draw::Picture::read(bytes, draw::Area::new(0.0, 0.0, 2.0, 3.0)).is_ok()
}
