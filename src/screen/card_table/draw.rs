//! The match's frame: the scores above, the turn or what is open, the news, and the keys.

use super::board;
use super::keys::{self, Deed, Key, Stage};
use super::seat_view::SeatView;
use super::state::{CardTable, HalfTyped, Pane};
use super::turn::takes_ticks;
use crate::base::text::counted;
use crate::card_game::Standing;
use crate::screen::command_line::CommandLine;
use crate::screen::look::{self, BOLD, FAINT, GOOD, KeyHint, NOTICE};
use crate::view::{Page, refusal};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

const MOONS: &str = ")  ◐  ●  ◑  (";
/// The rows that a turn needs, and the most that it has a use for.
const TURN_ROWS: (u16, u16) = (16, 22);
/// From so many rows on, the news has a box.
const BOXED_NEWS: u16 = 7;

impl CardTable {
    pub(super) fn draw_all(&self, frame: &mut Frame<'_>) {
        let (area, stage) = (frame.area(), self.stage());
        let foot = self.foot(stage, area.width);
        let notice = Page::of(|page| page.inset(" ", usize::MAX, self.desk.notice.clone()));
        let notice = look::at_most(look::lines(&notice, area.width), 4);
        let [body, keys] =
            area.layout(&Layout::vertical([Fill(1), Length(look::cells(foot.len()))]));
        let [unsaid, said] =
            body.layout(&Layout::vertical([Fill(1), Length(look::cells(notice.len()))]));
        look::show(frame, keys, foot);
        look::show(frame, said, notice);

        let standing = self.standing();
        let area = match (self.game(), &standing) {
            (Some(game), Some(standing)) => {
                above(frame, unsaid, vec![board::title(game, standing, area.width)])
            }
            _ => draw_welcome(frame, unsaid),
        };
        let area = match &standing {
            Some(standing) => self.draw_scores(stage, standing, frame, area, said.height),
            None => area,
        };
        match &self.own.pane {
            Pane::Home => match &standing {
                Some(standing) => self.draw_home(stage, standing, frame, area, said.height),
                None => self.draw_fault(stage, frame, area),
            },
            Pane::NewMatch(form) => form.pane.draw(frame, area, Page::default()),
            Pane::Mark(form, _) => form.draw(frame, area, Page::default()),
            Pane::Matches(list) => {
                let inner = look::panel(frame, area, "Matches", "");
                list.draw_with_filter(frame, inner);
            }
            Pane::Find(list) => {
                let inner = look::panel(frame, area, "Find", "");
                list.draw_with_filter(frame, inner);
            }
            Pane::Command => {
                let [turn, line] = area.layout(&Layout::vertical([Fill(1), Length(8)]));
                let is_shown =
                    standing.is_some_and(|standing| self.draw_turn(&standing, frame, turn));
                self.own.command_line.draw(frame, if is_shown { line } else { area });
            }
            Pane::Reader(title, reader) => {
                let inner = look::panel(frame, area, title, "");
                reader.draw(frame, inner);
            }
        }
    }

    /// Gives the room that is left below. The `notice` takes its rows from the news alone.
    fn draw_scores(
        &self,
        stage: Stage,
        standing: &Standing<'_>,
        frame: &mut Frame<'_>,
        area: Rect,
        notice: u16,
    ) -> Rect {
        if standing.table().is_some_and(|table| table.round == 0) {
            return area;
        }
        let (rows, is_home) = (board::height(standing), matches!(self.own.pane, Pane::Home));
        let is_the_subject = is_home && matches!(stage, Stage::Pad | Stage::Over);
        if !is_the_subject && area.height + notice < rows + TURN_ROWS.0 + BOXED_NEWS + 2 {
            return above(frame, area, board::strip(standing, area.width));
        }
        let rows = rows.min(area.height.saturating_sub(3));
        let [scores, rest] = area.layout(&Layout::vertical([Length(rows), Fill(1)]));
        let marked = if stage == Stage::Pad { self.marked_seat() } else { standing.turn() };
        board::draw_scores(standing, marked, frame, scores);
        rest
    }

    /// Says whether there is one.
    fn draw_turn(&self, standing: &Standing<'_>, frame: &mut Frame<'_>, area: Rect) -> bool {
        let turn = standing.table().zip(self.own.turn.as_ref());
        turn.map(|(table, turn)| SeatView::new(table, turn).draw(frame, area)).is_some()
    }

    fn draw_home(
        &self,
        stage: Stage,
        standing: &Standing<'_>,
        frame: &mut Frame<'_>,
        area: Rect,
        notice: u16,
    ) {
        let board = standing.board();
        let news = match (board.end, standing.turn()) {
            (Some((winner, _)), _) if area.height >= BOXED_NEWS + 4 => {
                let (name, points) = (board.name(winner), counted(board.points[winner], "point"));
                banner(frame, area, [Line::styled(format!("{name} wins with {points}"), GOOD)])
            }
            (_, Some(seat)) if stage == Stage::HandOver => {
                let name = look::cut(board.name(seat), area.width / 2, BOLD).content;
                let pass = Line::styled(format!("Pass the keyboard to {name}."), BOLD);
                banner(frame, area, [pass, Line::raw("Press y when nobody else is looking.")])
            }
            (_, Some(_)) => {
                let all = area.height + notice;
                let rows = all.saturating_sub(BOXED_NEWS).clamp(TURN_ROWS.0, TURN_ROWS.1);
                let rows = rows.min(all.saturating_sub(2));
                let [turn, news] = area.layout(&Layout::vertical([Length(rows), Fill(1)]));
                self.draw_turn(standing, frame, turn);
                news
            }
            _ => area,
        };
        let inner = match news.height + notice {
            BOXED_NEWS.. => look::panel(frame, news, "Lately", ""),
            _ => Rect { x: news.x + 1, width: news.width.saturating_sub(1), ..news },
        };
        look::show(frame, inner, self.news.lines(inner.width, inner.height));
    }

