//! What follows the events in the reply to any move.

use super::events;
use super::game::Turn;
use crate::base::Remedy;
use crate::base::text::capitalised;
use crate::campaign::game::RuleId;
use crate::campaign::{
    Campaign, CrisisId, Event, Fate, Name, NoteId, PactId, Pending, PrepId, PrepKind, Status,
};
use crate::dice::Face;
use crate::view::{Narrated, Page, Tone};
use serde::Serialize;

#[derive(Serialize)]
struct Summary<'a> {
    month: u32,
    pool: u32,
    fallen: bool,
    ended: Option<Fate>,
    pending: Option<Pending>,
    #[serde(flatten)]
    outcome: Option<Outcome<'a>>,
    #[serde(flatten)]
    turn: Option<Turn<'a>>,
}

/// What a script most wants to know of a move: its roll, or the number of what it made.
#[derive(Serialize)]
#[serde(untagged)]
enum Outcome<'a> {
    Danger {
        dice: u32,
        sixes: Option<u32>,
        faces: Option<&'a [Face]>,
    },
    Action {
        dice: u32,
        against: u32,
        chance: f64,
        won: Option<bool>,
        tie: Option<bool>,
        total: Option<u32>,
        against_total: Option<u32>,
    },
    Rule {
        rule: RuleId,
    },
    Crisis {
        crisis: CrisisId,
    },
    Pact {
        pact: PactId,
    },
    Prep {
        prep: PrepId,
    },
    Note {
        note: NoteId,
    },
}

fn outcome(event: &Event) -> Option<Outcome<'_>> {
    Some(match event {
        Event::DangerRolled(roll) => {
            Outcome::Danger { dice: roll.dice, sixes: roll.sixes, faces: roll.faces.as_deref() }
        }
        Event::ActionRolled(attempt) => Outcome::Action {
            dice: attempt.dice,
            against: attempt.against,
            chance: attempt.chance,
            won: attempt.won,
            tie: attempt.tie,
            total: attempt.total,
            against_total: attempt.against_total,
        },
        &Event::RuleProposed { rule, .. } => Outcome::Rule { rule },
        &Event::CrisisOpened { crisis, .. } => Outcome::Crisis { crisis },
        &Event::PactMade { pact, .. } => Outcome::Pact { pact },
        &Event::PrepAdded { prep, .. } => Outcome::Prep { prep },
        &Event::NoteAdded { note, .. } => Outcome::Note { note: note? },
        _ => return None,
    })
}

/// A hand that is being made, and cannot enter play yet.
fn unfinished_hand(town: &Campaign, events: &[Event], page: &mut Page) {
    let changed = events.iter().rev().find_map(|event| match event {
        Event::PlayerAdded { player } => Some(player),
        Event::CardsAdded { holder, .. } | Event::CardsRemoved { holder, .. } => holder.name(),
        _ => None,
    });
    let is_waiting =
        |name: &&Name| town.with_status(Status::Waiting).any(|player| player.name == **name);
    let Some(name) = changed.filter(is_waiting) else { return };
    let Some(fault) = town.wrong_hand(name) else { return };
    page.toned(Tone::Notice, format!("{fault}, so cannot enter play yet."));
    let held = town.count_held(&name.holder()).total();
    page.hint(match u32::from(town.rules.hand.get()).saturating_sub(held) {
        0 => Remedy::RemoveCards,
        lacking => Remedy::FillHand { player: name.to_string(), lacking },
    });
}

impl Narrated for Campaign {
    fn narrate(events: &[Event], page: &mut Page) {
        // A roster's hundred cards are summed up by its last event.
        let is_a_big_import = events.iter().any(|event| match *event {
            Event::RosterImported { added, written, .. } => added.saturating_add(written) > 10,
            _ => false,
        });
        for event in events {
            match event {
                Event::CardWritten { .. } if is_a_big_import => {}
                Event::CardsAdded { holder, cards } if is_a_big_import => {
                    events::count_new_cards(holder, cards, page)
                }
                _ => events::narrate(event, page),
            }
        }
    }

    fn outlook_after(&self, events: &[Event], page: &mut Page) {
        // Preparing is done between evenings, when nobody is about to roll.
        if let [Event::PrepAdded { prep, .. }] = events
            && self.awaiting().is_none()
        {
            // A few letters may have named them.
            if let Some(draft) = self.prepared.get(prep) {
                draft.player.iter().for_each(|player| page.item(format!("For {player}")));
                self.place_name(draft.at).iter().for_each(|place| page.item(format!("At {place}")));
            }
            return page.next([Remedy::Prepare, Remedy::ReadBrief]);
        }
        unfinished_hand(self, events, page);
        self.outlook(page);
    }

    fn outlook(&self, page: &mut Page) {
        if let Some(what) = self.awaiting() {
            page.labelled(Tone::Notice, "Pending: ", what);
        }
        if let Some(terms) = self.terms() {
            page.labelled(Tone::Notice, "Turn:    ", capitalised(&terms));
        }
        page.next(self.likeliest_moves());
        if self.is_over() {
            page.next([Remedy::ReadEpilogue, Remedy::ReadStory]);
        }
        if self.pending() == Some(Pending::Place) {
            for (id, draft) in self.prepared_for(PrepKind::Crisis, None).into_iter().take(3) {
                page.labelled(Tone::Plain, "Ready:   ", &draft.text);
                page.hint(Remedy::UsePrepared(id.0));
            }
        }
    }

    fn summary<'a>(&'a self, events: &'a [Event]) -> impl Serialize {
        Summary {
            month: self.month,
            pool: self.pool,
            fallen: self.fallen,
            ended: self.fate(),
            pending: self.pending(),
            outcome: events.iter().find_map(outcome),
            turn: self.game.is_some().then(|| Turn::of(self)),
        }
    }
}
