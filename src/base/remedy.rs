//! What to do about a refusal, or next. The rules say which; the shell words each as a command,
//! and a screen as a key or a question.

/// Which of the two stored things is meant.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stored {
    Campaign,
    Match,
}

/// A move of the month that is open now, with whose it is.
#[derive(Debug, Clone, PartialEq)]
pub enum Next {
    AddPlayer,
    AddCards,
    Start,
    MakePact,
    StartGame {
        from_the_drawer: bool,
    },
    RollDanger,
    AddCrisis,
    PlaceDice,
    /// An action, while no crisis is open.
    TryTask,
    FaceCrisis,
    Claim,
    Waive,
    Learn,
    EndMonth,
    Ante(String),
    Bid(String),
    /// A bid of nothing, by somebody who owes nothing.
    Stay(String),
    GoAllIn(String),
    Fold(String),
    Propose(String),
    Vote(u32),
    Deal,
    Bargain,
    EndNegotiation,
    NameWinner,
    RecordGame,
    AbandonGame,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Remedy {
    Next(Next),

    // Looking at a campaign.
    SeeCards,
    SeePlayers,
    SeeCrises,
    SeePacts,
    SeeGame,
    SeeTown,
    SeePrep,
    SeeNotes,
    ReadStory,
    ReadBrief,
    ReadEpilogue,
    AskForIdeas,

    // What a move lacks.
    GiveResult {
        dice: u32,
        against: u32,
    },
    GiveSixes {
        dice: u32,
    },
    GiveDice,
    BreakTie,
    AddHelper,
    AddBonus,
    Raise,
    DealToOthers,
    NameOwner,

    // Corrections.
    MarkPresent(String),
    GiveCards {
        to: String,
    },
    FillHand {
        player: String,
        lacking: u32,
    },
    EditCard,
    RemoveCards,
    AddPlace,
    Prepare,
    SayHowAltered(u32),
    /// Of that kind.
    KeepIdea {
        kind: String,
        player: Option<String>,
    },
    UsePrepared(u32),
    GrowCrisis(u32),
    CloseCrisis(u32),
    SetHouseRule(Stored),

    // Files and their history.
    Make(Stored),
    /// A campaign's command was given where there are only matches.
    SayMatch,
    Choose(Stored),
    Undo(Stored, usize),
    Redo(Stored, usize),
    SeeLog(Stored),
    Check(Stored),
    Drop {
        first: u32,
        last: u32,
    },
    AmendTogether {
        first: u32,
        last: u32,
    },
    Recover(Stored),
    /// Say which column of a table holds this field.
    NameColumn(&'static str),
    /// Say what these values in a column of rarities mean.
    NameRarities(Vec<String>),
    NameEncoding,
    ChooseSheets,

    // The card game.
    SeeMatch,
    PickRite,
    PlaceRite,
    CastRitual,
    CastOpenRitual,
    MakeChoice,
    Discard,
    Pass,
    MakeScorePad,
    MakeNextScorePad,
    /// With these house rules, each `KEY=VALUE`.
    MakeMatchUnder(Vec<String>),
    UndoLastMark,
    UseScorePad(String),
    WriteScore,
    OpenMatchScreen,
    FinishRound,
    /// Take up the house rule that plays out the last round.
    PlayOutRound,
    ChooseSet,
    JudgeSet,
}

impl From<Next> for Remedy {
    fn from(next: Next) -> Self {
        Self::Next(next)
    }
}
