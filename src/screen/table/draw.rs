//! The table's frame: the town above, what is open below it, and the keys at the foot.

use super::deed::{Deed, Menu, may_begin};
use super::keys::{self, Key};
use super::menus;
use super::state::{Pane, Table};
use crate::base::Next;
use crate::base::text::capitalised;
use crate::campaign::{Campaign, Event, Move};
use crate::command::words::on_one_line;
use crate::form::{TownForm, danger};
use crate::screen::command_line::CommandLine;
use crate::screen::look::{self, BOLD, FAINT, KEY, KeyHint, NOTICE};
use crate::screen::{seats, town};
use crate::store::{Logged, StepKind};
use crate::view::history::StepReport;
use crate::view::{Page, Tone, refusal};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

/// From this height on, the town's boxes stay above whatever is open.
const TALL: u16 = 34;

impl Table {
    pub(super) fn draw_all(&self, frame: &mut Frame<'_>) {
        let area = frame.area();
        let foot = self.foot(area.width);
        let [body, keys] = area.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(look::cells(foot.len())),
        ]));
        look::show(frame, keys, foot);
        if let Pane::Hidden { shown, .. } = &self.pane {
            return shown.iter().for_each(|shown| shown.draw(frame, body));
        }
        let notice = look::at_most(
            look::lines(
                &Page::of(|page| page.inset(" ", usize::MAX, self.desk.notice.clone())),
                area.width,
            ),
            area.height / 3,
        );
        let [body, said] = body.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(look::cells(notice.len())),
        ]));
        look::show(frame, said, notice);
        let area = match self.town() {
            Some(town) => self.draw_town(town, frame, body),
            None => draw_welcome(frame, body),
        };
        match &self.pane {
            Pane::Home | Pane::Hidden { .. } => self.draw_home(frame, area),
            Pane::Form(pane) => pane.draw(frame, area, self.last_turn()),
            Pane::Amending(open) => open.pane.draw(frame, area, Page::default()),
            Pane::NewTown(pane) => pane.draw(frame, area, Page::default()),
            Pane::Book(book) => book.draw(frame, area),
            Pane::Command => self.command_line.draw(frame, area),
            Pane::Refused(title, page) => {
                let inner = look::panel(frame, area, title, "");
                look::show(frame, inner, look::lines(page, inner.width));
            }
            Pane::Menu(menu, list) => {
                let inner = look::panel(frame, area, &menus::title(*menu), "");
                list.draw_with_filter(frame, inner);
            }
            Pane::Confirm { title, reader, .. } | Pane::Reader(title, reader) => {
                let inner = look::panel(frame, area, title, "");
                reader.draw(frame, inner);
            }
        }
    }

    /// Gives the room that is left below it.
    fn draw_town(&self, town: &Campaign, frame: &mut Frame<'_>, area: Rect) -> Rect {
        let width = area.width;
        let mut lines = vec![town::title(town, width), town::danger(town, width)];
        let needs_the_room = matches!(self.pane, Pane::Book(_) | Pane::Reader(..) | Pane::Menu(..));
        let game = town.game.as_ref().filter(|_| !needs_the_room || area.height >= TALL);
        let has_boxes = matches!(self.pane, Pane::Home) || area.height >= TALL;
        let boxes = match game {
            Some(_) => {
                lines.extend((area.height >= 23).then(|| town::crisis_strip(town, width)));
                seats::HEIGHT + if area.height >= TALL { 2 } else { 0 }
            }
            None if has_boxes => {
                town::boxes_height(town, width).min(area.height.saturating_sub(2) / 2)
            }
            None => {
                lines.extend([town::player_strip(town, width), town::crisis_strip(town, width)]);
                0
            }
        };
        lines.retain(|line| line.width() > 1);
        let rows = [
            Constraint::Length(look::cells(lines.len())),
            Constraint::Length(boxes),
            Constraint::Fill(1),
        ];
        let [top, boxes, rest] = area.layout(&Layout::vertical(rows));
        look::show(frame, top, lines);
        match game {
            Some(game) => seats::draw(town, game, frame, boxes),
            None if has_boxes => town::draw_boxes(town, frame, boxes),
            None => {}
        }
        rest
    }

    /// Where one form follows another, as in The Game, each shows what the last did.
    fn last_turn(&self) -> Page {
        let is_pending = self.town().is_some_and(|town| town.pending().is_some());
        let alters = |event: &Event| matches!(event, Event::CardsAltered { .. });
        let last = self.desk.picture.recent.last();
        let last = last.filter(|step| is_pending || step.change.events.iter().any(alters));
        last.map(|step| StepReport::new(step).story()).unwrap_or_default()
    }

    fn draw_home(&self, frame: &mut Frame<'_>, area: Rect) {
        let picture = &self.desk.picture;
        let town = match &picture.past {
            Ok(past) => past.state(),
            Err(error) => {
                let inner = look::panel(frame, area, "The file cannot be read", "");
                return look::show(
                    frame,
                    inner,
                    look::at_most(look::lines(&refusal(error), inner.width), inner.height),
                );
            }
        };
        let pending = town.terms().or_else(|| town.awaiting().filter(|_| town.game.is_none()));
        let redo = picture.undone.as_ref().map(|step| match self.desk.steps_to_redo() {
            1 => format!("+ redoes {}", on_one_line(step.title())),
            steps => format!("+ redoes {steps} steps"),
        });
        let beside = look::cut(&redo.unwrap_or_default(), area.width / 2, FAINT).content;
        let inner = look::panel(frame, area, "Lately", &beside);

        let mut below = Page::default();
        pending
            .iter()
            .for_each(|what| below.toned(Tone::Notice, format!("{}.", capitalised(what))));
        if !town.started() {
            first_evening(town, &mut below);
        }
        let below = look::at_most(look::lines(&below, inner.width), inner.height);
        let room = inner.height - look::cells(below.len()).min(inner.height);
        let mut lines = Vec::new();
        for (age, step) in picture.recent.iter().rev().enumerate() {
            let told: Vec<_> =
                paragraphs(step).map(|page| look::lines(&page, inner.width)).collect();
            if age == 0 {
                lines = look::abridged(told, room);
            } else if lines.len() + told.concat().len() <= room.into() {
                lines.splice(..0, told.into_iter().flatten().map(|line| line.patch_style(FAINT)));
            } else {
                break;
            }
        }
        lines.resize(room.into(), Line::default());
        lines.extend(below);
        look::show(frame, inner, lines);
    }

    fn foot(&self, width: u16) -> Vec<Line<'static>> {
        let plain =
            |keys: &[(&str, &str)]| keys.iter().map(|(key, does)| look::key(key, does)).collect();
        let hints: Vec<KeyHint> = match (&self.pane, self.town()) {
            (Pane::Home, Some(town)) => return self.home_keys(town, width),
            (Pane::Home, None) => plain(&[
                ("Enter", "bring back the last save"),
                ("m", "another campaign"),
                (":", "command"),
                ("q", "quit"),
            ]),
            (Pane::Form(pane), _) => {
                let rolls = pane.filled.outcome.iter().flatten().any(Move::is_for_the_tool_to_roll);
                let mut keys = pane.keys(match rolls {
                    _ if pane.filled.manner.caution.is_some() && pane.is_untouched => {
                        "then confirm it"
                    }
                    true => "roll",
                    false => "do it",
                });
                if let Some(end) = pane.filled.manner.repeats_until {
                    keys.insert(1, look::key("Ctrl-D", end));
                }
                if pane.earlier_stop().is_none() && self.could_worsen_instead(pane.form) {
                    keys.insert(
                        1,
                        look::key(format!("Esc then {}", keys::WORSEN), "worsen a crisis"),
                    );
                }
                keys
            }
            (Pane::Amending(open), _) => open.pane.keys("try it"),
            (Pane::NewTown(pane), _) => pane.keys("begin"),
            (Pane::Confirm { .. }, _) => plain(&[("y", "yes"), ("Esc", "no"), ("↑↓", "scroll")]),
            (Pane::Menu(Menu::Campaigns, _), None) => {
                plain(&[("Enter", "choose"), ("↑↓", "move"), (":", "command"), ("Esc", "quit")])
            }
            (Pane::Menu(..), _) => plain(&[("Enter", "choose"), ("↑↓", "move"), ("Esc", "back")]),
            (Pane::Book(book), _) => book.keys(),
            (Pane::Command, _) => CommandLine::keys(),
            (Pane::Refused(..), _) => plain(&[("Esc", "back"), ("Ctrl-X", "hide secrets")]),
            (Pane::Reader(..), _) => plain(&[("Esc", "back"), ("↑↓", "scroll"), (":", "command")]),
            (Pane::Hidden { .. }, _) => plain(&[("Esc", "back to the GM's side")]),
        };
        vec![look::keys(hints, width)]
    }

    fn could_worsen_instead(&self, form: &TownForm) -> bool {
        std::ptr::eq(form, &danger::ADD_CRISIS)
            && self.town().is_some_and(|town| town.open_moves().contains(&Next::PlaceDice))
    }

    fn home_keys(&self, town: &Campaign, width: u16) -> Vec<Line<'static>> {
        let picture = &self.desk.picture;
        let hint = |key: Key| {
            let is_open = match &key.deed {
                Deed::Fill(form, _) => may_begin(form, town).is_ok(),
                Deed::Undo => picture.recent.len() > 1,
                Deed::Redo => picture.undone.is_some(),
                _ => true,
            };
            KeyHint { is_open, ..look::key(key.key, key.label) }
        };
        let likeliest = keys::likeliest(town).map(|(label, _)| look::key("Enter", label));
        let now = likeliest.into_iter().chain(keys::of_the_moment(town).into_iter().map(hint));
        // Each capital is the start of its word.
        let mut looking = Line::from(" ");
        for Key { key, label, .. } in keys::looking() {
            looking.extend([
                Span::styled(key.to_string(), KEY),
                Span::raw(label.trim_start_matches(key)),
                Span::raw(if width < 84 { " " } else { "  " }),
            ]);
        }
        vec![
            look::keys(now, width).patch_style(BOLD),
            look::keys(keys::doing(town).into_iter().map(hint), width),
            looking,
            look::keys(keys::general().into_iter().map(hint), width),
        ]
    }
}

