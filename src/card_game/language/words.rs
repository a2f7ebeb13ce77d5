//! A phrase as words: which belong to the grammar, and which may name a type.

use super::Type;
use crate::base::text::join;

/// These join the parts of a phrase, so a type ends at any of them, however it is written.
const JOINING: &str = "and or if unless not per for each up to at with in from rite card only no \
    than other earlier later different max , :";

/// The rest of the grammar. With a capital letter, one of these may be part of a longer type.
const TERMS: &str = "gain lose steal double first previous last next draw discard return search \
    scry mill replace ingredient ignore rarity copy take turn extra opponent leader leading \
    player type same name ritual hand deck play round waited begun cauldron point behind ahead \
    alone least most exactly more fewer empty include choose start any all rest pile place";

/// English that adds nothing to the meaning.
const FILLERS: &str = "the this your you is are there have has hold of a an it its who";

const SYNONYMS: [(&str, &str); 18] = [
    ("rp", "point"),
    ("pt", "point"),
    ("pts", "point"),
    ("get", "gain"),
    ("gets", "gain"),
    ("score", "gain"),
    ("scores", "gain"),
    ("every", "each"),
    ("another", "other"),
    ("when", "if"),
    ("less", "fewer"),
    ("ritual's", "ritual"),
    ("ritual’s", "ritual"),
    ("copies", "copy"),
    ("maximum", "max"),
    ("prior", "previous"),
    ("&", "and"),
    ("/", "or"),
];

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// As it was written, without its quotes.
    pub text: String,
    /// The word of the grammar that it is a form of.
    pub term: Option<&'static str>,
    pub quoted: bool,
}

/// Every word of the grammar, for mending a slip.
pub fn terms() -> impl Iterator<Item = &'static str> {
    [JOINING, TERMS, FILLERS].into_iter().flat_map(str::split_whitespace)
}

impl Word {
    pub fn new(text: &str) -> Self {
        let lower = text.to_lowercase();
        let known = |form: &str| terms().find(|term| *term == form);
        let synonym = SYNONYMS.iter().find(|(word, _)| *word == lower).map(|(_, term)| *term);
        let singular = || lower.strip_suffix('s').filter(|stem| stem.len() > 3).and_then(known);
        Self {
            text: text.to_owned(),
            term: synonym.or(known(&lower)).or_else(singular),
            quoted: false,
        }
    }

    fn is_in(&self, list: &str) -> bool {
        self.term.is_some_and(|term| list.split_whitespace().any(|listed| listed == term))
    }

    pub fn is_filler(&self) -> bool {
        // A capital A may be a type.
        (self.is_in(FILLERS) && self.text != "A") || self.is_in(", :")
    }

    pub fn number(&self) -> Option<u32> {
        let spelt = || NUMBERS.iter().position(|word| word.eq_ignore_ascii_case(&self.text));
        match self.term {
            _ if self.quoted => None,
            Some("a" | "an") => Some(1),
            _ => self.text.parse().ok().or_else(|| Some(spelt()? as u32)),
        }
    }

    fn has_capital(&self) -> bool {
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
            ',' | ':' | '/' => words.push(Word::new(&first.to_string())),
            '"' | '“' => {
                let closer = if first == '"' { '"' } else { '”' };
                // A doubled quote stands for itself.
                while let Some(c) =
                    chars.next().filter(|c| *c != closer || chars.next_if_eq(&closer).is_some())
                {
                    text.push(c);
                }
                words.push(Word { text, term: None, quoted: true });
            }
            _ => {
                text.push(first);
                while let Some(c) = chars.next_if(|c| !c.is_whitespace() && !",:/".contains(*c)) {
                    text.push(c);
                }
                words.push(Word::new(&text));
            }
        }
    }
    words
}

/// The type that opens `words`, and how many of them it takes.
pub fn leading_type(words: &[Word]) -> Option<(Type, usize)> {
    let first = words.first()?;
    if first.quoted {
        return (!first.text.trim().is_empty()).then(|| (first.text.clone().into(), 1));
    }
    let belongs = |word: &&Word| {
        let plain = word.term.is_none() || word.has_capital() || word.is_in("of the");
        plain && !word.quoted && !word.is_in(JOINING)
    };
    let mut run: Vec<&Word> = words.iter().take_while(belongs).collect();
    while run.pop_if(|last| last.is_filler() && !last.has_capital()).is_some() {}
    let names_something = run.iter().any(|word| word.term.is_none() || word.text == "A");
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
