//! The red and white cards, and how they change hands.

use super::{Campaign, Cause, Event, Holder, Name, Play, Series};
use crate::base::{Next, Remedy, Result, is_default, limits, next_number, text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

number!(CardId);

/// Some cards, none of them twice.
pub type Cards = BTreeSet<CardId>;

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Colour {
    White,
    Red,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub colour: Colour,
    pub holder: Holder,
    pub origin: Holder,
    /// One of the whites with which its origin entered play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub original: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub altered: bool,
    /// How it is altered, if the GM has said.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alteration: String,
    /// The Others have shown it, in a scene or a bid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub played: bool,
    #[serde(default)]
    pub text: String,
}

/// A card as an event has it: what somebody at the table needs to find the square.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Square {
    pub id: CardId,
    pub colour: Colour,
    pub text: String,
    pub origin: Holder,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    pub white: u32,
    pub red: u32,
}

/// Why cards changed hands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Passing {
    Gift,
    Correction,
    Claim,
    Bargain,
    Game,
    Retirement,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::White, Self::Red];
}

/// "1-3, 7".
pub fn numbers(ids: impl IntoIterator<Item = CardId>) -> String {
    let ids: Vec<u32> = ids.into_iter().map(u32::from).collect();
    let runs = ids.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => text::join(run, ""),
    });
    text::join(runs, ", ")
}

impl Card {
    /// The player whom this card keeps human: its first owner, while they hold it.
    pub(super) fn keeps_human(&self) -> Option<&Name> {
        self.holder.name().filter(|_| self.original && self.holder == self.origin)
    }
}

impl Count {
    pub fn of(self, colour: Colour) -> u32 {
        match colour {
            Colour::White => self.white,
            Colour::Red => self.red,
        }
    }

    pub fn total(self) -> u32 {
        self.white.saturating_add(self.red)
    }

    /// A white card is one die, a red card three.
    pub fn dice(self) -> u32 {
        self.white + 3 * self.red
    }
}

impl FromIterator<Colour> for Count {
    fn from_iter<I: IntoIterator<Item = Colour>>(colours: I) -> Self {
        colours.into_iter().fold(Self::default(), |Self { white, red }, colour| match colour {
            Colour::White => Self { white: white + 1, red },
            Colour::Red => Self { white, red: red + 1 },
        })
    }
}

/// As it is typed: `2w 1r`.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.white, self.red) {
            (0, 0) => write!(f, "no cards"),
            (white, 0) => write!(f, "{white}w"),
            (0, red) => write!(f, "{red}r"),
            (white, red) => write!(f, "{white}w {red}r"),
        }
    }
}

impl Campaign {
    pub fn card(&self, id: CardId) -> Result<&Card> {
        let card = self.cards.get(&id);
        card.ok_or_else(|| error!(NotFound, "there is no card {id}", Remedy::SeeCards))
    }

    pub fn held_by(&self, holder: &Holder) -> impl Iterator<Item = (CardId, &Card)> {
        self.cards
            .iter()
            .filter(move |(_, card)| card.holder == *holder)
            .map(|(id, card)| (*id, card))
    }

    pub fn count_held(&self, holder: &Holder) -> Count {
        self.held_by(holder).map(|(_, card)| card.colour).collect()
    }

    pub fn count(&self, cards: &Cards) -> Count {
        cards.iter().filter_map(|id| self.cards.get(id)).map(|card| card.colour).collect()
    }

    pub fn squares<'a>(&self, cards: impl IntoIterator<Item = &'a CardId>) -> Vec<Square> {
        let square = |id: &CardId| {
            let Card { colour, text, origin, .. } = self.cards.get(id)?.clone();
            Some(Square { id: *id, colour, text, origin })
        };
        cards.into_iter().filter_map(square).collect()
    }

    pub(super) fn all_held_by(&self, cards: &Cards, holders: &[Holder]) -> Result<()> {
        for id in cards {
            let holder = &self.card(*id)?.holder;
            if !holders.contains(holder) {
                let wanted = text::listed(holders, "or");
                refuse!(
                    Illegal,
                    "card {id} is held by {holder}, not by {wanted}",
                    Remedy::SeeCards
                );
            }
        }
        Ok(())
    }

    fn by_holder(&self, cards: &Cards) -> Result<BTreeMap<Holder, Cards>> {
        let mut groups = BTreeMap::<Holder, Cards>::new();
        for id in cards {
            groups.entry(self.card(*id)?.holder.clone()).or_default().insert(*id);
        }
        Ok(groups)
    }
}

impl Play {
    pub fn add_cards(
        &mut self,
        holder: &Holder,
        colour: Colour,
        texts: &[String],
    ) -> Result<Cards> {
        self.still_standing()?;
        self.not_retired(holder)?;
        limits::CARDS.check(self.cards.len() + texts.len())?;
        let made = texts.iter().map(|text| self.make_card(holder, holder, colour, text));
        let made = made.collect::<Result<Cards>>()?;
        if !made.is_empty() {
            self.emit(Event::CardsAdded { holder: holder.clone(), cards: self.squares(&made) });
        }
        Ok(made)
    }

