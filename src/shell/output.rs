//! Where a reply goes: standard output and error, as text or JSON.

use crate::base::{Error, Result};
use crate::command::remedy::{advice, failure};
use crate::command::{Context, Options, Reply};
use crate::view::{Failure, Layout, Line, Page, Tone, json_text, refusal};
use clap::ColorChoice;
use console::{Style, Term};
use serde_json::Value;
use std::io::{self, BufWriter, Write};

pub struct Output {
    options: Options,
    out: Look,
    /// Standard error, where prompts are drawn too.
    pub side: Look,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub colour: bool,
    width: Option<usize>,
}

impl Look {
    fn of(term: &Term, choice: ColorChoice) -> Self {
        // On Windows, asking is also what turns escape codes on, so it is done whatever the choice.
        let is_able = term.features().colors_supported();
        let is_allowed = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let colour = match choice {
            ColorChoice::Auto => is_able && is_allowed,
            choice => choice == ColorChoice::Always,
        };
        let size = term.size_checked().filter(|_| term.is_term());
        let width = size.map(|(_, columns)| usize::from(columns));
        let width = width.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok());
        Self { colour, width: width.map(|width| width.max(20)) }
    }

    fn text(self, page: &Page, options: &Options) -> String {
        let layout = Layout {
            width: self.width,
            wraps_commands: false,
            advice: &|remedy| Some(advice(remedy, options)),
        };
        let painted = |Line { tone, text }: Line| match self.colour {
            true => format!("{}\n", style(tone).apply_to(text)),
            false => text + "\n",
        };
        layout.lines(page).into_iter().map(painted).collect()
    }
}

fn style(tone: Tone) -> Style {
    let style = Style::new().force_styling(true);
    match tone {
        Tone::Plain => style,
        Tone::Title => style.bold(),
        Tone::Faint => style.dim(),
        Tone::Good => style.green().bold(),
        Tone::Bad => style.red(),
        Tone::Notice => style.yellow(),
        Tone::Command => style.cyan(),
    }
}

impl Output {
    pub fn new(options: &Options) -> Self {
        let [out, side] = [Term::stdout(), Term::stderr()]
            .map(|term| Look::of(&term, options.color.unwrap_or_default()));
        Self { options: options.clone(), out, side }
    }

    pub fn help(&self, help: &clap::builder::StyledStr) -> String {
        if self.out.colour { help.ansi().to_string() } else { help.to_string() }
    }

    pub fn deliver(&self, reply: Reply, context: &Context) -> Result<()> {
        let mut warnings = context.warnings.clone();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written = match reply {
            Reply::Json(mut object) => {
                if let (Value::Object(keys), false) = (&mut object, warnings.is_empty()) {
                    keys.insert("warnings".into(), warnings.clone().into());
                }
                writeln!(out, "{}", json_text(&object))
            }
            Reply::Page(page) => out.write_all(self.out.text(&page, &self.options).as_bytes()),
            Reply::Text(text) => out.write_all(text.as_bytes()),
            Reply::Stream(write) => write(&mut out),
        };
        if self.options.json {
            warnings.clear();
        }
        let delivered = match written.and_then(|()| out.flush()) {
            // A reader that has had enough, as `head` has, is no failure.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(error) if context.made_a_change => {
                warnings.push(format!("it is done, but cannot write the output: {error}"));
                Ok(())
            }
            Err(error) => {
                Err(error!(Io, "cannot write the output: {error}", "Check that the disk has room."))
            }
            Ok(()) => Ok(()),
        };
        self.aside(&Page::of(|page| page.notes(&warnings)));
        delivered
    }

    pub fn complain(&self, error: &Error) {
        #[derive(serde::Serialize)]
        struct Complaint {
            error: Failure,
        }
        if self.options.json {
            writeln!(
                io::stderr(),
                "{}",
                json_text(&Complaint { error: failure(error, &self.options) })
            )
            .ok();
        } else {
            self.aside(&refusal(error));
        }
    }

    /// If standard error is closed, there is nowhere left to say so.
    pub fn aside(&self, page: &Page) {
        io::stderr().write_all(self.side.text(page, &self.options).as_bytes()).ok();
    }
}
