//! What each phrase is worth to a bot, in points of its own.

use super::outlook::Outlook;
use super::weights as weight;
use crate::card_game::language::{
    Action, Change, Deed, Effect, Filter, Group, Link, Nameable, Pick, Rule, Span, Spot, Stir,
    Timing, Transfer, Trigger, Verb, Who, Zone,
};
use crate::card_game::ritual::{Moment, Name};
use crate::card_game::{Card, Rarity, RiteId, take_one};

fn share(filter: &Filter) -> f32 {
    if filter.is_empty() { 1.0 } else { weight::FITTING }
}

impl Outlook<'_> {
    /// What the `text` of a card will do after its ritual's points, if things stay as they are.
    pub fn later(&self, text: Card, moment: &Moment<'_>) -> f32 {
        let later = |effect: &Effect| {
            let times = match &effect.timing {
                _ if !effect.timing.follows_the_ritual() && !effect.timing.is_in_ritual() => {
                    return 0.0;
                }
                Timing::Now | Timing::Arrival | Timing::Discarded => return 0.0,
                Timing::AfterScoring => 1.0,
                Timing::NextTurns(turns) => self.turns.min(*turns as f32),
                Timing::InTurns(turns) => (self.turns + 1.0 - *turns as f32).clamp(0.0, 1.0),
                Timing::EachTurn => self.turns,
                Timing::When(trigger) => self.times_set_off(trigger, moment),
            };
            let likely = match moment.passes(effect.test.as_ref()) {
                _ if effect.test.is_none() => 1.0,
                Some(true) => 0.7,
                _ => 0.25,
            };
            let linked = if effect.link.is_some() { 0.5 } else { 1.0 };
            times * likely * linked * self.effect(effect, moment)
        };
        self.set().effects(text).map(later).sum()
    }

    /// How many turns of each player's a `span` covers.
    fn turns_of(&self, span: Span) -> f32 {
        match span {
            Span::Ritual | Span::ThisTurn => 0.6,
            Span::Turns(turns) => (self.turns + 0.5).min(turns as f32),
            Span::Always | Span::Hand | Span::Cauldron => self.turns + 0.5,
        }
    }

    fn times_set_off(&self, trigger: &Trigger, moment: &Moment<'_>) -> f32 {
        let players = match trigger.who {
            Who::You | Who::Leader | Who::Next | Who::Previous | Who::That => 1.0,
            _ => self.scores.opponents().count() as f32,
        };
        let turns = players * self.turns_of(trigger.span);
        let times = match &trigger.deed {
            Deed::PlacesHere(filter) => filter.count_in(self.set(), moment.rites) as f32,
            Deed::Places(filter) => turns * weight::RITES_A_TURN * share(filter),
            Deed::Casts => turns * weight::RITUALS_A_TURN,
            Deed::Discards(_) | Deed::Draws | Deed::Rests => turns * 0.4,
            Deed::EndsTurn => turns.max(1.0),
        };
        times.min(trigger.times.map_or(f32::MAX, |most| most as f32))
    }

    /// If it happens.
    fn effect(&self, effect: &Effect, moment: &Moment<'_>) -> f32 {
        if effect.actors.is_some() {
            return self.done_by_others(effect, moment);
        }
        effect.actions().map(|action| self.action(action, moment, &[])).fold(f32::MIN, f32::max)
    }

    /// Each of them is taken to make of it what the bot would.
    pub fn done_by_others(&self, effect: &Effect, moment: &Moment<'_>) -> f32 {
        let Some(actors) = &effect.actors else { return 0.0 };
        let worths = effect.actions().map(|action| self.action(action, moment, &[]));
        let likely = if actors.test.is_some() { 0.5 } else { 1.0 };
        let (yours, theirs) = self.stakes(actors.who);
        likely * worths.fold(f32::MIN, f32::max) * (yours - theirs)
    }

    /// Which of an effect's actions is the better.
    pub fn better_option(&self, effect: &Effect, moment: &Moment<'_>, placed: &[RiteId]) -> usize {
        let worth = |option: usize| {
            let action = effect.option(option);
            let amount = moment.amount(action).unwrap_or(0);
            let spare = self.position.hand.len().saturating_sub(placed.len());
            match action.verb {
                Verb::Discard(Who::You) if amount as usize > spare => f32::MIN,
                Verb::Draw(Who::You) if amount as usize > self.position.deck => f32::MIN,
                Verb::Pay if amount > self.scores.own() => f32::MIN,
                Verb::Move(ref it)
                    if it.from.zone == Zone::This && effect.timing.is_set_for(Span::Hand) =>
                {
                    let kept = moment.slot.source.rite().map_or(0.0, |rite| self.kept(rite));
                    self.sequel(effect, moment, Link::IfDone) - 0.5 * kept
                }
                Verb::Nothing => self.sequel(effect, moment, Link::Otherwise),
                _ => {
                    self.action(action, moment, placed) + self.sequel(effect, moment, Link::IfDone)
                }
            }
        };
        usize::from(worth(1) > worth(0))
    }

    /// What the effects with this `link` to `effect`, which is the moment's, are worth.
    fn sequel(&self, effect: &Effect, moment: &Moment<'_>, link: Link) -> f32 {
        let set = self.set();
        if !set.is_asked_after(moment.slot) {
            return 0.0;
        }
        let worth = |(slot, next): (_, &Effect)| {
            let follows = set.antecedent(slot).is_some_and(|(before, _)| before == moment.slot);
            let counts_it = link == Link::IfDone && next.link.is_none() && next.looks_back();
            if !follows || (next.link != Some(link) && !counts_it) {
                return 0.0;
            }
            let worth = self.effect(next, &Moment { slot, ..*moment });
            match next.actors.as_ref().map_or(next.action.verb.who(), |actors| actors.who) {
                _ if effect.actors.is_none() => worth,
                // The card is another's, and "that player" is the bot.
                Who::That => -worth / self.stakes(Who::That).1.max(0.05),
                _ => -0.2 * worth,
            }
        };
        set.slots(moment.slot).map(worth).sum()
    }

    /// What later effects give for each such `rite` that the moment's effect moves.
    pub fn payoff(&self, rite: RiteId, moment: &Moment<'_>) -> f32 {
        let later = self.set().effects(moment.slot.source).skip(moment.slot.effect.into());
        let pays = |effect: &&Effect| {
            let cards = effect.action.per.as_ref().and_then(|count| count.cards());
            cards.is_some_and(|it| it.group == Group::ThisWay && moment.admits(&it.filter, rite))
        };
        later.filter(pays).map(|it| self.verb(&it.action.verb, it.action.number, &[])).sum()
    }

    pub fn action(&self, action: &Action, moment: &Moment<'_>, placed: &[RiteId]) -> f32 {
        match action.verb {
            Verb::Double(_) | Verb::Copy => {
                moment.previous().map_or(0.0, |rite| self.catalogue.rite(rite).usual)
            }
            Verb::Move(ref it) if self.is_optional_loss(it) => 0.0,
            // What cannot be counted yet is seldom nothing.
            _ => self.verb(&action.verb, moment.amount(action).unwrap_or(action.number), placed),
        }
    }

    /// Whether `who` takes in the bot, and what a point of the others whom it takes in matters.
    fn stakes(&self, who: Who) -> (f32, f32) {
        if who == Who::You {
            return (1.0, 0.0);
        }
        self.scores.affected(who, None).fold((0.0, 0.0), |(yours, theirs), seat| {
            (
                yours + f32::from(seat == self.position.seat),
                theirs + self.harm[seat] * f32::from(seat != self.position.seat),
            )
        })
    }

    pub fn verb(&self, verb: &Verb, amount: u32, placed: &[RiteId]) -> f32 {
        let (n, hand, card) = (amount as f32, self.position.hand, self.card);
        let (yours, theirs) = self.stakes(verb.who());
        let victims = || self.scores.affected(verb.who(), None).count() as f32 - yours;
        let in_discards = || {
            let users = hand.iter().filter(|rite| self.catalogue.rite(**rite).uses_discards);
            weight::DISCARDED * card * users.count() as f32
        };
        // Nobody holds more than a few.
        let few = n.min(4.0);
        match verb {
            Verb::Gain(_) => n * (yours - theirs),
            Verb::Lose(_) | Verb::Pay => n * (theirs - yours),
            Verb::Steal(_) => n * (theirs + victims()),
            Verb::GainTokens(_) => few * weight::TOKEN * (yours - theirs),
            Verb::LoseTokens(_) => few * weight::TOKEN * (theirs - yours),
            Verb::Draw(_) => n.min(6.0) * card * (yours - theirs),
            Verb::Discard(_) if yours > 0.0 => {
                few * (card * theirs + in_discards()) - self.cheapest(amount, placed)
            }
            Verb::Discard(_) => few * card * theirs,
            Verb::Mill(_) => n.min(8.0) * (yours * in_discards() + 0.1 * card * theirs),
            Verb::StealCards(_) => few * card * (theirs + victims()),
            Verb::Return(filter) => {
                filter.count_in(self.set(), self.position.discards).min(amount) as f32
                    * card
                    * weight::RETURN
            }
            Verb::Search(_) => few.min(self.position.deck as f32) * card * weight::SEARCH,
            Verb::Scry | Verb::Reorder(_) => few * card * weight::SCRY * (yours + theirs),
            Verb::Move(transfer) => self.transfer(transfer, amount, placed),
            Verb::Swap(_) | Verb::PassRound(_) => few * card * weight::SCRY,
            Verb::Cauldron(Stir::Reveal | Stir::Mill | Stir::Choose) => 0.0,
            Verb::Cauldron(_) => few * card * weight::REPLACE,
            Verb::NextIgnoresRarity => {
                f32::from(hand.len() > placed.len()) * card * weight::ANY_RARITY
            }
            Verb::FillHand => self.short_of(amount, placed).min(6) as f32 * card,
            Verb::CopyText | Verb::Cancel => card * weight::UNKNOWN,
            Verb::Rule(_, rule, span) => self.rule(rule, *span, n) * (yours - theirs),
            Verb::ExtraTurn if self.position.deck == 0 => -100.0 * card,
            Verb::ExtraTurn => card * weight::EXTRA_TURN,
            Verb::Win => 100.0,
            Verb::Forfeit => -100.0,
            Verb::Double(_)
            | Verb::Copy
            | Verb::IgnoresRarity
            | Verb::Require
            | Verb::KeepIngredient
            | Verb::CloseRitual
            | Verb::GainTypes(_)
            | Verb::Choose(_)
            | Verb::Name(_)
            | Verb::Roll
            | Verb::Nothing => 0.0,
        }
    }

    /// To the player whom it binds.
    pub fn rule(&self, rule: &Rule, span: Span, n: f32) -> f32 {
        let (turns, card) = (self.turns_of(span), self.card);
        let times =
            |a_turn: f32| (turns * a_turn).min(rule.uses().map_or(f32::MAX, |uses| uses as f32));
        let each = |change: Change| match change {
            Change::More => n,
            Change::Less => -n.min(card),
            Change::AnyRarity => card * weight::ANY_RARITY,
            Change::Blank => -0.5 * card,
        };
        // What cannot be placed now is mostly placed later.
        let delay = -0.3 * card * weight::RITES_A_TURN * turns;
        match rule {
            Rule::Rites { filter, change, .. } => {
                times(weight::RITES_A_TURN * share(filter)) * each(*change)
            }
            Rule::Rituals { change, .. } => times(weight::RITUALS_A_TURN) * each(*change),
            Rule::Ban(filter) => delay * share(filter),
            Rule::MostRites | Rule::MostRituals => delay / (1.0 + n),
            Rule::NoDraws => -card * turns,
            Rule::SkipDraw => -card,
            Rule::SkipTurn => -card * weight::EXTRA_TURN,
            Rule::Protected => 0.2 * card * turns,
            Rule::NeedsFewer => n,
            Rule::NeedsMore => -n,
            Rule::OutlastsDeck => card * (self.turns - self.position.deck as f32).max(0.1),
        }
    }

    /// How many cards the hand lacks of that `size`, once some are `placed`.
    pub fn short_of(&self, size: u32, placed: &[RiteId]) -> u32 {
        size.saturating_sub(self.position.hand.len().saturating_sub(placed.len()) as u32)
    }

    /// How many cards a transfer of that `amount` is likely to take.
    pub fn movable(&self, transfer: &Transfer, amount: u32, placed: &[RiteId]) -> u32 {
        let count = |pile: &[RiteId]| transfer.filter.count_in(self.set(), pile);
        amount.min(match transfer.from.zone {
            _ if transfer.from.is_theirs || !transfer.filter.stands_alone() => 3,
            Zone::Hand => count(self.position.hand).saturating_sub(count(placed)),
            Zone::Discards => count(self.position.discards),
            Zone::Deck | Zone::Top | Zone::Bottom => self.position.deck as u32,
            Zone::Play => self.position.in_play as u32,
            Zone::Them if !transfer.filter.is_empty() => 1,
            _ => 2,
        })
    }

    /// What a card gains by a transfer, in cards drawn.
    pub fn shift(&self, transfer: &Transfer) -> f32 {
        let theirs = self.stakes(transfer.other).1;
        let worth = |spot: Spot| {
            let worth = match spot.zone {
                Zone::Ritual => weight::IN_RITUAL,
                Zone::Hand | Zone::Play => 1.0,
                Zone::Top => weight::ON_TOP,
                Zone::Deck | Zone::Bottom | Zone::Them => weight::IN_DECK,
                _ => 0.0,
            };
            if spot.is_theirs { -theirs * worth } else { worth }
        };
        if transfer.to.zone.only_shows() { 0.01 } else { worth(transfer.to) - worth(transfer.from) }
    }

    fn transfer(&self, transfer: &Transfer, amount: u32, placed: &[RiteId]) -> f32 {
        let (count, shift) = (self.movable(transfer, amount, placed), self.shift(transfer));
        match transfer.pick {
            Pick::Chosen | Pick::UpTo if transfer.from == Zone::Hand.into() && shift < 0.0 => {
                shift * self.cheapest(count, placed)
            }
            Pick::UpTo if shift < 0.0 => 0.3 * count as f32 * self.card * shift,
            _ => count as f32 * self.card * shift,
        }
    }

    /// What it costs to give up a Rite of the hand.
    fn cost_of_losing(&self, rite: RiteId) -> f32 {
        let can_go_now = self.set().digest(rite).rarities & self.rarities_now != 0;
        let cast_now = if can_go_now { self.catalogue.rite(rite).usual } else { 0.0 };
        // Even at the end, an Ingredient for it may yet turn up.
        self.kept(rite).max(cast_now).max(0.2 * self.card)
    }

    fn hand_without(&self, placed: &[RiteId]) -> Vec<RiteId> {
        let mut left = self.position.hand.to_vec();
        placed.iter().for_each(|rite| _ = take_one(&mut left, *rite));
        left
    }

    /// What the least useful `count` cards of the hand are worth, once some are `placed`.
    fn cheapest(&self, count: u32, placed: &[RiteId]) -> f32 {
        let mut costs =
            Vec::from_iter(self.hand_without(placed).iter().map(|it| self.cost_of_losing(*it)));
        costs.sort_unstable_by(f32::total_cmp);
        costs.iter().take(count as usize).sum()
    }

    /// Whether it takes as many cards from the hand as the bot cares to part with.
    pub fn is_optional_loss(&self, transfer: &Transfer) -> bool {
        transfer.pick == Pick::UpTo
            && transfer.from == Zone::Hand.into()
            && self.shift(transfer) < 0.0
    }

    pub fn gain_by_losing(&self, rite: RiteId, transfer: &Transfer, moment: &Moment<'_>) -> f32 {
        self.payoff(rite, moment) + self.shift(transfer) * self.cost_of_losing(rite)
    }

    /// How many cards the bot will part with when it is asked, so that it counts on no more.
    pub fn willing_losses(
        &self,
        transfer: &Transfer,
        moment: &Moment<'_>,
        placed: &[RiteId],
    ) -> u32 {
        let is_worth_it = |rite: &&RiteId| {
            moment.admits(&transfer.filter, **rite)
                && self.gain_by_losing(**rite, transfer, moment) > 0.0
        };
        self.hand_without(placed).iter().filter(is_worth_it).count() as u32
    }

    /// The type or rarity that the bot has seen most of.
    pub fn likeliest(&self, what: Nameable) -> Option<Name> {
        let seen =
            || self.position.hand.iter().chain(self.position.discards).map(|id| &self.set()[*id]);
        match what {
            Nameable::Type => seen()
                .flat_map(|rite| &rite.types)
                .max_by_key(|kind| seen().filter(|rite| rite.is(kind)).count())
                .map(|kind| Name::Type(kind.key())),
            Nameable::Rarity => Some(Name::Rarity(Rarity::Common)),
        }
    }
}
