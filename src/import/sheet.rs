//! A file as sheets of rows, and finding the table in one. A text is one sheet, with no name.

use super::cells::plain;
use super::decode::decode;
use super::delimited::Delimited;
use super::notes::{Case, Notes, Place};
use super::row::Row;
use super::workbook::{self, Tab};
use crate::base::Result;
use crate::base::text::{first_few, join, listed};
use encoding_rs::Encoding;
use std::cmp::Reverse;

/// How far down a header is looked for.
pub(super) const HEAD: usize = 50;

/// What the user said of how to open a file.
#[derive(Debug, Default)]
pub struct Options {
    /// The only sheets of a workbook to read, if any are named.
    pub sheets: Vec<String>,
    pub encoding: Option<&'static Encoding>,
}

pub enum Sheet {
    Text(String),
    Tab(Tab),
}

/// One way to cut a sheet into cells. A text has one for each separator that it may use.
#[derive(Clone, Copy)]
pub(super) enum Grid<'a> {
    Text(Delimited<'a>),
    Tab(&'a Tab),
}

pub(super) struct Table<'a> {
    pub header: Row,
    grid: Grid<'a>,
    /// How many rows stand above the header.
    above: usize,
}

pub fn sheets(bytes: &[u8], options: &Options, notes: &mut Notes) -> Result<Vec<Sheet>> {
    if !workbook::is_workbook(bytes) {
        if !options.sheets.is_empty() {
            notes.add("it is not a workbook, and has no sheets to choose from");
        }
        return Ok(vec![Sheet::Text(decode(bytes, options.encoding, notes)?)]);
    }
    let mut tabs = workbook::read(bytes, &options.sheets)?;
    tabs.iter_mut().for_each(|tab| drop_misread_mark(tab, notes));
    Ok(tabs.into_iter().map(Sheet::Tab).collect())
}

/// A spreadsheet that opens one of our CSV files in an old encoding shows its byte-order mark as
/// three letters, and garbles every accent likewise.
fn drop_misread_mark(tab: &mut Tab, notes: &mut Notes) {
    if tab.strip_prefix("ï»¿")
        && let Some(row) = tab.rows().find(|row| !row.cells().all(str::is_ascii))
    {
        let garbled = row.cells().find(|cell| !cell.is_ascii()).unwrap_or_default();
        let what = "its accents are garbled, since a spreadsheet did not open the CSV as UTF-8";
        notes.add_case(what, Case::at(&row.place, garbled));
    }
}

/// A sheet with one of these in its name was never meant to be read.
const JOTTINGS: [&str; 5] = ["notes", "ideas", "todo", "readme", "changelog"];

/// Names the sheets that are `left` out, and those among the `read` that their owner cannot see.
pub(super) fn note_choice(read: &[&Sheet], left: &[&Sheet], why: &str, notes: &mut Notes) {
    let hidden = read.iter().filter(|sheet| matches!(sheet, Sheet::Tab(tab) if tab.hidden));
    if let Some(names) = names_of(hidden.copied()) {
        notes.add(format!("hidden sheets are read too: {names}; choose with --sheet NAME"));
    }
    if let Some(names) = names_of(left.iter().copied()) {
        let what = format!("sheets with {why} are left out: {names}");
        let is_jottings = |name: &str| JOTTINGS.iter().any(|word| plain(name).contains(word));
        match left.iter().filter_map(|sheet| sheet.name()).all(is_jottings) {
            true => notes.add_aside(&what, None),
            false => notes.add(what),
        }
    }
}

/// "Rites" and "Notes", in quotes, unless no sheet has a name.
pub(super) fn names_of<'a>(sheets: impl IntoIterator<Item = &'a Sheet>) -> Option<String> {
    let names = sheets.into_iter().filter_map(Sheet::name).map(|name| format!("\"{name}\""));
    Some(listed(first_few(names, 20), "and")).filter(|names| !names.is_empty())
}

impl Sheet {
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Text(_) => None,
            Self::Tab(tab) => Some(&tab.name),
        }
    }

    /// The rows that have anything in them. A text is cut at the separator of its first row.
    pub(super) fn rows(&self) -> impl Iterator<Item = Result<Row>> {
        let width = |grid: &Grid<'_>| grid.rows().flatten().next().map(|first| first.width());
        let grid = self.grids().into_iter().max_by_key(width);
        grid.into_iter().flat_map(Grid::rows)
    }

    pub(super) fn grids(&self) -> Vec<Grid<'_>> {
        match self {
            Self::Text(text) => Delimited::guesses(text).into_iter().map(Grid::Text).collect(),
            Self::Tab(tab) => vec![Grid::Tab(tab)],
        }
    }

    /// The sheet as it would be typed, for a list that is no table.
    pub(super) fn lines(&self) -> Box<dyn Iterator<Item = (Place, String)> + '_> {
        match self {
            Self::Text(text) => Box::new(
                (1..).zip(text.lines()).map(|(at, line)| (Place::line(at), line.trim().to_owned())),
            ),
            Self::Tab(tab) => {
                Box::new(tab.rows().map(|row| (row.place.clone(), join(row.filled_cells(), "\t"))))
            }
        }
    }

    /// The table under the row that `likeness` rates highest as a header; of equals, the first.
    pub(super) fn table<L: Ord>(&self, likeness: impl Fn(&Row) -> Option<L>) -> Option<Table<'_>> {
        let headers = self.grids().into_iter().flat_map(|grid| {
            let rows = grid.rows().take(HEAD).enumerate();
            rows.filter_map(move |(above, row)| Some(Table { header: row.ok()?, grid, above }))
        });
        let rated = headers.filter_map(|table| {
            Some(((Reverse(likeness(&table.header)?), table.header.place.line), table))
        });
        rated.min_by(|(a, _), (b, _)| a.cmp(b)).map(|(_, table)| table)
    }
}

impl<'a> Grid<'a> {
    pub fn rows(self) -> Box<dyn Iterator<Item = Result<Row>> + 'a> {
        match self {
            Self::Text(text) => Box::new(text.rows()),
            Self::Tab(tab) => Box::new(tab.rows().map(Ok)),
        }
    }
}

impl<'a> Table<'a> {
    /// The rows above the header.
    pub fn titles(&self) -> Vec<Row> {
        self.grid.rows().take(self.above).flatten().collect()
    }

    /// The rows below the header.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row>> + use<'a> {
        self.grid.rows().skip(self.above + 1)
    }
}
