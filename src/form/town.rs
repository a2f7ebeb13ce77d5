//! The town's places and people.

use super::choices::{choice, noted};
use super::{Choice, Form, Questions, TownForm};
use crate::campaign::ideas::Topic;
use crate::campaign::{Campaign, Move, TownEdit, TownEntry, TownId, TownKind};
use crate::import;

pub static ADD: TownForm = Form { title: "Add a place or a person", ask: add };
pub static RENAME: TownForm = Form { title: "Rename the town", ask: rename };
pub static INVENT: TownForm = Form { title: "Invent places and people", ask: invent };
pub static EDIT: TownForm = Form { title: "Change a place or a person", ask: edit };
pub static REVEAL: TownForm = Form { title: "Reveal a place or a person", ask: reveal };
pub static REMOVE: TownForm = Form { title: "Remove a place or a person", ask: remove };

fn topics(kind: TownKind) -> (Topic, Topic) {
    match kind {
        TownKind::Place => (Topic::Place, Topic::PlaceSecret),
        TownKind::Person => (Topic::Person, Topic::PersonSecret),
    }
}

fn entries(town: &Campaign) -> impl Iterator<Item = (Choice, (TownId, &TownEntry))> {
    town.town.iter().map(|(id, entry)| noted(id, &entry.name, entry.kind, (*id, entry)))
}

fn add(_: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let kinds = [TownKind::Place, TownKind::Person].map(|kind| choice(kind, kind, kind));
    let kind = ask.field("kind", "Which").one(kinds)?;
    let (topic, secrets) = topics(kind);
    let name = ask.field("name", "Name").ideas(topic).name();
    let about = ask.field("about", "A few words").optional().ideas(topic).text();
    let secret = ask.field("secret", "Its secret").extra().ideas(secrets).text();
    let help = "The players know nothing of it until it is revealed, or a crisis opens there.";
    let hidden = ask.field("hidden", "Hidden").help(help).switch();
    let (about, secret) = (about.unwrap_or_default(), secret.unwrap_or_default());
    Some(vec![Move::AddToTown(TownEntry { kind, name: name?, about, secret, hidden })])
}

/// Anything typed here gives another town, or another character.
pub(super) fn another_seed(ask: &mut Questions<'_>) -> Option<String> {
    let field = ask.field("seed", "Try another").extra();
    field.help("Type anything, and it is invented afresh.").figure(|typed| Ok(typed.to_owned()))
}

fn invent(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let tables = ask.check(import::tables::usual())?;
    Some(vec![town.invent_town(&tables, another_seed(ask))])
}

fn edit(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let (entry, was) = ask.field("entry", "Which").one(entries(town))?;
    let (topic, secrets) = topics(was.kind);
    let edit = TownEdit {
        name: ask.field("name", "Name").ideas(topic).rewritten(&was.name),
        about: ask.field("about", "A few words").ideas(topic).rewritten(&was.about),
        secret: ask.field("secret", "Its secret").ideas(secrets).rewritten(&was.secret),
        hide: !was.hidden && ask.field("hidden", "Hide it").switch(),
    };
    (edit != TownEdit::default()).then_some(vec![Move::EditTown { entry, edit }])
}

fn rename(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    Some(vec![Move::Rename { name: ask.field("name", "Its name").rewritten(&town.name)? }])
}

fn reveal(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let hidden = entries(town).filter(|(_, (_, entry))| entry.hidden);
    Some(vec![Move::Reveal { entry: ask.field("entry", "Which hidden one").one(hidden)?.0 }])
}

fn remove(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    Some(vec![Move::RemoveFromTown { entry: ask.field("entry", "Which").one(entries(town))?.0 }])
}
