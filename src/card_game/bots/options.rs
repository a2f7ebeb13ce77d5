//! Every ritual that a hand could cast, for the greedy bot and for a person's menu.

use crate::card_game::vocabulary::Per;
use crate::card_game::{Effect, Rite, RiteId, Ritual, Sight};

/// Visits each choice of Rites for each Ingredient, with the Rites in a good order.
pub fn each_ritual(sight: &Sight<'_>, mut visit: impl FnMut(Ritual<'_>)) {
    let (set, ahead) = (sight.set, sight.board.is_ahead(sight.seat));
    // A hand that may cast holds at most ten.
    let (mut fitting, mut chosen) = ([RiteId::default(); 10], [RiteId::default(); 10]);
    for on in sight.cauldron {
        let fits = sight.hand.iter().filter(|rite| set[*on].takes(&set[**rite], 1, ahead));
        let fitting = fill(&mut fitting, fits);
        fitting.sort_unstable_by_key(|rite| (lateness(&set[*rite]), *rite));
        for choice in 1..1u32 << fitting.len() {
            let picked = fitting.iter().enumerate().filter(|(at, _)| choice >> at & 1 == 1);
            let rites = fill(&mut chosen, picked.map(|(_, rite)| rite));
            if rites.first().is_some_and(|rite| set[*on].takes(&set[*rite], rites.len(), ahead)) {
                visit(Ritual { set, on: *on, rites });
            }
        }
    }
}

/// A Rite that counts earlier ones goes late; the more it can gain, the later.
pub(super) fn lateness(rite: &Rite) -> (u32, u32) {
    let counts_earlier = rite.effects.iter().filter_map(|effect| match effect {
        Effect::GainPer { each, per: Per::EarlierRite, most } => {
            Some((most.map_or(u32::MAX, |most| most / each), *each))
        }
        _ => None,
    });
    counts_earlier.max().unwrap_or_default()
}

/// Copies `rites` to the front of `space`, which spares the simulation an allocation.
fn fill<'a, 'b>(
    space: &'a mut [RiteId],
    rites: impl Iterator<Item = &'b RiteId>,
) -> &'a mut [RiteId] {
    let count = space.iter_mut().zip(rites).map(|(slot, rite)| *slot = *rite).count();
    space.get_mut(..count).unwrap_or_default()
}
