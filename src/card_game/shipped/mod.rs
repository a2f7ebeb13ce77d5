//! The sets that come with the tool. A seed deals the same packs from each in every release, so
//! they are frozen.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shipped {
    First,
    Second,
}

impl Shipped {
    pub const ALL: [Self; 2] = [Self::First, Self::Second];

    /// The word that it goes by.
    pub fn key(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }

    pub fn named(typed: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|set| set.key().eq_ignore_ascii_case(typed.trim()))
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::First => "The set to learn on: small, even cards",
            Self::Second => "The set to come back to: five ways to play, and big rituals",
        }
    }

    #[cfg(test)]
    pub(super) fn set(self) -> super::Set {
        let mut set: super::Set = toml::from_str(&self.toml().replace("format = 1", "")).unwrap();
        set.check("", &mut Default::default());
        set
    }

    pub fn toml(self) -> &'static str {
        match self {
            Self::First => include_str!("first.toml"),
            Self::Second => include_str!("second.toml"),
        }
    }
}
