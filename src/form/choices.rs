//! The lists that several forms choose from.

use super::Choice;
use crate::base::text::counted;
use crate::campaign::{Campaign, Count, CrisisId, Holder, Name};

pub fn none<T>(label: &str) -> (Choice, Option<T>) {
    choice(Choice::NONE, label, None)
}

pub fn choice<T>(id: impl ToString, label: impl ToString, value: T) -> (Choice, T) {
    noted(id, label, "", value)
}

pub fn noted<T>(
    id: impl ToString,
    label: impl ToString,
    note: impl ToString,
    value: T,
) -> (Choice, T) {
    (Choice { id: id.to_string(), label: label.to_string(), note: note.to_string() }, value)
}

pub fn players<'a>(
    town: &Campaign,
    names: impl IntoIterator<Item = &'a Name>,
) -> Vec<(Choice, Name)> {
    let each = |name: &Name| noted(name, name, in_hand(town, &name.holder()), name.clone());
    names.into_iter().map(each).collect()
}

/// What is in the pot is not counted, as it is not at their seat.
fn in_hand(town: &Campaign, holder: &Holder) -> Count {
    town.count(&town.free_cards(holder))
}

/// Everybody but the retired.
pub fn listed_players(town: &Campaign) -> Vec<(Choice, Name)> {
    players(town, town.unretired().map(|player| &player.name))
}

pub fn holders(
    town: &Campaign,
    holders: impl IntoIterator<Item = Holder>,
) -> Vec<(Choice, Holder)> {
    let each = |holder: Holder| {
        noted(holder.as_str(), holder.title(), in_hand(town, &holder), holder.clone())
    };
    holders.into_iter().map(each).collect()
}

pub fn open_crises(town: &Campaign) -> Vec<(Choice, CrisisId)> {
    let crises = town.open_crises();
    crises.map(|(id, crisis)| noted(id, &crisis.name, counted(crisis.dice, "die"), id)).collect()
}
