//! A designer's turns of speech, put into the language: "in the lead" is `ahead`.

use super::Bearer;
use super::orders::lacks_its_subject;
use super::words::{Word, split};
use crate::base::text::{capitalised, join};
use std::sync::LazyLock;

/// In a pattern, X and Y stand for any words or none, N for a number (of points, perhaps), P for
/// one with a plus, and T and U for a type.
/// "A", "the" and their like may be missing or added, but not "you".
/// A meaning has these capitals only as blanks.
type Idioms = &'static [(&'static str, &'static str)];

const ON_ANY_CARD: Idioms = &[
    ("X you are in the lead Y", "X you are ahead Y"),
    ("X you are not in the lead Y", "X you are not ahead Y"),
    ("X from the player in the lead Y", "X from the leader Y"),
    ("X player in the lead Y", "X player with the most points Y"),
    ("everyone X including you", "everyone X"),
    ("each player X including you", "each player X"),
    ("X discards Y of their choice", "X discards Y"),
    ("search X then shuffle", "search X"),
    ("search X and shuffle", "search X"),
    ("X rites get P each", "X rites get P"),
    ("player of your choice X", "any player X"),
    ("player in last place X", "each lowest-scoring player X"),
    ("X opponent with more points than you Y", "X opponent ahead of you Y"),
    ("X if you have N T rites Y", "X if at least N T rites Y"),
    ("X if you use N different types Y", "X if at least N different types Y"),
    ("X if no T in this ritual Y", "X if no T rites Y"),
    ("gain N if your deck has X cards", "gain N if X cards in your deck"),
    ("gain N if your discard pile has X cards", "gain N if X cards in your discards"),
    ("mill X for N", "X mills N"),
    ("take N from X", "steal N from X"),
    ("take a random card from X", "steal 1 card from X"),
    ("discard an ingredient from the cauldron", "remove 1 ingredient"),
    ("the ingredient is not used up", "keep the ingredient"),
    ("for the next N turns whenever X", "for N turns whenever X"),
    ("X at the start of each of your next N turns", "next N turns: X"),
    ("X at the start of your next N turns", "next N turns: X"),
    ("X at the start of each of your turns", "each turn: X"),
    ("gain N now and X at the start of your next turn", "gain N; next turn: gain X"),
    ("X at the start of your next turn", "next turn: X"),
    ("at the start of each of your next N turns X", "next N turns: X"),
    ("at the start of your next N turns X", "next N turns: X"),
    ("for the next N turns X at the start of your turn", "next N turns: X"),
    ("for the next N turns X", "next N turns: X"),
    ("X each turn for N turns", "next N turns: X"),
    ("X at the end of your turn", "at the end of this turn: X"),
    ("X if T rite in this ritual Y", "X if with T rite Y"),
    ("X if T rite and U rite in this ritual Y", "X if with T and U Y"),
    ("X if T rite or U rite in this ritual Y", "X if with T or U Y"),
    ("if it is round N or later X", "if at least N rounds begun, X"),
    ("T rites you play this turn X", "your T rites X this turn"),
    ("each opponent cannot X next turn", "each opponent cannot X until your next turn"),
    ("opponents cannot X next turn", "each opponent cannot X until your next turn"),
    ("you cannot place X next turn", "next turn: you cannot place X"),
    ("X loses N next turn", "next turn: X loses N"),
    ("after N turns X", "in N turns: X"),
    ("gain N or X if Y", "gain X if Y; otherwise, gain N"),
    ("X if your discard pile contains a T rite Y", "X if at least 1 T rite in your discards Y"),
    ("next round X", "next turn X"),
    ("lock X until your next turn", "lock X"),
    ("your next X this turn is worth N more", "your next X gains N"),
    ("your next X is worth N more", "your next X gains N"),
    ("your next X is worth P", "your next X gets P"),
    ("X gain an extra N Y", "X gain N Y"),
    ("ritual is worth N less", "lose N"),
    ("N to each rite", "N per rite"),
    ("N to T rites", "N per T rite"),
    ("X if you are winning Y", "X if you are ahead Y"),
    ("X if you are losing Y", "X if at least 1 opponent ahead of you Y"),
    ("X if opponent has more points than you Y", "X if at least 1 opponent ahead of you Y"),
    ("X if you have fewer points than an opponent Y", "X if at least 1 opponent ahead of you Y"),
    ("X if you have more points than an opponent Y", "X if at least 1 opponent behind you Y"),
    ("if your deck has X cards Y", "if X cards in your deck, Y"),
    ("X if cast on Y ingredient", "X if the ingredient is Y"),
    ("X if played on Y ingredient", "X if the ingredient is Y"),
    ("X if only one rite is played Y", "X if exactly 1 rite Y"),
    ("choose an opponent to X", "opponent must X"),
    ("you and an opponent each X", "X; opponent must X"),
    ("you and an opponent of your choice each X", "X; opponent must X"),
    ("choose X from your discard pile and put it into your hand", "return X"),
    ("X paired with Y", "X with Y"),
    ("X combined with Y", "X with Y"),
    ("X with T rite and U rite Y", "X with T and U rite Y"),
    ("X with T rite or U rite Y", "X with T or U rite Y"),
    ("X if all rites in this ritual are T Y", "X if no non-T rites Y"),
    ("X if all rites are T rites Y", "X if no non-T rites Y"),
    ("X if all rites are T Y", "X if no non-T rites Y"),
    ("X if only one rite is used Y", "X if exactly 1 rite Y"),
    ("X if T in this ritual Y", "X if at least 1 T rite Y"),
    ("X if N different types Y", "X if at least N different types Y"),
    ("X if this is your first ritual this turn Y", "X if no earlier rituals Y"),
    ("X previous rite was Y", "X previous rite is Y"),
    ("gain points equal to the number of X", "gain 1 per X"),
    ("draw cards equal to the number of X", "draw 1 per X"),
    ("X player on your left Y", "X next player Y"),
    ("X player to your left Y", "X next player Y"),
    ("X player on your right Y", "X previous player Y"),
    ("X player to your right Y", "X previous player Y"),
    ("X steal Y from an opponent's hand", "X steal Y from an opponent"),
    ("X trade Y", "X swap Y"),
    ("X peek at Y", "X look at Y"),
    ("remove X from the game", "banish X"),
    ("swap an ingredient X for a new one", "replace 1 ingredient X"),
    ("flip a coin", "roll 2"),
    ("roll a die", "roll 6"),
    ("roll a d6", "roll 6"),
    ("roll a d4", "roll 4"),
    ("roll a d8", "roll 8"),
    ("roll a d10", "roll 10"),
    ("on heads X", "if exactly 1 pip, X"),
    ("if heads X", "if exactly 1 pip, X"),
    ("on tails X", "if exactly 2 pips, X"),
    ("if tails X", "if exactly 2 pips, X"),
    ("heads X", "if exactly 1 pip, X"),
    ("tails X", "if exactly 2 pips, X"),
    ("X after scoring", "after scoring: X"),
    ("X double the ritual's score Y", "X double the ritual Y"),
    ("first rite scores double X", "double the first rite X"),
    ("X ritual scores double", "X double the ritual"),
    ("lose N unless you discard a card", "may discard 1; otherwise, lose N"),
    ("X opponent loses N unless they discard a card", "X opponent must discard 1 or lose N"),
    ("lose N to X", "pay N; X"),
    ("gain N now and X next turn", "gain N; next turn: gain X"),
    ("keep one and put the rest X", "put 1 of them into your hand; put the rest X"),
    ("put one into your hand and the other X", "put 1 of them into your hand; put the rest X"),
    ("put one in your hand and the other X", "put 1 of them into your hand; put the rest X"),
    ("keep one and discard the rest", "put 1 of them into your hand; discard the rest"),
    ("put one in your hand and the rest X", "put 1 of them into your hand; put the rest X"),
];

