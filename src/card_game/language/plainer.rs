//! Words that say no more than shorter ones, or than none: "graveyard", "when you place this Rite".
//! Each must say the same wherever it stands. What does so only in some sentences is an idiom.

use super::Bearer;
use super::rolls::with_pips;
use super::words::{Word, as_text, split};

/// A pattern is words in a row. `|` parts the ways to say one, and an empty way leaves it out. `^`
/// and `$` are the sentence's ends. They are applied in order.
type Plainer = &'static [(&'static str, &'static str)];

/// These read as they stand, but as something else.
const MISLEADING: Plainer = &[
    ("^ a| single rite only $", "at most 1 rite"),
    (
        "^ after| scoring| ,| return one|1 of the|these rites to your hand $",
        "after scoring: return 1 rite from this ritual to your hand",
    ),
    ("for each pair of", "per 2"),
    ("^ they skip|miss their next", "that player skips the next"),
];

const ON_ANY_CARD: Plainer = &[
    ("isn't", "is not"),
    ("don't|doesn't", "do not"),
    ("didn't", "did not"),
    ("you've", "you have"),
    ("there's", "there is"),
    ("graveyard", "discards"),
    ("library", "deck"),
    ("upkeep", "turn"),
    ("right away", ""),
    ("either", ""),
    ("an extra point", "1 extra point"),
    ("up to a maximum of", "up to"),
    ("your whole|entire", "your"),
    ("^ as an additional cost to| place|play|cast| this| rite|card| , discard", "discard"),
    ("at the beginning of", "at the start of"),
    ("now| ,| but", "and"),
    ("have|has to", "must"),
    ("get|gets to", ""),
    ("both a|an", "a"),
    ("as both", "as"),
    ("^ bonus|effect|restriction :", ""),
    ("^ ahead :", "if ahead,"),
    ("^ behind :", "if behind,"),
    ("^ alone|solo :", "if alone,"),
    ("in order to", "to"),
    (",| rounded|rounding down", ""),
    ("too $", ""),
    ("you also played|placed", "you played"),
    ("this|the ritual has another", "the ritual includes another"),
    ("as well $", ""),
    ("may not play|place|cast", "cannot place"),
    ("cannot|can't play", "cannot place"),
    ("may|can only play|place", "place at most"),
    ("place any more", "place"),
    ("whenever you play", "whenever you place"),
    ("whenever an|any opponent plays", "whenever an opponent places"),
    ("rites are|were used|played|placed", "rites"),
    // Who.
    ("whoever is in| the| lead|winning|leading|ahead", "the player in the lead"),
    ("whoever is in| last place|", "each lowest-scoring player"),
    ("whoever has the", "the player with the"),
    ("each of your opponents", "each opponent"),
    ("your| opponents each", "each opponent must"),
    ("another player of your choice", "an opponent"),
    ("player on|to their left", "next player"),
    ("player on|to their right", "previous player"),
    ("^ everyone passes", "each player passes"),
    ("passes a card to the|their left", "passes a card to the next player"),
    ("passes a card to the|their right", "passes a card to the previous player"),
    ("^ pick", "choose"),
    ("if you|you're are| the leader", "if you are ahead"),
    ("you are not the leader", "you are not ahead"),
    ("you have fewer points than the leader", "you are losing"),
    ("if any opponent has", "if an opponent has"),
    ("^ the leading player", "the player in the lead"),
    ("name an opponent", "choose an opponent"),
    ("for each|every player|opponent with more points than you", "per opponent ahead of you"),
    ("each|every player with more points than you", "each higher-scoring opponent"),
    ("choose a player", "choose any player"),
    // Cards.
    ("any card", "a card"),
    ("pitch|dump", "discard"),
    ("recur|retrieve", "return"),
    ("discard a random card", "discard a card at random"),
    ("discards a random card", "discards a card at random"),
    ("^ give an opponent a card from| your| hand| $", "give a card from your hand to an opponent"),
    ("for each one| $", "per card this way"),
    ("card|rite discarded|drawn|milled|revealed $", "card this way"),
    ("the rite|card played|placed| just| before this|it one|", "the previous rite"),
    ("the rite|card played|placed| just| after this|it one|", "the next rite"),
    ("^ repeat", "copy"),
    ("copy of this card|rite", "rite with the same name"),
    ("each type among rites|cards", "each different type"),
    (
        "points equal to the previous rite's points|value",
        "1 per printed point of the previous rite",
    ),
    ("and rearrange|reorder them $", "and put them back in any order"),
    ("put 1 in|into your hand", "put one in your hand"),
    ("add it to your hand", "put it into your hand"),
    ("in this way", "this way"),
    ("the same number of cards $", "that many"),
    ("then|and| draw that many cards| $", "then draw 1 per card this way"),
    ("as many cards as you want|like|wish", "any number of cards"),
    ("new ones|cards", "cards"),
    ("draw another one|card| $", "draw a card"),
    ("then|and shuffle your deck $", "then shuffle"),
    ("draw cards until", "draw until"),
    ("keep drawing until", "draw until"),
    ("previous rite's effect|text", "previous rite"),
    ("draw a card from the| top| of| your deck", "draw a card"),
    ("cards left", "cards"),
    ("cards in it ,", "cards,"),
    ("card from their hand to the next player", "card to the next player"),
    ("back into|in your", "into your"),
    ("back to", "to"),
    ("back on", "on"),
    ("in any order you like|want|choose", "in any order"),
    ("keep one|1 ,|and", "keep one and"),
    ("the others", "the rest"),
    ("this rite|card| to its owner's", "this to your"),
    (",| instead of discarding it|them", ""),
    ("return target", "return a"),
    ("put target", "put a"),
    ("destroy target|an ingredient", "remove 1 ingredient"),
    ("refresh|reroll|cycle", "replace"),
    ("swap out", "replace"),
    ("^ the ingredient stays|remains in the cauldron $", "keep the ingredient"),
    ("^ do not discard the ingredient $", "keep the ingredient"),
    ("freeze an|target ingredient", "lock an ingredient"),
    ("^ tutor for|", "search for"),
    ("^ loot 1| $", "draw 1, then discard 1"),
    ("^ loot 2 $", "draw 2, then discard 2"),
    // Points, and when.
    ("^ drain", "steal"),
    ("^ on|during your next turn ,", "next turn,"),
    ("until the| end of the|your|this| turn", "this turn"),
    ("^ after this|the ritual ,", "after scoring:"),
    ("^ choose :", ""),
    ("^ you do not draw next turn $", "skip your next draw"),
    ("this is your second ritual this turn", "exactly 1 earlier ritual"),
    ("you have not yet| cast a ritual yet| this turn", "no earlier rituals"),
    ("points equal to the roll|result|die $", "1 per pip"),
    ("points equal to the number rolled $", "1 per pip"),
    ("points equal to the current| round number| $", "1 per round begun"),
    ("double the points|score|value of the|this", "double the"),
    ("^ every|each turn for the rest of the game", "each turn"),
    ("on each of your next", "at the start of each of your next"),
    ("each|every type present|represented|used", "each different type"),
    ("x points| , where x is the number of", "1 per"),
    ("double the| previous rite's points|score|value", "double the previous rite"),
    ("ritual's total|score", "ritual's points"),
    ("double its total|score", "double the ritual"),
    ("scores|counts double|twice", "scores double"),
    ("is doubled", "scores double"),
    ("is worth double", "scores double"),
    ("you get|gain nothing", "do nothing"),
    ("nothing happens", "do nothing"),
    ("it is heads", "heads"),
    ("it is tails", "tails"),
    ("skips|loses|misses their next| draw", "skips the next draw"),
    ("skips|loses|misses their next| turn", "skips the next turn"),
    ("turn after this one $", "turn"),
    ("next rite you| place|play| this turn", "next rite"),
    ("next rite you place|play", "next rite"),
    ("next ritual this turn", "next ritual"),
    ("^ after the|this ritual is| scored|scores ,", "after scoring:"),
    // Conditions.
    ("on its own", "alone"),
    ("you only|just play|place|use one|1 rite", "you play exactly one rite"),
    ("you play|place|use only|just one|1 rite", "you play exactly one rite"),
    ("you rested last| turn|", "you have no rites placed last turn"),
    (
        "you did not cast|place|play a|any ritual|rituals|rite|rites last turn",
        "you have no rites placed last turn",
    ),
    (
        "you cast|placed|played no ritual|rituals|rite|rites last turn",
        "you have no rites placed last turn",
    ),
    ("by itself", "alone"),
    ("you played|placed in this|the ritual", "in this ritual"),
    ("if first in this|the| ritual", "if first rite"),
    ("if last in this|the| ritual", "if last rite"),
    ("this is the first rite|card you play|place this turn", "exactly 1 rite placed this turn"),
    ("every rite in| this|the| ritual| is a|an|", "all rites are"),
    ("all of| your|the| rites here| in| this|the|your| ritual| are", "all rites are"),
    ("you have| already cast a|another ritual this turn", "at least 1 earlier ritual"),
];

