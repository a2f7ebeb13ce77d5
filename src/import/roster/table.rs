//! A roster with a row for each card, or with columns of White and Red.

use super::{PLAYER, Roster, colour, colour_heading, labelled_player, owner_in_title};
use crate::base::names::fold;
use crate::base::text::{first_few, join, listed};
use crate::base::{Next, Result};
use crate::campaign::{CardId, Colour};
use crate::import::cells::{column, plain, whole_number};
use crate::import::notes::Case;
use crate::import::row::Row;
use crate::import::sheet::{Sheet, Table};
use std::collections::BTreeSet;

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
    "colours",
    "colors",
    "types",
];
/// From the likeliest down.
const TEXT: &[&str] = &[
    "text",
    "cardtext",
    "cardname",
    "name",
    "description",
    "card",
    "trait",
    "what",
    "title",
    "texts",
    "cards",
    "traits",
    "descriptions",
];
const ID: &[&str] = &["id", "cardid"];
/// What `card list --csv` writes beside the columns that can be edited.
const EXPORTED: &[&str] = &["origin", "altered", "original", "inpot"];
/// Far more cards than a campaign will ever number.
const HIGHEST_ID: u32 = 100_000_000;

pub(super) struct Columns {
    player: Option<usize>,
    cards: Layout,
}

enum Layout {
    RowEach { colour: usize, text: usize, id: Option<usize> },
    ByColour(Vec<(usize, Colour)>),
}

impl Columns {
    /// A sheet of townsfolk may have a Name and a Type too, but its types are not colours.
    pub(super) fn hold_cards(&self, table: &Table<'_>) -> bool {
        match self.cards {
            Layout::RowEach { colour: at, .. } => {
                table.rows().flatten().any(|row| colour(row.cell(Some(at))).is_some())
            }
            Layout::ByColour(_) => true,
        }
    }

    /// Whether `row` has a name over each player's own White and Red, side by side.
    fn stand_under(&self, row: &Row) -> bool {
        let names = row.filled_cells().count();
        matches!(&self.cards, Layout::ByColour(coloured) if names > 1 && coloured.len() == 2 * names)
    }

    fn is_read(&self, at: usize) -> bool {
        self.player == Some(at)
            || match &self.cards {
                Layout::RowEach { colour, text, id } => {
                    [*colour, *text].contains(&at) || *id == Some(at)
                }
                Layout::ByColour(coloured) => coloured.iter().any(|(column, _)| *column == at),
            }
    }
}

pub(super) fn find(sheet: &Sheet) -> Option<(Table<'_>, Columns)> {
    let table = sheet.table(|row| columns(row).map(drop))?;
    columns(&table.header).map(|columns| (table, columns))
}

fn columns(header: &Row) -> Option<Columns> {
    let (player, name) = (column(header, PLAYER), column(header, &["name"]));
    let headings = header.cells().enumerate();
    let coloured: Vec<_> =
        headings.filter_map(|(at, cell)| Some((at, colour_heading(cell)?))).collect();
    if Colour::BOTH.iter().all(|wanted| coloured.iter().any(|(_, colour)| colour == wanted)) {
        return Some(Columns { player: player.or(name), cards: Layout::ByColour(coloured) });
    }
    // "Name" is the player's only where that has no column and the card's text has another.
    let others: Vec<&str> = TEXT.iter().copied().filter(|heading| *heading != "name").collect();
    let (player, text) = match column(header, &others) {
        Some(text) if player.is_none() => (name, text),
        _ => (player, column(header, TEXT)?),
    };
    let (colour, id) = (column(header, COLOUR)?, column(header, ID));
    Some(Columns { player, cards: Layout::RowEach { colour, text, id } })
}

