//! The list of pacts.

use crate::base::text::{join, listed};
use crate::campaign::{Holder, Pact, PactId};
use crate::view::{Grid, Page, Report};
use crate::workspace::View;
use serde::Serialize;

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

pub(super) fn pact_line(id: PactId, text: &str, between: &[Holder], secret: bool) -> String {
    let title = if secret { "Secret pact" } else { "Pact" };
    format!("{title} {id}, between {}: {text}", listed(between, "and"))
}
