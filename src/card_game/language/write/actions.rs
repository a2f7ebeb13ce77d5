//! Writing an action.

use super::{Style, numbered, plural};
use crate::base::text::counted;
use crate::card_game::language::wordings::{
    PLAIN_RULES, PLAIN_VERBS, RITE_CHANGES, STIRS, wording,
};
use crate::card_game::language::words::written;
use crate::card_game::language::{
    ALL, Action, Bearer, Change, Count, Doubled, Filter, Gained, Pick, Pronoun, Rule, Span, Spot,
    Stir, Tally, Transfer, Verb, Who, Zone,
};
use std::fmt::{Display, Formatter, Result};

impl Display for Action {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&self.words(Style::Short))
    }
}

impl Action {
    /// As part of a sentence.
    pub fn clause(&self, bearer: Bearer) -> String {
        self.words(Style::Printed(bearer))
    }

    /// Whether its words begin with who does it, and not with the verb.
    pub(in crate::card_game::language) fn has_subject(&self) -> bool {
        use Verb::{Discard, Draw, Gain, GainTokens, Lose, LoseTokens, Mill};
        match self.verb {
            Gain(who) | Lose(who) | GainTokens(who) | LoseTokens(who) => who != Who::You,
            Draw(who) | Discard(who) | Mill(who) => who != Who::You,
            Verb::Rule(..) | Verb::PassRound(_) | Verb::NextIgnoresRarity => true,
            _ => false,
        }
    }

    pub(super) fn words(&self, style: Style) -> String {
        let mut words = self.verb.words(self.number, style);
        if let Some(per) = &self.per {
            let is_yours =
                matches!(per, Count::Table(Tally::Points(Who::You) | Tally::Tokens(Who::You)));
            let yours = if is_yours { style.either("", " you have") } else { "" };
            let each = match self.every {
                1 => style.either("per", "for each").to_owned(),
                every => format!("{} {every}", style.either("per", "for every")),
            };
            words += &format!(" {each} {}{yours}", per.words(style, self.every > 1));
        }
        words.extend(self.most.map(|most| format!("{} up to {most}", style.either("", ","))));
        words
    }
}

impl Verb {
    fn words(&self, n: u32, style: Style) -> String {
        let of = |noun: &str| style.either(n.to_string(), counted(n, noun));
        let by = |who: Who, verb: &str, yours: String, theirs: String| match who {
            Who::You => format!("{verb} {yours}"),
            _ => who.does(&format!("{verb} {theirs}"), style),
        };
        let from = |who: Who| match (who, style) {
            (Who::Opponent, Style::Short) => String::new(),
            _ => format!(" from {}", who.words(style)),
        };
        let sought = |filter: &Filter| match style {
            Style::Short if filter.is_empty() => n.to_string(),
            Style::Short => format!("{n} {}", filter.briefly(style, n != 1)),
            Style::Printed(_) => format!("{n} {}", filter.rites(style, n != 1)),
        };
        let (cards, tokens) = (counted(n, "card"), || counted(n, "token"));
        let some_or_all = if n == ALL { "all cards" } else { &cards };
        match self {
            Self::Gain(who) => by(*who, "gain", n.to_string(), of("point")),
            Self::Lose(who) => by(*who, "lose", n.to_string(), of("point")),
            Self::GainTokens(who) => by(*who, "gain", tokens(), tokens()),
            Self::LoseTokens(who) => by(*who, "lose", tokens(), tokens()),
            Self::Draw(who) => by(*who, "draw", of("card"), of("card")),
            Self::Discard(who) => by(*who, "discard", of("card"), of("card")),
            Self::Mill(who) => by(*who, "mill", of("card"), of("card")),
            Self::Pay => format!("pay {}", of("point")),
            Self::Steal(who) => format!("steal {}{}", of("point"), from(*who)),
            Self::StealCards(who) => format!("steal {cards}{}", from(*who)),
            Self::Return(filter) => {
                format!("return {}{}", sought(filter), style.either("", " from your discards"))
            }
            Self::Search(filter) => {
                format!("search {}{}", style.either("", "your deck for "), sought(filter))
            }
            Self::FillHand => format!("draw until you have {cards} in your hand"),
            Self::Scry => format!("scry {n}"),
            Self::Reorder(who) => {
                format!("reorder the top {cards} of {} deck", who.possessive(style))
            }
            Self::Move(transfer) => transfer.words(n, style),
            Self::Swap(who) => format!("swap {some_or_all} with {}", who.words(style)),
            Self::PassRound(who) => {
                format!("each player passes {some_or_all} to {}", who.words(style))
            }
            Self::Cauldron(stir) => stir.words(n, style),
            Self::Choose(who) => format!("choose {}", who.words(Style::Printed(Bearer::Rite))),
            Self::Roll => format!("roll {}{n}", style.either("", "a number up to ")),
            Self::Rule(who, rule, span) => rule.words(*who, n, *span, style),
            Self::Require => "place".to_owned(),
            _ => self.without_number(style),
        }
    }

