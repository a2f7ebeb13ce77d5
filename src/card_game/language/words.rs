//! A phrase as words: which belong to the grammar, and which may name a type.

use super::Type;
use crate::base::text::join;
use std::collections::HashMap;
use std::sync::LazyLock;

/// These join the parts of a phrase, so a type ends at any of them, however it is written.
const JOINING: &str = "and or if unless not per for each up to at with in from rite card only no \
    than other earlier later different max common uncommon rare unique non , :";

/// The rest of the grammar. With a capital letter, one of these may be part of a longer type.
const TERMS: &str = "gain lose steal double first previous last next draw discard return search \
    scry mill replace ingredient ignore rarity copy take turn extra opponent leader leading \
    player type same name ritual hand deck play round waited begun cauldron point behind ahead \
    alone least most exactly more fewer empty include choose start any all rest pile place";

/// More of the grammar. With a capital letter, one of these may be a type by itself.
const SOFT_TERMS: &str = "may must do did does otherwise so that they their them nothing pay \
    token put move shuffle give banish reveal look top bottom random among into on onto owner \
    number reorder swap pass cast rest end time whenever after scoring until game good here \
    second third fourth be text never cleared leave add remove lock reserve pool keep close win \
    roll pip named kind several worth share printed highest lowest higher-scoring \
    highest-scoring lowest-scoring bonus cannot skip need protected by way placed scored \
    banished fewest even odd use now everyone while arrival cancel moved shown revealed discarded \
    milled drawn chosen target back order before victory choice effect \
    count as allowed min";

/// English that adds nothing to the meaning.
const FILLERS: &str = "the this your you is are there have has hold of a an it its who";

const SYNONYMS: &[(&str, &str)] = &[
    ("rp", "point"),
    ("pt", "point"),
    ("pts", "point"),
    ("vp", "point"),
    ("vps", "point"),
    ("get", "gain"),
    ("gets", "gain"),
    ("score", "gain"),
    ("scores", "gain"),
    ("every", "each"),
    ("another", "other"),
    ("when", "if"),
    ("less", "fewer"),
    ("copies", "copy"),
    ("maximum", "max"),
    ("max.", "max"),
    ("prior", "previous"),
    ("you're", "you"),
    ("you’re", "you"),
    ("&", "and"),
    ("/", "or"),
];

const SOFT_SYNONYMS: &[(&str, &str)] = &[
    ("pays", "pay"),
    ("puts", "put"),
    ("adds", "add"),
    ("ends", "end"),
    ("wins", "win"),
    ("pips", "pip"),
    ("uses", "use"),
    ("passes", "pass"),
    ("searches", "search"),
    ("scries", "scry"),
    ("banishes", "banish"),
    ("exile", "banish"),
    ("rarities", "rarity"),
    ("sharing", "share"),
    ("can", "may"),
    ("played", "placed"),
    ("can't", "cannot"),
    ("can’t", "cannot"),
    ("else", "otherwise"),
    ("everybody", "everyone"),
    ("exchange", "swap"),
    ("earn", "gain"),
    ("earns", "gain"),
    ("additional", "extra"),
    ("contains", "include"),
    ("requires", "need"),
    ("used", "use"),
    ("casting", "cast"),
    ("min.", "min"),
    ("minimum", "min"),
    ("counter", "token"),
    ("counters", "token"),
];

/// Each form of a word, with its term and whether it is soft.
static FORMS: LazyLock<HashMap<&str, (&str, bool)>> = LazyLock::new(|| {
    let itself = |term: &'static str| (term, term);
    let soft = SOFT_TERMS.split_whitespace().map(itself).chain(SOFT_SYNONYMS.iter().copied());
    let firm = [JOINING, TERMS, FILLERS].into_iter().flat_map(str::split_whitespace).map(itself);
    let firm = firm.chain(SYNONYMS.iter().copied());
    let soft = soft.map(|(form, term)| (form, (term, true)));
    soft.chain(firm.map(|(form, term)| (form, (term, false)))).collect()
});

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// As it was written, without its quotes.
    pub text: String,
    /// The word of the grammar that it is a form of.
    pub term: Option<&'static str>,
    pub quoted: bool,
    is_soft: bool,
    is_filler: bool,
}

/// Every word of the grammar, for mending a slip. Most synonyms are left out, since real words are
/// too near them: "Store 2" is no slip for "Score 2".
pub fn terms() -> impl Iterator<Item = &'static str> {
    let synonyms = "every everybody another played additional exchange maximum minimum";
    [JOINING, TERMS, FILLERS, SOFT_TERMS, synonyms].into_iter().flat_map(str::split_whitespace)
}

pub fn is_a_term(word: &str) -> bool {
    let word = Word::new(word);
    word.term.is_some() && !word.is_soft
}

