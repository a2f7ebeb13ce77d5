//! The house rules of either game, as they stand.

use super::{Grid, Page, Report};
use crate::base::house_rules::HouseRules;
use crate::base::{Remedy, Stored};
use serde::Serialize;

#[derive(Serialize)]
pub struct HouseRuleList<R> {
    pub rules: R,
    /// Whose they are, if they can be changed.
    #[serde(skip)]
    pub of: Option<Stored>,
}

impl<R: HouseRules> Report for HouseRuleList<R> {
    fn write(&self, page: &mut Page) {
        let mut grid = Grid::new(&["House rule", "Now", "Meaning~"]);
        for rule in R::ALL {
            let meaning = format!("{}: {}", rule.meaning, rule.values);
            grid.row([rule.key.to_owned(), self.rules.value(rule.key), meaning]);
        }
        page.grid(grid);
        self.of.into_iter().for_each(|of| page.hint(Remedy::SetHouseRule(of)));
    }
}
