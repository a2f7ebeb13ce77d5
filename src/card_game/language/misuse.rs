//! Phrases that fit the grammar and still cannot be played.

use super::{
    Action, Among, Bearer, Cards, Change, Condition, Count, Deed, Doubled, Effect, Filter, Group,
    Measure, Pick, Pile, Relation, Restriction, Rule, Span, Tally, Test, Timing, Transfer, Trigger,
    Verb, Who, Zone,
};

/// The words at fault, and why.
pub struct Misuse {
    pub words: String,
    pub why: &'static str,
}

type Why = Option<&'static str>;

const LATER_TURN: &str = "there is no ritual at the start of a turn";
const NO_RITUAL: &str = "the card is in no ritual then";
const ONLY_POINTS: &str =
    "it goes only with points, as all else happens before the ritual is whole";
const NO_PLACE: &str = "an Ingredient has no place among the Rites";
const NOTHING_TO_COMPARE: &str = "there is no Rite to compare it with";

/// Where a count or a condition stands.
#[derive(Clone, Copy)]
struct Setting<'a> {
    bearer: Bearer,
    timing: &'a Timing,
    /// It is read once the ritual is whole.
    is_late: bool,
}

/// The reason of the first of `faults` that holds.
fn first<const N: usize>(faults: [(bool, &'static str); N]) -> Why {
    faults.into_iter().find_map(|(holds, why)| holds.then_some(why))
}

impl Setting<'_> {
    fn no_ritual(self) -> &'static str {
        match self.timing {
            Timing::NextTurns(_) | Timing::InTurns(_) | Timing::EachTurn => LATER_TURN,
            _ => NO_RITUAL,
        }
    }

    fn filter(self, filter: &Filter) -> Why {
        let compares = !filter.stands_alone() && filter.relation != Some(Relation::Named);
        let has_no_rite =
            self.bearer == Bearer::Ingredient && filter.relation != Some(Relation::SameRarity);
        (compares && has_no_rite).then_some(NOTHING_TO_COMPARE)
    }

    fn count(self, count: &Count) -> Why {
        let among = match count.group() {
            Some(Group::Ritual(among)) => Some(among),
            _ => None,
        };
        let needs_ritual = count.is_about_the_ritual()
            || count.group() == Some(Group::Ingredient)
            || matches!(
                count,
                Count::Table(Tally::EarlierRituals | Tally::RoundsWaited | Tally::EarlierUses)
            );
        let needs_a_place = matches!(among, Some(Among::Later | Among::Next | Among::This));
        let looks_ahead = matches!(among, Some(Among::Later | Among::Next | Among::Last));
        let is_scored = self.is_late || matches!(self.timing, Timing::When(_));
        let is_hidden = |cards: &Cards| match cards.group {
            Group::Pile(who, Pile::Hand) => who != Who::You && !cards.is_size(),
            Group::Pile(_, Pile::Deck) => !cards.is_size(),
            _ => false,
        };
        let is_of_ingredients = matches!(count.group(), Some(Group::Ingredient | Group::Cauldron));
        first([
            (
                is_of_ingredients && count.filter().is_some_and(|it| !it.types.is_empty()),
                "an Ingredient has no type",
            ),
            (needs_ritual && !self.timing.is_in_ritual(), self.no_ritual()),
            (needs_a_place && self.bearer == Bearer::Ingredient, NO_PLACE),
            (
                *count == Count::Table(Tally::TurnsInPlay) && !self.timing.follows_the_ritual(),
                "it is not in play yet",
            ),
            (looks_ahead && !self.is_late, ONLY_POINTS),
            (*count == Count::RitualPoints && !is_scored, ONLY_POINTS),
            (
                count.cards().is_some_and(is_hidden),
                "those cards are hidden until they are revealed",
            ),
        ])
        .or_else(|| self.filter(count.filter()?))
    }

    fn condition(self, condition: &Condition) -> Why {
        let is_comparable = |count: &Count| match count {
            Count::Cards(cards) => {
                let is_open = cards.is_size() || cards.group != Group::Pile(Who::You, Pile::Hand);
                matches!(cards.group, Group::Pile(Who::You, _))
                    && cards.measure == Measure::Number
                    && cards.filter.stands_alone()
                    && is_open
            }
            _ => *count == Count::Table(Tally::Tokens(Who::You)),
        };
        let has_a_place = matches!(condition, Condition::First | Condition::Last);
        first([
            (condition.is_about_the_ritual() && !self.timing.is_in_ritual(), self.no_ritual()),
            (has_a_place && self.bearer == Bearer::Ingredient, NO_PLACE),
            (matches!(condition, Condition::Alone | Condition::Last) && !self.is_late, ONLY_POINTS),
            (
                matches!(condition, Condition::Has(_, count) if !is_comparable(count)),
                "players are compared only by their tokens or by cards that all can count",
            ),
        ])
        .or_else(|| condition.counts().iter().find_map(|count| self.count(count)))
    }

    fn test(self, test: &Test) -> Option<Misuse> {
        test.conditions().find_map(|part| {
            self.condition(part).map(|why| Misuse { words: part.to_string(), why })
        })
    }
}

