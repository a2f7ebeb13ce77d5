//! A card's whole text, as phrases.

use super::unreadable::{Phrase, read_as};
use super::{Action, Bonus, Effect, Restriction, Type, Verb, Who, words};
use std::str::FromStr;

/// A designer writes an Ingredient's restrictions and its bonus in one place.
pub enum IngredientPhrase {
    Bonus(Box<Bonus>),
    Restriction(Restriction),
}

impl FromStr for IngredientPhrase {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const EITHER: &str = "a bonus or a restriction";
        let words = words::split(text);
        // The reading that gets further is the one that was meant, and has the more useful error.
        let reach = |stopped: Option<usize>| stopped.unwrap_or(usize::MAX);
        if reach(Bonus::parse(&words).err()) >= reach(Restriction::parse(&words).err()) {
            return read_as(EITHER, text).map(|bonus| Self::Bonus(Box::new(bonus)));
        }
        let restriction: Restriction = read_as(EITHER, text)?;
        // Any word can be a type, so "No talking" would read as a restriction.
        let says_rites = words.iter().any(|word| matches!(word.term, Some("rite" | "card")));
        let is_plainly_a_type =
            |kind: &Type| says_rites && kind.as_str().starts_with(char::is_uppercase);
        match restriction {
            Restriction::Only(filter) | Restriction::No(filter)
                if !filter.types.iter().all(is_plainly_a_type) =>
            {
                Err(format!(
                    "\"{text}\" may be plain words; a restriction is like \"No Hex Rites\""
                ))
            }
            restriction => Ok(Self::Restriction(restriction)),
        }
    }
}

/// Phrases stand between semicolons, on lines of their own, or as sentences.
pub fn read_phrases<T: FromStr>(text: &str) -> Result<Vec<T>, T::Err> {
    let mut phrases = Vec::new();
    // A dash is how a table says "none".
    let is_blank = |part: &str| part.chars().all(|letter| matches!(letter, '-' | '–' | '—'));
    for part in text.split([';', '\n']).map(str::trim).filter(|part| !is_blank(part)) {
        match part.parse() {
            Ok(phrase) => phrases.push(phrase),
            Err(_) => {
                for sentence in part.replace(". Then ", ", then ").split(". ") {
                    match sentence.trim().parse() {
                        Ok(phrase) => phrases.push(phrase),
                        Err(why) => phrases.extend(one_after_another(sentence).ok_or(why)?),
                    }
                }
            }
        }
    }
    Ok(phrases)
}

/// "Draw two cards, then discard one". A condition, a time or another player could be meant for one
/// step or for all, so every step must be a bare order.
fn one_after_another<T: FromStr>(sentence: &str) -> Option<Vec<T>> {
    // "Discard a card to gain 3", or with a colon, is a cost and what it buys.
    let is_bought = sentence.trim_start().to_lowercase().starts_with("discard ");
    let sentence = match is_bought {
        true => sentence.replacen(" to ", ",", 1).replacen(':', ",", 1),
        false => sentence.to_owned(),
    };
    let steps = sentence
        .split(',')
        .flat_map(|part| part.split(" then "))
        .flat_map(|part| part.split(" and "));
    let each = steps.filter(|step| !step.trim().is_empty()).enumerate().map(|(at, step)| {
        let lacks_its_verb = step.trim_start().starts_with("the rest");
        let step = &if lacks_its_verb { format!("put {step}") } else { step.to_owned() };
        let effect = Effect::read(&words::split(step))?;
        let Action { verb, number, .. } = &effect.action;
        let is_an_order = match verb {
            Verb::Gain(who)
            | Verb::Lose(who)
            | Verb::Draw(who)
            | Verb::Discard(who)
            | Verb::Mill(who) => *who == Who::You,
            Verb::Move(transfer) => transfer.other == Who::You,
            verb => matches!(
                verb,
                Verb::Scry
                    | Verb::Steal(_)
                    | Verb::StealCards(_)
                    | Verb::Return(_)
                    | Verb::Search(_)
            ),
        };
        if !is_an_order || effect != Action::new(verb.clone(), *number).into() {
            return None;
        }
        match verb {
            // A plain `discard` is a cost, which would be paid before the earlier steps.
            Verb::Discard(_) if at > 0 => {
                format!("put {number} cards into your discards").parse().ok()
            }
            _ => step.parse().ok(),
        }
    });
    each.collect::<Option<Vec<T>>>().filter(|steps| steps.len() > 1)
}
