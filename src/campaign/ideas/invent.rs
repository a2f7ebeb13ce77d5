//! A whole town, or a whole character.

use super::draw::{Draw, Row};
use super::entry::Part;
use super::material::Material;
use super::{Idea, IdeaSource, Tables};
use crate::base::names::fold;
use crate::base::{Result, limits};
use crate::campaign::{Campaign, Count, Move, Name, TownEntry, TownKind};

/// Of places, and of people. The last of each is hidden, for the players to come upon.
const TOWN_SIZE: usize = 7;

/// What a character's other cards are drawn from, in turn. The first of each holds a GM's own.
const WHITES: [&str; 9] = [
    "white",
    "white.self",
    "white.memory",
    "white.body",
    "white.skill",
    "white.hope",
    "white.friend",
    "white.possession",
    "white.quality",
];
const REDS: [&str; 5] = ["red", "red.ability", "red.contact", "red.spell", "red.knowledge"];

impl Campaign {
    /// Without a `seed` of its own, an invention follows from the campaign's, so that a script
    /// makes the same campaign every time.
    pub fn invent_town(&self, tables: &Tables, seed: Option<String>) -> Move {
        let key = format!("{} town {}", self.seed, seed.as_deref().unwrap_or_default());
        let entries = IdeaSource { tables, campaign: Some(self), seed: &key }.town();
        Move::InventTown { seed, entries }
    }

    pub fn invent_player(
        &self,
        tables: &Tables,
        name: Name,
        count: Count,
        seed: Option<String>,
    ) -> Move {
        let key = format!("{} {name} {}", self.seed, seed.as_deref().unwrap_or_default());
        let (whites, reds) = IdeaSource { tables, campaign: Some(self), seed: &key }.hand(count);
        Move::InventPlayer { name, seed, whites, reds }
    }

    /// A whole hand, from as much of it as is given. With nothing given, 7 cards in 25 are red.
    pub fn hand_with(&self, white: Option<u32>, red: Option<u32>) -> Result<Count> {
        let hand = u32::from(self.rules.hand.get());
        let red = red.unwrap_or(white.map_or(hand * 7 / 25, |white| hand.saturating_sub(white)));
        let white = white.unwrap_or(hand.saturating_sub(red));
        limits::CARDS.check(u64::from(white) + u64::from(red))?;
        Ok(Count { white, red })
    }
}

impl IdeaSource<'_> {
    /// Places and people, every other one with a secret.
    fn town(&self) -> Vec<TownEntry> {
        let material = self.material();
        let mut draw = self.draw(&material);
        let mut town = Vec::new();
        for kind in [TownKind::Place, TownKind::Person] {
            let mut secrets = draw.ideas(&format!("secret.{kind}"), None, TOWN_SIZE).into_iter();
            for (at, idea) in draw.ideas(&kind.to_string(), None, TOWN_SIZE).into_iter().enumerate()
            {
                let secret = secrets.next().filter(|_| at % 2 == 0);
                town.push(TownEntry {
                    kind,
                    name: idea.name.unwrap_or(idea.text),
                    about: idea.about.unwrap_or_default(),
                    secret: secret.map(|secret| secret.text).unwrap_or_default(),
                    hidden: at + 1 == TOWN_SIZE,
                });
            }
        }
        town
    }

    /// The whites and the reds. About half of them come from one household, one trade and one
    /// practice, which is what makes them a person. A hand larger than the tables ends in blanks.
    fn hand(&self, count: Count) -> (Vec<String>, Vec<String>) {
        // A new character has no past to weave in.
        let material = Material { written: self.material().written, ..Material::default() };
        let mut draw = self.draw(&material);
        let (whites, reds) = (count.white as usize, count.red as usize);
        let mut white = draw.theme("white.household", whites.div_ceil(4));
        white.extend(draw.theme("white.trade", whites / 3));
        let red = draw.theme("red.practice", reds.div_ceil(2));
        (draw.made_up_to(whites, white, &WHITES), draw.made_up_to(reds, red, &REDS))
    }
}

impl<'a> Draw<'a> {
    /// The first entries of one table under `name`, of which the campaign has used the least.
    fn theme(&mut self, name: &str, most: usize) -> Vec<String> {
        let mut themes: Vec<_> = self.tables.under(name).collect();
        self.stream.shuffle(&mut themes);
        let is_written = |parts: &[Part]| matches!(parts, [Part::Words(words)] if self.material.written.contains(&fold(words)));
        let least_used = themes.into_iter().min_by_key(|(_, entries)| {
            entries.iter().filter(|entry| is_written(&entry.parts)).count()
        });
        let Some((table, entries)) = least_used else { return Vec::new() };
        let ideas = entries.iter().filter_map(|entry| self.idea((table, entry), None));
        ideas.take(most).map(|idea| idea.text).collect()
    }

    fn made_up_to(&mut self, count: usize, mut texts: Vec<String>, tables: &[&str]) -> Vec<String> {
        for may_repeat_campaign in [false, true] {
            self.may_repeat_campaign = may_repeat_campaign;
            let mut open = tables.to_vec();
            while texts.len() < count && !open.is_empty() {
                open.retain(|table| {
                    let idea = (texts.len() < count).then(|| self.one_of(table)).flatten();
                    idea.map(|idea| texts.push(idea.text)).is_some()
                });
            }
        }
        self.may_repeat_campaign = false;
        texts.resize(count, String::new());
        texts
    }

    /// From that table alone, and none under it.
    fn one_of(&mut self, name: &str) -> Option<Idea> {
        let mut rows: Vec<Row<'a>> = self.rows(name);
        rows.retain(|(table, _)| *table == name);
        self.among(rows, None, 1).pop()
    }
}
