//! A type without its noun, which only its set can tell from any other word.

use super::Type;
use super::words::is_a_term;
use crate::base::names::{fold, words_of};
use std::collections::HashSet;

/// "No Moths" and "No Moth" as "No Moth Rites", where Moth is one of the set's types.
pub fn with_types_in_full(text: &str, types: &HashSet<Type>) -> String {
    let is_a_type = |word: &str| types.contains(&Type::from(word.to_owned()));
    let means_something = |word: &str| {
        let has_it = |kind: &Type| words_of(kind.as_str()).contains(&fold(word));
        is_a_term(word) || types.iter().any(has_it)
    };
    let mut pieces = text.split_inclusive(|c: char| !c.is_alphanumeric()).peekable();
    let mut in_full = String::new();
    while let Some(piece) = pieces.next() {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        let mut singulars = ["s", "es"].into_iter().filter_map(|end| word.strip_suffix(end));
        let has_its_noun = pieces.peek().is_some_and(|next| fold(next).starts_with("rite"));
        let before = in_full.rsplit(|c: char| !c.is_alphanumeric()).nth(1).map(fold);
        let before = before.unwrap_or_default();
        let is_last = !piece.ends_with([' ', ',', '/', '-']);
        let is_only = pieces.peek().is_some_and(|next| words_of(next) == ["only"]);
        let is_bare = word.starts_with(char::is_uppercase)
            && is_a_type(word)
            && !is_a_term(word)
            && (is_only || (is_last && ["only", "no"].contains(&before.as_str())));
        match singulars.find(|one| {
            word.starts_with(char::is_uppercase) && is_a_type(one) && !means_something(word)
        }) {
            Some(one) if has_its_noun => in_full += &piece.replacen(word, one, 1),
            Some(one) => in_full += &piece.replacen(word, &format!("{one} Rites"), 1),
            None if is_bare => in_full += &piece.replacen(word, &format!("{word} Rites"), 1),
            None => in_full += piece,
        }
    }
    in_full
}
