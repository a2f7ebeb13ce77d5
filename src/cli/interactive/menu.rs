//! Numbered lists. Unlike dialoguer's, they take a digit as the choice, and fold into two columns
//! to leave room for the status.

use super::terminal::{Terminal, cancelled};
use crate::base::Result;
use crate::base::names::{fold, opens_a_word};
use crate::base::text::shortened;
use console::{Key, measure_text_width};

/// Before a label: the cursor, the key, and their spaces, with one to spare after it.
const INDENT: usize = 5;

pub enum Pressed {
    /// Counting the labels, and then the fixed keys.
    Item(usize),
    /// The first letter of a command.
    Typing(char),
}

pub struct Menu<'a> {
    labels: &'a [String],
    /// On a row of their own, each with a key that never changes its meaning.
    fixed: &'a [(char, &'a str)],
    numbered: bool,
    rows: usize,
    column_width: usize,
    at: usize,
}

impl<'a> Menu<'a> {
    pub fn new(labels: &'a [String], fixed: &'a [(char, &'a str)], width: usize) -> Self {
        let fits_half = |label: &String| measure_text_width(label) + INDENT <= width / 2;
        let columns = if labels.len() > 4 && labels.iter().all(fits_half) { 2 } else { 1 };
        let (rows, column_width) = (labels.len().div_ceil(columns), width / columns);
        Self { labels, fixed, numbered: true, rows, column_width, at: 0 }
    }

    /// For labels whose own digits are what a person would type.
    pub fn without_numbers(self) -> Self {
        Self { numbered: false, ..self }
    }

    /// The screen's rows that it takes, showing at most `rows` of its own.
    pub fn height(&self, rows: usize) -> usize {
        let any_cut = self.labels.iter().any(|label| self.cut(label) != *label);
        self.rows.min(rows) + usize::from(any_cut) + usize::from(!self.fixed.is_empty()) + 1
    }

    fn cut(&self, label: &str) -> String {
        shortened(label, self.column_width - INDENT)
    }

    /// The label under the cursor, broken at a space if it needs a second line.
    fn active_label(&self) -> (String, String) {
        let label = shortened(self.labels.get(self.at).map_or("", String::as_str), usize::MAX);
        let lines = textwrap::wrap(&label, self.column_width - INDENT);
        let first = lines.first().map_or("", |line| line);
        (first.to_owned(), self.cut(label.strip_prefix(first).unwrap_or_default().trim_start()))
    }

    fn key_of(&self, item: usize) -> Option<char> {
        let fixed = |at: usize| self.fixed.get(at).map(|(key, _)| *key);
        let is_free =
            |digit: &char| self.numbered && self.fixed.iter().all(|(key, _)| key != digit);
        let digit = || "1234567890".chars().nth(item).filter(is_free);
        item.checked_sub(self.labels.len()).map_or_else(digit, fixed)
    }

    /// Moves the cursor, or gives the item that `key` chooses.
    fn take(&mut self, key: &Key) -> Option<usize> {
        let (listed, at) = (self.labels.len(), self.at);
        let count = (listed + self.fixed.len()).max(1);
        self.at = match key {
            Key::Enter => return Some(at),
            Key::Char(key) => return (0..count).find(|item| self.key_of(*item) == Some(*key)),
            Key::ArrowRight if at + self.rows < listed => at + self.rows,
            Key::ArrowLeft if at < listed => at.checked_sub(self.rows).unwrap_or(at),
            Key::ArrowRight if at < listed => at,
            Key::ArrowDown | Key::ArrowRight | Key::Tab => (at + 1) % count,
            Key::ArrowUp | Key::ArrowLeft | Key::BackTab => (at + count - 1) % count,
            _ => at,
        };
        None
    }
}

impl Terminal {
    /// The main menu, within `room` rows. A letter starts a command.
    pub fn menu(&mut self, mut menu: Menu<'_>, room: usize) -> Result<Pressed> {
        loop {
            let keys = "Press an item's key, or ↑↓ Enter · or type a command · Ctrl-D quits";
            match self.key_under(&menu, room, keys)? {
                Key::Char(letter) if letter.is_alphabetic() => return Ok(Pressed::Typing(letter)),
                key => {
                    if let Some(item) = self.chosen_by(&key, &mut menu) {
                        return Ok(Pressed::Item(item));
                    }
                }
            }
        }
    }

    /// One item of a short `menu`. Typing moves to the first that has a word starting so.
    pub fn choose(&mut self, prompt: &str, mut menu: Menu<'_>, room: usize) -> Result<usize> {
        let (mut heading, mut typed) = (String::new(), String::new());
        self.theme.format_select_prompt(&mut heading, &shortened(prompt, self.size().1 - 5)).ok();
        self.write(&format!("{heading}\n"));
        let how = if menu.numbered { "Press a number" } else { "Type part of one" };
        let answer = loop {
            let start = fold(&typed);
            let found = menu.labels.iter().position(|label| opens_a_word(&fold(label), &start));
            let keys = match found {
                _ if typed.is_empty() => format!("{how}, or ↑↓ Enter · Esc goes back"),
                Some(item) => {
                    menu.at = item;
                    format!("{typed}…")
                }
                None => format!("Nothing here starts with \"{typed}\" · Esc goes back"),
            };
            let is_a_key = |c: char| typed.is_empty() && menu.numbered && !c.is_alphabetic();
            match self.key_under(&menu, room, &keys)? {
                Key::Escape => break Err(cancelled()),
                Key::Backspace => drop(typed.pop()),
                Key::Char(c) if !c.is_control() && !is_a_key(c) => typed.push(c),
                Key::Enter if !typed.is_empty() && found.is_none() => typed.clear(),
                key => {
                    typed.clear();
                    if let Some(item) = self.chosen_by(&key, &mut menu) {
                        break Ok(item);
                    }
                }
            }
        };
        self.term.clear_last_lines(1).ok();
        answer
    }

    fn chosen_by(&mut self, key: &Key, menu: &mut Menu<'_>) -> Option<usize> {
        let item = menu.take(key)?;
        self.enter_may_follow = *key != Key::Enter;
        Some(item)
    }

    /// Draws `menu` over a line about its `keys`, waits for one, and rubs it out again.
    fn key_under(&mut self, menu: &Menu<'_>, room: usize, keys: &str) -> Result<Key> {
        let shown = room.saturating_sub(menu.height(0)).max(3).min(menu.rows);
        let row = if menu.at < menu.labels.len() { menu.at % menu.rows } else { 0 };
        let top = (row + 1).saturating_sub(shown.max(1));
        let mut lines: Vec<String> = (top..top + shown).map(|row| self.row(menu, row)).collect();
        let (width, faint) = (self.size().1 - 1, console::Style::new().for_stderr().dim());
        let fixed = (menu.labels.len()..).zip(menu.fixed);
        let fixed: String =
            fixed.map(|(at, (_, label))| self.cell(menu, at, label) + " ").collect();
        lines.extend((!fixed.is_empty()).then(|| console::truncate_str(&fixed, width, "…").into()));
        if lines.len() + 1 < menu.height(shown) {
            match menu.active_label().1.as_str() {
                "" => lines.insert(shown, String::new()),
                rest => lines.insert(row - top + 1, format!("    {rest}")),
            }
        }
        let more = match (top, menu.rows - top - shown) {
            (0, 0) => String::new(),
            (above, 0) => format!("{above} above · "),
            (_, below) => format!("{below} below · "),
        };
        self.term.hide_cursor().ok();
        let foot = faint.apply_to(shortened(&format!("{more}{keys}"), width));
        self.write(&format!("{}\n{foot}", lines.join("\n")));
        let key = self.key();
        self.term.show_cursor().ok();
        if key.is_ok() {
            self.term.clear_line().and_then(|()| self.term.clear_last_lines(lines.len())).ok();
        }
        key
    }

    fn row(&self, menu: &Menu<'_>, row: usize) -> String {
        let label = |at: usize| match menu.labels.get(at)? {
            _ if at == menu.at => Some(menu.active_label().0),
            label => Some(menu.cut(label)),
        };
        let cell = |at: usize| Some(self.cell(menu, at, &label(at)?));
        let (left, right) = (cell(row).unwrap_or_default(), cell(row + menu.rows));
        let gap = " ".repeat(menu.column_width.saturating_sub(measure_text_width(&left)));
        right.map_or(left.clone(), |right| format!("{left}{gap}{right}"))
    }

    fn cell(&self, menu: &Menu<'_>, item: usize, label: &str) -> String {
        let (mut cell, key) = (String::new(), menu.key_of(item).unwrap_or(' '));
        let text = format!("{key} {label}");
        self.theme.format_select_prompt_item(&mut cell, &text, item == menu.at).ok();
        cell
    }
}
