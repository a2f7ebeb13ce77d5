//! The kinds of idea that can be asked for.

use super::Tables;
use super::entry::table_name;
use crate::base::Result;
use crate::base::names::find;
use serde::Serialize;
use std::collections::BTreeSet;

const BUILT_IN: [(&str, &str); 20] = [
    ("white", "something human, for a white card"),
    ("red", "something gained by the practice, or a temptation"),
    ("given-up", "an ordinary thing that a character has no card for"),
    ("crisis", "a way in which the Others are taking hold"),
    ("place", "somewhere in the town"),
    ("person", "somebody in the town"),
    ("town", "a town's name"),
    ("rule", "a rule for The Game"),
    ("bargain", "what the Others offer, and Their price"),
    ("alteration", "how a card has changed when it comes back"),
    ("whim", "what the spirits do to a roll"),
    ("name", "a character's name"),
    ("secret", "what lies behind it: ask for secret.place, secret.person or secret.crisis"),
    ("pact", "a deal among the Coven"),
    ("favour", "an errand for the Others"),
    ("binding", "a rule that the Others might agree to"),
    ("promise", "a rule that a player might offer to follow"),
    ("scene", "something to attempt"),
    ("omen", "a sign of what is coming"),
    ("ending", "why the town held"),
];

/// The table of pieces for other entries.
const PIECES: &str = "part";

#[derive(Serialize)]
pub struct Kind {
    pub kind: String,
    pub about: &'static str,
    pub entries: usize,
}

/// What a text field is for, and so which ideas it is offered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    White,
    Red,
    Crisis,
    /// These three are offered as "Name: a few words", with the halves in `name` and `about`.
    Place,
    Person,
    Town,
    Rule,
    Alteration,
    Name,
    Pact,
    Favour,
    Binding,
    Promise,
    Scene,
    Omen,
    Ending,
    #[strum(serialize = "secret.place")]
    PlaceSecret,
    #[strum(serialize = "secret.person")]
    PersonSecret,
    #[strum(serialize = "secret.crisis")]
    CrisisSecret,
}

impl Tables {
    /// The built-in kinds, then a GM's own.
    pub fn kinds(&self) -> Vec<Kind> {
        let mut own: BTreeSet<&str> =
            self.names().filter_map(|name| name.split('.').next()).collect();
        own.retain(|name| *name != PIECES && BUILT_IN.iter().all(|(kind, _)| kind != name));
        let kinds = BUILT_IN.into_iter().chain(own.into_iter().map(|kind| (kind, "your own")));
        kinds
            .map(|(kind, about)| Kind { kind: kind.to_owned(), about, entries: self.size(kind) })
            .collect()
    }

    /// A kind by the start of its name, or any table by the whole of it.
    pub fn find_kind(&self, typed: &str) -> Result<String> {
        let name = table_name(typed);
        if self.size(&name) > 0 {
            return Ok(name);
        }
        let kinds = self.kinds();
        find("kind of idea", typed, kinds.iter().map(|kind| (kind.kind.as_str(), &kind.kind)))
            .cloned()
    }
}
