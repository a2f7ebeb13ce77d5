//! The few events that the campaign file keeps, for the recap. They hold numbers rather than
//! texts, so a card typed up later reads right, and a view hides its text in one place.

use super::{CardId, CrisisId, Event, Holder, Name, PactId, Passing, Play};
use crate::base::{Result, is_default, text};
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
    Note {
        text: String,
        #[serde(default, skip_serializing_if = "is_default")]
        secret: bool,
    },
    TownFell {},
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
            Event::NoteAdded { text, secret } => Self::Note { text: text.clone(), secret: *secret },
            Event::TownFell { .. } => Self::TownFell {},
            _ => return None,
        })
    }

    pub(super) fn names_mut(&mut self) -> Vec<&mut Name> {
        match self {
            Self::Joined { player }
            | Self::Retired { player }
            | Self::BecameOther { player }
            | Self::BecameHuman { player }
            | Self::Learned { player, .. } => vec![player],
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
            | Self::TownFell {} => Vec::new(),
        }
    }
}

impl Play {
    pub fn note(&mut self, text: &str, secret: bool) -> Result<()> {
        self.emit(Event::NoteAdded { text: text::required(text, "the note")?, secret });
        Ok(())
    }
}
