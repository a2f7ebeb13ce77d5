//! The drawings in `figures/`: icons, scenery, and the things that cards' names mention.
//!
//! A figure fills a square of 100. It begins with `= name: other words for it`, and each line after
//! that is a layer: a [`Role`], perhaps `twin` (also its mirror image) or `around N x y` (so many,
//! turned about that spot), and shapes as `notation` reads them.

use super::notation;
use crate::print::draw::{Area, Colour, Drawing, Path, Pen, Transform};
use std::sync::{LazyLock, OnceLock};

pub static ICONS: LazyLock<Vec<Figure>> = LazyLock::new(|| read(&[ICON_FILE]));
pub static SCENERY: LazyLock<Vec<Figure>> = LazyLock::new(|| read(&[SCENERY_FILE]));
pub static MOTIFS: LazyLock<Vec<Figure>> = LazyLock::new(|| read(&MOTIF_FILES));

const ICON_FILE: &str = include_str!("figures/icons.txt");
const SCENERY_FILE: &str = include_str!("figures/scenery.txt");
const MOTIF_FILES: [&str; 5] = [
    include_str!("figures/creatures.txt"),
    include_str!("figures/places.txt"),
    include_str!("figures/plants.txt"),
    include_str!("figures/things.txt"),
    include_str!("figures/tools.txt"),
];

