//! Where a match stands, and how a move given by names is made there.

use super::{IngredientId, Move, Phase, RiteId, Ritual, Scoreboard, Seat, Set, Table};
use crate::base::names::find;
use crate::base::{Remedy, Result};
use serde::{Deserialize, Serialize};

/// A move by name: as it is typed, and, with the names made whole, as it is kept.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Record {
    Pick {
        rite: String,
    },
    Cast {
        on: String,
        rites: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
    },
    Discard {
        rites: Vec<String>,
    },
    Pass {},
    Points {
        player: String,
        points: i64,
    },
    Ritual {
        player: String,
        on: String,
        rites: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<String>,
    },
    Out {
        player: String,
    },
    Finish {},
}

/// Where a match stands.
pub enum Standing<'a> {
    Table(Box<Table<'a>>),
    Pad(Scoreboard<'a>),
}

impl<'a> Standing<'a> {
    pub fn board(&self) -> &Scoreboard<'a> {
        match self {
            Self::Table(table) => &table.board,
            Self::Pad(board) => board,
        }
    }

    pub(super) fn board_mut(&mut self) -> &mut Scoreboard<'a> {
        match self {
            Self::Table(table) => &mut table.board,
            Self::Pad(board) => board,
        }
    }

    pub fn table(&self) -> Option<&Table<'a>> {
        match self {
            Self::Table(table) => Some(table),
            Self::Pad(_) => None,
        }
    }

    /// Whose turn it is, if it is anybody's.
    pub fn turn(&self) -> Option<Seat> {
        self.table().filter(|table| table.phase() != Phase::Over).map(|table| table.turn)
    }

    /// Gives the record back with whole names.
    pub(super) fn apply(&mut self, set: &Set, record: &Record) -> Result<Record> {
        match self {
            Self::Table(table) => {
                let step = read_move(table, record)?;
                table.play(&step)?;
                Ok(write_move(table, &step))
            }
            Self::Pad(board) => mark_pad(board, set, record),
        }
    }
}

impl Scoreboard<'_> {
    pub fn find(&self, typed: &str) -> Result<Seat> {
        find("player", typed, self.seats().map(|seat| (self.name(seat), seat)))
    }
}

impl Set {
    /// The cards of a ritual by name, among all of the set's.
    pub fn find_ritual(&self, on: &str, rites: &[String]) -> Result<(IngredientId, Vec<RiteId>)> {
        let rites = rites.iter().map(|rite| self.find_rite("Rite", rite, self.rite_ids()));
        Ok((
            self.find_ingredient("Ingredient", on, self.ingredient_ids())?,
            rites.collect::<Result<_>>()?,
        ))
    }

    pub fn names(&self, rites: &[RiteId]) -> Vec<String> {
        rites.iter().map(|id| self[*id].name.clone()).collect()
    }
}

fn read_move(table: &Table<'_>, record: &Record) -> Result<Move> {
    let (set, sight) = (table.set, table.sight(table.turn));
    let in_hand = |rites: &[String]| -> Result<Vec<RiteId>> {
        rites
            .iter()
            .map(|rite| set.find_rite("Rite in the hand", rite, sight.hand.iter().copied()))
            .collect()
    };
    // A move at the wrong time is refused for that, not for a name that is not on the table yet.
    let at_this_time = |kind: Move| table.check_timing(&kind);
    Ok(match record {
        Record::Pick { rite } => {
            at_this_time(Move::Pick(RiteId::default()))?;
            Move::Pick(set.find_rite("Rite in the pack", rite, sight.pack.iter().copied())?)
        }
        Record::Cast { on, rites, target } => {
            at_this_time(Move::Pass)?;
            Move::Cast {
                on: set.find_ingredient(
                    "Ingredient in the Cauldron",
                    on,
                    sight.cauldron.iter().copied(),
                )?,
                rites: in_hand(rites)?,
                target: target.as_ref().map(|name| table.board.find(name)).transpose()?,
            }
        }
        Record::Discard { rites } => {
            at_this_time(Move::Discard(Vec::new()))?;
            Move::Discard(in_hand(rites)?)
        }
        Record::Pass {} => Move::Pass,
        _ => refuse!(Illegal, "this match keeps its own score", Remedy::MakeScorePad),
    })
}

pub(super) fn write_move(table: &Table<'_>, step: &Move) -> Record {
    let set = table.set;
    match step {
        Move::Pick(rite) => Record::Pick { rite: set[*rite].name.clone() },
        Move::Cast { on, rites, target } => Record::Cast {
            on: set[*on].name.clone(),
            rites: set.names(rites),
            target: target.map(|seat| table.board.name(seat).to_owned()),
        },
        Move::Discard(rites) => Record::Discard { rites: set.names(rites) },
        Move::Pass => Record::Pass {},
    }
}

fn mark_pad(board: &mut Scoreboard<'_>, set: &Set, record: &Record) -> Result<Record> {
    let playing = |board: &Scoreboard<'_>, typed: &str| -> Result<(Seat, String)> {
        let seat = board.find(typed)?;
        board.may_play(seat)?;
        Ok((seat, board.name(seat).to_owned()))
    };
    Ok(match record {
        Record::Points { player, points } => {
            let (seat, player) = playing(board, player)?;
            board.score(seat, *points);
            Record::Points { player, points: *points }
        }
        Record::Ritual { player, on, rites, target } => {
            let (seat, player) = playing(board, player)?;
            let (on, rites) = set.find_ritual(on, rites)?;
            let target = target.as_ref().map(|name| board.find(name)).transpose()?;
            board.score_ritual(seat, Ritual { set, on, rites: &rites }, target)?;
            let target = target.map(|seat| board.name(seat).to_owned());
            Record::Ritual { player, on: set[on].name.clone(), rites: set.names(&rites), target }
        }
        Record::Out { player } => {
            let (seat, player) = playing(board, player)?;
            board.run_out(seat);
            Record::Out { player }
        }
        Record::Finish {} => {
            board.may_play(board.still_in().next().unwrap_or_default())?;
            board.end_round();
            if board.end.is_none() {
                let why = if board.closing {
                    "the highest score is shared"
                } else {
                    "nobody has reached the target"
                };
                refuse!(Illegal, "there is no winner yet: {why}", "Play another round.");
            }
            Record::Finish {}
        }
        _ => refuse!(Illegal, "a score pad tracks no turns or hands", Remedy::WriteScore),
    })
}
