//! The turn in progress: the open ritual, the pending choice, and the rituals that could be cast.

use crate::base::text::{counted, join};
use crate::card_game::bots::ready_made::ReadyMade;
use crate::card_game::{Item, Match, Move, Seat, Sight, Table};
use serde::Serialize;

/// How many ready-made rituals are offered.
const SUGGESTED: usize = 3;

#[derive(Serialize)]
pub struct RitualRow<'a> {
    pub player: &'a str,
    pub ingredient: &'a str,
    rites: Vec<String>,
    pub items: Vec<Item>,
    pub points: u32,
}

#[derive(Serialize)]
pub struct ChoiceRow<'a> {
    player: &'a str,
    question: String,
    options: Vec<String>,
    least: usize,
    most: usize,
}

#[derive(Serialize)]
pub struct Suggestion<'a> {
    ingredient: &'a str,
    rites: Vec<String>,
    points: u32,
    draws: u32,
    opponent_loses: u32,
    runs_out: bool,
}

impl<'a> ChoiceRow<'a> {
    pub fn of(sight: &Sight<'a>) -> Option<Self> {
        sight.choice().map(|choice| Self {
            player: sight.board.name(choice.seat),
            question: choice.question(sight.set),
            options: choice.labels(sight.set, sight.board),
            least: choice.least,
            most: choice.most,
        })
    }
}

impl<'a> Suggestion<'a> {
    pub fn best(game: &'a Match, sight: &Sight<'_>) -> Option<Vec<Self>> {
        sight.legal_moves().find(|step| matches!(step, Move::Place { .. }))?;
        let rituals = game.appraisal().ok()?.ready_made(sight, SUGGESTED).into_iter();
        let named = rituals.map(
            |ReadyMade { on, rites, points, draws, opponent_loses, runs_out, .. }| {
                let (ingredient, rites) = (&game.set[on].name, game.set.names(&rites));
                Self { ingredient, rites, points, draws, opponent_loses, runs_out }
            },
        );
        Some(named.collect())
    }

    pub fn line(&self) -> String {
        let extras = [
            (self.draws > 0).then(|| format!(", draw {}", self.draws)),
            (self.opponent_loses > 0).then(|| format!(", take away {}", self.opponent_loses)),
            self.runs_out.then(|| ", and run out of cards".to_owned()),
        ];
        let rites =
            if self.rites.is_empty() { "as it is".to_owned() } else { self.rites.join(" + ") };
        let (points, extras) = (counted(self.points, "point"), join(extras.iter().flatten(), ""));
        format!("{points}{extras} on {}: {rites}", self.ingredient)
    }
}

impl<'a> RitualRow<'a> {
    /// For a `viewer` of none, as an opponent sees it.
    pub fn of(table: &'a Table<'a>, viewer: Option<Seat>) -> Option<Self> {
        let open = table.sight(viewer.unwrap_or(table.board.after(table.turn))).open_ritual()?;
        Some(Self {
            player: table.board.name(table.turn),
            ingredient: &table.set[open.on].name,
            rites: table.set.names(open.rites),
            items: open.items,
            points: open.points,
        })
    }
}
