//! The loop's screen, for `table` and `match play` alike: the status, the last step, the menu.

use super::ask::Ask;
use super::form::perform;
use super::menu::{Menu, Pressed};
use super::terminal::cancelled;
use crate::base::text::{counted, join};
use crate::base::{Code, Result};
use crate::cli::output::error_text;
use crate::cli::{Context, Parsed, Reply};
use crate::command::words;
use crate::view::{Page, Tone};
use console::Key;

/// The fewest rows of a long menu worth showing.
const MENU_ROWS: usize = 4;

pub struct Screen<'a> {
    pub ask: Ask,
    pub context: &'a mut Context,
    /// What the last step said.
    pub news: String,
}

/// An item that always has the same key.
pub type Fixed<T> = (char, &'static str, T);

pub enum Wish<T> {
    Item(T),
    /// The words of a command.
    Typed(Vec<String>),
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
        context.on_screen = true;
        (context.output.captured, context.output.look) = (true, context.output.side_look);
        Ok(Self { ask: Ask::new(context.output.side_look), context, news: String::new() })
    }

    /// Takes turns until the user leaves. Esc only ends a turn.
    pub fn each_turn(&mut self, mut turn: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while !self.ask.terminal.leaving {
            match turn(self) {
                Err(error) if error.code != Code::Cancelled => return Err(error),
                _ => {}
            }
        }
        Ok(())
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

    /// Typing a command and quitting are added to the `fixed` items.
    pub fn menu<T>(&mut self, items: Vec<(String, T)>, fixed: Vec<Fixed<T>>) -> Result<Wish<T>> {
        let (labels, mut items): (Vec<String>, Vec<T>) = items.into_iter().unzip();
        let mut keys: Vec<(char, &str)> =
            fixed.iter().map(|(key, label, _)| (*key, *label)).collect();
        keys.extend([(':', "Command"), ('.', "Quit")]);
        items.extend(fixed.into_iter().map(|(.., item)| item));

        let (rows, columns) = self.ask.terminal.size();
        let menu = Menu::new(&labels, &keys, columns);
        let banner = self.ask.backdrop.clone().unwrap_or_default();
        let needed = banner.lines().count() + menu.height(MENU_ROWS) + 1;
        if !self.news.is_empty() && self.news.lines().count() + needed > rows {
            let news = std::mem::take(&mut self.news);
            match self.pause(&news, "Press any key.")? {
                Key::Char(letter) if letter.is_alphabetic() => return self.typed(Some(letter)),
                _ => {}
            }
        }
        let above = if self.news.is_empty() { banner } else { format!("{banner}{}\n", self.news) };
        self.ask.terminal.clear();
        self.ask.terminal.write(&above);
        match self.ask.terminal.menu(menu, rows.saturating_sub(above.lines().count()))? {
            Pressed::Item(at) if at < items.len() => Ok(Wish::Item(items.swap_remove(at))),
            Pressed::Item(at) if at == items.len() => self.typed(None),
            Pressed::Item(_) => Err(self.ask.terminal.leave()),
            Pressed::Typing(letter) => self.typed(Some(letter)),
        }
    }

    /// Gives `text` the whole screen, a screenful at a time, and gives the key that ended it.
    pub fn pause(&mut self, text: &str, then: &str) -> Result<Key> {
        let lines: Vec<&str> = text.lines().collect();
        let screenful = self.ask.terminal.size().0 - 1;
        let last_top = lines.len().saturating_sub(screenful);
        let mut top = 0;
        loop {
            let mut page = self.ask.page();
            page.append(&join(lines.iter().skip(top).take(screenful), "\n"), "");
            let more = format!("{} more: Space, ↑↓, or Esc", counted(last_top - top, "line"));
            page.cut(Tone::Faint, if top < last_top { &more } else { then });
            self.ask.terminal.clear();
            self.ask.terminal.write(page.finish().trim_end());
            top = match self.ask.terminal.key()? {
                Key::ArrowUp if last_top > 0 => top.saturating_sub(1),
                Key::PageUp if last_top > 0 => top.saturating_sub(screenful),
                Key::ArrowDown if top < last_top => top + 1,
                Key::Char(' ') | Key::Enter | Key::PageDown if top < last_top => {
                    last_top.min(top + screenful)
                }
                key => return Ok(key),
            };
        }
    }

    fn typed<T>(&mut self, first: Option<char>) -> Result<Wish<T>> {
        let start = first.map(String::from).unwrap_or_default();
        self.ask.terminal.term.clear_line().ok();
        let line = self.ask.terminal.read_line("Command (↑ earlier ones, Esc back)", &start)?;
        match words::command(&line) {
            _ if matches!(line.as_str(), "q" | "quit" | "exit") => Err(self.ask.terminal.leave()),
            Ok(words) if words.is_empty() => Err(cancelled()),
            Ok(words) => Ok(Wish::Typed(words)),
            Err(error) => {
                self.tell(&[], Err(error));
                Err(cancelled())
            }
        }
    }

    /// Runs a command, asking for the rest of it, and says whether it was done.
    pub fn run(&mut self, words: &[String], guided: bool) -> Result<bool> {
        let pinned = (self.context.campaign.clone(), self.context.which_match.clone());
        self.unpin_for(words);
        let done = match self.context.parser.parse(words) {
            Err(error) => Err(error),
            Ok(Parsed::Help(help)) => Ok((words.to_vec(), self.context.help(&help))),
            Ok(_) => perform(&mut self.ask, self.context, words, guided),
        };
        let is_dry_run = words.iter().any(|word| word == "-n" || word == "--dry-run");
        if is_dry_run || done.is_err() {
            (self.context.campaign, self.context.which_match) = pinned;
        }
        match done {
            Ok((words, reply)) => {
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

    /// A screen keeps to its own file, until a command on it makes or chooses another.
    fn unpin_for(&mut self, words: &[String]) {
        let name = self.context.parser.so_far(words).map(|(name, ..)| name).unwrap_or_default();
        let pin = match name.as_str() {
            "new" | "use" | "demo" => &mut self.context.campaign,
            "match new" | "match use" => &mut self.context.which_match,
            _ => return,
        };
        // One that does not exist yet is where the new file is wanted.
        pin.take_if(|given| !name.ends_with("new") || std::path::Path::new(given).exists());
    }

    fn tell(&mut self, command: &[String], reply: Result<Reply>) {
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

pub fn farewell(command: &str) -> Reply {
    Reply::Text(format!("Everything is saved. Go on with: {command}\n"))
}
