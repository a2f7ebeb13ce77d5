//! The Cauldron and the pool: how they are kept between turns, and what effects do to them.

use super::{Offer, Pending, Purpose, Table, Task};
use crate::base::text::listed;
use crate::base::{Remedy, Result};
use crate::card_game::language::{Restriction, Span, Stir, Timing};
use crate::card_game::ritual::Noted;
use crate::card_game::{Card, Event, IngredientId, Scoreboard, Seat};

/// Without a limit, a Rite that adds an Ingredient and comes back could go on for ever.
const MOST_ADDED: usize = 3;

/// An Ingredient in the Cauldron.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Waiting {
    pub id: IngredientId,
    /// The round in which it came.
    pub(super) since: u32,
    /// The rituals after which it has been kept.
    pub(super) uses: u32,
    bar: Option<Bar>,
}

/// Why an Ingredient cannot be used, until the next turn or that seat's.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Bar {
    Spent,
    Locked(Seat),
    Reserved(Seat),
}

fn is_on_arrival(timing: &Timing) -> bool {
    matches!(timing, Timing::Arrival) || timing.is_set_for(Span::Cauldron)
}

impl Waiting {
    #[inline]
    pub fn is_open_to(&self, seat: Seat) -> bool {
        self.bar.is_none_or(|bar| bar == Bar::Reserved(seat))
    }

    fn is_locked(&self) -> bool {
        matches!(self.bar, Some(Bar::Locked(_)))
    }

    /// "Reserved by Ann", if anything keeps it from being used.
    pub fn bar(&self, board: &Scoreboard<'_>) -> Option<String> {
        self.bar.map(|bar| match bar {
            Bar::Spent => "used this turn".to_owned(),
            Bar::Locked(seat) => format!("locked by {}", board.name(seat)),
            Bar::Reserved(seat) => format!("reserved by {}", board.name(seat)),
        })
    }
}

impl<'a> Table<'a> {
    /// Of two alike, the one in use, or else the one that has waited longest of those that `seat`
    /// may use.
    #[inline]
    pub(super) fn place_in_cauldron(&self, on: IngredientId, seat: Seat) -> Option<usize> {
        let first = |must_be_open: bool| {
            self.cauldron
                .iter()
                .position(|it| it.id == on && (!must_be_open || it.is_open_to(seat)))
        };
        match self.open_ritual() {
            Some(open) if open.on == on => Some(self.this_turn.on),
            _ => first(true).or_else(|| first(false)),
        }
    }

    #[inline]
    pub(super) fn find_in_cauldron(&self, on: IngredientId) -> Result<usize> {
        self.place_in_cauldron(on, self.turn).ok_or_else(|| {
            let name = &self.set[on].name;
            error!(Illegal, "{name} is not in the Cauldron", Remedy::SeeMatch)
        })
    }

    /// After a ritual, its Ingredient goes unless it `is_kept`.
    pub(super) fn leave_ingredient(&mut self, is_kept: bool) {
        match self.cauldron.get_mut(self.this_turn.on) {
            Some(kept) if is_kept => (kept.uses, kept.bar) = (kept.uses + 1, Some(Bar::Spent)),
            Some(_) => _ = self.cauldron.remove(self.this_turn.on),
            None => {}
        }
    }

    /// Lifts the bars that end as this turn begins.
    pub(super) fn open_ingredients(&mut self) {
        for waiting in &mut self.cauldron {
            waiting.bar.take_if(|bar| match *bar {
                Bar::Spent => true,
                Bar::Locked(seat) | Bar::Reserved(seat) => {
                    seat == self.turn || self.board.out[seat]
                }
            });
        }
    }

    pub(super) fn replace_cauldron(&mut self) {
        if !std::mem::replace(&mut self.this_turn.replaced_cauldron, true) {
            let set = self.set;
            let goes = |waiting: &mut Waiting| {
                !waiting.is_locked()
                    && !set[waiting.id].restrictions.contains(&Restriction::NeverCleared)
            };
            self.used.extend(self.cauldron.extract_if(.., goes).map(|waiting| waiting.id));
            self.apply_standing_rules();
            self.fill_cauldron();
            self.reset_passes();
            self.record_cauldron(0, |_, cauldron| Event::CauldronReplaced { cauldron });
        }
    }

