//! People's files, as they really save them: bytes into sheets of rows, and rows into cards.

mod card_list;
mod cells;
mod decode;
mod delimited;
mod file;
mod notes;
pub mod release_1;
pub mod roster;
mod row;
pub mod set_file;
mod sheet;
pub mod tables;
pub mod toml_file;
mod workbook;

pub use card_list::{Account, Mapping};
pub use decode::{decode, decode_stored};
pub use file::{read_all, read_file};
pub use notes::Notes;
pub use row::formula_guard;
pub use sheet::{Options, Sheet, sheets};
