//! One row of a card list into a card.

use super::columns::Columns;
use super::designs::{Card, Kind};
use super::mapping::Field;
use crate::base::text::{join, shortened};
use crate::card_game::language::release_1::{Keep, rewritten};
use crate::card_game::language::{
    IngredientPhrase, Line, read_phrases, says_nothing, with_real_types, with_types_in_full,
};
use crate::card_game::{Ingredient, Rarity, Restriction, Rite, Type};
use crate::import::cells::{plain, whole_number};
use crate::import::notes::{Case, Fault, MOST_FAULTS, Notes, Unread};
use crate::import::row::Row;
use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;

const UNITS: [&str; 7] = ["", "pt", "pts", "point", "points", "rp", "vp"];

/// A row that has a name and a rarity. It is read past its `faults`, so that all are told at once.
pub struct CardRow<'a> {
    pub row: &'a Row,
    pub columns: &'a Columns,
    pub name: &'a str,
    pub rarity: Rarity,
    /// Those of the whole list.
    pub types: &'a HashSet<Type>,
    pub notes: &'a mut Notes,
    pub faults: &'a mut Vec<Fault>,
}

pub fn types_in(cell: &str) -> impl Iterator<Item = Type> {
    let types = cell.split(Type::SEPARATORS).map(str::trim).filter(|kind| !kind.is_empty());
    types.map(|kind| Type::from(kind.to_owned()))
}

/// What is printed on a card beside the sentences of its phrases, or in their place.
struct Words {
    text: String,
    wording: String,
}

impl<'a> CardRow<'a> {
    /// `usual` is the kind of a card whose row does not say.
    pub fn read(mut self, usual: Kind) -> Card {
        let (kind, types) = (self.cell(Field::Kind), self.cell(Field::Types));
        let kind = match Kind::named(&kind) {
            Some(kind) => kind,
            None if !plain(&kind).is_empty() => {
                self.fault(format!("the kind \"{kind}\" is neither rite nor ingredient"));
                // Other cards may speak of its types.
                let (types, name) = (types_in(&types).collect(), self.name.to_owned());
                return Card::Rite(Rite { types, ..Rite::blank(name, self.rarity) });
            }
            None => Kind::named(&types).filter(|kind| *kind == Kind::Ingredient).unwrap_or(usual),
        };
        match kind {
            Kind::Rite => Card::Rite(self.rite()),
            Kind::Ingredient => Card::Ingredient(self.ingredient()),
        }
    }

    fn rite(&mut self) -> Rite {
        let mut words = self.words();
        for field in [Field::Bonuses, Field::Restrictions] {
            self.keep_as_text(field, &mut words, format!("a Rite has no {}", field.name()));
            if !self.cell(field).is_empty() && !self.columns.has(Field::Kind) {
                self.notes.add("Ingredients need a sheet called Ingredients, or a Kind column");
            }
        }
        if self.columns.has(Field::Points) && self.cell(Field::Points).is_empty() {
            self.notes.add_aside("a Rite whose points are left empty has 0", Some(self.case()));
        }
        Rite {
            name: self.name.to_owned(),
            rarity: self.rarity,
            types: types_in(&self.cell(Field::Types)).collect(),
            points: self.points(),
            effects: self.phrases(Field::Effects, &mut words),
            text: words.text,
            wording: words.wording,
            flavour: self.cell(Field::Flavour).into_owned(),
            art: self.cell(Field::Art).into_owned(),
            artist: self.cell(Field::Artist).into_owned(),
            copies: self.copies(),
        }
    }

    fn ingredient(&mut self) -> Ingredient {
        let mut words = self.words();
        let (mut bonuses, mut restrictions) = (Vec::new(), Vec::new());
        if self.columns.has(Field::Bonuses) {
            self.keep_as_text(Field::Effects, &mut words, "an Ingredient has no effects");
            bonuses = self.phrases(Field::Bonuses, &mut words);
            // Whole sentences are printed as they were written, as those of a Rite's Effect are.
            let cell = self.cell(Field::Bonuses);
            let are_sentences = (cell.ends_with('.') || cell.contains(". "))
                && !cell.starts_with(char::is_lowercase);
            if are_sentences && !bonuses.is_empty() && words.wording.is_empty() {
                words.wording = cell.into_owned();
            }
        } else {
            for phrase in self.phrases(Field::Effects, &mut words) {
                match phrase {
                    IngredientPhrase::Bonus(bonus) => bonuses.push(*bonus),
                    IngredientPhrase::Restriction(restriction) => restrictions.push(restriction),
                }
            }
        }
        let own_column: Vec<Restriction> = self.phrases(Field::Restrictions, &mut words);
        if !words.wording.is_empty() && self.cell(Field::Wording).is_empty() {
            // The wording is another cell's, which does not say what this column does.
            let sentences = own_column.iter().map(Restriction::sentence);
            words.wording = join(sentences.chain([words.wording]), "\n");
        }
        restrictions.extend(own_column);
        let types = self.cell(Field::Types);
        let has_types = !types.is_empty() && Kind::named(&types).is_none();
        let has_points = self.cell(Field::Points).contains(|c| matches!(c, '1'..='9'));
        if has_types || has_points {
            self.notes.add_case("an Ingredient's types and points are left out", self.case());
        }
        Ingredient {
            name: self.name.to_owned(),
            rarity: self.rarity,
            bonuses,
            restrictions,
            text: words.text,
            wording: words.wording,
            flavour: self.cell(Field::Flavour).into_owned(),
            art: self.cell(Field::Art).into_owned(),
            artist: self.cell(Field::Artist).into_owned(),
            copies: self.copies(),
        }
    }

