//! The bot that tries its moves by playing games out from what it may see. It is the check on the
//! greedy bot: where it wins much more than its share, greedy is missing something.

use super::Appraisal;
use super::greedy::Greedy;
use super::plans::Planner;
use crate::card_game::{Move, Phase, Seat, Sight, Table};
use crate::dice::Stream;

/// How many rituals are tried, beside greedy's own move and passing.
const TRIED: usize = 5;
/// Games played out for each move. After each such batch, the worse half is dropped.
const BATCH: usize = 48;

pub fn play(appraisal: &Appraisal, sight: &Sight<'_>, stream: &mut Stream) -> Move {
    let greedy = Greedy::new(appraisal, sight);
    let (own, mut planner, mut plans) = (greedy.play(), Planner::thorough(), Vec::new());
    greedy.each_plan(&mut planner, |plan| plans.push(plan));
    plans.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    let whole = plans.into_iter().map(|plan| {
        let plan = greedy.reordered(&mut planner, plan);
        Move::Cast { on: plan.on, rites: plan.rites().to_vec(), target: greedy.target(&plan) }
    });
    let imagined = sight.imagine(&appraisal.dealer, stream);
    let mut others: Vec<(Move, f32)> = Vec::new();
    for step in [Move::Pass].into_iter().chain(whole) {
        if step != own
            && others.len() <= TRIED
            && others.iter().all(|(other, _)| *other != step)
            && imagined.clone().play(&step).is_ok()
        {
            others.push((step, 0.0));
        }
    }
    // Every move meets the same imagined tables, and is scored against greedy's own.
    let mut games: f32 = 0.0;
    while !others.is_empty() {
        for _ in 0..BATCH {
            let table = sight.imagine(&appraisal.dealer, stream);
            let usual = outcome(appraisal, table.clone(), &own, sight.seat);
            for (step, lead) in &mut others {
                *lead += outcome(appraisal, table.clone(), step, sight.seat) - usual;
            }
        }
        games += BATCH as f32;
        others.sort_by(|a, b| b.1.total_cmp(&a.1));
        others.retain(|(_, lead)| *lead > 0.0);
        if others.len() == 1 && games > 2.0 * BATCH as f32 {
            break;
        }
        others.truncate(others.len().div_ceil(2));
    }
    // A lead within about one standard error is more likely luck.
    others.pop().filter(|(_, lead)| *lead > 0.3 * games.sqrt()).map_or(own, |(step, _)| step)
}

/// 1 for a win after `first`, with everybody greedy from then on.
fn outcome(appraisal: &Appraisal, mut table: Table<'_>, first: &Move, seat: Seat) -> f32 {
    let mut played = table.play(first);
    while played.is_ok() && table.phase() != Phase::Over {
        let sight = table.sight(table.mover());
        let greedy = Greedy::new(appraisal, &sight);
        let step = greedy.duty().unwrap_or_else(|| greedy.play());
        played = table.play(&step);
    }
    f32::from(table.board.end.is_some_and(|(winner, _)| winner == seat))
}
