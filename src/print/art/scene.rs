//! A Rite's picture: what its name mentions, in a night landscape of its types' colours.

use super::Theme;
use super::chance::Chance;
use super::emblems::Emblem;
use super::figures::{Figure, Palette, SCENERY};
use super::motifs::Motifs;
use super::ornament::{angle, sigil};
use crate::print::draw::{Area, Colour, Drawing, Outline, Pen, Spot, around};
use std::f32::consts::TAU;

/// The sky far from the light, whatever its colour.
const DUSK: Colour = Colour::hex(0x1c1638);
/// The bands in which the light fades into the night.
const BANDS: u8 = 6;

/// What stands on the far hill, and what grows in front.
#[derive(Clone, Copy)]
struct Country {
    far: &'static [&'static str],
    near: &'static str,
    flying: &'static str,
}

const VILLAGE: Country = Country {
    far: &["cottage", "gable", "cottage", "gable", "oak"],
    near: "grass",
    flying: "bird",
};
const PARISH: Country =
    Country { far: &["steeple", "poplar", "cottage", "gable"], near: "fern", flying: "bat" };
const PINES: Country = Country { far: &["pine"], near: "fern", flying: "bird" };
const FIELDS: Country = Country { far: &["oak", "poplar", "oak"], near: "grass", flying: "bird" };
const WASTE: Country = Country { far: &["bare", "bare", "menhir"], near: "bramble", flying: "bat" };
const GRAVES: Country =
    Country { far: &["headstone", "cross", "bare"], near: "bramble", flying: "bat" };
const STONES: Country =
    Country { far: &["menhir", "dolmen", "menhir"], near: "grass", flying: "bird" };
const SHORE: Country = Country { far: &["sail"], near: "reeds", flying: "bird" };

fn countries(icon: &str) -> [Country; 3] {
    match icon {
        "flame" | "key" => [VILLAGE, VILLAGE, PARISH],
        "spool" | "sun" | "feather" => [FIELDS, VILLAGE, PARISH],
        "bell" | "crown" => [PARISH, PARISH, GRAVES],
        "leaf" => [PINES, FIELDS, PINES],
        "thorn" | "drop" => [WASTE, WASTE, GRAVES],
        "skull" => [GRAVES, GRAVES, WASTE],
        "wave" => [SHORE; 3],
        _ => [STONES, PINES, PARISH],
    }
}

/// The shape of the light behind the figure.
#[derive(Clone, Copy, PartialEq)]
enum Halo {
    Rays,
    Petals,
    Lozenge,
    Burst,
    Sigil,
}

pub struct Scene<'a> {
    pub name: &'a str,
    pub types: &'a [&'a Emblem],
    /// The colour of a Rite that has no type.
    pub plain: Colour,
    pub theme: Theme,
    /// What is sure to show, and all that must be covered.
    pub view: Area,
    pub bounds: Area,
}

