//! The grammar. It reads the short phrases of a set's file, the printed sentences, and the English
//! in between, because it skips words such as "the" and takes plurals for their singulars.

use super::words::{Word, leading_type};
use super::{
    Action, Among, Bearer, Bound, Condition, Count, Doubled, Effect, HIGHEST, Pile, Restriction,
    Tally, Test, Timing, Type, Verb, Who,
};
use std::cell::Cell;
use winnow::Parser;
use winnow::combinator::{alt, cond, delimited, empty, opt, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::stream::Stateful;

/// The state is the fewest words that were ever left, which points at the word at fault.
type Input<'a> = Stateful<&'a [Word], &'a Cell<usize>>;
type Read<T> = Result<T, EmptyError>;

/// Reads all of `words`, or gives the place of the first that could not be read.
fn whole<T>(words: &[Word], read: impl FnOnce(&mut Input<'_>) -> Read<T>) -> Result<T, usize> {
    let left = Cell::new(words.len());
    let mut input = Stateful { input: words, state: &left };
    let read = read(&mut input).ok().filter(|_| input.input.is_empty());
    let mut rest = words.iter().enumerate().skip(words.len() - left.get());
    read.ok_or_else(|| rest.find(|(_, word)| !word.is_filler()).map_or(words.len(), |(at, _)| at))
}

pub fn effect(words: &[Word], bearer: Bearer) -> Result<Effect, usize> {
    whole(words, |input| {
        let timing = timing(input)?;
        let leading = opt(test).parse_next(input)?;
        opt((say("choose"), number)).parse_next(input)?;
        let action = |input: &mut Input<'_>| action(input, bearer);
        let (action, or) = (action, opt(preceded(say("or"), action))).parse_next(input)?;
        let trailing = cond(leading.is_none(), opt(test)).parse_next(input)?;
        Ok(Effect { timing, action, or, test: leading.or(trailing.flatten()) })
    })
}

pub fn restriction(words: &[Word]) -> Result<Restriction, usize> {
    whole(words, |input| {
        let any_of = || terminated(types("or"), opt(rites));
        let when =
            |not: bool| move |test: Test| Restriction::If(Test { not: not != test.not, ..test });
        let opening = |word: &'static str| (say(word), alt((say("if"), say("for player"))));
        alt((
            delimited(at_most, number, rites).map(Restriction::AtMost),
            preceded(opening("only"), maybe_not).map(when(false)),
            preceded(opening("not"), maybe_not).map(when(true)),
            preceded(say("only"), any_of()).map(Restriction::Only),
            delimited(say("only"), number, rites).map(Restriction::AtMost),
            preceded(say("no"), any_of()).map(Restriction::No),
            terminated(any_of(), say("only")).map(Restriction::Only),
            (say("at least"), number, count).map(|((), least, count)| {
                let condition = Condition::Compare(Bound::AtLeast, least, count);
                Restriction::If(Test { not: false, condition })
            }),
        ))
        .parse_next(input)
    })
}

/// Takes what `read` makes of the next words, passing over fillers until it makes something.
fn next<T>(input: &mut Input<'_>, read: impl Fn(&[Word]) -> Option<(T, usize)>) -> Read<T> {
    let mut words = input.input;
    loop {
        if let Some((found, length)) = read(words) {
            input.input = words.get(length..).unwrap_or_default();
            input.state.set(input.state.get().min(input.input.len()));
            return Ok(found);
        }
        words = words.split_first().filter(|(word, _)| word.is_filler()).ok_or(EmptyError)?.1;
    }
}

/// These words of the grammar, in order.
fn say<'a>(terms: &'static str) -> impl FnMut(&mut Input<'a>) -> Read<()> {
    move |input: &mut Input<'a>| {
        terms.split(' ').try_for_each(|term| {
            next(input, |words| (words.first()?.term == Some(term)).then_some(((), 1)))
        })
    }
}

/// What the first of these wordings to be found stands for.
fn one_of<T: Clone>(input: &mut Input<'_>, wordings: &[(&'static str, T)]) -> Read<T> {
    for (terms, meaning) in wordings {
        if opt(say(terms)).parse_next(input)?.is_some() {
            return Ok(meaning.clone());
        }
    }
    Err(EmptyError)
}

