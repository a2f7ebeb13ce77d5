//! Reading an action: its verb, its number, and what multiplies and caps that.

use super::counts::{count, filter, of_a_type};
use super::input::{
    Input, Read, any_of, at_most, at_once, found, kind, longest, number, one_of, points, rites,
    say, signed, somebody, term, who,
};
use super::{rules, transfers};
use crate::card_game::language::wordings::{PLAIN_VERBS, STIRS};
use crate::card_game::language::words::Word;
use crate::card_game::language::{
    ALL, Action, Bearer, Cards, Count, Doubled, Gained, Group, Measure, Verb, Who,
};
use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, terminated};
use winnow::error::EmptyError;

/// A verb with its number.
pub type Numbered = (Verb, u32);

pub fn action(input: &mut Input<'_>, bearer: Bearer) -> Read<Action> {
    type Reading = fn(&mut Input<'_>, Bearer) -> Read<Action>;
    // "Hex Rites get +1" is a rule for later Rites, but an Ingredient means those that are on it.
    let readings: [Reading; 2] = match bearer {
        Bearer::Rite => [verb_first, rites_first],
        Bearer::Ingredient => [rites_first, verb_first],
    };
    longest(input, readings, |read, input| read(input, bearer))
}

/// "Each Hex Rite scores 1 more", which is to gain 1 for each.
fn rites_first(input: &mut Input<'_>, _: Bearer) -> Read<Action> {
    let are_of_the_ritual = |count: &Count| {
        matches!(
            count,
            Count::Cards(Cards { measure: Measure::Number, group: Group::Ritual(_), .. })
        )
    };
    let is_each = found(input, any_of(&["each", "all"]));
    let subject = preceded(opt(at_once("your")), count.verify(are_of_the_ritual));
    let (per, words) = subject.with_taken().parse_next(input)?;
    let is_plural =
        |word: &Word| matches!(word.term, Some("rite" | "card")) && word.text.ends_with(['s', 'S']);
    (is_each || words.iter().any(is_plural)).then_some(()).ok_or(EmptyError)?;
    let less = terminated(signed, opt(points)).map(|(_, number)| (Verb::Lose(Who::You), number));
    let more = so_many_more.map(|number| (Verb::Gain(Who::You), number));
    let (verb, number) =
        preceded(any_of(&["gain", "worth"]), alt((more, less))).parse_next(input)?;
    opt(at_once("here")).parse_next(input)?;
    Ok(Action { per: Some(per), ..Action::new(verb, number) })
}

/// "+2", "2 more", "2 bonus points".
fn so_many_more(input: &mut Input<'_>) -> Read<u32> {
    let plus = signed.verify_map(|(is_gain, number)| is_gain.then_some(number));
    let more = terminated(number, any_of(&["more", "extra", "bonus"]));
    terminated(alt((plus, more)), opt(points)).parse_next(input)
}

fn verb_first(input: &mut Input<'_>, bearer: Bearer) -> Read<Action> {
    let plain = if bearer == Bearer::Rite { plain_on_a_rite } else { plain_on_an_ingredient };
    let readings = [
        plain,
        done_by_somebody,
        taking,
        with_players,
        stirring,
        others,
        rules::rule,
        transfers::transfer,
    ];
    let (verb, number) = longest(input, readings, |read, input| read(input))?;
    let each = || any_of(&["per", "for each"]);
    let several = self::number.verify(|every| *every > 1);
    let per = opt(preceded(each(), (opt(several), alt((count, of_a_type))))).parse_next(input)?;
    let cap = delimited(at_most, self::number, opt(alt((points, say("card")))));
    let (every, per) = per.map_or((1, None), |(every, per)| (every.unwrap_or(1), Some(per)));
    Ok(Action { verb, number, per, every, most: opt(cap).parse_next(input)? })
}

fn plain_on_a_rite(input: &mut Input<'_>) -> Read<Numbered> {
    let whole = any_of(&[
        "double the ritual",
        "double the ritual's points",
        "double the points of the ritual",
    ])
    .value(Verb::Double(Doubled::Whole));
    let anywhere = (
        opt((term("this"), rites)),
        any_of(&["may be placed on", "may be cast on"]),
        say("any ingredient"),
    );
    alt((one_of(PLAIN_VERBS), whole, anywhere.value(Verb::IgnoresRarity)))
        .map(|verb| (verb, 1))
        .parse_next(input)
}

fn plain_on_an_ingredient(input: &mut Input<'_>) -> Read<Numbered> {
    let wordings = [
        ("double the ritual", Verb::Double(Doubled::Earlier)),
        ("double the rites", Verb::Double(Doubled::Earlier)),
        ("double the points of the ritual", Verb::Double(Doubled::Earlier)),
        ("double the ritual's points", Verb::Double(Doubled::Earlier)),
        ("double the last rite", Verb::Double(Doubled::Previous)),
        ("takes rites of any rarity", Verb::IgnoresRarity),
    ];
    let of_all_rites = preceded(say("rites here"), alt((one_of(PLAIN_VERBS), gaining_a_type)))
        .verify(|verb| matches!(verb, Verb::GainTypes(_)));
    alt((one_of(PLAIN_VERBS), one_of(&wordings), of_all_rites))
        .map(|verb| (verb, 1))
        .parse_next(input)
}

fn gaining_a_type(input: &mut Input<'_>) -> Read<Verb> {
    preceded(say("gain the type"), kind)
        .map(|kind| Verb::GainTypes(Gained::Type(kind)))
        .parse_next(input)
}

fn done_by_somebody(input: &mut Input<'_>) -> Read<Numbered> {
    let who = who(input)?;
    let wordings = [
        ("gain", Verb::Gain(who)),
        ("lose", Verb::Lose(who)),
        ("draw", Verb::Draw(who)),
        ("discard", Verb::Discard(who)),
        ("mill", Verb::Mill(who)),
    ];
    let (verb, number) = (one_of(&wordings), number).parse_next(input)?;
    opt(any_of(&["extra", "more", "bonus"])).parse_next(input)?;
    let unit = if verb.is_points() { points } else { rites };
    let of_tokens = match verb {
        Verb::Gain(_) => opt(say("token").value(Verb::GainTokens(who))).parse_next(input)?,
        Verb::Lose(_) => opt(say("token").value(Verb::LoseTokens(who))).parse_next(input)?,
        _ => None,
    };
    opt(unit).value((of_tokens.unwrap_or(verb), number)).parse_next(input)
}

fn taking(input: &mut Input<'_>) -> Read<Numbered> {
    let victim = || opt(preceded(say("from"), somebody)).map(|who| who.unwrap_or(Who::Opponent));
    let sought = |from: &'static str| {
        let place = (opt((say(from), opt(say("pile")))), opt(say("to hand")));
        (number, terminated(filter.map(Box::new), place))
    };
    alt((
        (say("steal"), number, (opt(say("random")), rites, opt(say("at random"))), victim())
            .map(|(_, n, _, who)| (Verb::StealCards(who), n)),
        (say("steal"), number, opt(points), victim()).map(|(_, n, _, who)| (Verb::Steal(who), n)),
        preceded(say("return"), sought("from discards")).map(|(n, rites)| (Verb::Return(rites), n)),
        preceded((say("search"), opt(say("deck")), opt(say("for"))), sought("from deck"))
            .map(|(n, rites)| (Verb::Search(rites), n)),
    ))
    .parse_next(input)
}

