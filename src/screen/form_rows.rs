//! The rows of the list beside a form's open field.

use super::list::{Row, row};
use super::look::{self, PLAIN, RED};
use crate::campaign::{Campaign, Card, CardId, Cards, Colour, Holder};
use crate::form::{Choice, Offer};
use crate::view::campaign::provenance;

#[derive(Clone)]
pub enum Item {
    Choice(String),
    /// A written card, or blank ones that are all alike.
    Cards(Vec<CardId>),
    Idea(Offer),
}

impl Item {
    pub fn is_no_answer(&self) -> bool {
        matches!(self, Self::Choice(id) if id == Choice::NONE)
    }
}

pub fn choice_row(choice: &Choice) -> Row<Item> {
    row(&choice.label, &choice.note, Item::Choice(choice.id.clone()))
}

pub fn tick(is_ticked: bool) -> String {
    if is_ticked { "[x] " } else { "[ ] " }.to_owned()
}

/// By holder, with those of the `first` on top.
pub fn card_rows(
    town: &Campaign,
    among: &[CardId],
    picked: &Cards,
    first: Option<&Holder>,
) -> Vec<Row<Item>> {
    let provenance = provenance(town);
    let mut cards: Vec<(CardId, &Card)> =
        among.iter().filter_map(|id| Some((*id, town.cards.get(id)?))).collect();
    let is_blank = |card: &Card| card.text.is_empty() && card.alteration.is_empty();
    let kind = |card: &Card| {
        (card.holder.clone(), card.colour == Colour::Red, is_blank(card), card.origin.clone())
    };
    cards.sort_by_cached_key(|(id, card)| (Some(&card.holder) != first, kind(card), *id));
    let mixed =
        cards.windows(2).any(|pair| matches!(pair, [(_, a), (_, b)] if a.holder != b.holder));
    let alike = cards.chunk_by(|(_, a), (_, b)| is_blank(a) && kind(a) == kind(b));
    let row_of = |alike: &[(CardId, &Card)]| {
        let ((id, card), ids) =
            (alike.first()?, alike.iter().map(|(id, _)| *id).collect::<Vec<_>>());
        let ticked = ids.iter().filter(|id| picked.contains(id)).count();

        let (mark, label) = match card.text.as_str() {
            "" if !is_blank(card) => {
                (tick(ticked > 0), format!("#{id} {} ({})", card.colour, card.alteration))
            }
            "" if ticked > 0 => {
                (format!("[{ticked}] "), format!("{} blank {}", ids.len(), card.colour))
            }
            "" => (tick(false), format!("{} blank {}", ids.len(), card.colour)),
            text => (tick(ticked > 0), format!("#{id} {} {text}", card.colour)),
        };
        let whose = match mixed {
            true => card.holder.as_str().to_owned(),
            false => provenance(*id, card).unwrap_or_default(),
        };
        let style = if card.colour == Colour::Red { RED } else { PLAIN };
        Some(Row {
            mark,
            style,
            ..row(label, look::cut(&whose, 18u16, PLAIN).content, Item::Cards(ids))
        })
    };
    alike.filter_map(row_of).collect()
}
