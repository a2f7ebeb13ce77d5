//! Plays drawings onto pixels, and saves those as a PNG.

use super::colour::Colour;
use super::drawing::{Drawing, Mark, Pen};
use super::geometry::{Area, INCH};
use super::glyphs::Glyphs;
use super::typeset::Block;
use crate::base::Result;
use tiny_skia::{
    FillRule, FilterQuality, IntRect, LineCap, LineJoin, Paint, Path, Pixmap, PixmapPaint, Rect,
    Stroke, Transform,
};

/// Shared by the threads that paint.
#[derive(Default)]
pub struct Painter {
    glyphs: Glyphs,
}

impl Painter {
    /// An opaque PNG of the part of `drawing` that is `shown`.
    pub fn png(&self, drawing: &Drawing, shown: Area, pixels: (u32, u32)) -> Result<Vec<u8>> {
        let (width, height) = pixels;
        let failed = || error!(Io, "an image could not be made", "Check that memory is free.");
        let mut pixmap = Pixmap::new(width, height).ok_or_else(failed)?;
        pixmap.data_mut().fill(u8::MAX);
        let scale = Transform::from_scale(width as f32 / shown.width, height as f32 / shown.height);
        self.play(&mut pixmap, drawing, scale.pre_translate(-shown.x, -shown.y));
        encode(&pixmap).map_err(|_| failed())
    }

    fn play(&self, pixmap: &mut Pixmap, drawing: &Drawing, view: Transform) {
        for mark in &drawing.marks {
            match mark {
                Mark::Shape(path, pen) => shape(pixmap, path, *pen, view),
                Mark::Words(block, colour, placed) => {
                    self.write(pixmap, block, *colour, view.pre_concat(*placed));
                }
                Mark::Picture(picture, area) => {
                    picture.pixels().inspect(|pixels| stretch(pixmap, pixels, *area, view));
                }
                Mark::Group(group, placed, within) => {
                    self.play_within(pixmap, group, view.pre_concat(*placed), *within);
                }
                Mark::Shared(shared) => self.play(pixmap, shared, view),
            }
        }
    }

    /// Paints on a copy of the pixels `within`, which is much quicker than through a mask.
    fn play_within(
        &self,
        pixmap: &mut Pixmap,
        drawing: &Drawing,
        view: Transform,
        within: Area,
    ) -> Option<()> {
        let edges = Rect::from_xywh(within.x, within.y, within.width, within.height)?;
        let edges = edges.transform(view)?;
        let [left, top, right, bottom] =
            [edges.left(), edges.top(), edges.right(), edges.bottom()].map(|at| at.round() as i32);
        let whole = IntRect::from_xywh(0, 0, pixmap.width(), pixmap.height())?;
        let bounds = IntRect::from_ltrb(left, top, right, bottom)?.intersect(&whole)?;
        let mut part = pixmap.clone_rect(bounds)?;
        self.play(&mut part, drawing, view.post_translate(-bounds.x() as f32, -bounds.y() as f32));
        let rows = pixmap.pixels_mut().chunks_mut(whole.width() as usize).skip(bounds.y() as usize);
        for (row, painted) in rows.zip(part.pixels().chunks(bounds.width() as usize)) {
            row.get_mut(bounds.left() as usize..bounds.right() as usize)?.copy_from_slice(painted);
        }
        Some(())
    }

    fn write(&self, pixmap: &mut Pixmap, block: &Block, colour: Colour, view: Transform) {
        for run in &block.runs {
            let ems = view.pre_translate(run.x, run.y).pre_scale(block.size, -block.size);
            let mut along = 0.0;
            for glyph in &run.glyphs {
                let placed = ems.pre_translate(along + glyph.x_offset, glyph.y_offset);
                let (number, colour) = (glyph.glyph_id.to_u32(), run.colour.unwrap_or(colour));
                self.glyphs.print(pixmap, &run.font, number, placed, colour);
                along += glyph.x_advance;
            }
        }
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let ([red, green, blue], mut paint) = (colour.0, Paint::default());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn shape(pixmap: &mut Pixmap, path: &Path, pen: Pen, view: Transform) {
    if let Some(colour) = pen.fill() {
        let rule = if let Pen::Stencil(_) = pen { FillRule::EvenOdd } else { FillRule::Winding };
        let paint = Paint { anti_alias: !matches!(pen, Pen::Wash(_)), ..paint(colour) };
        pixmap.fill_path(path, &paint, rule, view, None);
    }
    if let Some((colour, width)) = pen.line() {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        pixmap.stroke_path(path, &paint(colour), &stroke, view, None);
    }
}

fn stretch(pixmap: &mut Pixmap, pixels: &Pixmap, over: Area, view: Transform) {
    let (across, down) = (over.width / pixels.width() as f32, over.height / pixels.height() as f32);
    let placed = view.pre_translate(over.x, over.y).pre_scale(across, down);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, pixels.as_ref(), &paint, placed, None);
}

/// Says that it has 300 pixels to the inch, which is what print shops ask for.
fn encode(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut opaque = vec![[0; 3]; pixmap.pixels().len()];
    for (to, [red, green, blue, _]) in opaque.iter_mut().zip(pixmap.data().as_chunks().0) {
        *to = [*red, *green, *blue];
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    let a_metre = (300.0 * 1000.0 / INCH).round() as u32;
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: a_metre, yppu: a_metre, unit }));
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(opaque.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
