//! What a column holds, where its heading is not a usual one.

use super::Columns;
use crate::base::names::words_of;
use crate::base::text::{join, shortened};
use crate::card_game::language::{Bonus, IngredientPhrase, is_a_term, read_phrases, says_nothing};
use crate::card_game::{Effect, Restriction, Type};
use crate::import::card_list::card::types_in;
use crate::import::card_list::designs::Kind;
use crate::import::card_list::mapping::{Field, Mapping, spelt_rarity};
use crate::import::cells::{plain, plain_headings, whole_number};
use crate::import::row::Row;
use crate::import::sheet::Table;
use std::collections::HashSet;

/// How many rows are looked at to tell what a column holds.
const SAMPLE: usize = 500;
/// Reading a phrase takes longer, so fewer cells are tried as phrases.
const PHRASE_SAMPLE: usize = 20;
/// Of a very wide table, only the first columns are searched for types.
const MOST_TRIED: usize = 50;
/// These may be over names, but a shopping list has Items too.
const DOUBTFUL_NAMES: [&str; 2] = ["spell", "item"];
/// In other games' lists these are prices and creatures' sizes, so the cells must fit too.
const DOUBTFUL_POINTS: [&str; 8] =
    ["basepoints", "power", "value", "worth", "strength", "might", "potency", "base"];
const DOUBTFUL_TYPES: [&str; 9] =
    ["school", "suit", "element", "elements", "faction", "tribe", "family", "aspect", "domain"];
const ENDS_OF_NAME: [&str; 2] = ["name", "title"];
/// A heading that ends in one of these is over rules text, as "Day Text" is.
const ENDS_OF_TEXT: [&str; 8] =
    ["text", "ability", "abilities", "effect", "effects", "rules", "description", "does"];
/// With one of these in it, a heading is over neither the card's name nor its rules.
const ASIDES: [&str; 12] = [
    "flavour", "flavor", "alt", "art", "artist", "image", "file", "set", "edition", "deck",
    "player", "binder",
];

impl Columns {
    /// By the headings, and where they leave a doubt, by what is under them.
    pub fn of_table(table: &Table<'_>, sheet: &str, mapping: &Mapping) -> Self {
        let mut columns = Self::by_heading(&table.header, mapping);
        let rows = table.rows().flatten().filter(|row| !row.repeats(&table.header));
        let rows: Vec<Row> = rows.take(SAMPLE).collect();
        let is_open = |field: Field| mapping.headings(field).next().is_none();
        columns.has_doubtful_names = !columns.has(Field::Name) && columns.unusual_name().is_none();
        if let Some(at) = columns.unusual_name().or_else(|| columns.doubtful_name(sheet)) {
            columns.guess(Field::Name, vec![at]);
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
            columns.find_text(&rows, is_open(Field::Effects));
        }
        if is_open(Field::Points) && !columns.has(Field::Points) {
            columns.find_points(&rows);
        }
        if is_open(Field::Types) && !columns.has(Field::Types) {
            columns.find_types(&rows);
        }
        columns
    }

    /// The first heading like "Spell Name", if there is no usual one.
    pub(super) fn unusual_name(&self) -> Option<usize> {
        self.ending_in(&ENDS_OF_NAME).next().filter(|_| !self.has(Field::Name))
    }

    /// The first heading like "Spell", or "Reagent" on a `sheet` called Reagents. On one called
    /// Ingredients, any heading will do.
    pub(super) fn doubtful_name(&self, sheet: &str) -> Option<usize> {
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
            let found = self.unread().find(holds_them);
            self.guess(field, Vec::from_iter(found));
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
            self.guess(Field::Rarity, vec![at]);
        }
    }

    fn find_points(&mut self, rows: &[Row]) {
        let headings = plain_headings(&self.header);
        let is_small = |cell: &str| whole_number(cell).is_some_and(|points| points < 100);
        let holds_them = |at: &usize| {
            let cells = rows.iter().map(|row| row.cell(Some(*at)));
            headings.get(*at).is_some_and(|heading| DOUBTFUL_POINTS.contains(&heading.as_str()))
                && cells.filter(|cell| is_small(cell)).count() * 4 > rows.len() * 3
        };
        let found = self.unread().find(holds_them);
        if !headings.iter().any(|heading| heading == "toughness") {
            self.guess(Field::Points, Vec::from_iter(found));
        }
    }

    /// By a heading such as School, or by short cells that the cards' texts speak of.
    fn find_types(&mut self, rows: &[Row]) {
        let texts = rows.iter().map(|row| self.joined(row, Field::Effects));
        let texts = join(texts, " ");
        let said: HashSet<&str> = texts.split(|c: char| !c.is_alphanumeric()).collect();
        let holds_them = |at: &usize| {
            let kinds: Vec<Type> =
                rows.iter().flat_map(|row| types_in(row.cell(Some(*at)))).collect();
            let is_said = |kind: &&str| kind.len() > 2 && !is_a_term(kind) && said.contains(kind);
            let spoken_of = kinds.iter().map(Type::as_str).filter(is_said).count();
            DOUBTFUL_TYPES.contains(&plain(self.header.cell(Some(*at))).as_str())
                || (kinds.len() * 2 > rows.len() && spoken_of * 6 > kinds.len())
        };
        let found = self.unread().take(MOST_TRIED).find(holds_them);
        self.guess(Field::Types, Vec::from_iter(found));
    }

    fn unread(&self) -> impl Iterator<Item = usize> {
        (0..self.header.width()).filter(|at| !self.is_read(*at))
    }

    /// Whether a good part of the cards' texts is in the card language.
    fn text_reads(&self, rows: &[Row]) -> bool {
        let texts = rows.iter().map(|row| self.joined(row, Field::Text));
        let reads = |text: &str| {
            read_phrases::<Effect>(text).is_ok() || read_phrases::<IngredientPhrase>(text).is_ok()
        };
        let (read, unread): (Vec<_>, Vec<_>) =
            texts.filter(|text| !says_nothing(text)).take(PHRASE_SAMPLE).partition(|it| reads(it));
        read.len() * 2 > unread.len()
    }

    fn find_text(&mut self, rows: &[Row], may_be_played: bool) {
        let (text, others) = (self.of(Field::Text), Vec::from_iter(self.ending_in(&ENDS_OF_TEXT)));
        if text.is_empty() {
            self.guess(Field::Text, others);
            if may_be_played && !self.has(Field::Effects) && self.text_reads(rows) {
                self.set(Field::Effects, self.of(Field::Text).to_vec());
            }
        } else if !others.is_empty() {
            let (text, others) = (self.headings(text), self.headings(&others));
            self.doubts.push(format!(
                "the text is taken from {text}, not from {others}; to join them, give each as \
                 --column text=HEADING"
            ));
        } else if text.len() > 1 {
            self.guessed.push(Field::Text);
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

    fn guess(&mut self, field: Field, columns: Vec<usize>) {
        self.guessed.extend(Some(field).filter(|_| !columns.is_empty()));
        self.set(field, columns);
    }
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
