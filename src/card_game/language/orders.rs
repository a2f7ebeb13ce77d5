//! Several orders in one sentence: "Draw two cards, then discard one".

use super::plainer::find;
use super::unreadable::Phrase;
use super::wordings::{PLAYERS, wording};
use super::{Condition, Count, Effect, Group, Link, Transfer, Verb, Who, Zone, words};

/// The sentence as phrases. A condition, a time or a count could be meant for one step or for all,
/// so no step may have one.
pub fn one_after_another(sentence: &str) -> Option<Vec<String>> {
    let sentence = sentence.trim();
    let after_then = ["Then ", "then "].into_iter().find_map(|then| sentence.strip_prefix(then));
    // "Discard a card to gain 3", or with a colon, is a cost and what it buys.
    let bought = sentence.split_once(" to ").or_else(|| sentence.split_once(':'));
    if let Some((offer, gain)) = bought
        && let Some(cost) =
            ["You may ", "you may "].into_iter().find_map(|may| offer.strip_prefix(may))
        && is_a_price(cost)
        && plain_order(gain).is_some()
    {
        return Some(vec![offer.to_owned(), format!("if so, {gain}")]);
    }
    let bought = bought.filter(|(cost, _)| is_a_price(cost));
    let parts =
        bought.map_or(vec![after_then.unwrap_or(sentence)], |(cost, gain)| vec![cost, gain]);
    let steps = parts.into_iter().flat_map(|part| part.split(','));
    let steps = steps.flat_map(|part| part.split(" then ")).flat_map(|part| part.split(" and "));

    let (mut phrases, mut has_shown, mut subject) = (Vec::new(), false, Who::You);
    for step in steps.map(str::trim).filter(|step| !step.is_empty()) {
        let step = if step.starts_with("the rest") { format!("put {step}") } else { step.into() };
        let step = with_its_subject(step, subject)?;
        let effect = plain_order(&step)?;
        let (verb, number) = (&effect.action.verb, effect.action.number);
        subject = subject_of(&effect);
        let is_a_discard = *verb == Verb::Discard(Who::You) && subject == Who::You;
        // After "look at 3 cards", those may be meant, and not the hand.
        if has_shown
            && (is_a_discard || verb.transfer().is_some_and(|it| it.from == Zone::Hand.into()))
        {
            return None;
        }
        has_shown |=
            *verb == Verb::Scry || verb.transfer().is_some_and(|it| it.to.zone.only_shows());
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

fn subject_of(effect: &Effect) -> Who {
    match (&effect.actors, &effect.action.verb) {
        (Some(actors), _) => actors.who,
        (None, Verb::Steal(_) | Verb::StealCards(_) | Verb::Choose(_) | Verb::Swap(_)) => Who::You,
        (None, verb) => verb.who(),
    }
}

/// In "each player discards 1, then draws 2" they draw. In "they discard 1 and draw 2", who does?
fn with_its_subject(step: String, earlier: Who) -> Option<String> {
    let first = step.split(' ').next().unwrap_or_default();
    if earlier == Who::You {
        // "Then discards a card" goes on from another sentence, which may be about anybody.
        return (!lacks_its_subject(&step)).then_some(step);
    }
    if first == "you" || subject_of(&plain_order(&step)?) != Who::You {
        return Some(step);
    }
    // One who is chosen might be another the second time.
    let is_settled = !matches!(earlier, Who::Opponent | Who::OpponentAhead | Who::Anyone);
    (is_settled && lacks_its_subject(&step))
        .then(|| format!("{} {step}", wording(PLAYERS, &earlier)))
}

pub fn lacks_its_subject(step: &str) -> bool {
    find("^ draws|discards|gains|loses|mills|reveals|puts|shuffles|returns", &words::split(step))
        .is_some()
}

/// "If you are behind, gain 2 and draw a card": a condition in front is for every order. It is read
/// again for each, so it must be one that no order can change.
pub fn all_on_one_condition(sentence: &str) -> Option<Vec<String>> {
    let (condition, orders) = sentence.split_once(',')?;
    let is_settled = |count: &Count| {
        matches!(count, Count::Pips)
            || matches!(count.group(), Some(Group::Ritual(_) | Group::Ingredient))
    };
    let unsettles = |verb: &Verb| {
        let is_of_the_ritual = |it: &Transfer| [it.from.zone, it.to.zone].contains(&Zone::Ritual);
        *verb == Verb::Roll || verb.transfer().is_some_and(is_of_the_ritual)
    };
    let hung = |step: &String| {
        let phrase = format!("{condition}, {step}");
        let effect = Effect::read(&words::split(&phrase))?;
        let is_on_one = match (&effect.test, effect.link) {
            (Some(_), None) => {
                effect.conditions().flat_map(Condition::counts).all(is_settled)
                    && !unsettles(&effect.action.verb)
            }
            (test, link) => test.is_none() && link == Some(Link::IfDone),
        };
        (is_on_one && effect.is_now() && !is_a_price(step)).then_some(phrase)
    };
    one_after_another(orders)?.iter().map(hung).collect()
}

/// "Otherwise" after such a sentence, as its condition turned round. As a link it would hang on the
/// last order alone, and happen too when that moved no card.
pub fn the_other_case(sentence: &str, earlier: &str) -> Option<String> {
    let (_, orders) = sentence.split_once(' ')?;
    let (opening, condition) = earlier.split_once(',')?.0.split_once(' ')?;
    let opening = match opening.to_lowercase().as_str() {
        "if" | "when" => "unless",
        "unless" => "if",
        _ => return None,
    };
    Some(format!("{opening} {condition}, {orders}"))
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
    plain_order(step).is_some_and(|effect| {
        effect.actors.is_none() && matches!(effect.action.verb, Verb::Discard(Who::You) | Verb::Pay)
    })
}

/// What the steps before it have moved can only be counted by this one.
pub fn plain_order(step: &str) -> Option<Effect> {
    let effect = Effect::read(&words::split(step))?;
    let Effect { test, link, or, actors, action, .. } = &effect;
    let is_plain = effect.is_now()
        && (test, link, or) == (&None, &None, &None)
        && actors.as_ref().is_none_or(|actors| actors.test.is_none())
        && (action.per.is_none() && action.most.is_none() || effect.looks_back());
    is_plain.then_some(effect)
}
