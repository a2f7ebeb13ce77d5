//! The real opponent. It knows no card by name: it values Rites by trying them together in
//! rituals, so it plays any set.

use super::options::{each_ritual, lateness};
use crate::card_game::ritual::{Worth, rites_worth};
use crate::card_game::{IngredientId, Move, RiteId, Ritual, Set, Sight, Type};

fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

/// How many other Rites of its rarity a Rite is tried beside.
const SAMPLED: usize = 24;

/// What each Rite of a set is worth, worked out once.
pub struct Appraisal {
    rites: Vec<Value>,
    k: [[f32; 10]; 2],
    typical: f32,
}

#[derive(Clone, Copy, Default)]
struct Value {
    /// Cast by itself, without an Ingredient's bonus.
    alone: f32,
    /// The bonus that it can expect of an Ingredient.
    bonus: f32,
    /// What it can expect to gain beside one other Rite of its rarity.
    company: f32,
}

impl Appraisal {
    pub fn of(set: &Set) -> Self {
        let d = [1.3, 0.25, 0.08, 0.8, 0.3, 0.0, 0.95, 4.0, 0.6, 0.8];
        let mut k = [d, d];
        for i in 0..10 {
            k[1][i] = knob(&format!("B{i}"), d[i]);
            k[0][i] = knob(&format!("A{i}"), k[1][i]);
        }
        let mut appraisal = Self { rites: Vec::new(), k, typical: 0.0 };
        for id in set.rite_ids() {
            let alone = appraisal.weigh(1, rites_worth(set, &[id]));
            let same_rarity = set.ingredient_ids().filter(|on| set[*on].rarity == set[id].rarity);
            let bonus = |on: IngredientId| {
                let taken = set[on].takes(&set[id], 1, false);
                if taken {
                    appraisal.weigh(1, Ritual { set, on, rites: &[id] }.worth()) - alone
                } else {
                    0.0
                }
            };
            let bonus = mean(same_rarity.take(SAMPLED).map(bonus));
            appraisal.rites.push(Value { alone, bonus, company: 0.0 });
        }
        for id in set.rite_ids() {
            let peers = set.of_rarity(set[id].rarity);
            let peers = peers.clone().step_by(peers.len() / SAMPLED + 1).map(RiteId);
            let company = mean(peers.map(|peer| appraisal.synergy(set, id, peer)));
            if let Some(value) = appraisal.rites.get_mut(id.place()) {
                value.company = company;
            }
        }
        appraisal.typical =
            mean(appraisal.rites.iter().map(|value| value.alone + value.bonus + value.company));
        appraisal
    }

    fn weigh(&self, who: usize, worth: Worth) -> f32 {
        worth.points as f32
            + self.k[who][0] * worth.draws as f32
            + self.k[who][1] * worth.opponent_loses as f32
    }

    fn value(&self, rite: RiteId) -> Value {
        self.rites.get(rite.place()).copied().unwrap_or_default()
    }

    /// What two Rites gain by sharing a ritual. They can always be cast apart, so never a loss.
    fn synergy(&self, set: &Set, a: RiteId, b: RiteId) -> f32 {
        let pair = if lateness(&set[a]) > lateness(&set[b]) { [b, a] } else { [a, b] };
        (self.weigh(1, rites_worth(set, &pair)) - self.value(a).alone - self.value(b).alone)
            .max(0.0)
    }

    /// What `rite` is worth to somebody who has `others`, and will have more.
    fn worth_beside(&self, who: usize, set: &Set, rite: RiteId, others: &[RiteId]) -> f32 {
        let Value { alone, bonus, company } = self.value(rite);
        let peers = others.iter().filter(|other| set[**other].rarity == set[rite].rarity);
        let synergy: f32 = peers.map(|peer| self.synergy(set, rite, *peer)).sum();
        alone
            + self.k[who][3] * bonus
            + self.k[who][2] * synergy
            + self.k[who][4] * company * (1.0 - others.len() as f32 / 20.0)
    }

    pub(super) fn choose(&self, sight: &Sight<'_>, favourite: Option<&Type>) -> Move {
        let set = sight.set;
        let who = usize::from(sight.seat.place() != 0);
        let wanted = |rite: &&RiteId| favourite.is_some_and(|kind| set[**rite].is(kind));
        let any_wanted = sight.pack.iter().any(|rite| wanted(&rite));
        let offered = sight.pack.iter().filter(|rite| !any_wanted || wanted(rite));
        if let Some(rite) = best(offered, |rite| self.worth_beside(who, set, rite, sight.picks)) {
            return Move::Pick(rite);
        }
        if sight.must_discard() > 0 {
            let worst =
                best(sight.hand.iter(), |rite| -self.worth_beside(who, set, rite, sight.hand));
            return Move::Discard(worst.into_iter().collect());
        }
        self.best_ritual(sight)
    }

    /// Casts the ritual that gains most over keeping its Rites for a better one, if any does.
    fn best_ritual(&self, sight: &Sight<'_>) -> Move {
        let who = usize::from(sight.seat.place() != 0);
        let board = sight.board;
        let target = u32::from(board.rules.target.get());
        // Whoever holds many cards is nearer the target than their score says.
        let reach = |seat| {
            board.points[seat] as f32 + self.k[who][8] * self.typical * sight.hand_size(seat) as f32
        };
        let lead = board.still_in().map(reach).fold(0.0, f32::max);
        // A Rite kept is only worth something while there will be a turn to cast it in.
        let time_left = if board.closing {
            0.0
        } else {
            (target as f32 - lead - self.k[who][5]) / self.k[who][7]
        };
        let crowded = if sight.hand.len() >= 10 { self.k[who][9] } else { 1.0 };
        let patience =
            self.k[who][6] * crowded * time_left.clamp(0.0, 1.0).min(sight.deck_size as f32 / 3.0);
        let kept = |rite: &RiteId| {
            let Value { alone, bonus, company } = self.value(*rite);
            patience * (alone + bonus + company)
        };
        let (mut best, mut most) = (Move::Pass, 0.0);
        each_ritual(sight, |ritual| {
            let worth = ritual.worth();
            let mut gain =
                self.weigh(who, worth) - ritual.rites.iter().map(kept).sum::<f32>() + 0.01;
            let wins = board.points[sight.seat].saturating_add(worth.points) >= target;
            if wins {
                gain += 1000.0;
            }
            if worth.draws as usize > sight.deck_size && (!wins || board.rules.finish_round) {
                return;
            }
            if gain > most {
                (best, most) = (
                    Move::Cast { on: ritual.on, rites: ritual.rites.to_vec(), target: None },
                    gain,
                );
            }
        });
        best
    }
}

fn best<'a>(
    rites: impl Iterator<Item = &'a RiteId>,
    worth: impl Fn(RiteId) -> f32,
) -> Option<RiteId> {
    rites.map(|rite| (worth(*rite), *rite)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rite)| rite)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
