//! Reading our TOML files strictly, with all their faults at once and the line of each.

use super::decode::line_at;
use super::notes::{Fault, MOST_FAULTS, Place, faulty};
use crate::base::text::shortened;
use crate::base::{Faults, Result, limits};
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

/// The format that this release writes. It reads every earlier one, since formats only add keys.
pub const VERSION: i64 = 2;

pub trait Format: DeserializeOwned {
    const KIND: &'static str;
    const VERSION_REQUIRED: bool = true;
    /// TOML for top-level keys, to stand in for faulty ones while the rest is checked.
    const STAND_INS: &'static str = "";

    /// Brings what an earlier release wrote up to date. `format` is the file's, if it gives one.
    fn migrate(_tree: &mut DeTable<'_>, _format: Option<i64>) {}

    /// What types cannot say. Nothing that fails it is handed out.
    fn check(&mut self, faults: &mut Faults);
}

/// Call it before `text` is parsed.
pub fn check_size(text: &str) -> Result<()> {
    if text.len() > limits::TOKENS.most {
        limits::TOKENS.check(toml_parser::Source::new(text).lex().count())?;
    }
    Ok(())
}

pub fn read<T: Format>(text: &str) -> Result<T> {
    check_size(text)?;
    match sound(parse::<T>(text)?, |_| true) {
        Some(document) => Ok(document),
        None => Err(faulty(all_faults::<T>(text, parse::<T>(text)?))),
    }
}

/// For a text with a part left out, which `complete` puts in, saying whether it could.
pub fn read_completed<T: Format>(text: &str, complete: impl FnOnce(&mut T) -> bool) -> Option<T> {
    sound(parse::<T>(text).ok()?, complete)
}

fn sound<T: Format>(
    tree: Spanned<DeTable<'_>>,
    complete: impl FnOnce(&mut T) -> bool,
) -> Option<T> {
    let (mut document, mut faults) =
        (T::deserialize(Deserializer::from(tree)).ok()?, Faults::default());
    complete(&mut document).then(|| document.check(&mut faults))?;
    faults.0.is_empty().then_some(document)
}

/// serde stops at the first fault, so each is cut out of the tree before another try.
fn all_faults<T: Format>(text: &str, mut tree: Spanned<DeTable<'_>>) -> Vec<Fault> {
    let mut faults = Vec::new();
    // Where the tables start that have had a key cut out. That they then miss it is no news.
    let mut cut_from = Vec::new();
    // Each try costs as much as reading the file, so a large one gets fewer.
    let mut tries = 0..(limits::FILE.most / text.len().max(1)).min(4 * MOST_FAULTS);
    let mut document = loop {
        let error = match T::deserialize(Deserializer::from(tree.clone())) {
            Ok(document) => break document,
            Err(error) => error,
        };
        let span = error.span().filter(|span| *span != tree.span());
        let missing =
            error.message().strip_prefix("missing field ").map(|key| key.trim_matches('`'));
        let offset = span.map(|span| span.start);
        if missing.is_none() || !cut_from.contains(&offset) {
            let owner = offset.and_then(|offset| owner_of(tree.get_ref(), offset));
            let owner =
                owner.map(|name| format!("\"{}\": ", shortened(name, 60))).unwrap_or_default();
            let fault = fault_at(text, offset, &(owner + error.message()));
            faults.extend((!faults.contains(&fault)).then_some(fault));
        }
        let mended = match offset {
            Some(offset) => {
                cut_from_table(tree.get_mut(), None, offset).map(|table| cut_from.push(table))
            }
            None => missing.and_then(|key| stand_in::<T>(tree.get_mut(), key)),
        };
        if mended.is_none() || faults.len() >= MOST_FAULTS {
            return faults;
        }
        if tries.next().is_none() {
            faults.push(Fault::anywhere("there may be more faults after these"));
            return faults;
        }
    };
    let mut found = Faults::default();
    document.check(&mut found);
    let root = Spanned::new(0..0, DeValue::Table(tree.into_inner()));
    for fault in found.0.into_iter().take(MOST_FAULTS) {
        let fault = fault_at(text, offset_of(&root, &fault.place), &fault.message);
        if !faults.contains(&fault) {
            faults.push(fault);
        }
    }
    faults
}

/// Parses the text, and takes out its `format` key once that is known to be ours.
fn parse<T: Format>(text: &str) -> Result<Spanned<DeTable<'_>>> {
    let (mut tree, errors) = DeTable::parse_recoverable(text);
    let kind = T::KIND;
    let version = tree.get_mut().remove("format");
    let number = version
        .as_ref()
        .and_then(|value| value.get_ref().as_integer()?.as_str().parse::<i64>().ok());
    if let Some(newer) = number.filter(|number| *number > VERSION) {
        refuse!(
            NewerFormat,
            "this {kind} is in format {newer}, and this coven reads up to format {VERSION}",
            "Install a newer coven. The file has not been touched."
        );
    }
    let fault = |error: &toml::de::Error| {
        fault_at(text, error.span().map(|span| span.start), error.message())
    };
    // One slip gives several errors on its line.
    let mut faults: Vec<Fault> = errors.iter().take(4 * MOST_FAULTS).map(fault).collect();
    faults.sort_by_key(|fault| fault.place.clone());
    faults.dedup_by_key(|fault| fault.place.clone());
    match version {
        _ if text.trim().is_empty() => faults.push(Fault::anywhere("the file is empty")),
        Some(value) if number.is_none_or(|number| number < 1) => faults.push(Fault::at(
            Place::line(line_at(text, value.span().start)),
            format!("the format should be a number from 1 to {VERSION}"),
        )),
        None if T::VERSION_REQUIRED && faults.is_empty() => faults
            .push(Fault::at(Place::line(1), format!("a {kind} starts with format = {VERSION}"))),
        _ => {}
    }
    T::migrate(tree.get_mut(), number);
    if faults.is_empty() { Ok(tree) } else { Err(faulty(faults)) }
}

