//! The box above the card under the cursor: the picks, the open ritual, or the Cauldron.

use super::cards::{self, Row};
use crate::base::text::join;
use crate::card_game::{OpenRitual, Rarity, Set, Sight};
use crate::screen::look::{self, BOLD, FAINT, PLAIN};
use crate::view::{Page, Tone};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use std::collections::HashSet;

pub struct Pile {
    pub title: String,
    pub beside: String,
    pub lines: Vec<Line<'static>>,
}

impl Pile {
    /// In at most `height` lines. `marked` is a place in the Cauldron.
    pub fn of(sight: &Sight<'_>, marked: usize, width: u16, height: u16) -> Self {
        match sight.open_ritual() {
            _ if !sight.pack.is_empty() => picks(sight, width, height),
            Some(open) => ritual(sight.set, &open, width, height),
            None => cauldron(sight, marked, width, height),
        }
    }
}

fn picks(sight: &Sight<'_>, width: u16, height: u16) -> Pile {
    let (set, picks, mut page) = (sight.set, sight.picks, Page::default());
    let tally = |name: String, count: usize| (count > 0).then(|| format!("{count} {name}"));
    let rarities = Rarity::ALL.into_iter().filter_map(|rarity| {
        tally(rarity.to_string(), picks.iter().filter(|id| set[**id].rarity == rarity).count())
    });
    let types = set.types().into_iter().filter_map(|kind| {
        tally(kind.to_string(), picks.iter().filter(|id| set[**id].is(kind)).count())
    });
    if picks.is_empty() {
        page.labelled(Tone::Faint, "", "Your 20 picks will be your deck.");
    } else {
        page.labelled(Tone::Plain, "", join(rarities, ", "));
        page.labelled(Tone::Plain, "", join(types, ", "));
        let latest_first = Vec::from_iter(set.names(picks).into_iter().rev());
        let labels = once_each(&latest_first).map(|(_, label)| label);
        page.labelled(Tone::Faint, "", join(labels, "; "));
    }
    let mut lines = look::lines(&page, width);
    if lines.len() > height.into() {
        lines.truncate(usize::from(height).saturating_sub(1));
        lines.push(Line::styled("… C shows them all", FAINT));
    }
    Pile { title: "Picked".to_owned(), beside: picks.len().to_string(), lines }
}

/// Each name where it first stands, with a label that counts its copies.
fn once_each(names: &[String]) -> impl Iterator<Item = (&String, String)> {
    let mut seen = HashSet::new();
    let firsts = names.iter().filter(move |name| seen.insert(*name));
    firsts.map(|name| match names.iter().filter(|other| *other == name).count() {
        1 => (name, name.clone()),
        copies => (name, format!("{copies} × {name}")),
    })
}

fn ritual(set: &Set, open: &OpenRitual<'_>, width: u16, height: u16) -> Pile {
    let scored = |name: &str, points: i64, style: Style| {
        let name = look::column(name, usize::from(width).saturating_sub(4), style);
        Line::from(vec![name, Span::styled(format!("{points:>4}"), style)])
    };
    let mut names = set.names(open.rites);
    names.push(set[open.on].name.clone());
    // Items go by name, so two copies share a line.
    let mut rows = Vec::from_iter(once_each(&names).map(|(name, label)| {
        let items = open.items.iter().filter(|item| item.card == *name);
        (label, items.map(|item| item.points).sum::<i64>())
    }));
    let room = usize::from(height).saturating_sub(1);
    if rows.len() > room {
        let later = rows.split_off(rows.len() - room.saturating_sub(1));
        let earlier = (format!("… {} more", rows.len()), rows.iter().map(|row| row.1).sum());
        rows = [vec![earlier], later].concat();
    }
    let mut lines = Vec::from_iter(rows.iter().map(|(name, points)| scored(name, *points, PLAIN)));
    lines.push(scored("So far", open.points.into(), BOLD));
    Pile { title: format!("Ritual on {}", set[open.on].name), beside: String::new(), lines }
}

/// With each Ingredient's text, where there is room for that.
fn cauldron(sight: &Sight<'_>, marked: usize, width: u16, height: u16) -> Pile {
    let (set, mut rows, mut lines) = (sight.set, Vec::new(), Vec::new());
    for (place, waiting) in sight.cauldron.iter().enumerate() {
        let figure = join(set.counts_waiting().then(|| sight.rounds_waited(waiting)), "");
        let mut row =
            Row { is_current: place == marked, figure, ..Row::ingredient(set, waiting.id) };
        row.is_dimmed = !waiting.is_open_to(sight.seat);
        row.name.extend(waiting.bar(sight.board).map(|bar| format!(" ({bar})")));
        let text = look::cut(&set[waiting.id].rules_text(), width.saturating_sub(4), FAINT);
        lines.extend([row.line(width), Line::from(vec!["    ".into(), text])]);
        rows.push(row);
    }
    if rows.is_empty() {
        lines.push(Line::styled("It is empty.", FAINT));
    } else if lines.len() > height.into() || width < cards::WIDE {
        lines = cards::window(&rows, width, height);
    }
    let beside = if set.counts_waiting() { "rounds waited" } else { "" };
    Pile { title: "The Cauldron".to_owned(), beside: beside.to_owned(), lines }
}
