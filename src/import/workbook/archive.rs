//! A zipped workbook, measured before anything in it is parsed.

use super::tab::{Size, within};
use super::{Bytes, damaged, encrypted};
use crate::base::{Result, limits};
use std::io::{Cursor, Read};
use zip::ZipArchive;

type Archive<'a> = ZipArchive<Bytes<'a>>;

/// Refuses one that is damaged, encrypted or past a limit.
pub fn open(bytes: &[u8]) -> Result<Archive<'_>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut declared = Size::default();
    for at in 0..zip.len() {
        let part = zip.by_index_raw(at).map_err(damaged)?;
        if part.encrypted() {
            return Err(encrypted());
        }
        declared.grow(0, part.size())?;
    }
    // A declared size may be false. Reading to the end also checks each part's checksum.
    let mut unpacked = Size::default();
    for at in 0..zip.len() {
        measure(zip.by_index(at).map_err(damaged)?, &mut unpacked)?;
    }
    if mentions(&mut zip, "META-INF/manifest.xml", "manifest:encryption-data") {
        return Err(encrypted());
    }
    Ok(zip)
}

pub fn is_open_document(zip: &mut Archive<'_>) -> bool {
    mentions(zip, "mimetype", "application/vnd.oasis.opendocument.spreadsheet")
}

fn mentions(zip: &mut Archive<'_>, part: &str, words: &str) -> bool {
    let text = zip.by_name(part).map(std::io::read_to_string);
    matches!(text, Ok(Ok(text)) if text.contains(words))
}

/// Counts a part's bytes and, roughly, Excel's cells that hold something: parsing five million to
/// find that they are too many would take seconds.
fn measure(mut part: impl Read, size: &mut Size) -> Result<()> {
    let (mut buffer, mut shared_texts) = (vec![0; 1 << 16], 0);
    loop {
        let length = part.read(&mut buffer).map_err(damaged)?;
        let Some(bytes) = buffer.get(..length).filter(|_| length > 0) else { return Ok(()) };
        let count = |tag: &[u8; 4]| bytes.array_windows().filter(|it| *it == tag).count() as u64;
        size.grow(count(b"</c>"), length as u64)?;
        // calamine holds all of these, and each is some cell's.
        shared_texts += count(b"/si>");
        within(limits::CELLS, shared_texts)?;
    }
}
