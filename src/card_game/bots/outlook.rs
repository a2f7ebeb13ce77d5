//! What things are worth to a bot just now, all in points of its own.

use super::traits::{Catalogue, Place};
use super::weights as weight;
use crate::card_game::language::{Action, Effect, Verb, Who, Zone};
use crate::card_game::ritual::{
    After, InForce, Ledger, Moment, Noted, Notes, Position, Rehearsal, Ritual,
};
use crate::card_game::{Card, PerSeat, RiteId, Scores, Set};

#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub catalogue: &'a Catalogue,
    pub position: Position<'a>,
    pub scores: Scores<'a>,
    pub in_force: &'a InForce,
    /// How many more turns the bot expects.
    pub turns: f32,
    /// A card drawn.
    pub card: f32,
    /// The share of a Rite's usual worth that it has if it is kept.
    pub patience: f32,
    /// By rarity: the chance that a Rite which is kept finds an Ingredient in time.
    pub finds_ingredient: [f32; 4],
    /// A bit for each rarity that can still go this turn.
    pub rarities_now: u8,
    /// The bot's own, in no order that it may use, and the share of it that is worth waiting for.
    pub deck: &'a [RiteId],
    pub to_draw: f32,
    /// A point that each seat loses.
    pub harm: PerSeat<f32>,
}

/// What a ritual would come to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    pub points: u32,
    /// Its points, and all else that it does.
    pub worth: f32,
    pub runs_out: bool,
    pub opponent_loses: u32,
    pub is_aimed: bool,
    pub draws: u32,
}

/// Adds up what a ritual does to cards.
struct Weighing<'a> {
    outlook: &'a Outlook<'a>,
    /// The Rites that the plan takes from the hand.
    placed: &'a [RiteId],
    worth: f32,
    gained: u32,
    discarded: u32,
    drawn: u32,
    milled: u32,
}

impl<'a> Outlook<'a> {
    pub fn set(&self) -> &'a Set {
        self.position.set
    }

    /// What `rite` is worth if it waits for a later ritual, and for the Rites that may join that.
    #[inline]
    pub fn kept(&self, rite: RiteId) -> f32 {
        let traits = self.catalogue.rite(rite);
        let keeps = match traits.place {
            _ if traits.lasting => weight::LASTING_KEPT,
            Place::Early => weight::DRAWING_KEPT,
            _ => 1.0,
        };
        let beside = |others: &[RiteId]| self.catalogue.beside(rite, others).unwrap_or(0.0);
        let company = weight::BESIDE_DRAWN * self.to_draw * beside(self.deck)
            + weight::BESIDE_HELD * beside(self.position.hand);
        let chance =
            self.finds_ingredient.get(self.set()[rite].rarity as usize).copied().unwrap_or(0.0);
        chance * (traits.usual * keeps * self.patience + company)
    }

    /// A ritual of which the Rites from place `from` on are still in the hand. `ledger` is for
    /// scratch. `None` if its costs cannot be paid.
    #[inline]
    pub fn prospect(
        &self,
        ritual: Ritual<'_>,
        from: usize,
        ledger: &mut Ledger,
    ) -> Option<Prospect> {
        let placed = ritual.rites.get(from..).unwrap_or_default();
        let mut weighing = Weighing::new(self, placed);
        ledger.start_from(self.position.seat, ritual.notes, self.in_force);
        let is_odd = self.catalogue.ingredient(ritual.on).fussy;
        let may_act = |rite: &RiteId| self.catalogue.rite(*rite).acts();
        let is_quiet = !is_odd
            && self.in_force.is_empty()
            && !self.catalogue.ingredient(ritual.on).acts()
            && !placed.iter().any(may_act);
        for at in (from..ritual.places().end).take_while(|_| !is_quiet) {
            let slot = ritual.slot(at);
            let card = slot.source;
            let traits = match card {
                Card::Rite(id) => self.catalogue.rite(id),
                Card::Ingredient(id) => self.catalogue.ingredient(id),
            };
            if traits.acts() || is_odd || !ledger.in_force.is_empty() {
                let rites = ritual.rites.get(..=at).unwrap_or(ritual.rites);
                let facts = weighing.facts(rites.get(from..).unwrap_or_default());
                let moment = Ritual { rites, ..ritual }.moment(slot, &facts, Some(&self.scores));
                ledger.rehearse(&moment, &mut weighing);
                let notes = Notes(&ledger.notes);
                let own = Some(card).filter(|_| traits.lasting && !notes.is_blank(slot.home));
                let texts = own.into_iter().chain(notes.copied_by(slot.home));
                weighing.worth += texts.map(|text| self.later(text, &moment)).sum::<f32>();
            }
        }
        if weighing.discarded as usize + placed.len() > self.position.hand.len() {
            return None;
        }
        let mut scores = self.scores;
        let whole = Ritual { notes: Notes(&ledger.notes), ..ritual };
        let outcome = whole.score(&weighing.facts(placed), Some(&mut scores));
        let mut worth =
            outcome.total as f32 + weight::UNKNOWN * outcome.unknown as f32 + weighing.worth;
        if scores.change.touched != PerSeat::default() {
            let lost =
                |seat| self.scores.change.points[seat] as f32 - scores.change.points[seat] as f32;
            worth += scores.opponents().map(|seat| self.harm[seat] * lost(seat)).sum::<f32>();
        }
        let short = |deck: f32| (self.turns - deck).max(0.0);
        let (deck, gone) =
            (self.position.deck as f32, weighing.drawn.saturating_add(weighing.milled));
        if gone > 0 {
            worth -= weight::SHORT_DECK * self.card * (short(deck - gone as f32) - short(deck));
        }
        Some(Prospect {
            points: outcome.total,
            worth,
            runs_out: weighing.drawn > 0 && gone as usize > self.position.deck,
            opponent_loses: outcome.opponent_loses,
            is_aimed: outcome.is_aimed,
            draws: weighing.drawn,
        })
    }
}

