//! Each phrase in the short form that a set's file holds.

use super::words::written;
use super::{
    Action, Among, Bonus, Bound, Condition, Count, Doubled, Effect, Pile, Restriction, Tally, Test,
    Timing, Type, Verb, Who,
};
use crate::base::text::{counted, join};
use std::fmt::{Display, Formatter, Result};

/// "Hex ", to stand before a noun.
pub(super) fn before_noun(kind: Option<&Type>) -> String {
    kind.map(|kind| written(kind) + " ").unwrap_or_default()
}

pub(super) fn plural(many: bool) -> &'static str {
    if many { "s" } else { "" }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self.timing {
            Timing::Now => "",
            Timing::NextTurn => "next turn: ",
            Timing::EachTurn => "each turn: ",
        })?;
        f.write_str(&join(self.actions(), " or "))?;
        match &self.test {
            Some(Test { not: false, condition }) => write!(f, " if {condition}"),
            Some(Test { not: true, condition }) => write!(f, " if not {condition}"),
            None => Ok(()),
        }
    }
}

impl Display for Bonus {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.0.fmt(f)
    }
}

impl Display for Restriction {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Only(kinds) => write!(f, "only {}", join(kinds.iter().map(written), " or ")),
            Self::No(kinds) => write!(f, "no {}", join(kinds.iter().map(written), " or ")),
            Self::AtMost(most) => write!(f, "at most {most} rites"),
            Self::If(Test { not: false, condition }) => write!(f, "only if {condition}"),
            Self::If(Test { not: true, condition }) => write!(f, "not if {condition}"),
        }
    }
}

impl Display for Who {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::You => "you",
            Self::Opponent => "opponent",
            Self::Leader => "leader",
            Self::EachOpponent => "each opponent",
            Self::EachPlayer => "each player",
        })
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let n = self.number;
        let by = |who: &Who, verb: &str| match who {
            Who::You => format!("{verb} {n}"),
            _ => format!("{who} {verb}s {n}"),
        };
        let from =
            |who: &Who| if *who == Who::Opponent { String::new() } else { format!(" from {who}") };
        let of = |kind: &Option<Type>| {
            kind.as_ref().map(|kind| format!(" {}", written(kind))).unwrap_or_default()
        };
        f.write_str(&match &self.verb {
            Verb::Gain(who) => by(who, "gain"),
            Verb::Lose(who) => by(who, "lose"),
            Verb::Draw(who) => by(who, "draw"),
            Verb::Discard(who) => by(who, "discard"),
            Verb::Mill(who) => by(who, "mill"),
            Verb::Steal(who) => format!("steal {n}{}", from(who)),
            Verb::StealCards(who) => format!("steal {}{}", counted(n, "card"), from(who)),
            Verb::Return(kind) => format!("return {n}{}", of(kind)),
            Verb::Search(kind) => format!("search {n}{}", of(kind)),
            Verb::Scry => format!("scry {n}"),
            Verb::Replace => format!("replace {}", counted(n, "ingredient")),
            Verb::Double(Doubled::First) => "double first rite".to_owned(),
            Verb::Double(Doubled::Previous) => "double previous rite".to_owned(),
            Verb::Double(Doubled::Earlier) => "double earlier rites".to_owned(),
            Verb::NextIgnoresRarity => "next rite ignores rarity".to_owned(),
            Verb::IgnoresRarity => "ignores rarity".to_owned(),
            Verb::Copy => "copy previous rite".to_owned(),
            Verb::ExtraTurn => "take another turn".to_owned(),
        })?;
        self.per.iter().try_for_each(|per| write!(f, " per {per}"))?;
        self.most.iter().try_for_each(|most| write!(f, " up to {most}"))
    }
}

impl Among {
    pub(super) fn before_noun(self) -> &'static str {
        match self {
            Self::All => "",
            Self::Other => "other ",
            Self::Earlier => "earlier ",
            Self::Later => "later ",
        }
    }
}

impl Count {
    pub fn phrase(&self, many: bool) -> String {
        let s = plural(many);
        match self {
            Self::Rites(among, kind) => {
                format!("{}{}rite{s}", among.before_noun(), before_noun(kind.as_ref()))
            }
            Self::DifferentTypes => format!("different type{s}"),
            Self::SameName => format!("rite{s} of the same name"),
            Self::Table(tally) => tally.phrase(many),
        }
    }
}

impl Tally {
    pub fn phrase(&self, many: bool) -> String {
        let s = plural(many);
        match self {
            Self::Cards(Pile::Hand, None) => format!("card{s} in hand"),
            Self::Cards(Pile::Play, None) => format!("card{s} in play"),
            Self::Cards(pile, kind) => {
                let pile = match pile {
                    Pile::Hand => "hand",
                    Pile::Discards => "discards",
                    Pile::Play => "play",
                };
                format!("{}rite{s} in {pile}", before_noun(kind.as_ref()))
            }
            Self::Deck => format!("card{s} in deck"),
            Self::EarlierRituals => format!("earlier ritual{s}"),
            Self::RoundsWaited => format!("round{s} waited"),
            Self::Rounds => format!("round{s} begun"),
            Self::Ingredients => format!("ingredient{s} in cauldron"),
            Self::Opponents => format!("opponent{s}"),
            Self::Points => format!("point{s}"),
            Self::PointsBehind => format!("point{s} behind"),
        }
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&self.phrase(false))
    }
}

impl Display for Bound {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
            Self::Exactly => "exactly",
        })
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Alone => f.write_str("alone"),
            Self::First => f.write_str("first rite"),
            Self::Last => f.write_str("last rite"),
            Self::WithAll(kinds) => write!(f, "with {}", join(kinds.iter().map(written), " and ")),
            Self::WithAny(kinds) => write!(f, "with {}", join(kinds.iter().map(written), " or ")),
            Self::Compare(bound, k, count) => {
                // Release 1 wrote "at least 1 rites", and a stored set must not change under it.
                let many = *k != 1 || *count == Count::Rites(Among::All, None);
                write!(f, "{bound} {k} {}", count.phrase(many))
            }
            Self::Ahead => f.write_str("ahead"),
            Self::Behind => f.write_str("behind"),
        }
    }
}
