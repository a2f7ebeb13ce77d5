//! An Ingredient's picture: the thing itself, on a shelf, in a niche of a papered wall.

use super::Theme;
use super::chance::Chance;
use super::figures::{Figure, MOTIFS, Palette};
use super::motifs::Motifs;
use crate::print::draw::{Area, Colour, Drawing, Outline, Pen, Spot};

/// Duller than any type's colour, so that no Ingredient seems to have a type.
const WALLS: [u32; 12] = [
    0x8a4b3c, 0x9a7440, 0x74773f, 0x48705a, 0x3f6f78, 0x4a5a84, 0x6d5382, 0x8b4a62, 0x6f5a48,
    0x566168, 0x95603a, 0x5a7a6e,
];
/// What else stands on the shelf.
const NEIGHBOURS: [&str; 8] =
    ["bottle", "jar", "candle", "jug", "salt", "hourglass", "mushroom", "chalice"];
/// From one mark of the wallpaper to the next.
const PATTERN: f32 = 6.0;

#[derive(Clone, Copy)]
enum Niche {
    Round,
    Pointed,
    Gabled,
    Onion,
}

#[derive(Clone, Copy)]
enum Wallpaper {
    Stripes,
    Diamonds,
    Stars,
    Scales,
    Zigzag,
    Leaves,
}

pub struct Specimen<'a> {
    pub name: &'a str,
    pub theme: Theme,
    /// What is sure to show, and all that must be covered.
    pub view: Area,
    pub bounds: Area,
}

impl Specimen<'_> {
    pub fn wall(name: &str) -> Colour {
        Colour::hex(Chance::of(name).pick(WALLS))
    }

    /// The figure is left out if a designer's own, with transparent parts, will stand there.
    pub fn draw(&self, with_figure: bool) -> Drawing {
        let (mut drawing, mut chance) = (Drawing::default(), Chance::of(self.name));
        let (view, wall) = (self.view, Colour::hex(chance.pick(WALLS)));
        let motifs = Motifs::of_ingredient(self.name, &mut chance);
        let shape = chance.pick([Niche::Round, Niche::Pointed, Niche::Gabled, Niche::Onion]);
        let paper = chance.pick(Wallpaper::ALL);
        let (middle, shelf) = (view.centre().0, view.bottom() - 3.0);
        let height = shelf - view.y - 1.0;
        let width = (height * 0.95).min(36.0);
        let niche = Area::new(middle - width / 2.0, shelf - height, width, height);

        let palette = match self.theme {
            Theme::Ink => {
                drawing.draw(Pen::Line(Colour::GREY, 0.15), |path| {
                    shape.trace(path, niche);
                    path.line((view.x, shelf), (view.right(), shelf));
                });
                Palette::Ink
            }
            Theme::Colour => {
                drawing.fill(wall.darker(0.35), self.bounds);
                paper.draw(&mut drawing, wall.darker(0.14), middle, self.bounds);
                lit_niche(&mut drawing, shape, niche, wall);
                let board = Area { y: shelf, height: 10.0, ..self.bounds };
                drawing.fill(wall.darker(0.78), board);
                drawing.fill(Colour::hex(0xa9763f), Area { height: 1.1, ..board });
                Palette::Painted(wall)
            }
        };
        if !with_figure {
            return drawing;
        }
        let standing = |x: f32, side: f32| Area::square((x, shelf - side * 0.46), side);
        let (side, facing) = (width * 0.84, chance.side());
        motifs.main.inspect(|main| main.draw(&mut drawing, palette, standing(middle, side)));
        let beside = |towards: f32| standing(middle + towards * (width / 2.0 + 5.2), side * 0.36);
        motifs.lesser.inspect(|it| it.draw_facing(&mut drawing, palette, beside(facing), -facing));
        if self.theme == Theme::Colour {
            let shadow = Palette::Flat(wall.darker(0.78), wall);
            let free = [-facing].into_iter().chain(motifs.lesser.is_none().then_some(facing));
            for towards in free {
                let neighbour = Figure::named(&MOTIFS, chance.pick(NEIGHBOURS));
                neighbour.inspect(|it| it.draw(&mut drawing, shadow, beside(towards)));
            }
        }
        drawing
    }
}

