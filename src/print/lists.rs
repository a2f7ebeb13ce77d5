//! Checklists, for filling packs from a box of real cards.

use super::canvas::{Canvas, Ink, Pen};
use super::fonts::Typeface::{Body, Label, Title};
use super::geometry::{Area, Lattice};
use super::press::Press;
use crate::base::text::shortened;
use crate::card_game::{Pack, Set};

/// Two across, so that a player's packs are side by side.
const LISTS: Lattice = Lattice { columns: 2, rows: 5, width: 95.0, height: 49.0 };
const LINE: f32 = 4.0;

impl Press<'_> {
    /// Each pack comes with its number and its player.
    pub fn lists(&mut self, set: &Set, packs: &[(u32, Option<&str>, Pack)], heading: &str) {
        let paper = self.paper;
        for packs in packs.chunks(LISTS.cells()) {
            self.page(|canvas| {
                canvas.subject = "the heading".to_owned();
                canvas.write(
                    heading,
                    Body.at(9.0),
                    Ink::Black,
                    LISTS.on(paper).part(2.0, -7.0, 186.0, 6.0),
                );
                for (at, (number, player, pack)) in packs.iter().enumerate() {
                    let title = player.map_or(format!("Pack {number}"), |player| {
                        format!("Pack {number} · {player}")
                    });
                    list(canvas, LISTS.cell(paper, at).inset(2.0), &title, set, pack);
                }
            });
            (self.progress)(packs.len() * 10);
        }
    }
}

fn list(canvas: &mut Canvas<'_, '_>, area: Area, title: &str, set: &Set, pack: &Pack) {
    canvas.subject = shortened(title, 60);
    canvas.write(title, Title.at(10.0), Ink::Black, Area { height: 4.6, ..area });
    canvas.draw(Pen::Line(Ink::Black, 0.2), |path| {
        path.line((area.x, area.y + 4.9), (area.right(), area.y + 4.9))
    });
    for (row, rite) in pack.iter().map(|id| &set[*id]).enumerate() {
        let line = area.part(0.0, 5.5 + row as f32 * LINE, area.width, LINE);
        canvas.subject = format!("\"{}\"", shortened(&rite.name, 60));
        canvas.draw(Pen::Line(Ink::Black, 0.15), |path| {
            path.rectangle(line.part(0.0, 0.7, 2.6, 2.6))
        });
        canvas.write(&rite.name, Body.at(8.5), Ink::Black, line.part(4.2, 0.0, 65.0, LINE));
        canvas.moon(rite.rarity, (line.x + 72.0, line.centre().1), 1.2);
        canvas.write(
            rite.rarity.word(),
            Label.at(6.5),
            Ink::Grey,
            line.part(74.5, 0.0, 16.5, LINE),
        );
    }
}