    /// As a round begins.
    pub(super) fn replace_the_stale(&mut self) {
        let is_stale = |(_, waiting): &(usize, &Waiting)| {
            let mut rules = self.set[waiting.id].restrictions.iter();
            let waited = self.round - waiting.since;
            rules.any(|rule| matches!(rule, Restriction::LeavesAfter(rounds) if waited >= *rounds))
        };
        let stale: Vec<usize> =
            self.cauldron.iter().enumerate().filter(is_stale).map(|(at, _)| at).collect();
        if !stale.is_empty() {
            let gone = self.take_out(stale);
            self.replace(self.turn, &gone);
        }
    }

    pub(super) fn fill_cauldron(&mut self) {
        self.add_ingredients(self.board.names.len().saturating_sub(self.cauldron.len()));
    }

    fn refill_pool(&mut self) {
        if self.pool.is_empty() {
            self.pool.append(&mut self.used);
            self.stream.shuffle(&mut self.pool);
        }
    }

    fn add_ingredients(&mut self, count: usize) {
        for _ in 0..count {
            self.refill_pool();
            let Some(id) = self.pool.pop() else { return };
            self.cauldron.push(Waiting { id, since: self.round, uses: 0, bar: None });
            if self.set.digest(id).is_timed {
                self.agenda.push(Task::Arrive(id));
            }
        }
    }

    pub(super) fn arrive(&mut self, id: IngredientId) {
        if self.cauldron.iter().any(|waiting| waiting.id == id) {
            self.wake(Card::Ingredient(id), self.turn, is_on_arrival);
        }
    }

    /// Takes it out of the Cauldron unless it is in use, and says whether.
    pub(super) fn take_if_idle(&mut self, id: IngredientId) -> bool {
        let in_use = self.is_open().then_some(self.this_turn.on);
        let mut places = self.cauldron.iter().enumerate();
        let idle = places.find(|(at, waiting)| waiting.id == id && Some(*at) != in_use);
        idle.map(|(at, _)| at).map(|at| self.remove_from_cauldron(at)).is_some()
    }

    fn remove_from_cauldron(&mut self, at: usize) -> IngredientId {
        self.this_turn.on -= usize::from(at < self.this_turn.on);
        let gone = self.cauldron.remove(at);
        self.apply_standing_rules();
        gone.id
    }

    /// As `record`, with the names in the Cauldron from place `from` on.
    pub(super) fn record_cauldron(
        &mut self,
        from: usize,
        event: impl FnOnce(String, Vec<String>) -> Event,
    ) {
        self.report_draws();
        let player = self.board.name(self.turn);
        let names =
            self.cauldron.iter().skip(from).map(|waiting| self.set[waiting.id].name.clone());
        self.board.journal.record(|| event(player.to_owned(), names.collect()));
    }

    pub(super) fn stir(&mut self, pending: Pending<'a>, stir: Stir, count: usize) {
        if matches!(stir, Stir::Reveal | Stir::Mill | Stir::Reorder) {
            self.refill_pool();
        }
        let top = self.pool.iter().rev().take(count).copied();
        let in_use = self.is_open().then_some(self.this_turn.on);
        let idle = self.cauldron.iter().enumerate().filter(|(at, it)| {
            Some(*at) != in_use && matches!(it.bar, None | Some(Bar::Reserved(_)))
        });
        let idle = idle.map(|(at, waiting)| Offer::Ingredient(at, waiting.id));
        let (options, least) = match stir {
            Stir::Add => return self.add_by_effect(&pending, count),
            Stir::Reveal | Stir::Mill => return self.turn_up(&pending, stir, top.collect()),
            Stir::Reorder => {
                (top.enumerate().map(|(at, id)| Offer::Ingredient(at, id)).collect(), 0)
            }
            Stir::ReplaceUpTo => (idle.collect(), 0),
            Stir::Replace | Stir::Remove | Stir::Lock | Stir::Reserve | Stir::Choose => {
                (idle.collect(), count)
            }
        };
        self.note(&pending, Noted::Handled);
        self.ask(pending.actor, pending, Purpose::Stir(stir), options, least..=count);
    }

