//! The grammar. It reads the short phrases of a set's file, the printed sentences, and the English
//! in between.

mod actions;
mod conditions;
mod counts;
mod input;
mod rules;
mod transfers;

use super::wordings::{ORDINALS, PLAIN_RESTRICTIONS};
use super::words::Word;
use super::{
    Action, Actors, Bearer, Bound, Condition, Deed, Effect, Filter, Link, Restriction, Span, Test,
    Timing, Trigger, Verb, Who,
};
use actions::action;
use conditions::{compound, test};
use counts::{count, filtered_rites, some_filter};
use input::{
    Input, Read, any_of, at_most, found, longest, number, one_of, rites, say, somebody, term, who,
    whole,
};
use rules::span;
use winnow::Parser;
use winnow::combinator::{alt, cond, delimited, eof, opt, peek, preceded, terminated};
use winnow::error::EmptyError;
use winnow::stream::Stateful;

pub fn effect(words: &[Word], bearer: Bearer) -> Result<Effect, usize> {
    whole(words, |input| {
        if bearer == Bearer::Rite
            && let Some(test) = opt(preceded(opt(say("place")), only_if)).parse_next(input)?
        {
            return Ok(Effect { test: Some(test), ..Action::new(Verb::Require, 1).into() });
        }
        let (early, timing, late) = (opt(link), opt(timing), opt(link)).parse_next(input)?;
        let leading = opt(test).parse_next(input)?;
        let bodies = [done_by_you, done_by_others];
        let body = longest(input, bodies, |read, input| read(input, bearer))?;
        let between = cond(early.or(late).is_none(), opt(link)).parse_next(input)?.flatten();
        let delay = opt(say("next turn").value(Timing::NextTurns(1)));
        // With another player in it, whose next turn is meant would be in doubt.
        let is_your_own = body.actors.is_none()
            && matches!(
                body.action.verb,
                Verb::Gain(Who::You) | Verb::Lose(Who::You) | Verb::Draw(Who::You)
            );
        let timing =
            cond(timing.is_none() && is_your_own, delay).parse_next(input)?.flatten().or(timing);
        // An Ingredient's bonus comes then anyway.
        let on_use = (any_of(&["when you use this", "after casting"]), eof);
        cond(bearer == Bearer::Ingredient, opt(on_use)).parse_next(input)?;
        let trailing = cond(leading.is_none(), opt(test)).parse_next(input)?.flatten();
        let needs_no_ritual = matches!(body.action.verb, Verb::Rule(.., Span::Cauldron));
        let timing = timing.unwrap_or(if needs_no_ritual { Timing::Arrival } else { Timing::Now });
        let link = early.or(late).or(between);
        Ok(Effect { timing, link, test: leading.or(trailing), ..body })
    })
}

fn link(input: &mut Input<'_>) -> Read<Link> {
    let wordings = [
        ("otherwise", Link::Otherwise),
        ("if you do", Link::IfDone),
        ("if you did", Link::IfDone),
        ("if they do", Link::IfDone),
        ("if so", Link::IfDone),
        ("if you do not", Link::Otherwise),
        ("if they do not", Link::Otherwise),
    ];
    one_of(&wordings)(input)
}

/// One action, one that "may" be done, or a choice of two.
fn done_by_you(input: &mut Input<'_>, bearer: Bearer) -> Read<Effect> {
    let action = |input: &mut Input<'_>| action(input, bearer);
    let optional = preceded(say("may"), alt((preceded(say("choose that"), action), action)))
        .map(|action| (action, Some(Action::new(Verb::Nothing, 1))));
    let choice = || {
        (action, opt(preceded(say("or"), action.with_taken()))).verify_map(|(first, second)| {
            // In "an opponent discards 1 or loses 2", both are theirs.
            let is_theirs = first.verb.who() != Who::You
                && second.as_ref().is_some_and(|(second, words): &(Action, &[Word])| {
                    second.verb.who() == Who::You
                        && words.first().is_some_and(|verb| verb.text.ends_with(['s', 'S']))
                });
            (!is_theirs).then(|| (first, second.map(|(second, _)| second)))
        })
    };
    let announced = preceded((say("choose"), number), choice());
    let (action, or) = alt((optional, announced, choice())).parse_next(input)?;
    Ok(Effect { or, ..action.into() })
}

/// "Each opponent must discard 1 if they have 6 cards in hand": from the verb on, "they" is "you".
fn done_by_others(input: &mut Input<'_>, bearer: Bearer) -> Read<Effect> {
    let who = somebody(input)?;
    let is_marked = found(input, alt((say("must"), peek(say("may")))));
    let as_you = |word: &Word| match word.term {
        Some("they") => Word::new("you"),
        Some("their") => Word::new("your"),
        _ => word.clone(),
    };
    let (original, words) = (input.input, input.input.iter().map(as_you).collect::<Vec<Word>>());
    let mut theirs = Stateful { input: words.as_slice(), state: input.state };
    let rest = |theirs: &Input<'_>| original.split_at(original.len() - theirs.input.len()).1;
    let body = done_by_you(&mut theirs, bearer)?;
    let has =
        |terms: [&str; 2]| rest(&theirs).iter().any(|word| terms.map(Some).contains(&word.term));
    let is_theirs = !has(["you", "your"]) && (is_marked || has(["they", "their"]));
    let test = cond(is_theirs, opt(test)).parse_next(&mut theirs)?.flatten();
    input.input = rest(&theirs);
    Ok(Effect { actors: Some(Box::new(Actors { who, test })), ..body })
}

