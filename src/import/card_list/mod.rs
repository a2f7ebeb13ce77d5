//! A set from a spreadsheet or a list.

mod card;
mod columns;
mod designs;
mod list;
mod mapping;
mod own_cells;
mod source;

pub use columns::ColumnUse;
pub(super) use designs::{Card, Designs, check_part};
pub use mapping::Mapping;
pub use own_cells::OwnCells;
pub(super) use source::SheetChoice;

use super::cells::plain;
use super::notes::{Case, Fault, MOST_FAULTS, Notes, Unread, faulty};
use super::row::Row;
use super::sheet::Sheet;
use crate::base::names::{fold, nearest, words_of};
use crate::base::text::{counted, join};
use crate::base::{Remedy, Result};
use crate::card_game::language::read_phrases;
use crate::card_game::{Effect, Rarity, Set, Type};
use card::CardRow;
use designs::Kind;
use mapping::{Field, OTHER_UNIQUES};
use source::{Cards, Source};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// What a `maybeboard` column says of a card that is not in the set.
const MAYBE: [&str; 6] = ["true", "yes", "y", "x", "1", "maybe"];

struct Reader<'a> {
    mapping: &'a Mapping,
    notes: &'a mut Notes,
    name: String,
    designs: Designs,
    types: HashSet<Type>,
    /// By its folded value: how it was first written, its first card, and how many rows have it.
    unknown_rarities: BTreeMap<String, (String, Case, usize)>,
    faults: Vec<Fault>,
}

/// The set, and what its columns were taken for.
pub fn read(
    sheets: &[Sheet],
    choice: SheetChoice<'_>,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<(Set, ColumnUse)> {
    let sources = source::choose(sheets, choice, mapping, notes)?;
    let (name, designs, unknown_rarities, faults) = Default::default();
    let types = types_of(&sources);
    let mut reader = Reader { mapping, notes, name, designs, types, unknown_rarities, faults };
    let mut column_use = ColumnUse::default();
    for source in &sources {
        let unheaded = reader.read_rows(source, &mut column_use.own)?;
        column_use.sheets.extend(source.sheet_name().map(str::to_owned));
        if matches!(source.cards, Cards::Table(_)) {
            source.columns.report(&unheaded, &mut column_use, reader.notes);
        }
    }
    let set = reader.finish()?;
    let mut seen = HashSet::new();
    let guesses = sources.iter().flat_map(|source| source.columns.guesses());
    let guesses = join(guesses.filter(|guess| seen.insert(guess.clone())), ", ");
    if !guesses.is_empty() {
        notes.add(format!("by a guess, it takes {guesses}"));
    }
    if set.types().is_empty()
        && !column_use.unused.is_empty()
        && set.types_spoken_of().next().is_some()
    {
        notes.add("no Rite has a type; if a column holds them, add --column types=HEADING");
    }
    // One of several files may well hold only Ingredients.
    let lacks_rites = set.rites.is_empty() && choice.file_name.is_empty();
    match lacks_rites.then(|| source::missed_rites(sheets, &sources, mapping)).flatten() {
        Some(error) => Err(error),
        None => Ok((set, column_use)),
    }
}

fn rarity_meant(slip: &str) -> Option<&'static str> {
    nearest(slip, Rarity::ALL.map(Rarity::word))
}

