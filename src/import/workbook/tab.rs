//! A workbook's cells into the rows of a sheet, within the limits.

use crate::base::limits::{self, Limit};
use crate::base::{Error, Result};
use crate::import::notes::Place;
use crate::import::row::Row;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// One of a workbook's sheets. It may have millions of cells, so a [`Row`] is made when it is read.
pub struct Tab {
    pub name: Arc<str>,
    pub hidden: bool,
    /// The cells' texts, end to end.
    texts: String,
    /// Those that hold something, a row at a time.
    cells: Vec<Cell>,
}

/// A row and a column, from 0.
pub type Position = (u32, u32);
/// Where a cell's text starts and ends, or `None` for a formula that failed.
type Span = Option<(u32, u32)>;

struct Cell {
    row: u32,
    column: u32,
    text: Span,
}

impl Tab {
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.cells.chunk_by(|one, next| one.row == next.row).map(|cells| {
            let line = cells.first().map_or(0, |cell| cell.row as usize) + 1;
            let mut row = Row::at(Place { sheet: Some(self.name.clone()), line });
            for cell in cells {
                (row.width()..cell.column as usize).for_each(|_| row.push(""));
                row.failed.extend(cell.text.is_none().then_some(row.width()));
                row.push(text_of(&self.texts, cell.text));
            }
            row
        })
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Takes `prefix` off the first cell, and says whether it was there.
    pub fn strip_prefix(&mut self, prefix: &str) -> bool {
        match self.cells.first_mut() {
            Some(Cell { text: Some((start, end)), .. })
                if text_of(&self.texts, Some((*start, *end))).starts_with(prefix) =>
            {
                *start += prefix.len() as u32;
                true
            }
            _ => false,
        }
    }
}

fn text_of(texts: &str, span: Span) -> &str {
    span.and_then(|(start, end)| texts.get(start as usize..end as usize)).unwrap_or_default()
}

/// How much of a workbook has been read. A text that many cells share counts for each.
#[derive(Default)]
pub struct Size {
    cells: u64,
    bytes: u64,
}

impl Size {
    pub fn grow(&mut self, cells: u64, bytes: u64) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        within(limits::CELLS, self.cells)?;
        within(limits::UNPACKED, self.bytes)
    }
}

pub fn within(limit: Limit, count: u64) -> Result<()> {
    if count > limit.most as u64 { Err(too_large(limit)) } else { Ok(()) }
}

pub fn too_large(limit: Limit) -> Error {
    error!(
        Limit,
        "it is past the limit of {limit}",
        "Copy the cards to a new workbook, or save their sheet as CSV."
    )
}

/// A sheet that is being read, a cell at a time from the top.
pub struct TabBuilder<'a> {
    tab: Tab,
    size: &'a mut Size,
    /// The current row, and its cells by column.
    row: u32,
    cells: BTreeMap<u32, Span>,
    /// The last row of each block of merged cells, by its first cell.
    merged: HashMap<Position, u32>,
    /// By column, the last row and the text of the blocks that reach down to the current row.
    hanging: BTreeMap<u32, (u32, Span)>,
}

impl<'a> TabBuilder<'a> {
    pub fn new(name: &str, hidden: bool, size: &'a mut Size) -> Self {
        let (texts, all_cells, cells, merged, hanging) = Default::default();
        let tab = Tab { name: name.into(), hidden, texts, cells: all_cells };
        Self { tab, size, row: 0, cells, merged, hanging }
    }

    pub fn name(&self) -> &str {
        &self.tab.name
    }

    /// A cell that is merged down the rows, as a rarity or a player may be, stands in each of them.
    pub fn merge(&mut self, first: Position, last_row: u32) {
        self.merged.insert(first, last_row);
    }

    /// `text` is `None` for a formula that failed.
    pub fn put(&mut self, (row, column): Position, text: Option<&str>) -> Result<()> {
        if text.is_some_and(|text| text.trim().is_empty()) {
            return Ok(());
        }
        if row != self.row {
            self.end_row(1)?;
            self.row = row;
        }
        let start = self.tab.texts.len();
        let end = start + text.map_or(0, str::len);
        within(limits::UNPACKED, end as u64)?;
        self.tab.texts.extend(text);
        let span = text.map(|_| (start as u32, end as u32));
        if let Some(last) = self.merged.remove(&(row, column)).filter(|_| span.is_some()) {
            self.hanging.insert(column, (last, span));
        }
        self.cells.insert(column, span);
        Ok(())
    }

    /// Ends the current row, which stands so many `times`, one under another.
    pub fn end_row(&mut self, times: u32) -> Result<()> {
        if self.cells.is_empty() {
            return Ok(());
        }
        let mut cells = std::mem::take(&mut self.cells);
        self.hanging.retain(|_, (last, _)| *last >= self.row);
        for (column, (_, text)) in &self.hanging {
            cells.entry(*column).or_insert(*text);
        }
        let width = cells.last_key_value().map_or(0, |(last, _)| u64::from(*last) + 1);
        let bytes: u64 = cells.values().flatten().map(|(start, end)| u64::from(end - start)).sum();
        self.size.grow(width * u64::from(times), bytes.saturating_mul(times.into()))?;
        for row in (self.row..=u32::MAX).take(times as usize) {
            self.tab.cells.extend(cells.iter().map(|(&column, &text)| Cell { row, column, text }));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Tab> {
        self.end_row(1).map(|()| self.tab)
    }
}
