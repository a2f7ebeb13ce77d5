//! The best rituals that a hand can cast, for a person's menu.

use super::Appraisal;
use super::greedy::Greedy;
use super::plans::Planner;
use crate::card_game::{IngredientId, Move, RiteId, Sight};
use crate::dice::Key;

#[derive(Debug, Clone, PartialEq)]
pub struct ReadyMade {
    pub on: IngredientId,
    /// In a good order, after any that are already placed.
    pub rites: Vec<RiteId>,
    /// For the whole ritual, if what it draws changes nothing.
    pub points: u32,
    pub draws: u32,
    pub opponent_loses: u32,
    /// The move may name a target.
    pub is_aimed: bool,
    /// It draws more cards than the deck has.
    pub runs_out: bool,
}

impl ReadyMade {
    pub fn to_move(&self) -> Move {
        Move::Cast { on: self.on, rites: self.rites.clone(), target: None }
    }
}

impl Appraisal {
    /// At most `count` ways to cast a ritual or finish the open one, those that do most first.
    pub fn ready_made(&self, sight: &Sight<'_>, count: usize) -> Vec<ReadyMade> {
        if !sight
            .legal_moves()
            .take(1)
            .any(|step| matches!(step, Move::Place { .. } | Move::Cast { .. }))
        {
            return Vec::new();
        }
        let (greedy, mut planner, mut plans) =
            (Greedy::new(self, sight), Planner::thorough(), Vec::new());
        greedy.each_plan(&mut planner, |plan| plans.push(plan));
        let mut plans: Vec<_> =
            plans.into_iter().map(|plan| greedy.reordered(&mut planner, plan)).collect();
        // One that scores nothing must be worth the Rites that it spends.
        plans
            .retain(|plan| sight.ritual().is_some() || plan.prospect.points > 0 || plan.gain > 0.0);
        plans.sort_by(|a, b| {
            b.prospect
                .worth
                .total_cmp(&a.prospect.worth)
                .then(a.rites().len().cmp(&b.rites().len()))
        });
        // Tried on an imagined table, so that the list says nothing of hidden cards.
        let imagined = sight.imagine(&self.dealer, &mut Key::new("ready-made").stream(0));
        let scores = sight.board.opponents(sight.seat).map(|seat| sight.board.points[seat]);
        let most_to_lose = scores.max().unwrap_or(0);
        let mut found: Vec<ReadyMade> = Vec::new();
        for plan in plans {
            let ritual = ReadyMade {
                on: plan.on,
                rites: plan.rites().to_vec(),
                points: plan.prospect.points,
                draws: plan.prospect.draws,
                opponent_loses: plan.prospect.opponent_loses.min(most_to_lose),
                is_aimed: plan.prospect.is_aimed,
                runs_out: plan.prospect.runs_out,
            };
            if found.len() < count
                && !found.contains(&ritual)
                && imagined.clone().play(&ritual.to_move()).is_ok()
            {
                found.push(ritual);
            }
        }
        found
    }
}