pub struct Figure {
    pub name: &'static str,
    other_words: &'static str,
    /// Read when they are first drawn.
    layers: (&'static str, OnceLock<Vec<Layer>>),
}

struct Layer {
    role: Role,
    path: Path,
    copies: Vec<Transform>,
}

#[derive(Clone, Copy)]
enum Role {
    /// Filled and outlined.
    Body(Hue),
    /// A thick line of that hue, outlined.
    Cord(Hue),
    /// A shadow on a light body.
    Shade,
    Black,
    /// A thin line on a light body.
    Line,
    /// A thin line on a dark body, or against the sky.
    Glint,
    /// A silhouette, a thick line in one, and a lit window in one.
    Solid,
    Bar,
    Window,
}

#[derive(Clone, Copy)]
enum Hue {
    Light,
    Gold,
    Silver,
    Copper,
    Red,
    Green,
    Blue,
    /// Of the card's own colour.
    Tint,
    Dark,
}

#[derive(Clone, Copy)]
pub enum Palette {
    /// Black lines, with a little grey.
    Ink,
    /// With the card's own colour.
    Painted(Colour),
    /// A silhouette, with windows of the second colour.
    Flat(Colour, Colour),
}

fn read(files: &[&'static str]) -> Vec<Figure> {
    let figures = files.iter().flat_map(|file| file.split("\n= ").skip(1));
    figures.filter_map(Figure::read).collect()
}

impl Figure {
    fn read(text: &'static str) -> Option<Self> {
        let (heading, layers) = text.split_once('\n')?;
        let (name, other_words) = heading.split_once(':').unwrap_or((heading.trim(), ""));
        Some(Self { name, other_words, layers: (layers.trim(), OnceLock::new()) })
    }

    fn layers(&self) -> &[Layer] {
        let (lines, layers) = &self.layers;
        layers.get_or_init(|| lines.lines().filter_map(Layer::read).collect())
    }

    pub fn named(among: &'static [Self], name: &str) -> Option<&'static Self> {
        among.iter().find(|figure| figure.name == name)
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.other_words.split_whitespace())
    }

    pub fn draw(&self, drawing: &mut Drawing, palette: Palette, square: Area) {
        self.draw_facing(drawing, palette, square, 1.0);
    }

    /// Mirrored, if `facing` is -1.
    pub fn draw_facing(&self, drawing: &mut Drawing, palette: Palette, square: Area, facing: f32) {
        let scale = square.width / 100.0;
        let placed = Transform::from_translate(square.centre().0, square.y)
            .pre_scale(scale * facing, scale)
            .pre_translate(-50.0, 0.0);
        for Layer { role, path, copies } in self.layers() {
            for pen in palette.pens(*role, scale).into_iter().flatten() {
                copies.iter().for_each(|copy| drawing.shape(pen, path, placed.pre_concat(*copy)));
            }
        }
    }
}

impl Layer {
    fn read(line: &str) -> Option<Self> {
        let (words, shapes) = line.split_at(line.find(|c: char| c.is_ascii_uppercase())?);
        let words: Vec<&str> = words.split_whitespace().collect();
        let (role, repeat) = words.split_first()?;
        let copies = match repeat {
            [] => vec![Transform::identity()],
            ["twin"] => {
                vec![Transform::identity(), Transform::from_row(-1.0, 0.0, 0.0, 1.0, 100.0, 0.0)]
            }
            ["around", count, x, y] => {
                let (count, x, y) = (count.parse::<u8>().ok()?, x.parse().ok()?, y.parse().ok()?);
                let degrees = (0..count).map(|at| f32::from(at) * 360.0 / f32::from(count));
                degrees.map(|degrees| Transform::from_rotate_at(degrees, x, y)).collect()
            }
            _ => return None,
        };
        Some(Self { role: Role::read(role)?, path: notation::path(shapes)?, copies })
    }
}

impl Role {
    fn read(word: &str) -> Option<Self> {
        let hue = |word: &str| {
            Some(match word {
                "light" | "" => Hue::Light,
                "gold" => Hue::Gold,
                "silver" => Hue::Silver,
                "copper" => Hue::Copper,
                "red" => Hue::Red,
                "green" => Hue::Green,
                "blue" => Hue::Blue,
                "tint" => Hue::Tint,
                "dark" => Hue::Dark,
                _ => return None,
            })
        };
        Some(match word {
            "shade" => Self::Shade,
            "black" => Self::Black,
            "line" => Self::Line,
            "glint" => Self::Glint,
            "solid" => Self::Solid,
            "bar" => Self::Bar,
            "window" => Self::Window,
            _ => match word.strip_suffix("cord") {
                Some(colour) => Self::Cord(hue(colour)?),
                None => Self::Body(hue(word)?),
            },
        })
    }
}

impl Palette {
    fn body(self, hue: Hue) -> Colour {
        match (self, hue) {
            (Self::Flat(colour, _), _) => colour,
            (Self::Ink, Hue::Light | Hue::Gold | Hue::Silver) => Colour::WHITE,
            (Self::Ink, Hue::Dark) => Colour::hex(0xd0d0d0),
            (Self::Ink, _) => Colour::PALE,
            (Self::Painted(_), Hue::Light) => Colour::CREAM,
            (Self::Painted(_), Hue::Gold) => Colour::GOLD,
            (Self::Painted(_), Hue::Silver) => Colour::hex(0xb4b8c4),
            (Self::Painted(_), Hue::Copper) => Colour::hex(0xc9733a),
            (Self::Painted(_), Hue::Red) => Colour::hex(0xbf3a45),
            (Self::Painted(_), Hue::Green) => Colour::hex(0x55905a),
            (Self::Painted(_), Hue::Blue) => Colour::hex(0x3f86b8),
            (Self::Painted(own), Hue::Tint) => own.at_most(0.5).mix(Colour::CREAM, 0.1),
            (Self::Painted(own), Hue::Dark) => own.at_most(0.5).mix(Colour::hex(0x3b3750), 0.85),
        }
    }

    /// The strokes that draw a layer, when a unit of the figure is `scale` millimetres.
    fn pens(self, role: Role, scale: f32) -> [Option<Pen>; 2] {
        let (edge, bright, shade, window) = match self {
            Self::Ink => (Colour::BLACK, Colour::BLACK, Colour::PALE, Colour::WHITE),
            Self::Painted(_) => (Colour::NIGHT, Colour::CREAM, Colour::hex(0xe3d2ae), Colour::GOLD),
            Self::Flat(colour, window) => (colour, colour, colour, window),
        };
        let thin = (scale * if let Self::Ink = self { 0.62 } else { 1.15 }).max(0.13);
        let pen = match role {
            Role::Body(hue) => Pen::Edged(self.body(hue), edge, thin * 1.2),
            Role::Cord(hue) => {
                let outer = Pen::Line(edge, 3.2 * scale + thin * 2.2);
                return [Some(outer), Some(Pen::Line(self.body(hue), 3.2 * scale))];
            }
            Role::Shade => Pen::Fill(shade),
            Role::Black => Pen::Fill(edge),
            Role::Line => Pen::Line(edge, thin),
            Role::Glint => Pen::Line(bright, thin),
            Role::Solid => Pen::Stencil(edge),
            Role::Bar => Pen::Line(edge, 9.0 * scale),
            Role::Window => Pen::Fill(window),
        };
        [Some(pen), None]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_in_the_files_can_be_read() {
        for figure in ICONS.iter().chain(&*SCENERY).chain(&*MOTIFS) {
            for line in figure.layers.0.lines() {
                assert!(Layer::read(line).is_some(), "{}: {line}", figure.name);
            }
        }
    }
}
