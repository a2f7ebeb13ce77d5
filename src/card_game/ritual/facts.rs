//! What a ritual may ask about the table around it.

use crate::card_game::language::{Cards, Condition, Count, Extreme, Group, Pile, Tally, Who};
use crate::card_game::{Card, PerSeat, RiteId, Seat, Set, take_one};

#[derive(Clone, Copy)]
pub enum Fact<'a> {
    /// A plain count of the player's own, or one that only the players can know.
    Own(&'a Count),
    /// A count over what belongs to these `seats`. Cards are given to `measure`.
    Wider { count: &'a Count, seats: PerSeat<bool>, measure: &'a dyn Fn(&[Card]) -> u32 },
    /// Yes is 1, and no 0.
    Holds(&'a Condition),
    /// Asked only where no scores are kept.
    OpponentsPoints,
}

pub trait Facts {
    /// `None` if it cannot be seen.
    fn read(&self, fact: Fact<'_>) -> Option<u32>;
}

/// What is seldom asked, and is looked up only then.
pub trait Tabletop {
    fn cards(&self, seat: Seat, group: Group) -> Vec<Card>;
    fn tally(&self, seat: Seat, tally: Tally) -> u32;
    fn still_in(&self) -> Vec<Seat>;
}

/// One player's place at a table whose cards are known.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub set: &'a Set,
    pub seat: Seat,
    pub hand: &'a [RiteId],
    pub discards: &'a [RiteId],
    pub in_play: usize,
    pub deck: usize,
    pub rituals: u32,
    pub round: u32,
    pub cauldron: usize,
    /// By the Ingredient in question, in rounds, or by the card in play, in turns.
    pub waited: u32,
    /// Of the Ingredient in question.
    pub uses: u32,
    /// `None` in a position that a bot has made up.
    pub table: Option<&'a dyn Tabletop>,
}

/// The `facts` as they will be once some Rites have left the hand and done what they do.
#[derive(Clone, Copy)]
pub struct After<'a> {
    pub facts: &'a dyn Facts,
    pub set: &'a Set,
    pub placed: &'a [RiteId],
    /// Cards of unknown types that each pile has gained or lost.
    pub hand: i32,
    pub discards: i32,
    pub deck: i32,
}

impl Position<'_> {
    fn own(&self, count: &Count) -> Option<u32> {
        Some(match count {
            Count::Cards(cards) => match cards.group {
                Group::Pile(_, Pile::Hand) => cards.filter.count_in(self.set, self.hand),
                Group::Pile(_, Pile::Discards) => cards.filter.count_in(self.set, self.discards),
                Group::Pile(_, Pile::Deck) => self.deck as u32,
                Group::Pile(_, Pile::Play) if cards.is_size() => self.in_play as u32,
                Group::Cauldron if cards.is_size() => self.cauldron as u32,
                Group::Pile(..) | Group::Cauldron => self.of_seat(self.seat, count)?,
                _ => return None,
            },
            Count::Table(Tally::EarlierRituals) => self.rituals,
            Count::Table(Tally::RoundsWaited | Tally::TurnsInPlay) => self.waited,
            Count::Table(Tally::EarlierUses) => self.uses,
            Count::Table(Tally::Rounds) => self.round,
            _ => return None,
        })
    }

    /// For a count that asks only how many.
    fn of_seat(&self, seat: Seat, count: &Count) -> Option<u32> {
        match count {
            Count::Cards(Cards { filter, group, .. }) => {
                let cards = self.table?.cards(seat, *group);
                Some(cards.iter().filter(|card| filter.admits(self.set, **card, None)).count()
                    as u32)
            }
            Count::Table(tally) => Some(self.table?.tally(seat, *tally)),
            _ => None,
        }
    }

    fn wider(
        &self,
        count: &Count,
        seats: PerSeat<bool>,
        measure: &dyn Fn(&[Card]) -> u32,
    ) -> Option<u32> {
        let table = self.table?;
        let seats = table.still_in().into_iter().filter(|seat| seats[*seat]);
        match count.group() {
            Some(group) => {
                Some(measure(&seats.flat_map(|seat| table.cards(seat, group)).collect::<Vec<_>>()))
            }
            None => seats
                .map(|seat| self.of_seat(seat, count))
                .try_fold(0, |sum: u32, more| Some(sum.saturating_add(more?))),
        }
    }

    fn is_extreme(&self, extreme: Extreme, count: &Count) -> Option<bool> {
        let own = self.of_seat(self.seat, count)?;
        let mut others = self.table?.still_in().into_iter().filter(|seat| *seat != self.seat);
        Some(others.all(|seat| match extreme {
            Extreme::Most => self.of_seat(seat, count) < Some(own),
            Extreme::Fewest => self.of_seat(seat, count) > Some(own),
        }))
    }
}

