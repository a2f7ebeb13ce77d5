//! Which of a file's sheets hold cards, and what a sheet's name says of them.

use super::columns::Columns;
use super::designs::Kind;
use super::list;
use super::mapping::{Field, Mapping, spelt_rarity};
use crate::base::names::{fold, words_of};
use crate::base::text::{first_few, listed, shortened};
use crate::base::{Error, Remedy, Result};
use crate::card_game::Rarity;
use crate::import::notes::{Case, Notes, Unread};
use crate::import::row::Row;
use crate::import::sheet::{Grid, Sheet, Table, names_of, note_choice};

/// In a sheet's name, these suggest that its cards are not meant to be played.
const SET_ASIDE: [&str; 10] =
    ["cut", "cuts", "ideas", "old", "scrap", "rejected", "unused", "backup", "maybe", "drafts"];

/// A sheet with cards in it.
pub struct Source<'a> {
    sheet: &'a Sheet,
    pub cards: Cards<'a>,
    pub columns: Columns,
    /// The kind of a card whose row does not say.
    pub kind: Kind,
    likeness: Likeness,
    /// From a name like Commons.
    rarity: Option<Rarity>,
}

pub enum Cards<'a> {
    Table(Table<'a>),
    List(Grid<'a>),
}

/// What bears on the choice of sheets, beside what is in them.
#[derive(Clone, Copy)]
pub struct SheetChoice<'a> {
    /// Stands for the name of a sheet that has none.
    pub file_name: &'a str,
    /// The user has named the sheets.
    pub are_named: bool,
}

/// The sheets that look most like lists of cards. A sheet of playtesters has names too, and one of
/// notes has lines, but those are read only where there is nothing better.
pub fn choose<'a>(
    sheets: &'a [Sheet],
    choice: SheetChoice<'_>,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<Vec<Source<'a>>> {
    let mut sources: Vec<_> =
        sheets.iter().filter_map(|sheet| Source::find(sheet, choice.file_name, mapping)).collect();
    let best = sources.iter().map(|source| source.likeness).max();
    let best = best.ok_or_else(|| no_column(Field::Name, sheets, mapping))?;
    find_the_ingredients(&mut sources, mapping, notes);
    let mut earlier_kinds = Vec::new();
    sources.retain(|source| {
        let is_doubtful = source.likeness == Likeness::Doubtful;
        let is_read = choice.are_named
            || if is_doubtful {
                !earlier_kinds.contains(&source.kind)
            } else {
                source.likeness == best
            };
        earlier_kinds.extend(is_read.then_some(source.kind));
        if let Some(name) = source.sheet.name().filter(|_| is_doubtful && !is_read) {
            notes.add(format!(
                "if \"{name}\" holds Ingredients, rename it Ingredients; if more Rites, head their \
                 names Name"
            ));
        }
        is_read
    });
    for Source { cards, columns, kind, .. } in &mut sources {
        if let Cards::Table(table) = cards
            && (*kind == Kind::Ingredient || columns.has(Field::Kind))
        {
            columns.find_phrases(table, mapping);
        }
    }
    for field in Field::all().filter(|field| !mapping.leaves_out(*field)) {
        for heading in mapping.headings(field) {
            let mut headings = sources.iter().flat_map(|source| source.columns.header.cells());
            if !headings.any(|cell| fold(cell) == fold(heading)) {
                return Err(no_column(field, sheets, mapping));
            }
        }
    }
    let (read, left) = read_and_left(sheets, &sources);
    note_choice(&read, &left, "no table of cards", notes);
    let is_set_aside = |name: &&str| words_of(name).iter().any(|word| SET_ASIDE.contains(&&**word));
    for name in read.iter().filter_map(|sheet| sheet.name()).filter(is_set_aside) {
        if read.len() > 1 && !choice.are_named {
            notes.add(format!(
                "the cards of \"{name}\" are in the set too; to leave them out, give each other \
                 sheet as --sheet NAME"
            ));
        }
    }
    for name in left.iter().filter_map(|sheet| sheet.name()) {
        if kind_in(name).is_some_and(|kind| sources.iter().all(|source| source.kind != kind)) {
            notes.add_lack(format!(
                "to have \"{name}\" read, give the heading of its names as --column name=HEADING"
            ));
        }
    }
    Ok(sources)
}

