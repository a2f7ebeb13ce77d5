//! What an effect can count, and the conditions that it can hang on.

use super::{Type, Who};
use crate::card_game::Rarity;

/// Which cards are meant. An empty list asks nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Filter {
    /// The rarities and types are those that a card must not have.
    pub non: bool,
    pub rarities: Vec<Rarity>,
    pub types: Vec<Type>,
    pub relation: Option<Relation>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Relation {
    /// With the Rite that bears the effect.
    SharesType,
    SameName,
    SameRarity,
    /// Of the type or rarity that the card had its caster name.
    Named,
    SeveralTypes,
    /// In printed points.
    Worth(Bound, u32),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Count {
    Cards(Cards),
    SameName,
    /// What the ritual has scored up to this card.
    RitualPoints,
    /// Who did what an earlier effect offered, or who did not.
    Players {
        did: bool,
    },
    Pips,
    Table(Tally),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Cards {
    pub measure: Measure,
    pub filter: Filter,
    pub group: Group,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    Number,
    Types,
    Rarities,
    Points,
    HighestPoints,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Group {
    Ritual(Among),
    /// The cards that the card last moved or showed, or that set off its trigger.
    ThisWay,
    Pile(Who, Pile),
    Ingredient,
    Cauldron,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Among {
    All,
    Other,
    Earlier,
    Later,
    This,
    Previous,
    Next,
    First,
    Last,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pile {
    Hand,
    Discards,
    /// The cards that lie in front of a player.
    Play,
    Deck,
    Banished,
    /// The Rites that they have placed.
    ThisTurn,
    LastTurn,
}

/// A count of something other than cards.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tally {
    EarlierRituals,
    RoundsWaited,
    EarlierUses,
    TurnsInPlay,
    Rounds,
    Opponents,
    OpponentsAhead,
    OpponentsBehind,
    PointsBehind,
    Points(Who),
    /// In their present or latest turn.
    Scored(Who),
    Tokens(Who),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Test {
    pub not: bool,
    pub condition: Condition,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Condition {
    Alone,
    First,
    Last,
    WithAll(Vec<Type>),
    /// Of two types or more.
    WithAny(Vec<Type>),
    Compare(Bound, u32, Count),
    /// One of these cards fits their filter.
    Is(Count),
    More(Box<[Count; 2]>),
    Even(Count),
    /// Than every opponent.
    Has(Extreme, Count),
    Ahead,
    Behind,
    /// Each of two or more simple tests, or any of them.
    All(Vec<Test>),
    Any(Vec<Test>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bound {
    AtLeast,
    AtMost,
    Exactly,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Extreme {
    Most,
    Fewest,
}

impl Bound {
    #[inline]
    pub fn holds(self, count: u32, bound: u32) -> bool {
        match self {
            Self::AtLeast => count >= bound,
            Self::AtMost => count <= bound,
            Self::Exactly => count == bound,
        }
    }
}

impl Filter {
    pub fn of(types: impl IntoIterator<Item = Type>) -> Self {
        Self { types: types.into_iter().collect(), ..Self::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.types.is_empty() && self.is_only_types()
    }

    #[inline]
    pub fn is_only_types(&self) -> bool {
        !self.non && self.rarities.is_empty() && self.relation.is_none()
    }

    /// Whether it can be told from a card alone.
    #[inline]
    pub fn stands_alone(&self) -> bool {
        matches!(self.relation, None | Some(Relation::SeveralTypes | Relation::Worth(..)))
    }
}

impl Among {
    pub fn is_one(self) -> bool {
        !matches!(self, Self::All | Self::Other | Self::Earlier | Self::Later)
    }
}

impl Cards {
    /// Whether it asks no more than how many cards there are.
    #[inline]
    pub fn is_size(&self) -> bool {
        self.measure == Measure::Number && self.filter.is_empty()
    }
}

impl Count {
    pub fn of(filter: Filter, group: Group) -> Self {
        Self::Cards(Cards { measure: Measure::Number, filter, group })
    }

    pub fn all_rites() -> Self {
        Self::of(Filter::default(), Group::Ritual(Among::All))
    }

    pub fn cards(&self) -> Option<&Cards> {
        if let Self::Cards(cards) = self { Some(cards) } else { None }
    }

    pub fn group(&self) -> Option<Group> {
        self.cards().map(|cards| cards.group)
    }

    pub fn filter(&self) -> Option<&Filter> {
        self.cards().map(|cards| &cards.filter)
    }

    pub fn looks_back(&self) -> bool {
        matches!(self, Self::Players { .. } | Self::Pips)
            || self.group() == Some(Group::ThisWay)
            || self.filter().is_some_and(|filter| filter.relation == Some(Relation::Named))
    }

    pub fn is_about_the_ritual(&self) -> bool {
        matches!(self, Self::SameName | Self::Cards(Cards { group: Group::Ritual(_), .. }))
    }
}

impl From<Condition> for Test {
    fn from(condition: Condition) -> Self {
        Self { not: false, condition }
    }
}

impl Test {
    /// The simple conditions that it is made of.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let parts = match &self.condition {
            Condition::All(parts) | Condition::Any(parts) => parts.as_slice(),
            _ => std::slice::from_ref(self),
        };
        parts.iter().map(|part| &part.condition)
    }

    #[inline]
    pub fn is_about_the_ritual(&self) -> bool {
        self.conditions().any(Condition::is_about_the_ritual)
    }
}

impl Condition {
    pub fn counts(&self) -> &[Count] {
        match self {
            Self::Compare(_, _, count)
            | Self::Is(count)
            | Self::Even(count)
            | Self::Has(_, count) => std::slice::from_ref(count),
            Self::More(counts) => counts.as_slice(),
            _ => &[],
        }
    }

    /// The types that the other Rites must have.
    pub(super) fn with(&self) -> &[Type] {
        match self {
            Self::WithAll(kinds) | Self::WithAny(kinds) => kinds,
            _ => &[],
        }
    }

    pub fn is_about_the_ritual(&self) -> bool {
        matches!(self, Self::Alone | Self::First | Self::Last | Self::WithAll(_) | Self::WithAny(_))
            || self.counts().iter().any(Count::is_about_the_ritual)
    }
}
