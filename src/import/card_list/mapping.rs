//! What a card list's headings and rarities mean: the usual ones, and those that the user names.

use crate::base::Result;
use crate::base::names::{fold, not_found};
use crate::card_game::Rarity;
use crate::import::cells::plain;
use serde::Serialize;
use std::collections::HashMap;

/// What a column can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Field {
    Name,
    Rarity,
    Kind,
    Types,
    Points,
    Text,
    Copies,
    Effects,
    Bonuses,
    Restrictions,
    Wording,
    Flavour,
    Art,
    Artist,
    Maybeboard,
    Set,
}

/// Each field, with its usual headings from the likeliest down.
pub const FIELDS: [(Field, &str); 16] = [
    (
        Field::Name,
        "name cardname card title rite ritename productname names cardnames cards cardtitle titles \
         rites ingredient ingredientname ingredients",
    ),
    (Field::Rarity, "rarity cardrarity moon moonphase phase rarities"),
    (Field::Kind, "kind cardkind kinds"),
    (Field::Types, "types type typeline cardtype ritetype cardtypes ritetypes"),
    (Field::Points, "points ritualpoints pts rp point score ritualpoint victorypoints vp"),
    (
        Field::Text,
        "text rulestext cardtext oracletext rules description ability effect abilities texts rule \
         ruletext descriptions desc",
    ),
    (
        Field::Copies,
        "copies quantity count qty amount totalquantity owned copy quantities counts \
         numberofcopies",
    ),
    (Field::Effects, "effects effect"),
    (Field::Bonuses, "bonuses bonus"),
    (Field::Restrictions, "restrictions restriction"),
    (Field::Wording, "wording wordings printedtext"),
    (Field::Flavour, "flavour flavor flavourtext flavortext flavours flavors lore quote"),
    (Field::Art, "art artwork image picture illustration artfile imagefile imagepath images"),
    (Field::Artist, "artist illustrator artists artcredit"),
    (Field::Maybeboard, "maybeboard board"),
    (Field::Set, "covenset"),
];

impl Field {
    pub fn all() -> impl Iterator<Item = Self> {
        FIELDS.into_iter().map(|(field, _)| field)
    }

    pub fn headings(self) -> impl Iterator<Item = &'static str> {
        FIELDS.iter().filter(move |(field, _)| *field == self).flat_map(|(_, all)| all.split(' '))
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What goes between its columns, for a field that can have several.
    pub fn joiner(self) -> Option<&'static str> {
        match self {
            Self::Types => Some("/"),
            Self::Text | Self::Effects | Self::Bonuses | Self::Restrictions => Some("\n"),
            _ => None,
        }
    }
}

/// What the user said of a table's unusual headings and rarities.
#[derive(Default)]
pub struct Mapping {
    columns: Vec<(Field, String)>,
    /// `None` skips the row.
    rarities: HashMap<String, Option<Rarity>>,
    pub(super) overlooks_faults: bool,
    pub(super) keeps_own_cells: bool,
}

impl Mapping {
    /// From `FIELD=HEADING` and `VALUE=RARITY` settings.
    pub fn new(columns: &[String], rarities: &[String]) -> Result<Self> {
        // One setting may hold several, with commas between.
        let rarities = rarities.iter().flat_map(|setting| {
            let is_list = setting.matches('=').count() > 1;
            setting.split(move |c| is_list && c == ',')
        });
        let mut settings: Vec<_> =
            columns.iter().map(|it| read_column(it)).collect::<Result<_>>()?;
        // `effect` stands for the effects only where `effects` is not given.
        if settings.iter().any(|fields| matches!(fields.as_slice(), [(Field::Effects, _)])) {
            for fields in settings.iter_mut().filter(|fields| fields.len() > 1) {
                fields.retain(|(field, _)| *field != Field::Effects);
            }
        }
        Ok(Self {
            columns: settings.concat(),
            rarities: rarities.map(read_rarity).collect::<Result<_>>()?,
            ..Self::default()
        })
    }

