//! The card game's rules, at the end of a kit, with the signs and the words that its cards use.

use super::cards::Faces;
use super::draw::{Look, Text};
use super::leaflet::{Leaflet, Section, Sign, entry, section};
use super::press::Press;
use crate::base::text::capitalised;
use crate::card_game::{Deckout, Rarity, Rules};

const TYPES_A_PARAGRAPH: usize = 3;

impl Press<'_> {
    /// `glossary` has each word of the set's cards that needs explaining, and what it means.
    pub fn rules_page(
        &mut self,
        faces: &Faces<'_>,
        glossary: &[(&str, &str)],
        house: Rules,
        players: &[String],
        subtitle: &str,
    ) {
        let mut signs = Vec::from(Rarity::ALL.map(Sign::Moon));
        let mut types = Vec::new();
        for emblems in faces.emblems().chunks(TYPES_A_PARAGRAPH) {
            let mut row = Text::default();
            for emblem in emblems {
                row.push_gap(signs.len());
                row.push(&format!("{}   ", emblem.name), Look::default());
                signs.push(Sign::Type(emblem));
            }
            types.push(row);
        }
        let words = glossary
            .iter()
            .map(|(word, meaning)| entry(None, &capitalised(word), &format!(": {meaning}")));
        let mut sections = rules(house);
        sections.extend([
            moons(),
            section("The types, on a Rite's left edge", types),
            section("Words on the cards", words),
            section("Whose packs are whose", whose_packs(players)),
        ]);
        self.leaflet(&Leaflet {
            title: "Coven: how to play".to_owned(),
            subtitle: subtitle.to_owned(),
            sections,
            signs,
            ..Leaflet::default()
        });
    }
}

fn whose_packs(players: &[String]) -> impl Iterator<Item = Text> {
    let each = players.iter().zip(1..);
    each.map(|(name, seat)| {
        entry(None, name, &format!(": packs {} and {}", 2 * seat - 1, 2 * seat))
    })
}

/// Their signs are the first four.
fn moons() -> Section {
    let moons = ["a full moon, all bright", "a half moon", "a new moon, all dark", "no moon"];
    let moons = Rarity::ALL.into_iter().zip(moons).enumerate().map(|(sign, (rarity, moon))| {
        entry(Some(sign), rarity.word(), &format!(": {moon}. {} in a pack.", rarity.slots()))
    });
    section("The moons", moons)
}

fn rules(house: Rules) -> Vec<Section> {
    let aim = match house.finish_round {
        true => format!("They race to {} points.", house.target),
        false => format!("The first to {} points wins.", house.target),
    };
    vec![
        section(
            "The aim",
            [format!(
                "Two to sixteen witches draft a deck of Rites, then cast them on Ingredients that \
                 everybody shares. {aim}"
            )],
        ),
        section(
            "Before you play",
            ["Cut along the marks. Sort the Rites into packs of ten by the number in their lower \
              left corner; each player has two packs. Shuffle the Ingredients into a pile of \
              their own."],
        ),
        section(
            "The draft",
            [
                "Everybody opens one pack, keeps one card, and hands the rest to the right, until \
                 the packs are empty. Do the same with the second pack, again to the right. Your \
                 20 picks are your deck.",
                "Rites only work together if they have the same moon, so look for partners within \
                 a rarity.",
            ],
        ),
        section(
            "Setting up",
            [
                "Shuffle your deck and draw 5. Turn up one Ingredient for each player: these are the \
              Cauldron. Choose the first player by lot; turns go to the left.",
            ],
        ),
        section(
            "Your turn",
            [
                "1. Draw a card. If you hold more than 10, now or after a ritual, discard down to 10.",
                "2. Cast as many rituals as you like, or none.",
                "3. Pass, and refill the Cauldron. If the pile runs out, shuffle the used \
                 Ingredients into a new one.",
            ],
        ),
        section(
            "A ritual",
            [
                "Choose an Ingredient, and place Rites of exactly its rarity on it, one at a time, \
                 obeying what it forbids. What a Rite does to cards or to the Cauldron happens at \
                 once, so a card that you draw may join the ritual.",
                "When you stop, cast it. In order, each Rite scores its large number and the \
                 points in its text; then add the Ingredient's bonus, once. \"In this ritual\" \
                 counts all of the ritual's Rites, that one included. Neither a ritual nor a score \
                 goes below 0.",
                "Set the Ingredient aside, and put the Rites face up on your own discards.",
            ],
        ),
        section(
            "A stuck Cauldron",
            ["Replace the whole Cauldron when everybody has passed in a row without casting, or \
              when, after a turn's draw, nobody holds a Rite that could be placed. Do so at most \
              once a turn."],
        ),
        the_end(house),
    ]
}

fn the_end(Rules { target, finish_round, deckout }: Rules) -> Section {
    let playing_out = "play out the round in which somebody gets there: the highest score then \
                       wins, with more rounds while it is shared.";
    let empty_deck = match deckout {
        Deckout::Eliminate => {
            "If you must draw from an empty deck you are out; within a ritual, score it first. \
             A deck that runs out in any other way, as when another makes you draw, puts nobody out. The last one left wins."
        }
        Deckout::Score => {
            "If you must draw from an empty deck the game ends; within a ritual, score it first. \
             The highest score wins, and of equals the later in turn order. A deck that runs out \
             in any other way, as when another makes you draw, ends nothing."
        }
    };
    let paragraphs = match finish_round {
        true => {
            vec![format!("The aim is {target} points, but {playing_out}"), empty_deck.to_owned()]
        }
        false => vec![
            format!(
                "You win the moment you reach {target}. A ritual's points count once it is finished."
            ),
            empty_deck.to_owned(),
            format!("Going first is an advantage. For a fairer game, agree to {playing_out}"),
        ],
    };
    section("The end", paragraphs)
}
