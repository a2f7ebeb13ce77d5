//! Letters as pixels. Each is traced once for its size, and then only copied.

use super::colour::Colour;
use super::outline::Outline;
use parley::FontData;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use tiny_skia::{FillRule, Mask, Path, Pixmap, Transform};

/// How finely a letter is placed along its line, in steps to a pixel.
const STEPS: f32 = 3.0;

/// A font's file, its place in that, and the glyph's number.
type Glyph = (u64, u32, u32);
/// Made when they are first asked for.
type Cache<K, V> = Mutex<HashMap<K, Option<Arc<V>>>>;

#[derive(Default)]
pub struct Glyphs {
    /// In ems.
    outlines: Cache<Glyph, Path>,
    /// For each size, direction and place within a pixel.
    stamps: Cache<(Glyph, [u32; 6]), Stamp>,
}

/// How much of each pixel a glyph covers, and where that starts from the glyph's own origin.
struct Stamp {
    cover: Mask,
    left: i32,
    top: i32,
}

fn cached<K: Eq + std::hash::Hash, V>(
    cache: &Cache<K, V>,
    key: K,
    make: impl FnOnce() -> Option<V>,
) -> Option<Arc<V>> {
    let lock = || cache.lock().unwrap_or_else(PoisonError::into_inner);
    let known = lock().get(&key).cloned();
    known.unwrap_or_else(|| {
        let made = make().map(Arc::new);
        lock().insert(key, made.clone());
        made
    })
}

impl Glyphs {
    /// `placed` takes ems to pixels.
    pub fn print(
        &self,
        pixmap: &mut Pixmap,
        font: &FontData,
        number: u32,
        placed: Transform,
        colour: Colour,
    ) {
        let glyph = (font.data.id(), font.index, number);
        let (x, y) = ((placed.tx * STEPS).round() / STEPS, placed.ty.round());
        let within_pixel =
            Transform { tx: (x.rem_euclid(1.0) * STEPS).round() / STEPS, ty: 0.0, ..placed };
        let Transform { sx, kx, ky, sy, tx, ty } = within_pixel;
        let stamp =
            cached(&self.stamps, (glyph, [sx, kx, ky, sy, tx, ty].map(f32::to_bits)), || {
                let outline = cached(&self.outlines, glyph, || outline(font, number))?;
                Stamp::of(&Path::clone(&outline).transform(within_pixel)?)
            });
        stamp.inspect(|stamp| stamp.print(pixmap, x.floor() as i32, y as i32, colour));
    }
}

fn outline(font: &FontData, number: u32) -> Option<Path> {
    let font = FontRef::from_index(font.data.as_ref(), font.index).ok()?;
    let (size, place, mut outline) = (Size::unscaled(), LocationRef::default(), Outline::default());
    font.outline_glyphs().get(GlyphId::new(number))?.draw((size, place), &mut outline).ok()?;
    let unit = 1.0 / f32::from(font.metrics(size, place).units_per_em);
    outline.finish()?.transform(Transform::from_scale(unit, unit))
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let bounds = path.bounds().round_out()?;
        let (left, top) = (bounds.left(), bounds.top());
        let mut cover = Mask::new(bounds.width(), bounds.height())?;
        cover.fill_path(
            path,
            FillRule::Winding,
            true,
            Transform::from_translate(-left as f32, -top as f32),
        );
        Some(Self { cover, left, top })
    }

    fn print(&self, pixmap: &mut Pixmap, x: i32, y: i32, colour: Colour) {
        let (Ok(left), Ok(top)) = (usize::try_from(x + self.left), usize::try_from(y + self.top))
        else {
            return;
        };
        let width = pixmap.width() as usize;
        let rows = pixmap.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(top);
        for (row, covers) in rows.zip(self.cover.data().chunks(self.cover.width() as usize)) {
            for (pixel, cover) in row.iter_mut().skip(left).zip(covers).filter(|(_, it)| **it > 0) {
                let cover = u16::from(*cover);
                for (channel, ink) in pixel.iter_mut().zip(colour.0) {
                    *channel = ((u16::from(*channel) * (255 - cover) + u16::from(ink) * cover)
                        / 255) as u8;
                }
            }
        }
    }
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.to((x, y));
    }

    fn quad_to(&mut self, a: f32, b: f32, x: f32, y: f32) {
        self.bend((a, b), (x, y));
    }

    fn curve_to(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
        self.curve((a, b), (c, d), (x, y));
    }

    fn close(&mut self) {
        Self::close(self);
    }
}