    pub(super) fn make_card(
        &mut self,
        origin: &Holder,
        holder: &Holder,
        colour: Colour,
        text: &str,
    ) -> Result<CardId> {
        limits::CARDS.check(self.cards.len() + 1)?;
        let (origin, holder, text) = (origin.clone(), holder.clone(), text::clean(text)?);
        // A card typed into the file by hand may have taken the next number.
        let id: CardId = self.number(Series::Card, self.next_card.max(next_number(&self.cards)));
        self.campaign.next_card = self.next_card.max(id.0.saturating_add(1));
        let card = Card {
            colour,
            holder,
            origin,
            original: false,
            altered: false,
            alteration: String::new(),
            played: false,
            text,
        };
        self.campaign.cards.insert(id, card);
        Ok(id)
    }

    pub fn write_card(&mut self, id: CardId, text: &str) -> Result<()> {
        self.still_standing()?;
        let (was, text) = (self.card(id)?.text.clone(), text::clean(text)?);
        if was != text {
            self.campaign.cards.entry(id).and_modify(|card| card.text = text);
            if let Some(card) = self.squares([&id]).pop() {
                self.emit(Event::CardWritten { card, was });
            }
        }
        Ok(())
    }

    /// Says how a card is altered, and so that it is. An empty text takes only the words away.
    pub fn alter_card(&mut self, id: CardId, how: &str) -> Result<()> {
        self.still_standing()?;
        let (card, how) = (self.card(id)?, text::clean(how)?);
        if card.alteration != how {
            let holder = card.holder.clone();
            self.campaign.cards.entry(id).and_modify(|card| {
                (card.altered, card.alteration) = (true, how.clone());
            });
            if let Some(card) = self.squares([&id]).pop() {
                self.emit(Event::AlterationWritten { holder, card, alteration: how });
            }
        }
        Ok(())
    }

    /// Those of `cards` that are the Others' reds are no secret from now on.
    pub(super) fn show_cards(&mut self, cards: &Cards) {
        for id in cards {
            self.campaign.cards.entry(*id).and_modify(|card| {
                card.played |= card.colour == Colour::Red && card.holder == Holder::Others;
            });
        }
    }

    pub fn give(&mut self, cards: &Cards, to: &Holder, how: Passing) -> Result<()> {
        self.still_standing()?;
        self.not_retired(to)?;
        self.outside_pot(cards)?;
        let waiting = *to != Holder::Others && !self.is_in_play(to);
        for id in cards {
            let card = self.card(*id)?;
            if card.holder == *to {
                refuse!(
                    Illegal,
                    "card {id} is already held by {to}",
                    "Name another card or holder."
                );
            }
            // It would become their original white too.
            if waiting && card.original {
                refuse!(Illegal, "{to} is not in play yet", "Seat them first.", Next::Start);
            }
        }
        self.pass_cards(cards, to, how)
    }

    pub(super) fn pass_cards(&mut self, cards: &Cards, to: &Holder, how: Passing) -> Result<()> {
        let mut altered = Cards::new();
        for (from, cards) in self.by_holder(cards)?.into_iter().filter(|(from, _)| from != to) {
            for id in &cards {
                let Some(card) = self.campaign.cards.get_mut(id) else { continue };
                card.holder = to.clone();
                if card.keeps_human().is_some() && how != Passing::Correction && !card.altered {
                    card.altered = true;
                    altered.insert(*id);
                }
            }
            self.emit(Event::CardsPassed {
                from,
                to: to.clone(),
                how,
                cards: self.squares(&cards),
            });
        }
        if !altered.is_empty() {
            self.emit(Event::CardsAltered { holder: to.clone(), cards: self.squares(&altered) });
        }
        Ok(())
    }

    pub fn remove_cards(&mut self, cards: &Cards) -> Result<()> {
        self.still_standing()?;
        self.outside_pot(cards)?;
        for (holder, cards) in self.by_holder(cards)? {
            self.emit(Event::CardsRemoved { holder, cards: self.squares(&cards) });
        }
        self.campaign.cards.retain(|id, _| !cards.contains(id));
        Ok(())
    }

    /// New magic lies with the Others until the player finds a way to get it.
    pub fn learn(&mut self, player: &Name, text: &str) -> Result<()> {
        self.free_to_play()?;
        self.at_the_table(player)?;
        self.use_red_prepared_as(text, Some(player))?;
        let id = self.make_card(&player.holder(), &Holder::Others, Colour::Red, text)?;
        if let Some(card) = self.squares([&id]).pop() {
            self.emit(Event::MagicLearned { player: player.clone(), card });
        }
        self.change_pool(&[Cause::Learning.of(1)])
    }
}
