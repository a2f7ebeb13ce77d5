//! Each phrase as the sentence that a card prints. Every one reads back as its phrase.

use super::phrase::{before_noun, plural};
use super::words::written;
use super::{
    Action, Among, Bearer, Bonus, Bound, Condition, Count, Doubled, Effect, Pile, Restriction,
    Tally, Test, Timing, Type, Verb, Who,
};
use crate::base::text::{capitalised, counted, join, listed};

impl Effect {
    /// As it is printed on a Rite.
    pub fn sentence(&self) -> String {
        self.sentence_on(Bearer::Rite)
    }

    pub fn sentence_on(&self, bearer: Bearer) -> String {
        let actions = join(self.actions().map(|action| action.clause(bearer)), ", or ");
        let is_flat_gain = self.action == Action::new(Verb::Gain(Who::You), self.action.number);
        let body = match &self.test {
            None => actions,
            // In front, so that it is plainly about both.
            Some(test) if self.or.is_some() => format!("{}, {actions}", test.clause(bearer)),
            Some(Test {
                not: false,
                condition: Condition::Compare(Bound::AtLeast, k, Count::Rites(Among::All, None)),
            }) if bearer == Bearer::Ingredient && is_flat_gain => {
                format!("{actions} for {k} or more Rites")
            }
            Some(test) => {
                let comma = if self.action.most.is_some() { "," } else { "" };
                format!("{actions}{comma} {}", test.clause(bearer))
            }
        };
        match self.timing {
            Timing::Now => format!("{}.", capitalised(&body)),
            Timing::NextTurn => format!("Next turn: {body}."),
            Timing::EachTurn => format!("Each turn: {body}."),
        }
    }
}

impl Bonus {
    pub fn sentence(&self) -> String {
        self.0.sentence_on(Bearer::Ingredient)
    }
}

impl Restriction {
    pub fn sentence(&self) -> String {
        match self {
            Self::Only(kinds) => format!("Only {} Rites.", list(kinds, "or")),
            Self::No(kinds) => format!("No {} Rites.", list(kinds, "or")),
            Self::AtMost(most) => format!("At most {}.", counted(*most, "Rite")),
            Self::If(Test { not, condition }) => {
                let opening = if *not { "Not" } else { "Only" };
                match condition {
                    Condition::Ahead => {
                        format!("{opening} for a player who is ahead of all the rest.")
                    }
                    Condition::Behind => format!("{opening} for a player who is behind."),
                    _ => format!("{opening} if {}.", condition.clause(Bearer::Ingredient)),
                }
            }
        }
    }
}

fn list(kinds: &[Type], last: &str) -> String {
    listed(kinds.iter().map(written), last)
}

impl Who {
    fn noun(self) -> &'static str {
        match self {
            Self::You => "you",
            Self::Opponent => "an opponent",
            Self::Leader => "the leading opponent",
            Self::EachOpponent => "each opponent",
            Self::EachPlayer => "each player",
        }
    }
}

impl Action {
    /// As part of a sentence.
    pub fn clause(&self, bearer: Bearer) -> String {
        let n = self.number;
        let (points, cards) = (counted(n, "point"), counted(n, "card"));
        let by = |who: &Who, verb: &str, yours: &str, theirs: &str| match who {
            Who::You => format!("{verb} {yours}"),
            _ => format!("{} {verb}s {theirs}", who.noun()),
        };
        let rites = |kind: &Option<Type>| {
            format!("{n} {}Rite{}", before_noun(kind.as_ref()), plural(n != 1))
        };
        let mut clause = match (&self.verb, bearer) {
            (Verb::Gain(who), _) => by(who, "gain", &n.to_string(), &points),
            (Verb::Lose(who), _) => by(who, "lose", &n.to_string(), &points),
            (Verb::Draw(who), _) => by(who, "draw", &cards, &cards),
            (Verb::Discard(who), _) => by(who, "discard", &cards, &cards),
            (Verb::Mill(who), _) => by(who, "mill", &cards, &cards),
            (Verb::Steal(who), _) => format!("steal {points} from {}", who.noun()),
            (Verb::StealCards(who), _) => format!("steal {cards} from {}", who.noun()),
            (Verb::Return(kind), _) => format!("return {} from your discards", rites(kind)),
            (Verb::Search(kind), _) => format!("search your deck for {}", rites(kind)),
            (Verb::Scry, _) => format!("scry {n}"),
            (Verb::Replace, _) => format!("replace {}", counted(n, "Ingredient")),
            (Verb::Double(Doubled::First), _) => "double the first Rite".to_owned(),
            (Verb::Double(Doubled::Previous), _) => "double the previous Rite".to_owned(),
            (Verb::Double(_), Bearer::Rite) => "double the earlier Rites".to_owned(),
            (Verb::Double(_), Bearer::Ingredient) => "double the ritual".to_owned(),
            (Verb::NextIgnoresRarity, _) => "your next Rite ignores rarity".to_owned(),
            (Verb::IgnoresRarity, Bearer::Rite) => "this Rite ignores rarity".to_owned(),
            (Verb::IgnoresRarity, Bearer::Ingredient) => "takes Rites of any rarity".to_owned(),
            (Verb::Copy, _) => "copy the previous Rite".to_owned(),
            (Verb::ExtraTurn, _) => "take another turn".to_owned(),
        };
        if let Some(per) = &self.per {
            let yours = if *per == Count::Table(Tally::Points) { " you have" } else { "" };
            clause += &format!(" for each {}{yours}", per.noun(bearer, false));
        }
        clause.extend(self.most.map(|most| format!(", up to {most}")));
        clause
    }
}

