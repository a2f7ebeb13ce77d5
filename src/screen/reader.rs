//! A page that may be longer than its box.

use super::input::Input;
use super::list::PAGE;
use super::look::{self, FAINT};
use crate::view::Page;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub struct Reader {
    page: Page,
    /// Only drawing knows where the page ends, so it is drawing that holds this to it.
    top: Cell<usize>,
    /// As last laid out, and for which width.
    lines: RefCell<Option<(u16, Vec<Line<'static>>)>>,
}

impl Reader {
    pub fn new(page: Page) -> Self {
        Self { page, ..Self::default() }
    }

    /// Another page, at the same place.
    pub fn replace(&mut self, page: Page) {
        (self.page, self.lines) = (page, RefCell::default());
    }

    pub fn scroll_like(&self, other: &Self) {
        self.top.set(other.top.get());
    }

    /// Says whether `input` was one that scrolls.
    pub fn take(&mut self, input: &Input) -> bool {
        let top = self.top.get();
        self.top.set(match input {
            Input::Up => top.saturating_sub(1),
            Input::Down => top.saturating_add(1),
            Input::PageUp => top.saturating_sub(PAGE),
            Input::PageDown | Input::Char(' ') => top.saturating_add(PAGE),
            Input::Home => 0,
            Input::End => usize::MAX,
            _ => return false,
        });
        true
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let mut laid_out = self.lines.borrow_mut();
        laid_out.take_if(|(width, _)| *width != area.width);
        let (_, lines) =
            laid_out.get_or_insert_with(|| (area.width, look::lines(&self.page, area.width)));
        let rows = usize::from(area.height);
        let top = self.top.get().min(lines.len().saturating_sub(rows));
        self.top.set(top);
        let mut shown: Vec<Line<'_>> = lines.iter().skip(top).take(rows).cloned().collect();
        if let (more @ 1.., Some(last)) = (lines.len().saturating_sub(top + rows), shown.last_mut())
        {
            *last = Line::styled(format!("↓ {} more lines", more + 1), FAINT);
        }
        if let (1.., [first, _, _, ..]) = (top, shown.as_mut_slice()) {
            *first = Line::styled(format!("↑ {} more lines", top + 1), FAINT);
        }
        look::show(frame, area, shown);
    }
}
