//! What has been printed or exported, and what to do with it.

use super::{Page, Report};
use crate::base::text::counted;
use serde::Serialize;
use std::path::Path;

const UNCHANGED: &str = "No card is new or changed, so nothing was written.";

#[derive(Default, Serialize)]
pub struct Printed<'a> {
    /// None, if no card had changed.
    pub file: Option<String>,
    pub pages: usize,
    pub cards: u32,
    pub seed: Option<&'a str>,
    #[serde(skip)]
    pub two_sided: bool,
}

impl Report for Printed<'_> {
    fn write(&self, page: &mut Page) {
        let Some(file) = &self.file else { return page.line(UNCHANGED) };
        let counts = [(self.pages, "page"), (self.cards as usize, "card")].into_iter();
        let facts: Vec<String> = counts
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| counted(count, what))
            .chain(self.seed.map(|seed| format!("seed {seed}")))
            .collect();
        let sides = if self.two_sided { ", on both sides, turning on the long edge" } else { "" };
        page.line(format!("{file}: {}.", facts.join(", ")));
        page.line(format!("Print it at 100% (\"actual size\"){sides}."));
    }
}

#[derive(Serialize)]
pub struct Exported<'a> {
    pub files: Vec<String>,
    pub seed: Option<&'a str>,
    /// The folder, or the one file.
    #[serde(skip)]
    pub place: &'a Path,
    #[serde(skip)]
    pub purpose: Purpose<'a>,
}

pub enum Purpose<'a> {
    Images { pixels: (u32, u32) },
    Tabletop { decks: usize, url: Option<&'a str> },
    Draftmancer { rites: usize, url: Option<&'a str> },
}

impl Report for Exported<'_> {
    fn write(&self, page: &mut Page) {
        let (place, Some(first)) = (self.place.display(), self.files.first()) else {
            return page.line(UNCHANGED);
        };
        match self.purpose {
            Purpose::Images { pixels: (width, height) } => {
                let images = counted(self.files.len(), "image");
                page.line(format!("{place}: {images} of {width} × {height} pixels, at 300 dpi."));
                page.line("The backs' names begin with \"back\".");
            }
            Purpose::Tabletop { decks, url } => {
                let (decks, seed) = (counted(decks, "deck"), self.seed.unwrap_or_default());
                let images = counted(self.files.len() - 1, "image");
                page.line(format!("{place}: {decks} and {images}, seed {seed}."));
                page.line(format!(
                    "Copy {first} into Tabletop Simulator's folder Saves/Saved Objects, and find \
                     it in the game under Objects."
                ));
                page.line(match url {
                    Some(url) => format!("Put the images at {url}."),
                    None => "Only you will see these images. For the other players, put them on \
                             the web, and export again with --url."
                        .to_owned(),
                });
            }
            Purpose::Draftmancer { rites, url } => {
                page.line(format!("{place}: {}.", counted(rites, "Rite")));
                page.line("In Draftmancer, upload it as a Custom Card List.");
                page.line(match url {
                    Some(url) => format!("Put the files of `export images --shop none` at {url}."),
                    None => "Its cards have only text. For pictures, see --url.".to_owned(),
                });
            }
        }
    }
}
