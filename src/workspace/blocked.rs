//! An amendment that a later step is in the way of, and the way round it.

use super::sequels::{last_to_drop, moves_of, sequels_of};
use crate::base::text::shortened;
use crate::base::{Code, Error, Remedy};
use crate::campaign::{Campaign, Move};
use crate::store::Logged;

type Step = Logged<Campaign>;

pub(super) const CORRECT_THE_PRESENT: &str = "Nothing was changed. The present can still be \
    corrected: a player renamed, a card given back, the pool adjusted, a crisis edited, closed or \
    reopened.";

/// The most steps after an amended one that are likely to belong with it, as bids do with an ante.
const MOST_TOGETHER: u32 = 4;

/// Of a longer command, the reason and the advice would be pushed off a screen.
const LONGEST_TITLE: usize = 48;

pub(super) struct Blocked<'a> {
    pub amended: u32,
    /// Nothing is to be done in its place.
    pub drops: bool,
    pub later: &'a [Step],
}

impl Blocked<'_> {
    pub fn by(&self, step: &Step, cause: &Error) -> Error {
        let (first, number) = (self.amended, step.number);
        let error = cannot_replay(step, &cause.message);
        // If something is left pending, it is the steps before this one that should have settled it.
        let at_fault = number.saturating_sub((cause.code == Code::Pending).into());
        if let Some(last) = self.belongs_with(at_fault) {
            // A drop helps only if it takes the step that is in the way.
            return error.with([match self.drops && last >= number {
                true => Remedy::Drop { first, last },
                false => Remedy::AmendTogether { first, last },
            }]);
        }
        let may_go = at_fault == number && moves_of(step).any(is_a_scene);
        let drop = Remedy::Drop { first: number, last: last_to_drop(step, self.later) };
        let advice = format!(
            "Nothing was changed. First amend step {number} so that it fits; then amend step \
             {first} again."
        );
        error.with_hint(advice).with(may_go.then_some(drop))
    }

    /// If step `number` is likely to belong with the amended one, the last of all that do.
    fn belongs_with(&self, number: u32) -> Option<u32> {
        let first = self.amended;
        let last_sequel = sequels_of(first, self.later).last().map_or(first, |it| it.number);
        let mut between = self.later.iter().take_while(|it| it.number <= number).flat_map(moves_of);
        let is_near = number.saturating_sub(first) <= MOST_TOGETHER && !between.any(is_a_scene);
        (number <= last_sequel || is_near).then_some(number.max(last_sequel))
    }
}

fn is_a_scene(chosen: &Move) -> bool {
    matches!(chosen, Move::Act { .. })
}

pub(super) fn cannot_replay(step: &Step, why: &str) -> Error {
    let (number, title) = (step.number, shortened(step.title(), LONGEST_TITLE));
    error!(
        CannotReplay,
        "step {number} ({title}) cannot be played again: {why}", "{CORRECT_THE_PRESENT}"
    )
}
