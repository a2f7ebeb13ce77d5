//! What is wrong with a set, and what would merely spoil a game.

use super::language::{
    Bearer, Bound, Condition, Count, Group, MOST_PHRASES, Pile, Verb, Who, broken_chains,
    senseless_numbers, too_soon,
};
use super::{Card, Effect, Ingredient, Rarity, Rite, RiteId, Rules, Set, Type};
use crate::base::text::{self, counted, first_few, listed};
use crate::base::{Faults, limits};
use std::collections::HashSet;

const MOST_POINTS: u32 = 9_999;

const MOST_NAMED: usize = 6;

impl Set {
    /// Finds the faults of a set that was just read, under `place`, then puts it in order.
    pub fn check(&mut self, place: &str, faults: &mut Faults) {
        faults.check(
            format!("{place}rites"),
            limits::DESIGNS.check(self.rites.len() + self.ingredients.len()),
        );
        let copies: u64 =
            self.ingredients.iter().map(|ingredient| u64::from(ingredient.copies)).sum();
        faults.check(format!("{place}ingredients"), limits::INGREDIENTS.check(copies));
        faults.check(format!("{place}name"), text::within_limit(&self.name));
        faults.check(format!("{place}back"), text::within_limit(&self.back));
        if self.rites.is_empty() {
            faults.add(format!("{place}rites"), "the set has no Rites");
        }
        let mut names = HashSet::new();
        for (at, rite) in self.rites.iter_mut().enumerate() {
            let place = format!("{place}rites.{at}");
            let Rite { name, text, flavour, wording, art, artist, types, effects, .. } = rite;
            check_card(
                &place,
                [name, text, flavour, wording, art, artist],
                types.len().max(effects.len()),
                &mut names,
                faults,
            );
            rite.check(&place, faults);
            check_chains(&place, &rite.name, rite.effects.iter(), Bearer::Rite, faults);
        }
        names.clear();
        for (at, card) in self.ingredients.iter_mut().enumerate() {
            let Ingredient {
                name, text, flavour, wording, art, artist, bonuses, restrictions, ..
            } = card;
            let (place, phrases) =
                (format!("{place}ingredients.{at}"), bonuses.len().max(restrictions.len()));
            check_card(
                &place,
                [name, text, flavour, wording, art, artist],
                phrases,
                &mut names,
                faults,
            );
            let effects = card.bonuses.iter().map(|bonus| &bonus.0);
            check_chains(&place, &card.name, effects, Bearer::Ingredient, faults);
        }
        self.rites.sort_by(|a, b| (a.rarity, &a.name).cmp(&(b.rarity, &b.name)));
        self.ingredients.sort_by(|a, b| (a.rarity, &a.name).cmp(&(b.rarity, &b.name)));
    }

    /// What is allowed, but would spoil a game.
    pub fn doubts(&self) -> Vec<String> {
        let mut doubts = Vec::new();
        for rarity in Rarity::ALL {
            let (designs, slots) = (self.of_rarity(rarity).len(), rarity.slots());
            if designs < slots {
                let takes = counted(slots, &format!("{rarity} design"));
                doubts.push(format!(
                    "it cannot make a booster, which takes {takes}: it has {designs}"
                ));
            }
            if designs > 0 && !self.ingredients.is_empty() && self.takes_no(rarity) {
                doubts.push(format!(
                    "no Ingredient is {rarity}, so no {rarity} Rite can ever be cast"
                ));
            }
        }
        [doubts, self.doubts_of_cards()].concat()
    }

    /// Whether no Ingredient takes any Rite of that rarity.
    pub(super) fn takes_no(&self, rarity: Rarity) -> bool {
        let taken = self.rarities_of(self.ingredient_ids().filter(|id| self[*id].copies > 0));
        taken & self.rarities_of(self.rite_ids().filter(|id| self[*id].rarity == rarity)) == 0
    }

    /// Those of the [`Self::doubts`] that are about a card's words or types.
    pub fn doubts_of_cards(&self) -> Vec<String> {
        let mut doubts = Vec::new();
        doubts.extend(self.doubts_of_types());
        doubts.extend(self.shut_out_rites());
        doubts.extend(self.cards().filter_map(|card| {
            Some(format!("\"{}\" {}", self.name_of(card), self.senseless_numbers(card)?))
        }));
        doubts.extend(self.cards().filter_map(|card| {
            let why = too_soon(&Vec::from_iter(self.effects(card)))?;
            Some(format!("on \"{}\", {why}", self.name_of(card)))
        }));
        doubts.extend(self.misleading_wordings());
        doubts.extend(self.misprints());
        doubts.extend(self.rites.iter().filter(|rite| rite.discards_after_gaining_cards()).map(|rite| {
            format!(
                "the discard of \"{}\" is a cost, so the cards must be in hand beforehand; if that \
                 is not meant, write \"Then\" before it",
                rite.name
            )
        }));
        doubts.extend(self.rite_ids().filter(|id| self.meets_its_own_condition(*id)).map(|id| {
            format!(
                "\"{}\" counts itself among this turn's Rites, so its condition always holds; for \
                 another, write \"at least 2\"",
                self[id].name
            )
        }));
        doubts
    }

