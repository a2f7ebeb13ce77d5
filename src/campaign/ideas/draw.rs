//! Rolling on the tables and on the campaign.

use super::entry::{Entry, Part, Slot};
use super::material::{Character, Material};
use super::{Idea, Tables, phrase};
use crate::base::names::fold;
use crate::base::text::capitalised;
use crate::campaign::game::Governs;
use crate::campaign::{Name, TownId};
use crate::dice::Stream;
use std::collections::{HashMap, HashSet};

/// How many draws in a row may bring nothing new before the tables count as used up.
const PATIENCE: usize = 300;

/// About as many characters as can be written on a square by pen.
const SQUARE: usize = 70;

/// A phrase of so many characters does not turn up in somebody's own text by chance.
const DISTINCTIVE: usize = 25;

/// An entry, with the name of its table.
pub type Row<'a> = (&'a str, &'a Entry);

pub struct Draw<'a> {
    pub tables: &'a Tables,
    pub material: &'a Material,
    pub stream: Stream,
    /// What has been drawn so far, folded.
    drawn: HashSet<String>,
    /// For when the tables have nothing left that the campaign lacks.
    pub may_repeat_campaign: bool,
}

/// The choices made for one idea, so that a slot means the same throughout it.
#[derive(Default)]
struct Choices<'a> {
    character: Option<&'a Character>,
    other: Option<&'a Name>,
    filled: HashMap<Slot, String>,
    place: Option<TownId>,
}

impl<'a> Draw<'a> {
    pub fn new(tables: &'a Tables, material: &'a Material, stream: Stream) -> Self {
        Self { tables, material, stream, drawn: HashSet::new(), may_repeat_campaign: false }
    }

