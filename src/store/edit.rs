//! Writing a change into a TOML text, touching only what changed and losing no comment.

use super::fold::Folds;
use crate::base::Result;
use crate::base::text::{is_command_char, join};
use serde_json::Value;
use std::collections::HashMap;
use toml_edit::{DocumentMut, Item, TableLike};
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

/// A document's keys and values, in order. JSON's tree serves, as it takes numbers for keys.
pub type Table = serde_json::Map<String, Value>;

/// `text` holds `before`; gives the text that holds `after`.
pub fn apply(text: &str, before: &Table, after: &Table) -> Result<String> {
    let mut folds = Folds::new();
    let text = &folds.fold(text, before, after);
    let mut file: DocumentMut = text.parse().map_err(unwritable)?;
    merge(file.as_table_mut(), before, after, Depth::File, &mut folds);
    let mut edited = file.to_string();
    // A comment whose line is gone moves to the end of the file.
    let mut kept = HashMap::<&str, usize>::new();
    comments(&edited).for_each(|comment| *kept.entry(comment).or_default() += 1);
    let is_kept = |comment: &&str| {
        kept.get_mut(*comment).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    let (_, orphans): (Vec<&str>, Vec<&str>) = comments(text).partition(is_kept);
    if !orphans.is_empty() {
        edited = format!("{}\n{}\n", edited.trim_end(), orphans.join("\n"));
    }
    Ok(folds.unfold(&edited))
}

pub fn unwritable(why: impl std::fmt::Display) -> crate::base::Error {
    error!(
        BadFile,
        "the file could not be read back after this change: {why}",
        "Nothing was saved. Look for a hand edit near what the command changes."
    )
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    File,
    Section,
    Line,
}

fn merge(
    table: &mut dyn TableLike,
    before: &Table,
    after: &Table,
    depth: Depth,
    folds: &mut Folds<'_>,
) {
    let gone: Vec<&String> = before.keys().filter(|key| !after.contains_key(*key)).collect();
    remove(table, &gone);
    let empty = Table::new();
    for (key, value) in after.iter().filter(|(key, value)| before.get(*key) != Some(value)) {
        if depth == Depth::File && value.is_object() && !table.contains_key(key) {
            table.insert(key, toml_edit::table());
        }
        let item = table.get_mut(key);
        match (item, value) {
            (Some(item), Value::Object(value)) if item.is_table_like() => {
                let before = before.get(key).and_then(Value::as_object).unwrap_or(&empty);
                let depth = if item.is_table() { Depth::Section } else { Depth::Line };
                if let Some(inner) = item.as_table_like_mut() {
                    merge(inner, before, value, depth, folds);
                }
                // Adding or removing the last key leaves the spaces in the wrong place.
                if let Some(line) =
                    item.as_inline_table_mut().filter(|_| !before.keys().eq(value.keys()))
                {
                    line.fmt();
                }
            }
            (Some(item), _) => {
                let mut new = toml_edit::Value::from(folds.stand_in(written(value, depth)));
                if let Some(old) = item.as_value() {
                    new.decor_mut().clone_from(old.decor());
                }
                *item = Item::Value(new);
            }
            (None, _) => {
                drop(table.insert(key, toml_edit::value(folds.stand_in(written(value, depth)))))
            }
        }
    }
}

fn remove(table: &mut dyn TableLike, keys: &[&String]) {
    // Emptying the entry hides it, and unlike `remove` does not shift all those after it.
    for key in keys {
        if let Some(item) = table.get_mut(key) {
            *item = Item::None;
        }
    }
}

fn written(value: &Value, depth: Depth) -> String {
    match value.as_array() {
        Some(items) if depth != Depth::Line && items.iter().any(Value::is_object) => {
            let lines = items.iter().map(|item| format!("  {},\n", inline(item)));
            format!("[\n{}]", lines.collect::<String>())
        }
        _ => inline(value),
    }
}

/// `name = value`, on one line.
pub fn entry(name: &str, value: &Value) -> String {
    format!("{} = {}", key(name), inline(value))
}

pub fn key(name: &str) -> String {
    if name.contains(is_command_char) { string(name) } else { name.to_toml_key() }
}

/// A value on one line, so that a card is one line of a diff and line ends never enter a text.
fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => string(text),
        Value::Array(items) => format!("[{}]", join(items.iter().map(inline), ", ")),
        Value::Object(table) => {
            format!("{{ {} }}", join(table.iter().map(|(key, value)| entry(key, value)), ", "))
        }
        other => other.to_string(),
    }
}

fn string(text: &str) -> String {
    let mut string = TomlStringBuilder::new(text).as_basic().to_toml_value();
    // TOML lets stand a few characters that would command a terminal, or turn a line round.
    while let Some(c) = string.chars().find(|c| is_command_char(*c)) {
        string = string.replace(c, &format!("\\u{:04X}", u32::from(c)));
    }
    string
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == toml_parser::lexer::TokenKind::Comment);
    comments.filter_map(|token| text.get(token.span().start()..token.span().end()))
}
