//! Where a reply goes: standard output and error, as text or JSON.

use crate::base::{Error, Result, limits};
use crate::command::remedy::whole_hint;
use crate::view::{Look, Page, Report, Tone, json_text, with_keys};
use console::Term;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde_json::{Value, json};
use std::io::{self, BufWriter, Write};
use std::time::Duration;

/// Work that is over sooner needs no progress bar.
const NOTICEABLE: Duration = Duration::from_millis(250);

pub enum Reply {
    Text(String),
    Json(Value),
    /// It has been written already.
    Done,
}

pub struct Output {
    pub json: bool,
    pub look: Look,
    /// For standard error, where prompts are drawn too.
    pub side_look: Look,
    /// Replies are kept for a script's report or the table's screen, not printed.
    pub captured: bool,
}

impl Output {
    /// Reads the words itself, since a line that cannot be parsed is answered in the same form.
    pub fn for_line(words: &[String]) -> Self {
        let options: Vec<&str> = words
            .iter()
            .take_while(|word| *word != "--")
            .flat_map(|word| word.splitn(2, '='))
            .collect();
        let colour = options
            .windows(2)
            .rev()
            .find_map(|pair| if let ["--color", when] = pair { Some(*when) } else { None });
        let look = |term: Term| {
            let allowed = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
            let colour = colour == Some("always")
                || (colour != Some("never") && allowed && term.features().colors_supported());
            let columns = || std::env::var("COLUMNS").ok()?.parse().ok();
            let width = term
                .size_checked()
                .filter(|_| term.is_term())
                .map(|(_, columns)| usize::from(columns))
                .or_else(columns);
            Look { colour, width: width.map(|width| width.max(20)) }
        };
        let json = words.iter().take_while(|word| *word != "--").any(|word| word == "--json");
        Self { json, look: look(Term::stdout()), side_look: look(Term::stderr()), captured: false }
    }

    pub fn page(&self) -> Page {
        Page::new(self.look)
    }

    pub fn render(&self, report: &impl Report) -> Reply {
        if self.json {
            return Reply::Json(report.json());
        }
        let mut page = self.page();
        report.text(&mut page);
        Reply::Text(page.finish())
    }

    pub fn marked(&self, reply: Reply, dry_run: bool) -> Reply {
        match reply {
            Reply::Json(object) => Reply::Json(with_keys(object, json!({ "dry_run": dry_run }))),
            Reply::Text(text) if dry_run => {
                let mut page = self.page();
                page.toned(Tone::Notice, "Dry run: nothing was changed.");
                Reply::Text(text + &page.finish())
            }
            reply => reply,
        }
    }

    /// For output that may be too big to hold.
    pub fn stream(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Reply> {
        if !self.captured {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            return written(write(&mut out).and_then(|()| out.flush())).map(|()| Reply::Done);
        }
        let mut kept = Capped(Vec::new());
        write(&mut kept).map_err(|_| {
            error!(
                Limit,
                "this is past the limit of 32 MiB of output to keep",
                "Run it as a command of its own."
            )
        })?;
        let text = String::from_utf8_lossy(&kept.0).into_owned();
        Ok(if self.json {
            Reply::Json(serde_json::from_str(&text).unwrap_or_default())
        } else {
            Reply::Text(text)
        })
    }

    pub fn deliver(&self, reply: Reply, warnings: &[String]) -> Result<()> {
        let text = match reply {
            Reply::Json(object) if warnings.is_empty() => json_text(&object) + "\n",
            Reply::Json(object) => {
                json_text(&with_keys(object, json!({ "warnings": warnings }))) + "\n"
            }
            Reply::Text(text) => text,
            Reply::Done => String::new(),
        };
        let delivered =
            written(io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()));
        if !self.json {
            aside(&self.warning_text(warnings));
        }
        delivered
    }

    pub fn warning_text(&self, warnings: &[String]) -> String {
        let mut page = Page::new(self.side_look);
        warnings.iter().for_each(|warning| page.labelled(Tone::Notice, "note: ", warning));
        page.finish()
    }

    pub fn complain(&self, error: &Error) {
        aside(&if self.json {
            json_text(
                &json!({ "error": { "code": error.code, "message": error.message, "hint": whole_hint(error) } }),
            ) + "\n"
        } else {
            error_text(error, self.side_look)
        });
    }
}

pub fn error_text(error: &Error, look: Look) -> String {
    let mut page = Page::new(look);
    page.labelled(Tone::Bad, "error: ", &error.message);
    // A hint that is a whole help page keeps its own layout.
    let label = if error.hint.contains("\n\n") { "" } else { " hint: " };
    page.labelled(Tone::Plain, label, whole_hint(error).trim_end());
    page.finish()
}

/// If standard error is closed, there is nowhere left to say so.
pub fn aside(text: &str) {
    io::stderr().write_all(text.as_bytes()).ok();
}

/// A reader that has had enough, as `head` has, is no failure.
fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            refuse!(Io, "cannot write the output: {error}", "Check that the disk has room.")
        }
        _ => Ok(()),
    }
}

struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::FILE.most {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A bar on standard error that appears only in a terminal, once the wait can be noticed.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(total: u64, of: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{bar:40} {human_pos}/{human_len} {msg}, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        Self(
            bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())).with_message(of),
        )
    }

    pub fn add(&self, done: u64) {
        if self.0.is_hidden() && self.0.elapsed() > NOTICEABLE {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(done);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
