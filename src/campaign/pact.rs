//! Deals made at the Coven, and favours owed to the Others.

use super::{Campaign, Event, Holder, Name, Play, Series};
use crate::base::names::find_numbered;
use crate::base::{Remedy, Result, first_repeat, is_default, next_number, text};
use serde::{Deserialize, Serialize};

number!(PactId);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pact {
    pub between: Vec<Holder>,
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub settled: bool,
    /// Known only to its parties and the GM.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

impl Pact {
    pub fn binds(&self, player: &Name) -> bool {
        self.between.iter().any(|party| party.is(player))
    }
}

impl Campaign {
    pub fn open_pacts(&self) -> impl Iterator<Item = (PactId, &Pact)> {
        self.pacts.iter().filter(|(_, pact)| !pact.settled).map(|(id, pact)| (*id, pact))
    }

    pub fn find_pact(&self, typed: &str) -> Result<PactId> {
        find_numbered(
            "open pact",
            typed,
            self.open_pacts().map(|(id, pact)| (pact.text.as_str(), id)),
        )
    }

    fn open_pact(&self, id: PactId) -> Result<&Pact> {
        let pact = self.pacts.get(&id).filter(|pact| !pact.settled);
        pact.ok_or_else(|| error!(NotFound, "there is no open pact {id}", Remedy::SeePacts))
    }

    fn fit_pact(&self, text: &str, between: Vec<Holder>, secret: bool) -> Result<Pact> {
        let text = text::required(text, "the pact")?;
        if let Some(party) = first_repeat(&between) {
            refuse!(Invalid, "the pact names {party} twice", "Name each party once.");
        }
        if between.len() < 2 {
            refuse!(
                Invalid,
                "a pact has at least two parties",
                "Name two players, or a player and the Others."
            );
        }
        Ok(Pact { between, text, settled: false, secret })
    }
}

impl Play {
    pub fn make_pact(&mut self, text: &str, between: Vec<Holder>, secret: bool) -> Result<()> {
        self.still_standing()?;
        between.iter().try_for_each(|party| self.not_retired(party))?;
        let new = self.fit_pact(text, between.clone(), secret)?;
        let pact = self.number(Series::Pact, next_number(&self.pacts));
        self.emit(Event::PactMade { pact, text: new.text.clone(), between, secret });
        self.campaign.pacts.insert(pact, new);
        Ok(())
    }

    pub fn edit_pact(
        &mut self,
        pact: PactId,
        text: Option<&str>,
        between: Option<&[Holder]>,
        secret: Option<bool>,
    ) -> Result<()> {
        self.still_standing()?;
        let was = self.open_pact(pact)?;
        let between = between.unwrap_or(&was.between);
        let mut newcomers = between.iter().filter(|party| !was.between.contains(party));
        newcomers.try_for_each(|party| self.not_retired(party))?;
        let now = self.fit_pact(
            text.unwrap_or(&was.text),
            between.to_vec(),
            secret.unwrap_or(was.secret),
        )?;
        if now != *was {
            let Pact { text, between, secret, .. } = now.clone();
            self.emit(Event::PactEdited { pact, text, between, secret });
            self.campaign.pacts.insert(pact, now);
        }
        Ok(())
    }

    pub fn settle_pact(&mut self, pact: PactId) -> Result<()> {
        self.still_standing()?;
        let text = self.open_pact(pact)?.text.clone();
        self.campaign.pacts.entry(pact).and_modify(|pact| pact.settled = true);
        self.emit(Event::PactSettled { pact, text });
        Ok(())
    }
}
