//! Drawing in general: a display list of shapes, text and pictures, and its two outputs.

mod canvas;
mod colour;
mod drawing;
mod fonts;
mod geometry;
mod glyphs;
mod losses;
mod outline;
mod pdf;
mod pdf_thread;
mod picture;
mod raster;
mod text;
mod typeset;

pub use canvas::Canvas;
pub use colour::Colour;
pub use drawing::{Drawing, Pen};
pub use fonts::Typeface;
pub use geometry::{Area, INCH, Lattice, Paper, Spot, around};
pub use outline::Outline;
pub use pdf_thread::PdfThread;
pub use picture::{Picture, Unusable, picture_file};
pub use raster::Painter;
pub use text::{Look, Text};
pub use tiny_skia::{Path, Transform};
pub use typeset::{Block, Typesetter};
