//! The town's places and people. None of this changes a roll.

use super::{Campaign, Event, Play, Series};
use crate::base::names::{as_number, find_numbered, identity};
use crate::base::{Remedy, Result, is_default, limits, next_number, text};
use serde::{Deserialize, Serialize};

number!(TownId);

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TownKind {
    Place,
    Person,
}

/// A place or a person.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownEntry {
    pub kind: TownKind,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: String,
    /// The GM's alone, until it is revealed or a crisis opens there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
}

/// What is `None` stays as it is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TownEdit {
    pub name: Option<String>,
    pub about: Option<String>,
    pub secret: Option<String>,
    pub hide: bool,
}

impl Campaign {
    pub fn town_of(&self, kind: TownKind) -> impl Iterator<Item = (TownId, &TownEntry)> {
        self.town
            .iter()
            .filter(move |(_, entry)| entry.kind == kind)
            .map(|(id, entry)| (*id, entry))
    }

    pub fn town_entry(&self, id: TownId) -> Result<&TownEntry> {
        let entry = self.town.get(&id);
        entry.ok_or_else(|| error!(NotFound, "there is no place or person {id}", Remedy::SeeTown))
    }

    pub fn place_name(&self, place: Option<TownId>) -> Option<&str> {
        self.town.get(&place?).map(|entry| entry.name.as_str())
    }

    pub fn find_in_town(&self, typed: &str) -> Result<TownId> {
        let names = self.town.iter().map(|(id, entry)| (entry.name.as_str(), *id));
        find_numbered("place or person", typed, names)
    }

    pub fn find_place(&self, typed: &str) -> Result<TownId> {
        let names = self.town_of(TownKind::Place).map(|(id, entry)| (entry.name.as_str(), id));
        find_numbered("place", typed, names).map_err(|error| error.with([Remedy::AddPlace]))
    }

    /// The dice on the open crises at a place: the Others' hold on that part of the town.
    pub fn crisis_dice_at(&self, place: TownId) -> u32 {
        let there = self.open_crises().filter(|(_, crisis)| crisis.at == Some(place));
        there.fold(0, |sum, (_, crisis)| sum.saturating_add(crisis.dice))
    }

    pub(super) fn must_be_a_place(&self, id: TownId) -> Result<()> {
        let TownEntry { kind, name, .. } = self.town_entry(id)?;
        if *kind != TownKind::Place {
            refuse!(Invalid, "{name} is a person, not a place", Remedy::SeeTown);
        }
        Ok(())
    }

    /// `entry` as it is kept, if it can take the place of `old`, or else be added.
    fn fit_for_town(&self, entry: &TownEntry, old: Option<TownId>) -> Result<TownEntry> {
        let kind = entry.kind;
        let name = text::one_line(&entry.name, &format!("the {kind}'s name"))?;
        if as_number(&name).is_some() {
            refuse!(
                Invalid,
                "a {kind} called \"{name}\" would be taken for a number",
                "Name it in words."
            );
        }
        let same = identity(&name);
        let mut others = self.town.iter().filter(|(id, _)| Some(**id) != old);
        if let Some((_, other)) = others.find(|(_, other)| identity(&other.name) == same) {
            let TownEntry { kind, name, .. } = other;
            refuse!(Exists, "the town already has a {kind} called {name}", "Choose another name.");
        }
        let (about, secret) = (text::clean(&entry.about)?, text::clean(&entry.secret)?);
        Ok(TownEntry { kind, name, about, secret, hidden: entry.hidden })
    }
}

impl Play {
    pub fn rename(&mut self, name: &str) -> Result<()> {
        let to = text::one_line(name, "the campaign's name")?;
        let from = std::mem::replace(&mut self.campaign.name, to.clone());
        if from != to {
            self.emit(Event::CampaignRenamed { from, to });
        }
        Ok(())
    }

    pub fn add_to_town(&mut self, entry: &TownEntry) -> Result<()> {
        self.still_standing()?;
        limits::TOWN.check(self.town.len() + 1)?;
        let entry = self.fit_for_town(entry, None)?;
        let id = self.lasting_number(Series::Town, next_number(&self.town));
        let TownEntry { kind, name, hidden, .. } = entry.clone();
        self.campaign.town.insert(id, entry);
        self.emit(Event::TownAdded { entry: id, kind, name, hidden });
        Ok(())
    }

    pub fn edit_town(&mut self, id: TownId, edit: &TownEdit) -> Result<()> {
        self.still_standing()?;
        let was = self.town_entry(id)?;
        let or_old = |new: &Option<String>, old: &String| new.as_ref().unwrap_or(old).clone();
        let now = TownEntry {
            kind: was.kind,
            name: or_old(&edit.name, &was.name),
            about: or_old(&edit.about, &was.about),
            secret: or_old(&edit.secret, &was.secret),
            hidden: was.hidden || edit.hide,
        };
        let now = self.fit_for_town(&now, Some(id))?;
        let name = now.name.clone();
        if edit.hide && self.crisis_dice_at(id) > 0 {
            refuse!(
                Illegal,
                "{name} has an open crisis, so everybody knows of it",
                Remedy::SeeCrises
            );
        }
        if now != *was {
            self.emit(Event::TownEdited { entry: id, kind: now.kind, name, hidden: now.hidden });
            self.campaign.town.insert(id, now);
        }
        Ok(())
    }

    pub fn reveal(&mut self, id: TownId) -> Result<()> {
        self.still_standing()?;
        let TownEntry { kind, name, hidden, .. } = self.town_entry(id)?.clone();
        if hidden {
            self.campaign.town.entry(id).and_modify(|entry| entry.hidden = false);
            self.emit(Event::TownRevealed { entry: id, kind, name });
        }
        Ok(())
    }

    /// Whatever was at a place stays, and is nowhere in particular. The story still names the place.
    pub fn remove_from_town(&mut self, id: TownId) -> Result<()> {
        self.still_standing()?;
        let TownEntry { kind, name, hidden, .. } = self.town_entry(id)?.clone();
        let crisis_dice = self.crisis_dice_at(id);
        self.keep_used(Series::Town, id.0);
        let Campaign { town, crises, prepared, .. } = &mut self.campaign;
        town.remove(&id);
        for crisis in crises.values_mut() {
            // The story is public, and a hidden place's name is not.
            if crisis.at.take_if(|place| *place == id).is_some() && !hidden {
                crisis.was_at.clone_from(&name);
            }
        }
        for draft in prepared.values_mut() {
            draft.at.take_if(|place| *place == id);
        }
        self.emit(Event::TownRemoved { entry: id, kind, name, hidden, crisis_dice });
        Ok(())
    }
}
