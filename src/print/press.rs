//! One PDF in the making: its pages, their backs, and what went wrong with its text.

use super::canvas::{Canvas, Ink, Pen};
use super::fonts::Typeface;
use super::geometry::{Area, Lattice, Paper};
use super::typeset::{POINTS, Typesetter};
use crate::base::Result;
use crate::base::text::{first_few, listed};
use krilla::Document;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use std::collections::BTreeSet;

/// Of cut cards, or of missing characters, to name in a warning.
const MOST_NAMED: usize = 40;

pub struct Press<'a> {
    document: Document,
    pub(super) typesetter: Typesetter,
    pub(super) paper: Paper,
    /// If backs are wanted: how far to move them right and down, for a printer that is off.
    backs: Option<(f32, f32)>,
    pub(super) cut: BTreeSet<String>,
    pages: usize,
    /// Told how many cards each finished page had.
    pub(super) progress: &'a dyn Fn(usize),
}

pub struct Printed {
    pub bytes: Vec<u8>,
    pub pages: usize,
    pub warnings: Vec<String>,
}

/// Something that is cut out of a page.
pub(super) trait Cutout {
    const LATTICE: Lattice;

    fn front(&self, canvas: &mut Canvas<'_, '_>, area: Area);
    fn back(&self, canvas: &mut Canvas<'_, '_>, area: Area);
}

impl<'a> Press<'a> {
    pub fn new(
        title: &str,
        paper: Paper,
        backs: Option<(f32, f32)>,
        progress: &'a dyn Fn(usize),
    ) -> Self {
        let mut document = Document::new();
        document.set_metadata(Metadata::new().title(title.to_owned()).creator("coven".to_owned()));
        Self {
            document,
            typesetter: Typesetter::new(),
            paper,
            backs,
            cut: BTreeSet::new(),
            pages: 0,
            progress,
        }
    }

    pub(super) fn page(&mut self, draw: impl FnOnce(&mut Canvas<'_, '_>)) {
        let size = self.paper.area();
        let mut page = self.document.start_page_with(
            PageSettings::from_wh(size.width * POINTS, size.height * POINTS).unwrap_or_default(),
        );
        let mut surface = page.surface();
        draw(&mut Canvas {
            surface: &mut surface,
            typesetter: &mut self.typesetter,
            subject: String::new(),
            cut: &mut self.cut,
        });
        self.pages += 1;
    }

    /// `notes` go in the margin of each front.
    pub(super) fn cutouts<C: Cutout>(&mut self, pieces: &[C], notes: &[String]) {
        let (lattice, paper) = (C::LATTICE, self.paper);
        let sheets = pieces.len().div_ceil(lattice.cells());
        for (sheet, pieces) in (1..).zip(pieces.chunks(lattice.cells())) {
            self.page(|canvas| {
                pieces
                    .iter()
                    .enumerate()
                    .for_each(|(at, piece)| piece.front(canvas, lattice.cell(paper, at)));
                let advice = format!("Sheet {sheet} of {sheets} · print at 100%");
                margins(canvas, lattice, lattice.on(paper), notes.iter().chain([&advice]));
            });
            if let Some((right, down)) = self.backs {
                let moved = |area: Area| area.part(right, down, area.width, area.height);
                self.page(|canvas| {
                    pieces.iter().enumerate().for_each(|(at, piece)| {
                        piece.back(canvas, moved(lattice.behind(paper, at)))
                    })
                });
            }
            (self.progress)(pieces.len());
        }
    }

    pub fn finish(self) -> Result<Printed> {
        let bytes = self.document.finish().map_err(|error| {
            error!(
                Io,
                "the PDF could not be made: {error:?}", "A font on this system may be damaged."
            )
        })?;
        let cut = first_few(&self.cut, MOST_NAMED)
            .into_iter()
            .map(|subject| format!("the text of {subject} does not fit, and is cut with …"));
        let missing = self.typesetter.missing.iter().map(|c| format!("{c} (U+{:04X})", *c as u32));
        let missing = listed(first_few(missing, MOST_NAMED), "and");
        let missing =
            (!missing.is_empty()).then(|| format!("no font on this computer can print {missing}"));
        Ok(Printed { bytes, pages: self.pages, warnings: cut.chain(missing).collect() })
    }
}

/// Crop marks outside the cards, and between them on the left, where both papers have room, notes.
fn margins<'a>(
    canvas: &mut Canvas<'_, '_>,
    lattice: Lattice,
    all: Area,
    notes: impl Iterator<Item = &'a String>,
) {
    let (gap, end) = (1.0, 5.0);
    canvas.draw(Pen::Line(Ink::Black, 0.12), |path| {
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
        canvas.write_upward(note, Typeface::Body.at(6.5).centred(), Ink::Black, area);
    }
}
