//! Everything in a campaign that has a text, and finding it by its words.

use super::{Campaign, Holder, Moment, Name, TownKind};
use crate::base::names::words_of;
use serde::Serialize;
use std::collections::HashMap;

/// Passed over when a search finds nothing with them, so that "who has my voice?" is a search.
const SMALL_WORDS: &str = "a about an are did does got has have held her his holds is me my of \
    our the their to was what where which who whose with";

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum TextKind {
    Player,
    Card,
    Crisis,
    Place,
    Person,
    Pact,
    Rule,
    Prep,
    Note,
    Scene,
    Bargain,
    Ending,
}

#[derive(Clone)]
pub struct Passage<'a> {
    pub kind: TextKind,
    /// Its own number or, for what is only in the story, that of its line.
    pub id: u32,
    pub text: &'a str,
    /// Its description, or how it is altered.
    pub more: &'a str,
    pub secret: &'a str,
    /// The players whom it is about.
    names: Vec<&'a Name>,
}

impl<'a> Passage<'a> {
    fn new(kind: TextKind, id: impl Into<u32>, text: &'a str) -> Self {
        Self { kind, id: id.into(), text, more: "", secret: "", names: Vec::new() }
    }

    fn and(self, more: &'a str) -> Self {
        Self { more, ..self }
    }

    fn hiding(self, secret: &'a str) -> Self {
        Self { secret, ..self }
    }

    pub fn words(&self) -> Vec<String> {
        [self.text, self.more, self.secret].into_iter().flat_map(words_of).collect()
    }

    fn about(mut self, names: impl IntoIterator<Item = &'a Name>) -> Self {
        self.names.extend(names);
        self
    }

    /// Each of `wanted` is in its text or is a player whom it is about, and not all are players.
    fn has(&self, wanted: &[&String], fits: fn(&str, &str) -> bool) -> bool {
        let words = self.words();
        let in_text = |wanted: &&String| words.iter().any(|word| fits(word, wanted));
        let is_named = |wanted: &&String| {
            let mut names = self.names.iter().flat_map(|name| words_of(name.as_str()));
            names.any(|name| name.starts_with(wanted.strip_suffix('s').unwrap_or(wanted)))
        };
        wanted.iter().any(in_text) && wanted.iter().all(|word| in_text(word) || is_named(word))
    }
}

impl Campaign {
    pub fn texts(&self) -> Vec<Passage<'_>> {
        let mut all = Vec::new();
        for (id, player) in &self.players {
            all.push(Passage::new(TextKind::Player, *id, player.name.as_str()));
        }
        for (id, card) in &self.cards {
            let names = [&card.origin, &card.holder].into_iter().filter_map(Holder::name);
            all.push(
                Passage::new(TextKind::Card, *id, &card.text).and(&card.alteration).about(names),
            );
        }
        for (id, crisis) in &self.crises {
            all.push(Passage::new(TextKind::Crisis, *id, &crisis.name).hiding(&crisis.secret));
        }
        for (id, entry) in &self.town {
            let kind =
                if entry.kind == TownKind::Place { TextKind::Place } else { TextKind::Person };
            all.push(Passage::new(kind, *id, &entry.name).and(&entry.about).hiding(&entry.secret));
        }
        for (id, pact) in &self.pacts {
            let names = pact.between.iter().filter_map(Holder::name);
            all.push(Passage::new(TextKind::Pact, *id, &pact.text).about(names));
        }
        for (id, rule) in &self.game_rules {
            all.push(Passage::new(TextKind::Rule, *id, &rule.text).about([&rule.by]));
        }
        for (id, draft) in &self.prepared {
            let passage = Passage::new(TextKind::Prep, *id, &draft.text).hiding(&draft.secret);
            all.push(passage.about(&draft.player));
        }
        all.extend(self.texts_of_the_story());
        all
    }

    fn texts_of_the_story(&self) -> Vec<Passage<'_>> {
        let note_ids: HashMap<_, _> =
            self.notes().iter().map(|note| (note.entry, note.id)).collect();
        let mut all = Vec::new();
        for (id, entry) in &self.story {
            match &entry.moment {
                Moment::Note { text, .. } => {
                    all.extend(note_ids.get(id).map(|id| Passage::new(TextKind::Note, *id, text)));
                }
                Moment::Scene { players, why, .. } => {
                    all.push(Passage::new(TextKind::Scene, *id, why).about(players));
                }
                Moment::Bargained { player, bind, promise } => {
                    let terms = [bind, promise].into_iter().flatten();
                    all.extend(
                        terms
                            .map(|term| Passage::new(TextKind::Bargain, *id, term).about([player])),
                    );
                }
                Moment::TownHeld { why } => all.push(Passage::new(TextKind::Ending, *id, why)),
                _ => {}
            }
        }
        all
    }

    /// What has every word of `typed`, by the strictest reading that finds anything.
    pub fn search(&self, typed: &str) -> Vec<Passage<'_>> {
        let words = words_of(typed);
        let every: Vec<&String> = words.iter().collect();
        let mut main = every.clone();
        main.retain(|word| SMALL_WORDS.split(' ').all(|small| small != *word));
        let starts: fn(&str, &str) -> bool = |word, wanted| word.starts_with(wanted);
        let contains: fn(&str, &str) -> bool = |word, wanted| word.contains(wanted);
        let texts = self.texts();
        for (wanted, fits) in [(&every, starts), (&main, starts), (&main, contains)] {
            let found: Vec<_> =
                texts.iter().filter(|text| text.has(wanted, fits)).cloned().collect();
            if !found.is_empty() {
                return found;
            }
        }
        // Signs and pictures have no words.
        let typed = typed.trim();
        texts.into_iter().filter(|text| !typed.is_empty() && text.text.contains(typed)).collect()
    }
}
