//! What followed from a step that is being amended: its claim, or the crises of its sixes.

use crate::base::{Next, Result};
use crate::campaign::{Campaign, Made, Move, Pending, RealDice};
use crate::store::Logged;
use crate::workspace::{Past, moves_of, preview, sequels_of};
use std::collections::VecDeque;

pub(super) struct Sequels {
    /// The number of the last step that has any.
    pub last: u32,
    /// Those that an earlier amendment made part of the step itself.
    pub within: Vec<Move>,
    pub settling: VecDeque<Move>,
    /// Those made in between, which are kept.
    pub notes: Vec<Move>,
    /// As it stood before the step, but with their numbers free to be used again.
    pub town: Campaign,
    /// Something was still pending after them, so it may be now.
    left_it_open: bool,
}

impl Sequels {
    pub fn of(step: &Logged<Campaign>, past: Past<Campaign>) -> Result<Self> {
        let log = past.log(usize::MAX);
        let later = sequels_of(step.number, &log);
        let last = later.last().unwrap_or(&step).number;
        let town = past.rewind(step.number..=last)?.1.state().clone();

        let together = || [step].into_iter().chain(later.iter().copied());
        let mut made = together().flat_map(|step| &step.change.moves);
        let then =
            made.try_fold(town.clone(), |town, made| town.replay(made).map(|it| it.campaign));
        let (notes, settling): (Vec<&Move>, Vec<&Move>) =
            together().flat_map(moves_of).skip(1).partition(|it| it.is_a_note());
        Ok(Self {
            last,
            within: moves_of(step).skip(1).cloned().collect(),
            settling: settling.into_iter().cloned().collect(),
            notes: notes.into_iter().cloned().collect(),
            town,
            left_it_open: then.is_ok_and(|town| unsettled(&town).is_some()),
        })
    }

    /// Whether a claim or a crisis can be reached only through the step's own form.
    pub fn has_some_within(&self) -> bool {
        !self.within.iter().all(Move::is_a_note)
    }

    pub fn still_follow(&self, moves: &[Move]) -> bool {
        let all: Vec<Move> = moves.iter().chain(&self.settling).cloned().collect();
        let is_settled = |(end, _): (Campaign, _)| self.left_it_open || unsettled(&end).is_none();
        preview(&self.town, &all).is_ok_and(is_settled)
    }
}

/// The step's move, if the rest are its sequels. An action keeps the result that the table saw.
pub(super) fn main_move(step: &Logged<Campaign>) -> Option<Move> {
    let is_one_thing = step.stands() && moves_of(step).skip(1).all(Move::may_follow);
    Some(match step.change.moves.first().filter(|_| is_one_thing)? {
        Made { chosen: Move::Act { action, result: None }, seen } => {
            let result = seen.action.as_ref().map(|(outcome, _)| RealDice::Outcome(*outcome));
            Move::Act { action: action.clone(), result }
        }
        Made { chosen, .. } => chosen.clone(),
    })
}

/// What a claim or sixes that are pending call for.
pub(super) fn unsettled(town: &Campaign) -> Option<Next> {
    town.pending().filter(|pending| *pending != Pending::Game && !town.is_over())?;
    town.open_moves().into_iter().next()
}
