//! One line of a table: words, with `{braces}` round whatever is rolled.

use crate::base::names::fold;
use crate::base::{Result, text};

#[derive(Clone)]
pub struct Entry {
    pub parts: Vec<Part>,
    /// Where a GM wrote it. A built-in entry has none.
    pub source: Option<String>,
}

#[derive(Clone)]
pub enum Part {
    Words(String),
    Table(String),
    Slot(Slot),
}

/// What an entry can take from the campaign. The cards and the pact are all one player's.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Slot {
    Place,
    AnotherPlace,
    Person,
    AnotherPerson,
    Player,
    AnotherPlayer,
    /// One of their own whites that they still hold.
    DearCard,
    /// One that they have lost, to anybody.
    LostCard,
    /// One that the Others hold.
    TakenCard,
    /// One that the other player holds.
    PawnedCard,
    /// A dear card that is a person.
    Kin,
    TakenKin,
    RedCard,
    SoughtCard,
    OpenPact,
    OpenCrisis,
}

impl Slot {
    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    pub fn is_a_card(self) -> bool {
        use Slot::{DearCard, Kin, LostCard, PawnedCard, RedCard, SoughtCard, TakenCard, TakenKin};
        matches!(
            self,
            DearCard | LostCard | TakenCard | PawnedCard | Kin | TakenKin | RedCard | SoughtCard
        )
    }

    /// The table that is rolled on where the campaign has nothing to give.
    pub fn stand_in(self) -> Option<&'static str> {
        match self {
            Self::Place | Self::AnotherPlace => Some("place"),
            Self::Person | Self::AnotherPerson => Some("person"),
            _ => None,
        }
    }
}

impl Entry {
    /// `{{` is a brace of the entry's own.
    pub fn parse(written: &str, source: Option<String>) -> Result<Self> {
        let written = text::one_line(written, "the entry")?;
        let (mut parts, mut rest) = (Vec::new(), written.as_str());
        let words = |words: &str| Part::Words(words.replace("}}", "}"));
        while let Some((before, after)) = rest.split_once('{') {
            parts.extend((!before.is_empty()).then(|| words(before)));
            if let Some(after) = after.strip_prefix('{') {
                parts.push(words("{"));
                rest = after;
                continue;
            }
            let Some((name, after)) = after.split_once('}') else {
                refuse!(BadFile, "a {{ is never closed", "Close it, or write {{{{ for a brace.");
            };
            let name = table_name(name);
            parts.push(Slot::named(&name).map_or(Part::Table(name), Part::Slot));
            rest = after;
        }
        parts.extend((!rest.is_empty()).then(|| words(rest)));
        Ok(Self { parts, source })
    }

    /// Whether it can come out differently another time.
    pub fn varies(&self) -> bool {
        self.parts.iter().any(|part| !matches!(part, Part::Words(_)))
    }

    /// Whether it tells of the players and what has happened to them.
    pub fn is_personal(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Slot(slot) if slot.stand_in().is_none()))
    }
}

/// One spelling for `Given up`, `given_up` and `given-up`, and for a kind's plural.
pub fn table_name(written: &str) -> String {
    let name = fold(written).replace([' ', '_'], "-");
    let singular = match name.as_str() {
        "crises" => "crisis",
        "people" => "person",
        "whites" | "reds" | "places" | "towns" | "rules" | "bargains" | "alterations" | "whims" => {
            name.trim_end_matches('s')
        }
        name => name,
    };
    singular.to_owned()
}