/// Beside a sheet with points, one without them may hold the Ingredients.
fn find_the_ingredients(sources: &mut [Source<'_>], mapping: &Mapping, notes: &mut Notes) {
    if !sources.iter().any(|source| source.columns.has(Field::Points)) {
        return;
    }
    let lacks_them =
        sources.iter().all(|source| source.kind == Kind::Rite && !source.columns.has(Field::Kind));
    for source in sources {
        if let Some(name) = source.sheet.name().filter(|name| kind_in(name).is_none())
            && !source.columns.has_by_heading(Field::Points)
            && (source.columns.has_by_heading(Field::Bonuses)
                || (lacks_them && source.looks_like_ingredients(mapping)))
        {
            source.kind = Kind::Ingredient;
            notes.add(format!("\"{name}\" has no points, so it is taken for the Ingredients"));
        }
    }
}

fn read_and_left<'a>(
    sheets: &'a [Sheet],
    sources: &[Source<'_>],
) -> (Vec<&'a Sheet>, Vec<&'a Sheet>) {
    sheets.iter().partition(|sheet| sources.iter().any(|source| std::ptr::eq(source.sheet, *sheet)))
}

/// For a set that has no Rites: the sheets that were left out, which may hold them.
pub fn missed_rites(sheets: &[Sheet], sources: &[Source<'_>], mapping: &Mapping) -> Option<Error> {
    let (_, left) = read_and_left(sheets, sources);
    let seen = headings_of(&left, mapping)?;
    Some(error!(
        BadFile,
        "the set has no Rites, and its other sheets were not taken for cards: {seen}",
        Remedy::NameColumn(Field::Name.name())
    ))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Lines,
    Names,
    /// Cards, if its column of names is one. It is read where no earlier sheet has its kind.
    Doubtful,
    Cards,
}

impl<'a> Source<'a> {
    fn find(sheet: &'a Sheet, file_name: &str, mapping: &Mapping) -> Option<Self> {
        let own_name = sheet.name().unwrap_or_default();
        let table = sheet.table(|row| Columns::likeness(row, own_name, mapping));
        let table = table.map(|table| (Columns::of_table(&table, own_name, mapping), table));
        let (columns, cards) = match table.filter(|(columns, _)| columns.has(Field::Name)) {
            Some((columns, table)) => (columns, Cards::Table(table)),
            None => {
                let columns = Columns::by_heading(&list::header(), &Mapping::default());
                (columns, Cards::List(list::find(sheet)?))
            }
        };
        let name = sheet.name().unwrap_or(file_name);
        let rarity = spelt_rarity(name);
        let likeness = match cards {
            _ if rarity.is_some() || Kind::named(name).is_some() => Likeness::Cards,
            Cards::Table(_) if !columns.are_of_cards() => Likeness::Names,
            Cards::Table(_) if columns.has_doubtful_names => Likeness::Doubtful,
            Cards::Table(_) => Likeness::Cards,
            Cards::List(_) => Likeness::Lines,
        };
        let kind = kind_in(name).or_else(|| kind_in(columns.first(&columns.header, Field::Name)));
        Some(Self { sheet, cards, columns, kind: kind.unwrap_or(Kind::Rite), likeness, rarity })
    }

    /// Its cards have a rarity and do something, and have nothing that only a Rite has.
    fn looks_like_ingredients(&self, mapping: &Mapping) -> bool {
        let (Cards::Table(table), mut columns) = (&self.cards, self.columns.clone()) else {
            return false;
        };
        columns.find_phrases(table, mapping);
        let is_of_spells = self.sheet.name().is_some_and(|name| fold(name).contains("spell"));
        columns.has(Field::Rarity)
            && (columns.has(Field::Bonuses) || columns.has(Field::Effects))
            && !(is_of_spells || columns.has(Field::Points) || columns.has_by_heading(Field::Types))
    }

    pub fn sheet_name(&self) -> Option<&str> {
        self.sheet.name()
    }

    pub fn rows(&self) -> Box<dyn Iterator<Item = Result<Row>> + 'a> {
        match &self.cards {
            Cards::Table(table) => Box::new(table.rows()),
            Cards::List(grid) => grid.rows(),
        }
    }

    /// The rarity of a `card` whose row gives none. `None` skips it.
    pub fn unwritten_rarity(&self, card: Case, notes: &mut Notes) -> Option<Rarity> {
        let note = match (&self.cards, self.rarity) {
            (Cards::Table(_), _) if self.columns.has(Field::Rarity) => {
                notes.add_unread(Unread::Rarity, card);
                return None;
            }
            (_, Some(_)) => "cards take their rarity from the name of their sheet",
            (Cards::Table(_), None) => {
                "every card is Common where no column holds rarities (to name one, add --column \
                 rarity=HEADING)"
            }
            (Cards::List(_), None) => {
                "in a plain list every card is Common, unless it is under a line such as \"Rare\""
            }
        };
        match self.sheet.name() {
            Some(sheet) => notes.add_once(note, sheet),
            None => notes.add(note),
        }
        Some(self.rarity.unwrap_or(Rarity::Common))
    }
}

/// The one kind of card that a name like "New Ingredients" speaks of.
fn kind_in(name: &str) -> Option<Kind> {
    let words = words_of(name);
    let is_misspelt = |word: &str| strsim::osa_distance(word, "ingredients") <= 2;
    let kind_of =
        |word: &String| Kind::named(word).or(is_misspelt(word).then_some(Kind::Ingredient));
    let mut kinds = words.iter().filter_map(kind_of);
    kinds.next().filter(|first| kinds.all(|kind| kind == *first))
}

fn no_column(field: Field, sheets: &[Sheet], mapping: &Mapping) -> Error {
    let seen = headings_of(&Vec::from_iter(sheets), mapping).unwrap_or("it is empty".to_owned());
    let field = field.name();
    error!(BadFile, "it has no {field} column: {seen}", Remedy::NameColumn(field))
}

fn headings_of(sheets: &[&Sheet], mapping: &Mapping) -> Option<String> {
    let seen = sheets.iter().take(5).filter_map(|sheet| {
        let known =
            sheet.table(|row| Columns::likeness(row, sheet.name().unwrap_or_default(), mapping));
        let header = known.or_else(|| sheet.table(|row| Some(row.width())))?.header;
        let headings = header.filled_cells().map(|cell| shortened(cell, 30));
        let whose = names_of([*sheet]).map_or("its".to_owned(), |name| format!("on {name}, the"));
        Some(format!("{whose} headings are {}", listed(first_few(headings, 20), "and")))
    });
    Some(seen.collect::<Vec<_>>().join("; ")).filter(|seen| !seen.is_empty())
}
