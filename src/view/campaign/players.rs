//! The players, and one player's page.

use super::cards::{CardList, CardRow, card_table};
use super::squares::amount;
use crate::base::Next;
use crate::base::text::{join, listed};
use crate::campaign::{Campaign, Card, CardId, Count, Name, Player, Status};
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
        town.listed().map(|player| Self::new(town, player)).collect()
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
    #[serde(skip)]
    view: &'a View,
    #[serde(skip)]
    player: &'a Player,
}

/// Their original whites that others hold.
fn lost<'a>(view: &'a View, name: &Name) -> impl Iterator<Item = (&'a CardId, &'a Card)> {
    let cards = view.cards.iter();
    cards.filter(move |(_, card)| card.original && card.origin.is(name) && !card.holder.is(name))
}

impl<'a> PlayerSheet<'a> {
    pub fn new(view: &'a View, player: &'a Player) -> Self {
        Self {
            row: PlayerRow::new(view, player),
            cards: CardList::new(view, Some(&player.name.holder()), None).cards,
            whites_lost: lost(view, &player.name).count(),
            view,
            player,
        }
    }
}

impl Report for PlayerSheet<'_> {
    fn write(&self, page: &mut Page) {
        let (name, condition) = (&self.player.name, self.player.condition());
        let condition = if condition.is_empty() { "human".to_owned() } else { condition };
        page.toned(Tone::Title, format!("{name} ({condition}): {}", amount(self.row.held)));
        if !self.cards.is_empty() {
            page.grid(card_table(&self.cards));
        }
        let lost = lost(self.view, name).map(|(id, card)| match card.text.as_str() {
            "" => format!("{id}, with {}", card.holder),
            text => format!("{id} \"{text}\", with {}", card.holder),
        });
        if self.whites_lost > 0 {
            page.labelled(Tone::Plain, "Whites lost: ", join(lost, "; "));
        }
        let theirs = self.view.open_pacts().filter(|(_, p)| p.between.contains(&name.holder()));
        for (id, pact) in theirs {
            page.line(format!(
                "Pact {id}, between {}: {}",
                listed(&pact.between, "and"),
                pact.text
            ));
        }
    }
}
