//! What a list says of its cards in the columns that are not read, for a new file to carry on.

use super::columns::Columns;
use super::designs::{Card, Kind};
use super::mapping::Field;
use crate::base::text::join;
use crate::card_game::{self, Set};
use crate::import::cells::plain;
use crate::import::row::Row;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Default, Clone)]
pub struct OwnCells {
    /// In the order in which they were met.
    headings: Vec<String>,
    /// Each card's filled cells, with their headings. A row for each copy says the same each time.
    by_card: BTreeMap<(Kind, String), BTreeSet<(String, String)>>,
}

impl OwnCells {
    pub(super) fn add(&mut self, card: &Card, row: &Row, columns: &Columns) {
        for (at, cell) in row.cells().enumerate() {
            if !cell.is_empty() && !columns.is_read(at) {
                let heading = columns.header.heading(at);
                self.know(&heading);
                self.by_card.entry(card.key()).or_default().insert((heading, cell.to_owned()));
            }
        }
    }

    pub(super) fn extend(&mut self, other: Self) {
        other.headings.iter().for_each(|heading| self.know(heading));
        for (card, cells) in other.by_card {
            self.by_card.entry(card).or_default().extend(cells);
        }
    }

    fn know(&mut self, heading: &String) {
        if !self.headings.contains(heading) {
            self.headings.push(heading.clone());
        }
    }

    /// One that the new file would have read as the tool's is told apart.
    pub fn headings(&self) -> impl Iterator<Item = String> {
        self.headings.iter().map(|heading| {
            let word = plain(heading);
            let stem = word.trim_end_matches(char::is_numeric);
            let is_usual = Field::all().flat_map(Field::headings).any(|usual| usual == stem);
            if is_usual { format!("Own {heading}") } else { heading.clone() }
        })
    }

    /// A cell for each heading.
    pub fn of(&self, set: &Set, card: card_game::Card) -> impl Iterator<Item = String> {
        let kind = if card.rite().is_some() { Kind::Rite } else { Kind::Ingredient };
        let cells = self.by_card.get(&kind.key(set.name_of(card)));
        self.headings.iter().map(move |heading| {
            let under_it = cells.into_iter().flatten().filter(|(own, _)| own == heading);
            join(under_it.map(|(_, cell)| cell), "\n")
        })
    }
}
