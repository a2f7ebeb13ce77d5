//! A choice that an effect puts to a player, and what follows from the answer.

use super::{Pending, Table};
use crate::base::text::{capitalised, counted};
use crate::base::{Remedy, Result, first_repeat};
use crate::card_game::language::{Action, Nameable, Span, Stir, Type, Verb, Zone};
use crate::card_game::ritual::{Name, Noted};
use crate::card_game::{Event, IngredientId, Rarity, RiteId, Scoreboard, Seat, Set};
use std::ops::RangeInclusive;

#[derive(Clone)]
pub struct Choice<'a> {
    pub seat: Seat,
    /// The effect that asks.
    pub pending: Pending<'a>,
    pub purpose: Purpose,
    pub options: Vec<Offer<'a>>,
    pub least: usize,
    pub most: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    Discard,
    Return,
    Search,
    /// Which go to the bottom. The options are from the top down.
    Scry,
    /// Which go on top of that seat's deck, in order.
    Reorder(Seat),
    /// With the other seat that the transfer is about.
    Move(Seat),
    /// There is nothing to choose, and only cards to see.
    Look,
    Give(Seat),
    Stir(Stir),
    Action,
    Player,
    Name,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Offer<'a> {
    Rite(RiteId),
    /// With its place in the Cauldron, or from the top of the pool.
    Ingredient(usize, IngredientId),
    Player(Seat),
    /// With its place in the effect.
    Action(u8, &'a Action),
    Type(&'a Type),
    Rarity(Rarity),
}

impl Choice<'_> {
    pub fn question(&self, set: &Set) -> String {
        let (cards, action) = (counted(self.most, "card"), self.pending.action());
        let clause = || action.clause(self.pending.card.bearer());
        let what = match self.purpose {
            Purpose::Discard => format!("discard {cards}"),
            Purpose::Return => format!("take {cards} from your discards"),
            Purpose::Search => format!("take {cards} from your deck"),
            Purpose::Scry => format!("look at your top {cards}, and put any at the bottom"),
            Purpose::Reorder(_) | Purpose::Stir(Stir::Reorder) => {
                "choose those that go on top, the topmost first".to_owned()
            }
            Purpose::Look => "these are the cards that you look at".to_owned(),
            Purpose::Give(_) => format!("hand over {cards}"),
            Purpose::Stir(Stir::Replace) => format!("replace {}", counted(self.most, "Ingredient")),
            Purpose::Action => "choose one".to_owned(),
            Purpose::Player if !matches!(action.verb, Verb::Choose(_)) => {
                let what =
                    if self.is_for_actors() { self.pending.effect.to_string() } else { clause() };
                format!("choose who, for \"{what}\"")
            }
            Purpose::Move(_) | Purpose::Stir(_) | Purpose::Player | Purpose::Name => clause(),
        };
        format!("{}: {what}", set.name_of(self.pending.card))
    }

    /// Whether it is a choice of who is to do the effect.
    pub fn is_for_actors(&self) -> bool {
        self.purpose == Purpose::Player && self.pending.awaits_actors
    }

    /// Whether the card that asks is still hidden in the chooser's hand.
    pub fn is_from_hand(&self) -> bool {
        self.purpose == Purpose::Action && self.pending.effect.timing.is_set_for(Span::Hand)
    }

    /// Whether the options are for the chooser's eyes only.
    pub fn is_secret(&self) -> bool {
        match self.purpose {
            Purpose::Move(_) => self.pending.action().verb.transfer().is_some_and(|transfer| {
                transfer.from.zone.is_hidden() || transfer.from.zone == Zone::Them
            }),
            Purpose::Stir(stir) => stir == Stir::Reorder,
            Purpose::Action => self.is_from_hand(),
            Purpose::Return | Purpose::Player | Purpose::Name => false,
            _ => true,
        }
    }

    /// Each option by name, in order.
    pub fn labels(&self, set: &Set, board: &Scoreboard<'_>) -> Vec<String> {
        let label = |offer: &Offer<'_>| match offer {
            Offer::Rite(id) => set[*id].name.clone(),
            Offer::Ingredient(_, id) => set[*id].name.clone(),
            Offer::Player(seat) => board.name(*seat).to_owned(),
            Offer::Type(kind) => kind.to_string(),
            Offer::Rarity(rarity) => rarity.to_string(),
            Offer::Action(_, action) => action.to_string(),
        };
        self.options.iter().map(label).collect()
    }

    /// "1 card", "up to 2 Ingredients".
    pub fn how_many(&self) -> String {
        let up_to = if self.least < self.most { "up to " } else { "" };
        let noun = match self.options.first() {
            Some(Offer::Rite(_)) => "card",
            Some(Offer::Ingredient(..)) => "Ingredient",
            Some(Offer::Player(_)) => "player",
            Some(Offer::Type(_)) => "type",
            Some(Offer::Rarity(_)) => "rarity",
            Some(Offer::Action(..)) | None => "action",
        };
        format!("{up_to}{}", counted(self.most, noun))
    }
}

