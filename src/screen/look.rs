//! Styles, boxes and rows of keys. Only the terminal's own colours are used, and each only
//! stresses what the words say, so a screen reads on light, on dark, and without colour.

use crate::base::text::{capitalised, counted, shortened};
use crate::base::{Code, Error, Remedy, Stored};
use crate::command::Options;
use crate::command::remedy::advice;
use crate::form;
use crate::view::{self, Advice, Layout, Page, Tone};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();
pub const RED: Style = Style::new().fg(Color::Red);
pub const GOOD: Style = Style::new().fg(Color::Green).bold();
pub const NOTICE: Style = Style::new().fg(Color::Magenta).bold();
pub const KEY: Style = Style::new().fg(Color::Cyan).bold();
pub const CHOSEN: Style = Style::new().reversed();

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => PLAIN,
        Tone::Title => BOLD,
        Tone::Faint => FAINT,
        Tone::Good => GOOD,
        Tone::Bad => RED,
        Tone::Notice => NOTICE,
        Tone::Command => KEY.not_bold(),
    }
}

/// A screen offers a key or a form for a remedy, and otherwise the command to type after `:`.
fn advice_on_screen(remedy: &Remedy) -> Option<Advice> {
    let sentence = |text: &str| Some(Advice::Sentence(text.to_owned()));
    match remedy {
        Remedy::Next(next) => sentence(form::for_next(next).0.title),
        Remedy::Undo(Stored::Campaign | Stored::Match, 1) => sentence("Go back with the - key."),
        Remedy::UndoLastMark => sentence("To correct a score, first undo the last."),
        Remedy::SeeCards | Remedy::SeePlayers | Remedy::SeeCrises | Remedy::SeeGame => None,
        Remedy::SeeMatch | Remedy::SayHowAltered(_) => None,
        Remedy::Prepare => sentence("Press Enter to prepare something."),
        // What a shell would add as a flag, a form has a field for.
        remedy => Some(advice(remedy, &Options::default()))
            .filter(|advice| matches!(advice, Advice::Command(..))),
    }
}

/// An error as a sentence, without the labels that a shell gives it.
pub fn objection(error: &Error) -> String {
    // A capital would make a file's name another.
    let has_a_place = error.message.split_once(": ").is_some_and(|(place, _)| !place.contains('"'));
    let names_a_file = error.code == Code::BadFile
        || (has_a_place && matches!(error.code, Code::Io | Code::NotFound));
    let message = if names_a_file { error.message.clone() } else { capitalised(&error.message) };
    let stop = if message.ends_with(".\"") { "" } else { "." };
    format!("{message}{stop} {}", error.hint).trim_end().to_owned()
}

/// The objection and its remedies, but for the next move, which is on Enter anyway.
pub fn refused(error: &Error) -> Page {
    let mut page = Page::of(|page| page.toned(Tone::Bad, objection(error)));
    let remedies = error.remedies.iter().filter(|remedy| !matches!(remedy, Remedy::Next(_)));
    remedies.for_each(|remedy| page.hint(remedy.clone()));
    page
}

pub fn lines(page: &Page, width: u16) -> Vec<Line<'static>> {
    let width = Some(usize::from(width).max(8));
    let lines = Layout { width, wraps_commands: true, advice: &advice_on_screen }.lines(page);
    let styled = |view::Line { tone, text }| Line::styled(text.replace('\t', " "), style(tone));
    lines.into_iter().map(styled).collect()
}

/// A user's text in exactly so many columns.
pub fn column(text: &str, columns: usize, style: Style) -> Span<'static> {
    let text = Span::raw(shortened(text, columns));
    Span::styled(format!("{text}{}", " ".repeat(columns.saturating_sub(text.width()))), style)
}

/// A user's text in at most so many columns.
pub fn cut(text: &str, columns: impl Into<usize>, style: Style) -> Span<'static> {
    Span::styled(shortened(text, columns.into()), style)
}

/// Draws a box, and gives the room inside it.
pub fn panel(frame: &mut Frame<'_>, area: Rect, title: &str, beside: &str) -> Rect {
    let padded = |text: &str, style: Style| match text {
        "" => Line::default(),
        text => Line::styled(
            format!(" {} ", shortened(text, usize::from(area.width).saturating_sub(6))),
            style,
        ),
    };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(FAINT)
        .padding(Padding::horizontal(1))
        .title(padded(beside, FAINT).right_aligned())
        .title(padded(title, BOLD.not_dim()));
    let inner = block.inner(area);
    frame.render_widget(block, area);
    inner
}

