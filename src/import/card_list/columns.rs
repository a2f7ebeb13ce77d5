//! Which column of a card list holds what.

use super::designs::Kind;
use super::mapping::{Field, Mapping, spelt_rarity};
use crate::base::names::{fold, words_of};
use crate::base::text::{first_few, join, listed, shortened};
use crate::card_game::Restriction;
use crate::card_game::language::{Bonus, IngredientPhrase, read_phrases};
use crate::import::cells::{plain, plain_headings};
use crate::import::notes::Notes;
use crate::import::row::Row;
use crate::import::sheet::Table;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

/// How many rows are looked at to tell what a column holds.
const SAMPLE: usize = 500;
/// Reading a phrase takes longer, so fewer cells are tried as phrases.
const PHRASE_SAMPLE: usize = 20;
/// These may be over names, but a shopping list has Items too.
const DOUBTFUL_NAMES: [&str; 2] = ["spell", "item"];
const ENDS_OF_NAME: [&str; 2] = ["name", "title"];
/// A heading that ends in one of these is over rules text, as "Day Text" is.
const ENDS_OF_TEXT: [&str; 8] =
    ["text", "ability", "abilities", "effect", "effects", "rules", "description", "does"];
/// With one of these in it, a heading is over neither the card's name nor its rules.
const ASIDES: [&str; 12] = [
    "flavour", "flavor", "alt", "art", "artist", "image", "file", "set", "edition", "deck",
    "player", "binder",
];

#[derive(Default)]
pub struct Columns {
    pub header: Row,
    by_field: BTreeMap<Field, Vec<usize>>,
    /// Choices that the headings alone did not make.
    guesses: Vec<String>,
    has_only_strange_rarities: bool,
    pub has_doubtful_names: bool,
}

/// Which columns were taken for what, and which were left.
#[derive(Debug, Default, Clone, Serialize)]
pub struct ColumnUse {
    pub used: BTreeMap<Field, Vec<String>>,
    pub unused: Vec<String>,
}

impl Columns {
    /// By the usual headings and the user's.
    pub fn by_heading(header: &Row, mapping: &Mapping) -> Self {
        let mut columns = Self { header: header.clone(), ..Self::default() };
        for field in Field::all() {
            let is_given = |heading: &str| header.cells().position(|at| fold(at) == fold(heading));
            let mut given: Vec<usize> = mapping.headings(field).filter_map(is_given).collect();
            if field.joiner().is_none() {
                given = Vec::from_iter(given.pop());
            }
            columns.set(field, given);
        }
        let headings = plain_headings(header);
        for field in Field::all() {
            // On a sheet that lacks the user's heading, the usual one still serves.
            if !columns.has(field) && !mapping.leaves_out(field) {
                columns.set(field, usual_columns(field, &headings));
            }
        }
        let is_named = |field: Field| mapping.headings(field).next().is_some();
        if !is_named(Field::Effects) {
            if is_named(Field::Text) && columns.effects_are_text() {
                columns.set(Field::Effects, Vec::new());
            }
        } else if mapping.headings(Field::Effects).ne(mapping.headings(Field::Text)) {
            // A column that is named for its effects is not also the text.
            let effects = columns.of(Field::Effects).to_vec();
            let text = columns.of(Field::Text).iter().filter(|at| !effects.contains(at));
            columns.set(Field::Text, text.copied().collect());
        } else if let own @ [_, ..] = usual_columns(Field::Effects, &headings).as_slice() {
            // One that is named as either is only the text, where the effects have a column.
            columns.set(Field::Effects, own.to_vec());
        }
        columns
    }

    /// How much `row` looks like a header. One with a name and a rarity is beyond doubt.
    pub fn likeness(row: &Row, sheet: &str, mapping: &Mapping) -> Option<usize> {
        if row.filled_cells().count() < 2 {
            return None;
        }
        let columns = Self::by_heading(row, mapping);
        if columns.has(Field::Name) && columns.has(Field::Rarity) {
            return Some(usize::MAX);
        }
        // In "Ash, rite, common", the kind is no heading.
        let has_a_rarity = || row.cells().any(|cell| spelt_rarity(cell).is_some());
        let is_a_card = Kind::named(columns.first(row, Field::Name)).is_some() && has_a_rarity();
        let count = columns.by_field.len() + usize::from(columns.unusual_name().is_some());
        let may_be_one = count > 0 || (columns.doubtful_name(sheet).is_some() && !has_a_rarity());
        (may_be_one && !is_a_card).then_some(count)
    }