fn lit_niche(drawing: &mut Drawing, shape: Niche, niche: Area, wall: Colour) {
    let glow = wall.lit_by(Colour::hex(0xa8925f));
    drawing.draw(Pen::Edged(wall, wall.darker(0.78), 1.6), |path| shape.trace(path, niche));
    drawing.draw(Pen::Line(Colour::GOLD, 0.4), |path| shape.trace(path, niche));
    for step in [1.0, 2.0, 3.0] {
        let by = step * niche.width * 0.055;
        let inner = niche.part(by, by * 1.2, niche.width - 2.0 * by, niche.height - by * 1.2);
        drawing.draw(Pen::Wash(wall.mix(glow, step / 3.0)), |path| shape.trace(path, inner));
    }
}

impl Niche {
    fn trace(self, path: &mut Outline, area: Area) {
        let at =
            |across: f32, down: f32| (area.x + across * area.width, area.y + down * area.width);
        path.start((area.x, area.bottom())).to(at(0.0, 0.5));
        match self {
            Self::Round => path.arc(at(0.5, 0.5), area.width / 2.0, 2..4),
            Self::Pointed => {
                path.bend(at(0.0, 0.14), at(0.5, -0.02)).bend(at(1.0, 0.14), at(1.0, 0.5))
            }
            Self::Gabled => {
                path.to(at(0.0, 0.24)).to(at(0.26, 0.0)).to(at(0.74, 0.0)).to(at(1.0, 0.24))
            }
            Self::Onion => path.curve(at(0.0, 0.08), at(0.4, 0.18), at(0.5, -0.03)).curve(
                at(0.6, 0.18),
                at(1.0, 0.08),
                at(1.0, 0.5),
            ),
        };
        path.to((area.right(), area.bottom())).close();
    }
}

impl Wallpaper {
    const ALL: [Self; 6] =
        [Self::Stripes, Self::Diamonds, Self::Stars, Self::Scales, Self::Zigzag, Self::Leaves];

    /// Evenly to either side of `middle`.
    fn draw(self, drawing: &mut Drawing, colour: Colour, middle: f32, bounds: Area) {
        let pen = match self {
            Self::Scales | Self::Zigzag => Pen::Line(colour, 0.5),
            _ => Pen::Wash(colour),
        };
        let (columns, rows) =
            ((bounds.width / PATTERN) as i16 / 2 + 1, (bounds.height / PATTERN) as i16 + 1);
        drawing.draw(pen, |path| {
            for (column, row) in
                (0..=rows).flat_map(|row| (-columns..=columns).map(move |column| (column, row)))
            {
                let spot =
                    (middle + f32::from(column) * PATTERN, bounds.y + f32::from(row) * PATTERN);
                self.mark(path, spot, (column + row) % 2 == 0);
            }
        });
    }

    fn mark(self, path: &mut Outline, (x, y): Spot, even: bool) {
        let half = PATTERN / 2.0;
        match self {
            Self::Stripes => path.rectangle(Area::new(x - 1.2, y, 2.4, PATTERN)),
            Self::Diamonds => {
                path.polygon([(x, y - half), (x + half, y), (x, y + half), (x - half, y)]);
            }
            Self::Stars => path.sparkle((x, y), if even { 2.6 } else { 1.2 }),
            Self::Scales => {
                for (x, y) in [(x, y), (x + half, y + half)] {
                    path.start((x + half, y)).arc((x, y), half, 0..2);
                }
            }
            Self::Zigzag => _ = path.start((x - half, y)).to((x, y + half)).to((x + half, y)),
            Self::Leaves => {
                let lean = if even { 1.8 } else { -1.8 };
                let (stalk, tip) = ((x - lean, y + 1.8), (x + lean, y - 1.8));
                path.start(stalk).bend((x - lean, y - 1.8), tip).bend((x + lean, y + 1.8), stalk);
                path.close();
            }
        }
    }
}
