//! What has been typed or chosen so far, by the key of its field.

use std::collections::BTreeMap;

/// A field has the key of the argument that says the same, so a command's arguments are answers.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Answers(BTreeMap<String, Vec<String>>);

impl Answers {
    pub fn with(mut self, key: &str, answer: impl ToString) -> Self {
        self.set(key, vec![answer.to_string()]);
        self
    }

    /// An empty `answer` says that the question was asked, and left open.
    pub fn set(&mut self, key: &str, answer: Vec<String>) {
        self.0.insert(key.to_owned(), answer);
    }

    pub fn forget(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn get(&self, key: &str) -> &[String] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}
