//! What one seat may see.

use super::{Choice, Lasting, Pending, Table, Waiting};
use crate::card_game::language::{Effect, Group, Pile, Tally, Zone};
use crate::card_game::ritual::{
    InForce, Item, Moment, Note, Noted, Notes, Ongoing, Position, Ritual, Slot, Tabletop,
};
use crate::card_game::{Card, Dealer, IngredientId, RiteId, Scoreboard, Scores, Seat, Set};
use crate::dice::Stream;

/// Bots and views get this, never the table.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub set: &'a Set,
    pub board: &'a Scoreboard<'a>,
    pub seat: Seat,
    pub cauldron: &'a [Waiting],
    pub pack: &'a [RiteId],
    /// Their picks so far, while the draft lasts.
    pub picks: &'a [RiteId],
    pub hand: &'a [RiteId],
    pub deck_size: usize,
    /// Private, so that no more can be learned from it than the methods here give.
    pub(super) table: &'a Table<'a>,
}

/// The ritual on the table, as it would be scored now.
pub struct OpenRitual<'a> {
    pub on: IngredientId,
    pub rites: &'a [RiteId],
    pub items: Vec<Item>,
    pub points: u32,
    pub opponent_loses: u32,
    /// A `Cast` may name a target.
    pub is_aimed: bool,
}

impl Table<'_> {
    #[inline]
    pub fn sight(&self, seat: Seat) -> Sight<'_> {
        let holding = &self.seats[seat];
        Sight {
            set: self.set,
            board: &self.board,
            seat,
            cauldron: &self.cauldron,
            pack: &holding.pack,
            picks: if self.round == 0 { &holding.deck } else { &[] },
            hand: &holding.hand,
            deck_size: holding.deck.len(),
            table: self,
        }
    }

    /// For a dry run, which must not tell who holds what.
    pub(in crate::card_game) fn overlook_reactions(&mut self) {
        self.has_reactions = false;
    }

    /// The notes of the open ritual, without the cards that only its caster has seen.
    fn public_notes(&self) -> Vec<Note> {
        let notes = Notes(&self.this_turn.notes);
        let is_hidden = |slot: Slot| {
            let mut actions = self.set.effect_in(slot).into_iter().flat_map(Effect::actions);
            notes.of(slot).any(|what| matches!(what, Noted::Lying(_, zone) if zone.is_hidden()))
                && !actions
                    .any(|it| it.verb.transfer().is_some_and(|it| it.to.zone == Zone::Revealed))
        };
        let public = |note: &Note| match note.what {
            Noted::Handled if is_hidden(note.slot) => note.slot.note(Noted::Unknown),
            _ => *note,
        };
        notes.0.iter().map(public).collect()
    }

    /// Every Rite that `seat` has taken from its deck in this game.
    pub(in crate::card_game) fn drawn_by(&self, seat: Seat) -> &[RiteId] {
        &self.seats[seat].drawn
    }

    /// For an experiment: puts `with` in the place of one copy of `rite`, if `seat` holds one.
    pub(in crate::card_game) fn swap_in_hand(
        &mut self,
        seat: Seat,
        rite: RiteId,
        with: RiteId,
    ) -> bool {
        let is_free = self.choice.is_none() && self.promised().all(|promised| promised != rite);
        let held = self.seats[seat].hand.iter_mut().find(|card| is_free && **card == rite);
        held.map(|card| *card = with).is_some()
    }

    /// For an experiment: the same for an Ingredient in the Cauldron.
    pub(in crate::card_game) fn swap_in_cauldron(
        &mut self,
        on: IngredientId,
        with: IngredientId,
    ) -> bool {
        let waiting = self.cauldron.iter_mut().find(|waiting| waiting.id == on);
        waiting.map(|waiting| waiting.id = with).is_some()
    }
}

impl Tabletop for Table<'_> {
    fn cards(&self, seat: Seat, group: Group) -> Vec<Card> {
        let holding = &self.seats[seat];
        let placed_in = |turn: Option<u16>| {
            let placed = self.placed.iter().filter(|it| it.seat == seat && Some(it.turn) == turn);
            placed.map(|placed| Card::Rite(placed.rite)).collect()
        };
        let is_theirs = self.turn == seat;
        let rites = |rites: &[RiteId]| rites.iter().copied().map(Card::Rite).collect();
        match group {
            Group::Pile(_, Pile::Hand) => rites(&holding.hand),
            Group::Pile(_, Pile::Discards) => rites(&holding.discards),
            Group::Pile(_, Pile::Deck) => rites(&holding.deck),
            Group::Pile(_, Pile::Play) => holding.in_play.iter().map(|it| it.card).collect(),
            Group::Pile(_, Pile::Banished) => holding.banished.clone(),
            Group::Pile(_, Pile::ThisTurn) => placed_in(is_theirs.then_some(holding.turns)),
            Group::Pile(_, Pile::LastTurn) => {
                placed_in(holding.turns.checked_sub(is_theirs.into()))
            }
            Group::Cauldron => self.cauldron.iter().map(|it| Card::Ingredient(it.id)).collect(),
            Group::Ritual(_) | Group::ThisWay | Group::Ingredient => Vec::new(),
        }
    }

    fn tally(&self, seat: Seat, tally: Tally) -> u32 {
        let holding = &self.seats[seat];
        if matches!(tally, Tally::Scored(_)) { holding.scored } else { holding.tokens }
    }

    fn still_in(&self) -> Vec<Seat> {
        self.board.still_in().collect()
    }
}

