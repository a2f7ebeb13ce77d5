//! The real opponent. It casts the ritual that gains most over keeping its Rites for a better one.

use super::Appraisal;
use super::outlook::Outlook;
use super::plans::{Plan, Planner};
use super::weights as weight;
use crate::card_game::language::Type;
use crate::card_game::ritual::Ritual;
use crate::card_game::{IngredientId, Move, PerSeat, RiteId, Scores, Seat, Sight};

pub struct Greedy<'a> {
    pub(super) appraisal: &'a Appraisal,
    pub(super) sight: &'a Sight<'a>,
    pub(super) outlook: Outlook<'a>,
    /// The opponent who is likeliest to win, of those with points to lose.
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
        let (board, typical) = (sight.board, appraisal.typical);
        let (turn, mut reach) = (weight::TURN * typical, PerSeat::<f32>::default());
        for seat in board.still_in() {
            // Whoever holds many cards is nearer the target than their score says.
            let cards = weight::HELD * sight.hand_size(seat) as f32
                + weight::IN_PLAY * sight.in_play(seat).len() as f32;
            reach[seat] = board.points[seat] as f32 + typical * cards;
        }
        let lead = board.still_in().map(|seat| reach[seat]).fold(0.0, f32::max);
        let to_go = f32::from(board.rules.target.get()) + weight::OVERSHOOT - lead;
        let turns =
            if board.closing { 0.0 } else { (to_go / turn).clamp(0.0, sight.deck_size as f32) };
        let crowding = weight::CROWDING * (sight.hand.len() as f32 - 5.0).clamp(-2.0, 5.0);
        let patience =
            if board.rules.finish_round { weight::PATIENCE_TO_THE_END } else { weight::PATIENCE };
        let never_comes =
            |missing: f32| (weight::UNLUCKY + (1.0 - weight::UNLUCKY) * missing).powf(turns);
        let (usual, mut patience) = (patience - crowding, appraisal.missing);
        for share in &mut patience {
            *share = usual * (1.0 - never_comes(*share));
        }

        let mut harm = PerSeat::<f32>::default();
        for seat in board.opponents(sight.seat) {
            // In a round that is played out, a high score may only mean that they have had their turn.
            let yet_to_play = board.rules.finish_round
                && board.place_in_order(seat) > board.place_in_order(sight.seat);
            let behind = (lead + turn - reach[seat] - if yet_to_play { turn } else { 0.0 }) / turn;
            harm[seat] = 1.0 / (0.5 + behind * behind);
        }
        let all: f32 = board.opponents(sight.seat).map(|seat| harm[seat]).sum();
        board.opponents(sight.seat).for_each(|seat| harm[seat] *= weight::HARM / all);
        let rival =
            best(board.opponents(sight.seat).filter(|seat| board.points[*seat] > 0), |seat| {
                harm[seat]
            });

        let outlook = Outlook {
            catalogue: &appraisal.catalogue,
            position: sight.position(None),
            scores: Scores::new(board, sight.seat, rival),
            in_force: sight.in_force(),
            turns,
            card: typical * (weight::DRAW_NOW + weight::DRAW_LATER * turns.min(1.0)),
            patience,
            harm,
        };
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
        // Rituals of different rarities take different Rites, so the best of each can all be cast.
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
        let in_reach =
            by_points.iter().flatten().map(|plan| u64::from(plan.prospect.points)).sum::<u64>();
        let plans =
            if in_reach >= self.points_needed().max(1).into() { &by_points } else { &by_gain };
        let first = best(plans.iter().flatten(), |plan| self.urgency(plan));
        self.step_of(first.map(|plan| self.reordered(&mut planner, *plan)))
    }

    /// A win comes first, then what brings cards, and last what counts earlier rituals.
    fn urgency(&self, plan: &Plan) -> f32 {
        let waits =
            plan.rites().iter().any(|rite| self.outlook.catalogue.rite(*rite).follows_rituals)
                || self.outlook.catalogue.ingredient(plan.on).follows_rituals;
        match plan.prospect {
            prospect if prospect.points >= self.points_needed() => 1000.0,
            _ if waits => -1000.0,
            prospect => 10.0 * prospect.draws as f32 - prospect.points as f32,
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
            || ingredient.immediate
            || catalogue.has_reactions
            || !self.outlook.in_force.is_empty()
            || plan.rites().iter().any(|rite| catalogue.rite(*rite).immediate);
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

pub(super) fn best<T: Copy>(items: impl Iterator<Item = T>, worth: impl Fn(T) -> f32) -> Option<T> {
    items.map(|item| (worth(item), item)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
