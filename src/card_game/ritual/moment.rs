//! What counts come to, at the moment when their effect happens. Each answer is `None` if it hangs
//! on something that cannot be seen.

use super::{Fact, Facts, Home, Memory, Name, Noted, Notes, Ritual, Slot};
use crate::card_game::language::{
    Action, Among, Cards, Count, Effect, Filter, Gained, Group, Measure, Relation, Tally, Type,
    TypeKey, Verb, Who,
};
use crate::card_game::{Card, IngredientId, PerSeat, RiteId, Scores, Set};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub set: &'a Set,
    pub on: Option<IngredientId>,
    /// Those placed so far.
    pub rites: &'a [RiteId],
    pub slot: Slot,
    pub notes: Notes<'a>,
    pub facts: &'a dyn Facts,
    pub scores: Option<&'a Scores<'a>>,
    /// What the ritual has scored so far.
    pub points: u32,
}

/// A card, with its place if it is a Rite of the ritual, where it may have gained types.
type Counted = (Card, Option<usize>);

impl<'a> Ritual<'a> {
    #[inline]
    pub fn moment(
        &self,
        slot: Slot,
        facts: &'a dyn Facts,
        scores: Option<&'a Scores<'a>>,
    ) -> Moment<'a> {
        let Self { set, on, rites, notes, .. } = *self;
        Moment { set, on: Some(on), rites, slot, notes, facts, scores, points: 0 }
    }
}