const ON_A_RITE: Plainer = &[
    ("^ when you place|play this rite|card| ,", ""),
    ("^ when this| rite|card| is| placed|played ,|:", ""),
    ("^ on play :", ""),
    ("when this card|rite| is discarded from| your| hand|", "when this is discarded"),
    (",| no matter what| its|the rarity is| $", ""),
    (",| regardless of its| rarity $", ""),
    ("you played|placed before it|this in| this| ritual|", "played before it"),
    ("next rite in this ritual $", "next rite"),
    ("counts as all types", "counts as every type"),
    ("^ any rarity $", "ignores rarity"),
    (
        "^ no further|more rites may|can be added|placed to|in|on| this| ritual| $",
        "close the ritual",
    ),
    ("^ wild $", "counts as every type"),
    ("^ you can only play|place this rite|card| if", "place only if"),
    ("this one gets|scores|gains", "gain"),
    ("^ only playable|castable if|when", "place only if"),
    ("^ cannot|can't be played|placed if|when|while", "place not if"),
    ("^ must be the|played|placed last rite| in| the|this| ritual| $", "close the ritual"),
    ("^ to play|place|cast this rite|card| , discard", "discard"),
    ("^ if this rite|card| is discarded", "when this is discarded"),
    ("^ this| rite|card| can|may be played on an ingredient of any rarity $", "ignores rarity"),
    ("^ the next rite in| this| ritual| scores|counts double $", "double the next rite"),
    ("^ cannot|can't be played on your first turn $", "place only if at least 2 rounds begun"),
    ("^ this| rite|card| also| counts as", "counts as"),
    ("^ this rite|card scores|counts double|twice", "scores double"),
];

