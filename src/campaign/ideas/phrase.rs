//! Fitting what people wrote into a sentence. Only the plainest shapes are reworded; the rest is
//! quoted, or left out.

use crate::base::text::capitalised;
use crate::campaign::Name;

/// Anything longer would swamp the sentence.
const LONGEST_QUOTE: usize = 90;
const LONGEST_NAME: usize = 40;

const ADJECTIVES: &str = "baby best big dear elder eldest first good half left little lucky old \
    older oldest only own right singing twin wedding younger youngest";
const KIN: &str = "aunt boyfriend brother cousin dad daughter father fiancé fiancée friend \
    girlfriend goddaughter godfather godmother godson gran grandad granddaughter grandfather \
    grandmother grandson husband lodger mother mum neighbour nephew niece partner sister son \
    stepfather stepmother twin uncle wife";
/// A name that starts so cannot follow "at" or "to".
const NOT_NOUNS: &str = "above at behind below beneath by down her here his in inside it my near \
    on our out outside over that their there this under up what where your";
const BUILDINGS: &str = "bakery bridge chapel church churchyard common crossroads farm forest \
    graveyard green hall harbour hospital library manor market marsh mill pond pub quarry river \
    school shop square station tower weir well wood woods";
const CROWDS: &str = "children choir council family folk men people police women";

fn is_one_of(list: &str, word: &str) -> bool {
    let word = word.to_lowercase();
    list.split(' ').any(|listed| listed == word)
}

fn is_a_word(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphabetic() || c == '-')
}

/// On one line, without the quotes round it or the full stop after it.
fn bare(written: &str) -> String {
    let line = written.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = line.replace(['“', '”'], "\"");
    let inside = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let line = inside.filter(|inside| !inside.contains('"')).unwrap_or(&line);
    line.trim_end_matches(['.', ',', ';', ':', ' ']).replace('"', "'")
}

pub fn quoted(written: &str) -> Option<String> {
    let bare = bare(written);
    let is_fit = bare.contains(char::is_alphabetic) && bare.chars().count() <= LONGEST_QUOTE;
    is_fit.then(|| format!("“{bare}”"))
}

/// "Marta's voice", or "Marta's “Never having lied”".
pub fn card(owner: &Name, written: &str) -> Option<String> {
    let bare = bare(written);
    let plain = match after_my(&bare).as_deref() {
        Some([noun]) if is_a_word(noun) => Some(format!("{owner}'s {noun}")),
        Some([adjective, noun]) if is_one_of(ADJECTIVES, adjective) && is_a_word(noun) => {
            Some(format!("{owner}'s {adjective} {noun}"))
        }
        _ => kin(owner, written),
    };
    plain.or_else(|| Some(format!("{owner}'s {}", quoted(written)?)))
}

/// "Marta's sister Jo", if the card is one person and says no more than who.
pub fn kin(owner: &Name, written: &str) -> Option<String> {
    let bare = bare(written).replacen(", ", " ", 1);
    let words = after_my(&bare)?;
    let at = words.iter().rposition(|word| is_one_of(KIN, word))?;
    let (before, [relation, name @ ..]) = words.split_at(at) else { return None };
    // In "My Sister Drowned", the capital does not make a name.
    let is_a_name = name.len() <= 2
        && relation.starts_with(char::is_lowercase)
        && name.iter().all(|word| is_a_word(word) && word.starts_with(char::is_uppercase));
    let is_plain = before.iter().all(|word| is_one_of(ADJECTIVES, word));
    (is_plain && (name.is_empty() || is_a_name)).then(|| format!("{owner}'s {}", words.join(" ")))
}

fn after_my(text: &str) -> Option<Vec<&str>> {
    let (first, rest) = text.split_once(' ')?;
    first.eq_ignore_ascii_case("my").then(|| rest.split(' ').collect())
}

/// A place as it follows "at": "the Lido", "the mill", "Chapel Row".
pub fn place(name: &str) -> Option<String> {
    let name = short_name(name)?;
    let (first, last) = (name.split(' ').next()?, name.split(' ').next_back()?);
    let is_common = first.starts_with(char::is_lowercase)
        || (is_one_of(BUILDINGS, last) && (first == last || first == "Old"));
    if is_one_of(NOT_NOUNS, first) {
        quoted(&name)
    } else if let Some(name) = with_small_article(&name) {
        Some(name)
    } else if is_common && !name.contains(['\'', '’']) {
        Some(format!("the {name}"))
    } else {
        Some(name)
    }
}

/// A person as the subject of "is". The twins and the Hendersons are left out.
pub fn person(name: &str) -> Option<String> {
    let name = short_name(name)?;
    let (first, last) = (name.split(' ').next()?, name.split(' ').next_back()?);
    let described = with_small_article(&name);
    let is_plural = last.ends_with('s') && !last.ends_with("ss");
    let is_several = name.split(' ').any(|word| word == "&" || is_one_of("and", word))
        || is_one_of(CROWDS, last)
        || (is_plural && (described.is_some() || last.starts_with(char::is_lowercase)));
    let is_fit = !is_several && !is_one_of(NOT_NOUNS, first);
    is_fit.then(|| described.unwrap_or_else(|| capitalised(&name)))
}

/// Without any aside: "Marta" for "Marta, the baker".
fn short_name(name: &str) -> Option<String> {
    let head = bare(name.split([',', '(', ':', ';', '—']).next()?.split(" - ").next()?);
    let is_fit = head.contains(char::is_alphabetic)
        && !head.contains(['?', '!'])
        && head.chars().count() <= LONGEST_NAME;
    is_fit.then_some(head)
}

fn with_small_article(name: &str) -> Option<String> {
    let (first, rest) = name.split_once(' ')?;
    is_one_of("the a an", first).then(|| format!("{} {rest}", first.to_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_is_reworded_only_where_that_is_safe() {
        let marta = Name::new("Marta").unwrap();
        for (written, woven) in [
            ("My voice", "Marta's voice"),
            ("my van.", "Marta's van"),
            ("My left hand", "Marta's left hand"),
            ("My daughter, Wren", "Marta's daughter Wren"),
            ("My little brother Sam", "Marta's little brother Sam"),
            ("Never having lied", "Marta's “Never having lied”"),
            ("My hands never shake", "Marta's “My hands never shake”"),
            ("My Sister Drowned", "Marta's “My Sister Drowned”"),
            ("my mother, who is dead", "Marta's “my mother, who is dead”"),
            ("A \"lucky\"\ncoin", "Marta's “A 'lucky' coin”"),
            ("\"Sorry\"", "Marta's “Sorry”"),
        ] {
            assert_eq!(card(&marta, written).as_deref(), Some(woven));
        }
        for unfit in ["", "???", &"long ".repeat(30)] {
            assert_eq!(card(&marta, unfit), None);
        }
    }

    #[test]
    fn names_fit_the_middle_of_a_sentence() {
        for (name, woven) in [
            ("The Lido", "the Lido"),
            ("mill", "the mill"),
            ("Old Mill", "the Old Mill"),
            ("Chapel Row", "Chapel Row"),
            ("gran's house (burnt)", "gran's house"),
            ("Under the bridge", "“Under the bridge”"),
        ] {
            assert_eq!(place(name).as_deref(), Some(woven));
        }
        assert_eq!(person("The vicar").as_deref(), Some("the vicar"));
        assert_eq!(person("Agnes, the baker").as_deref(), Some("Agnes"));
        for several in ["The twins", "Mr and Mrs Pike", "the school children"] {
            assert_eq!(person(several), None);
        }
    }
}
