//! The role-playing game's red and white squares.

use super::art::{Theme, sigil};
use super::draw::Typeface::{Body, Label, Title};
use super::draw::{Area, Canvas, Colour as Ink, Lattice, Pen};
use super::press::{Cutout, Press};
use crate::campaign::{Colour, Square};
use std::sync::Arc;

const SQUARES: Lattice = Lattice { columns: 5, rows: 7, width: 38.0, height: 38.0 };
const SQUARE: Area = Area::new(0.0, 0.0, 38.0, 38.0);
/// Light enough to write on.
const BLUSH: Ink = Ink::hex(0xfbdcd8);

pub enum Piece {
    Card(Square),
    /// With no number, text or mark yet.
    Spare(Colour),
}

impl Press<'_> {
    pub fn squares(&mut self, pieces: &[Piece], notes: &[String]) {
        let theme = self.theme;
        self.cutouts(SQUARES, pieces, notes, |setter, pieces, with_backs| {
            let cutout = |piece: &Piece| {
                let mut side = |draw: fn(&Piece, &mut Canvas<'_>, Theme)| {
                    let mut canvas = Canvas::new(setter);
                    draw(piece, &mut canvas, theme);
                    Arc::new(canvas.drawing)
                };
                Cutout {
                    front: vec![side(Piece::front)],
                    back: with_backs.then(|| side(Piece::back)),
                }
            };
            pieces.iter().map(cutout).collect()
        });
    }
}

impl Piece {
    fn parts(&self) -> (Colour, Option<&Square>) {
        match self {
            Self::Card(card) => (card.colour, Some(card)),
            Self::Spare(colour) => (*colour, None),
        }
    }

    fn front(&self, canvas: &mut Canvas<'_>, theme: Theme) {
        let ((colour, card), frame) = (self.parts(), SQUARE.inset(2.2));
        // The weight of the frame and the word tell the colours apart in black and white.
        let (ink, pen) = match (colour, theme) {
            (Colour::White, _) => (Ink::BLACK, Pen::Line(Ink::BLACK, 0.2)),
            (Colour::Red, Theme::Ink) => (Ink::RED, Pen::Line(Ink::RED, 1.3)),
            (Colour::Red, Theme::Colour) => (Ink::RED, Pen::Edged(BLUSH, Ink::RED, 1.3)),
        };
        canvas.draw(pen, |path| path.rounded(frame, 1.5));
        let (inside, body) = (frame.inset(1.8), frame.inset(1.8).part(0.0, 4.0, 30.0, 22.0));
        let number = card.map(|card| format!("{} · ", card.id)).unwrap_or_default();
        canvas.subject = card.map(|card| format!("card {}", card.id)).unwrap_or_default();
        canvas.write(
            format!("{number}{colour}"),
            Label.at(7.5),
            ink,
            Area { height: 3.6, ..inside },
        );
        match card.filter(|card| !card.text.is_empty()) {
            Some(card) => canvas.write(&card.text, Body.at(11.0).centred(), Ink::BLACK, body),
            None => canvas.draw(Pen::Line(Ink::SILVER, 0.12), |path| {
                [7.0, 14.0, 21.0].into_iter().for_each(|down| {
                    path.line((body.x, body.y + down), (body.right(), body.y + down))
                });
            }),
        }
        if let Some(name) = card.and_then(|card| card.origin.name()) {
            canvas.subject = format!("the name {name}");
            let foot = inside.part(0.0, 26.8, inside.width, 3.2);
            canvas.write(name.as_str(), Body.at(6.0).centred(), Ink::GREY, foot);
        }
    }

    fn back(&self, canvas: &mut Canvas<'_>, theme: Theme) {
        let ((colour, card), (x, y)) = (self.parts(), SQUARE.centre());
        if colour == Colour::Red {
            let line = if theme == Theme::Colour {
                canvas.draw(Pen::Fill(Ink::RED), |path| path.circle((x, y), 13.5));
                Ink::WHITE
            } else {
                Ink::RED
            };
            return sigil(&mut canvas.drawing, "Coven", Pen::Line(line, 0.18), (x, y), 12.0);
        }
        let Some(owner) = card.and_then(|card| card.origin.name()) else { return };
        canvas.subject = format!("the mark of {owner}");
        sigil(&mut canvas.drawing, owner.as_str(), Pen::Line(Ink::BLACK, 0.18), (x, y - 4.0), 10.0);
        let foot = SQUARE.part(4.0, 26.5, SQUARE.width - 8.0, 7.5);
        canvas.write(owner.as_str(), Title.at(9.0).centred(), Ink::BLACK, foot);
    }
}
