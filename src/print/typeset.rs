//! Fitting text to a space: wrapping, then shrinking, then cutting.

use super::fonts::{Fonts, Typeface, is_pictures};
use crate::base::text::harmless;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use parley::{
    Alignment, FontFeatures, Layout, LayoutContext, LineHeight, OverflowWrap, PositionedLayoutItem,
    StyleProperty,
};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use unicode_segmentation::UnicodeSegmentation;

/// Points in a millimetre.
pub const POINTS: f32 = 72.0 / 25.4;
/// The least that can be read across a table, in points.
const LEGIBLE: f32 = 5.5;

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub typeface: Typeface,
    /// In points, if there is room.
    pub size: f32,
    pub centred: bool,
}

/// Text that has been laid out, in points from its own corner.
pub struct Block {
    pub text: String,
    pub runs: Vec<Run>,
    pub size: f32,
    /// In millimetres.
    pub height: f32,
    pub cut: bool,
}

pub struct Run {
    pub font: Font,
    pub x: f32,
    pub y: f32,
    pub glyphs: Vec<KrillaGlyph>,
}

pub struct Typesetter {
    fonts: Fonts,
    layouts: LayoutContext<()>,
    embedded: HashMap<(u64, u32), Option<Font>>,
    /// A kit prints each design many times.
    blocks: HashMap<(String, Typeface, bool, [u32; 3]), Rc<Block>>,
    /// The characters that no font has.
    pub missing: BTreeSet<char>,
}

impl Typeface {
    pub fn at(self, size: f32) -> Style {
        Style { typeface: self, size, centred: false }
    }
}

impl Style {
    pub fn centred(self) -> Self {
        Self { centred: true, ..self }
    }
}

impl Typesetter {
    pub fn new() -> Self {
        Self {
            fonts: Fonts::new(),
            layouts: LayoutContext::new(),
            embedded: HashMap::new(),
            blocks: HashMap::new(),
            missing: BTreeSet::new(),
        }
    }

    /// `width` and `height` are millimetres.
    pub fn fit(&mut self, text: &str, style: Style, width: f32, height: f32) -> Rc<Block> {
        let text = harmless(text).replace('\t', " ");
        let key =
            (text, style.typeface, style.centred, [style.size, width, height].map(f32::to_bits));
        if let Some(block) = self.blocks.get(&key) {
            return Rc::clone(block);
        }
        let block = Rc::new(self.fit_anew(&key.0, style, width * POINTS, height * POINTS));
        self.blocks.insert(key, Rc::clone(&block));
        block
    }

    fn fit_anew(&mut self, text: &str, mut style: Style, width: f32, height: f32) -> Block {
        let mut layout = self.lay_out(text, style, width);
        loop {
            let missing = missing_from(&layout, text);
            if missing.is_empty() || !self.fonts.seek(&missing) {
                self.missing.extend(missing);
                break;
            }
            layout = self.lay_out(text, style, width);
        }
        // A word is broken only if it is too long even at the smallest size.
        let breaks_a_word = |layout: &Layout<()>| {
            layout.lines().any(|line| line.break_reason() == parley::BreakReason::Emergency)
        };
        while (layout.height() > height || breaks_a_word(&layout)) && style.size > LEGIBLE {
            style.size = (style.size * 0.93).max(LEGIBLE);
            layout = self.lay_out(text, style, width);
        }
        if layout.height() <= height || layout.len() <= 1 {
            return self.block(&layout, text, style.size, false);
        }
        let lines = ((height / (layout.height() / layout.len() as f32)) as usize).max(1);
        let end = layout.get(lines - 1).map_or(0, |line| line.text_range().end);
        let mut kept = text.get(..end).unwrap_or_default().trim_end().graphemes(true);
        loop {
            let shown = format!("{}…", kept.as_str());
            layout = self.lay_out(&shown, style, width);
            if layout.len() <= lines || kept.next_back().is_none() {
                return self.block(&layout, &shown, style.size, true);
            }
        }
    }

    fn lay_out(&mut self, text: &str, style: Style, width: f32) -> Layout<()> {
        let stack = self.fonts.stack(style.typeface);
        let mut builder = self.layouts.ranged_builder(&mut self.fonts.context, text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(stack));
        builder.push_default(StyleProperty::FontSize(style.size));
        builder.push_default(StyleProperty::LineHeight(LineHeight::FontSizeRelative(1.22)));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        // Not every reader finds "fire" in a ligature.
        builder
            .push_default(StyleProperty::FontFeatures(FontFeatures::Source("\"liga\" off".into())));
        let mut layout = builder.build(text);
        layout.break_all_lines(Some(width));
        layout.align(
            if style.centred { Alignment::Center } else { Alignment::Start },
            Default::default(),
        );
        layout
    }

    fn block(&mut self, layout: &Layout<()>, text: &str, size: f32, cut: bool) -> Block {
        let mut runs = Vec::new();
        for item in layout.lines().flat_map(|line| line.items().collect::<Vec<_>>()) {
            let PositionedLayoutItem::GlyphRun(placed) = item else { continue };
            let data = placed.run().font();
            let embed = || Font::new(data.data.clone().into_raw_parts().0.into(), data.index);
            let Some(font) =
                self.embedded.entry((data.data.id(), data.index)).or_insert_with(embed).clone()
            else {
                self.missing
                    .extend(text.get(placed.run().text_range()).unwrap_or_default().chars());
                continue;
            };
            let mut glyphs: Vec<KrillaGlyph> = Vec::new();
            for cluster in
                placed.run().visual_clusters().filter(|cluster| !cluster.is_hard_line_break())
            {
                let range = cluster.text_range();
                if let Some(last) = glyphs.last_mut().filter(|_| cluster.is_ligature_continuation())
                {
                    last.text_range =
                        last.text_range.start.min(range.start)..last.text_range.end.max(range.end);
                }
                let each = cluster.glyphs().map(|g| {
                    KrillaGlyph::new(
                        GlyphId::new(g.id),
                        g.advance / size,
                        g.x / size,
                        -g.y / size,
                        0.0,
                        range.clone(),
                        None,
                    )
                });
                glyphs.extend(each);
            }
            runs.extend((!glyphs.is_empty()).then(|| Run {
                font,
                x: placed.offset(),
                y: placed.baseline(),
                glyphs,
            }));
        }
        Block {
            text: text.to_owned(),
            runs,
            size,
            height: if text.is_empty() { 0.0 } else { layout.height() / POINTS },
            cut,
        }
    }
}

fn missing_from(layout: &Layout<()>, text: &str) -> BTreeSet<char> {
    let mut missing = BTreeSet::new();
    for run in layout.lines().flat_map(|line| line.runs()) {
        let pictures = is_pictures(run.font().data.as_ref());
        for cluster in
            run.clusters().filter(|cluster| pictures || cluster.glyphs().any(|glyph| glyph.id == 0))
        {
            let chars = text.get(cluster.text_range()).unwrap_or_default().chars();
            missing.extend(
                chars.filter(|c| !c.is_whitespace() && !matches!(c, '\u{200d}' | '\u{fe0f}')),
            );
        }
    }
    missing
}
