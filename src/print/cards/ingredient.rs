//! An Ingredient's face. It lies on the table, so it has no spine: a picture over a label.

use super::layout::{BLED, FRAME, HORIZON, INGREDIENT_ART};
use super::words::Face;
use crate::card_game::Rarity;
use crate::print::art::{Specimen, Theme, moon};
use crate::print::draw::Typeface::Label;
use crate::print::draw::{Area, Canvas, Colour, Outline, Pen};

const NAME_HEIGHT: f32 = 8.4;
const KIND_HEIGHT: f32 = 4.4;
const LABEL_FOOT: f32 = 81.2;

pub fn draw(canvas: &mut Canvas<'_>, face: &Face<'_>) {
    let (left, right) = (FRAME.x + 3.5, FRAME.right() - 3.5);
    let top = HORIZON + 1.0 + NAME_HEIGHT + KIND_HEIGHT + 0.8;
    let words = face.fit_words(canvas, Area::between((left, top), (right, LABEL_FOOT - 1.4)));
    let (horizon, name) = (HORIZON - words.rise, face.design.name);
    let wall = Specimen::wall(name);

    let above = |area: Area| Area { height: horizon - area.y, ..area };
    let bounds = above(if face.theme == Theme::Ink { FRAME } else { BLED });
    let specimen = Specimen { name, theme: face.theme, view: above(FRAME), bounds };
    face.picture(canvas, INGREDIENT_ART, bounds, |with_figure| specimen.draw(with_figure));
    let band = Area::new(FRAME.x, horizon + 1.0 + NAME_HEIGHT, FRAME.width, KIND_HEIGHT);
    let (text, on_band, accent, quiet) = match face.theme {
        Theme::Ink => {
            heavy_frame(canvas, band);
            (Colour::BLACK, Colour::BLACK, Colour::GREY, Colour::GREY)
        }
        Theme::Colour => {
            label(canvas, wall, horizon, LABEL_FOOT - face.artist_line(), band);
            (Colour::NIGHT, Colour::CREAM, wall, Colour::CREAM.mix(wall, 0.25))
        }
    };
    corner_moon(canvas, face, wall);
    let line = Area::between((left, horizon + 1.3), (right, band.y - 0.2));
    face.write_name(canvas, line, text);
    let kind = format!("{} Ingredient", face.design.rarity);
    canvas.write(kind, Label.at(7.2).centred(), on_band, band);
    face.write_words(canvas, &words, accent);
    face.write_footer(canvas, Area::between((left, 81.8), (right, 84.2)), quiet);
}

/// With cut corners and a shaded band, as unlike a Rite as black and white allow.
fn heavy_frame(canvas: &mut Canvas<'_>, band: Area) {
    let trace = |path: &mut Outline| path.label(FRAME, 2.6);
    canvas.drawing.fill(Colour::PALE, band);
    canvas.draw(Pen::Stencil(Colour::WHITE), |path| {
        path.rectangle(FRAME.inset(-0.5));
        trace(path);
    });
    canvas.draw(Pen::Line(Colour::BLACK, 0.55), trace);
}

fn label(canvas: &mut Canvas<'_>, wall: Colour, top: f32, bottom: f32, band: Area) {
    let label = Area::between((FRAME.x + 0.5, top + 0.4), (FRAME.right() - 0.5, bottom));
    canvas
        .drawing
        .fill(wall.darker(0.78), Area::between((BLED.x, top - 0.1), (BLED.right(), BLED.bottom())));
    canvas.draw(Pen::Fill(Colour::CREAM), |path| path.label(label, 2.4));
    canvas.draw(Pen::Line(wall, 0.18), |path| path.label(label.inset(0.8), 2.2));
    let (left, right, middle) = (band.x + 7.0, band.right() - 7.0, band.centre().1);
    canvas.draw(Pen::Fill(wall.darker(0.3)), |path| {
        path.polygon([
            (left, band.y),
            (right, band.y),
            (right - 1.8, middle),
            (right, band.bottom()),
            (left, band.bottom()),
            (left + 1.8, middle),
        ]);
    });
}

/// On a plate of its own, so that it shows against any art.
fn corner_moon(canvas: &mut Canvas<'_>, face: &Face<'_>, wall: Colour) {
    let centre = (FRAME.x + 5.6, FRAME.y + 5.6);
    if face.design.rarity != Rarity::Common {
        let plate = if face.theme == Theme::Ink { Colour::WHITE } else { wall.darker(0.78) };
        canvas.draw(Pen::Fill(plate), |path| path.circle(centre, 4.7));
    }
    moon(&mut canvas.drawing, face.theme, face.design.rarity, centre, 3.4);
}
