//! Moons and sigils.

use super::Theme;
use super::chance::Chance;
use crate::card_game::Rarity;
use crate::print::draw::{Colour, Drawing, Outline, Pen, Spot, around};
use std::f32::consts::{FRAC_PI_2, TAU};

/// Stars that can be drawn in one stroke: so many points, joining every so-manyth.
const STARS: [(u8, u8); 8] = [(5, 2), (7, 2), (7, 3), (8, 3), (9, 2), (9, 4), (10, 3), (11, 4)];
/// How far out, at what angle and how large, as shares of the radius.
const CRATERS: [(f32, f32, f32); 4] =
    [(0.42, 3.9, 0.22), (0.5, 0.3, 0.14), (0.45, 1.9, 0.18), (0.55, 5.3, 0.09)];

/// So many steps round a circle of so many, from the top.
pub fn angle(step: u8, of: u8) -> f32 {
    f32::from(step) * TAU / f32::from(of) - FRAC_PI_2
}

/// A bright disc, a half-dark one, a dark one, or for a Common nothing at all.
pub fn moon(drawing: &mut Drawing, theme: Theme, rarity: Rarity, centre: Spot, radius: f32) {
    let (bright, crater, dark) = match theme {
        Theme::Ink => (Colour::WHITE, Colour::SILVER, Colour::BLACK),
        Theme::Colour => (Colour::CREAM, Colour::hex(0xd9c69c), Colour::NIGHT),
    };
    let rim = (radius * 0.09).max(0.15);
    let disc = |path: &mut Outline| path.circle(centre, radius);
    let craters = |path: &mut Outline| {
        for (far, angle, size) in CRATERS {
            path.circle(around(centre, radius * far, angle), radius * size);
        }
    };
    if rarity != Rarity::Common && theme == Theme::Colour {
        // So that a dark moon shows on a dark card.
        drawing.draw(Pen::Fill(bright), |path| path.circle(centre, radius + 1.6 * rim));
    }
    match rarity {
        Rarity::Unique => {
            let edge = if theme == Theme::Ink { dark } else { bright };
            drawing.draw(Pen::Edged(bright, edge, rim), disc);
            drawing.draw(Pen::Fill(crater), craters);
        }
        Rarity::Rare => {
            drawing.draw(Pen::Edged(bright, dark, rim), disc);
            drawing.draw(Pen::Fill(dark), |path| {
                path.start(around(centre, radius, FRAC_PI_2)).arc(centre, radius, 1..3).close();
            });
        }
        Rarity::Uncommon => {
            drawing.draw(Pen::Edged(dark, dark, rim), disc);
            drawing.draw(Pen::Fill(dark.mix(bright, 0.25)), craters);
        }
        Rarity::Common => {}
    }
}

/// A figure that follows from `name`, so that a card or a player can be known by it.
pub fn sigil(drawing: &mut Drawing, name: &str, pen: Pen, centre: Spot, radius: f32) {
    let mut chance = Chance::of(name);
    let (points, stride) = chance.pick(STARS);
    let (inner, heart) = (radius * 0.84, chance.below(3));
    drawing.draw(pen, |path| {
        path.circle(centre, radius);
        path.circle(centre, inner);
        path.polygon(
            (0..points).map(|at| around(centre, inner, angle(at * stride % points, points))),
        );
        (1..=heart).for_each(|ring| path.circle(centre, radius * 0.06 * ring as f32));
        for at in 0..points {
            let between = angle(at * 2 + 1, points * 2);
            match chance.below(3) {
                0 => path.circle(around(centre, radius * 0.92, between), radius * 0.04),
                1 => path.line(around(centre, inner, between), around(centre, radius, between)),
                _ => [-0.05, 0.05].into_iter().for_each(|by| {
                    path.line(
                        around(centre, inner, between + by),
                        around(centre, radius, between - by),
                    )
                }),
            }
        }
    });
}
