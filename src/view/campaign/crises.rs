//! The list of crises.

use crate::base::text::{join, unless_empty};
use crate::campaign::{Crisis, CrisisId};
use crate::view::{Grid, Page, Report, Tone, percent};
use crate::workspace::View;
use serde::Serialize;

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
