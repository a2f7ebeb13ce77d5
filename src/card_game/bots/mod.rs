//! Players that the tool plays. A bot is given a [`Sight`], so it cannot see another's cards.

mod answers;
mod appraisal;
mod greedy;
mod outlook;
mod plans;
mod race;
mod random;
pub mod ready_made;
mod slow;
mod traits;
mod weights;
mod worth;

pub use appraisal::Appraisal;

use super::{Move, Set, Sight, Type};
use crate::base::Result;
use crate::base::names::{find, not_found};
use crate::dice::Stream;
use greedy::Greedy;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Bot {
    Greedy,
    Random,
    /// Drafts this type whenever it can, and otherwise does as the greedy bot does.
    Type(Type),
    /// Drafts at random, and plays as the greedy bot does.
    RandomDraft,
    /// Drafts as the greedy bot does, and always casts all that it can.
    Hasty,
    /// Drafts as the greedy bot does, and tries its moves by playing games out.
    Slow,
}

impl Bot {
    /// With a type that `set` has, if it is of that kind.
    pub fn named(typed: &str, set: &Set) -> Result<Self> {
        match Self::try_from(typed.to_owned())? {
            Self::Type(kind) => {
                let types = set.types().into_iter().map(|kind| (kind.as_str(), kind));
                Ok(Self::Type(find("type", kind.as_str(), types)?.clone()))
            }
            bot => Ok(bot),
        }
    }

    #[inline]
    pub fn choose(&self, sight: &Sight<'_>, appraisal: &Appraisal, stream: &mut Stream) -> Move {
        let drafting = !sight.pack.is_empty();
        match self {
            Self::Random => random::choose(sight, stream),
            Self::RandomDraft if drafting => random::choose(sight, stream),
            _ if drafting => {
                let favourite = if let Self::Type(kind) = self { Some(kind) } else { None };
                greedy::pick(appraisal, sight, favourite).map_or(Move::Pass, Move::Pick)
            }
            _ if sight.can_only_pass() => Move::Pass,
            _ => {
                let greedy = Greedy::new(appraisal, sight);
                greedy.duty().unwrap_or_else(|| match self {
                    Self::Hasty => greedy.play_hastily(),
                    Self::Slow => slow::play(appraisal, sight, stream),
                    _ => greedy.play(),
                })
            }
        }
    }
}

#[inline]
fn best<T: Copy>(items: impl Iterator<Item = T>, worth: impl Fn(T) -> f32) -> Option<T> {
    items.map(|item| (worth(item), item)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

impl TryFrom<String> for Bot {
    type Error = crate::base::Error;

    fn try_from(typed: String) -> Result<Self> {
        let (word, kind) = typed.split_once(':').unwrap_or((&typed, ""));
        match (word.trim().to_lowercase().as_str(), kind.trim()) {
            ("greedy", "") => Ok(Self::Greedy),
            ("random", "") => Ok(Self::Random),
            ("random-draft", "") => Ok(Self::RandomDraft),
            ("hasty", "") => Ok(Self::Hasty),
            ("slow", "") => Ok(Self::Slow),
            ("type", kind) if !kind.is_empty() => Ok(Self::Type(kind.to_owned().into())),
            _ => Err(not_found(
                "kind of bot",
                &typed,
                vec!["greedy", "slow", "hasty", "random-draft", "random", "type:NAME"],
            )),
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
            Self::RandomDraft => write!(f, "random-draft"),
            Self::Hasty => write!(f, "hasty"),
            Self::Slow => write!(f, "slow"),
            Self::Type(kind) => write!(f, "type:{kind}"),
        }
    }
}