    fn add_by_effect(&mut self, pending: &Pending<'_>, count: usize) {
        let (kept, count) =
            (self.cauldron.len(), count.min(MOST_ADDED - self.this_turn.added_ingredients));
        self.this_turn.added_ingredients += count;
        self.add_ingredients(count);
        let added = Vec::from_iter(self.cauldron.iter().skip(kept).map(|waiting| waiting.id));
        self.note_handled(pending, added.iter().copied().map(Card::Ingredient));
        self.record_ingredients(pending, &added, "the pool, for the Cauldron");
    }

    fn turn_up(&mut self, pending: &Pending<'_>, stir: Stir, top: Vec<IngredientId>) {
        if stir == Stir::Mill {
            self.used.extend(self.pool.drain(self.pool.len() - top.len()..));
        }
        self.note_handled(pending, top.iter().copied().map(Card::Ingredient));
        self.record_ingredients(pending, &top, "the pool");
    }

    fn record_ingredients(&mut self, pending: &Pending<'_>, cards: &[IngredientId], from: &str) {
        let set = self.set;
        if !cards.is_empty() {
            self.record_of(pending.actor, |player| Event::CardsRevealed {
                player,
                cards: cards.iter().map(|id| set[*id].name.clone()).collect(),
                from: from.to_owned(),
            });
        }
    }

    /// For the Ingredients in these `places` of the Cauldron.
    pub(super) fn stir_chosen(&mut self, pending: &Pending<'_>, stir: Stir, places: Vec<usize>) {
        let (set, actor) = (self.set, pending.actor);
        let (bar, does) = match stir {
            Stir::Lock => (Some(Bar::Locked(actor)), "locks"),
            Stir::Reserve => (Some(Bar::Reserved(actor)), "reserves"),
            Stir::Choose => (None, "chooses"),
            _ => (None, "removes"),
        };
        let chosen = if bar.is_none() && stir != Stir::Choose {
            self.take_out(places)
        } else {
            self.bar(&places, bar)
        };
        self.note_handled(pending, chosen.iter().copied().map(Card::Ingredient));
        match stir {
            _ if chosen.is_empty() => {}
            Stir::Replace | Stir::ReplaceUpTo => self.replace(actor, &chosen),
            _ => self.record_act(pending, || {
                format!("{does} {}", listed(chosen.iter().map(|id| &set[*id].name), "and"))
            }),
        }
    }

    fn bar(&mut self, places: &[usize], bar: Option<Bar>) -> Vec<IngredientId> {
        let chosen = self.cauldron.iter_mut().enumerate().filter(|(at, _)| places.contains(at));
        let barred = chosen.map(|(_, waiting)| {
            waiting.bar = bar.or(waiting.bar);
            waiting.id
        });
        barred.collect()
    }

    fn take_out(&mut self, mut places: Vec<usize>) -> Vec<IngredientId> {
        places.sort_unstable();
        let mut gone = Vec::new();
        for at in places.into_iter().rev() {
            gone.insert(0, self.remove_from_cauldron(at));
        }
        self.used.extend(gone.iter().rev());
        gone
    }

    fn replace(&mut self, seat: Seat, gone: &[IngredientId]) {
        let (set, kept, player) = (self.set, self.cauldron.len(), self.board.name(seat));
        self.add_ingredients(gone.len());
        self.record_cauldron(kept, |_, added| Event::IngredientsReplaced {
            player: player.to_owned(),
            removed: gone.iter().map(|id| set[*id].name.clone()).collect(),
            added,
        });
    }
}