/// The name of the card, in a list of cards, whose own list has an item at `offset`.
fn owner_of<'a>(table: &'a DeTable<'_>, offset: usize) -> Option<&'a str> {
    table.values().find_map(|value| match value.get_ref() {
        DeValue::Table(inner) => owner_of(inner, offset),
        list => list.as_array()?.iter().find_map(|card| {
            let lists =
                card.get_ref().as_table()?.values().filter_map(|list| list.get_ref().as_array());
            lists.flatten().find(|item| item.span().start == offset)?;
            card.get_ref().get("name")?.get_ref().as_str()
        }),
    })
}

fn stand_in<T: Format>(tree: &mut DeTable<'_>, key: &str) -> Option<()> {
    let (key, value) = DeTable::parse(T::STAND_INS).ok()?.into_inner().remove_entry(key)?;
    // Nowhere in the text, so that no later fault is taken to be in it.
    let nowhere = usize::MAX..usize::MAX;
    let (key, value) = (
        Spanned::new(nowhere.clone(), key.into_inner()),
        Spanned::new(nowhere, value.into_inner()),
    );
    tree.insert(key, value).is_none().then_some(())
}

/// Removes the entry whose key or value starts at `offset`, and gives the `start` of the table
/// that held it: `None` for the file itself.
fn cut_from_table(
    table: &mut DeTable<'_>,
    start: Option<usize>,
    offset: usize,
) -> Option<Option<usize>> {
    // A [[list]] starts where its first item does, so the search goes inside first.
    table.iter_mut().find_map(|(_, value)| cut_from_value(value, offset)).or_else(|| {
        let (key, _) = table
            .iter()
            .find(|(key, value)| [key.span().start, value.span().start].contains(&offset))?;
        table.remove(&key.clone()).map(|_| start)
    })
}

fn cut_from_value(value: &mut Spanned<DeValue<'_>>, offset: usize) -> Option<Option<usize>> {
    let start = Some(value.span().start);
    match value.get_mut() {
        DeValue::Table(table) => cut_from_table(table, start, offset),
        DeValue::Array(items) if items.iter().any(|item| item.span().start == offset) => {
            *items = items.iter().filter(|item| item.span().start != offset).cloned().collect();
            Some(Some(offset))
        }
        DeValue::Array(items) => items.iter_mut().find_map(|item| cut_from_value(item, offset)),
        _ => None,
    }
}

fn offset_of(root: &Spanned<DeValue<'_>>, place: &str) -> Option<usize> {
    let (mut value, mut offset) = (root, None);
    for key in place.split('.') {
        let inner = value.get_ref();
        let Some(next) = inner.get(key).or_else(|| inner.get(key.parse::<usize>().ok()?)) else {
            break;
        };
        (value, offset) = (next, Some(next.span().start).filter(|start| *start != usize::MAX));
    }
    offset
}

fn fault_at(text: &str, offset: Option<usize>, message: &str) -> Fault {
    // serde calls a count by Rust's name for it, which a person editing the file will not know.
    let gloss = match offset.and_then(|at| text.get(at..)) {
        _ if message.ends_with("expected u32") => " (a whole number from 0 up)",
        Some(rest) if rest.starts_with(['“', '”', '‘', '’']) => {
            " (curly quotes are not quotes here)"
        }
        _ => "",
    };
    let place = offset.map(|at| Place::line(line_at(text, at)));
    Fault { place, message: format!("{message}{gloss}") }
}
