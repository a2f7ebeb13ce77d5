//! Reports about files: made, chosen, checked and recovered.

use super::{Changed, Narrated, Page, Report};
use serde::Serialize;

/// The file that commands in this folder mean from now on.
#[derive(Serialize)]
pub struct InUse {
    pub path: String,
    #[serde(skip)]
    pub dry_run: bool,
}

impl InUse {
    fn sentence(&self) -> String {
        let when = if self.dry_run { "would" } else { "now" };
        format!("Commands in this folder {when} use {}.", self.path)
    }
}

impl Report for InUse {
    fn write(&self, page: &mut Page) {
        page.line(self.sentence());
    }
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Created<'a, G: Narrated> {
    #[serde(flatten)]
    pub change: Changed<'a, G>,
    #[serde(flatten)]
    pub file: InUse,
    pub seed: &'a str,
}

impl<G: Narrated> Report for Created<'_, G> {
    fn write(&self, page: &mut Page) {
        G::narrate(self.change.events, page);
        let seed =
            self.change.after.uses_its_seed().then(|| format!("Its seed is {}. ", self.seed));
        page.line(seed.unwrap_or_default() + &self.file.sentence());
        if self.change.outlook {
            self.change.after.outlook(page);
        }
    }
}

/// A file with faults never gets this far: reading it fails, with all of them.
#[derive(Serialize)]
pub struct NoFaults {
    pub path: String,
    pub faults: [String; 0],
}

impl Report for NoFaults {
    fn write(&self, page: &mut Page) {
        page.line(format!("{} has no faults.", self.path));
    }
}

#[derive(Serialize)]
pub struct Recovery<Summary> {
    #[serde(flatten)]
    pub summary: Summary,
    /// Where the file that was there has been kept.
    pub kept: Option<String>,
    /// None, if the file was as it was last saved.
    pub events: Vec<Recovered>,
    #[serde(skip)]
    pub path: String,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "recovered")]
pub struct Recovered {
    pub kept: Option<String>,
}

impl<Summary: Serialize> Report for Recovery<Summary> {
    fn write(&self, page: &mut Page) {
        let path = &self.path;
        if self.events.is_empty() {
            return page
                .line(format!("{path} is as it was last saved. There is nothing to recover."));
        }
        page.line(format!("{path} is back as it was last saved."));
        if let Some(kept) = &self.kept {
            page.line(format!("The file that was there is kept as {kept}."));
        }
    }
}

/// A file that `-o` asked for.
#[derive(Serialize)]
pub struct Written {
    pub file: String,
    #[serde(skip)]
    pub dry_run: bool,
}

impl Report for Written {
    fn write(&self, page: &mut Page) {
        page.line(format!("{} {}.", if self.dry_run { "Would write" } else { "Wrote" }, self.file));
    }
}