const ON_A_RITE: Idioms = &[
    ("gain N with X", "gain N if with X"),
    ("N with X", "N if with X"),
    ("X if played right after a T Y", "X if the previous rite is T Y"),
    ("X if played after a T rite Y", "X if at least 1 earlier T rite Y"),
    ("X if played before a T rite Y", "X if at least 1 later T rite Y"),
    ("X if played with N T rites", "X if at least N other T rites"),
    ("X if played with N other rites", "X if at least N other rites"),
    ("X rites are worth N more Y", "X rites gain N Y"),
    ("X rites are worth N less Y", "X rites get -N Y"),
    ("the next rite is doubled", "double the next rite"),
    ("the next rite in this ritual X", "your next rite X here"),
    ("when you discard this X", "when this is discarded: X"),
    ("may be played on an ingredient of any rarity", "ignores rarity"),
    ("counts as any rarity", "ignores rarity"),
    ("X also counts as Y", "X counts as Y"),
    ("counts as wild", "counts as any type"),
    ("counts as T and U", "gain the type T; gain the type U"),
    ("counts as T rite", "gain the type T"),
    ("counts as T", "gain the type T"),
    ("wild counts as X", "counts as X"),
    ("X other rite of the same type Y", "X other rite sharing a type Y"),
    ("you may place this rite on any ingredient", "ignores rarity"),
    ("you may play this on any ingredient", "ignores rarity"),
    ("X if this follows a T rite Y", "X if the previous rite is T Y"),
    ("can only be played if X", "place only if X"),
    ("play only if X", "place only if X"),
    ("cannot be played unless X", "place only if X"),
    ("rite cannot be played unless X", "place only if X"),
    ("cannot be played first", "place not if first rite"),
    ("must be played alone", "place only if first rite; close the ritual"),
];

