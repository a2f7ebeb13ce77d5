//! A designer's picture: read, turned upright, cropped to fill a window, and no finer than prints.

use super::geometry::{Area, INCH};
use crate::base::limits;
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;
use tiny_skia::{BlendMode, ColorU8, FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A finer picture would print no better.
const MOST_DPI: f32 = 400.0;
const JPEG_QUALITY: u8 = 94;
/// Any picture within the limit of pixels has fewer.
const MOST_BYTES: u64 = 512 << 20;

/// Kept compressed, since a PDF may hold hundreds.
pub struct Picture {
    pub(super) bytes: Arc<Vec<u8>>,
    pub(super) format: Format,
    /// Of the original, in pixels to the inch of its window.
    pub dpi: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Jpeg,
    /// For a picture with transparent parts.
    Png,
}

/// Why a picture cannot be used, to follow its name in a sentence.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Unusable {
    #[error("does not exist")]
    Missing,
    #[error("cannot be read ({0})")]
    Unreadable(io::ErrorKind),
    #[error("is not a PNG or JPEG picture")]
    OtherFormat,
    #[error("is empty")]
    Empty,
    #[error("is damaged")]
    Damaged,
    #[error("is {0} × {1} pixels, past the limit of 64 megapixels")]
    Huge(u32, u32),
}

impl From<io::Error> for Unusable {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            other => Self::Unreadable(other),
        }
    }
}

/// The bytes of a picture's file.
pub fn picture_file(path: &Path) -> Result<Vec<u8>, Unusable> {
    let file = path.metadata()?;
    // Opening a pipe would wait for ever.
    if !file.is_file() {
        return Err(Unusable::OtherFormat);
    }
    if file.len() > MOST_BYTES {
        return Err(Unusable::Unreadable(io::ErrorKind::FileTooLarge));
    }
    Ok(std::fs::read(path)?)
}

impl Picture {
    pub fn load(path: &Path, window: Area) -> Result<Self, Unusable> {
        Self::read(&picture_file(path)?, window)
    }

    pub(in crate::print) fn read(bytes: &[u8], window: Area) -> Result<Self, Unusable> {
        Self::filling(decode(bytes)?, exif_orientation(bytes), window).ok_or(Unusable::Damaged)
    }

    fn filling(mut pixels: Pixmap, upright: Transform, window: Area) -> Option<Self> {
        // Pixels of the picture to the inch, when it just covers the window.
        let dpi_of = |pixels: &Pixmap| {
            let (width, height) = (pixels.width() as f32, pixels.height() as f32);
            let (width, height) = if upright.sx == 0.0 { (height, width) } else { (width, height) };
            (width / window.width).min(height / window.height) * INCH
        };
        let dpi = dpi_of(&pixels);
        // Shrinking by more than half at once would skip pixels, and sparkle.
        while dpi_of(&pixels) > 2.0 * MOST_DPI {
            let half = (pixels.width() / 2, pixels.height() / 2);
            pixels = redrawn(&pixels, half, Transform::from_scale(0.5, 0.5))?;
        }
        let count = |length: f32| (length / INCH * MOST_DPI).floor();
        let (width, height) = (count(window.width), count(window.height));
        let scale = MOST_DPI / dpi_of(&pixels);
        let placed = Transform::from_translate(width / 2.0, height / 2.0)
            .pre_scale(scale, scale)
            .pre_concat(upright)
            .pre_translate(pixels.width() as f32 / -2.0, pixels.height() as f32 / -2.0);
        let (bytes, format) = encode(redrawn(&pixels, (width as u32, height as u32), placed)?)?;
        Some(Self { bytes: Arc::new(bytes), format, dpi })
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self.format, Format::Jpeg)
    }

    pub(super) fn pixels(&self) -> Option<Pixmap> {
        decode(&self.bytes).ok()
    }
}

fn redrawn(pixels: &Pixmap, (width, height): (u32, u32), placed: Transform) -> Option<Pixmap> {
    let mut new = Pixmap::new(width, height)?;
    let paint = PixmapPaint {
        quality: FilterQuality::Bilinear,
        blend_mode: BlendMode::Source,
        opacity: 1.0,
    };
    new.draw_pixmap(0, 0, pixels.as_ref(), &paint, placed, None);
    Some(new)
}

