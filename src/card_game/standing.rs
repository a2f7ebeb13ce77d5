//! Where a match stands.

use super::{Phase, Record, Scoreboard, Seat, Set, Table};
use crate::base::Result;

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

    /// Who is to move, if anybody is.
    pub fn turn(&self) -> Option<Seat> {
        self.table().filter(|table| table.phase() != Phase::Over).map(|table| table.mover())
    }

    /// Gives the record back with whole names. A refusal may leave a move half made.
    pub(super) fn apply(&mut self, set: &Set, record: &Record) -> Result<Record> {
        match self {
            Self::Table(table) => {
                let step = record.to_move(table)?;
                let whole = Record::of(table, &step);
                table.play(&step).map(|()| whole)
            }
            Self::Pad(board) => board.mark(set, record),
        }
    }
}