impl Count {
    fn noun(&self, bearer: Bearer, many: bool) -> String {
        let s = plural(many);
        let here = if bearer == Bearer::Rite { " in this ritual" } else { "" };
        match self {
            Self::Rites(among, kind) => {
                format!("{}{}Rite{s}{here}", among.before_noun(), before_noun(kind.as_ref()))
            }
            Self::DifferentTypes => format!("different type{s}{here}"),
            Self::SameName => format!("Rite{s} of the same name{here}"),
            Self::Table(tally) => tally.noun(many),
        }
    }
}

impl Tally {
    pub fn noun(&self, many: bool) -> String {
        let s = plural(many);
        match self {
            Self::Cards(pile, kind) => {
                let cards = match (pile, kind) {
                    (Pile::Hand | Pile::Play, None) => "card".to_owned(),
                    _ => format!("{}Rite", before_noun(kind.as_ref())),
                };
                match pile {
                    Pile::Hand => format!("{cards}{s} in your hand"),
                    Pile::Discards => format!("{cards}{s} in your discards"),
                    Pile::Play if many => format!("{cards}s in play"),
                    Pile::Play => format!("{cards} you have in play"),
                }
            }
            Self::Deck => format!("card{s} in your deck"),
            Self::EarlierRituals => format!("earlier ritual{s} this turn"),
            Self::RoundsWaited => format!("round{s} the Ingredient has waited"),
            Self::Ingredients => format!("Ingredient{s} in the Cauldron"),
            Self::PointsBehind => format!("point{s} you are behind the leader"),
            Self::Rounds | Self::Opponents | Self::Points => self.phrase(many),
        }
    }
}

impl Test {
    fn clause(&self, bearer: Bearer) -> String {
        format!("{} {}", if self.not { "unless" } else { "if" }, self.condition.clause(bearer))
    }
}

impl Condition {
    fn clause(&self, bearer: Bearer) -> String {
        match (self, bearer) {
            (Self::Alone, Bearer::Rite) => "this is the ritual's only Rite".to_owned(),
            (Self::Alone, Bearer::Ingredient) => "the ritual has only one Rite".to_owned(),
            (Self::First, _) => "this is the first Rite".to_owned(),
            (Self::Last, _) => "this is the last Rite".to_owned(),
            (Self::WithAll(kinds), Bearer::Rite) if kinds.len() > 1 => {
                format!("the other Rites include {}", list(kinds, "and"))
            }
            (Self::WithAll(kinds) | Self::WithAny(kinds), Bearer::Rite) => {
                format!("another Rite in this ritual is {}", list(kinds, "or"))
            }
            (Self::WithAll(kinds), _) => format!("the ritual has {}", list(kinds, "and")),
            (Self::WithAny(kinds), _) => format!("the ritual has {}", list(kinds, "or")),
            (Self::Compare(bound, k, count), _) => comparison(*bound, *k, count),
            (Self::Ahead, _) => "you are ahead".to_owned(),
            (Self::Behind, _) => "you are behind".to_owned(),
        }
    }
}

fn comparison(bound: Bound, k: u32, count: &Count) -> String {
    let amount = if k == 0 { "no".to_owned() } else { format!("{bound} {k}") };
    let (many, s) = (k != 1, plural(k != 1));
    let things = count.noun(Bearer::Ingredient, many);
    match count {
        Count::Table(Tally::RoundsWaited) => format!("the Ingredient has waited {amount} round{s}"),
        Count::Table(Tally::PointsBehind) => format!("you are {amount} point{s} behind"),
        Count::Table(Tally::Cards(Pile::Play, _)) => {
            format!("you have {amount} {}", things.replacen(" you have in play", " in play", 1))
        }
        Count::Table(Tally::Rounds) => {
            format!("{amount} round{s} {} begun", if many { "have" } else { "has" })
        }
        Count::Table(Tally::Ingredients) => {
            format!("there {} {amount} {things}", if many { "are" } else { "is" })
        }
        Count::Table(_) => format!("you have {amount} {things}"),
        _ => format!("the ritual has {amount} {things}"),
    }
}
