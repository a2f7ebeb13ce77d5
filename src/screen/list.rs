//! A list that narrows as one types, by the same forgiving names as commands.

use super::editor::Editor;
use super::input::Input;
use super::look::{self, CHOSEN, FAINT, PLAIN};
use crate::base::names::{fold, nearest, opens_a_word};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

/// How far PageUp and PageDown go.
pub const PAGE: usize = 10;

pub struct Row<T> {
    /// Before the label, and not searched.
    pub mark: String,
    pub label: String,
    pub note: String,
    /// Searched as the label is, and not shown. They are folded already.
    pub keywords: String,
    pub style: Style,
    pub value: T,
}

pub struct List<T> {
    rows: Vec<Row<T>>,
    /// The places in `rows` of those that the filter lets through.
    shown: Vec<usize>,
    /// A place in `shown`.
    at: usize,
    filter: Editor,
}

pub fn row<T>(label: impl ToString, note: impl ToString, value: T) -> Row<T> {
    let (label, note) = (label.to_string(), note.to_string());
    Row { mark: String::new(), label, note, keywords: String::new(), style: PLAIN, value }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new([])
    }
}

impl<T> List<T> {
    pub fn new(rows: impl IntoIterator<Item = Row<T>>) -> Self {
        let rows: Vec<Row<T>> = rows.into_iter().collect();
        Self { shown: (0..rows.len()).collect(), rows, at: 0, filter: Editor::default() }
    }

    /// New rows, under the same filter and with the cursor where it was.
    pub fn refill(&mut self, rows: impl IntoIterator<Item = Row<T>>) {
        let at = self.at;
        self.rows = rows.into_iter().collect();
        self.narrow();
        self.at = at.min(self.shown.len().saturating_sub(1));
    }

    pub fn current(&self) -> Option<&Row<T>> {
        self.rows.get(*self.shown.get(self.at)?)
    }

    pub fn chosen(&self) -> Option<&T> {
        self.current().map(|row| &row.value)
    }

