//! Random phrases and sets over the whole grammar, for property tests.

use super::*;
use crate::base::Faults;
use crate::card_game::{Ingredient, Rarity, Rite, Set};
use crate::dice::{Key, Stream};

/// Some need quotes, and some only look as if they did.
const AWKWARD_TYPES: [&str; 9] = [
    "A",
    "Hex",
    "Hand of Glory",
    "First Blood",
    "Mill",
    "Salt and Iron",
    "a",
    "7",
    "St. \"Elmo\".",
];

/// How many cases to try. `COVEN_CASES` raises it, for a long run.
pub fn cases(usual: u64) -> u64 {
    std::env::var("COVEN_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

pub struct Inventor {
    chance: Stream,
    types: &'static [&'static str],
    highest: usize,
}

impl Inventor {
    /// With every kind of type and number.
    pub fn of_phrases(seed: u64) -> Self {
        Self { chance: Key::new("phrases").stream(seed), types: &AWKWARD_TYPES, highest: 999 }
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        self.chance.choose(items).unwrap().clone()
    }

    fn maybe<T>(&mut self, one_in: usize, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.chance.below(one_in) == 0).then(|| make(self))
    }

    fn number(&mut self) -> u32 {
        let highest = self.one_of(&[1, 2, 3, 3, self.highest]);
        1 + self.chance.below(highest) as u32
    }

    fn kind(&mut self) -> Type {
        self.one_of(self.types).to_owned().into()
    }

    fn kinds(&mut self, least: usize) -> Vec<Type> {
        (0..least + self.chance.below(3)).map(|_| self.kind()).collect()
    }

    fn count(&mut self) -> Count {
        let among = self.one_of(&[Among::All, Among::Other, Among::Earlier, Among::Later]);
        let (pile, kind) =
            (self.one_of(&[Pile::Hand, Pile::Discards, Pile::Play]), self.maybe(2, Self::kind));
        let tally = self.one_of(&[
            Tally::Deck,
            Tally::EarlierRituals,
            Tally::RoundsWaited,
            Tally::Rounds,
            Tally::Ingredients,
            Tally::Opponents,
            Tally::Points,
            Tally::PointsBehind,
        ]);
        self.one_of(&[
            Count::Rites(among, kind.clone()),
            Count::Rites(among, None),
            Count::DifferentTypes,
            Count::SameName,
            Count::Table(Tally::Cards(pile, kind)),
            Count::Table(tally),
        ])
    }

    fn test(&mut self) -> Test {
        let (bound, k) =
            (self.one_of(&[Bound::AtLeast, Bound::AtMost, Bound::Exactly]), self.number());
        let compare =
            Condition::Compare(bound, k - u32::from(bound == Bound::AtMost), self.count());
        let conditions = [
            Condition::Alone,
            Condition::First,
            Condition::Last,
            Condition::WithAll(self.kinds(1)),
            Condition::WithAny(self.kinds(2)),
            compare.clone(),
            compare.clone(),
            compare,
            Condition::Ahead,
            Condition::Behind,
        ];
        Test { not: self.chance.below(4) == 0, condition: self.one_of(&conditions) }
    }

    fn action(&mut self) -> Action {
        let victim = self.one_of(&[Who::Opponent, Who::Leader, Who::EachOpponent]);
        let who = self.one_of(&[Who::You, Who::You, victim, victim, Who::EachPlayer]);
        let verbs = [
            Verb::Gain(Who::You),
            Verb::Gain(who),
            Verb::Lose(who),
            Verb::Steal(victim),
            Verb::Double(self.one_of(&[Doubled::First, Doubled::Previous, Doubled::Earlier])),
            Verb::Draw(who),
            Verb::Discard(who),
            Verb::Mill(who),
            Verb::StealCards(victim),
            Verb::Return(self.maybe(2, Self::kind)),
            Verb::Search(self.maybe(2, Self::kind)),
            Verb::Scry,
            Verb::Replace,
            Verb::NextIgnoresRarity,
            Verb::IgnoresRarity,
            Verb::Copy,
            Verb::ExtraTurn,
        ];
        let verb = self.one_of(&verbs);
        let number = if verb.takes_number() { self.number() } else { 1 };
        Action { verb, number, per: self.maybe(3, Self::count), most: self.maybe(4, Self::number) }
    }

    pub fn effect(&mut self, bearer: Bearer) -> Effect {
        loop {
            let effect = Effect {
                timing: self.one_of(&[
                    Timing::Now,
                    Timing::Now,
                    Timing::Now,
                    Timing::Now,
                    Timing::NextTurn,
                    Timing::EachTurn,
                ]),
                action: self.action(),
                or: self.maybe(5, Self::action),
                test: self.maybe(3, Self::test),
            };
            if effect.misuse(bearer).is_none() {
                return effect;
            }
        }
    }

    pub fn restriction(&mut self) -> Restriction {
        loop {
            let restrictions = [
                Restriction::Only(self.kinds(1)),
                Restriction::No(self.kinds(1)),
                Restriction::AtMost(self.number()),
                Restriction::If(self.test()),
                Restriction::If(self.test()),
            ];
            if let restriction = self.one_of(&restrictions)
                && restriction.misuse().is_none()
            {
                return restriction;
            }
        }
    }
}

/// Four Rites of each rarity, and Ingredients enough for sixteen.
pub fn random_set(seed: u64) -> Set {
    let mut by =
        Inventor { chance: Key::new("sets").stream(seed), types: &["A", "B", "C"], highest: 9 };
    let mut set = Set::default();
    for (at, rarity) in Rarity::ALL.into_iter().cycle().take(16).enumerate() {
        set.rites.push(Rite {
            types: by.kinds(0),
            points: by.chance.below(3) as u32,
            effects: (0..by.chance.below(3)).map(|_| by.effect(Bearer::Rite)).collect(),
            ..Rite::blank(format!("Rite {at}"), rarity)
        });
        set.ingredients.push(Ingredient {
            bonuses: (0..by.chance.below(3))
                .map(|_| Bonus(by.effect(Bearer::Ingredient)))
                .collect(),
            restrictions: by.maybe(3, Inventor::restriction).into_iter().collect(),
            ..Ingredient::blank(format!("Ingredient {at}"), rarity)
        });
    }
    set.check("", &mut Faults::default());
    set
}
