//! A choice that an effect puts to a player, and what follows from the answer.

use super::{Pending, Table, take};
use crate::base::text::{capitalised, counted};
use crate::base::{Remedy, Result, first_repeat};
use crate::card_game::language::Action;
use crate::card_game::{Card, Event, IngredientId, RiteId, Scoreboard, Seat, Set};

#[derive(Clone)]
pub struct Choice<'a> {
    pub seat: Seat,
    /// The card that asks.
    pub card: Card,
    pub purpose: Purpose<'a>,
    pub options: Vec<Offer<'a>>,
    pub least: usize,
    pub most: usize,
}

#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Discard,
    Return,
    Search,
    /// Which go to the bottom. The options are from the top down.
    Scry,
    Replace,
    Action(Pending<'a>),
    /// For this one of the effect's actions.
    Opponent(Pending<'a>, usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Offer<'a> {
    Rite(RiteId),
    /// With its place in the Cauldron.
    Ingredient(usize, IngredientId),
    Opponent(Seat),
    /// With its place in the effect.
    Action(usize, &'a Action),
}

impl Choice<'_> {
    pub fn question(&self, set: &Set) -> String {
        let cards = counted(self.most, "card");
        let what = match self.purpose {
            Purpose::Discard => format!("discard {cards}"),
            Purpose::Return => format!("take {cards} from your discards"),
            Purpose::Search => format!("take {cards} from your deck"),
            Purpose::Scry => {
                format!("put any of your top {cards} at the bottom")
            }
            Purpose::Replace => format!("replace {}", counted(self.most, "Ingredient")),
            Purpose::Action(_) => "choose one".to_owned(),
            Purpose::Opponent(pending, option) => {
                format!(
                    "choose who, for \"{}\"",
                    pending.effect.option(option).clause(self.card.bearer())
                )
            }
        };
        format!("{}: {what}", set.name_of(self.card))
    }

    /// Each option by name, in order.
    pub fn labels(&self, set: &Set, board: &Scoreboard<'_>) -> Vec<String> {
        let label = |offer: &Offer<'_>| match offer {
            Offer::Rite(id) => set[*id].name.clone(),
            Offer::Ingredient(_, id) => set[*id].name.clone(),
            Offer::Opponent(seat) => board.name(*seat).to_owned(),
            Offer::Action(_, action) => action.to_string(),
        };
        self.options.iter().map(label).collect()
    }

    /// "1 option", "up to 2 options".
    pub fn how_many(&self) -> String {
        let up_to = if self.least < self.most { "up to " } else { "" };
        format!("{up_to}{}", counted(self.most, "option"))
    }
}

impl<'a> Table<'a> {
    /// Waits for `seat` to choose, unless there is only one answer.
    pub(super) fn ask(
        &mut self,
        seat: Seat,
        card: Card,
        purpose: Purpose<'a>,
        options: Vec<Offer<'a>>,
        least: usize,
        most: usize,
    ) {
        let most = most.min(options.len());
        if options.len() > least {
            self.choice = Some(Choice { seat, card, purpose, options, least, most });
        } else if !options.is_empty() {
            let all: Vec<usize> = (0..most).collect();
            self.answer(&Choice { seat, card, purpose, options, least, most }, &all);
        }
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
        let chosen = || places.iter().filter_map(|place| choice.options.get(*place).copied());
        let rites: Vec<RiteId> = chosen()
            .filter_map(|offer| if let Offer::Rite(rite) = offer { Some(rite) } else { None })
            .collect();
        let (set, holding, count) = (self.set, &mut self.seats[choice.seat], places.len() as u32);
        match (choice.purpose, chosen().next()) {
            (Purpose::Discard, _) => self.discard(choice.seat, &rites),
            (Purpose::Return, _) => {
                holding
                    .hand
                    .extend(rites.iter().filter(|rite| take(&mut holding.discards, **rite)));
                self.record(|player| Event::RitesReturned { player, rites: set.names(&rites) });
            }
            (Purpose::Search, _) => {
                holding.hand.extend(rites.iter().filter(|rite| take(&mut holding.deck, **rite)));
                holding.drawn.extend(&rites);
                self.stream.shuffle(&mut holding.deck);
                self.record(|player| Event::DeckSearched { player, count });
            }
            (Purpose::Scry, _) => {
                let (deck, seen) = (&mut holding.deck, choice.options.len() as u32);
                let mut depth = deck.len();
                deck.retain(|_| {
                    depth -= 1;
                    !places.contains(&depth)
                });
                deck.splice(..0, rites);
                self.record(|player| Event::DeckScried { player, seen, to_bottom: count });
            }
            (Purpose::Replace, _) => self.replace(chosen()),
            (Purpose::Action(pending), Some(Offer::Action(option, action))) => {
                self.record(|player| Event::ActionChosen {
                    player,
                    card: set.name_of(choice.card).to_owned(),
                    action: capitalised(&action.clause(choice.card.bearer())),
                });
                self.carry_out(pending, option);
            }
            (Purpose::Opponent(pending, option), Some(Offer::Opponent(seat))) => {
                self.carry_out(Pending { target: Some(seat), ..pending }, option);
            }
            (Purpose::Action(_) | Purpose::Opponent(..), _) => {}
        }
    }

    fn replace(&mut self, chosen: impl Iterator<Item = Offer<'a>>) {
        let mut leaving: Vec<(usize, IngredientId)> = chosen
            .filter_map(
                |offer| if let Offer::Ingredient(at, id) = offer { Some((at, id)) } else { None },
            )
            .collect();
        leaving.sort_unstable();
        for (at, id) in leaving.iter().rev() {
            self.cauldron.remove(*at);
            self.used.push(*id);
            self.this_turn.on -= usize::from(*at < self.this_turn.on);
        }
        let (set, kept) = (self.set, self.cauldron.len());
        self.add_ingredients(leaving.len());
        let removed = || leaving.iter().map(|(_, id)| set[*id].name.clone()).collect();
        self.record_cauldron(kept, |player, added| Event::IngredientsReplaced {
            player,
            removed: removed(),
            added,
        });
    }
}
