//! Tracing the outline of a shape.

use super::geometry::{Area, Spot, around};
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;
use tiny_skia::{Path, PathBuilder};

/// Where a Bézier curve's handles make it closest to a circle, as a share of the radius.
const HANDLE: f32 = 0.5523;

#[derive(Default)]
pub struct Outline(PathBuilder);

impl Outline {
    pub fn start(&mut self, (x, y): Spot) -> &mut Self {
        self.0.move_to(x, y);
        self
    }

    pub fn to(&mut self, (x, y): Spot) -> &mut Self {
        self.0.line_to(x, y);
        self
    }

    /// A curve to `end`, pulled toward `handle`.
    pub fn bend(&mut self, handle: Spot, end: Spot) -> &mut Self {
        self.0.quad_to(handle.0, handle.1, end.0, end.1);
        self
    }

    pub fn curve(&mut self, first: Spot, second: Spot, end: Spot) -> &mut Self {
        self.0.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
        self
    }

    pub fn close(&mut self) {
        self.0.close();
    }

    pub fn line(&mut self, from: Spot, to: Spot) {
        self.start(from).to(to);
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Spot>) {
        let mut corners = corners.into_iter();
        let Some(first) = corners.next() else { return };
        corners.fold(self.start(first), Self::to).close();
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
    pub fn arc(&mut self, centre: Spot, radius: f32, quarters: Range<u8>) -> &mut Self {
        for angle in quarters.map(|quarter| f32::from(quarter) * FRAC_PI_2) {
            let (from, to) =
                (around(centre, radius, angle), around(centre, radius, angle + FRAC_PI_2));
            let handle = radius * HANDLE;
            self.curve(around(from, handle, angle + FRAC_PI_2), around(to, handle, angle), to);
        }
        self
    }

    pub fn circle(&mut self, centre: Spot, radius: f32) {
        self.start(around(centre, radius, 0.0)).arc(centre, radius, 0..4).close();
    }

    pub fn ellipse(&mut self, (x, y): Spot, across: f32, down: f32) {
        if let Some(bounds) = tiny_skia::Rect::from_ltrb(x - across, y - down, x + across, y + down)
        {
            self.0.push_oval(bounds);
        }
    }

    pub fn rounded(&mut self, area: Area, radius: f32) {
        if radius == 0.0 {
            return self.rectangle(area);
        }
        let inner = area.inset(radius);
        self.start((area.right(), inner.y));
        for (quarter, centre) in (0..).zip([
            (inner.right(), inner.bottom()),
            (inner.x, inner.bottom()),
            (inner.x, inner.y),
            (inner.right(), inner.y),
        ]) {
            self.to(around(centre, radius, f32::from(quarter) * FRAC_PI_2));
            self.arc(centre, radius, quarter..quarter + 1);
        }
        self.close();
    }

    /// A rectangle with a round bite out of each corner, as an apothecary's label has.
    pub fn label(&mut self, area: Area, bite: f32) {
        let (outer, inner) = (area, area.inset(bite));
        self.start((inner.x, outer.y))
            .to((inner.right(), outer.y))
            .bend((inner.right(), inner.y), (outer.right(), inner.y))
            .to((outer.right(), inner.bottom()))
            .bend((inner.right(), inner.bottom()), (inner.right(), outer.bottom()))
            .to((inner.x, outer.bottom()))
            .bend((inner.x, inner.bottom()), (outer.x, inner.bottom()))
            .to((outer.x, inner.y))
            .bend((inner.x, inner.y), (inner.x, outer.y))
            .close();
    }

    /// A star of four points.
    pub fn sparkle(&mut self, centre: Spot, radius: f32) {
        let (x, y) = centre;
        self.start((x, y - radius));
        for point in [(x + radius, y), (x, y + radius), (x - radius, y), (x, y - radius)] {
            self.bend(centre, point);
        }
        self.close();
    }

    pub fn finish(self) -> Option<Path> {
        self.0.finish()
    }
}