impl<'a> Sight<'a> {
    pub fn hand_size(&self, seat: Seat) -> usize {
        self.table.seats[seat].hand.len()
    }

    /// Only for sums. Its order must decide nothing, which a property test checks.
    pub(in crate::card_game) fn own_deck(&self) -> &'a [RiteId] {
        &self.table.seats[self.seat].deck
    }

    pub fn deck_size_of(&self, seat: Seat) -> usize {
        self.table.seats[seat].deck.len()
    }

    pub fn discards(&self, seat: Seat) -> &'a [RiteId] {
        &self.table.seats[seat].discards
    }

    pub fn in_play(&self, seat: Seat) -> &'a [Lasting] {
        &self.table.seats[seat].in_play
    }

    pub fn tokens(&self, seat: Seat) -> u32 {
        self.table.seats[seat].tokens
    }

    pub fn banished(&self, seat: Seat) -> &'a [Card] {
        &self.table.seats[seat].banished
    }

    #[inline]
    pub(in crate::card_game) fn in_force(&self) -> &'a InForce {
        &self.table.in_force
    }

    /// Each rule that holds for `seat` just now, as the sentence of the card that laid it down.
    pub fn rules_for(&self, seat: Seat) -> Vec<(Card, String)> {
        let rules = self.in_force().rules(self.set, seat).map(|(ongoing, ..)| ongoing);
        let sentence = |it: &Ongoing| Some((it.card, self.set.effect_in(it.slot)?.sentence()));
        rules.filter_map(sentence).collect()
    }

    pub fn rounds_waited(&self, waiting: &Waiting) -> u32 {
        self.table.round - waiting.since
    }

    pub fn must_discard(&self) -> usize {
        self.table.must_discard(self.seat)
    }

    /// The choice that this seat has to make.
    pub fn choice(&self) -> Option<&'a Choice<'a>> {
        self.table.choice.as_ref().filter(|choice| choice.seat == self.seat)
    }

    /// Reads something at the moment of the effect that has this seat choose.
    pub(in crate::card_game) fn at_choice<T>(
        &self,
        read: impl FnOnce(&Moment<'_>) -> T,
    ) -> Option<T> {
        self.choice()
            .map(|choice| self.table.read(&Pending { actor: self.seat, ..choice.pending }, read))
    }

    #[inline]
    pub(super) fn has_the_turn(&self) -> bool {
        self.seat == self.table.turn
    }

    pub fn next_ignores_rarity(&self) -> bool {
        self.has_the_turn() && self.table.this_turn.next_ignores_rarity
    }

    /// This seat's open ritual.
    #[inline]
    pub(in crate::card_game) fn ritual(&self) -> Option<Ritual<'a>> {
        self.table.open_ritual().filter(|_| self.has_the_turn())
    }

    /// Whoever's it is. What hangs on another's hand is unknown.
    pub fn open_ritual(&self) -> Option<OpenRitual<'a>> {
        let (table, ritual) = (self.table, self.table.open_ritual()?);
        let position = table.sight(table.turn).position(Some(ritual.on));
        let mut scores = Scores::new(self.board, table.turn, table.this_turn.target);
        let (outcome, items) = if self.has_the_turn() {
            ritual.itemise(&position, Some(&mut scores))
        } else {
            let notes = table.public_notes();
            Ritual { notes: Notes(&notes), ..ritual }
                .itemise(&position.seen_by_others(), Some(&mut scores))
        };
        let (points, opponent_loses) = (outcome.total, outcome.opponent_loses);
        Some(OpenRitual {
            on: ritual.on,
            rites: ritual.rites,
            items,
            points,
            opponent_loses,
            is_aimed: outcome.is_aimed,
        })
    }

    /// For a ritual `on` that Ingredient.
    #[inline]
    pub(in crate::card_game) fn position(&self, on: Option<IngredientId>) -> Position<'a> {
        let (table, holding) = (self.table, &self.table.seats[self.seat]);
        let waiting = on.and_then(|on| self.cauldron.get(table.place_in_cauldron(on, self.seat)?));
        Position {
            set: self.set,
            hand: self.hand,
            discards: &holding.discards,
            seat: self.seat,
            in_play: holding.in_play.len(),
            table: Some(table),
            uses: waiting.map_or(0, |waiting| waiting.uses),
            deck: self.deck_size,
            rituals: if self.has_the_turn() { table.this_turn.rituals } else { 0 },
            round: table.round,
            cauldron: self.cauldron.len(),
            waited: waiting.map_or(0, |waiting| self.rounds_waited(waiting)),
        }
    }

    /// The table in play with all that this seat cannot see dealt afresh. What it has scried is
    /// forgotten.
    pub fn imagine(&self, dealer: &Dealer, stream: &mut Stream) -> Table<'a> {
        let mut table = self.table.clone();
        table.board.journal.take();
        table.has_reactions = self.set.has_reactions();
        for seat in self.board.seats() {
            let holding = &mut table.seats[seat];
            holding.drawn.clear();
            if seat == self.seat {
                holding.deck.sort_unstable();
                stream.shuffle(&mut holding.deck);
                continue;
            }
            let mut cards = [dealer.pack(stream), dealer.pack(stream)].concat();
            stream.shuffle(&mut cards);
            let unseen = holding.hand.iter_mut().chain(&mut holding.deck);
            unseen.zip(cards.iter().cycle()).for_each(|(card, guess)| *card = *guess);
        }
        table.pool.sort_unstable();
        stream.shuffle(&mut table.pool);
        table.stream = stream.branch();
        table
    }
}
