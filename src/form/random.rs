//! For tests: random legal moves, found by filling in every form at random. Names and texts are
//! chosen to trip up quoting.

use super::{ALL, Answers, Field, Kind, Need, TownForm, for_next};
use crate::campaign::{Campaign, Move, Rules};
use crate::dice::{Dice, Key, Stream};

const NAMES: [&str; 9] =
    ["D'Arcy $(touch x)", "-Ash-", "A=B", "Mary Ann", "\"Q\" `id`", "Zoë@home", "*", "--all", "1w"];
const TEXTS: [&str; 14] = [
    "It's worth $5",
    "two\n  lines, and a\ttab",
    "say \"hi\" and ''' too",
    "C:\\new\\\\table\\",
    "--json",
    "-",
    "~/*.txt {a,b} [c] ?",
    "Boo! !! a!b",
    "'tis the Others' own",
    "“curly” ‘too’",
    "# not = a comment; ls | wc &",
    "=1+1",
    "'\\''",
    "coven",
];
const FIGURES: [&str; 11] =
    ["1", "1", "2", "2", "3", "-2", "won", "lost", "tied", "6 9", "1,2,3:4,5,6"];

pub fn empty_town() -> Campaign {
    Campaign::new("Town", "seed", Rules { hand: 8.try_into().unwrap(), ..Rules::default() })
        .unwrap()
}

/// Random play, with the campaign before each move.
pub fn played(seed: u64) -> Vec<(Campaign, Move)> {
    let (mut town, mut chance, mut moves) =
        (empty_town(), Key::new("words").stream(seed), Vec::new());
    for _ in 0..700 {
        for chosen in legal_moves(&town, &mut chance).unwrap_or_default() {
            moves.push((town.clone(), chosen.clone()));
            town = town.apply(&chosen, Dice::Seeded).unwrap().campaign;
        }
    }
    moves
}

/// What one form gives, if the rules take it. Most come from the month's course.
pub fn legal_moves(town: &Campaign, chance: &mut Stream) -> Option<Vec<Move>> {
    let open = town.open_moves();
    let next = if chance.below(2) == 0 { open.first() } else { chance.choose(&open) };
    let (form, answers) = match next.filter(|_| chance.below(3) > 0) {
        Some(next) => for_next(next),
        None => (*chance.choose(ALL)?, Answers::default()),
    };
    let moves = filled_in(form, town, answers, chance)?;
    let mut after = town.clone();
    for chosen in &moves {
        after = after.apply(chosen, Dice::Seeded).ok()?.campaign;
    }
    // Most ways of cutting things short are passed over, so that play gets somewhere.
    let is_short_cut = |chosen: &Move| {
        matches!(
            chosen,
            Move::AbandonGame
                | Move::RecordGame { .. }
                | Move::Retire { .. }
                | Move::InventTown { .. }
        )
    };
    let is_rare =
        moves.iter().any(is_short_cut) || after.is_over() || after.unretired().count() > 4;
    (!is_rare || chance.below(12) == 0).then_some(moves)
}

fn filled_in(
    form: &TownForm,
    town: &Campaign,
    mut answers: Answers,
    chance: &mut Stream,
) -> Option<Vec<Move>> {
    loop {
        let filled = form.fill(town, &answers);
        let Some(field) = filled.fields.iter().find(|field| !answers.has(&field.key)) else {
            return filled.outcome.filter(|_| !filled.fields.iter().any(Field::is_wanting));
        };
        let one_in = match field.need {
            Need::Required if field.usual.is_none() => 1,
            Need::Required | Need::Optional => 2,
            Need::Extra => 5,
        };
        let answer = if chance.below(one_in) == 0 { answer(field, chance) } else { Vec::new() };
        answers.set(&field.key, answer);
    }
}

fn answer(field: &Field, chance: &mut Stream) -> Vec<String> {
    let mut some = |from: Vec<String>, most: usize| -> Vec<String> {
        let mut from = from;
        chance.shuffle(&mut from);
        from.truncate(1 + chance.below(most).min(chance.below(most)));
        from
    };
    let owned = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect();
    let ids = |choices: &[super::Choice]| choices.iter().map(|choice| choice.id.clone()).collect();
    match &field.kind {
        Kind::Figure if field.key == "value" => {
            some(owned(&["false", "true", "sixes", "real", "tool"]), 1)
        }
        Kind::Text if field.key == "name" => some(owned(&NAMES), 1),
        Kind::Text => some(owned(&TEXTS), 1),
        Kind::Lines => some(owned(&TEXTS), 3),
        Kind::Figure => some(owned(&FIGURES), 1),
        Kind::Switch => vec![Kind::ON.to_owned()],
        Kind::One(choices) => some(ids(choices), 1),
        Kind::Several(choices) => some(ids(choices), 3),
        Kind::Cards { among, .. } => {
            let most = if field.key.starts_with("ante") { 1 } else { 3 };
            some(among.iter().map(ToString::to_string).collect(), most)
        }
    }
}