    /// To see what else is wrong with a list that has faults. The set is of no use for play: what
    /// cannot be read has a stand-in, and a card of unknown rarity is Common.
    pub fn overlooking_faults(self) -> Self {
        Self { overlooks_faults: true, ..self }
    }

    /// Only on request, since a shop's list may have a hundred columns that are not read.
    pub fn keeping_own_cells(self) -> Self {
        Self { keeps_own_cells: true, ..self }
    }

    /// The headings that the user gave for `field`.
    pub(super) fn headings(&self, field: Field) -> impl Iterator<Item = &str> {
        self.columns.iter().filter(move |(of, _)| *of == field).map(|(_, heading)| heading.as_str())
    }

    /// Whether the user said that no column holds `field`.
    pub(super) fn leaves_out(&self, field: Field) -> bool {
        self.headings(field).any(|heading| heading.eq_ignore_ascii_case("none"))
    }

    /// What `cell` means, if that is known: a rarity, or `None` for a row to skip.
    pub(super) fn rarity(&self, cell: &str) -> Option<Option<Rarity>> {
        self.given_rarity(cell).or_else(|| rarity(cell).map(Some))
    }

    pub(super) fn given_rarity(&self, cell: &str) -> Option<Option<Rarity>> {
        if self.rarities.is_empty() { None } else { self.rarities.get(&fold(cell)).copied() }
    }
}

/// The word stands for every field that it would as a heading: `effect` is text and effects both.
fn read_column(setting: &str) -> Result<Vec<(Field, String)>> {
    let Some((typed, heading)) = setting.split_once('=') else {
        refuse!(Usage, "--column {setting} has no =", "Write it as in: --column rarity=Tier");
    };
    let word = plain(typed);
    let fields = Field::all()
        .filter(|field| field.name() == word || field.headings().any(|usual| usual == word));
    let columns: Vec<_> = fields.map(|field| (field, heading.to_owned())).collect();
    if columns.is_empty() {
        return Err(not_found("field", typed, Field::all().map(Field::name).collect()));
    }
    Ok(columns)
}

fn read_rarity(setting: &str) -> Result<(String, Option<Rarity>)> {
    match setting.rsplit_once('=') {
        Some((value, to)) if rarity(to).is_some() || fold(to) == "skip" => {
            Ok((fold(value), rarity(to)))
        }
        _ => refuse!(
            Usage,
            "--rarity {setting} names no rarity",
            "Write VALUE=unique, rare, uncommon, common or skip."
        ),
    }
}

/// Other games' words for their rarest cards.
pub const OTHER_UNIQUES: [&str; 6] =
    ["mythic", "mythics", "mythical", "mythicrare", "legendary", "legendaries"];

pub fn rarity(cell: &str) -> Option<Rarity> {
    spelt_rarity(cell).or_else(|| match plain(cell).as_str() {
        "full" | "m" => Some(Rarity::Unique),
        "half" | "r" => Some(Rarity::Rare),
        "new" | "u" | "uc" => Some(Rarity::Uncommon),
        "c" => Some(Rarity::Common),
        _ => None,
    })
}

/// A word or a moon that can mean nothing but a rarity, unlike `R` or `new`.
pub fn spelt_rarity(cell: &str) -> Option<Rarity> {
    match plain(cell).as_str() {
        "unique" | "uniques" | "fullmoon" => Some(Rarity::Unique),
        "rare" | "rares" | "halfmoon" => Some(Rarity::Rare),
        "uncommon" | "uncommons" | "newmoon" => Some(Rarity::Uncommon),
        "common" | "commons" | "nomoon" => Some(Rarity::Common),
        word if OTHER_UNIQUES.contains(&word) => Some(Rarity::Unique),
        _ => match cell.trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']) {
            "🌕" | "🌝" => Some(Rarity::Unique),
            "🌓" | "🌗" | "◑" => Some(Rarity::Rare),
            "🌑" | "🌚" => Some(Rarity::Uncommon),
            moon => Rarity::ALL.into_iter().find(|rarity| moon.chars().eq([rarity.moon()])),
        },
    }
}
