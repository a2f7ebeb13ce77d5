//! Pacts and notes.

use super::choices::{holders, noted};
use super::{Form, Questions, TownForm};
use crate::base::text::listed;
use crate::campaign::{Campaign, Move};

pub static PACT: TownForm = Form { title: "Write down a pact", ask: pact };
pub static SETTLE_PACT: TownForm = Form { title: "Settle a pact", ask: settle_pact };
pub static NOTE: TownForm = Form { title: "Write a note", ask: note };

fn pact(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let text = ask.field("text", "What is agreed").text();
    let between = ask.field("between", "Between").several(holders(town, town.holders()));
    (!between.is_empty()).then_some(vec![Move::MakePact { text: text?, between }])
}

fn settle_pact(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let pacts = town.open_pacts();
    let pacts = pacts.map(|(id, pact)| noted(id, &pact.text, listed(&pact.between, "and"), id));
    Some(vec![Move::SettlePact { pact: ask.field("pact", "Which pact").one(pacts)? }])
}

fn note(_: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let text = ask.field("text", "What to remember").text();
    let secret = ask.field("secret", "Secret").help("The players' views leave it out.").switch();
    Some(vec![Move::Note { text: text?, secret }])
}
