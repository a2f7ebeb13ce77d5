//! Writing a text as its owner's editor, or git, saved it.

use crate::base::{Result, limits};
use encoding_rs::Encoding;

/// `text` as UTF-8, with a byte-order mark if `file` has one, and with most of its line ends.
/// It is these bytes that must be within the limit, or they could not be read again.
pub fn in_the_style_of(file: &[u8], text: &str) -> Result<Vec<u8>> {
    let count = |wanted: u8| file.iter().filter(|byte| **byte == wanted).count();
    let mark = if Encoding::for_bom(file).is_some() { "\u{feff}" } else { "" };
    let styled = if count(b'\r') * 2 > count(b'\n') {
        [mark, &text.replace('\n', "\r\n")].concat()
    } else {
        [mark, text].concat()
    };
    limits::FILE.check(styled.len()).map(|_| styled.into())
}

#[test]
fn line_ends_and_the_mark_count_toward_the_limit() {
    let text = "x".repeat(limits::FILE.most - 1) + "\n";
    assert!(in_the_style_of(b"a\n", &text).is_ok());
    assert!(in_the_style_of(b"a\r\n", &text).is_err());
    assert!(in_the_style_of("\u{feff}a\n".as_bytes(), &text).is_err());
}
