//! The real opponent. It knows no card by name: it values Rites by trying them together in
//! rituals, so it plays any set.
//!
//! Each weight below was set by playing one bot with a nearby value against three without, until
//! neither direction won clearly more than its share.

use super::options::{each_ritual, lateness};
use crate::card_game::ritual::{Worth, rites_worth};
use crate::card_game::{IngredientId, Move, RiteId, Ritual, Seat, Set, Sight, Type};

/// A card drawn, and a point that one opponent loses, in points of one's own.
const DRAW: f32 = 2.0;
const OPPONENT_LOSES: f32 = 0.15;
/// How much of a likely bonus, or of a likely partner's gain, to count on in the draft.
const HOPE: f32 = 0.8;
/// How much of its gain beside a Rite already picked. The two must also be drawn together.
const PAIRING: f32 = 0.08;
/// A Rite kept for a better ritual, against what it would usually give.
const PATIENCE: f32 = 1.05;
/// Patience runs out over so many points, and is gone once somebody could be this far past the
/// target.
const CLOSING: f32 = 10.0;
const OVERSHOOT: f32 = 3.0;
/// A card in a hand, and a whole turn, in typical Rites cast.
const HELD: f32 = 0.55;
const TURN: f32 = 1.8;
/// How many Ingredients, or other Rites, a Rite is tried with.
const SAMPLED: usize = 24;

/// What each Rite of a set is worth, worked out once.
pub struct Appraisal {
    rites: Vec<Value>,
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

impl Value {
    fn usual(self) -> f32 {
        self.alone + self.bonus + self.company
    }
}

impl Appraisal {
    pub fn of(set: &Set) -> Self {
        let value = |id: RiteId| {
            let alone = weigh(rites_worth(set, &[id]));
            let same_rarity = set.ingredient_ids().filter(|on| set[*on].rarity == set[id].rarity);
            let bonus = |on: IngredientId| {
                let worth = Ritual { set, on, rites: &[id] }.worth();
                if set[on].takes(&set[id], 1, false) { weigh(worth) - alone } else { 0.0 }
            };
            let peers = set.of_rarity(set[id].rarity);
            let peers = peers.clone().step_by(peers.len() / SAMPLED + 1).map(RiteId);
            let company =
                mean(peers.map(|peer| {
                    synergy(set, [id, peer], alone + weigh(rites_worth(set, &[peer])))
                }));
            Value { alone, bonus: mean(same_rarity.take(SAMPLED).map(bonus)), company }
        };
        let rites: Vec<Value> = set.rite_ids().map(value).collect();
        Self { typical: mean(rites.iter().map(|value| value.usual())), rites }
    }

    fn value(&self, rite: RiteId) -> Value {
        self.rites.get(rite.place()).copied().unwrap_or_default()
    }

    /// What `rite` is worth to somebody who has `others`, of the twenty that make a deck.
    fn worth_beside(&self, set: &Set, rite: RiteId, others: &[RiteId]) -> f32 {
        let Value { alone, bonus, company } = self.value(rite);
        let peers = others.iter().filter(|other| set[**other].rarity == set[rite].rarity);
        let pairs: f32 =
            peers.map(|peer| synergy(set, [rite, *peer], alone + self.value(*peer).alone)).sum();
        alone + PAIRING * pairs + HOPE * (bonus + company * (1.0 - others.len() as f32 / 20.0))
    }

    pub(super) fn choose(&self, sight: &Sight<'_>, favourite: Option<&Type>) -> Move {
        let set = sight.set;
        let wanted = |rite: &&RiteId| favourite.is_some_and(|kind| set[**rite].is(kind));
        let any_wanted = sight.pack.iter().any(|rite| wanted(&rite));
        let offered = sight.pack.iter().filter(|rite| !any_wanted || wanted(rite)).copied();
        if let Some(rite) = best(offered, |rite| self.worth_beside(set, rite, sight.picks)) {
            return Move::Pick(rite);
        }
        if sight.must_discard() > 0 {
            let worst =
                best(sight.hand.iter().copied(), |rite| -self.worth_beside(set, rite, sight.hand));
            return Move::Discard(worst.into_iter().collect());
        }
        self.best_ritual(sight)
    }

    /// Whoever holds many cards is nearer the target than their score says.
    fn reach(&self, sight: &Sight<'_>, seat: Seat) -> f32 {
        sight.board.points[seat] as f32 + HELD * self.typical * sight.hand_size(seat) as f32
    }

    /// The opponent who is likeliest to win. In a round that is played out, the highest score
    /// often belongs merely to whoever has had their turn.
    fn rival(&self, sight: &Sight<'_>) -> Option<Seat> {
        let board = sight.board;
        best(board.opponents(sight.seat).filter(|seat| board.points[*seat] > 0), |seat| {
            let yet_to_play = board.rules.finish_round
                && board.place_in_order(seat) > board.place_in_order(sight.seat);
            self.reach(sight, seat) + if yet_to_play { TURN * self.typical } else { 0.0 }
        })
    }

    /// Casts the ritual that gains most over keeping its Rites for a better one, if any does.
    fn best_ritual(&self, sight: &Sight<'_>) -> Move {
        let (board, target) = (sight.board, u32::from(sight.board.rules.target.get()));
        let lead = board.still_in().map(|seat| self.reach(sight, seat)).fold(0.0, f32::max);
        // A Rite kept is only worth something while there will be a turn to cast it in.
        let time_left =
            if board.closing { 0.0 } else { (target as f32 + OVERSHOOT - lead) / CLOSING };
        let patience = PATIENCE * time_left.min(sight.deck_size as f32 / 3.0).clamp(0.0, 1.0);
        let (mut best, mut most) = (Move::Pass, 0.0);
        each_ritual(sight, |ritual| {
            let worth = ritual.worth();
            let wins = board.points[sight.seat].saturating_add(worth.points) >= target;
            let runs_out =
                worth.draws as usize > sight.deck_size && (!wins || board.rules.finish_round);
            let kept = if wins {
                -1000.0
            } else {
                patience * ritual.rites.iter().map(|rite| self.value(*rite).usual()).sum::<f32>()
            };
            if !runs_out && weigh(worth) - kept > most {
                let target = (worth.opponent_loses > 0).then(|| self.rival(sight)).flatten();
                (best, most) = (
                    Move::Cast { on: ritual.on, rites: ritual.rites.to_vec(), target },
                    weigh(worth) - kept,
                );
            }
        });
        best
    }
}

fn weigh(worth: Worth) -> f32 {
    worth.points as f32 + DRAW * worth.draws as f32 + OPPONENT_LOSES * worth.opponent_loses as f32
}

/// What two Rites gain by sharing a ritual, over being cast `apart`. That is always possible, so
/// it is never a loss.
fn synergy(set: &Set, [a, b]: [RiteId; 2], apart: f32) -> f32 {
    let pair = if lateness(&set[a]) > lateness(&set[b]) { [b, a] } else { [a, b] };
    (weigh(rites_worth(set, &pair)) - apart).max(0.0)
}

fn best<T: Copy>(items: impl Iterator<Item = T>, worth: impl Fn(T) -> f32) -> Option<T> {
    items.map(|item| (worth(item), item)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
