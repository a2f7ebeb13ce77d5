//! What a reader has to say of a file: its faults, and what was dropped, merged or guessed.

use crate::base::text::{counted, first_few, join, listed, shortened};
use crate::base::{Error, limits};
use std::fmt::{self, Display};
use std::sync::Arc;

/// How many of a file's faults are listed.
pub(super) const MOST_FAULTS: usize = 50;
/// How many cases a summary names.
const FEW: usize = 3;

/// A line of a text, or a row of a workbook's sheet.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub sheet: Option<Arc<str>>,
    pub line: usize,
}

impl Place {
    pub(super) fn line(line: usize) -> Self {
        Self { sheet: None, line }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.sheet {
            Some(sheet) => write!(f, "sheet \"{sheet}\", row {}", self.line),
            None => write!(f, "line {}", self.line),
        }
    }
}

/// What is wrong in a file, and where.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Fault {
    pub place: Option<Place>,
    pub message: String,
}

impl Fault {
    pub fn at(place: Place, message: impl Into<String>) -> Self {
        Self { place: Some(place), message: message.into() }
    }

    pub fn anywhere(message: impl Into<String>) -> Self {
        Self { place: None, message: message.into() }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// All of a file's faults as one error.
pub(super) fn faulty(mut faults: Vec<Fault>) -> Error {
    faults.sort_by_key(|fault| (fault.place.is_none(), fault.place.clone()));
    let listed = join(faults.iter().take(MOST_FAULTS), "\n  ");
    let hint = "Mend the file, and try again.";
    match faults.len() {
        1 => error!(BadFile, "{listed}", "{hint}"),
        ..MOST_FAULTS => {
            let count = counted(faults.len(), "fault");
            error!(BadFile, "{count}\n  {listed}", "{hint}")
        }
        _ => error!(BadFile, "the first {MOST_FAULTS} faults\n  {listed}", "{hint}"),
    }
}

/// Notes, gathered by kind, so that a thousand rows with one quirk make one line.
#[derive(Debug, Default)]
pub struct Notes(Vec<Note>);

#[derive(Debug)]
struct Note {
    what: String,
    unread: Option<Unread>,
    cases: Vec<Case>,
    /// Also those that there was no room to keep.
    count: usize,
    weight: Weight,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Weight {
    /// It is most likely as its author meant, so only a check says it.
    Aside,
    Usual,
    /// A column or a sheet is left out that was most likely meant to be read.
    Lack,
}

/// What could not be read of a card, in a file that is taken all the same.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Unread {
    /// A second row of its name, which differs.
    Namesake,
    /// By the name of their field.
    Phrases(&'static str),
    Points,
    /// It has no name, and is skipped.
    Name,
    /// It has no rarity, and is skipped.
    Rarity,
}

/// One row or card that a note is about.
#[derive(Debug, Default)]
pub(super) struct Case {
    pub place: Option<Place>,
    /// The card's name, or the row's text. Empty if it has none.
    pub name: String,
    pub why: Option<String>,
}

impl Case {
    pub fn at(place: &Place, name: &str) -> Self {
        Self { place: Some(place.clone()), name: name.to_owned(), why: None }
    }

    pub fn because(self, why: impl Into<String>) -> Self {
        Self { why: Some(why.into()), ..self }
    }

    fn explained(&self) -> String {
        self.why.as_ref().map_or_else(|| self.to_string(), |why| format!("{self}: {why}"))
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = shortened(&self.name, 40);
        match &self.place {
            Some(place) if name.is_empty() => place.fmt(f),
            Some(place) => write!(f, "\"{name}\" ({place})"),
            None => write!(f, "\"{name}\""),
        }
    }
}

impl Notes {
    /// A note on the file as a whole.
    pub(super) fn add(&mut self, what: impl AsRef<str>) {
        self.record(what.as_ref(), None, None);
    }

    pub(super) fn add_case(&mut self, what: impl AsRef<str>, case: Case) {
        self.record(what.as_ref(), None, Some(case));
    }

    pub(super) fn add_lack(&mut self, what: String) {
        self.add_with(Weight::Lack, &what, None);
    }

    pub(super) fn add_aside(&mut self, what: &str, case: Option<Case>) {
        self.add_with(Weight::Aside, what, case);
    }

    fn add_with(&mut self, weight: Weight, what: &str, case: Option<Case>) {
        self.record(what, None, case);
        self.0.iter_mut().filter(|note| note.what == what).for_each(|note| note.weight = weight);
    }

    pub(super) fn add_unread(&mut self, unread: Unread, case: Case) {
        let what = match unread {
            Unread::Phrases(field) => {
                format!("{field} that cannot be read are printed, but not played")
            }
            Unread::Namesake => {
                "cards of one name differ, and one is used for all their copies".to_owned()
            }
            Unread::Name => "a card with no name is skipped".to_owned(),
            Unread::Rarity => "a row with no rarity is skipped".to_owned(),
            Unread::Points => "points that cannot be read count as 0".to_owned(),
        };
        self.record(&what, Some(unread), Some(case));
    }

    pub(super) fn count_unread(&self, unread: Unread) -> usize {
        self.0.iter().filter(|note| note.unread == Some(unread)).map(|note| note.count).sum()
    }

    /// For a case that is met again with each of its rows, such as a sheet.
    pub(super) fn add_once(&mut self, what: &str, name: &str) {
        let is_noted = |note: &Note| note.cases.last().is_some_and(|case| case.name == name);
        if !self.0.iter().any(|note| note.what == what && is_noted(note)) {
            self.add_case(what, Case { name: name.to_owned(), ..Case::default() });
        }
    }

    fn record(&mut self, what: &str, unread: Option<Unread>, case: Option<Case>) {
        let count = usize::from(case.is_some());
        match self.0.iter_mut().rfind(|note| note.what == what) {
            Some(note) => {
                note.count += count;
                note.cases.extend(case.filter(|_| note.count <= limits::DESIGNS.most));
            }
            None => {
                let (what, cases) = (what.into(), Vec::from_iter(case));
                self.0.push(Note { what, unread, cases, count, weight: Weight::Usual })
            }
        }
    }

    /// These, each with the name of the `file` that it is about.
    pub fn of_file(mut self, file: impl Display) -> Self {
        self.0.iter_mut().for_each(|note| note.what = format!("{file}: {}", note.what));
        self
    }

    /// For a report that goes into those cards itself.
    pub fn drop_unreadable(&mut self) {
        self.0.retain(|note| !matches!(note.unread, Some(Unread::Phrases(_))));
    }

    fn cases_of(&self, unread: Unread) -> impl Iterator<Item = &Case> {
        self.0.iter().filter(move |note| note.unread == Some(unread)).flat_map(|note| &note.cases)
    }

    /// Each card whose points could not be read, with what it has instead.
    pub fn lost_points(&self) -> impl Iterator<Item = String> {
        self.cases_of(Unread::Points).map(Case::explained)
    }

    /// The cards that are lost for having the name of another, as a remark.
    pub fn namesakes(&self) -> Option<String> {
        let names = self.cases_of(Unread::Namesake).map(|case| format!("\"{}\"", case.name));
        let names = listed(first_few(names, 5), "and");
        let loss = "so only one of them is in the set; rename the other";
        (!names.is_empty()).then(|| format!("two different cards are called {names}, {loss}"))
    }

    /// The rows that are left out for want of a name or a rarity, as remarks.
    pub fn skipped_cards(&self) -> impl Iterator<Item = String> {
        let remark = |(unread, part): (Unread, &str)| {
            let rows = listed(first_few(self.cases_of(unread), FEW), "and");
            (!rows.is_empty()).then(|| format!("for want of a {part}, the set lacks {rows}"))
        };
        [(Unread::Name, "name"), (Unread::Rarity, "rarity")].into_iter().filter_map(remark)
    }

    /// The notes on columns and sheets that were likely meant to be read.
    pub fn lacks(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter(|note| note.weight == Weight::Lack).map(|note| note.what.clone())
    }

    /// For a report that warns of those itself.
    pub fn drop_lacks(&mut self) {
        self.0.retain(|note| note.weight != Weight::Lack);
    }

    pub fn append(&mut self, others: Self) {
        self.0.extend(others.0);
    }

    /// A line for each kind, without the asides.
    pub fn summary(&self) -> Vec<String> {
        let line = |Note { what, cases, count, .. }: &Note| match cases.as_slice() {
            [] => what.clone(),
            [only] => format!("{what}: {}", only.explained()),
            few if *count <= FEW => format!("{what}: {}", listed(few, "and")),
            [first, ..] => format!("{what}: {first} and {}", counted(count - 1, "other")),
        };
        self.0.iter().filter(|note| note.weight != Weight::Aside).map(line).collect()
    }

    /// Every note, with every case but those of an aside.
    pub fn in_full(&self) -> Vec<String> {
        let lines = |Note { what, cases, count, weight, .. }: &Note| {
            if cases.is_empty() {
                return what.clone();
            }
            let cases = cases.get(..FEW).filter(|_| *weight == Weight::Aside).unwrap_or(cases);
            let more = (*count > cases.len()).then(|| counted(count - cases.len(), "other"));
            let each = cases.iter().map(Case::explained).chain(more);
            if *count > 1 && cases.iter().any(|case| case.why.is_some()) {
                format!("{what}:\n{}", join(each, "\n"))
            } else {
                format!("{what}: {}", listed(each, "and"))
            }
        };
        self.0.iter().map(lines).collect()
    }
}
