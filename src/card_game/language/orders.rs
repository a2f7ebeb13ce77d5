//! Several orders in one sentence: "Draw two cards, then discard one".

use super::unreadable::Phrase;
use super::{Action, Effect, Verb, Who, Zone, words};

/// The sentence as phrases. A condition, a time or another player could be meant for one step or
/// for all, so every step must be a bare order.
pub fn one_after_another(sentence: &str) -> Option<Vec<String>> {
    let sentence = sentence.trim();
    let after_then = ["Then ", "then "].into_iter().find_map(|then| sentence.strip_prefix(then));
    // "Discard a card to gain 3", or with a colon, is a cost and what it buys.
    let bought = sentence.split_once(" to ").or_else(|| sentence.split_once(':'));
    if let Some((offer, gain)) = bought
        && let Some(cost) =
            ["You may ", "you may "].into_iter().find_map(|may| offer.strip_prefix(may))
        && is_a_price(cost)
        && bare_order(gain).is_some()
    {
        return Some(vec![offer.to_owned(), format!("if so, {gain}")]);
    }
    let bought = bought.filter(|(cost, _)| is_a_price(cost));
    let parts =
        bought.map_or(vec![after_then.unwrap_or(sentence)], |(cost, gain)| vec![cost, gain]);
    let steps = parts.into_iter().flat_map(|part| part.split(','));
    let steps = steps.flat_map(|part| part.split(" then ")).flat_map(|part| part.split(" and "));

    let (mut phrases, mut has_shown) = (Vec::new(), false);
    for step in steps.map(str::trim).filter(|step| !step.is_empty()) {
        let step = if step.starts_with("the rest") { format!("put {step}") } else { step.into() };
        let (verb, number) = bare_order(&step)?;
        let is_a_discard = matches!(verb, Verb::Discard(_));
        // After "look at 3 cards", those may be meant, and not the hand.
        if has_shown
            && (is_a_discard || verb.transfer().is_some_and(|it| it.from == Zone::Hand.into()))
        {
            return None;
        }
        has_shown |=
            verb == Verb::Scry || verb.transfer().is_some_and(|it| it.to.zone.only_shows());
        // A plain `discard` is a cost, which would be paid before the earlier steps.
        let is_no_cost = is_a_discard && (after_then.is_some() || !phrases.is_empty());
        phrases.push(if is_no_cost {
            format!("put {number} cards into your discards")
        } else {
            step
        });
    }
    (phrases.len() > 1 || after_then.is_some()).then_some(phrases)
}

/// "Next turn, draw a card and gain 1": a time in front is for every order.
pub fn all_at_one_time(sentence: &str) -> Option<Vec<String>> {
    let (time, orders) = sentence.split_once([',', ':'])?;
    let timed = |step: &String| {
        let phrase = format!("{time}: {step}");
        let effect = Effect::read(&words::split(&phrase))?;
        let is_plain = effect.test.is_none()
            && effect.link.is_none()
            && effect.or.is_none()
            && effect.actors.is_none();
        // A price is only enforced as the Rite is placed, so a later one would buy for free.
        (is_plain && !effect.is_now() && !is_a_price(step)).then_some(phrase)
    };
    one_after_another(orders)?.iter().map(timed).collect()
}

fn is_a_price(step: &str) -> bool {
    matches!(bare_order(step), Some((Verb::Discard(_) | Verb::Pay, _)))
}

fn bare_order(step: &str) -> Option<(Verb, u32)> {
    use Verb::{Discard, Draw, Gain, Lose, Mill, Move, Return, Scry, Search, Steal, StealCards};
    let effect = Effect::read(&words::split(step))?;
    let (verb, number) = (effect.action.verb.clone(), effect.action.number);
    let is_an_order = match &verb {
        Gain(who) | Lose(who) | Draw(who) | Discard(who) | Mill(who) => *who == Who::You,
        Move(transfer) => transfer.other == Who::You,
        verb => matches!(verb, Verb::Pay | Scry | Steal(_) | StealCards(_) | Return(_) | Search(_)),
    };
    (is_an_order && effect == Action::new(verb.clone(), number).into()).then_some((verb, number))
}
