//! The text of a field, with its cursor.

use super::input::Input;
use crate::base::limits;
use crate::base::text::{harmless, unix_lines};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use tui_input::InputRequest;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Room for a hand of the longest cards. What a paste has beyond it could never be saved.
const MOST_CHARACTERS: usize = 25 * limits::TEXT.most;

#[derive(Default, Clone)]
pub struct Editor(tui_input::Input);

impl Editor {
    pub fn with(text: impl Into<String>) -> Self {
        Self(tui_input::Input::new(text.into()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Says whether `input` was for a field at all.
    pub fn take(&mut self, input: &Input) -> bool {
        let request = match input {
            Input::Char(c) => InputRequest::InsertChar(*c),
            Input::Left => InputRequest::GoToPrevChar,
            Input::Right => InputRequest::GoToNextChar,
            Input::Home => InputRequest::GoToStart,
            Input::End => InputRequest::GoToEnd,
            Input::Backspace => InputRequest::DeletePrevChar,
            Input::Delete => InputRequest::DeleteNextChar,
            Input::EraseWord => InputRequest::DeletePrevWord,
            Input::EraseLine => InputRequest::DeleteLine,
            Input::Paste(text) => {
                self.insert(&unix_lines(text));
                return true;
            }
            _ => return false,
        };
        self.0.handle(request);
        true
    }

    pub fn insert(&mut self, text: &str) {
        let mut chars: Vec<char> = self.text().chars().collect();
        let after = chars.split_off(self.0.cursor().min(chars.len()));
        chars.extend(text.chars().take(MOST_CHARACTERS.saturating_sub(chars.len() + after.len())));
        let cursor = chars.len();
        self.0 =
            tui_input::Input::new(chars.into_iter().chain(after).collect()).with_cursor(cursor);
    }

    /// The text in rows of `width`, and the cursor's column and row.
    pub fn rows(&self, width: u16) -> (Vec<String>, (u16, usize)) {
        let (mut rows, mut row, mut used, mut cursor) = (Vec::new(), String::new(), 0, (0, 0));
        let text = harmless(self.text()).replace('\t', " ") + " ";
        let words = text.split_inclusive([' ', '\n']);
        // With each word's first character comes the room that the word needs, if a row has it.
        let chars = words.flat_map(|word| {
            let room = u16::try_from(word.trim_end().width()).ok().filter(|room| *room < width);
            word.chars().zip([room].into_iter().chain(std::iter::repeat(None)))
        });
        for (at, (c, word)) in chars.enumerate() {
            let columns = c.width().unwrap_or(1) as u16;
            if used + word.unwrap_or(0).max(columns) > width.max(2) {
                rows.push(std::mem::take(&mut row));
                used = 0;
            }
            if at == self.0.cursor() {
                cursor = (used, rows.len());
            }
            if c == '\n' {
                rows.push(std::mem::take(&mut row));
                used = 0;
            } else {
                row.push(c);
                used += columns;
            }
        }
        rows.push(row);
        (rows, cursor)
    }

    /// Shows it as selected, where it was drawn.
    pub fn highlight(&self, frame: &mut Frame<'_>, area: Rect) {
        let width = area.width.min(super::look::cells(self.text().width()));
        frame.buffer_mut().set_style(Rect { width, ..area }, super::look::CHOSEN);
    }

    /// Draws the rows round the cursor, and puts the terminal's cursor there.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let (rows, (column, row)) = self.rows(area.width);
        let top = (row + 1).saturating_sub(area.height.max(1).into());
        super::look::show(frame, area, rows.into_iter().skip(top).map(Line::from).collect());
        frame.set_cursor_position((area.x + column, area.y + super::look::cells(row - top)));
    }
}
