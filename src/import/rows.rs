//! Text into rows of cells. The `csv` crate only writes here: reading, it takes an unclosed quote
//! for one long cell, and a quote after a space for text.

use crate::base::Result;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// How far down a header is looked for.
const HEAD: usize = 50;
/// No table of ours needs more, and a line of bare commas should not fill the memory.
const MOST_COLUMNS: usize = 1_000;

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The rows that have anything in them, read one at a time.
#[derive(Clone)]
pub struct Rows<'a> {
    rest: &'a str,
    line: usize,
    separator: char,
}

pub struct Table<'a, H> {
    pub titles: Vec<Row>,
    pub header: Row,
    /// What the header was recognised as.
    pub columns: H,
    pub rows: Rows<'a>,
}

impl Row {
    pub fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|at| self.cells.get(at)).map_or("", String::as_str)
    }

    /// Whether this is the `header` again, as over a second page or block.
    pub fn repeats(&self, header: &Row) -> bool {
        let same = |at: usize| self.cell(Some(at)).eq_ignore_ascii_case(header.cell(Some(at)));
        (0..self.cells.len().max(header.cells.len())).all(same)
    }

    /// A cell beyond the header's last means an unquoted separator, and a text cut short.
    pub fn fits_under(&self, header: &Row) -> Result<()> {
        match self.cells.iter().skip(header.cells.len()).find(|cell| !cell.is_empty()) {
            Some(extra) => refuse!(
                BadFile,
                "\"{extra}\" is in a column that has no heading",
                "Put quotes round a text that has a comma or semicolon in it."
            ),
            None => Ok(()),
        }
    }
}

/// Finds the separator and the row with which `recognise` sees a header.
pub fn find_table<H>(text: &str, recognise: impl Fn(&Row) -> Option<H>) -> Option<Table<'_, H>> {
    let tables = candidates(text).filter_map(|mut rows| {
        let mut titles = Vec::new();
        for _ in 0..HEAD {
            let Ok(header) = rows.next()? else { continue };
            match recognise(&header) {
                Some(columns) => return Some(Table { titles, header, columns, rows }),
                None => titles.push(header),
            }
        }
        None
    });
    tables.min_by_key(|table| table.header.line)
}

/// The likeliest header of a table whose header was not recognised: its first widest row.
pub fn widest_row(text: &str) -> Row {
    let rows = candidates(text).flat_map(|rows| rows.take(HEAD).flatten());
    rows.min_by_key(|row| std::cmp::Reverse(row.cells.len())).unwrap_or_default()
}

pub fn candidates(text: &str) -> impl Iterator<Item = Rows<'_>> {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let first = first.trim_matches('"');
    let declared = first
        .get(..4)
        .filter(|key| key.eq_ignore_ascii_case("sep="))
        .and_then(|_| first.chars().nth(4));
    let (rest, line) = if declared.is_some() { (rest, 2) } else { (text, 1) };
    let separators = declared.map_or(SEPARATORS.to_vec(), |separator| vec![separator]);
    separators.into_iter().map(move |separator| Rows { rest, line, separator })
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        while !self.rest.is_empty() {
            let line = self.line;
            match self.cells() {
                Ok(cells) if cells.iter().all(String::is_empty) => {}
                Ok(cells) => return Some(Ok(Row { line, cells })),
                Err(error) => {
                    let error = error.at(format!("line {}", self.line));
                    self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
                    self.line += 1;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}

impl Rows<'_> {
    fn cells(&mut self) -> Result<Vec<String>> {
        let mut cells = Vec::new();
        loop {
            let cell = self.cell()?;
            if cells.len() < MOST_COLUMNS {
                cells.push(without_formula_guard(cell.trim()).nfc().collect());
            }
            let mut rest = self.rest.chars();
            let more = rest.next() == Some(self.separator);
            self.rest = rest.as_str();
            if !more {
                self.line += 1;
                return Ok(cells);
            }
        }
    }

    /// Reads up to the next separator or line end.
    fn cell(&mut self) -> Result<String> {
        let separator = self.separator;
        let ends = |c: char| c == separator || c == '\n';
        let padding = |c: char| c.is_whitespace() && !ends(c);
        let (plain, after_plain) =
            self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        let Some(mut inside) = self.rest.trim_start_matches(padding).strip_prefix('"') else {
            self.rest = after_plain;
            return Ok(plain.to_owned());
        };
        let mut cell = String::new();
        while let Some((piece, after)) = inside.split_once('"') {
            cell.push_str(piece);
            if let Some(more) = after.strip_prefix('"') {
                cell.push('"');
                inside = more;
                continue;
            }
            let after = after.trim_start_matches(padding);
            if after.is_empty() || after.starts_with(ends) {
                (self.rest, self.line) = (after, self.line + cell.matches('\n').count());
                return Ok(cell);
            }
            // Typed by hand, as in: "Lucky" Jim
            if plain.matches('"').count() % 2 == 0 {
                self.rest = after_plain;
                return Ok(plain.to_owned());
            }
            break;
        }
        refuse!(
            BadFile,
            "a quote is opened and never closed",
            "Close it. Inside quotes, a quote is written twice."
        )
    }
}

/// Whether a spreadsheet would take `cell` for a formula, or the guard's own apostrophe would be
/// mistaken for part of it.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t'])
}

/// A cell for an exported table: an apostrophe keeps it from being a formula.
pub fn formula_guard(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

fn without_formula_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}
