//! A roster with a row for each card, or with columns of White and Red.

use super::{PLAYER, Roster, colour, colour_heading, labelled_player, owner_in_title};
use crate::base::Result;
use crate::base::names::fold;
use crate::base::text::join;
use crate::campaign::{CardId, Colour};
use crate::import::Remark;
use crate::import::headers::{column, plain, whole_number};
use crate::import::rows::{Row, Table, find_table};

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
/// From the likeliest down.
const TEXT: &[&str] =
    &["text", "cardtext", "cardname", "name", "description", "card", "trait", "what", "title"];
const ID: &[&str] = &["id", "cardid"];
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

pub(super) fn find(text: &str) -> Option<Table<'_, Columns>> {
    find_table(text, columns)
}

fn columns(header: &Row) -> Option<Columns> {
    let (player, name) = (column(header, PLAYER), column(header, &["name"]));
    let headings = header.cells.iter().enumerate();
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

fn filled_cells(row: &Row) -> impl Iterator<Item = &String> {
    row.cells.iter().filter(|cell| !cell.is_empty())
}

impl Roster {
    pub(super) fn read_table(&mut self, table: Table<'_, Columns>) -> Result<()> {
        let Table { titles, header, columns, rows } = table;
        if columns.player.is_none() {
            self.read_titles(&titles);
        }
        let mut rows = rows.peekable();
        while let Some(row) = rows.next().transpose()? {
            // Each player may have a block of their own, with a name over the headings.
            let title = join(filled_cells(&row), ": ");
            let opens_a_block = columns.player.is_none()
                && (filled_cells(&row).count() == 1 || labelled_player(&title).is_some())
                && rows
                    .peek()
                    .is_some_and(|next| next.as_ref().is_ok_and(|next| next.repeats(&header)));
            if opens_a_block {
                self.take_heading(row.line, &title);
            } else if !row.repeats(&header) {
                let read = row.fits_under(&header).and_then(|()| self.read_row(&row, &columns));
                read.map_err(|error| error.at(format!("line {}", row.line)))?;
            }
        }
        match columns.cards {
            Layout::ByColour(_)
                if self.rows.iter().all(|row| whole_number(&row.text).is_some())
                    && !self.rows.is_empty() =>
            {
                refuse!(
                    BadFile,
                    "its White and Red columns hold counts, not the cards' texts",
                    "For squares written by pen: coven player add NAME --white N --red N"
                )
            }
            Layout::ByColour(_) => self.put_whites_first(),
            Layout::RowEach { text, .. } => self.check_guesses(&header, columns.player, text)?,
        }
        Ok(())
    }

    fn read_titles(&mut self, rows: &[Row]) {
        let titles: Vec<(usize, String)> =
            rows.iter().map(|row| (row.line, join(filled_cells(row), ": "))).collect();
        let named = titles
            .iter()
            .find(|(_, title)| labelled_player(title).or(owner_in_title(title)).is_some());
        if let Some((line, title)) = named.or(titles.first().filter(|_| titles.len() == 1)) {
            self.take_heading(*line, title);
        }
    }

    fn read_row(&mut self, row: &Row, columns: &Columns) -> Result<()> {
        let player = row.cell(columns.player);
        // Merged cells are saved as a name on the first of its rows only.
        if !player.is_empty() {
            self.heading = Some(player.to_owned());
        }
        match &columns.cards {
            Layout::ByColour(coloured) => {
                let cells = coloured.iter().map(|(at, colour)| (*colour, row.cell(Some(*at))));
                let mut cards = cells.filter(|(_, text)| !text.is_empty());
                cards.try_for_each(|(colour, text)| self.add(row.line, player, None, colour, text))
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
                self.add(row.line, player, number, colour, text)
            }
        }
    }

    /// For each player, as a table of rows would have them.
    fn put_whites_first(&mut self) {
        let mut players: Vec<Option<String>> =
            self.rows.iter().map(|row| row.player.clone()).collect();
        players.dedup();
        self.rows.sort_by_cached_key(|row| {
            (players.iter().position(|player| *player == row.player), row.colour == Colour::Red)
        });
    }

    /// Refuses or remarks on a choice of columns that may not be the writer's.
    fn check_guesses(&mut self, header: &Row, player: Option<usize>, text: usize) -> Result<()> {
        if let Some(given) = self.given.as_ref().filter(|_| plain(header.cell(player)) == "name")
            && !self.rows.iter().any(|row| row.player.as_deref().map(fold) == Some(fold(given)))
        {
            let line = header.line;
            refuse!(
                BadFile,
                "line {line}: the Name column could be the player's or the card's",
                "Head it Player or Text."
            );
        }
        let could_be_text = |at: &usize| {
            Some(*at) != player && TEXT.contains(&plain(header.cell(Some(*at))).as_str())
        };
        if let Some(other) = (0..header.cells.len()).filter(could_be_text).find(|at| *at != text) {
            let [used, other] = [text, other].map(|at| header.cell(Some(at)));
            self.remarks.push(Remark::at(
                header.line,
                format!("the texts are from {used}, not from {other}"),
            ));
        }
        Ok(())
    }
}
