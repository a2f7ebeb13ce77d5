//! Choices that follow from a name, so that a card's picture is the same at every printing.

use crate::dice::{Key, Stream};

pub struct Chance(Stream);

impl Chance {
    pub fn of(name: &str) -> Self {
        Self(Key::new(name).stream(0))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.below(1000) as f32 / 1000.0
    }

    /// 1 or -1.
    pub fn side(&mut self) -> f32 {
        if self.below(2) == 0 { 1.0 } else { -1.0 }
    }

    #[expect(clippy::indexing_slicing, reason = "the place is below the length")]
    pub fn pick<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        const { assert!(N > 0) };
        items[self.below(N)]
    }

    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        self.0.choose(items)
    }
}
