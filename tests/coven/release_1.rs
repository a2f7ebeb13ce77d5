//! What release 1 answered and stored, which every later release must answer and open.
//!
//! The files in `tests/fixtures/release-1` were recorded once, by running each command with the
//! binary built from commit 6ba224c. They are never regenerated, and neither they nor this file
//! are edited: if a test here fails, mend the product. For that reason it shares no code with the
//! other tests.
//!
//! A `.txt` file is a transcript, played in an empty folder. Its lines are:
//!
//! | line | meaning |
//! |---|---|
//! | `json WORDS` | Run with `--json`. The next line has the exit status and the reply |
//! | `shape WORDS` | The same, for keys and types only: bots, the demo, a seed left to chance |
//! | `csv WORDS`, `headings WORDS` | Run. The next line has the table, or only its headings |
//! | `text WORDS` | Run. The next line has the exit status; the wording is free |
//! | `write`, `append`, `edit` | Change a file as a person would |
//! | `unpack NAME` | Lay out a `.folder` file: a folder as release 1 left it, byte for byte |
//! | `keep FILE`, `same FILE` | Remember a file's bytes, and expect them again |
//! | `pdf FILE`, `absent FILE` | Expect a PDF, or no file |
//!
//! A later release may add keys, types of event and trailing columns, reword [`PROSE`], warn or
//! not, and print another number of pages. A recorded shape keeps one item of each list, and has
//! null for a value that may be null. Of the error codes, `conflict` needs a race and `cancelled`
//! a terminal, so they are not here.

use serde_json::Value;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

/// Keys of which only the type is held.
const PROSE: [&str; 8] =
    ["message", "hint", "warnings", "next", "command", "paragraphs", "now", "toml"];
const PATHS: [&str; 3] = ["path", "file", "kept"];
const EVENT_TYPES: &str = "
    campaign-created house-rule-set month-began month-ended town-fell note-added pact-made
    pact-settled player-added player-joined player-renamed player-retired attendance-changed
    became-other became-human cards-added card-written cards-passed cards-altered cards-removed
    roster-imported magic-learned pool-changed pool-adjusted danger-rolled crisis-opened crisis-grew
    crisis-edited crisis-resolved action-rolled claim-opened claim-waived game-started phase-began
    sat-out ante-paid bid-made went-all-in folded rule-proposed rule-decided rule-struck
    rules-lapsed hands-dealt no-win-rule bargain-struck game-over game-abandoned match-created
    rite-picked pack-opened play-began turn-began cards-drawn ritual-cast score-changed
    rites-discarded turn-passed cauldron-refilled cauldron-replaced target-reached deck-ran-out
    match-won undone redone recovered";

#[test]
fn a_campaign_gives_the_same_replies() {
    replay("campaign.txt");
}

#[test]
fn a_long_stored_campaign_opens_undoes_redoes_and_plays_on() {
    replay("stored-campaign.txt");
}

#[test]
fn a_stored_fallen_town_opens_undoes_and_redoes() {
    replay("stored-fallen-town.txt");
}

#[test]
fn scripts_files_and_refusals_give_the_same_replies() {
    replay("scripts-and-errors.txt");
}

#[test]
fn sets_boosters_and_scores_give_the_same_replies() {
    replay("sets.txt");
}

#[test]
fn matches_give_the_same_replies() {
    replay("matches.txt");
}

#[test]
fn stored_matches_open_undo_redo_and_play_on() {
    replay("stored-matches.txt");
}

#[test]
fn printing_gives_the_same_replies() {
    replay("printing.txt");
}

