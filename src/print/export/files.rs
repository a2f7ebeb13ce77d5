//! A folder's worth of files, made a few at a time so that memory does not grow with their number.

use crate::base::Result;
use crate::print::cards::{CARD, Design, Faces, Kind};
use crate::print::draw::{Area, Drawing, Painter, Transform, Typesetter};
use rayon::prelude::*;

/// Cards that are in memory together.
const BATCH: usize = 32;

/// What is to be written. Nothing is drawn until it is.
pub struct Export<'d> {
    pub(super) images: Vec<Image<'d>>,
    /// File names, with their texts.
    pub(super) documents: Vec<(String, String)>,
}

pub(super) struct Image<'d> {
    /// One file name for each copy.
    pub names: Vec<String>,
    pub subject: Subject<'d>,
    pub shown: Area,
    pub pixels: (u32, u32),
}

pub(super) enum Subject<'d> {
    Front(&'d Design<'d>),
    Back(Kind),
    /// Side by side, so many to a row.
    Fronts(Vec<&'d Design<'d>>, usize),
}

impl<'d> Subject<'d> {
    fn designs(&self) -> &[&'d Design<'d>] {
        match self {
            Self::Front(design) => std::slice::from_ref(design),
            Self::Back(_) => &[],
            Self::Fronts(designs, _) => designs,
        }
    }

    fn draw(&self, faces: &mut Faces<'_>, setter: &mut Typesetter) -> Drawing {
        match self {
            Self::Front(design) => faces.front(setter, design),
            Self::Back(kind) => faces.back(setter, *kind),
            Self::Fronts(designs, columns) => {
                let mut sheet = Drawing::default();
                for (cell, design) in designs.iter().enumerate() {
                    let (column, row) = ((cell % columns) as f32, (cell / columns) as f32);
                    let placed = Transform::from_translate(column * CARD.width, row * CARD.height);
                    sheet.group(faces.front(setter, design), placed, CARD);
                }
                sheet
            }
        }
    }
}

impl Export<'_> {
    /// The names of all the files, documents first.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let documents = self.documents.iter().map(|(name, _)| name);
        documents.chain(self.images.iter().flat_map(|image| &image.names))
    }

    /// Whether a file is a back, which every export of the set has.
    pub fn is_a_back(&self, name: &str) -> bool {
        let backs = self.images.iter().filter(|image| matches!(image.subject, Subject::Back(_)));
        backs.flat_map(|image| &image.names).any(|back| back == name)
    }

    /// Gives each file's name and bytes to `save`, from several threads. Returns the warnings.
    pub fn make(
        &self,
        faces: &mut Faces<'_>,
        save: impl Fn(&str, &[u8]) -> Result<()> + Sync,
    ) -> Result<Vec<String>> {
        let (mut setter, painter) = (Typesetter::default(), Painter::default());
        let most_cards = self.images.iter().map(|image| image.subject.designs().len()).max();
        for batch in self.images.chunks(BATCH.div_ceil(most_cards.unwrap_or(1).max(1))) {
            faces.prepare(batch.iter().flat_map(|image| image.subject.designs()).copied());
            let drawings: Vec<Drawing> =
                batch.iter().map(|image| image.subject.draw(faces, &mut setter)).collect();
            batch.par_iter().zip(drawings).try_for_each(|(image, drawing)| {
                let bytes = painter.png(&drawing, image.shown, image.pixels)?;
                image.names.iter().try_for_each(|name| save(name, &bytes))
            })?;
            faces.forget();
            setter.forget();
        }
        self.documents.iter().try_for_each(|(name, text)| save(name, text.as_bytes()))?;
        Ok([faces.warnings(), setter.losses.warnings()].concat())
    }
}
