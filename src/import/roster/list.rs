//! A roster typed as a list, a card a line.

use super::{Roster, colour, colour_heading, labelled_player, owner_in_title};
use crate::base::Result;
use crate::base::text::shortened;
use crate::campaign::Colour;
use crate::import::headers::plain;
use std::collections::HashSet;

const OTHER_COLOURS: [&str; 10] =
    ["black", "blue", "brown", "gray", "green", "grey", "orange", "pink", "purple", "yellow"];

struct Line<'a> {
    number: usize,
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

impl Roster {
    pub(super) fn read_list(&mut self, text: &str) -> Result<()> {
        let is_rule = |c: char| matches!(c, '‐'..='―' | '─'..='▟' | '•' | '·');
        let is_gap =
            |line: &str| line.chars().all(|c| is_rule(c) || (c.is_ascii() && !c.is_alphanumeric()));
        let mut lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !is_gap(line)).peekable();
        let (mut section, mut last) = (Section::default(), None);
        while let Some((number, text)) = lines.next() {
            let before = lines.peek().and_then(|(_, next)| {
                colour_heading(next)
                    .or(coloured_item(without_bullet(next).0, false).map(|item| item.0))
            });
            let after_a_gap = last.replace(number).is_none_or(|last| last + 1 < number);
            let read = self.read_line(&Line { number, text, after_a_gap, before }, &mut section);
            read.map_err(|error| error.at(format!("line {number}")))?;
        }
        Ok(())
    }

    fn read_line(&mut self, line: &Line<'_>, section: &mut Section) -> Result<()> {
        let (item, bulleted) = without_bullet(line.text);
        if let Some((colour, text)) = coloured_item(item, section.colour.is_some()) {
            section.colours_seen.insert(colour);
            // The lines under "Red: Salt" may be meant as red, whatever heading came before.
            section.colour.take_if(|heading| *heading != colour && !bulleted);
            return self.add(line.number, "", None, colour, text);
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
                self.take_heading(line.number, item);
            }
            Some(colour) => {
                if !bulleted
                    && line
                        .before
                        .is_some_and(|next| next != colour && section.colours_seen.contains(&next))
                {
                    self.taken_for(
                        "a card; for a player, put Player: before it",
                        line.number,
                        item,
                    );
                }
                section.has_bullets |= bulleted;
                section.is_tight |= !line.after_a_gap;
                self.add(line.number, "", None, colour, item)?;
            }
            None if bulleted || is_a_row || !self.rows.is_empty() || self.heading.is_some() => {
                let text = shortened(item, 60);
                refuse!(
                    BadFile,
                    "nothing says which colour \"{text}\" is",
                    "Put it under White: or Red:, or give a table the headings colour and text."
                );
            }
            None => self.skip_title(line.number, item),
        }
        Ok(())
    }
}

/// The line without its bullet or number, and whether it had one.
fn without_bullet(line: &str) -> (&str, bool) {
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if numbered.len() < line.len() {
        numbered.strip_prefix(['.', ')'])
    } else {
        line.strip_prefix(['-', '*', '•', '–', '+', '·'])
    };
    match rest {
        Some(rest) if rest.is_empty() || rest.starts_with(char::is_whitespace) => {
            (rest.trim_start(), true)
        }
        _ => (line, false),
    }
}

/// "white: My name", a row with no header over it, or "R - Salt lines". Under a colour, that last
/// is more likely a text such as "Red - my dog".
fn coloured_item(item: &str, under_a_colour: bool) -> Option<(Colour, &str)> {
    let split = |between: &&str| {
        let (word, text) = item.split_once(between)?;
        let colour = colour(word).filter(|_| !word.contains('('))?;
        let text = if word.starts_with('*') { text.trim_start_matches('*') } else { text }.trim();
        (!text.trim_matches('*').is_empty()).then_some((colour, text))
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
