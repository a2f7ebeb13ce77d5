//! Numbers with which a card can be played, but says nonsense.

use super::{ALL, Bound, Condition, Count, Effect, Pick, Verb, Zone};

/// What is wrong with a card that has these `effects`, in words that follow its name.
pub fn senseless_numbers(effects: &[&Effect]) -> Option<&'static str> {
    let mut from_each = (0..effects.len()).filter_map(|at| effects.get(at..)?.split_first());
    from_each.find_map(|(Effect { action, .. }, later)| match &action.verb {
        _ if action.per.is_some() => None,
        Verb::Roll => {
            let until_the_next = later.iter().take_while(|it| it.action.verb != Verb::Roll);
            let mut conditions = until_the_next.flat_map(|it| it.conditions());
            conditions
                .any(|it| wants_more_pips(it, action.number))
                .then_some("asks for more pips than its roll can give")
        }
        Verb::Move(shown) if matches!(shown.to.zone, Zone::LookedAt | Zone::Revealed) => {
            let is_counted = shown.pick != Pick::Until && action.number != ALL;
            (is_counted && later.first().is_some_and(|it| takes_all_of(it, action.number)))
                .then_some("chooses as many cards as it looks at, so there is no choice")
        }
        _ => None,
    })
}

fn wants_more_pips(condition: &Condition, sides: u32) -> bool {
    matches!(condition, Condition::Compare(Bound::AtLeast | Bound::Exactly, pips, Count::Pips)
        if *pips > sides)
}

fn takes_all_of(Effect { action, or, .. }: &Effect, shown: u32) -> bool {
    let takes_any = action.verb.transfer().is_some_and(|it| {
        it.from.zone == Zone::Them && it.pick == Pick::Chosen && it.filter == Default::default()
    });
    takes_any && or.is_none() && action.number != ALL && action.number >= shown
}
