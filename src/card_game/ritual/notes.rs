//! What is settled as cards are placed, for later effects and for the scoring to look up.

use crate::card_game::language::{TypeKey, Zone};
use crate::card_game::{Card, Chosen, Rarity, RiteId, Seat};

/// Where the card that bears an effect lies.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Home {
    Rite(u16),
    Ingredient,
    /// Its ritual is over.
    Table,
}

/// One effect of one card.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slot {
    pub home: Home,
    /// Whose text it is in: the card's own, or that of a Rite which it copies.
    pub source: Card,
    /// From 1. What is known before the first effect has 0.
    pub effect: u8,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Note {
    pub slot: Slot,
    pub what: Noted,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Noted {
    /// Which of the effect's actions.
    Chose(usize),
    /// Once for each player who carried it out, or would not.
    Did,
    Declined,
    /// Away from a table: it is taken to have happened, or even that is not known.
    Assumed,
    Unknown,
    /// It moved or showed the cards that are noted after this, which may be none.
    Handled,
    Card(Card),
    /// Whose those Rites are, and where they lie now.
    Lying(Seat, Zone),
    /// They were taken from among others, which lie here and are noted after this.
    Leaving(Seat, Zone),
    Left(RiteId),
    /// A bot's guess at how many cards that would be.
    Guessed(u32),
    Player(Option<Seat>),
    Named(Name),
    Rolled(u32),
    Copied(Card),
    Type(TypeKey),
    EveryType,
    /// Points from a rule that this card laid down.
    Extra(i32, Card),
    /// The card has lost its text.
    Blank,
    Closed,
    Kept,
    /// Where the card goes in place of the discards, and to whom.
    Goes(Zone, Seat),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Name {
    Type(TypeKey),
    Rarity(Rarity),
}

/// What a card still knows once its ritual is over.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Memory {
    pub player: Chosen,
    pub name: Option<Name>,
}

/// Some Rites that a card has shown or moved, and where they lie.
pub struct Seen {
    pub owner: Seat,
    pub zone: Zone,
    pub rites: Vec<RiteId>,
}

#[derive(Clone, Copy)]
pub struct Notes<'a>(pub &'a [Note]);

impl Slot {
    #[inline]
    pub fn of(home: Home, source: Card) -> Self {
        Self { home, source, effect: 0 }
    }

    pub fn note(self, what: Noted) -> Note {
        Note { slot: self, what }
    }

    /// After all of the card's effects.
    pub fn at_the_end(self) -> Self {
        Self { effect: u8::MAX, ..self }
    }
}

impl<'a> Notes<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn of(self, slot: Slot) -> impl Iterator<Item = Noted> + use<'a> {
        self.0.iter().filter(move |note| note.slot == slot).map(|note| note.what)
    }

    /// All that is noted of a card, by any text.
    pub fn of_card(self, home: Home) -> impl Iterator<Item = Noted> + use<'a> {
        self.0.iter().filter(move |note| note.slot.home == home).map(|note| note.what)
    }

    pub fn has(self, what: Noted) -> bool {
        self.0.iter().any(|note| note.what == what)
    }

    /// Whether any Rite has types beyond those printed on it.
    #[inline]
    pub fn has_gained_types(self) -> bool {
        self.0.iter().any(|note| matches!(note.what, Noted::Type(_) | Noted::EveryType))
    }

    #[inline]
    pub fn is_blank(self, home: Home) -> bool {
        !self.is_empty() && self.of_card(home).any(|what| what == Noted::Blank)
    }

    #[inline]
    pub fn copied_by(self, home: Home) -> Option<Card> {
        self.of_card(home)
            .find_map(|what| if let Noted::Copied(card) = what { Some(card) } else { None })
    }

    /// What `pick` makes of the latest note that it can, among those of the effects before `slot`.
    pub fn latest<T>(self, slot: Slot, pick: impl Fn(Noted) -> Option<T>) -> Option<(Slot, T)> {
        let is_earlier = |other: Slot| {
            (other.home, other.source) == (slot.home, slot.source) && other.effect < slot.effect
        };
        let earlier = self.0.iter().filter(|note| is_earlier(note.slot));
        let picked = earlier.filter_map(|note| Some((note.slot, pick(note.what)?)));
        picked.max_by_key(|(slot, _)| slot.effect)
    }

    #[inline]
    pub fn memory(self, slot: Slot) -> Memory {
        if self.is_empty() {
            return Memory::default();
        }
        let player = |what| if let Noted::Player(seat) = what { Some(seat) } else { None };
        let name = |what| if let Noted::Named(name) = what { Some(name) } else { None };
        Memory {
            player: self.latest(slot, player).map(|(_, seat)| seat),
            name: self.latest(slot, name).map(|(_, name)| name),
        }
    }

    /// The cards that were last moved or shown before `slot`, if they are known.
    pub fn handled(self, slot: Slot) -> Option<Vec<Card>> {
        let is_seen = |what| match what {
            Noted::Handled => Some(true),
            Noted::Guessed(_) | Noted::Unknown => Some(false),
            _ => None,
        };
        let (by, _) = self.latest(slot, is_seen).filter(|(_, is_seen)| *is_seen)?;
        let card = |what| if let Noted::Card(card) = what { Some(card) } else { None };
        Some(self.of(by).filter_map(card).collect())
    }

    /// The Rites that were last moved or shown before `slot`, and those that they were taken from
    /// among, if they were. Of several players' cards, the last player's.
    pub fn seen(self, slot: Slot) -> (Option<Seen>, Option<Seen>) {
        let (mut taken, mut left) = (None::<Seen>, None::<Seen>);
        let by = self.latest(slot, |what| (what == Noted::Handled).then_some(()));
        for what in by.into_iter().flat_map(|(by, ())| self.of(by)) {
            match (what, &mut taken, &mut left) {
                (Noted::Lying(owner, zone), ..) => {
                    taken = Some(Seen { owner, zone, rites: Vec::new() })
                }
                (Noted::Leaving(owner, zone), ..) => {
                    left = Some(Seen { owner, zone, rites: Vec::new() })
                }
                (Noted::Card(Card::Rite(rite)), Some(seen), _)
                | (Noted::Left(rite), _, Some(seen)) => seen.rites.push(rite),
                _ => {}
            }
        }
        (taken, left)
    }
}

impl Memory {
    pub fn notes(self) -> impl Iterator<Item = Noted> {
        self.player.map(Noted::Player).into_iter().chain(self.name.map(Noted::Named))
    }
}
