//! A drawing in the making, with a typesetter to write on it.

use super::colour::Colour;
use super::drawing::{Drawing, Mark, Pen};
use super::geometry::{Area, Spot};
use super::outline::Outline;
use super::text::Text;
use super::typeset::{Block, Style, Typesetter};
use std::sync::Arc;
use tiny_skia::Transform;

pub struct Canvas<'t> {
    pub drawing: Drawing,
    /// What is being drawn, to be named if its text is cut or lacks a character.
    pub subject: String,
    typesetter: &'t mut Typesetter,
}

impl<'t> Canvas<'t> {
    pub fn new(typesetter: &'t mut Typesetter) -> Self {
        Self { drawing: Drawing::default(), subject: String::new(), typesetter }
    }

    pub fn draw(&mut self, pen: Pen, trace: impl FnOnce(&mut Outline)) {
        self.drawing.draw(pen, trace);
    }

    pub fn fit(&mut self, text: impl Into<Text>, style: Style, area: Area) -> Arc<Block> {
        self.typesetter.fit(text.into(), style, area.width, area.height)
    }

    pub fn note_cut(&mut self) {
        self.typesetter.losses.note_cut(&self.subject);
    }

    fn put(&mut self, block: Arc<Block>, colour: Colour, placed: Transform) {
        if block.cut {
            self.note_cut();
        }
        self.typesetter.losses.note_missing(&self.subject, &block.missing);
        self.drawing.marks.push(Mark::Words(block, colour, placed));
    }

    pub fn place(&mut self, block: &Arc<Block>, colour: Colour, (x, y): Spot) {
        self.put(Arc::clone(block), colour, Transform::from_translate(x, y));
    }

    /// Midway between the top and the bottom of `area`.
    pub fn write(&mut self, text: impl Into<Text>, style: Style, colour: Colour, area: Area) {
        let block = self.fit(text, style, area);
        self.place(&block, colour, (area.x, area.y + (area.height - block.height) / 2.0));
    }

    /// As [`Self::write`], but reading upward.
    pub fn write_upward(&mut self, text: &str, style: Style, colour: Colour, area: Area) {
        let block = self.typesetter.fit(text.into(), style, area.height, area.width);
        let left = area.x + (area.width - block.height) / 2.0;
        self.put(block, colour, Transform::from_row(0.0, -1.0, 1.0, 0.0, left, area.bottom()));
    }
}
