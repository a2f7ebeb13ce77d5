//! The moves of a month, and the command that makes each, for menus and hints.

use super::game::RuleId;
use super::{Holder, Name};
use crate::base::words;

/// A move of the month that can be made now.
#[derive(Debug, Clone, PartialEq)]
pub enum Step {
    AddPlayer,
    AddCards,
    Start,
    MakePact,
    StartGame,
    RollDanger,
    AddCrisis,
    PlaceDice,
    Act,
    Claim,
    Waive,
    Learn,
    EndMonth,
    Ante(Name),
    Bid(Holder),
    Fold(Name),
    Propose(Name),
    Vote(RuleId),
    Deal,
    Bargain,
    EndNegotiation,
    NameWinner,
    RecordGame,
    AbandonGame,
}

impl Step {
    /// The words that start its command, and what has to follow them.
    pub fn command(&self) -> (Vec<String>, &'static str) {
        let (start, subject, rest) = match self {
            Self::AddPlayer => ("player add", None, "NAME --white N --red N"),
            Self::AddCards => ("card add", None, "PLAYER white|red TEXT…"),
            Self::Start => ("start", None, ""),
            Self::MakePact => ("pact add", None, "TEXT --between A,B"),
            Self::StartGame => ("game start", None, ""),
            Self::RollDanger => ("danger roll", None, ""),
            Self::AddCrisis => ("crisis add", None, "NAME --dice N"),
            Self::PlaceDice => ("crisis place", None, "CRISIS N"),
            Self::Act => ("act", None, "PLAYER CARDS --crisis CRISIS"),
            Self::Claim => ("claim", None, "CARDS"),
            Self::Waive => ("claim --waive", None, ""),
            Self::Learn => ("learn", None, "PLAYER TEXT"),
            Self::EndMonth => ("month end", None, ""),
            Self::Ante(name) => ("game ante", Some(name.to_string()), "CARD"),
            Self::Bid(holder) => ("game bid", Some(holder.as_str().to_owned()), "CARDS"),
            Self::Fold(name) => ("game fold", Some(name.to_string()), ""),
            Self::Propose(name) => {
                ("game propose", Some(name.to_string()), "TEXT --governs deal,win")
            }
            Self::Vote(rule) => ("game vote", Some(rule.to_string()), "--for A,B --against C"),
            Self::Deal => ("game deal", None, ""),
            Self::Bargain => ("game bargain", None, "PLAYER --bind TEXT"),
            Self::EndNegotiation => ("game next", None, ""),
            Self::NameWinner => ("game settle", None, "--winner PLAYER"),
            Self::RecordGame => ("game settle", None, "--winner PLAYER --pot CARDS"),
            Self::AbandonGame => ("game abandon", None, ""),
        };
        (start.split(' ').map(str::to_owned).chain(subject).collect(), rest)
    }

    pub fn usage(&self) -> String {
        let (words, rest) = self.command();
        format!("coven {} {rest}", words::line(&words)).trim_end().to_owned()
    }
}
