//! What can happen in a match. As with a campaign's events, types and keys are only ever added.
//! None says what a player drew, stole or saw, or what a bot picked.

use super::{Ending, Item};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Event {
    MatchCreated {
        name: String,
        players: Vec<String>,
    },
    PlayerRenamed {
        player: String,
        to: String,
    },
    HouseRuleSet {
        key: String,
        from: String,
        to: String,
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
    RitePlaced {
        player: String,
        ingredient: String,
        rite: String,
    },
    /// After a choice, the rest of the Rites that were named could no longer be placed.
    PlacingStopped {
        player: String,
        why: String,
    },
    ActionChosen {
        player: String,
        card: String,
        action: String,
    },
    RitesReturned {
        player: String,
        rites: Vec<String>,
    },
    RitesMilled {
        player: String,
        rites: Vec<String>,
    },
    CardsStolen {
        player: String,
        from: String,
        count: u32,
    },
    DeckSearched {
        player: String,
        count: u32,
    },
    DeckScried {
        player: String,
        seen: u32,
        to_bottom: u32,
    },
    IngredientsReplaced {
        player: String,
        removed: Vec<String>,
        added: Vec<String>,
    },
    /// A card does something that was waiting for its time.
    CardTriggered {
        player: String,
        card: String,
        why: String,
    },
    ExtraTurnWon {
        player: String,
    },
    /// `rites` is empty unless everybody sees them.
    CardsMoved {
        player: String,
        count: u32,
        rites: Vec<String>,
        from: String,
        to: String,
    },
    CardsRevealed {
        player: String,
        cards: Vec<String>,
        from: String,
    },
    DieRolled {
        player: String,
        pips: u32,
    },
    /// Anything else that a card has a player do, as in "names Hex".
    CardActed {
        player: String,
        card: String,
        what: String,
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
    /// An answer that has no other event, or none that may be shown.
    ChoiceMade {
        player: String,
    },
    TurnSkipped {
        player: String,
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
    WinTakenBack {
        player: String,
    },
    MatchWon {
        winner: String,
        score: u32,
        ending: Ending,
    },
    /// What follows would tell of hidden cards or of chance.
    DryRunStopped {},
}

impl Event {
    /// Whether it shows how a shuffle fell, which a dry run must not.
    pub fn reveals_chance(&self) -> bool {
        matches!(
            self,
            Self::PlayBegan { .. }
                | Self::CauldronRefilled { .. }
                | Self::CauldronReplaced { .. }
                | Self::IngredientsReplaced { .. }
                | Self::RitesMilled { .. }
                | Self::CardsMoved { .. }
                | Self::CardsRevealed { .. }
                | Self::DieRolled { .. }
        )
    }

    /// Whether it comes between turns, once a move has done all that it does.
    pub fn begins_a_turn(&self) -> bool {
        matches!(self, Self::PlayBegan { .. } | Self::CauldronRefilled { .. })
    }

    /// Whether it may be followed by points that tell of hidden cards.
    pub fn handles_hidden_cards(&self) -> bool {
        matches!(self, Self::CardsDrawn { .. } | Self::CardsStolen { .. } | Self::CardActed { .. })
    }

    pub fn hide_pick(&mut self) {
        if let Self::RitePicked { rite, .. } = self {
            *rite = None;
        }
    }
}

/// Keeps events only while somebody listens, so that a simulation builds none.
#[derive(Clone, Default)]
pub(super) struct Journal(Option<Vec<Event>>);

impl Journal {
    pub fn listen(&mut self) {
        self.0 = Some(Vec::new());
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, Vec::len)
    }

    pub fn is_listening(&self) -> bool {
        self.0.is_some()
    }

    pub fn record(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.0 {
            events.push(event());
        }
    }

    /// Stops listening.
    pub fn take(&mut self) -> Vec<Event> {
        self.0.take().unwrap_or_default()
    }
}
