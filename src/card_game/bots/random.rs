//! The bot that makes any legal move: the floor against which a set's skill is measured.

use crate::card_game::{Move, Sight};
use crate::dice::Stream;

pub fn choose(sight: &Sight<'_>, stream: &mut Stream) -> Move {
    if let Some(choice) = sight.choice() {
        let mut places: Vec<usize> = (0..choice.options.len()).collect();
        stream.shuffle(&mut places);
        places.truncate(choice.least + stream.below(choice.most - choice.least + 1));
        return Move::Choose(places);
    }
    if let Some(rite) = (!sight.pack.is_empty()).then(|| stream.choose(sight.pack)).flatten() {
        return Move::Pick(*rite);
    }
    if sight.must_discard() > 0 {
        return Move::Discard(stream.choose(sight.hand).copied().into_iter().collect());
    }
    // Stopping is one more choice beside each Rite on each Ingredient. Drawing again until the
    // choice is legal is as fair as listing the legal ones, and quicker.
    let open = sight.ritual().map(|open| open.on);
    let across = if open.is_some() { 1 } else { sight.cauldron.len() };
    loop {
        let choice = stream.below(sight.hand.len() * across + 1) as u32;
        let (in_hand, in_cauldron) = (choice / across.max(1) as u32, choice % across.max(1) as u32);
        let on = open.or(sight.cauldron.get(in_cauldron as usize).map(|waiting| waiting.id));
        match (sight.hand.get(in_hand as usize).zip(on), open) {
            (Some((rite, on)), _) if sight.obstacle(on, *rite).is_none() => {
                return Move::Place { on, rite: *rite, target: None };
            }
            (None, None) => return Move::Pass,
            (None, Some(on)) if sight.may_cast() => {
                return Move::Cast { on, rites: Vec::new(), target: None };
            }
            _ => {}
        }
    }
}
