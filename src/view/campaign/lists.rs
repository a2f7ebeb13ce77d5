//! The short lists: campaigns, house rules, crises and pacts.

use crate::base::house_rules::HouseRules;
use crate::base::text::{join, listed, unless_empty};
use crate::base::{Remedy, Stored};
use crate::campaign::{Campaign, Crisis, CrisisId, Fate, Holder, Pact, PactId, Rules};
use crate::view::{Changed, Failure, Grid, Page, Report, Tone, percent};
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
    pub ended: Option<Fate>,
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
            let notes = [
                file.current.then_some("in use"),
                file.ended.map(|fate| if fate == Fate::Fell { "fallen" } else { "ended" }),
            ];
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
    next_roll_risk: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct CrisisRow<'a> {
    pub id: CrisisId,
    pub name: &'a str,
    pub dice: u32,
    open: bool,
    pub secret: Option<&'a str>,
    pub at: Option<&'a str>,
    risk_if_beaten: Option<f64>,
}

impl<'a> CrisisRow<'a> {
    pub fn new(view: &'a View, id: CrisisId, crisis: &'a Crisis) -> Self {
        Self {
            id,
            name: &crisis.name,
            dice: if crisis.resolved { 0 } else { crisis.dice },
            open: !crisis.resolved,
            secret: unless_empty(&crisis.secret),
            at: view.place_name(crisis.at),
            risk_if_beaten: view.risk_if_beaten(id),
        }
    }
}

impl<'a> Crises<'a> {
    /// With `all`, the resolved ones too.
    pub fn new(view: &'a View, all: bool) -> Self {
        let shown = view.crises.iter().filter(|(_, crisis)| all || !crisis.resolved);
        let crises = shown.map(|(id, crisis)| CrisisRow::new(view, *id, crisis)).collect();
        Self { crises, unplaced: view.unplaced, next_roll_risk: view.next_roll_risk() }
    }
}

impl Report for Crises<'_> {
    fn write(&self, page: &mut Page) {
        if self.crises.is_empty() {
            return page.line("No crisis is open.");
        }
        let mut grid = Grid::new(&["#>", "Crisis~", "Dice>", "Risk if beaten>", "~"]);
        for CrisisRow { id, name, dice, open, secret, at, risk_if_beaten } in &self.crises {
            let dice = if *open { dice.to_string() } else { "over".to_owned() };
            let notes =
                [at.map(|at| format!("At {at}.")), secret.map(|text| format!("Secret: {text}"))];
            let (risk, notes) =
                (join(risk_if_beaten.map(percent), ""), join(notes.iter().flatten(), " "));
            grid.row([id.to_string(), (*name).to_owned(), dice, risk, notes]);
        }
        page.grid(grid);
        if let Some(risk) = self.next_roll_risk.map(percent) {
            page.toned(
                Tone::Faint,
                format!(
                    "The risk is the chance that the next danger roll topples the town, once that \
                     crisis is beaten. As things stand it is {risk}."
                ),
            );
        }
    }
}

#[derive(Serialize)]
pub struct Pacts<'a> {
    pacts: Vec<PactRow<'a>>,
}

#[derive(Serialize)]
pub(super) struct PactRow<'a> {
    pub id: PactId,
    pub text: &'a str,
    pub between: &'a [Holder],
    settled: bool,
    pub secret: bool,
}

impl<'a> PactRow<'a> {
    pub fn new(id: PactId, pact: &'a Pact) -> Self {
        Self {
            id,
            text: &pact.text,
            between: &pact.between,
            settled: pact.settled,
            secret: pact.secret,
        }
    }
}

impl<'a> Pacts<'a> {
    /// With `all`, the settled ones too.
    pub fn new(view: &'a View, all: bool) -> Self {
        let shown = view.pacts.iter().filter(|(_, pact)| all || !pact.settled);
        Self { pacts: shown.map(|(id, pact)| PactRow::new(*id, pact)).collect() }
    }
}

impl Report for Pacts<'_> {
    fn write(&self, page: &mut Page) {
        if self.pacts.is_empty() {
            return page.line("No pact is open.");
        }
        let mut grid = Grid::new(&["#>", "Between~", "Pact~", ""]);
        for &PactRow { id, text, between, settled, secret } in &self.pacts {
            let marks = [secret.then_some("secret"), settled.then_some("settled")];
            let state = join(marks.iter().flatten(), ", ");
            grid.row([id.to_string(), listed(between, "and"), text.into(), state]);
        }
        page.grid(grid);
    }
}
