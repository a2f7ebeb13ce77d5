//! Reading a change of the rules, and how long it lasts.

use super::counts::filtered_rites;
use super::input::{
    Input, Read, any_of, at_most, found, kind, number, one_of, points, rites, say, signed, term,
    who,
};
use crate::card_game::language::wordings::{PLAIN_RULES, RITE_CHANGES, SPANS};
use crate::card_game::language::{Change, Filter, Rule, Span, Verb, Who};
use winnow::Parser;
use winnow::combinator::{alt, cond, delimited, not, opt, preceded, terminated};

pub fn span(input: &mut Input<'_>) -> Read<Span> {
    alt((delimited(say("for"), number, say("turns")).map(Span::Turns), one_of(SPANS)))
        .parse_next(input)
}

pub fn rule(input: &mut Input<'_>) -> Read<(Verb, u32)> {
    let (leading, who, _) = (opt(span), who, opt(term("your"))).parse_next(input)?;
    let ending = say("end your turn").verify(|()| who == Who::You);
    let (rule, number) = alt((
        of_rites,
        of_rituals,
        limit,
        one_of(PLAIN_RULES).map(|rule| (rule, 1)),
        ending.value((Rule::Ban(Filter::default()), 1)),
    ))
    .parse_next(input)?;
    let theirs = any_of(&["on their next turn", "in their next turn"]).value(Span::Turns(1));
    let trailing = cond(leading.is_none(), opt(alt((span, theirs)))).parse_next(input)?;
    let span = leading.or(trailing.flatten()).unwrap_or(rule.usual_span(who));
    Ok((Verb::Rule(who, Box::new(rule), span), number))
}

/// "Next", "first" or "next 2", if that is there.
fn next(input: &mut Input<'_>) -> Read<Option<u32>> {
    let several = number.verify(|count| *count > 1);
    opt(preceded((not(kind), any_of(&["next", "first"])), opt(several))
        .map(|count| count.unwrap_or(1)))
    .parse_next(input)
}

/// "Get +2", "gain 2" or "lose 2".
fn worth(input: &mut Input<'_>) -> Read<(Change, u32)> {
    let plainly = (one_of(&[("gain", true), ("lose", false)]), number);
    terminated(alt((preceded(say("get"), signed), plainly)), opt(points))
        .map(|(is_gain, number)| (if is_gain { Change::More } else { Change::Less }, number))
        .parse_next(input)
}

fn on_it(input: &mut Input<'_>) -> Read<bool> {
    Ok(found(input, (say("on"), term("it"))))
}

fn of_rites(input: &mut Input<'_>) -> Read<(Rule, u32)> {
    (next, filtered_rites, on_it, alt((worth, one_of(RITE_CHANGES).map(|change| (change, 1)))))
        .map(|(next, filter, on_it, (change, number))| {
            (Rule::Rites { next, filter, change, on_it }, number)
        })
        .parse_next(input)
}

fn of_rituals(input: &mut Input<'_>) -> Read<(Rule, u32)> {
    (next, say("ritual"), on_it, alt((worth, say("gets no bonus").value((Change::Blank, 1)))))
        .map(|(next, (), on_it, (change, number))| (Rule::Rituals { next, change, on_it }, number))
        .parse_next(input)
}

fn limit(input: &mut Input<'_>) -> Read<(Rule, u32)> {
    let placing = || any_of(&["place", "cast"]);
    let opening =
        alt(((say("cannot"), placing(), say("more than")).void(), (placing(), at_most).void()));
    let limited = alt((rites.value(Rule::MostRites), say("ritual").value(Rule::MostRituals)));
    let needs =
        [("fewer points to win", Rule::NeedsFewer), ("more points to win", Rule::NeedsMore)];
    alt((
        preceded(opening, (number, limited)).map(|(number, rule)| (rule, number)),
        preceded((say("cannot"), placing()), filtered_rites).map(|rites| (Rule::Ban(rites), 1)),
        preceded(say("need"), (number, one_of(&needs))).map(|(number, rule)| (rule, number)),
    ))
    .parse_next(input)
}
