//! The rules that cards have changed for a while, and the triggers that they have set.

use super::{Memory, Note, Noted, Slot};
use crate::card_game::language::{Change, Filter, Restriction, Rule, Span, Timing, Trigger, Verb};
use crate::card_game::{Card, IngredientId, RiteId, Seat, Set};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ongoing {
    pub owner: Seat,
    pub card: Card,
    pub slot: Slot,
    pub memory: Memory,
    /// For a rule. A trigger has none.
    pub binds: Option<Binding>,
    pub span: Span,
    /// It ends when this leaves the Cauldron.
    pub anchor: Option<IngredientId>,
    /// How often it may still apply.
    pub uses: Option<u32>,
    /// The owner's turns that have begun since.
    pub turns: u32,
    /// It came with the ritual that is open, which is not its "next" one.
    pub is_new: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Binding {
    pub seat: Seat,
    /// Which of the effect's actions is the rule.
    pub option: usize,
    pub amount: u32,
    /// The Rites that they have placed under it this turn.
    pub placed: u32,
}

#[derive(Debug, Clone, Default)]
pub struct InForce(pub Vec<Ongoing>);

impl Ongoing {
    pub fn new(owner: Seat, card: Card, slot: Slot, memory: Memory, span: Span) -> Self {
        Self {
            owner,
            card,
            slot,
            memory,
            binds: None,
            span,
            anchor: None,
            uses: None,
            turns: 0,
            is_new: true,
        }
    }

    pub fn binding(self, rule: &Rule, seat: Seat, option: usize, amount: u32) -> Self {
        Self { binds: Some(Binding { seat, option, amount, placed: 0 }), uses: rule.uses(), ..self }
    }

    /// With its number, if it is a rule for `seat`.
    fn rule_for<'s>(&self, set: &'s Set, seat: Seat) -> Option<(&'s Rule, u32)> {
        let binds = self.binds.filter(|binds| binds.seat == seat)?;
        match &set.effect_in(self.slot)?.option(binds.option).verb {
            Verb::Rule(_, rule, _) => Some((rule, binds.amount)),
            _ => None,
        }
    }

    pub fn trigger<'s>(&self, set: &'s Set) -> Option<&'s Trigger> {
        match &set.effect_in(self.slot).filter(|_| self.binds.is_none())?.timing {
            Timing::When(trigger) => Some(trigger),
            _ => None,
        }
    }

    pub fn is_about(&self, set: &Set, filter: &Filter, rite: RiteId) -> bool {
        filter.admits(set, Card::Rite(rite), self.memory.name)
    }

    fn holds_on(&self, rule: &Rule, on: IngredientId) -> bool {
        !rule.is_on_it() || self.anchor == Some(on)
    }

    pub fn use_once(&mut self) {
        self.uses = self.uses.map(|uses| uses.saturating_sub(1));
    }

    fn note(&self, change: Change, amount: u32) -> Option<Noted> {
        let amount = i32::try_from(amount).unwrap_or(i32::MAX);
        match change {
            Change::More => Some(Noted::Extra(amount, self.card)),
            Change::Less => Some(Noted::Extra(-amount, self.card)),
            Change::Blank => Some(Noted::Blank),
            Change::AnyRarity => None,
        }
    }
}