    fn shut_out_rites(&self) -> Option<String> {
        let shut_out = self.rite_ids().filter(|id| self.is_shut_out(*id));
        let names = Vec::from_iter(shut_out.map(|id| format!("\"{}\"", self[id].name)));
        let their = if names.len() == 1 { "its" } else { "their" };
        (!names.is_empty()).then(|| {
            format!(
                "the restrictions of every Ingredient of {their} rarity keep out {}; loosen one, \
                 or add an Ingredient",
                listed(first_few(names, MOST_NAMED), "and")
            )
        })
    }

    /// Its points with all that it surely scores and the most that it may, if they reach the target.
    pub fn winning_points(&self, card: Card, rules: Rules) -> Option<u32> {
        let own = self.effects(card).filter(|effect| effect.actors.is_none());
        let (sure, unsure): (Vec<_>, Vec<_>) = own.partition(|effect| is_sure(effect));
        let printed = i64::from(card.rite().map_or(0, |id| self[id].points));
        let scored = printed
            + sure.into_iter().map(own_points).sum::<i64>()
            + unsure.into_iter().map(own_points).fold(0, i64::max);
        u32::try_from(scored).ok().filter(|scored| *scored >= rules.target.get().into())
    }

    /// Such points are most likely a slip.
    pub fn instant_wins(&self, cards: impl Iterator<Item = Card>, rules: Rules) -> Option<String> {
        let winner = |card: Card| {
            Some(format!("\"{}\" ({})", self.name_of(card), self.winning_points(card, rules)?))
        };
        let (names, target) = (Vec::from_iter(cards.filter_map(winner)), rules.target);
        (!names.is_empty()).then(|| {
            let names = listed(first_few(names, MOST_NAMED), "or");
            format!("the points and gains of {names} reach the target of {target} by themselves")
        })
    }

    pub(super) fn senseless_numbers(&self, card: Card) -> Option<&'static str> {
        senseless_numbers(&Vec::from_iter(self.effects(card)))
    }

    fn meets_its_own_condition(&self, rite: RiteId) -> bool {
        let now = self[rite].effects.iter().filter(|effect| effect.is_now());
        now.flat_map(Effect::conditions).any(|condition| {
            matches!(condition, Condition::Compare(Bound::AtLeast, 1, Count::Cards(cards))
                if cards.group == Group::Pile(Who::You, Pile::ThisTurn)
                    && cards.filter.stands_alone()
                    && self.is_such(&cards.filter, rite))
        })
    }
}

impl Rite {
    /// By its designer's own words, which do not say that the discard is a cost.
    fn discards_after_gaining_cards(&self) -> bool {
        let verbs = self.effects.iter().filter(|it| it.is_now()).map(|it| &it.action.verb);
        let mut from_the_gain = verbs.skip_while(|verb| !verb.fills_your_hand());
        !self.wording.is_empty() && from_the_gain.any(|verb| *verb == Verb::Discard(Who::You))
    }

    fn check(&self, place: &str, faults: &mut Faults) {
        faults.check(place, text::within_limit(&self.type_line()));
        if self.points > MOST_POINTS {
            faults.add(place, format!("a Rite has at most {MOST_POINTS} points"));
        }
        for kind in self.types.iter().map(Type::as_str) {
            if kind.trim().is_empty() || kind.contains(Type::SEPARATORS) {
                faults
                    .add(place, format!("\"{kind}\" is not one type: a type has no / , ; | or +"));
            }
        }
    }
}

fn check_chains<'a>(
    place: &str,
    name: &str,
    effects: impl Iterator<Item = &'a Effect>,
    bearer: Bearer,
    faults: &mut Faults,
) {
    for fault in broken_chains(&Vec::from_iter(effects.take(MOST_PHRASES)), bearer) {
        faults.add(place, format!("\"{name}\": {fault}"));
    }
}

/// Cleans the texts that every card has, and notes its name among the `names` of its kind.
fn check_card(
    place: &str,
    [name, texts @ ..]: [&mut String; 6],
    phrases: usize,
    names: &mut HashSet<String>,
    faults: &mut Faults,
) {
    faults.check(place, text::one_line(name, "the card's name").map(|cleaned| *name = cleaned));
    for text in texts {
        faults.check(place, text::clean(text).map(|cleaned| *text = cleaned));
    }
    if !names.insert(name.to_lowercase()) {
        faults.add(place, format!("a second design is called \"{name}\"; use copies instead"));
    }
    if phrases > MOST_PHRASES {
        let kinds = "types, effects, bonuses or restrictions";
        faults.add(place, format!("a card has at most {MOST_PHRASES} {kinds}"));
    }
}

fn is_sure(effect: &Effect) -> bool {
    effect.is_now() && effect.test.is_none() && effect.link.is_none()
}

/// What it adds to its caster's points, with the better of a choice. A gain for each of something is
/// taken once, and such a loss not at all.
fn own_points(effect: &Effect) -> i64 {
    let each = effect.actions().map(|action| {
        let number = i64::from(action.number.min(action.most.unwrap_or(action.number)));
        match action.verb {
            Verb::Gain(Who::You) => number,
            Verb::Lose(Who::You) if action.per.is_none() => -number,
            _ => 0,
        }
    });
    each.max().unwrap_or(0)
}
