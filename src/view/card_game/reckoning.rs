//! One ritual, itemised.

use crate::card_game::{IngredientId, Item, Reckoning, RiteId, Set};
use crate::view::{Grid, Page, Report, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct ReckoningReport<'a> {
    set: &'a str,
    ingredient: &'a str,
    rites: Vec<String>,
    items: Vec<Item>,
    total: u32,
    points: u32,
    draws: u32,
    opponent_loses: u32,
}

impl<'a> ReckoningReport<'a> {
    pub fn new(set: &'a Set, on: IngredientId, rites: &[RiteId], reckoning: Reckoning) -> Self {
        let Reckoning { items, total, draws, opponent_loses, .. } = reckoning;
        let (ingredient, rites) = (&set[on].name, set.names(rites));
        Self {
            set: &set.name,
            ingredient,
            rites,
            items,
            total,
            points: total,
            draws,
            opponent_loses,
        }
    }
}

impl Report for ReckoningReport<'_> {
    fn write(&self, page: &mut Page) {
        page.grid(item_grid(&self.items, self.total));
    }
}

pub fn item_grid(items: &[Item], total: u32) -> Grid {
    let mut grid = Grid::new(&["Card~", "For~", "Points>"]);
    for Item { card, why, points, free_text, unknown } in items.iter().cloned() {
        grid.row(match (free_text, unknown) {
            (true, _) => [card, format!("For the players to apply: {why}"), String::new()],
            (_, true) => [card, why, "unknown".to_owned()],
            _ => [card, why, points.to_string()],
        });
    }
    grid.toned_row(Tone::Title, ["Total".to_owned(), String::new(), total.to_string()]);
    grid
}
