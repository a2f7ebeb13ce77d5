//! The options that hold for every command.

use crate::base::Stored;
use crate::store::Document;
use std::path::Path;

#[derive(Clone, Default, clap::Args)]
pub struct Options {
    /// The campaign, by name or path [env: COVEN_CAMPAIGN]
    #[arg(short, long, global = true, value_name = "NAME", display_order = 100)]
    pub campaign: Option<String>,
    /// For `-m` before the word `match`, whose own help tells of it.
    #[arg(short = 'm', long = "match", hide = true)]
    pub which_match: Option<String>,
    /// Answer with one JSON object
    #[arg(long, global = true, display_order = 101)]
    pub json: bool,
    /// Say what would happen, and change nothing
    #[arg(short = 'n', long, global = true, display_order = 102)]
    pub dry_run: bool,
    /// Use colour: auto, always or never
    #[arg(long, global = true, value_name = "WHEN", display_order = 103)]
    #[arg(hide_possible_values = true)]
    pub color: Option<clap::ColorChoice>,
}

impl Options {
    /// These, with `path` as the file of its kind, whichever is chosen in the folder later.
    pub fn pinned<D: Document>(self, path: &Path) -> Self {
        // With a folder in front it is a path, whatever its extension.
        let is_bare = path.parent().is_some_and(|folder| folder.as_os_str().is_empty());
        self.naming::<D>(Some(format!("{}{}", if is_bare { "./" } else { "" }, path.display())))
    }

    pub fn naming<D: Document>(self, file: Option<String>) -> Self {
        match D::STORED {
            Stored::Campaign => Self { campaign: file, ..self },
            Stored::Match => Self { which_match: file, ..self },
        }
    }

    /// These, with `others` for whatever they leave open.
    pub fn or(self, others: Self) -> Self {
        Self {
            campaign: self.campaign.or(others.campaign),
            which_match: self.which_match.or(others.which_match),
            json: self.json || others.json,
            dry_run: self.dry_run || others.dry_run,
            color: self.color.or(others.color),
        }
    }
}
