//! Reading conditions.

use super::counts::{bound, count, filter, in_ritual, relation, some_filter};
use super::input::{
    Input, Read, any_of, at_once, kind, list, longest, next, number, one_of, placed, rites, say,
    term,
};
use crate::card_game::language::wordings::AMONG;
use crate::card_game::language::{
    Among, Bound, Condition, Count, Extreme, Filter, Group, Pile, Tally, Test, Who,
};
use winnow::Parser;
use winnow::combinator::{alt, not, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;

pub fn test(input: &mut Input<'_>) -> Read<Test> {
    alt((
        preceded(say("if"), compound),
        preceded(say("unless"), compound).map(|test| Test { not: !test.not, ..test }),
        preceded(say("for"), comparison).map(Test::from),
    ))
    .parse_next(input)
}

/// One condition, or several that are all joined by "and" or all by "or".
pub fn compound(input: &mut Input<'_>) -> Read<Test> {
    let first = maybe_not(input)?;
    for (word, joined) in [("and", Condition::All as fn(_) -> _), ("or", Condition::Any)] {
        let more: Vec<Test> = repeat(0.., preceded(say(word), maybe_not)).parse_next(input)?;
        if !more.is_empty() {
            return Ok(joined([vec![first], more].concat()).into());
        }
    }
    Ok(first)
}

fn maybe_not(input: &mut Input<'_>) -> Read<Test> {
    let (not, condition) = (opt(any_of(&["not", "not so that"])), condition).parse_next(input)?;
    Ok(Test { not: not.is_some(), condition })
}

fn condition(input: &mut Input<'_>) -> Read<Condition> {
    longest(input, [fixed, about_counts, with, is], |read, input| read(input))
}

fn fixed(input: &mut Input<'_>) -> Read<Condition> {
    let none = |pile: Pile| {
        Condition::Compare(
            Bound::AtMost,
            0,
            Count::of(Filter::default(), Group::Pile(Who::You, pile)),
        )
    };
    let wordings = [
        ("alone", Condition::Alone),
        ("the ritual's only Rite", Condition::Alone),
        ("only rite", Condition::Alone),
        ("first rite", Condition::First),
        ("last rite", Condition::Last),
        ("the last rite you play", Condition::Last),
        ("ahead of all the rest", Condition::Ahead),
        ("ahead", Condition::Ahead),
        ("behind", Condition::Behind),
        ("in last place", Condition::Behind),
        ("hand is empty", none(Pile::Hand)),
    ];
    let only_one = (say("ritual only"), number.verify(|n| *n == 1), rites);
    let places =
        [("alone", Condition::Alone), ("first", Condition::First), ("last", Condition::Last)];
    let as_placed = (placed, one_of(&places)).map(|((), condition)| condition);
    let standings = [("most points", Condition::Ahead), ("fewest points", Condition::Behind)];
    let standing = preceded(at_once("you"), one_of(&standings));
    alt((
        terminated(one_of(&wordings), in_ritual),
        as_placed,
        standing,
        only_one.value(Condition::Alone),
    ))
    .parse_next(input)
}

fn about_counts(input: &mut Input<'_>) -> Read<Condition> {
    let waited = (say("ingredient waited"), bound, say("round")).map(|((), (bound, k), ())| {
        Condition::Compare(bound, k, Count::Table(Tally::RoundsWaited))
    });
    // "Than an opponent" and "you have more than opponents" are not about how many there are.
    let is_yours = opt(peek(at_once("you"))).parse_next(input)?.is_some();
    let article = opt(alt((at_once("an"), at_once("your"), at_once("the"))));
    let rival = (article.verify(|article| is_yours || article.is_some()), at_once("opponent"));
    let than = terminated(say("than"), not(rival));
    let more = (one_of(&[("more", true), ("fewer", false)]), count, than, count).map(
        |(is_more, one, (), other)| {
            Condition::More(Box::new(if is_more { [one, other] } else { [other, one] }))
        },
    );
    let extreme = one_of(&[("most", Extreme::Most), ("fewest", Extreme::Fewest)]);
    alt((
        waited,
        preceded(
            opt(any_of(&["ritual", "ritual includes", "use", "place", "placed", "cast", "play"])),
            alt((comparison, one_in_a_pile)),
        ),
        more,
        preceded((say("even"), opt(say("number"))), count).map(Condition::Even),
        (extreme, count).map(|(extreme, count)| Condition::Has(extreme, count)),
    ))
    .parse_next(input)
}

fn comparison(input: &mut Input<'_>) -> Read<Condition> {
    let (((bound, k), mut count), words) = (bound, count).with_taken().parse_next(input)?;
    let says = |term: &str| words.iter().any(|word| word.term == Some(term));
    // "If you hold 2 Rites" and "if you have 2 cards" are not about the ritual.
    if let Count::Cards(cards) = &mut count
        && cards.group == Group::Ritual(Among::All)
        && says("you")
        && (says("hold") || (says("card") && cards.filter.is_empty()))
        && !(says("ritual") || says("here"))
    {
        cards.group = Group::Pile(Who::You, Pile::Hand);
    }
    Ok(Condition::Compare(bound, k, count))
}

/// "A Hex Rite in your hand", "a Hex Rite this turn".
fn one_in_a_pile(input: &mut Input<'_>) -> Read<Condition> {
    let is_of_a_pile = |count: &Count| matches!(count.group(), Some(Group::Pile(..)));
    preceded(alt((term("a"), term("an"))), count.verify(is_of_a_pile))
        .map(|count| Condition::Compare(Bound::AtLeast, 1, count))
        .parse_next(input)
}

fn with(input: &mut Input<'_>) -> Read<Condition> {
    let openings = [
        "with other",
        "another",
        "with",
        "placed",
        "placed another",
        "placed with",
        "placed with another",
        "cast with",
        "use another",
        "ritual includes",
        "ritual includes another",
        "other rite in ritual",
        "other rite include",
        "other rite",
        "ritual",
    ];
    let opening = alt((any_of(&openings), any_of(&["use", "cast"]))).take().parse_next(input)?;
    let start = input.input;
    // Or "both Moth" would be a type.
    let has_two = start.iter().any(|word| word.term == Some("and"));
    let _ = next(input, |words| (has_two && words.first()?.text == "both").then_some(((), 1)));
    let any = |input: &mut Input<'_>| {
        let start = input.input;
        let kinds = list("or", kind).parse_next(input)?;
        let mut taken = start.iter().take(start.len() - input.input.len());
        let is_choice = taken.any(|word| word.term == Some("or"));
        if is_choice { Ok(Condition::WithAny(kinds)) } else { Err(EmptyError) }
    };
    let of_types = alt((any, list("and", kind).map(Condition::WithAll)));
    let of_others = filter.verify(|filter| !filter.is_only_types()).map(|filter| {
        Condition::Compare(Bound::AtLeast, 1, Count::of(filter, Group::Ritual(Among::Other)))
    });
    let noun = opt(alt((at_once("rite"), at_once("card"))));
    let condition = alt((of_others, terminated(of_types, (noun, in_ritual)))).parse_next(input)?;
    let taken = || start.iter().take(start.len() - input.input.len());
    let has_its_noun = taken().any(|word| word.term == Some("rite"));
    // Or "if used twice" and "when this ritual resolves" would make types of their last words.
    let is_of_a_type = match opening.last().and_then(|word| word.term) {
        Some("use" | "cast") => has_its_noun,
        Some("ritual") => {
            has_its_noun
                || taken().any(|word| {
                    word.has_capital()
                        || word.quoted
                        || matches!(word.term, Some("card" | "has" | "have" | "hold"))
                })
        }
        _ => true,
    };
    if is_of_a_type { Ok(condition) } else { Err(EmptyError) }
}

/// "It is Rare", "the previous Rite shares a type".
fn is(input: &mut Input<'_>) -> Read<Condition> {
    let one = terminated(one_of(AMONG), rites).verify(|among| among.is_one());
    let group = alt((
        one.map(Group::Ritual),
        say("the Ingredient").value(Group::Ingredient),
        term("it").value(Group::ThisWay),
        (term("this"), opt(at_once("rite"))).value(Group::Ritual(Among::This)),
    ))
    .parse_next(input)?;
    let shares = preceded(peek(at_once("share")), relation)
        .map(|relation| Filter { relation: Some(relation), ..Filter::default() });
    let is_no_coin = |filter: &Filter| {
        !filter.types.iter().any(|kind| ["heads", "tails"].contains(&kind.as_str()))
    };
    let filter =
        alt((shares, preceded(at_once("is"), some_filter.verify(is_no_coin)))).parse_next(input)?;
    Ok(Condition::Is(Count::of(filter, group)))
}