const ON_AN_INGREDIENT: Plainer = &[
    ("this ingredient", "this"),
    ("^ on cast|use :", ""),
    ("^ when this|the ritual resolves|scores ,", ""),
    ("^ when used|cast ,|:", ""),
    ("^ when you use this up| ,", ""),
    ("^ when a ritual is cast on this ,", ""),
    ("when you cast a| ritual| on| here|this ,|", ""),
    ("^ when you cast a ritual ,", ""),
    ("^ after you| casting|use|score ,", "after scoring:"),
    ("^ after you cast this|the ritual ,", "after scoring:"),
    ("the|its caster is", "you are"),
    ("the|its caster", "you"),
    ("^ the|a ritual cast| on this", "this ritual"),
    ("^ x2", "double the ritual"),
    ("^ double points", "double the ritual"),
    ("^ whoever casts|uses a| ritual| on| this|here", "you"),
    ("placed|played|cast|used on|with this", "placed here"),
    ("you play|place here", "placed here"),
    ("you played|placed at", "at"),
    ("played|cast|used here", "placed here"),
    ("may|can be placed here $", "allowed"),
    ("may|can be placed|played|cast|used $", "allowed"),
    ("cannot|can't be placed|played|cast|used here| $", "not allowed"),
    ("rites placed| here lose their effects|text", "rites here have no text"),
    ("rite|card placed here is", "rite is"),
    ("rite|card placed here gets|scores|gains", "rite gets"),
    ("rites|cards placed here are", "rites are"),
    ("rites|cards placed here get|score|gain", "rites get"),
    ("placed|played|used in this|the ritual", "in this ritual"),
    ("rite in this|the ritual scores double", "rite scores double"),
    ("round it|this has been|waited in the cauldron", "round waited"),
    ("for| each round it|this stays|remains|waits in the cauldron", "per round waited"),
    ("after being used|cast $", "after use"),
    ("^ only usable|available if|when", "only if"),
    ("^ cannot|can't be used if|when|while", "not if"),
    ("by the player in the lead", "by the leader"),
    ("^ limit of|:|", "at most"),
    ("^ can hold|take", ""),
    ("rites required $", "rites"),
    ("^ cannot|can't take|hold", "no"),
    ("^ rituals cast| here", "this ritual"),
    ("the last-place player", "the player in last place"),
    ("^ only takes|allows|accepts", "only"),
    ("^ accepts|takes|allows only", "only"),
    ("^ must contain|have", "must include"),
    ("^ accepts any rite $", "ignores rarity"),
    ("^ wild $", "ignores rarity"),
];

