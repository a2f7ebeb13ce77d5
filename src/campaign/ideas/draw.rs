//! Rolling on the tables and on the campaign.

use super::cast::{Cast, Character};
use super::entry::{Entry, Part, Slot};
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
pub type Line<'a> = (&'a str, &'a Entry);

pub struct Draw<'a> {
    pub tables: &'a Tables,
    pub cast: &'a Cast,
    pub stream: Stream,
    /// What has been drawn so far, folded.
    drawn: HashSet<String>,
    /// For when the tables have nothing left that the campaign lacks.
    pub may_repeat_campaign: bool,
}

/// The choices made for one idea, so that a slot means the same throughout it.
#[derive(Default)]
struct Weave<'a> {
    character: Option<&'a Character>,
    other: Option<&'a Name>,
    filled: HashMap<Slot, String>,
    place: Option<TownId>,
}

impl<'a> Draw<'a> {
    pub fn new(tables: &'a Tables, cast: &'a Cast, stream: Stream) -> Self {
        Self { tables, cast, stream, drawn: HashSet::new(), may_repeat_campaign: false }
    }

    pub fn lines(&self, name: &str) -> Vec<Line<'a>> {
        let tables = self.tables.under(name);
        tables
            .flat_map(|(table, entries)| entries.iter().map(move |entry| (table, entry)))
            .collect()
    }

    /// Up to `count` new ideas from a table and those under it.
    pub fn ideas(&mut self, table: &str, player: Option<&Name>, count: usize) -> Vec<Idea> {
        self.among(self.lines(table), player, count)
    }

    /// No entry comes up twice until all have had their turn.
    pub fn among(
        &mut self,
        mut lines: Vec<Line<'a>>,
        player: Option<&Name>,
        count: usize,
    ) -> Vec<Idea> {
        lines.retain(|(_, entry)| !self.is_stale(entry));
        let (mut ideas, mut misses) = (Vec::new(), 0);
        while !lines.is_empty() && misses < PATIENCE {
            let mut piles = self.piles(&lines);
            lines.retain(|(_, entry)| entry.varies());
            while let Some(line) = self.take_from(&mut piles) {
                if ideas.len() == count {
                    return ideas;
                }
                let idea = self.idea(line, player);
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
            |phrase: String| self.cast.written.iter().any(|text| text.contains(&phrase));
        entry.source.is_none()
            && entry.varies()
            && phrases.max_by_key(String::len).is_some_and(is_written)
    }

    /// A GM's own entries, the personal ones and the rest, shuffled, each with its share of ten
    /// draws. That way a few of the first two are not lost among hundreds.
    fn piles(&mut self, lines: &[Line<'a>]) -> Vec<(usize, Vec<Line<'a>>)> {
        let (own, built_in): (Vec<_>, Vec<_>) =
            lines.iter().partition(|(_, entry)| entry.source.is_some());
        let (personal, rest) = built_in.into_iter().partition(|(_, entry)| entry.is_personal());
        let mut piles = vec![(5, own), (2, personal), (3, rest)];
        piles.iter_mut().for_each(|(_, pile)| self.stream.shuffle(pile));
        piles
    }

    fn take_from(&mut self, piles: &mut Vec<(usize, Vec<Line<'a>>)>) -> Option<Line<'a>> {
        piles.retain(|(_, pile)| !pile.is_empty());
        let shares = piles.iter().enumerate().flat_map(|(at, (share, _))| vec![at; *share]);
        let at = *self.stream.choose(&shares.collect::<Vec<_>>())?;
        piles.get_mut(at)?.1.pop()
    }

    /// Nothing, if the campaign cannot fill the entry or the result would be a repeat.
    pub fn idea(&mut self, (table, entry): Line<'a>, player: Option<&Name>) -> Option<Idea> {
        let everybody = self.cast.characters.iter();
        let mut characters: Vec<_> =
            everybody.filter(|one| player.is_none_or(|name| one.name == *name)).map(Some).collect();
        self.stream.shuffle(&mut characters);
        let (text, weave) = characters.into_iter().chain([None]).find_map(|character| {
            let other = character.and_then(|character| self.other_than(character));
            let mut weave = Weave { character, other, ..Weave::default() };
            Some((self.expand(entry, &mut weave)?, weave))
        })?;
        let is_as_written =
            entry.source.is_some() && !matches!(entry.parts.first(), Some(Part::Slot(_)));
        let text = if is_as_written { text } else { capitalised(&text) };

        let kind = table.split('.').next().unwrap_or(table);
        let (head, about) = head_and_rest(&text);
        let is_named = matches!(kind, "place" | "person" | "town");
        let is_kept = kind == "given-up"
            && player.is_some()
            && weave.character.is_some_and(|character| character.has_a_white_for(head));
        let key = fold(if is_named { head } else { &text });
        let is_too_long = kind == "red" && entry.source.is_none() && text.chars().count() > SQUARE;
        let is_written = !self.may_repeat_campaign && self.cast.written.contains(&key);
        if is_kept || is_too_long || is_written || !self.drawn.insert(key) {
            return None;
        }
        Some(Idea {
            name: is_named.then(|| head.to_owned()),
            about: is_named.then(|| capitalised(about)),
            governs: (kind == "rule").then(|| governed_by(table)),
            quotes_a_card: weave.filled.keys().any(|slot| slot.is_a_card()),
            place: weave.place,
            prep: None,
            text: if kind == "given-up" { without_other_words(&text) } else { text },
        })
    }

    /// Somebody who holds a card of theirs, or else any other player.
    fn other_than(&mut self, character: &'a Character) -> Option<&'a Name> {
        let names = self.cast.characters.iter().map(|one| &one.name);
        let others: Vec<&Name> = names.filter(|name| **name != character.name).collect();
        let holder = self.stream.choose(&character.pawned).map(|(holder, _)| holder);
        holder.or_else(|| self.stream.choose(&others).copied())
    }

    fn expand(&mut self, entry: &Entry, weave: &mut Weave<'a>) -> Option<String> {
        let part = |part: &Part| match part {
            Part::Words(words) => Some(words.clone()),
            Part::Table(table) => self.roll(table, weave),
            Part::Slot(slot) => {
                if !weave.filled.contains_key(slot) {
                    let phrase = self.fill(*slot, weave)?;
                    weave.filled.insert(*slot, phrase);
                }
                weave.filled.get(slot).cloned()
            }
        };
        entry.parts.iter().map(part).collect()
    }

    fn roll(&mut self, table: &str, weave: &mut Weave<'a>) -> Option<String> {
        let at = self.stream.below(self.tables.size(table));
        let entry = self.tables.under(table).flat_map(|(_, entries)| entries).nth(at)?;
        self.expand(entry, weave)
    }

    fn fill(&mut self, slot: Slot, weave: &mut Weave<'a>) -> Option<String> {
        let cast = self.cast;
        match slot {
            Slot::Place | Slot::AnotherPlace => {
                self.place_or_person(slot, &cast.places, phrase::place, weave)
            }
            Slot::Person | Slot::AnotherPerson => {
                self.place_or_person(slot, &cast.people, phrase::person, weave)
            }
            Slot::OpenCrisis => self.stream.choose(&cast.crises).cloned(),
            Slot::AnotherPlayer => weave.other.map(Name::to_string),
            Slot::PawnedCard => {
                let pawned = weave.character?.pawned.iter();
                let held: Vec<_> =
                    pawned.filter(|(holder, _)| Some(holder) == weave.other).collect();
                self.stream.choose(&held).map(|(_, card)| card.clone())
            }
            _ => self.stream.choose(weave.character?.phrases(slot)).cloned(),
        }
    }

    /// One of the town's places or people that the idea has not yet named, or else a new one.
    fn place_or_person(
        &mut self,
        slot: Slot,
        known: &[(TownId, String)],
        phrase: fn(&str) -> Option<String>,
        weave: &mut Weave<'a>,
    ) -> Option<String> {
        let is_new = |name: &String, weave: &Weave| !weave.filled.values().any(|used| used == name);
        let unused: Vec<_> = known.iter().filter(|(_, name)| is_new(name, weave)).collect();
        if let Some((id, name)) = self.stream.choose(&unused) {
            weave.place = weave.place.or((slot == Slot::Place).then_some(*id));
            return Some(name.clone());
        }
        let rolled = self.roll(slot.stand_in()?, weave)?;
        let name = head_and_rest(&rolled).0;
        // It may be a hidden one's.
        let is_taken = self.cast.written.contains(&fold(name));
        phrase(name).filter(|name| !is_taken && is_new(name, weave))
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
