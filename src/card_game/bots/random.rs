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
    let (set, ahead) = (sight.set, sight.board.is_ahead(sight.seat));
    // Passing is one more choice beside each Rite on each Ingredient. Drawing again until the
    // choice is legal is as fair as listing the legal ones, and quicker.
    let across = sight.cauldron.len().max(1);
    let (on, placed, first) = loop {
        let choice = stream.below(sight.hand.len() * across + 1);
        let (at, on) = (choice / across, sight.cauldron.get(choice % across));
        let (Some(rite), Some(on)) = (sight.hand.get(at), on) else { return Move::Pass };
        if set[*on].takes(&set[*rite], 1, ahead) {
            break (*on, at, *rite);
        }
    };
    let mut rites = vec![first];
    for (at, rite) in sight.hand.iter().enumerate() {
        if at != placed
            && set[on].takes(&set[*rite], rites.len() + 1, ahead)
            && stream.below(2) == 0
        {
            rites.push(*rite);
        }
    }
    Move::Cast { on, rites, target: None }
}