    pub fn is_at_the_top(&self) -> bool {
        self.at == 0
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn filter(&self) -> &Editor {
        &self.filter
    }

    pub fn is_filtered(&self) -> bool {
        !self.filter.text().is_empty()
    }

    /// The label that the filter is likeliest to be a slip for.
    pub fn nearest(&self) -> Option<&str> {
        nearest(self.filter.text(), self.rows.iter().map(|row| row.label.as_str()))
    }

    pub fn set_filter(&mut self, text: &str) {
        self.filter = Editor::with(text);
        self.narrow();
    }

    pub fn go_to(&mut self, is_it: impl Fn(&T) -> bool) {
        self.at = 0;
        self.stay_on(is_it);
    }

    /// As `go_to`, but with no such row the cursor does not move.
    pub fn stay_on(&mut self, is_it: impl Fn(&T) -> bool) {
        let is_it = |at: &usize| self.rows.get(*at).is_some_and(|row| is_it(&row.value));
        self.at = self.shown.iter().position(is_it).unwrap_or(self.at);
    }

    /// Moves the cursor or types into the filter, and says whether `input` did either.
    pub fn take(&mut self, input: &Input) -> bool {
        let last = self.shown.len().saturating_sub(1);
        match input {
            Input::Up => self.at = self.at.saturating_sub(1),
            Input::Down => self.at = last.min(self.at + 1),
            Input::PageUp => self.at = self.at.saturating_sub(PAGE),
            Input::PageDown => self.at = last.min(self.at + PAGE),
            _ => {
                let before = self.filter.text().to_owned();
                let was_typed = self.filter.take(input);
                if self.filter.text() != before {
                    self.narrow();
                }
                return was_typed;
            }
        }
        true
    }

    /// The cursor goes to a row that starts as the filter does or, failing that, has it whole.
    fn narrow(&mut self) {
        let typed = fold(self.filter.text());
        let (mut shown, mut best, mut next_best) = (Vec::new(), None, None);
        for (at, row) in self.rows.iter().enumerate() {
            let label = if typed.is_empty() { String::new() } else { fold(&row.label) };
            let texts = [&label, &label.replace('\'', ""), &row.keywords];
            if typed
                .split_whitespace()
                .all(|word| texts.iter().any(|text| opens_a_word(text, word)))
            {
                best = best.or(label.starts_with(&typed).then_some(shown.len()));
                let has_it_whole = typed.contains(' ') && label.contains(&typed);
                next_best = next_best.or(has_it_whole.then_some(shown.len()));
                shown.push(at);
            }
        }
        (self.shown, self.at) = (shown, best.or(next_best).unwrap_or(0));
    }

    /// The columns in which no row would be cut.
    pub fn width(&self) -> u16 {
        let width = |row: &Row<T>| row.mark.width() + row.label.width() + row.note.width() + 4;
        look::cells(self.rows.iter().map(width).max().unwrap_or(0))
    }

    /// The row under the cursor is given whole, over as many lines as it takes. So are all, if they fit.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, shows_cursor: bool) {
        let (width, rows) = (usize::from(area.width), usize::from(area.height));
        let drawn = |at: usize, is_whole: bool| {
            let (row, is_current) = (
                self.shown.get(at).and_then(|at| self.rows.get(*at)),
                shows_cursor && at == self.at,
            );
            row.map(|row| lines(row, width, is_current, is_whole || is_current)).unwrap_or_default()
        };
        let whole = (0..self.shown.len()).flat_map(|at| drawn(at, true));
        let whole = Vec::from_iter(whole.take(rows + 1));
        if (1..=rows).contains(&whole.len()) {
            return look::show(frame, area, whole);
        }
        let lines_of = |at: usize| drawn(at, false);
        // One row is kept for saying how many more there are.
        let room = rows.saturating_sub(lines_of(self.at).len() + 1);
        let fits = self.shown.len() + lines_of(self.at).len() <= rows + 1;
        let top = if fits { 0 } else { self.at.saturating_sub(room) };
        let mut all: Vec<Line<'_>> =
            (top..self.shown.len()).take(rows).flat_map(lines_of).collect();
        let hidden = (self.shown.len() - top).saturating_sub(room + 1);
        if !fits && hidden > 0 && rows > 1 {
            all.truncate(rows - 1);
            all.push(Line::styled(format!("  … {hidden} more"), FAINT));
        }
        if self.shown.is_empty() && self.is_filtered() {
            all.push(Line::styled("It is none of these:", FAINT));
            let rest = self.rows.iter().take(rows).flat_map(|row| lines(row, width, false, false));
            all.extend(rest.map(|line| line.patch_style(FAINT)));
        }
        look::show(frame, area, all);
    }

    /// With the filter on a line above.
    pub fn draw_with_filter(&self, frame: &mut Frame<'_>, area: Rect) {
        let [filter, rows] =
            area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        self.filter.draw(frame, filter);
        if !self.is_filtered() {
            look::show(frame, filter, vec![Line::styled("Type to narrow it", FAINT)]);
        }
        self.draw(frame, rows, true);
    }
}

fn lines<T>(row: &Row<T>, width: usize, is_current: bool, is_whole: bool) -> Vec<Line<'static>> {
    let mark = format!("{}{}", if is_current { "▸ " } else { "  " }, row.mark);
    let spare = width.saturating_sub(mark.width() + row.label.width().max(4) + 2);
    let note = look::cut(&row.note, spare.max(width / 2), FAINT);
    let room = width.saturating_sub(mark.width() + note.width() + 1).max(4);
    let label = look::cut(&row.label, if is_whole { room * 4 } else { room }, PLAIN).content;
    let style = if is_current { CHOSEN } else { row.style };
    let parts = textwrap::wrap(&label, room).into_iter().enumerate();
    let line = |(at, part): (usize, std::borrow::Cow<'_, str>)| match at {
        0 => Line::from(vec![
            Span::styled(mark.clone(), row.style),
            look::column(&part, room, style),
            " ".into(),
            note.clone(),
        ]),
        _ => Line::from(vec![" ".repeat(mark.width()).into(), look::column(&part, room, style)]),
    };
    parts.map(line).collect()
}
