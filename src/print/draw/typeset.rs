//! Fitting text to a space: wrapping, then shrinking, then cutting.

use super::colour::Colour;
use super::fonts::{Fonts, Typeface, is_bitmap_font};
use super::geometry::{Area, POINTS};
use super::losses::Losses;
use super::text::{Look, Text};
use krilla::text::{GlyphId, KrillaGlyph};
use parley::{
    Alignment, BreakReason, Cluster, FontData, FontFeatures, IndentOptions, LayoutContext,
    LineHeight, OverflowWrap, StyleProperty,
};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use unicode_segmentation::UnicodeSegmentation;

/// The least that can be read across a table, in points.
const LEGIBLE: f32 = 5.5;

type Layout = parley::Layout<Look>;

#[derive(Debug, Clone, Copy)]
pub struct Style {
    typeface: Typeface,
    /// In points, if there is room.
    size: f32,
    side: Side,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    /// The right, for a script that is read from there.
    Start,
    /// As `Start`, with the later lines clear of a gap that opens the first.
    Hanging,
    Left,
    Centre,
    Right,
}

/// Text that has been laid out, in millimetres from its own corner.
pub struct Block {
    pub(super) letters: String,
    pub(super) runs: Vec<Run>,
    pub(super) size: f32,
    /// The square of each gap, with its number.
    pub gaps: Vec<(usize, Area)>,
    /// Of the longest line.
    pub width: f32,
    pub height: f32,
    pub cut: bool,
    /// The characters in it that no font has.
    pub(super) missing: BTreeSet<char>,
}

pub(super) struct Run {
    pub font: FontData,
    pub colour: Option<Colour>,
    pub x: f32,
    pub y: f32,
    /// Measured in ems.
    pub glyphs: Vec<KrillaGlyph>,
}

pub struct Typesetter {
    fonts: Fonts,
    layouts: LayoutContext<Look>,
    /// Lists and footers set the same words many times.
    blocks: HashMap<(Text, Typeface, Side, [u32; 3]), Arc<Block>>,
    pub losses: Losses,
}

impl Typeface {
    pub fn at(self, size: f32) -> Style {
        Style { typeface: self, size, side: Side::Start }
    }
}

impl Style {
    pub fn centred(self) -> Self {
        Self { side: Side::Centre, ..self }
    }

    pub fn hanging(self) -> Self {
        Self { side: Side::Hanging, ..self }
    }

    pub fn left(self) -> Self {
        Self { side: Side::Left, ..self }
    }

    pub fn right(self) -> Self {
        Self { side: Side::Right, ..self }
    }
}

impl Default for Typesetter {
    fn default() -> Self {
        Self {
            fonts: Fonts::new(),
            layouts: LayoutContext::new(),
            blocks: HashMap::new(),
            losses: Losses::default(),
        }
    }
}

impl Typesetter {
    pub fn fit(&mut self, text: Text, style: Style, width: f32, height: f32) -> Arc<Block> {
        let key = (text, style.typeface, style.side, [style.size, width, height].map(f32::to_bits));
        if let Some(block) = self.blocks.get(&key) {
            return Arc::clone(block);
        }
        let block = Arc::new(self.fit_anew(&key.0, style, width, height));
        self.blocks.insert(key, Arc::clone(&block));
        block
    }

    /// Frees what is kept to be set again.
    pub fn forget(&mut self) {
        self.blocks.clear();
    }

    fn fit_anew(&mut self, text: &Text, style: Style, width: f32, height: f32) -> Block {
        let mut layout = self.lay_out(text, style, width);
        let mut missing = missing_from(&layout, text.as_str());
        while !missing.is_empty() && self.fonts.seek(&missing) {
            layout = self.lay_out(text, style, width);
            missing = missing_from(&layout, text.as_str());
        }
        Block { missing, ..self.shrink_or_cut(layout, text, style, width, height) }
    }

    fn shrink_or_cut(
        &mut self,
        mut layout: Layout,
        text: &Text,
        mut style: Style,
        width: f32,
        height: f32,
    ) -> Block {
        // A word is broken only if it is too long even at the smallest size.
        while (height_of(&layout, style) > height || breaks_a_word(&layout)) && style.size > LEGIBLE
        {
            style.size = (style.size * 0.93).max(LEGIBLE);
            layout = self.lay_out(text, style, width);
        }
        if height_of(&layout, style) <= height || layout.len() <= 1 {
            return block(layout, text, style, width);
        }
        let lines = ((height / (height_of(&layout, style) / layout.len() as f32)) as usize).max(1);
        let end = layout.get(lines - 1).map_or(0, |line| line.text_range().end);
        let mut kept = text.as_str().get(..end).unwrap_or_default().trim_end().graphemes(true);
        loop {
            let shown = text.cut_at(kept.as_str().len());
            layout = self.lay_out(&shown, style, width);
            if layout.len() <= lines || kept.next_back().is_none() {
                return Block { cut: true, ..block(layout, &shown, style, width) };
            }
        }
    }