impl Transfer {
    fn misuse(&self, bearer: Bearer) -> Why {
        let (from, to) = (self.from.zone, self.to.zone);
        let is_plain = self.pick == Pick::Chosen && self.filter.is_empty();
        let is_gone = matches!(to, Zone::Banished | Zone::Discards) && !self.to.is_theirs;
        first([
            (to == Zone::Play, "a card is put in play only by its own effects"),
            (self.from == self.to, "they are there already"),
            (
                matches!(from, Zone::Top | Zone::Bottom) && !is_plain && self.pick != Pick::Until,
                "cards come off a deck unseen: reveal them first",
            ),
            (from == Zone::This && (to.only_shows() || to == Zone::Ritual), "it is there already"),
            (
                from == Zone::This && bearer == Bearer::Ingredient && !is_gone,
                "an Ingredient can only be discarded or banished",
            ),
        ])
    }
}

impl Timing {
    fn misuse(&self, bearer: Bearer) -> Why {
        let is_in_cauldron = *self == Self::Arrival || self.is_set_for(Span::Cauldron);
        let is_in_hand = *self == Self::Discarded || self.is_set_for(Span::Hand);
        first([
            (is_in_cauldron && bearer == Bearer::Rite, "only an Ingredient lies in the Cauldron"),
            (is_in_hand && bearer == Bearer::Ingredient, "only a Rite is held in a hand"),
        ])
        .or_else(|| if let Self::When(trigger) = self { trigger.misuse(bearer) } else { None })
    }
}

impl Trigger {
    fn misuse(&self, bearer: Bearer) -> Why {
        let is_here = matches!(self.deed, Deed::PlacesHere(_));
        let needs_a_rite = |filter: &Filter| {
            !filter.stands_alone() && (is_here || filter.relation != Some(Relation::Named))
        };
        first([
            (
                self.span == Span::Hand && self.times.is_some(),
                "nobody can count that of a hidden card",
            ),
            (is_here && bearer == Bearer::Rite, "Rites are placed on an Ingredient"),
            (
                is_here && (self.who != Who::You || self.span != Span::Always),
                "an Ingredient speaks to whoever uses it",
            ),
            (self.deed.filter().is_some_and(needs_a_rite), NOTHING_TO_COMPARE),
        ])
    }
}