fn timing(input: &mut Input<'_>) -> Read<Timing> {
    let at_the_end =
        Trigger { who: Who::You, deed: Deed::EndsTurn, times: Some(1), span: Span::ThisTurn };
    let wordings = [
        ("next turn", Timing::NextTurns(1)),
        ("at the start of your next turn", Timing::NextTurns(1)),
        ("each turn", Timing::EachTurn),
        ("at the start of each turn", Timing::EachTurn),
        ("on arrival", Timing::Arrival),
        ("when this is discarded", Timing::Discarded),
        ("after scoring", Timing::AfterScoring),
        ("at the end of this turn", Timing::When(Box::new(at_the_end))),
    ];
    let in_turns = |turns| if turns == 1 { Timing::NextTurns(1) } else { Timing::InTurns(turns) };
    alt((
        trigger.map(|trigger| Timing::When(Box::new(trigger))),
        one_of(&wordings),
        delimited(say("next"), number, say("turns")).map(Timing::NextTurns),
        delimited(say("in"), number, say("turns")).map(in_turns),
    ))
    .parse_next(input)
}

fn trigger(input: &mut Input<'_>) -> Read<Trigger> {
    let leading = opt(span).parse_next(input)?;
    let times = alt((
        any_of(&["whenever", "each time"]).value(None),
        preceded(any_of(&["next", "first"]), terminated(opt(number), say("time")))
            .map(|times| times.or(Some(1))),
    ))
    .parse_next(input)?;
    let who = alt((say("a player").value(Who::Anyone), who)).parse_next(input)?;
    let placing = (any_of(&["place", "cast"]), filtered_rites, opt(say("here")));
    let deed = alt((
        say("cast a ritual").value(Deed::Casts),
        placing.map(|((), filter, here)| match here {
            Some(()) => Deed::PlacesHere(filter),
            None => Deed::Places(filter),
        }),
        preceded(say("discard"), filtered_rites).map(Deed::Discards),
        say("draw an extra card").value(Deed::Draws),
        say("rest").value(Deed::Rests),
        say("end a turn").value(Deed::EndsTurn),
    ))
    .parse_next(input)?;
    let span = cond(leading.is_none(), opt(span)).parse_next(input)?.flatten();
    Ok(Trigger { who, deed, times, span: leading.or(span).unwrap_or(Span::Always) })
}

/// "Only if …" and "not if …", as the test that must pass.
fn only_if(input: &mut Input<'_>) -> Read<Test> {
    if found(input, say("must be")) {
        return compound(input);
    }
    let not = one_of(&[("only", false), ("not", true), ("do not place", true)])(input)?;
    let test = preceded(any_of(&["if", "for a player"]), compound).parse_next(input)?;
    Ok(Test { not: not != test.not, ..test })
}

pub fn restriction(words: &[Word]) -> Result<Restriction, usize> {
    let only_last = |input: &mut Input<'_>| -> Read<Filter> {
        let filter = some_filter(input)?;
        found(input, term("only")).then_some(filter).ok_or(EmptyError)
    };
    whole(words, |input| {
        let at_least = (any_of(&["at least", "needs at least", "min"]), number, count)
            .map(|((), least, count)| Condition::Compare(Bound::AtLeast, least, count).into());
        let in_place = (one_of(ORDINALS), say("rite must be"), some_filter);
        let about_rites = alt((
            delimited(say("only"), some_filter, opt(any_of(&["may be placed here", "allowed"])))
                .map(Restriction::Only),
            delimited(say("only"), number, rites).map(Restriction::AtMost),
            terminated(number, (rites, say("only"))).map(Restriction::AtMost),
            delimited(any_of(&["no", "cannot be used with"]), some_filter, opt(say("allowed")))
                .map(Restriction::No),
            in_place.map(|(place, (), filter)| Restriction::InPlace(place, filter)),
            only_last.map(Restriction::Only),
        ));
        alt((
            delimited(at_most, number, rites).map(Restriction::AtMost),
            only_if.map(Restriction::If),
            preceded(say("each rite"), only_if).map(Restriction::EachRite),
            about_rites,
            one_of(PLAIN_RESTRICTIONS),
            delimited(say("leaves after"), number, say("rounds")).map(Restriction::LeavesAfter),
            at_least.map(Restriction::If),
        ))
        .parse_next(input)
    })
}