fn paragraphs(step: &Logged<Campaign>) -> impl Iterator<Item = Page> {
    let heading = Page::of(|page| match step.kind {
        StepKind::Command => {
            page.cut(Tone::Command, format!("$ coven {}", on_one_line(step.title())))
        }
        _ => page.toned(Tone::Notice, capitalised(step.title())),
    });
    [heading].into_iter().chain(StepReport::new(step).story().paragraphs())
}

fn first_evening(town: &Campaign, page: &mut Page) {
    let wrong: Vec<String> =
        town.unretired().filter_map(|player| town.wrong_hand(&player.name)).collect();
    let advice = match (town.unretired().count(), wrong.first()) {
        (0, _) => "Each player needs a character: count their squares, type them, import a file, or have one invented.".to_owned(),
        (_, Some(wrong)) => format!("{wrong}."),
        _ => "Once everybody has a character, r starts the first month.".to_owned(),
    };
    page.labelled(Tone::Notice, "", advice);
}

/// Gives the room that is left below it.
fn draw_welcome(frame: &mut Frame<'_>, area: Rect) -> Rect {
    let lines = [
        Line::default(),
        Line::styled(")  ◐  ●  ◑  (", NOTICE),
        Line::styled("C O V E N", BOLD),
        Line::default(),
        Line::raw("A campaign is one town's story."),
        Line::styled("Every step is saved as you make it, and can be undone.", FAINT),
    ];
    let [top, rest] = area.layout(&Layout::vertical([Constraint::Length(7), Constraint::Fill(1)]));
    look::show(frame, top, lines.map(Line::centered).into());
    rest
}
