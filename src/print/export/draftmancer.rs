//! A set's Rites as a custom card list for Draftmancer, which runs a draft in the browser.

use super::names::{Names, address};
use crate::base::text::{join, shortened};
use crate::card_game::Rarity;
use crate::print::cards::{Design, Designs};
use serde::Serialize;

/// No Magic set has this code, so a card that shares a name with one of theirs stays itself.
const SET_CODE: &str = "coven";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Settings<'a> {
    name: &'a str,
    boosters_per_player: u8,
    with_replacement: bool,
    color_balance: bool,
    layouts: Layouts,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Layouts {
    pack: Layout,
}

#[derive(Serialize)]
struct Layout {
    weight: u8,
    /// In the order of a pack.
    slots: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
struct Card<'a> {
    name: String,
    #[serde(rename = "type")]
    kind: &'a str,
    subtypes: Vec<&'a str>,
    mana_cost: &'a str,
    rarity: &'a str,
    oracle_text: String,
    set: &'a str,
    collector_number: String,
    /// From 0 to 5, for its bots.
    rating: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<String>,
}

/// `images` is the address at which the files of `export images` will be found.
pub fn draftmancer_list(name: &str, designs: &Designs<'_>, images: Option<&str>) -> String {
    let slots = Rarity::ALL.map(|rarity| (rarity.word().to_owned(), rarity.slots().into()));
    let settings = Settings {
        name,
        boosters_per_player: 2,
        with_replacement: true,
        color_balance: false,
        layouts: Layouts { pack: Layout { weight: 1, slots: slots.into_iter().collect() } },
    };
    let (names, rites) = (Names::of(designs), &designs.rites);
    let most_points = rites.iter().map(|rite| rite.points).max().unwrap_or(0).max(1);
    let cards = rites.iter().map(|rite| Card {
        name: listed_name(rite),
        kind: rite.kind.word(),
        subtypes: rite.types.iter().map(|kind| kind.as_str()).collect(),
        mana_cost: "",
        rarity: match rite.rarity {
            Rarity::Unique => "mythic",
            Rarity::Rare => "rare",
            Rarity::Uncommon => "uncommon",
            Rarity::Common => "common",
        },
        oracle_text: rite.description(),
        set: SET_CODE,
        collector_number: rite.number.to_string(),
        rating: (10.0 + 40.0 * rite.points as f32 / most_points as f32).round() / 10.0,
        image: images.map(|base| address(base, &names.front(rite, 1))),
    });
    let sheets = Rarity::ALL.map(|rarity| {
        let rites = rites.iter().filter(|rite| rite.rarity == rarity);
        format!("[{rarity}]\n{}", join(rites.map(|rite| format!("1 {}\n", listed_name(rite))), ""))
    });
    let (settings, cards) = (section(&settings), section(&cards.collect::<Vec<_>>()));
    format!("[Settings]\n{settings}\n[CustomCards]\n{cards}\n{}", sheets.concat())
}

/// In a sheet's line, a parenthesis opens a set's code and a final F means foil. Their wide forms
/// look the same, and mean nothing.
fn listed_name(design: &Design<'_>) -> String {
    let name = shortened(design.name, usize::MAX).replace('(', "（").replace(')', "）");
    match name.strip_suffix('F').filter(|rest| rest.ends_with([' ', '+'])) {
        Some(rest) => format!("{rest}Ｆ"),
        None => name,
    }
}

/// JSON with no bracket or brace inside a string: Draftmancer counts them to find its end.
fn section(value: &impl Serialize) -> String {
    let (mut section, mut in_string, mut escaped) = (String::new(), false, false);
    for c in serde_json::to_string_pretty(value).unwrap_or_default().chars() {
        match c {
            '[' | ']' | '{' | '}' if in_string => section += &format!("\\u{:04x}", u32::from(c)),
            _ => section.push(c),
        }
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
    }
    section
}
