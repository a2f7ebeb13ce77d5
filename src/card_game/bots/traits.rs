//! What a bot notes about a design once, so that it need not read the card again at every move.

use crate::card_game::language::{
    Among, Condition, Count, Effect, Group, Pile, Restriction, Rule, Tally, Verb, Who, Zone,
};
use crate::card_game::{Card, IngredientId, RiteId, Set};

/// Where in a ritual a Rite does best.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    First,
    /// It brings cards, which may yet join.
    Early,
    #[default]
    Anywhere,
    /// It makes something of the Rites before it.
    Late,
    Last,
}

/// Which of a turn's rituals a card does best in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    #[default]
    Any,
    /// It gains by a full hand.
    First,
    /// It counts earlier rituals, or costs more the fuller the hand is.
    Last,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Traits {
    pub place: Place,
    /// It does something as it is placed.
    pub immediate: bool,
    /// That may change what can be placed, so the plan is made again.
    pub needs_replanning: bool,
    pub lasting: bool,
    pub any_rarity: bool,
    pub uses_discards: bool,
    pub order: Order,
    /// An Ingredient whose restrictions may change their minds from one Rite to the next.
    pub fussy: bool,
    /// What it usually adds to a ritual, in points.
    pub usual: f32,
}

/// The traits of every design of a set.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    rites: Vec<Traits>,
    ingredients: Vec<Traits>,
    /// For each Rite, what it gains with each other, in hundredths of a point. Whole numbers add up
    /// the same in any order, so a sum over a deck tells nothing of its order.
    pub pairs: Vec<Vec<u16>>,
    /// Some Rite acts from a hand, so any ritual may be interrupted.
    pub has_reactions: bool,
    /// Some Rite says when it may be placed, which can hang on those before it.
    pub has_requirements: bool,
}

impl Catalogue {
    pub fn of(set: &Set) -> Self {
        Self {
            has_reactions: set.has_reactions(),
            has_requirements: set
                .rites
                .iter()
                .flat_map(|rite| &rite.effects)
                .any(|it| it.action.verb == Verb::Require),
            pairs: Vec::new(),
            rites: set.rite_ids().map(|id| Traits::of(set, Card::Rite(id))).collect(),
            ingredients: set
                .ingredient_ids()
                .map(|id| Traits::of(set, Card::Ingredient(id)))
                .collect(),
        }
    }

