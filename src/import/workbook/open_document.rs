//! OpenDocument's sheets, a cell at a time. `calamine` is not used for this format: it leaves out
//! merged cells, and lays a sheet out whole, which a few bytes of repeats can make gigabytes.

use super::tab::{Size, Tab, TabBuilder, within};
use super::{damaged, shown_number};
use crate::base::{Result, limits};
use crate::import::row::MOST_COLUMNS;
use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use std::collections::HashSet;
use std::io::BufRead;

type Tag = BytesStart<'static>;

/// The part of the archive that has the cells.
struct Content<R> {
    xml: quick_xml::Reader<R>,
    buffer: Vec<u8>,
}

pub fn read(content: impl BufRead) -> Result<Vec<Tab>> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    let mut content = Content { xml, buffer: Vec::new() };
    let (mut tabs, mut size) = (Vec::new(), Size::default());
    let (mut style, mut hidden_styles) = (None, HashSet::new());
    loop {
        let tag = match content.next()? {
            Event::Eof => return Ok(tabs),
            Event::Start(tag) => tag,
            _ => continue,
        };
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if is(&tag, "table:display", "false") => {
                hidden_styles.extend(style.take());
            }
            "table:table" => {
                // One with no name holds what a link to another program last gave.
                let Some(name) = attribute(&tag, "table:name") else { continue };
                limits::SHEETS.check(tabs.len() + 1)?;
                let style = attribute(&tag, "table:style-name").unwrap_or_default();
                let mut tab = TabBuilder::new(&name, hidden_styles.contains(&style), &mut size);
                content.read_rows(&mut tab)?;
                tabs.push(tab.finish()?);
            }
            _ => {}
        }
    }
}

impl<R: BufRead> Content<R> {
    fn next(&mut self) -> Result<Event<'static>> {
        self.buffer.clear();
        self.xml.read_event_into(&mut self.buffer).map(Event::into_owned).map_err(damaged)
    }

    /// As [`Self::next`], within an element, where the file may not end.
    fn next_inside(&mut self) -> Result<Event<'static>> {
        match self.next()? {
            Event::Eof => Err(damaged("it ends within a sheet")),
            event => Ok(event),
        }
    }

    /// The next element within the current one, which the caller reads to its end.
    fn child(&mut self) -> Result<Option<Tag>> {
        loop {
            match self.next_inside()? {
                Event::Start(tag) => return Ok(Some(tag)),
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    fn skip(&mut self, tag: &Tag) -> Result<()> {
        self.xml.read_to_end_into(tag.name(), &mut self.buffer).map(drop).map_err(damaged)
    }

    /// Rows may be in groups, to any depth.
    fn read_rows(&mut self, tab: &mut TabBuilder<'_>) -> Result<()> {
        let mut row: u32 = 0;
        loop {
            match self.next_inside()? {
                Event::Start(tag) if tag.name().as_ref() == "table:table-row" => {
                    let times = count(&tag, "table:number-rows-repeated");
                    self.read_cells(row, tab)?;
                    tab.end_row(times)?;
                    row = row.saturating_add(times);
                }
                Event::Start(tag) if tag.name().as_ref() == "table:shapes" => self.skip(&tag)?,
                Event::End(tag) if tag.name().as_ref() == "table:table" => return Ok(()),
                _ => {}
            }
        }
    }

    fn read_cells(&mut self, row: u32, tab: &mut TabBuilder<'_>) -> Result<()> {
        let mut first: u32 = 0;
        while let Some(cell) = self.child()? {
            let end = first.saturating_add(count(&cell, "table:number-columns-repeated"));
            let value = value(&cell, self.cell_text()?);
            if value.as_deref() != Some("") {
                let below = count(&cell, "table:number-rows-spanned") - 1;
                if below > 0 {
                    tab.merge((row, first), row.saturating_add(below));
                }
                for column in first..end.min(MOST_COLUMNS as u32) {
                    tab.put((row, column), value.as_deref())?;
                }
            }
            first = end;
        }
        Ok(())
    }

    /// A cell's paragraphs, without the comments and drawings that are anchored to it.
    fn cell_text(&mut self) -> Result<Option<String>> {
        let mut text = String::new();
        while let Some(tag) = self.child()? {
            if tag.name().as_ref() == "text:p" {
                self.read_paragraph(&mut text)?;
                text.push('\n');
            } else {
                self.skip(&tag)?;
            }
        }
        Ok((!text.is_empty()).then(|| text.trim_end().to_owned()))
    }

    fn read_paragraph(&mut self, text: &mut String) -> Result<()> {
        loop {
            match self.next_inside()? {
                Event::Text(words) => text.push_str(&words.xml10_content()),
                Event::CData(words) => text.push_str(&words.xml10_content()),
                Event::GeneralRef(name) => {
                    text.push_str(&unescape(&format!("&{};", &*name)).map_err(damaged)?);
                }
                Event::Start(tag) => match tag.name().as_ref() {
                    "text:s" => {
                        let spaces = count(&tag, "text:c");
                        within(limits::UNPACKED, text.len() as u64 + u64::from(spaces))?;
                        text.push_str(&" ".repeat(spaces as usize));
                    }
                    "text:tab" => text.push('\t'),
                    "text:line-break" => text.push('\n'),
                    // These have paragraphs of their own.
                    "office:annotation" | "text:note" | "draw:frame" => self.skip(&tag)?,
                    _ => {}
                },
                Event::End(tag) if tag.name().as_ref() == "text:p" => return Ok(()),
                _ => {}
            }
        }
    }
}

/// What a cell holds, or `None` for a formula with no result. Its `text` is in the style of the writer's
/// country, so a number, a date or a truth is taken from its attribute.
fn value(cell: &Tag, text: Option<String>) -> Option<String> {
    if is(cell, "calcext:value-type", "error") || is(cell, "office:value-type", "error") {
        return None;
    }
    let kind = attribute(cell, "office:value-type");
    // Calc gives even an empty result a paragraph or a type of its own.
    let has_no_type = kind.is_none() && attribute(cell, "calcext:value-type").is_none();
    if has_no_type && text.is_none() && attribute(cell, "table:formula").is_some() {
        return None;
    }
    let typed = match kind.as_deref() {
        Some("float" | "percentage" | "currency") => {
            attribute(cell, "office:value").and_then(|it| it.parse().ok()).map(shown_number)
        }
        Some("date") => attribute(cell, "office:date-value")
            .and_then(|moment| moment.split('T').next().map(str::to_owned)),
        Some("boolean") => attribute(cell, "office:boolean-value").map(|it| it.to_uppercase()),
        _ => attribute(cell, "office:string-value"),
    };
    Some(typed.or(text).unwrap_or_default())
}

fn attribute(tag: &Tag, name: &str) -> Option<String> {
    let found = tag.try_get_attribute(name).ok()??;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

fn is(tag: &Tag, name: &str, value: &str) -> bool {
    attribute(tag, name).is_some_and(|its| its == value)
}

/// An attribute that counts something, and is 1 if it is left out.
fn count(tag: &Tag, name: &str) -> u32 {
    attribute(tag, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX).max(1))
}
