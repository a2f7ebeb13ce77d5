//! The few events that the campaign file keeps, for the recap. They hold numbers rather than
//! texts, so a card typed up later reads right, and a view hides its text in one place.

use super::game::{Bargain, RuleId};
use super::{Attempt, CardId, CrisisId, Event, Holder, Name, NoteId, Outcome, PactId, Passing};
use crate::base::is_default;
use serde::{Deserialize, Serialize};

number!(EntryId);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub month: u32,
    #[serde(flatten)]
    pub moment: Moment,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Moment {
    Joined {
        player: Name,
    },
    Retired {
        player: Name,
    },
    BecameOther {
        player: Name,
    },
    BecameHuman {
        player: Name,
    },
    CrisisOpened {
        crisis: CrisisId,
    },
    CrisisGrew {
        crisis: CrisisId,
    },
    CrisisHeld {
        crisis: CrisisId,
        against: Vec<Name>,
    },
    CrisisResolved {
        crisis: CrisisId,
        by: Vec<Name>,
    },
    CardsPassed {
        from: Holder,
        to: Holder,
        how: Passing,
        cards: Vec<CardId>,
    },
    Learned {
        player: Name,
        card: CardId,
    },
    GameWon {
        winner: Holder,
    },
    PactMade {
        pact: PactId,
    },
    PactSettled {
        pact: PactId,
    },
    /// An action that was given a reason, or a contest between players.
    Scene {
        /// The actor, then the helpers.
        players: Vec<Name>,
        #[serde(default, skip_serializing_if = "is_default")]
        opponent: Option<Name>,
        #[serde(default, skip_serializing_if = "is_default")]
        crisis: Option<CrisisId>,
        outcome: Outcome,
        #[serde(default, skip_serializing_if = "is_default")]
        why: String,
    },
    RuleVoted {
        rule: RuleId,
        passed: bool,
    },
    /// Its cards and its favour have moments of their own.
    Bargained {
        player: Name,
        #[serde(default, skip_serializing_if = "is_default")]
        bind: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        promise: Option<String>,
    },
    Note {
        #[serde(default, skip_serializing_if = "is_default")]
        note: Option<NoteId>,
        text: String,
        #[serde(default, skip_serializing_if = "is_default")]
        secret: bool,
    },
    TownFell {},
    TownHeld {
        #[serde(default, skip_serializing_if = "is_default")]
        why: String,
    },
}

impl Moment {
    pub(super) fn of(event: &Event, started: bool) -> Option<Self> {
        Some(match event {
            Event::PlayerJoined { player, .. } => Self::Joined { player: player.clone() },
            Event::PlayerRetired { player, was_in_play: true } => {
                Self::Retired { player: player.clone() }
            }
            Event::BecameOther { player } => Self::BecameOther { player: player.clone() },
            Event::BecameHuman { player } => Self::BecameHuman { player: player.clone() },
            &Event::CrisisOpened { crisis, .. } => Self::CrisisOpened { crisis },
            &Event::CrisisGrew { crisis, .. } => Self::CrisisGrew { crisis },
            Event::ClaimOpened { crisis, from } => {
                Self::CrisisHeld { crisis: *crisis, against: from.clone() }
            }
            Event::CrisisResolved { crisis, by, .. } => {
                Self::CrisisResolved { crisis: *crisis, by: by.clone() }
            }
            Event::CardsPassed { from, to, how, cards }
                if started && *how != Passing::Correction =>
            {
                let cards = cards.iter().map(|card| card.id).collect();
                Self::CardsPassed { from: from.clone(), to: to.clone(), how: *how, cards }
            }
            Event::MagicLearned { player, card } => {
                Self::Learned { player: player.clone(), card: card.id }
            }
            Event::GameOver { winner, .. } => Self::GameWon { winner: winner.clone() },
            &Event::PactMade { pact, .. } => Self::PactMade { pact },
            &Event::PactSettled { pact, .. } => Self::PactSettled { pact },
            Event::ActionRolled(attempt) => Self::scene(attempt)?,
            &Event::RuleDecided { rule, passed, .. } => Self::RuleVoted { rule, passed },
            Event::BargainStruck(Bargain { player, bind, promise, .. })
                if bind.is_some() || promise.is_some() =>
            {
                Self::Bargained {
                    player: player.clone(),
                    bind: bind.clone(),
                    promise: promise.clone(),
                }
            }
            Event::NoteAdded { note, text, secret } => {
                Self::Note { note: *note, text: text.clone(), secret: *secret }
            }
            Event::TownHeld { why } => Self::TownHeld { why: why.clone() },
            Event::TownFell { .. } => Self::TownFell {},
            _ => return None,
        })
    }

    fn scene(attempt: &Attempt) -> Option<Self> {
        let Attempt { player, helpers, opponent, crisis, why, won, tie, .. } = attempt.clone();
        let outcome = match (won?, tie?) {
            (true, _) => Outcome::Won,
            (_, true) => Outcome::Tied,
            _ => Outcome::Lost,
        };
        let (players, why) = ([vec![player], helpers].concat(), why.unwrap_or_default());
        (opponent.is_some() || !why.is_empty()).then_some(Self::Scene {
            players,
            opponent,
            crisis,
            outcome,
            why,
        })
    }

    pub(super) fn names_mut(&mut self) -> Vec<&mut Name> {
        match self {
            Self::Joined { player }
            | Self::Retired { player }
            | Self::BecameOther { player }
            | Self::BecameHuman { player }
            | Self::Bargained { player, .. }
            | Self::Learned { player, .. } => vec![player],
            Self::Scene { players, opponent, .. } => players.iter_mut().chain(opponent).collect(),
            Self::CrisisHeld { against: names, .. } | Self::CrisisResolved { by: names, .. } => {
                names.iter_mut().collect()
            }
            Self::CardsPassed { from, to, .. } => {
                [from, to].into_iter().filter_map(Holder::name_mut).collect()
            }
            Self::GameWon { winner } => winner.name_mut().into_iter().collect(),
            Self::CrisisOpened { .. }
            | Self::CrisisGrew { .. }
            | Self::PactMade { .. }
            | Self::PactSettled { .. }
            | Self::Note { .. }
            | Self::RuleVoted { .. }
            | Self::TownHeld { .. }
            | Self::TownFell {} => Vec::new(),
        }
    }
}
