//! A set from a file of either kind.

use super::toml_file::{self, Format};
use super::{Mapping, Remark, card_list, decode};
use crate::base::{Faults, Result};
use crate::card_game::Set;
use std::path::Path;

impl Format for Set {
    const KIND: &'static str = "set";
    const VERSION_REQUIRED: bool = false;

    fn check(&mut self, faults: &mut Faults) {
        Set::check(self, "", faults);
    }
}

pub fn shipped() -> Result<Set> {
    toml_file::read(Set::SHIPPED)
}

/// `path` gives the kind of file, and the set's name if it has none.
pub fn read(bytes: &[u8], path: &Path, mapping: &Mapping) -> Result<(Set, Vec<Remark>)> {
    let text = decode(bytes)?;
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        || text.lines().any(|line| matches!(line.trim(), "[[rites]]" | "rites = ["));
    let (mut set, remarks) = if is_toml {
        (toml_file::read(&text)?, Vec::new())
    } else {
        card_list::read(&text, mapping)?
    };
    if set.name.is_empty() {
        set.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    }
    Ok((set, remarks))
}