/// A camera stores a photograph as its sensor saw it, and notes in EXIF how to turn it.
fn exif_orientation(bytes: &[u8]) -> Transform {
    let exif = exif::Reader::new().read_from_container(&mut Cursor::new(bytes)).ok();
    let orientation = exif.and_then(|exif| {
        exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
    });
    let [sx, ky, kx, sy] = match orientation {
        Some(2) => [-1.0, 0.0, 0.0, 1.0],
        Some(3) => [-1.0, 0.0, 0.0, -1.0],
        Some(4) => [1.0, 0.0, 0.0, -1.0],
        Some(5) => [0.0, 1.0, 1.0, 0.0],
        Some(6) => [0.0, 1.0, -1.0, 0.0],
        Some(7) => [0.0, -1.0, -1.0, 0.0],
        Some(8) => [0.0, -1.0, 1.0, 0.0],
        _ => [1.0, 0.0, 0.0, 1.0],
    };
    Transform::from_row(sx, ky, kx, sy, 0.0, 0.0)
}

fn decode(bytes: &[u8]) -> Result<Pixmap, Unusable> {
    match bytes {
        [] => Err(Unusable::Empty),
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes),
        [0xff, 0xd8, ..] => decode_jpeg(bytes),
        _ => Err(Unusable::OtherFormat),
    }
}

/// Asked before any room is taken for the pixels.
fn within_limit(width: u32, height: u32) -> Result<IntSize, Unusable> {
    let checked = limits::PIXELS.check(u64::from(width) * u64::from(height));
    checked.map_err(|_| Unusable::Huge(width, height))?;
    IntSize::from_wh(width, height).ok_or(Unusable::Damaged)
}

fn decode_jpeg(bytes: &[u8]) -> Result<Pixmap, Unusable> {
    // Unless it is strict, the decoder paints the rest of a broken file grey.
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGBA)
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(|_| Unusable::Damaged)?;
    let info = decoder.info().ok_or(Unusable::Damaged)?;
    let size = within_limit(info.width.into(), info.height.into())?;
    decoder.decode().ok().and_then(|data| Pixmap::from_vec(data, size)).ok_or(Unusable::Damaged)
}

fn decode_png(bytes: &[u8]) -> Result<Pixmap, Unusable> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::STRIP_16 | png::Transformations::ALPHA);
    let header = decoder.read_header_info().map_err(|_| Unusable::Damaged)?;
    let size = within_limit(header.width, header.height)?;
    let read = || {
        let mut reader = decoder.read_info().ok()?;
        let mut data = vec![0; reader.output_buffer_size()?];
        if reader.next_frame(&mut data).ok()?.color_type == png::ColorType::GrayscaleAlpha {
            let greys = data.as_chunks().0.iter();
            data = greys.flat_map(|[grey, alpha]| [*grey, *grey, *grey, *alpha]).collect();
        }
        let mut pixmap = Pixmap::from_vec(data, size)?;
        for pixel in pixmap.pixels_mut().iter_mut().filter(|pixel| !pixel.is_opaque()) {
            let read = ColorU8::from_rgba(pixel.red(), pixel.green(), pixel.blue(), pixel.alpha());
            *pixel = read.premultiply();
        }
        Some(pixmap)
    };
    read().ok_or(Unusable::Damaged)
}

fn encode(pixels: Pixmap) -> Option<(Vec<u8>, Format)> {
    let (width, height, mut bytes) = (pixels.width(), pixels.height(), Vec::new());
    if pixels.pixels().iter().all(|pixel| pixel.is_opaque()) {
        let encoder = jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY);
        let colours = jpeg_encoder::ColorType::Rgba;
        encoder.encode(pixels.data(), width as u16, height as u16, colours).ok()?;
        return Some((bytes, Format::Jpeg));
    }
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(&pixels.take_demultiplied()).ok()?;
    writer.finish().ok()?;
    Some((bytes, Format::Png))
}
