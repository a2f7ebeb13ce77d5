//! Which things a card's picture shows: those that its name mentions.

use super::chance::Chance;
use super::figures::{Figure, MOTIFS};
use crate::base::names::{fold, words_of};
use std::collections::HashMap;
use std::sync::LazyLock;

/// For a name that mentions nothing that can be drawn.
const FOR_RITES: [&str; 12] = [
    "hand", "eye", "orb", "book", "candle", "star", "mirror", "moth", "chalice", "cards", "hat",
    "cauldron",
];
const FOR_INGREDIENTS: [&str; 8] =
    ["bottle", "jar", "salt", "sprig", "mushroom", "nettle", "hagstone", "jug"];
/// Words that follow an owner or a verb.
const ASIDE: [&str; 7] = ["s", "the", "a", "an", "your", "their", "up"];
/// The shortest word that is looked for within another, as "pond" is in "millpond".
const SHORTEST_PART: usize = 4;

/// A common word has several figures, so that a set about bells does not repeat one picture.
static BY_WORD: LazyLock<HashMap<&str, Vec<&Figure>>> = LazyLock::new(|| {
    let mut by_word: HashMap<&str, Vec<&Figure>> = HashMap::new();
    for figure in MOTIFS.iter() {
        figure.words().for_each(|word| by_word.entry(word).or_default().push(figure));
    }
    by_word
});

pub struct Motifs {
    pub main: Option<&'static Figure>,
    /// Another thing that the name mentions, to stand small beside the first.
    pub lesser: Option<&'static Figure>,
}

impl Motifs {
    pub fn of_rite(name: &str, chance: &mut Chance) -> Self {
        Self::of(name, chance.pick(FOR_RITES), chance)
    }

    pub fn of_ingredient(name: &str, chance: &mut Chance) -> Self {
        Self::of(name, chance.pick(FOR_INGREDIENTS), chance)
    }

    fn of(name: &str, otherwise: &str, chance: &mut Chance) -> Self {
        let words: Vec<String> = words_of(&fold(name).replace("'s ", " s "));
        let found: Vec<Option<&Figure>> =
            words.iter().map(|word| chance.choose(shown_by(word)?).copied()).collect();
        // An owner ("Crow's Feather") or a verb ("Wind the Bobbin") is not what the card is about.
        let is_aside = |at: usize| {
            words.get(at).is_some_and(|word| {
                word.len() > 6 && (word.ends_with("ing") || word.ends_with("ed"))
            }) || words.get(at + 1).is_some_and(|next| ASIDE.contains(&next.as_str()))
        };
        let things = found.iter().enumerate().map(|(at, it)| it.filter(|_| !is_aside(at)));
        let things: Vec<Option<&Figure>> = things.collect();
        // Of nouns in a row, the last is: "Bell Rope" is a rope.
        let first_row = things.split(Option::is_none).find_map(|row| *row.last()?);
        let main = first_row.or_else(|| found.iter().flatten().next().copied());
        let lesser =
            found.iter().flatten().find(|other| Some(other.name) != main.map(|it| it.name));
        Self { main: main.or_else(|| Figure::named(&MOTIFS, otherwise)), lesser: lesser.copied() }
    }
}

fn shown_by(word: &str) -> Option<&'static [&'static Figure]> {
    let stems = ["", "s", "es", "ing", "ed", "d"].map(|ending| word.strip_suffix(ending));
    let ends = (SHORTEST_PART - 1..word.len()).filter_map(|at| word.get(at..));
    let ends = ends.flat_map(|end| [Some(end), end.strip_suffix('s')]).flatten();
    let parts = ends.filter(|part| part.len() >= SHORTEST_PART);
    stems.into_iter().flatten().chain(parts).find_map(|word| BY_WORD.get(word).map(Vec::as_slice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_shows_what_it_is_about() {
        for (name, main, lesser) in [
            ("Magpie's Feather", "feather", Some("crow")),
            ("Nail in a Footprint", "nail", Some("shoe")),
            ("Wind the Bobbin Back", "needle", Some("wind")),
            ("Tell the BEES", "bee", None),
            ("Hayricks and Beanpoles", "hat", None),
            ("Nightlanterns", "lantern", None),
            ("Ведьма", "hat", None),
        ] {
            let motifs = Motifs::of(name, "hat", &mut Chance::of(name));
            assert_eq!(
                (motifs.main.unwrap().name, motifs.lesser.map(|it| it.name)),
                (main, lesser)
            );
        }
    }

    #[test]
    fn every_stand_in_is_drawn() {
        let mut stand_ins = FOR_RITES.iter().chain(&FOR_INGREDIENTS);
        assert_eq!(stand_ins.find(|name| Figure::named(&MOTIFS, name).is_none()), None);
    }
}
