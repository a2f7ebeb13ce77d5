//! An amendment that a later step is in the way of, and the way round it.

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
        let (first, number, error) =
            (self.amended, step.number, cannot_replay(step, &cause.message));
        let its_end = sequels_of(number, self.later).last().map_or(number, |it| it.number);
        // If something is left pending, it is the steps before this one that should have settled it.
        let last = if cause.code == Code::Pending { number.saturating_sub(1) } else { its_end };
        let mut between = self.later.iter().take_while(|it| it.number <= last).flat_map(chosen);
        let has_another_scene = between.any(|it| matches!(it, Move::Act { .. }));
        if has_another_scene || last.saturating_sub(first) > MOST_TOGETHER {
            let advice = format!(
                "Nothing was changed. First amend step {number} so that it fits, or drop it; then \
                 amend step {first} again."
            );
            return error.with_hint(advice).with([Remedy::Drop { first: number, last: its_end }]);
        }
        error.with([match self.drops && first < last {
            true => Remedy::Drop { first, last },
            false => Remedy::AmendTogether { first, last },
        }])
    }
}

pub(super) fn cannot_replay(step: &Step, why: &str) -> Error {
    let (number, title) = (step.number, shortened(step.title(), LONGEST_TITLE));
    error!(
        CannotReplay,
        "step {number} ({title}) cannot be played again: {why}", "{CORRECT_THE_PRESENT}"
    )
}

/// Of `steps`, those that settle what step `number` left open, with any notes between them.
pub fn sequels_of(number: u32, steps: &[Step]) -> Vec<&Step> {
    let later = steps.iter().filter(|it| it.number > number);
    let later = later.filter(|it| it.stands() && it.change.amends.is_none());
    let mut sequels = Vec::from_iter(later.take_while(|it| chosen(it).all(Move::may_follow)));
    while sequels.pop_if(|last| chosen(last).all(Move::is_a_note)).is_some() {}
    sequels
}

pub fn chosen(step: &Step) -> impl Iterator<Item = &Move> {
    step.change.moves.iter().map(|made| &made.chosen)
}