    /// By the headings, and where they leave a doubt, by what is under them.
    pub fn of_table(table: &Table<'_>, sheet: &str, mapping: &Mapping) -> Self {
        let mut columns = Self::by_heading(&table.header, mapping);
        let rows = table.rows().flatten().filter(|row| !row.repeats(&table.header));
        let rows: Vec<Row> = rows.take(SAMPLE).collect();
        let is_open = |field: Field| mapping.headings(field).next().is_none();
        columns.has_doubtful_names = !columns.has(Field::Name) && columns.unusual_name().is_none();
        if let Some(at) = columns.unusual_name().or_else(|| columns.doubtful_name(sheet)) {
            columns.guess(Field::Name, vec![at], "the names are taken from");
        }
        if is_open(Field::Rarity) {
            columns.find_rarity(&rows, mapping);
        }
        if columns.has_doubtful_names && !columns.has(Field::Rarity) {
            columns.by_field.remove(&Field::Name);
        }
        // A Kind column of creatures and spells holds what we call types.
        let kinds = || rows.iter().map(|row| columns.first(row, Field::Kind));
        if is_open(Field::Kind)
            && kinds().any(|kind| !kind.is_empty())
            && kinds().all(|kind| Kind::named(kind).is_none())
        {
            let kind = columns.by_field.remove(&Field::Kind).unwrap_or_default();
            columns.by_field.entry(Field::Types).or_insert(kind);
        }
        if is_open(Field::Text) {
            columns.find_text();
        }
        columns
    }

    /// The first heading like "Spell Name", if there is no usual one.
    fn unusual_name(&self) -> Option<usize> {
        self.ending_in(&ENDS_OF_NAME).next().filter(|_| !self.has(Field::Name))
    }

    /// The first heading like "Spell", or "Reagent" on a `sheet` called Reagents. On one called
    /// Ingredients, any heading will do.
    fn doubtful_name(&self, sheet: &str) -> Option<usize> {
        let (sheet, headings) = (plain(sheet), plain_headings(&self.header));
        let first = |fits: &dyn Fn(&str) -> bool| {
            let mut free = headings.iter().enumerate().filter(|(at, _)| !self.is_read(*at));
            free.find(|(_, heading)| fits(heading)).map(|(at, _)| at)
        };
        first(&|heading| {
            DOUBTFUL_NAMES.contains(&heading) || sheet.strip_suffix('s') == Some(heading)
        })
        .or_else(|| Kind::named(&sheet).and(first(&|heading| heading.len() > 2)))
        .filter(|_| !self.has(Field::Name))
    }

    /// For a table of Ingredients, the columns such as Limit and Perk, of which half reads as
    /// restrictions or as bonuses.
    pub fn find_phrases(&mut self, table: &Table<'_>, mapping: &Mapping) {
        let rows: Vec<Row> = table.rows().flatten().take(SAMPLE).collect();
        let is_a_restriction: fn(&str) -> bool = |cell| read_phrases::<Restriction>(cell).is_ok();
        let is_a_bonus: fn(&str) -> bool = |cell| read_phrases::<Bonus>(cell).is_ok();
        for (field, reads) in
            [(Field::Restrictions, is_a_restriction), (Field::Bonuses, is_a_bonus)]
        {
            let is_there = self.has(field) || (field == Field::Bonuses && self.has(Field::Effects));
            if is_there || mapping.leaves_out(field) {
                continue;
            }
            let holds_them = |at: &usize| {
                let cells = rows.iter().map(|row| row.cell(Some(*at)));
                let worded = cells.filter(|cell| cell.contains(char::is_alphabetic));
                let (read, unread): (Vec<&str>, Vec<&str>) =
                    worded.take(PHRASE_SAMPLE).partition(|cell| reads(cell));
                // Notes such as "No idea" read as restrictions too, but not beyond doubt.
                read.len() >= unread.len()
                    && read.iter().any(|cell| read_phrases::<IngredientPhrase>(cell).is_ok())
            };
            let found = (0..self.header.width()).filter(|at| !self.is_read(*at)).find(holds_them);
            self.guess(
                field,
                Vec::from_iter(found),
                &format!("the {} are taken from", field.name()),
            );
        }
    }