impl Roster<'_> {
    pub(super) fn read_table(&mut self, table: &Table<'_>, columns: &Columns) -> Result<()> {
        let header = &table.header;
        let titles = table.titles();
        let names = titles.last().filter(|row| columns.stand_under(row));
        if columns.player.is_none() && names.is_none() {
            self.read_titles(&titles);
        }
        let (mut rows, mut filled) = (table.rows().peekable(), BTreeSet::new());
        while let Some(row) = rows.next().transpose()? {
            // Each player may have a block of their own, with a name over the headings.
            let title = join(row.filled_cells(), ": ");
            let opens_a_block = columns.player.is_none()
                && (row.filled_cells().count() == 1 || labelled_player(&title).is_some())
                && rows.peek().is_some_and(|next| next.as_ref().is_ok_and(|it| it.repeats(header)));
            if opens_a_block {
                self.take_heading(&row.place, &title);
            } else if !row.repeats(header) {
                filled.extend((0..row.width()).filter(|at| !row.cell(Some(*at)).is_empty()));
                row.note_doubts("", header, |at| columns.is_read(at), self.notes);
                let read =
                    row.fits_under(header).and_then(|()| self.read_row(&row, columns, names));
                read.map_err(|error| error.at(&row.place))?;
            }
        }
        let unused = filled.into_iter().filter(|at| !columns.is_read(*at));
        self.note_unused(unused.map(|at| header.heading(at)));
        match columns.cards {
            Layout::ByColour(_) => self.refuse_counts().map(|()| self.put_whites_first()),
            Layout::RowEach { .. } => self.refuse_doubtful_name(header, columns.player),
        }
    }

    fn read_titles(&mut self, rows: &[Row]) {
        let titles: Vec<_> =
            rows.iter().map(|row| (&row.place, join(row.filled_cells(), ": "))).collect();
        let named = titles
            .iter()
            .find(|(_, title)| labelled_player(title).or(owner_in_title(title)).is_some());
        // Among several sheets, the name on the tab says more than a title that each may have.
        let is_named_by_tab = self.tab.is_some() && self.has_neighbours;
        let only = titles.first().filter(|_| titles.len() == 1 && !is_named_by_tab);
        if let Some((place, title)) = named.or(only) {
            self.take_heading(place, title);
        }
    }

    /// `names` is the row of players over their own columns, if there is one.
    fn read_row(&mut self, row: &Row, columns: &Columns, names: Option<&Row>) -> Result<()> {
        let player = row.cell(columns.player);
        // Merged cells are saved as a name on the first of its rows only.
        if !player.is_empty() {
            self.heading = Some(player.to_owned());
        } else if columns.player.is_some() && self.given.is_none() && self.heading.is_some() {
            let what = "a row with no player goes to the one above it";
            self.notes.add_case(what, Case::at(&row.place, ""));
        }
        match &columns.cards {
            Layout::ByColour(coloured) => {
                for (at, colour) in
                    coloured.iter().filter(|(at, _)| !row.cell(Some(*at)).is_empty())
                {
                    let over = names.into_iter().flat_map(|names| names.cells().take(at + 1));
                    let name = over.filter(|name| !name.is_empty()).last();
                    let name = name.map(|name| owner_in_title(name).unwrap_or(name));
                    self.add(
                        &row.place,
                        name.unwrap_or(player),
                        None,
                        *colour,
                        row.cell(Some(*at)),
                    )?;
                }
                Ok(())
            }
            &Layout::RowEach { colour: at, text, id } => {
                let (word, text, id) = (row.cell(Some(at)), row.cell(Some(text)), row.cell(id));
                if word.is_empty() && text.is_empty() {
                    return Ok(());
                }
                let Some(colour) = colour(word) else {
                    refuse!(BadFile, "\"{word}\" is not a colour", "Write white or red.");
                };
                let number = whole_number(id).filter(|id| *id <= HIGHEST_ID).map(CardId);
                if number.is_none() && !id.is_empty() {
                    refuse!(
                        BadFile,
                        "\"{id}\" is not a card's number",
                        "For a new card, leave the id empty."
                    );
                }
                self.add(&row.place, player, number, colour, text)
            }
        }
    }

    /// For each player, as a table of rows would have them.
    fn put_whites_first(&mut self) {
        let rows = self.rows.get_mut(self.earlier..).unwrap_or_default();
        let mut players: Vec<Option<String>> = rows.iter().map(|row| row.player.clone()).collect();
        players.dedup();
        rows.sort_by_cached_key(|row| {
            (players.iter().position(|player| *player == row.player), row.colour == Colour::Red)
        });
    }

    fn note_unused(&mut self, headings: impl Iterator<Item = String>) {
        let unused = headings.filter(|heading| !EXPORTED.contains(&plain(heading).as_str()));
        let unused = listed(first_few(unused, 20), "and");
        if !unused.is_empty() {
            self.notes.add(format!("these columns are not read: {unused}"));
        }
    }

    fn refuse_counts(&self) -> Result<()> {
        let mut rows = self.rows.iter().skip(self.earlier).peekable();
        if rows.peek().is_some() && rows.all(|row| whole_number(&row.text).is_some()) {
            refuse!(
                BadFile,
                "its White and Red columns hold counts, not the cards' texts",
                "Squares written by pen need no file: add each player with so many blank cards.",
                Next::AddPlayer
            );
        }
        Ok(())
    }

    /// A Name column was taken for the players', yet none of them is the one that was given.
    fn refuse_doubtful_name(&self, header: &Row, player: Option<usize>) -> Result<()> {
        if let Some(given) = self.given.filter(|_| plain(header.cell(player)) == "name")
            && !self.rows.iter().any(|row| row.player.as_deref().map(fold) == Some(fold(given)))
        {
            let place = &header.place;
            refuse!(
                BadFile,
                "{place}: the Name column could be the player's or the card's",
                "Head it Player or Text."
            );
        }
        Ok(())
    }
}
