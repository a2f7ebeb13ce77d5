//! What cells say: headings, however they are spelt, and numbers, however they are shown.

use super::row::Row;
use crate::base::names::{fold, words_of};

/// A heading without case, accents, spaces, punctuation or a remark in brackets.
pub fn plain(heading: &str) -> String {
    let before_remark = heading.split(['(', '[', '（']).find(|part| !part.trim().is_empty());
    words_of(before_remark.unwrap_or_default()).concat()
}

pub fn plain_headings(header: &Row) -> Vec<String> {
    // Real headings are short, and this runs on rows that may be anything.
    header.cells().map(|cell| if cell.len() < 100 { plain(cell) } else { String::new() }).collect()
}

/// The column with the first of `headings` that `header` has.
pub fn column(header: &Row, headings: &[&str]) -> Option<usize> {
    let cells = plain_headings(header);
    headings.iter().find_map(|heading| cells.iter().position(|cell| cell == heading))
}

/// A whole number as a spreadsheet may show it: `2`, `2.0`, `2,00`, `1,000`, `1.0E+01`, `２`.
pub fn whole_number(cell: &str) -> Option<u32> {
    if let Ok(number) = cell.parse() {
        return Some(number);
    }
    let cell = fold(cell);
    let groups: Vec<&str> = cell.split([',', '.', ' ', '\'']).collect();
    match groups.as_slice() {
        _ if groups.len() == 1 || cell.contains('e') => {
            let number: f64 = cell.replace(',', ".").parse().ok()?;
            (number.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(&number))
                .then_some(number as u32)
        }
        [whole, zeros] if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => {
            whole.parse().ok()
        }
        // "1.000" is one or a thousand, depending on the country.
        [_, rest @ ..] if !cell.contains('.') && rest.iter().all(|group| group.len() == 3) => {
            groups.concat().parse().ok()
        }
        _ => None,
    }
}
