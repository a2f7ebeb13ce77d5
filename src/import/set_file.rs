//! A set from files of any kind.

use super::card_list::{self, Card, ColumnUse, Designs, Mapping, SheetChoice, check_part};
use super::notes::{Fault, Notes, faulty};
use super::release_1;
use super::sheet::{Options, Sheet, sheets};
use super::toml_file::{self, Format};
use crate::base::text::join;
use crate::base::{Faults, Result};
use crate::card_game::{Set, Shipped};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use toml::de::DeTable;

/// A set, and what its owner should know of how it was read.
pub struct Loaded {
    pub set: Set,
    pub columns: ColumnUse,
    pub notes: Notes,
}

/// One file of a set, which may have only the Ingredients.
#[derive(Deserialize)]
#[serde(transparent)]
struct Part(Set);

impl Format for Part {
    const KIND: &'static str = "set";
    const VERSION_REQUIRED: bool = false;

    fn migrate(tree: &mut DeTable<'_>, format: Option<i64>) {
        release_1::in_set(tree, format);
    }

    fn check(&mut self, faults: &mut Faults) {
        check_part(&mut self.0, faults);
    }
}

pub fn shipped(which: Shipped) -> Result<Set> {
    toml_file::read(which.toml()).map(|Part(set)| set)
}

/// How to read the files of one set.
pub struct Reader<'a> {
    pub options: &'a Options,
    pub mapping: &'a Mapping,
    /// Whether there are several, so that one called `ingredients.csv` is like such a sheet.
    pub is_joining: bool,
}

impl Reader<'_> {
    /// `path` gives the kind of file, and the set's name if it has none.
    pub fn read(&self, bytes: &[u8], path: &Path) -> Result<Loaded> {
        let mut notes = Notes::default();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (mut set, columns) = match sheets(bytes, self.options, &mut notes)?.as_slice() {
            [Sheet::Text(text)] if is_toml(path, text) => {
                (toml_file::read::<Part>(text)?.0, ColumnUse::default())
            }
            sheets => {
                let file_name = if self.is_joining { &stem } else { "" };
                let choice = SheetChoice { file_name, are_named: !self.options.sheets.is_empty() };
                card_list::read(sheets, choice, self.mapping, &mut notes)?
            }
        };
        if set.name.is_empty() {
            set.name = stem.into_owned();
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        move_pictures(&mut set, |picture| folder.join(picture));
        if !self.is_joining {
            must_have_rites(&set)?;
        }
        Ok(Loaded { set, columns, notes })
    }
}

/// Changes the path of each picture. A file names them from its own folder, and a loaded set from
/// the current one.
pub fn move_pictures(set: &mut Set, moved: impl Fn(&Path) -> PathBuf) {
    let rites = set.rites.iter_mut().map(|rite| &mut rite.art);
    let ingredients = set.ingredients.iter_mut().map(|card| &mut card.art);
    let types = set.looks.values_mut().filter_map(|look| look.picture.as_mut());
    for picture in rites.chain(ingredients).chain(types).chain([&mut set.back]) {
        if !picture.is_empty() && !picture.contains("://") {
            *picture = moved(Path::new(picture)).to_string_lossy().into_owned();
        }
    }
}

fn is_toml(path: &Path, text: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        || text.lines().any(|line| matches!(line.trim(), "[[rites]]" | "rites = ["))
}

fn must_have_rites(set: &Set) -> Result<()> {
    if set.rites.is_empty() {
        return Err(faulty(vec![Fault::anywhere("the set has no Rites")]));
    }
    Ok(())
}

impl From<Set> for Loaded {
    fn from(set: Set) -> Self {
        Self { set, columns: ColumnUse::default(), notes: Notes::default() }
    }
}

impl Loaded {
    /// One set of all the `parts`, each with the name by which notes call it.
    pub fn joined(parts: Vec<(String, Self)>) -> Result<Self> {
        let (mut sets, mut columns, mut notes) =
            (Vec::new(), ColumnUse::default(), Notes::default());
        for (source, part) in parts {
            sets.push(part.set);
            columns.extend(part.columns);
            notes.append(part.notes.of_file(source));
        }
        let set = match <[Set; 1]>::try_from(sets) {
            Ok([only]) => only,
            Err(sets) => join_sets(sets, &mut notes)?,
        };
        Ok(Self { set, columns, notes })
    }
}

fn join_sets(sets: Vec<Set>, notes: &mut Notes) -> Result<Set> {
    let mut names: Vec<&str> = sets.iter().map(|set| set.name.as_str()).collect();
    names.dedup();
    let mut joined = Set { name: join(names, " + "), ..Set::default() };
    let mut designs = Designs::default();
    for set in sets {
        // Of two that say how something looks, the later is taken to restyle the earlier.
        joined.looks.extend(set.looks);
        if !set.back.is_empty() {
            joined.back = set.back;
        }
        let ingredients = set.ingredients.into_iter().map(Card::Ingredient);
        let mut cards = set.rites.into_iter().map(Card::Rite).chain(ingredients);
        cards.try_for_each(|card| designs.add(card, None))?;
    }
    let faults = designs.fill(&mut joined, notes);
    if !faults.is_empty() {
        return Err(faulty(faults));
    }
    must_have_rites(&joined).map(|()| joined)
}