    fn words(&self) -> Words {
        let [text, wording] = [Field::Text, Field::Wording].map(|of| self.cell(of).into_owned());
        Words { text, wording }
    }

    fn cell(&self, field: Field) -> Cow<'a, str> {
        let cell = self.columns.joined(self.row, field);
        use Field::{Bonuses, Effects, Flavour, Restrictions, Text, Types};
        let is_printed = matches!(field, Text | Flavour | Types | Effects | Bonuses | Restrictions);
        if is_printed && !self.columns.has(Field::Set) && says_nothing(&cell) {
            "".into()
        } else {
            cell
        }
    }

    fn case(&self) -> Case {
        Case::at(&self.row.place, self.name)
    }

    fn fault(&mut self, why: impl Display) {
        self.faults.push(Fault::at(self.row.place.clone(), format!("{}: {why}", self.name)));
    }

    fn copies(&mut self) -> u32 {
        let cell = self.cell(Field::Copies);
        let copies = whole_number(cell.trim_matches(['x', 'X', '×', ' ']));
        if copies.is_none() && !cell.is_empty() {
            self.fault(format!("\"{cell}\" is not a number of copies; write it in digits alone"));
        } else if copies.is_none() && self.columns.has(Field::Copies) {
            self.notes.add_aside("a card whose copies are left empty has 1", Some(self.case()));
        }
        if copies == Some(0) {
            self.notes.add_aside("a card of 0 copies is in no box and no pool", Some(self.case()));
        }
        copies.unwrap_or(1)
    }

    fn points(&mut self) -> u32 {
        let cell = self.cell(Field::Points);
        let number = cell.trim_end_matches(|c: char| c.is_alphabetic() || c == ' ' || c == '.');
        if UNITS.contains(&plain(cell.get(number.len()..).unwrap_or_default()).as_str()) {
            if let Some(points) = whole_number(number) {
                return points;
            }
            let is_a_figure = number.replace(',', ".").replace('−', "-").parse::<f64>().is_ok();
            if is_a_figure && self.columns.has_by_heading(Field::Points) {
                self.fault(format!(
                    "\"{cell}\" is not plainly a whole number of points, from 0 up; write it in digits alone"
                ));
                return 0;
            }
        }
        if !cell.is_empty() {
            let case = self.case().because(format!("it has \"{}\"", shortened(&cell, 20)));
            self.notes.add_unread(Unread::Points, case);
        }
        0
    }

    fn phrases<T: Line>(&mut self, field: Field, words: &mut Words) -> Vec<T> {
        let cell = self.cell(field);
        let in_full = with_types_in_full(&cell, self.types);
        let keep = Keep::IfMeant { types: self.types, stored: false };
        let as_meant =
            |phrase| rewritten(field.name(), phrase, keep).map_or(Cow::from(phrase), Cow::from);
        let mut read = read_phrases(&join(in_full.split(';').map(as_meant), ";"));
        // A phrase in small letters is of the card language, and may name whatever it likes.
        if !cell.starts_with(char::is_lowercase) {
            read = read.and_then(|phrases| with_real_types(phrases, self.types));
        }
        match read {
            Ok(phrases) => {
                // What is played is not also left to the players, but is printed as it was written.
                if self.is_the_text(field) && words.text == cell && words.wording.is_empty() {
                    words.wording = std::mem::take(&mut words.text);
                }
                phrases
            }
            Err(why) => {
                self.keep_as_text(field, words, why);
                Vec::new()
            }
        }
    }

    fn is_the_text(&self, field: Field) -> bool {
        field == Field::Effects && self.columns.effects_are_text()
    }

    /// A heading like Effects may be over the designer's own words. In a table that `set export`
    /// began, it is over ours, and anything else is a fault.
    fn keep_as_text(&mut self, field: Field, words: &mut Words, why: impl Display) {
        let cell = self.cell(field);
        if cell.is_empty() || self.is_the_text(field) {
            return;
        }
        if self.columns.has(Field::Set) {
            return self.fault(why);
        }
        words.text = format!("{} {cell}", words.text).trim().to_owned();
        // Saying why is slow, so a note does for its first few cards, and `set check` for all.
        let (unread, case) = (Unread::Phrases(field.name()), self.case());
        let is_early = self.notes.count_unread(unread) < MOST_FAULTS;
        self.notes.add_unread(unread, if is_early { case.because(why.to_string()) } else { case });
    }
}
