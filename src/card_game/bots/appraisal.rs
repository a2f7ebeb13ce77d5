//! What each card of a set is worth, found by trying it in imagined positions. No card is known
//! by name, so the bots play any set.

use super::outlook::Outlook;
use super::plans::Planner;
use super::traits::{Catalogue, Traits};
use super::weights as weight;
use crate::base::Result;
use crate::card_game::ritual::{InForce, Ledger, Position, Ritual};
use crate::card_game::{
    Card, Dealer, IngredientId, PerSeat, Rarity, RiteId, Rules, Scoreboard, Scores, Seat, Set,
};
use crate::dice::{Key, Stream};

/// How many positions are tried in all, and the fewest and most for one card.
const TRIALS: usize = 3_000;
const POSITIONS: (usize, usize) = (3, 32);
/// Whether a Rite has others of its rarity beside it, in each pass over the set. A draw is worth a
/// typical card and a Rite may be kept for later, so each pass stands on the one before.
const PASSES: [bool; 3] = [false, false, true];

/// In a larger set, two Rites seldom meet twice, and what they gain together is not kept.
const MOST_PAIRED: usize = 400;

pub struct Appraisal {
    pub(super) catalogue: Catalogue,
    /// The usual worth of a card from a booster.
    pub(super) typical: f32,
    /// By rarity: the chance that a turn's Cauldron has no Ingredient of it.
    pub(super) missing: [f32; 4],
    pub(super) dealer: Dealer,
    scenes: Vec<Scene>,
    names: Vec<String>,
    rules: Rules,
}

/// An imagined position, in which a card of one rarity is tried.
struct Scene {
    rarity: Rarity,
    on: IngredientId,
    hand: Vec<RiteId>,
    discards: Vec<RiteId>,
    points: PerSeat<u32>,
    /// How far the game has gone, from 0 to 1.
    progress: f32,
    rituals: u32,
    waited: u32,
}

impl Appraisal {
    pub fn of(set: &Set, dealer: Dealer, players: usize, rules: Rules) -> Result<Self> {
        let names = vec![String::new(); players];
        let (board, mut stream) =
            (Scoreboard::new(&names, rules)?, Key::new("appraisal").stream(0));
        let pool: Vec<IngredientId> = set.ingredient_cards().collect();
        let each = (TRIALS / set.rites.len().max(1)).clamp(POSITIONS.0, POSITIONS.1);
        let (mut scenes, mut missing) = (Vec::new(), [1.0; 4]);
        for (rarity, missing) in Rarity::ALL.into_iter().zip(&mut missing) {
            let mut fitting = pool.clone();
            fitting.retain(|on| set[*on].rarity == rarity);
            stream.shuffle(&mut fitting);
            *missing = (1.0 - fitting.len() as f32 / pool.len().max(1) as f32).powi(players as i32);
            for (at, on) in fitting.iter().cycle().take(each).enumerate() {
                let progress = (at as f32 + 0.5) / each as f32;
                scenes.push(Scene::new(&board, &dealer, rarity, *on, progress, &mut stream));
            }
        }
        let catalogue = Catalogue::of(set);
        let mut appraisal = Self { catalogue, typical: 0.0, missing, dealer, scenes, names, rules };
        for with_company in PASSES {
            let usual = appraisal.usual_worths(set, set.rite_ids(), with_company);
            for (rite, usual) in set.rite_ids().zip(usual) {
                appraisal
                    .catalogue
                    .note(Card::Rite(rite), Traits { usual, ..appraisal.catalogue.rite(rite) });
            }
            let packs: Vec<_> =
                (0..each).flat_map(|_| appraisal.dealer.pack(&mut stream)).collect();
            let mut worths: Vec<f32> =
                packs.iter().map(|rite| appraisal.catalogue.rite(*rite).usual).collect();
            // One huge card must not make every draw look like a win.
            worths.sort_unstable_by(f32::total_cmp);
            let cap = 3.0 * worths.get(worths.len() * 3 / 4).copied().unwrap_or(0.0);
            appraisal.typical = mean(worths.iter().map(|worth| worth.min(cap))).max(0.1);
        }
        if set.rites.len() <= MOST_PAIRED {
            let row = |a: RiteId| {
                let hundredths = |b: RiteId| (100.0 * appraisal.try_pair(set, a, b)) as u16;
                set.rite_ids().take(a.place() + 1).map(hundredths).collect()
            };
            let half: Vec<Vec<u16>> = set.rite_ids().map(row).collect();
            let gain =
                |a: usize, b: usize| half.get(a.max(b)).and_then(|row| row.get(a.min(b))).copied();
            let whole = |a: usize| (0..half.len()).filter_map(|b| gain(a, b)).collect();
            appraisal.catalogue.pairs = (0..half.len()).map(whole).collect();
        }
        Ok(appraisal)
    }

