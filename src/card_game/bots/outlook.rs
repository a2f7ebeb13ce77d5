//! What things are worth to a bot just now, all in points of its own.

use super::traits::{Catalogue, Place};
use super::weights as weight;
use crate::card_game::language::{Action, Effect, Timing, Type, Verb, Who};
use crate::card_game::ritual::{After, Decision, Moment, Position, Rehearsal, Ritual};
use crate::card_game::{Card, PerSeat, Rarity, RiteId, Scores, Set};

#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub catalogue: &'a Catalogue,
    pub position: Position<'a>,
    pub scores: Scores<'a>,
    /// How many more turns the bot expects.
    pub turns: f32,
    /// A card drawn.
    pub card: f32,
    /// By rarity: the share of a Rite's usual worth that it has if it is kept.
    pub patience: [f32; 4],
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

    pub fn patience_for(&self, rarity: Rarity) -> f32 {
        self.patience.get(rarity as usize).copied().unwrap_or(0.0)
    }

    pub fn kept(&self, rite: RiteId) -> f32 {
        let traits = self.catalogue.rite(rite);
        let keeps = match traits.place {
            _ if traits.lasting => weight::LASTING_KEPT,
            Place::Early => weight::DRAWING_KEPT,
            _ => 1.0,
        };
        traits.usual * keeps * self.patience_for(self.set()[rite].rarity)
    }

    /// A ritual of which the Rites from place `from` on are still in the hand. `decided` is for
    /// scratch. `None` if its costs cannot be paid.
    pub fn prospect(
        &self,
        ritual: Ritual<'_>,
        from: usize,
        decided: &mut Vec<Decision>,
    ) -> Option<Prospect> {
        let (set, placed) = (ritual.set, ritual.rites.get(from..).unwrap_or_default());
        let mut weighing = Weighing::new(self, placed);
        decided.clear();
        decided.extend(ritual.decided);
        for at in from..ritual.places().end {
            let card = ritual.card(at);
            let traits = match card {
                Card::Rite(id) => self.catalogue.rite(id),
                Card::Ingredient(id) => self.catalogue.ingredient(id),
            };
            if traits.immediate || traits.lasting {
                let rites = ritual.rites.get(..=at).unwrap_or(ritual.rites);
                let facts = weighing.facts(rites.get(from..).unwrap_or_default());
                let moment = Moment { set, rites, at, facts: &facts, scores: Some(&self.scores) };
                moment.rehearse(card, &mut weighing, decided);
                let copied = Ritual { decided, ..ritual }.copied_by(at).map(Card::Rite);
                weighing.worth += [card]
                    .iter()
                    .chain(&copied)
                    .map(|card| self.lasting(*card, &moment))
                    .sum::<f32>();
            }
        }
        if weighing.discarded as usize + placed.len() > self.position.hand.len() {
            return None;
        }
        let mut scores = self.scores;
        let outcome =
            Ritual { decided, ..ritual }.score(&weighing.facts(placed), Some(&mut scores));
        let mut worth = outcome.total as f32 + weighing.worth;
        if scores.change.touched != PerSeat::default() {
            let lost =
                |seat| self.scores.change.points[seat] as f32 - scores.change.points[seat] as f32;
            worth += scores.opponents().map(|seat| self.harm[seat] * lost(seat)).sum::<f32>();
        }
        let short = |deck: f32| (self.turns - deck).max(0.0);
        let (deck, gone) =
            (self.position.deck as f32, weighing.drawn.saturating_add(weighing.milled));
        worth -= weight::SHORT_DECK * self.card * (short(deck - gone as f32) - short(deck));
        Some(Prospect {
            points: outcome.total,
            worth,
            runs_out: weighing.drawn > 0 && gone as usize > self.position.deck,
            opponent_loses: outcome.opponent_loses,
            is_aimed: outcome.is_aimed,
            draws: weighing.drawn,
        })
    }

    /// What `card` will do on later turns, if things stay as they are.
    fn lasting(&self, card: Card, moment: &Moment<'_>) -> f32 {
        let later = |effect: &Effect| {
            let times = match effect.timing {
                Timing::Now => return 0.0,
                Timing::NextTurn => self.turns.min(1.0),
                Timing::EachTurn => self.turns,
            };
            let likely = match moment.passes(effect.test.as_ref()) {
                _ if effect.test.is_none() => 1.0,
                Some(true) => 0.7,
                _ => 0.25,
            };
            let worths = effect.actions().map(|action| self.action(action, moment, &[]));
            times * likely * worths.fold(f32::MIN, f32::max)
        };
        self.set().effects(card).map(later).sum()
    }

    /// Which of an effect's actions is the better.
    pub fn better_option(&self, effect: &Effect, moment: &Moment<'_>, placed: &[RiteId]) -> usize {
        let worth = |option: usize| {
            let action = effect.option(option);
            let (amount, spare) =
                (moment.amount(action).unwrap_or(0), self.position.hand.len() - placed.len());
            match action.verb {
                Verb::Discard(Who::You) if amount as usize > spare => f32::MIN,
                Verb::Draw(Who::You) if amount as usize > self.position.deck => f32::MIN,
                _ => self.action(action, moment, placed),
            }
        };
        usize::from(worth(1) > worth(0))
    }

    fn action(&self, action: &Action, moment: &Moment<'_>, placed: &[RiteId]) -> f32 {
        let previous = moment.rites.get(moment.at.wrapping_sub(1));
        match action.verb {
            Verb::Double(_) | Verb::Copy => {
                previous.map_or(0.0, |rite| self.catalogue.rite(*rite).usual)
            }
            _ => self.verb(&action.verb, moment.amount(action).unwrap_or(0), placed),
        }
    }

    fn verb(&self, verb: &Verb, amount: u32, placed: &[RiteId]) -> f32 {
        let (who, n, hand) = (verb.who(), amount as f32, self.position.hand);
        let yours = f32::from(matches!(who, Who::You | Who::EachPlayer));
        let theirs = || self.scores.meant_by(who).map(|seat| self.harm[seat]).sum::<f32>();
        let in_discards = || {
            let users = hand.iter().filter(|rite| self.catalogue.rite(**rite).uses_discards);
            weight::DISCARDED * self.card * users.count() as f32
        };
        // Nobody holds more than a few.
        let few = n.min(4.0);
        match verb {
            Verb::Gain(_) => n * (yours - theirs()),
            Verb::Lose(_) => n * (theirs() - yours),
            Verb::Steal(_) => n * (theirs() + self.scores.meant_by(who).count() as f32),
            Verb::Draw(_) => n.min(6.0) * self.card * (yours - theirs()),
            Verb::Discard(_) if yours > 0.0 => {
                few * (self.card * theirs() + in_discards()) - self.cheapest(amount, placed)
            }
            Verb::Discard(_) => few * self.card * theirs(),
            Verb::Mill(_) => n.min(8.0) * (yours * in_discards() + 0.1 * self.card * theirs()),
            Verb::StealCards(_) => {
                few * self.card * (theirs() + self.scores.meant_by(who).count() as f32)
            }
            Verb::Return(kind) => self.best_discards(amount, kind.as_ref()),
            Verb::Search(_) => few.min(self.position.deck as f32) * self.card * weight::SEARCH,
            Verb::Scry => few * self.card * weight::SCRY,
            Verb::Replace => few * self.card * weight::REPLACE,
            Verb::NextIgnoresRarity => {
                f32::from(hand.len() > placed.len()) * self.card * weight::ANY_RARITY
            }
            Verb::ExtraTurn if self.position.deck == 0 => -100.0 * self.card,
            Verb::ExtraTurn => self.card * weight::EXTRA_TURN,
            Verb::Double(_) | Verb::Copy | Verb::IgnoresRarity => 0.0,
        }
    }

    /// What the least useful `count` cards of the hand are worth, once some are `placed`.
    fn cheapest(&self, count: u32, placed: &[RiteId]) -> f32 {
        let mut left = self.position.hand.to_vec();
        for rite in placed {
            left.iter().position(|card| card == rite).map(|at| left.swap_remove(at));
        }
        // Even at the end, a card might have been cast this turn.
        let mut worths: Vec<f32> =
            left.iter().map(|rite| self.kept(*rite).max(0.2 * self.card)).collect();
        worths.sort_unstable_by(f32::total_cmp);
        worths.iter().take(count as usize).sum()
    }

    fn best_discards(&self, count: u32, kind: Option<&Type>) -> f32 {
        let wanted = self
            .position
            .discards
            .iter()
            .filter(|rite| kind.is_none_or(|kind| self.set()[**rite].is(kind)));
        wanted.take(count as usize).count() as f32 * self.card * weight::SEARCH
    }
}

impl<'a> Weighing<'a> {
    fn new(outlook: &'a Outlook<'a>, placed: &'a [RiteId]) -> Self {
        Self { outlook, placed, worth: 0.0, gained: 0, discarded: 0, drawn: 0, milled: 0 }
    }

    fn facts<'p>(&self, placed: &'p [RiteId]) -> After<'p>
    where
        'a: 'p,
    {
        let [gained, discarded, drawn, milled] =
            [self.gained, self.discarded, self.drawn, self.milled]
                .map(|count| count.min(99) as i32);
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

    fn act(&mut self, action: &Action, amount: u32) {
        self.worth += self.outlook.verb(&action.verb, amount, self.placed);
        let count = match action.verb {
            Verb::Draw(Who::You | Who::EachPlayer) => &mut self.drawn,
            Verb::Discard(Who::You) => &mut self.discarded,
            Verb::Mill(Who::You | Who::EachPlayer) => &mut self.milled,
            Verb::Return(_) | Verb::Search(_) | Verb::StealCards(_) => &mut self.gained,
            _ => return,
        };
        *count = count.saturating_add(amount);
    }
}
