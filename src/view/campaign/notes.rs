//! The list of notes.

use crate::campaign::Note;
use crate::view::{Grid, Page, Report, Tone};
use crate::workspace::View;
use serde::Serialize;

#[derive(Serialize)]
pub struct Notes {
    notes: Vec<Note>,
}

impl Notes {
    pub fn new(view: &View) -> Self {
        Self { notes: view.notes() }
    }
}

impl Report for Notes {
    fn write(&self, page: &mut Page) {
        if self.notes.is_empty() {
            return page.line("There is no note yet.");
        }
        let mut grid = Grid::new(&["#>", "Month>", "Note~", ""]);
        for Note { id, month, text, secret, .. } in &self.notes {
            let (tone, mark) = if *secret { (Tone::Faint, "secret") } else { (Tone::Plain, "") };
            grid.toned_row(
                tone,
                [id.to_string(), month.to_string(), text.clone(), mark.to_owned()],
            );
        }
        page.grid(grid);
    }
}
