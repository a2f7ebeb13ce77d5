//! What a campaign offers to be woven into an idea. Hidden places and secret pacts are left out.
//! Cards are not, so an idea that quotes one says so.

use super::entry::Slot;
use super::phrase;
use crate::base::names::{fold, words_of};
use crate::campaign::{Campaign, Colour, Holder, Name, TownId, TownKind};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Material {
    pub places: Vec<(TownId, String)>,
    pub people: Vec<(TownId, String)>,
    pub crises: Vec<String>,
    pub characters: Vec<Character>,
    /// Every text in the campaign, folded, which no idea may repeat.
    pub written: HashSet<String>,
}

pub struct Character {
    pub name: Name,
    /// The ways to fill each slot that is about them.
    phrases: HashMap<Slot, Vec<String>>,
    /// Their whites in other players' hands.
    pub pawned: Vec<(Name, String)>,
    /// The words on their own whites, lost or not.
    human_words: HashSet<String>,
}

impl Material {
    pub fn of(campaign: &Campaign) -> Self {
        let known = |kind: TownKind, phrase: fn(&str) -> Option<String>| {
            let entries = campaign.town_of(kind).filter(|(_, entry)| !entry.hidden);
            entries.filter_map(|(id, entry)| Some((id, phrase(&entry.name)?))).collect()
        };
        // One that quotes another would nest without end.
        let crises = campaign.open_crises().filter(|(_, crisis)| !crisis.name.contains('“'));
        let crises = crises.filter_map(|(_, crisis)| phrase::quoted(&crisis.name));
        Self {
            places: known(TownKind::Place, phrase::place),
            people: known(TownKind::Person, phrase::person),
            crises: crises.map(|name| format!("the crisis {name}")).collect(),
            characters: campaign.unretired().map(|p| Character::of(campaign, &p.name)).collect(),
            written: campaign.texts().iter().map(|passage| fold(passage.text)).collect(),
        }
    }
}

impl Character {
    fn of(campaign: &Campaign, name: &Name) -> Self {
        let mut phrases = HashMap::<Slot, Vec<String>>::new();
        let mut add =
            |slot, phrase: Option<String>| phrases.entry(slot).or_default().extend(phrase);
        let (mut pawned, mut human_words) = (Vec::new(), HashSet::new());
        for card in campaign.cards.values().filter(|card| card.origin.is(name)) {
            let (woven, kin) = (phrase::card(name, &card.text), phrase::kin(name, &card.text));
            if card.colour == Colour::Red {
                add(Slot::RedCard, woven.filter(|_| card.holder.is(name)));
                continue;
            }
            human_words.extend(words_of(&card.text));
            match &card.holder {
                Holder::Player(holder) if holder == name => {
                    add(Slot::DearCard, woven);
                    add(Slot::Kin, kin);
                }
                Holder::Player(holder) => {
                    add(Slot::LostCard, woven.clone());
                    pawned.extend(woven.map(|woven| (holder.clone(), woven)));
                }
                Holder::Others => {
                    add(Slot::LostCard, woven.clone());
                    add(Slot::TakenCard, woven);
                    add(Slot::TakenKin, kin);
                }
            }
        }
        for (_, card) in campaign.sought_by(name) {
            add(Slot::SoughtCard, phrase::quoted(&card.text));
        }
        for (_, pact) in campaign.open_pacts().filter(|(_, pact)| !pact.secret) {
            add(Slot::OpenPact, phrase::quoted(&pact.text).filter(|_| pact.binds(name)));
        }
        add(Slot::Player, Some(name.to_string()));
        Self { name: name.clone(), phrases, pawned, human_words }
    }

    pub fn phrases(&self, slot: Slot) -> &[String] {
        self.phrases.get(&slot).map(Vec::as_slice).unwrap_or_default()
    }

    /// Whether a white card of theirs has a word of `thing`, in any form: "Dreaming" for "Dreams".
    pub fn has_a_white_for(&self, thing: &str) -> bool {
        let is_small =
            |word: &str| ["a", "and", "being", "by", "getting", "or", "your"].contains(&word);
        words_of(thing).iter().filter(|word| !is_small(word)).any(|word| {
            // "Laughter" and "Laughing" have only their stem in common.
            let stems = ["ing", "ter", "s"].iter().filter_map(|end| word.strip_suffix(end));
            let stem = stems.into_iter().find(|stem| stem.len() >= 3).unwrap_or(word);
            self.human_words.iter().any(|own| own.starts_with(stem))
        })
    }
}
