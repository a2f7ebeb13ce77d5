//! Reading an action that moves Rites from one place to another, or shows them.

use super::counts::filter;
use super::input::{
    Input, Read, any_of, at_most, at_once, found, longest, number, one_of, rites, say, somebody,
    term, who,
};
use crate::card_game::language::wordings::Wordings;
use crate::card_game::language::words::Word;
use crate::card_game::language::{ALL, Filter, Pick, Pronoun, Spot, Transfer, Verb, Who, Zone};
use winnow::Parser;
use winnow::combinator::{alt, opt, peek, preceded, terminated};
use winnow::error::EmptyError;

/// Each verb with where it takes from and where it puts, unless the phrase says.
const VERBS: Wordings<(Option<Zone>, Option<Zone>)> = &[
    ("put", (Some(Zone::Hand), None)),
    ("move", (None, None)),
    ("give", (Some(Zone::Hand), None)),
    ("take", (None, Some(Zone::Hand))),
    ("return", (Some(Zone::Discards), Some(Zone::Hand))),
    ("search", (Some(Zone::Deck), Some(Zone::Hand))),
    ("search your deck for", (Some(Zone::Deck), Some(Zone::Hand))),
    ("discard", (Some(Zone::Hand), Some(Zone::Discards))),
    ("shuffle", (None, Some(Zone::Deck))),
    ("place", (None, Some(Zone::Ritual))),
    ("banish", (Some(Zone::Hand), Some(Zone::Banished))),
    ("reveal", (Some(Zone::Hand), Some(Zone::Revealed))),
    ("choose", (None, Some(Zone::Revealed))),
    ("look at", (None, Some(Zone::LookedAt))),
];

/// A zone, and whose it is.
type Place = (Who, Zone);

/// The cards that a verb is about.
struct Taken {
    number: u32,
    pick: Pick,
    filter: Filter,
    from: Option<Place>,
    pronoun: Pronoun,
}

impl Taken {
    fn plainly(number: u32, from: Place) -> Self {
        let (pick, filter) = (Pick::Chosen, Filter::default());
        Self { number, pick, filter, from: Some(from), pronoun: Pronoun::Them }
    }
}

pub fn transfer(input: &mut Input<'_>) -> Read<(Verb, u32)> {
    let (usual_source, usual_goal) = one_of(VERBS)(input)?;
    let Taken { number, pick, filter, from, pronoun } =
        alt((so_many_of_them, |input: &mut Input<'_>| {
            longest(input, [some_cards, end_of_deck, until, whole_pile], |read, input| read(input))
        }))
        .parse_next(input)?;
    let (owner, from) = from.or(usual_source.map(|zone| (Who::You, zone))).ok_or(EmptyError)?;
    let is_final = usual_goal.is_some_and(|zone| zone.only_shows() || zone == Zone::Banished);
    let rest = input.input;
    let named = if is_final { None } else { opt(goal).parse_next(input)? };
    let says_your =
        rest.iter().take(rest.len() - input.input.len()).any(|word| word.term == Some("your"));
    // What is discarded or shuffled away stays with its owner.
    let usual = |zone: Zone| (if zone == Zone::Hand { Who::You } else { owner }, zone);
    let (receiver, to) = named.or(usual_goal.map(usual)).ok_or(EmptyError)?;
    let receiver = if to.is_owned() { receiver } else { Who::You };
    if owner != Who::You && ![Who::You, Who::That, owner].contains(&receiver) {
        return Err(EmptyError);
    }
    let spot = |zone: Zone, whose: Who| Spot { zone, is_theirs: whose != Who::You };
    let other = if owner == Who::You { receiver } else { owner };
    let (from, to) = (spot(from, owner), spot(to, receiver));
    let stays_with_owner = from.zone == Zone::Them
        && !says_your
        && !to.is_theirs
        && to.zone.is_owned()
        && to.zone != Zone::Hand;
    let transfer = Transfer { filter, pick, from, to, other, pronoun, stays_with_owner };
    Ok((Verb::Move(Box::new(transfer)), number))
}

