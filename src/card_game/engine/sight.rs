//! What one seat may see, and the moves that are open to it.

use super::{Choice, Lasting, Move, Phase, Table, Waiting};
use crate::base::Error;
use crate::card_game::language::Restriction;
use crate::card_game::ritual::{Caster, Item, Obstacle, Position, Ritual};
use crate::card_game::{Dealer, IngredientId, RiteId, Scoreboard, Scores, Seat, Set};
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
    table: &'a Table<'a>,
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

impl<'a> Sight<'a> {
    pub fn hand_size(&self, seat: Seat) -> usize {
        self.table.seats[seat].hand.len()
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

    fn has_the_turn(&self) -> bool {
        self.seat == self.table.turn
    }

    pub fn next_ignores_rarity(&self) -> bool {
        self.has_the_turn() && self.table.this_turn.next_ignores_rarity
    }

    /// This seat's open ritual.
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
            ritual.itemise(&position.seen_by_others(), Some(&mut scores))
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
    pub(in crate::card_game) fn position(&self, on: Option<IngredientId>) -> Position<'a> {
        let (table, holding) = (self.table, &self.table.seats[self.seat]);
        let waiting = on.and_then(|on| self.cauldron.get(table.place_in_cauldron(on)?));
        Position {
            set: self.set,
            hand: self.hand,
            discards: &holding.discards,
            rites_in_play: &holding.rites_in_play,
            ingredients_in_play: holding.in_play.len() - holding.rites_in_play.len(),
            deck: self.deck_size,
            rituals: if self.has_the_turn() { table.this_turn.rituals } else { 0 },
            round: table.round,
            cauldron: self.cauldron.len(),
            waited: waiting.map_or(0, |waiting| self.rounds_waited(waiting)),
        }
    }

    fn as_caster<T>(&self, on: IngredientId, ask: impl FnOnce(Ritual<'a>, &Caster<'_>) -> T) -> T {
        let ritual =
            self.ritual().filter(|open| open.on == on).unwrap_or(Ritual::new(self.set, on, &[]));
        let (position, scores) =
            (self.position(Some(on)), Scores::new(self.board, self.seat, None));
        let promised = if self.has_the_turn() { self.table.promised().count() } else { 0 };
        let caster = Caster {
            facts: &position,
            scores: Some(&scores),
            hand: self.hand,
            spare: self.hand.len().saturating_sub(1 + promised),
            ignores_rarity: self.next_ignores_rarity(),
        };
        ask(ritual, &caster)
    }

    pub(in crate::card_game) fn obstacle(
        &self,
        on: IngredientId,
        rite: RiteId,
    ) -> Option<Obstacle<'a>> {
        self.as_caster(on, |ritual, caster| ritual.obstacle(rite, caster))
    }

    /// The true reason why `rite` cannot be placed `on` that Ingredient, if it cannot.
    pub fn why_not(&self, on: IngredientId, rite: RiteId) -> Option<Error> {
        self.obstacle(on, rite).map(|obstacle| obstacle.refusal(self.set, on, rite))
    }

    /// What the open ritual's Ingredient still wants.
    pub(super) fn unmet(&self) -> Option<&'a Restriction> {
        self.as_caster(self.ritual()?.on, |ritual, caster| ritual.unmet(caster))
    }

    /// The same, while the hand has anything to give it.
    pub(super) fn unfinished(&self) -> Option<&'a Restriction> {
        self.unmet().filter(|_| self.can_place())
    }

    /// Whether the open ritual, if there is one, may be scored.
    pub fn may_cast(&self) -> bool {
        self.unfinished().is_none()
    }

    /// The Ingredient of the open ritual, or else all in the Cauldron.
    pub fn usable(&self) -> impl Iterator<Item = IngredientId> + use<'a> {
        let open = self.ritual().map(|open| open.on);
        let all = self.cauldron.iter().filter(move |_| open.is_none()).map(|waiting| waiting.id);
        open.into_iter().chain(all)
    }

    pub fn can_place(&self) -> bool {
        self.usable().any(|on| {
            self.as_caster(on, |ritual, caster| {
                self.hand.iter().any(|rite| ritual.obstacle(*rite, caster).is_none())
            })
        })
    }

    /// Each Rite in the hand with each [usable](Self::usable) Ingredient that would take it.
    pub fn castable(&self) -> Vec<(IngredientId, RiteId)> {
        let mut pairs = Vec::new();
        for on in self.usable() {
            self.as_caster(on, |ritual, caster| {
                let fits =
                    self.hand.iter().filter(|rite| ritual.obstacle(**rite, caster).is_none());
                pairs.extend(fits.map(|rite| (on, *rite)));
            });
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Every smallest step that this seat may take; a longer move is a run of these. A choice
    /// of several cards from many has more answers than are worth listing, so they come as asked.
    pub fn legal_moves(&self) -> Box<dyn Iterator<Item = Move> + 'a> {
        if self.table.phase() == Phase::Over || self.table.mover() != self.seat {
            Box::new(std::iter::empty())
        } else if let Some(choice) = self.choice() {
            let sizes = choice.least..=choice.most;
            Box::new(
                sizes.flat_map(|size| selections(choice.options.len(), size)).map(Move::Choose),
            )
        } else if !self.pack.is_empty() {
            Box::new(self.pack.iter().copied().map(Move::Pick))
        } else if self.must_discard() > 0 {
            Box::new(self.hand.iter().map(|rite| Move::Discard(vec![*rite])))
        } else {
            let places = self.castable().into_iter().map(|(on, rite)| Move::Place {
                on,
                rite,
                target: None,
            });
            let cast = self.ritual().map(|open| Move::Cast {
                on: open.on,
                rites: Vec::new(),
                target: None,
            });
            let may_cast = self.may_cast();
            Box::new(places.chain(cast.into_iter().chain([Move::Pass]).filter(move |_| may_cast)))
        }
    }

    /// The table in play with all that this seat cannot see dealt afresh. What it has scried is
    /// forgotten.
    pub fn imagine(&self, dealer: &Dealer, stream: &mut Stream) -> Table<'a> {
        let mut table = self.table.clone();
        table.board.journal.take();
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

/// Every way to take `size` of `count` places.
fn selections(count: usize, size: usize) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some((0..size).collect()), move |last: &Vec<usize>| {
        let (at, place) =
            last.iter().enumerate().rfind(|(at, place)| **place + size - at < count)?;
        Some(last.iter().copied().take(at).chain(place + 1..).take(size).collect())
    })
}