    fn find_rarity(&mut self, rows: &[Row], mapping: &Mapping) {
        let share = |at: usize| RarityShare::of(rows.iter().map(|row| row.cell(Some(at))), mapping);
        if let Some(&at) = self.of(Field::Rarity).first() {
            // A heading like Phase has other meanings, and an empty column says nothing.
            let (share, heading) = (share(at), plain(self.header.cell(Some(at))));
            let is_whole_list = rows.len() < SAMPLE;
            if share.known > 0
                || (heading.contains("rarit") && (share.filled > 0 || !is_whole_list))
            {
                self.has_only_strange_rarities = share.known == 0;
                return;
            }
            self.by_field.remove(&Field::Rarity);
        }
        let is_colour = |at: usize| plain(self.header.cell(Some(at))).starts_with("colo");
        let others = (0..rows.iter().map(Row::width).max().unwrap_or(0))
            .filter(|at| !self.of(Field::Name).contains(at) && !is_colour(*at));
        let likely = others.map(|at| (share(at), at)).filter(|(of, _)| of.is_enough(rows.len()));
        if let Some((_, at)) = likely.min_by_key(|(share, _)| std::cmp::Reverse(share.spelt)) {
            self.by_field.retain(|_, columns| *columns != [at]);
            self.guess(Field::Rarity, vec![at], "the rarities are taken from");
        }
    }

    fn find_text(&mut self) {
        let (text, others) = (self.of(Field::Text), Vec::from_iter(self.ending_in(&ENDS_OF_TEXT)));
        if text.is_empty() {
            self.guess(Field::Text, others, "the text is taken from");
        } else if !others.is_empty() {
            let (text, others) = (self.headings(text), self.headings(&others));
            self.guesses.push(format!(
                "the text is taken from {text}, not from {others}; to join them, give each as \
                 --column text=HEADING"
            ));
        } else if text.len() > 1 {
            self.guesses.push(format!("the text is taken from {}", self.headings(text)));
        }
    }

    /// The unused columns whose heading ends in one of the `words`, or in that and a number.
    fn ending_in(&self, words: &[&str]) -> impl Iterator<Item = usize> {
        let fits = move |heading: &str| {
            let parts = words_of(heading);
            let last = parts.iter().rfind(|part| !part.chars().all(char::is_numeric));
            last.is_some_and(|last| words.contains(&last.as_str()))
                && !parts.iter().any(|part| ASIDES.contains(&part.as_str()))
        };
        let short = self.header.cells().enumerate().filter(|(_, heading)| heading.len() < 40);
        short.filter(move |(at, heading)| !self.is_read(*at) && fits(heading)).map(|(at, _)| at)
    }

    fn guess(&mut self, field: Field, columns: Vec<usize>, note: &str) {
        if !columns.is_empty() {
            self.guesses.push(format!("{note} {}", self.headings(&columns)));
        }
        self.set(field, columns);
    }

    fn set(&mut self, field: Field, columns: Vec<usize>) {
        self.by_field.insert(field, columns);
        self.by_field.retain(|_, columns| !columns.is_empty());
    }

    fn headings(&self, columns: &[usize]) -> String {
        listed(columns.iter().map(|at| shortened(&self.header.heading(*at), 30)), "and")
    }

    fn of(&self, field: Field) -> &[usize] {
        self.by_field.get(&field).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, field: Field) -> bool {
        self.by_field.contains_key(&field)
    }

    /// Whether they hold more than names, and are not some other table with a Rarity column.
    pub fn are_of_cards(&self) -> bool {
        self.by_field.len() > 1 && !self.has_only_strange_rarities
    }

    pub fn is_read(&self, column: usize) -> bool {
        self.by_field.values().any(|columns| columns.contains(&column))
    }

    /// Whether one column, headed Effect, is both what the card says and what it may do.
    pub fn effects_are_text(&self) -> bool {
        self.has(Field::Text) && self.of(Field::Text) == self.of(Field::Effects)
    }

