//! What Rites and Ingredients have in common: a picture, rules, flavour and a footer.

use super::design::Design;
use crate::base::text::shortened;
use crate::card_game::language::is_a_term;
use crate::print::art::{Emblem, Emblems, Theme};
use crate::print::draw::Typeface::{Body, Italic, Label, Plain, Title};
use crate::print::draw::{
    Area, Block, Canvas, Colour, Drawing, Look, Pen, Picture, Text, Transform,
};
use std::ops::Range;
use std::sync::Arc;
use unicode_segmentation::UnicodeSegmentation;

/// Sizes of rules text, each with how many millimetres it may take from the picture.
const SIZES: [(f32, f32); 4] = [(8.8, 0.0), (8.0, 5.0), (7.4, 15.0), (6.6, MOST_TAKEN)];
const MOST_TAKEN: f32 = 29.0;
/// Characters of rules text. More are easier to read from a straight margin.
const MOST_CENTRED: usize = 170;
/// Between the rules and the flavour.
const GAP: f32 = 2.2;
/// The most words in the name of a type that is looked for in rules text.
const LONGEST_TYPE: usize = 3;
const FOOTER_LINE: f32 = 2.3;

/// All that is needed to draw one front.
pub struct Face<'a> {
    pub design: &'a Design<'a>,
    pub theme: Theme,
    pub set_name: &'a str,
    pub mark: String,
    pub types: Vec<&'a Emblem>,
    pub emblems: &'a Emblems,
    pub art: Option<Arc<Picture>>,
}

/// Rules and flavour, fitted.
pub struct Words {
    rules: Arc<Block>,
    flavour: Arc<Block>,
    area: Area,
    /// How much higher than usual they start, and the picture ends.
    pub rise: f32,
}

/// `typed` with its marks honoured, and with each type that it names in bold after its icon.
fn rules(typed: &str, emblems: &Emblems, theme: Theme) -> Text {
    let mut rules = Text::default();
    for (words, look) in Text::marked_up(typed).spans() {
        let mut done = 0;
        for (name, place, emblem) in mentions(words, emblems) {
            rules.push(words.get(done..name.start).unwrap_or_default(), look);
            rules.push_gap(place);
            done = name.end;
            let look = Look { bold: true, colour: Some(emblem.text_colour(theme)), ..look };
            rules.push(words.get(name).unwrap_or_default(), look);
        }
        rules.push(words.get(done..).unwrap_or_default(), look);
    }
    rules
}

/// Where `text` names a type, with the place of its emblem.
pub fn mentions<'e>(text: &str, emblems: &'e Emblems) -> Vec<(Range<usize>, usize, &'e Emblem)> {
    let words: Vec<Range<usize>> =
        text.unicode_word_indices().map(|(at, word)| at..at + word.len()).collect();
    let mut found: Vec<(Range<usize>, usize, &Emblem)> = Vec::new();
    for (at, first) in words.iter().enumerate() {
        if found.last().is_some_and(|(name, ..)| first.start < name.end) {
            continue;
        }
        let longest = words.iter().skip(at).take(LONGEST_TYPE).rev().find_map(|last| {
            let name = text.get(first.start..last.end)?;
            let after = text.get(last.end..)?.unicode_words().next().map(str::to_lowercase);
            let (place, emblem) = match after.as_deref() {
                Some("rite" | "rites") if !is_a_term(name) => {
                    emblems.find(&name.to_owned().into())?
                }
                _ => emblems.spelt(name)?,
            };
            Some((first.start..last.end, place, emblem))
        });
        found.extend(longest);
    }
    found
}

