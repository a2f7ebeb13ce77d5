//! A tuned card must not print one number and play another.

use crate::card_game::own_words::Proofreader;
use crate::card_game::{Card, Set};

/// What follows a number, and changes with it.
const NOUNS: [&str; 6] = ["point", "card", "token", "Rite", "rite", "turn"];

impl Set {
    /// A changed card keeps its designer's words if a new number makes them true again.
    pub(super) fn renew_wordings(&mut self, original: &Self) {
        let proofreader = Proofreader::of(original);
        for card in original.cards() {
            let has_same_restrictions = card
                .ingredient()
                .is_none_or(|id| self[id].restrictions == original[id].restrictions);
            if has_same_restrictions && self.effects(card).eq(original.effects(card)) {
                continue;
            }
            let (numbers, old) = (self.numbers(card), original.wording(card));
            let mut tries = numbers.into_iter().flat_map(|number| renumberings(old, number));
            let wording = tries
                .find(|words| {
                    has_same_restrictions && proofreader.agrees(self, card, words) == Some(true)
                })
                .unwrap_or_default();
            match card {
                Card::Rite(id) => self[id].wording = wording,
                Card::Ingredient(id) => self[id].wording = wording,
            }
        }
    }
}

/// `words` with `number` in the place of each of its own in turn.
fn renumberings(words: &str, number: u32) -> impl Iterator<Item = String> {
    let is_a_digit = |c: char| c.is_ascii_digit();
    let parts = words.match_indices(is_a_digit).map(|(at, _)| words.split_at(at));
    let figures = parts
        .filter(move |(before, _)| !before.ends_with(is_a_digit))
        .map(move |(before, rest)| (before, rest.trim_start_matches(is_a_digit)));
    let articles = words.match_indices(" a card").filter_map(|(at, _)| {
        let (before, rest) = words.split_at_checked(at + 1)?;
        Some((before, rest.strip_prefix('a')?))
    });
    figures.chain(articles).map(move |(before, after)| {
        let plural = if number == 1 { "" } else { "s" };
        let counted = NOUNS.iter().find_map(|noun| {
            let tail = after.strip_prefix(' ')?.strip_prefix(noun)?;
            Some(format!(" {noun}{plural}{}", tail.strip_prefix('s').unwrap_or(tail)))
        });
        format!("{before}{number}{}", counted.as_deref().unwrap_or(after))
    })
}

#[test]
fn a_noun_follows_its_new_number() {
    let all: Vec<String> = renumberings("Draw 12 cards, then gain 3.", 1).collect();
    assert_eq!(all, ["Draw 1 card, then gain 3.", "Draw 12 cards, then gain 1."]);
    assert_eq!(renumberings("+1 point", 2).collect::<Vec<_>>(), ["+2 points"]);
    let first = renumberings("Draw a card, then discard a card.", 2).next();
    assert_eq!(first.unwrap(), "Draw 2 cards, then discard a card.");
}