const ON_AN_INGREDIENT: Idioms = &[
    ("cannot be used by the leader", "not if ahead"),
    ("not for the leader", "not if ahead"),
    ("leader cannot use this", "not if ahead"),
    ("N or more rites", "only if at least N rites"),
    ("N rites at most", "at most N rites"),
    ("N rites max", "at most N rites"),
    ("T and U rites only", "only T or U rites"),
    ("only T and U rites", "only T or U rites"),
    ("cannot be used before round N", "only if at least N rounds begun"),
    ("first rite gets P", "gain P"),
    ("last rite gets P", "gain P"),
    ("highest rite scores double X", "double the highest rite X"),
    ("N with T rite", "N if with T"),
    ("N with X rites", "N if X rites"),
    ("N for rituals X", "N if X"),
    ("rituals with X get P", "gain P if X"),
    ("not for T rites", "no T rites"),
    ("N each", "N per rite"),
    ("N for a single rite", "N if exactly 1 rite"),
    ("T rites N", "N per T rite"),
    ("T rites N each", "N per T rite"),
    ("player with the most points cannot use this", "not if ahead"),
    ("only usable by the player in last place", "only if behind"),
    ("only the player in last place may use this", "only if behind"),
    ("cannot be used in the first round", "only if at least 2 rounds begun"),
    ("cannot be used on your first turn", "only if at least 2 rounds begun"),
    ("requires a T rite", "only if at least 1 T rite"),
    ("must include a T rite", "only if at least 1 T rite"),
    ("requires X rites", "only if X rites"),
    ("you need X to use this", "only if X"),
    ("ritual cannot contain more than N rites", "at most N rites"),
    ("T rites not allowed", "no T rites"),
    ("if you use X here Y", "if with X, Y"),
    ("last rite scores double X", "double the last rite X"),
    ("X N rites allowed", "X N rites"),
    ("rites of any rarity allowed", "ignores rarity"),
    ("ritual must contain X rites", "only if X rites"),
    ("any rite allowed", "ignores rarity"),
    ("accepts rites of any rarity", "ignores rarity"),
    ("not discarded after use", "keep the ingredient"),
    ("only the player with the fewest points may use this", "only if behind"),
    ("exactly N rites", "only if exactly N rites"),
    ("any rarity allowed", "ignores rarity"),
    ("accepts any rarity", "ignores rarity"),
    ("any rarity of rite may be used", "ignores rarity"),
    ("any rarity of rite may be played here", "ignores rarity"),
    ("rites of any rarity may be used", "ignores rarity"),
    ("rites of any rarity may be played", "ignores rarity"),
    ("rites of any rarity may be played here", "ignores rarity"),
    ("any rarity", "ignores rarity"),
    ("stays in the cauldron after use", "keep the ingredient"),
    ("stays in the cauldron", "keep the ingredient"),
    ("T rites are worth N less", "lose N per T rite"),
    ("T rites get X and U rites get Y", "T rites get X; U rites get Y"),
    ("T rites get X U rites get Y", "T rites get X; U rites get Y"),
];

