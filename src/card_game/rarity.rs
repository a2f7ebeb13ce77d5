//! The four rarities, which are phases of the moon.

use serde::{Deserialize, Serialize};
use std::fmt;

/// From the rarest down, as a booster is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rarity {
    #[serde(alias = "Unique")]
    Unique,
    #[serde(alias = "Rare")]
    Rare,
    #[serde(alias = "Uncommon")]
    Uncommon,
    #[serde(alias = "Common")]
    Common,
}

impl Rarity {
    pub const ALL: [Self; 4] = [Self::Unique, Self::Rare, Self::Uncommon, Self::Common];

    /// How many of a booster's ten cards it takes.
    pub fn slots(self) -> usize {
        self as usize + 1
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Unique => "Unique",
            Self::Rare => "Rare",
            Self::Uncommon => "Uncommon",
            Self::Common => "Common",
        }
    }

    /// Full, half, new and no moon, as an almanac prints them.
    pub fn moon(self) -> char {
        match self {
            Self::Unique => '○',
            Self::Rare => '◐',
            Self::Uncommon => '●',
            Self::Common => '·',
        }
    }

    /// A new moon and no moon are easily confused, so the word always goes with the symbol.
    pub fn label(self) -> String {
        format!("{} {self}", self.moon())
    }
}

impl fmt::Display for Rarity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}
