//! What a campaign read from a file must satisfy before the rules may trust it.

use super::{Campaign, Colour, Holder, Moment, Name, Status};
use crate::base::names::{fold, identity};
use crate::base::text::within_limit;
use crate::base::{Faults, limits};
use std::collections::{HashMap, HashSet};

impl Campaign {
    /// Also gives each mention of a player the spelling of the list of players.
    pub fn check(&mut self, faults: &mut Faults) {
        self.check_players(faults);
        self.check_cards(faults);
        self.check_danger(faults);
        self.check_texts(faults);
        self.check_town(faults);
        self.check_story(faults);
        self.check_game(faults);
    }

    fn check_players(&mut self, faults: &mut Faults) {
        faults.check("players", limits::PLAYERS.check(self.unretired().count()));
        let mut known = HashMap::new();
        for (id, player) in &self.players {
            let (place, name) = (format!("players.{id}"), &player.name);
            faults.check(&place, Name::new(name.as_str()));
            if known.insert(identity(name.as_str()), name.clone()).is_some() {
                faults.add(&place, format!("a second player is called {name}"));
            }
            if player.in_play() && !self.started() {
                faults.add(&place, format!("{name} is in play, but the month is 0"));
            }
        }
        let exact: HashSet<Name> = known.values().cloned().collect();
        self.mentions(|table, number, name| {
            if !exact.contains(name) {
                // A hand edit may leave out accents, where only one player could be meant.
                let mut alike =
                    exact.iter().filter(|known| fold(known.as_str()) == fold(name.as_str()));
                let only = alike.next().filter(|_| alike.next().is_none());
                match known.get(&identity(name.as_str())).or(only) {
                    Some(spelling) => name.clone_from(spelling),
                    None => faults.add(
                        format!("{table}.{number}"),
                        format!("there is no player called {name}"),
                    ),
                }
            }
        });
    }

    fn check_cards(&self, faults: &mut Faults) {
        faults.check("cards", limits::CARDS.check(self.cards.len()));
        let retired: HashSet<&Name> = self.with_status(Status::Retired).map(|p| &p.name).collect();
        for (id, card) in &self.cards {
            if let Some(name) = card.holder.name().filter(|name| retired.contains(name)) {
                faults.add(
                    format!("cards.{id}"),
                    format!("{name} has retired, and can hold no card"),
                );
            }
            if card.original && (card.colour == Colour::Red || card.origin == Holder::Others) {
                faults.add(format!("cards.{id}"), "only a player's white card can be original");
            }
        }
    }

    fn check_danger(&self, faults: &mut Faults) {
        faults.check("pool", limits::POOL.check(self.pool));
        faults.check("unplaced", limits::POOL.check(self.unplaced));
        let mut names = HashSet::new();
        for (id, crisis) in self.open_crises() {
            let place = format!("crises.{id}");
            faults.check(&place, limits::POOL.check(crisis.dice));
            if crisis.dice == 0 {
                faults.add(&place, "an open crisis has at least one die; or add resolved = true");
            }
            if crisis.name.trim().is_empty() || !names.insert(identity(&crisis.name)) {
                faults.add(&place, "an open crisis has a name of its own");
            }
        }
        let pending = [
            ("unplaced", self.unplaced > 0),
            ("claim", self.claim.is_some()),
            ("game", self.game.is_some()),
        ];
        for (earlier, (key, _)) in pending.iter().filter(|(_, is)| *is).enumerate() {
            if self.is_over() || !self.started() {
                faults.add(key, "nothing can be pending before the start or after the end");
            } else if earlier > 0 {
                faults.add(key, "only one of unplaced sixes, a claim and The Game can be pending");
            }
        }
        if self.fallen && self.held {
            faults.add("held", "the town cannot both have held and have fallen");
        }
        if self.claim.as_ref().is_some_and(|claim| claim.from.is_empty()) {
            faults.add("claim", "a claim is on at least one player");
        }
    }

    fn check_texts(&self, faults: &mut Faults) {
        let mut check = |table: &str, number: u32, text: &str| {
            if let Err(error) = within_limit(text) {
                faults.add(format!("{table}.{number}"), error.message);
            }
        };
        check("name", 0, &self.name);
        for (id, card) in &self.cards {
            check("cards", id.0, &card.text);
            check("cards", id.0, &card.alteration);
        }
        for (id, entry) in &self.town {
            [&entry.name, &entry.about, &entry.secret]
                .iter()
                .for_each(|text| check("town", id.0, text));
        }
        for (id, draft) in &self.prepared {
            check("prepared", id.0, &draft.text);
            check("prepared", id.0, &draft.secret);
        }
        self.pacts.iter().for_each(|(id, pact)| check("pacts", id.0, &pact.text));
        self.game_rules.iter().for_each(|(id, rule)| check("game_rules", id.0, &rule.text));
        for (id, crisis) in &self.crises {
            check("crises", id.0, &crisis.name);
            check("crises", id.0, &crisis.secret);
            check("crises", id.0, &crisis.was_at);
        }
        for (id, entry) in &self.story {
            match &entry.moment {
                Moment::Note { text, .. }
                | Moment::Scene { why: text, .. }
                | Moment::TownHeld { why: text } => check("story", id.0, text),
                Moment::Bargained { bind, promise, .. } => {
                    bind.iter().chain(promise).for_each(|text| check("story", id.0, text));
                }
                _ => {}
            }
        }
    }

    fn check_town(&self, faults: &mut Faults) {
        faults.check("town", limits::TOWN.check(self.town.len()));
        faults.check("prepared", limits::PREPARED.check(self.prepared.len()));
        let mut names = HashSet::new();
        for (id, entry) in &self.town {
            if entry.name.trim().is_empty() || !names.insert(identity(&entry.name)) {
                faults.add(format!("town.{id}"), "a place or a person has a name of its own");
            }
        }
        let crises = self.crises.iter().map(|(id, crisis)| ("crises", id.0, crisis.at));
        let drafts = self.prepared.iter().map(|(id, draft)| ("prepared", id.0, draft.at));
        for (table, id, at) in crises.chain(drafts) {
            faults.check(format!("{table}.{id}"), at.map_or(Ok(()), |at| self.must_be_a_place(at)));
        }
    }

    fn check_story(&self, faults: &mut Faults) {
        let mut notes = HashSet::new();
        for (id, entry) in &self.story {
            if let Moment::Note { note: Some(note), .. } = entry.moment
                && !notes.insert(note)
            {
                faults.add(format!("story.{id}"), format!("a second note has number {note}"));
            }
            let missing = match &entry.moment {
                Moment::CrisisOpened { crisis }
                | Moment::CrisisGrew { crisis }
                | Moment::CrisisHeld { crisis, .. }
                | Moment::CrisisResolved { crisis, .. }
                    if !self.crises.contains_key(crisis) =>
                {
                    format!("crisis {crisis}")
                }
                Moment::PactMade { pact } | Moment::PactSettled { pact }
                    if !self.pacts.contains_key(pact) =>
                {
                    format!("pact {pact}")
                }
                Moment::RuleVoted { rule, .. } if !self.game_rules.contains_key(rule) => {
                    format!("rule {rule}")
                }
                _ => continue,
            };
            faults
                .add(format!("story.{id}"), format!("there is no {missing}; delete this line too"));
        }
    }
}
