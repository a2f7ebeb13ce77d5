//! Keeping the bulk of a file away from `toml_edit`, whose tree takes fifty times the room of its
//! text. Lines that a change leaves alone, and new values, are folded into short stand-ins, which
//! are unfolded once the tree is text again.

use serde_json::{Map, Value};
use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use toml_parser::lexer::TokenKind;

type Table = Map<String, Value>;

/// Makes a line of a stand-in for lines.
const AS_A_LINE: &str = " = 0";

pub struct Folds<'a> {
    /// Starts each stand-in. It is random, so that no user's text can pass for one.
    mark: String,
    texts: Vec<Cow<'a, str>>,
}

/// Which of the lines under a `[header]` a change leaves alone.
#[derive(Clone, Copy)]
enum Unchanged<'a> {
    All,
    /// Those whose keys have the same value in both, or are left out of both.
    SameIn(&'a Table, &'a Table),
    Unknown,
}

impl<'a> Folds<'a> {
    pub fn new() -> Self {
        Self { mark: format!("{:016x}", rand::random::<u64>()), texts: Vec::new() }
    }

    /// The string that stands in for `text`.
    pub fn stand_in(&mut self, text: impl Into<Cow<'a, str>>) -> String {
        self.texts.push(text.into());
        format!("{}{}", self.mark, self.texts.len() - 1)
    }

    /// `text`, which holds `before`, with one line for each run of lines that `after` has too.
    pub fn fold(&mut self, text: &'a str, before: &Table, after: &Table) -> String {
        let (mut folded, mut done) = (String::new(), 0);
        for run in unchanged_runs(text, before, after) {
            let stand_in = self.stand_in(text.get(run.clone()).unwrap_or_default());
            folded.extend([text.get(done..run.start).unwrap_or_default(), "\"", &stand_in]);
            folded.extend(["\"", AS_A_LINE]);
            done = run.end;
        }
        folded + text.get(done..).unwrap_or_default()
    }

    pub fn unfold(&self, folded: &str) -> String {
        let opening = format!("\"{}", self.mark);
        let mut pieces = folded.split(&opening);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (number, rest) in pieces.filter_map(|piece| piece.split_once('"')) {
            text.extend(
                number.parse().ok().and_then(|at: usize| self.texts.get(at)).map(Cow::as_ref),
            );
            text.push_str(rest.strip_prefix(AS_A_LINE).unwrap_or(rest));
        }
        text
    }
}

/// Each runs from a key to the end of a line, with any comments and blank lines between.
fn unchanged_runs(text: &str, before: &Table, after: &Table) -> Vec<Range<usize>> {
    let same: HashSet<&str> = before
        .iter()
        .filter(|(key, old)| after.get(*key) == Some(old))
        .map(|it| it.0.as_str())
        .collect();
    let (mut runs, mut open) = (Vec::new(), None::<Range<usize>>);
    let mut unchanged = Unchanged::SameIn(before, after);
    for span in lines(text) {
        let line = text.get(span.clone()).unwrap_or_default().trim_start();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let is_header = line.starts_with('[');
        let (key, rest) =
            line.trim_start_matches('[').split_once(['=', '.', ']']).unwrap_or_default();
        let key = key.trim();
        if is_header {
            let tables = before
                .get(key)
                .and_then(Value::as_object)
                .zip(after.get(key).and_then(Value::as_object));
            unchanged = match tables {
                _ if same.contains(key) => Unchanged::All,
                Some((old, new)) if !rest.contains(']') => Unchanged::SameIn(old, new),
                _ => Unchanged::Unknown,
            };
        }
        if !is_header && unchanged.has(key) {
            open.get_or_insert(span.clone()).end = span.end;
        } else {
            runs.extend(open.take());
        }
    }
    runs.extend(open);
    runs
}

impl Unchanged<'_> {
    fn has(self, key: &str) -> bool {
        match self {
            Self::All => true,
            Self::SameIn(before, after) => {
                // A key in quotes would not be found, and so would pass for one that is left out.
                !key.starts_with(['"', '\'']) && before.get(key) == after.get(key)
            }
            Self::Unknown => false,
        }
    }
}

/// The text's lines without their ends. One that opens a list or a string runs on until it closes.
fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut depth) = (0, 0_usize);
    toml_parser::Source::new(text).lex().filter_map(move |token| {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            TokenKind::Newline | TokenKind::Eof if depth == 0 => {
                return Some(
                    std::mem::replace(&mut start, token.span().end())..token.span().start(),
                );
            }
            _ => {}
        }
        None
    })
}
