//! The apostrophe that keeps a spreadsheet from taking a text for a formula.

use std::borrow::Cow;

/// Whether a spreadsheet would take `cell` for a formula, or the guard's own apostrophe would be
/// mistaken for part of it.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t'])
}

/// A cell for an exported table: an apostrophe keeps it from being a formula.
pub fn formula_guard(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

pub fn without_formula_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}