    fn without_number(&self, style: Style) -> String {
        let printed = match self {
            Self::GainTypes(Gained::Type(kind)) => format!("gain the type {}", written(kind)),
            _ => wording(PLAIN_VERBS, self).to_owned(),
        };
        match (self, style) {
            (Self::IgnoresRarity, Style::Short) => "ignores rarity".to_owned(),
            (Self::GainTypes(_), Style::Short | Style::Printed(Bearer::Rite)) => printed,
            (_, Style::Short) => printed.replace("the ", "").replace("your ", "").to_lowercase(),
            (_, Style::Printed(Bearer::Rite)) => printed,
            (Self::Double(Doubled::Earlier), _) => "double the ritual".to_owned(),
            (Self::IgnoresRarity, _) => "takes Rites of any rarity".to_owned(),
            (Self::GainTypes(_), _) => format!("the Rites here {printed}"),
            _ => printed,
        }
    }
}

impl Stir {
    fn words(self, n: u32, style: Style) -> String {
        let words = STIRS.iter().find(|(.., stir)| *stir == self);
        let (before, after, _) = words.copied().unwrap_or(("", "", self));
        let ingredients = counted(n, style.either("ingredient", "Ingredient"));
        format!("{before} {ingredients}{}", style.either("", after))
    }
}

impl Rule {
    fn words(&self, who: Who, n: u32, span: Span, style: Style) -> String {
        let changed = |next: Option<u32>, noun: &dyn Fn(bool) -> String, change: Change, blank| {
            let is_one = next == Some(1);
            let next = match next {
                None => String::new(),
                Some(1) => "next ".to_owned(),
                Some(count) => format!("next {count} "),
            };
            let change = match change {
                Change::More => format!("get~ +{n}"),
                Change::Less => format!("get~ -{n}"),
                Change::AnyRarity => wording(RITE_CHANGES, &change).to_owned(),
                Change::Blank => String::from(blank),
            };
            let on_it = if self.is_on_it() { " on it" } else { "" };
            format!(
                "{} {next}{}{on_it} {}",
                who.possessive(style),
                noun(!is_one),
                numbered(&change, is_one)
            )
        };
        let does = |predicate: String| who.does(&predicate, style);
        let words = match self {
            Self::Rites { next, filter, change, .. } => {
                let blank = wording(RITE_CHANGES, &Change::Blank);
                changed(*next, &|many| filter.rites(style, many), *change, blank)
            }
            Self::Rituals { next, change, .. } => {
                changed(*next, &|many| format!("ritual{}", plural(many)), *change, "get~ no bonus")
            }
            Self::Ban(filter) => does(format!("cannot place {}", filter.rites(style, true))),
            Self::MostRites => {
                does(format!("cannot place more than {}", counted(n, style.either("rite", "Rite"))))
            }
            Self::MostRituals => does(format!("cannot cast more than {}", counted(n, "ritual"))),
            Self::NeedsFewer => does(format!("need {n} fewer point{} to win", plural(n != 1))),
            Self::NeedsMore => does(format!("need {n} more point{} to win", plural(n != 1))),
            _ => does(wording(PLAIN_RULES, self).to_owned()),
        };
        let is_plain = span == Span::Always && self.usual_span(who) == span;
        if is_plain { words } else { format!("{words} {span}") }
    }
}

