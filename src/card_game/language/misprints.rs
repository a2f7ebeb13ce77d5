//! Slips that the grammar reads past, since it skips small words and takes a plural for its singular.

use super::words::{Word, as_text, split};

const NOUNS: [&str; 4] = ["card", "point", "rite", "token"];

/// Each such slip in `text`: two words as they were typed, and as they were meant.
pub fn misprints(text: &str) -> impl Iterator<Item = (String, String)> {
    text.split(['.', ';', '!', '\n']).map(split).flat_map(|words| {
        Vec::from_iter(words.array_windows().enumerate().filter_map(|(at, pair)| {
            let before = at.checked_sub(1).and_then(|at| words.get(at));
            Some((as_text(pair), meant(before, pair, words.get(at + 2))?))
        }))
    })
}

fn meant(
    before: Option<&Word>,
    [first, second]: &[Word; 2],
    next: Option<&Word>,
) -> Option<String> {
    let [one, two] = [first, second].map(|word| word.text.to_lowercase());
    let (typed, then) = (&first.text, &second.text);
    // In "a 2 point Rite" the singular is right.
    let ends_there = next
        .is_none_or(|word| matches!(word.term, Some("," | "if" | "for" | "per" | "and" | "from")));
    // As in "Tier 2 Rites".
    let ends_a_name = before.is_some_and(|word| word.has_capital() && word.term.is_none());
    let is_a_place = before.is_some_and(|word| matches!(word.term, Some("in" | "into" | "from")));
    let figure = first.number().filter(|_| ends_there && !ends_a_name);
    match (one.as_str(), two.as_str()) {
        _ if first.quoted || second.quoted => None,
        _ if one == two && first.term.is_some() && !second.has_capital() => Some(typed.clone()),
        ("you", "hand" | "deck") => Some(format!("{typed}r {then}")),
        ("you", "discard" | "discards") if is_a_place => Some(format!("{typed}r {then}")),
        ("your", "ahead" | "behind" | "winning" | "losing" | "in" | "not" | "the") => {
            Some(format!("you're {then}"))
        }
        ("you're" | "you’re", "hand" | "deck" | "discard" | "discards") => {
            Some(format!("your {then}"))
        }
        ("there", "hand" | "deck" | "discards" | "next" | "turn") if typed == "there" => {
            Some(format!("their {then}"))
        }
        ("if", "its") if next.is_some_and(|word| word.term == Some("the")) => {
            Some(format!("{typed} it's"))
        }
        ("an", "card" | "point" | "rite") => Some(format!("a {then}")),
        ("a", "opponent" | "ingredient" | "extra") if typed == "a" => Some(format!("an {then}")),
        ("each" | "every", "cards" | "rites") => {
            Some(format!("{typed} {}", then.strip_suffix('s')?))
        }
        ("each" | "every", "opponents" | "players") => {
            let before_a_noun = next.is_some_and(|it| {
                matches!(it.term, Some("hand" | "deck" | "next" | "turn" | "first" | "last"))
                    || (is_a_place && it.term == Some("discard"))
                    || ["graveyard", "library"].contains(&it.text.to_lowercase().as_str())
            });
            let owns = if before_a_noun { "'s" } else { "" };
            Some(format!("{typed} {}{owns}", then.strip_suffix('s')?))
        }
        (_, noun) if figure > Some(1) && NOUNS.contains(&noun) => Some(format!("{typed} {then}s")),
        _ if figure == Some(1) => {
            let noun =
                then.strip_suffix('s').filter(|it| NOUNS.contains(&it.to_lowercase().as_str()))?;
            Some(format!("{typed} {noun}"))
        }
        _ => None,
    }
}

#[test]
fn only_what_is_plainly_a_slip_is_one() {
    let slips = [
        ("Gain 1 for each card in you hand, up to 5.", "your hand"),
        ("Gain 2 if your behind.", "you're behind"),
        ("Shuffle you're deck.", "your deck"),
        ("Gain 2 if its the last Rite.", "if it's"),
        ("Gain 1 for each card in you discards.", "your discards"),
        ("Each opponents discards a card.", "Each opponent"),
        ("Gain 1 per card in each opponents discards.", "each opponent's"),
        ("Gain 1 per card in each opponents graveyard.", "each opponent's"),
        ("Steal 1 from each opponents who is ahead.", "each opponent"),
        ("Each opponent skips there next draw.", "their next"),
        ("Draw an card.", "a card"),
        ("Each opponents loses 1.", "Each opponent"),
        ("Double the the last Rite.", "the"),
        ("Gain 1. Draw two card.", "two cards"),
        ("Gain 1 points if you are ahead.", "1 point"),
    ];
    for (text, meant) in slips {
        assert_eq!(misprints(text).next().unwrap().1, meant);
    }
    for text in [
        "Each opponent ahead of you discards 1 card.",
        "Gain 1 for each 2 point Rite.",
        "Gain 1 for each Tier 2 Rite.",
        "Draw a card. Card in hand, gain 1.",
        "Gain 2 if you discard a card, or your last Rite is a Moon Moon.",
    ] {
        assert_eq!(misprints(text).next(), None, "{text}");
    }
}
