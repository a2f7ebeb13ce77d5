//! The town at a glance: the month's course, the fall, the players and the crises.

use super::look::{self, BOLD, CHOSEN, FAINT, NOTICE, PLAIN, RED};
use crate::base::text::counted;
use crate::campaign::{Campaign, Count, Fate, Holder, Stage};
use crate::view::{bar, percent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

const COURSE: [(&str, Option<Stage>); 5] = [
    ("Coven", Some(Stage::Meeting)),
    ("Game", Some(Stage::Game)),
    ("danger", Some(Stage::Danger)),
    ("scenes", Some(Stage::Scenes)),
    ("end", None),
];

/// The town's name and its month, with the course of the month at the right.
pub fn title(town: &Campaign, width: u16) -> Line<'static> {
    let when = match (town.fate(), town.month) {
        (_, 0) => "before the first month".to_owned(),
        (Some(Fate::Fell), month) => format!("fell in month {month}"),
        (Some(Fate::Held), month) => format!("held, after {}", counted(month, "month")),
        (None, month) => format!("month {month}"),
    };
    let mut course = Line::default();
    for (at, (name, stage)) in
        COURSE.into_iter().enumerate().filter(|_| town.started() && !town.is_over())
    {
        course.push_span(Span::styled(if at == 0 { "" } else { "›" }, FAINT));
        let style = if stage == Some(town.stage()) { CHOSEN } else { FAINT };
        course.push_span(Span::styled(format!(" {name} "), style));
    }
    let room = usize::from(width).saturating_sub(course.width() + when.len() + 5);
    let mut line = Line::from(vec![
        " ".into(),
        look::cut(&town.name, room.max(4), BOLD),
        format!(" · {when}").into(),
    ]);
    line.push_span(" ".repeat(usize::from(width).saturating_sub(line.width() + course.width())));
    line.extend(course);
    line
}

pub fn danger_style(town: &Campaign) -> Style {
    if town.nearness_of_fall() < 0.6 { NOTICE.not_bold() } else { RED }
}

/// How near the fall is, the pool, and the next roll's risk.
pub fn danger(town: &Campaign, width: u16) -> Line<'static> {
    if !town.started() {
        return Line::default();
    }
    let words = match town.pool_rolled {
        _ if width < 72 => "town's risk",
        // By then the month's end has added to the pool.
        true => "next month topples it:",
        false => "next roll topples it:",
    };
    let risk = town.next_roll_risk().map(|risk| format!(" · {words} {}", percent(risk)));
    let (dice, falls_at) = (town.crisis_dice(), town.falls_at());
    let figures = format!(
        " {}, falls at {falls_at} · pool {}{}",
        counted(dice, "die"),
        town.pool,
        risk.unwrap_or_default()
    );
    let room = usize::from(width).saturating_sub(figures.width() + 7).clamp(4, 60);
    let bar = bar(town.nearness_of_fall(), room);
    let (full, empty) = bar.split_at(bar.find('░').unwrap_or(bar.len()));
    let (full, empty) =
        (Span::styled(full.to_owned(), danger_style(town)), Span::styled(empty.to_owned(), FAINT));
    Line::from(vec![" Fall ".into(), full, empty, figures.into()])
}

/// `22w 10r`, with the reds red.
pub fn count(count: Count) -> [Span<'static>; 2] {
    [format!("{:>2}w", count.white).into(), Span::styled(format!(" {:>2}r", count.red), RED)]
}

fn holders(town: &Campaign) -> Vec<(Holder, String)> {
    let players = town.unretired().map(|player| (player.name.holder(), player.condition()));
    players.chain(town.started().then(|| (Holder::Others, String::new()))).collect()
}

pub fn players(town: &Campaign, width: u16) -> Vec<Line<'static>> {
    let holders = holders(town);
    let names = holders.iter().map(|(holder, _)| holder.title().width()).max().unwrap_or(0);
    let names = names.min(usize::from(width).saturating_sub(16));
    let room = usize::from(width).saturating_sub(names + 10);
    let most = holders.iter().map(|(holder, _)| town.count_held(holder).total()).max().unwrap_or(0);
    let line = |(holder, condition): &(Holder, String)| {
        let held = town.count_held(holder);
        let mut line = Line::from(vec![look::column(holder.title(), names, PLAIN), " ".into()]);
        line.extend(count(held));
        line.push_span("  ");
        if condition.is_empty() {
            // Their cards, to scale: whole squares for the white, shaded ones for the red.
            let scaled = |cards: u32| {
                (cards as usize * room.saturating_sub(1))
                    .div_ceil(most.max(1) as usize)
                    .min(cards as usize)
            };
            line.extend([
                Span::raw("■".repeat(scaled(held.white))),
                Span::styled("▪".repeat(scaled(held.red)), RED),
            ]);
        } else {
            line.push_span(look::cut(condition, room, NOTICE));
        }
        line
    };
    holders.iter().map(line).collect()
}

