//! The fonts in the binary, and the system's for what those lack.

use fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontFamily, FontFamilyName};
use skrifa::{FontRef, Tag};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Typeface {
    Title,
    Body,
    Italic,
    BoldItalic,
    Label,
    /// The widest coverage that ships, and so behind every other typeface.
    Plain,
}

pub struct Fonts {
    pub context: FontContext,
    /// System families that have been found to have a needed character.
    borrowed: Vec<String>,
    system_loaded: bool,
    sought: BTreeSet<char>,
}

impl Typeface {
    fn family(self) -> &'static str {
        match self {
            Self::Title => "coven title",
            Self::Body => "coven body",
            Self::Italic => "coven italic",
            Self::BoldItalic => "coven bold italic",
            Self::Label => "coven label",
            Self::Plain => "coven plain",
        }
    }

    /// Italics within italics are upright.
    pub fn stressed(self, bold: bool, italic: bool) -> Self {
        match (self, bold, italic) {
            (Self::Body, true, false) | (Self::Italic, true, true) => Self::Title,
            (Self::Body, true, true) | (Self::Italic, true, false) => Self::BoldItalic,
            (Self::Body, false, true) => Self::Italic,
            (Self::Italic, false, true) => Self::Body,
            _ => self,
        }
    }
}

impl Fonts {
    pub fn new() -> Self {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let shipped = [
            (Typeface::Title.family(), dejavu::serif_condensed::bold()),
            (Typeface::Body.family(), dejavu::serif_condensed::regular()),
            (Typeface::Italic.family(), dejavu::serif_condensed::italic()),
            (Typeface::Label.family(), dejavu::sans_condensed::bold()),
            (Typeface::BoldItalic.family(), dejavu::serif_condensed::bold_italic()),
            (Typeface::Plain.family(), dejavu::sans_condensed::regular()),
        ];
        for (family, bytes) in shipped {
            let name =
                FontInfoOverride { family_name: Some(family), ..FontInfoOverride::default() };
            collection.register_fonts(Blob::new(Arc::new(bytes)), Some(name));
        }
        let context = FontContext { collection, source_cache: SourceCache::default() };
        Self { context, borrowed: Vec::new(), system_loaded: false, sought: BTreeSet::new() }
    }

    pub fn stack(&self, typeface: Typeface) -> FontFamily<'static> {
        let shipped = [typeface.family(), Typeface::Plain.family()].map(Cow::Borrowed).into_iter();
        FontFamily::List(
            shipped
                .chain(self.borrowed.iter().cloned().map(Cow::Owned))
                .map(FontFamilyName::Named)
                .collect(),
        )
    }

    /// Looks further for `missing`, and says whether it is worth laying the text out again. The
    /// system's fonts take longer to list than a whole kit takes to print, so they wait for this.
    pub fn seek(&mut self, missing: &BTreeSet<char>) -> bool {
        if !std::mem::replace(&mut self.system_loaded, true) {
            self.context.collection.load_system_fonts();
            return true;
        }
        // The system's own choice for a script has failed, so every family is asked.
        let mut wanted: Vec<char> =
            missing.iter().copied().filter(|c| self.sought.insert(*c)).collect();
        let FontContext { collection, source_cache } = &mut self.context;
        let mut families: Vec<String> = if wanted.is_empty() {
            Vec::new()
        } else {
            collection.family_names().map(str::to_owned).collect()
        };
        families.sort();
        let mut has_some = |family: &String| {
            let font = collection.family_by_name(family)?.default_font()?.clone();
            let (data, before) = (font.load(Some(source_cache))?, wanted.len());
            let charmap = font
                .charmap_index()
                .charmap(data.as_ref())
                .filter(|_| !is_bitmap_font(data.as_ref(), font.index()))?;
            wanted.retain(|c| charmap.map(*c).is_none_or(|glyph| glyph == 0));
            (wanted.len() < before).then_some(())
        };
        families.retain(|family| !self.borrowed.contains(family) && has_some(family).is_some());
        self.borrowed.extend_from_slice(&families);
        !families.is_empty()
    }
}

/// Whether a font draws with bitmaps, as colour emoji do. Those would silently print as nothing.
pub fn is_bitmap_font(file: &[u8], index: u32) -> bool {
    let has = |font: &FontRef<'_>, table| font.table_data(Tag::new(table)).is_some();
    FontRef::from_index(file, index).is_ok_and(|font| has(&font, b"CBDT") || has(&font, b"sbix"))
}
