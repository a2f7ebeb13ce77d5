//! What can happen in a match. As with a campaign's events, types and keys are only ever added.
//! None tells what a player drew or what a bot picked.

use super::{Ending, Item};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    MatchCreated {
        name: String,
        players: Vec<String>,
    },
    RitePicked {
        player: String,
        rite: Option<String>,
    },
    PackOpened {
        pack: u32,
    },
    PlayBegan {
        first: String,
        cauldron: Vec<String>,
    },
    TurnBegan {
        player: String,
        round: u32,
    },
    CardsDrawn {
        player: String,
        count: u32,
    },
    RitualCast {
        player: String,
        ingredient: String,
        rites: Vec<String>,
        items: Vec<Item>,
        points: u32,
    },
    ScoreChanged {
        player: String,
        from: u32,
        to: u32,
    },
    RitesDiscarded {
        player: String,
        rites: Vec<String>,
    },
    TurnPassed {
        player: String,
        cast: bool,
    },
    CauldronRefilled {
        added: Vec<String>,
    },
    CauldronReplaced {
        cauldron: Vec<String>,
    },
    TargetReached {
        player: String,
    },
    DeckRanOut {
        player: String,
    },
    MatchWon {
        winner: String,
        score: u32,
        ending: Ending,
    },
}

impl Event {
    pub fn hide_pick(&mut self) {
        if let Self::RitePicked { rite, .. } = self {
            *rite = None;
        }
    }
}

/// Keeps events only while somebody listens, so that a simulation builds none.
#[derive(Default)]
pub(super) struct Teller(Option<Vec<Event>>);

impl Teller {
    pub fn listen(&mut self) {
        self.0 = Some(Vec::new());
    }

    pub fn tell(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.0 {
            events.push(event());
        }
    }

    pub fn told(&mut self) -> Vec<Event> {
        self.0.take().unwrap_or_default()
    }
}
