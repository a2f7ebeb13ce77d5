//! The sizes past which input is refused.

use super::Result;
use super::text::grouped;
use std::fmt;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    of: &'static str,
}

pub const PLAYERS: Limit = Limit { most: 100, of: "players" };
pub const CARDS: Limit = Limit { most: 20_000, of: "cards in a campaign" };
pub const DESIGNS: Limit = Limit { most: 20_000, of: "designs in a set" };
pub const TEXT: Limit = Limit { most: 2_000, of: "characters in a text" };
pub const SIDE: Limit = Limit { most: 10_000, of: "dice on a side" };
pub const POOL: Limit = Limit { most: 100_000, of: "dice in the pool" };
pub const MONTHS: Limit = Limit { most: 120, of: "months of forecast" };
pub const RESOLVED_POOL: Limit =
    Limit { most: 5_000, of: "dice in the pool, for a forecast in which crises are resolved" };
pub const TOWN: Limit = Limit { most: 2_000, of: "places and people" };
pub const PREPARED: Limit = Limit { most: 2_000, of: "prepared crises and red cards" };
pub const IDEAS: Limit = Limit { most: 1_000, of: "ideas at once" };
pub const ENTRIES: Limit = Limit { most: 100_000, of: "entries in your own idea tables" };
pub const NESTING: Limit = Limit { most: 20, of: "idea tables inside one another" };
pub const PACKS: Limit = Limit { most: 10_000_000, of: "packs" };
pub const BOX_PACKS: Limit = Limit { most: 1_000, of: "packs from a box" };
pub const PRINTED: Limit = Limit { most: 20_000, of: "printed cards" };
pub const IMAGES: Limit = Limit { most: 2_000, of: "exported images" };
pub const PIXELS: Limit = Limit { most: 64_000_000, of: "pixels in a picture" };
pub const FILE: Limit = Limit { most: 32 << 20, of: "bytes (32 MiB) in a file" };
/// Several times what the largest campaign has. Parsed, each takes far more room than its text.
pub const TOKENS: Limit = Limit { most: 4_000_000, of: "keys, values and marks in a TOML file" };
pub const UNPACKED: Limit =
    Limit { most: 256 << 20, of: "bytes (256 MiB) in a workbook, unpacked" };
pub const CELLS: Limit = Limit { most: 5_000_000, of: "cells in a workbook" };
pub const SHEETS: Limit = Limit { most: 1_000, of: "sheets in a workbook" };
pub const INGREDIENTS: Limit = Limit { most: 20_000, of: "Ingredient cards in a set" };
pub const GAMES: Limit = Limit { most: 100_000_000, of: "simulated games" };
pub const THREADS: Limit = Limit { most: 1_024, of: "threads" };

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", grouped(self.most as u64), self.of)
    }
}

impl Limit {
    /// Gives `count` back as a `u32`, which every limit fits.
    pub fn check(self, count: impl TryInto<u64>) -> Result<u32> {
        self.admit(count.try_into().unwrap_or(u64::MAX))
    }

    fn admit(self, count: u64) -> Result<u32> {
        match u32::try_from(count) {
            Ok(count) if count as usize <= self.most => Ok(count),
            _ => {
                let (count, most) = (grouped(count), grouped(self.most as u64));
                refuse!(Limit, "{count} is past the limit of {self}", "Keep to {most} or fewer.")
            }
        }
    }
}
