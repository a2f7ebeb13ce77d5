//! What an effect can do, and to whom.

use super::{Count, Filter, HIGHEST, Type};

/// The number that stands for "all" the cards of a pile.
pub const ALL: u32 = HIGHEST;

#[derive(Debug, Clone, PartialEq)]
pub struct Action {
    pub verb: Verb,
    /// 1 for a verb that takes no number.
    pub number: u32,
    pub per: Option<Count>,
    /// So many of that count make one.
    pub every: u32,
    pub most: Option<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Verb {
    Gain(Who),
    Lose(Who),
    Steal(Who),
    Double(Doubled),
    /// From the score, at once.
    Pay,
    GainTokens(Who),
    LoseTokens(Who),
    Draw(Who),
    /// Until the hand has so many.
    FillHand,
    Discard(Who),
    Mill(Who),
    StealCards(Who),
    Return(Box<Filter>),
    Search(Box<Filter>),
    Scry,
    /// The top of that player's deck.
    Reorder(Who),
    Move(Box<Transfer>),
    Swap(Who),
    /// Everybody gives cards at once, to the next player or the previous one.
    PassRound(Who),
    Cauldron(Stir),
    KeepIngredient,
    CloseRitual,
    NextIgnoresRarity,
    IgnoresRarity,
    /// The Rite is placed only if the effect's test passes.
    Require,
    Copy,
    /// Of the card that was last handled.
    CopyText,
    /// The text of the Rite that is being placed.
    Cancel,
    GainTypes(Gained),
    Choose(Who),
    Name(Nameable),
    Roll,
    Rule(Who, Box<Rule>, Span),
    ExtraTurn,
    Win,
    Forfeit,
    Nothing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Who {
    You,
    Opponent,
    /// The opponent with most points.
    Leader,
    EachOpponent,
    EachPlayer,
    OpponentAhead,
    EachOpponentAhead,
    Next,
    Previous,
    Highest,
    Lowest,
    Anyone,
    /// Whom the card last chose, or who set off its trigger.
    That,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Doubled {
    First,
    Previous,
    Earlier,
    Highest,
    Next,
    Bonus,
    Whole,
}

/// What is done with Ingredients.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stir {
    Replace,
    ReplaceUpTo,
    Add,
    Remove,
    Lock,
    Reserve,
    Choose,
    Reveal,
    Mill,
    Reorder,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Gained {
    Every,
    Named,
    /// Those of the card that was last handled.
    Its,
    Type(Type),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Nameable {
    Type,
    Rarity,
}

/// Rites go from one place to another, or are only shown.
#[derive(Debug, Clone, PartialEq)]
pub struct Transfer {
    pub filter: Filter,
    pub pick: Pick,
    pub from: Spot,
    pub to: Spot,
    /// Whose a spot is, if it is not the acting player's.
    pub other: Who,
    /// What it calls all of the cards that were last handled.
    pub pronoun: Pronoun,
    /// Those go to a pile of whoever has them, as in "on the bottom of the deck".
    pub stays_with_owner: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pronoun {
    /// Those that are left, once some have been taken from among them.
    Them,
    /// Those that were taken.
    It,
    Rest,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pick {
    Chosen,
    UpTo,
    Random,
    /// From the top, until so many fit the filter.
    Until,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spot {
    pub zone: Zone,
    pub is_theirs: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Zone {
    Hand,
    Discards,
    /// Anywhere in it, after which it is shuffled.
    Deck,
    Top,
    Bottom,
    Play,
    Ritual,
    Banished,
    /// Only to take from: the card that bears the effect, and those that were last handled.
    This,
    Them,
    /// The cards stay where they are. Everybody sees which are revealed or chosen, or only the acting player.
    Revealed,
    LookedAt,
}

/// A change of the rules for some players, for a while.
#[derive(Debug, Clone, PartialEq)]
pub enum Rule {
    /// `next` limits it to so many of them, and `on_it` to the Ingredient that was last handled.
    Rites {
        next: Option<u32>,
        filter: Filter,
        change: Change,
        on_it: bool,
    },
    Rituals {
        next: Option<u32>,
        change: Change,
        on_it: bool,
    },
    Ban(Filter),
    MostRites,
    MostRituals,
    NoDraws,
    SkipDraw,
    SkipTurn,
    Protected,
    NeedsFewer,
    NeedsMore,
    OutlastsDeck,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Change {
    More,
    Less,
    AnyRarity,
    /// A Rite loses its text, and a ritual its Ingredient's bonus.
    Blank,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Span {
    Ritual,
    ThisTurn,
    /// Until so many of the caster's turns have begun.
    Turns(u32),
    Always,
    /// While the card is there.
    Hand,
    Cauldron,
}

impl Action {
    pub fn new(verb: Verb, number: u32) -> Self {
        Self { verb, number, per: None, every: 1, most: None }
    }
}

impl Verb {
    /// Points wait until the ritual is scored. All else happens as the Rite is placed.
    #[inline]
    pub fn is_points(&self) -> bool {
        matches!(self, Self::Gain(_) | Self::Lose(_) | Self::Steal(_) | Self::Double(_))
    }

    pub fn takes_number(&self) -> bool {
        match self {
            Self::Double(_)
            | Self::KeepIngredient
            | Self::CloseRitual
            | Self::NextIgnoresRarity
            | Self::IgnoresRarity
            | Self::Require
            | Self::Copy
            | Self::CopyText
            | Self::Cancel
            | Self::GainTypes(_)
            | Self::Choose(_)
            | Self::Name(_)
            | Self::ExtraTurn
            | Self::Win
            | Self::Forfeit
            | Self::Nothing => false,
            Self::Move(transfer) => transfer.from.zone != Zone::This,
            Self::Rule(_, rule, _) => rule.takes_number(),
            _ => true,
        }
    }

    #[inline]
    pub fn who(&self) -> Who {
        match self {
            Self::Gain(who)
            | Self::Lose(who)
            | Self::Steal(who)
            | Self::GainTokens(who)
            | Self::LoseTokens(who)
            | Self::Draw(who)
            | Self::Discard(who)
            | Self::Mill(who)
            | Self::StealCards(who)
            | Self::Reorder(who)
            | Self::Swap(who)
            | Self::Choose(who)
            | Self::Rule(who, ..) => *who,
            Self::Move(transfer) => transfer.other,
            _ => Who::You,
        }
    }

    pub fn filter(&self) -> Option<&Filter> {
        match self {
            Self::Return(filter) | Self::Search(filter) => Some(filter),
            Self::Move(transfer) => Some(&transfer.filter),
            Self::Rule(_, rule, _) => match rule.as_ref() {
                Rule::Rites { filter, .. } | Rule::Ban(filter) => Some(filter),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn is_copy(&self) -> bool {
        matches!(self, Self::Copy | Self::CopyText)
    }

    pub fn transfer(&self) -> Option<&Transfer> {
        if let Self::Move(transfer) = self { Some(transfer) } else { None }
    }
}

impl Who {
    /// Whether the player picks one of several.
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Opponent | Self::OpponentAhead | Self::Anyone | Self::That)
    }

    /// Whether it is sure to take in the player, where no scores are kept to say more.
    pub fn includes_you(self) -> bool {
        matches!(self, Self::You | Self::EachPlayer)
    }
}

impl Zone {
    /// Whether each player has their own.
    pub fn is_owned(self) -> bool {
        use Zone::{Bottom, Deck, Discards, Hand, Play, Top};
        matches!(self, Hand | Discards | Deck | Top | Bottom | Play)
    }

    pub fn is_deck(self) -> bool {
        matches!(self, Self::Deck | Self::Top | Self::Bottom)
    }

    pub fn is_hidden(self) -> bool {
        self.is_deck() || matches!(self, Self::Hand | Self::LookedAt)
    }

    pub fn only_shows(self) -> bool {
        matches!(self, Self::Revealed | Self::LookedAt)
    }
}

impl From<Zone> for Spot {
    fn from(zone: Zone) -> Self {
        Self { zone, is_theirs: false }
    }
}

impl Rule {
    fn takes_number(&self) -> bool {
        match self {
            Self::Rites { change, .. } | Self::Rituals { change, .. } => {
                matches!(change, Change::More | Change::Less)
            }
            Self::MostRites | Self::MostRituals | Self::NeedsFewer | Self::NeedsMore => true,
            _ => false,
        }
    }

    /// How long it lasts for `who`, unless its phrase says.
    pub fn usual_span(&self, who: Who) -> Span {
        match self {
            Self::SkipDraw
            | Self::SkipTurn
            | Self::NeedsFewer
            | Self::NeedsMore
            | Self::OutlastsDeck => Span::Always,
            _ if self.is_on_it() => Span::Always,
            Self::Protected => Span::Turns(1),
            _ if who == Who::You => Span::ThisTurn,
            _ => Span::Turns(1),
        }
    }

    pub fn is_on_it(&self) -> bool {
        matches!(self, Self::Rites { on_it: true, .. } | Self::Rituals { on_it: true, .. })
    }

    /// How often it applies at most.
    pub fn uses(&self) -> Option<u32> {
        match self {
            Self::Rites { next, .. } | Self::Rituals { next, .. } => *next,
            Self::SkipDraw | Self::SkipTurn => Some(1),
            _ => None,
        }
    }
}