/// Below this the town's risk reads "<0.1%", and beating a crisis has none to lower.
const LEAST_RISK: f64 = 0.001;

/// With `rows` enough, names wrap and each crisis has a sentence. With fewer, names are cut, and
/// then the sentences give way to a column.
pub fn crises(town: &Campaign, width: u16, rows: u16) -> Vec<Line<'static>> {
    let is_at_risk = town.next_roll_risk() >= Some(LEAST_RISK);
    let risks: Vec<_> = town
        .open_crises()
        .map(|(id, crisis)| {
            (id, crisis, is_at_risk.then(|| town.risk_if_beaten(id)).flatten().map(percent))
        })
        .collect();
    let all = |wraps: bool, has_column: bool| {
        let room = usize::from(width).saturating_sub(if has_column { 18 } else { 11 }).max(4);
        let mut lines = Vec::new();
        lines.extend(
            has_column
                .then(|| Line::styled("town's risk once it is beaten ↓", FAINT).right_aligned()),
        );
        for (id, crisis, risk) in &risks {
            let name = look::cut(&crisis.name, if wraps { room * 3 } else { room }, PLAIN).content;
            for (at, part) in textwrap::wrap(&name, room).iter().enumerate() {
                let beside = risk.as_ref().filter(|_| has_column).map(|risk| format!("{risk:>7}"));
                let [number, dice] = match at {
                    0 => [format!("{id:>2} "), format!("{:>8}", counted(crisis.dice, "die"))],
                    _ => ["   ".to_owned(), String::new()],
                };
                lines.push(Line::from(vec![
                    Span::styled(number, FAINT),
                    look::column(part, room, PLAIN),
                    Span::styled(dice, BOLD),
                    Span::styled(beside.unwrap_or_default(), FAINT),
                ]));
            }
            let below = risk.as_ref().filter(|_| !has_column);
            lines.extend(below.map(|risk| {
                Line::styled(format!("   beat it, and the town's risk is {risk}"), FAINT)
            }));
        }
        lines
    };
    let fits = |lines: &Vec<Line<'_>>| {
        lines.len() <= rows.into() && lines.iter().all(|line| line.width() <= width.into())
    };
    let mut tries = [true, false].into_iter().map(|wraps| all(wraps, false));
    let mut lines = tries.find(fits).unwrap_or_else(|| all(false, is_at_risk));
    if lines.is_empty() {
        lines.push(Line::styled(
            if town.started() { "The town is quiet." } else { "None yet." },
            FAINT,
        ));
    }
    lines
}

fn halves(area: Rect) -> [Rect; 2] {
    area.layout(&Layout::horizontal([Constraint::Fill(2), Constraint::Fill(3)]))
}

/// The rows that the two boxes would like, in a window so wide.
pub fn boxes_height(town: &Campaign, width: u16) -> u16 {
    let [_, right] = halves(Rect::new(0, 0, width, 1));
    let crises = crises(town, right.width.saturating_sub(4), u16::MAX).len();
    look::cells(holders(town).len().max(crises) + 2)
}

/// The players beside the crises.
pub fn draw_boxes(town: &Campaign, frame: &mut Frame<'_>, area: Rect) {
    let [left, right] = halves(area);
    let left = look::panel(frame, left, "The Coven", "");
    look::show(frame, left, look::at_most(players(town, left.width), left.height));
    let right = look::panel(frame, right, "Crises", "");
    look::show(frame, right, look::at_most(crises(town, right.width, right.height), right.height));
}

/// Names with their figures on one line. Names are cut before any figure is left out.
fn strip(items: &[(String, String)], width: u16) -> Line<'static> {
    let line = |columns: usize| {
        let mut line = Line::from(" ");
        for (at, (name, figure)) in items.iter().enumerate() {
            line.push_span(Span::styled(if at == 0 { "" } else { " · " }, FAINT));
            line.extend([
                look::cut(name, columns, PLAIN),
                Span::styled(format!(" {figure}"), FAINT),
            ]);
        }
        line
    };
    let mut tries = (4..usize::from(width).min(70)).rev().map(line);
    tries.find(|line| line.width() <= width.into()).unwrap_or_else(|| line(3))
}

pub fn crisis_strip(town: &Campaign, width: u16) -> Line<'static> {
    let crises =
        town.open_crises().map(|(_, crisis)| (crisis.name.clone(), format!("({})", crisis.dice)));
    strip(&crises.collect::<Vec<_>>(), width)
}

pub fn player_strip(town: &Campaign, width: u16) -> Line<'static> {
    let held = |(holder, _): (Holder, String)| {
        (holder.as_str().to_owned(), town.count_held(&holder).to_string())
    };
    // The Others come last, and give way before anybody's name is cut.
    let mut all: Vec<_> = holders(town).into_iter().map(held).collect();
    if town.started() && all.len() * 16 > width.into() {
        all.pop();
    }
    strip(&all, width)
}
