//! Measuring a zipped workbook before `calamine` opens it, which would unpack whatever it holds.

use super::tab::Size;
use super::{damaged, encrypted};
use crate::base::{Result, limits};
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufRead, BufReader, Cursor, Read};
use zip::ZipArchive;

pub enum Kind {
    Excel,
    /// With each sheet's merged cells, of which `calamine` says nothing in this format.
    OpenDocument {
        merged: Vec<Vec<Dimensions>>,
    },
}

pub fn inspect(bytes: &[u8]) -> Result<Kind> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut declared = Size::default();
    for at in 0..zip.len() {
        let part = zip.by_index_raw(at).map_err(damaged)?;
        if part.encrypted() {
            return Err(encrypted());
        }
        declared.grow(0, part.size())?;
    }
    // A declared size may be false. Reading to the end also checks each part's checksum.
    let mut unpacked = Size::default();
    for at in 0..zip.len() {
        measure(zip.by_index(at).map_err(damaged)?, &mut unpacked)?;
    }
    if zip.index_for_name("encrypted-package").is_some() {
        return Err(encrypted());
    }
    let Some(content) = zip.index_for_name("content.xml") else { return Ok(Kind::Excel) };
    let content = BufReader::new(zip.by_index(content).map_err(damaged)?);
    Ok(Kind::OpenDocument { merged: survey(content)? })
}

/// Counts a part's bytes and, roughly, Excel's cells that hold something: parsing five million to
/// find that they are too many would take seconds.
fn measure(mut part: impl Read, size: &mut Size) -> Result<()> {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let length = part.read(&mut buffer).map_err(damaged)?;
        let Some(bytes) = buffer.get(..length).filter(|_| length > 0) else { return Ok(()) };
        let cells = bytes.windows(4).filter(|tag| *tag == b"</c>").count();
        size.grow(cells as u64, length as u64)?;
    }
}

/// Where the survey of one OpenDocument sheet has got to.
#[derive(Default)]
struct Position {
    row: u64,
    column: u64,
    /// How many times the row and the cell in hand are repeated.
    rows: u64,
    columns: u64,
    /// One past the last row and column with a value.
    height: u64,
    width: u64,
}

/// OpenDocument can repeat a cell a million times in a few bytes, and `calamine` lays out the whole
/// rectangle from the first cell to the last. This counts that rectangle, and the text in it.
fn survey(content: impl BufRead) -> Result<Vec<Vec<Dimensions>>> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    let (mut merged, mut size) = (Vec::<Vec<Dimensions>>::new(), Size::default());
    let (mut at, mut buffer) = (Position::default(), Vec::new());
    loop {
        buffer.clear();
        let bytes = match xml.read_event_into(&mut buffer) {
            // What is not XML is for `calamine` to name: it may be encrypted.
            Ok(Event::Eof) | Err(_) => return Ok(merged),
            Ok(Event::Start(tag)) => match tag.name().as_ref() {
                "table:table" => {
                    at = Position::default();
                    limits::SHEETS.check(merged.len() + 1)?;
                    merged.push(Vec::new());
                    0
                }
                "table:table-row" => {
                    at.next_row(number(&tag, "table:number-rows-repeated"));
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    at.next_cell(number(&tag, "table:number-columns-repeated"));
                    let block = at.block(number(&tag, "table:number-rows-spanned"));
                    merged.last_mut().into_iter().for_each(|blocks| blocks.extend(block));
                    let value = value_length(&tag);
                    size.grow(value.map_or(0, |_| at.take_in_cell()), 0)?;
                    value.unwrap_or(0)
                }
                "text:s" => number(&tag, "text:c"),
                "text:p" | "text:tab" | "text:line-break" => 1,
                _ => 0,
            },
            Ok(Event::Text(text)) => text.len() as u64,
            Ok(Event::GeneralRef(_)) => 1,
            Ok(_) => 0,
        };
        size.grow(0, bytes.saturating_mul(at.rows * at.columns))?;
    }
}

impl Position {
    fn next_row(&mut self, repeats: u64) {
        self.row += self.rows;
        (self.rows, self.column, self.columns) = (repeats, 0, 0);
    }

    fn next_cell(&mut self, repeats: u64) {
        self.column += self.columns;
        self.columns = repeats;
    }

    /// Stretches the rectangle over the cell in hand. Gives how many cells that adds.
    fn take_in_cell(&mut self) -> u64 {
        let before = self.height.saturating_mul(self.width);
        self.height = self.row + self.rows;
        self.width = self.width.max(self.column + self.columns);
        self.height.saturating_mul(self.width).saturating_sub(before)
    }

    /// The cells that the one in hand covers, if it spans several `rows`.
    fn block(&self, rows: u64) -> Option<Dimensions> {
        let column = self.column.try_into().ok().filter(|_| rows > 1)?;
        let [first, last] = [self.row, self.row + rows - 1].map(|row| row.try_into().ok());
        Some(Dimensions { start: (first?, column), end: (last?, column) })
    }
}

/// An attribute that counts something, and is 1 if it is left out.
fn number(tag: &BytesStart<'_>, name: &str) -> u64 {
    let value = tag.try_get_attribute(name).ok().flatten();
    value.map_or(1, |value| value.value.parse().unwrap_or(u32::MAX).into())
}

/// The bytes of a cell's value and formula, if it has either.
fn value_length(cell: &BytesStart<'_>) -> Option<u64> {
    let mut attributes = cell.attributes();
    let parts = attributes.with_checks(false).flatten().filter(|attribute| {
        let key = attribute.key.as_ref();
        key.contains("value") || key == "table:formula"
    });
    parts.map(|attribute| attribute.value.len() as u64).reduce(|sum, length| sum + length)
}
