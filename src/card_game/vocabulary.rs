//! All that a card can do. Each phrase has the form in which a set's file writes it (`FromStr`
//! and `Display`) and the sentence that the card prints; `ritual.rs` gives it its meaning.

use crate::base::names::fold;
use crate::base::text::{counted, join, listed};
use serde::de::Visitor;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;
use std::str::FromStr;

/// A Rite's type. Two are the same whatever their case and accents.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Type {
    /// Bots compare types millions of times a second.
    key: u64,
    name: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    Gain(u32),
    GainPer { each: u32, per: Per, most: Option<u32> },
    GainIfAlone(u32),
    GainIfWith(u32, Type),
    Draw(u32),
    OpponentLoses(u32),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Per {
    RiteOf(Type),
    EarlierRite,
    DifferentType,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Bonus {
    Gain(u32),
    PerRiteOf(u32, Type),
    IfAtLeast { gain: u32, rites: u32 },
    IfTypes(u32, Vec<Type>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Restriction {
    Only(Type),
    No(Type),
    AtMost(u32),
    NotIfAhead,
}

impl Effect {
    pub fn sentence(&self) -> String {
        match self {
            Self::Gain(n) => format!("Gain {n}."),
            Self::GainPer { each, per, most } => {
                let per = match per {
                    Per::RiteOf(kind) => format!("{kind} Rite"),
                    Per::EarlierRite => "earlier Rite".to_owned(),
                    Per::DifferentType => "different type".to_owned(),
                };
                let most = most.map(|most| format!(", up to {most}")).unwrap_or_default();
                format!("Gain {each} for each {per} in this ritual{most}.")
            }
            Self::GainIfAlone(n) => format!("Gain {n} if this is the ritual's only Rite."),
            Self::GainIfWith(n, kind) => {
                format!("Gain {n} if another Rite in this ritual is {kind}.")
            }
            Self::Draw(n) => format!("Draw {}.", counted(*n, "card")),
            Self::OpponentLoses(n) => format!("An opponent loses {}.", counted(*n, "point")),
        }
    }

    pub fn names_type(&self) -> Option<&Type> {
        match self {
            Self::GainPer { per: Per::RiteOf(kind), .. } | Self::GainIfWith(_, kind) => Some(kind),
            _ => None,
        }
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gain(n) => write!(f, "gain {n}"),
            Self::GainPer { each, per, most } => {
                match per {
                    Per::RiteOf(kind) => write!(f, "gain {each} per {kind} rite"),
                    Per::EarlierRite => write!(f, "gain {each} per earlier rite"),
                    Per::DifferentType => write!(f, "gain {each} per different type"),
                }?;
                most.map_or(Ok(()), |most| write!(f, " up to {most}"))
            }
            Self::GainIfAlone(n) => write!(f, "gain {n} if alone"),
            Self::GainIfWith(n, kind) => write!(f, "gain {n} if with {kind}"),
            Self::Draw(n) => write!(f, "draw {n}"),
            Self::OpponentLoses(n) => write!(f, "opponent loses {n}"),
        }
    }
}

impl Effect {
    const FORMS: &str = "gain N; gain N per TYPE rite, per earlier rite or per different type, \
        each perhaps with up to M; gain N if alone; gain N if with TYPE; draw N; opponent loses N";

    fn read(phrase: &Phrase<'_>) -> Option<Self> {
        let per = |each: &str, per: &[&str], most: Option<u32>| {
            let per = match per {
                ["earlier", "rite"] => Per::EarlierRite,
                ["different", "type"] => Per::DifferentType,
                [kind @ .., "rite" | "rites"] => Per::RiteOf(phrase.kind(3, kind)?),
                _ => return None,
            };
            Some(Self::GainPer { each: number(each)?, per, most })
        };
        Some(match phrase.lower().as_slice() {
            ["gain", n] => Self::Gain(number(n)?),
            ["gain", n, "per", what @ .., "up", "to", most] => per(n, what, Some(number(most)?))?,
            ["gain", n, "per", what @ ..] => per(n, what, None)?,
            ["gain", n, "if", "alone"] => Self::GainIfAlone(number(n)?),
            ["gain", n, "if", "with", kind @ ..] => {
                Self::GainIfWith(number(n)?, phrase.kind(4, kind)?)
            }
            ["draw", n] | ["draw", n, "card" | "cards"] => Self::Draw(number(n)?),
            ["opponent", "loses", n] | ["opponent", "loses", n, "point" | "points"] => {
                Self::OpponentLoses(number(n)?)
            }
            _ => return None,
        })
    }
}

impl Bonus {
    const FORMS: &str =
        "gain N; gain N per TYPE rite; gain N if at least K rites; gain N if with TYPE and TYPE";

    pub fn sentence(&self) -> String {
        match self {
            Self::Gain(n) => format!("Gain {n}."),
            Self::PerRiteOf(n, kind) => format!("Gain {n} for each {kind} Rite."),
            Self::IfAtLeast { gain, rites } => format!("Gain {gain} for {rites} or more Rites."),
            Self::IfTypes(n, kinds) => {
                format!("Gain {n} if the ritual has {}.", listed(kinds, "and"))
            }
        }
    }

    pub fn names_types(&self) -> &[Type] {
        match self {
            Self::PerRiteOf(_, kind) => std::slice::from_ref(kind),
            Self::IfTypes(_, kinds) => kinds,
            _ => &[],
        }
    }

    fn read(phrase: &Phrase<'_>) -> Option<Self> {
        Some(match phrase.lower().as_slice() {
            ["gain", n] => Self::Gain(number(n)?),
            ["gain", n, "per", kind @ .., "rite" | "rites"] => {
                Self::PerRiteOf(number(n)?, phrase.kind(3, kind)?)
            }
            ["gain", n, "if", "at", "least", k, "rites" | "rite"] => {
                Self::IfAtLeast { gain: number(n)?, rites: number(k)? }
            }
            ["gain", n, "if", "with", ..] => {
                let kinds = phrase.words.get(4..)?.split(|word| word.eq_ignore_ascii_case("and"));
                Self::IfTypes(number(n)?, kinds.map(Type::of_words).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }
}

impl Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gain(n) => write!(f, "gain {n}"),
            Self::PerRiteOf(n, kind) => write!(f, "gain {n} per {kind} rite"),
            Self::IfAtLeast { gain, rites } => write!(f, "gain {gain} if at least {rites} rites"),
            Self::IfTypes(n, kinds) => write!(f, "gain {n} if with {}", join(kinds, " and ")),
        }
    }
}

impl Restriction {
    const FORMS: &str = "only TYPE; no TYPE; at most K rites; not if ahead";

    pub fn sentence(&self) -> String {
        match self {
            Self::Only(kind) => format!("Only {kind} Rites."),
            Self::No(kind) => format!("No {kind} Rites."),
            Self::AtMost(most) => format!("At most {}.", counted(*most, "Rite")),
            Self::NotIfAhead => "Not for a player who is ahead of all the rest.".to_owned(),
        }
    }

    pub fn names_type(&self) -> Option<&Type> {
        match self {
            Self::Only(kind) | Self::No(kind) => Some(kind),
            _ => None,
        }
    }

    fn read(phrase: &Phrase<'_>) -> Option<Self> {
        Some(match phrase.lower().as_slice() {
            ["only", kind @ .., "rites"] | ["only", kind @ ..] => Self::Only(phrase.kind(1, kind)?),
            ["no", kind @ .., "rites"] | ["no", kind @ ..] => Self::No(phrase.kind(1, kind)?),
            ["at", "most", k, "rites" | "rite"] => Self::AtMost(number(k)?),
            ["not", "if", "ahead"] => Self::NotIfAhead,
            _ => return None,
        })
    }
}

impl Display for Restriction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Only(kind) => write!(f, "only {kind}"),
            Self::No(kind) => write!(f, "no {kind}"),
            Self::AtMost(most) => write!(f, "at most {most} rites"),
            Self::NotIfAhead => write!(f, "not if ahead"),
        }
    }
}

