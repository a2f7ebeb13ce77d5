//! Each event of a match, in words, and a ritual's reckoning.

use crate::base::text::{counted, listed};
use crate::card_game::{Ending, Event, Item, Ritual};
use crate::view::{Grid, Page, Report, Tone};
use serde::Serialize;

/// One ritual, itemised.
#[derive(Serialize)]
pub struct Reckoning<'a> {
    ingredient: &'a str,
    rites: Vec<String>,
    items: Vec<Item>,
    total: u32,
    points: u32,
    draws: u32,
    opponent_loses: u32,
}

impl<'a> Reckoning<'a> {
    pub fn new(ritual: Ritual<'a>) -> Self {
        let worth = ritual.worth();
        Self {
            ingredient: &ritual.set[ritual.on].name,
            rites: ritual.set.names(ritual.rites),
            items: ritual.items(),
            total: worth.points,
            points: worth.points,
            draws: worth.draws,
            opponent_loses: worth.opponent_loses,
        }
    }
}

impl Report for Reckoning<'_> {
    fn write(&self, page: &mut Page) {
        let mut grid = Grid::new(&["Card~", "For~", "Points>"]);
        for Item { card, why, points, free_text } in self.items.clone() {
            grid.row(if free_text {
                [card, format!("For the players to apply: {why}"), String::new()]
            } else {
                [card, why, points.to_string()]
            });
        }
        grid.toned_row(Tone::Title, ["Total".to_owned(), String::new(), self.total.to_string()]);
        page.grid(grid);
    }
}

pub(super) fn narrate(events: &[Event], page: &mut Page) {
    let unnamed_picks = |a: &&Event, b: &&Event| {
        [a, b].iter().all(|event| matches!(event, Event::RitePicked { rite: None, .. }))
    };
    // A ritual's own line says what it scored, and the next player's line that a turn is over.
    let implied = |event: &Event| {
        matches!(event, Event::TurnPassed { cast: true, .. })
            || matches!(event, Event::ScoreChanged { from, to, .. } if to >= from)
    };
    let events: Vec<&Event> = events
        .iter()
        .enumerate()
        .filter(|(at, event)| *at == 0 || !implied(event))
        .map(|(_, event)| event)
        .collect();
    for run in events.chunk_by(unnamed_picks) {
        let pickers: Vec<&String> = run
            .iter()
            .filter_map(|event| {
                if let Event::RitePicked { player, .. } = event { Some(player) } else { None }
            })
            .collect();
        match run {
            [event] => narrate_one(event, page),
            _ => page.toned(Tone::Faint, format!("{} pick.", listed(pickers, "and"))),
        }
    }
}

fn narrate_one(event: &Event, page: &mut Page) {
    match event {
        Event::MatchCreated { name, players } => {
            page.line(format!("New match: {name}, between {}", listed(players, "and")))
        }
        Event::RitePicked { player, rite: Some(rite) } => {
            page.line(format!("{player} picks {rite}."))
        }
        Event::RitePicked { player, rite: None } => {
            page.toned(Tone::Faint, format!("{player} picks."))
        }
        Event::PackOpened { pack } => {
            page.toned(Tone::Title, format!("Everybody opens pack {pack}."))
        }
        Event::PlayBegan { first, .. } => {
            page.toned(Tone::Title, format!("The draft is over, and {first} plays first."))
        }
        Event::CardsDrawn { player, count } => {
            page.item(format!("{player} draws {}.", counted(*count, "card")))
        }
        Event::RitualCast { player, ingredient, rites, items, points } => {
            page.line(format!(
                "{player} casts {} on {ingredient}: {}",
                listed(rites, "and"),
                counted(*points, "point")
            ));
            for Item { card, why, .. } in items.iter().filter(|item| item.free_text) {
                page.item(format!("For the players to apply, from {card}: {why}"));
            }
        }
        Event::ScoreChanged { player, from, to } => page.item(format!("{player}: {from} → {to}")),
        Event::RitesDiscarded { player, rites } => {
            page.line(format!("{player} discards {}.", listed(rites, "and")))
        }
        Event::TurnPassed { player, cast: false } => page.line(format!("{player} passes.")),
        Event::TurnPassed { player, cast: true } => {
            page.toned(Tone::Faint, format!("{player} ends the turn."))
        }
        // The Cauldron and whose turn it is are shown as they stand.
        Event::TurnBegan { .. } | Event::CauldronRefilled { .. } => {}
        Event::CauldronReplaced { .. } => {
            page.toned(Tone::Notice, "Nothing is being cast, so the Cauldron is replaced.")
        }
        Event::TargetReached { player } => page.toned(
            Tone::Notice,
            format!("{player} has reached the target. The round is played out."),
        ),
        Event::DeckRanOut { player } => {
            page.toned(Tone::Bad, format!("{player} has no card left to draw."))
        }
        Event::MatchWon { winner, score, ending } => {
            let how = if *ending == Ending::LastLeft { ", as the last one left" } else { "" };
            page.toned(
                Tone::Good,
                format!("{winner} wins with {}{how}.", counted(*score, "point")),
            );
        }
    }
}