impl Effect {
    /// What is wrong with the verb of one of its actions.
    fn misused_verb(&self, action: &Action, setting: Setting<'_>) -> Why {
        let (verb, is_others) = (&action.verb, self.actors.is_some());
        let transfer = verb.transfer();
        let joins = transfer.is_some_and(|transfer| transfer.to.zone == Zone::Ritual);
        let is_of_a_rite = joins
            || matches!(verb, Verb::CloseRitual)
            || matches!(verb, Verb::Double(Doubled::Next | Doubled::Bonus | Doubled::Whole));
        let is_of_the_ritual = is_of_a_rite
            || matches!(verb, Verb::Double(_) | Verb::Copy | Verb::CopyText | Verb::GainTypes(_));
        let is_the_casters = is_of_the_ritual
            || action.has_subject()
            || matches!(verb, Verb::KeepIngredient | Verb::ExtraTurn | Verb::Forfeit)
            || transfer.is_some_and(|transfer| transfer.from.zone == Zone::This);
        let is_reaction = matches!(&self.timing, Timing::When(it) if it.span == Span::Hand && matches!(it.deed, Deed::Places(_)));
        let is_odd_rule = |rule: &Rule| match rule {
            Rule::Rituals { change, .. } => *change == Change::AnyRarity,
            _ => verb.filter().is_some_and(|filter| {
                !filter.stands_alone() && filter.relation != Some(Relation::Named)
            }),
        };
        first([
            (*verb == Verb::IgnoresRarity && *self != action.clone().into(), "it stands by itself"),
            (is_of_the_ritual && !self.is_now(), setting.no_ritual()),
            (*verb == Verb::KeepIngredient && !self.timing.is_in_ritual(), setting.no_ritual()),
            (
                transfer.is_some_and(|it| it.from.zone == Zone::Ritual)
                    && !self.timing.is_in_ritual(),
                setting.no_ritual(),
            ),
            (is_of_a_rite && setting.bearer == Bearer::Ingredient, NO_PLACE),
            (
                *verb == Verb::Cancel && !is_reaction,
                "only a card in a hand is quick enough, as a Rite is placed",
            ),
            (
                matches!(verb, Verb::Rule(.., Span::Hand)),
                "a card in a hand can only have a trigger",
            ),
            (
                matches!(verb, Verb::Rule(.., Span::Cauldron)) && self.timing != Timing::Arrival,
                "it begins as an Ingredient arrives",
            ),
            (is_others && is_the_casters, "it is not for another player to do"),
            (
                *verb == Verb::Forfeit
                    && matches!(self.timing, Timing::When(_) | Timing::Discarded),
                "a player can lose only on their own turn",
            ),
            (matches!(verb, Verb::Rule(_, rule, _) if is_odd_rule(rule)), NOTHING_TO_COMPARE),
        ])
        .or_else(|| transfer?.misuse(setting.bearer))
        .or_else(|| setting.filter(verb.filter()?))
    }

    fn misused_amount(&self, action: &Action, setting: Setting<'_>) -> Option<Misuse> {
        let is_late = action.verb.is_points() && self.is_now() && self.actors.is_none();
        let setting = Setting { is_late: setting.is_late || is_late, ..setting };
        let has_number = action.verb.takes_number();
        if let Some(per) = &action.per
            && let Some(why) =
                first([(!has_number, "there is no number to multiply")]).or(setting.count(per))
        {
            return Some(Misuse { words: format!("per {per}"), why });
        }
        let is_double = matches!(action.verb, Verb::Double(_));
        (action.most.is_some() && !has_number && !is_double)
            .then(|| Misuse { words: "up to".to_owned(), why: "there is no number to cap" })
    }

    pub(super) fn misuse(&self, bearer: Bearer) -> Option<Misuse> {
        let is_late = self.timing == Timing::AfterScoring || (self.is_points() && self.is_now());
        let setting = Setting { bearer, timing: &self.timing, is_late };
        if let Some(why) = self.timing.misuse(bearer) {
            let words = self.to_string().split(':').next().unwrap_or_default().to_owned();
            return Some(Misuse { words, why });
        }
        let of_verb = |action: &Action| {
            self.misused_verb(action, setting).map(|why| Misuse { words: action.to_string(), why })
        };
        (self.actions().find_map(|action| self.misused_amount(action, setting)))
            .or_else(|| self.actions().find_map(of_verb))
            .or_else(|| self.tests().find_map(|test| setting.test(test)))
    }
}

impl Restriction {
    pub(super) fn misuse(&self) -> Option<Misuse> {
        let setting = |bearer: Bearer| Setting { bearer, timing: &Timing::Now, is_late: false };
        match self {
            Self::If(test) => setting(Bearer::Ingredient).test(test),
            Self::EachRite(test) => setting(Bearer::Rite).test(test),
            _ if self.filters().all(Filter::stands_alone) => None,
            _ => Some(Misuse { words: self.to_string(), why: NOTHING_TO_COMPARE }),
        }
    }
}
