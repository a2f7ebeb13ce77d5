//! The short lists: campaigns, house rules, crises and pacts.

use crate::base::house_rules::HouseRules;
use crate::base::text::{join, listed};
use crate::base::{Remedy, Stored};
use crate::campaign::{Campaign, CrisisId, Holder, PactId, Rules};
use crate::view::{Changed, Failure, Grid, Page, Report};
use crate::workspace::View;
use serde::Serialize;

#[derive(Serialize)]
pub struct Campaigns {
    pub campaigns: Vec<CampaignRow>,
}

/// A file, and what it holds or why it cannot be read.
#[derive(Serialize)]
pub struct CampaignRow {
    pub path: String,
    pub current: bool,
    pub name: Option<String>,
    pub month: Option<u32>,
    pub fallen: Option<bool>,
    pub error: Option<Failure>,
}

impl Report for Campaigns {
    fn write(&self, page: &mut Page) {
        if self.campaigns.is_empty() {
            page.line("There is no campaign here.");
            return page.hint(Remedy::Make(Stored::Campaign));
        }
        let mut grid = Grid::new(&["Campaign~", "Month>", "File~", ""]);
        for file in &self.campaigns {
            let notes =
                [file.current.then_some("in use"), (file.fallen == Some(true)).then_some("fallen")];
            grid.row([
                file.name.as_deref().unwrap_or("(cannot be read)").to_owned(),
                join(file.month, ""),
                file.path.clone(),
                join(notes.iter().flatten(), ", "),
            ]);
        }
        page.grid(grid);
    }
}

#[derive(Serialize)]
pub struct HouseRuleList {
    pub rules: Rules,
}

impl Report for HouseRuleList {
    fn write(&self, page: &mut Page) {
        let mut grid = Grid::new(&["House rule", "Now", "Meaning~"]);
        for rule in Rules::ALL {
            let meaning = format!("{}: {}", rule.meaning, rule.values);
            grid.row([rule.key.to_owned(), self.rules.value(rule.key), meaning]);
        }
        page.grid(grid);
        page.hint(Remedy::SetHouseRule);
    }
}

#[derive(Serialize)]
pub struct RulesChanged<'a> {
    #[serde(flatten)]
    pub change: Changed<'a, Campaign>,
    pub rules: Rules,
}

impl Report for RulesChanged<'_> {
    fn write(&self, page: &mut Page) {
        self.change.write(page);
    }
}

#[derive(Serialize)]
pub struct Crises<'a> {
    crises: Vec<CrisisRow<'a>>,
    unplaced: u32,
}

#[derive(Serialize)]
struct CrisisRow<'a> {
    id: CrisisId,
    name: &'a str,
    dice: u32,
    open: bool,
    secret: Option<&'a str>,
}

impl<'a> Crises<'a> {
    /// With `all`, the resolved ones too.
    pub fn new(view: &'a View, all: bool) -> Self {
        let shown = view.crises.iter().filter(|(_, crisis)| all || !crisis.resolved);
        let crises = shown.map(|(id, crisis)| CrisisRow {
            id: *id,
            name: &crisis.name,
            dice: if crisis.resolved { 0 } else { crisis.dice },
            open: !crisis.resolved,
            secret: Some(crisis.secret.as_str()).filter(|secret| !secret.is_empty()),
        });
        Self { crises: crises.collect(), unplaced: view.unplaced }
    }
}

impl Report for Crises<'_> {
    fn write(&self, page: &mut Page) {
        if self.crises.is_empty() {
            return page.line("No crisis is open.");
        }
        let mut grid = Grid::new(&["#>", "Crisis~", "Dice>", "~"]);
        for CrisisRow { id, name, dice, open, secret } in &self.crises {
            let dice = if *open { dice.to_string() } else { "over".to_owned() };
            let secret = secret.map(|secret| format!("Secret: {secret}"));
            grid.row([id.to_string(), (*name).to_owned(), dice, secret.unwrap_or_default()]);
        }
        page.grid(grid);
    }
}

#[derive(Serialize)]
pub struct Pacts<'a> {
    pacts: Vec<PactRow<'a>>,
}

#[derive(Serialize)]
struct PactRow<'a> {
    id: PactId,
    text: &'a str,
    between: &'a [Holder],
    settled: bool,
}

impl<'a> Pacts<'a> {
    /// With `all`, the settled ones too.
    pub fn new(town: &'a Campaign, all: bool) -> Self {
        let shown = town.pacts.iter().filter(|(_, pact)| all || !pact.settled);
        let pacts = shown.map(|(id, pact)| PactRow {
            id: *id,
            text: &pact.text,
            between: &pact.between,
            settled: pact.settled,
        });
        Self { pacts: pacts.collect() }
    }
}

impl Report for Pacts<'_> {
    fn write(&self, page: &mut Page) {
        if self.pacts.is_empty() {
            return page.line("No pact is open.");
        }
        let mut grid = Grid::new(&["#>", "Between~", "Pact~", ""]);
        for &PactRow { id, text, between, settled } in &self.pacts {
            let state = if settled { "settled" } else { "" };
            grid.row([id.to_string(), listed(between, "and"), text.into(), state.into()]);
        }
        page.grid(grid);
    }
}
