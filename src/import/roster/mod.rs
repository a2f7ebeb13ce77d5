//! Rosters: what a table of cards and a typed list have in common.

mod list;
mod table;

use super::cells::plain;
use super::notes::{Case, Notes, Place};
use super::sheet::{Sheet, note_choice};
use crate::base::names::{fold, words_of};
use crate::base::text::within_limit;
use crate::base::{Remedy, Result, limits};
use crate::campaign::{CardId, Colour, RosterRow};

/// The headings over players' names, and the labels before them.
const PLAYER: &[&str] = &[
    "player",
    "playername",
    "character",
    "charactername",
    "holder",
    "owner",
    "who",
    "pc",
    "players",
    "characters",
];

const TITLE: &[&str] = &["roster", "cards", "sheet", "coven", "campaign"];

/// What spreadsheets call a new sheet, before its number, in the commoner languages.
const NEW_SHEET: &[&str] = &[
    "sheet",
    "table",
    "tabelle",
    "feuil",
    "feuille",
    "hoja",
    "foglio",
    "planilha",
    "folha",
    "blad",
    "ark",
    "arkusz",
    "list",
    "лист",
    "taul",
    "munka",
    "sayfa",
    "シート",
    "工作表",
    "시트",
];
/// A text with this many parts may be a list of cards.
const DOUBTFUL_PARTS: usize = 5;

/// The reading of one sheet.
struct Roster<'a> {
    rows: &'a mut Vec<RosterRow>,
    /// How many of the rows are from earlier sheets.
    earlier: usize,
    notes: &'a mut Notes,
    /// From `--player`.
    given: Option<&'a str>,
    /// The sheet's name, if that could be a player's.
    tab: Option<&'a str>,
    /// Whether the workbook has other sheets. The only one is often named after its file.
    has_neighbours: bool,
    /// The player that the sheet last named.
    heading: Option<String>,
    /// That heading, while no card stands under it.
    bare_heading: Option<Heading>,
}

enum Heading {
    /// "Dan's cards".
    SaysWhose,
    /// "Dan".
    Guessed(Place),
}

/// `player` is whose the cards are where no column says.
pub fn read(sheets: &[Sheet], player: Option<&str>, notes: &mut Notes) -> Result<Vec<RosterRow>> {
    let (mut rows, mut read, mut left) = (Vec::new(), Vec::new(), Vec::new());
    for sheet in sheets {
        let mut roster = Roster {
            earlier: rows.len(),
            rows: &mut rows,
            notes,
            given: player,
            tab: sheet.name().and_then(player_of_tab),
            has_neighbours: sheets.len() > 1,
            heading: None,
            bare_heading: None,
        };
        match table::find(sheet) {
            Some((table, columns)) if sheets.len() == 1 || columns.hold_cards(&table) => {
                roster.read_table(&table, &columns)?
            }
            None if sheets.len() == 1 || list::names_a_colour(sheet) => roster.read_list(sheet)?,
            _ => {
                left.push(sheet);
                continue;
            }
        }
        read.push(sheet);
    }
    if rows.is_empty() {
        refuse!(
            BadFile,
            "there are no cards in it",
            "Give it columns for colour and text, or list cards under White: and Red:."
        );
    }
    note_choice(&read, &left, "no white or red cards", notes);
    Ok(rows)
}

