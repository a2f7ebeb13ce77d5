//! Pacts, notes, and the end.

use super::choices::{holders, noted};
use super::{Form, Questions, TownForm};
use crate::base::text::listed;
use crate::campaign::ideas::Topic;
use crate::campaign::{Campaign, Move, Note, Pact, PactId};

pub static PACT: TownForm = Form { title: "Write down a pact", ask: pact };
pub static EDIT_PACT: TownForm = Form { title: "Correct a pact", ask: edit_pact };
pub static SETTLE_PACT: TownForm = Form { title: "Settle a pact", ask: settle_pact };
pub static NOTE: TownForm = Form { title: "Write a note", ask: note };
pub static EDIT_NOTE: TownForm = Form { title: "Change a note", ask: edit_note };
pub static REMOVE_NOTE: TownForm = Form { title: "Remove a note", ask: remove_note };
pub static END: TownForm = Form { title: "End the campaign", ask: end };

fn pact(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let text = ask.field("text", "What is agreed").ideas(Topic::Pact).text();
    let between = ask.field("between", "Between").several(holders(town, town.holders()));
    let secret = ask.field("secret", "Secret").help("Only its parties and the GM see it.").switch();
    (!between.is_empty()).then_some(vec![Move::MakePact { text: text?, between, secret }])
}

fn which_pact<'a>(town: &'a Campaign, ask: &mut Questions<'_>) -> Option<(PactId, &'a Pact)> {
    let each = |(id, pact): (PactId, &'a Pact)| {
        noted(id, &pact.text, listed(&pact.between, "and"), (id, pact))
    };
    ask.field("pact", "Which pact").one(town.open_pacts().map(each))
}

/// Whether it is to be secret, if that changes.
fn secrecy(is_secret: bool, ask: &mut Questions<'_>) -> Option<bool> {
    let (key, label) =
        if is_secret { ("public", "Make it public") } else { ("secret", "Make it secret") };
    ask.field(key, label).switch().then_some(!is_secret)
}

fn edit_pact(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let (pact, was) = which_pact(town, ask)?;
    let text = ask.field("text", "What is agreed").ideas(Topic::Pact).rewritten(&was.text);
    let help =
        format!("It is between {}. To change that, name them all.", listed(&was.between, "and"));
    let field = ask.field("between", "Between").optional().help(help);
    let between = Some(field.several(holders(town, town.holders()))).filter(|all| !all.is_empty());
    let secret = secrecy(was.secret, ask);
    let any = text.is_some() || between.is_some() || secret.is_some();
    any.then_some(vec![Move::EditPact { pact, text, between, secret }])
}

fn settle_pact(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    Some(vec![Move::SettlePact { pact: which_pact(town, ask)?.0 }])
}

fn note(_: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    ask.manner().outlasts_the_end = true;
    let text = ask.field("text", "What to remember").ideas(Topic::Omen).text();
    let secret = ask.field("secret", "Secret").help("The players' views leave it out.").switch();
    if !secret {
        ask.note("The players will read this, unless it is made secret.");
    }
    Some(vec![Move::Note { text: text?, secret }])
}

fn which_note(town: &Campaign, ask: &mut Questions<'_>) -> Option<Note> {
    ask.manner().outlasts_the_end = true;
    let each =
        |note: Note| noted(note.id, note.text.clone(), format!("month {}", note.month), note);
    ask.field("note", "Which note").one(town.notes().into_iter().rev().map(each))
}

fn edit_note(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let was = which_note(town, ask)?;
    let text = ask.field("text", "It says").ideas(Topic::Omen).rewritten(&was.text);
    let secret = secrecy(was.secret, ask);
    (text.is_some() || secret.is_some()).then_some(vec![Move::EditNote {
        note: was.id,
        text,
        secret,
    }])
}

fn remove_note(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    Some(vec![Move::RemoveNote { note: which_note(town, ask)?.id }])
}

fn end(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    ask.check(town.free_to_play())?;
    ask.note("The town has held. Afterwards the campaign can be read, but not played.");
    let why = ask.field("why", "How it came about").optional().ideas(Topic::Ending).text();
    Some(vec![Move::End { why }])
}