fn with_players(input: &mut Input<'_>) -> Read<Numbered> {
    let cards =
        || alt((any_of(&["hands", "all cards"]).value(ALL), terminated(number, opt(rites))));
    let neighbour = somebody.verify(|who| matches!(who, Who::Next | Who::Previous));
    let deck = opt(terminated(who, say("deck"))).map(|who| who.unwrap_or(Who::You));
    let put_back =
        (opt(rites), opt(say("deck")), opt(say("and")), say("put them back in any order"));
    alt((
        preceded(say("choose"), somebody).map(|who| (Verb::Choose(who), 1)),
        (say("swap"), cards(), say("with"), somebody).map(|(_, n, _, who)| (Verb::Swap(who), n)),
        (say("each player passes"), cards(), say("to"), neighbour)
            .map(|(_, n, _, who)| (Verb::PassRound(who), n)),
        (say("reorder"), opt(say("top")), number, opt(rites), deck)
            .map(|(_, _, n, _, who)| (Verb::Reorder(who), n)),
        delimited(say("look at the top"), number, put_back).map(|n| (Verb::Reorder(Who::You), n)),
    ))
    .parse_next(input)
}

fn stirring(input: &mut Input<'_>) -> Read<Numbered> {
    longest(input, STIRS, |(before, after, stir), input| {
        let number = delimited(say(before), number, say("ingredient")).parse_next(input)?;
        opt(any_of(&[after, "in the cauldron"])).parse_next(input)?;
        Ok::<_, EmptyError>((Verb::Cauldron(*stir), number))
    })
}

fn others(input: &mut Input<'_>) -> Read<Numbered> {
    let sign = |is_gain: bool| if is_gain { Verb::Gain(Who::You) } else { Verb::Lose(Who::You) };
    let this = (term("this"), alt((rites, at_once("ritual"))));
    alt((
        delimited(say("scry"), number, opt(rites)).map(|n| (Verb::Scry, n)),
        delimited(say("draw until you have"), number, (opt(rites), opt(say("in hand"))))
            .map(|n| (Verb::FillHand, n)),
        delimited(say("pay"), number, opt(points)).map(|n| (Verb::Pay, n)),
        preceded((say("roll"), opt(say("a number up to"))), number).map(|n| (Verb::Roll, n)),
        gaining_a_type.map(|verb| (verb, 1)),
        terminated(signed, opt(points)).map(|(is_gain, n)| (sign(is_gain), n)),
        preceded((opt(this), opt(any_of(&["worth", "gain"]))), so_many_more)
            .map(|n| (sign(true), n)),
        delimited((term("this"), at_once("ritual"), say("gain")), signed, opt(points))
            .map(|(is_gain, n)| (sign(is_gain), n)),
        delimited(say("add"), number, points).map(|n| (sign(true), n)),
    ))
    .parse_next(input)
}
