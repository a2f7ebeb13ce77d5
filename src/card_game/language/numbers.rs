//! The numbers in a phrase, which are all that tuning may change.

use super::{ALL, Action, Bound, Condition, Count, Effect, Pick, Restriction, Test, Verb, Zone};

impl Action {
    fn numbers(&mut self) -> impl Iterator<Item = &mut u32> {
        let is_all = self.number == ALL && self.verb.transfer().is_some();
        let has_number = self.verb.takes_number() && !is_all;
        has_number.then_some(&mut self.number).into_iter().chain(&mut self.most)
    }
}

impl Test {
    fn number(&mut self) -> Option<&mut u32> {
        match &mut self.condition {
            Condition::Compare(_, k, _) => Some(k),
            _ => None,
        }
    }
}

impl Effect {
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut u32> {
        let or = self.or.iter_mut().flat_map(Action::numbers);
        self.action.numbers().chain(or).chain(self.test.as_mut().and_then(Test::number))
    }
}

impl Restriction {
    pub fn number(&mut self) -> Option<&mut u32> {
        match self {
            Self::AtMost(number) | Self::LeavesAfter(number) => Some(number),
            Self::If(test) | Self::EachRite(test) => test.number(),
            _ => None,
        }
    }
}

/// What can be played of a card's `effects`, but only as nonsense, for the numbers that they have.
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
            (is_counted && later.first().is_some_and(|it| takes_all_of(&it.action, action.number)))
                .then_some("chooses as many cards as it looks at, so there is no choice")
        }
        _ => None,
    })
}

fn wants_more_pips(condition: &Condition, sides: u32) -> bool {
    matches!(condition, Condition::Compare(Bound::AtLeast | Bound::Exactly, pips, Count::Pips)
        if *pips > sides)
}

fn takes_all_of(action: &Action, shown: u32) -> bool {
    let takes_any = action.verb.transfer().is_some_and(|it| {
        it.from.zone == Zone::Them && it.pick == Pick::Chosen && it.filter == Default::default()
    });
    takes_any && action.number != ALL && action.number >= shown
}
