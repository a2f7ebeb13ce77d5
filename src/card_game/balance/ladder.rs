//! The ways to make one card stronger or weaker by its numbers, from the smallest change up.

use super::Verdict;
use crate::card_game::bots::Appraisal;
use crate::card_game::language::{Action, Bonus, Effect, HIGHEST, Restriction, Verb, Who};
use crate::card_game::{Card, Set};

/// No number is raised by more.
const MOST_RAISED: u32 = 12;

/// The "up to" that a card may be given, from about a large ritual's points down.
const CAPS: [u32; 8] = [12, 10, 8, 6, 5, 4, 3, 2];

/// A smaller change in a card's worth, in points, is the bots' noise.
const NOISE: f32 = 0.02;

/// A Rite's points are its first number.
pub const POINTS_ALONE: usize = 1;

/// A card's numbers, in order.
pub type Numbers = Vec<u32>;

/// Of changing one number: whether it is a last resort, what is left to mend, and its steps.
type Cost = (bool, f32, usize);

impl Set {
    /// A Rite's first is its points.
    fn numbers_mut(&mut self, card: Card) -> Vec<&mut u32> {
        match card {
            Card::Rite(id) => {
                let rite = &mut self[id];
                let effects = rite.effects.iter_mut().flat_map(|effect| effect.numbers());
                std::iter::once(&mut rite.points).chain(effects).collect()
            }
            Card::Ingredient(id) => {
                let card = &mut self[id];
                let bonuses = card.bonuses.iter_mut().flat_map(|bonus| bonus.0.numbers());
                bonuses
                    .chain(card.restrictions.iter_mut().filter_map(Restriction::number))
                    .collect()
            }
        }
    }

    pub(super) fn numbers(&mut self, card: Card) -> Numbers {
        self.numbers_mut(card).into_iter().map(|number| *number).collect()
    }

    pub(super) fn renumber(&mut self, card: Card, numbers: &Numbers) {
        self.numbers_mut(card).into_iter().zip(numbers).for_each(|(number, new)| *number = *new);
    }

    pub(super) fn has_alike(&self, card: Card, other: &Self) -> bool {
        match card {
            Card::Rite(id) => self[id] == other[id],
            Card::Ingredient(id) => self[id] == other[id],
        }
    }

    /// It gives so many `points`, and does nothing else.
    pub(super) fn make_plain(&mut self, card: Card, points: u32) {
        match card {
            Card::Rite(id) => (self[id].points, self[id].effects) = (points, Vec::new()),
            Card::Ingredient(id) => self[id].bonuses = vec![gain(points.max(1))],
        }
    }

    pub(super) fn put_back(&mut self, card: Card, original: &Self) {
        match card {
            Card::Rite(id) => self[id] = original[id].clone(),
            Card::Ingredient(id) => self[id] = original[id].clone(),
        }
    }

    /// Gives an "up to" to what doubles or counts without one, and ever lower ones as rungs. The
    /// bots' imagined positions seldom reach a cap, so only games can judge these.
    pub(super) fn give_a_cap(&mut self, card: Card) -> Vec<Numbers> {
        let uncapped = self.clone();
        let rungs = CAPS.map(|cap| {
            *self = uncapped.clone();
            self.cap(card, cap);
            self.numbers(card)
        });
        if *self == uncapped { Vec::new() } else { rungs.into() }
    }

    fn cap(&mut self, card: Card, cap: u32) {
        let effects: Vec<&mut Effect> = match card {
            Card::Rite(id) => self[id].effects.iter_mut().collect(),
            Card::Ingredient(id) => self[id].bonuses.iter_mut().map(|bonus| &mut bonus.0).collect(),
        };
        for Effect { action, .. } in effects {
            if action.per.is_some() || matches!(action.verb, Verb::Double(_)) {
                action.most.get_or_insert(cap);
            }
        }
    }

    /// An Ingredient with no bonus has one of 0, which is a number like a blank Rite's points.
    pub(super) fn give_a_first_bonus(&mut self, card: Card) -> bool {
        match card {
            Card::Ingredient(id) if self[id].bonuses.is_empty() => {
                self[id].bonuses.push(gain(1));
                true
            }
            _ => false,
        }
    }
}

fn gain(points: u32) -> Bonus {
    Bonus(Action::new(Verb::Gain(Who::You), points).into())
}

/// The values that a number might take instead, nearest first, in one direction. Far from a large
/// number, where no single point matters, they are fewer.
fn values(from: u32, least: u32, up: bool) -> Vec<u32> {
    if up {
        return (from + 1..=HIGHEST.min(from + MOST_RAISED)).collect();
    }
    let lower = |value: &u32| value.checked_sub(1 + value / 12).filter(|lower| *lower >= least);
    std::iter::successors(lower(&from), lower).collect()
}

fn with(numbers: &Numbers, place: usize, value: u32) -> Numbers {
    numbers.iter().enumerate().map(|(at, old)| if at == place { value } else { *old }).collect()
}

/// Ever larger changes that mend a card with this `verdict`, until the bots think it worth the
/// `goal`. It changes first the number that gets there soonest, and others only if it must.
pub fn ladder(
    set: &mut Set,
    appraisal: &mut Appraisal,
    card: Card,
    verdict: Verdict,
    goal: f32,
) -> Vec<Numbers> {
    // Bots have few points to lose, so an attack that suited them would crush people.
    let is_a_weak_attack =
        verdict == Verdict::Dead && card.rite().is_some_and(|id| set[id].only_attacks());
    let movable = if is_a_weak_attack { POINTS_ALONE } else { set.numbers(card).len() };
    ladder_by(movable, set, appraisal, card, verdict, goal)
}

