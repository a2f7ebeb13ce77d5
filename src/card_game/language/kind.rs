//! A Rite's type.

use crate::base::names::fold;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Two are the same whatever their case and accents.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Type {
    /// Bots compare types millions of times a second.
    key: TypeKey,
    name: String,
}

/// All that is needed to tell a type from the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeKey(u64);

impl Type {
    /// What stands between two types in a spreadsheet's cell.
    pub const SEPARATORS: [char; 6] = ['/', ',', ';', '|', '+', '\n'];

    #[inline]
    pub fn key(&self) -> TypeKey {
        self.key
    }

    pub fn as_str(&self) -> &str {
        &self.name
    }
}

impl From<String> for Type {
    fn from(name: String) -> Self {
        let mut hasher = DefaultHasher::new();
        fold(&name).hash(&mut hasher);
        Self { key: TypeKey(hasher.finish()), name }
    }
}

impl From<Type> for String {
    fn from(kind: Type) -> Self {
        kind.name
    }
}

impl PartialEq for Type {
    #[inline]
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

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