    /// What `card` is worth in points, after it was changed in `set`.
    pub fn reappraise(&mut self, set: &Set, card: Card) -> f32 {
        self.catalogue.note(card, Traits::of(set, card));
        match card {
            Card::Rite(rite) => {
                for with_company in PASSES {
                    let usual =
                        mean(self.usual_worths(set, [rite].into_iter(), with_company).into_iter());
                    self.catalogue.note(card, Traits { usual, ..self.catalogue.rite(rite) });
                }
                self.catalogue.rite(rite).usual
            }
            Card::Ingredient(on) => {
                let scenes = self.scenes.iter().filter(|scene| scene.rarity == set[on].rarity);
                let gain = |scene: &Scene| {
                    self.best_gain(set, scene, on, &scene.hand, &mut Planner::default())
                };
                mean(scenes.map(gain))
            }
        }
    }

    /// How much each of `rites` adds to a scene on average, whether it is cast or kept.
    fn usual_worths(
        &self,
        set: &Set,
        rites: impl Iterator<Item = RiteId>,
        with_company: bool,
    ) -> Vec<f32> {
        let (mut planner, mut hand) = (Planner::default(), Vec::new());
        let mut gain = |scene: &Scene, rite: Option<RiteId>| {
            hand.clear();
            hand.extend(
                scene.hand.iter().filter(|card| with_company || set[**card].rarity != scene.rarity),
            );
            hand.extend(rite);
            self.best_gain(set, scene, scene.on, &hand, &mut planner)
        };
        let without: Vec<f32> = self.scenes.iter().map(|scene| gain(scene, None)).collect();
        let mut worth = |rite: RiteId| {
            let scenes = self
                .scenes
                .iter()
                .zip(&without)
                .filter(|(scene, _)| scene.rarity == set[rite].rarity);
            let added = mean(scenes.map(|(scene, without)| gain(scene, Some(rite)) - without));
            (added + weight::KEPT_IMAGINED * self.catalogue.rite(rite).usual).max(0.0)
        };
        rites.map(&mut worth).collect()
    }

