//! A set as a file that reads back without loss: TOML, or a table.

use crate::base::text::join;
use crate::card_game::{Ingredient, Rite, Set};
use crate::import::OwnCells;
use crate::store::{toml_entry, toml_key};
use crate::view::spreadsheet;
use serde::Serialize;

const HEADINGS: [&str; 15] = [
    "name",
    "kind",
    "rarity",
    "types",
    "points",
    "text",
    "copies",
    "effects",
    "bonuses",
    "restrictions",
    "flavour",
    "coven_set",
    "wording",
    "art",
    "artist",
];
/// The columns of release 1. A set that needs no more gets no more.
const FIRST_HEADINGS: usize = 12;

pub fn set_toml(set: &Set) -> String {
    let Set { name, back, looks, rites, ingredients, .. } = set;
    let has_extras = rows(set).any(|row| has_extras(&row)) || !back.is_empty() || !looks.is_empty();
    let mut text =
        format!("format = {}\n", if has_extras || set.has_new_phrases() { 2 } else { 1 });
    text += &format!("{}\n", toml_entry("name", &name.as_str().into()));
    if !back.is_empty() {
        text += &format!("{}\n", toml_entry("back", &back.as_str().into()));
    }
    text.extend(
        looks.iter().map(|(kind, look)| section(&format!("[types.{}]", toml_key(kind)), look)),
    );
    text.extend(rites.iter().map(|rite| section("[[rites]]", rite)));
    text.extend(ingredients.iter().map(|card| section("[[ingredients]]", card)));
    text
}

fn section(header: &str, keys: &impl Serialize) -> String {
    let keys = serde_json::to_value(keys).unwrap_or_default();
    let entries = keys.as_object().into_iter().flatten();
    let lines = entries.map(|(key, value)| toml_entry(key, value) + "\n");
    format!("\n{header}\n{}", lines.collect::<String>())
}

/// The designer's `own` columns follow the tool's.
pub fn set_csv(set: &Set, own: &OwnCells) -> String {
    let width = if rows(set).any(|row| has_extras(&row)) { HEADINGS.len() } else { FIRST_HEADINGS };
    let header = (HEADINGS.map(str::to_owned), Vec::from_iter(own.headings()));
    let rows = rows(set).zip(set.cards().map(|card| own.of(set, card).collect()));
    let rows = [header].into_iter().chain(rows);
    spreadsheet::csv(rows.map(|(ours, theirs)| ours.into_iter().take(width).chain(theirs)))
}

type Row = [String; HEADINGS.len()];

fn has_extras(row: &Row) -> bool {
    row.iter().skip(FIRST_HEADINGS).any(|cell| !cell.is_empty())
}

fn rows(set: &Set) -> impl Iterator<Item = Row> {
    let rites = set.rites.iter().map(|rite| rite_row(rite.clone(), &set.name));
    rites.chain(set.ingredients.iter().map(|card| ingredient_row(card.clone(), &set.name)))
}

fn rite_row(rite: Rite, set: &str) -> Row {
    let types = rite.type_line();
    [
        rite.name,
        "rite".to_owned(),
        rite.rarity.word().to_lowercase(),
        types,
        rite.points.to_string(),
        rite.text,
        rite.copies.to_string(),
        join(rite.effects, "; "),
        String::new(),
        String::new(),
        rite.flavour,
        set.to_owned(),
        rite.wording,
        rite.art,
        rite.artist,
    ]
}

fn ingredient_row(card: Ingredient, set: &str) -> Row {
    [
        card.name,
        "ingredient".to_owned(),
        card.rarity.word().to_lowercase(),
        String::new(),
        String::new(),
        card.text,
        card.copies.to_string(),
        String::new(),
        join(card.bonuses, "; "),
        join(card.restrictions, "; "),
        card.flavour,
        set.to_owned(),
        card.wording,
        card.art,
        card.artist,
    ]
}
