//! Writing a phrase: in the short form that a set's file holds, and as the sentence that a card
//! prints. Both read back as the phrase.

mod actions;
mod conditions;
mod counts;

use super::wordings::{ORDINALS, PLAIN_RESTRICTIONS, PLAYERS, SPANS, wording};
use super::{
    Action, Bearer, Bonus, Bound, Condition, Count, Deed, Effect, Link, Restriction, Span, Test,
    Timing, Trigger, Verb, Who,
};
use crate::base::text::{capitalised, counted, join};
use std::fmt::{Display, Formatter, Result};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Short,
    Printed(Bearer),
}

impl Style {
    /// Of two ways to say something, the one for this style.
    fn either<T>(self, short: T, printed: T) -> T {
        if self == Self::Short { short } else { printed }
    }
}

fn plural(many: bool) -> &'static str {
    if many { "s" } else { "" }
}

/// A wording that has `~` for the "s" of a plural.
fn numbered(wording: &str, many: bool) -> String {
    wording.replace("y~", if many { "ies" } else { "y" }).replace('~', plural(many))
}

/// `clause` as it is said of somebody else. What is in quotes is a type, and stays.
fn of_others(clause: &str) -> String {
    let word = |word: &str| match word.trim_end_matches(',') {
        "you" => word.replacen("you", "they", 1),
        "your" => word.replacen("your", "their", 1),
        _ => word.to_owned(),
    };
    let parts = clause.split('"').enumerate().map(|(at, part)| match at % 2 {
        0 => join(part.split(' ').map(word), " "),
        _ => part.to_owned(),
    });
    join(parts, "\"")
}

impl Who {
    fn words(self, style: Style) -> &'static str {
        match (self, style) {
            (Self::You, _) => "you",
            (Self::Opponent, Style::Short) => "opponent",
            (Self::Leader, Style::Short) => "leader",
            _ => wording(PLAYERS, &self),
        }
    }

    fn possessive(self, style: Style) -> String {
        if self == Self::You { "your".to_owned() } else { format!("{}'s", self.words(style)) }
    }

    /// With a `predicate` that is worded for "you".
    fn does(self, predicate: &str, style: Style) -> String {
        let (verb, rest) = predicate.split_at(predicate.find(' ').unwrap_or(predicate.len()));
        let verb = match verb {
            _ if self == Self::You => verb.to_owned(),
            "cannot" => verb.to_owned(),
            "are" => "is".to_owned(),
            _ => format!("{verb}s"),
        };
        format!("{} {verb}{rest}", self.words(style))
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Turns(turns @ 2..) => write!(f, "for {turns} turns"),
            _ => f.write_str(wording(SPANS, self)),
        }
    }
}

impl Trigger {
    fn words(&self, style: Style) -> String {
        let is_here = matches!(self.deed, Deed::PlacesHere(_));
        let next = if is_here { "first" } else { "next" };
        let opening = match self.times {
            None => "whenever".to_owned(),
            Some(1) => format!("the {next} time"),
            Some(times) => format!("the {next} {times} times"),
        };
        let deed = match &self.deed {
            Deed::Places(filter) => format!("place {}", filter.one_rite(style)),
            Deed::PlacesHere(filter) => format!("place {} here", filter.one_rite(style)),
            Deed::Discards(filter) => format!("discard {}", filter.one_rite(style)),
            Deed::Draws => "draw an extra card".to_owned(),
            Deed::Casts => "cast a ritual".to_owned(),
            Deed::Rests => "rest".to_owned(),
            Deed::EndsTurn => "end a turn".to_owned(),
        };
        match (self.who, &self.deed, self.times, self.span) {
            (Who::You, Deed::EndsTurn, Some(1), Span::ThisTurn) => "at the end of this turn".into(),
            (who, .., Span::Always) => format!("{opening} {}", who.does(&deed, style)),
            (who, .., span) => format!("{span}, {opening} {}", who.does(&deed, style)),
        }
    }
}

impl Timing {
    /// With its colon.
    fn opening(&self, style: Style) -> String {
        match self {
            Self::Now => String::new(),
            Self::AfterScoring => "after scoring: ".to_owned(),
            Self::NextTurns(1) => "next turn: ".to_owned(),
            Self::NextTurns(turns) => format!("next {turns} turns: "),
            Self::InTurns(turns) => format!("in {turns} turns: "),
            Self::Arrival => "on arrival: ".to_owned(),
            Self::Discarded => "when this is discarded: ".to_owned(),
            Self::EachTurn => "each turn: ".to_owned(),
            Self::When(trigger) => format!("{}: ", trigger.words(style)),
        }
    }
}

