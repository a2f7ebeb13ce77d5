//! The role-playing game's red and white squares.

use super::canvas::{Canvas, Ink, Pen};
use super::fonts::Typeface::{Body, Label, Title};
use super::geometry::{Area, Lattice};
use super::press::{Cutout, Press};
use crate::campaign::{Colour, Square};

pub enum Piece {
    Card(Square),
    /// With no number, text or mark yet.
    Spare(Colour),
}

impl Press<'_> {
    pub fn squares(&mut self, pieces: &[Piece], notes: &[String]) {
        self.cutouts(pieces, notes);
    }
}

impl Piece {
    fn parts(&self) -> (Colour, Option<&Square>) {
        match self {
            Self::Card(card) => (card.colour, Some(card)),
            Self::Spare(colour) => (*colour, None),
        }
    }
}

impl Cutout for Piece {
    const LATTICE: Lattice = Lattice { columns: 5, rows: 7, width: 38.0, height: 38.0 };

    fn front(&self, canvas: &mut Canvas<'_, '_>, area: Area) {
        let ((colour, card), frame) = (self.parts(), area.inset(2.2));
        // The weight of the frame and the word tell the colours apart in black and white.
        let (ink, weight) = if colour == Colour::Red { (Ink::Red, 1.3) } else { (Ink::Black, 0.2) };
        canvas.draw(Pen::Line(ink, weight), |path| path.rounded(frame, 1.5));
        let (inside, body) = (frame.inset(1.8), frame.inset(1.8).part(0.0, 4.0, 30.0, 22.0));
        let number = card.map(|card| format!("{} · ", card.id)).unwrap_or_default();
        canvas.subject = card.map(|card| format!("card {}", card.id)).unwrap_or_default();
        canvas.write(
            &format!("{number}{colour}"),
            Label.at(7.5),
            ink,
            Area { height: 3.6, ..inside },
        );
        match card.filter(|card| !card.text.is_empty()) {
            Some(card) => canvas.write(&card.text, Body.at(11.0).centred(), Ink::Black, body),
            None => canvas.draw(Pen::Line(Ink::Pale, 0.25), |path| {
                [7.0, 14.0, 21.0].into_iter().for_each(|down| {
                    path.line((body.x, body.y + down), (body.right(), body.y + down))
                });
            }),
        }
        if let Some(name) = card.and_then(|card| card.origin.name()) {
            canvas.subject = format!("the name {name}");
            canvas.write(
                name.as_str(),
                Body.at(6.0).centred(),
                Ink::Grey,
                inside.part(0.0, 26.8, inside.width, 3.2),
            );
        }
    }

    fn back(&self, canvas: &mut Canvas<'_, '_>, area: Area) {
        let ((colour, card), (x, y)) = (self.parts(), area.centre());
        if colour == Colour::Red {
            return canvas.sigil("Coven", Ink::Red, (x, y), 12.0);
        }
        let Some(owner) = card.and_then(|card| card.origin.name()) else { return };
        canvas.subject = format!("the mark of {owner}");
        canvas.sigil(owner.as_str(), Ink::Black, (x, y - 4.0), 10.0);
        canvas.write(
            owner.as_str(),
            Title.at(9.0).centred(),
            Ink::Black,
            area.part(4.0, 26.5, area.width - 8.0, 7.5),
        );
    }
}
