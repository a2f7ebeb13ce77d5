//! People's files, as they really save them: bytes into sheets of rows, and rows into cards.

mod bullet;
mod card_list;
mod cells;
mod decode;
mod delimited;
mod file;
mod formula_guard;
mod notes;
pub mod release_1;
pub mod roster;
mod row;
pub mod set_file;
mod sheet;
pub mod tables;
pub mod toml_file;
mod workbook;

pub use bullet::without_bullet;
pub use card_list::{ColumnUse, Mapping, OwnCells};
pub use decode::{decode, decode_stored};
pub use file::{read_all, read_file};
pub use formula_guard::formula_guard;
pub use notes::Notes;
pub use sheet::{Options, Sheet, sheets};
pub use workbook::is_named_a_workbook;
