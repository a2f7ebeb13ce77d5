//! The danger roll, crises, and the month's end.

use super::choices::{noted, open_crises};
use super::ideas::DRAFT;
use super::{Choice, Form, Need, Questions, TownForm, prep};
use crate::base::names::{fold, opens_a_word, words_of};
use crate::base::text::{counted, listed};
use crate::campaign::ideas::Topic;
use crate::campaign::{
    Campaign, Edit, Move, NewCrisis, PrepEdit, PrepId, PrepKind, Prepared, RealSixes, Roller,
};
use crate::dice::Face;

pub static ROLL: TownForm = Form { title: "Roll the danger pool", ask: roll };
pub static ADJUST: TownForm = Form { title: "Correct the danger pool", ask: adjust };
pub static ADD_CRISIS: TownForm = Form { title: "Open a crisis", ask: add_crisis };
pub static PLACE: TownForm = Form { title: "Make a crisis worse", ask: place };
pub static EDIT_CRISIS: TownForm = Form { title: "Correct or rename a crisis", ask: edit_crisis };
pub static CLOSE: TownForm = Form { title: "Close a crisis", ask: close };
pub static REOPEN: TownForm = Form { title: "Reopen a crisis", ask: reopen };
pub static END_MONTH: TownForm =
    Form { title: "End the month", ask: |_, _| Some(vec![Move::EndMonth]) };

/// A table that always rolls real dice is asked for them.
pub(super) fn need_of_real_dice(town: &Campaign) -> Need {
    if town.rules.dice == Roller::Real { Need::Required } else { Need::Extra }
}

fn roll(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    ask.check(town.free_to_play())?;
    if town.pool_rolled {
        ask.note("The pool has been rolled this month already. This would be a second roll.");
    }
    let result = ask
        .field("sixes", "Real dice: sixes")
        .help(match need_of_real_dice(town) {
            Need::Required => "Roll the pool, and type how many sixes came up, or every face.",
            _ => "Leave it empty, and the tool rolls. Or type how many sixes you rolled.",
        })
        .need(if town.pool > 0 { need_of_real_dice(town) } else { Need::Extra })
        .after_preview()
        .figure(|typed| match typed.parse() {
            Ok(sixes) => Ok(RealSixes::Count(sixes)),
            Err(_) if typed.contains(char::is_alphabetic) => {
                refuse!(Invalid, "\"{typed}\" is not a number", "Type how many sixes, in digits.")
            }
            Err(_) => Face::read_all(typed).map(RealSixes::Faces),
        });
    Some(vec![Move::RollDanger { result }])
}

fn adjust(_: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let by = ask.field("by", "Dice to add").help("Negative, to take some away.").number();
    let why = ask.field("why", "Why").extra().text();
    Some(vec![Move::AdjustPool { by: by?, why }])
}

fn sixes(town: &Campaign, ask: &mut Questions<'_>) -> Option<u32> {
    let help = format!("{} to place.", counted(town.unplaced, "six"));
    ask.field("dice", "How many sixes").help(help).usual(town.unplaced).number()
}

fn add_crisis(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    ask.check(town.has_unplaced())?;
    let drafts = town.prepared_for(PrepKind::Crisis, None);
    let name = ask.field("name", "What is wrong").ideas(Topic::Crisis).name();
    let (typed, taken) = (name.as_deref().unwrap_or_default(), ask.given(DRAFT));
    let as_it_is = drafts.iter().find(|(_, draft)| fold(typed) == fold(&draft.text));
    let as_it_is =
        as_it_is.or_else(|| taken.is_none().then(|| by_its_words(typed, &drafts, ask))?);
    let reworded = drafts.iter().find(|(id, draft)| {
        as_it_is.is_none() && taken == Some(&id.to_string()) && rewords(typed, &draft.text)
    });
    let draft = as_it_is.or(reworded).map(|(_, draft)| draft);
    if draft.is_none() && !drafts.is_empty() {
        let titles = listed(drafts.iter().map(|(_, draft)| format!("\"{}\"", draft.text)), "and");
        let how = if name.is_some() { "Ctrl-U and then ?" } else { "?" };
        ask.note(format!("In the drawer: {titles}. Type {how} at \"What is wrong\" to take one."));
    }
    let name = as_it_is.map(|(_, draft)| draft.text.clone()).or(name);
    let dice = sixes(town, ask);
    let at = prep::place(town, ask, draft.and_then(|draft| draft.at));
    let secret =
        ask.field("secret", "Its secret").extra().beside("at").help("Only the GM sees it.");
    let secret =
        secret.usual(draft.map_or("", |draft| &draft.secret)).ideas(Topic::CrisisSecret).text();
    // With its new words it leaves the drawer, as any does that is written out.
    let rewording = reworded.map(|(prep, _)| Move::EditPrep {
        prep: *prep,
        edit: PrepEdit { text: name.clone(), ..PrepEdit::default() },
    });
    let opening = Move::AddCrisis { name: NewCrisis::Named(name?), dice: dice?, secret, at };
    Some(rewording.into_iter().chain([opening]).collect())
}

