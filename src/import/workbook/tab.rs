//! A workbook's cells into the rows of a sheet, within the limits.

use crate::base::limits::{self, Limit};
use crate::base::{Error, Result};
use crate::import::notes::Place;
use crate::import::row::Row;
use calamine::Dimensions;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// One of a workbook's sheets.
pub struct Tab {
    pub name: Arc<str>,
    pub hidden: bool,
    pub rows: Vec<Row>,
}

/// How much of a workbook has been read. A text that many cells share counts for each.
#[derive(Default)]
pub struct Size {
    pub cells: u64,
    pub bytes: u64,
}

impl Size {
    pub fn grow(&mut self, cells: u64, bytes: u64) -> Result<()> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        let counts = [(limits::CELLS, self.cells), (limits::UNPACKED, self.bytes)];
        let passed = counts.into_iter().find(|(limit, count)| *count > limit.most as u64);
        passed.map_or(Ok(()), |(limit, _)| Err(too_large(limit)))
    }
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
    name: Arc<str>,
    size: &'a mut Size,
    rows: Vec<Row>,
    /// The row in hand, from 0, and its cells by column: `None` where a formula failed.
    row: u32,
    cells: BTreeMap<u32, Option<String>>,
    /// The last row of each block of merged cells, by its first cell.
    merged: HashMap<(u32, u32), u32>,
    /// By column, the last row and the text of the blocks that reach down to the row in hand.
    hanging: BTreeMap<u32, (u32, String)>,
}

impl<'a> TabBuilder<'a> {
    pub fn new(name: &str, size: &'a mut Size) -> Self {
        let (cells, merged, hanging) = Default::default();
        Self { name: name.into(), size, rows: Vec::new(), row: 0, cells, merged, hanging }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// A cell that is merged down the rows, as a rarity or a player may be, stands in each of them.
    pub fn merge(&mut self, blocks: Vec<Dimensions>) {
        self.merged.extend(blocks.into_iter().map(|block| (block.start, block.end.0)));
    }

    pub fn put(&mut self, (row, column): (u32, u32), text: Option<String>) -> Result<()> {
        if text.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Ok(());
        }
        if row != self.row {
            self.end_row()?;
            self.row = row;
        }
        self.size.grow(0, text.as_ref().map_or(0, String::len) as u64)?;
        if let (Some(last), Some(text)) = (self.merged.get(&(row, column)), &text) {
            self.hanging.insert(column, (*last, text.clone()));
        }
        self.cells.insert(column, text);
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        if self.cells.is_empty() {
            return Ok(());
        }
        self.hanging.retain(|_, (last, _)| *last >= self.row);
        for (column, (_, text)) in &self.hanging {
            self.size.grow(0, text.len() as u64)?;
            self.cells.entry(*column).or_insert_with(|| Some(text.clone()));
        }
        let width = self.cells.last_key_value().map_or(0, |(last, _)| u64::from(*last) + 1);
        self.size.grow(width, 0)?;
        let place = Place { sheet: Some(self.name.clone()), line: self.row as usize + 1 };
        let mut row = Row::at(place);
        for (column, text) in std::mem::take(&mut self.cells) {
            (row.width()..column as usize).for_each(|_| row.push(""));
            row.failed.extend(text.is_none().then_some(column as usize));
            row.push(&text.unwrap_or_default());
        }
        self.rows.push(row);
        Ok(())
    }

    pub fn finish(mut self, hidden: bool) -> Result<Tab> {
        self.end_row()?;
        Ok(Tab { name: self.name, hidden, rows: self.rows })
    }
}
