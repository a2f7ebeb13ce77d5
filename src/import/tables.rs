//! A GM's own tables of ideas: TOML, a text with a line an entry, or a column a table.

use super::bullet::without_bullet;
use super::decode::decode;
use super::file::read_file;
use super::notes::{Case, Notes};
use super::sheet::{Options, Sheet, sheets};
use super::toml_file;
use crate::base::Result;
use crate::campaign::ideas::{Tables, Unchecked};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

const FOLDER: &str = "tables";
/// How many rows may stand above the headings.
const MOST_TITLES: usize = 3;
const TYPED: [&str; 2] = ["txt", "md"];
const SPREADSHEETS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];

/// The built-in tables, with those in the folder and those that are `named`.
pub fn load(named: &[PathBuf], options: &Options, warnings: &mut Vec<String>) -> Result<Tables> {
    let mut paths = in_the_folder();
    let same_file =
        |a: &Path, b: &Path| a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b));
    paths.retain(|found| !named.iter().any(|named| same_file(found, named)));
    let mut tables = Tables::built_in()?.clone().for_adding();
    for path in paths.iter().chain(named) {
        let mut notes = Notes::default();
        read(&read_file(path)?, path, options, &mut notes, &mut tables)?;
        warnings.extend(notes.of_file(path.display()).summary());
    }
    tables.checked()
}

/// The built-in tables with those in the folder, for where there is no place for warnings.
pub fn usual() -> Result<Cow<'static, Tables>> {
    if in_the_folder().is_empty() {
        return Tables::built_in().map(Cow::Borrowed);
    }
    load(&[], &Options::default(), &mut Vec::new()).map(Cow::Owned)
}

/// Passes over hidden files, a README, and the lock file of a spreadsheet that is open.
fn in_the_folder() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(FOLDER).into_iter().flatten().flatten();
    let shown =
        entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '~']));
    let mut paths: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
    paths.retain(|path| {
        is_one_of(path, &["toml"]) || is_one_of(path, &TYPED) || is_one_of(path, &SPREADSHEETS)
    });
    paths.retain(|path| !path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme")));
    paths.sort();
    paths
}

fn is_one_of(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|its| extensions.iter().any(|known| its.eq_ignore_ascii_case(known)))
}

fn read(
    bytes: &[u8],
    path: &Path,
    options: &Options,
    notes: &mut Notes,
    tables: &mut Unchecked,
) -> Result<()> {
    let file = path.display().to_string();
    if is_one_of(path, &SPREADSHEETS) {
        let sheets = sheets(bytes, options, notes).map_err(|error| error.at(&file))?;
        return sheets.iter().try_for_each(|sheet| read_columns(sheet, &file, notes, tables));
    }
    let text = decode(bytes, options.encoding, notes).map_err(|error| error.at(&file))?;
    if is_one_of(path, &["toml"]) {
        toml_file::check_size(&text).map_err(|error| error.at(&file))?;
        return tables.add_toml(&file, &text);
    }
    // A list is the table that its file is named for.
    let table = path.file_stem().unwrap_or_default().to_string_lossy();
    for (number, line) in
        (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#'))
    {
        tables.add(&table, without_bullet(line.trim()).0, format!("{file}: line {number}"))?;
    }
    Ok(())
}

fn read_columns(
    sheet: &Sheet,
    file: &str,
    notes: &mut Notes,
    tables: &mut Unchecked,
) -> Result<()> {
    let mut rows = sheet.rows().map(|row| row.map_err(|error| error.at(file)));
    // Above several columns, a row of one cell is a title.
    let mut head = sheet.rows().flatten().take(MOST_TITLES + 1);
    let titles = head.position(|row| row.filled_cells().count() > 1).unwrap_or(0);
    for title in rows.by_ref().take(titles) {
        let what = "taken for a title, since the next rows have more cells";
        notes.add_case(what, Case::at(&title?.place, ""));
    }
    let Some(headings) = rows.next().transpose()? else { return Ok(()) };
    while let Some(row) = rows.next().transpose()? {
        for (column, cell) in row.cells().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let (table, source) = (headings.cell(Some(column)), format!("{file}: {}", row.place));
            if table.is_empty() {
                refuse!(
                    BadFile,
                    "{source}: \"{cell}\" is under no heading",
                    "Name each column's table in the first row, and put quotes round an entry that has a comma."
                );
            }
            // A printed table has a first column for the die.
            if !is_a_die(table) {
                tables.add(table, cell, source)?;
            }
        }
    }
    Ok(())
}

/// `d20`, `2d6`, `Roll` or `#`.
fn is_a_die(heading: &str) -> bool {
    let letters = heading.trim_matches(|c: char| c.is_ascii_digit() || c == '%').to_lowercase();
    matches!(letters.as_str(), "d" | "roll" | "#")
}
