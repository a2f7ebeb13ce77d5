//! The backs: one for all Rites, and one for all Ingredients.

use super::design::Kind;
use super::layout::{BLED, CARD};
use crate::print::art::{Figure, MOTIFS, Palette, Theme, angle, sigil};
use crate::print::draw::Typeface::{Label, Title};
use crate::print::draw::{Area, Canvas, Colour, Drawing, Pen, Picture, around};
use std::sync::Arc;

/// None has a frame, which would show a printer's drift.
pub fn draw(canvas: &mut Canvas<'_>, theme: Theme, kind: Kind, own: Option<&Arc<Picture>>) {
    let spaced: String =
        kind.word().to_uppercase().chars().flat_map(|c| [' ', c]).skip(1).collect();
    let foot = CARD.part(0.0, 71.0, CARD.width, 7.0);
    if let Some(picture) = own {
        canvas.drawing.picture(picture, BLED);
        if kind == Kind::Ingredient {
            let plate = Pen::Edged(Colour::CREAM, Colour::NIGHT, 0.3);
            canvas.draw(plate, |path| path.label(foot.part(12.0, 0.0, 39.0, 7.0), 1.5));
            canvas.write(spaced, Label.at(8.0).centred(), Colour::NIGHT, foot);
        }
        return;
    }
    let ground = Colour::hex(if kind == Kind::Rite { 0x3d3478 } else { 0x27604f });
    let (line, palette) = match theme {
        Theme::Ink => (Colour::BLACK, Palette::Ink),
        Theme::Colour => {
            night(&mut canvas.drawing, ground);
            (Colour::GOLD, Palette::Painted(ground))
        }
    };
    let centre = CARD.centre();
    let motif = if kind == Kind::Rite {
        sigil(&mut canvas.drawing, "Coven", Pen::Line(line, 0.2), centre, 20.0);
        "hand"
    } else {
        canvas.draw(Pen::Line(line, 0.2), |path| path.circle(centre, 20.0));
        "cauldron"
    };
    let square = Area::square((centre.0, centre.1 - 0.8), 27.0);
    Figure::named(&MOTIFS, motif).inspect(|it| it.draw(&mut canvas.drawing, palette, square));
    canvas.write("COVEN", Title.at(22.0).centred(), line, CARD.part(0.0, 8.0, CARD.width, 11.0));
    canvas.write(spaced, Label.at(8.0).centred(), line, foot);
}

/// Rings of light, and of stars.
fn night(drawing: &mut Drawing, ground: Colour) {
    let centre = CARD.centre();
    drawing.fill(ground.darker(0.8), BLED);
    for (radius, dark) in [(46.0, 0.7), (39.0, 0.6), (32.0, 0.48), (26.0, 0.32), (20.0, 0.05)] {
        drawing.draw(Pen::Fill(ground.darker(dark)), |path| path.circle(centre, radius));
    }
    drawing.draw(Pen::Fill(Colour::CREAM), |path| {
        for step in 0..36 {
            let radius = if step % 3 == 0 { 1.3 } else { 0.5 };
            path.sparkle(around(centre, 23.0, angle(step, 36)), radius);
        }
        for (across, down, radius) in
            [(25.0, 37.0, 1.8), (22.0, 24.0, 1.0), (27.0, 29.0, 0.6), (17.0, 39.0, 0.6)]
        {
            for (right, below) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                path.sparkle((centre.0 + right * across, centre.1 + below * down), radius);
            }
        }
    });
}