/// As [`ladder`], moving only so many of the card's first numbers.
pub fn ladder_by(
    movable: usize,
    set: &mut Set,
    appraisal: &mut Appraisal,
    card: Card,
    verdict: Verdict,
    goal: f32,
) -> Vec<Numbers> {
    let original = set.numbers(card);
    let sign = if verdict == Verdict::Dead { 1.0 } else { -1.0 };
    let made_sense = set.senseless_numbers(card).is_none();
    let mut short_of_goal = |numbers: &Numbers| {
        set.renumber(card, numbers);
        if made_sense && set.senseless_numbers(card).is_some() {
            return f32::INFINITY;
        }
        sign * (goal - appraisal.reappraise(set, card))
    };
    let (mut ladder, mut untouched): (Vec<Numbers>, Vec<usize>) =
        (Vec::new(), (0..movable).collect());
    loop {
        let start = ladder.last().unwrap_or(&original).clone();
        let short = short_of_goal(&start);
        if short <= 0.0 && !ladder.is_empty() {
            break;
        }
        let mut best: Option<(Cost, usize, Vec<Numbers>)> = None;
        for (place, up) in untouched.iter().flat_map(|place| [(*place, true), (*place, false)]) {
            let least = u32::from(place > 0 || matches!(card, Card::Ingredient(_)));
            let (mut rungs, mut left) = (Vec::new(), short);
            for value in values(start.get(place).copied().unwrap_or(0), least, up) {
                let rung = with(&start, place, value);
                let still = short_of_goal(&rung);
                // What helps only after it has hurt is an overshoot, as drawing until the deck is gone.
                if still > left + NOISE {
                    break;
                }
                if still < left - NOISE {
                    left = still;
                    rungs.push(rung);
                }
                if !rungs.is_empty() && left <= 0.0 {
                    break;
                }
            }
            // A card is weakened by a higher number only if no lower one does anything.
            let cost = (up && verdict == Verdict::Dominant, left.max(0.0), rungs.len());
            if !rungs.is_empty() && best.as_ref().is_none_or(|(least, ..)| cost < *least) {
                best = Some((cost, place, rungs));
            }
        }
        let Some((_, place, rungs)) = best else { break };
        untouched.retain(|other| *other != place);
        // A step of this number may be so large that those before it can go part of the way back.
        let earlier = [vec![original.clone()], ladder.clone()].concat();
        let mut left = short;
        for value in rungs.iter().filter_map(|rung| rung.get(place)) {
            for rung in earlier.iter().map(|numbers| with(numbers, place, *value)) {
                let still = short_of_goal(&rung);
                if still < left - NOISE && (left > 0.0 || ladder.is_empty()) {
                    left = still;
                    ladder.push(rung);
                }
            }
        }
    }
    short_of_goal(&original);
    ladder
}

/// What is left of the `original`'s ladder, for a card that is part of the way up it. A new ladder
/// might move a second number where the first will do.
pub fn rest_of_ladder(
    set: &mut Set,
    original: &Set,
    appraisal: &mut Appraisal,
    card: Card,
    verdict: Verdict,
    goal: f32,
) -> Vec<Numbers> {
    let (now, at_first) = (set.numbers(card), original.clone().numbers(card));
    let mut rest = Vec::new();
    if now != at_first && now.len() == at_first.len() {
        set.renumber(card, &at_first);
        let whole = ladder(set, appraisal, card, verdict, goal);
        rest.extend(whole.into_iter().skip_while(|rung| *rung != now).skip(1));
        set.renumber(card, &now);
        appraisal.reappraise(set, card);
    }
    rest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::card_game::{Dealer, Rules, Shipped};

    fn ladder_down(points: u32, phrases: &[&str]) -> Vec<Numbers> {
        let mut set = Shipped::First.set();
        let id = set.rite_ids().next().unwrap();
        set[id].points = points;
        set[id].effects = phrases.iter().map(|phrase| phrase.parse().unwrap()).collect();
        let mut appraisal =
            Appraisal::of(&set, Dealer::new(&set).unwrap(), 4, Rules::default()).unwrap();
        ladder(&mut set, &mut appraisal, Card::Rite(id), Verdict::Dominant, 0.0)
    }

    #[test]
    fn once_a_second_number_moves_the_first_goes_part_of_the_way_back() {
        let rungs = ladder_down(9, &["draw 2"]);
        let from_the_turn: Vec<_> = rungs.into_iter().skip_while(|rung| *rung != [0, 2]).collect();
        assert!(from_the_turn[1][0] > 0 && from_the_turn[1][1] == 1, "{from_the_turn:?}");
        assert_eq!(from_the_turn.last().unwrap(), &[0, 1]);
    }

    #[test]
    fn a_choice_among_cards_stays_a_choice() {
        let phrases =
            ["look at the top 4 cards of your deck", "put 1 card from among them into your hand"];
        assert_eq!(ladder_down(1, &phrases).last().unwrap(), &[0, 2, 1]);
    }
}
