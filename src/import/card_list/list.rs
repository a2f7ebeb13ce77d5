//! A card list with no headings, a card a line: `4 Salt the Sill`.

use super::designs::Kind;
use super::mapping::{Field, spelt_rarity};
use crate::base::text::join;
use crate::import::bullet::without_bullet;
use crate::import::cells::plain;
use crate::import::notes::{Case, Notes, Place};
use crate::import::row::Row;
use crate::import::sheet::{Grid, HEAD, Sheet};

/// The headings of the rows that [`List::row`] gives.
const HEADINGS: [Field; 5] =
    [Field::Name, Field::Copies, Field::Rarity, Field::Kind, Field::Maybeboard];
/// What deck builders write over the parts of a list.
const SECTIONS: [&str; 7] =
    ["deck", "main", "maindeck", "mainboard", "sideboard", "commander", "companion"];
/// A longer line is prose.
const LONGEST_NAME: usize = 150;

/// What the headings so far have said of the cards under them.
#[derive(Default)]
pub struct List {
    rarity: String,
    kind: String,
    is_maybe: bool,
}

/// The sheet's rows, if they read as a list rather than as a table or as prose.
pub fn find(sheet: &Sheet) -> Option<Grid<'_>> {
    let head = |grid: &Grid<'_>| grid.rows().take(HEAD).flatten().collect::<Vec<Row>>();
    let is_pair = |row: &Row| {
        row.filled_cells().count() == 2 && row.filled_cells().any(|cell| count(cell).is_some())
    };
    let mostly = |rows: &[Row], test: &dyn Fn(&Row) -> bool| {
        rows.iter().filter(|row| test(row)).count() * 2 > rows.len()
    };
    let grids = sheet.grids();
    if let Some(pairs) = grids.iter().find(|grid| mostly(&head(grid), &is_pair)) {
        return Some(*pairs);
    }
    // A name may have a comma in it, but hardly a tab.
    let by_tabs = grids.iter().find(|grid| matches!(grid, Grid::Text(t) if t.separator == b'\t'));
    let grid = *by_tabs.or(grids.first())?;
    let rows = head(&grid);
    let is_short = |row: &Row| row.filled_cells().count() < 3 && line(row).len() < LONGEST_NAME;
    let is_cut = |row: &Row| row.filled_cells().count() > 1 || line(row).contains([',', ';', '|']);
    let has_counts = mostly(&rows, &|row| counted_name(&line(row)).0.is_some());
    let has_names = rows.len() > 1 && !mostly(&rows, &is_cut);
    let is_markup = rows.first().is_some_and(|first| line(first).starts_with(['<', '{']));
    (!is_markup && rows.iter().all(is_short) && (has_counts || has_names)).then_some(grid)
}

pub fn header() -> Row {
    row_of(Place::default(), HEADINGS.map(Field::name))
}

impl List {
    /// The line as a row under [`header`], unless it is a heading or a comment.
    pub fn row(&mut self, written: &Row, notes: &mut Notes) -> Option<Row> {
        let line = line(written);
        let (copies, name) = counted_name(&line);
        if copies.is_none() && self.take_heading(name, &written.place, notes) {
            return None;
        }
        let bare = without_printing(name);
        if bare != name {
            let what = "the printing after a name is left out";
            notes.add_case(what, Case::at(&written.place, name));
        }
        let (copies, maybe) = (copies.unwrap_or_default(), if self.is_maybe { "yes" } else { "" });
        Some(row_of(written.place.clone(), [bare, copies, &self.rarity, &self.kind, maybe]))
    }

    fn take_heading(&mut self, line: &str, place: &Place, notes: &mut Notes) -> bool {
        let word = plain(line);
        if spelt_rarity(line).is_some() {
            self.rarity = word;
        } else if Kind::named(line).is_some() {
            self.kind = word;
        } else if word == "maybeboard" || SECTIONS.contains(&word.as_str()) {
            self.is_maybe = word == "maybeboard";
            if word == "sideboard" {
                notes.add_case("the sideboard's cards are in the set too", Case::at(place, ""));
            }
        } else if line.starts_with('#') || line.starts_with("//") || line.ends_with(':') {
            notes.add_case("a heading or a comment is not a card", Case::at(place, line));
        } else {
            return word.is_empty() || Field::Name.headings().any(|heading| heading == word);
        }
        true
    }
}

fn row_of(place: Place, cells: [&str; 5]) -> Row {
    let mut row = Row::at(place);
    cells.into_iter().for_each(|cell| row.push(cell));
    row
}

/// A row's cells as one line, with the count first.
fn line(row: &Row) -> String {
    let mut cells: Vec<&str> = row.filled_cells().collect();
    cells.sort_by_key(|cell| count(cell).is_none());
    join(cells, " ")
}

/// The digits of `4`, `4x` or `x4`.
fn count(word: &str) -> Option<&str> {
    let digits = word.trim_matches(['x', 'X', '×']);
    ((1..=3).contains(&digits.len()) && digits.bytes().all(|digit| digit.is_ascii_digit()))
        .then_some(digits)
}

/// From `4 Salt`, `4x Salt`, `- 4 x Salt`, `1. 4 Salt` or `Salt x4`.
fn counted_name(line: &str) -> (Option<&str>, &str) {
    let (line, _) = without_bullet(line);
    let first = line.split_once(' ').and_then(|(word, name)| {
        let name = ["x ", "× "].iter().find_map(|times| name.strip_prefix(times)).unwrap_or(name);
        Some((count(word)?, name))
    });
    let last = || {
        let (name, word) = line.rsplit_once(' ')?;
        Some((count(word).filter(|digits| *digits != word)?, name))
    };
    first.or_else(last).map_or((None, line), |(copies, name)| (Some(copies), name.trim()))
}

/// Without the set's code and the number that deck builders add: `Opt (XLN) 65`.
fn without_printing(name: &str) -> &str {
    let is_code = |code: &str| {
        (2..=6).contains(&code.len()) && code.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let bare = name.rsplit_once(" (").filter(|(_, rest)| {
        rest.split_once(") ").is_some_and(|(code, number)| {
            is_code(code) && number.contains(|c: char| c.is_ascii_digit())
        })
    });
    bare.map_or(name, |(bare, _)| bare)
}
