//! The one engine, from the first pick to the last ritual.

use super::scoreboard::PerSeat;
use super::{Event, IngredientId, Pack, RiteId, Ritual, Scoreboard, Seat, Set};
use crate::base::text::counted;
use crate::base::{Remedy, Result};
use crate::dice::Stream;
use serde::Serialize;

const OPENING_HAND: u32 = 5;
const MOST_IN_HAND: usize = 10;
const DECK: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Draft,
    Play,
    Over,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Move {
    Pick(RiteId),
    Cast { on: IngredientId, rites: Vec<RiteId>, target: Option<Seat> },
    Discard(Vec<RiteId>),
    Pass,
}

/// One seat's cards.
#[derive(Default)]
struct Holding {
    /// The picks in order, then the shuffled deck. It is drawn from the front, and kept whole.
    deck: Vec<RiteId>,
    drawn: usize,
    hand: Vec<RiteId>,
    /// Their last turn ended without a ritual, and nobody has cast one since.
    idle: bool,
}

pub struct Table<'a> {
    pub set: &'a Set,
    pub board: Scoreboard<'a>,
    /// 0 in the draft.
    pub round: u32,
    pub turn: Seat,
    pub cauldron: Vec<IngredientId>,
    packs: PerSeat<Vec<RiteId>>,
    second_packs: PerSeat<Pack>,
    seats: PerSeat<Holding>,
    pool: Vec<IngredientId>,
    used: Vec<IngredientId>,
    cast_this_turn: bool,
    replaced_this_turn: bool,
    stream: Stream,
}

/// What one seat may see. Bots and views get this, never the table.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub set: &'a Set,
    pub board: &'a Scoreboard<'a>,
    pub seat: Seat,
    pub cauldron: &'a [IngredientId],
    pub pack: &'a [RiteId],
    /// Their picks so far, while the draft lasts.
    pub picks: &'a [RiteId],
    pub hand: &'a [RiteId],
    pub deck_size: usize,
    /// Private, so that no more than the size of a hand can be learned from it.
    seats: &'a PerSeat<Holding>,
}

impl Sight<'_> {
    pub fn hand_size(&self, seat: Seat) -> usize {
        self.seats[seat].hand.len()
    }

    pub fn must_discard(&self) -> usize {
        self.hand.len().saturating_sub(MOST_IN_HAND)
    }

    /// Each Rite in the hand with each Ingredient that would take it.
    pub fn castable(&self) -> impl Iterator<Item = (IngredientId, RiteId)> {
        let ahead = self.board.is_ahead(self.seat);
        self.cauldron.iter().flat_map(move |on| {
            let fits = self
                .hand
                .iter()
                .filter(move |rite| self.set[*on].takes(&self.set[**rite], 1, ahead));
            fits.map(|rite| (*on, *rite))
        })
    }
}

impl<'a> Table<'a> {
    /// `pack` gives the boosters by number: seat i has 2i−1 and 2i. `stream` does the shuffling.
    pub fn new(
        set: &'a Set,
        board: Scoreboard<'a>,
        mut pack: impl FnMut(u32) -> Pack,
        stream: Stream,
    ) -> Result<Self> {
        let pool: Vec<IngredientId> = set.ingredient_cards().collect();
        if pool.len() < board.names.len() {
            let (players, has) = (board.names.len(), pool.len());
            refuse!(
                ShortOfCards,
                "{players} players need as many Ingredients, and the set has {has}",
                "Add Ingredients to the set."
            );
        }
        let (mut packs, mut second_packs, mut seats) =
            (PerSeat::default(), PerSeat::default(), PerSeat::default());
        for (seat, number) in board.seats().zip((1..).step_by(2)) {
            packs[seat] = pack(number).to_vec();
            second_packs[seat] = pack(number + 1);
            seats[seat] = Holding {
                deck: Vec::with_capacity(DECK),
                hand: Vec::with_capacity(DECK),
                ..Holding::default()
            };
        }
        Ok(Self {
            set,
            board,
            round: 0,
            turn: Seat::default(),
            cauldron: Vec::new(),
            packs,
            second_packs,
            seats,
            used: Vec::with_capacity(pool.len()),
            pool,
            cast_this_turn: false,
            replaced_this_turn: false,
            stream,
        })
    }

    pub fn phase(&self) -> Phase {
        match self.round {
            0 => Phase::Draft,
            _ if self.board.end.is_some() => Phase::Over,
            _ => Phase::Play,
        }
    }