impl Face<'_> {
    /// The designer's art, or a drawn picture, or the one over the other. The art has the
    /// shape of `whole`, and a `window` of another shape shows its middle.
    pub fn picture(
        &self,
        canvas: &mut Canvas<'_>,
        whole: Area,
        window: Area,
        drawn: impl FnOnce(bool) -> Drawing,
    ) {
        let mut picture = match &self.art {
            Some(art) if art.is_opaque() => Drawing::default(),
            art => drawn(art.is_none()),
        };
        if let Some(art) = &self.art {
            picture.picture(art, whole.covering(window));
        }
        canvas.drawing.group(picture, Transform::identity(), window);
    }

    /// On one line, unless that would take letters smaller than two lines have.
    pub fn write_name(&self, canvas: &mut Canvas<'_>, area: Area, colour: Colour) {
        let name = self.design.name;
        let unwrapped = canvas.fit(name, Title.at(11.0).left(), Area { width: 1000.0, ..area });
        if unwrapped.width <= area.width {
            let (x, y) = area.centre();
            let corner = (x - unwrapped.width / 2.0, y - unwrapped.height / 2.0);
            return canvas.place(&unwrapped, colour, corner);
        }
        let size = ((22.0 * area.width / unwrapped.width).floor() / 2.0).max(8.5);
        canvas.write(name, Title.at(size).centred(), colour, area);
    }

    /// Fits the words above the footer, in `room` if they can, and otherwise reaching higher.
    pub fn fit_words(&self, canvas: &mut Canvas<'_>, room: Area) -> Words {
        let room = Area { height: room.height - self.artist_line(), ..room };
        let tall = Area { height: room.height + MOST_TAKEN, ..room };
        let flavour = Text::marked_up(self.design.flavour);
        let mut fit = |size: f32, typed: &str, flavour: &Text| {
            let style = Italic.at((size - 2.0).max(6.0)).centred();
            let flavour = canvas.fit(flavour.clone(), style, Area { height: 14.0, ..room });
            let below = if flavour.height > 0.0 { flavour.height + GAP } else { 0.0 };
            let style = if typed.chars().count() <= MOST_CENTRED {
                Body.at(size).centred()
            } else {
                Body.at(size)
            };
            let rules = canvas.fit(
                rules(typed, self.emblems, self.theme),
                style,
                Area { height: tall.height - below, ..room },
            );
            let rise = (rules.height + below - room.height).max(0.0);
            let area = room.part(0.0, -rise, room.width, room.height + rise);
            Words { rules, flavour, area, rise }
        };
        // A sentence a line is quicker to read, where there is room.
        let (plain, in_lines) = (&self.design.rules, self.design.rules.replace(". ", ".\n"));
        let lined = (self.design.generated && in_lines != *plain).then_some(&in_lines);
        let lined = lined.into_iter().flat_map(|lined| [(8.8, 0.0, lined), (8.0, 5.0, lined)]);
        for (size, most, typed) in lined.chain(SIZES.map(|(size, most)| (size, most, plain))) {
            let words = fit(size, typed, &flavour);
            if words.rise <= most && !words.rules.cut {
                return words;
            }
        }
        // The flavour gives way before the rules do.
        let words = fit(6.6, &format!("{plain} …"), &Text::default());
        canvas.note_cut();
        Words {
            area: tall.part(0.0, -MOST_TAKEN, tall.width, tall.height),
            rise: MOST_TAKEN,
            ..words
        }
    }

    pub fn write_words(&self, canvas: &mut Canvas<'_>, words: &Words, accent: Colour) {
        let Words { rules, flavour, area, .. } = words;
        let (text, soft) = match self.theme {
            Theme::Ink => (Colour::BLACK, Colour::BLACK),
            Theme::Colour => (Colour::NIGHT, Colour::hex(0x54463f)),
        };
        let gap = if rules.height > 0.0 && flavour.height > 0.0 { GAP } else { 0.0 };
        let spare = area.height - rules.height - gap - flavour.height;
        // Some of the spare room goes between the two.
        let gap = if gap > 0.0 { gap + (spare / 3.0).min(2.0) } else { 0.0 };
        let top = area.y + (area.height - rules.height - gap - flavour.height) / 2.0;
        self.write_with_icons(canvas, rules, text, (area.x, top));
        canvas.place(flavour, soft, (area.x, top + rules.height + gap));
        if gap > 0.0 {
            let (x, y) = (area.centre().0, top + rules.height + gap / 2.0 + 0.1);
            canvas.draw(Pen::Line(accent, 0.12), |path| {
                [-1.0, 1.0]
                    .into_iter()
                    .for_each(|by| path.line((x + by * 1.6, y), (x + by * 7.0, y)));
            });
            canvas.draw(Pen::Fill(accent), |path| path.sparkle((x, y), 0.9));
        }
    }

    fn write_with_icons(
        &self,
        canvas: &mut Canvas<'_>,
        block: &Arc<Block>,
        colour: Colour,
        (x, y): (f32, f32),
    ) {
        canvas.place(block, colour, (x, y));
        for (place, gap) in &block.gaps {
            if let Some(emblem) = self.emblems.all.get(*place) {
                let square = gap.part(x, y, gap.width, gap.height);
                emblem.draw(&mut canvas.drawing, emblem.text_colour(self.theme), square);
            }
        }
    }

    pub fn artist_line(&self) -> f32 {
        if self.art.is_some() && !self.design.artist.is_empty() { FOOTER_LINE } else { 0.0 }
    }

    /// The set, the card's number and its mark on `line`, and the artist above them.
    pub fn write_footer(&self, canvas: &mut Canvas<'_>, line: Area, colour: Colour) {
        if self.artist_line() > 0.0 {
            let above = line.part(0.0, -FOOTER_LINE, line.width, line.height);
            canvas.write(format!("Art: {}", self.design.artist), Plain.at(5.0), colour, above);
        }
        let Design { number, among, .. } = self.design;
        let number =
            canvas.fit(format!("{number}/{among} · {}", self.mark), Label.at(5.0).right(), line);
        canvas.place(&number, colour, (line.x, line.centre().1 - number.height / 2.0));
        canvas.subject = format!("the footer \"{}\"", shortened(self.set_name, 60));
        let rest = Area { width: line.width - number.width - 1.5, ..line };
        canvas.write(self.set_name, Plain.at(5.0), colour, rest);
    }
}
