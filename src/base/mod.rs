//! What every other module needs: errors, limits, names and text.

#[macro_use]
mod error;
#[macro_use]
mod number;
mod fault;
pub mod house_rules;
pub mod limits;
pub mod names;
mod remedy;
pub mod text;

pub use error::{Code, Error, Result};
pub use fault::Faults;
pub use number::{Numbered, append, next_number, read_number};
pub use remedy::{Next, Remedy, Stored};

/// For `skip_serializing_if`: a file leaves out what is false, zero or empty.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The first of `items` that an earlier one equals. For short lists.
pub fn first_repeat<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut seen = Vec::new();
    for item in items {
        if seen.contains(&item) {
            return Some(item);
        }
        seen.push(item);
    }
    None
}