    /// The cell of a field that has one column.
    pub fn first<'a>(&self, row: &'a Row, field: Field) -> &'a str {
        row.cell(self.of(field).first().copied())
    }

    /// The cells of a field that may have several columns.
    pub fn joined<'a>(&self, row: &'a Row, field: Field) -> Cow<'a, str> {
        match (self.of(field), field.joiner()) {
            (columns @ [_, _, ..], Some(joiner)) => {
                let cells = columns.iter().map(|at| row.cell(Some(*at)));
                join(cells.filter(|cell| !cell.is_empty()), joiner).into()
            }
            _ => self.first(row, field).into(),
        }
    }

    /// Adds these columns to `column_use`. `unheaded` ones count if they held anything.
    pub fn report(&self, unheaded: &[usize], column_use: &mut ColumnUse, notes: &mut Notes) {
        self.guesses.iter().for_each(|guess| notes.add(guess));
        let headed = (0..self.header.width()).filter(|at| !self.header.cell(Some(*at)).is_empty());
        let unused = headed.chain(unheaded.iter().copied()).filter(|at| !self.is_read(*at));
        let unused: Vec<String> = unused.map(|at| self.header.heading(at)).collect();
        let texts = [Field::Text, Field::Effects, Field::Bonuses, Field::Wording];
        if !unused.is_empty() && !texts.into_iter().any(|field| self.has(field)) {
            let unused = listed(first_few(unused.iter().map(|at| shortened(at, 30)), 20), "and");
            notes.add(format!(
                "no column of rules text was found, and these are not read: {unused}; if one is \
                 the text, add --column effect=HEADING"
            ));
        }
        let used = self.by_field.iter().map(|(field, columns)| {
            (*field, columns.iter().map(|at| self.header.heading(*at)).collect())
        });
        column_use.extend(ColumnUse { used: used.collect(), unused });
    }
}

/// The column with the likeliest usual heading, and for a field that joins, its namesakes, such as
/// Ability 1 and Ability 2.
fn usual_columns(field: Field, headings: &[String]) -> Vec<usize> {
    let exact = field.headings().find(|usual| headings.iter().any(|heading| heading == usual));
    if field.joiner().is_none() {
        return Vec::from_iter(headings.iter().position(|heading| Some(heading.as_str()) == exact));
    }
    let stems = || headings.iter().map(|heading| heading.trim_end_matches(char::is_numeric));
    let usual = exact.or_else(|| field.headings().find(|usual| stems().any(|stem| stem == *usual)));
    stems().enumerate().filter(|(_, stem)| Some(*stem) == usual).map(|(at, _)| at).collect()
}

/// How many of a column's cells are rarities.
#[derive(Default)]
struct RarityShare {
    filled: usize,
    known: usize,
    spelt: usize,
    different: usize,
}

impl RarityShare {
    fn of<'a>(cells: impl Iterator<Item = &'a str>, mapping: &Mapping) -> Self {
        let (mut share, mut seen) = (Self::default(), HashSet::new());
        for cell in cells.filter(|cell| !cell.is_empty()) {
            share.filled += 1;
            if let Some(rarity) = mapping.rarity(&shortened(cell, 30)) {
                share.known += 1;
                share.spelt += usize::from(
                    spelt_rarity(cell).is_some() || mapping.given_rarity(cell).is_some(),
                );
                seen.insert(rarity);
            }
        }
        Self { different: seen.len(), ..share }
    }

    /// Words may be among a game's own, such as Epic. Letters prove little, so nearly all must fit.
    fn is_enough(&self, rows: usize) -> bool {
        let by_words = self.spelt > 0 && self.spelt * 3 >= self.filled;
        let by_letters = self.different > 1 && self.known * 10 >= self.filled * 9;
        self.filled * 2 >= rows && (by_words || by_letters)
    }
}

impl ColumnUse {
    pub fn extend(&mut self, other: Self) {
        let add = |to: &mut Vec<String>, headings: Vec<String>| {
            let known: HashSet<String> = to.iter().cloned().collect();
            to.extend(headings.into_iter().filter(|heading| !known.contains(heading)));
        };
        for (field, headings) in other.used {
            add(self.used.entry(field).or_default(), headings);
        }
        add(&mut self.unused, other.unused);
    }
}