impl Transfer {
    fn words(&self, n: u32, style: Style) -> String {
        let (cards, whose) = (self.cards(n, style), self.whose(self.to, style));
        let is_owners = match self.from.zone {
            Zone::Them => self.stays_with_owner,
            _ => self.from.is_theirs == self.to.is_theirs,
        };
        let is_like_the_cost = self.from == Zone::Hand.into()
            && self.pick == Pick::Chosen
            && self.filter.is_empty()
            && n != ALL;
        match self.to.zone {
            Zone::Banished => format!("banish {cards}"),
            Zone::Discards if is_owners && !is_like_the_cost => {
                format!("discard {cards}")
            }
            Zone::Revealed if self.from.zone.is_hidden() => format!("reveal {cards}"),
            Zone::Revealed if self.from.zone == Zone::Them => format!("reveal {cards}"),
            Zone::Revealed => format!("choose {cards}"),
            Zone::LookedAt => format!("look at {cards}"),
            Zone::Deck => format!("shuffle {cards} into {whose} deck"),
            zone @ (Zone::Top | Zone::Bottom) => format!("put {cards} on {}", zone.of(&whose)),
            zone => format!("put {cards} into {}", zone.of(&whose)),
        }
    }

    fn whose(&self, spot: Spot, style: Style) -> String {
        match (spot.is_theirs, self.from.zone) {
            (true, _) if spot == self.to && self.from.is_theirs && spot != self.from => {
                "that player's".to_owned()
            }
            (true, _) => self.other.possessive(style),
            (false, _) if self.stays_with_owner => "the".to_owned(),
            (false, _) => "your".to_owned(),
        }
    }

    fn cards(&self, n: u32, style: Style) -> String {
        let (whose, is_plain) =
            (self.whose(self.from, style), self.pick == Pick::Chosen && self.filter.is_empty());
        let amount = match (self.pick, n) {
            (Pick::UpTo, ALL) => "any number of".to_owned(),
            (Pick::UpTo, _) => format!("up to {n}"),
            (_, ALL) => "all".to_owned(),
            _ => n.to_string(),
        };
        let noun = match self.filter.is_empty() {
            true => format!("card{}", plural(n != 1)),
            false => self.filter.rites(style, n != 1),
        };
        let at_random = if self.pick == Pick::Random { " at random" } else { "" };
        match self.from.zone {
            Zone::This => "this card".to_owned(),
            Zone::Them if is_plain && n == ALL => match self.pronoun {
                Pronoun::Them => "them".to_owned(),
                Pronoun::It => "it".to_owned(),
                Pronoun::Rest => "the rest".to_owned(),
            },
            Zone::Top if self.pick == Pick::Until => {
                format!("cards from {whose} deck until {n} {noun}")
            }
            Zone::Top if is_plain && n == 1 => format!("the top card of {whose} deck"),
            Zone::Bottom if is_plain && n == 1 => format!("the bottom card of {whose} deck"),
            Zone::Them => format!("{amount} {noun}{at_random} from among them"),
            Zone::Top if is_plain => format!("the top {n} {noun} of {whose} deck"),
            Zone::Bottom if is_plain => format!("the bottom {n} {noun} of {whose} deck"),
            Zone::Hand if is_plain && n == ALL => format!("{whose} hand"),
            zone => format!("{amount} {noun}{at_random} from {}", zone.of(&whose)),
        }
    }
}

impl Zone {
    /// As in "Ann's discards", where `whose` is "Ann's".
    pub fn of(self, whose: &str) -> String {
        match self {
            Self::Hand => format!("{whose} hand"),
            Self::Discards => format!("{whose} discards"),
            Self::Deck => format!("{whose} deck"),
            Self::Top => format!("the top of {whose} deck"),
            Self::Bottom => format!("the bottom of {whose} deck"),
            Self::Play => format!("{whose} cards in play"),
            Self::Ritual => "this ritual".to_owned(),
            Self::Banished => "banishment".to_owned(),
            Self::This | Self::Them | Self::Revealed | Self::LookedAt => "view".to_owned(),
        }
    }
}
