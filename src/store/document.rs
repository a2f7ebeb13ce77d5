//! The two things that are stored, and the text of a new file of each.

use super::edit::{self, Table, unwritable};
use crate::base::house_rules::HouseRules;
use crate::base::{Faults, Result, Stored, limits};
use crate::campaign::{self, Campaign};
use crate::card_game::{self, Match};
use crate::import::toml_file::{self, Format, VERSION};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Document: Format + Serialize + Clone + PartialEq {
    type Event: Serialize + DeserializeOwned + Clone + PartialEq;
    /// A move as history keeps it.
    type Made: Serialize + DeserializeOwned + Clone + PartialEq;
    /// Where documents go that are known by name.
    const FOLDER: &'static str;
    const STORED: Stored;
    /// The environment variable that names one.
    const VARIABLE: &'static str;

    /// The comments and the order of a new file. The values are filled in.
    fn skeleton() -> String;
}

/// A document with the text that it was read from, whose comments a change must keep.
#[derive(Clone)]
pub struct Draft<D> {
    pub document: D,
    pub text: String,
}

impl<D: Document> Draft<D> {
    pub fn new(document: D) -> Result<Self> {
        Self::written(&D::skeleton(), &Table::new(), document)
    }

    pub fn parse(text: String) -> Result<Self> {
        Ok(Self { document: toml_file::read(&text)?, text })
    }

    pub fn changed_to(&self, document: D) -> Result<Self> {
        if document == self.document {
            return Ok(self.clone());
        }
        Self::written(&self.text, &as_table(&self.document)?, document)
    }

    fn written(text: &str, before: &Table, document: D) -> Result<Self> {
        let mut after = as_table(&document)?;
        // An older file takes the new format with its first change, so that undo takes that back too.
        after.insert("format".to_owned(), VERSION.into());
        let text = edit::apply(text, before, &after)?;
        limits::FILE.check(text.len())?;
        // Never save what could not be read back.
        match Self::parse(text) {
            Ok(draft) if draft.document == document => Ok(draft),
            Ok(_) => Err(unwritable("it reads differently")),
            Err(error) => Err(unwritable(error)),
        }
    }
}

fn as_table(document: &impl Serialize) -> Result<Table> {
    match serde_json::to_value(document).map_err(unwritable)? {
        serde_json::Value::Object(table) => Ok(table),
        _ => Err(unwritable("it is not a table")),
    }
}

fn rules_table<R: HouseRules>() -> String {
    let lines = R::ALL
        .iter()
        .map(|rule| format!("{} = 0  # {}: {}\n", rule.key, rule.meaning, rule.values));
    format!("[rules]\n{}", lines.collect::<String>())
}

impl Format for Campaign {
    const KIND: &'static str = "campaign";
    const STAND_INS: &'static str = "\
name = ''
month = 1
pool = 0
unplaced = 0
pool_rolled = false
game_played = false
fallen = false
seed = ''
rolls = 0
next_card = 1
";

    fn check(&mut self, faults: &mut Faults) {
        Campaign::check(self, faults);
    }
}

impl Document for Campaign {
    type Event = campaign::Event;
    type Made = campaign::Made;
    const FOLDER: &'static str = "campaigns";
    const STORED: Stored = Stored::Campaign;
    const VARIABLE: &'static str = "COVEN_CAMPAIGN";

    fn skeleton() -> String {
        let rules = rules_table::<campaign::Rules>();
        format!(
            "# A campaign of Coven. Edit it as you like: comments are kept, `coven check` lists\n\
             # any faults, and `coven recover` brings back the last save.\n\
             format = {VERSION}\n{}\n{rules}\n[players]\n\n[crises]\n\n[pacts]\n\n\
             # Voted on in The Game.\n[game_rules]\n\n\
             # `origin` is whose mark is on the back; `original` whites keep that player human.\n\
             [cards]\n\n\
             # What `coven recap` tells.\n[story]\n",
            Self::STAND_INS
        )
    }
}

impl Format for Match {
    const KIND: &'static str = "match";
    const STAND_INS: &'static str = "name = ''\nseed = ''\nscore_pad = false\n";

    fn check(&mut self, faults: &mut Faults) {
        Match::check(self, faults);
    }
}

impl Document for Match {
    type Event = card_game::Event;
    type Made = card_game::Record;
    const FOLDER: &'static str = "matches";
    const STORED: Stored = Stored::Match;
    const VARIABLE: &'static str = "COVEN_MATCH";

    fn skeleton() -> String {
        let rules = rules_table::<card_game::Rules>();
        format!(
            "# A match of the card game Coven. Hands and scores follow from the seed and the \
             moves.\n\
             format = {VERSION}\n{}\n{rules}\n[players]\n\n[moves]\n\n[set]\n",
            Self::STAND_INS
        )
    }
}
