//! Rosters: a table of cards, a sheet with a White and a Red column, or a typed list.

use super::headers::{column, plain, whole_number};
use super::rows::{Row, Table, find_table};
use crate::base::names::fold;
use crate::base::text::{shortened, within_limit};
use crate::base::{Result, limits};
use crate::campaign::{CardId, Colour, RosterRow};

const PLAYER: &[&str] =
    &["player", "playername", "character", "charactername", "holder", "owner", "who", "pc"];
const COLOUR: &[&str] = &[
    "colour",
    "color",
    "cardcolour",
    "cardcolor",
    "whitered",
    "whiteorred",
    "type",
    "cardtype",
    "kind",
];
const TEXT: &[&str] =
    &["text", "cardtext", "description", "card", "cardname", "trait", "what", "title"];
const ID: &[&str] = &["id", "cardid"];

struct Columns {
    player: Option<usize>,
    cards: Layout,
}

enum Layout {
    RowEach { colour: usize, text: usize, id: Option<usize> },
    ByColour { white: usize, red: usize },
}

/// `player` is whose the cards are where no column says.
pub fn read(text: &str, player: Option<&str>) -> Result<Vec<RosterRow>> {
    let mut roster = Roster { rows: Vec::new(), given: player.map(str::to_owned), heading: None };
    match find_table(text, columns) {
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
    Ok(roster.rows)
}

fn columns(header: &Row) -> Option<Columns> {
    let coloured =
        |wanted: Colour| header.cells.iter().position(|cell| colour_heading(cell) == Some(wanted));
    let (player, name) = (column(header, PLAYER), column(header, &["name"]));
    if let (Some(white), Some(red)) = (coloured(Colour::White), coloured(Colour::Red)) {
        return Some(Columns { player: player.or(name), cards: Layout::ByColour { white, red } });
    }
    // "Name" is the card's where nothing else is, and otherwise the player's.
    let (text, player) = match column(header, TEXT) {
        Some(text) => (text, player.or(name)),
        None => (name?, player),
    };
    Some(Columns {
        player,
        cards: Layout::RowEach { colour: column(header, COLOUR)?, text, id: column(header, ID) },
    })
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

/// The player that a line names in so many words: "Player: Dan", "Dan's cards".
fn names_player(line: &str) -> Option<&str> {
    let line = line.trim_matches([':', ' ', '#', '*']);
    let labelled = line
        .split_once(':')
        .filter(|(label, _)| plain(label) == "name" || PLAYER.contains(&plain(label).as_str()));
    let possessive = || {
        let (name, rest) = line.rsplit_once(['\'', '’'])?;
        matches!(
            fold(rest).as_str(),
            "s cards" | "cards" | "s character" | "s character sheet" | "s sheet"
        )
        .then_some(name)
    };
    let cards_of = || ["Cards for ", "Cards of "].iter().find_map(|start| line.strip_prefix(start));
    labelled
        .map(|(_, name)| name)
        .or_else(possessive)
        .or_else(cards_of)
        .map(|name| name.trim_matches([' ', '*']))
        .filter(|name| !name.is_empty())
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

struct Roster {
    rows: Vec<RosterRow>,
    given: Option<String>,
    heading: Option<String>,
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
        let player = (!player.is_empty())
            .then(|| player.to_owned())
            .or_else(|| self.given.clone().or(self.heading.clone()));
        self.rows.push(RosterRow { line, player, id, colour, text: text.to_owned() });
        Ok(())
    }

    fn read_table(&mut self, table: Table<'_, Columns>) -> Result<()> {
        let Table { titles, header, columns, rows } = table;
        let title = |row: &Row| {
            row.cells.iter().filter(|cell| !cell.is_empty()).cloned().collect::<Vec<_>>().join(": ")
        };
        let titles: Vec<String> = titles.iter().map(title).collect();
        let named = titles
            .iter()
            .find_map(|title| names_player(title))
            .map(|name| name.trim_start_matches([':', ' ']));
        // A lone short title over a table with no player column can only be the player's name.
        let lone = titles.first().filter(|title| {
            titles.len() == 1 && title.split(' ').count() <= 3 && columns.player.is_none()
        });
        self.heading = named.or(lone.map(String::as_str)).map(str::to_owned);
        for row in rows {
            let row = row?;
            if row.cells != header.cells {
                let read = row.fits_under(&header).and_then(|()| self.read_row(&row, &columns));
                read.map_err(|error| error.at(format!("line {}", row.line)))?;
            }
        }
        if let Layout::ByColour { .. } = columns.cards {
            // Each player's whites first, as a table of rows would have them.
            let mut players: Vec<Option<String>> =
                self.rows.iter().map(|row| row.player.clone()).collect();
            players.dedup();
            self.rows.sort_by_cached_key(|row| {
                (players.iter().position(|player| *player == row.player), row.colour == Colour::Red)
            });
        }
        Ok(())
    }

    fn read_row(&mut self, row: &Row, columns: &Columns) -> Result<()> {
        let player = row.cell(columns.player);
        // Merged cells are saved as a name on the first of its rows only.
        if !player.is_empty() {
            self.heading = Some(player.to_owned());
        }
        match columns.cards {
            Layout::ByColour { white, red } => {
                let cells =
                    [(Colour::White, row.cell(Some(white))), (Colour::Red, row.cell(Some(red)))];
                let mut cards = cells.into_iter().filter(|(_, text)| !text.is_empty());
                cards.try_for_each(|(colour, text)| self.add(row.line, player, None, colour, text))
            }
            Layout::RowEach { colour: at, text, id } => {
                let (word, text, id) = (row.cell(Some(at)), row.cell(Some(text)), row.cell(id));
                if word.is_empty() && text.is_empty() {
                    return Ok(());
                }
                let colour = colour(word).ok_or_else(|| {
                    error!(BadFile, "\"{word}\" is not a colour", "Write white or red.")
                })?;
                let number = whole_number(id).map(CardId);
                if number.is_none() && !id.is_empty() {
                    refuse!(
                        BadFile,
                        "\"{id}\" is not a card's number",
                        "For a new card, leave the id empty."
                    );
                }
                self.add(row.line, player, number, colour, text)
            }
        }
    }

    fn read_list(&mut self, text: &str) -> Result<()> {
        let mut section = None;
        let mut lines = text.lines().map(str::trim).zip(1..).peekable();
        let mut after_gap = true;
        while let Some((line, number)) = lines.next() {
            if !line.contains(char::is_alphanumeric) && (line.is_empty() || line.is_ascii()) {
                after_gap = true;
                continue;
            }
            while lines.next_if(|(next, _)| next.is_empty()).is_some() {}
            let next = lines.peek().map_or("", |(next, _)| next);
            let opens_cards = after_gap
                && (colour_heading(next).is_some()
                    || (section.is_none() && coloured_item(next).is_some()));
            after_gap = lines.peek().is_some_and(|(_, at)| *at > number + 1);
            self.read_line(line, number, opens_cards, &mut section)
                .map_err(|error| error.at(format!("line {number}")))?;
        }
        Ok(())
    }

    /// `opens_cards`: the line stands alone above a colour, as a player's bare name would.
    fn read_line(
        &mut self,
        line: &str,
        number: usize,
        opens_cards: bool,
        section: &mut Option<Colour>,
    ) -> Result<()> {
        let (item, bulleted) = without_bullet(line);
        let marked_heading = line.starts_with("# ") || line.starts_with("##");
        if let Some((colour, text)) = coloured_item(item) {
            return self.add(number, "", None, colour, text);
        }
        if let Some(colour) = colour_heading(line).filter(|_| !bulleted) {
            *section = Some(colour);
        } else if !bulleted && (marked_heading || opens_cards || names_player(line).is_some()) {
            let name = names_player(line).unwrap_or(line.trim_matches([':', ' ', '#', '*']));
            (self.heading, *section) = (Some(name.to_owned()), None);
        } else if let Some(colour) = section {
            let unknown =
                item.strip_suffix(':').filter(|word| !bulleted && word.split(' ').count() <= 2);
            if let Some(word) = unknown {
                refuse!(
                    BadFile,
                    "\"{word}\" is not a colour",
                    "Head each list with White: or Red:."
                );
            }
            self.add(number, "", None, *colour, item)?;
        } else if bulleted
            || !self.rows.is_empty()
            || self.heading.is_some()
            || line.contains([',', ';', '\t']) && line.matches([',', ';', '\t']).count() > 1
        {
            let line = shortened(line, 60);
            refuse!(
                BadFile,
                "nothing says which colour \"{line}\" is",
                "Put it under White: or Red:, start it with white: or red:, or give a table the headings colour and text."
            );
        }
        Ok(())
    }
}

/// "white: My name", "R - Salt lines", or a row of a table that has no header.
fn coloured_item(item: &str) -> Option<(Colour, &str)> {
    let item = without_bullet(item).0;
    let split = |between: &str| {
        let (word, text) = item.split_once(between)?;
        let colour = colour(word).filter(|_| !word.contains('('))?;
        (!text.trim_matches([' ', '*']).is_empty()).then_some((colour, text.trim()))
    };
    [":", "\t", " - ", " – "].into_iter().find_map(split)
}
