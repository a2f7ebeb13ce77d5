//! A saved object for Tabletop Simulator: decks side by side, and the sheets that they are cut from.

use super::files::{Export, Image, Subject};
use super::images::Shop;
use super::names::address;
use crate::base::{Result, limits};
use crate::print::cards::{CARD, Design, Faces, Kind};
use crate::print::draw::Area;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

const SAVED_OBJECT: &str = "decks.json";
/// Fewer than the 10 by 7 that a sheet may have, so that a cell of its 4096 pixels can be read.
const COLUMNS: usize = 7;
const ROWS: usize = 5;
const CELL: (u32, u32) = (580, 812);
/// Decks in a row on the table, and how far apart they lie.
const DECKS_ACROSS: usize = 8;
const APART: (f32, f32) = (2.6, 3.6);

pub struct Deck<'d> {
    pub name: String,
    /// All of one kind.
    pub cards: Vec<&'d Design<'d>>,
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Saved<'a> {
    save_name: &'a str,
    object_states: Vec<Object<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "Name")]
enum Object<'a> {
    #[serde(rename_all = "PascalCase")]
    DeckCustom {
        nickname: &'a str,
        transform: Transform,
        #[serde(rename = "DeckIDs")]
        ids: Vec<usize>,
        custom_deck: BTreeMap<usize, &'a Sheet>,
        contained_objects: Vec<Object<'a>>,
    },
    #[serde(rename_all = "PascalCase")]
    Card {
        #[serde(rename = "CardID")]
        id: usize,
        nickname: &'a str,
        description: String,
        transform: Transform,
        custom_deck: BTreeMap<usize, &'a Sheet>,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Sheet {
    #[serde(rename = "FaceURL")]
    face: String,
    #[serde(rename = "BackURL")]
    back: String,
    num_width: usize,
    num_height: usize,
    back_is_hidden: bool,
    unique_back: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct Transform {
    pos_x: f32,
    pos_y: f32,
    pos_z: f32,
    rot_x: f32,
    rot_y: f32,
    rot_z: f32,
    scale_x: f32,
    scale_y: f32,
    scale_z: f32,
}

/// Where each design is.
#[derive(Default)]
struct Sheets {
    /// By their numbers, from 1.
    sheets: BTreeMap<usize, Sheet>,
    /// Each design's id: `100 * sheet + cell`.
    ids: HashMap<(Kind, usize), usize>,
}

impl<'d> Export<'d> {
    /// `base` is the address at which the images will be found.
    pub fn tabletop(faces: &Faces<'_>, decks: &[Deck<'d>], base: &str) -> Result<Self> {
        let (mut sheets, mut images) = (Sheets::default(), Vec::new());
        for kind in [Kind::Rite, Kind::Ingredient] {
            let cards = decks.iter().flat_map(|deck| &deck.cards).filter(|it| it.kind == kind);
            let used: BTreeMap<usize, &Design<'_>> = cards.map(|it| (it.number, *it)).collect();
            let used: Vec<&Design<'_>> = used.into_values().collect();
            for designs in used.chunks(COLUMNS * ROWS) {
                images.push(sheets.add(faces, kind, designs, base));
            }
            let back = || Shop::None.image(Subject::Back(kind), vec![back_name(faces, kind)]);
            images.extend((!used.is_empty()).then(back));
        }
        limits::IMAGES.check(images.len())?;
        let object_states = decks.iter().enumerate().filter_map(|(at, deck)| sheets.deck(deck, at));
        let saved = Saved { save_name: &faces.set.name, object_states: object_states.collect() };
        let text = serde_json::to_string_pretty(&saved).unwrap_or_default();
        Ok(Self { images, documents: vec![(SAVED_OBJECT.to_owned(), text)] })
    }
}

/// With a mark, as a sheet's name has.
fn back_name(faces: &Faces<'_>, kind: Kind) -> String {
    format!("back-{}-{}.png", kind.word(), faces.mark_of_backs()).to_lowercase()
}

impl Sheets {
    fn add<'d>(
        &mut self,
        faces: &Faces<'_>,
        kind: Kind,
        designs: &[&'d Design<'d>],
        base: &str,
    ) -> Image<'d> {
        let number = self.sheets.len() + 1;
        let columns = designs.len().div_ceil(2).clamp(2, COLUMNS);
        let rows = designs.len().div_ceil(columns).max(2);
        // The game keeps what it once found at an address, so other cards need another name.
        let name = format!("sheet-{number}-{}.png", faces.mark_of_sheet(designs).to_lowercase());
        self.ids.extend(designs.iter().zip(100 * number..).map(|(design, id)| (design.key(), id)));
        let sheet = Sheet {
            face: address(base, &name),
            back: address(base, &back_name(faces, kind)),
            num_width: columns,
            num_height: rows,
            back_is_hidden: true,
            unique_back: false,
        };
        self.sheets.insert(number, sheet);
        Image {
            names: vec![name],
            subject: Subject::Fronts(designs.to_vec(), columns),
            shown: Area::new(0.0, 0.0, CARD.width * columns as f32, CARD.height * rows as f32),
            pixels: (CELL.0 * columns as u32, CELL.1 * rows as u32),
        }
    }

    fn holding(&self, ids: &[usize]) -> BTreeMap<usize, &Sheet> {
        ids.iter().filter_map(|id| Some((id / 100, self.sheets.get(&(id / 100))?))).collect()
    }

    /// Face down, in place `at` of the rows.
    fn deck<'a>(&'a self, deck: &'a Deck<'_>, at: usize) -> Option<Object<'a>> {
        let transform = Transform {
            pos_x: (at % DECKS_ACROSS) as f32 * APART.0,
            pos_y: 1.0,
            pos_z: (at / DECKS_ACROSS) as f32 * APART.1,
            rot_x: 0.0,
            rot_y: 180.0,
            rot_z: 180.0,
            scale_x: 1.0,
            scale_y: 1.0,
            scale_z: 1.0,
        };
        let ids = deck.cards.iter().map(|design| self.ids.get(&design.key()).copied());
        let ids: Vec<usize> = ids.collect::<Option<_>>()?;
        let cards = deck.cards.iter().zip(&ids).map(|(design, id)| Object::Card {
            id: *id,
            nickname: design.name,
            description: design.description(),
            transform,
            custom_deck: self.holding(&[*id]),
        });
        let mut cards: Vec<Object<'_>> = cards.collect();
        // A deck of one card does not appear.
        if cards.len() <= 1 {
            return cards.pop();
        }
        let (nickname, custom_deck) = (&deck.name, self.holding(&ids));
        Some(Object::DeckCustom { nickname, transform, ids, custom_deck, contained_objects: cards })
    }
}
