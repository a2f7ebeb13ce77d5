//! The rituals that a hand could cast on one Ingredient.

use super::outlook::{Outlook, Prospect};
use super::traits::Place;
use crate::card_game::ritual::{Caster, Ledger, Ritual};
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

/// Room to work in, kept from one Ingredient to the next.
#[derive(Default)]
pub struct Planner {
    /// Every choice of Rites is tried, not only the likely ones.
    is_thorough: bool,
    fitting: Vec<RiteId>,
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
        let caster = outlook.caster();
        let matches = |rite: RiteId| set.rarities_fit(so_far.on, rite);
        self.fitting.clear();
        for rite in hand {
            if matches(*rite)
                && self.fitting.len() < MOST_TRIED
                && so_far.obstacle(*rite, &caster).is_none()
            {
                self.fitting.push(*rite);
            }
        }
        // The strongest of each place comes last, where a Rite that doubles it will find it.
        self.fitting.sort_unstable_by(|a, b| {
            let (one, other) = (catalogue.rite(*a), catalogue.rite(*b));
            one.place.cmp(&other.place).then(one.usual.total_cmp(&other.usual)).then(a.cmp(b))
        });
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
        let mut try_choice = |planner: &mut Self, choice: u32| {
            planner.rites.truncate(placed);
            for (at, rite) in planner.fitting.iter().enumerate() {
                if choice >> at & 1 == 1 {
                    planner.rites.push(*rite);
                }
            }
            let plan = planner.weigh(outlook, so_far).inspect(|plan| visit(*plan));
            plan.map_or(f32::MIN, |plan| plan.gain)
        };
        let (count, all) = (self.fitting.len(), (1 << self.fitting.len()) - 1);
        let is_whole_search = self.is_thorough || count <= 2 || room < count;
        let mut choice = u32::from(placed == 0);
        while choice <= all {
            if choice.count_ones() as usize <= room {
                try_choice(self, choice);
            }
            // Short of a whole search, each Rite is tried by itself.
            choice = if is_whole_search { choice + 1 } else { (choice << 1).max(1) };
        }
        if is_whole_search {
            return;
        }
        // Rites mostly help each other, so the best ritual is seldom far from all of them.
        let (mut choice, mut gain) = (all, try_choice(self, all));
        for one in (0..count).map(|at| 1 << at) {
            if choice.count_ones() > 2
                && let without = try_choice(self, choice ^ one)
                && without >= gain
            {
                (choice, gain) = (choice ^ one, without);
            }
        }
    }

    fn weigh(&mut self, outlook: &Outlook<'_>, so_far: Ritual<'_>) -> Option<Plan> {
        let (ritual, from) = (Ritual { rites: &self.rites, ..so_far }, so_far.rites.len());
        if outlook.catalogue.ingredient(so_far.on).fussy
            && ritual.unmet(&outlook.caster()).is_some()
        {
            return None;
        }
        let prospect = outlook.prospect(ritual, from, &mut self.ledger)?;
        let mut plan = Plan {
            on: so_far.on,
            rites: Default::default(),
            count: 0,
            prospect,
            gain: prospect.worth,
        };
        for (slot, rite) in plan.rites.iter_mut().zip(self.rites.iter().skip(from)) {
            (*slot, plan.count) = (*rite, plan.count + 1);
            plan.gain -= outlook.kept(*rite);
        }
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
            if take != put && take != put + 1 {
                self.rites.clear();
                self.rites.extend(so_far.rites.iter().chain(plan.rites()));
                let moved = self.rites.remove(take);
                self.rites.insert(put, moved);
                plan = self
                    .weigh(outlook, so_far)
                    .filter(|other| other.gain > plan.gain + 0.01)
                    .unwrap_or(plan);
            }
        }
        plan
    }
}

impl Outlook<'_> {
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
