//! The players, and one player's page.

use super::cards::{CardList, CardRow, card_table};
use super::pacts::{PactRow, pact_line};
use super::squares::{amount, card_numbers};
use crate::base::Next;
use crate::base::text::{counted, unless_empty};
use crate::campaign::{Campaign, Count, Name, Player, Status};
use crate::view::{Grid, Page, Report, Tone};
use crate::workspace::View;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct PlayerRow<'a> {
    name: &'a Name,
    other: bool,
    present: bool,
    #[serde(flatten)]
    held: Count,
    status: Status,
}

impl<'a> PlayerRow<'a> {
    pub fn new(town: &Campaign, player: &'a Player) -> Self {
        let Player { ref name, status, absent, other } = *player;
        Self { name, other, present: !absent, held: town.count_held(&name.holder()), status }
    }

    pub fn all(town: &'a Campaign) -> Vec<Self> {
        town.unretired().map(|player| Self::new(town, player)).collect()
    }
}

#[derive(Serialize)]
pub struct Players<'a> {
    players: Vec<PlayerRow<'a>>,
    #[serde(skip)]
    town: &'a Campaign,
}

impl<'a> Players<'a> {
    pub fn new(town: &'a Campaign) -> Self {
        Self { players: PlayerRow::all(town), town }
    }
}

impl Report for Players<'_> {
    fn write(&self, page: &mut Page) {
        if self.town.players.is_empty() {
            page.line("There is no player yet.");
            return page.next([Next::AddPlayer]);
        }
        let mut grid = Grid::new(&["Player~", "White>", "Red>", ""]);
        for player in self.town.players.values() {
            let Count { white, red } = self.town.count_held(&player.name.holder());
            let name = player.name.to_string();
            grid.row([name, white.to_string(), red.to_string(), player.condition()]);
        }
        page.grid(grid);
    }
}

#[derive(Serialize)]
pub struct PlayerSheet<'a> {
    #[serde(flatten)]
    row: PlayerRow<'a>,
    cards: Vec<CardRow<'a>>,
    whites_lost: usize,
    /// Cards with their mark that others hold.
    lost: Vec<CardRow<'a>>,
    /// Magic that the Others have not yet let go.
    sought: Vec<CardRow<'a>>,
    pacts: Vec<PactRow<'a>>,
    #[serde(skip)]
    condition: String,
}

impl<'a> PlayerSheet<'a> {
    pub fn new(view: &'a View, player: &'a Player) -> Self {
        let name = &player.name;
        let lost = view.lost_by(name);
        let pacts = view.open_pacts().filter(|(_, pact)| pact.binds(name));
        Self {
            row: PlayerRow::new(view, player),
            cards: CardList::new(view, Some(&name.holder()), None).cards,
            whites_lost: lost.iter().filter(|(_, card)| card.original).count(),
            lost: CardRow::all(view, lost),
            sought: CardRow::all(view, view.sought_by(name)),
            pacts: pacts.map(|(id, pact)| PactRow::new(id, pact)).collect(),
            condition: player.condition(),
        }
    }
}

impl Report for PlayerSheet<'_> {
    fn write(&self, page: &mut Page) {
        let condition = unless_empty(&self.condition).unwrap_or("human");
        page.toned(
            Tone::Title,
            format!("{} ({condition}): {}", self.row.name, amount(self.row.held)),
        );
        if !self.cards.is_empty() {
            page.grid(card_table(&self.cards));
        }
        for (title, cards) in [("Lost", &self.lost), ("Seeking", &self.sought)] {
            if !cards.is_empty() {
                page.blank();
                page.toned(Tone::Title, title);
            }
            // Cards whose texts are not known go together.
            let alike = |a: &CardRow<'_>, b: &CardRow<'_>| {
                a.text.is_empty()
                    && b.text.is_empty()
                    && (a.colour, a.holder) == (b.colour, b.holder)
            };
            for run in cards.chunk_by(alike) {
                let Some(CardRow { colour, text, holder, .. }) = run.first() else { continue };
                let cards = match unless_empty(text) {
                    Some(text) => format!("{colour} \"{text}\""),
                    None => counted(run.len(), &format!("{colour} card")),
                };
                let numbers = card_numbers(run.iter().map(|card| card.id));
                page.item(format!("{cards} ({numbers}), with {holder}"));
            }
        }
        if !self.pacts.is_empty() {
            page.blank();
        }
        for &PactRow { id, text, between, secret, .. } in &self.pacts {
            page.line(pact_line(id, text, between, secret));
        }
    }
}
