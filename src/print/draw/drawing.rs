//! The display list. A face or a page is drawn once into this, in millimetres, and `pdf` and
//! `raster` only play it back.

use super::colour::Colour;
use super::geometry::Area;
use super::outline::Outline;
use super::picture::Picture;
use super::typeset::Block;
use std::sync::Arc;
use tiny_skia::{Path, Transform};

/// How a shape is drawn.
#[derive(Debug, Clone, Copy)]
pub enum Pen {
    Fill(Colour),
    /// Filled without smoothing the edge, which takes most of an image's time. For a large shape
    /// that is square to the page, or close in colour to what is behind it.
    Wash(Colour),
    /// Filled, but one outline inside another makes a hole.
    Stencil(Colour),
    /// A line so wide, with round ends.
    Line(Colour, f32),
    /// Filled with the first colour, and then outlined.
    Edged(Colour, Colour, f32),
}

#[derive(Default)]
pub struct Drawing {
    /// From the bottom up.
    pub(super) marks: Vec<Mark>,
}

pub(super) enum Mark {
    Shape(Path, Pen),
    Words(Arc<Block>, Colour, Transform),
    /// Stretched over the area.
    Picture(Arc<Picture>, Area),
    /// Moved, and cut off outside an area, which is in the group's own measure and stays upright.
    Group(Arc<Drawing>, Transform, Area),
    /// What a PDF stores once, however often it is drawn.
    Shared(Arc<Drawing>),
}

impl Pen {
    pub(super) fn fill(self) -> Option<Colour> {
        match self {
            Self::Fill(colour)
            | Self::Wash(colour)
            | Self::Stencil(colour)
            | Self::Edged(colour, ..) => Some(colour),
            Self::Line(..) => None,
        }
    }

    pub(super) fn line(self) -> Option<(Colour, f32)> {
        match self {
            Self::Line(colour, width) | Self::Edged(_, colour, width) => Some((colour, width)),
            Self::Fill(_) | Self::Wash(_) | Self::Stencil(_) => None,
        }
    }
}

impl Drawing {
    /// Draws all that `trace` outlines as one shape.
    pub fn draw(&mut self, pen: Pen, trace: impl FnOnce(&mut Outline)) {
        let mut outline = Outline::default();
        trace(&mut outline);
        self.marks.extend(outline.finish().map(|path| Mark::Shape(path, pen)));
    }

    pub fn fill(&mut self, colour: Colour, area: Area) {
        self.draw(Pen::Wash(colour), |path| path.rectangle(area));
    }

    pub fn shape(&mut self, pen: Pen, path: &Path, placed: Transform) {
        self.marks.extend(path.clone().transform(placed).map(|path| Mark::Shape(path, pen)));
    }

    pub fn picture(&mut self, picture: &Arc<Picture>, area: Area) {
        self.marks.push(Mark::Picture(Arc::clone(picture), area));
    }

    /// Only what is `within` an area of `other` shows.
    pub fn group(&mut self, other: impl Into<Arc<Self>>, placed: Transform, within: Area) {
        self.marks.push(Mark::Group(other.into(), placed, within));
    }

    /// For a drawing that is printed many times. Its words go on top and stay on the page itself,
    /// where every reader of PDFs finds them.
    pub fn shared(self) -> Arc<Self> {
        let (words, marks): (Vec<Mark>, Vec<Mark>) =
            self.marks.into_iter().partition(|mark| matches!(mark, Mark::Words(..)));
        let shared = Mark::Shared(Arc::new(Self { marks }));
        Arc::new(Self { marks: [shared].into_iter().chain(words).collect() })
    }
}
