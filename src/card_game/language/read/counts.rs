//! Reading which cards are meant, and what is counted.

use super::input::{
    Input, Read, any_of, at_most, at_once, found, kind, list, longest, next, number, number_from,
    one_of, placed, rites, say, somebody, term, who,
};
use crate::card_game::language::wordings::{AMONG, MEASURES, RARITIES, RELATIONS, TALLIES};
use crate::card_game::language::{
    Among, Bound, Cards, Count, Filter, Group, HIGHEST, Measure, Pile, Relation, Tally, Who,
};
use winnow::Parser;
use winnow::combinator::{alt, delimited, not, opt, preceded, terminated};
use winnow::error::EmptyError;

pub fn bound(input: &mut Input<'_>) -> Read<(Bound, u32)> {
    let any = |input: &mut Input<'_>| number_from(input, 0);
    alt((
        preceded(any_of(&["at least", "min"]), number).map(|k| (Bound::AtLeast, k)),
        alt((terminated(number, say("or more")), and_upwards)).map(|k| (Bound::AtLeast, k)),
        preceded(say("more than"), any).verify(|k| *k < HIGHEST).map(|k| (Bound::AtLeast, k + 1)),
        preceded(at_most, any).map(|k| (Bound::AtMost, k)),
        terminated(any, say("or fewer")).map(|k| (Bound::AtMost, k)),
        preceded(say("fewer than"), number).map(|k| (Bound::AtMost, k - 1)),
        alt((say("no"), (say("exactly"), any.verify(|k| *k == 0)).void()))
            .value((Bound::AtMost, 0)),
        preceded(say("exactly"), number).map(|k| (Bound::Exactly, k)),
    ))
    .parse_next(input)
}

/// "3+".
fn and_upwards(input: &mut Input<'_>) -> Read<u32> {
    next(input, |words| {
        let least = words.first().filter(|word| !word.quoted)?.text.strip_suffix('+')?;
        Some((least.parse().ok().filter(|k| (1..=HIGHEST).contains(k))?, 1))
    })
}

/// The words before a noun, which may be none.
fn adjectives(input: &mut Input<'_>) -> Read<Filter> {
    let some = |input: &mut Input<'_>| {
        let rarity = |input: &mut Input<'_>| one_of(RARITIES)(input);
        let non = found(input, say("non"));
        let (rarities, types) =
            (opt(list("or", rarity)), opt(list("or", kind))).parse_next(input)?;
        let is_any = rarities.is_some() || types.is_some();
        let (rarities, types) = (rarities.unwrap_or_default(), types.unwrap_or_default());
        is_any.then_some(Filter { non, rarities, types, relation: None }).ok_or(EmptyError)
    };
    Ok(opt(some).parse_next(input)?.unwrap_or_default())
}

pub fn relation(input: &mut Input<'_>) -> Read<Relation> {
    let worth = preceded(say("worth"), bound).map(|(bound, k)| Relation::Worth(bound, k));
    preceded(opt(at_once("that")), alt((one_of(RELATIONS), worth))).parse_next(input)
}

fn around<'a, T>(
    input: &mut Input<'a>,
    noun: impl Parser<Input<'a>, T, EmptyError>,
) -> Read<Filter> {
    (adjectives, noun, opt(relation))
        .map(|(filter, _, relation)| Filter { relation, ..filter })
        .parse_next(input)
}

/// "Rare Hex Rites worth at most 2", of which any part may be left out, or all.
pub fn filter(input: &mut Input<'_>) -> Read<Filter> {
    around(input, opt(rites))
}

pub fn some_filter(input: &mut Input<'_>) -> Read<Filter> {
    filter.verify(|filter| !filter.is_empty()).parse_next(input)
}

/// The same, with its noun.
pub fn filtered_rites(input: &mut Input<'_>) -> Read<Filter> {
    around(input, rites)
}

pub fn in_ritual(input: &mut Input<'_>) -> Read<()> {
    opt(any_of(&["in this ritual", "here"])).void().parse_next(input)
}

pub fn count(input: &mut Input<'_>) -> Read<Count> {
    longest(input, [fixed, tally, measured, cards], |read, input| read(input))
}

/// "Per Rat", for the ritual's Rat Rites. Without its capital, the word is more likely a slip.
pub fn of_a_type(input: &mut Input<'_>) -> Read<Count> {
    let among = opt(preceded(not(kind), one_of(AMONG))).parse_next(input)?;
    let kind = next(input, |words| {
        let word = words.first().filter(|word| word.has_capital() && word.term.is_none())?;
        Some((word.text.clone().into(), 1))
    })?;
    let group = match among {
        Some(among) => in_ritual(input).map(|()| Group::Ritual(among))?,
        None => opt(whereabouts).parse_next(input)?.unwrap_or(Group::Ritual(Among::All)),
    };
    Ok(Count::of(Filter::of([kind]), group))
}

