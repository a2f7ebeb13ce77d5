//! Ideas, and the kinds of them that there are.

use super::game::governing;
use crate::base::Remedy;
use crate::base::text::counted;
use crate::campaign::ideas::{Idea, Kind};
use crate::view::{Grid, Page, Report, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct Ideas {
    pub kind: String,
    pub seed: String,
    pub ideas: Vec<Idea>,
    #[serde(skip)]
    pub asked_for: usize,
    #[serde(skip)]
    pub open_cards: bool,
    #[serde(skip)]
    pub can_be_prepared: bool,
    #[serde(skip)]
    pub player: Option<String>,
}

impl Ideas {
    fn is_private(&self, idea: &Idea) -> bool {
        idea.quotes_a_card && !self.open_cards
    }
}

impl Report for Ideas {
    fn write(&self, page: &mut Page) {
        for idea in &self.ideas {
            let governs = match idea.governs.as_deref() {
                Some([]) => " (governs neither the deal nor the win)".to_owned(),
                governs => governing(governs.unwrap_or_default()),
            };
            let mark = if self.is_private(idea) { "* " } else { "- " };
            page.labelled(Tone::Plain, mark, format!("{}{governs}", idea.text));
        }
        if self.ideas.iter().any(|idea| self.is_private(idea)) {
            page.toned(
                Tone::Faint,
                "A star marks one that quotes a card, which not every player may know.",
            );
        }
        if self.can_be_prepared && !self.ideas.is_empty() {
            page.hint(Remedy::KeepIdea { kind: self.kind.clone(), player: self.player.clone() });
        }
        if self.ideas.len() < self.asked_for {
            let ideas = counted(self.ideas.len(), "new idea");
            page.toned(
                Tone::Faint,
                format!("The tables have only {ideas} of this kind, as things stand."),
            );
        }
    }
}

#[derive(Serialize)]
pub struct Kinds {
    pub kinds: Vec<Kind>,
}

impl Report for Kinds {
    fn write(&self, page: &mut Page) {
        let mut grid = Grid::new(&["Kind", "Entries>", "~"]);
        for Kind { kind, about, entries } in &self.kinds {
            grid.row([kind.clone(), entries.to_string(), (*about).to_owned()]);
        }
        page.grid(grid);
        page.hint(Remedy::AskForIdeas);
    }
}
