//! The parts of the language that are fixed words. Each wording is read, and the first for a
//! meaning is the one that is written. In a count, `~` stands where a plural has its "s".

use super::{
    Among, Change, Doubled, Gained, Measure, Nameable, Relation, Restriction, Rule, Span, Stir,
    Tally, Verb, Who,
};
use crate::card_game::Rarity;

pub type Wordings<T> = &'static [(&'static str, T)];

pub fn wording<T: PartialEq>(wordings: &[(&'static str, T)], meaning: &T) -> &'static str {
    wordings.iter().find(|(_, other)| other == meaning).map_or("", |(words, _)| words)
}

pub const PLAYERS: Wordings<Who> = &[
    ("an opponent", Who::Opponent),
    ("target opponent", Who::Opponent),
    ("an opponent of your choice", Who::Opponent),
    ("each opponent", Who::EachOpponent),
    ("all opponents", Who::EachOpponent),
    ("each other player", Who::EachOpponent),
    ("all other players", Who::EachOpponent),
    ("another player", Who::Opponent),
    ("everyone else", Who::EachOpponent),
    ("the leading opponent", Who::Leader),
    ("leader", Who::Leader),
    ("each player", Who::EachPlayer),
    ("everyone", Who::EachPlayer),
    ("all players", Who::EachPlayer),
    ("a higher-scoring opponent", Who::OpponentAhead),
    ("opponent ahead", Who::OpponentAhead),
    ("each higher-scoring opponent", Who::EachOpponentAhead),
    ("each opponent ahead", Who::EachOpponentAhead),
    ("the next player", Who::Next),
    ("the previous player", Who::Previous),
    ("each highest-scoring player", Who::Highest),
    ("each lowest-scoring player", Who::Lowest),
    ("the player with the most points", Who::Highest),
    ("the player with the fewest points", Who::Lowest),
    ("any player", Who::Anyone),
    ("target player", Who::Anyone),
    ("that player", Who::That),
    ("that opponent", Who::That),
    ("they", Who::That),
    ("their", Who::That),
];

/// The verbs that take no number and name nobody.
pub const PLAIN_VERBS: Wordings<Verb> = &[
    ("double the first Rite", Verb::Double(Doubled::First)),
    ("double the previous Rite", Verb::Double(Doubled::Previous)),
    ("double the earlier Rites", Verb::Double(Doubled::Earlier)),
    ("double the highest earlier Rite", Verb::Double(Doubled::Highest)),
    ("double highest rite", Verb::Double(Doubled::Highest)),
    ("double the points of the first Rite", Verb::Double(Doubled::First)),
    ("double the points of the previous Rite", Verb::Double(Doubled::Previous)),
    ("double the next Rite", Verb::Double(Doubled::Next)),
    ("double the points of the next Rite", Verb::Double(Doubled::Next)),
    ("double the Ingredient's bonus", Verb::Double(Doubled::Bonus)),
    ("double bonus", Verb::Double(Doubled::Bonus)),
    ("double the ritual and its bonus", Verb::Double(Doubled::Whole)),
    ("copy the previous Rite", Verb::Copy),
    ("copy the effect of the previous Rite", Verb::Copy),
    ("copy its text", Verb::CopyText),
    ("cancel its text", Verb::Cancel),
    ("your next Rite ignores rarity", Verb::NextIgnoresRarity),
    ("this Rite ignores rarity", Verb::IgnoresRarity),
    ("ignores rarity", Verb::IgnoresRarity),
    ("take another turn", Verb::ExtraTurn),
    ("take extra turn", Verb::ExtraTurn),
    ("keep the Ingredient in the Cauldron", Verb::KeepIngredient),
    ("keep ingredient", Verb::KeepIngredient),
    ("close the ritual", Verb::CloseRitual),
    ("gain every type", Verb::GainTypes(Gained::Every)),
    ("gain all types", Verb::GainTypes(Gained::Every)),
    ("counts as every type", Verb::GainTypes(Gained::Every)),
    ("counts as any type", Verb::GainTypes(Gained::Every)),
    ("gain the named type", Verb::GainTypes(Gained::Named)),
    ("copy its types", Verb::GainTypes(Gained::Its)),
    ("name a type", Verb::Name(Nameable::Type)),
    ("choose a type", Verb::Name(Nameable::Type)),
    ("name a rarity", Verb::Name(Nameable::Rarity)),
    ("choose a rarity", Verb::Name(Nameable::Rarity)),
    ("win the game", Verb::Win),
    ("lose the game", Verb::Forfeit),
    ("do nothing", Verb::Nothing),
];

/// What stands before "2 Ingredients", and after.
pub const STIRS: &[(&str, &str, Stir)] = &[
    ("replace", "", Stir::Replace),
    ("replace up to", "", Stir::ReplaceUpTo),
    ("add", " to the Cauldron", Stir::Add),
    ("remove", " from the Cauldron", Stir::Remove),
    ("lock", "", Stir::Lock),
    ("reserve", "", Stir::Reserve),
    ("choose", "", Stir::Choose),
    ("reveal", " from the pool", Stir::Reveal),
    ("mill", " from the pool", Stir::Mill),
    ("reorder", " from the pool", Stir::Reorder),
];

/// The rules that take no number, as they follow "you".
pub const PLAIN_RULES: Wordings<Rule> = &[
    ("cannot draw", Rule::NoDraws),
    ("cannot draw cards", Rule::NoDraws),
    ("skip the next draw", Rule::SkipDraw),
    ("skip draw", Rule::SkipDraw),
    ("skip the next turn", Rule::SkipTurn),
    ("skip turn", Rule::SkipTurn),
    ("are protected", Rule::Protected),
    ("cannot lose by an empty deck", Rule::OutlastsDeck),
];

pub const RITE_CHANGES: Wordings<Change> = &[
    ("ignore~ rarity", Change::AnyRarity),
    ("lose~ all text", Change::Blank),
    ("have no text", Change::Blank),
];

pub const SPANS: Wordings<Span> = &[
    ("in this ritual", Span::Ritual),
    ("here", Span::Ritual),
    ("this turn", Span::ThisTurn),
    ("until your next turn", Span::Turns(1)),
    ("for the rest of the game", Span::Always),
    ("while this is in your hand", Span::Hand),
    ("from hand", Span::Hand),
    ("while this is in the Cauldron", Span::Cauldron),
    ("for good", Span::Always),
    ("from now on", Span::Always),
];

pub const RARITIES: Wordings<Rarity> = &[
    ("Common", Rarity::Common),
    ("Uncommon", Rarity::Uncommon),
    ("Rare", Rarity::Rare),
    ("Unique", Rarity::Unique),
];

pub const RELATIONS: Wordings<Relation> = &[
    ("sharing a type with this", Relation::SharesType),
    ("shares a type", Relation::SharesType),
    ("of the same name", Relation::SameName),
    ("with the same name", Relation::SameName),
    ("of the same rarity", Relation::SameRarity),
    ("of the named kind", Relation::Named),
    ("of the named type", Relation::Named),
    ("of the named rarity", Relation::Named),
    ("of several types", Relation::SeveralTypes),
];

pub const AMONG: Wordings<Among> = &[
    ("other", Among::Other),
    ("earlier", Among::Earlier),
    ("later", Among::Later),
    ("previous", Among::Previous),
    ("next", Among::Next),
    ("first", Among::First),
    ("last", Among::Last),
];

pub const MEASURES: Wordings<Measure> = &[
    ("different type~ among", Measure::Types),
    ("different types", Measure::Types),
    ("different rarity~ among", Measure::Rarities),
    ("different rarities", Measure::Rarities),
    ("printed point~ of", Measure::Points),
    ("printed point~ of the highest of", Measure::HighestPoints),
];

/// Those that name nobody, as they are printed.
pub const TALLIES: Wordings<Tally> = &[
    ("earlier ritual~ this turn", Tally::EarlierRituals),
    ("earlier ritual", Tally::EarlierRituals),
    ("round~ the Ingredient has waited", Tally::RoundsWaited),
    ("round waited", Tally::RoundsWaited),
    ("earlier use~ of the Ingredient", Tally::EarlierUses),
    ("earlier use", Tally::EarlierUses),
    ("turn~ in play", Tally::TurnsInPlay),
    ("round~ begun", Tally::Rounds),
    ("opponent~", Tally::Opponents),
    ("opponent~ ahead of you", Tally::OpponentsAhead),
    ("opponent~ behind you", Tally::OpponentsBehind),
    ("point~ you are behind the leader", Tally::PointsBehind),
    ("point behind", Tally::PointsBehind),
];

pub const ORDINALS: Wordings<usize> = &[("first", 0), ("second", 1), ("third", 2), ("fourth", 3)];

pub const PLAIN_RESTRICTIONS: Wordings<Restriction> = &[
    ("Rites here have no text", Restriction::NoText),
    ("no text", Restriction::NoText),
    ("never cleared from the Cauldron", Restriction::NeverCleared),
    ("never cleared", Restriction::NeverCleared),
];
