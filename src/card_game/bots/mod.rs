//! Players that the tool plays. A bot is given a [`Sight`], so it cannot see another's cards.

mod greedy;
mod options;
mod random;

pub use greedy::Appraisal;

use super::{Move, Set, Sight, Type};
use crate::base::Result;
use crate::base::names::{find, not_found};
use crate::dice::Stream;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Bot {
    Greedy,
    Random,
    /// Drafts this type whenever it can, and otherwise does as the greedy bot does.
    Type(Type),
}

impl Bot {
    /// `greedy`, `random` or `type:NAME`, with a type that `set` has.
    pub fn named(typed: &str, set: &Set) -> Result<Self> {
        match Self::try_from(typed.to_owned())? {
            Self::Type(kind) => {
                let types = set.types().into_iter().map(|kind| (kind.as_str(), kind));
                Ok(Self::Type(find("type", kind.as_str(), types)?.clone()))
            }
            bot => Ok(bot),
        }
    }

    pub fn choose(&self, sight: &Sight<'_>, appraisal: &Appraisal, stream: &mut Stream) -> Move {
        match self {
            Self::Greedy => appraisal.choose(sight, None),
            Self::Type(kind) => appraisal.choose(sight, Some(kind)),
            Self::Random => random::choose(sight, stream),
        }
    }
}

impl TryFrom<String> for Bot {
    type Error = crate::base::Error;

    fn try_from(typed: String) -> Result<Self> {
        let (word, kind) = typed.split_once(':').unwrap_or((&typed, ""));
        match (word.trim().to_lowercase().as_str(), kind.trim()) {
            ("greedy", "") => Ok(Self::Greedy),
            ("random", "") => Ok(Self::Random),
            ("type", kind) if !kind.is_empty() => Ok(Self::Type(kind.to_owned().into())),
            _ => Err(not_found("kind of bot", &typed, vec!["greedy", "random", "type:NAME"])),
        }
    }
}

impl From<Bot> for String {
    fn from(bot: Bot) -> Self {
        bot.to_string()
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greedy => write!(f, "greedy"),
            Self::Random => write!(f, "random"),
            Self::Type(kind) => write!(f, "type:{kind}"),
        }
    }
}
