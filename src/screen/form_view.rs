//! Drawing a form: its fields, the list beside the open one, and what would come of it.

use super::form_pane::{FormPane, Subject};
use super::form_rows::Item;
use super::look::{self, BOLD, FAINT, KEY, KeyHint, PLAIN, RED};
use crate::base::Error;
use crate::base::names::CHOOSE_FROM;
use crate::base::text::{join, shortened};
use crate::form::{Field, Kind, Need};
use crate::view::{Page, Tone};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

const WIDEST_LABEL: usize = 23;
/// A longer choice is not named in the footer.
const WIDEST_IN_A_KEY: usize = 14;
/// The room that the answers keep beside a long list.
const NARROWEST_ANSWER: u16 = 16;

impl<S: Subject, Out: Clone> FormPane<S, Out> {
    /// `meanwhile` is shown until there is something to preview.
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect, meanwhile: Page) {
        let inner = look::panel(frame, area, &self.title, "");
        let asked = self.filled.fields.iter().filter(|field| field.need != Need::Extra).count();
        let listed = match self.field().map(|field| &field.kind) {
            Some(Kind::One(choices)) => choices.len().clamp(4, 6),
            _ if self.list.is_empty() => 2,
            _ => 4,
        };
        let least = look::cells(listed.max(asked + 1));
        let most = inner.height.saturating_sub(least.min(inner.height * 3 / 5));
        // In a small window, what will happen has its room first, and what is past has it last.
        let advice: Vec<_> = self.advice().map(|page| look::lines(&page, inner.width)).collect();
        let advice_rows = |from: usize| advice.iter().skip(from).map(Vec::len).sum::<usize>();
        let kept = if self.filled.outcome.is_some() { 0 } else { look::cells(advice_rows(0)) };
        let rows = most.saturating_sub(kept).max(2);
        let told = match self.outcome() {
            outcome if outcome.is_empty() => {
                let past = Page::of(|page| headed("just now", meanwhile, page)).paragraphs();
                look::abridged(past.map(|it| look::lines(&it, inner.width)).collect(), rows)
            }
            outcome => look::at_most(look::lines(&outcome, inner.width), rows),
        };
        let left_out = (0..advice.len())
            .take_while(|from| advice_rows(*from) + told.len() > most.into())
            .count();
        let outcome: Vec<_> = advice.into_iter().skip(left_out).flatten().chain(told).collect();
        let [top, bottom] = inner.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(look::cells(outcome.len())),
        ]));
        look::show(frame, bottom, outcome);

        let beside = if self.list.is_empty() { 0 } else { 1 };
        let narrowest = top.width * 2 / 5;
        let widest = top.width.saturating_sub(self.indent() + NARROWEST_ANSWER).max(narrowest);
        let width = self.list.width().clamp(narrowest, widest) * beside;
        let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]);
        let [fields, list] = top.layout(&columns.spacing(beside));
        self.draw_fields(frame, if beside == 0 { top } else { fields });
        let is_typed_into =
            matches!(self.field().map(|field| &field.kind), Some(Kind::Cards { .. }));
        if beside > 0 {
            self.list.draw(frame, list, self.in_list || !is_typed_into);
        }
    }

    /// Each piece is shown whole or not at all. The last matters most.
    fn advice(&self) -> impl Iterator<Item = Page> {
        let wants_help = |field: &&Field| {
            let has_cards = matches!(field.kind, Kind::Cards { .. }) && !field.value.is_empty();
            !field.help.is_empty() && field.problem.is_none() && !has_cards
        };
        let help = self.field().filter(wants_help).map(|field| (Tone::Faint, field.help.as_str()));
        let editing = self.field().filter(|field| self.is_as_it_was(field));
        let editing = editing
            .map(|_| (Tone::Faint, "Type to replace it, or change it with ← → and Backspace."));
        // They would be about a choice that was not meant.
        let notes = self
            .filled
            .notes
            .iter()
            .filter(|_| !self.matches_nothing())
            .map(|note| (Tone::Notice, note.as_str()));
        let is_private = matches!(self.list.chosen(), Some(Item::Idea(offer)) if offer.is_private);
        let private = is_private
            .then_some((Tone::Notice, "* It quotes a card, which not every player may know."));
        let pieces = help.into_iter().chain(editing).chain(notes).chain(private);
        pieces.map(|(tone, text)| Page::of(|page| page.toned(tone, text)))
    }

    fn outcome(&self) -> Page {
        let mut page = Page::default();
        let field = self.field();
        if self.warns_of_loss {
            page.toned(Tone::Bad, "Another Esc closes the form, and drops what you have typed.");
            return page;
        }
        if self.matches_nothing() {
            let near = join(self.list.nearest().map(|label| format!(", but \"{label}\" is")), "");
            let again = if self.is_selected { "type it again" } else { "Ctrl-U to start again" };
            page.toned(Tone::Bad, format!("That is not in the list{near}. Backspace, or {again}."));
            return page;
        }
        let is_empty = |field: &&Field| field.is_wanting() && field.problem.is_none();
        if let Some(field) = field.filter(|_| self.is_held_up).filter(is_empty) {
            let how = match field.kind {
                Kind::Cards { .. } => "type the cards, or tick them with ↓ and Space",
                Kind::Several(_) => "type a name, or tick with Space",
                _ => "type something, or go back with Esc",
            };
            page.toned(Tone::Bad, format!("This cannot be empty: {how}."));
            return page;
        }
        let own = field.and_then(|field| field.problem.as_ref());
        let problems = self.filled.fields.iter().filter_map(|field| field.problem.as_ref());
        let refused = self.preview.as_ref().and_then(|preview| preview.as_ref().err());
        match (
            self.filled.refusal.iter().chain(own).chain(problems).chain(refused).next(),
            &self.preview,
        ) {
            // The list beside the field names them already.
            _ if let Some(Error { hint, .. }) = own
                && field.is_some_and(Field::asks_which_card)
                && !self.doubts_an_earlier_word =>
            {
                page.toned(
                    Tone::Notice,
                    format!("Which of them? {hint} Or tick with ↓ and Space."),
                );
            }
            // It is faint while it may only be that the typing is not done.
            (Some(error), _) => {
                let mut error = error.clone();
                // The list is beside the field, and needs the room.
                if let Some(field) = field.filter(|_| own.is_some() && !self.list.is_empty())
                    && error.hint.starts_with(CHOOSE_FROM)
                {
                    error.hint.clone_from(&field.help);
                }
                page.toned(
                    if self.shows_problem { Tone::Bad } else { Tone::Faint },
                    look::objection(&error),
                );
            }
            (None, Some(Ok(preview))) => headed("what will happen", preview.clone(), &mut page),
            _ if self.is_held_up => {
                page.toned(Tone::Notice, "Nothing is done yet.");
            }
            _ => {}
        }
        page
    }

    /// The column at which the answers start.
    fn indent(&self) -> u16 {
        let labels = self.filled.fields.iter().map(|field| field.label.width());
        look::cells(labels.max().unwrap_or(0).min(WIDEST_LABEL) + 4)
    }

    fn draw_fields(&self, frame: &mut Frame<'_>, area: Rect) {
        let fields = &self.filled.fields;
        let indent = self.indent().min(area.width);
        let room = area.width - indent;
        let open =
            fields.iter().position(|field| Some(&field.key) == self.field().map(|open| &open.key));
        let editor = self.field().and_then(|field| match field.kind {
            Kind::Switch => None,
            Kind::One(_) | Kind::Several(_) => Some(self.list.filter()),
            _ => Some(&self.editor),
        });
        let typed = editor.map_or(1, |editor| editor.rows(room).0.len());
        let typed = typed
            .min(
                usize::from(area.height)
                    .saturating_sub(fields.len().min(3) - usize::from(open.is_some())),
            )
            .max(1);

        let first_extra = fields.iter().position(|field| field.need == Need::Extra);
        let first_extra = first_extra.filter(|_| fields.len() > 1);
        let (mut lines, mut open_line) = (Vec::new(), 0);
        for (at, field) in fields.iter().enumerate() {
            let is_open = Some(at) == open;
            if Some(at) == first_extra {
                lines.push(Line::styled("  ── more, by Tab ──", FAINT));
            }
            if is_open {
                open_line = lines.len();
            }
            let style = match field {
                _ if is_open => BOLD,
                Field { problem: Some(_), .. } => RED,
                Field { need: Need::Extra, value, .. } if value.is_empty() => FAINT,
                _ => PLAIN,
            };
            let mark = Span::styled(
                if is_open {
                    "▸ "
                } else if field.problem.is_some() {
                    "! "
                } else {
                    "  "
                },
                KEY,
            );
            let is_typed_over = is_open && editor.is_some_and(|editor| !editor.text().is_empty());
            let value = if is_typed_over { Span::default() } else { self.value(field, room) };
            lines.push(Line::from(vec![
                mark,
                look::column(
                    &shortened(&field.label, WIDEST_LABEL),
                    indent.saturating_sub(2).into(),
                    style,
                ),
                value,
            ]));
            lines.extend((1..typed).filter(|_| is_open).map(|_| Line::default()));
        }
        let (open, rows) = (open_line, usize::from(area.height));
        let top = (open + typed + 1).min(lines.len()).saturating_sub(rows).min(open);
        let y = area.y + look::cells(open - top);
        let mut lines = lines.split_off(top);
        // The last row says that there are more, unless it is the next to come.
        if lines.len() > rows && top + rows > open + typed + 1 {
            let hidden = lines.split_off(rows - 1).len();
            lines.push(Line::styled(format!("  … {hidden} more below"), FAINT));
        }
        look::show(frame, area, lines);
        if let Some(editor) = editor {
            let place = Rect { x: area.x + indent, y, width: room, height: look::cells(typed) }
                .intersection(area);
            match editor.text() {
                "" => frame.set_cursor_position(place.as_position()),
                _ => editor.draw(frame, place),
            }
            if self.field().is_some_and(|field| self.is_as_it_was(field)) {
                editor.highlight(frame, place);
            }
        }
    }

    fn value(&self, field: &Field, room: u16) -> Span<'static> {
        let typed = self.answers.get(&field.key).join(", ");
        match &field.kind {
            Kind::Switch => Span::raw(if field.value.is_empty() { "[ ]" } else { "[x]" }),
            Kind::One(_) | Kind::Several(_) | Kind::Lines if field.problem.is_none() => {
                look::cut(&field.value, room, PLAIN)
            }
            _ if self.is_as_it_was(field) => look::cut(&field.present, room, PLAIN),
            _ if typed.trim().is_empty() => {
                look::cut(field.usual.as_deref().unwrap_or_default(), room, FAINT)
            }
            _ => look::cut(&typed, room, PLAIN),
        }
    }

    /// `finally` is what Enter does on the last field.
    pub fn keys(&self, finally: &str) -> Vec<KeyHint> {
        let field = self.field();
        if self.shows_ideas() {
            return [
                ("Enter", "take it"),
                ("↑↓", "choose"),
                ("?", "three more"),
                ("Esc", "none of them"),
            ]
            .map(|(key, does)| look::key(key, does))
            .into();
        }
        let own = match field {
            Some(Field { ideas: Some(_), .. }) => Some(("?", "ideas")),
            Some(Field { kind: Kind::One(_), .. }) => Some(("↑↓", "or type, to choose")),
            Some(Field { kind: Kind::Several(_) | Kind::Switch, .. }) => Some(("Space", "tick")),
            Some(Field { kind: Kind::Cards { .. }, .. }) if self.in_list => Some(("Space", "tick")),
            Some(Field { kind: Kind::Cards { .. }, .. }) => {
                Some(("↓", "tick; or type words, numbers, 2r"))
            }
            _ => None,
        };
        let is_refused = self.shows_problem && field.is_some_and(|it| it.problem.is_some());
        let is_kept = is_refused && !self.is_selected && !self.editor.text().is_empty();
        let own = if is_kept && !field.is_some_and(Field::asks_which_card) {
            Some(("Ctrl-U", "clear it"))
        } else {
            own
        };
        let tab = (self.filled.fields.len() > 1).then_some(("Tab", "any field"));
        let esc = if self.in_list || self.earlier_stop().is_some() { "back" } else { "close" };
        let keys = [Some(("Esc", esc)), tab, own].into_iter().flatten();
        [self.enter(finally)]
            .into_iter()
            .chain(keys.map(|(key, does)| look::key(key, does)))
            .collect()
    }

    /// What Enter would do now. It is dimmed while that is nothing.
    fn enter(&self, finally: &str) -> KeyHint {
        let then = if self.next_stop().is_some() { "go on" } else { finally };
        let Some(field) = self.field() else { return look::key("Enter", then) };
        let row = self.list.current().map(|row| row.label.as_str());
        let row = row.map(|label| if label.width() > WIDEST_IN_A_KEY { "this" } else { label });
        let is_mid_line = !self.editor.text().is_empty() && !self.editor.text().ends_with('\n');
        let takes_the_row = self.in_list && field.value.is_empty();
        let (does, is_open) = match (&field.kind, row) {
            (Kind::Lines, _) if is_mid_line => ("another".to_owned(), true),
            (Kind::One(_) | Kind::Several(_), None) if self.list.is_filtered() => {
                (then.to_owned(), false)
            }
            (Kind::One(_), _) if self.list.chosen().is_some_and(Item::is_no_answer) => {
                (then.to_owned(), self.filled.outcome.is_some() || self.next_stop().is_some())
            }
            (Kind::One(_), Some(row)) => (format!("take {row} and {then}"), true),
            (Kind::Several(_), Some(row)) if self.list.is_filtered() => {
                (format!("tick {row} and stay here"), true)
            }
            (Kind::Several(_) | Kind::Cards { .. }, Some(row)) if takes_the_row => {
                (format!("tick {row} and {then}"), true)
            }
            (Kind::Several(_), _) if field.value.is_empty() => {
                (format!("{then}, with nobody ticked"), !field.is_wanting())
            }
            _ => (then.to_owned(), !field.is_wanting()),
        };
        KeyHint { is_open, ..look::key("Enter", does) }
    }
}

/// What is foreseen reads like what has been done, so each says which it is.
fn headed(heading: &str, told: Page, page: &mut Page) {
    if !told.is_empty() {
        page.toned(Tone::Faint, format!("── {heading} ──"));
        page.append(told);
    }
}
