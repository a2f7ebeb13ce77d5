//! Texts that read, to show to a designer whose own does not.

use super::Bearer;
use super::plainer::in_plainer_words;
use super::words::{Word, split};
use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

const OF_RITES: &[&str] = &[
    "Gain 2 if played with a Hex Rite.",
    "Gain 2 if the ritual has no Hex Rites.",
    "Gain 3 if all Rites are Hex.",
    "Gain 1 for each other Hex Rite, up to 3.",
    "Gain 1 for each card in your hand.",
    "Gain 2 if you have at least 5 cards in your hand.",
    "Gain 1 for each Hex Rite in your discard pile.",
    "Gain 2 if you have more cards in your discard pile than cards in your deck.",
    "Gain 1 for each Rite played before it.",
    "Gain 1 for each Rite played after it.",
    "Gain 1 for each Hex Rite played this turn.",
    "Gain 1 for each different type in the ritual.",
    "Gain 1 for each printed point of the previous Rite.",
    "Gain 2 if the ritual has at least 3 Rites.",
    "Gain 3 if played alone. Otherwise, gain 1.",
    "Gain 2 if this is the first Rite.",
    "Gain 2 if this is the last Rite.",
    "Gain 4 if you did not cast a ritual last turn.",
    "Gain 2 if you are in last place.",
    "Gain 2 if you have the most points.",
    "Gain 2 if you have fewer than 10 points.",
    "Gain 2 if at least 1 opponent is ahead of you.",
    "Gain 2 if the previous Rite is Hex.",
    "Gain 2 if the previous Rite shares a type.",
    "Gain 2 if the Ingredient is Rare.",
    "Lose 2 unless played with a Hex Rite.",
    "Other Hex Rites in this ritual get +1.",
    "Your next Hex Rite gets +2.",
    "Your next Rite ignores rarity.",
    "Your next ritual gets +2.",
    "Your Hex Rites get +1 for 2 turns.",
    "Double the previous Rite.",
    "Double the next Rite.",
    "Double the ritual if it has at least 4 Rites.",
    "Double the Ingredient's bonus.",
    "Copy the previous Rite.",
    "Counts as any type.",
    "Counts as Hex.",
    "Draw 2 cards, then discard 1.",
    "Draw until you have 5 cards in your hand.",
    "Each player draws a card.",
    "You may discard a card. If you do, gain 2.",
    "Discard a card at random.",
    "Discard your hand, then draw 3 cards.",
    "Discard up to 3 cards. Gain 1 for each card this way.",
    "Pay 2 points to draw 2 cards.",
    "Choose one: draw 2 cards, or gain 2 points.",
    "Next turn, draw a card.",
    "At the start of each of your next 2 turns, gain 1.",
    "In 2 turns, gain 5.",
    "Whenever you place a Hex Rite for 2 turns, gain 1.",
    "When this is discarded, gain 2.",
    "After scoring, return this Rite to your hand.",
    "After scoring, return 1 Rite from this ritual to your hand.",
    "An opponent loses 2 points.",
    "An opponent gains 1 point.",
    "An opponent discards a card at random.",
    "Steal 2 points from the leader.",
    "Steal a card from an opponent.",
    "Each opponent with more points than you loses 1.",
    "Each opponent must discard a card or lose 1 point.",
    "Each opponent must discard a card if they have at least 5 cards in hand.",
    "Each opponent mills 2 cards.",
    "Each opponent cannot draw until your next turn.",
    "Each opponent cannot place more than 2 Rites until your next turn.",
    "Each opponent's Rites get -1 until your next turn.",
    "Each opponent's rituals get -1 until your next turn.",
    "The next player skips the next turn.",
    "Whenever an opponent casts a ritual until your next turn, gain 1.",
    "You are protected until your next turn.",
    "Take another turn.",
    "Look at an opponent's hand.",
    "Swap hands with an opponent.",
    "Give a card from your hand to an opponent.",
    "Return a Hex Rite from your discard pile to your hand.",
    "Put a card from an opponent's discard pile into your hand.",
    "Put a card from your hand on top of your deck.",
    "Shuffle 2 cards from your discard pile into your deck.",
    "Shuffle your hand into your deck, then draw 5 cards.",
    "Search your deck for a Hex Rite.",
    "Look at the top 3 cards, put one in your hand and the rest on the bottom.",
    "Look at the top 3 cards of your deck and put them back in any order.",
    "Reveal the top card of your deck. If it is a Hex Rite, gain 3.",
    "Reveal the top 3 cards. Put all Hex Rites of them into your hand. Discard the rest.",
    "Name a type. Reveal the top card. Gain 3 if it is of the named type.",
    "Replace 2 Ingredients in the Cauldron.",
    "Add an Ingredient to the Cauldron.",
    "Remove an Ingredient from the Cauldron.",
    "Lock an Ingredient.",
    "Keep the Ingredient in the Cauldron.",
    "Can be played on any Ingredient.",
    "Can only be played if you are behind.",
    "Can only be played if there are at least 2 earlier Rites.",
    "Must be played first.",
    "Must be played alone.",
    "Close the ritual.",
    "Roll a die. Gain 1 for each pip.",
];

