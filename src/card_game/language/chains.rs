//! Phrases that can each be played, and still not together on one card.

use super::{
    Among, Bearer, Condition, Count, Deed, Effect, Gained, Group, Pile, Relation, Stir, Tally,
    Timing, Verb, Who, Zone,
};

pub(super) const TOO_SOON: &str = "would come before what it speaks of, so begin it with the same \
                                   time as that, such as \"next turn:\"";

/// What one phrase leaves for a later one to ask about.
#[derive(Clone, Copy, PartialEq)]
enum Legacy {
    Rites,
    Ingredients,
    Pips,
    Answers,
    Name,
}

/// Why each of a card's `effects` that cannot be played after those before it cannot.
pub fn broken_chains(effects: &[&Effect], bearer: Bearer) -> Vec<String> {
    let fault = |(at, effect): (usize, &&Effect)| {
        let earlier = effects.get(..at)?;
        let why = effect.lacks(earlier).or_else(|| effect.hangs_badly(earlier, bearer))?;
        Some(format!("\"{effect}\" {why}"))
    };
    effects.iter().enumerate().filter_map(fault).collect()
}

/// Of the first of a card's `effects` that is played, and can never pay.
pub fn too_soon(effects: &[&Effect]) -> Option<String> {
    let mut each = effects.iter().enumerate();
    let (_, effect) = each.find(|(at, it)| it.comes_too_soon(effects.iter().take(*at).copied()))?;
    Some(format!("\"{effect}\" {TOO_SOON}"))
}

impl Verb {
    pub fn fills_your_hand(&self) -> bool {
        use Verb::{Draw, FillHand, Return, Search, StealCards};
        matches!(self, Draw(Who::You) | FillHand | Return(_) | Search(_) | StealCards(_))
            || self.transfer().is_some_and(|it| it.to == Zone::Hand.into())
    }

    pub(super) fn moves_rites(&self) -> bool {
        self.leaves() == Some(Legacy::Rites)
    }

    fn leaves(&self) -> Option<Legacy> {
        use Verb::{Discard, Draw, FillHand, Mill, Move, Return, Search, StealCards};
        Some(match self {
            Move(transfer) if transfer.from.zone == Zone::This => return None,
            Draw(_) | FillHand | Discard(_) | Mill(_) | StealCards(_) => Legacy::Rites,
            Return(_) | Search(_) | Move(_) => Legacy::Rites,
            Self::Cauldron(stir) if *stir != Stir::Reorder => Legacy::Ingredients,
            Self::Roll => Legacy::Pips,
            Self::Name(_) => Legacy::Name,
            _ => return None,
        })
    }
}

