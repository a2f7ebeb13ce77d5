//! Writing which cards are meant, and what is counted.

use super::{Style, numbered, plural};
use crate::base::text::{join, listed};
use crate::card_game::language::wordings::{AMONG, MEASURES, RELATIONS, TALLIES, wording};
use crate::card_game::language::words::written;
use crate::card_game::language::{
    Among, Bearer, Bound, Cards, Count, Filter, Group, Measure, Pile, Relation, Tally, Who,
};
use std::fmt::{Display, Formatter, Result};

impl Style {
    pub(super) fn list(self, items: impl Iterator<Item = String>, last: &str) -> String {
        match self {
            Self::Short => join(items, &format!(" {last} ")),
            Self::Printed(_) => listed(items, last),
        }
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

impl Filter {
    /// With its adjectives before the `noun`, and its relation after.
    pub(super) fn around(&self, noun: &str, style: Style) -> String {
        let rarities = style.list(self.rarities.iter().map(ToString::to_string), "or");
        let relation = match self.relation {
            None => String::new(),
            Some(Relation::Worth(bound, k)) => format!("worth {bound} {k}"),
            Some(relation) => wording(RELATIONS, &relation).to_owned(),
        };
        let types = style.list(self.types.iter().map(written), "or");
        let parts = [&rarities, &types, noun, &relation];
        let non = if self.non { "non-" } else { "" };
        format!("{non}{}", join(parts.into_iter().filter(|part| !part.is_empty()), " "))
    }

    pub(super) fn rites(&self, style: Style, many: bool) -> String {
        self.around(&format!("{}{}", style.either("rite", "Rite"), plural(many)), style)
    }

    /// "A Hex Rite".
    pub(super) fn one_rite(&self, style: Style) -> String {
        with_article(&self.rites(style, false))
    }

    /// In the short form, without a noun that is not needed.
    pub(super) fn briefly(&self, style: Style, many: bool) -> String {
        match (style, self.relation) {
            (Style::Short, None) => self.around("", style),
            _ => self.rites(style, many),
        }
    }
}

pub(super) fn with_article(noun: &str) -> String {
    let has_vowel = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {noun}", if has_vowel && !noun.starts_with("Uni") { "an" } else { "a" })
}

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&self.words(Style::Short, false))
    }
}

impl Count {
    /// In the plural, as a file would hold it.
    pub fn phrase(&self) -> String {
        self.words(Style::Short, true)
    }

    /// In the plural, as a card would print it.
    pub fn noun(&self) -> String {
        self.words(Style::Printed(Bearer::Rite), true)
    }

    pub(super) fn words(&self, style: Style, many: bool) -> String {
        let (s, rite) = (plural(many), style.either("rite", "Rite"));
        match self {
            Self::Cards(cards) => cards.words(style, many),
            Self::SameName => format!("{rite}{s} of the same name{}", in_ritual(style)),
            Self::RitualPoints => format!("point{s} in this ritual"),
            Self::Players { did: true } => format!("player{s} who did"),
            Self::Players { did: false } => format!("player{s} who did not"),
            Self::Pips => format!("pip{s}"),
            Self::Table(tally) => tally.words(style, many),
        }
    }
}

fn in_ritual(style: Style) -> &'static str {
    if style == Style::Printed(Bearer::Rite) { " in this ritual" } else { "" }
}

impl Cards {
    fn words(&self, style: Style, many: bool) -> String {
        let measure = numbered(wording(MEASURES, &self.measure), many);
        let is_whole_ritual = self.filter.is_empty() && self.group == Group::Ritual(Among::All);
        match (self.measure, self.group) {
            (Measure::Number, _) => self.cards(style, many),
            (Measure::Types | Measure::Rarities, _) if is_whole_ritual => {
                format!("{}{}", measure.trim_end_matches(" among"), in_ritual(style))
            }
            (_, Group::Ritual(Among::This)) => format!("{measure} {}", self.cards(style, false)),
            (_, Group::Ritual(among)) if among.is_one() => {
                format!("{measure} the {}", self.cards(style, false))
            }
            _ => format!("{measure} the {}", self.cards(style, true)),
        }
    }

    fn cards(&self, style: Style, many: bool) -> String {
        let (s, rites) = (plural(many), self.filter.rites(style, many));
        let cards = if self.filter.is_empty() { format!("card{s}") } else { rites.clone() };
        match self.group {
            Group::Ritual(Among::All) => format!("{rites}{}", in_ritual(style)),
            Group::Ritual(Among::This) => format!("this {rites}"),
            Group::Ritual(among) if among.is_one() => format!("{} {rites}", wording(AMONG, &among)),
            Group::Ritual(among) => {
                format!("{} {rites}{}", wording(AMONG, &among), in_ritual(style))
            }
            Group::ThisWay => format!("{cards} {}this way", style.either("", "moved or shown ")),
            Group::Ingredient | Group::Cauldron => {
                let short = format!("ingredient{s} in cauldron");
                self.filter
                    .around(&style.either(short, format!("Ingredient{s} in the Cauldron")), style)
            }
            Group::Pile(who, pile) => {
                let is_bare = who == Who::You && style == Style::Short;
                let whose = if is_bare { String::new() } else { who.possessive(style) + " " };
                let by = if who == Who::You {
                    String::new()
                } else {
                    format!(" by {}", who.words(style))
                };
                match pile {
                    Pile::Hand => format!("{cards} in {whose}hand"),
                    Pile::Discards => format!("{rites} in {whose}discards"),
                    Pile::Deck => format!("{cards} in {whose}deck"),
                    Pile::Play if who != Who::You => format!("{cards} in {whose}cards in play"),
                    Pile::Play if many || is_bare => format!("{cards} in play"),
                    Pile::Play => format!("{cards} you have in play"),
                    Pile::Banished => format!("{rites} in {whose}banished cards"),
                    Pile::ThisTurn => format!("{rites} placed{by} this turn"),
                    Pile::LastTurn => format!("{rites} placed{by} last turn"),
                }
            }
        }
    }
}

impl Tally {
    fn words(self, style: Style, many: bool) -> String {
        let named = |word: &str, who: Who| match who {
            Who::You => String::new(),
            _ => format!(" {word} {}", who.words(style)),
        };
        let words = match (self, style) {
            (Self::EarlierRituals, Style::Short) => "earlier ritual~".to_owned(),
            (Self::RoundsWaited, Style::Short) => "round~ waited".to_owned(),
            (Self::PointsBehind, Style::Short) => "point~ behind".to_owned(),
            (Self::Points(who), _) => format!("point~{}", named("of", who)),
            (Self::Tokens(who), _) => format!("token~{}", named("of", who)),
            (Self::Scored(who), _) => format!("point~ scored{}", named("by", who)),
            _ => wording(TALLIES, &self).to_owned(),
        };
        numbered(&words, many)
    }
}
