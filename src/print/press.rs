//! One PDF in the making: its pages, the things that are cut out of them, and their backs.

use super::art::Theme;
use super::cards::{CARD, Design, Faces, Kind};
use super::draw::{
    Area, Canvas, Colour, Drawing, Lattice, Paper, PdfThread, Pen, Transform, Typeface, Typesetter,
};
use crate::base::Result;
use std::collections::HashMap;
use std::sync::Arc;

const CARDS: Lattice = Lattice { columns: 3, rows: 3, width: CARD.width, height: CARD.height };
/// How far colour runs past the outer cuts: on a front, short of the crop marks; on a back, far
/// enough for a printer that is off.
const FRONT_BLEED: f32 = 0.8;
const BACK_BLEED: f32 = 3.0;

pub struct Press<'a> {
    pdf: PdfThread,
    pub(super) typesetter: Typesetter,
    pub(super) paper: Paper,
    pub(super) theme: Theme,
    /// If backs are wanted: how far to move them right and down, for a printer that is off.
    backs: Option<(f32, f32)>,
    pages: usize,
    pub(super) warnings: Vec<String>,
    /// Called with the number of cards on each finished page.
    pub(super) progress: &'a dyn Fn(usize),
}

pub struct Finished {
    pub bytes: Vec<u8>,
    pub pages: usize,
    pub warnings: Vec<String>,
}

/// A card to print, with the number of its pack if it is in one.
pub type Card<'d> = (&'d Design<'d>, Option<u32>);

/// Something that is cut out of a page. Each side is drawn from its own corner, in layers.
pub(super) struct Cutout {
    pub front: Vec<Arc<Drawing>>,
    pub back: Option<Arc<Drawing>>,
}

impl<'a> Press<'a> {
    pub fn new(
        title: &str,
        paper: Paper,
        theme: Theme,
        backs: Option<(f32, f32)>,
        progress: &'a dyn Fn(usize),
    ) -> Result<Self> {
        let (pdf, typesetter) = (PdfThread::start(title, paper)?, Typesetter::default());
        Ok(Self { pdf, typesetter, paper, theme, backs, pages: 0, warnings: Vec::new(), progress })
    }

    pub(super) fn page(&mut self, draw: impl FnOnce(&mut Canvas<'_>)) {
        let mut canvas = Canvas::new(&mut self.typesetter);
        draw(&mut canvas);
        self.pdf.add_page(canvas.drawing);
        self.pages += 1;
    }

    /// Nine to a page, with `notes` in the margin of each.
    pub fn cards(&mut self, faces: &mut Faces<'_>, cards: &[Card<'_>], notes: &[String]) {
        let (mut fronts, mut backs) = (HashMap::new(), HashMap::<Kind, Arc<Drawing>>::new());
        self.cutouts(CARDS, cards, notes, |setter, cards, with_backs| {
            faces.prepare(cards.iter().map(|(design, _)| *design));
            let cutout = |(design, pack): &Card<'_>| {
                let draw = || faces.front(setter, design).shared();
                let mut front = vec![Arc::clone(fronts.entry(design.key()).or_insert_with(draw))];
                front.extend(pack.map(|pack| Arc::new(faces.pack_number(setter, design, pack))));
                let back = with_backs.then(|| {
                    let draw = || faces.back(setter, design.kind).shared();
                    Arc::clone(backs.entry(design.kind).or_insert_with(draw))
                });
                Cutout { front, back }
            };
            cards.iter().map(cutout).collect()
        });
        self.warnings.extend(faces.warnings());
    }

    /// `draw` is given a page's pieces, and whether their backs are wanted.
    pub(super) fn cutouts<P>(
        &mut self,
        lattice: Lattice,
        pieces: &[P],
        notes: &[String],
        mut draw: impl FnMut(&mut Typesetter, &[P], bool) -> Vec<Cutout>,
    ) {
        let (paper, sheets) = (self.paper, pieces.len().div_ceil(lattice.cells()));
        let lay =
            |page: &mut Drawing, side: &Arc<Drawing>, at, bleed, (right, down): (f32, f32)| {
                let cell = lattice.cell(paper, at);
                let placed = Transform::from_translate(cell.x + right, cell.y + down);
                page.group(Arc::clone(side), placed, lattice.with_bleed(at, bleed));
            };
        for (sheet, pieces) in (1..).zip(pieces.chunks(lattice.cells())) {
            let cutouts = draw(&mut self.typesetter, pieces, self.backs.is_some());
            self.page(|canvas| {
                for (at, cutout) in cutouts.iter().enumerate() {
                    for layer in &cutout.front {
                        lay(&mut canvas.drawing, layer, at, FRONT_BLEED, (0.0, 0.0));
                    }
                }
                let advice = format!("Sheet {sheet} of {sheets} · print at 100%");
                margins(canvas, lattice, lattice.on(paper), notes.iter().chain([&advice]));
            });
            if let Some(offset) = self.backs {
                self.page(|canvas| {
                    for (at, cutout) in cutouts.iter().enumerate() {
                        let Some(back) = &cutout.back else { continue };
                        lay(&mut canvas.drawing, back, lattice.behind(at), BACK_BLEED, offset);
                    }
                });
            }
            (self.progress)(pieces.len());
        }
    }

    pub fn finish(mut self) -> Result<Finished> {
        self.warnings.extend(self.typesetter.losses.warnings());
        Ok(Finished { bytes: self.pdf.finish()?, pages: self.pages, warnings: self.warnings })
    }
}

/// Crop marks outside the cards, and between them on the left, where both papers have room, notes.
fn margins<'a>(
    canvas: &mut Canvas<'_>,
    lattice: Lattice,
    all: Area,
    notes: impl Iterator<Item = &'a String>,
) {
    let (gap, end) = (1.0, 5.0);
    canvas.draw(Pen::Line(Colour::BLACK, 0.12), |path| {
        for x in (0..=lattice.columns).map(|column| all.x + column as f32 * lattice.width) {
            path.line((x, all.y - end), (x, all.y - gap));
            path.line((x, all.bottom() + gap), (x, all.bottom() + end));
        }
        for y in (0..=lattice.rows).map(|row| all.y + row as f32 * lattice.height) {
            path.line((all.x - end, y), (all.x - gap, y));
            path.line((all.right() + gap, y), (all.right() + end, y));
        }
    });
    for (row, note) in notes.enumerate() {
        canvas.subject = "the note in the margin".to_owned();
        let area =
            all.part(-end - 0.5, row as f32 * lattice.height + 1.0, end, lattice.height - 2.0);
        canvas.write_upward(note, Typeface::Body.at(6.5).centred(), Colour::BLACK, area);
    }
}
