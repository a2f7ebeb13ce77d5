//! The list of cards.

use super::squares::amount;
use crate::base::text::{capitalised, join, unless_empty};
use crate::campaign::{Campaign, Card, CardId, Colour, Count, Holder};
use crate::view::{Grid, Page, Report, Tone, spreadsheet};
use crate::workspace::View;
use serde::Serialize;

#[derive(Serialize)]
pub struct CardList<'a> {
    pub(super) cards: Vec<CardRow<'a>>,
    /// Those whose cards the viewer may only count.
    hidden: Vec<Hidden>,
}

#[derive(Serialize)]
pub(super) struct CardRow<'a> {
    pub id: CardId,
    pub colour: Colour,
    pub text: &'a str,
    pub origin: &'a Holder,
    pub holder: &'a Holder,
    pub altered: bool,
    original: bool,
    in_pot: bool,
    /// How it is altered.
    alteration: Option<&'a str>,
    #[serde(skip)]
    provenance: Option<String>,
}

#[derive(Serialize)]
struct Hidden {
    holder: Holder,
    #[serde(flatten)]
    count: Count,
}

impl<'a> CardRow<'a> {
    pub fn all(view: &View, cards: impl IntoIterator<Item = (CardId, &'a Card)>) -> Vec<Self> {
        let provenance = provenance(view);
        let row = |(id, card): (CardId, &'a Card)| Self {
            id,
            colour: card.colour,
            text: &card.text,
            origin: &card.origin,
            holder: &card.holder,
            altered: card.altered,
            original: card.original,
            in_pot: view.in_pot(id),
            alteration: unless_empty(&card.alteration),
            provenance: provenance(id, card),
        };
        cards.into_iter().map(row).collect()
    }

    /// Whatever sets it apart from a card that has never left its owner's hand.
    pub fn remarks(&self) -> Vec<String> {
        let remarks = [
            self.provenance.clone(),
            self.altered.then(|| join(["altered"].into_iter().chain(self.alteration), ": ")),
            self.in_pot.then(|| "in the pot".to_owned()),
        ];
        remarks.into_iter().flatten().collect()
    }
}

/// Says of a card whose mark is not its holder's: "from Ann", or "sought by Ann" if she never had it.
pub fn provenance(town: &Campaign) -> impl Fn(CardId, &Card) -> Option<String> + use<> {
    let never_left = town.never_left_the_others();
    move |id, card| {
        let how = if never_left.contains(&id) { "sought by" } else { "from" };
        (card.origin != card.holder).then(|| format!("{how} {}", card.origin))
    }
}

pub(super) fn card_table(cards: &[CardRow<'_>]) -> Grid {
    let mut grid = Grid::new(&["#>", "Colour", "Holder~", "Text~", "~"]);
    for card in cards {
        let cells = [
            card.id.to_string(),
            card.colour.to_string(),
            card.holder.as_str().into(),
            if card.text.is_empty() { "(blank)" } else { card.text }.into(),
            card.remarks().join(", "),
        ];
        grid.toned_row(if card.colour == Colour::Red { Tone::Bad } else { Tone::Plain }, cells);
    }
    grid
}

impl<'a> CardList<'a> {
    /// Everybody's, and both colours, unless one is given.
    pub fn new(view: &'a View, holder: Option<&Holder>, colour: Option<Colour>) -> Self {
        let asked_for = |whose: &Holder| holder.is_none_or(|holder| holder == whose);
        let shown = view.cards.iter().map(|(id, card)| (*id, card)).filter(|(id, card)| {
            asked_for(&card.holder)
                && view.sees_card(*id)
                && colour.is_none_or(|colour| colour == card.colour)
        });
        let hidden = |holder: Holder| {
            let unseen = view.held_by(&holder).filter(|(id, _)| !view.sees_card(*id));
            let count: Count = unseen.map(|(_, card)| card.colour).collect();
            (count.total() > 0 || !view.rules.open_cards).then_some(Hidden { holder, count })
        };
        let unseen = view.holders().filter(|holder| asked_for(holder) && !view.sees(holder));
        Self { cards: CardRow::all(view, shown), hidden: unseen.filter_map(hidden).collect() }
    }

    pub fn csv(&self) -> String {
        let rows = self.cards.iter().map(|card| {
            [
                card.id.to_string(),
                card.holder.as_str().into(),
                card.colour.to_string(),
                card.text.into(),
                card.origin.as_str().into(),
                card.altered.to_string(),
            ]
        });
        spreadsheet::table(["id", "player", "colour", "text", "origin", "altered"], rows)
    }
}

impl Report for CardList<'_> {
    fn write(&self, page: &mut Page) {
        if !self.cards.is_empty() {
            page.grid(card_table(&self.cards));
        } else if self.hidden.is_empty() {
            page.line("No cards.");
        }
        for Hidden { holder, count } in &self.hidden {
            page.line(capitalised(&format!(
                "{} {} face down.",
                holder.does("hold"),
                amount(*count)
            )));
        }
    }
}
