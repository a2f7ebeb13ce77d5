//! Drawing on one page, in millimetres.

use super::geometry::Area;
use super::typeset::{Block, POINTS, Style, Typesetter};
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::paint::{Fill, LineJoin, Stroke};
use krilla::surface::Surface;
use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;
use std::rc::Rc;

pub type Spot = (f32, f32);

#[derive(Debug, Clone, Copy)]
pub enum Ink {
    Black,
    Grey,
    Pale,
    Red,
}

/// How a shape is drawn: filled, or as a line so wide.
#[derive(Debug, Clone, Copy)]
pub enum Pen {
    Fill(Ink),
    Line(Ink, f32),
}

pub struct Canvas<'a, 'p> {
    pub surface: &'a mut Surface<'p>,
    pub typesetter: &'a mut Typesetter,
    /// What is being drawn, to be named if its text is cut.
    pub subject: String,
    pub cut: &'a mut BTreeSet<String>,
}

impl Ink {
    fn paint(self) -> krilla::paint::Paint {
        match self {
            Self::Black => rgb::Color::new(0, 0, 0),
            Self::Grey => rgb::Color::new(110, 110, 110),
            Self::Pale => rgb::Color::new(228, 228, 228),
            Self::Red => rgb::Color::new(190, 25, 35),
        }
        .into()
    }
}

impl Canvas<'_, '_> {
    fn take(&mut self, pen: Pen) {
        let (fill, stroke) = match pen {
            Pen::Fill(ink) => (Some(Fill { paint: ink.paint(), ..Fill::default() }), None),
            Pen::Line(ink, width) => (
                None,
                Some(Stroke {
                    paint: ink.paint(),
                    width: width * POINTS,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                }),
            ),
        };
        self.surface.set_fill(fill);
        self.surface.set_stroke(stroke);
    }

    /// Draws all that `trace` outlines as one shape.
    pub fn draw(&mut self, pen: Pen, trace: impl FnOnce(&mut Outline)) {
        let mut outline = Outline(PathBuilder::new());
        trace(&mut outline);
        if let Some(path) = outline.0.finish() {
            self.take(pen);
            self.surface.draw_path(&path);
        }
    }

    pub fn fit(&mut self, text: &str, style: Style, area: Area) -> Rc<Block> {
        self.typesetter.fit(text, style, area.width, area.height)
    }

    pub fn place(&mut self, block: &Block, ink: Ink, (x, y): Spot) {
        if block.cut {
            self.cut.insert(self.subject.clone());
        }
        self.take(Pen::Fill(ink));
        for run in &block.runs {
            let start = Point::from_xy(x * POINTS + run.x, y * POINTS + run.y);
            self.surface.draw_glyphs(
                start,
                &run.glyphs,
                run.font.clone(),
                &block.text,
                block.size,
                false,
            );
        }
    }

    /// Midway between the top and the bottom of `area`.
    pub fn write(&mut self, text: &str, style: Style, ink: Ink, area: Area) {
        let block = self.fit(text, style, area);
        self.place(&block, ink, (area.x, area.y + (area.height - block.height) / 2.0));
    }

    /// As [`Self::write`], but reading upward.
    pub fn write_upward(&mut self, text: &str, style: Style, ink: Ink, area: Area) {
        self.surface.push_transform(&Transform::from_row(
            0.0,
            -1.0,
            1.0,
            0.0,
            area.x * POINTS,
            area.bottom() * POINTS,
        ));
        self.write(text, style, ink, Area::new(0.0, 0.0, area.height, area.width));
        self.surface.pop();
    }
}

pub struct Outline(PathBuilder);

/// The spot so far from `centre`, at `angle` clockwise from three o'clock.
pub fn around((x, y): Spot, radius: f32, angle: f32) -> Spot {
    (x + radius * angle.cos(), y + radius * angle.sin())
}

impl Outline {
    pub fn start(&mut self, (x, y): Spot) -> &mut Self {
        self.0.move_to(x * POINTS, y * POINTS);
        self
    }

    pub fn to(&mut self, (x, y): Spot) -> &mut Self {
        self.0.line_to(x * POINTS, y * POINTS);
        self
    }

    pub fn line(&mut self, from: Spot, to: Spot) {
        self.start(from).to(to);
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Spot>) {
        for (at, corner) in corners.into_iter().enumerate() {
            if at == 0 {
                self.start(corner)
            } else {
                self.to(corner)
            };
        }
        self.0.close();
    }

    pub fn rectangle(&mut self, area: Area) {
        self.polygon([
            (area.x, area.y),
            (area.right(), area.y),
            (area.right(), area.bottom()),
            (area.x, area.bottom()),
        ]);
    }

    /// Goes on clockwise through `quarters` of a circle, counted from three o'clock.
    pub fn arc(&mut self, centre: Spot, radius: f32, quarters: std::ops::Range<u8>) -> &mut Self {
        // Where a Bézier curve's handles make it closest to a circle.
        let handle = radius * 0.5523;
        for angle in quarters.map(|quarter| f32::from(quarter) * FRAC_PI_2) {
            let (from, to) =
                (around(centre, radius, angle), around(centre, radius, angle + FRAC_PI_2));
            let [a, b, c] =
                [around(from, handle, angle + FRAC_PI_2), around(to, handle, angle), to]
                    .map(|(x, y)| (x * POINTS, y * POINTS));
            self.0.cubic_to(a.0, a.1, b.0, b.1, c.0, c.1);
        }
        self
    }

    pub fn close(&mut self) {
        self.0.close();
    }

    pub fn circle(&mut self, centre: Spot, radius: f32) {
        self.start(around(centre, radius, 0.0)).arc(centre, radius, 0..4).close();
    }

    pub fn rounded(&mut self, area: Area, radius: f32) {
        let inner = area.inset(radius);
        self.start((area.right(), inner.y));
        for (quarter, centre) in (0..).zip([
            (inner.right(), inner.bottom()),
            (inner.x, inner.bottom()),
            (inner.x, inner.y),
            (inner.right(), inner.y),
        ]) {
            self.to(around(centre, radius, f32::from(quarter) * FRAC_PI_2)).arc(
                centre,
                radius,
                quarter..quarter + 1,
            );
        }
        self.close();
    }
}
