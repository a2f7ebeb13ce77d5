//! One holder's cards, as short as they go: blanks as a count, and whose mark each bears.

use super::cards::CardRow;
use super::squares::card_numbers;
use crate::campaign::{CardId, Colour, Holder};
use crate::view::{Page, Tone};
use crate::workspace::View;
use std::collections::BTreeMap;

pub fn hand_page(view: &View, holder: &Holder) -> Page {
    let mut page = Page::default();
    for (colour, tone) in [(Colour::White, Tone::Plain), (Colour::Red, Tone::Bad)] {
        let mut blanks = BTreeMap::<&Holder, Vec<CardId>>::new();
        let cards = view.held_by(holder).filter(|(_, card)| card.colour == colour);
        for card in CardRow::all(view, cards) {
            let id = card.id;
            if card.text.is_empty() && !card.altered {
                blanks.entry(card.origin).or_default().push(id);
            } else {
                let remarks = card.remarks();
                let text = if card.text.is_empty() { "(blank)" } else { card.text };
                page.labelled(
                    tone,
                    &format!("{:>4} {colour:<5} ", format!("#{id}")),
                    [vec![text.to_owned()], remarks].concat().join(" · "),
                );
            }
        }
        for (origin, ids) in blanks {
            let mark = if origin == holder {
                String::new()
            } else {
                format!(", with the mark of {origin}")
            };
            page.labelled(
                tone,
                &format!("     {colour:<5} "),
                format!("{} blank{mark} ({})", ids.len(), card_numbers(ids)),
            );
        }
    }
    if view.held_by(holder).next().is_none() {
        page.toned(Tone::Faint, "No cards.");
    }
    page
}
