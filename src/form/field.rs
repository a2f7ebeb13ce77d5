//! One question of a form.

use crate::base::{Code, Error};
use crate::campaign::ideas::Topic;
use crate::campaign::{CardId, Cards, Name};

#[derive(Debug, Clone)]
pub struct Field {
    pub key: String,
    pub label: String,
    /// What to know while answering.
    pub help: String,
    pub kind: Kind,
    pub need: Need,
    /// What is taken if nothing is typed.
    pub usual: Option<String>,
    /// The text that is being changed, from which the answer starts.
    pub present: String,
    /// The answer as it was understood, or nothing.
    pub value: String,
    /// Why it was not understood.
    pub problem: Option<Error>,
    /// It takes real dice, so what is to be rolled must be shown first.
    pub follows_preview: bool,
    /// The key of the field that brought this one about, under which a screen puts it.
    pub beside: Option<&'static str>,
    /// What [`Self::offers`] gives, if it is a text that may want ideas.
    pub ideas: Option<Wanted>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Text,
    /// A short text that is not prose: a number, a result.
    Figure,
    /// Several texts, one a line.
    Lines,
    /// Answered with [`Kind::ON`], or not at all.
    Switch,
    One(Vec<Choice>),
    Several(Vec<Choice>),
    Cards {
        among: Vec<CardId>,
        picked: Cards,
    },
}

impl Kind {
    /// As clap has a flag that is set.
    pub const ON: &str = "true";
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Need {
    Required,
    /// It is asked, and may be left empty.
    Optional,
    /// A screen shows it, and nobody is asked.
    Extra,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// The answer that chooses it. Unlike labels, no two are the same.
    pub id: String,
    pub label: String,
    /// Shown beside the label, and not searched.
    pub note: String,
}

/// Which ideas a field wants.
#[derive(Debug, Clone, PartialEq)]
pub struct Wanted {
    pub topic: Topic,
    pub player: Option<Name>,
    pub from_the_drawer: bool,
}

impl Choice {
    /// The id of the choice of nobody or nothing. No name has a colon, and a place goes by its number.
    pub const NONE: &str = ":none";
}

impl Field {
    pub fn asks_which_card(&self) -> bool {
        let is_unclear = self.problem.as_ref().is_some_and(|error| error.code == Code::Ambiguous);
        is_unclear && matches!(self.kind, Kind::Cards { .. })
    }

    pub fn leaves_no_choice(&self) -> bool {
        matches!(&self.kind, Kind::One(choices) if choices.len() == 1) && !self.is_wanting()
    }

    pub fn is_wanting(&self) -> bool {
        self.problem.is_some() || (self.need == Need::Required && self.value.is_empty())
    }
}