/// `None` if the sentence is as plain as it gets.
pub fn in_plainer_words(sentence: &str, bearer: Bearer) -> Option<String> {
    let own = if bearer == Bearer::Rite { ON_A_RITE } else { ON_AN_INGREDIENT };
    let written = split(sentence);
    let words = with_pips(with_nouns(written.clone()));
    // Once the caster is "you", "they" would be somebody else.
    if find("caster", &words).and(find("they|their", &words)).is_some() {
        return None;
    }
    // Without its "here", this would be a rule for your later rituals.
    if bearer == Bearer::Ingredient && find("^ your", &words).and(find("here", &words)).is_some() {
        return None;
    }
    let words = reworded(reworded(words, own), ON_ANY_CARD);
    (words != written).then(|| as_text(&words))
}

/// `None` if it has none.
pub fn without_misleading_words(sentence: &str) -> Option<String> {
    // Its capital would make it part of the type.
    let lowered = sentence.strip_prefix("Non-").map(|rest| format!("non-{rest}"));
    let written = split(sentence);
    let plain = Some(reworded(written.clone(), MISLEADING)).filter(|it| *it != written);
    lowered.or(plain.map(|it| as_text(&it)))
}

fn reworded(mut words: Vec<Word>, rules: Plainer) -> Vec<Word> {
    for (pattern, plainer) in rules {
        if let Some(place) = find(pattern, &words) {
            words.splice(place, split(plainer));
        }
    }
    words
}

/// "An Ink" as "an Ink Rite".
fn with_nouns(mut words: Vec<Word>) -> Vec<Word> {
    let is_a_name = |word: &Word| word.has_capital() && word.term.is_none();
    let lacks_it = |words: &[Word], at: usize| {
        let [before, after] = [at.checked_sub(1), Some(at + 1)].map(|at| words.get(at?));
        before.is_some_and(|word| matches!(word.term, Some("a" | "an" | "each" | "other")))
            && words.get(at).is_some_and(is_a_name)
            && after.is_none_or(|word| {
                !word.has_capital() && !matches!(word.term, Some("rite" | "card" | "and" | "or"))
            })
    };
    for at in (0..words.len()).rev() {
        if lacks_it(&words, at) {
            words.insert(at + 1, Word::new("rite"));
        }
    }
    words
}

/// Where the `pattern` first stands among `words`.
pub(super) fn find(pattern: &str, words: &[Word]) -> Option<std::ops::Range<usize>> {
    let parts = || pattern.split(' ');
    let is_there = |way: &str| words.iter().any(|word| is_spelt(word, way));
    // Most patterns lack a word, which is sooner seen than each place is tried.
    if !parts().all(|part| {
        matches!(part, "^" | "$") || part.ends_with('|') || part.split('|').any(is_there)
    }) {
        return None;
    }
    let end_from = |start: usize| {
        parts().try_fold(start, |at, wanted| {
            let is_next = |way: &str| words.get(at).is_some_and(|word| is_spelt(word, way));
            match wanted {
                "^" => (at == 0).then_some(at),
                "$" => (at == words.len()).then_some(at),
                _ if wanted.split('|').any(is_next) => Some(at + 1),
                _ => wanted.ends_with('|').then_some(at),
            }
        })
    };
    (0..words.len()).find_map(|start| Some(start..end_from(start)?))
}

fn is_spelt(word: &Word, way: &str) -> bool {
    let letters = word.text.chars().map(|c| if c == '’' { '\'' } else { c.to_ascii_lowercase() });
    !word.quoted && letters.eq(way.chars())
}
