//! The tables that ideas come from: the built-in ones, and a GM's own.

use super::entry::{Entry, Part, Slot, table_name};
use crate::base::names::not_found;
use crate::base::{Code, Error, Result, limits};
use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;
use strum::VariantNames;
use toml::de::{DeTable, DeValue};

const BUILT_IN: [&str; 6] = [
    include_str!("tables/white.toml"),
    include_str!("tables/red.toml"),
    include_str!("tables/town.toml"),
    include_str!("tables/crisis.toml"),
    include_str!("tables/game.toml"),
    include_str!("tables/play.toml"),
];

/// A roll on `white` also rolls on `white.skill`, and on every other table under that name.
#[derive(Clone)]
pub struct Tables(BTreeMap<String, Vec<Entry>>);

/// Tables to which a GM's entries are being added. They cannot be rolled on until they are checked.
pub struct Unchecked {
    tables: Tables,
    own_entries: usize,
}

/// How far the entries of a table can grow.
#[derive(Clone, Copy, Default)]
struct Reach {
    depth: usize,
    characters: usize,
}

impl Tables {
    pub fn built_in() -> Result<&'static Self> {
        static READ: LazyLock<Result<Tables>> = LazyLock::new(|| {
            let mut read = Tables(BTreeMap::new()).for_adding();
            BUILT_IN.iter().try_for_each(|text| read.read_toml(None, text))?;
            Ok(read.tables)
        });
        READ.as_ref().map_err(Error::clone)
    }

    pub fn for_adding(self) -> Unchecked {
        Unchecked { tables: self, own_entries: 0 }
    }

    /// The table called `name` and those under it, each with its own name.
    pub(super) fn under(&self, name: &str) -> impl Iterator<Item = (&str, &[Entry])> {
        let from = self.0.range(name.to_owned()..);
        from.map_while(move |(table, entries)| Some((table.strip_prefix(name)?, table, entries)))
            .filter(|(rest, ..)| rest.is_empty() || rest.starts_with('.'))
            .map(|(_, table, entries)| (table.as_str(), entries.as_slice()))
    }

    pub(super) fn size(&self, name: &str) -> usize {
        self.under(name).map(|(_, entries)| entries.len()).sum()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// `path` holds the entries that led here, each with the table that it was rolled on.
    fn reach<'a>(
        &'a self,
        name: &'a str,
        path: &mut Vec<(&'a str, &'a Entry)>,
        known: &mut HashMap<&'a str, Reach>,
    ) -> Result<Reach> {
        if let Some(reach) = known.get(name) {
            return Ok(*reach);
        }
        if let Some(start) = path.iter().position(|(table, _)| *table == name) {
            let circle = path.get(start..).unwrap_or_default();
            let names: Vec<&str> = circle.iter().map(|(table, _)| *table).chain([name]).collect();
            let names = names.join(" → ");
            let error = error!(BadFile, "the tables go in a circle: {names}", "Break the circle.");
            return Err(blame(circle, error));
        }
        if self.size(name) == 0 {
            let kinds = self.names().filter_map(|table| table.split('.').next());
            let mut names: Vec<&str> = kinds.collect();
            names.dedup();
            names.extend(
                self.names()
                    .filter(|table| table.contains('.'))
                    .chain(Slot::VARIANTS.iter().copied()),
            );
            let error = Error { code: Code::BadFile, ..not_found("table", name, names) };
            return Err(blame(path, error));
        }
        limits::NESTING.check(path.len() + 1).map_err(|error| blame(path, error))?;
        let mut most = Reach::default();
        for entry in self.under(name).flat_map(|(_, entries)| entries) {
            path.push((name, entry));
            let mut reach = Reach::default();
            for part in &entry.parts {
                let inner = match part {
                    Part::Words(words) => Reach { depth: 0, characters: words.chars().count() },
                    Part::Table(table) => self.reach(table, path, known)?,
                    Part::Slot(slot) => match slot.stand_in() {
                        Some(table) => self.reach(table, path, known)?,
                        None => Reach { depth: 0, characters: 1 },
                    },
                };
                reach.depth = reach.depth.max(inner.depth);
                reach.characters += inner.characters;
            }
            limits::NESTING
                .check(reach.depth + 1)
                .and(limits::TEXT.check(reach.characters))
                .map_err(|error| blame(path, error))?;
            most.depth = most.depth.max(reach.depth + 1);
            most.characters = most.characters.max(reach.characters);
            path.pop();
        }
        known.insert(name, most);
        Ok(most)
    }
}