impl<'a> Weighing<'a> {
    fn new(outlook: &'a Outlook<'a>, placed: &'a [RiteId]) -> Self {
        Self { outlook, placed, worth: 0.0, gained: 0, discarded: 0, drawn: 0, milled: 0 }
    }

    #[inline]
    fn facts<'p>(&self, placed: &'p [RiteId]) -> After<'p>
    where
        'a: 'p,
    {
        let few = |count: u32| count.min(99) as i32;
        let (gained, discarded) = (few(self.gained), few(self.discarded));
        let (drawn, milled) = (few(self.drawn), few(self.milled));
        After {
            hand: gained + drawn - discarded,
            discards: discarded + milled,
            deck: -drawn - milled,
            ..After::placing(self.outlook.set(), placed, &self.outlook.position)
        }
    }
}

impl Rehearsal for Weighing<'_> {
    fn choose(&mut self, effect: &Effect, moment: &Moment<'_>) -> Option<usize> {
        Some(self.outlook.better_option(effect, moment, self.placed))
    }

    fn act(&mut self, action: &Action, amount: u32, moment: &Moment<'_>) -> Option<Noted> {
        let amount = match action.verb.transfer().filter(|it| self.outlook.is_optional_loss(it)) {
            Some(transfer) => {
                amount.min(self.outlook.willing_losses(transfer, moment, self.placed))
            }
            None => amount,
        };
        self.worth += self.outlook.verb(&action.verb, amount, self.placed);
        let amount = match &action.verb {
            Verb::Name(what) => return self.outlook.likeliest(*what).map(Noted::Named),
            Verb::Roll => return Some(Noted::Rolled(amount.div_ceil(2))),
            Verb::FillHand => self.outlook.short_of(amount, self.placed),
            Verb::Move(transfer) => self.outlook.movable(transfer, amount, self.placed),
            _ => amount,
        };
        let ends = action.verb.transfer().map(|it| (it.from, it.to));
        let count = match (&action.verb, ends) {
            (Verb::Draw(Who::You | Who::EachPlayer) | Verb::FillHand, _) => Some(&mut self.drawn),
            (Verb::Discard(Who::You), _) => Some(&mut self.discarded),
            (Verb::Mill(Who::You | Who::EachPlayer), _) => Some(&mut self.milled),
            (Verb::Return(_) | Verb::Search(_) | Verb::StealCards(_), _) => Some(&mut self.gained),
            (_, Some((_, to))) if to == Zone::Hand.into() => Some(&mut self.gained),
            (_, Some((from, to)))
                if from == Zone::Top.into() && !to.zone.is_deck() && !to.zone.only_shows() =>
            {
                Some(&mut self.milled)
            }
            _ => None,
        };
        count.into_iter().for_each(|count| *count = count.saturating_add(amount));
        let is_about_cards =
            !matches!(action.verb, Verb::Choose(_) | Verb::Pay | Verb::Rule(..) | Verb::Nothing);
        (is_about_cards && moment.set.is_asked_after(moment.slot)).then_some(Noted::Guessed(amount))
    }

    fn watch(&mut self, effect: &Effect, moment: &Moment<'_>) -> Option<bool> {
        self.worth += self.outlook.done_by_others(effect, moment);
        // Others take what they are offered, and would rather not pay.
        Some(!effect.is_optional() || self.outlook.action(&effect.action, moment, &[]) > 0.0)
    }
}
