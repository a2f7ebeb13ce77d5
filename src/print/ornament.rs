//! The drawings: moons, sigils and the cauldron. All are lines, to spare ink.

use super::canvas::{Canvas, Ink, Pen, Spot, around};
use super::geometry::Area;
use crate::card_game::Rarity;
use crate::dice::Key;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Stars that can be drawn in one stroke: so many points, joining every so-manyth.
const STARS: [(u8, u8); 8] = [(5, 2), (7, 2), (7, 3), (8, 3), (9, 2), (9, 4), (10, 3), (11, 4)];

fn angle(step: u8, of: u8) -> f32 {
    f32::from(step) * TAU / f32::from(of) - FRAC_PI_2
}

impl Canvas<'_, '_> {
    /// A bright disc, a half-dark one, a dark one, or the dots where one would be.
    pub fn moon(&mut self, rarity: Rarity, centre: Spot, radius: f32) {
        let line = Pen::Line(Ink::Black, (radius * 0.09).max(0.15));
        match rarity {
            Rarity::Unique => {
                let craters =
                    [(0.42, 3.9, 0.2), (0.5, 0.3, 0.13), (0.45, 1.9, 0.17), (0.55, 5.3, 0.09)];
                self.draw(Pen::Fill(Ink::Pale), |path| {
                    for (far, angle, size) in craters {
                        path.circle(around(centre, radius * far, angle), radius * size);
                    }
                });
                self.draw(line, |path| path.circle(centre, radius));
            }
            Rarity::Rare => {
                self.draw(Pen::Fill(Ink::Black), |path| {
                    path.start(around(centre, radius, FRAC_PI_2)).arc(centre, radius, 1..3).close()
                });
                self.draw(line, |path| path.circle(centre, radius));
            }
            Rarity::Uncommon => {
                self.draw(Pen::Fill(Ink::Black), |path| path.circle(centre, radius))
            }
            Rarity::Common => self.draw(line, |path| {
                (0..12).for_each(|dash| {
                    path.line(
                        around(centre, radius, angle(dash * 3, 36)),
                        around(centre, radius, angle(dash * 3 + 1, 36)),
                    )
                });
            }),
        }
    }

    /// A figure that follows from `name`, so that a card or a player can be known by it.
    pub fn sigil(&mut self, name: &str, ink: Ink, centre: Spot, radius: f32) {
        let mut stream = Key::new(name).stream(0);
        let (points, stride) = stream.choose(&STARS).copied().unwrap_or((5, 2));
        let (inner, heart) = (radius * 0.84, stream.below(3));
        self.draw(Pen::Line(ink, 0.18), |path| {
            path.circle(centre, radius);
            path.circle(centre, inner);
            path.polygon(
                (0..points).map(|at| around(centre, inner, angle(at * stride % points, points))),
            );
            (1..=heart).for_each(|ring| path.circle(centre, radius * 0.06 * ring as f32));
            for at in 0..points {
                let between = angle(at * 2 + 1, points * 2);
                match stream.below(3) {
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

    pub fn cauldron(&mut self, ink: Ink, (x, y): Spot, radius: f32) {
        let (size, belly) = (radius * 0.68, (x, y + radius * 0.22));
        let rim = Area::new(x - size * 0.92, belly.1 - size * 0.8, size * 1.84, size * 0.2);
        self.draw(Pen::Line(ink, 0.35), |path| {
            // From under one end of the rim, round the bottom, to the other.
            path.start(around(belly, size, -0.64));
            (1..=40).for_each(|step| {
                _ = path.to(around(belly, size, -0.64 + step as f32 * (PI + 1.28) / 40.0))
            });
            path.rounded(rim, size * 0.1);
            for side in [-1.0, 1.0] {
                path.line(
                    around(belly, size, FRAC_PI_2 + side * 0.6),
                    around(belly, size * 1.32, FRAC_PI_2 + side * 0.6),
                );
                path.circle((x + side * size * 1.1, belly.1 - size * 0.3), size * 0.14);
            }
            for (across, up, bubble) in
                [(-0.35, 0.2, 0.12), (0.28, 0.28, 0.17), (-0.08, 0.6, 0.1), (0.3, 0.8, 0.06)]
            {
                path.circle((x + across * size, rim.y - up * size), bubble * size);
            }
        });
    }
}