impl Scene<'_> {
    /// The figure is left out if a designer's own, with transparent parts, will stand there.
    pub fn draw(&self, with_figure: bool) -> Drawing {
        let (mut drawing, mut chance) = (Drawing::default(), Chance::of(self.name));
        let view = self.view;
        let country = chance.pick(countries(self.types.first().map_or("", |it| it.icon.name)));
        let (motifs, facing) = (Motifs::of_rite(self.name, &mut chance), chance.side());
        let side = (view.height * 0.74).min(view.width * 0.64);
        let aside = if motifs.lesser.is_some() { -facing * side * 0.12 } else { 0.0 };
        let centre = (view.centre().0 + aside, view.bottom() - view.height * 0.1 - side / 2.0);

        let halo = chance.pick([Halo::Rays, Halo::Petals, Halo::Lozenge, Halo::Burst, Halo::Sigil]);
        match self.theme {
            Theme::Colour => self.sky(&mut drawing, halo, centre, side * 0.52, &mut chance),
            Theme::Ink => self.lined_sky(&mut drawing, halo, centre, side * 0.56, &mut chance),
        }
        self.stars(&mut drawing, country, centre, side * 0.66, &mut chance);
        self.land(&mut drawing, country, &mut chance);
        let palette = match self.theme {
            Theme::Ink => Palette::Ink,
            Theme::Colour => Palette::Painted(self.colour(0)),
        };
        if let Some(figure) = motifs.lesser.filter(|_| with_figure) {
            let spot = (centre.0 + facing * side * 0.64, centre.1 + side * 0.37);
            figure.draw_facing(&mut drawing, palette, Area::square(spot, side * 0.38), -facing);
        }
        if let Some(figure) = motifs.main.filter(|_| with_figure) {
            figure.draw_facing(&mut drawing, palette, Area::square(centre, side), facing);
        }
        drawing
    }

    /// Of the first type, or of the second.
    fn colour(&self, of: usize) -> Colour {
        self.types.get(of).or(self.types.first()).map_or(self.plain, |it| it.colour).at_most(0.5)
    }

    /// The light is of the first type's colour, and fades to a night of the second's.
    fn light(&self, faded: f32) -> Colour {
        let own = self.colour(0);
        let glow = own.lit_by(own.mix(Colour::hex(0xb89a70), 0.55));
        match faded {
            ..0.4 => glow.mix(own, faded / 0.4),
            _ => own.mix(self.colour(1).mix(DUSK, 0.7), (faded - 0.4) / 0.6),
        }
    }

    fn sky(&self, sky: &mut Drawing, halo: Halo, centre: Spot, radius: f32, chance: &mut Chance) {
        sky.fill(self.light(1.0), self.bounds);
        let points = chance.pick([10, 12, 14, 16]);
        for band in (0..BANDS).rev() {
            let faded = f32::from(band) / f32::from(BANDS);
            let reach = radius * (0.8 + f32::from(band) * 0.25);
            sky.draw(Pen::Wash(self.light(faded)), |path| {
                halo.trace(path, centre, reach, points, band % 2);
            });
            if halo == Halo::Rays {
                let brighter = self.light(faded - 0.7 / f32::from(BANDS));
                sky.draw(Pen::Wash(brighter), |path| rays(path, centre, reach, points));
            }
        }
        let line = self.light(0.0).mix(Colour::CREAM, 0.45);
        if halo == Halo::Sigil {
            sigil(sky, self.name, Pen::Line(line, 0.2), centre, radius * 1.25);
        }
    }

    fn lined_sky(&self, sky: &mut Drawing, halo: Halo, at: Spot, radius: f32, chance: &mut Chance) {
        let (pen, points) = (Pen::Line(Colour::GREY, 0.12), chance.pick([10, 12, 14, 16]));
        match halo {
            Halo::Rays | Halo::Sigil => sky.draw(pen, |path| {
                for ray in 0..points * 2 {
                    let (turn, end) = (angle(ray, points * 2), 1.15 + f32::from(ray % 2) * 0.2);
                    path.line(around(at, radius * 0.95, turn), around(at, radius * end, turn));
                }
            }),
            _ => sky.draw(pen, |path| halo.trace(path, at, radius, points, 0)),
        }
    }

    /// Only in the sky, and no nearer to `centre` than `clear`.
    fn stars(
        &self,
        sky: &mut Drawing,
        land: Country,
        centre: Spot,
        clear: f32,
        chance: &mut Chance,
    ) {
        let (view, ink) = (self.view, self.theme == Theme::Ink);
        let mut spots: Vec<Spot> = Vec::new();
        for _ in 0..if ink { 14 } else { 60 } {
            let (x, y) = (chance.between(0.03, 0.97), chance.between(0.04, 0.6));
            let spot = (view.x + x * view.width, view.y + y * view.height);
            let far_from = |other: Spot, by| (spot.0 - other.0).hypot(spot.1 - other.1) > by;
            if far_from(centre, clear) && spots.iter().all(|other| far_from(*other, 3.6)) {
                spots.push(spot);
            }
        }
        let (starlight, shadow) =
            if ink { (Colour::GREY, Colour::GREY) } else { (Colour::CREAM, Colour::NIGHT) };
        let flock = chance.below(3);
        if let Some(flying) = Figure::named(&SCENERY, land.flying) {
            for spot in spots.iter().take(flock) {
                let square = Area::square(*spot, chance.between(3.4, 5.2));
                flying.draw(sky, Palette::Flat(shadow, shadow), square);
            }
        }
        sky.draw(Pen::Fill(starlight), |path| {
            for (at, spot) in spots.iter().skip(flock).enumerate() {
                let radius = if at < 4 { (0.8, 1.5) } else { (0.3, 0.55) };
                path.sparkle(*spot, chance.between(radius.0, radius.1));
            }
        });
    }

    fn land(&self, land: &mut Drawing, country: Country, chance: &mut Chance) {
        let (view, own) = (self.view, self.colour(0));
        let sea = country.near == SHORE.near;
        let mut hill = |height: f32| Hill::new(view.bottom() - view.height * height, sea, chance);
        let (far, middle, near) = (hill(0.25), hill(0.15), hill(0.05));
        let ink = self.theme == Theme::Ink;
        let (silhouette, ground) = match self.theme {
            Theme::Ink => (
                Palette::Flat(Colour::hex(0xd4d4d4), Colour::WHITE),
                Pen::Edged(Colour::WHITE, Colour::GREY, 0.15),
            ),
            Theme::Colour => {
                (Palette::Flat(own.darker(0.6), Colour::GOLD), Pen::Fill(own.darker(0.6)))
            }
        };
        let hill = if ink { &middle } else { &far };
        let places: &[f32] =
            if ink || sea { &[0.08, 0.92] } else { &[0.02, 0.13, 0.24, 0.77, 0.88, 0.99] };
        for across in places {
            let x = view.x + view.width * across + chance.between(-1.2, 1.2);
            let side = view.height * chance.between(0.15, 0.25);
            let figure = chance.choose(country.far).and_then(|name| Figure::named(&SCENERY, name));
            let square = Area::square((x, hill.top(x) - side * 0.44), side);
            figure.inspect(|figure| figure.draw_facing(land, silhouette, square, chance.side()));
        }
        land.draw(ground, |path| hill.trace(path, self.bounds));
        if ink {
            return;
        }
        land.draw(Pen::Wash(own.darker(0.72)), |path| middle.trace(path, self.bounds));
        let darkest = own.darker(0.85);
        land.draw(Pen::Wash(darkest), |path| near.trace(path, self.bounds));
        for (across, facing) in [(0.04, 1.0), (0.96, -1.0)] {
            let (x, side) = (view.x + view.width * across, view.height * chance.between(0.2, 0.32));
            let square = Area::square((x, near.top(x) - side * 0.42), side);
            let (figure, palette) =
                (Figure::named(&SCENERY, country.near), Palette::Flat(darkest, darkest));
            figure.inspect(|figure| figure.draw_facing(land, palette, square, facing));
        }
    }
}