impl InForce {
    pub const NONE: &Self = &Self(Vec::new());

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each rule for `seat`, with its number.
    pub fn rules<'s>(
        &self,
        set: &'s Set,
        seat: Seat,
    ) -> impl Iterator<Item = (&Ongoing, &'s Rule, u32)> {
        self.0.iter().filter_map(move |ongoing| {
            ongoing.rule_for(set, seat).map(|(rule, amount)| (ongoing, rule, amount))
        })
    }

    #[inline]
    pub fn has(&self, set: &Set, seat: Seat, wanted: &Rule) -> bool {
        !self.is_empty() && self.rules(set, seat).any(|(_, rule, _)| rule == wanted)
    }

    /// Whether there is such a rule, which is then used.
    #[inline]
    pub fn use_up(&mut self, set: &Set, seat: Seat, wanted: &Rule) -> bool {
        let is_it = |it: &Ongoing| it.rule_for(set, seat).is_some_and(|(rule, _)| rule == wanted);
        self.0.iter().position(is_it).map(|at| self.0.remove(at)).is_some()
    }

    /// The card that keeps `seat` from placing `rite`. `rituals` is how many they have cast this
    /// turn, if this would begin another.
    pub fn forbids(
        &self,
        set: &Set,
        seat: Seat,
        rite: RiteId,
        rituals: Option<u32>,
    ) -> Option<Card> {
        let mut rules = self.rules(set, seat);
        let forbidding = rules.find(|(ongoing, rule, most)| match rule {
            Rule::Ban(filter) => ongoing.is_about(set, filter, rite),
            Rule::MostRites => ongoing.binds.is_some_and(|binds| binds.placed >= *most),
            Rule::MostRituals => rituals.is_some_and(|rituals| rituals >= *most),
            _ => false,
        });
        forbidding.map(|(ongoing, ..)| ongoing.card)
    }

    /// How many more Rites `seat` may place this turn.
    #[inline]
    pub fn rites_left(&self, set: &Set, seat: Seat) -> usize {
        let limits = self.rules(set, seat).filter(|(_, rule, _)| **rule == Rule::MostRites);
        let left = limits
            .filter_map(|(ongoing, _, most)| Some(most.saturating_sub(ongoing.binds?.placed)));
        left.min().map_or(usize::MAX, |left| left as usize)
    }

    pub fn frees_from_rarity(&self, set: &Set, seat: Seat, on: IngredientId, rite: RiteId) -> bool {
        self.rules(set, seat).any(|(ongoing, rule, _)| {
            matches!(rule, Rule::Rites { filter, change: Change::AnyRarity, .. }
                if ongoing.is_about(set, filter, rite) && ongoing.holds_on(rule, on))
        })
    }

    /// Notes what the rules do to the card in `slot` as `seat` places it `on` an Ingredient, or to
    /// that Ingredient as the ritual is cast.
    #[inline]
    pub fn apply(
        &mut self,
        set: &Set,
        seat: Seat,
        on: IngredientId,
        slot: Slot,
        notes: &mut Vec<Note>,
    ) {
        let rite = slot.source.rite();
        if rite.is_some()
            && set.digest(on).is_fussy
            && set[on].restrictions.contains(&Restriction::NoText)
        {
            notes.push(slot.note(Noted::Blank));
        }
        if !self.is_empty() {
            self.apply_rules(set, seat, on, slot, notes);
        }
    }

    fn apply_rules(
        &mut self,
        set: &Set,
        seat: Seat,
        on: IngredientId,
        slot: Slot,
        notes: &mut Vec<Note>,
    ) {
        let rite = slot.source.rite();
        for ongoing in &mut self.0 {
            let Some((rule, amount)) = ongoing.rule_for(set, seat) else { continue };
            ongoing.binds.iter_mut().for_each(|binds| binds.placed += u32::from(rite.is_some()));
            let change = match (rule, rite) {
                _ if !ongoing.holds_on(rule, on) => continue,
                (Rule::Rites { filter, change, .. }, Some(rite))
                    if ongoing.is_about(set, filter, rite) =>
                {
                    change
                }
                (Rule::Rituals { next, change, .. }, None) if next.is_none() || !ongoing.is_new => {
                    change
                }
                _ => continue,
            };
            notes.extend(ongoing.note(*change, amount).map(|what| slot.note(what)));
            ongoing.use_once();
        }
        self.drop_spent();
    }

    #[inline]
    pub fn drop_spent(&mut self) {
        self.0.retain(|ongoing| ongoing.uses != Some(0));
    }

    #[inline]
    pub fn end_ritual(&mut self) {
        self.0.retain(|ongoing| ongoing.span != Span::Ritual);
        self.0.iter_mut().for_each(|ongoing| ongoing.is_new = false);
    }

    #[inline]
    pub fn begin_turn(&mut self, seat: Seat) {
        self.0.retain_mut(|ongoing| {
            ongoing.turns += u32::from(ongoing.owner == seat);
            ongoing.binds.iter_mut().for_each(|binds| binds.placed = 0);
            match ongoing.span {
                Span::Ritual | Span::ThisTurn => false,
                Span::Turns(turns) => ongoing.turns < turns,
                Span::Always | Span::Hand | Span::Cauldron => true,
            }
        });
    }

    /// Whether `card` has laid down anything that outlasts this turn.
    #[inline]
    pub fn needs(&self, owner: Seat, card: Card) -> bool {
        self.0.iter().any(|ongoing| {
            (ongoing.owner, ongoing.card) == (owner, card)
                && ongoing.anchor.is_none()
                && matches!(ongoing.span, Span::Turns(_) | Span::Always)
        })
    }
}
