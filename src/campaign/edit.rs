//! A change to something that may also be taken away, such as a crisis's place.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Edit<T> {
    #[default]
    Keep,
    Clear,
    Set(T),
}

impl<T: Clone + PartialEq> Edit<T> {
    pub fn between(old: &Option<T>, new: Option<T>) -> Self {
        if new == *old { Self::Keep } else { new.map_or(Self::Clear, Self::Set) }
    }

    pub(super) fn applied_to(&self, old: &Option<T>) -> Option<T> {
        match self {
            Self::Keep => old.clone(),
            Self::Clear => None,
            Self::Set(new) => Some(new.clone()),
        }
    }
}