fn number_from(input: &mut Input<'_>, least: u32) -> Read<u32> {
    next(input, |words| {
        Some((words.first()?.number().filter(|n| (least..=HIGHEST).contains(n))?, 1))
    })
}

fn number(input: &mut Input<'_>) -> Read<u32> {
    number_from(input, 1)
}

fn kind(input: &mut Input<'_>) -> Read<Type> {
    next(input, leading_type)
}

/// "A", "A or B", "A, B or C".
fn types<'a>(joined_by: &'static str) -> impl FnMut(&mut Input<'a>) -> Read<Vec<Type>> {
    move |input: &mut Input<'a>| {
        let first = kind(input)?;
        let more: Vec<Type> =
            repeat(0.., preceded(alt((say(joined_by), say(","))), kind)).parse_next(input)?;
        Ok([vec![first], more].concat())
    }
}

fn rites(input: &mut Input<'_>) -> Read<()> {
    alt((say("rite"), say("card"))).parse_next(input)
}

fn points(input: &mut Input<'_>) -> Read<()> {
    alt((say("point"), say("ritual point"))).parse_next(input)
}

fn in_ritual(input: &mut Input<'_>) -> Read<()> {
    opt(say("in ritual")).void().parse_next(input)
}

fn at_most(input: &mut Input<'_>) -> Read<()> {
    one_of(input, &[("at most", ()), ("up to", ()), ("no more than", ()), ("max", ())])
}

fn timing(input: &mut Input<'_>) -> Read<Timing> {
    let wordings = [
        ("next turn", Timing::NextTurn),
        ("at start next turn", Timing::NextTurn),
        ("each turn", Timing::EachTurn),
        ("at start each turn", Timing::EachTurn),
    ];
    Ok(one_of(input, &wordings).unwrap_or(Timing::Now))
}

fn action(input: &mut Input<'_>, bearer: Bearer) -> Read<Action> {
    let twist = |input: &mut Input<'_>| Ok((twist(input, bearer)?, 1));
    let (verb, number) = alt((twist, done_by_somebody, done_by_you, signed)).parse_next(input)?;
    let per = opt(preceded(alt((say("per"), say("for each"))), count)).parse_next(input)?;
    let cap = delimited(at_most, self::number, opt(alt((points, say("card")))));
    Ok(Action { verb, number, per, most: opt(cap).parse_next(input)? })
}

/// The verbs that take no number.
fn twist(input: &mut Input<'_>, bearer: Bearer) -> Read<Verb> {
    let all = Verb::Double(Doubled::Earlier);
    let of_ingredients = [
        ("double ritual", all.clone()),
        ("double rite", all.clone()),
        ("take rite any rarity", Verb::IgnoresRarity),
    ];
    if bearer == Bearer::Ingredient
        && let Ok(verb) = one_of(input, &of_ingredients)
    {
        return Ok(verb);
    }
    one_of(
        input,
        &[
            ("double first rite", Verb::Double(Doubled::First)),
            ("double previous rite", Verb::Double(Doubled::Previous)),
            ("double earlier rite", all),
            ("copy previous rite", Verb::Copy),
            ("next rite ignore rarity", Verb::NextIgnoresRarity),
            ("rite ignore rarity", Verb::IgnoresRarity),
            ("ignore rarity", Verb::IgnoresRarity),
            ("take other turn", Verb::ExtraTurn),
            ("take extra turn", Verb::ExtraTurn),
        ],
    )
}

fn opponents(input: &mut Input<'_>) -> Read<Who> {
    let wordings = [
        ("opponent", Who::Opponent),
        ("each opponent", Who::EachOpponent),
        ("all opponent", Who::EachOpponent),
        ("each other player", Who::EachOpponent),
        ("leader", Who::Leader),
        ("leading opponent", Who::Leader),
    ];
    one_of(input, &wordings)
}