impl Halo {
    /// Every other band is `turned` by half a point.
    fn trace(self, path: &mut Outline, centre: Spot, radius: f32, points: u8, turned: u8) {
        let at = |step: u8, reach: f32| around(centre, radius * reach, angle(step, points * 2));
        match self {
            Self::Rays | Self::Sigil => path.circle(centre, radius),
            Self::Lozenge => {
                path.polygon((0..4).map(|corner| around(centre, radius * 1.25, angle(corner, 4))));
            }
            Self::Burst => path.polygon(
                (0..points * 2)
                    .map(|step| at(step + turned, if step % 2 == 0 { 1.14 } else { 0.94 })),
            ),
            Self::Petals => {
                path.start(at(turned, 0.97));
                for step in (0..points).map(|petal| petal * 2 + turned) {
                    path.bend(at(step + 1, 1.2), at(step + 2, 0.97));
                }
                path.close();
            }
        }
    }
}

fn rays(path: &mut Outline, centre: Spot, radius: f32, count: u8) {
    for ray in 0..count {
        let edge = |step: u8| around(centre, radius, angle(ray * 2 + step, count * 2));
        path.polygon([centre, edge(0), edge(1)]);
    }
}

/// A rolling line of land, or of waves.
struct Hill {
    level: f32,
    rise: f32,
    length: f32,
    start: f32,
}

impl Hill {
    fn new(level: f32, sea: bool, chance: &mut Chance) -> Self {
        let (rise, length) =
            if sea { (0.45, 9.0) } else { (chance.between(0.8, 1.9), chance.between(36.0, 70.0)) };
        Self { level, rise, length, start: chance.between(0.0, length) }
    }

    fn top(&self, x: f32) -> f32 {
        self.level + self.rise * ((x - self.start) * TAU / self.length).sin()
    }

    fn trace(&self, path: &mut Outline, bounds: Area) {
        // From crest to trough, each as one curve.
        let (half, floor) = (self.length / 2.0, bounds.bottom() + 1.0);
        let crests_back = ((self.start + half / 2.0 - bounds.x) / half).ceil();
        let mut x = self.start + half / 2.0 - crests_back * half;
        path.start((x, floor)).to((x, self.top(x)));
        while x < bounds.right() {
            let (from, to) = (self.top(x), self.top(x + half));
            path.curve((x + half * 0.36, from), (x + half * 0.64, to), (x + half, to));
            x += half;
        }
        path.to((x, floor)).close();
    }
}
