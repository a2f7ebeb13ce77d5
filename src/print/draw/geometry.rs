//! Paper, and where things go on it. Lengths are millimetres from the top left corner.

/// Points in a millimetre.
pub const POINTS: f32 = 72.0 / 25.4;
pub const INCH: f32 = 25.4;

pub type Spot = (f32, f32);

#[derive(Debug, Clone, Copy)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// Cells of one size that touch, so that one cut serves two.
#[derive(Debug, Clone, Copy)]
pub struct Lattice {
    pub columns: usize,
    pub rows: usize,
    pub width: f32,
    pub height: f32,
}

impl Paper {
    pub fn area(self) -> Area {
        match self {
            Self::A4 => Area::new(0.0, 0.0, 210.0, 297.0),
            Self::Letter => Area::new(0.0, 0.0, 215.9, 279.4),
        }
    }
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn between((left, top): Spot, (right, bottom): Spot) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    pub fn square((x, y): Spot, side: f32) -> Self {
        Self::new(x - side / 2.0, y - side / 2.0, side, side)
    }

    /// A part of this area, measured from its own corner.
    pub fn part(self, x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(self.x + x, self.y + y, width, height)
    }

    /// The smallest area of this one's shape that covers `other`, about the same centre.
    pub fn covering(self, other: Self) -> Self {
        let ((x, y), scale) =
            (other.centre(), (other.width / self.width).max(other.height / self.height));
        let (width, height) = (self.width * scale, self.height * scale);
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    pub fn inset(self, by: f32) -> Self {
        self.part(by, by, self.width - 2.0 * by, self.height - 2.0 * by)
    }

    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn centre(self) -> Spot {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }
}

/// The spot so far from a centre, at `angle` clockwise from three o'clock.
pub fn around((x, y): Spot, radius: f32, angle: f32) -> Spot {
    (x + radius * angle.cos(), y + radius * angle.sin())
}

impl Lattice {
    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    /// Centred, which is what makes a back fall on its front.
    pub fn on(self, paper: Paper) -> Area {
        let (page, width, height) =
            (paper.area(), self.width * self.columns as f32, self.height * self.rows as f32);
        Area::new((page.width - width) / 2.0, (page.height - height) / 2.0, width, height)
    }

    pub fn cell(self, paper: Paper, at: usize) -> Area {
        let (column, row) = ((at % self.columns) as f32, (at / self.columns) as f32);
        self.on(paper).part(column * self.width, row * self.height, self.width, self.height)
    }

    /// The cell behind cell `at`, once the sheet is turned over on its long edge.
    pub fn behind(self, at: usize) -> usize {
        let column = at % self.columns;
        at - column + (self.columns - 1 - column)
    }

    /// A cell from its own corner, grown `by` so much on each side where it has no neighbour.
    pub fn with_bleed(self, at: usize, by: f32) -> Area {
        let (column, row) = (at % self.columns, at / self.columns);
        let [left, top, right, bottom] =
            [column == 0, row == 0, column + 1 == self.columns, row + 1 == self.rows]
                .map(|outer| if outer { by } else { 0.0 });
        Area::between((-left, -top), (self.width + right, self.height + bottom))
    }
}