fn done_by_somebody(input: &mut Input<'_>) -> Read<(Verb, u32)> {
    let everybody = alt((say("each player"), say("all player"))).value(Who::EachPlayer);
    let who = alt((opponents, everybody, empty.value(Who::You))).parse_next(input)?;
    let verb = one_of(
        input,
        &[
            ("gain", Verb::Gain(who)),
            ("lose", Verb::Lose(who)),
            ("draw", Verb::Draw(who)),
            ("discard", Verb::Discard(who)),
            ("mill", Verb::Mill(who)),
        ],
    )?;
    let unit = if verb.is_points() { points } else { rites };
    Ok((verb, terminated(number, opt(unit)).parse_next(input)?))
}

fn done_by_you(input: &mut Input<'_>) -> Read<(Verb, u32)> {
    let victim = || opt(preceded(say("from"), opponents)).map(|who| who.unwrap_or(Who::Opponent));
    let sought = |from: &'static str| {
        let place = (opt((say(from), opt(say("pile")))), opt(say("to hand")));
        (number, terminated(opt(kind), (opt(rites), place)))
    };
    alt((
        (say("steal"), number, rites, victim()).map(|(_, n, _, who)| (Verb::StealCards(who), n)),
        (say("steal"), number, opt(points), victim()).map(|(_, n, _, who)| (Verb::Steal(who), n)),
        preceded(say("return"), sought("from discard")).map(|(n, kind)| (Verb::Return(kind), n)),
        preceded((say("search"), opt(say("deck")), opt(say("for"))), sought("from deck"))
            .map(|(n, kind)| (Verb::Search(kind), n)),
        delimited(say("scry"), number, opt(rites)).map(|n| (Verb::Scry, n)),
        delimited(say("replace"), number, (say("ingredient"), opt(say("in cauldron"))))
            .map(|n| (Verb::Replace, n)),
    ))
    .parse_next(input)
}

/// "+2" and "-1 RP".
fn signed(input: &mut Input<'_>) -> Read<(Verb, u32)> {
    let read = next(input, |words| {
        let text = &words.first().filter(|word| !word.quoted)?.text;
        let gain = text.strip_prefix('+').map(|digits| (Verb::Gain(Who::You), digits));
        let (verb, digits) =
            gain.or(text.strip_prefix(['-', '−']).map(|digits| (Verb::Lose(Who::You), digits)))?;
        Some(((verb, digits.parse().ok().filter(|n| (1..=HIGHEST).contains(n))?), 1))
    })?;
    opt(points).parse_next(input).map(|_| read)
}

fn count(input: &mut Input<'_>) -> Read<Count> {
    let among = |input: &mut Input<'_>| {
        let wordings =
            [("other", Among::Other), ("earlier", Among::Earlier), ("later", Among::Later)];
        Ok(one_of(input, &wordings).unwrap_or(Among::All))
    };
    let same_name = (rites, opt(say("with")), say("same name"));
    alt((
        tally.map(Count::Table),
        (say("different type"), in_ritual).value(Count::DifferentTypes),
        (same_name, in_ritual).value(Count::SameName),
        (among, opt(kind), rites, in_ritual).map(|(among, kind, ..)| Count::Rites(among, kind)),
    ))
    .parse_next(input)
}

fn tally(input: &mut Input<'_>) -> Read<Tally> {
    let pile = |input: &mut Input<'_>| {
        let wordings = [
            ("in hand", Pile::Hand),
            ("in discard pile", Pile::Discards),
            ("in discard", Pile::Discards),
            ("in play", Pile::Play),
        ];
        one_of(input, &wordings)
    };
    let others = |input: &mut Input<'_>| {
        let wordings = [
            ("card in deck", Tally::Deck),
            ("rite in deck", Tally::Deck),
            ("earlier ritual turn", Tally::EarlierRituals),
            ("earlier ritual", Tally::EarlierRituals),
            ("round waited", Tally::RoundsWaited),
            ("round ingredient waited", Tally::RoundsWaited),
            ("round begun", Tally::Rounds),
            ("ingredient in cauldron", Tally::Ingredients),
            ("opponent", Tally::Opponents),
            ("point behind leader", Tally::PointsBehind),
            ("point behind", Tally::PointsBehind),
        ];
        one_of(input, &wordings)
    };
    alt((
        (opt(kind), rites, pile).map(|(kind, (), pile)| Tally::Cards(pile, kind)),
        others,
        (say("point"), opt(say("have"))).value(Tally::Points),
    ))
    .parse_next(input)
}

