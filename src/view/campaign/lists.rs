//! The lists: campaigns, house rules, players, cards, crises and pacts.

use super::View;
use super::squares::amount;
use super::status::player_json;
use crate::base::Result;
use crate::base::house_rules::HouseRules;
use crate::base::text::{capitalised, join, listed};
use crate::campaign::{Campaign, Card, CardId, Colour, Crisis, CrisisId, Holder, Player, Rules};
use crate::view::{Grid, Page, Report, Tone, spreadsheet, with_keys};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Each file, whether it is the one in use, and what it holds.
pub struct Campaigns(pub Vec<(PathBuf, bool, Result<Campaign>)>);

impl Report for Campaigns {
    fn json(&self) -> Value {
        let each = self.0.iter().map(|(path, current, read)| {
            let about = match read {
                Ok(town) => json!({
                    "name": town.name,
                    "month": town.month,
                    "fallen": town.fallen,
                    "error": null,
                }),
                Err(error) => json!({
                    "name": null,
                    "month": null,
                    "fallen": null,
                    "error": { "code": error.code, "message": error.message, "hint": error.hint },
                }),
            };
            with_keys(json!({ "path": path.to_string_lossy(), "current": current }), about)
        });
        json!({ "campaigns": each.collect::<Value>() })
    }

    fn text(&self, page: &mut Page) {
        if self.0.is_empty() {
            return page.line(
                "There is no campaign here. Make one with `coven new NAME` or `coven table`.",
            );
        }
        let mut grid = Grid::new(&["Campaign~", "Month>", "File~", ""]);
        for (path, current, read) in &self.0 {
            let (name, month) =
                read.as_ref().map_or(("(cannot be read)".to_owned(), String::new()), |town| {
                    (town.name.clone(), town.month.to_string())
                });
            let notes =
                [(*current, "in use"), (read.as_ref().is_ok_and(|town| town.fallen), "fallen")];
            grid.row([
                name,
                month,
                path.display().to_string(),
                join(notes.iter().filter(|note| note.0).map(|note| note.1), ", "),
            ]);
        }
        page.grid(&grid);
    }
}

pub struct HouseRuleList<'a>(pub &'a Rules);

impl Report for HouseRuleList<'_> {
    fn json(&self) -> Value {
        json!({ "rules": self.0 })
    }

    fn text(&self, page: &mut Page) {
        let mut grid = Grid::new(&["House rule", "Now", "Meaning~"]);
        for rule in Rules::ALL {
            grid.row([
                rule.key.to_owned(),
                self.0.value(rule.key),
                format!("{}: {}", rule.meaning, rule.values),
            ]);
        }
        page.grid(&grid);
        page.toned(Tone::Faint, "Change one with: coven house-rules KEY=VALUE");
    }
}

pub struct Players<'a>(pub &'a Campaign);

impl Report for Players<'_> {
    fn json(&self) -> Value {
        let players: Value = self.0.listed().map(|player| player_json(self.0, player)).collect();
        json!({ "players": players })
    }

    fn text(&self, page: &mut Page) {
        if self.0.players.is_empty() {
            return page.line(
                "There is no player yet. Add one with: coven player add NAME --white N --red N",
            );
        }
        let mut grid = Grid::new(&["Player~", "White>", "Red>", ""]);
        for player in self.0.players.values() {
            let held = self.0.count_held(&player.name.holder());
            grid.row([
                player.name.to_string(),
                held.white.to_string(),
                held.red.to_string(),
                player.condition(),
            ]);
        }
        page.grid(&grid);
    }
}

pub struct PlayerSheet<'a> {
    pub view: &'a View,
    pub player: &'a Player,
}

impl PlayerSheet<'_> {
    fn cards(&self) -> CardList<'_> {
        CardList { view: self.view, holder: Some(self.player.name.holder()), colour: None }
    }

    /// Their original whites that others hold.
    fn lost(&self) -> impl Iterator<Item = (&CardId, &Card)> {
        let name = &self.player.name;
        self.view
            .cards
            .iter()
            .filter(move |(_, card)| card.original && card.origin.is(name) && !card.holder.is(name))
    }
}

impl Report for PlayerSheet<'_> {
    fn json(&self) -> Value {
        let cards: Value =
            self.cards().seen().map(|(id, card)| card_json(self.view, *id, card)).collect();
        with_keys(
            player_json(self.view, self.player),
            json!({ "cards": cards, "whites_lost": self.lost().count() }),
        )
    }

    fn text(&self, page: &mut Page) {
        let (name, condition) = (&self.player.name, self.player.condition());
        let condition = if condition.is_empty() { "human".to_owned() } else { condition };
        page.toned(
            Tone::Title,
            format!("{name} ({condition}): {}", amount(self.view.count_held(&name.holder()))),
        );
        if self.view.sees(&name.holder()) {
            self.cards().text(page);
        }
        let lost = self.lost().map(|(id, card)| match card.text.as_str() {
            "" => format!("{id}, with {}", card.holder),
            text => format!("{id} \"{text}\", with {}", card.holder),
        });
        let lost = join(lost, "; ");
        if !lost.is_empty() {
            page.labelled(Tone::Plain, "Whites lost: ", lost);
        }
        for (id, pact) in
            self.view.open_pacts().filter(|(_, pact)| pact.between.contains(&name.holder()))
        {
            page.line(format!(
                "Pact {id}, between {}: {}",
                listed(&pact.between, "and"),
                pact.text
            ));
        }
    }
}

