//! Crises: placing the danger roll's sixes on them, correcting them, and their end.

use super::{Campaign, Edit, Event, Moment, Name, Play, PrepId, PrepKind, Series, TownId};
use crate::base::names::{as_number, find_numbered, identity};
use crate::base::text::{self, counted};
use crate::base::{Code, Next, Remedy, Result, is_default, limits, next_number};
use serde::{Deserialize, Serialize};

number!(CrisisId);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crisis {
    pub name: String,
    pub dice: u32,
    /// Beaten or closed. Its dice count no more, and are kept in case it is reopened.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resolved: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<TownId>,
    /// The name of the place where it was, for the story, if that has been taken out of the town.
    #[serde(default, skip_serializing_if = "is_default")]
    pub was_at: String,
}

/// What a new crisis is called.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum NewCrisis {
    Named(String),
    Prepared(PrepId),
}

impl Campaign {
    pub fn open_crises(&self) -> impl Iterator<Item = (CrisisId, &Crisis)> {
        self.crises.iter().filter(|(_, crisis)| !crisis.resolved).map(|(id, crisis)| (*id, crisis))
    }

    /// The newest first.
    pub fn resolved_crises(&self) -> impl Iterator<Item = (CrisisId, &Crisis)> {
        let newest_first = self.crises.iter().rev();
        newest_first.filter(|(_, crisis)| crisis.resolved).map(|(id, crisis)| (*id, crisis))
    }

    pub fn crisis_dice(&self) -> u32 {
        self.open_crises().fold(0, |sum, (_, crisis)| sum.saturating_add(crisis.dice))
    }

    pub fn open_crisis(&self, id: CrisisId) -> Result<&Crisis> {
        match self.crises.get(&id) {
            Some(crisis) if !crisis.resolved => Ok(crisis),
            Some(Crisis { name, .. }) => {
                refuse!(Illegal, "crisis {id}, \"{name}\", is over", Remedy::SeeCrises)
            }
            None => refuse!(NotFound, "there is no crisis {id}", Remedy::SeeCrises),
        }
    }

    /// How many sixes wait to be placed, if any do.
    pub fn has_unplaced(&self) -> Result<u32> {
        self.under_way()?;
        if self.unplaced == 0 {
            refuse!(
                Illegal,
                "there are no unplaced sixes to put on a crisis",
                "They come from the danger roll.",
                Next::RollDanger
            );
        }
        Ok(self.unplaced)
    }

    pub fn find_crisis(&self, typed: &str) -> Result<CrisisId> {
        find_numbered("open crisis", typed, self.open_crises().map(|(id, c)| (c.name.as_str(), id)))
    }

    pub fn find_resolved_crisis(&self, typed: &str) -> Result<CrisisId> {
        let resolved = self.resolved_crises().map(|(id, crisis)| (crisis.name.as_str(), id));
        find_numbered("resolved crisis", typed, resolved)
    }

    /// An open one, if `typed` names any.
    pub fn find_any_crisis(&self, typed: &str) -> Result<CrisisId> {
        self.find_crisis(typed).or_else(|error| match error.code {
            Code::NotFound => self.find_resolved_crisis(typed).map_err(|other| match other.code {
                Code::NotFound => error,
                _ => other,
            }),
            _ => Err(error),
        })
    }

    fn free_crisis_name(&self, typed: &str, but: Option<CrisisId>) -> Result<String> {
        let name = crisis_name(typed)?;
        let same = identity(&name);
        match self
            .open_crises()
            .find(|(id, crisis)| Some(*id) != but && identity(&crisis.name) == same)
        {
            Some((id, _)) => refuse!(
                Exists,
                "crisis {id} is already called \"{name}\"",
                "Choose another name, or make that one worse.",
                Remedy::GrowCrisis(id.0)
            ),
            None => Ok(name),
        }
    }
}

pub(super) fn crisis_name(typed: &str) -> Result<String> {
    let name = text::one_line(typed, "the crisis's name")?;
    if as_number(&name).is_some() {
        refuse!(
            Invalid,
            "a crisis called \"{name}\" would be taken for a number",
            "Name it in words."
        );
    }
    Ok(name)
}

impl Play {
    /// A prepared crisis brings its own secret and place, unless others are given.
    pub fn add_crisis(
        &mut self,
        new: &NewCrisis,
        dice: u32,
        secret: Option<&str>,
        at: Option<TownId>,
    ) -> Result<()> {
        self.take_unplaced(dice)?;
        let (typed, prep) = match new {
            NewCrisis::Named(name) => {
                (name.clone(), self.prepared_as(PrepKind::Crisis, name, None))
            }
            NewCrisis::Prepared(prep) => (self.prep(*prep)?.text.clone(), Some(*prep)),
        };
        let draft = prep.map(|prep| self.use_prep(prep, PrepKind::Crisis)).transpose()?;
        let name = self.free_crisis_name(&typed, None)?;
        let secret = secret.or(draft.as_ref().map(|draft| draft.secret.as_str()));
        let secret = text::clean(secret.unwrap_or_default())?;
        let at = at.or(draft.and_then(|draft| draft.at));
        let crisis = self.number(Series::Crisis, next_number(&self.crises));
        self.campaign
            .crises
            .insert(crisis, Crisis { name: name.clone(), dice, secret, at, ..Crisis::default() });
        let place = self.place_name(at).map(str::to_owned);
        self.emit(Event::CrisisOpened { crisis, name, dice, at: place });
        self.crisis_comes_to(at)
    }

