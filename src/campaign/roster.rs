//! Typing up a roster: where each row goes, so that importing twice changes nothing.

use super::{Card, CardId, Cards, Colour, Count, Event, Holder, Name, Play};
use crate::base::names::{fold, identity};
use crate::base::text::{clean, harmless};
use crate::base::{Next, Remedy, Result};
use std::collections::{HashMap, HashSet, VecDeque};

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct RosterRow {
    /// Where in its file it stands, as an error names that.
    pub place: String,
    pub player: Option<String>,
    pub id: Option<CardId>,
    pub colour: Colour,
    pub text: String,
}

/// What one holder already has in one colour.
struct Holding {
    texts: HashSet<String>,
    blanks: VecDeque<CardId>,
}

#[derive(Default)]
struct Import {
    holdings: HashMap<(Holder, Colour), Holding>,
    by_id: Cards,
    /// Every player that the file names, as [`identity`] spells them.
    named: HashSet<String>,
    added: Vec<(Holder, Cards)>,
    written: u32,
}

impl Import {
    fn only_row_for(&mut self, id: Option<CardId>) -> Result<()> {
        match id.filter(|id| !self.by_id.insert(*id)) {
            Some(id) => refuse!(
                Invalid,
                "card {id} has a second row",
                "Give each card one row, or take the id column out."
            ),
            None => Ok(()),
        }
    }
}

impl Play {
    pub fn import_roster(&mut self, rows: &[RosterRow]) -> Result<()> {
        self.still_standing()?;
        let known = |row: &RosterRow| row.id.filter(|id| self.cards.contains_key(id));
        let mut rows: Vec<(Option<CardId>, &RosterRow)> =
            rows.iter().map(|row| (known(row), row)).collect();
        // Rows with a number go first, so that no other row takes their blank card or their number.
        let unused = |row: &RosterRow| row.id.filter(|id| id.0 >= self.next_card);
        rows.sort_by_key(|(known, row)| {
            (known.is_none(), unused(row).is_none(), known.or(unused(row)))
        });
        let named =
            rows.iter().filter_map(|(_, row)| row.player.as_deref()).map(identity).collect();
        let mut import = Import { named, ..Import::default() };
        for (id, row) in &rows {
            let done = import.only_row_for(row.id).and_then(|()| match id {
                Some(id) => self.retype_card(*id, row, &mut import),
                None => self.type_card(row, &mut import),
            });
            done.map_err(|error| error.at(&row.place))?;
        }
        let (mut added, written) = (0, import.written);
        for (holder, cards) in import.added {
            added += cards.len() as u32;
            self.emit(Event::CardsAdded { holder, cards: self.squares(&cards) });
        }
        if added + written > 0 {
            self.emit(Event::RosterImported {
                added,
                written,
                skipped: rows.len() as u32 - added - written,
            });
        }
        Ok(())
    }

    fn retype_card(&mut self, id: CardId, row: &RosterRow, import: &mut Import) -> Result<()> {
        let Card { colour, holder, origin, text, .. } = self.card(id)?;
        if *colour != row.colour {
            refuse!(
                Illegal,
                "card {id} is {colour}, and stays so",
                "For another card, leave the id empty."
            );
        }
        let named =
            |name: &String| [holder, origin].iter().any(|had| fold(had.as_str()) == fold(name));
        if let Some(name) = row.player.as_ref().filter(|name| !named(name)) {
            refuse!(
                Illegal,
                "card {id} is held by {holder}, not by {name}",
                "For a new card, leave the id empty.",
                Remedy::GiveCards { to: name.clone() }
            );
        }
        // An export shows control characters as signs, which is no edit; nor is an empty cell.
        if !row.text.is_empty() && clean(&harmless(text))? != clean(&harmless(&row.text))? {
            import.written += 1;
            self.write_card(id, &row.text)?;
        }
        Ok(())
    }

    fn type_card(&mut self, row: &RosterRow, import: &mut Import) -> Result<()> {
        let Some(player) = &row.player else {
            refuse!(
                Invalid,
                "nothing says whose card this is",
                "Give the file a player column.",
                Remedy::NameOwner
            );
        };
        let (holder, colour) = (self.holder_named(player, import)?, row.colour);
        let holding = import
            .holdings
            .entry((holder.clone(), colour))
            .or_insert_with(|| self.holding(&holder, colour));
        let blank_row = row.text.is_empty();
        let there_already = if blank_row {
            self.is_in_play(&holder)
        } else {
            !holding.texts.insert(identity(&row.text))
        };
        if there_already {
            return Ok(());
        }
        if let Some(blank) = holding.blanks.pop_front() {
            import.written += u32::from(!blank_row);
            return self.write_card(blank, &row.text);
        }
        if self.is_in_play(&holder) {
            let text = &row.text;
            refuse!(
                Illegal,
                "{holder} is in play, and has no blank {colour} card left for \"{text}\"",
                "Reword one of their cards, or give them a new one.",
                Remedy::EditCard,
                Next::AddCards
            );
        }
        // A new card takes no number that the file gives to another, or importing the file again
        // would write on the wrong card.
        let past_all = import.by_id.last().map_or(0, |last| last.0.saturating_add(1));
        let free = row.id.filter(|id| id.0 >= self.next_card).map_or(past_all, |id| id.0);
        self.campaign.next_card = self.next_card.max(free);
        let id = self.make_card(&holder, &holder, colour, &row.text)?;
        match import.added.iter_mut().find(|(had, _)| *had == holder) {
            Some((_, cards)) => cards.extend([id]),
            None => import.added.push((holder, Cards::from([id]))),
        }
        Ok(())
    }

    /// By whole name, since "Dan" in a file is not "Daniel". A new name makes a new player.
    fn holder_named(&mut self, typed: &str, import: &Import) -> Result<Holder> {
        if Holder::means_others(typed) {
            return Ok(Holder::Others);
        }
        let names = || self.players.values().map(|player| &player.name);
        let (wanted, folded) = (identity(typed), fold(typed));
        let same = names().find(|name| identity(name.as_str()) == wanted);
        // "Celeste" is Céleste typed in haste, unless the file has both.
        let without_accents = |name: &&Name| {
            wanted == folded
                && fold(name.as_str()) == folded
                && !import.named.contains(&identity(name.as_str()))
        };
        if let Some(name) = same.or_else(|| names().find(without_accents)) {
            self.not_retired(&name.holder())?;
            return Ok(name.holder());
        }
        let name = Name::new(typed)?;
        self.add_player(&name, Count::default())?;
        Ok(name.holder())
    }

    /// A player's cards include those that they have lost since the squares were written.
    fn holding(&self, holder: &Holder, colour: Colour) -> Holding {
        let theirs = |card: &Card| {
            card.colour == colour && (card.holder == *holder || card.origin == *holder)
        };
        let mut cards: Vec<_> = self.cards.iter().filter(|(_, card)| theirs(card)).collect();
        cards.sort_by_key(|(_, card)| (card.holder != *holder, card.origin != *holder));
        Holding {
            texts: cards.iter().map(|(_, card)| identity(&card.text)).collect(),
            blanks: cards
                .iter()
                .filter(|(_, card)| card.text.is_empty())
                .map(|(id, _)| **id)
                .collect(),
        }
    }
}
