//! Which column of a card list holds what.

mod guessing;

use super::designs::Kind;
use super::mapping::{Field, Mapping, spelt_rarity};
use super::own_cells::OwnCells;
use crate::base::names::fold;
use crate::base::text::{capitalised, first_few, join, listed, shortened};
use crate::import::cells::{plain, plain_headings};
use crate::import::notes::Notes;
use crate::import::row::Row;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

/// A table is taken without these, so a slip in their headings would pass.
const EASILY_MISSED: [Field; 7] = [
    Field::Types,
    Field::Points,
    Field::Copies,
    Field::Effects,
    Field::Bonuses,
    Field::Restrictions,
    Field::Flavour,
];

#[derive(Default, Clone)]
pub struct Columns {
    pub header: Row,
    by_field: BTreeMap<Field, Vec<usize>>,
    /// Those that the headings alone did not settle.
    guessed: Vec<Field>,
    /// Those that the user said no column holds.
    left_out: Vec<Field>,
    doubts: Vec<String>,
    has_only_strange_rarities: bool,
    pub has_doubtful_names: bool,
}

/// Which columns were taken for what, and which were left.
#[derive(Debug, Default, Clone, Serialize)]
pub struct ColumnUse {
    pub used: BTreeMap<Field, Vec<String>>,
    pub unused: Vec<String>,
    /// Those of a workbook that were read.
    #[serde(skip)]
    pub sheets: Vec<String>,
    /// Empty, unless the mapping keeps them.
    #[serde(skip)]
    pub own: OwnCells,
}

impl Columns {
    /// By the usual headings and the user's.
    pub fn by_heading(header: &Row, mapping: &Mapping) -> Self {
        let left_out = Field::all().filter(|field| mapping.leaves_out(*field)).collect();
        let mut columns = Self { header: header.clone(), left_out, ..Self::default() };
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

    pub fn has_by_heading(&self, field: Field) -> bool {
        self.has(field) && !self.guessed.contains(&field)
    }

    /// Whether they hold more than names, and are not some other table with a Rarity column.
    pub fn are_of_cards(&self) -> bool {
        // Tables of settings and of people have Values and Factions too.
        let is_slight = |field: &Field| matches!(field, Field::Points | Field::Types);
        let slight = self.guessed.iter().filter(|field| is_slight(field)).count();
        self.by_field.len() > 1 + slight && !self.has_only_strange_rarities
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

    /// As in "rarity from Tier".
    pub fn guesses(&self) -> impl Iterator<Item = String> {
        let kept = self.guessed.iter().filter(|field| self.has(**field));
        kept.map(|field| format!("{} from {}", field.name(), self.headings(self.of(*field))))
    }

    /// Adds these columns to `column_use`. `unheaded` ones count if they held anything.
    pub fn report(&self, unheaded: &[usize], column_use: &mut ColumnUse, notes: &mut Notes) {
        self.doubts.iter().for_each(|doubt| notes.add(doubt));
        let headed = (0..self.header.width()).filter(|at| !self.header.cell(Some(*at)).is_empty());
        let unused = headed.chain(unheaded.iter().copied()).filter(|at| !self.is_read(*at));
        let unused: Vec<String> = unused.map(|at| self.header.heading(at)).collect();
        let is_missing = |field: &Field| !self.has(*field) && !self.left_out.contains(field);
        for field in EASILY_MISSED.into_iter().filter(is_missing) {
            let Some(heading) = unused.iter().find(|it| may_mean(&plain(it), field)) else {
                continue;
            };
            let (name, usual) = (field.name(), capitalised(field.name()));
            // It is not read unasked, since that would change what a seed deals from a box.
            notes.add_lack(format!(
                "the column {heading} is not read; if it holds the {name}, rename it {usual}"
            ));
        }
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
        column_use.extend(ColumnUse { used: used.collect(), unused, ..ColumnUse::default() });
    }
}

fn may_mean(heading: &str, field: Field) -> bool {
    let is_near = |word: &str| strsim::osa_distance(heading, word) == 1;
    // "Joint" is as near to "point" as "pont" is, so a slip for a singular has no new letter.
    let is_near_with_its_letters =
        |word: &str| is_near(word) && heading.chars().all(|it| word.contains(it));
    let is_a_slip =
        |usual: &str| is_near(usual) || is_near_with_its_letters(usual.trim_end_matches('s'));
    let is_a_word = ["favour", "favor", "bones", "paints", "prints"].contains(&heading);
    (!is_a_word && field.headings().take(2).any(is_a_slip))
        || (field == Field::Copies && ["howmany", "copys"].contains(&heading))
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

impl ColumnUse {
    /// The heading of the text, if no column is played.
    pub fn only_text(&self) -> Option<&String> {
        self.used.get(&Field::Text)?.first().filter(|_| !self.used.contains_key(&Field::Effects))
    }

    /// A column of effects is also the text of whatever cannot be played, which goes without saying.
    pub fn worth_telling(&self) -> impl Iterator<Item = (&Field, &Vec<String>)> {
        let effects = self.used.get(&Field::Effects);
        self.used
            .iter()
            .filter(move |(field, from)| **field != Field::Text || Some(*from) != effects)
    }

    pub fn extend(&mut self, other: Self) {
        let add = |to: &mut Vec<String>, headings: Vec<String>| {
            let known: HashSet<String> = to.iter().cloned().collect();
            to.extend(headings.into_iter().filter(|heading| !known.contains(heading)));
        };
        for (field, headings) in other.used {
            add(self.used.entry(field).or_default(), headings);
        }
        add(&mut self.unused, other.unused);
        add(&mut self.sheets, other.sheets);
        self.own.extend(other.own);
    }
}
