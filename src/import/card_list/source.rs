//! Which of a file's sheets hold cards, and what a sheet's name says of them.

use super::columns::Columns;
use super::designs::Kind;
use super::list;
use super::mapping::{Field, Mapping, spelt_rarity};
use crate::base::names::{fold, words_of};
use crate::base::text::{first_few, listed, shortened};
use crate::base::{Error, Result};
use crate::card_game::Rarity;
use crate::import::notes::{Case, Notes};
use crate::import::row::Row;
use crate::import::sheet::{Grid, Sheet, Table, names_of, note_choice};

/// A sheet with cards in it.
pub struct Source<'a> {
    sheet: &'a Sheet,
    pub cards: Cards<'a>,
    pub columns: Columns,
    /// The kind of a card whose row does not say.
    pub kind: Kind,
    /// Whether the sheet is called Rites or Ingredients.
    is_named_for_cards: bool,
    /// From a name like Commons.
    rarity: Option<Rarity>,
}

pub enum Cards<'a> {
    Table(Table<'a>),
    List(Grid<'a>),
}

/// The sheets that look most like a list of cards. A sheet of changes or of playtesters has names
/// too, but less than the cards' own sheets have.
pub fn choose<'a>(
    sheets: &'a [Sheet],
    title: &str,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<Vec<Source<'a>>> {
    let mut sources: Vec<_> =
        sheets.iter().filter_map(|sheet| Source::find(sheet, title, mapping)).collect();
    let best = sources.iter().map(Source::likeness).max();
    let best = best.ok_or_else(|| no_column(Field::Name, sheets, mapping))?;
    sources.retain(|source| source.likeness() == best || source.is_named_for_cards);
    for field in Field::all() {
        for heading in mapping.headings(field) {
            let mut headings = sources.iter().flat_map(|source| source.columns.header.cells());
            if !headings.any(|cell| fold(cell) == fold(heading)) {
                return Err(no_column(field, sheets, mapping));
            }
        }
    }
    let is_read = |sheet: &&Sheet| sources.iter().any(|source| std::ptr::eq(source.sheet, *sheet));
    let (read, left): (Vec<_>, Vec<_>) = sheets.iter().partition(is_read);
    let needed = if best == Likeness::Rarities { "names and rarities" } else { "table of cards" };
    note_choice(&read, &left, &format!("no {needed}"), notes);
    Ok(sources)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    List,
    Names,
    NamesAndMore,
    Rarities,
}

impl<'a> Source<'a> {
    fn find(sheet: &'a Sheet, title: &str, mapping: &Mapping) -> Option<Self> {
        let table = sheet.table(|row| Columns::likeness(row, mapping));
        let table = table.map(|table| (Columns::of_table(&table, mapping), table));
        let (columns, cards) = match table.filter(|(columns, _)| columns.has(Field::Name)) {
            Some((columns, table)) => (columns, Cards::Table(table)),
            None => {
                let columns = Columns::by_heading(&list::header(), &Mapping::default());
                (columns, Cards::List(list::find(sheet)?))
            }
        };
        let name = sheet.name().unwrap_or(title);
        let mut kinds: Vec<Kind> = words_of(name).iter().filter_map(|w| Kind::named(w)).collect();
        kinds.dedup();
        let by_heading = words_of(columns.first(&columns.header, Field::Name));
        let kind = match kinds.as_slice() {
            [kind] => Some(*kind),
            _ => by_heading.first().and_then(|word| Kind::named(word)),
        };
        let (kind, is_named_for_cards) = (kind.unwrap_or(Kind::Rite), !kinds.is_empty());
        Some(Self { sheet, cards, columns, kind, is_named_for_cards, rarity: spelt_rarity(name) })
    }

    fn likeness(&self) -> Likeness {
        match self.cards {
            _ if self.rarity.is_some() => Likeness::Rarities,
            Cards::List(_) => Likeness::List,
            Cards::Table(_) if self.columns.has(Field::Rarity) => Likeness::Rarities,
            Cards::Table(_) if self.columns.count() > 1 => Likeness::NamesAndMore,
            Cards::Table(_) => Likeness::Names,
        }
    }

    pub fn rows(&self) -> Box<dyn Iterator<Item = Result<Row>> + 'a> {
        match &self.cards {
            Cards::Table(table) => Box::new(table.rows()),
            Cards::List(grid) => grid.rows(),
        }
    }

    /// The rarity of a `card` whose row gives none. `None` skips it.
    pub fn unwritten_rarity(&self, card: Case, notes: &mut Notes) -> Option<Rarity> {
        let of_sheet = names_of([self.sheet]).map(|name| format!(" on the sheet {name}"));
        let of_sheet = of_sheet.unwrap_or_default();
        match (&self.cards, self.rarity) {
            (Cards::Table(_), _) if self.columns.has(Field::Rarity) => {
                notes.add_case("a row with no rarity is skipped", card);
                return None;
            }
            (_, Some(rarity)) => {
                notes.add(format!("every card{of_sheet} is {rarity}, by its name"))
            }
            (Cards::Table(_), None) => notes.add(format!(
                "no column{of_sheet} holds rarities, so every card is Common; if one does, add \
                 --column rarity=HEADING"
            )),
            (Cards::List(_), None) => notes.add(format!(
                "the list{of_sheet} gives no rarities, so its cards are Common; a line such as \
                 Rare: gives one to the cards under it"
            )),
        }
        Some(self.rarity.unwrap_or(Rarity::Common))
    }
}

fn no_column(field: Field, sheets: &[Sheet], mapping: &Mapping) -> Error {
    let seen = sheets.iter().take(5).filter_map(|sheet| {
        let known = sheet.table(|row| Columns::likeness(row, mapping));
        let header = known.or_else(|| sheet.table(|row| Some(row.width())))?.header;
        let headings = header.filled_cells().map(|cell| shortened(cell, 30));
        let whose = names_of([sheet]).map_or("its".to_owned(), |name| format!("on {name}, the"));
        Some(format!("{whose} headings are {}", listed(first_few(headings, 20), "and")))
    });
    let seen = Some(seen.collect::<Vec<_>>().join("; ")).filter(|seen| !seen.is_empty());
    let (field, seen) = (field.name(), seen.unwrap_or("it is empty".to_owned()));
    error!(
        BadFile,
        "it has no {field} column: {seen}", "Say which it is with: --column {field}=HEADING"
    )
}