    pub fn sight(&self, seat: Seat) -> Sight<'_> {
        let Holding { deck, drawn, hand, .. } = &self.seats[seat];
        let picks = if self.round == 0 { deck.as_slice() } else { &[] };
        let (set, board, cauldron) = (self.set, &self.board, self.cauldron.as_slice());
        Sight {
            set,
            board,
            seat,
            cauldron,
            pack: &self.packs[seat],
            picks,
            hand,
            deck_size: deck.len() - drawn,
            seats: &self.seats,
        }
    }

    /// Every Rite that `seat` has drawn in this game.
    pub(super) fn drawn_by(&self, seat: Seat) -> &[RiteId] {
        self.seats[seat].deck.get(..self.seats[seat].drawn).unwrap_or_default()
    }

    /// Makes a move for whoever's turn it is. A refusal changes nothing.
    pub fn play(&mut self, step: &Move) -> Result<()> {
        self.check_timing(step)?;
        match step {
            Move::Pick(rite) => self.pick(*rite),
            Move::Cast { on, rites, target } => self.cast(*on, rites, *target),
            Move::Discard(rites) => self.discard(rites),
            Move::Pass => {
                self.pass();
                Ok(())
            }
        }
    }

    pub(super) fn check_timing(&self, step: &Move) -> Result<()> {
        self.board.may_play(self.turn)?;
        let too_many = self.seats[self.turn].hand.len() > MOST_IN_HAND;
        match (step, self.round) {
            (Move::Pick(_), 0) => Ok(()),
            (_, 0) => {
                refuse!(Illegal, "the draft is not over", Remedy::PickRite)
            }
            (Move::Pick(_), _) => {
                refuse!(Illegal, "the draft is over", Remedy::CastRitual, Remedy::Pass)
            }
            (Move::Cast { .. } | Move::Pass, _) if too_many => {
                let name = self.board.name(self.turn);
                refuse!(Pending, "{name} holds more than {MOST_IN_HAND} cards", Remedy::Discard)
            }
            _ => Ok(()),
        }
    }

    fn pick(&mut self, rite: RiteId) -> Result<()> {
        let (seat, name) = (self.turn, &self.set[rite].name);
        let Some(at) = self.packs[seat].iter().position(|card| *card == rite) else {
            refuse!(Illegal, "{name} is not in the pack", Remedy::SeeMatch);
        };
        self.seats[seat].deck.push(self.packs[seat].remove(at));
        self.tell(|player| Event::RitePicked { player, rite: Some(name.clone()) });
        self.turn = self.board.after(seat);
        if self.turn != Seat::default() {
            return Ok(());
        }
        if !self.packs[seat].is_empty() {
            self.packs.pass_on(self.board.names.len());
        } else if self.seats[seat].deck.len() < DECK {
            self.board.seats().for_each(|seat| self.packs[seat].extend(self.second_packs[seat]));
            self.tell(|_| Event::PackOpened { pack: 2 });
        } else {
            self.begin_play();
        }
        Ok(())
    }

    fn begin_play(&mut self) {
        for seat in self.board.seats() {
            self.stream.shuffle(&mut self.seats[seat].deck);
            self.draw(seat, OPENING_HAND);
        }
        self.stream.shuffle(&mut self.pool);
        self.fill_cauldron();
        self.turn =
            self.board.seats().nth(self.stream.below(self.board.names.len())).unwrap_or_default();
        (self.board.first, self.round) = (self.turn, 1);
        self.tell_cauldron(0, |first, cauldron| Event::PlayBegan { first, cauldron });
        self.begin_turn();
    }

    fn cast(&mut self, on: IngredientId, rites: &[RiteId], target: Option<Seat>) -> Result<()> {
        let Some(at) = self.cauldron.iter().position(|card| *card == on) else {
            let name = &self.set[on].name;
            refuse!(Illegal, "{name} is not in the Cauldron", Remedy::SeeMatch);
        };
        self.check_held(rites)?;
        let draws =
            self.board.score_ritual(self.turn, Ritual { set: self.set, on, rites }, target)?;
        self.give_up(rites);
        self.used.push(self.cauldron.remove(at));
        self.cast_this_turn = true;
        let drawn = self.draw(self.turn, draws);
        if drawn > 0 {
            self.tell(|player| Event::CardsDrawn { player, count: drawn });
        }
        if drawn < draws && self.board.end.is_none() {
            self.board.run_out(self.turn);
            self.end_turn();
        }
        Ok(())
    }

    fn discard(&mut self, rites: &[RiteId]) -> Result<()> {
        let due = self.sight(self.turn).must_discard();
        if !(1..=due).contains(&rites.len()) {
            let (name, due) = (self.board.name(self.turn), counted(due, "card"));
            refuse!(
                Illegal,
                "{name} has {due} to discard",
                "Only a hand above {MOST_IN_HAND} is discarded, down to {MOST_IN_HAND}."
            );
        }
        self.check_held(rites)?;
        self.give_up(rites);
        let set = self.set;
        self.tell(|player| Event::RitesDiscarded {
            player,
            rites: rites.iter().map(|id| set[*id].name.clone()).collect(),
        });
        Ok(())
    }

    fn pass(&mut self) {
        let cast = self.cast_this_turn;
        self.tell(|player| Event::TurnPassed { player, cast });
        self.end_turn();
    }

    fn end_turn(&mut self) {
        if self.board.end.is_some() {
            return;
        }
        if self.cast_this_turn {
            self.reset_passes();
        } else {
            self.seats[self.turn].idle = true;
        }
        let kept = self.cauldron.len();
        self.fill_cauldron();
        if self.cauldron.len() > kept {
            self.tell_cauldron(kept, |_, added| Event::CauldronRefilled { added });
        }
        if self.board.still_in().all(|seat| self.seats[seat].idle) {
            self.replace_cauldron();
        }
        loop {
            self.turn = self.board.after(self.turn);
            if self.turn == self.board.first {
                self.board.end_round();
                if self.board.end.is_some() {
                    return;
                }
                self.round += 1;
            }
            if !self.board.out[self.turn] {
                return self.begin_turn();
            }
        }
    }

    fn begin_turn(&mut self) {
        (self.cast_this_turn, self.replaced_this_turn) = (false, false);
        let round = self.round;
        self.tell(|player| Event::TurnBegan { player, round });
        if self.draw(self.turn, 1) == 0 {
            self.board.run_out(self.turn);
            self.end_turn();
        } else if !self.board.still_in().any(|seat| self.sight(seat).castable().any(|_| true)) {
            self.replace_cauldron();
        }
    }

    fn replace_cauldron(&mut self) {
        if !std::mem::replace(&mut self.replaced_this_turn, true) {
            self.used.append(&mut self.cauldron);
            self.fill_cauldron();
            self.reset_passes();
            self.tell_cauldron(0, |_, cauldron| Event::CauldronReplaced { cauldron });
        }
    }

    fn reset_passes(&mut self) {
        self.board.seats().for_each(|seat| self.seats[seat].idle = false);
    }

    fn fill_cauldron(&mut self) {
        for _ in self.cauldron.len()..self.board.names.len() {
            if self.pool.is_empty() {
                self.pool.append(&mut self.used);
                self.stream.shuffle(&mut self.pool);
            }
            self.cauldron.extend(self.pool.pop());
        }
    }

    /// Gives how many cards there were to draw.
    fn draw(&mut self, seat: Seat, count: u32) -> u32 {
        let Holding { deck, drawn, hand, .. } = &mut self.seats[seat];
        let count = (count as usize).min(deck.len() - *drawn);
        hand.extend(deck.iter().skip(*drawn).take(count));
        *drawn += count;
        count as u32
    }

    fn check_held(&self, rites: &[RiteId]) -> Result<()> {
        let copies =
            |cards: &[RiteId], rite: &RiteId| cards.iter().filter(|card| *card == rite).count();
        let hand = &self.seats[self.turn].hand;
        match rites.iter().find(|rite| copies(rites, rite) > copies(hand, rite)) {
            Some(rite) => {
                let (player, held, name) =
                    (self.board.name(self.turn), copies(hand, rite), &self.set[*rite].name);
                refuse!(Illegal, "{player} holds {held} of {name}", Remedy::SeeMatch)
            }
            None => Ok(()),
        }
    }

    fn give_up(&mut self, rites: &[RiteId]) {
        let hand = &mut self.seats[self.turn].hand;
        for rite in rites {
            if let Some(at) = hand.iter().position(|card| card == rite) {
                hand.remove(at);
            }
        }
    }

    /// `event` is given the name of whoever's turn it is.
    fn tell(&mut self, event: impl FnOnce(String) -> Event) {
        let (names, turn) = (self.board.names, self.turn);
        self.board.teller.tell(|| event(names.get(turn.place()).cloned().unwrap_or_default()));
    }

    /// As `tell`, with the names in the Cauldron from place `from` on.
    fn tell_cauldron(&mut self, from: usize, event: impl FnOnce(String, Vec<String>) -> Event) {
        let player = self.board.name(self.turn);
        let names = self.cauldron.iter().skip(from).map(|id| self.set[*id].name.clone());
        self.board.teller.tell(|| event(player.to_owned(), names.collect()));
    }
}

#[cfg(test)]
mod tests;
