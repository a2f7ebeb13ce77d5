//! The rituals that a hand could cast on one Ingredient.

use super::outlook::{Outlook, Prospect};
use super::traits::{Place, Traits};
use super::{best, weights as weight};
use crate::card_game::ritual::{Caster, Ledger, Obstacle, Ritual};
use crate::card_game::{IngredientId, RiteId};

/// No more Rites are weighed together. Within a ritual, a hand may hold more.
const MOST_TRIED: usize = 10;

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub on: IngredientId,
    rites: [RiteId; MOST_TRIED + 1],
    count: usize,
    pub prospect: Prospect,
    /// Its worth, less that of keeping its Rites.
    pub gain: f32,
}

/// A Rite that may go on the Ingredient.
#[derive(Clone, Copy)]
struct Fitting {
    place: Place,
    usual: f32,
    rite: RiteId,
    /// What it is worth if it is not cast.
    kept: f32,
}

/// A bit for each of those that is taken.
type Choice = u32;

/// Room to work in, kept from one Ingredient to the next.
#[derive(Default)]
pub struct Planner {
    /// Every choice of Rites is tried, not only the likely ones.
    is_thorough: bool,
    fitting: Vec<Fitting>,
    rites: Vec<RiteId>,
    ledger: Ledger,
}

impl Plan {
    /// Those that are still to be placed.
    pub fn rites(&self) -> &[RiteId] {
        self.rites.get(..self.count).unwrap_or_default()
    }
}

impl Planner {
    pub fn thorough() -> Self {
        Self { is_thorough: true, ..Self::default() }
    }

    /// Visits each way to go on with the ritual `so_far`, with the Rites in a good order.
    pub fn each(
        &mut self,
        outlook: &Outlook<'_>,
        so_far: Ritual<'_>,
        next_ignores_rarity: bool,
        mut visit: impl FnMut(Plan),
    ) {
        let (set, catalogue, hand) = (so_far.set, outlook.catalogue, outlook.position.hand);
        let scores = outlook.scores.unaimed();
        let caster = Caster { scores: Some(&scores), ..outlook.caster() };
        let matches = |rite: RiteId| set.rarities_fit(so_far.on, rite);
        self.fitting.clear();
        for rite in hand {
            if matches(*rite)
                && self.fitting.len() < MOST_TRIED
                && matches!(so_far.obstacle(*rite, &caster), None | Some(Obstacle::Requirement(_)))
            {
                let Traits { place, usual, .. } = catalogue.rite(*rite);
                self.fitting.push(Fitting { place, usual, rite: *rite, kept: outlook.kept(*rite) });
            }
        }
        // The strongest of each place comes last, where a Rite that doubles it will find it.
        self.fitting.sort_unstable_by_key(|it| (it.place, it.usual.to_bits(), it.rite));
        self.each_after(outlook, so_far, None, &mut visit);
        if !next_ignores_rarity && outlook.in_force.is_empty() {
            return;
        }
        let freed = Caster { ignores_rarity: next_ignores_rarity, ..caster };
        for rite in hand.iter().filter(|rite| !matches(**rite)) {
            if so_far.obstacle(*rite, &freed).is_none() {
                self.each_after(outlook, so_far, Some(*rite), &mut visit);
            }
        }
    }

    fn each_after(
        &mut self,
        outlook: &Outlook<'_>,
        so_far: Ritual<'_>,
        lead: Option<RiteId>,
        visit: &mut impl FnMut(Plan),
    ) {
        let placed = so_far.rites.len() + usize::from(lead.is_some());
        let room = so_far.room(&outlook.caster()).saturating_sub(lead.is_some().into());
        self.rites.clear();
        self.rites.extend_from_slice(so_far.rites);
        self.rites.extend(lead);
        let lead_kept = lead.map_or(0.0, |rite| outlook.kept(rite));
        let (count, is_thorough) = (self.fitting.len(), self.is_thorough);
        let starts = self.likely_choices(room, placed == 0);
        let mut gain_of = |choice: Choice| {
            if (choice == 0 && placed == 0) || choice.count_ones() as usize > room {
                return f32::MIN;
            }
            self.rites.truncate(placed);
            let mut kept = lead_kept;
            for (at, fitting) in self.fitting.iter().enumerate() {
                if choice >> at & 1 == 1 {
                    self.rites.push(fitting.rite);
                    kept += fitting.kept;
                }
            }
            let plan = self.weigh(outlook, so_far, kept).inspect(|plan| visit(*plan));
            plan.map_or(f32::MIN, |plan| plan.gain)
        };
        if is_thorough {
            return (0..1 << count).for_each(|choice| _ = gain_of(choice));
        }
        let hopeless =
            if so_far.rites.is_empty() { -weight::PROMISING * outlook.card } else { f32::MIN };
        search(starts, count, room, hopeless, &mut gain_of);
    }

    /// As many of the strongest as there is `room` for, and those that are worth less if kept.
    fn likely_choices(&self, room: usize, needs_one: bool) -> [Choice; 2] {
        let haste = |fitting: &Fitting| weight::HASTE * fitting.usual - fitting.kept;
        let mut hasty = 0;
        for fitting in &self.fitting {
            hasty += usize::from(haste(fitting) > 0.0);
        }
        [
            self.foremost(room, |fitting| fitting.usual),
            self.foremost(room.min(hasty.max(needs_one.into())), haste),
        ]
    }

