//! Naming cards so that the squares can be found on the table.

use crate::base::text::{counted, first_few, join, listed, shortened};
use crate::campaign::{Card, CardId, Colour, Count, Holder, Square, numbers};
use crate::view::Grid;

/// "2 white cards and 1 red card".
pub fn amount(count: Count) -> String {
    let colours = Colour::BOTH.into_iter().filter(|colour| count.of(*colour) > 0);
    let amount =
        listed(colours.map(|colour| counted(count.of(colour), &format!("{colour} card"))), "and");
    if amount.is_empty() { "no cards".to_owned() } else { amount }
}

pub fn count(cards: &[Square]) -> Count {
    cards.iter().map(|card| card.colour).collect()
}

/// `4 white "My voice"`.
pub fn card_line(id: impl std::fmt::Display, colour: Colour, text: &str) -> String {
    if text.is_empty() {
        format!("{id} {colour} (blank)")
    } else {
        format!("{id} {colour} \"{text}\"")
    }
}

/// A line a card, but one for all blanks that look alike. Marks other than `holder`'s are told.
pub fn lines(cards: &[Square], holder: Option<&Holder>) -> Vec<String> {
    let alike = |a: &Square, b: &Square| {
        a.text.is_empty() && b.text.is_empty() && (a.colour, &a.origin) == (b.colour, &b.origin)
    };
    let line = |group: &[Square]| {
        let card = group.first()?;
        let line = card_line(numbers(group.iter().map(|card| card.id)), card.colour, &card.text);
        let marked =
            card.colour == Colour::White && holder.is_some_and(|holder| *holder != card.origin);
        Some(if marked { format!("{line}, with the mark of {}", card.origin) } else { line })
    };
    cards.chunk_by(alike).filter_map(line).collect()
}

pub fn inline(cards: &[Square]) -> String {
    join(lines(cards, None), "; ")
}

/// Cards to choose from, in three columns of at most `most_rows`.
pub fn card_grid(cards: &[(CardId, &Card)], most_rows: usize) -> Grid {
    let mixed =
        cards.windows(2).any(|pair| matches!(pair, [(_, a), (_, b)] if a.holder != b.holder));
    let runs = cards.chunk_by(|(_, a), (_, b)| {
        a.text.is_empty() && b.text.is_empty() && (a.colour, &a.holder) == (b.colour, &b.holder)
    });

    let cell = |run: &[(CardId, &Card)]| {
        let (ids, (_, card)) = (numbers(run.iter().map(|(id, _)| *id)), run.first()?);
        let colour = if card.colour == Colour::Red { "R" } else { "W" };
        let text = if card.text.is_empty() { "(blank)" } else { &card.text };
        let whose = mixed.then(|| format!("{}: ", shortened(card.holder.as_str(), 7)));
        Some(format!("{ids:>2} {colour} {}{text}", whose.unwrap_or_default()))
    };
    let all: Vec<String> = runs.filter_map(cell).collect();
    let cells = if all.len() > most_rows * 3 { first_few(all, most_rows * 3 - 1) } else { all };
    let (mut grid, rows) = (Grid::new(&["~", "~", "~"]).a_line_a_row(), cells.len().div_ceil(3));
    for row in 0..rows {
        grid.row([0, 1, 2].map(|at| cells.get(at * rows + row).cloned().unwrap_or_default()));
    }
    grid
}