impl Facts for Position<'_> {
    fn read(&self, fact: Fact<'_>) -> Option<u32> {
        match fact {
            Fact::Own(count) => self.own(count),
            Fact::Wider { count, seats, measure } => self.wider(count, seats, measure),
            Fact::Holds(Condition::Has(extreme, count)) => {
                self.is_extreme(*extreme, count).map(u32::from)
            }
            Fact::Holds(_) | Fact::OpponentsPoints => None,
        }
    }
}

impl<'a> After<'a> {
    pub fn placing(set: &'a Set, placed: &'a [RiteId], facts: &'a dyn Facts) -> Self {
        Self { facts, set, placed, hand: 0, discards: 0, deck: 0 }
    }

    fn change(&self, cards: &Cards) -> i32 {
        let placed = || cards.filter.count_in(self.set, self.placed) as i32;
        let unknown = |change: i32| if cards.filter.is_empty() { change } else { 0 };
        match cards.group {
            Group::Pile(_, Pile::Hand) => unknown(self.hand) - placed(),
            Group::Pile(_, Pile::Discards) => unknown(self.discards),
            Group::Pile(_, Pile::Deck) => self.deck,
            Group::Pile(_, Pile::ThisTurn) => placed(),
            _ => 0,
        }
    }
}

impl Facts for After<'_> {
    fn read(&self, fact: Fact<'_>) -> Option<u32> {
        match fact {
            Fact::Own(Count::Cards(cards)) => {
                Some(self.facts.read(fact)?.saturating_add_signed(self.change(cards)))
            }
            Fact::Wider { count, seats, measure } => {
                let placed = self.placed.iter().copied().map(Card::Rite);
                let measure = |cards: &[Card]| {
                    let mut cards = cards.to_vec();
                    match count.group() {
                        Some(Group::Pile(Who::You, Pile::ThisTurn)) => cards.extend(placed.clone()),
                        Some(Group::Pile(Who::You, Pile::Hand)) => {
                            placed.clone().for_each(|card| {
                                take_one(&mut cards, card);
                            })
                        }
                        _ => {}
                    }
                    measure(&cards)
                };
                self.facts.read(Fact::Wider { count, seats, measure: &measure })
            }
            _ => self.facts.read(fact),
        }
    }
}

/// A position as the other players see it.
struct FromOutside<'a>(Position<'a>);

impl<'a> Position<'a> {
    pub fn seen_by_others(self) -> impl Facts + 'a {
        FromOutside(self)
    }
}

impl Facts for FromOutside<'_> {
    fn read(&self, fact: Fact<'_>) -> Option<u32> {
        let is_hidden = match fact {
            Fact::Own(Count::Cards(cards)) | Fact::Wider { count: Count::Cards(cards), .. } => {
                matches!(cards.group, Group::Pile(_, Pile::Hand)) && !cards.is_size()
            }
            _ => false,
        };
        self.0.read(fact).filter(|_| !is_hidden)
    }
}
