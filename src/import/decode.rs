//! Bytes into text: `chardetng` names the encoding, and `encoding_rs` decodes it.

use super::notes::Notes;
use super::workbook::is_workbook;
use crate::base::text::{shortened, unix_lines};
use crate::base::{Remedy, Result};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How much the detector reads past the first byte that is not UTF-8. It is slow.
const SAMPLE: usize = 1 << 18;

/// The text, without a byte-order mark, and with `\n` ending its lines.
pub fn decode(bytes: &[u8], given: Option<&'static Encoding>, notes: &mut Notes) -> Result<String> {
    let text = decode_with(bytes, given, "add --encoding LABEL", notes);
    text.map_err(|error| error.with((!is_workbook(bytes)).then_some(Remedy::NameEncoding)))
}

/// As [`decode`], for one of the tool's own files, which no flag describes.
pub fn decode_stored(bytes: &[u8], notes: &mut Notes) -> Result<String> {
    decode_with(bytes, None, "save it again as UTF-8", notes)
}

fn decode_with(
    bytes: &[u8],
    given: Option<&'static Encoding>,
    if_wrong: &str,
    notes: &mut Notes,
) -> Result<String> {
    if is_workbook(bytes) {
        refuse!(
            BadFile,
            "this is a spreadsheet's or a word processor's own format",
            "Save it as CSV or as plain text."
        );
    }
    let (text, encoding, broken) = given.unwrap_or_else(|| detected(bytes)).decode(bytes);
    let text = unix_lines(text.trim_start_matches('\u{feff}').trim_end_matches('\x1a'));
    let name = encoding.name();
    let fault = match (text.find('\0'), text.find('\u{fffd}').filter(|_| broken)) {
        (Some(at), _) => Some((at, "plain text, or is UTF-16 with no byte-order mark".to_owned())),
        (None, at) => at.map(|at| (at, format!("{name} text"))),
    };
    if let Some((at, what)) = fault {
        let line = line_at(&text, at);
        refuse!(BadFile, "line {line}: this is not {what}", "Save the file again as UTF-8 text.");
    }
    if given.is_none() && ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
        let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
        let word = shortened(words.find(|word| !word.is_ascii()).unwrap_or_default(), 30);
        notes.add(format!(
            "it is not Unicode, and is read as {name}, which gives \"{word}\"; if that is wrong, \
             {if_wrong}"
        ));
    }
    Ok(text.into_owned())
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let Err(error) = str::from_utf8(bytes) else { return UTF_8 };
    let sample = bytes.get(..error.valid_up_to() + SAMPLE).unwrap_or(bytes);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