#[test]
fn the_comparison_allows_only_what_the_promise_allows() {
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let then = r#"{"pool":3,"chance":0.5,"turn":null,"hint":"a","warnings":["a"],
        "events":[{"type":"folded"}]}"#;
    let allows = |from: &str, to: &str| {
        assert!(then.contains(from));
        same_values("", &parse(then), &parse(&then.replace(from, to))).is_ok()
    };
    assert!(allows(r#""pool""#, r#""new":1,"pool""#));
    assert!(allows("0.5", "0.5000000001"));
    assert!(allows(r#""a""#, r#""b""#));
    assert!(allows(r#""warnings":["a"],"#, ""));
    assert!(allows("[{", r#"[{"type":"something-new"},{"#));

    assert!(!allows("3", "4"));
    assert!(!allows("3", "3.0"));
    assert!(!allows("0.5", "0.500001"));
    assert!(!allows(r#""turn":null,"#, ""));
    assert!(!allows(r#""hint":"a""#, r#""hint":null"#));
    assert!(!allows("[{", r#"[{"type":"sat-out"},{"#));
    assert!(!allows("folded", "renamed"));

    let fits = |now: &str| same_shape(&parse(r#"{"a":[1],"b":null}"#), &parse(now)).is_ok();
    assert!(fits(r#"{"a":[2,3],"b":"x","c":1}"#));
    assert!(!fits(r#"{"a":[2,"3"],"b":null}"#));
    assert!(!fits(r#"{"a":[],"b":null}"#));
    assert!(!fits(r#"{"a":[1]}"#));
}

/// The error says how a reply differs from release 1's.
type Held = Result<(), String>;

fn replay(transcript: &str) {
    let mut folder = Folder { root: TempDir::new().unwrap(), kept: HashMap::new() };
    let text = fixture(transcript);
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty());
    while let Some((line, number)) = lines.next() {
        let (verb, rest) = line.split_once(' ').unwrap();
        let held = match verb {
            "#" => Ok(()),
            "json" | "shape" | "csv" | "headings" | "text" => {
                folder.check_reply(verb, rest, lines.next().unwrap().0)
            }
            _ => folder.handle_file(verb, rest),
        };
        if let Err(difference) = held {
            panic!("{transcript}:{number}: {line}\n{difference}");
        }
    }
}

fn fixture(name: &str) -> String {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-1");
    fs::read_to_string(fixtures.join(name)).unwrap()
}

struct Folder {
    root: TempDir,
    kept: HashMap<String, String>,
}

impl Folder {
    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Each file is a line `=== NAME LENGTH`, that many bytes, and a line end.
    fn unpack(&self, mut packed: &str) {
        while let Some((heading, rest)) = packed.split_once('\n') {
            let (name, length) = heading.strip_prefix("=== ").unwrap().rsplit_once(' ').unwrap();
            let (text, rest) = rest.split_at(length.parse().unwrap());
            self.write(name, text);
            packed = rest.strip_prefix('\n').unwrap();
        }
    }

    fn handle_file(&mut self, verb: &str, rest: &str) -> Held {
        let (name, argument) = rest.split_once(' ').unwrap_or((rest, ""));
        let text = || serde_json::from_str::<String>(argument).unwrap();
        match verb {
            "unpack" => self.unpack(&fixture(name)),
            "write" => self.write(name, &text()),
            "append" => self.write(name, &(self.read(name) + &text())),
            "edit" => {
                let [from, to]: [String; 2] = serde_json::from_str(argument).unwrap();
                require(self.read(name).contains(&from), "the file lacks that text")?;
                self.write(name, &self.read(name).replace(&from, &to));
            }
            "keep" => _ = self.kept.insert(name.to_owned(), self.read(name)),
            "same" => require(self.read(name) == self.kept[name], "the bytes differ")?,
            "pdf" => {
                let bytes = fs::read(self.path(name)).unwrap_or_default();
                require(bytes.starts_with(b"%PDF-"), "there is no such PDF")?;
            }
            "absent" => require(!self.path(name).exists(), "the file was written")?,
            _ => panic!("a transcript has no {verb}"),
        }
        Ok(())
    }

    /// A line may start with `COVEN_NAME=VALUE`, and end with `< FILE`.
    fn run(&self, line: &str, json: bool) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_coven"));
        command.current_dir(self.root.path()).stdin(Stdio::null());
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("COVEN_") {
                command.env_remove(name);
            }
        }
        let mut words = words(line);
        if words[0].starts_with("COVEN_") {
            let (name, value) = words.remove(0).split_once('=').unwrap();
            command.env(name, value);
        }
        if let [.., "<", input] = words[..] {
            command.stdin(fs::File::open(self.path(input)).unwrap());
            words.truncate(words.len() - 2);
        }
        command.args(json.then_some("--json")).args(words).output().unwrap()
    }

    fn check_reply(&self, verb: &str, line: &str, recorded: &str) -> Held {
        let (status, reply) = recorded.split_once(' ').unwrap_or((recorded, "null"));
        let then: Value = serde_json::from_str(reply).unwrap();
        let output = self.run(line, matches!(verb, "json" | "shape"));
        let [out, err] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
        if output.status.code() != status.parse().ok() {
            return Err(format!("release 1 exited {status}; now {}\n{out}{err}", output.status));
        }
        let reply = if status == "0" { &out } else { &err };
        require(status == "0" || out.is_empty(), "a failure wrote to standard output")?;
        require(!reply.starts_with('\u{feff}'), "the reply starts with a byte-order mark")?;
        let now = || serde_json::from_str::<Value>(reply).map_err(|error| error.to_string());
        let held = match verb {
            "json" => now().and_then(|now| same_values("", &then, &now)),
            "shape" => now().and_then(|now| same_shape(&then, &now)),
            "csv" => same_table(&rows(then.as_str().unwrap()), &rows(reply)),
            "headings" => same_table(&rows(then.as_str().unwrap()), &rows(reply)[..1]),
            _ => require(!reply.trim().is_empty(), "nothing was said"),
        };
        held.map_err(|difference| format!("{difference}\nin the reply: {reply:.2000}"))
    }
}

/// Splits at spaces, but not inside double quotes.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (part, quoted) in line.split('"').zip([false, true].into_iter().cycle()) {
        if quoted { words.push(part) } else { words.extend(part.split_whitespace()) }
    }
    words
}

fn require(holds: bool, otherwise: &str) -> Held {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn agree(holds: bool, then: &Value, now: &Value) -> Held {
    if holds { Ok(()) } else { Err(format!(": release 1 gave {then}; now {now}")) }
}

/// `key` is the one that both values stand under.
fn same_values(key: &str, then: &Value, now: &Value) -> Held {
    match (then, now) {
        (Value::Array(_), Value::Array(lines)) if PROSE.contains(&key) => {
            agree(lines.iter().all(Value::is_string), then, now)
        }
        (Value::String(_), Value::String(_)) if PROSE.contains(&key) => Ok(()),
        (Value::Number(_), _) if key == "pages" => agree(now.is_u64(), then, now),
        (Value::String(path), Value::String(other)) if PATHS.contains(&key) => {
            agree(*path == other.replace('\\', "/"), then, now)
        }
        (Value::Number(number), Value::Number(other)) if number.is_f64() => {
            agree((number.as_f64().unwrap() - other.as_f64().unwrap()).abs() <= 1e-9, then, now)
        }
        (Value::Object(_), Value::Object(_)) => each_key(then, now, same_values),
        (Value::Array(items), Value::Array(others)) => {
            let others: Vec<&Value> =
                others.iter().filter(|item| key != "events" || !is_new_event(item)).collect();
            agree(items.len() == others.len(), then, now)?;
            items.iter().zip(others).enumerate().try_for_each(|(place, (item, other))| {
                same_values("", item, other).map_err(|difference| format!("[{place}]{difference}"))
            })
        }
        _ => agree(then == now, then, now),
    }
}

fn is_new_event(event: &Value) -> bool {
    event["type"].as_str().is_some_and(|kind| EVENT_TYPES.split_whitespace().all(|old| old != kind))
}

fn same_shape(then: &Value, now: &Value) -> Held {
    match (then, now) {
        (Value::Null, _) => Ok(()),
        (Value::Object(_), Value::Object(_)) => {
            each_key(then, now, |_, then, now| same_shape(then, now))
        }
        (Value::Array(items), Value::Array(others)) => items.iter().try_for_each(|item| {
            agree(!others.is_empty(), then, now)?;
            others.iter().try_for_each(|other| same_shape(item, other))
        }),
        _ => agree(std::mem::discriminant(then) == std::mem::discriminant(now), then, now),
    }
}

/// Every key of release 1 must still be there, but for `warnings` that came only with a warning.
fn each_key(then: &Value, now: &Value, compare: fn(&str, &Value, &Value) -> Held) -> Held {
    then.as_object().unwrap().iter().try_for_each(|(key, value)| match now.get(key) {
        Some(other) => {
            compare(key, value, other).map_err(|difference| format!(".{key}{difference}"))
        }
        None if key == "warnings" && value.get(0).is_some() => Ok(()),
        None => Err(format!(".{key} is missing")),
    })
}

fn rows(table: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

fn same_table(then: &[Vec<String>], now: &[Vec<String>]) -> Held {
    require(then.len() == now.len(), "the number of rows differs")?;
    then.iter().zip(now).try_for_each(|(row, other)| {
        require(other.starts_with(row), &format!("release 1 gave {row:?}; now {other:?}"))
    })
}