fn test(input: &mut Input<'_>) -> Read<Test> {
    let holds = |condition: Condition| Test { not: false, condition };
    alt((
        preceded(say("if"), maybe_not),
        preceded(say("unless"), condition).map(|condition| Test { not: true, condition }),
        preceded(say("for"), comparison).map(holds),
    ))
    .parse_next(input)
}

fn maybe_not(input: &mut Input<'_>) -> Read<Test> {
    let (not, condition) = (opt(say("not")), condition).parse_next(input)?;
    Ok(Test { not: not.is_some(), condition })
}

fn condition(input: &mut Input<'_>) -> Read<Condition> {
    let no_cards =
        Condition::Compare(Bound::AtMost, 0, Count::Table(Tally::Cards(Pile::Hand, None)));
    let fixed = |input: &mut Input<'_>| {
        let wordings = [
            ("alone", Condition::Alone),
            ("ritual only rite", Condition::Alone),
            ("only rite", Condition::Alone),
            ("first rite", Condition::First),
            ("last rite", Condition::Last),
            ("ahead all rest", Condition::Ahead),
            ("ahead", Condition::Ahead),
            ("behind", Condition::Behind),
            ("in last place", Condition::Behind),
            ("hand empty", no_cards.clone()),
        ];
        terminated(|input: &mut Input<'_>| one_of(input, &wordings), in_ritual).parse_next(input)
    };
    let only_one = (say("ritual only"), number.verify(|n| *n == 1), rites);
    let waited = (say("ingredient waited"), bound, say("round")).map(|((), (bound, k), ())| {
        Condition::Compare(bound, k, Count::Table(Tally::RoundsWaited))
    });
    alt((
        fixed,
        only_one.value(Condition::Alone),
        waited,
        preceded(opt(say("ritual")), comparison),
        with,
    ))
    .parse_next(input)
}

fn with(input: &mut Input<'_>) -> Read<Condition> {
    let openings = [
        "with other",
        "with",
        "other rite in ritual",
        "other rite include",
        "other rite",
        "ritual",
    ];
    one_of(input, &openings.map(|opening| (opening, ())))?;
    let any = |input: &mut Input<'_>| {
        let start = input.input;
        let kinds = types("or").parse_next(input)?;
        let mut taken = start.iter().take(start.len() - input.input.len());
        let is_choice = taken.any(|word| word.term == Some("or"));
        if is_choice { Ok(Condition::WithAny(kinds)) } else { Err(EmptyError) }
    };
    terminated(alt((any, types("and").map(Condition::WithAll))), opt(rites)).parse_next(input)
}

fn comparison(input: &mut Input<'_>) -> Read<Condition> {
    (bound, count).map(|((bound, k), count)| Condition::Compare(bound, k, count)).parse_next(input)
}

fn bound(input: &mut Input<'_>) -> Read<(Bound, u32)> {
    let any = |input: &mut Input<'_>| number_from(input, 0);
    alt((
        preceded(say("at least"), number).map(|k| (Bound::AtLeast, k)),
        terminated(number, say("or more")).map(|k| (Bound::AtLeast, k)),
        preceded(say("more than"), any).verify(|k| *k < HIGHEST).map(|k| (Bound::AtLeast, k + 1)),
        preceded(at_most, any).map(|k| (Bound::AtMost, k)),
        terminated(any, say("or fewer")).map(|k| (Bound::AtMost, k)),
        preceded(say("fewer than"), number).map(|k| (Bound::AtMost, k - 1)),
        say("no").value((Bound::AtMost, 0)),
        preceded(say("exactly"), number).map(|k| (Bound::Exactly, k)),
    ))
    .parse_next(input)
}