impl Word {
    pub fn new(text: &str) -> Self {
        let lower = text.to_lowercase();
        let known = |form: &str| {
            let stem = || form.strip_suffix('s').filter(|stem| stem.len() > 3);
            FORMS.get(form).or_else(|| FORMS.get(stem()?)).copied()
        };
        let owner = || {
            let owner = ["'s", "’s", "'", "’"].iter().find_map(|end| lower.strip_suffix(end))?;
            known(owner).map(|(term, _)| (term, term != "ritual"))
        };
        // With a capital, Spell is a type.
        let spell = matches!(text, "spell" | "spells").then_some(("rite", false));
        let (term, is_soft) = known(&lower).or_else(owner).or(spell).unzip();
        let (text, is_soft) = (text.to_owned(), is_soft == Some(true));
        let mut word = Self { text, term, quoted: false, is_soft, is_filler: false };
        // A capital A may be a type.
        word.is_filler = (word.is_in(FILLERS) && word.text != "A") || word.is_in(", :");
        word
    }

    fn is_in(&self, list: &str) -> bool {
        self.term.is_some_and(|term| list.split_whitespace().any(|listed| listed == term))
    }

    pub fn is_filler(&self) -> bool {
        self.is_filler
    }

    pub fn number(&self) -> Option<u32> {
        let spelt = || NUMBERS.iter().position(|word| word.eq_ignore_ascii_case(&self.text));
        match self.term {
            _ if self.quoted => None,
            Some("a" | "an") => Some(1),
            _ => self.text.parse().ok().or_else(|| Some(spelt()? as u32)),
        }
    }

    pub fn has_capital(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    /// As it is written in a phrase.
    pub fn written(&self) -> String {
        if self.quoted { in_quotes(&self.text) } else { self.text.clone() }
    }
}

pub fn split(phrase: &str) -> Vec<Word> {
    let mut chars = phrase.trim().trim_end_matches('.').chars().peekable();
    let mut words = Vec::new();
    while let Some(first) = chars.next() {
        let mut text = String::new();
        match first {
            _ if first.is_whitespace() => {}
            '(' | ')' => {}
            ',' | ':' | '/' => words.push(Word::new(&first.to_string())),
            '"' | '“' => {
                let closer = if first == '"' { '"' } else { '”' };
                // A doubled quote stands for itself.
                while let Some(c) =
                    chars.next().filter(|c| *c != closer || chars.next_if_eq(&closer).is_some())
                {
                    text.push(c);
                }
                words.push(Word { text, quoted: true, ..Word::new("") });
            }
            _ => {
                text.push(first);
                let goes_on = |c: &char| !c.is_whitespace() && !",:/()".contains(*c);
                while let Some(c) = chars.next_if(|c| text != "non-" && goes_on(c)) {
                    text.push(c);
                }
                match text.as_str() {
                    "non-" => words.push(Word::new("non")),
                    "it's" | "it’s" => words.extend(["it", "is"].map(Word::new)),
                    text => words.push(Word::new(text)),
                }
            }
        }
    }
    // Here a capital A is no type.
    if let [first, second, ..] = words.as_mut_slice()
        && first.text == "A"
        && second.term == Some("higher-scoring")
    {
        *first = Word::new("a");
    }
    words
}

pub fn as_text<'a>(words: impl IntoIterator<Item = &'a Word>) -> String {
    join(words.into_iter().map(Word::written), " ").replace(" ,", ",").replace(" :", ":")
}

/// The type that opens `words`, and how many of them it takes.
pub fn leading_type(words: &[Word]) -> Option<(Type, usize)> {
    let first = words.first()?;
    if first.quoted {
        return (!first.text.trim().is_empty()).then(|| (first.text.clone().into(), 1));
    }
    let belongs = |word: &&Word| {
        let plain = word.term.is_none() || word.has_capital() || word.is_in("of the");
        let ends_a_sentence = word.text.strip_suffix('.').is_some_and(is_a_term);
        plain && !word.quoted && !word.is_in(JOINING) && !ends_a_sentence
    };
    let mut run: Vec<&Word> = words.iter().take_while(belongs).collect();
    while run.pop_if(|last| last.is_filler() && !last.has_capital()).is_some() {}
    let names_something =
        run.iter().any(|word| word.term.is_none() || word.is_soft || word.text == "A");
    let opens_well = first.text == "A"
        || (first.number().is_none() && (first.term.is_none() || first.has_capital()));
    (names_something && opens_well)
        .then(|| (join(run.iter().map(|word| &word.text), " ").into(), run.len()))
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A type as a phrase names it: in quotes, if it would otherwise be read as something else.
pub fn written(kind: &Type) -> String {
    match leading_type(&split(kind.as_str())) {
        Some((read, _)) if read.as_str() == kind.as_str() => kind.to_string(),
        _ => in_quotes(kind.as_str()),
    }
}