    /// The `most` that have the highest `worth`.
    #[inline]
    fn foremost(&self, most: usize, worth: impl Fn(&Fitting) -> f32) -> Choice {
        if most >= self.fitting.len() {
            return (1 << self.fitting.len()) - 1;
        }
        (0..most).fold(0, |chosen, _| {
            let left = self.fitting.iter().enumerate().filter(|(at, _)| chosen >> at & 1 == 0);
            chosen | best(left, |(_, fitting)| worth(fitting)).map_or(0, |(at, _)| 1 << at)
        })
    }

    fn weigh(&mut self, outlook: &Outlook<'_>, so_far: Ritual<'_>, kept: f32) -> Option<Plan> {
        let (ritual, from) = (Ritual { rites: &self.rites, ..so_far }, so_far.rites.len());
        if outlook.catalogue.ingredient(so_far.on).fussy
            && ritual.unmet(&outlook.caster()).is_some()
        {
            return None;
        }
        if outlook.catalogue.has_requirements && outlook.misplaces_a_rite(ritual, from) {
            return None;
        }
        let prospect = outlook.prospect(ritual, from, &mut self.ledger)?;
        let mut plan = Plan {
            on: so_far.on,
            rites: Default::default(),
            count: 0,
            prospect,
            gain: prospect.worth - kept,
        };
        let placed = self.rites.get(from..)?;
        plan.rites.get_mut(..placed.len())?.copy_from_slice(placed);
        plan.count = placed.len();
        Some(plan)
    }

    /// `plan`, with one Rite at a time moved to wherever it does better.
    pub fn reordered(&mut self, outlook: &Outlook<'_>, so_far: Ritual<'_>, mut plan: Plan) -> Plan {
        let cares = |rite: &RiteId| {
            !matches!(outlook.catalogue.rite(*rite).place, Place::Anywhere | Place::Early)
        };
        if plan.count < 2 || !plan.rites().iter().any(cares) {
            return plan;
        }
        let (from, caster) = (so_far.rites.len(), outlook.caster());
        // A Rite that is let off its rarity has to come next.
        let fixed =
            plan.rites().first().is_some_and(|rite| so_far.obstacle(*rite, &caster).is_some());
        let places = from + usize::from(fixed)..from + plan.count;
        for (take, put) in
            places.clone().flat_map(|take| places.clone().map(move |put| (take, put)))
        {
            // In haste, a Rite that does not care where it is only tries the front.
            let is_likely = put == places.start
                || plan
                    .rites()
                    .get(take - from)
                    .is_some_and(|rite| outlook.catalogue.rite(*rite).place == Place::Late);
            if take != put && take != put + 1 && (is_likely || self.is_thorough) {
                self.rites.clear();
                self.rites.extend(so_far.rites.iter().chain(plan.rites()));
                let moved = self.rites.remove(take);
                self.rites.insert(put, moved);
                plan = self
                    .weigh(outlook, so_far, plan.prospect.worth - plan.gain)
                    .filter(|other| other.gain > plan.gain + 0.01)
                    .unwrap_or(plan);
            }
        }
        plan
    }
}

/// Takes the better of two `starts` and, unless that is `hopeless`, adds, drops or swaps each of
/// `count` Rites in turn where that gains.
fn search(
    starts: [Choice; 2],
    count: usize,
    room: usize,
    hopeless: f32,
    gain_of: &mut dyn FnMut(Choice) -> f32,
) {
    let [first, second] = starts;
    let mut found = (first, gain_of(first));
    let mut consider = |found: &mut (Choice, f32), choice: Choice| {
        let gain = gain_of(choice);
        if gain > found.1 {
            *found = (choice, gain);
        }
    };
    if second != first {
        consider(&mut found, second);
    }
    // If neither can be cast at all, something between them may be.
    if found.1 < hopeless && found.1 > f32::MIN {
        return;
    }
    let bits = || (0..count).map(|at| 1 << at);
    for one in bits() {
        let changed: Choice = found.0 ^ one;
        if changed.count_ones() as usize > room {
            let others = bits().filter(|other| changed & other != 0 && *other != one);
            others.for_each(|other| consider(&mut found, changed ^ other));
        } else if !starts.contains(&changed) {
            consider(&mut found, changed);
        }
    }
}

impl Outlook<'_> {
    /// Whether a Rite, of those `from` that place on, is where its own text forbids.
    fn misplaces_a_rite(&self, ritual: Ritual<'_>, from: usize) -> bool {
        let scores = self.scores.unaimed();
        let caster = Caster { scores: Some(&scores), ignores_rarity: true, ..self.caster() };
        ritual.rites.iter().enumerate().skip(from).any(|(at, rite)| {
            let before = Ritual { rites: ritual.rites.get(..at).unwrap_or_default(), ..ritual };
            matches!(before.obstacle(*rite, &caster), Some(Obstacle::Requirement(_)))
        })
    }

    fn caster(&self) -> Caster<'_> {
        let hand = self.position.hand;
        Caster {
            seat: self.position.seat,
            in_force: self.in_force,
            rituals: self.position.rituals,
            facts: &self.position,
            scores: Some(&self.scores),
            hand,
            spare: hand.len().saturating_sub(1),
            ignores_rarity: false,
        }
    }
}
