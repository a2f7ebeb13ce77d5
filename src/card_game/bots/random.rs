//! The bot that makes any legal move: the floor against which a set's skill is measured.

use crate::card_game::{Move, Sight};
use crate::dice::Stream;

pub fn choose(sight: &Sight<'_>, stream: &mut Stream) -> Move {
    if let Some(rite) = (!sight.pack.is_empty()).then(|| stream.choose(sight.pack)).flatten() {
        return Move::Pick(*rite);
    }
    if sight.must_discard() > 0 {
        return Move::Discard(stream.choose(sight.hand).copied().into_iter().collect());
    }
    // Passing is one more choice beside each Rite that could be placed.
    let choice = stream.below(sight.castable().count() + 1);
    let Some((on, first)) = sight.castable().nth(choice) else { return Move::Pass };
    let (set, ahead) = (sight.set, sight.board.is_ahead(sight.seat));
    let placed = sight.hand.iter().position(|rite| *rite == first);
    let mut rites = vec![first];
    for (at, rite) in sight.hand.iter().enumerate() {
        if Some(at) != placed
            && set[on].takes(&set[*rite], rites.len() + 1, ahead)
            && stream.below(2) == 0
        {
            rites.push(*rite);
        }
    }
    Move::Cast { on, rites, target: None }
}
