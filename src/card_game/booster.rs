//! Dealing boosters. What a seed deals is a promise: `docs/formats.md` gives the method.

use super::{Rarity, RiteId, Set};
use crate::base::text::{counted, join, listed};
use crate::base::{Result, limits};
use crate::dice::{Key, Stream};
use std::collections::HashMap;
use std::ops::Range;

/// 1 Unique, 2 Rare, 3 Uncommon and 4 Common, in the set's order.
pub type Pack = [RiteId; 10];

/// How many times over a box's cards are offered a swap between packs.
const MIXING: usize = 8;

/// Fills packs from cards that can be printed without limit.
#[derive(Clone)]
pub struct Dealer {
    designs: [Range<u16>; 4],
}

/// Packs by number, from 1.
pub enum Deal {
    Unlimited(Dealer, Key),
    FromBox(Vec<Pack>),
}

impl Dealer {
    pub fn new(set: &Set) -> Result<Self> {
        let short = Rarity::ALL.into_iter().filter_map(|rarity| {
            let (has, needs) = (set.of_rarity(rarity).len(), rarity.slots());
            (has < needs).then(|| format!("{needs} {rarity}, and it has {has}"))
        });
        let short = join(short, "; ");
        if !short.is_empty() {
            refuse!(
                ShortOfCards,
                "the set has too few different Rites: a booster takes {short}",
                "Add designs of that rarity."
            );
        }
        Ok(Self { designs: Rarity::ALL.map(|rarity| set.of_rarity(rarity)) })
    }

    pub fn pack(&self, stream: &mut Stream) -> Pack {
        let mut pack = [RiteId(u16::MAX); 10];
        let mut at = 0;
        for (rarity, designs) in Rarity::ALL.iter().zip(&self.designs) {
            let end = at + rarity.slots();
            while at < end {
                let rite = RiteId(designs.start + stream.below(designs.len()) as u16);
                if let (false, Some(slot)) =
                    (pack.iter().take(at).any(|other| *other == rite), pack.get_mut(at))
                {
                    (*slot, at) = (rite, at + 1);
                }
            }
        }
        pack.sort_unstable();
        pack
    }
}

impl Deal {
    pub fn unlimited(set: &Set, seed: &str) -> Result<Self> {
        Ok(Self::Unlimited(Dealer::new(set)?, Key::new(seed)))
    }

    pub fn from_box(set: &Set, seed: &str, packs: u32) -> Result<Self> {
        Self::from_box_by(set, &mut Key::new(seed).stream(0), packs)
    }

    pub(super) fn from_box_by(set: &Set, stream: &mut Stream, packs: u32) -> Result<Self> {
        let count = limits::BOX_PACKS.check(packs)? as usize;
        let short = Rarity::ALL.into_iter().filter_map(|rarity| {
            let short = shortfall(set, rarity, count);
            (short > 0).then(|| counted(short, &format!("{rarity} card")))
        });
        let short = listed(short, "and");
        if !short.is_empty() {
            // A box that makes some number of packs makes any fewer too.
            let fewer: Vec<usize> = (1..count).collect();
            let most = fewer.partition_point(|packs| {
                Rarity::ALL.iter().all(|rarity| shortfall(set, *rarity, *packs) == 0)
            });
            let (wanted, makes) = (counted(count, "pack"), counted(most, "pack"));
            refuse!(
                ShortOfCards,
                "for {wanted}, the box is short of {short}; it makes {makes}",
                "Deal at most {makes}, add cards, or deal without the box."
            );
        }
        let mut packs = vec![Vec::new(); count];
        for rarity in Rarity::ALL {
            let cards = draw_copies(set, rarity, count, stream);
            spread(&cards, &mut packs, stream);
        }
        packs.iter_mut().for_each(|pack| pack.sort_unstable());
        Ok(Self::FromBox(packs.into_iter().filter_map(|pack| pack.try_into().ok()).collect()))
    }

    pub fn pack(&self, number: u32) -> Option<Pack> {
        match self {
            Self::Unlimited(dealer, key) => Some(dealer.pack(&mut key.stream(number.into()))),
            Self::FromBox(packs) => packs.get((number as usize).checked_sub(1)?).copied(),
        }
    }
}

/// No pack has a name twice, so a design can give at most one copy to each.
fn usable(set: &Set, rarity: Rarity, packs: usize) -> impl Iterator<Item = (RiteId, usize)> {
    set.of_rarity(rarity).map(RiteId).map(move |id| (id, packs.min(set[id].copies as usize)))
}

fn shortfall(set: &Set, rarity: Rarity, packs: usize) -> usize {
    (packs * rarity.slots())
        .saturating_sub(usable(set, rarity, packs).map(|(_, copies)| copies).sum())
}

/// Draws the cards that the packs need, each usable copy as likely, in the set's order.
fn draw_copies(set: &Set, rarity: Rarity, packs: usize, stream: &mut Stream) -> Vec<RiteId> {
    let mut total = 0;
    let ends: Vec<(RiteId, usize)> = usable(set, rarity, packs)
        .map(|(id, copies)| {
            total += copies;
            (id, total)
        })
        .collect();
    // The start of a shuffle of all the copies, without laying out what may be millions.
    let mut moved: HashMap<usize, usize> = HashMap::new();
    let draw = |at: usize| {
        let from = at + stream.below(total - at);
        let displaced = moved.get(&at).copied().unwrap_or(at);
        let copy = moved.insert(from, displaced).unwrap_or(from);
        ends.get(ends.partition_point(|(_, end)| *end <= copy)).map(|(id, _)| *id)
    };
    let mut cards: Vec<RiteId> = (0..packs * rarity.slots()).filter_map(draw).collect();
    cards.sort_unstable();
    cards
}

/// Dealing sorted cards round the packs cannot put two copies in one, however tight the box.
/// Swaps that keep it so then take the pattern out.
fn spread(cards: &[RiteId], packs: &mut [Vec<RiteId>], stream: &mut Stream) {
    let (count, first) = (packs.len(), packs.first().map_or(0, Vec::len));
    for round in cards.chunks(count.max(1)) {
        packs.iter_mut().zip(round).for_each(|(pack, card)| pack.push(*card));
    }
    for _ in 0..cards.len() * MIXING {
        let (a, b) = (stream.below(cards.len()), stream.below(cards.len()));
        let Ok([one, other]) = packs.get_disjoint_mut([a % count, b % count]) else { continue };
        let (at, other_at) = (first + a / count, first + b / count);
        let new_to =
            |pack: &[RiteId], card: Option<&RiteId>| card.is_some_and(|card| !pack.contains(card));
        if new_to(other, one.get(at))
            && new_to(one, other.get(other_at))
            && let (Some(a), Some(b)) = (one.get_mut(at), other.get_mut(other_at))
        {
            std::mem::swap(a, b);
        }
    }
    stream.shuffle(packs);
}
