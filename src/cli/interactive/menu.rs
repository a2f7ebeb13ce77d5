//! The main menu. Unlike dialoguer's lists, it takes a digit as a choice and a letter as the
//! start of a command, and it folds into two columns to leave room for the status.

use super::terminal::Terminal;
use crate::base::Result;
use crate::base::text::shortened;
use console::{Key, measure_text_width};

pub enum Pressed {
    Item(usize),
    /// The first letter of a command; none, for the last one typed.
    Typing(Option<char>),
}

/// How `labels` lie on a screen so wide: rows in all, and the width of a column.
pub fn layout(labels: &[String], width: usize) -> (usize, usize) {
    let half = width / 2;
    let fits = labels.iter().all(|label| measure_text_width(label) + 5 <= half);
    if fits && labels.len() > 4 { (labels.len().div_ceil(2), half) } else { (labels.len(), width) }
}

impl Terminal {
    /// Takes at most `room` rows, and one more for the keys.
    pub fn menu(&mut self, labels: &[String], room: usize) -> Result<Pressed> {
        let (rows, width) = layout(labels, self.size().1);
        let (shown, count) = (rows.min(room.max(1)), labels.len().max(1));
        let mut at = 0;
        self.term.hide_cursor().ok();
        let pressed = loop {
            let top = (at % rows.max(1) + 1).saturating_sub(shown);
            let cell = |item: usize| self.cell(labels.get(item), item, item == at, width);
            let lines: String = (top..top + shown)
                .map(|row| format!("{}\n", (cell(row) + &cell(row + rows)).trim_end()))
                .collect();
            let more = if top + shown < rows { "more below · " } else { "" };
            let keys = shortened(
                &format!("{more}↑↓ Enter or 1-9 · or just type a command · Ctrl-D quits"),
                self.size().1 - 1,
            );
            self.write(&format!("{lines}{}", console::style(keys).for_stderr().dim()));
            let key = self.key()?;
            self.term.clear_line().and_then(|()| self.term.clear_last_lines(shown)).ok();
            match key {
                Key::Enter => break Pressed::Item(at),
                Key::ArrowDown | Key::Tab => at = (at + 1) % count,
                Key::ArrowUp | Key::BackTab => at = (at + count - 1) % count,
                Key::ArrowRight if at + rows < count => at += rows,
                Key::ArrowLeft if at >= rows => at -= rows,
                Key::Char(digit @ '1'..='9') if (digit as usize - '1' as usize) < count => {
                    break Pressed::Item(digit as usize - '1' as usize);
                }
                Key::Char(':' | '/') => break Pressed::Typing(None),
                Key::Char(letter) if letter.is_alphabetic() => break Pressed::Typing(Some(letter)),
                _ => {}
            }
        };
        self.term.show_cursor().ok();
        Ok(pressed)
    }

    fn cell(&self, label: Option<&String>, item: usize, active: bool, width: usize) -> String {
        let Some(label) = label else { return String::new() };
        let key = if item < 9 { (item + 1).to_string() } else { " ".to_owned() };
        let mut cell = String::new();
        self.theme
            .format_select_prompt_item(
                &mut cell,
                &format!("{key} {}", shortened(label, width - 5)),
                active,
            )
            .ok();
        let gap = " ".repeat(width.saturating_sub(measure_text_width(&cell)));
        cell + &gap
    }
}
