//! The role-playing game's commands: each parses, finds what names mean, and calls a rule.

pub mod action;
pub mod cards;
pub mod danger;
pub mod demo;
pub mod game;
pub mod players;
pub mod reading;
pub mod script;
pub mod setup;
pub mod story;
mod transcript;

use crate::base::text::from_keyword;
use crate::dice::Face;
use serde::de::DeserializeOwned;

/// A parser for one of the `words` by which a rule's enum is known.
pub fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &'static [&'static str],
) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(words)
        .try_map(|word| from_keyword(&word).ok_or("not one of the possible values"))
}

/// Faces as `1,6,3`. What no die shows is the rules' refusal, not a line that cannot be parsed.
#[derive(Clone)]
pub struct Pips(Vec<u32>);

impl std::str::FromStr for Pips {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let each = typed.split([',', ' ']).filter(|pips| !pips.is_empty()).map(str::parse);
        each.collect::<Result<_, _>>()
            .map(Self)
            .map_err(|_| "write the faces with commas, as in 1,6,3")
    }
}

impl Pips {
    fn faces(&self) -> crate::base::Result<Vec<Face>> {
        let face = |pips: &u32| {
            Face::new(*pips).ok_or_else(|| {
                error!(
                    Invalid,
                    "a die cannot show {pips}", "Give faces from 1 to 6, with commas between."
                )
            })
        };
        self.0.iter().map(face).collect()
    }
}
