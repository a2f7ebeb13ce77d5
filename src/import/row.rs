//! A row of cells, from a text or a workbook.

use super::formula_guard::without_formula_guard;
use super::notes::{Case, Notes, Place};
use crate::base::Result;
use crate::base::text::unix_lines;
use unicode_normalization::UnicodeNormalization;

/// As many as a spreadsheet has. A line of bare commas should not fill the memory.
pub(super) const MOST_COLUMNS: usize = 16_384;

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub place: Place,
    /// The cells end to end, and where each ends.
    text: String,
    ends: Vec<u32>,
    /// The columns of formulas that gave an error, or were never worked out. They read as empty.
    pub(super) failed: Vec<usize>,
}

impl Row {
    pub(super) fn at(place: Place) -> Self {
        Self { place, ..Self::default() }
    }

    /// Adds a cell: trimmed, and with one spelling of accents and line ends.
    pub(super) fn push(&mut self, cell: &str) {
        let cell = unix_lines(without_formula_guard(cell.trim()));
        if cell.is_ascii() {
            self.text.push_str(&cell);
        } else {
            self.text.extend(cell.nfc());
        }
        self.ends.push(self.text.len() as u32);
    }

    pub fn cell(&self, column: Option<usize>) -> &str {
        let cell = column.and_then(|at| {
            let start = at.checked_sub(1).map_or(Some(&0), |before| self.ends.get(before))?;
            self.text.get(*start as usize..*self.ends.get(at)? as usize)
        });
        cell.unwrap_or_default()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|at| self.cell(Some(at)))
    }

    pub(super) fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub(super) fn width(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty() && self.failed.is_empty()
    }

    /// Whether this is the `header` again, as over a second page or block.
    pub(super) fn repeats(&self, header: &Row) -> bool {
        let same = |at: usize| self.cell(Some(at)).eq_ignore_ascii_case(header.cell(Some(at)));
        (0..self.width().max(header.width())).all(same)
    }

    /// In a text, a cell past the header's last means an unquoted separator, and a text cut short.
    pub(super) fn fits_under(&self, header: &Row) -> Result<()> {
        match self.cells().skip(header.width()).find(|cell| !cell.is_empty()) {
            Some(extra) if self.place.sheet.is_none() => refuse!(
                BadFile,
                "\"{extra}\" is in a column that has no heading",
                "Put quotes round a text that has a comma or semicolon in it."
            ),
            _ => Ok(()),
        }
    }

    /// Notes the row, by `name`, if a column that `is_read` may not hold what was typed in it.
    pub(super) fn note_doubts(
        &self,
        name: &str,
        header: &Row,
        is_read: impl Fn(usize) -> bool,
        notes: &mut Notes,
    ) {
        let mut note = |what: &str| notes.add_case(what, Case::at(&self.place, name));
        if self.failed.iter().any(|at| is_read(*at)) {
            note("a formula with an error, or with no saved result, is read as empty");
        }
        if self.place.sheet.is_none() {
            if self.cells().any(|cell| holds_rows(cell, header.width())) {
                note("a cell in quotes seems to hold the rows after it; look for a stray quote");
            }
        } else if self.cells().enumerate().any(|(at, cell)| is_a_date(cell) && is_read(at)) {
            note("a cell holds a date, which a spreadsheet may have made of a text like 1/2");
        }
    }

    /// What a column under this header is called: its heading, or else its letters.
    pub(super) fn heading(&self, column: usize) -> String {
        match self.cell(Some(column)) {
            "" => format!("column {}", letters(column)),
            heading => heading.to_owned(),
        }
    }
}

/// Whether each line of `cell` but the first has as many parts as a row has `columns`.
fn holds_rows(cell: &str, columns: usize) -> bool {
    let Some((_, lines)) = cell.split_once('\n').filter(|_| columns > 2) else { return false };
    let are_rows =
        |separator: char| lines.lines().all(|line| line.split(separator).count() == columns);
    [',', ';', '\t'].into_iter().any(are_rows)
}

/// As a workbook's dates are read: `2026-01-02`.
fn is_a_date(cell: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit()).then_some(part.len());
    cell.split('-').map(digits).eq([4, 2, 2].map(Some))
}

/// A, B, … Z, AA.
fn letters(column: usize) -> String {
    let before = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
