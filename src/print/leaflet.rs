//! Pages of headed paragraphs in two columns, set as large as will fit.

use super::art::{Emblem, Theme, moon, sigil};
use super::draw::Typeface::{Body, Italic, Label, Title};
use super::draw::{Area, Block, Canvas, Colour, Look, Pen, Text, Typesetter};
use super::press::Press;
use crate::base::text::shortened;
use crate::card_game::Rarity;
use std::sync::Arc;

pub(super) const MARGIN: f32 = 14.0;
pub(super) const HEAD: f32 = 24.0;
const GUTTER: f32 = 8.0;
pub(super) const FOOT: &str =
    "Made with coven, an unofficial tool. The games called Coven are their authors'.";
/// In points, from the largest.
const SIZES: [f32; 11] = [11.0, 10.5, 10.0, 9.5, 9.0, 8.5, 8.0, 7.5, 7.0, 6.5, 6.0];
/// Of a leaflet that runs to several pages; and the least that is set to keep it to one.
const ROOMY: f32 = 10.0;
const READABLE: f32 = 8.5;

pub struct Section {
    pub heading: String,
    pub paragraphs: Vec<Text>,
}

#[derive(Default)]
pub struct Leaflet<'a> {
    pub title: String,
    pub subtitle: String,
    pub corner: Corner,
    pub sections: Vec<Section>,
    /// What goes in the paragraphs' gaps, by their numbers.
    pub signs: Vec<Sign<'a>>,
}

/// Beside the title.
#[derive(Default)]
pub enum Corner {
    #[default]
    Empty,
    /// How near the fall is, from 0 to 1.
    Gauge(f32),
    /// The mark of a player of this name.
    Mark(String),
}

pub enum Sign<'a> {
    Moon(Rarity),
    Type(&'a Emblem),
    Tick,
    /// A card of the role-playing game, filled with this.
    Square(Colour),
}

struct Placed {
    block: Arc<Block>,
    is_heading: bool,
    area: Area,
}

/// A leaflet's paragraphs, page by page.
pub struct Flowed(Vec<Vec<Placed>>);

pub fn section(heading: &str, paragraphs: impl IntoIterator<Item = impl Into<Text>>) -> Section {
    let paragraphs = paragraphs.into_iter().map(Into::into).collect();
    Section { heading: heading.to_owned(), paragraphs }
}

/// A paragraph that opens with a sign, perhaps, and with some words in bold.
pub fn entry(sign: Option<usize>, lead: &str, rest: &str) -> Text {
    let mut text = Text::default();
    sign.into_iter().for_each(|sign| text.push_gap(sign));
    text.push(lead, Look { bold: true, ..Look::default() });
    text.push(rest, Look::default());
    text
}

impl Press<'_> {
    /// On one page if that can be read with ease, and otherwise on as many as it takes.
    pub(super) fn leaflet(&mut self, leaflet: &Leaflet<'_>) {
        let flowed = self.on_one_page(leaflet, READABLE).unwrap_or_else(|| {
            flow(
                &mut self.typesetter,
                &leaflet.sections,
                ROOMY,
                body(self.paper.area()),
                usize::MAX,
            )
        });
        self.print_leaflet(leaflet, &flowed);
    }

    /// As large as it fits, if that is no less than `least` points.
    pub(super) fn on_one_page(&mut self, leaflet: &Leaflet<'_>, least: f32) -> Option<Flowed> {
        let (body, sizes) = (body(self.paper.area()), SIZES.split(|size| *size < least).next()?);
        let mut at = |size: f32| flow(&mut self.typesetter, &leaflet.sections, size, body, 2);
        let (largest, smaller) = sizes.split_first()?;
        Some(at(*largest)).filter(|flowed| flowed.0.len() == 1).or_else(|| {
            let too_large = smaller.partition_point(|size| at(*size).0.len() > 1);
            smaller.get(too_large).map(|size| at(*size))
        })
    }

    pub(super) fn print_leaflet(&mut self, leaflet: &Leaflet<'_>, Flowed(pages): &Flowed) {
        let (paper, theme) = (self.paper.area(), self.theme);
        for (number, page) in (1..).zip(pages) {
            self.page(|canvas| {
                let foot = format!("Page {number} of {}", pages.len());
                let foot = if pages.len() > 1 { &foot } else { FOOT };
                head_and_foot(canvas, leaflet, theme, paper, foot);
                page.iter().for_each(|placed| placed.draw(canvas, theme, &leaflet.signs));
            });
        }
    }
}

fn body(paper: Area) -> Area {
    let page = paper.inset(MARGIN);
    page.part(0.0, HEAD, page.width, page.height - HEAD - 6.5)
}