const OF_INGREDIENTS: &[&str] = &[
    "Gain 2 points.",
    "Hex Rites score +1.",
    "Each Rite scores +1.",
    "Gain 2 if you use at least 3 Rites.",
    "Gain 3 if you use exactly 1 Rite.",
    "Gain 2 if all Rites are Hex.",
    "Gain 2 if the ritual has no Hex Rites.",
    "Gain 3 if you are in last place.",
    "Gain 2 if there is at least 1 earlier ritual this turn.",
    "Gain 1 for each different type.",
    "Gain 1 for each printed point of Hex Rites.",
    "Gain 1 for each round it has been in the Cauldron.",
    "Double the ritual if it has at least 3 Rites.",
    "Double the first Rite.",
    "Double the last Rite.",
    "Double the highest Rite.",
    "Draw a card.",
    "Each player draws a card.",
    "You may discard a card. If you do, gain 3.",
    "Steal 1 point from an opponent.",
    "Each opponent loses 1 point.",
    "An opponent discards a card.",
    "Next turn, gain 2.",
    "Return a Hex Rite from your discard pile to your hand.",
    "After scoring, return 1 Rite from this ritual to your hand.",
    "Replace 1 Ingredient in the Cauldron.",
    "Only Hex Rites.",
    "No Hex Rites.",
    "The first Rite must be Hex.",
    "At most 2 Rites.",
    "At least 2 Rites.",
    "Exactly 2 Rites.",
    "Takes Rites of any rarity.",
    "Rites here have no text.",
    "Cannot be used by the leader.",
    "Only if you are in last place.",
    "Stays in the Cauldron.",
];

/// Of the two texts' words, from 0 to 1. A text that is less like it is of no help.
const LEAST_LIKENESS: f32 = 0.35;

/// The words of the language in a text, and whether it names a type.
type Terms = BTreeSet<&'static str>;

struct Examples {
    texts: Vec<(&'static str, Terms)>,
    /// How many of them have each word.
    uses: HashMap<&'static str, usize>,
}

static FOR_RITES: LazyLock<Examples> = LazyLock::new(|| Examples::new(OF_RITES));
static FOR_INGREDIENTS: LazyLock<Examples> = LazyLock::new(|| Examples::new(OF_INGREDIENTS));

impl Examples {
    fn new(texts: &[&'static str]) -> Self {
        let texts: Vec<_> = texts.iter().map(|text| (*text, terms(text))).collect();
        let mut uses = HashMap::new();
        for term in texts.iter().flat_map(|(_, terms)| terms) {
            *uses.entry(*term).or_default() += 1;
        }
        Self { texts, uses }
    }

    /// A rare word counts for more than a common one.
    fn weight<'a>(&self, terms: impl IntoIterator<Item = &'a &'static str>) -> f32 {
        let uses = terms.into_iter().map(|term| self.uses.get(term).copied().unwrap_or(1));
        uses.map(|uses| (self.texts.len() as f32 / uses as f32).ln()).sum()
    }

    fn likeness(&self, one: &Terms, other: &Terms) -> f32 {
        self.weight(one.intersection(other)) / (self.weight(one) * self.weight(other)).sqrt()
    }
}

fn type_in(sentence: &str) -> Option<Word> {
    let words = split(sentence);
    let is_a_type = |(at, word): &(usize, &Word)| {
        let is_before_its_noun = words.get(at + 1).is_some_and(|next| next.term == Some("rite"));
        word.has_capital() && word.term.is_none() && (*at > 0 || is_before_its_noun)
    };
    words.iter().enumerate().find(is_a_type).map(|(_, word)| word.clone())
}

fn terms(text: &str) -> Terms {
    let words = text.split('.').flat_map(split).filter(|word| !word.is_filler());
    let kind = text.split('.').find_map(type_in).map(|_| "Hex");
    words.filter_map(|word| word.term).chain(kind).collect()
}

/// The one whose words are most like those of `text`. It speaks of the same type.
pub fn most_like(text: &str, bearer: Bearer) -> Option<String> {
    let examples = if bearer == Bearer::Rite { &*FOR_RITES } else { &*FOR_INGREDIENTS };
    let own = terms(in_plainer_words(text, bearer).as_deref().unwrap_or(text));
    // One word in common is chance, unless there is no other.
    let akin =
        examples.texts.iter().filter(|(_, its)| its.intersection(&own).count() >= own.len().min(2));
    let likenesses = akin.map(|(text, its)| (examples.likeness(its, &own), text));
    let alike = likenesses.filter(|(likeness, _)| *likeness >= LEAST_LIKENESS);
    let (_, example) = alike.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(example.replace("Hex", type_in(text).as_ref().map_or("Hex", |kind| &kind.text)))
}

#[test]
fn every_example_reads() {
    use super::{Effect, IngredientPhrase, read_phrases};
    let of_rites = OF_RITES.iter().filter(|it| read_phrases::<Effect>(it).is_err());
    let of_ingredients =
        OF_INGREDIENTS.iter().filter(|it| read_phrases::<IngredientPhrase>(it).is_err());
    assert_eq!(Vec::from_iter(of_rites.chain(of_ingredients)), [&""; 0]);
}
