//! Fuzzes one reader, in the current folder. `run`, beside this file, describes each in the
//! environment:
//!
//! - `READER`: `phrase` and `picture` are called directly, and any other through commands.
//! - `FILE`: where the input is written.
//! - `PART`: if `FILE` is a zipped workbook, the part of it that the input replaces.
//! - `COMMANDS`: with `;` between them. The word `%` stands for the input. Those after `&&` are
//!   tried only if one before it was not refused, which saves most of the time.

#![no_main]

use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;
use std::{env, fs};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// In a script these would rightly take long, or read files outside the folder.
const NOT_IN_SCRIPTS: [&str; 5] = ["--tables", "simulate", "booster", "import", "set"];

/// The parts of the workbook, as it was at the start.
static PARTS: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let mut zip = ZipArchive::new(fs::File::open(setting("FILE")).unwrap()).unwrap();
    let part = |at: usize| {
        let (mut part, mut bytes) = (zip.by_index(at).ok()?, Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        Some((part.enclosed_name()?.display().to_string(), bytes))
    };
    (0..).map_while(part).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match setting("READER").as_str() {
        "phrase" => _ = coven::fuzzing::phrase(&text),
        "picture" => _ = coven::fuzzing::picture(bytes),
        "script" if text.split([' ', '\n', '=']).any(|word| NOT_IN_SCRIPTS.contains(&word)) => {}
        _ => through_commands(bytes, &text),
    }
});

fn setting(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn through_commands(bytes: &[u8], text: &str) {
    match setting("PART").as_str() {
        "" => fs::write(setting("FILE"), bytes).unwrap(),
        part => fs::write(setting("FILE"), workbook_with(part, bytes)).unwrap(),
    }
    let succeeds = |line: &&str| {
        let words = line.split_whitespace().map(|word| if word == "%" { text } else { word });
        coven::fuzzing::command(&words.map(str::to_owned).collect::<Vec<_>>()).is_ok()
    };
    for lines in setting("COMMANDS").split("&&") {
        if lines.split(';').filter(succeeds).count() == 0 {
            break;
        }
    }
}

/// Zipped afresh, since no change to a zip's own bytes would pass its checksums.
fn workbook_with(replaced: &str, input: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in PARTS.iter() {
        zip.start_file(name, stored).unwrap();
        zip.write_all(if name == replaced { input } else { bytes }).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