impl Roster<'_> {
    fn add(
        &mut self,
        place: &Place,
        player: &str,
        id: Option<CardId>,
        colour: Colour,
        text: &str,
    ) -> Result<()> {
        limits::CARDS.check(self.rows.len() + 1)?;
        within_limit(text)?;
        if id.is_none() && text.split([',', ';', '\n', '\t']).count() >= DOUBTFUL_PARTS {
            let what = "what may be several cards is taken for one; put each on a line of its own";
            self.notes.add_case(what, Case::at(place, text));
        }
        self.bare_heading = None;
        let player = self.owner(player);
        if player.is_none() && id.is_none() && self.has_neighbours {
            refuse!(
                Invalid,
                "nothing says whose card this is",
                "Name the sheet after its player, or give it a player column.",
                Remedy::ChooseSheets
            );
        }
        self.rows.push(RosterRow {
            place: place.to_string(),
            player,
            id,
            colour,
            text: text.to_owned(),
        });
        Ok(())
    }

    /// Whose a card is, given what its own row says.
    fn owner(&mut self, in_row: &str) -> Option<String> {
        if !in_row.is_empty() {
            return Some(in_row.to_owned());
        }
        let named = self.given.or(self.heading.as_deref());
        let is_overruled = |tab: &str| {
            self.has_neighbours && self.given.is_some_and(|given| fold(given) != fold(tab))
        };
        match (named, self.tab) {
            (None, Some(tab)) => {
                let what = "the player is taken from the sheet's name";
                self.notes.add_once(what, tab);
            }
            (Some(given), Some(tab)) if is_overruled(tab) => {
                self.notes.add_once(&format!("{given} gets the cards of another sheet too"), tab);
            }
            _ => {}
        }
        named.or(self.tab).map(str::to_owned)
    }

    /// A line above some cards: a player's name, unless it reads as the title of them all.
    fn take_heading(&mut self, place: &Place, text: &str) {
        if let Some(name) = labelled_player(text).or_else(|| owner_in_title(text)) {
            (self.heading, self.bare_heading) = (Some(name.to_owned()), Some(Heading::SaysWhose));
            if let Some(given) = self.given.filter(|given| fold(given) != fold(name)) {
                let what = format!("{given} gets the cards under another's name too");
                self.notes.add_case(what, Case::at(place, name));
            }
            return;
        }
        let name = bare(text);
        let is_title = is_a_title(text) || matches!(self.bare_heading, Some(Heading::SaysWhose));
        if !is_title {
            let earlier = self.heading.replace(name.to_owned()).unwrap_or_default();
            if let Some(Heading::Guessed(place)) =
                self.bare_heading.replace(Heading::Guessed(place.clone()))
            {
                self.skip_title(&place, &earlier);
            }
        }
        if is_title || self.given.is_some_and(|given| fold(given) != fold(name)) {
            self.skip_title(place, name);
        }
    }

    fn skip_title(&mut self, place: &Place, text: &str) {
        self.notes.add_case("taken for a title, not a player or a card", Case::at(place, text));
    }
}

fn is_a_title(text: &str) -> bool {
    let words = words_of(text);
    words.len() > 4 || words.iter().any(|word| TITLE.contains(&word.as_str()))
}

/// "Dan" or "Dan's cards", but not "Sheet1" or "Roster".
fn player_of_tab(name: &str) -> Option<&str> {
    let stem = plain(name);
    let stem = stem.trim_end_matches(char::is_numeric);
    let is_no_name = stem.is_empty()
        || NEW_SHEET.iter().any(|new| plain(new) == stem)
        || PLAYER.contains(&stem)
        || colour_heading(name).is_some()
        || is_a_title(name);
    owner_in_title(name).or((!is_no_name).then_some(name))
}

fn colour(word: &str) -> Option<Colour> {
    match plain(word).as_str() {
        "w" => Some(Colour::White),
        "r" => Some(Colour::Red),
        _ => colour_heading(word),
    }
}

fn colour_heading(heading: &str) -> Option<Colour> {
    match plain(heading).trim_end_matches(|c: char| c.is_ascii_digit()) {
        "white" | "whites" | "whitecard" | "whitecards" => Some(Colour::White),
        "red" | "reds" | "redcard" | "redcards" => Some(Colour::Red),
        _ => None,
    }
}

/// Without the marks that make it a heading.
fn bare(line: &str) -> &str {
    line.trim_matches([':', ' ', '#', '*'])
}

/// "Player: Dan".
fn labelled_player(line: &str) -> Option<&str> {
    let (label, name) = bare(line).split_once(':')?;
    let is_label = plain(label) == "name" || PLAYER.contains(&plain(label).as_str());
    Some(bare(name)).filter(|name| is_label && !name.is_empty())
}

/// "Dan's cards", "Cards for Dan".
fn owner_in_title(line: &str) -> Option<&str> {
    let line = bare(line);
    let things = ["s cards", "cards", "s character", "s character sheet", "s sheet"];
    let possessive =
        line.rsplit_once(['\'', '’']).filter(|(_, rest)| things.contains(&fold(rest).as_str()));
    let cards_of = || ["Cards for ", "Cards of "].iter().find_map(|start| line.strip_prefix(start));
    possessive.map(|(name, _)| name).or_else(cards_of).map(bare).filter(|name| !name.is_empty())
}