pub fn show(frame: &mut Frame<'_>, area: Rect, lines: Vec<Line<'_>>) {
    frame.render_widget(Paragraph::new(lines), area);
}

/// As many `lines` as fit, and then how many more there are.
pub fn at_most(mut lines: Vec<Line<'static>>, rows: u16) -> Vec<Line<'static>> {
    if lines.len() > rows.into() {
        let hidden = lines.split_off(usize::from(rows).saturating_sub(1)).len();
        lines.push(Line::styled(format!("… {}", counted(hidden, "more line")), FAINT));
    }
    lines
}

/// Of a step that is too long to show: how it began, what is stressed in it, and how it ended.
pub fn abridged(mut paragraphs: Vec<Vec<Line<'static>>>, rows: u16) -> Vec<Line<'static>> {
    let length: usize = paragraphs.iter().map(Vec::len).sum();
    if length > rows.into() && rows > 2 {
        // The line that stands for them needs a row too.
        let too_many = length + 1 - usize::from(rows);
        let mut spare: Vec<_> = paragraphs.iter_mut().enumerate().skip(2).collect();
        spare.sort_by_key(|(_, lines)| lines.iter().any(|line| line.style != PLAIN));
        let (mut left_out, mut gap, mut next) = (0, usize::MAX, 0);
        for (at, lines) in spare {
            // An item without its heading would seem to belong to the line above.
            let is_an_item = lines
                .first()
                .is_some_and(|it| it.style == PLAIN && it.to_string().starts_with(' '));
            if left_out < too_many || (is_an_item && at == next) {
                left_out += std::mem::take(lines).len();
                (gap, next) = (gap.min(at), at + 1);
            }
        }
        if let Some(gap) = paragraphs.get_mut(gap) {
            gap.push(Line::styled(
                format!("… {}, which the Log has", counted(left_out, "line")),
                FAINT,
            ));
        }
    }
    at_most(paragraphs.concat(), rows)
}

/// The first of a `page`'s paragraphs whole, if it can be, and the others on at least a row each.
pub fn sharing_rows(page: Page, area: Rect) -> Vec<Line<'static>> {
    let mut each: Vec<_> = page.paragraphs().map(|it| lines(&it, area.width)).collect();
    let (rows, mut total) = (usize::from(area.height), each.iter().map(Vec::len).sum::<usize>());
    let mut hidden = 0;
    for paragraph in each.iter_mut().skip(1).rev() {
        let spare = total.saturating_sub(rows).min(paragraph.len().saturating_sub(1));
        keep_rows(paragraph, paragraph.len() - spare, area.width);
        total -= spare;
    }
    while each.len() > 1 && total + usize::from(hidden > 0) > rows {
        total -= each.pop().map_or(0, |last| last.len());
        hidden += 1;
    }
    let mut shown = each.concat();
    let room = rows.saturating_sub((hidden > 0).into());
    keep_rows(&mut shown, room, area.width);
    shown.into_iter().chain((hidden > 0).then(|| more(hidden))).collect()
}

/// With a … after the last, if any are dropped.
fn keep_rows(lines: &mut Vec<Line<'static>>, rows: usize, width: u16) {
    if lines.len() > rows {
        lines.truncate(rows);
        if let Some(last) = lines.last_mut() {
            *last = cut(&format!("{last} …"), width, last.style).into();
        }
    }
}

pub fn more(hidden: usize) -> Line<'static> {
    Line::styled(format!("… {hidden} more"), FAINT)
}

/// A count of rows or columns, as ratatui wants it.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// A key, and what it does. One that does nothing now keeps its place.
pub struct KeyHint {
    pub key: String,
    pub does: String,
    pub is_open: bool,
}

pub fn key(key: impl ToString, does: impl ToString) -> KeyHint {
    KeyHint { key: key.to_string(), does: does.to_string(), is_open: true }
}

/// A row of keys. In a narrow window it keeps those that fit whole.
pub fn keys(hints: impl IntoIterator<Item = KeyHint>, width: u16) -> Line<'static> {
    let mut line = Line::from(" ");
    for KeyHint { key, does, is_open } in hints {
        let (key_style, style) = if is_open { (KEY, PLAIN) } else { (FAINT, FAINT) };
        let hint = [Span::styled(key, key_style), cut(&format!(" {does}"), width / 2, style)];
        if line.width() + hint.iter().map(Span::width).sum::<usize>() <= width.into() {
            line.extend(hint);
            line.push_span("  ");
        }
    }
    line
}