/// Puts `error` at the last of the GM's own entries in `path`.
fn blame(path: &[(&str, &Entry)], error: Error) -> Error {
    match path.iter().rev().find_map(|(_, entry)| entry.source.as_ref()) {
        Some(source) => error.at(source),
        None => error,
    }
}

impl Unchecked {
    /// `source` says where the entry was written: a file, and its line or row.
    pub fn add(&mut self, table: &str, text: &str, source: String) -> Result<()> {
        self.insert(table, text, Some(source.clone())).map_err(|error| error.at(source))
    }

    pub fn add_toml(&mut self, file: &str, text: &str) -> Result<()> {
        self.read_toml(Some(file), text)
    }

    /// Refuses a missing table, a circle, and tables that nest or grow past the limits.
    pub fn checked(self) -> Result<Tables> {
        let mut known = HashMap::new();
        for name in self.tables.names() {
            self.tables.reach(name, &mut Vec::new(), &mut known)?;
        }
        Ok(self.tables)
    }

    fn insert(&mut self, table: &str, text: &str, source: Option<String>) -> Result<()> {
        let table = table_name(table);
        if Slot::named(&table).is_some_and(|slot| slot.stand_in() != Some(&table)) {
            refuse!(BadFile, "{{{table}}} is taken from the campaign", "Rename the table.");
        }
        if table.is_empty() {
            refuse!(BadFile, "this entry's table has no name", "Give it one.");
        }
        if !text.trim().is_empty() {
            self.own_entries += usize::from(source.is_some());
            limits::ENTRIES.check(self.own_entries)?;
            self.tables.0.entry(table).or_default().push(Entry::parse(text, source)?);
        }
        Ok(())
    }

    fn read_toml(&mut self, file: Option<&str>, text: &str) -> Result<()> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let source = |offset: usize| {
            let line = line_ends.partition_point(|end| *end < offset) + 1;
            format!("{}: line {line}", file.unwrap_or("the built-in tables"))
        };
        let root = DeTable::parse(text).map_err(|error| {
            let (cause, offset) = (error.message(), error.span().unwrap_or_default().start);
            error!(BadFile, "{cause}", "{HOW_TO_WRITE}").at(source(offset))
        })?;
        let mut waiting: Vec<_> =
            root.get_ref().iter().map(|(key, value)| (key.get_ref().to_string(), value)).collect();
        waiting.reverse();
        while let Some((table, value)) = waiting.pop() {
            let offset = value.span().start;
            match value.get_ref() {
                DeValue::String(entry) => self
                    .insert(&table, entry, file.map(|_| source(offset)))
                    .map_err(|error| error.at(source(offset)))?,
                DeValue::Array(items) => {
                    waiting.extend(items.iter().rev().map(|item| (table.clone(), item)));
                }
                DeValue::Table(inner) => waiting.extend(
                    inner
                        .iter()
                        .rev()
                        .map(|(key, item)| (format!("{table}.{}", key.get_ref()), item)),
                ),
                // Every other file of ours starts so, and a GM may well do the same here.
                DeValue::Integer(_) if table == "format" => {}
                _ => {
                    let error =
                        error!(BadFile, "an entry of {table} is not text", "{HOW_TO_WRITE}");
                    return Err(error.at(source(offset)));
                }
            }
        }
        Ok(())
    }
}

const HOW_TO_WRITE: &str = "Write a table as: crisis = [\"One entry\", \"Another\"]";