    /// Everybody knows of a place where a crisis is open.
    fn crisis_comes_to(&mut self, at: Option<TownId>) -> Result<()> {
        let Some(place) = at else { return Ok(()) };
        self.must_be_a_place(place)?;
        self.reveal(place)
    }

    pub fn place_dice(&mut self, crisis: CrisisId, dice: u32) -> Result<()> {
        self.take_unplaced(dice)?;
        let Crisis { name, dice: from, .. } = self.open_crisis(crisis)?.clone();
        let to = limits::POOL.check(from + dice)?;
        self.campaign.crises.entry(crisis).and_modify(|crisis| crisis.dice = to);
        self.emit(Event::CrisisGrew { crisis, name, from, to });
        Ok(())
    }

    fn take_unplaced(&mut self, dice: u32) -> Result<()> {
        let unplaced = self.has_unplaced()?;
        if !(1..=unplaced).contains(&dice) {
            let left = counted(unplaced, "six");
            refuse!(
                Illegal,
                "cannot place {dice}, with {left} unplaced",
                "Place at least one, and no more than are left."
            );
        }
        self.campaign.unplaced -= dice;
        Ok(())
    }

    pub fn edit_crisis(
        &mut self,
        id: CrisisId,
        name: Option<&str>,
        dice: Option<u32>,
        secret: Option<&str>,
        at: &Edit<TownId>,
    ) -> Result<()> {
        self.under_way()?;
        // One that is over is still in the story, so its words can be mended, but not its dice.
        let was = match self.crises.get(&id) {
            Some(over) if over.resolved && dice.is_none() => over.clone(),
            _ => self.open_crisis(id)?.clone(),
        };
        let free_name = |name: &str| match was.resolved {
            true => crisis_name(name),
            false => self.free_crisis_name(name, Some(id)),
        };
        if dice == Some(0) {
            refuse!(Invalid, "an open crisis has at least one die", Remedy::CloseCrisis(id.0));
        }
        let now = Crisis {
            name: name.map_or(Ok(was.name.clone()), free_name)?,
            dice: limits::POOL.check(dice.unwrap_or(was.dice))?,
            secret: text::clean(secret.unwrap_or(&was.secret))?,
            resolved: was.resolved,
            at: at.applied_to(&was.at),
            was_at: if *at == Edit::Keep { was.was_at.clone() } else { String::new() },
        };
        // The place of one that is over may have been hidden again since.
        self.crisis_comes_to(now.at.filter(|_| !now.resolved || now.at != was.at))?;
        if now != was {
            let (name, from, to) = (now.name.clone(), was.dice, now.dice);
            self.campaign.crises.insert(id, now);
            self.emit(Event::CrisisEdited { crisis: id, name, from, to });
        }
        Ok(())
    }

    /// `by` those who beat it; nobody, if the GM closes it.
    pub fn resolve_crisis(&mut self, crisis: CrisisId, by: Vec<Name>) -> Result<()> {
        self.under_way()?;
        let Crisis { name, dice, .. } = self.open_crisis(crisis)?.clone();
        self.campaign.crises.entry(crisis).and_modify(|crisis| crisis.resolved = true);
        self.emit(Event::CrisisResolved { crisis, name, dice, by });
        Ok(())
    }

    /// With the dice that it had, unless others are given.
    pub fn reopen_crisis(&mut self, crisis: CrisisId, dice: Option<u32>) -> Result<()> {
        self.under_way()?;
        let Some(was) = self.crises.get(&crisis).cloned() else {
            refuse!(NotFound, "there is no crisis {crisis}", Remedy::SeeCrises);
        };
        let (name, dice) = (&was.name, limits::POOL.check(dice.unwrap_or(was.dice))?);
        if !was.resolved {
            refuse!(Illegal, "crisis {crisis}, \"{name}\", is open already", Remedy::SeeCrises);
        }
        if dice == 0 {
            refuse!(Invalid, "it is not known how many dice \"{name}\" had", Remedy::GiveDice);
        }
        let name = self.free_crisis_name(name, None).map_err(|error| {
            error.with_hint("Rename the open one first, or make that one worse.")
        })?;
        self.crisis_comes_to(was.at)?;
        self.campaign.crises.insert(crisis, Crisis { dice, resolved: false, ..was });
        // It is a correction, so the story no longer says that the crisis ended.
        self.campaign.story.retain(|_, entry| {
            !matches!(entry.moment, Moment::CrisisResolved { crisis: ended, .. } if ended == crisis)
        });
        self.emit(Event::CrisisReopened { crisis, name, dice });
        Ok(())
    }
}
