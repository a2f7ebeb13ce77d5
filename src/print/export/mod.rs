//! Cards as files for other programs: a print shop, Tabletop Simulator, Draftmancer.

mod draftmancer;
mod files;
mod images;
mod names;
mod tabletop;

pub use draftmancer::draftmancer_list;
pub use files::Export;
pub use images::Shop;
pub use tabletop::Deck;
