//! The best rituals that a hand can cast, for a person's menu.

use super::Appraisal;
use super::greedy::Greedy;
use super::plans::{Plan, Planner};
use crate::card_game::{IngredientId, Move, RiteId, Sight};
use crate::dice::Key;
use std::cmp::Reverse;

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
    /// The one that scores most without emptying the deck is among them.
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
        let ready = |plan: &Plan| {
            let ritual = ReadyMade {
                on: plan.on,
                rites: plan.rites().to_vec(),
                points: plan.prospect.points,
                draws: plan.prospect.draws,
                opponent_loses: plan.prospect.opponent_loses.min(most_to_lose),
                is_aimed: plan.prospect.is_aimed,
                runs_out: plan.prospect.runs_out,
            };
            imagined.clone().play(&ritual.to_move()).is_ok().then_some(ritual)
        };
        let mut found: Vec<ReadyMade> = Vec::new();
        for ritual in plans.iter().filter_map(ready) {
            if found.len() == count {
                break;
            }
            if !found.contains(&ritual) {
                found.push(ritual);
            }
        }
        // People take the most points that they are shown for the most that they can score.
        let shown = found.iter().filter(|it| !it.runs_out).map(|it| it.points).max().unwrap_or(0);
        plans.retain(|plan| plan.prospect.points > shown && !plan.prospect.runs_out);
        plans.sort_by_key(|plan| Reverse(plan.prospect.points));
        if let (Some(last), Some(richest)) = (found.last_mut(), plans.iter().find_map(ready)) {
            *last = richest;
        }
        found
    }
}

#[test]
fn the_ritual_that_scores_most_is_always_offered() {
    use crate::card_game::{Dealer, Rules, Shipped, bots::Bot, games::Games};
    let (set, rules) = (Shipped::First.set(), Rules::default());
    let appraisal = Appraisal::of(&set, Dealer::new(&set).unwrap(), 4, rules).unwrap();
    let games = Games::new(&set, 4, rules, "ready-made").unwrap();
    for game in 0..3 {
        let (mut table, mut chance) = games.deal(game).unwrap();
        let played = games.play_out(&mut table, &vec![Bot::Greedy; 4], &mut chance, |table, _| {
            let most = |count| {
                let offered = appraisal.ready_made(&table.sight(table.mover()), count);
                offered.iter().filter(|it| !it.runs_out).map(|it| it.points).max()
            };
            assert_eq!(most(1), most(usize::MAX));
            Ok(())
        });
        played.unwrap();
    }
}
