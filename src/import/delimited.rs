//! A text's rows. `csv_core`, the `csv` crate's own reader, is given a cell at a time, since it
//! forgives an unclosed quote, which must be refused, and takes a quote after a space for text.

use super::notes::Place;
use super::row::{MOST_COLUMNS, Row};
use crate::base::{Error, Result};
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// A text, and one guess at what separates its cells.
#[derive(Clone, Copy)]
pub struct Delimited<'a> {
    rest: &'a str,
    line: usize,
    pub separator: u8,
}

/// The rows that have anything in them, read one at a time.
pub struct Rows<'a> {
    text: Delimited<'a>,
    reader: Reader,
    buffer: Vec<u8>,
}

impl<'a> Delimited<'a> {
    /// With the separator that a first line of `sep=;` declares, or else with each usual one.
    pub fn guesses(text: &'a str) -> Vec<Self> {
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        match first.trim_matches('"').as_bytes().split_at_checked(4) {
            Some((key, &[separator, ..]))
                if key.eq_ignore_ascii_case(b"sep=") && separator.is_ascii() =>
            {
                vec![Self { rest, line: 2, separator }]
            }
            _ => SEPARATORS.map(|separator| Self { rest: text, line: 1, separator }).into(),
        }
    }

    pub fn rows(self) -> Rows<'a> {
        let reader = ReaderBuilder::new().delimiter(self.separator).build();
        Rows { text: self, reader, buffer: vec![0; self.rest.len() + 1] }
    }

    /// Moves on by so many `bytes`, and gives them.
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(bytes).unwrap_or((self.rest, ""));
        self.rest = rest;
        self.line += taken.bytes().filter(|byte| *byte == b'\n').count();
        taken
    }

    fn skip_while(&mut self, skipped: impl Fn(char) -> bool) {
        self.take(self.rest.len() - self.rest.trim_start_matches(skipped).len());
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        let separator = char::from(self.text.separator);
        loop {
            self.text.skip_while(|c| c.is_whitespace() && c != separator);
            if self.text.rest.is_empty() {
                return None;
            }
            let mut row = Row::at(Place::line(self.text.line));
            match self.fill(&mut row) {
                Ok(()) if row.is_empty() => {}
                read => return Some(read.map(|()| row)),
            }
        }
    }
}

impl<'a> Rows<'a> {
    fn fill(&mut self, row: &mut Row) -> Result<()> {
        let separator = char::from(self.text.separator);
        loop {
            self.text.skip_while(|c| c.is_whitespace() && c != separator && c != '\n');
            let start = self.text;
            let (result, read, length) =
                self.reader.read_field(start.rest.as_bytes(), &mut self.buffer);
            let written = self.text.take(read);
            let (written, is_last) = match result {
                ReadFieldResult::Field { record_end: false } => {
                    (written.strip_suffix(separator).unwrap_or(written), false)
                }
                _ => (written, true),
            };
            let cell = self.buffer.get(..length).and_then(|cell| str::from_utf8(cell).ok());
            let Some(cell) = cell.and_then(|cell| unless_unclosed(cell, written.trim())) else {
                return Err(self.unclosed(start));
            };
            if row.width() < MOST_COLUMNS {
                row.push(cell);
            }
            if is_last {
                return Ok(());
            }
        }
    }

    /// The fault of the cell at `start`. Reading goes on with the next line.
    fn unclosed(&mut self, start: Delimited<'a>) -> Error {
        let line = start.line;
        self.text = start;
        self.text.skip_while(|c| c != '\n');
        self.reader.reset();
        error!(
            BadFile,
            "line {line}: a quote is opened and never closed",
            "Close it. Inside quotes, a quote is written twice."
        )
    }
}

/// The `cell` that the reader made of what was `written`, unless its quotes do not pair up.
fn unless_unclosed<'a>(cell: &'a str, written: &'a str) -> Option<&'a str> {
    let Some(inside) = written.strip_prefix('"') else { return Some(cell) };
    let is_doubled = |inside: &str| !inside.split("\"\"").any(|piece| piece.contains('"'));
    if inside.strip_suffix('"').is_some_and(is_doubled) {
        return Some(cell);
    }
    // Typed by hand, as in: "Lucky" Jim
    (written.matches('"').count().is_multiple_of(2) && !written.contains('\n')).then_some(written)
}