pub struct CardList<'a> {
    pub view: &'a View,
    pub holder: Option<Holder>,
    pub colour: Option<Colour>,
}

fn card_json(view: &View, id: CardId, card: &Card) -> Value {
    json!({
        "id": id,
        "colour": card.colour,
        "text": card.text,
        "origin": card.origin,
        "holder": card.holder,
        "altered": card.altered,
        "original": card.original,
        "in_pot": view.in_pot(id),
    })
}

impl CardList<'_> {
    fn asked_for(&self, holder: &Holder) -> bool {
        self.holder.as_ref().is_none_or(|asked| asked == holder)
    }

    fn seen(&self) -> impl Iterator<Item = (&CardId, &Card)> {
        let shown = |card: &Card| {
            self.asked_for(&card.holder)
                && self.view.sees(&card.holder)
                && self.colour.is_none_or(|colour| colour == card.colour)
        };
        self.view.cards.iter().filter(move |(_, card)| shown(card))
    }

    /// Those whose cards the viewer may only count.
    fn unseen(&self) -> impl Iterator<Item = Holder> {
        self.view.holders().filter(|holder| self.asked_for(holder) && !self.view.sees(holder))
    }

    pub fn csv(&self) -> String {
        let rows = self.seen().map(|(id, card)| {
            [
                id.to_string(),
                card.holder.as_str().into(),
                card.colour.to_string(),
                card.text.clone(),
                card.origin.as_str().into(),
                card.altered.to_string(),
            ]
        });
        spreadsheet::table(["id", "player", "colour", "text", "origin", "altered"], rows)
    }
}

impl Report for CardList<'_> {
    fn json(&self) -> Value {
        let hidden = self.unseen().map(|holder| {
            with_keys(json!({ "holder": holder }), json!(self.view.count_held(&holder)))
        });
        let cards: Value = self.seen().map(|(id, card)| card_json(self.view, *id, card)).collect();
        json!({ "cards": cards, "hidden": hidden.collect::<Value>() })
    }

    fn text(&self, page: &mut Page) {
        let mut grid = Grid::new(&["#>", "Colour", "Holder~", "Text~", "~"]);
        for (id, card) in self.seen() {
            let from = (card.origin != card.holder).then(|| format!("from {}", card.origin));
            let notes = [
                from,
                card.altered.then(|| "altered".to_owned()),
                self.view.in_pot(*id).then(|| "in the pot".to_owned()),
            ];
            let text = if card.text.is_empty() { "(blank)" } else { &card.text };
            let tone = if card.colour == Colour::Red { Tone::Bad } else { Tone::Plain };
            grid.toned_row(
                tone,
                [
                    id.to_string(),
                    card.colour.to_string(),
                    card.holder.as_str().into(),
                    text.into(),
                    join(notes.iter().flatten(), ", "),
                ],
            );
        }
        if self.seen().next().is_some() {
            page.grid(&grid);
        } else if self.unseen().next().is_none() {
            page.line("No cards.");
        }
        for holder in self.unseen() {
            page.line(capitalised(&format!(
                "{} {}.",
                holder.does("hold"),
                amount(self.view.count_held(&holder))
            )));
        }
    }
}

pub struct Crises<'a> {
    pub view: &'a View,
    pub all: bool,
}

impl Crises<'_> {
    fn shown(&self) -> impl Iterator<Item = (&CrisisId, &Crisis)> {
        self.view.crises.iter().filter(|(_, crisis)| self.all || !crisis.resolved)
    }
}

impl Report for Crises<'_> {
    fn json(&self) -> Value {
        let each = self.shown().map(|(id, Crisis { name, dice, resolved, secret })| {
            json!({
                "id": id,
                "name": name,
                "dice": dice,
                "open": !resolved,
                "secret": (!secret.is_empty()).then_some(secret),
            })
        });
        json!({ "crises": each.collect::<Value>(), "unplaced": self.view.unplaced })
    }

    fn text(&self, page: &mut Page) {
        if self.shown().next().is_none() {
            return page.line("No crisis is open.");
        }
        let mut grid = Grid::new(&["#>", "Crisis~", "Dice>", "~"]);
        for (id, Crisis { name, dice, resolved, secret }) in self.shown() {
            let dice = if *resolved { "over".to_owned() } else { dice.to_string() };
            let secret =
                if secret.is_empty() { String::new() } else { format!("Secret: {secret}") };
            grid.row([id.to_string(), name.clone(), dice, secret]);
        }
        page.grid(&grid);
    }
}

pub struct Pacts<'a> {
    pub campaign: &'a Campaign,
    pub all: bool,
}

impl Report for Pacts<'_> {
    fn json(&self) -> Value {
        let shown = self.campaign.pacts.iter().filter(|(_, pact)| self.all || !pact.settled);
        let each = shown.map(|(id, pact)| {
            json!({
                "id": id,
                "text": pact.text,
                "between": pact.between,
                "settled": pact.settled,
            })
        });
        json!({ "pacts": each.collect::<Value>() })
    }

    fn text(&self, page: &mut Page) {
        let mut shown =
            self.campaign.pacts.iter().filter(|(_, pact)| self.all || !pact.settled).peekable();
        if shown.peek().is_none() {
            return page.line("No pact is open.");
        }
        let mut grid = Grid::new(&["#>", "Between~", "Pact~", ""]);
        for (id, pact) in shown {
            grid.row([
                id.to_string(),
                listed(&pact.between, "and"),
                pact.text.clone(),
                if pact.settled { "settled" } else { "" }.into(),
            ]);
        }
        page.grid(&grid);
    }
}