    #[inline]
    pub fn rite(&self, id: RiteId) -> Traits {
        self.rites.get(id.place()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn ingredient(&self, id: IngredientId) -> Traits {
        self.ingredients.get(id.place()).copied().unwrap_or_default()
    }

    /// What `rite` gains with each of `others`, added up. `None` in a set too large to keep that for.
    #[inline]
    pub fn beside(&self, rite: RiteId, others: &[RiteId]) -> Option<f32> {
        let gains = self.pairs.get(rite.place())?;
        let mut sum = 0_u32;
        for other in others {
            sum += gains.get(other.place()).map_or(0, |gain| u32::from(*gain));
        }
        Some(sum as f32 / 100.0)
    }

    pub fn note(&mut self, card: Card, traits: Traits) {
        let noted = match card {
            Card::Rite(id) => self.rites.get_mut(id.place()),
            Card::Ingredient(id) => self.ingredients.get_mut(id.place()),
        };
        noted.into_iter().for_each(|noted| *noted = traits);
    }
}

impl Traits {
    /// Whether it does more than score.
    #[inline]
    pub fn acts(self) -> bool {
        self.immediate || self.lasting
    }

    pub fn of(set: &Set, card: Card) -> Self {
        let verbs = || set.effects(card).flat_map(Effect::actions).map(|action| &action.verb);
        let counts = || set.effects(card).flat_map(Effect::counts);
        let restrictions = match card {
            Card::Ingredient(id) => set[id].restrictions.as_slice(),
            Card::Rite(_) => &[],
        };
        let is_fussy = |rule: &Restriction| match rule {
            Restriction::If(test) => {
                !matches!(test.condition, Condition::Ahead | Condition::Behind)
            }
            Restriction::EachRite(_) | Restriction::InPlace(..) | Restriction::NoText => true,
            _ => false,
        };
        let acts = |effect: &Effect| {
            effect.is_immediate()
                || effect.timing.here().is_some()
                || effect.action.verb == Verb::Require
        };
        let places = set.effects(card).filter(|effect| effect.is_now()).map(place_for);
        let firmness = |place: &Place| match place {
            Place::Anywhere => 0,
            Place::Early => 1,
            Place::Late => 2,
            Place::First | Place::Last => 3,
        };
        Self {
            place: places.max_by_key(firmness).unwrap_or_default(),
            immediate: set.effects(card).any(acts),
            needs_replanning: set
                .effects(card)
                .any(|effect| acts(effect) && !leaves_the_hand_alone(effect)),
            lasting: set.effects(card).any(|effect| !effect.is_now()),
            any_rarity: verbs().any(|verb| *verb == Verb::IgnoresRarity),
            uses_discards: verbs().any(takes_discards)
                || counts()
                    .any(|count| count.group() == Some(Group::Pile(Who::You, Pile::Discards))),
            order: set.effects(card).map(order_for).max().unwrap_or_default(),
            fussy: restrictions.iter().any(is_fussy),
            usual: 0.0,
        }
    }
}

fn leaves_the_hand_alone(effect: &Effect) -> bool {
    let is_harmless = |verb: &Verb| {
        verb.is_points()
            || matches!(
                verb,
                Verb::Mill(_) | Verb::Scry | Verb::Discard(Who::Opponent | Who::EachOpponent)
            )
    };
    effect.is_the_casters_now() && effect.actions().all(|action| is_harmless(&action.verb))
}

fn order_for(effect: &Effect) -> Order {
    let is_hand = |count: &Count| count.group() == Some(Group::Pile(Who::You, Pile::Hand));
    match effect.action.verb {
        _ if effect.counts().any(|it| *it == Count::Table(Tally::EarlierRituals)) => Order::Last,
        _ if stops_its_caster(&effect.action.verb) => Order::Last,
        _ if !effect.counts().any(is_hand) => Order::Any,
        Verb::Discard(Who::You) | Verb::Lose(Who::You) | Verb::Pay => Order::Last,
        _ => Order::First,
    }
}

fn place_for(effect: &Effect) -> Place {
    let has = |wanted: fn(&Verb) -> bool| effect.actions().any(|action| wanted(&action.verb));
    let counts = |wanted: [Among; 2]| {
        effect
            .counts()
            .any(|count| wanted.iter().any(|it| count.group() == Some(Group::Ritual(*it))))
    };
    let wanted = effect.test.as_ref().map(|test| (&test.condition, test.not));
    let asks_about_the_ritual = effect.counts().any(Count::is_about_the_ritual)
        || matches!(wanted, Some((Condition::WithAll(_) | Condition::WithAny(_), _)));
    match wanted {
        Some((Condition::First, false)) => Place::First,
        Some((Condition::Last, false)) => Place::Last,
        Some((Condition::First, true)) => Place::Late,
        _ if counts([Among::Later, Among::Next]) => Place::First,
        _ if counts([Among::Earlier, Among::Previous]) => Place::Late,
        _ if has(|verb| *verb == Verb::CloseRitual || stops_its_caster(verb)) => Place::Last,
        _ if has(|verb| matches!(verb, Verb::Rule(Who::You, ..))) => Place::First,
        _ if has(|verb| matches!(verb, Verb::Double(_) | Verb::Copy)) => Place::Late,
        _ if effect.is_immediate() && asks_about_the_ritual => Place::Late,
        _ if has(brings_cards) => Place::Early,
        _ => Place::Anywhere,
    }
}

/// As "End your turn" does, so that it comes after all that it would forbid.
fn stops_its_caster(verb: &Verb) -> bool {
    matches!(verb, Verb::Rule(Who::You, rule, _)
        if matches!(**rule, Rule::Ban(_) | Rule::MostRites | Rule::MostRituals))
}

fn takes_discards(verb: &Verb) -> bool {
    matches!(verb, Verb::Return(_))
        || verb.transfer().is_some_and(|it| it.from == Zone::Discards.into())
}

fn brings_cards(verb: &Verb) -> bool {
    use Verb::{Draw, NextIgnoresRarity, Return, Scry, Search, StealCards};
    matches!(
        verb,
        Draw(Who::You | Who::EachPlayer)
            | Return(_)
            | Search(_)
            | StealCards(_)
            | Scry
            | NextIgnoresRarity
    ) || verb.transfer().is_some_and(|it| it.to == Zone::Hand.into() && it.from.zone != Zone::This)
}