impl Effect {
    /// As it is printed on a Rite.
    pub fn sentence(&self) -> String {
        self.sentence_on(Bearer::Rite)
    }

    pub fn sentence_on(&self, bearer: Bearer) -> String {
        format!("{}.", capitalised(&self.words(Style::Printed(bearer))))
    }

    fn words(&self, style: Style) -> String {
        let link = match self.link {
            None => "",
            Some(Link::IfDone) => "if so, ",
            Some(Link::Otherwise) => "otherwise, ",
        };
        let deeds = self.deeds(style);
        let is_flat_gain = self.action == Action::new(Verb::Gain(Who::You), self.action.number);
        let is_choice = self.or.is_some() && style != Style::Short;
        let body = match &self.test {
            None => deeds,
            Some(Test { not: true, condition })
                if self.action.verb == Verb::Require && style != Style::Short =>
            {
                format!("do not place if {}", condition.clause())
            }
            Some(test) if self.action.verb == Verb::Require => {
                format!("place {}", test.as_restriction(style))
            }
            // In front, so that it is plainly about all that follows.
            Some(test) if is_choice || self.actors.is_some() => {
                format!("{}, {deeds}", test.words(style))
            }
            Some(Test { not: false, condition: Condition::Compare(Bound::AtLeast, k, count) })
                if style == Style::Printed(Bearer::Ingredient)
                    && is_flat_gain
                    && *count == Count::all_rites() =>
            {
                format!("{deeds} for {k} or more Rites")
            }
            Some(test) => {
                let comma = if self.action.most.is_some() { style.either("", ",") } else { "" };
                format!("{deeds}{comma} {}", test.words(style))
            }
        };
        format!("{}{link}{body}", self.timing.opening(style))
    }

    /// Who does what.
    fn deeds(&self, style: Style) -> String {
        let (first, has_subject) = (self.action.words(style), self.action.has_subject());
        let actions = match &self.or {
            _ if self.is_optional() && has_subject => format!("may choose that {first}"),
            _ if self.is_optional() => format!("may {first}"),
            Some(or) => format!("{first}{} or {}", style.either("", ","), or.words(style)),
            None => first,
        };
        let Some(actors) = &self.actors else {
            let you = if self.is_optional() { style.either("", "you ") } else { "" };
            return format!("{you}{actions}");
        };
        let must = if self.is_optional() { "" } else { "must " };
        let test = actors.test.as_ref().map(|test| format!(" {}", test.words(style)));
        let deeds = of_others(&(actions + &test.unwrap_or_default()));
        format!("{} {must}{deeds}", actors.who.words(style))
    }
}

impl Bonus {
    pub fn sentence(&self) -> String {
        self.0.sentence_on(Bearer::Ingredient)
    }
}

impl Restriction {
    pub fn sentence(&self) -> String {
        format!("{}.", capitalised(&self.words(Style::Printed(Bearer::Ingredient))))
    }

    fn words(&self, style: Style) -> String {
        match self {
            Self::Only(filter) => format!("only {}", filter.briefly(style, true)),
            Self::No(filter) => format!("no {}", filter.briefly(style, true)),
            Self::AtMost(most) => {
                format!("at most {}", style.either(format!("{most} rites"), counted(*most, "Rite")))
            }
            Self::If(test) => test.as_restriction(style),
            Self::EachRite(test) => {
                let test = test.as_restriction(style.either(style, Style::Printed(Bearer::Rite)));
                format!("each {} {test}", style.either("rite", "Rite"))
            }
            Self::InPlace(place, filter) => {
                let (place, rite) = (wording(ORDINALS, place), style.either("rite", "Rite"));
                format!("the {place} {rite} must be {}", filter.one_rite(style))
            }
            Self::LeavesAfter(rounds) => format!("leaves after {}", counted(*rounds, "round")),
            Self::NoText | Self::NeverCleared => wording(PLAIN_RESTRICTIONS, self).to_owned(),
        }
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&self.words(Style::Short))
    }
}

impl Display for Bonus {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.0.fmt(f)
    }
}

impl Display for Restriction {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&self.words(Style::Short))
    }
}