/// The "two" of "put two on the bottom", which stands for cards that were just spoken of.
fn so_many_of_them(input: &mut Input<'_>) -> Read<Taken> {
    let is_a_word = |word: &Word| word.term.is_none() && word.text.starts_with(char::is_alphabetic);
    let spelt =
        number.with_taken().verify(|(_, words): &(u32, &[Word])| words.iter().all(is_a_word));
    terminated(spelt, peek(alt((at_once("in"), at_once("into"), at_once("on")))))
        .map(|(number, _)| Taken::plainly(number, (Who::You, Zone::Them)))
        .parse_next(input)
}

/// "Up to 2 Hex Rites from your discards", "1 of them".
fn some_cards(input: &mut Input<'_>) -> Read<Taken> {
    let (pick, number) = alt((
        preceded(at_most, number).map(|number| (Pick::UpTo, number)),
        say("any number").value((Pick::UpTo, ALL)),
        any_of(&["all", "each"]).value((Pick::Chosen, ALL)),
        number.map(|number| (Pick::Chosen, number)),
    ))
    .parse_next(input)?;
    let filter = filter(input)?;
    let early = pick == Pick::Chosen && found(input, say("at random"));
    let them = any_of(&["of them", "from among them"]).value((Who::You, Zone::Them));
    let from = opt(alt((them, preceded(any_of(&["from", "in"]), place)))).parse_next(input)?;
    let is_random = early || (pick == Pick::Chosen && found(input, say("at random")));
    let pick = if is_random { Pick::Random } else { pick };
    Ok(Taken { number, pick, filter, from, pronoun: Pronoun::Them })
}

fn deck_end(input: &mut Input<'_>) -> Read<Zone> {
    one_of(&[("top", Zone::Top), ("bottom", Zone::Bottom)])(input)
}

fn whose_deck(input: &mut Input<'_>) -> Read<Who> {
    Ok(opt(terminated(who, say("deck"))).parse_next(input)?.unwrap_or(Who::You))
}

/// "The top 3 cards of your deck".
fn end_of_deck(input: &mut Input<'_>) -> Read<Taken> {
    (deck_end, opt(number), opt(rites), whose_deck)
        .map(|(end, number, _, who)| Taken::plainly(number.unwrap_or(1), (who, end)))
        .parse_next(input)
}

/// "Cards from your deck until 1 Hex Rite".
fn until(input: &mut Input<'_>) -> Read<Taken> {
    (opt(rites), opt(say("from")), whose_deck, say("until"), number, filter)
        .map(|(_, _, who, (), number, filter)| Taken {
            pick: Pick::Until,
            filter,
            ..Taken::plainly(number, (who, Zone::Top))
        })
        .parse_next(input)
}

/// "This card", "them", "an opponent's hand".
fn whole_pile(input: &mut Input<'_>) -> Read<Taken> {
    let this = (term("this"), opt(any_of(&["card", "rite", "ingredient"])));
    alt((
        this.map(|_| Taken::plainly(1, (Who::You, Zone::This))),
        alt((
            term("it").value(Pronoun::It),
            one_of(&[("them", Pronoun::Them), ("the rest", Pronoun::Rest)]),
        ))
        .map(|pronoun| Taken { pronoun, ..Taken::plainly(ALL, (Who::You, Zone::Them)) }),
        place.map(|place| Taken::plainly(ALL, place)),
    ))
    .parse_next(input)
}

fn place(input: &mut Input<'_>) -> Read<Place> {
    let zones = [
        ("hand", Zone::Hand),
        ("discards", Zone::Discards),
        ("discard pile", Zone::Discards),
        ("deck", Zone::Deck),
        ("play", Zone::Play),
        ("cards in play", Zone::Play),
    ];
    let anybodys = any_of(&["any discards", "any discard pile"]);
    alt((
        (deck_end, whose_deck).map(|(end, who)| (who, end)),
        (who, one_of(&zones)),
        anybodys.value((Who::Anyone, Zone::Discards)),
        say("this ritual").value((Who::You, Zone::Ritual)),
    ))
    .parse_next(input)
}

fn goal(input: &mut Input<'_>) -> Read<Place> {
    let here = any_of(&["here", "on this Ingredient"]).value((Who::You, Zone::Ritual));
    let to_a_player = preceded(say("to"), somebody).map(|who| (who, Zone::Hand));
    alt((preceded(any_of(&["in", "into", "on", "onto", "to", "at"]), place), here, to_a_player))
        .parse_next(input)
}