/// A phrase's words: matched in lower case, with types taken as they were written.
struct Phrase<'a> {
    words: Vec<&'a str>,
    lower: String,
}

impl<'a> Phrase<'a> {
    fn new(text: &'a str) -> Self {
        let text = text.trim().trim_end_matches('.');
        Self { words: text.split_whitespace().collect(), lower: text.to_lowercase() }
    }

    fn lower(&self) -> Vec<&str> {
        self.lower.split_whitespace().collect()
    }

    /// The type that `matched`, starting at word `at`.
    fn kind(&self, at: usize, matched: &[&str]) -> Option<Type> {
        Type::of_words(self.words.get(at..at + matched.len())?)
    }
}

fn number(word: &str) -> Option<u32> {
    word.parse().ok().filter(|number| (1..=999).contains(number))
}

/// Parses while the reader is still on the string, so that each faulty phrase has its own place.
struct Parsing<T>(PhantomData<T>);

impl<T: FromStr<Err = String>> Visitor<'_> for Parsing<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a phrase in quotes")
    }

    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

/// Files hold each phrase as a string.
macro_rules! phrase {
    ($kind:ty, $what:literal) => {
        impl FromStr for $kind {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let known = Self::read(&Phrase::new(text));
                known.ok_or_else(|| {
                    format!(
                        "\"{text}\" is not {}; with numbers from 1 to 999, write: {}",
                        $what,
                        Self::FORMS
                    )
                })
            }
        }

        impl Serialize for $kind {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                from.deserialize_str(Parsing(PhantomData))
            }
        }
    };
}

phrase!(Effect, "an effect");
phrase!(Bonus, "a bonus");
phrase!(Restriction, "a restriction");

impl Type {
    /// What stands between two types in a spreadsheet's cell.
    pub const SEPARATORS: [char; 6] = ['/', ',', ';', '|', '+', '\n'];

    fn of_words(words: &[&str]) -> Option<Self> {
        (!words.is_empty()).then(|| words.join(" ").into())
    }

    pub fn as_str(&self) -> &str {
        &self.name
    }
}

impl From<String> for Type {
    fn from(name: String) -> Self {
        let mut hasher = DefaultHasher::new();
        fold(&name).hash(&mut hasher);
        Self { key: hasher.finish(), name }
    }
}

impl From<Type> for String {
    fn from(kind: Type) -> Self {
        kind.name
    }
}

impl PartialEq for Type {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Type {}

impl Hash for Type {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
