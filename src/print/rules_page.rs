//! The card game's rules, on the last page of a kit.

use super::leaflet::{Leaflet, section};
use super::press::Press;
use crate::card_game::{Rarity, Rules};

impl Press<'_> {
    pub fn rules_page(&mut self, subtitle: &str) {
        let target = Rules::default().target;
        let moons = Rarity::ALL.into_iter().zip([
            "full moon, all bright",
            "half moon",
            "new moon, all dark",
            "no moon, just a dotted ring",
        ]);
        let moons =
            moons.map(|(rarity, moon)| format!("{rarity}: {moon}. {} in a pack.", rarity.slots()));
        let sections = vec![
            section(
                "The aim",
                [format!(
                    "Two to eight witches draft a deck of Rites, then cast them on Ingredients \
                     that everybody shares. The first to {target} points wins."
                )],
            ),
            section(
                "Before you play",
                ["Cut along the marks. Sort the Rites into packs of ten by the number at \
                  their foot; each player has two packs. Shuffle the Ingredients, which have \
                  the heavy frame, into a pile of their own."],
            ),
            section("The moons", moons),
            section(
                "The draft",
                [
                    "Everybody opens one pack, keeps one card, and hands the rest to the right, \
                     until the packs are empty. Do the same with the second pack, again to the \
                     right. Your 20 picks are your deck.",
                    "Rites only work together if they have the same moon, so look for partners \
                     within a rarity.",
                ],
            ),
            section(
                "Setting up",
                ["Shuffle your deck and draw 5. Turn up one Ingredient for each player: these \
                  are the Cauldron. Choose the first player by lot."],
            ),
            section(
                "Your turn",
                [
                    "1. Draw a card. Whenever you hold more than 10, discard down to 10 before \
                     you go on.",
                    "2. Cast as many rituals as you like, or none.",
                    "3. Pass, and refill the Cauldron. If the pile runs out, shuffle the used \
                     Ingredients into a new one.",
                ],
            ),
            section(
                "A ritual",
                [
                    "Choose an Ingredient, and lay one or more Rites of exactly its rarity on \
                     it, in order, obeying what it forbids.",
                    "Each Rite scores its number and does what it says. \"In this ritual\" \
                     counts all of the ritual's Rites, that one included. Then add the \
                     Ingredient's bonus, once.",
                    "Discard the Ingredient and the Rites. Cards that you drew can be used in \
                     your next ritual. No score goes below 0.",
                ],
            ),
            section(
                "A cold Cauldron",
                ["Replace the whole Cauldron when everybody has passed in a row without \
                  casting, or when, after a turn's draw, nobody holds a Rite that could be \
                  placed. Do so at most once a turn."],
            ),
            section(
                "The end",
                [
                    format!("You win the moment a finished ritual takes you to {target}."),
                    "If you must draw from an empty deck you are out; within a ritual, score it \
                     first. The last one left wins."
                        .to_owned(),
                    "Going first is an advantage. For a fairer game, agree to play out the round \
                     in which somebody gets there: the highest score then wins, with more rounds \
                     while it is shared."
                        .to_owned(),
                ],
            ),
        ];
        self.leaflet(&Leaflet {
            title: "Coven: how to play".to_owned(),
            subtitle: subtitle.to_owned(),
            gauge: None,
            sections,
        });
    }
}