impl Effect {
    /// Whether it happens at once, but hangs on an `earlier` phrase that is later, or counts its cards.
    pub(super) fn comes_too_soon<'a>(
        &self,
        earlier: impl DoubleEndedIterator<Item = &'a Self> + Clone,
    ) -> bool {
        let mut back = earlier.rev();
        let antecedent =
            back.clone().find(|it| it.may_be_hung_on()).filter(|_| self.link.is_some());
        let counted = back.next().filter(|it| self.looks_back() && it.action.verb.moves_rites());
        self.is_now() && antecedent.into_iter().chain(counted).any(|it| !it.is_now())
    }

    fn leaves(&self, legacy: Legacy) -> bool {
        let is_offer = self.actors.is_some() || self.is_optional();
        (legacy == Legacy::Answers && is_offer)
            || self.actions().any(|action| action.verb.leaves() == Some(legacy))
    }

    /// What it asks about, if no `earlier` phrase leaves that.
    fn lacks(&self, earlier: &[&Self]) -> Option<&'static str> {
        let is_known = |other: &Self| {
            let is_before = other.is_now() || other.timing.here().is_some();
            other.timing == self.timing || (is_before && self.timing.is_in_ritual())
        };
        let has = |legacy| earlier.iter().any(|other| other.leaves(legacy) && is_known(other));
        let is_set_off_by_rites = matches!(&self.timing, Timing::When(trigger)
            if trigger.deed == Deed::Casts || trigger.deed.filter().is_some());
        let has_rites = is_set_off_by_rites || has(Legacy::Rites);
        let does = |wanted: fn(&Verb) -> bool| self.actions().any(|action| wanted(&action.verb));
        let counts = |wanted: fn(&Count) -> bool| self.counts().any(wanted);
        let asks_for_cards = counts(|count| count.group() == Some(Group::ThisWay))
            || does(|verb| matches!(verb, Verb::CopyText | Verb::GainTypes(Gained::Its)));
        let asks_for_a_name = does(|verb| *verb == Verb::GainTypes(Gained::Named))
            || self.filters().any(|filter| filter.relation == Some(Relation::Named));
        let is_named = has(Legacy::Name)
            || earlier.iter().any(|it| {
                it.leaves(Legacy::Name) && it.is_now() && self.timing.follows_the_ritual()
            });
        let wants = [
            (
                does(|verb| verb.transfer().is_some_and(|it| it.from.zone == Zone::Them))
                    && !has_rites,
                "needs an earlier phrase, for the same time, that shows or moves Rites",
            ),
            (
                asks_for_cards && !has_rites && !has(Legacy::Ingredients),
                "needs an earlier phrase, for the same time, that shows or moves cards",
            ),
            (
                does(|verb| matches!(verb, Verb::Rule(_, rule, _) if rule.is_on_it()))
                    && !has(Legacy::Ingredients),
                "needs an earlier phrase, for the same time, that chooses an Ingredient",
            ),
            (
                counts(|count| *count == Count::Pips) && !has(Legacy::Pips),
                "needs an earlier phrase, for the same time, that rolls",
            ),
            (
                counts(|count| matches!(count, Count::Players { .. })) && !has(Legacy::Answers),
                "needs an earlier phrase, for the same time, with \"may\" or \"must\"",
            ),
            (asks_for_a_name && !is_named, "needs an earlier phrase that names a type or a rarity"),
        ];
        wants.into_iter().find_map(|(is_lacking, why)| is_lacking.then_some(why))
    }

    /// A condition on points is read when the ritual is scored. What happens at another time can
    /// hang on it only if its answer cannot change.
    fn hangs_badly(&self, earlier: &[&Self], bearer: Bearer) -> Option<&'static str> {
        self.link?;
        let Some(first) = earlier.iter().rposition(|other| other.link.is_none()) else {
            return Some("needs a phrase before it to hang on");
        };
        let is_scored = |effect: &Self| effect.is_points() && effect.is_now();
        let is_whole = bearer == Bearer::Ingredient || !self.is_now();
        let may_change = |other: &&Self| {
            is_scored(other) && other.conditions().any(|it| !it.is_settled(is_whole))
        };
        let is_with_them = is_scored(self) && self.or.is_none();
        (!is_with_them && earlier.iter().skip(first).any(may_change)).then_some(
            "hangs on points whose condition is not read until the ritual is scored; \
             put it first, with the condition, and hang the points on it",
        )
    }
}

impl Condition {
    /// Whether its answer stays the same once the Rite is placed or, if so, the ritual `is_whole`.
    fn is_settled(&self, is_whole: bool) -> bool {
        let is_settled = |count: &Count| match count.group() {
            Some(Group::Ritual(Among::Earlier | Among::Previous | Among::This | Among::First)) => {
                true
            }
            Some(Group::ThisWay | Group::Ingredient | Group::Pile(_, Pile::LastTurn)) => true,
            _ if count.is_about_the_ritual() => is_whole,
            _ => matches!(
                count,
                Count::Pips
                    | Count::Players { .. }
                    | Count::Table(
                        Tally::Rounds
                            | Tally::RoundsWaited
                            | Tally::EarlierRituals
                            | Tally::EarlierUses
                    )
            ),
        };
        match self {
            Self::First => true,
            Self::Ahead | Self::Behind => false,
            _ if self.counts().is_empty() => is_whole,
            _ => self.counts().iter().all(is_settled),
        }
    }
}
