//! Things that go by a permanent number: cards, crises, pacts.

use serde::de::{self, Deserializer, Visitor};
use std::collections::BTreeMap;
use std::fmt;

/// Far below `u32::MAX`, so that the next number always exists.
const HIGHEST: u32 = 1_000_000_000;

pub type Numbered<K, V> = BTreeMap<K, V>;

/// Declares the type of one kind of number, so that a card's is never taken for a crisis's.
macro_rules! number {
    ($name:ident) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::base::read_number(from).map(Self)
            }
        }

        impl From<u32> for $name {
            fn from(number: u32) -> Self {
                Self(number)
            }
        }

        impl From<$name> for u32 {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

/// The number after the highest in `list`.
pub fn next_number<K: Copy + Ord + Into<u32>, V>(list: &Numbered<K, V>) -> u32 {
    list.last_key_value().map_or(0, |(last, _)| (*last).into()).saturating_add(1)
}

/// Adds `item` under the next number.
pub fn append<K: Copy + Ord + From<u32> + Into<u32>, V>(list: &mut Numbered<K, V>, item: V) -> K {
    let id = K::from(next_number(list));
    list.insert(id, item);
    id
}

/// Reads a number from a value, or from a TOML key, which is always a string.
pub fn read_number<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    from.deserialize_any(NumberVisitor)
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number from 1 up")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<u32, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<u32, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<u32, E> {
        // "07" beside "7" would be two keys for one number, and one of them lost.
        let number = text.parse().ok().filter(|n| *n <= HIGHEST && !text.starts_with(['0', '+']));
        number.ok_or_else(|| E::invalid_value(de::Unexpected::Other(&format!("`{text}`")), &self))
    }
}
