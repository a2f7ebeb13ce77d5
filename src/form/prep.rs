//! The GM's drawer.

use super::choices::{choice, none, noted};
use super::{Choice, Form, Need, Questions, TownForm};
use crate::base::text::join;
use crate::campaign::ideas::Topic;
use crate::campaign::{
    Campaign, Edit, Move, Name, PrepEdit, PrepId, PrepKind, Prepared, TownId, TownKind,
};

pub static ADD: TownForm = Form { title: "Prepare a crisis or a red card", ask: add };
pub static EDIT: TownForm = Form { title: "Change something prepared", ask: edit };
pub static REMOVE: TownForm = Form { title: "Throw something prepared away", ask: remove };

fn drafts(town: &Campaign) -> impl Iterator<Item = (Choice, (PrepId, &Prepared))> {
    town.prepared.iter().map(|(id, draft)| noted(id, &draft.text, draft.kind.noun(), (*id, draft)))
}

/// Where a crisis is, if the town has any places. It is `usual` until another is chosen.
pub(super) fn place(
    town: &Campaign,
    ask: &mut Questions<'_>,
    usual: Option<TownId>,
) -> Option<TownId> {
    town.town_of(TownKind::Place).next()?;
    let places = town.town_of(TownKind::Place).map(|(id, place)| {
        noted(id, &place.name, if place.hidden { "hidden" } else { "" }, Some(id))
    });
    let choices = [none("Nowhere in particular")].into_iter().chain(places);
    ask.field("at", "Where").extra().usual(join(usual, "")).one(choices).flatten()
}

/// A red card is asked whom it is for, and a crisis for its secret.
fn asked_of(wanted: PrepKind, kind: PrepKind) -> Need {
    if kind == wanted { Need::Optional } else { Need::Extra }
}

fn player(
    town: &Campaign,
    ask: &mut Questions<'_>,
    kind: PrepKind,
    usual: Option<&Name>,
) -> Option<Name> {
    let players = town.unretired().map(|p| choice(&p.name, &p.name, Some(p.name.clone())));
    let choices = [none("Anybody")].into_iter().chain(players);
    let usual = usual.filter(|name| town.unretired().any(|player| player.name == **name));
    ask.field("player", "For")
        .need(asked_of(PrepKind::Red, kind))
        .usual(join(usual, ""))
        .one(choices)
        .flatten()
}

fn topic(kind: PrepKind) -> Topic {
    match kind {
        PrepKind::Crisis => Topic::Crisis,
        PrepKind::Red => Topic::Red,
    }
}

fn add(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let kinds = [PrepKind::Crisis, PrepKind::Red].map(|kind| choice(kind, kind.noun(), kind));
    let kind = ask.field("kind", "Which").one(kinds)?;
    let player = player(town, ask, kind, None);
    let text = ask.field("text", "It says").new_ideas_for(topic(kind), player.as_ref());
    let text = if kind == PrepKind::Crisis { text.name() } else { text.text() };
    let at = place(town, ask, None);
    let secret = ask.field("secret", "Its secret").need(asked_of(PrepKind::Crisis, kind));
    let secret = secret.ideas(Topic::CrisisSecret).text().unwrap_or_default();
    Some(vec![Move::Prepare(Prepared { kind, text: text?, player, at, secret })])
}

fn edit(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    let (prep, was) = ask.field("prep", "Which").one(drafts(town))?;
    let player = player(town, ask, was.kind, was.player.as_ref());
    let text = ask.field("text", "It says").new_ideas_for(topic(was.kind), player.as_ref());
    let text = text.rewritten(&was.text);
    let at = place(town, ask, was.at);
    let secret = ask.field("secret", "Its secret").need(asked_of(PrepKind::Crisis, was.kind));
    let secret = secret.ideas(Topic::CrisisSecret).rewritten(&was.secret);
    let (player, at) = (Edit::between(&was.player, player), Edit::between(&was.at, at));
    let edit = PrepEdit { text, player, at, secret };
    (edit != PrepEdit::default()).then_some(vec![Move::EditPrep { prep, edit }])
}

fn remove(town: &Campaign, ask: &mut Questions<'_>) -> Option<Vec<Move>> {
    Some(vec![Move::RemovePrep { prep: ask.field("prep", "Which").one(drafts(town))?.0 }])
}
