//! Plays drawings onto the pages of a PDF.

use super::colour::Colour;
use super::drawing::{Drawing, Mark, Pen};
use super::geometry::{Area, POINTS, Paper};
use super::outline::Outline;
use super::picture::{Format, Picture};
use super::typeset::Block;
use crate::base::Result;
use krilla::geom::{self, PathBuilder, Point, Size};
use krilla::graphic::Graphic;
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Paint, Stroke};
use krilla::surface::Surface;
use krilla::text::Font;
use std::collections::HashMap;
use std::sync::Arc;
use tiny_skia::{Path, PathSegment, Transform};

/// In a millimetre. Whole numbers of these make a file half the size, and are finer than ink.
const UNITS: f32 = 25.0;

pub struct Pdf {
    document: krilla::Document,
    stored: Stored,
}

/// What is in the file already. Each entry keeps its original alive, so that no other takes the
/// address that is its key.
#[derive(Default)]
struct Stored {
    fonts: HashMap<(u64, u32), Option<Font>>,
    drawings: HashMap<*const Drawing, (Arc<Drawing>, Graphic)>,
    pictures: HashMap<*const Picture, (Arc<Picture>, Option<Image>)>,
}

impl Pdf {
    pub fn new(title: &str) -> Self {
        let mut document = krilla::Document::new();
        document.set_metadata(Metadata::new().title(title.to_owned()).creator("coven".to_owned()));
        Self { document, stored: Stored::default() }
    }

    pub fn add_page(&mut self, paper: Paper, drawing: &Drawing) {
        let Area { width, height, .. } = paper.area();
        let size = PageSettings::from_wh(width * POINTS, height * POINTS).unwrap_or_default();
        let mut page = self.document.start_page_with(size);
        let mut surface = page.surface();
        push(&mut surface, Transform::from_scale(POINTS / UNITS, POINTS / UNITS));
        self.stored.play(&mut surface, drawing);
        surface.pop();
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.document.finish().map_err(|error| {
            error!(
                Io,
                "the PDF could not be made: {error:?}", "A font on this system may be damaged."
            )
        })
    }
}

impl Stored {
    fn play(&mut self, surface: &mut Surface<'_>, drawing: &Drawing) {
        for mark in &drawing.marks {
            match mark {
                Mark::Shape(path, pen) => {
                    set_pen(surface, *pen);
                    converted(path).inspect(|path| surface.draw_path(path));
                }
                Mark::Words(block, colour, placed) => {
                    push(surface, *placed);
                    self.write(surface, block, *colour);
                    surface.pop();
                }
                Mark::Picture(picture, area) => self.show(surface, picture, *area),
                Mark::Group(group, placed, within) => {
                    let mut outline = Outline::default();
                    outline.rectangle(*within);
                    let Some(clip) = outline.finish().as_ref().and_then(converted) else {
                        continue;
                    };
                    push(surface, *placed);
                    surface.push_clip_path(&clip, &FillRule::NonZero);
                    self.play(surface, group);
                    surface.pop();
                    surface.pop();
                }
                Mark::Shared(shared) => {
                    let graphic = self.graphic(surface, shared);
                    surface.draw_graphic(graphic);
                }
            }
        }
    }

    fn graphic(&mut self, surface: &mut Surface<'_>, drawing: &Arc<Drawing>) -> Graphic {
        if let Some((_, graphic)) = self.drawings.get(&Arc::as_ptr(drawing)) {
            return graphic.clone();
        }
        let mut stream = surface.stream_builder();
        self.play(&mut stream.surface(), drawing);
        let graphic = Graphic::new(stream.finish(), false);
        self.drawings.insert(Arc::as_ptr(drawing), (Arc::clone(drawing), graphic.clone()));
        graphic
    }

    fn write(&mut self, surface: &mut Surface<'_>, block: &Block, colour: Colour) {
        for run in &block.runs {
            let (data, index) = (&run.font.data, run.font.index);
            let embed = || Font::new(data.clone().into_raw_parts().0.into(), index);
            if let Some(font) = self.fonts.entry((data.id(), index)).or_insert_with(embed) {
                set_pen(surface, Pen::Fill(run.colour.unwrap_or(colour)));
                let start = Point::from_xy(units(run.x), units(run.y));
                let (font, size) = (font.clone(), block.size * UNITS);
                surface.draw_glyphs(start, &run.glyphs, font, &block.letters, size, false);
            }
        }
    }

    fn show(&mut self, surface: &mut Surface<'_>, picture: &Arc<Picture>, area: Area) {
        let (_, image) = self.pictures.entry(Arc::as_ptr(picture)).or_insert_with(|| {
            let bytes = Arc::clone(&picture.bytes).into();
            let image = match picture.format {
                Format::Jpeg => Image::from_jpeg(bytes, true),
                Format::Png => Image::from_png(bytes, true),
            };
            (Arc::clone(picture), image.ok())
        });
        if let Some((image, size)) =
            image.clone().zip(Size::from_wh(units(area.width), units(area.height)))
        {
            push(surface, Transform::from_translate(area.x, area.y));
            surface.draw_image(image, size);
            surface.pop();
        }
    }
}

fn push(surface: &mut Surface<'_>, Transform { sx, kx, ky, sy, tx, ty }: Transform) {
    surface.push_transform(&geom::Transform::from_row(sx, ky, kx, sy, units(tx), units(ty)));
}

fn paint(colour: Colour) -> Paint {
    match colour.0 {
        // As grey, a printer uses its black ink alone.
        [red, green, blue] if red == green && green == blue => {
            krilla::color::luma::Color::new(red).into()
        }
        [red, green, blue] => krilla::color::rgb::Color::new(red, green, blue).into(),
    }
}

fn set_pen(surface: &mut Surface<'_>, pen: Pen) {
    let rule = if let Pen::Stencil(_) = pen { FillRule::EvenOdd } else { FillRule::NonZero };
    surface.set_fill(pen.fill().map(|fill| Fill { paint: paint(fill), rule, ..Fill::default() }));
    surface.set_stroke(pen.line().map(|(colour, width)| Stroke {
        paint: paint(colour),
        width: (width * UNITS * 10.0).round() / 10.0,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }));
}

fn units(millimetres: f32) -> f32 {
    (millimetres * UNITS).round()
}

fn converted(path: &Path) -> Option<geom::Path> {
    let mut to = PathBuilder::new();
    let mut last = tiny_skia::Point::zero();
    for segment in path.segments() {
        let (first, second, end) = match segment {
            PathSegment::MoveTo(end) => {
                last = end;
                to.move_to(units(end.x), units(end.y));
                continue;
            }
            PathSegment::LineTo(end) => {
                last = end;
                to.line_to(units(end.x), units(end.y));
                continue;
            }
            PathSegment::Close => {
                to.close();
                continue;
            }
            // PDF has only cubic curves.
            PathSegment::QuadTo(handle, end) => {
                let toward = |from: tiny_skia::Point| {
                    let along = |from: f32, handle: f32| from + (handle - from) * 2.0 / 3.0;
                    tiny_skia::Point::from_xy(along(from.x, handle.x), along(from.y, handle.y))
                };
                (toward(last), toward(end), end)
            }
            PathSegment::CubicTo(first, second, end) => (first, second, end),
        };
        let [a, b, c, d, x, y] = [first.x, first.y, second.x, second.y, end.x, end.y].map(units);
        to.cubic_to(a, b, c, d, x, y);
        last = end;
    }
    to.finish()
}
