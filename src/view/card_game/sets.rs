//! A set, shown and exported.

use crate::base::text::{counted, harmless, join};
use crate::card_game::{Ingredient, Rite, Set};
use crate::import::toml_file::VERSION;
use crate::store::toml_line;
use crate::view::{Grid, Page, Report, Tone, spreadsheet, with_keys};
use serde_json::{Value, json};

pub struct SetReport<'a>(pub &'a Set);

pub(super) fn rite_json(rite: &Rite) -> Value {
    json!({
        "name": rite.name,
        "rarity": rite.rarity,
        "types": rite.types,
        "points": rite.points,
        "text": rite.rules_text(),
    })
}

pub(super) fn ingredient_json(card: &Ingredient) -> Value {
    json!({ "name": card.name, "rarity": card.rarity, "text": card.rules_text() })
}

pub(super) fn rite_grid<'a>(rites: impl IntoIterator<Item = &'a Rite>) -> Grid {
    let mut grid = Grid::new(&["Rarity", "Rite~", "Types~", "Pts>", "Text~"]);
    for rite in rites {
        grid.row([
            rite.rarity.label(),
            rite.name.clone(),
            join(&rite.types, "/"),
            rite.points.to_string(),
            rite.rules_text(),
        ]);
    }
    grid
}

pub(super) fn ingredient_grid<'a>(
    heading: &'static str,
    cards: impl IntoIterator<Item = &'a Ingredient>,
) -> Grid {
    let mut grid = Grid::new(&["Rarity", heading, "Text~"]);
    cards
        .into_iter()
        .for_each(|card| grid.row([card.rarity.label(), card.name.clone(), card.rules_text()]));
    grid
}

impl SetReport<'_> {
    pub fn toml(&self) -> String {
        let Set { name, rites, ingredients, .. } = self.0;
        let mut text = format!("format = {VERSION}\nname = {}\n", toml_line(&name.as_str().into()));
        let rites = rites.iter().map(|rite| ("rites", json!(rite)));
        for (list, card) in rites.chain(ingredients.iter().map(|card| ("ingredients", json!(card))))
        {
            text += &format!("\n[[{list}]]\n");
            text.extend(
                card.as_object()
                    .into_iter()
                    .flatten()
                    .map(|(key, value)| format!("{key} = {}\n", toml_line(value))),
            );
        }
        text
    }

    pub fn csv(&self) -> String {
        let (set, none) = (self.0, String::new);
        let rites = set.rites.iter().map(|rite| {
            let Rite { name, rarity, points, text, copies, effects, flavour, .. } = rite.clone();
            let (kind, rarity) = ("rite".to_owned(), rarity.word().to_lowercase());
            [
                name,
                kind,
                rarity,
                rite.type_line(),
                points.to_string(),
                text,
                copies.to_string(),
                join(effects, "; "),
                none(),
                none(),
                flavour,
                set.name.clone(),
            ]
        });
        let ingredients = set.ingredients.iter().cloned().map(
            |Ingredient { name, rarity, bonuses, restrictions, text, flavour, copies, .. }| {
                let (kind, rarity) = ("ingredient".to_owned(), rarity.word().to_lowercase());
                [
                    name,
                    kind,
                    rarity,
                    none(),
                    none(),
                    text,
                    copies.to_string(),
                    none(),
                    join(bonuses, "; "),
                    join(restrictions, "; "),
                    flavour,
                    set.name.clone(),
                ]
            },
        );
        let headings = [
            "name",
            "kind",
            "rarity",
            "types",
            "points",
            "text",
            "copies",
            "effects",
            "bonuses",
            "restrictions",
            "flavour",
            "coven_set",
        ];
        spreadsheet::table(headings, rites.chain(ingredients))
    }

    pub fn summary(&self) -> String {
        let Set { name, rites, ingredients, .. } = self.0;
        format!(
            "{}: {}, {}",
            harmless(name),
            counted(rites.len(), "Rite"),
            counted(ingredients.len(), "Ingredient")
        )
    }
}

impl Report for SetReport<'_> {
    fn json(&self) -> Value {
        let rites = self.0.rites.iter().map(|rite| {
            with_keys(
                rite_json(rite),
                json!({ "copies": rite.copies, "effects": rite.effects, "flavour": rite.flavour }),
            )
        });
        let ingredients = self.0.ingredients.iter().map(|card| {
            let more = json!({
                "copies": card.copies,
                "bonuses": card.bonuses,
                "restrictions": card.restrictions,
                "flavour": card.flavour,
            });
            with_keys(ingredient_json(card), more)
        });
        json!({
            "name": self.0.name,
            "rites": rites.collect::<Value>(),
            "ingredients": ingredients.collect::<Value>(),
        })
    }

    fn text(&self, page: &mut Page) {
        page.toned(Tone::Title, self.summary());
        page.blank();
        page.grid(&rite_grid(&self.0.rites));
        if !self.0.ingredients.is_empty() {
            page.blank();
            page.grid(&ingredient_grid("Ingredient~", &self.0.ingredients));
        }
    }
}
