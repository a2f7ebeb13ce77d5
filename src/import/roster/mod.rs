//! Rosters: what a table of cards and a typed list have in common.

mod list;
mod table;

use super::Remark;
use super::headers::plain;
use crate::base::names::{fold, words_of};
use crate::base::text::{shortened, within_limit};
use crate::base::{Result, limits};
use crate::campaign::{CardId, Colour, RosterRow};

/// The headings over players' names, and the labels before them.
const PLAYER: &[&str] =
    &["player", "playername", "character", "charactername", "holder", "owner", "who", "pc"];

const TITLE: &[&str] = &["roster", "cards", "sheet", "coven", "campaign"];

#[derive(Default)]
pub struct Roster {
    pub rows: Vec<RosterRow>,
    /// Each guess that was made.
    pub remarks: Vec<Remark>,
    /// From `--player`.
    given: Option<String>,
    /// The player that the file last named.
    heading: Option<String>,
    /// That heading, while no card stands under it.
    bare_heading: Option<Heading>,
}

#[derive(Clone, Copy)]
enum Heading {
    /// "Dan's cards".
    SaysWhose,
    /// "Dan", on this line.
    Guessed(usize),
}

/// `player` is whose the cards are where no column says.
pub fn read(text: &str, player: Option<&str>) -> Result<Roster> {
    let mut roster = Roster { given: player.map(str::to_owned), ..Roster::default() };
    match table::find(text) {
        Some(table) => roster.read_table(table)?,
        None => roster.read_list(text)?,
    }
    if roster.rows.is_empty() {
        refuse!(
            BadFile,
            "there are no cards in it",
            "Give it columns for colour and text, or list cards under White: and Red:."
        );
    }
    Ok(roster)
}

impl Roster {
    fn add(
        &mut self,
        line: usize,
        player: &str,
        id: Option<CardId>,
        colour: Colour,
        text: &str,
    ) -> Result<()> {
        limits::CARDS.check(self.rows.len() + 1)?;
        within_limit(text)?;
        self.bare_heading = None;
        let player = (!player.is_empty())
            .then(|| player.to_owned())
            .or_else(|| self.given.clone().or(self.heading.clone()));
        self.rows.push(RosterRow { line, player, id, colour, text: text.to_owned() });
        Ok(())
    }

    /// A line above some cards: a player's name, unless it reads as the title of them all.
    fn take_heading(&mut self, line: usize, text: &str) {
        if let Some(name) = labelled_player(text).or_else(|| owner_in_title(text)) {
            (self.heading, self.bare_heading) = (Some(name.to_owned()), Some(Heading::SaysWhose));
            return;
        }
        let (name, words) = (bare(text), words_of(text));
        let is_title = words.len() > 4
            || words.iter().any(|word| TITLE.contains(&word.as_str()))
            || matches!(self.bare_heading, Some(Heading::SaysWhose));
        if !is_title {
            let earlier = self.heading.replace(name.to_owned()).unwrap_or_default();
            if let Some(Heading::Guessed(line)) = self.bare_heading.replace(Heading::Guessed(line))
            {
                self.skip_title(line, &earlier);
            }
        }
        if is_title || self.given.as_ref().is_some_and(|given| fold(given) != fold(name)) {
            self.skip_title(line, name);
        }
    }

    fn skip_title(&mut self, line: usize, text: &str) {
        self.taken_for("a title, not a player or a card", line, text);
    }

    fn taken_for(&mut self, what: &str, line: usize, text: &str) {
        if self.remarks.len() < super::MOST_FAULTS {
            let text = shortened(text, 40);
            self.remarks.push(Remark::at(line, format!("\"{text}\" is taken for {what}")));
        }
    }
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
