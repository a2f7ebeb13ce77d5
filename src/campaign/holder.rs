//! Who can hold a card: a player, known by name, or the Others.

use crate::base::names::{fold, means_table};
use crate::base::{Result, text};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A player's whole name, by which cards, pacts and The Game refer to them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(String);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Holder {
    Player(Name),
    Others,
}

impl Name {
    pub fn new(typed: &str) -> Result<Self> {
        let name = text::one_line(typed, "the player's name")?;
        let fault = if Holder::means_others(&name) || means_table(&name) {
            "that word has a meaning of its own"
        } else if name.chars().all(|c| c.is_ascii_digit()) {
            "it would be taken for a number"
        } else if name.contains([',', ':']) {
            "a name has no comma or colon"
        } else {
            return Ok(Self(name));
        };
        refuse!(Invalid, "a player cannot be called \"{name}\": {fault}", "Choose another name.")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn holder(&self) -> Holder {
        Holder::Player(self.clone())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Holder {
    pub fn means_others(typed: &str) -> bool {
        matches!(fold(typed).as_str(), "others" | "the others")
    }

    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Player(name) => Some(name),
            Self::Others => None,
        }
    }

    pub(super) fn name_mut(&mut self) -> Option<&mut Name> {
        match self {
            Self::Player(name) => Some(name),
            Self::Others => None,
        }
    }

    pub fn is(&self, player: &Name) -> bool {
        self.name() == Some(player)
    }

    /// As in a file, in JSON or in a command.
    pub fn as_str(&self) -> &str {
        self.name().map_or("Others", Name::as_str)
    }

    /// As at the start of a line.
    pub fn title(&self) -> &str {
        self.name().map_or("The Others", Name::as_str)
    }

    /// "Bram holds", "the Others hold".
    pub fn does(&self, verb: &str) -> String {
        format!("{self} {verb}{}", if *self == Self::Others { "" } else { "s" })
    }
}

/// As in a sentence.
impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name().map_or("the Others", Name::as_str))
    }
}

impl From<String> for Holder {
    fn from(name: String) -> Self {
        if name.eq_ignore_ascii_case("others") { Self::Others } else { Self::Player(Name(name)) }
    }
}

impl From<Holder> for String {
    fn from(holder: Holder) -> Self {
        holder.as_str().to_owned()
    }
}
