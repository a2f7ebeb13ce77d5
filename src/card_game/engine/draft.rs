//! Setting the table, and the draft.

use super::{DECK, Holding, OPENING_HAND, Seats, Table, ThisTurn};
use crate::base::{Remedy, Result};
use crate::card_game::ritual::InForce;
use crate::card_game::{Event, IngredientId, Pack, RiteId, Scoreboard, Seat, Set, take_one};
use crate::dice::Stream;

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
        let pile = || Vec::with_capacity(DECK);
        let holding = |number: u32| Holding {
            pack: pack(number).to_vec(),
            second_pack: Some(pack(number + 1)),
            deck: pile(),
            hand: pile(),
            discards: pile(),
            drawn: pile(),
            ..Holding::default()
        };
        Ok(Self {
            set,
            seats: Seats((1..).step_by(2).take(board.names.len()).map(holding).collect()),
            round: 0,
            turn: Seat::default(),
            cauldron: Vec::new(),
            biggest_ritual: 0,
            in_force: InForce::default(),
            had_rules: false,
            has_reactions: false,
            placed: Vec::with_capacity(DECK * board.names.len()),
            used: Vec::with_capacity(pool.len()),
            pool,
            this_turn: ThisTurn::default(),
            agenda: Vec::new(),
            choice: None,
            board,
            stream,
        })
    }

    pub(super) fn pick(&mut self, rite: RiteId) -> Result<()> {
        let (seat, name) = (self.turn, &self.set[rite].name);
        if !take_one(&mut self.seats[seat].pack, rite) {
            refuse!(Illegal, "{name} is not in the pack", Remedy::SeeMatch);
        }
        self.seats[seat].deck.push(rite);
        self.record(|player| Event::RitePicked { player, rite: Some(name.clone()) });
        self.turn = self.board.after(seat);
        if self.turn != Seat::default() {
            return Ok(());
        }
        if !self.seats[seat].pack.is_empty() {
            let mut passed = std::mem::take(&mut self.seats[seat].pack);
            self.seats.0.iter_mut().for_each(|next| std::mem::swap(&mut next.pack, &mut passed));
        } else if self.seats[seat].second_pack.is_some() {
            for holding in &mut self.seats.0 {
                holding.pack.extend(holding.second_pack.take().into_iter().flatten());
            }
            self.record(|_| Event::PackOpened { pack: 2 });
        } else {
            self.begin_play();
        }
        Ok(())
    }

    fn begin_play(&mut self) {
        for seat in self.board.seats() {
            self.stream.shuffle(&mut self.seats[seat].deck);
            // What a seed deals is a promise, and it draws from the front of the shuffle.
            self.seats[seat].deck.reverse();
            self.draw(seat, OPENING_HAND);
        }
        let mut rites =
            self.seats.0.iter().flat_map(|holding| holding.hand.iter().chain(&holding.deck));
        self.has_reactions = rites.any(|rite| self.set.digest(*rite).reacts);
        self.round = 1;
        self.stream.shuffle(&mut self.pool);
        self.fill_cauldron();
        self.turn =
            self.board.seats().nth(self.stream.below(self.board.names.len())).unwrap_or_default();
        self.board.first = self.turn;
        self.record_cauldron(0, |first, cauldron| Event::PlayBegan { first, cauldron });
        self.begin_turn();
    }
}
