//! The campaigns in a folder, and a campaign's house rules.

use crate::base::text::join;
use crate::base::{Remedy, Stored};
use crate::campaign::{Campaign, Fate, Rules};
use crate::view::{Changed, Failure, Grid, Page, Report};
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