/// These may mean more than one thing, so the likeliest is only offered.
const DOUBTFUL: Idioms = &[
    ("T rites score double", "Gain 1 for each printed point of T Rites."),
    ("T rites are worth double", "Gain 1 for each printed point of T Rites."),
    ("T rites count double", "Gain 1 for each printed point of T Rites."),
    ("double X T rites Y", "Gain 1 for each printed point of T Rites."),
    ("scores double if X", "Gain 1 for each printed point of this Rite if X."),
    ("worth double if X", "Gain 1 for each printed point of this Rite if X."),
    ("X if all rites share a type", "X if there is at most 1 different type."),
    ("X if all rites are the same type", "X if there is at most 1 different type."),
    ("if all rites are the same type X", "If there is at most 1 different type, X."),
    ("all rites must be the same type", "Only if there is at most 1 different type."),
    (
        "X if you played another T rite this turn Y",
        "X if you played at least 2 T Rites this turn Y.",
    ),
    (
        "X unless you played another T rite this turn",
        "X unless you played at least 2 T Rites this turn.",
    ),
    ("X if this is your last card", "X if your hand is empty."),
    ("X if this is the last card in your hand", "X if your hand is empty."),
    ("worth N if X", "Gain N if X."),
    ("requires a T X", "Place only if at least 1 earlier T Rite."),
    ("pay N to use X", "Lose N."),
    ("you must discard X to use this", "Discard X."),
    ("cannot be played alone", "Place not if first Rite."),
    ("must be played with another rite", "Place not if first Rite."),
    ("X then put one back", "X. Put a card from your hand on top of your deck."),
    ("you may lose N to X", "You may pay N to X."),
    ("reveal a T rite from your hand to X", "If you have a T Rite in your hand, X."),
    ("discard a T rite to X", "You may discard 1 T Rite. If you do, X."),
    ("discard a T rite X", "You may discard 1 T Rite. If you do, X."),
    ("give an opponent N", "An opponent gains N."),
    ("you cannot lose points X", "You are protected X."),
    ("opponents cannot steal from you X", "You are protected X."),
    ("ingredient's bonus happens twice X", "Double the Ingredient's bonus."),
    ("costs N X", "Lose N."),
    ("discard X to use this", "Discard X."),
    ("discard an ingredient X new one", "Replace 1 Ingredient."),
    ("draw up to N X", "Draw until you have N cards."),
    ("sacrifice X", "Discard X."),
    ("copy the last X", "Copy the previous Rite."),
    ("copy another X", "Copy the previous Rite."),
    ("can only be played with a T X", "Place only if at least 1 earlier T Rite."),
    ("cannot be played with T X", "Place only if no earlier T Rites."),
    ("you cannot draw next turn", "Skip your next draw."),
    ("X cannot draw next turn", "X cannot draw until your next turn."),
    ("when an opponent plays X", "Until your next turn, whenever an opponent places X."),
    ("X fewer points than any opponent Y", "X the fewest points Y."),
    ("if X and Y", "If X. If so, Y."),
    ("if X then Y", "If X. If so, Y."),
    ("X then Y", "X. Y."),
];

