//! Excel and OpenDocument workbooks.

mod archive;
mod open_document;
mod tab;

pub use tab::Tab;

use crate::base::names::find;
use crate::base::{Error, Result, limits};
use calamine::{
    Data, DataRef, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx, XlsxError,
};
use encoding_rs::Encoding;
use std::fmt::Display;
use std::io::{BufReader, Cursor};
use std::panic;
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

pub fn is_named_a_workbook(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    ["xlsx", "xls", "ods"].iter().any(|usual| extension == *usual)
}

/// A table is often saved under a workbook's name, and is read all the same. Other bytes are not.
pub fn check_start(path: &Path, bytes: &[u8]) -> Result<()> {
    let is_text =
        || Encoding::for_bom(bytes).is_some() || !(bytes.is_empty() || bytes.contains(&0));
    if is_named_a_workbook(path) && !is_workbook(bytes) && !is_text() {
        return Err(damaged("it does not begin as one"));
    }
    Ok(())
}

/// The sheets that have anything in them: those that are `named`, or all if none is.
pub fn read(bytes: &[u8], named: &[String]) -> Result<Vec<Tab>> {
    let mut tabs = if bytes.starts_with(COMPOUND) {
        without_panics(|| read_excel(open_xls(bytes)?, named, fill_from_xls))?
    } else {
        read_zipped(bytes, named)?
    };
    tabs.retain(|tab| !tab.is_empty());
    Ok(tabs)
}

fn read_zipped(bytes: &[u8], named: &[String]) -> Result<Vec<Tab>> {
    let mut zip = archive::open(bytes)?;
    if !archive::is_open_document(&mut zip) {
        let open = || Xlsx::new(Cursor::new(bytes)).map_err(damaged);
        return without_panics(|| read_excel(open()?, named, fill_from_xlsx));
    }
    let content = zip.by_name("content.xml").map_err(damaged)?;
    let mut tabs = open_document::read(BufReader::new(content))?;
    let chosen = chosen(tabs.iter().map(|tab| &*tab.name).collect(), named)?;
    tabs.retain(|tab| chosen.iter().any(|name| *name == *tab.name));
    Ok(tabs)
}

/// Which of the sheets' `names` are to be read.
fn chosen(names: Vec<&str>, named: &[String]) -> Result<Vec<String>> {
    if named.is_empty() {
        return Ok(names.into_iter().map(str::to_owned).collect());
    }
    let by_name = || names.iter().map(|name| (*name, *name));
    named.iter().map(|typed| find("sheet", typed, by_name()).map(str::to_owned)).collect()
}

/// calamine can panic on a damaged file, which is a refusal like any other.
fn without_panics(read: impl FnOnce() -> Result<Vec<Tab>> + panic::UnwindSafe) -> Result<Vec<Tab>> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let tabs = panic::catch_unwind(read);
    panic::set_hook(hook);
    tabs.unwrap_or_else(|_| Err(damaged("its contents cannot be parsed")))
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

fn read_excel<'a, B: Reader<Bytes<'a>>>(
    mut book: B,
    named: &[String],
    fill: fn(&mut B, &mut TabBuilder<'_>) -> Result<()>,
) -> Result<Vec<Tab>> {
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    limits::SHEETS.check(sheets.len())?;
    let chosen = chosen(sheets.iter().map(|sheet| sheet.name.as_str()).collect(), named)?;
    let (mut tabs, mut size) = (Vec::new(), Size::default());
    for sheet in sheets.iter().filter(|sheet| chosen.contains(&sheet.name)) {
        let hidden = sheet.visible != SheetVisible::Visible;
        let mut tab = TabBuilder::new(&sheet.name, hidden, &mut size);
        fill(&mut book, &mut tab)?;
        tabs.push(tab.finish()?);
    }
    Ok(tabs)
}

/// A cell at a time, since a small file can have two cells a million rows apart.
fn fill_from_xlsx(book: &mut Xlsx<Bytes<'_>>, tab: &mut TabBuilder<'_>) -> Result<()> {
    for block in book.merge_cells_by_sheet_name(tab.name()).map_err(damaged)? {
        tab.merge(block.start, block.end.0);
    }
    let mut cells = book.worksheet_cells_reader(tab.name()).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        match cell.value {
            DataRef::Empty if cell.formula.is_some() => tab.put(cell.pos, None)?,
            value => tab.put(cell.pos, shown(&value.into()).as_deref())?,
        }
    }
    Ok(())
}

fn fill_from_xls(book: &mut Xls<Bytes<'_>>, tab: &mut TabBuilder<'_>) -> Result<()> {
    for block in book.merge_cells_by_sheet_name(tab.name()).map_err(damaged)? {
        tab.merge(block.start, block.end.0);
    }
    let range = book.worksheet_range(tab.name()).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().try_for_each(|(row, column, value)| {
        tab.put((top + row as u32, left + column as u32), shown(value).as_deref())
    })
}

/// A value as a spreadsheet would show it, or `None` for a formula's error.
fn shown(value: &Data) -> Option<String> {
    Some(match value {
        Data::Error(_) => return None,
        Data::Float(number) => shown_number(*number),
        Data::Bool(is_true) => is_true.to_string().to_uppercase(),
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
            (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
        },
        value => value.to_string(),
    })
}

/// Spreadsheets show 15 digits, so a sum of 2.9999999999999996 is 3 to its owner.
fn shown_number(number: f64) -> String {
    if number.fract() == 0.0 {
        return number.to_string();
    }
    format!("{number:.14e}").parse().unwrap_or(number).to_string()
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
