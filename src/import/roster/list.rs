//! A roster typed as a list, a card a line.

use super::{DOUBTFUL_PARTS, Roster, colour, colour_heading, labelled_player, owner_in_title};
use crate::base::Result;
use crate::base::text::{counted, shortened};
use crate::campaign::Colour;
use crate::import::bullet::without_bullet;
use crate::import::cells::plain;
use crate::import::notes::{Case, Place};
use crate::import::sheet::{HEAD, Sheet};
use std::collections::HashSet;

const OTHER_COLOURS: [&str; 10] =
    ["black", "blue", "brown", "gray", "green", "grey", "orange", "pink", "purple", "yellow"];

struct Line<'a> {
    place: &'a Place,
    text: &'a str,
    after_a_gap: bool,
    /// The colour that the next line names, if it names one.
    before: Option<Colour>,
}

/// What the lines since the last player's name have set up.
#[derive(Default)]
struct Section {
    colour: Option<Colour>,
    colours_seen: HashSet<Colour>,
    has_bullets: bool,
    /// A card has followed the line above it directly, so a gap means something.
    is_tight: bool,
}

impl Section {
    /// Whether a line with no bullet stands over cards, rather than being one.
    fn is_ended_by(&self, line: &Line<'_>) -> bool {
        let Line { text, after_a_gap, before, .. } = *line;
        // Among cards, "Name: Daniel Marsh" is a white one.
        let is_name_card = self.colour.is_some() && text.to_lowercase().starts_with("name:");
        let is_labelled = labelled_player(text).is_some();
        if text.starts_with("# ") || text.starts_with("##") || (is_labelled && !is_name_card) {
            return true;
        }
        let says_whose = is_labelled || owner_in_title(text).is_some();
        match (self.colour, before) {
            (None, _) => says_whose || (after_a_gap && before.is_some()),
            (Some(_), None) => false,
            (Some(_), Some(_)) if self.has_bullets => true,
            // The last white card stands above "Red:" just as a name stands above "White:".
            (Some(_), Some(next)) if self.colours_seen.contains(&next) => says_whose || after_a_gap,
            (Some(_), Some(_)) => says_whose && after_a_gap && self.is_tight,
        }
    }
}

/// Whether the sheet starts as a list of cards would.
pub(super) fn names_a_colour(sheet: &Sheet) -> bool {
    sheet.lines().take(HEAD).any(|(_, line)| colour_named(&line).is_some())
}

fn colour_named(line: &str) -> Option<Colour> {
    colour_heading(line).or_else(|| Some(coloured_item(without_bullet(line).0, false)?.colour))
}

