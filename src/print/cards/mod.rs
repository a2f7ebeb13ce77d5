//! The faces and backs of Rites and Ingredients.

mod backs;
mod design;
mod faces;
mod ingredient;
mod layout;
mod pictures;
mod rite;
mod words;

pub use design::{Design, Designs, Kind};
pub use faces::Faces;
pub use layout::CARD;