impl Moment<'_> {
    /// The place of the card that bears the effect. An Ingredient's is after the last Rite.
    #[inline]
    pub(super) fn at(&self) -> usize {
        if let Home::Rite(at) = self.slot.home { at.into() } else { self.rites.len() }
    }

    pub fn previous(&self) -> Option<RiteId> {
        self.rites.get(self.at().checked_sub(1)?).copied()
    }

    pub fn memory(&self) -> Memory {
        self.notes.memory(self.slot)
    }

    fn this(&self) -> Counted {
        let placed = self.rites.get(self.at()).map(|rite| (Card::Rite(*rite), Some(self.at())));
        placed.unwrap_or((self.slot.source, None))
    }

    #[inline]
    fn places(&self, among: Among) -> Range<usize> {
        let (this, all) = (self.at(), self.rites.len());
        match among {
            Among::All | Among::Other => 0..all,
            Among::Earlier => 0..this,
            Among::Later => this + 1..all,
            Among::This => this..this + 1,
            Among::Previous => this.saturating_sub(1)..this,
            Among::Next => this + 1..this + 2,
            Among::First => 0..1,
            Among::Last => all.saturating_sub(1)..all,
        }
    }

    #[inline]
    pub(super) fn among(&self, among: Among) -> impl Iterator<Item = Counted> {
        let (this, places) = (self.at(), self.places(among));
        let rites = self.rites.get(places.clone()).unwrap_or_default();
        let wanted =
            (places.start..).zip(rites).filter(move |(at, _)| among != Among::Other || *at != this);
        wanted.map(|(at, rite)| (Card::Rite(*rite), Some(at)))
    }

    fn gained(&self, place: usize) -> impl Iterator<Item = Noted> {
        self.notes.of_card(Home::Rite(place as u16)).chain(self.notes.of_card(Home::Ingredient))
    }

    #[inline]
    pub(super) fn has_type(&self, (card, place): Counted, key: TypeKey) -> bool {
        let is_gained = |place: usize| {
            self.gained(place).any(|what| what == Noted::EveryType || what == Noted::Type(key))
        };
        self.set.types_of(card).iter().any(|kind| kind.key() == key)
            || (!self.notes.is_empty() && place.is_some_and(is_gained))
    }

    /// Adds those of `card`'s types that are not among the `types` yet.
    fn collect_types(&self, (card, place): Counted, types: &mut Vec<TypeKey>) {
        let mut add = |key: TypeKey| {
            if !types.contains(&key) {
                types.push(key);
            }
        };
        self.set.types_of(card).iter().map(Type::key).for_each(&mut add);
        let Some(place) = place.filter(|_| self.notes.has_gained_types()) else { return };
        for what in self.gained(place) {
            match what {
                Noted::Type(key) => add(key),
                Noted::EveryType => self.set.types().into_iter().map(Type::key).for_each(&mut add),
                _ => {}
            }
        }
    }

    pub(super) fn types(&self, cards: impl IntoIterator<Item = Counted>) -> Vec<TypeKey> {
        let mut types = Vec::with_capacity(8);
        cards.into_iter().for_each(|card| self.collect_types(card, &mut types));
        types
    }

    #[inline]
    fn fits(&self, filter: &Filter, card: Counted) -> bool {
        filter.fits(self.set.rarity_of(card.0), |key| self.has_type(card, key))
            && filter.relation.is_none_or(|relation| self.is_related(relation, card))
    }

    fn is_related(&self, relation: Relation, card: Counted) -> bool {
        let (set, this) = (self.set, self.this());
        match relation {
            Relation::SharesType => self.types([this]).iter().any(|key| self.has_type(card, *key)),
            Relation::SameName => card.0 == this.0,
            Relation::SameRarity => set.rarity_of(card.0) == set.rarity_of(this.0),
            Relation::Named => match self.memory().name {
                Some(Name::Type(key)) => self.has_type(card, key),
                Some(Name::Rarity(rarity)) => set.rarity_of(card.0) == rarity,
                None => false,
            },
            Relation::SeveralTypes => self.types([card]).len() > 1,
            Relation::Worth(bound, k) => bound.holds(set.points_of(card.0), k),
        }
    }

    /// For a Rite outside the ritual.
    pub fn admits(&self, filter: &Filter, rite: RiteId) -> bool {
        self.fits(filter, (Card::Rite(rite), None))
    }

    #[inline]
    fn measure(&self, cards: &Cards, all: impl Iterator<Item = Counted>) -> u32 {
        let fitting = all.filter(|card| self.fits(&cards.filter, *card));
        let points = |(card, _): Counted| self.set.points_of(card);
        match cards.measure {
            Measure::Number => fitting.count() as u32,
            Measure::Types => self.types(fitting).len() as u32,
            Measure::Rarities => {
                let bit = |(card, _): Counted| 1_u8 << self.set.rarity_of(card) as u8;
                fitting.map(bit).fold(0, |bits, bit| bits | bit).count_ones()
            }
            Measure::Points => fitting.map(points).sum(),
            Measure::HighestPoints => fitting.map(points).max().unwrap_or(0),
        }
    }

    /// The commonest count by far: of the Rites that have this type printed on them, or of all.
    #[inline(always)]
    pub(super) fn of_type(&self, among: Among, kind: Option<&Type>) -> u32 {
        let (left_out, mut count) = (if among == Among::Other { self.at() } else { usize::MAX }, 0);
        for at in self.places(among) {
            let fits = |rite: &RiteId| kind.is_none_or(|kind| self.set[*rite].is(kind));
            count += u32::from(at != left_out && self.rites.get(at).is_some_and(fits));
        }
        count
    }

    /// The players whom `who` means, where scores are kept.
    pub fn players(&self, who: Who) -> PerSeat<bool> {
        let players = |scores: &Scores<'_>| scores.players(who, self.memory().player);
        self.scores.map(players).unwrap_or_default()
    }

    /// `None` if only the players can know.
    #[inline]
    pub(super) fn cards_in_sight(&self, cards: &Cards) -> Option<u32> {
        if cards.filter.relation == Some(Relation::Named) {
            self.memory().name?;
        }
        let loose = |card: Card| (card, None);
        Some(match cards.group {
            Group::Ritual(among) => self.measure(cards, self.among(among)),
            Group::Ingredient => {
                self.measure(cards, self.on.map(Card::Ingredient).into_iter().map(loose))
            }
            Group::ThisWay => {
                self.measure(cards, self.notes.handled(self.slot)?.into_iter().map(loose))
            }
            Group::Pile(..) | Group::Cauldron => return None,
        })
    }

    fn cards_elsewhere(&self, count: &Count, cards: &Cards) -> Option<u32> {
        let who = match cards.group {
            Group::Pile(who, _) => who,
            Group::Cauldron => Who::You,
            Group::ThisWay => {
                return self.guess(cards).or_else(|| self.facts.read(Fact::Own(count)));
            }
            Group::Ritual(_) | Group::Ingredient => return self.facts.read(Fact::Own(count)),
        };
        if who == Who::You && cards.measure == Measure::Number && cards.filter.stands_alone() {
            return self.facts.read(Fact::Own(count));
        }
        let measure = |all: &[Card]| self.measure(cards, all.iter().map(|card| (*card, None)));
        self.facts.read(Fact::Wider { count, seats: self.players(who), measure: &measure })
    }

    fn guess(&self, cards: &Cards) -> Option<u32> {
        let guessed = |what| if let Noted::Guessed(count) = what { Some(count) } else { None };
        let (_, count) = self.notes.latest(self.slot, guessed)?;
        let count = if cards.filter.is_empty() { count } else { count.div_ceil(2) };
        Some(if cards.measure == Measure::Points { count.saturating_mul(2) } else { count })
    }

    #[inline]
    pub(super) fn count(&self, count: &Count) -> Option<u32> {
        match count {
            Count::Cards(Cards {
                measure: Measure::Number,
                filter,
                group: Group::Ritual(among),
            }) if !self.notes.has_gained_types()
                && filter.is_only_types()
                && filter.types.len() < 2 =>
            {
                Some(self.of_type(*among, filter.types.first()))
            }
            _ => self.any_count(count),
        }
    }

    fn any_count(&self, count: &Count) -> Option<u32> {
        let known = match count {
            Count::Cards(cards) => {
                return self.cards_in_sight(cards).or_else(|| self.cards_elsewhere(count, cards));
            }
            Count::SameName => {
                let copies = |rite: &RiteId| self.rites.iter().filter(|id| *id == rite).count();
                // An Ingredient has no name among the Rites, and counts the commonest.
                let commonest = || self.rites.iter().map(copies).max().unwrap_or(0);
                Some(self.rites.get(self.at()).map_or_else(commonest, copies) as u32)
            }
            Count::RitualPoints => Some(self.points),
            Count::Players { did } => self.players_who(*did),
            Count::Pips => {
                let rolled = |what| if let Noted::Rolled(pips) = what { Some(pips) } else { None };
                self.notes.latest(self.slot, rolled).map(|(_, pips)| pips)
            }
            Count::Table(Tally::Scored(who) | Tally::Tokens(who)) => {
                let seats = self.players(*who);
                return self.facts.read(Fact::Wider { count, seats, measure: &|_| 0 });
            }
            Count::Table(tally) => {
                self.scores.and_then(|scores| scores.tally(*tally, self.memory().player))
            }
        };
        known.or_else(|| self.facts.read(Fact::Own(count)))
    }

    fn players_who(&self, did: bool) -> Option<u32> {
        let mut slots = self.set.slots(self.slot).take_while(|(slot, _)| *slot != self.slot);
        let is_offer = |effect: &Effect| effect.actors.is_some() || effect.is_optional();
        let Some((offer, _)) = slots.by_ref().filter(|(_, effect)| is_offer(effect)).last() else {
            return Some(0);
        };
        let wanted = if did { Noted::Did } else { Noted::Declined };
        let is_known =
            self.notes.of(offer).all(|what| !matches!(what, Noted::Assumed | Noted::Unknown));
        is_known.then(|| self.notes.of(offer).filter(|what| *what == wanted).count() as u32)
    }

    #[inline]
    pub fn amount(&self, action: &Action) -> Option<u32> {
        let times = action.per.as_ref().map_or(Some(1), |per| self.count(per))?;
        let times = if action.every > 1 { times / action.every } else { times };
        Some(action.number.saturating_mul(times).min(action.most.unwrap_or(u32::MAX)))
    }

    /// All that `verb` does, if that is only to be noted. The engine and a rehearsal share this.
    pub fn notes_for(&self, verb: &Verb) -> Option<Vec<Noted>> {
        let handled = || self.notes.handled(self.slot).unwrap_or_default().into_iter();
        let copy = |card: Option<Card>| {
            card.filter(|card| self.set.can_be_copied(*card))
                .map(Noted::Copied)
                .into_iter()
                .collect()
        };
        Some(match verb {
            Verb::Copy => copy(self.previous().map(Card::Rite)),
            Verb::CopyText => {
                // An Ingredient has no place among the Rites for their text to speak of.
                let is_rite = self.slot.home != Home::Ingredient;
                copy(handled().find(|card| is_rite || card.rite().is_none()))
            }
            Verb::GainTypes(Gained::Every) => vec![Noted::EveryType],
            Verb::GainTypes(Gained::Type(kind)) => vec![Noted::Type(kind.key())],
            Verb::GainTypes(Gained::Named) => match self.memory().name {
                Some(Name::Type(key)) => vec![Noted::Type(key)],
                _ => Vec::new(),
            },
            Verb::GainTypes(Gained::Its) => self
                .types(handled().map(|card| (card, None)))
                .into_iter()
                .map(Noted::Type)
                .collect(),
            Verb::CloseRitual => vec![Noted::Closed],
            Verb::KeepIngredient => vec![Noted::Kept],
            _ => return None,
        })
    }
}
