//! The GM's drawer of crises and red cards, which are secret and count nowhere until they are used.

use super::crisis::crisis_name;
use super::{Campaign, Edit, Event, Name, Play, Series, TownId};
use crate::base::names::{find_numbered, fold};
use crate::base::{Remedy, Result, is_default, limits, next_number, text};
use serde::{Deserialize, Serialize};

number!(PrepId);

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
pub enum PrepKind {
    Crisis,
    Red,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prepared {
    pub kind: PrepKind,
    pub text: String,
    #[serde(rename = "for", default, skip_serializing_if = "is_default")]
    pub player: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<TownId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PrepEdit {
    pub text: Option<String>,
    pub player: Edit<Name>,
    pub at: Edit<TownId>,
    pub secret: Option<String>,
}

impl PrepKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Crisis => "crisis",
            Self::Red => "red card",
        }
    }
}

impl Campaign {
    pub fn prep(&self, id: PrepId) -> Result<&Prepared> {
        let draft = self.prepared.get(&id);
        draft.ok_or_else(|| error!(NotFound, "nothing prepared has number {id}", Remedy::SeePrep))
    }

    pub fn find_prep(&self, typed: &str) -> Result<PrepId> {
        let texts = self.prepared.iter().map(|(id, draft)| (draft.text.as_str(), *id));
        find_numbered("prepared crisis or red card", typed, texts)
    }

    /// What is prepared for `player`, then what is for nobody. Without a player, all of the kind.
    pub fn prepared_for(&self, kind: PrepKind, player: Option<&Name>) -> Vec<(PrepId, &Prepared)> {
        let mut drafts: Vec<_> = self.prepared.iter().map(|(id, draft)| (*id, draft)).collect();
        drafts.retain(|(_, draft)| draft.kind == kind);
        if player.is_some() {
            drafts.retain(|(_, draft)| draft.player.is_none() || draft.player.as_ref() == player);
            drafts.sort_by_key(|(_, draft)| draft.player.is_none());
        }
        drafts
    }

    /// What is prepared with just this text, unless for another player. Writing it out is a way to use it.
    pub fn prepared_as(&self, kind: PrepKind, text: &str, player: Option<&Name>) -> Option<PrepId> {
        let text = fold(text);
        let drafts = self.prepared_for(kind, player);
        drafts.into_iter().find(|(_, draft)| fold(&draft.text) == text).map(|(id, _)| id)
    }

    fn fit_for_drawer(&self, draft: Prepared) -> Result<Prepared> {
        draft.at.map_or(Ok(()), |place| self.must_be_a_place(place))?;
        let text = match draft.kind {
            PrepKind::Crisis => crisis_name(&draft.text)?,
            PrepKind::Red => text::required(&draft.text, "the red card")?,
        };
        Ok(Prepared { text, secret: text::clean(&draft.secret)?, ..draft })
    }
}

impl Play {
    pub fn prepare(&mut self, draft: &Prepared) -> Result<()> {
        self.still_standing()?;
        limits::PREPARED.check(self.prepared.len() + 1)?;
        draft.player.as_ref().map_or(Ok(()), |name| self.not_retired(&name.holder()))?;
        let draft = self.fit_for_drawer(draft.clone())?;
        let prep = self.lasting_number(Series::Prep, next_number(&self.prepared));
        self.emit(Event::PrepAdded { prep, kind: draft.kind, text: draft.text.clone() });
        self.campaign.prepared.insert(prep, draft);
        Ok(())
    }

    pub fn edit_prep(&mut self, prep: PrepId, edit: &PrepEdit) -> Result<()> {
        self.still_standing()?;
        if let Edit::Set(name) = &edit.player {
            self.not_retired(&name.holder())?;
        }
        let was = self.prep(prep)?;
        let now = self.fit_for_drawer(Prepared {
            kind: was.kind,
            text: edit.text.as_ref().unwrap_or(&was.text).clone(),
            player: edit.player.applied_to(&was.player),
            at: edit.at.applied_to(&was.at),
            secret: edit.secret.as_ref().unwrap_or(&was.secret).clone(),
        })?;
        if now != *was {
            self.emit(Event::PrepEdited { prep, kind: now.kind, text: now.text.clone() });
            self.campaign.prepared.insert(prep, now);
        }
        Ok(())
    }

    pub fn remove_prep(&mut self, prep: PrepId) -> Result<()> {
        self.still_standing()?;
        let Prepared { kind, text, .. } = self.take_prep(prep)?;
        self.emit(Event::PrepRemoved { prep, kind, text });
        Ok(())
    }

    /// Takes it out of the drawer, to be played.
    pub(super) fn use_prep(&mut self, prep: PrepId, kind: PrepKind) -> Result<Prepared> {
        let draft = self.take_prep(prep)?;
        if draft.kind != kind {
            let (is, wanted) = (draft.kind.noun(), kind.noun());
            refuse!(Invalid, "prepared number {prep} is a {is}, not a {wanted}", Remedy::SeePrep);
        }
        self.emit(Event::PrepUsed { prep, kind });
        Ok(draft)
    }

    /// A card has no room for a secret, so that of a prepared one is kept as a secret note.
    pub(super) fn use_red_prepared_as(&mut self, text: &str, player: Option<&Name>) -> Result<()> {
        let Some(prep) = self.prepared_as(PrepKind::Red, text, player) else { return Ok(()) };
        let Prepared { text, secret, .. } = self.use_prep(prep, PrepKind::Red)?;
        if secret.is_empty() {
            return Ok(());
        }
        let titled = format!("{text}: {secret}");
        self.note(if text::within_limit(&titled).is_ok() { &titled } else { &secret }, true)
    }

    fn take_prep(&mut self, prep: PrepId) -> Result<Prepared> {
        let draft = self.prep(prep)?.clone();
        self.keep_used(Series::Prep, prep.0);
        self.campaign.prepared.remove(&prep);
        Ok(draft)
    }
}