    pub fn rows(&self, name: &str) -> Vec<Row<'a>> {
        let tables = self.tables.under(name);
        tables
            .flat_map(|(table, entries)| entries.iter().map(move |entry| (table, entry)))
            .collect()
    }

    /// Up to `count` new ideas from a table and those under it.
    pub fn ideas(&mut self, table: &str, player: Option<&Name>, count: usize) -> Vec<Idea> {
        self.among(self.rows(table), player, count)
    }

    /// No entry comes up twice until all have had their turn.
    pub fn among(
        &mut self,
        mut rows: Vec<Row<'a>>,
        player: Option<&Name>,
        count: usize,
    ) -> Vec<Idea> {
        rows.retain(|(_, entry)| !self.is_stale(entry));
        let (mut ideas, mut misses) = (Vec::new(), 0);
        while !rows.is_empty() && misses < PATIENCE {
            let mut piles = self.piles(&rows);
            rows.retain(|(_, entry)| entry.varies());
            while let Some(row) = self.take_from(&mut piles) {
                if ideas.len() == count {
                    return ideas;
                }
                let idea = self.idea(row, player);
                misses = if idea.is_some() { 0 } else { misses + 1 };
                ideas.extend(idea);
            }
        }
        ideas
    }

    /// Whether the campaign has had this built-in entry already, with other names in it.
    fn is_stale(&self, entry: &Entry) -> bool {
        let phrases = entry.parts.iter().filter_map(|part| match part {
            Part::Words(words) if words.len() >= DISTINCTIVE => Some(fold(words)),
            _ => None,
        });
        let is_written =
            |phrase: String| self.material.written.iter().any(|text| text.contains(&phrase));
        entry.source.is_none()
            && entry.varies()
            && phrases.max_by_key(String::len).is_some_and(is_written)
    }

    /// A GM's own entries, the personal ones and the rest, shuffled, each with its share of ten
    /// draws. That way a few of the first two are not lost among hundreds.
    fn piles(&mut self, rows: &[Row<'a>]) -> Vec<(usize, Vec<Row<'a>>)> {
        let (own, built_in): (Vec<_>, Vec<_>) =
            rows.iter().partition(|(_, entry)| entry.source.is_some());
        let (personal, rest) = built_in.into_iter().partition(|(_, entry)| entry.is_personal());
        let mut piles = vec![(5, own), (2, personal), (3, rest)];
        piles.iter_mut().for_each(|(_, pile)| self.stream.shuffle(pile));
        piles
    }

    fn take_from(&mut self, piles: &mut Vec<(usize, Vec<Row<'a>>)>) -> Option<Row<'a>> {
        piles.retain(|(_, pile)| !pile.is_empty());
        let shares = piles.iter().enumerate().flat_map(|(at, (share, _))| vec![at; *share]);
        let at = *self.stream.choose(&shares.collect::<Vec<_>>())?;
        piles.get_mut(at)?.1.pop()
    }

    /// Nothing, if the campaign cannot fill the entry or the result would be a repeat.
    pub fn idea(&mut self, (table, entry): Row<'a>, player: Option<&Name>) -> Option<Idea> {
        let everybody = self.material.characters.iter();
        let mut characters: Vec<_> =
            everybody.filter(|one| player.is_none_or(|name| one.name == *name)).map(Some).collect();
        self.stream.shuffle(&mut characters);
        let (text, choices) = characters.into_iter().chain([None]).find_map(|character| {
            let other = character.and_then(|character| self.other_than(character));
            let mut choices = Choices { character, other, ..Choices::default() };
            Some((self.expand(entry, &mut choices)?, choices))
        })?;
        let is_as_written =
            entry.source.is_some() && !matches!(entry.parts.first(), Some(Part::Slot(_)));
        let text = if is_as_written { text } else { capitalised(&text) };

        let kind = table.split('.').next().unwrap_or(table);
        let (head, about) = head_and_rest(&text);
        let is_named = matches!(kind, "place" | "person" | "town");
        let is_kept = kind == "given-up"
            && player.is_some()
            && choices.character.is_some_and(|character| character.has_a_white_for(head));
        let key = fold(if is_named { head } else { &text });
        let is_too_long = kind == "red" && entry.source.is_none() && text.chars().count() > SQUARE;
        let is_written = !self.may_repeat_campaign && self.material.written.contains(&key);
        if is_kept || is_too_long || is_written || !self.drawn.insert(key) {
            return None;
        }
        Some(Idea {
            name: is_named.then(|| head.to_owned()),
            about: is_named.then(|| capitalised(about)),
            governs: (kind == "rule").then(|| governed_by(table)),
            quotes_a_card: choices.filled.keys().any(|slot| slot.is_a_card()),
            place: choices.place,
            prep: None,
            text: if kind == "given-up" { without_other_words(&text) } else { text },
        })
    }

    /// Somebody who holds a card of theirs, or else any other player.
    fn other_than(&mut self, character: &'a Character) -> Option<&'a Name> {
        let names = self.material.characters.iter().map(|one| &one.name);
        let others: Vec<&Name> = names.filter(|name| **name != character.name).collect();
        let holder = self.stream.choose(&character.pawned).map(|(holder, _)| holder);
        holder.or_else(|| self.stream.choose(&others).copied())
    }

    fn expand(&mut self, entry: &Entry, choices: &mut Choices<'a>) -> Option<String> {
        let part = |part: &Part| match part {
            Part::Words(words) => Some(words.clone()),
            Part::Table(table) => self.roll(table, choices),
            Part::Slot(slot) => {
                if !choices.filled.contains_key(slot) {
                    let phrase = self.fill(*slot, choices)?;
                    choices.filled.insert(*slot, phrase);
                }
                choices.filled.get(slot).cloned()
            }
        };
        entry.parts.iter().map(part).collect()
    }

    fn roll(&mut self, table: &str, choices: &mut Choices<'a>) -> Option<String> {
        let at = self.stream.below(self.tables.size(table));
        let entry = self.tables.under(table).flat_map(|(_, entries)| entries).nth(at)?;
        self.expand(entry, choices)
    }

    fn fill(&mut self, slot: Slot, choices: &mut Choices<'a>) -> Option<String> {
        let material = self.material;
        match slot {
            Slot::Place | Slot::AnotherPlace => {
                self.place_or_person(slot, &material.places, phrase::place, choices)
            }
            Slot::Person | Slot::AnotherPerson => {
                self.place_or_person(slot, &material.people, phrase::person, choices)
            }
            Slot::OpenCrisis => self.stream.choose(&material.crises).cloned(),
            Slot::AnotherPlayer => choices.other.map(Name::to_string),
            Slot::PawnedCard => {
                let pawned = choices.character?.pawned.iter();
                let held: Vec<_> =
                    pawned.filter(|(holder, _)| Some(holder) == choices.other).collect();
                self.stream.choose(&held).map(|(_, card)| card.clone())
            }
            _ => self.stream.choose(choices.character?.phrases(slot)).cloned(),
        }
    }

    /// One of the town's places or people that the idea has not yet named, or else a new one.
    fn place_or_person(
        &mut self,
        slot: Slot,
        known: &[(TownId, String)],
        phrase: fn(&str) -> Option<String>,
        choices: &mut Choices<'a>,
    ) -> Option<String> {
        let is_new =
            |name: &String, choices: &Choices| !choices.filled.values().any(|used| used == name);
        let unused: Vec<_> = known.iter().filter(|(_, name)| is_new(name, choices)).collect();
        if let Some((id, name)) = self.stream.choose(&unused) {
            choices.place = choices.place.or((slot == Slot::Place).then_some(*id));
            return Some(name.clone());
        }
        let rolled = self.roll(slot.stand_in()?, choices)?;
        let name = head_and_rest(&rolled).0;
        // A hidden place or person may have this name.
        let is_taken = self.material.written.contains(&fold(name));
        phrase(name).filter(|name| !is_taken && is_new(name, choices))
    }
}

/// "The Lido" and "drained in 1976", from "The Lido: drained in 1976".
fn head_and_rest(text: &str) -> (&str, &str) {
    text.split_once(": ").unwrap_or((text, ""))
}

/// "Your mother: …", from "Your mother (mum): …".
fn without_other_words(text: &str) -> String {
    let (head, rest) = head_and_rest(text);
    match head.split_once(" (") {
        Some((thing, _)) if !rest.is_empty() => format!("{thing}: {rest}"),
        _ => text.to_owned(),
    }
}

fn governed_by(table: &str) -> Vec<Governs> {
    match table {
        "rule.deal" => vec![Governs::Deal],
        "rule.win" => vec![Governs::Win],
        "rule.both" => vec![Governs::Deal, Governs::Win],
        _ => Vec::new(),
    }
}
