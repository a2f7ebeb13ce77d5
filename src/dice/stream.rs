//! What a seed deals. This is a promise to users, written down in `docs/formats.md`: everything
//! is drawn from ChaCha8's raw words here, because `rand`'s own helpers change between versions.

use crate::base::Result;
use crate::base::text::join;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Where a move's chance comes from, if it was given no result of real dice.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dice {
    Seeded,
    /// Nothing is rolled or shuffled, and what would depend on that is left unknown.
    Preview,
}

/// One face of a six-sided die.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Face(u8);

impl Face {
    pub fn new(pips: u32) -> Option<Self> {
        (1..=6).contains(&pips).then_some(Self(pips as u8))
    }

    /// Faces as people type them: `1,6,3` or `1 6 3`.
    pub fn read_all(typed: &str) -> Result<Vec<Self>> {
        let face = |pips: &str| {
            pips.parse().ok().and_then(Self::new).ok_or_else(|| {
                error!(
                    Invalid,
                    "a die cannot show {pips}", "Give faces from 1 to 6, with commas between."
                )
            })
        };
        typed.split([',', ' ']).filter(|pips| !pips.is_empty()).map(face).collect()
    }

    pub fn write_all(faces: &[Self]) -> String {
        join(faces.iter().map(|face| face.pips()), ",")
    }

    pub fn pips(self) -> u32 {
        self.0.into()
    }
}

/// A seed, ready to open any of its streams.
#[derive(Debug, Clone, Copy)]
pub struct Key([u8; 32]);

impl Key {
    pub fn new(seed: &str) -> Self {
        Self(Sha256::digest(seed).into())
    }

    pub fn stream(self, number: u64) -> Stream {
        let mut words = ChaCha8Rng::from_seed(self.0);
        words.set_stream(number);
        Stream(words)
    }
}

pub struct Stream(ChaCha8Rng);

/// The copy goes on as the original would.
impl Clone for Stream {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl Stream {
    /// A stream of its own, which takes nothing more from this one.
    pub fn branch(&mut self) -> Self {
        Self(ChaCha8Rng::from_rng(&mut self.0))
    }

    /// A number under `bound`, each as likely; 0 if there is no choice.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = u64::from(u32::try_from(bound).unwrap_or(u32::MAX).max(1));
        loop {
            // Lemire's method: the low half tells whether the word fell in the uneven remainder.
            let product = u64::from(self.0.next_u32()) * bound;
            let low = product & u64::from(u32::MAX);
            if low >= bound || low >= (1 << 32) % bound {
                return (product >> 32) as usize;
            }
        }
    }

    pub fn roll(&mut self, dice: u32) -> Vec<Face> {
        (0..dice).map(|_| Face(self.below(6) as u8 + 1)).collect()
    }

    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A seed for a user who gave none: short enough to copy by pen, without look-alike letters.
pub fn fresh_seed() -> String {
    let mut stream = Stream(ChaCha8Rng::from_rng(&mut rand::rng()));
    let letters = (0..8).filter_map(|_| stream.choose(b"abcdefghjkmnpqrstuvwxyz23456789"));
    letters.copied().map(char::from).collect()
}
