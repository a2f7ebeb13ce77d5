//! Typing a line. dialoguer's own input cannot be left with Esc or Ctrl-D, so this reads the
//! keys, and takes its look and its history from dialoguer.

use super::terminal::{Terminal, cancelled};
use crate::base::Result;
use console::{Key, measure_text_width};
use dialoguer::History;
use unicode_width::UnicodeWidthChar;

impl Terminal {
    /// `start` has been typed already.
    pub fn read_line(&mut self, prompt: &str, start: &str) -> Result<String> {
        let mut label = String::new();
        self.theme.format_input_prompt(&mut label, prompt, None).ok();
        let (mut before, mut after): (Vec<char>, Vec<char>) = (start.chars().collect(), Vec::new());
        let mut recalled: Option<usize> = None;
        self.term.show_cursor().ok();
        loop {
            self.draw_line(&label, &before, &after);
            match self.key()? {
                Key::Enter => break,
                Key::Escape => {
                    self.term.clear_line().ok();
                    return Err(cancelled());
                }
                Key::Backspace => drop(before.pop()),
                Key::Del => drop(after.pop()),
                Key::ArrowLeft => after.extend(before.pop()),
                Key::ArrowRight => before.extend(after.pop()),
                Key::Home => after.extend(before.drain(..).rev()),
                Key::End => before.extend(after.drain(..).rev()),
                Key::Char('\x15') => before.clear(),
                Key::Char('\x17') => before.truncate(
                    before
                        .iter()
                        .rev()
                        .skip_while(|c| **c == ' ')
                        .skip_while(|c| **c != ' ')
                        .count(),
                ),
                key @ (Key::ArrowUp | Key::ArrowDown) => {
                    let wanted = if key == Key::ArrowUp {
                        Some(recalled.map_or(0, |at| at + 1))
                    } else {
                        recalled.and_then(|at| at.checked_sub(1))
                    };
                    if let Some(line) = wanted.map_or(Some(String::new()), |at| {
                        History::<String>::read(&self.history, at)
                    }) {
                        (before, after, recalled) = (line.chars().collect(), Vec::new(), wanted);
                    }
                }
                Key::Char(c) if !c.is_control() => before.push(c),
                _ => {}
            }
        }
        self.write("\n");
        let line: String = before.into_iter().chain(after.into_iter().rev()).collect();
        if !line.trim().is_empty() {
            self.history.write(&line);
        }
        Ok(line.trim().to_owned())
    }

    /// A line too long for the screen scrolls sideways. `after` the cursor is kept reversed.
    fn draw_line(&self, label: &str, before: &[char], after: &[char]) {
        let mut room = self.size().1.saturating_sub(measure_text_width(label) + 1).max(8);
        let mut fitting = |chars: &[char]| -> Vec<char> {
            let fits = |c: &char| {
                room.checked_sub(c.width().unwrap_or(0)).map(|left| room = left).is_some()
            };
            chars.iter().rev().copied().take_while(fits).collect()
        };
        let (left, right): (String, String) =
            (fitting(before).iter().rev().collect(), fitting(after).iter().collect());
        self.term.clear_line().ok();
        self.write(&format!("{label}{left}{right}"));
        self.term.move_cursor_left(measure_text_width(&right)).ok();
    }
}
