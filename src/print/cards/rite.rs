//! A Rite's face. Down its left edge runs a spine with all that a player needs from a fanned hand:
//! points, moon, types and name.

use super::layout::{BLED, CARD, FRAME, HORIZON, RITE_ART, SPINE};
use super::words::Face;
use crate::print::art::{Emblem, Scene, Theme, moon};
use crate::print::draw::Typeface::{Body, Label, Title};
use crate::print::draw::{Area, Canvas, Colour, Look, Pen, Text};

/// Of a Rite with no type.
const PLAIN: Colour = Colour::hex(0x4d5470);
const NAME_HEIGHT: f32 = 8.6;
const TYPES_HEIGHT: f32 = 5.0;
/// The middle of the spine, between the frame and the picture.
const MIDDLE: f32 = (FRAME.x + SPINE) / 2.0;
/// Where the first type's icon starts, how far apart they are, and how many have room.
const FIRST_ICON: f32 = 22.0;
const ICON_STEP: f32 = 9.6;
const MOST_ICONS: usize = 3;
const LEFT: f32 = SPINE + 2.0;
const WIDTH: f32 = FRAME.x + FRAME.width - 1.2 - LEFT;

pub fn draw(canvas: &mut Canvas<'_>, face: &Face<'_>) {
    let top = HORIZON + NAME_HEIGHT + TYPES_HEIGHT + 1.2;
    let words = face.fit_words(canvas, Area::between((LEFT, top), (LEFT + WIDTH, 80.6)));
    let horizon = HORIZON - words.rise;
    let own = face.types.first().map_or(PLAIN, |emblem| emblem.colour).at_most(0.5);
    let (name_colour, accent, quiet) = match face.theme {
        Theme::Ink => (Colour::BLACK, Colour::GREY, Colour::GREY),
        Theme::Colour => (Colour::CREAM, own, own.darker(0.45)),
    };

    let (shown, view) = match face.theme {
        Theme::Ink => (FRAME, FRAME),
        Theme::Colour => (BLED, CARD),
    };
    let beside_spine = |area: Area| Area::between((SPINE, area.y), (area.right(), horizon));
    let (bounds, view) = (beside_spine(shown), beside_spine(view));
    let (name, types) = (face.design.name, face.types.as_slice());
    let scene = Scene { name, types, plain: PLAIN, theme: face.theme, view, bounds };
    face.picture(canvas, RITE_ART, bounds, |with_figure| scene.draw(with_figure));
    match face.theme {
        Theme::Ink => rule_lines(canvas, horizon),
        Theme::Colour => paint_panels(canvas, own, horizon),
    }

    let line = Area::new(LEFT, horizon + 0.3, WIDTH, NAME_HEIGHT - 0.6);
    face.write_name(canvas, line, name_colour);
    type_line(canvas, face, Area::new(LEFT, horizon + NAME_HEIGHT, WIDTH, TYPES_HEIGHT));
    face.write_words(canvas, &words, accent);
    spine(canvas, face);
    face.write_footer(canvas, Area::new(LEFT, 82.0, WIDTH, 2.4), quiet);
}

fn rule_lines(canvas: &mut Canvas<'_>, horizon: f32) {
    canvas.draw(Pen::Line(Colour::GREY, 0.15), |path| {
        path.line((SPINE, FRAME.y), (SPINE, FRAME.bottom()));
        for y in [horizon, horizon + NAME_HEIGHT + TYPES_HEIGHT] {
            path.line((SPINE, y), (FRAME.right(), y));
        }
    });
    // Covers the picture's corner, outside the round one of the frame.
    canvas.draw(Pen::Stencil(Colour::WHITE), |path| {
        path.rectangle(FRAME.inset(-0.5));
        path.rounded(FRAME, 2.0);
    });
    canvas.draw(Pen::Line(Colour::BLACK, 0.22), |path| path.rounded(FRAME, 2.0));
}

/// The words are on a panel in a dark ground, whose edge forgives a crooked cut.
fn paint_panels(canvas: &mut Canvas<'_>, own: Colour, horizon: f32) {
    let ground = Area::between((SPINE, horizon - 0.1), (BLED.right(), BLED.bottom()));
    let panel =
        Area::between((SPINE, horizon + NAME_HEIGHT), (FRAME.right() + 0.6, FRAME.bottom() + 0.7));
    let drawing = &mut canvas.drawing;
    drawing.fill(own.darker(0.85), ground);
    drawing.fill(Colour::GOLD, panel.inset(-0.3));
    drawing.fill(Colour::CREAM, panel);
    drawing.fill(Colour::CREAM.mix(own, 0.13), Area { height: TYPES_HEIGHT, ..panel });
}

