//! Finding a thing by what people type for its name.

use super::text::{first_few, listed, shortened};
use super::{Error, Result, first_repeat};
use unicode_normalization::UnicodeNormalization;

/// `text` without case, curly quotes or extra spaces. Two names are one if they agree in this:
/// accents count, since Linh and Lính are two people.
pub fn identity(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    if text.is_ascii() {
        return text;
    }
    text.replace(['‘', '’'], "'").replace(['“', '”'], "\"").nfc().collect()
}

/// As [`identity`], and without accents either. It is for searching, not for telling names apart.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        for c in word.nfkd().flat_map(char::to_lowercase) {
            match c {
                '\u{300}'..='\u{36f}' | '\u{200b}' | '\u{feff}' => {}
                'ø' => folded.push('o'),
                'ł' => folded.push('l'),
                'đ' | 'ð' => folded.push('d'),
                'ı' => folded.push('i'),
                'ς' => folded.push('σ'),
                'æ' => folded.push_str("ae"),
                'œ' => folded.push_str("oe"),
                'ß' => folded.push_str("ss"),
                'þ' => folded.push_str("th"),
                '‘' | '’' => folded.push('\''),
                '“' | '”' => folded.push('"'),
                _ => folded.push(c),
            }
        }
    }
    folded
}

/// The folded words of `text`, without punctuation.
pub fn words_of(text: &str) -> Vec<String> {
    let folded = fold(text).replace('\'', "");
    let words = folded.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Whether `start` opens `name` or a word in it. Both are folded.
pub fn opens_a_word(name: &str, start: &str) -> bool {
    name.match_indices(start).any(|(at, _)| {
        let before = name.get(..at).and_then(|head| head.chars().next_back());
        before.is_none_or(|c| !c.is_alphanumeric() && c != '\'')
    })
}

enum Match {
    Exact,
    Same,
    Folded,
    Start,
    WithoutPunctuation,
}

/// The one item that `typed` names: exactly, or by the start of its name or of a word in it.
pub fn find<'a, T: PartialEq>(
    kind: &str,
    typed: &str,
    items: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T> {
    let (mut names, mut all) = (Vec::new(), Vec::new());
    for (name, item) in items {
        names.push(name);
        all.push(item);
    }
    let at = position(kind, typed, names, &|a, b| all.get(a) == all.get(b))?;
    Ok(all.swap_remove(at))
}

/// The work of [`find`], apart from the type of the items so that it is compiled once.
fn position(
    kind: &str,
    typed: &str,
    names: Vec<&str>,
    are_one_item: &dyn Fn(usize, usize) -> bool,
) -> Result<usize> {
    let folded_names: Vec<String> = names.iter().map(|name| fold(name)).collect();
    let folded = fold(typed);
    for strictness in
        [Match::Exact, Match::Same, Match::Folded, Match::Start, Match::WithoutPunctuation]
    {
        let matches = |name: &str, its_folded: &str| match strictness {
            Match::Exact => name == typed.trim(),
            Match::Same => its_folded == folded && identity(name) == identity(typed),
            Match::Folded => its_folded == folded,
            Match::Start => !folded.is_empty() && opens_a_word(its_folded, &folded),
            Match::WithoutPunctuation => {
                let ways = [
                    its_folded.to_owned(),
                    its_folded.replace('-', ""),
                    its_folded.replace('-', " "),
                    its_folded.replace(' ', "-"),
                ];
                let opens = |way: &String| opens_a_word(&way.replace('\'', ""), &folded);
                !folded.is_empty() && ways.iter().any(opens)
            }
        };
        let each = names.iter().zip(&folded_names).enumerate();
        let (hits, mut names): (Vec<usize>, Vec<&str>) = each
            .filter(|(_, (name, folded))| matches(name, folded))
            .map(|(at, (name, _))| (at, *name))
            .unzip();
        let Some(&first) = hits.first() else { continue };
        // Two copies of one card are no ambiguity.
        if hits.iter().all(|hit| are_one_item(first, *hit)) {
            return Ok(first);
        }
        names.sort_unstable();
        names.dedup();
        if names.len() == 1 {
            refuse!(Ambiguous, "more than one {kind} is called \"{typed}\"", "Give its number.");
        }
        let names = alternatives(&names);
        refuse!(Ambiguous, "\"{typed}\" could be {names}", "Type more of the name.");
    }
    Err(not_found(kind, typed, names))
}

/// `12` or `#12`.
pub fn as_number(typed: &str) -> Option<u32> {
    typed.trim().trim_start_matches('#').parse().ok()
}

/// As [`find`], for things that also go by their number.
pub fn find_numbered<'a, T: PartialEq + From<u32>>(
    kind: &str,
    typed: &str,
    items: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T> {
    as_number(typed).map_or_else(|| find(kind, typed, items), |number| Ok(number.into()))
}

/// The word by which `--as` means everybody, which is why no player can be called it.
pub fn means_table(typed: &str) -> bool {
    fold(typed) == "table"
}

/// Players' names, where each must be told from the others.
pub fn all_different(names: &[String]) -> Result<()> {
    match first_repeat(names.iter().map(|name| identity(name))) {
        Some(name) => {
            refuse!(Invalid, "two players are called {name}", "Give each a name of their own.")
        }
        None => Ok(()),
    }
}

/// A warning, if a list of `names` was written with "and". That may be a team, so it is not parted.
pub fn doubt_of_a_pair(names: &[String]) -> Option<String> {
    let pair = names.iter().find(|name| name.split(' ').any(|word| word == "and"))?;
    Some(format!("\"{}\" is one player; for two, put a comma between", pair.trim()))
}

fn alternatives(names: &[&str]) -> String {
    // A comma in a name would read as the end of it.
    let quote = if names.iter().any(|name| name.contains(',')) { "\"" } else { "" };
    listed(first_few(names.iter().map(|name| format!("{quote}{name}{quote}")), 10), "or")
}

/// Begins a hint that only lists what there is.
pub const CHOOSE_FROM: &str = "Choose from";

pub fn not_found(kind: &str, typed: &str, names: Vec<&str>) -> Error {
    let shown = shortened(typed, 60);
    let hint = match nearest(typed, names.iter().copied()) {
        _ if typed.starts_with('“') => {
            "A shell takes only straight quotes: \"like this\".".to_owned()
        }
        Some(name) => format!("Did you mean \"{name}\"?"),
        None if names.is_empty() => "There is none to choose from.".to_owned(),
        None => format!("{CHOOSE_FROM} {}.", alternatives(&names)),
    };
    error!(NotFound, "no {kind} matches \"{shown}\"", "{hint}")
}

/// `typed`, with words that stand together in one of the `names` joined, as if they had been quoted.
pub fn rejoined<'a>(typed: &[String], names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let is_whole = |word: &String| names.clone().any(|name| name == word);
    if typed.len() < 2 || typed.iter().all(is_whole) {
        return typed.to_vec();
    }
    let spaced = |text: &str| format!(" {}", words_of(text).join(" "));
    let names = Vec::from_iter(names.clone().map(spaced));
    let mut joined = Vec::<String>::new();
    for word in typed {
        let is_in_a_name = |last: &String| {
            let both = spaced(&format!("{last} {word}"));
            names.iter().any(|name| name.contains(&both))
        };
        match joined.last_mut() {
            Some(last) if is_in_a_name(last) => *last += &format!(" {word}"),
            _ => joined.push(word.clone()),
        }
    }
    joined
}

/// The name that `typed` is most likely a slip for, whole or in a run of its words.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of two lengths, and a slip shows early.
    let head = |text: &str| fold(&text.chars().take(60).collect::<String>());
    let typed = head(typed);
    let likeness = |name: &str| {
        let name = head(name);
        let words: Vec<&str> = name.split(' ').collect();
        let like = |part: &str| strsim::normalized_damerau_levenshtein(&typed, part);
        // In any run of words, a shared "the" would be half a likeness.
        let runs = words.windows(typed.split(' ').count()).map(|run| like(&run.join(" ")));
        let runs = runs.filter(|score| *score >= 0.75);
        words.iter().copied().chain([name.as_str()]).map(like).chain(runs).fold(0.0, f64::max)
    };
    let scored = names.into_iter().map(|name| (likeness(name), name));
    let best = scored.filter(|(score, _)| *score > 0.55).min_by(|a, b| b.0.total_cmp(&a.0));
    best.map(|(_, name)| name)
}
