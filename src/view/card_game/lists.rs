//! The matches in a folder, and the sets that come with the tool.

use super::matches::Summary;
use crate::base::text::{counted, join};
use crate::base::{Remedy, Stored};
use crate::card_game::{Match, Phase, Set, Shipped, Type};
use crate::view::{Failure, Grid, Page, Report, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct Matches {
    pub matches: Vec<MatchRow>,
}

#[derive(Serialize)]
pub struct MatchRow {
    path: String,
    current: bool,
    name: Option<String>,
    set: Option<String>,
    players: Vec<String>,
    score_pad: bool,
    #[serde(flatten)]
    summary: Option<Summary>,
    error: Option<Failure>,
}

#[derive(Serialize)]
pub struct Sets<'a> {
    pub sets: Vec<SetRow<'a>>,
}

#[derive(Serialize)]
pub struct SetRow<'a> {
    key: &'static str,
    name: &'a str,
    about: &'static str,
    default: bool,
    rites: usize,
    ingredients: usize,
    types: Vec<&'a Type>,
}

impl MatchRow {
    pub fn new(path: String, current: bool, read: Result<Match, Failure>) -> Self {
        let game = read.as_ref().ok();
        Self {
            path,
            current,
            name: game.map(|game| game.name.clone()),
            set: game.map(|game| game.set.name.clone()),
            players: game
                .iter()
                .flat_map(|game| game.players.values())
                .map(|player| player.name.clone())
                .collect(),
            score_pad: game.is_some_and(|game| game.score_pad),
            summary: game.and_then(|game| Some(Summary::of(&game.standing().ok()?))),
            error: read.err(),
        }
    }

    pub fn about(&self) -> String {
        format!("{} · {}", self.state(), self.players.join(", "))
    }

    fn state(&self) -> String {
        match &self.summary {
            None => "cannot be read".to_owned(),
            Some(Summary { winner: Some(winner), .. }) => format!("won by {winner}"),
            Some(Summary { phase: Phase::Draft, .. }) => "draft".to_owned(),
            Some(Summary { round: Some(round), .. }) => format!("round {round}"),
            Some(_) => "score pad".to_owned(),
        }
    }
}

impl Report for Matches {
    fn write(&self, page: &mut Page) {
        if self.matches.is_empty() {
            page.line("There is no match in this folder.");
            return page.hint(Remedy::Make(Stored::Match));
        }
        let mut grid = Grid::new(&["", "Match~", "Players~", "State~", "File~"]);
        for row in &self.matches {
            let (mark, tone) = if row.current { ("*", Tone::Title) } else { ("", Tone::Plain) };
            let (name, players) = (join(&row.name, ""), row.players.join(", "));
            grid.toned_row(tone, [mark.to_owned(), name, players, row.state(), row.path.clone()]);
        }
        page.grid(grid);
        page.hint(Remedy::Choose(Stored::Match));
    }
}

impl<'a> SetRow<'a> {
    pub fn new(shipped: Shipped, set: &'a Set, default: bool) -> Self {
        let (rites, ingredients, types) = (set.rites.len(), set.ingredients.len(), set.types());
        Self {
            key: shipped.key(),
            name: &set.name,
            about: shipped.about(),
            default,
            rites,
            ingredients,
            types,
        }
    }
}

impl Report for Sets<'_> {
    fn write(&self, page: &mut Page) {
        for set in &self.sets {
            let default = if set.default { " (the default)" } else { "" };
            page.toned(Tone::Title, format!("{}: {}{default}", set.key, set.name));
            page.item(format!("{}.", set.about));
            let (rites, ingredients) =
                (counted(set.rites, "Rite"), counted(set.ingredients, "Ingredient"));
            page.item(format!("{rites} of {}; {ingredients}.", join(&set.types, ", ")));
        }
        page.hint(Remedy::ChooseSet);
    }
}