/// A word or two may name a prepared crisis, or be a new one, so that is asked.
fn by_its_words<'d, 't>(
    typed: &str,
    drafts: &'d [(PrepId, &'t Prepared)],
    ask: &mut Questions<'_>,
) -> Option<&'d (PrepId, &'t Prepared)> {
    let words = Some(words_of(typed)).filter(|_| typed.chars().count() > 1)?;
    let has_them =
        |draft: &Prepared| words.iter().all(|word| opens_a_word(&fold(&draft.text), word));
    let found = drafts.iter().filter(|(_, draft)| !words.is_empty() && has_them(draft));
    let mut choices = Vec::from_iter(found.map(|it| noted(it.0, &it.1.text, "prepared", Some(it))));
    choices.first()?;
    choices.push(noted(Choice::NONE, typed, "new", None));
    ask.field(&meant_by(typed), "Which is meant").one(choices).flatten()
}

/// The key of that question. Other words ask it afresh.
pub(super) fn meant_by(typed: &str) -> String {
    format!("meant by {}", fold(typed))
}

/// It keeps half of the `old` words, and so is no new crisis that was typed in their place.
fn rewords(new: &str, old: &str) -> bool {
    let (new, mut old) = (words_of(new), words_of(old));
    // Any two may share a short word, so those count only where there are no others.
    let is_long = |word: &String| word.chars().count() > 3;
    let has_long = old.iter().any(is_long);
    old.retain(|word| is_long(word) || !(has_long || ["the", "a", "an"].contains(&word.as_str())));
    old.iter().filter(|word| new.contains(word)).count() * 2 >= old.len().max(1)
}

fn place(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    ask.check(town.has_unplaced())?;
    let crisis = ask.field("crisis", "Which crisis").one(open_crises(town));
    let dice = sixes(town, ask);
    Some(vec![Move::PlaceDice { crisis: crisis?, dice: dice? }])
}

fn edit_crisis(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let over = town.resolved_crises().map(|(id, crisis)| noted(id, &crisis.name, "over", id));
    let crisis =
        ask.field("crisis", "Which crisis").one(open_crises(town).into_iter().chain(over))?;
    let was = town.crises.get(&crisis)?;
    let name = ask.field("name", "Name").new_ideas_for(Topic::Crisis, None).rewritten(&was.name);
    let dice =
        (!was.resolved).then(|| ask.field("dice", "Dice").optional().usual(was.dice).number());
    let dice = dice.flatten().filter(|dice| *dice != was.dice);
    let secret =
        ask.field("secret", "Its secret").ideas(Topic::CrisisSecret).rewritten(&was.secret);
    let at = Edit::between(&was.at, prep::place(town, ask, was.at));
    let any = name.is_some() || dice.is_some() || secret.is_some() || at != Edit::Keep;
    any.then_some(vec![Move::EditCrisis { crisis, name, dice, secret, at }])
}

fn close(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let crisis = ask.field("crisis", "Which crisis").one(open_crises(town))?;
    Some(vec![Move::CloseCrisis { crisis }])
}

fn reopen(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let resolved = town.resolved_crises();
    let resolved = resolved.map(|(id, c)| noted(id, &c.name, format!("crisis {id}"), (id, c.dice)));
    let (crisis, had) = ask.field("crisis", "Which crisis").one(resolved)?;
    let need = if had == 0 { Need::Required } else { Need::Extra };
    let dice = ask.field("dice", "Dice").need(need).help("If not those that it had.").number();
    Some(vec![Move::ReopenCrisis { crisis, dice }])
}
