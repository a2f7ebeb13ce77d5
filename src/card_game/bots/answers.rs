//! How the greedy bot answers the choices that cards put to it.

use super::greedy::Greedy;
use super::{best, weights as weight};
use crate::card_game::language::{Nameable, Stir, Verb, Who};
use crate::card_game::ritual::{Moment, Name};
use crate::card_game::{Choice, IngredientId, Move, Offer, Purpose, RiteId, Seat};

impl Greedy<'_> {
    /// The choice or the discard that must come before anything else, if one must.
    pub fn duty(&self) -> Option<Move> {
        if let Some(choice) = self.sight.choice() {
            return self.sight.at_choice(|moment| Move::Choose(self.answer(choice, moment)));
        }
        let hand = self.sight.hand.iter().copied().filter(|_| self.sight.must_discard() > 0);
        best(hand, |rite| -self.in_hand(rite)).map(|worst| Move::Discard(vec![worst]))
    }

    fn in_hand(&self, rite: RiteId) -> f32 {
        self.appraisal.worth_beside(self.sight.set, rite, self.sight.hand, weight::PAIRING_IN_HAND)
    }

    /// Takes the options that it likes, the best first, and as few others as it must.
    fn answer(&self, choice: &Choice<'_>, moment: &Moment<'_>) -> Vec<usize> {
        let is_likeliest = |what, name| f32::from(self.outlook.likeliest(what) == Some(name));
        let liking = |offer: &Offer<'_>| match *offer {
            Offer::Rite(rite) => self.liking_for_rite(rite, choice, moment),
            Offer::Ingredient(_, on) => self.liking_for_ingredient(on, choice.purpose),
            Offer::Player(seat) => self.liking_for_player(seat, choice, moment),
            Offer::Action(option, _) => {
                let better = self.outlook.better_option(choice.pending.effect, moment, &[]);
                f32::from(better == usize::from(option))
            }
            Offer::Type(kind) => is_likeliest(Nameable::Type, Name::Type(kind.key())),
            Offer::Rarity(rarity) => is_likeliest(Nameable::Rarity, Name::Rarity(rarity)),
        };
        let mut ranked: Vec<(usize, f32)> = choice.options.iter().map(liking).enumerate().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let liked = ranked.iter().filter(|(_, liking)| *liking > 0.0).count();
        let taken = ranked.iter().take(liked.clamp(choice.least, choice.most));
        taken.map(|(place, _)| *place).collect()
    }

    fn liking_for_rite(&self, rite: RiteId, choice: &Choice<'_>, moment: &Moment<'_>) -> f32 {
        let (sight, outlook, worth) = (self.sight, &self.outlook, self.in_hand(rite));
        let can_go_now = sight.usable().any(|on| sight.set.suits(on, rite));
        let wanted = worth * if can_go_now { 1.0 } else { 0.4 + 0.4 * outlook.turns.min(1.0) };
        match (choice.purpose, choice.pending.action().verb.transfer()) {
            (Purpose::Move(_), Some(transfer)) if outlook.is_optional_loss(transfer) => {
                outlook.gain_by_losing(rite, transfer, moment)
            }
            (Purpose::Discard | Purpose::Give(_), _) => outlook.payoff(rite, moment) - wanted,
            (Purpose::Scry, _) => {
                self.appraisal.typical * (1.0 + 0.1 * sight.hand.len() as f32) - worth
            }
            (Purpose::Reorder(owner), _) if owner != sight.seat => 1.0 / (1.0 + worth),
            (Purpose::Move(_), Some(transfer)) => {
                outlook.payoff(rite, moment) + (wanted + 0.01) * outlook.shift(transfer)
            }
            _ => wanted,
        }
    }

    fn liking_for_ingredient(&self, on: IngredientId, purpose: Purpose) -> f32 {
        let fitting =
            self.sight.hand.iter().filter(|rite| self.sight.set.suits(on, **rite)).count();
        match purpose {
            Purpose::Stir(Stir::Reserve | Stir::Reorder | Stir::Choose) => fitting as f32,
            _ => 0.5 - fitting as f32,
        }
    }

    fn liking_for_player(&self, seat: Seat, choice: &Choice<'_>, moment: &Moment<'_>) -> f32 {
        let (sight, outlook, effect) = (self.sight, &self.outlook, choice.pending.effect);
        // What the bot does to itself is the opposite of harm.
        let harm = if seat == sight.seat { -1.0 } else { outlook.harm[seat] };
        let mut later = sight.set.effects(moment.slot.source).skip(moment.slot.effect.into());
        let action = match choice.pending.action() {
            action if !matches!(action.verb, Verb::Choose(_)) => action,
            action => {
                later.find(|it| it.action.verb.who() == Who::That).map_or(action, |it| &it.action)
            }
        };
        match &action.verb {
            _ if choice.is_for_actors() => {
                -harm * outlook.action(&effect.action, moment, &[]).signum()
            }
            Verb::Gain(_) | Verb::Draw(_) => -harm,
            Verb::Discard(_) | Verb::StealCards(_) => harm * sight.hand_size(seat).min(1) as f32,
            Verb::Lose(_) | Verb::Steal(_) => harm * sight.board.points[seat].min(1) as f32,
            Verb::Rule(_, rule, span) => -harm * outlook.rule(rule, *span, 1.0),
            Verb::Move(transfer) if !transfer.from.is_theirs => -harm,
            _ => harm,
        }
    }
}