/// They are needed before any phrase is read, since a type may be a word of the card language.
fn types_of(sources: &[Source<'_>]) -> HashSet<Type> {
    let phrases = [Field::Effects, Field::Bonuses, Field::Restrictions];
    let has_phrases = sources.iter().any(|source| phrases.iter().any(|it| source.columns.has(*it)));
    let mut types = HashSet::new();
    for source in sources.iter().filter(|source| has_phrases && source.columns.has(Field::Types)) {
        for row in source.rows().flatten() {
            types.extend(card::types_in(&source.columns.joined(&row, Field::Types)));
        }
    }
    types
}

impl Reader<'_> {
    /// Gives the columns that have no heading, yet have something in them.
    fn read_rows(&mut self, source: &Source<'_>, own: &mut OwnCells) -> Result<Vec<usize>> {
        let header = &source.columns.header;
        let (mut unheaded, mut list) = (BTreeSet::new(), list::List::default());
        for row in source.rows() {
            if self.faults.len() >= MOST_FAULTS {
                break;
            }
            let row = match (row, &source.cards) {
                (Ok(line), Cards::List(_)) => list.row(&line, self.notes),
                (Ok(row), Cards::Table(_)) => Some(row).filter(|row| !row.repeats(header)),
                (Err(unclosed), _) => {
                    self.faults.push(Fault::anywhere(format!(
                        "{unclosed}; inside quotes, a quote is written twice"
                    )));
                    None
                }
            };
            let Some(row) = row else { continue };
            let filled = row.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
            unheaded
                .extend(filled.map(|(at, _)| at).filter(|at| header.cell(Some(*at)).is_empty()));
            match self.read_row(&row, source) {
                Ok(Some(card)) => {
                    if self.mapping.keeps_own_cells {
                        own.add(&card, &row, &source.columns);
                    }
                    self.designs.add(card, Some(row.place))?;
                }
                Ok(None) => {}
                Err(fault) => self.faults.push(Fault::at(row.place, fault)),
            }
        }
        Ok(Vec::from_iter(unheaded))
    }

    /// The row's card, unless it is one to skip.
    fn read_row(&mut self, row: &Row, source: &Source<'_>) -> Result<Option<Card>, String> {
        let columns = &source.columns;
        row.fits_under(&columns.header)
            .map_err(|error| format!("{error}; put quotes round a text with a separator in it"))?;
        let name = &join(columns.first(row, Field::Name).split_whitespace(), " ");
        if name.eq_ignore_ascii_case("total") && columns.first(row, Field::Rarity).is_empty() {
            self.notes.add_aside("a row of totals is skipped", Some(Case::at(&row.place, name)));
            return Ok(None);
        }
        row.note_doubts(name, &columns.header, |at| columns.is_read(at), self.notes);
        let maybe = columns.first(row, Field::Maybeboard).to_lowercase();
        let is_a_flag = || plain(columns.first(&columns.header, Field::Maybeboard)) != "board";
        if name.is_empty() {
            let case = Case::at(&row.place, name);
            match self.is_meant_as_a_card(row, source) {
                true => self.notes.add_unread(Unread::Name, case),
                false => self.notes.add_case("a row with no name is skipped", case),
            }
            return Ok(None);
        }
        if maybe == "maybeboard" || (MAYBE.contains(&maybe.as_str()) && is_a_flag()) {
            self.notes.add_case("a card on the maybeboard is left out", Case::at(&row.place, name));
            return Ok(None);
        }
        let Some(rarity) = self.rarity(row, name, source) else { return Ok(None) };
        if columns.first(row, Field::Set) > self.name.as_str() {
            self.name = columns.first(row, Field::Set).to_owned();
        }
        let Self { types, notes, faults, .. } = self;
        let before = faults.len();
        let card = CardRow { row, columns, name, rarity, types, notes, faults }.read(source.kind);
        let written = columns.first(row, Field::Rarity);
        if self.faults.len() > before || self.unknown_rarities.contains_key(&fold(written)) {
            self.designs.stand_ins.insert(card.key());
        }
        Ok(Some(card))
    }

    /// A row with no name may also be of sums, or a remark.
    fn is_meant_as_a_card(&self, row: &Row, source: &Source<'_>) -> bool {
        let cell = |field| source.columns.first(row, field);
        let written = cell(Field::Rarity);
        let is_known = || mapping::rarity(written).is_some() || rarity_meant(written).is_some();
        let has_a_rarity =
            self.mapping.given_rarity(written).map_or_else(is_known, |it| it.is_some());
        let texts = [Field::Effects, Field::Bonuses, Field::Text].map(cell);
        let reads = |text: &&str| read_phrases::<Effect>(text).is_ok_and(|it| !it.is_empty());
        // A remark has no figure beside it, and a sum has no text.
        let has_a_text =
            texts.iter().any(|it| it.contains(char::is_alphabetic) && plain(it) != "total");
        // A heading, such as Rites, has a kind and nothing else.
        let has_a_kind = Kind::named(cell(Field::Kind)).is_some() && !cell(Field::Types).is_empty();
        has_a_rarity
            || has_a_kind
            || texts.iter().any(reads)
            || (has_a_text && !cell(Field::Points).is_empty())
    }

    /// `None` skips the row.
    fn rarity(&mut self, row: &Row, name: &str, source: &Source<'_>) -> Option<Rarity> {
        let written = source.columns.first(row, Field::Rarity);
        if written.is_empty() {
            return source.unwritten_rarity(Case::at(&row.place, name), self.notes);
        }
        if let Some(given) = self.mapping.given_rarity(written) {
            return given;
        }
        let rarity = mapping::rarity(written);
        if rarity.is_none() && self.unknown_rarities.len() < MOST_FAULTS {
            let first = || (written.to_owned(), Case::at(&row.place, name), 0);
            self.unknown_rarities.entry(fold(written)).or_insert_with(first).2 += 1;
        }
        if rarity == Some(Rarity::Unique) && OTHER_UNIQUES.contains(&plain(written).as_str()) {
            let what = format!("{} is read as Unique", words_of(written).join(" "));
            self.notes.add_case(what, Case::at(&row.place, name));
        }
        // The row of a slip is meant to stay, so its other faults count.
        let is_read = || self.mapping.overlooks_faults || rarity_meant(written).is_some();
        rarity.or_else(|| is_read().then_some(Rarity::Common))
    }

    fn finish(mut self) -> Result<Set> {
        let mut set = Set { name: self.name, ..Set::default() };
        self.faults.extend(self.designs.fill(&mut set, self.notes));
        let is_sound = self.faults.is_empty() && self.unknown_rarities.is_empty();
        if is_sound || self.mapping.overlooks_faults {
            return Ok(set);
        }
        if self.unknown_rarities.is_empty() {
            return Err(faulty(self.faults));
        }
        let unknown = self.unknown_rarities.values();
        let counts = unknown.clone().map(|(value, first, rows)| match rows {
            1 => format!("\"{value}\" (1 row), on {first}"),
            _ => format!("\"{value}\" ({}), first on {first}", counted(*rows, "row")),
        });
        self.faults.push(Fault::anywhere(format!("unknown rarity: {}", join(counts, "; "))));
        let slips = unknown.clone().filter_map(|(value, ..)| {
            let near = rarity_meant(value)?;
            Some(format!("If \"{value}\" is a slip for {near}, mend the file."))
        });
        let hint = join(slips, " ");
        let values = unknown.map(|(value, ..)| value.clone()).collect();
        Err(faulty(self.faults).with_hint(hint).with([Remedy::NameRarities(values)]))
    }
}