impl<'a> Table<'a> {
    /// Waits for `seat` to choose `how_many` of the options, unless there is only one answer.
    pub(super) fn ask(
        &mut self,
        seat: Seat,
        pending: Pending<'a>,
        purpose: Purpose,
        options: Vec<Offer<'a>>,
        how_many: RangeInclusive<usize>,
    ) {
        let (least, most) = (*how_many.start(), options.len().min(*how_many.end()));
        let choice = Choice { seat, pending, purpose, options, least, most };
        if choice.options.len() > least {
            self.choice = Some(choice);
        } else if !choice.options.is_empty() {
            self.answer(&choice, &Vec::from_iter(0..most));
        }
    }

    pub(super) fn ask_for_a_name(&mut self, pending: Pending<'a>, what: Nameable) {
        let options = match what {
            Nameable::Type => self.set.types().into_iter().map(Offer::Type).collect(),
            Nameable::Rarity => Rarity::ALL.map(Offer::Rarity).to_vec(),
        };
        self.ask(pending.actor, pending, Purpose::Name, options, 1..=1);
    }

    pub(super) fn choose(&mut self, places: &[usize]) -> Result<()> {
        let Some(choice) = self.choice.take() else { return Ok(()) };
        if let Some(number) = first_repeat(places).map(|place| place + 1) {
            refuse!(Illegal, "option {number} is chosen twice", Remedy::MakeChoice);
        }
        let are_options = places.iter().all(|place| *place < choice.options.len());
        if !(choice.least..=choice.most).contains(&places.len()) || !are_options {
            let (question, wanted, given) =
                (choice.question(self.set), choice.how_many(), places.len());
            refuse!(Illegal, "{question}. That takes {wanted}, not {given}", Remedy::MakeChoice);
        }
        self.answer(&choice, places);
        Ok(())
    }

    fn answer(&mut self, choice: &Choice<'a>, places: &[usize]) {
        let Choice { seat, pending, purpose, .. } = *choice;
        let chosen = || places.iter().filter_map(|place| choice.options.get(*place).copied());
        let rites: Vec<RiteId> = chosen()
            .filter_map(|offer| if let Offer::Rite(rite) = offer { Some(rite) } else { None })
            .collect();
        match (purpose, chosen().next()) {
            (Purpose::Discard, _) => {
                self.discard(seat, &rites);
                self.note_cards(&pending, seat, Zone::Discards, &rites);
            }
            (Purpose::Return, _) => self.take_back(&pending, &rites),
            (Purpose::Search, _) => self.search(&pending, &rites),
            (Purpose::Scry, _) => self.scry(seat, choice.options.len(), places),
            (Purpose::Reorder(owner), _) => {
                put_on_top(&mut self.seats[owner].deck, places);
                let (owner, cards) =
                    (self.board.name(owner), counted(choice.options.len(), "card"));
                self.record_act(&pending, || format!("reorders the top {cards} of {owner}'s deck"));
            }
            (Purpose::Move(other), _) => self.move_rites(pending, other, &rites),
            (Purpose::Give(receiver), _) => self.give(&pending, seat, receiver, &rites),
            (Purpose::Stir(Stir::Reorder), _) => {
                put_on_top(&mut self.pool, places);
                self.record_act(&pending, || "reorders the top of the pool".to_owned());
            }
            (Purpose::Stir(stir), _) => {
                let place =
                    |offer| if let Offer::Ingredient(at, _) = offer { Some(at) } else { None };
                self.stir_chosen(&pending, stir, chosen().filter_map(place).collect());
            }
            (_, Some(Offer::Action(option, Action { verb: Verb::Nothing, .. })))
                if choice.is_from_hand() =>
            {
                self.carry_out(Pending { option, ..pending });
            }
            (_, Some(Offer::Action(option, action))) => {
                let card = self.set.name_of(pending.card);
                self.record_of(seat, |player| Event::ActionChosen {
                    player,
                    card: card.to_owned(),
                    action: capitalised(&action.clause(pending.card.bearer())),
                });
                self.carry_out(Pending { option, ..pending });
            }
            (_, Some(Offer::Player(player))) => self.go_on_with(pending, Some(player)),
            (_, Some(Offer::Type(kind))) => self.name(&pending, Name::Type(kind.key()), kind),
            (_, Some(Offer::Rarity(rarity))) => self.name(&pending, Name::Rarity(rarity), &rarity),
            _ => {}
        }
    }

    fn name(&mut self, pending: &Pending<'_>, name: Name, word: &dyn std::fmt::Display) {
        self.note(pending, Noted::Named(name));
        self.record_act(pending, || format!("names {word}"));
    }
}

/// Puts on top of `pile` the cards at these `depths`, with the first of them topmost.
fn put_on_top<T: Copy>(pile: &mut Vec<T>, depths: &[usize]) {
    let lifted = super::piles::lift(pile, depths);
    pile.extend(lifted.into_iter().rev());
}
