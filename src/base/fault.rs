//! What is wrong in a stored document, said without knowing of lines or files.

use super::Result;

/// `place` is a path of keys and list positions, such as `cards.12`.
#[derive(Debug, Clone)]
pub struct Fault {
    pub place: String,
    pub message: String,
}

#[derive(Debug, Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn add(&mut self, place: impl ToString, message: impl Into<String>) {
        self.0.push(Fault { place: place.to_string(), message: message.into() });
    }

    /// Takes a rule's refusal as a fault, so that files and commands are held to the same rule.
    pub fn check<T>(&mut self, place: impl ToString, result: Result<T>) {
        if let Err(error) = result {
            self.add(place, error.message);
        }
    }
}
