//! What can happen in a campaign. Scripts read these as JSON and history stores them, so types
//! and keys are only ever added.

use super::game::{Bargain, Ending, Governs, Hand, Phase, RuleId, Split};
use super::{
    Attempt, CardId, Count, CrisisId, DangerRoll, Holder, Name, NoteId, PactId, Passing, PrepId,
    PrepKind, Share, Square, TownId, TownKind,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Event {
    CampaignCreated { name: String },
    CampaignRenamed { from: String, to: String },
    HouseRuleSet { key: String, from: String, to: String },

    PlayerAdded { player: Name },
    PlayerJoined { player: Name, white: u32, red: u32 },
    PlayerRenamed { from: Name, to: Name },
    PlayerRetired { player: Name, was_in_play: bool },
    AttendanceChanged { player: Name, present: bool },
    BecameOther { player: Name },
    BecameHuman { player: Name },

    CardsAdded { holder: Holder, cards: Vec<Square> },
    CardWritten { card: Square, was: String },
    CardsPassed { from: Holder, to: Holder, how: Passing, cards: Vec<Square> },
    CardsAltered { holder: Holder, cards: Vec<Square> },
    AlterationWritten { holder: Holder, card: Square, alteration: String },
    CardsRemoved { holder: Holder, cards: Vec<Square> },
    RosterImported { added: u32, written: u32, skipped: u32 },
    MagicLearned { player: Name, card: Square },

    PoolChanged { from: u32, to: u32, causes: Vec<Share> },
    PoolAdjusted { from: u32, to: u32, why: Option<String> },
    DangerRolled(DangerRoll),
    CrisisOpened { crisis: CrisisId, name: String, dice: u32, at: Option<String> },
    CrisisGrew { crisis: CrisisId, name: String, from: u32, to: u32 },
    CrisisEdited { crisis: CrisisId, name: String, from: u32, to: u32 },
    CrisisResolved { crisis: CrisisId, name: String, dice: u32, by: Vec<Name> },
    CrisisReopened { crisis: CrisisId, name: String, dice: u32 },
    ActionRolled(Box<Attempt>),
    ClaimOpened { crisis: CrisisId, from: Vec<Name> },
    ClaimWaived,
    MonthBegan { month: u32 },
    MonthEnded { month: u32, pool_rolled: bool, game_played: bool },
    TownFell { crisis_dice: u32, human_whites: u32 },
    TownHeld { why: String },

    TownAdded { entry: TownId, kind: TownKind, name: String, hidden: bool },
    TownEdited { entry: TownId, kind: TownKind, name: String, hidden: bool },
    TownRevealed { entry: TownId, kind: TownKind, name: String },
    TownRemoved { entry: TownId, kind: TownKind, name: String, hidden: bool, crisis_dice: u32 },
    PrepAdded { prep: PrepId, kind: PrepKind, text: String },
    PrepEdited { prep: PrepId, kind: PrepKind, text: String },
    PrepRemoved { prep: PrepId, kind: PrepKind, text: String },
    PrepUsed { prep: PrepId, kind: PrepKind },

    PactMade { pact: PactId, text: String, between: Vec<Holder>, #[serde(default)] secret: bool },
    PactEdited { pact: PactId, text: String, between: Vec<Holder>, secret: bool },
    PactSettled { pact: PactId, text: String },
    /// Release 1 gave a note no number.
    NoteAdded { note: Option<NoteId>, text: String, secret: bool },
    NoteEdited { note: NoteId, text: String, secret: bool },
    NoteRemoved { note: NoteId, text: String, secret: bool },

    GameStarted { order: Vec<Name>, red: Vec<CardId> },
    PhaseBegan { phase: Phase },
    SatOut { player: Name },
    AntePaid { player: Name, cards: Vec<Square> },
    BidMade { player: Holder, cards: Vec<Square>, raise: Vec<Square>, standing: Count },
    /// A bid of every card was more than was owed, and was no raise.
    Overpaid { player: Holder, owed: Count },
    WentAllIn { player: Holder },
    Folded { player: Name },
    RuleProposed { rule: RuleId, by: Name, text: String, governs: Vec<Governs> },
    RuleDecided { rule: RuleId, text: String, passed: bool, votes: Option<(u32, u32)> },
    RuleStruck { rule: RuleId, text: String },
    RulesLapsed { rules: Vec<RuleId> },
    HandsDealt { each: Option<u32>, hands: Vec<Hand> },
    NoWinRule,
    BargainStruck(Bargain),
    GameOver { winner: Holder, ending: Ending, pot: Count, splits: Vec<Split> },
    GameAbandoned { pot: Vec<Square> },
}

impl Event {
    /// Whether dice were rolled or the tool's deck shuffled, past which a preview cannot see.
    pub fn is_chance(&self) -> bool {
        matches!(
            self,
            Self::DangerRolled(_) | Self::ActionRolled(_) | Self::HandsDealt { each: Some(_), .. }
        )
    }
}
