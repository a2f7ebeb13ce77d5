//! The real opponent. It casts the ritual that gains most over keeping its Rites for a better one.

use super::outlook::Outlook;
use super::plans::{Plan, Planner};
use super::traits::{Order, Place};
use super::{Appraisal, best, weights as weight};
use crate::card_game::language::Type;
use crate::card_game::ritual::Ritual;
use crate::card_game::{IngredientId, Move, RiteId, Seat, Sight};

pub struct Greedy<'a> {
    pub(super) appraisal: &'a Appraisal,
    pub(super) sight: &'a Sight<'a>,
    pub(super) outlook: Outlook<'a>,
    rival: Option<Seat>,
}

/// Takes a Rite of the `favourite` type if the pack has one.
pub fn pick(appraisal: &Appraisal, sight: &Sight<'_>, favourite: Option<&Type>) -> Option<RiteId> {
    let wanted = |rite: &&RiteId| favourite.is_some_and(|kind| sight.set[**rite].is(kind));
    let any_wanted = sight.pack.iter().any(|rite| wanted(&rite));
    let offered = sight.pack.iter().filter(|rite| !any_wanted || wanted(rite)).copied();
    best(offered, |rite| appraisal.worth_beside(sight.set, rite, sight.picks, weight::PAIRING))
}

impl<'a> Greedy<'a> {
    pub fn new(appraisal: &'a Appraisal, sight: &'a Sight<'a>) -> Self {
        let (outlook, rival) = Outlook::of(appraisal, sight);
        Self { appraisal, sight, outlook, rival }
    }

    fn with_ritual<T>(
        &self,
        on: IngredientId,
        with: impl FnOnce(&Outlook<'_>, Ritual<'_>) -> T,
    ) -> T {
        let position = self.sight.position(Some(on));
        with(
            &Outlook { position, ..self.outlook },
            self.sight.ritual().unwrap_or(Ritual::new(self.sight.set, on, &[])),
        )
    }

    /// Every ritual that can be begun, or every way to go on with the open one.
    pub fn each_plan(&self, planner: &mut Planner, mut visit: impl FnMut(Plan)) {
        let sight = self.sight;
        let is_of_use = |on: IngredientId| {
            sight.ritual().is_some() || sight.hand.iter().any(|rite| sight.might_take(on, *rite))
        };
        for on in sight.usable() {
            if !is_of_use(on) {
                continue;
            }
            self.with_ritual(on, |outlook, so_far| {
                planner.each(outlook, so_far, self.sight.next_ignores_rarity(), &mut visit)
            });
        }
    }

    pub fn reordered(&self, planner: &mut Planner, plan: Plan) -> Plan {
        self.with_ritual(plan.on, |outlook, so_far| planner.reordered(outlook, so_far, plan))
    }

    fn points_needed(&self) -> u32 {
        let board = self.sight.board;
        board.target_of(self.sight.seat).saturating_sub(board.points[self.sight.seat])
    }

    /// Whether it would empty the deck without winning.
    pub fn is_fatal(&self, plan: &Plan) -> bool {
        let wins =
            plan.prospect.points >= self.points_needed() && !self.sight.board.rules.finish_round;
        plan.prospect.runs_out && !wins
    }

    pub fn play(&self) -> Move {
        // Rituals of different rarities mostly take different Rites, so the best of each can be cast.
        let (mut by_gain, mut by_points) = ([None::<Plan>; 4], [None::<Plan>; 4]);
        let (mut planner, is_open) = (Planner::default(), self.sight.ritual().is_some());
        self.each_plan(&mut planner, |plan| {
            let rarity = self.sight.set[plan.on].rarity as usize;
            if let (Some(by_gain), Some(by_points), false) =
                (by_gain.get_mut(rarity), by_points.get_mut(rarity), self.is_fatal(&plan))
            {
                if by_gain.as_ref().map_or(is_open || plan.gain > 0.0, |best| plan.gain > best.gain)
                {
                    *by_gain = Some(plan);
                }
                if by_points.as_ref().is_none_or(|best| plan.prospect.points > best.prospect.points)
                {
                    *by_points = Some(plan);
                }
            }
        });
        let can_win = |plans: &[Option<Plan>; 4]| {
            let points = plans.iter().flatten().map(|plan| u64::from(plan.prospect.points));
            points.sum::<u64>() >= self.points_needed().max(1).into()
        };
        let goes_for_the_win = can_win(&by_points) && {
            self.drop_overlaps(&mut by_points, |plan| plan.prospect.points as f32);
            can_win(&by_points)
        };
        self.drop_overlaps(&mut by_gain, |plan| plan.gain);
        let plans = if goes_for_the_win { &by_points } else { &by_gain };
        let first = best(plans.iter().flatten(), |plan| self.urgency(plan));
        // What brings cards goes first whatever follows, and the rest is planned again.
        let opens_with_a_draw = |plan: &Plan| {
            let first = plan.rites().first().map(|rite| self.outlook.catalogue.rite(*rite));
            first.is_some_and(|traits| traits.place == Place::Early && traits.needs_replanning)
        };
        self.step_of(first.map(|plan| {
            if opens_with_a_draw(plan) { *plan } else { self.reordered(&mut planner, *plan) }
        }))
    }