    fn lay_out(&mut self, text: &Text, style: Style, width: f32) -> Layout {
        let stack = |look: Look| self.fonts.stack(style.typeface.stressed(look.bold, look.italic));
        let plain = stack(Look::default());
        let spans = text.spans.iter().filter(|(_, look)| *look != Look::default());
        let spans: Vec<_> = spans.map(|(range, look)| (range, *look, stack(*look))).collect();

        let mut builder =
            self.layouts.ranged_builder(&mut self.fonts.context, text.as_str(), 1.0, false);
        builder.push_default(StyleProperty::FontFamily(plain));
        builder.push_default(StyleProperty::FontSize(style.size / POINTS));
        builder.push_default(StyleProperty::LineHeight(LineHeight::FontSizeRelative(1.22)));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        // Not every reader finds "fire" in a ligature.
        builder
            .push_default(StyleProperty::FontFeatures(FontFeatures::Source("\"liga\" off".into())));
        for (range, look, stack) in spans {
            builder.push(StyleProperty::FontFamily(stack), range.clone());
            builder.push(StyleProperty::Brush(look), range.clone());
            if look.gap.is_some() {
                builder
                    .push(StyleProperty::LetterSpacing(0.3 * style.size / POINTS), range.clone());
            }
        }
        let mut layout = builder.build(text.as_str());
        if style.side == Side::Hanging
            && text.spans().next().is_some_and(|(_, it)| it.gap.is_some())
        {
            let later_lines = IndentOptions { each_line: false, hanging: true };
            layout.set_text_indent(1.23 * style.size / POINTS, later_lines);
        }
        layout.break_all_lines(Some(width));
        layout
    }
}

fn paragraph_gap(style: Style) -> f32 {
    0.3 * style.size / POINTS
}

fn height_of(layout: &Layout, style: Style) -> f32 {
    let paragraphs = layout.lines().filter(|line| line.break_reason() == BreakReason::Explicit);
    layout.height() + paragraphs.count() as f32 * paragraph_gap(style)
}

fn breaks_a_word(layout: &Layout) -> bool {
    layout.lines().any(|line| line.break_reason() == BreakReason::Emergency)
}

/// Narrows the lines as far as their number allows, so that no word is left alone on the last.
/// Gives the new width.
fn balance(layout: &mut Layout, width: f32) -> f32 {
    let lines = layout.len();
    if lines < 2 || breaks_a_word(layout) {
        return width;
    }
    let (mut narrow, mut wide) = (width / 2.0, width);
    for _ in 0..4 {
        let tried = (narrow + wide) / 2.0;
        layout.break_all_lines(Some(tried));
        if layout.len() > lines || breaks_a_word(layout) { narrow = tried } else { wide = tried }
    }
    layout.break_all_lines(Some(wide));
    wide
}

fn block(mut layout: Layout, text: &Text, style: Style, width: f32) -> Block {
    let (alignment, indent) = match style.side {
        Side::Start | Side::Hanging => (Alignment::Start, 0.0),
        Side::Left => (Alignment::Left, 0.0),
        Side::Centre => (Alignment::Center, (width - balance(&mut layout, width)) / 2.0),
        Side::Right => (Alignment::Right, 0.0),
    };
    layout.align(alignment, Default::default());
    let size = style.size / POINTS;
    let (mut runs, mut gaps, mut lower) = (Vec::new(), Vec::new(), 0.0);
    for line in layout.lines() {
        let (mut x, y) = (indent + line.metrics().offset, lower + line.metrics().baseline);
        if line.break_reason() == BreakReason::Explicit {
            lower += paragraph_gap(style);
        }
        for shaped in line.runs() {
            let mut open: Option<Run> = None;
            for cluster in shaped.visual_clusters().filter(|cluster| !cluster.is_hard_line_break())
            {
                let Look { colour, gap, .. } = cluster.first_style().brush;
                runs.extend(open.take_if(|run| gap.is_some() || run.colour != colour));
                if let Some(number) = gap {
                    gaps.push((number, Area::new(x, y - size * 0.88, size, size)));
                } else {
                    let font = || shaped.font().clone();
                    let new = || Run { font: font(), colour, x, y, glyphs: Vec::new() };
                    add_glyphs(&mut open.get_or_insert_with(new).glyphs, &cluster, size);
                }
                x += cluster.advance();
            }
            runs.extend(open);
        }
    }
    runs.retain(|run| !run.glyphs.is_empty());
    let height = if text.as_str().is_empty() { 0.0 } else { height_of(&layout, style) };
    let letters = text.as_str().to_owned();
    let (width, missing) = (layout.width(), BTreeSet::new());
    Block { letters, runs, size, gaps, width, height, cut: false, missing }
}

fn add_glyphs(glyphs: &mut Vec<KrillaGlyph>, cluster: &Cluster<'_, Look>, size: f32) {
    let range = cluster.text_range();
    if let Some(last) = glyphs.last_mut().filter(|_| cluster.is_ligature_continuation()) {
        last.text_range =
            last.text_range.start.min(range.start)..last.text_range.end.max(range.end);
    }
    glyphs.extend(cluster.glyphs().map(|glyph| {
        let [advance, x, y] = [glyph.advance, glyph.x, -glyph.y].map(|length| length / size);
        KrillaGlyph::new(GlyphId::new(glyph.id), advance, x, y, 0.0, range.clone(), None)
    }));
}

fn missing_from(layout: &Layout, text: &str) -> BTreeSet<char> {
    let mut missing = BTreeSet::new();
    for run in layout.lines().flat_map(|line| line.runs()) {
        let bitmaps = is_bitmap_font(run.font().data.as_ref(), run.font().index);
        for cluster in
            run.clusters().filter(|cluster| bitmaps || cluster.glyphs().any(|glyph| glyph.id == 0))
        {
            let chars = text.get(cluster.text_range()).unwrap_or_default().chars();
            missing.extend(
                chars.filter(|c| !c.is_whitespace() && !matches!(c, '\u{200d}' | '\u{fe0f}')),
            );
        }
    }
    missing
}
