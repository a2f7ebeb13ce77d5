//! Random phrases and sets over the whole grammar, for property tests.

use super::*;
use crate::base::Faults;
use crate::card_game::{Ingredient, Rarity, Rite, Set};
use crate::dice::{Key, Stream};

/// Some need quotes, and some only look as if they did.
const AWKWARD_TYPES: [&str; 10] = [
    "A",
    "Hex",
    "Hand of Glory",
    "First Blood",
    "Mill",
    "Time",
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

    /// Mostly a plain one, as in a real set.
    fn filter(&mut self) -> Filter {
        let bound = self.one_of(&[Bound::AtLeast, Bound::AtMost, Bound::Exactly]);
        let relations = [
            Relation::SharesType,
            Relation::SameName,
            Relation::SameRarity,
            Relation::Named,
            Relation::SeveralTypes,
            Relation::Worth(bound, self.number()),
        ];
        let rarities =
            |by: &mut Self| (0..=by.chance.below(2)).map(|_| by.one_of(&Rarity::ALL)).collect();
        let types = self.maybe(3, |by| by.kinds(1)).unwrap_or_default();
        let rarities: Vec<Rarity> = self.maybe(5, rarities).unwrap_or_default();
        let non = self.chance.below(5) == 0 && types.len() + rarities.len() > 0;
        Filter { non, rarities, types, relation: self.maybe(6, |by| by.one_of(&relations)) }
    }

    fn some_filter(&mut self) -> Filter {
        std::iter::repeat_with(|| self.filter()).find(|filter| !filter.is_empty()).unwrap()
    }

    fn somebody(&mut self) -> Who {
        self.one_of(wordings::PLAYERS).1
    }

    fn who(&mut self) -> Who {
        self.maybe(2, Self::somebody).unwrap_or(Who::You)
    }

    fn cards(&mut self) -> Count {
        use Pile::{Banished, Deck, Discards, Hand, LastTurn, Play, ThisTurn};
        let pile = Group::Pile(
            self.who(),
            self.one_of(&[Hand, Discards, Play, Deck, Banished, ThisTurn, LastTurn]),
        );
        let among = Group::Ritual(self.one_of(wordings::AMONG).1);
        let groups =
            [Group::Ritual(Among::All), among, among, pile, pile, Group::ThisWay, Group::Cauldron];
        let measure = self.maybe(4, |by| by.one_of(wordings::MEASURES).1);
        let cards = Cards {
            measure: measure.unwrap_or(Measure::Number),
            filter: self.filter(),
            group: self.one_of(&groups),
        };
        // That is how "rite of the same name" is read.
        let of_a_name = Filter { relation: Some(Relation::SameName), ..Filter::default() };
        if (&cards.filter, cards.group) == (&of_a_name, Group::Ritual(Among::All)) {
            Count::SameName
        } else {
            Count::Cards(cards)
        }
    }

    fn count(&mut self) -> Count {
        let (who, tally) = (self.who(), self.one_of(wordings::TALLIES).1);
        let others = [
            Count::SameName,
            Count::RitualPoints,
            Count::Players { did: self.chance.below(2) == 0 },
            Count::Pips,
            Count::Table(Tally::Points(who)),
            Count::Table(Tally::Scored(who)),
            Count::Table(Tally::Tokens(who)),
        ];
        let counts =
            [self.cards(), self.cards(), self.cards(), Count::Table(tally), self.one_of(&others)];
        self.one_of(&counts)
    }

    fn simple_test(&mut self) -> Test {
        let (bound, k) =
            (self.one_of(&[Bound::AtLeast, Bound::AtMost, Bound::Exactly]), self.number());
        let one =
            self.one_of(&[Among::This, Among::Previous, Among::Next, Among::First, Among::Last]);
        let condition = match self.chance.below(16) {
            0 => self.one_of(&[Condition::Alone, Condition::First, Condition::Last]),
            1 | 2 => self.one_of(&[Condition::Ahead, Condition::Behind]),
            3 => Condition::WithAll(self.kinds(1)),
            4 => Condition::WithAny(self.kinds(2)),
            5..8 => {
                let group = self.one_of(&[Group::Ritual(one), Group::ThisWay, Group::Ingredient]);
                Condition::Is(Count::of(self.some_filter(), group))
            }
            8 => Condition::More(Box::new([self.count(), self.count()])),
            9 => Condition::Even(self.count()),
            10 => Condition::Has(self.one_of(&[Extreme::Most, Extreme::Fewest]), self.count()),
            _ => Condition::Compare(bound, k - u32::from(bound == Bound::AtMost), self.count()),
        };
        Test { not: self.chance.below(4) == 0, condition }
    }

    fn test(&mut self) -> Test {
        let not = self.chance.below(4) == 0;
        match self.chance.below(10) {
            0 => Test {
                not,
                condition: Condition::All(vec![self.simple_test(), self.simple_test()]),
            },
            1 => Test {
                not,
                condition: Condition::Any(vec![self.simple_test(), self.simple_test()]),
            },
            _ => self.simple_test(),
        }
    }

    fn span(&mut self) -> Span {
        let turns = Span::Turns(self.number());
        self.one_of(&[
            Span::Ritual,
            Span::ThisTurn,
            turns,
            turns,
            Span::Always,
            Span::Hand,
            Span::Cauldron,
        ])
    }

    fn rule(&mut self) -> Verb {
        let (next, on_it) = (self.maybe(2, Self::number), self.chance.below(4) == 0);
        let change = self.one_of(&[Change::More, Change::Less, Change::AnyRarity, Change::Blank]);
        let rules = [
            Rule::Rites { next, filter: self.filter(), change, on_it },
            Rule::Rites { next, filter: self.filter(), change, on_it },
            Rule::Rituals { next, change, on_it },
            Rule::Ban(self.filter()),
            self.one_of(&[Rule::MostRites, Rule::MostRituals, Rule::NeedsFewer, Rule::NeedsMore]),
            self.one_of(wordings::PLAIN_RULES).1,
        ];
        Verb::Rule(self.who(), Box::new(self.one_of(&rules)), self.span())
    }

    fn transfer(&mut self) -> Action {
        use Zone::{
            Banished, Bottom, Deck, Discards, Hand, LookedAt, Play, Revealed, Ritual, Them, This,
            Top,
        };
        let from = self.one_of(&[
            Hand, Hand, Discards, Deck, Top, Top, Bottom, Play, Ritual, This, Them, Them,
        ]);
        let to =
            self.one_of(&[Hand, Discards, Deck, Top, Bottom, Ritual, Banished, Revealed, LookedAt]);
        let [from, to] = [from, to]
            .map(|zone| Spot { zone, is_theirs: zone.is_owned() && self.chance.below(3) == 0 });
        let other = if from.is_theirs || to.is_theirs { self.somebody() } else { Who::You };
        let stays_with_owner = from.zone == Them
            && !to.is_theirs
            && to.zone.is_owned()
            && to.zone != Hand
            && self.chance.below(2) == 0;
        let mut transfer = Transfer {
            filter: Filter::default(),
            pick: Pick::Chosen,
            from,
            to,
            other,
            pronoun: Pronoun::Them,
            stays_with_owner,
        };
        if from.zone == This {
            return Action::new(Verb::Move(Box::new(transfer)), 1);
        }
        if self.chance.below(2) == 0 {
            transfer.filter = self.filter();
            transfer.pick = self.one_of(&[Pick::Chosen, Pick::UpTo, Pick::Random]);
            transfer.pick = if from.zone == Top { Pick::Until } else { transfer.pick };
        }
        Action::new(Verb::Move(Box::new(transfer)), self.maybe(4, |_| ALL).unwrap_or(self.number()))
    }

    fn verb(&mut self) -> Verb {
        let (who, somebody) = (self.who(), self.somebody());
        let verbs = [
            Verb::Gain(Who::You),
            Verb::Gain(Who::You),
            Verb::Gain(who),
            Verb::Lose(who),
            Verb::Steal(somebody),
            Verb::Draw(who),
            Verb::Discard(who),
            Verb::Mill(who),
            Verb::StealCards(somebody),
            Verb::Return(Box::new(self.filter())),
            Verb::Search(Box::new(self.filter())),
            self.one_of(&[Verb::Scry, Verb::Reorder(who), Verb::Roll, Verb::FillHand]),
            self.one_of(&[Verb::Pay, Verb::GainTokens(who), Verb::LoseTokens(who)]),
            self.one_of(&[
                Verb::Swap(somebody),
                Verb::PassRound(Who::Next),
                Verb::PassRound(Who::Previous),
            ]),
            Verb::Cauldron(self.one_of(wordings::STIRS).2),
            Verb::Choose(somebody),
            self.maybe(4, |by| Verb::GainTypes(Gained::Type(by.kind()))).unwrap_or(Verb::Require),
        ];
        match self.chance.below(7) {
            0 => self.rule(),
            1 | 2 => self.one_of(wordings::PLAIN_VERBS).1,
            _ => self.one_of(&verbs),
        }
    }

    fn action(&mut self) -> Action {
        let verb = self.verb();
        let number = if verb.takes_number() { self.number() } else { 1 };
        let plain = self.maybe(5, Self::transfer).unwrap_or(Action::new(verb, number));
        let per = self.maybe(4, Self::count);
        let every = per.as_ref().and_then(|_| self.maybe(5, Self::number)).unwrap_or(1);
        Action { per, every, most: self.maybe(5, Self::number), ..plain }
    }

    fn timing(&mut self) -> Timing {
        let deeds = [
            Deed::Places(self.filter()),
            Deed::Discards(self.filter()),
            Deed::Draws,
            Deed::Casts,
            Deed::Rests,
            Deed::EndsTurn,
        ];
        let (deed, times) = (self.one_of(&deeds), self.maybe(2, Self::number));
        let trigger = Trigger { who: self.who(), deed, times, span: self.span() };
        let here = Trigger {
            who: Who::You,
            deed: Deed::PlacesHere(self.filter()),
            times,
            span: Span::Always,
        };
        let timings = [
            Timing::AfterScoring,
            Timing::NextTurns(self.number()),
            Timing::InTurns(self.number().max(2)),
            Timing::EachTurn,
            self.one_of(&[Timing::Arrival, Timing::Discarded]),
            Timing::When(Box::new(trigger.clone())),
            Timing::When(Box::new(trigger)),
            Timing::When(Box::new(here)),
        ];
        self.maybe(3, |by| by.one_of(&timings)).unwrap_or(Timing::Now)
    }

    pub fn effect(&mut self, bearer: Bearer) -> Effect {
        loop {
            let nothing = Action::new(Verb::Nothing, 1);
            let actors = |by: &mut Self| {
                Box::new(Actors { who: by.somebody(), test: by.maybe(3, Self::test) })
            };
            let mut effect = Effect {
                timing: self.timing(),
                link: self.maybe(5, |by| by.one_of(&[Link::IfDone, Link::Otherwise])),
                actors: self.maybe(6, actors),
                action: self.action(),
                or: self.maybe(3, |by| by.maybe(2, Self::action).unwrap_or(nothing)),
                test: self.maybe(3, Self::test),
            };
            if effect.actions().any(|action| action.verb == Verb::Require) {
                let test = self.maybe(1, Self::test).filter(|_| bearer == Bearer::Rite);
                let Some(test) = test else { continue };
                effect = Effect { test: Some(test), ..Action::new(Verb::Require, 1).into() };
            }
            if effect.misuse(bearer).is_none() {
                return effect;
            }
        }
    }

    /// Up to three effects that can be on one card.
    fn chain(&mut self, bearer: Bearer) -> Vec<Effect> {
        let (length, mut effects) = (self.chance.below(4), Vec::new());
        while effects.len() < length {
            effects.push(self.effect(bearer));
            if !broken_chains(&Vec::from_iter(&effects), bearer).is_empty() {
                effects.pop();
            }
        }
        effects
    }

    pub fn restriction(&mut self) -> Restriction {
        loop {
            let restrictions = [
                Restriction::Only(self.some_filter()),
                Restriction::No(self.some_filter()),
                Restriction::AtMost(self.number()),
                Restriction::If(self.test()),
                Restriction::If(self.test()),
                Restriction::EachRite(self.test()),
                Restriction::InPlace(self.chance.below(4), self.some_filter()),
                Restriction::LeavesAfter(self.number()),
                self.one_of(wordings::PLAIN_RESTRICTIONS).1,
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
            effects: by.chain(Bearer::Rite),
            ..Rite::blank(format!("Rite {at}"), rarity)
        });
        set.ingredients.push(Ingredient {
            bonuses: by.chain(Bearer::Ingredient).into_iter().map(Bonus).collect(),
            restrictions: by.maybe(3, Inventor::restriction).into_iter().collect(),
            ..Ingredient::blank(format!("Ingredient {at}"), rarity)
        });
    }
    set.check("", &mut Faults::default());
    set
}
