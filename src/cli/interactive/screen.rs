//! The loop's screen, for `table` and `match play` alike: the status, the last step, the menu.

use super::ask::Ask;
use super::form::perform;
use super::menu::{Pressed, layout};
use crate::base::{Code, Error, Result, words};
use crate::cli::output::error_text;
use crate::cli::{Command, Context, Parsed, Reply};
use crate::view::{Page, Tone};

/// The fewest rows of a long menu worth showing.
const MENU_ROWS: usize = 5;

pub struct Screen<'a> {
    pub ask: Ask,
    pub context: &'a mut Context,
    /// What the last step said.
    pub news: String,
}

impl<'a> Screen<'a> {
    pub fn open(context: &'a mut Context, name: &str) -> Result<Self> {
        context.not_json(name)?;
        if context.output.captured {
            refuse!(
                Illegal,
                "`{name}` needs a screen of its own",
                "Quit, and run it from the shell."
            );
        }
        if !context.may_ask() || context.dry_run {
            refuse!(
                Illegal,
                "`{name}` needs a terminal, and saves each step",
                "Every step is also a command: see `coven --help`."
            );
        }
        (context.output.captured, context.output.look) = (true, context.output.side_look);
        Ok(Self { ask: Ask::new(context.output.side_look), context, news: String::new() })
    }

    /// Takes turns until one says to stop, or the user leaves. Esc only ends a turn.
    pub fn each_turn(
        mut self,
        mut turn: impl FnMut(&mut Self) -> Result<bool>,
        farewell: &str,
    ) -> Result<Reply> {
        loop {
            match turn(&mut self) {
                Ok(true) => {}
                Err(error) if error.code != Code::Cancelled => return Err(error),
                Err(_) if !self.ask.terminal.leaving => {}
                _ => return Ok(Reply::Text(format!("{farewell}\n"))),
            }
        }
    }

    /// Sets what stays in view.
    pub fn banner(&mut self, draw: impl FnOnce(&mut Page)) {
        let mut page = self.ask.page();
        self.context.output.look.width = Some(page.fit_screen());
        draw(&mut page);
        let rule = "─".repeat(page.fit_screen());
        page.toned(Tone::Faint, rule);
        self.ask.backdrop = Some(page.finish());
    }

    /// The item chosen, or `None` if a command was typed and run instead.
    pub fn menu<T>(&mut self, mut items: Vec<(String, T)>) -> Result<Option<T>> {
        let labels: Vec<String> = items.iter().map(|(label, _)| label.clone()).collect();
        let (rows, columns) = self.ask.terminal.size();
        let banner = self.ask.backdrop.clone().unwrap_or_default();
        let needed = banner.lines().count() + layout(&labels, columns).0.min(MENU_ROWS) + 2;
        if self.news.lines().count() + needed > rows && !self.news.is_empty() {
            let news = std::mem::take(&mut self.news);
            self.pause(&news, "Press any key.")?;
        }
        let above = if self.news.is_empty() { banner } else { format!("{banner}{}\n", self.news) };
        self.ask.terminal.clear();
        self.ask.terminal.write(&above);
        match self
            .ask
            .terminal
            .menu(&labels, rows.saturating_sub(above.lines().count() + 1).max(3))?
        {
            Pressed::Item(at) => Ok((at < items.len()).then(|| items.swap_remove(at).1)),
            Pressed::Typing(first) => self.typed_command(first).map(|()| None),
        }
    }

    /// Gives `text` the whole screen until a key is pressed.
    pub fn pause(&mut self, text: &str, then: &str) -> Result<()> {
        let mut page = self.ask.page();
        page.append(text, "");
        page.toned(Tone::Faint, then);
        self.ask.terminal.clear();
        self.ask.terminal.write(page.finish().trim_end());
        self.ask.terminal.key().map(drop)
    }

    pub fn typed_command(&mut self, first: Option<char>) -> Result<()> {
        let line = self.ask.terminal.read_line(
            "Command (↑ earlier ones, Esc back)",
            &first.map(String::from).unwrap_or_default(),
        )?;
        match words::command(&line) {
            Ok(words) if words.is_empty() => Ok(()),
            Ok(words) if matches!(line.as_str(), "q" | "quit" | "exit") && words.len() == 1 => {
                Err(self.ask.terminal.leave())
            }
            Ok(words) => self.run(&words, false).map(drop),
            Err(error) => {
                self.tell(&[], Err(error));
                Ok(())
            }
        }
    }

    /// Runs a command, asking for the rest of it, and says whether it was done.
    pub fn run(&mut self, words: &[String], guided: bool) -> Result<bool> {
        let parsed = self.context.parser.parse(words);
        let chooses = matches!(&parsed, Ok(Parsed::Line(line)) if matches!(line.command, Command::Use(_) | Command::New(_)));
        let reads_input = words.iter().any(|word| word == "-");
        let done = match parsed {
            Err(error) => Err(error),
            Ok(Parsed::Help(help)) => Ok((words.to_vec(), self.context.help(&help))),
            Ok(_) if reads_input => Err(error!(
                Illegal,
                "standard input is the keyboard here", "Name a file instead of -."
            )),
            Ok(_) => perform(&mut self.ask, self.context, words, guided),
        };
        match done {
            Ok((words, reply)) => {
                if chooses {
                    // Both make their campaign the one in use in this folder.
                    self.context.campaign = None;
                }
                self.tell(&words, Ok(reply));
                Ok(true)
            }
            Err(error) if error.code == Code::Cancelled => Err(error),
            Err(error) => {
                self.tell(words, Err(error));
                Ok(false)
            }
        }
    }

    fn tell(&mut self, command: &[String], reply: Result<Reply, Error>) {
        let mut page = self.ask.page();
        if !command.is_empty() {
            page.labelled(Tone::Command, "$ ", format!("coven {}", words::line(command)));
        }
        let warnings = std::mem::take(&mut self.context.warnings);
        let text = match reply {
            Ok(Reply::Text(text)) => text + &self.context.output.warning_text(&warnings),
            Ok(Reply::Json(object)) => crate::view::json_text(&object),
            Ok(Reply::Done) => String::new(),
            Err(error) => error_text(&error, self.context.output.look),
        };
        page.append(&text, "");
        self.news = page.finish();
    }
}

/// A command's words, from fixed ones and then whatever else.
pub fn command<'a>(start: &'a str, rest: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    start.split(' ').chain(rest).map(str::to_owned).collect()
}
