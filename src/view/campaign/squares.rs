//! Naming cards as people at a table do: a written one by its words, and blank ones by a count.
//! A card's number always follows "card" or "#", so that it is never taken for a count.

use crate::base::text::{counted, first_few, listed, shortened};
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

/// "card 4", "cards 1-3, 7".
pub fn card_numbers(ids: impl IntoIterator<Item = CardId>) -> String {
    let ids: Vec<CardId> = ids.into_iter().collect();
    format!("{} {}", if ids.len() == 1 { "card" } else { "cards" }, numbers(ids))
}

/// `white "My voice"`, or "2 blank white cards".
fn described(card: &Square, alike: usize) -> String {
    match card.text.as_str() {
        "" => counted(alike, &format!("blank {} card", card.colour)),
        text => format!("{} \"{text}\"", card.colour),
    }
}

/// `white "My voice" (card 4)`.
pub fn card_line(card: &Square) -> String {
    format!("{} (card {})", described(card, 1), card.id)
}

/// The first of each kind of card, and how many there are of it. Blanks come last, and are of a
/// kind if they are `alike`.
fn kinds(cards: &[Square], alike: fn(&Square, &Square) -> bool) -> Vec<(&Square, usize)> {
    let mut blanks: Vec<(&Square, usize)> = Vec::new();
    for card in cards.iter().filter(|card| card.text.is_empty()) {
        match blanks.iter_mut().find(|(first, _)| alike(first, card)) {
            Some((_, count)) => *count += 1,
            None => blanks.push((card, 1)),
        }
    }
    cards.iter().filter(|card| !card.text.is_empty()).map(|card| (card, 1)).chain(blanks).collect()
}

/// A line a card, but one for all blanks that look alike. It gives any mark but `holder`'s. There
/// are no lines if they would say no more than [`amount`] does.
pub fn lines(cards: &[Square], holder: Option<&Holder>) -> Vec<String> {
    let is_marked = |card: &Square| {
        card.colour == Colour::White && holder.is_some_and(|holder| *holder != card.origin)
    };
    if cards.iter().all(|card| card.text.is_empty() && !is_marked(card)) {
        return Vec::new();
    }
    let line = |(card, alike): (&Square, usize)| {
        let line = if card.text.is_empty() { described(card, alike) } else { card_line(card) };
        if is_marked(card) { format!("{line}, with the mark of {}", card.origin) } else { line }
    };
    let alike = |a: &Square, b: &Square| {
        a.colour == b.colour && (a.colour == Colour::Red || a.origin == b.origin)
    };
    kinds(cards, alike).into_iter().map(line).collect()
}

/// `white "My voice" and 2 blank red cards`.
pub fn inline(cards: &[Square]) -> String {
    let kinds = kinds(cards, |a, b| a.colour == b.colour);
    listed(kinds.into_iter().map(|(card, alike)| described(card, alike)), "and")
}

/// Cards to choose from, in three columns of at most `most_rows`.
pub fn card_grid(cards: &[(CardId, &Card)], most_rows: usize) -> Grid {
    let mixed =
        cards.windows(2).any(|pair| matches!(pair, [(_, a), (_, b)] if a.holder != b.holder));
    let runs = cards.chunk_by(|(_, a), (_, b)| {
        a.text.is_empty() && b.text.is_empty() && (a.colour, &a.holder) == (b.colour, &b.holder)
    });

    let cell = |run: &[(CardId, &Card)]| {
        let (ids, (_, card)) =
            (format!("#{}", numbers(run.iter().map(|(id, _)| *id))), run.first()?);
        let colour = if card.colour == Colour::Red { "R" } else { "W" };
        let text = if card.text.is_empty() { "(blank)" } else { &card.text };
        let whose = mixed.then(|| format!("{}: ", shortened(card.holder.as_str(), 7)));
        Some(format!("{ids:>3} {colour} {}{text}", whose.unwrap_or_default()))
    };
    let all: Vec<String> = runs.filter_map(cell).collect();
    let cells = if all.len() > most_rows * 3 { first_few(all, most_rows * 3 - 1) } else { all };
    let (mut grid, rows) = (Grid::new(&["~", "~", "~"]).a_line_a_row(), cells.len().div_ceil(3));
    for row in 0..rows {
        grid.row([0, 1, 2].map(|at| cells.get(at * rows + row).cloned().unwrap_or_default()));
    }
    grid
}
