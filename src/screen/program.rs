//! What a full-screen program is, and how input and frames reach it.

use super::input::Input;
use super::look;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Color;
use ratatui::widgets::{Paragraph, Wrap};

/// The least columns and rows in which a frame still makes sense.
const SMALLEST: (u16, u16) = (60, 20);
/// No hand types more between two frames.
const MOST_KEYS_AT_ONCE: usize = 3;

pub const NOWHERE_TO_PASTE: &str = "No field is open, so the paste is ignored.";

/// What has the keyboard.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Focus {
    Keys,
    /// A field that takes a few words: a name, cards, a number.
    Field,
    /// A field that takes any text, line breaks included.
    Text,
    /// A question that must be seen before it is answered.
    Question,
}

pub trait Program {
    fn take(&mut self, input: Input);
    fn focus(&self) -> Focus;
    /// Tells the user something, until the next key.
    fn say(&mut self, text: &str);
    /// Does whatever was left until the frame was shown, and looks at the file. Says whether
    /// there is anything new to draw.
    fn catch_up(&mut self) -> bool;
    fn draw(&self, frame: &mut Frame<'_>);
    fn is_done(&self) -> bool;
}

/// Hands over keys that came all at once. Where a terminal does not mark pastes, that is all
/// there is to tell one by.
pub fn deliver(program: &mut dyn Program, burst: &[Input]) {
    let is_text = |inputs: &[Input]| inputs.iter().all(|input| input.as_text().is_some());
    let began_as_keys = program.focus() == Focus::Keys && burst.len() > MOST_KEYS_AT_ONCE;
    let mut rest = burst;
    while let Some((input, later)) = rest.split_first() {
        let opens_a_field = matches!(input, Input::Char(':' | '/'));
        let ends_a_field = matches!(input, Input::Enter | Input::Tab);
        match program.focus() {
            Focus::Question if rest.len() < burst.len() => return,
            // A paste may open the command line, but not run what it put there.
            _ if began_as_keys && *input == Input::Enter && is_text(burst) => {
                return program.say("That came like a paste, so its Enter is not taken.");
            }
            Focus::Keys | Focus::Question
                if rest.len() > MOST_KEYS_AT_ONCE && is_text(rest) && !opens_a_field =>
            {
                return program.say("That came like a paste, and no field is open: it is ignored.");
            }
            Focus::Text if ends_a_field && !later.is_empty() && is_text(later) => {
                return program
                    .take(Input::Paste(rest.iter().filter_map(Input::as_text).collect()));
            }
            Focus::Field if *input == Input::Enter && !later.is_empty() && is_text(later) => {
                return program
                    .say("That came like a paste of several lines: only the first is taken.");
            }
            _ => program.take(input.clone()),
        }
        rest = later;
        if !rest.is_empty() {
            program.catch_up();
        }
    }
}

pub fn fits(area: Rect) -> bool {
    area.width >= SMALLEST.0 && area.height >= SMALLEST.1
}

pub fn draw(program: &dyn Program, frame: &mut Frame<'_>, colour: bool) {
    let area = frame.area();
    if fits(area) {
        program.draw(frame);
    } else {
        let (columns, rows) = SMALLEST;
        let text =
            format!("This window is too small: it takes {columns} by {rows}. Ctrl-C leaves.");
        let notice = Paragraph::new(text).style(look::NOTICE).centered().wrap(Wrap { trim: true });
        frame.render_widget(notice, area.centered_vertically(Constraint::Length(4)));
    }
    if !colour {
        let cells = frame.buffer_mut().content.iter_mut();
        cells.for_each(|cell| (cell.fg, cell.bg) = (Color::Reset, Color::Reset));
    }
}
