//! The fuzzer's way in: any bytes, as the input of one reader, through the commands that use it.

use super::{Context, Options, Parser, Surroundings, execute};
use crate::base::Code;
use crate::import;
use std::path::Path;
use std::{fs, io};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1/campaigns");
const TOWN: &str = "little-mere.toml";
const HISTORY: [&str; 4] = ["last.toml", "000002.json", "000003.json", "000004.json"];

/// Each reader, the file that it reads, and its commands. `@` is that file, and `%` its text.
const READERS: [(&str, &str, &[&str]); 12] = [
    ("script", "script.txt", &["run @"]),
    ("cards", "cards.txt", &["card give --to Bram -- %", "game bid Others -- %"]),
    ("roster", "roster.csv", &["card import @", "card import @ --player New"]),
    ("card-list", "set.csv", &["set export --csv --set @", "booster --box --packs 2 --set @"]),
    ("workbook", "book.xlsx", &["set export --csv --set @", "card import @"]),
    ("set", "set.toml", &["set export --set @", "simulate --games 1 --threads 1 --set @"]),
    (
        "campaign",
        TOWN,
        &[
            "status",
            "brief",
            "epilogue",
            "find a",
            "recap",
            "game show",
            "game abandon",
            "month end",
            "danger roll",
        ],
    ),
    ("tables", "a.toml", &["idea a --tables @"]),
    ("table-list", "a.txt", &["idea a --tables @"]),
    ("table-columns", "a.csv", &["idea a --tables @"]),
    ("match", "match.toml", &["match show -m @", "match pass -m @", "match out Ann -m @"]),
    ("history", "little-mere.history/000003.json", &["log", "undo 2", "redo"]),
];

/// In a script these would rightly take long, or read other files.
const NOT_IN_SCRIPTS: [&str; 5] = ["--tables", "simulate", "booster", "import", "--set"];

/// Panics if `bytes` make a command panic, or lead to a campaign that could not be saved.
pub fn read(reader: &str, bytes: &[u8]) -> io::Result<()> {
    let known = READERS.iter().find(|(name, ..)| *name == reader);
    let (_, file, lines) = known.ok_or(io::Error::other("there is no such reader"))?;
    let text = import::decode(bytes, None, &mut import::Notes::default()).unwrap_or_default();
    if reader == "script" && NOT_IN_SCRIPTS.iter().any(|word| text.contains(word)) {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("little-mere.history"))?;
    let history = HISTORY.map(|name| format!("little-mere.history/{name}"));
    for name in history.iter().map(String::as_str).chain([TOWN]) {
        // Not `fs::copy`, which the fuzzer's timer can interrupt.
        fs::write(folder.path().join(name), fs::read(Path::new(FIXTURES).join(name))?)?;
    }
    let file = folder.path().join(file);
    fs::write(&file, bytes)?;

    let campaign = Some(folder.path().join(TOWN).display().to_string());
    let options = Options { campaign, dry_run: true, ..Options::default() };
    let mut parser = Parser::new();
    for line in *lines {
        let words = line.split(' ').map(|word| match word {
            "@" => file.display().to_string(),
            "%" => text.clone(),
            word => word.to_owned(),
        });
        let ran = parser.whole(&words.collect::<Vec<_>>()).and_then(|line| {
            let mut context =
                Context::new(line.options.clone().or(options.clone()), Surroundings::Screen);
            execute(line, &mut context)?.kept()
        });
        if let Err(error) = ran {
            let unsaveable =
                error.code == Code::BadFile && error.hint.starts_with("Nothing was saved");
            assert!(!unsaveable, "{line}: {error}");
        }
    }
    Ok(())
}

#[test]
fn no_reader_panics_on_pieces_of_a_campaign() {
    let sample = fs::read(Path::new(FIXTURES).join(TOWN)).unwrap();
    for (reader, ..) in READERS {
        sample.chunks(499).for_each(|piece| read(reader, piece).unwrap());
        read(reader, &sample).unwrap();
    }
}