    /// Drops each plan that needs a Rite which a better one takes.
    fn drop_overlaps(&self, plans: &mut [Option<Plan>; 4], worth: fn(&Plan) -> f32) {
        let copies =
            |rites: &[RiteId], rite: &RiteId| rites.iter().filter(|it| *it == rite).count();
        let gives_way = |plan: &Plan, other: &Plan| {
            (worth(other), other.on) > (worth(plan), plan.on)
                && plan.rites().iter().any(|rite| {
                    copies(plan.rites(), rite) + copies(other.rites(), rite)
                        > copies(self.sight.hand, rite)
                })
        };
        if plans.iter().flatten().nth(1).is_some() {
            let all = *plans;
            for plan in plans {
                plan.take_if(|plan| all.iter().flatten().any(|other| gives_way(plan, other)));
            }
        }
    }

    /// A win comes first, then what counts the hand or brings cards, and the smaller before the larger.
    fn urgency(&self, plan: &Plan) -> f32 {
        let catalogue = self.outlook.catalogue;
        let orders = plan.rites().iter().map(|rite| catalogue.rite(*rite).order);
        let prospect = plan.prospect;
        match orders.fold(catalogue.ingredient(plan.on).order, Order::max) {
            _ if prospect.points >= self.points_needed() => 1000.0,
            Order::Any => 10.0 * prospect.draws as f32 - prospect.points as f32,
            Order::First => 500.0,
            Order::Last => -1000.0,
        }
    }

    pub fn target(&self, plan: &Plan) -> Option<Seat> {
        self.rival.filter(|_| plan.prospect.opponent_loses > 0)
    }

    /// The whole of `plan`, or its first Rite if that may change the plan.
    pub fn step_of(&self, plan: Option<Plan>) -> Move {
        let Some(plan) = plan else {
            // An Ingredient may hold a ritual open until it has what it wants.
            let forced = (!self.sight.may_cast()).then(|| self.sight.castable().pop()).flatten();
            return forced.map_or(Move::Pass, |(on, rite)| Move::Place { on, rite, target: None });
        };
        let (on, catalogue) = (plan.on, self.outlook.catalogue);
        let ingredient = catalogue.ingredient(on);
        let may_change = ingredient.fussy
            || ingredient.needs_replanning
            || catalogue.has_reactions
            || !self.outlook.in_force.is_empty()
            || plan.rites().iter().any(|rite| catalogue.rite(*rite).needs_replanning);
        match plan.rites().first() {
            Some(rite) if may_change => Move::Place { on, rite: *rite, target: None },
            _ => Move::Cast { on, rites: plan.rites().to_vec(), target: self.target(&plan) },
        }
    }

    /// Casts all that it can at once, keeping nothing back.
    pub fn play_hastily(&self) -> Move {
        let (mut planner, mut largest) = (Planner::default(), None::<Plan>);
        let size = |plan: &Plan| (plan.rites().len(), plan.prospect.worth);
        self.each_plan(&mut planner, |plan| {
            if !self.is_fatal(&plan) && largest.is_none_or(|largest| size(&plan) > size(&largest)) {
                largest = Some(plan);
            }
        });
        self.step_of(largest.map(|plan| self.reordered(&mut planner, plan)))
    }
}
