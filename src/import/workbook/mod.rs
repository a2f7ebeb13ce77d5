//! Excel and OpenDocument workbooks, read by `calamine`.

mod archive;
mod tab;

pub use tab::Tab;

use crate::base::{Error, Result, limits};
use calamine::{
    Data, DataRef, Dimensions, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Xls,
    XlsError, XlsOptions, Xlsx, XlsxError,
};
use encoding_rs::Encoding;
use std::fmt::Display;
use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use tab::{Size, TabBuilder};

const ZIP: &[u8] = b"PK\x03\x04";
/// How .xls files start, and .xlsx files that have a password.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

type Bytes<'a> = Cursor<&'a [u8]>;

/// By its contents, since files are often given the wrong extension.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// A table is often saved under a workbook's name, and is read all the same. Other bytes are not.
pub fn check_start(path: &Path, bytes: &[u8]) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_named_so = ["xlsx", "xls", "ods"].iter().any(|usual| extension == *usual);
    let is_text =
        || Encoding::for_bom(bytes).is_some() || !(bytes.is_empty() || bytes.contains(&0));
    if is_named_so && !is_workbook(bytes) && !is_text() {
        return Err(damaged("it does not begin as one"));
    }
    Ok(())
}

/// The sheets that `choose` picks by their names.
pub fn read(bytes: &[u8], choose: impl Fn(&[String]) -> Result<Vec<String>>) -> Result<Vec<Tab>> {
    // calamine can panic on a damaged file, which is a refusal like any other.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let tabs = panic::catch_unwind(AssertUnwindSafe(|| open(bytes, choose)));
    panic::set_hook(hook);
    tabs.unwrap_or_else(|_| Err(damaged("its contents cannot be parsed")))
}

fn open(bytes: &[u8], choose: impl Fn(&[String]) -> Result<Vec<String>>) -> Result<Vec<Tab>> {
    if bytes.starts_with(COMPOUND) {
        return tabs(open_xls(bytes)?, choose, |book, tab| {
            let merged = book.merge_cells_by_sheet_name(tab.name()).map_err(damaged)?;
            fill_from(&book.worksheet_range(tab.name()).map_err(damaged)?, merged, tab)
        });
    }
    match archive::inspect(bytes)? {
        archive::Kind::Excel => {
            tabs(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, choose, stream_xlsx)
        }
        archive::Kind::OpenDocument { mut merged } => {
            let book = Ods::new(Cursor::new(bytes)).map_err(|error| match error {
                OdsError::Password => encrypted(),
                error => damaged(error),
            })?;
            let names = book.sheet_names();
            tabs(book, choose, |book, tab| {
                let at = names.iter().position(|name| name == tab.name());
                let merged = at.and_then(|at| merged.get_mut(at)).map(std::mem::take);
                let range = book.worksheet_range(tab.name()).map_err(damaged)?;
                fill_from(&range, merged.unwrap_or_default(), tab)
            })
        }
    }
}

fn open_xls(bytes: &[u8]) -> Result<Xls<Bytes<'_>>> {
    let mut options = XlsOptions::default();
    options.max_cells = limits::CELLS.most;
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::Password => encrypted(),
        XlsError::CellLimitExceeded { .. } => tab::too_large(limits::CELLS),
        _ if matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password)) => encrypted(),
        error => damaged(error),
    })
}

fn tabs<'a, B: Reader<Bytes<'a>>>(
    mut book: B,
    choose: impl Fn(&[String]) -> Result<Vec<String>>,
    mut fill: impl FnMut(&mut B, &mut TabBuilder<'_>) -> Result<()>,
) -> Result<Vec<Tab>> {
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    limits::SHEETS.check(sheets.len())?;
    let chosen = choose(&sheets.iter().map(|sheet| sheet.name.clone()).collect::<Vec<_>>())?;
    let (mut tabs, mut size) = (Vec::new(), Size::default());
    for sheet in sheets.iter().filter(|sheet| chosen.contains(&sheet.name)) {
        let mut tab = TabBuilder::new(&sheet.name, &mut size);
        fill(&mut book, &mut tab)?;
        tabs.push(tab.finish(sheet.visible != SheetVisible::Visible)?);
    }
    tabs.retain(|tab| !tab.rows.is_empty());
    Ok(tabs)
}

/// A cell at a time, since a small file can have two cells a million rows apart.
fn stream_xlsx(book: &mut Xlsx<Bytes<'_>>, tab: &mut TabBuilder<'_>) -> Result<()> {
    tab.merge(book.merge_cells_by_sheet_name(tab.name()).map_err(damaged)?);
    let mut cells = book.worksheet_cells_reader(tab.name()).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        match cell.value {
            DataRef::Empty if cell.formula.is_some() => tab.put(cell.pos, None)?,
            value => tab.put(cell.pos, shown(&value.into()))?,
        }
    }
    Ok(())
}

fn fill_from(range: &Range<Data>, merged: Vec<Dimensions>, tab: &mut TabBuilder<'_>) -> Result<()> {
    tab.merge(merged);
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        tab.put((top + row as u32, left + column as u32), shown(value))
    })
}

/// A value as a spreadsheet would show it, or `None` for a formula's error.
fn shown(value: &Data) -> Option<String> {
    Some(match value {
        Data::Error(_) => return None,
        // Spreadsheets show 15 digits, so a sum of 2.9999999999999996 is 3 to its owner.
        Data::Float(number) if number.fract() != 0.0 => {
            format!("{number:.14e}").parse().unwrap_or(*number).to_string()
        }
        Data::Bool(is_true) => is_true.to_string().to_uppercase(),
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
            (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
        },
        value => value.to_string(),
    })
}

fn damaged(why: impl Display) -> Error {
    error!(
        BadFile,
        "it is damaged, or is no workbook ({why})",
        "Open it in a spreadsheet, and save it again as .xlsx, .ods or CSV."
    )
}

fn encrypted() -> Error {
    error!(BadFile, "it is encrypted with a password", "Save a copy that has no password.")
}
