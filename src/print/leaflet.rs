//! One page of headed paragraphs in two columns, set as large as will fit.

use super::canvas::{Ink, Pen};
use super::fonts::Typeface::{Body, Italic, Label, Title};
use super::geometry::Area;
use super::press::Press;
use super::typeset::Block;
use std::rc::Rc;

const MARGIN: f32 = 14.0;
const GUTTER: f32 = 8.0;
const HEAD: f32 = 24.0;
const FOOT: &str =
    "Made with coven, an unofficial tool. The games called Coven are their authors'.";

pub struct Section {
    pub heading: String,
    pub paragraphs: Vec<String>,
}

pub struct Leaflet {
    pub title: String,
    pub subtitle: String,
    /// A gauge beside the title, from 0 to 1.
    pub gauge: Option<f32>,
    pub sections: Vec<Section>,
}

/// A block, whether it is a heading, and where it goes.
type Placed = (Rc<Block>, bool, Area);

pub fn section(heading: &str, paragraphs: impl IntoIterator<Item = impl Into<String>>) -> Section {
    Section {
        heading: heading.to_owned(),
        paragraphs: paragraphs.into_iter().map(Into::into).collect(),
    }
}

impl Press<'_> {
    pub(super) fn leaflet(&mut self, leaflet: &Leaflet) {
        let page = self.paper.area().inset(MARGIN);
        let body = page.part(0.0, HEAD, page.width, page.height - HEAD - 5.0);
        let sizes = (11..=25).rev().map(|half_points| half_points as f32 / 2.0);
        let (mut placed, mut whole) = (Vec::new(), false);
        for size in sizes {
            (placed, whole) = self.flow(&leaflet.sections, size, body);
            if whole {
                break;
            }
        }
        self.page(|canvas| {
            canvas.subject = "the sheet".to_owned();
            let title_width = page.width - if leaflet.gauge.is_some() { 62.0 } else { 0.0 };
            canvas.write(
                &leaflet.title,
                Title.at(24.0),
                Ink::Black,
                page.part(0.0, 0.0, title_width, 11.0),
            );
            canvas.write(
                &leaflet.subtitle,
                Italic.at(11.0),
                Ink::Black,
                page.part(0.0, 11.5, page.width, 7.0),
            );
            if let Some(share) = leaflet.gauge {
                let gauge = page.part(page.width - 56.0, 5.0, 56.0, 4.5);
                canvas.write(
                    "How near the fall is",
                    Label.at(7.0),
                    Ink::Black,
                    gauge.part(0.0, -4.2, 56.0, 4.0),
                );
                canvas.draw(Pen::Fill(Ink::Black), |path| {
                    path.rectangle(Area { width: 56.0 * share.min(1.0), ..gauge })
                });
                canvas.draw(Pen::Line(Ink::Black, 0.25), |path| path.rectangle(gauge));
            }
            for (block, is_heading, area) in &placed {
                canvas.place(block, Ink::Black, (area.x, area.y));
                if *is_heading {
                    canvas.draw(Pen::Line(Ink::Black, 0.2), |path| {
                        path.line(
                            (area.x, area.bottom() + 0.2),
                            (area.right(), area.bottom() + 0.2),
                        )
                    });
                }
            }
            let foot = if whole { FOOT } else { "… There is more than fits on a page." };
            canvas.write(
                foot,
                Italic.at(7.0).centred(),
                Ink::Grey,
                page.part(0.0, page.height - 4.0, page.width, 4.0),
            );
        });
        if !whole {
            self.cut.insert("the sheet".to_owned());
        }
    }

    /// Gives what fits at this size, and whether that is all.
    fn flow(&mut self, sections: &[Section], size: f32, body: Area) -> (Vec<Placed>, bool) {
        let (width, gap) = ((body.width - GUTTER) / 2.0, size * 0.14);
        let (mut placed, mut column, mut y) = (Vec::new(), 0.0, 0.0);
        for Section { heading, paragraphs } in
            sections.iter().filter(|section| !section.paragraphs.is_empty())
        {
            let mut fit = |text: &str, style| self.typesetter.fit(text, style, width, body.height);
            let blocks: Vec<_> = [fit(heading, Title.at(size * 1.15))]
                .into_iter()
                .chain(paragraphs.iter().map(|text| fit(text, Body.at(size))))
                .collect();
            let height_of = |count: usize| -> f32 {
                blocks.iter().take(count).map(|block| block.height + gap).sum()
            };
            // A short section stays whole, and any heading with its first paragraph.
            let whole = height_of(blocks.len());
            let opening = if whole < body.height / 3.0 { whole } else { height_of(2) };
            for (at, block) in blocks.iter().enumerate() {
                let needed = if at == 0 { opening - gap } else { block.height };
                if y + needed > body.height {
                    if column > 0.0 {
                        return (placed, false);
                    }
                    (column, y) = (width + GUTTER, 0.0);
                }
                placed.push((Rc::clone(block), at == 0, body.part(column, y, width, block.height)));
                y += block.height + gap;
            }
            y += gap * 2.0;
        }
        (placed, true)
    }
}