    fn in_scene<T>(
        &self,
        set: &Set,
        scene: &Scene,
        hand: &[RiteId],
        with: impl FnOnce(Outlook<'_>) -> T,
    ) -> Option<T> {
        let mut board = Scoreboard::new(&self.names, self.rules).ok()?;
        board.points = scene.points;
        let (turns, mut harm) = (6.0 * (1.0 - scene.progress), PerSeat::default());
        board.seats().for_each(|seat| harm[seat] = weight::HARM / (self.names.len() - 1) as f32);
        let position = Position {
            set,
            hand,
            discards: &scene.discards,
            seat: Seat::default(),
            uses: 0,
            table: None,
            in_play: usize::from(scene.progress > 0.6),
            deck: 14 - scene.discards.len(),
            rituals: scene.rituals,
            round: 1 + (7.0 * scene.progress) as u32,
            cauldron: self.names.len(),
            waited: scene.waited,
        };
        let card = self.typical * weight::DRAW_IMAGINED;
        let scores = Scores::new(&board, Seat::default(), None);
        Some(with(Outlook {
            catalogue: &self.catalogue,
            position,
            scores,
            in_force: InForce::NONE,
            turns,
            card,
            patience: weight::KEPT_IMAGINED,
            finds_ingredient: [1.0; 4],
            rarities_now: 0,
            deck: &[],
            to_draw: 0.0,
            harm,
        }))
    }

    /// What the best ritual gains over keeping its Rites.
    fn best_gain(
        &self,
        set: &Set,
        scene: &Scene,
        on: IngredientId,
        hand: &[RiteId],
        planner: &mut Planner,
    ) -> f32 {
        let best = self.in_scene(set, scene, hand, |outlook| {
            let mut best: f32 = 0.0;
            planner.each(&outlook, Ritual::new(set, on, &[]), false, |plan| {
                best = best.max(plan.gain)
            });
            best
        });
        best.unwrap_or(0.0)
    }

    /// What two Rites gain by being in one deck: in one ritual, or one in the other's discards.
    fn try_pair(&self, set: &Set, a: RiteId, b: RiteId) -> f32 {
        let [one, other] = [a, b].map(|rite| self.catalogue.rite(rite));
        let meet = set[a].rarity == set[b].rarity || one.any_rarity || other.any_rarity;
        let Some(scene) = self
            .scenes
            .get(self.scenes.len() / 8)
            .filter(|_| meet || one.uses_discards || other.uses_discards)
        else {
            return 0.0;
        };
        let hand = [scene.hand.as_slice(), &[a, b]].concat();
        let gain = self.in_scene(set, scene, &hand, |outlook| {
            let worth = |rites: &[RiteId], discards: &[RiteId]| {
                let outlook =
                    Outlook { position: Position { discards, ..outlook.position }, ..outlook };
                let ritual = Ritual { bonus: false, ..Ritual::new(set, scene.on, rites) };
                outlook
                    .prospect(ritual, 0, &mut Ledger::default())
                    .map_or(0.0, |prospect| prospect.worth)
            };
            let apart = worth(&[a], &[]) + worth(&[b], &[]);
            let together =
                if meet { worth(&[a, b], &[]).max(worth(&[b, a], &[])) - apart } else { 0.0 };
            together.max(0.0) + (worth(&[a], &[b]) + worth(&[b], &[a]) - apart).max(0.0)
        });
        gain.unwrap_or(0.0)
    }

    /// What `rite` is worth beside `others`, of whose gains with it a `share` is counted on.
    #[inline]
    pub(super) fn worth_beside(
        &self,
        set: &Set,
        rite: RiteId,
        others: &[RiteId],
        share: f32,
    ) -> f32 {
        let tried = || others.iter().map(|other| self.try_pair(set, rite, *other)).sum();
        let together = self.catalogue.beside(rite, others).unwrap_or_else(tried);
        self.catalogue.rite(rite).usual + share * together
    }
}

impl Scene {
    fn new(
        board: &Scoreboard<'_>,
        dealer: &Dealer,
        rarity: Rarity,
        on: IngredientId,
        progress: f32,
        stream: &mut Stream,
    ) -> Self {
        let mut deck = [dealer.pack(stream), dealer.pack(stream)].concat();
        stream.shuffle(&mut deck);
        let hand = deck.drain(..3 + stream.below(4)).collect();
        deck.truncate((9.0 * progress) as usize);
        let (mut points, reached) =
            (PerSeat::default(), f32::from(board.rules.target.get()) * progress);
        board.seats().for_each(|seat| points[seat] = stream.below(reached as usize + 1) as u32);
        let (rituals, waited) = (stream.below(5) as u32 / 2, stream.below(5) as u32 / 2);
        Self { rarity, on, hand, discards: deck, points, progress, rituals, waited }
    }
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
