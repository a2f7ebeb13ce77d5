//! CSV, in which a user's text stays text.

use crate::base::text::harmless;
use crate::import::formula_guard;

/// Rows as CSV, each with its line end.
pub fn csv<R: IntoIterator<Item = impl AsRef<str>>>(rows: impl IntoIterator<Item = R>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let cells =
            row.into_iter().map(|cell| formula_guard(&harmless(cell.as_ref())).into_owned());
        // Writing to memory cannot fail.
        writer.write_record(cells).ok();
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// A table with its headings.
pub fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    csv([headings.map(str::to_owned)].into_iter().chain(rows))
}
