//! Checklists, for filling packs from a box of real cards.

use super::art::{Theme, moon};
use super::draw::Typeface::{Body, Label, Title};
use super::draw::{Area, Canvas, Colour, Lattice, Pen};
use super::leaflet::{Leaflet, Sign, entry, section};
use super::press::Press;
use crate::base::text::{counted, join, shortened};
use crate::card_game::{Pack, Rarity, RiteId, Set};
use std::collections::BTreeMap;

/// Two across, so that a player's packs are side by side.
const LISTS: Lattice = Lattice { columns: 2, rows: 5, width: 95.0, height: 49.0 };
const LINE: f32 = 4.0;
/// In one paragraph, which must fit a column.
const MOST_NUMBERS: usize = 100;

/// A pack with its number, and its player.
type NumberedPack<'a> = (u32, Option<&'a str>, Pack);

impl Press<'_> {
    pub fn lists_by_pack(&mut self, set: &Set, packs: &[NumberedPack<'_>], heading: &str) {
        let (paper, accent) = (self.paper, self.theme.accent());
        for packs in packs.chunks(LISTS.cells()) {
            self.page(|canvas| {
                canvas.subject = "the heading".to_owned();
                let above = LISTS.on(paper).part(2.0, -7.0, 186.0, 6.0);
                canvas.write(heading, Body.at(9.0), Colour::BLACK, above);
                for (at, (number, player, pack)) in packs.iter().enumerate() {
                    let title = player.map_or(format!("Pack {number}"), |player| {
                        format!("Pack {number} · {player}")
                    });
                    list(canvas, LISTS.cell(paper, at).inset(2.0), accent, &title, set, pack);
                }
            });
            (self.progress)(packs.len() * 10);
        }
    }

    /// Each card with the packs that it goes in, by rarity and name, so that a sorted box is gone
    /// through once.
    pub fn lists_by_card(&mut self, set: &Set, packs: &[NumberedPack<'_>], heading: &str) {
        let mut wanted: BTreeMap<RiteId, Vec<u32>> = BTreeMap::new();
        for (number, _, pack) in packs {
            pack.iter().for_each(|id| wanted.entry(*id).or_default().push(*number));
        }
        let of_rarity = |rarity: Rarity| {
            let cards = wanted.iter().filter(|(id, _)| set[**id].rarity == rarity);
            let lines = cards.flat_map(|(id, numbers)| {
                numbers.chunks(MOST_NUMBERS).map(|numbers| {
                    let noun = if numbers.len() == 1 { "pack" } else { "packs" };
                    let rest = format!(" ×{}: {noun} {}", numbers.len(), join(numbers, ", "));
                    entry(Some(0), &set[*id].name, &rest)
                })
            });
            section(&format!("{rarity}: {} in each pack", rarity.slots()), lines)
        };
        let players = packs.chunk_by(|one, next| one.1 == next.1).filter_map(|theirs| {
            let numbers = join(theirs.iter().map(|(number, ..)| number), " and ");
            Some(entry(None, theirs.first()?.1?, &format!(": {numbers}")))
        });
        let sections =
            Rarity::ALL.map(of_rarity).into_iter().chain([section("Whose packs", players)]);
        self.leaflet(&Leaflet {
            title: format!("Cards for {}", counted(packs.len(), "pack")),
            subtitle: heading.to_owned(),
            sections: sections.collect(),
            signs: vec![Sign::Tick],
            ..Leaflet::default()
        });
        (self.progress)(packs.len() * 10);
    }
}

fn list(canvas: &mut Canvas<'_>, area: Area, accent: Colour, title: &str, set: &Set, pack: &Pack) {
    canvas.subject = shortened(title, 60);
    canvas.write(title, Title.at(10.0), accent, Area { height: 4.6, ..area });
    canvas.draw(Pen::Line(accent, 0.2), |path| {
        path.line((area.x, area.y + 4.9), (area.right(), area.y + 4.9))
    });
    for (row, rite) in pack.iter().map(|id| &set[*id]).enumerate() {
        let line = area.part(0.0, 5.5 + row as f32 * LINE, area.width, LINE);
        canvas.subject = format!("\"{}\"", shortened(&rite.name, 60));
        canvas.draw(Pen::Line(Colour::BLACK, 0.15), |path| {
            path.rectangle(line.part(0.0, 0.7, 2.6, 2.6))
        });
        canvas.write(&rite.name, Body.at(8.5), Colour::BLACK, line.part(4.2, 0.0, 65.0, LINE));
        moon(&mut canvas.drawing, Theme::Ink, rite.rarity, (line.x + 72.0, line.centre().1), 1.2);
        let rarity = line.part(74.5, 0.0, 16.5, LINE);
        canvas.write(rite.rarity.word(), Label.at(6.5), Colour::GREY, rarity);
    }
}