impl Roster<'_> {
    pub(super) fn read_list(&mut self, sheet: &Sheet) -> Result<()> {
        let is_rule = |c: char| matches!(c, '‐'..='―' | '─'..='▟' | '•' | '·');
        let is_gap =
            |line: &str| line.chars().all(|c| is_rule(c) || (c.is_ascii() && !c.is_alphanumeric()));
        let mut lines = sheet.lines().filter(|(_, line)| !is_gap(line)).peekable();
        let (mut section, mut last) = (Section::default(), None);
        while let Some((place, text)) = lines.next() {
            let before = lines.peek().and_then(|(_, next)| colour_named(next));
            let after_a_gap = last.replace(place.line).is_none_or(|last| last + 1 < place.line);
            let line = Line { place: &place, text: &text, after_a_gap, before };
            self.read_line(&line, &mut section).map_err(|error| error.at(&place))?;
        }
        Ok(())
    }

    fn read_line(&mut self, line: &Line<'_>, section: &mut Section) -> Result<()> {
        let (item, bulleted) = without_bullet(line.text);
        if let Some(item) = coloured_item(item, section.colour.is_some()) {
            let colour = item.colour;
            section.colours_seen.insert(colour);
            // The lines under "Red: Salt" may be meant as red, whatever heading came before.
            section.colour.take_if(|heading| *heading != colour && !bulleted);
            let texts = item.texts();
            if texts.len() > 1 {
                let what = "a line that lists several cards is split";
                let why = counted(texts.len(), "card");
                self.notes.add_case(what, Case::at(line.place, item.text).because(why));
            }
            return texts.iter().try_for_each(|text| self.add(line.place, "", None, colour, text));
        }
        if let Some(colour) = colour_heading(item).filter(|_| !bulleted) {
            section.colour = Some(colour);
            section.colours_seen.insert(colour);
            return Ok(());
        }
        let is_heading = !bulleted && section.is_ended_by(line);
        let in_a_section = section.colour.is_some();
        if let Some((word, rest)) = item.split_once(':').filter(|_| !(bulleted && in_a_section)) {
            let heads_a_list =
                in_a_section && !is_heading && rest.is_empty() && word.split(' ').count() <= 2;
            if heads_a_list || is_meant_as_a_colour(word) {
                refuse!(BadFile, "\"{word}\" is not a colour", "Write white or red.");
            }
        }
        let is_a_row = item.matches([',', ';', '\t']).count() > 1;
        match section.colour {
            _ if is_heading => {
                *section = Section::default();
                self.take_heading(line.place, item);
            }
            Some(colour) => {
                if !bulleted
                    && line
                        .before
                        .is_some_and(|next| next != colour && section.colours_seen.contains(&next))
                {
                    let what = "taken for a card; for a player, put Player: before it";
                    self.notes.add_case(what, Case::at(line.place, item));
                }
                section.has_bullets |= bulleted;
                section.is_tight |= !line.after_a_gap;
                self.add(line.place, "", None, colour, item)?;
            }
            None if bulleted
                || is_a_row
                || self.rows.len() > self.earlier
                || self.heading.is_some() =>
            {
                let text = shortened(item, 60);
                refuse!(
                    BadFile,
                    "nothing says which colour \"{text}\" is",
                    "Put it under White: or Red:, or give a table the headings colour and text."
                );
            }
            None => self.skip_title(line.place, item),
        }
        Ok(())
    }
}

/// A line that names its own colour.
struct Item<'a> {
    colour: Colour,
    label: &'a str,
    text: &'a str,
}

impl Item<'_> {
    /// "white: My son, Theo" is one card. "whites: my voice, my name" is two.
    fn texts(&self) -> Vec<&str> {
        let separator = ['\t', ';'].into_iter().find(|c| self.text.contains(*c)).unwrap_or(',');
        let parts = self.text.split(separator).map(str::trim).filter(|part| !part.is_empty());
        let parts: Vec<&str> = parts.collect();
        let is_plural = plain(self.label).trim_end_matches(char::is_numeric).ends_with('s');
        if is_plural || parts.len() > DOUBTFUL_PARTS { parts } else { vec![self.text] }
    }
}

/// "white: My name", a row with no header over it, or "R - Salt lines". Under a colour, that last
/// is more likely a text such as "Red - my dog".
fn coloured_item(item: &str, under_a_colour: bool) -> Option<Item<'_>> {
    let split = |between: &&str| {
        let (word, text) = item.split_once(between)?;
        let colour = colour(word).filter(|_| !word.contains('('))?;
        let text = if word.starts_with('*') { text.trim_start_matches('*') } else { text }.trim();
        (!text.trim_matches('*').is_empty()).then_some(Item { colour, label: word, text })
    };
    [":", "\t", " - ", " – "].iter().take(if under_a_colour { 2 } else { 4 }).find_map(split)
}

/// Another colour, or a slip for one of ours.
fn is_meant_as_a_colour(word: &str) -> bool {
    let word = plain(word);
    let slip_for = |colour: &str| word.len() < 8 && strsim::damerau_levenshtein(&word, colour) == 1;
    OTHER_COLOURS.contains(&word.as_str())
        || slip_for("white")
        || (slip_for("red") && word.starts_with('r'))
}
