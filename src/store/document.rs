//! The two things that are stored, and the text of a new file of each.

use super::edit::{self, Table, unwritable};
use super::known_lines;
use crate::base::house_rules::HouseRules;
use crate::base::{Faults, Result, Stored};
use crate::campaign::{self, Campaign};
use crate::card_game::{self, Match};
use crate::import::toml_file::{self, Format, VERSION};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::borrow::Cow;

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

    fn name(&self) -> &str;

    /// Whether this is another one altogether, rather than `other` after an edit or a checkout.
    fn is_other_than(&self, other: &Self) -> bool;

    /// Reads `text`, which is much like that of `known`.
    fn read_knowing(text: &str, _known: &Draft<Self>) -> Result<Self> {
        toml_file::read(text)
    }

    /// A copy without the cards and story entries that are the same in `other`, since only what
    /// differs is written. A table that this empties must still be serialised, or it would be removed.
    fn apart_from(&self, _other: &Self) -> Cow<'_, Self> {
        Cow::Borrowed(self)
    }
}

/// A document with the text that it was read from, whose comments a change must keep.
#[derive(Clone)]
pub struct Draft<D> {
    pub document: D,
    pub text: String,
}

impl<D: Document> Draft<D> {
    pub fn parse(text: String) -> Result<Self> {
        Ok(Self { document: toml_file::read(&text)?, text })
    }

    /// The text that holds `document` instead. It is not to be saved before it is read back.
    pub(super) fn rewritten(&self, document: &D) -> Result<String> {
        rewritten(&self.text, Some(&self.document), document)
    }
}

/// `text`, which holds `before` or is a skeleton, made to hold `after`.
pub(super) fn rewritten<D: Document>(text: &str, before: Option<&D>, after: &D) -> Result<String> {
    if before == Some(after) {
        return Ok(text.to_owned());
    }
    let (before, mut after) = match before {
        Some(before) => {
            (as_table(&before.apart_from(after))?, as_table(&after.apart_from(before))?)
        }
        None => (Table::new(), as_table(after)?),
    };
    // An older file takes the new format with its first change, so that undo takes that back too.
    after.insert("format".to_owned(), VERSION.into());
    edit::apply(text, &before, &after)
}

/// Nothing is saved that could not be read again.
pub(super) fn read_back<D: Document>(read: Result<D>, document: &D) -> Result<()> {
    match read {
        Ok(read) if read == *document => Ok(()),
        Ok(_) => Err(unwritable("it reads differently")),
        Err(error) => Err(unwritable(error)),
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

    fn name(&self) -> &str {
        &self.name
    }

    fn is_other_than(&self, other: &Self) -> bool {
        let has_no_player_of_its = !self.players.is_empty()
            && self.players.values().all(|player| other.player(&player.name).is_none());
        self.name != other.name && (self.seed != other.seed || has_no_player_of_its)
    }

    fn read_knowing(text: &str, known: &Draft<Self>) -> Result<Self> {
        toml_file::check_size(text)?;
        known_lines::read_beside(text, known).map_or_else(|| toml_file::read(text), Ok)
    }

    fn apart_from(&self, other: &Self) -> Cow<'_, Self> {
        let mut own = self.clone();
        own.cards.retain(|id, card| other.cards.get(id) != Some(card));
        own.story.retain(|id, entry| other.story.get(id) != Some(entry));
        Cow::Owned(own)
    }

    fn skeleton() -> String {
        let rules = rules_table::<campaign::Rules>();
        format!(
            "# A campaign of Coven. Edit it as you like: comments are kept, `coven check` lists\n\
             # any faults, and `coven recover` brings back the last save.\n\
             format = {VERSION}\n{}\n{rules}\n[players]\n\n\
             # Places and people.\n[town]\n\n\
             # Secret, and counted nowhere until they are used.\n[prepared]\n\n[crises]\n\n[pacts]\n\n\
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

    fn migrate(tree: &mut toml::de::DeTable<'_>, _format: Option<i64>) {
        crate::import::release_1::in_match(tree);
    }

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

    fn name(&self) -> &str {
        &self.name
    }

    fn is_other_than(&self, other: &Self) -> bool {
        self.name != other.name && (self.seed != other.seed || self.players != other.players)
    }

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
