//! Bytes into text, whichever way they were saved.

use crate::base::text::unix_lines;
use crate::base::{Result, limits};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = File::open(path).map_err(unreadable).and_then(|file| {
        limits::FILE.check(file.metadata().map_err(unreadable)?.len())?;
        read_all(file)
    });
    read.map_err(|error| error.at(path.display()))
}

/// Stops at the limit, so that an endless pipe is refused too.
pub fn read_all(from: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    from.take(limits::FILE.most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    limits::FILE.check(bytes.len())?;
    Ok(bytes)
}

fn unreadable(error: io::Error) -> crate::base::Error {
    match error.kind() {
        io::ErrorKind::NotFound => error!(NotFound, "there is no such file", "Check the path."),
        _ => error!(
            Io,
            "it cannot be read: {error}", "Check that it is a file, and that you may read it."
        ),
    }
}

/// The text, without a byte-order mark, and with `\n` ending its lines.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        refuse!(
            BadFile,
            "this is a spreadsheet's or a word processor's own format",
            "Save it as CSV or as plain text."
        );
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, broken) =
        encoding.decode_without_bom_handling(bytes.get(mark..).unwrap_or_default());
    let text = unix_lines(text.trim_start_matches('\u{feff}').trim_end_matches('\x1a'));
    if let Some(at) = text.find(|c| c == '\0' || (broken && c == '\u{fffd}')) {
        let (line, name) = (line_at(&text, at), encoding.name());
        refuse!(
            BadFile,
            "line {line}: this is not {name} text",
            "Save the file again as UTF-8 text."
        );
    }
    Ok(text.into_owned())
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16, every other byte of Latin text is zero.
    let zeros = |from: usize| {
        bytes.iter().take(400).skip(from).step_by(2).filter(|byte| **byte == 0).count()
    };
    let many = bytes.len().min(400) / 8;
    if zeros(1) > many.max(zeros(0)) {
        return UTF_16LE;
    }
    if zeros(0) > many.max(zeros(1)) {
        return UTF_16BE;
    }
    // A file with more good UTF-8 than stray bytes is UTF-8 with a fault: read as Windows-1252,
    // all its accents would silently be garbled.
    let (mut good, mut stray) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().bytes().filter(|byte| *byte >= 0xc0).count();
        stray += chunk.invalid().len();
    }
    if good >= stray { UTF_8 } else { WINDOWS_1252 }
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
