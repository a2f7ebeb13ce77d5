//! A card's whole text, as phrases.

use super::{Bonus, Restriction};
use std::str::FromStr;

/// A designer writes an Ingredient's restrictions and its bonus in one place.
pub enum IngredientPhrase {
    Bonus(Box<Bonus>),
    Restriction(Restriction),
}

impl FromStr for IngredientPhrase {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bonus = text.parse().map(|bonus| Self::Bonus(Box::new(bonus)));
        bonus.or_else(|why| text.parse().map(Self::Restriction).map_err(|_| why))
    }
}

/// Phrases stand between semicolons, on lines of their own, or as sentences.
pub fn read_phrases<T: FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
    let mut phrases = Vec::new();
    for part in text.split([';', '\n']).map(str::trim).filter(|part| !part.is_empty()) {
        match part.parse() {
            Ok(phrase) => phrases.push(phrase),
            Err(_) => {
                for sentence in part.split(". ") {
                    phrases.push(sentence.trim().parse()?);
                }
            }
        }
    }
    Ok(phrases)
}
