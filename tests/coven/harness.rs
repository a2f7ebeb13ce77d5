//! An empty folder to run `coven` in, so that a test reads as a user's story.

use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const BINARY: &str = env!("CARGO_BIN_EXE_coven");
/// Where [`Folder::town`] keeps its campaign.
pub const TOWN: &str = "campaigns/town.toml";

pub struct Folder(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Splits at spaces, but not inside double quotes.
pub fn words(line: &str) -> Vec<String> {
    let parts = line.split('"').enumerate();
    let words =
        parts.flat_map(
            |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        );
    words.map(str::to_owned).collect()
}

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/tests/samples/{name}")).unwrap()
}

#[track_caller]
pub fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}

/// The values of `key` in a list of objects.
pub fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// In month 1, with a pool of 41. Agnes holds 1-18 (white) and 19-25 (red), Bram 26-45 and
    /// 46-50, Céleste 51-52 and 53-75.
    pub fn town() -> Self {
        let folder = Self::new();
        folder.script(
            "new Town --seed 1
             player add Agnes --white 18 --red 7
             player add Bram --white 20 --red 5
             player add Céleste --white 2 --red 23
             start",
        );
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        has(&self.read(name), &[from]);
        self.write(name, self.read(name).replacen(from, to, 1));
    }

    /// Every file, with its bytes.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files_under(self.0.path())
            .into_iter()
            .map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect()
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        for name in ["COVEN_CAMPAIGN", "COVEN_MATCH", "COLUMNS", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(words(line));
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(line), "")
    }

    /// For words that [`words`] could not spell.
    #[track_caller]
    pub fn ok_with(&self, line: &str, more: &[&str]) -> String {
        let mut command = self.command(line);
        command.args(more);
        Ran::of(command, "").ok()
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.ok_with(line, &[])
    }

    #[track_caller]
    pub fn script(&self, lines: &str) -> String {
        Ran::of(self.command("run -"), lines).ok()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("--json {line}"))).unwrap()
    }

    /// The values of `keys` in the status.
    #[track_caller]
    pub fn figures(&self, keys: &str) -> Value {
        let status = self.json("status");
        keys.split(' ').map(|key| status[key].clone()).collect()
    }

    /// Expects `code`, and that nothing changed. Gives the message and the hint.
    #[track_caller]
    pub fn refused(&self, line: &str, code: &str) -> String {
        let before = self.snapshot();
        let ran = self.run(&format!("--json {line}"));
        assert_eq!(
            (ran.status, ran.out.as_str()),
            (if code == "usage" { 2 } else { 1 }, ""),
            "{line}: {}",
            ran.err
        );
        let error = &serde_json::from_str::<Value>(&ran.err).unwrap()["error"];
        assert_eq!(error["code"], code, "{line}: {error}");
        assert!(self.snapshot() == before, "{line} changed a file");
        format!("{}\n{}", error["message"].as_str().unwrap(), error["hint"].as_str().unwrap())
    }
}

impl Ran {
    pub fn of(command: Command, input: &str) -> Self {
        let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// `text` in each encoding, and with each line end, that people's programs save.
pub fn saved_otherwise(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        text.replace('\n', "\r").into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ]
}

/// A card list with so many Unique, Rare, Uncommon and Common designs, each with `copies`.
pub fn card_list(designs: [usize; 4], copies: usize) -> String {
    let rarities = ["unique", "rare", "uncommon", "common"].into_iter().zip(designs);
    let rows = rarities.flat_map(|(rarity, count)| {
        (1..=count).map(move |number| format!("{rarity} {number},{rarity},{copies},3\n"))
    });
    format!("name,rarity,copies,points\n{}", rows.collect::<String>())
}