/// Trying every way to part a longer sentence would take long, and find nothing.
pub(super) const MOST_WORDS: usize = 24;

struct Idiom {
    pattern: Vec<Word>,
    meaning: &'static str,
}

static OF_RITES: LazyLock<Vec<Idiom>> = LazyLock::new(|| Idiom::all(&[ON_ANY_CARD, ON_A_RITE]));
static OF_INGREDIENTS: LazyLock<Vec<Idiom>> =
    LazyLock::new(|| Idiom::all(&[ON_ANY_CARD, ON_AN_INGREDIENT]));

static IN_DOUBT: LazyLock<Vec<Idiom>> = LazyLock::new(|| Idiom::all(&[DOUBTFUL]));

/// The sentence as phrases, with each of its idioms put into the language. `None` if it has none.
pub fn in_the_language(sentence: &str, bearer: Bearer) -> Option<Vec<String>> {
    let idioms = if bearer == Bearer::Rite { &*OF_RITES } else { &*OF_INGREDIENTS };
    let (mut words, mut plain) = (split(sentence), None);
    for idiom in idioms {
        if let Some(meant) = idiom.meant_by(&words) {
            words = split(&meant);
            plain = Some(meant);
        }
    }
    Some(plain?.split(';').map(|phrase| phrase.trim_matches([' ', ',']).to_owned()).collect())
}

/// What the sentence may well mean, in words that leave no doubt.
pub fn likely_meanings(sentence: &str) -> impl Iterator<Item = String> {
    let words = split(sentence);
    let meanings = IN_DOUBT.iter().filter_map(move |idiom| idiom.meant_by(&words));
    let sentences = |meant: String| join(meant.split(". ").map(capitalised), ". ");
    // After "an opponent discards, then", a bare "Draws 1" would be read as yours.
    meanings.map(sentences).filter(|meant| !meant.split(". ").any(lacks_its_subject))
}

impl Idiom {
    fn all(tables: &[Idioms]) -> Vec<Self> {
        let is_needed = |word: &Word| !word.is_filler() || word.term == Some("you");
        let idiom = |&(pattern, meaning): &(&str, &'static str)| Self {
            pattern: split(pattern).into_iter().filter(is_needed).collect(),
            meaning,
        };
        tables.iter().copied().flatten().map(idiom).collect()
    }

    fn meant_by(&self, words: &[Word]) -> Option<String> {
        if words.len() > MOST_WORDS {
            return None;
        }
        let blanks = fit(&self.pattern, words)?;
        let fill = |letter: char| match blanks.iter().find(|(blank, _)| *blank == letter) {
            Some((_, words)) => join(words.iter().map(Word::written), " "),
            None => letter.to_string(),
        };
        let meant: String = self.meaning.chars().map(fill).collect();
        let slips = [(" ,", ","), (",,", ","), (", :", ","), (",.", "."), (" .", "."), ("..", ".")];
        Some(slips.into_iter().fold(meant, |meant, (slip, mended)| meant.replace(slip, mended)))
    }
}

