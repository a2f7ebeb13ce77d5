//! Writing conditions.

use super::counts::with_article;
use super::{Style, plural};
use crate::base::text::join;
use crate::card_game::language::wordings::{AMONG, wording};
use crate::card_game::language::words::written;
use crate::card_game::language::{
    Among, Bearer, Bound, Cards, Condition, Count, Extreme, Filter, Group, Pile, Relation, Tally,
    Test, Type, Who,
};
use std::fmt::{Display, Formatter, Result};

impl Test {
    pub(super) fn words(&self, style: Style) -> String {
        let is_simple = !matches!(self.condition, Condition::All(_) | Condition::Any(_));
        let opening = match self.not {
            false => "if",
            true if is_simple => style.either("if not", "unless"),
            true => "unless",
        };
        format!("{opening} {}", self.condition.words(style))
    }

    pub(super) fn as_restriction(&self, style: Style) -> String {
        let opening = if self.not { "not" } else { "only" };
        match (&self.condition, style) {
            (Condition::Ahead, Style::Printed(_)) => {
                format!("{opening} for a player who is ahead of all the rest")
            }
            (Condition::Behind, Style::Printed(_)) => {
                format!("{opening} for a player who is behind")
            }
            (condition, _) => format!("{opening} if {}", condition.words(style)),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&self.words(Style::Short))
    }
}

impl Condition {
    /// As part of a sentence.
    pub fn clause(&self) -> String {
        self.words(Style::Printed(Bearer::Rite))
    }

    fn words(&self, style: Style) -> String {
        let either = |short: &str, printed: &str| style.either(short, printed).to_owned();
        let part = |part: &Test| {
            let not = if part.not { style.either("not ", "it is not so that ") } else { "" };
            format!("{not}{}", part.condition.words(style))
        };
        let (there_are, things) =
            (style.either("", "there are "), |of: &Count| of.words(style, true));
        match self {
            Self::Alone if style == Style::Printed(Bearer::Ingredient) => {
                "the ritual has only one Rite".to_owned()
            }
            Self::Alone => either("alone", "this is the ritual's only Rite"),
            Self::First => either("first rite", "this is the first Rite"),
            Self::Last => either("last rite", "this is the last Rite"),
            Self::Ahead => either("ahead", "you are ahead"),
            Self::Behind => either("behind", "you are in last place"),
            Self::WithAll(kinds) => with(kinds, "and", style),
            Self::WithAny(kinds) => with(kinds, "or", style),
            Self::Compare(bound, k, count) if style == Style::Short => {
                // Release 1 wrote "at least 1 rites", and a stored set must not change under it.
                let many = *k != 1 || *count == Count::all_rites();
                format!("{bound} {k} {}", count.words(style, many))
            }
            Self::Compare(bound, k, count) => comparison(*bound, *k, count),
            Self::Is(count) => count.cards().map(|cards| is(cards, style)).unwrap_or_default(),
            Self::More(counts) => {
                format!("{there_are}more {}", join(counts.iter().map(things), " than "))
            }
            Self::Even(count) => {
                format!("{}an even number of {}", style.either("", "there is "), things(count))
            }
            Self::Has(extreme, count) => {
                let extreme = if *extreme == Extreme::Most { "most" } else { "fewest" };
                format!("{}{extreme} {}", style.either("", "you have the "), things(count))
            }
            Self::All(parts) => join(parts.iter().map(part), " and "),
            Self::Any(parts) => join(parts.iter().map(part), " or "),
        }
    }
}

fn with(kinds: &[Type], last: &str, style: Style) -> String {
    let opening = match style {
        Style::Short => "with",
        Style::Printed(Bearer::Ingredient) => "the ritual has",
        Style::Printed(_) if kinds.len() > 1 && last == "and" => "the other Rites include",
        Style::Printed(_) => "another Rite in this ritual is",
    };
    format!("{opening} {}", style.list(kinds.iter().map(written), last))
}

fn is(Cards { filter, group, .. }: &Cards, style: Style) -> String {
    let rite = style.either("rite", "Rite");
    let (subject, noun) = match group {
        Group::Ritual(Among::This) => ("this".to_owned(), rite),
        Group::Ritual(among) => (format!("the {} {rite}", wording(AMONG, among)), rite),
        Group::Ingredient => ("the Ingredient".to_owned(), "card"),
        _ => ("it".to_owned(), "card"),
    };
    if *filter == (Filter { relation: Some(Relation::SharesType), ..Filter::default() }) {
        return format!("{subject} shares a type with this");
    }
    format!("{subject} is {}", with_article(&filter.around(noun, style)))
}

fn comparison(bound: Bound, k: u32, count: &Count) -> String {
    let amount = if k == 0 { "no".to_owned() } else { format!("{bound} {k}") };
    let (many, s) = (k != 1, plural(k != 1));
    let things = count.words(Style::Printed(Bearer::Ingredient), many);
    match (count, count.group()) {
        (Count::Table(Tally::RoundsWaited), _) => {
            format!("the Ingredient has waited {amount} round{s}")
        }
        (Count::Table(Tally::PointsBehind), _) => format!("you are {amount} point{s} behind"),
        (Count::Table(Tally::Rounds), _) => {
            format!("{amount} round{s} {} begun", if many { "have" } else { "has" })
        }
        (_, Some(Group::Pile(Who::You, Pile::Play))) => {
            format!("you have {amount} {}", things.replacen(" you have in play", " in play", 1))
        }
        (Count::Table(Tally::EarlierRituals | Tally::Opponents), _)
        | (Count::Table(Tally::Points(Who::You) | Tally::Tokens(Who::You)), _)
        | (_, Some(Group::Pile(Who::You, _))) => format!("you have {amount} {things}"),
        _ if count.is_about_the_ritual() => format!("the ritual has {amount} {things}"),
        _ => format!("there {} {amount} {things}", if many { "are" } else { "is" }),
    }
}