fn fixed(input: &mut Input<'_>) -> Read<Count> {
    let wordings = [
        ("point in this ritual", Count::RitualPoints),
        ("player who did", Count::Players { did: true }),
        ("player who did not", Count::Players { did: false }),
        ("pip", Count::Pips),
    ];
    let same_name = (rites, opt(say("with")), say("same name"), in_ritual).value(Count::SameName);
    alt((one_of(&wordings), same_name)).parse_next(input)
}

fn tally(input: &mut Input<'_>) -> Read<Count> {
    let of = || alt((preceded(at_once("of"), somebody), opt(yours).value(Who::You)));
    let by = opt(preceded(say("by"), who)).map(|who| who.unwrap_or(Who::You));
    alt((
        one_of(TALLIES),
        preceded(say("point scored"), by).map(Tally::Scored),
        preceded(say("point"), of()).map(Tally::Points),
        preceded(say("token"), of()).map(Tally::Tokens),
    ))
    .map(Count::Table)
    .parse_next(input)
}

fn yours(input: &mut Input<'_>) -> Read<()> {
    (opt(at_once("that")), opt(at_once("you")), at_once("have")).void().parse_next(input)
}

/// "Different type", "printed point of the previous Rite".
fn measured(input: &mut Input<'_>) -> Read<Count> {
    let measure = one_of(MEASURES)(input)?;
    // A new clause may follow the comma.
    let is_over = input.input.first().is_none_or(|word| word.term == Some(","));
    let this = (term("this"), rites).value(Group::Ritual(Among::This));
    let them = alt((term("it"), say("them"))).value(Group::ThisWay);
    let plainly = |group: Group| Count::of(Filter::default(), group);
    let named = alt((alt((this, them)).map(plainly), cards, whereabouts.map(plainly)));
    let named = if is_over { None } else { opt(named).parse_next(input)? };
    match named.unwrap_or_else(Count::all_rites) {
        Count::Cards(cards) => Ok(Count::Cards(Cards { measure, ..cards })),
        _ => Err(EmptyError),
    }
}

fn cards(input: &mut Input<'_>) -> Read<Count> {
    let in_cauldron = |input: &mut Input<'_>| around(input, say("ingredient in the cauldron"));
    let among = (preceded(not(kind), one_of(AMONG)), filtered_rites, in_ritual)
        .map(|(among, filter, ())| (filter, Group::Ritual(among)));
    let anywhere = (filtered_rites, opt(whereabouts))
        .map(|(filter, group)| (filter, group.unwrap_or(Group::Ritual(Among::All))));
    alt((in_cauldron.map(|filter| (filter, Group::Cauldron)), among, anywhere))
        .map(|(filter, group)| Count::Cards(Cards { measure: Measure::Number, filter, group }))
        .parse_next(input)
}

fn whereabouts(input: &mut Input<'_>) -> Read<Group> {
    let piles = [
        ("hand", Pile::Hand),
        ("discard pile", Pile::Discards),
        ("discards", Pile::Discards),
        ("play", Pile::Play),
        ("cards in play", Pile::Play),
        ("deck", Pile::Deck),
        ("banished cards", Pile::Banished),
    ];
    let handled = [
        "moved or shown",
        "moved",
        "shown",
        "revealed",
        "banished",
        "discarded",
        "milled",
        "drawn",
        "chosen",
    ];
    let turn = || one_of(&[("this turn", Pile::ThisTurn), ("last turn", Pile::LastTurn)]);
    let placed_by = opt(preceded(say("by"), who)).map(|who| who.unwrap_or(Who::You));
    let side = one_of(&[("before", Among::Earlier), ("after", Among::Later)]);
    let this_one = (at_once("this"), opt(alt((rites, number.verify(|n| *n == 1).void()))));
    alt((
        any_of(&["in this ritual", "here"]).value(Group::Ritual(Among::All)),
        delimited(opt(placed), side, alt((at_once("it"), this_one.void()))).map(Group::Ritual),
        (at_once("you"), at_once("hold")).value(Group::Pile(Who::You, Pile::Hand)),
        (opt(any_of(&handled)), say("this way")).value(Group::ThisWay),
        preceded(say("in"), (who, one_of(&piles))).map(|(who, pile)| Group::Pile(who, pile)),
        preceded(opt(placed), (placed_by, turn())).map(|(who, pile)| Group::Pile(who, pile)),
    ))
    .parse_next(input)
}