    fn draw_fault(&self, stage: Stage, frame: &mut Frame<'_>, area: Rect) {
        if let (Stage::Unreadable, Err(error)) = (stage, &self.desk.picture.past) {
            let inner = look::panel(frame, area, "The file cannot be read", "");
            let lines = look::lines(&refusal(error), inner.width);
            look::show(frame, inner, look::at_most(lines, inner.height));
        } else {
            let text = "No match is open. Enter begins one, and m lists this folder's.";
            look::show(frame, area, vec![Line::raw(text).centered()]);
        }
    }

    fn foot(&self, stage: Stage, width: u16) -> Vec<Line<'static>> {
        let plain =
            |keys: &[(&str, &str)]| keys.iter().map(|(key, does)| look::key(key, does)).collect();
        let hints: Vec<KeyHint> = match &self.own.pane {
            Pane::Home => return self.home_keys(stage, width),
            Pane::NewMatch(form) => form.pane.keys("begin"),
            Pane::Mark(form, _) => form.keys("write it down"),
            Pane::Matches(_) => plain(&[("Enter", "choose"), ("↑↓", "move"), ("Esc", "back")]),
            Pane::Find(_) => plain(&[("Enter", "go to it"), ("↑↓", "move"), ("Esc", "back")]),
            Pane::Command => CommandLine::keys(),
            Pane::Reader(..) => plain(&[("Esc", "back"), ("↑↓", "scroll")]),
        };
        vec![look::keys(hints, width)]
    }

    fn home_keys(&self, stage: Stage, width: u16) -> Vec<Line<'static>> {
        let picture = &self.desk.picture;
        let hint = |key: Key| {
            let is_open = match key.deed {
                Deed::Undo => picture.recent.len() > 1,
                Deed::Redo => picture.undone.is_some(),
                Deed::Cast | Deed::EndTurn => {
                    self.with_sight(|_, sight| {
                        let is_free = sight.choice().is_none() && sight.must_discard() == 0;
                        is_free && sight.may_cast()
                    }) == Some(true)
                }
                _ => true,
            };
            KeyHint { is_open, ..look::key(key.key, key.label) }
        };
        let is_shown = |key: &Key| match key.deed {
            _ if !key.is_for(stage) => false,
            Deed::Finish => self.standing().is_some_and(|standing| standing.board().closing),
            Deed::Cast if self.with_sight(|_, it| it.open_ritual().is_none()) == Some(true) => {
                false
            }
            Deed::Cast | Deed::EndTurn => !self.is_choosing(),
            _ => true,
        };
        let enter = self.with_sight(|turn, sight| KeyHint {
            is_open: turn.objection(sight).is_none(),
            ..look::key("Enter", turn.enter_does(sight))
        });
        let enter = match self.half_typed {
            Some(HalfTyped::Held(letter, _)) => {
                keys::for_letter(letter, stage).map(|key| look::key("Enter", key.label))
            }
            _ => enter.or(keys::likeliest(stage).map(|(does, _)| look::key("Enter", does))),
        };
        let cursor = self.with_sight(|turn, sight| {
            let is_choosing = sight.choice().is_some() || sight.open_ritual().is_some();
            match stage {
                _ if takes_ticks(sight) => Some(look::key("Space", "tick")),
                _ if turn.is_aiming() => Some(look::key("Esc", "back")),
                Stage::Play if !is_choosing => Some(look::key("←→", "Ingredient")),
                _ => None,
            }
        });
        let has_a_list = matches!(stage, Stage::Draft | Stage::Play | Stage::Pad);
        let doing = keys::doing().into_iter().filter(is_shown).map(hint);
        let cursor =
            has_a_list.then(|| look::key("↑↓", "move")).into_iter().chain(cursor.flatten());
        vec![
            look::keys(enter.into_iter().chain(doing).chain(cursor), width),
            look::keys(keys::general().into_iter().filter(is_shown).map(hint), width),
        ]
    }
}

/// Shows `lines` at the top of `area`, and gives the room that is left below.
fn above(frame: &mut Frame<'_>, area: Rect, lines: Vec<Line<'_>>) -> Rect {
    let [top, rest] = area.layout(&Layout::vertical([Length(look::cells(lines.len())), Fill(1)]));
    look::show(frame, top, lines);
    rest
}

fn banner<'a>(frame: &mut Frame<'_>, area: Rect, text: impl IntoIterator<Item = Line<'a>>) -> Rect {
    let head = [Line::default(), Line::styled(MOONS, NOTICE)];
    let lines = head.into_iter().chain(text).chain([Line::default()]);
    above(frame, area, lines.map(Line::centered).collect())
}

fn draw_welcome(frame: &mut Frame<'_>, area: Rect) -> Rect {
    let text = [
        Line::styled("C O V E N", BOLD),
        Line::default(),
        Line::raw("Draft 20 Rites, then cast them on Ingredients of their rarity."),
        Line::styled("Every move is saved as you make it, and can be undone.", FAINT),
    ];
    banner(frame, area, text)
}
