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
}

impl Play {
    pub fn make_pact(&mut self, text: &str, between: Vec<Holder>, secret: bool) -> Result<()> {
        self.still_standing()?;
        let text = text::required(text, "the pact")?;
        between.iter().try_for_each(|party| self.not_retired(party))?;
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
        let new = Pact { between: between.clone(), text: text.clone(), settled: false, secret };
        let pact = self.number(Series::Pact, next_number(&self.pacts));
        self.campaign.pacts.insert(pact, new);
        self.emit(Event::PactMade { pact, text, between, secret });
        Ok(())
    }

    pub fn settle_pact(&mut self, id: PactId) -> Result<()> {
        self.still_standing()?;
        let Some(pact) = self.campaign.pacts.get_mut(&id).filter(|pact| !pact.settled) else {
            refuse!(NotFound, "there is no open pact {id}", Remedy::SeePacts);
        };
        pact.settled = true;
        let text = pact.text.clone();
        self.emit(Event::PactSettled { pact: id, text });
        Ok(())
    }
}