/// What each of the `pattern`'s letters stands for, if it is all of `words`.
fn fit<'a>(pattern: &[Word], words: &'a [Word]) -> Option<Vec<(char, &'a [Word])>> {
    let Some((wanted, later)) = pattern.split_first() else {
        return words.iter().all(Word::is_filler).then(Vec::new);
    };
    let letter = wanted.text.parse().ok().filter(char::is_ascii_uppercase);
    let taking = |kept: usize, length: usize| {
        let mut blanks = fit(later, words.get(length..)?)?;
        blanks.extend(letter.zip(words.get(..kept)));
        Some(blanks)
    };
    if let Some('X' | 'Y') = letter {
        let length = if later.is_empty() { words.len() } else { 0 };
        return (length..=words.len()).find_map(|length| taking(length, length));
    }
    let (word, rest) = words.split_first()?;
    let (fits, has_a_unit) = match letter {
        Some(blank @ ('N' | 'P')) => (
            word.number().is_some()
                && !word.is_filler()
                && (blank == 'N' || word.text.starts_with('+')),
            rest.first().is_some_and(|next| next.term == Some("point")),
        ),
        Some(_) => (word.has_capital() && word.term.is_none(), false),
        // "Opponent" and "opponents" are one term, but the plural means all of them.
        None if wanted.term.is_some_and(|term| term != "opponent") => {
            (word.term == wanted.term, false)
        }
        None => (word.text.replace('’', "'").eq_ignore_ascii_case(&wanted.text), false),
    };
    let here = fits.then(|| taking(1, 1 + usize::from(has_a_unit))).flatten();
    here.or_else(|| word.is_filler().then(|| fit(pattern, rest))?)
}

/// An idiom is of no use if the grammar reads its words by itself, or cannot read its meaning.
#[test]
fn every_idiom_makes_some_sentence_read() {
    use super::{Effect, IngredientPhrase, Line};
    const STARTS: &[&str] = &[
        "",
        "gain 2",
        "gain 2 if",
        "1",
        "+1",
        "card in hand",
        "an opponent",
        "each",
        "take an",
        "a card",
        "an Ingredient",
        "Hex",
        "on the bottom",
        "any type",
        "at least 2",
        "gets +2",
        "draw 1",
        "rite",
        "gain 1 per",
        "behind",
        "draws 1",
        "draw",
        "steal 2",
        "at least 2 rites",
        "you cast a ritual gain 1",
    ];
    const ENDS: &[&str] = &[
        "",
        "loses 1",
        "a Hex rite",
        "any type",
        "+2",
        "Hex",
        "a card",
        "your hand",
        "Rare",
        "hands with an opponent",
        "alone",
    ];
    fn helps<T: Line>(idiom: &Idiom, x: &str, y: &str) -> bool {
        let fill = |word: &Word| match word.text.as_str() {
            "X" => x.to_owned(),
            "Y" => y.to_owned(),
            "N" => if x.starts_with("at") || x == "Hex" { "+2" } else { "2" }.to_owned(),
            "P" => "+2".to_owned(),
            "opponent" if y.is_empty() => "an opponent".to_owned(),
            "T" | "U" => "Fog".to_owned(),
            text => text.to_owned(),
        };
        let words = split(&join(idiom.pattern.iter().map(fill), " "));
        let reads = |phrase: &str| T::from_words(&split(phrase)).is_some();
        T::from_words(&words).is_none()
            && idiom.meant_by(&words).is_some_and(|meant| meant.split(';').all(reads))
    }
    let is_of_use = |idiom: &&Idiom| {
        let mut blanks = STARTS.iter().flat_map(|x| ENDS.iter().map(move |y| (x, y)));
        blanks.any(|(x, y)| helps::<Effect>(idiom, x, y) || helps::<IngredientPhrase>(idiom, x, y))
    };
    let all = Idiom::all(&[ON_ANY_CARD, ON_A_RITE, ON_AN_INGREDIENT]);
    let drops_words = |idiom: &&Idiom| {
        ["X", "Y"].iter().any(|it| {
            idiom.pattern.iter().any(|word| word.text == *it) && !idiom.meaning.contains(it)
        })
    };
    assert_eq!(all.iter().find(drops_words).map(|idiom| idiom.meaning), None);
    let useless = all.iter().filter(|idiom| !is_of_use(idiom)).map(|idiom| idiom.meaning);
    assert_eq!(useless.collect::<Vec<_>>(), [""; 0]);
}
