//! The numbers in a phrase, which are all that tuning may change.

use super::{ALL, Action, Condition, Effect, Restriction, Test};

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