fn type_line(canvas: &mut Canvas<'_>, face: &Face<'_>, line: Area) {
    let colour = if face.theme == Theme::Ink { Colour::BLACK } else { Colour::NIGHT };
    let mut types = Text::default();
    for (at, emblem) in face.types.iter().enumerate() {
        let look = Look { colour: Some(emblem.text_colour(face.theme)), ..Look::default() };
        types.push(if at == 0 { "" } else { " / " }, Look::default());
        types.push(&emblem.name, look);
    }
    let rarity = canvas.fit(face.design.rarity.word(), Label.at(7.2).right(), line);
    canvas.place(&rarity, colour, (line.x, line.centre().1 - rarity.height / 2.0));
    let rest = Area { width: line.width - rarity.width - 1.5, ..line };
    canvas.write(types, Label.at(7.2), colour, rest);
}

/// The colour of the spine behind the icon of a type, and that of the icon.
fn spine_colours(theme: Theme, emblem: Option<&&Emblem>) -> (Colour, Colour) {
    let ground = emblem.map_or(PLAIN, |emblem| emblem.colour);
    match theme {
        Theme::Ink => (Colour::WHITE, Colour::BLACK),
        Theme::Colour => (ground, ground.contrasting()),
    }
}

fn spine(canvas: &mut Canvas<'_>, face: &Face<'_>) {
    let types = face.types.get(..MOST_ICONS).unwrap_or(&face.types);
    let (ground, head_colour) = spine_colours(face.theme, types.first());
    if face.theme == Theme::Colour {
        canvas.drawing.fill(ground, Area::between((BLED.x, BLED.y), (SPINE, BLED.bottom())));
    }
    // Lighter in black, to spare ink.
    let (side, typeface) = if face.theme == Theme::Ink { (5.6, Body) } else { (6.4, Title) };
    let mut top = FIRST_ICON;
    for (at, emblem) in types.iter().enumerate() {
        let (ground, colour) = spine_colours(face.theme, Some(emblem));
        if at > 0 && face.theme == Theme::Colour {
            ribbon(canvas, ground, top - 2.6);
        }
        emblem.draw(&mut canvas.drawing, colour, Area::square((MIDDLE, top + 3.2), side));
        top += ICON_STEP;
    }
    if face.theme == Theme::Colour {
        canvas.drawing.fill(Colour::GOLD, Area::new(SPINE - 0.2, BLED.y, 0.35, BLED.height));
    }
    let column = |top: f32, bottom: f32| Area::between((FRAME.x + 0.5, top), (SPINE - 0.5, bottom));
    let points = face.design.points.to_string();
    canvas.write(
        points,
        Title.at(21.0).centred(),
        head_colour,
        column(3.4, 12.6).part(0.4, 0.0, SPINE - FRAME.x - 1.8, 9.2),
    );
    moon(&mut canvas.drawing, face.theme, face.design.rarity, (MIDDLE, 16.4), 2.9);
    let (_, colour) = spine_colours(face.theme, types.last());
    canvas.write_upward(
        face.design.name,
        typeface.at(8.5).centred(),
        colour,
        column(top - 1.0, 80.0),
    );
}

/// A second type's colour, from a notch at `top` to the foot of the card.
fn ribbon(canvas: &mut Canvas<'_>, colour: Colour, top: f32) {
    let notch =
        [(BLED.x, top - 1.2), (FRAME.x, top - 0.2), (MIDDLE, top + 1.4), (SPINE, top - 0.2)];
    canvas.draw(Pen::Wash(colour), |path| {
        path.polygon(notch.into_iter().chain([(SPINE, BLED.bottom()), (BLED.x, BLED.bottom())]));
    });
    canvas.draw(Pen::Line(Colour::GOLD, 0.3), |path| {
        let [first, rest @ ..] = notch;
        rest.into_iter().fold(path.start(first), |path, spot| path.to(spot));
    });
}

pub fn pack_number(canvas: &mut Canvas<'_>, theme: Theme, types: &[&Emblem], pack: u32) {
    let (_, colour) = spine_colours(theme, types.iter().take(MOST_ICONS).next_back());
    let foot = Area::between((FRAME.x + 0.3, 79.8), (SPINE - 0.3, 84.6));
    canvas.subject = format!("the number of pack {pack}");
    let block = canvas.fit(format!("pack {pack}"), Label.at(5.5).centred(), foot);
    canvas.place(&block, colour, (foot.x, foot.bottom() - block.height - 0.2));
}