pub(super) fn head_and_foot(
    canvas: &mut Canvas<'_>,
    leaflet: &Leaflet<'_>,
    theme: Theme,
    paper: Area,
    foot: &str,
) {
    let page = paper.inset(MARGIN);
    canvas.subject = format!("the page \"{}\"", shortened(&leaflet.title, 60));
    let (beside_title, beside_subtitle) = match &leaflet.corner {
        Corner::Empty => (0.0, 0.0),
        Corner::Gauge(share) => {
            let gauge = page.part(page.width - 56.0, 5.0, 56.0, 4.5);
            let above = gauge.part(0.0, -4.2, 56.0, 4.0);
            canvas.write("How near the fall is", Label.at(7.0), Colour::BLACK, above);
            let filled = if theme == Theme::Ink { Colour::BLACK } else { Colour::RED };
            canvas.drawing.fill(filled, Area { width: 56.0 * share.min(1.0), ..gauge });
            canvas.draw(Pen::Line(Colour::BLACK, 0.25), |path| path.rectangle(gauge));
            (62.0, 0.0)
        }
        Corner::Mark(name) => {
            let centre = (page.right() - 10.0, page.y + 9.5);
            sigil(&mut canvas.drawing, name, Pen::Line(theme.accent(), 0.18), centre, 10.0);
            (24.0, 24.0)
        }
    };
    let title = page.part(0.0, 0.0, page.width - beside_title, 11.0);
    canvas.write(&leaflet.title, Title.at(24.0), theme.accent(), title);
    let subtitle = page.part(0.0, 11.5, page.width - beside_subtitle, 7.0);
    canvas.write(&leaflet.subtitle, Italic.at(11.0), Colour::BLACK, subtitle);
    let last_line = page.part(0.0, page.height - 4.0, page.width, 4.0);
    canvas.write(foot, Italic.at(7.0).centred(), Colour::GREY, last_line);
}

impl Placed {
    fn draw(&self, canvas: &mut Canvas<'_>, theme: Theme, signs: &[Sign<'_>]) {
        let Self { block, area, .. } = self;
        let colour = if self.is_heading { theme.accent() } else { Colour::BLACK };
        canvas.place(block, colour, (area.x, area.y));
        let line = Pen::Line(colour, 0.2);
        if self.is_heading {
            let y = area.bottom() + 0.2;
            canvas.draw(line, |path| path.line((area.x, y), (area.right(), y)));
        }
        for (number, gap) in &block.gaps {
            let (square, drawing) =
                (gap.part(area.x, area.y, gap.width, gap.height), &mut canvas.drawing);
            let inner = square.inset(square.width * 0.1);
            match signs.get(*number) {
                Some(Sign::Moon(rarity)) => {
                    moon(drawing, Theme::Ink, *rarity, square.centre(), square.width * 0.46);
                }
                Some(Sign::Type(emblem)) => {
                    emblem.draw(drawing, emblem.text_colour(theme), square);
                }
                Some(Sign::Tick) => drawing.draw(line, |path| path.rectangle(inner)),
                Some(Sign::Square(colour)) => {
                    drawing.draw(Pen::Edged(*colour, Colour::BLACK, 0.2), |path| {
                        path.rounded(inner, 0.4)
                    });
                }
                None => {}
            }
        }
    }
}

/// Stops on reaching page `most`.
fn flow(
    setter: &mut Typesetter,
    sections: &[Section],
    size: f32,
    body: Area,
    most: usize,
) -> Flowed {
    let (width, gap) = ((body.width - GUTTER) / 2.0, size * 0.14);
    let (mut pages, mut page, mut left, mut y) = (Vec::new(), Vec::new(), 0.0, 0.0);
    for Section { heading, paragraphs } in sections.iter().filter(|it| !it.paragraphs.is_empty()) {
        let mut fit = |text: Text, style| setter.fit(text, style, width, body.height - 15.0);
        let blocks: Vec<Arc<Block>> = [fit(heading.into(), Title.at(size * 1.15))]
            .into_iter()
            .chain(paragraphs.iter().map(|text| fit(text.clone(), Body.at(size).hanging())))
            .collect();
        let height_of =
            |count: usize| -> f32 { blocks.iter().take(count).map(|it| it.height + gap).sum() };
        // A short section stays whole, and any heading with its first paragraph.
        let whole = height_of(blocks.len());
        let opening = if whole < body.height / 5.0 { whole } else { height_of(2) };
        for (at, block) in blocks.into_iter().enumerate() {
            let needed = if at == 0 { opening - gap } else { block.height };
            if y > 0.0 && y + needed > body.height {
                (left, y) = (if left == 0.0 { width + GUTTER } else { 0.0 }, 0.0);
                if left == 0.0 {
                    pages.push(std::mem::take(&mut page));
                }
            }
            let area = body.part(left, y, width, block.height);
            y += block.height + gap;
            page.push(Placed { block, is_heading: at == 0, area });
        }
        y += gap * 2.0;
        if pages.len() + 1 >= most {
            break;
        }
    }
    pages.push(page);
    Flowed(pages)
}
