//! What a card list's headings and rarities mean: the usual ones, and those that the user names.

use super::headers::{column, plain};
use super::rows::Row;
use crate::base::Result;
use crate::base::names::{fold, not_found};
use crate::card_game::Rarity;
use std::collections::HashMap;

/// Each field, with its usual headings from the likeliest down.
pub(super) const FIELDS: [(&str, &[&str]); 12] = [
    ("name", &["name", "cardname", "card", "title", "rite", "ritename", "productname"]),
    ("rarity", &["rarity", "cardrarity", "moon", "moonphase", "phase"]),
    ("kind", &["kind", "cardkind"]),
    ("types", &["types", "type", "typeline", "cardtype", "ritetype", "cardtypes"]),
    ("points", &["points", "ritualpoints", "pts", "rp", "point", "score"]),
    (
        "text",
        &[
            "text",
            "rulestext",
            "cardtext",
            "oracletext",
            "rules",
            "description",
            "ability",
            "effect",
        ],
    ),
    ("copies", &["copies", "quantity", "count", "qty", "amount", "totalquantity", "owned"]),
    ("effects", &["effects", "effect"]),
    ("bonuses", &["bonuses", "bonus"]),
    ("restrictions", &["restrictions", "restriction"]),
    ("flavour", &["flavour", "flavor", "flavourtext", "flavortext"]),
    ("set", &["covenset"]),
];

/// What the user said of a table's unusual headings and rarities.
#[derive(Default)]
pub struct Mapping {
    pub(super) columns: Vec<(&'static str, String)>,
    /// `None` skips the row.
    pub(super) rarities: HashMap<String, Option<Rarity>>,
}

impl Mapping {
    /// From `FIELD=HEADING` and `VALUE=RARITY` settings.
    pub fn new(columns: &[String], rarities: &[String]) -> Result<Self> {
        let mut mapping = Self::default();
        for setting in columns {
            let Some((field, heading)) = setting.split_once('=') else {
                refuse!(
                    Usage,
                    "--column {setting} has no =",
                    "Write it as in: --column rarity=Tier"
                );
            };
            let known = FIELDS.iter().find(|(name, usual)| {
                *name == plain(field) || usual.contains(&plain(field).as_str())
            });
            let (field, _) = known
                .ok_or_else(|| not_found("field", field, FIELDS.map(|(name, _)| name).to_vec()))?;
            mapping.columns.push((field, heading.to_owned()));
        }
        for setting in rarities.iter().flat_map(|setting| {
            if setting.matches('=').count() > 1 {
                setting.split(',').collect()
            } else {
                vec![setting.as_str()]
            }
        }) {
            let read = setting.rsplit_once('=').and_then(|(value, to)| match rarity(to) {
                None if fold(to) != "skip" => None,
                to => Some((fold(value), to)),
            });
            let Some((value, to)) = read else {
                refuse!(
                    Usage,
                    "--rarity {setting} names no rarity",
                    "Write VALUE=unique, rare, uncommon, common or skip."
                );
            };
            mapping.rarities.insert(value, to);
        }
        Ok(mapping)
    }

    pub(super) fn column(&self, header: &Row, field: &str) -> Option<usize> {
        match self.columns.iter().rfind(|(name, _)| *name == field) {
            Some((_, heading)) => header.cells.iter().position(|cell| fold(cell) == fold(heading)),
            None => column(header, FIELDS.iter().find(|(name, _)| *name == field)?.1),
        }
    }
}

pub(super) fn rarity(cell: &str) -> Option<Rarity> {
    let by_word = match plain(cell).as_str() {
        "unique" | "fullmoon" | "full" | "m" | "mythic" | "mythicrare" | "legendary" => {
            Some(Rarity::Unique)
        }
        "rare" | "halfmoon" | "half" | "r" => Some(Rarity::Rare),
        "uncommon" | "newmoon" | "new" | "u" | "uc" => Some(Rarity::Uncommon),
        "common" | "nomoon" | "c" => Some(Rarity::Common),
        _ => None,
    };
    by_word.or_else(|| match cell.trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']) {
        "🌕" | "🌝" => Some(Rarity::Unique),
        "🌓" | "🌗" | "◑" => Some(Rarity::Rare),
        "🌑" | "🌚" => Some(Rarity::Uncommon),
        moon => Rarity::ALL.into_iter().find(|rarity| moon.chars().eq([rarity.moon()])),
    })
}
