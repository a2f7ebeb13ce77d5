//! The role-playing game's reports.

mod chances;
mod events;
mod game;
mod lists;
mod recap;
mod rolls;
mod secrets;
mod squares;
mod status;

pub use chances::OddsReport;
pub use game::{GameReport, hand_line};
pub use lists::{Campaigns, CardList, Crises, HouseRuleList, Pacts, PlayerSheet, Players};
pub use recap::Recap;
pub use secrets::{View, Viewer};
pub use squares::{card_grid, card_line, numbers};
pub use status::{Status, banner};

use super::{Page, Told, Tone, with_keys};
use crate::base::text::capitalised;
use crate::campaign::{Campaign, Event};
use serde_json::{Value, json};

fn next_commands(town: &Campaign) -> Vec<String> {
    let words =
        town.likeliest_moves().into_iter().map(|next| crate::command::remedy::next_words(&next));
    words.map(|words| words.command()).collect()
}

impl Told for Campaign {
    fn tell(events: &[Event], page: &mut Page) {
        // A roster's hundred cards are summed up by its last event.
        let imported =
            events.iter().any(|event| matches!(event, Event::RosterImported { written: 11.., .. }));
        let told =
            events.iter().filter(|event| !(imported && matches!(event, Event::CardWritten { .. })));
        told.for_each(|event| events::tell(event, page));
    }

    fn outlook(&self, page: &mut Page) {
        if let Some(what) = self.awaiting() {
            page.labelled(Tone::Notice, "Pending: ", what);
        }
        if let Some(terms) = self.terms() {
            page.labelled(Tone::Notice, "Turn:    ", capitalised(&terms));
        }
        for (at, command) in next_commands(self).iter().enumerate() {
            page.labelled(Tone::Command, if at == 0 { "Next:    " } else { "  or:    " }, command);
        }
    }

    fn figures(&self, events: &[Event]) -> Value {
        let figures = json!({
            "month": self.month,
            "pool": self.pool,
            "fallen": self.fallen,
            "pending": self.pending(),
        });
        let figures = events.iter().fold(figures, |figures, event| match event {
            Event::DangerRolled(roll) => with_keys(
                figures,
                json!({
                    "dice": roll.dice,
                    "sixes": roll.sixes,
                    "faces": roll.faces,
                }),
            ),
            Event::ActionRolled(a) => with_keys(
                figures,
                json!({
                    "dice": a.dice,
                    "against": a.against,
                    "chance": a.chance,
                    "won": a.won,
                    "tie": a.tie,
                    "total": a.total,
                    "against_total": a.against_total,
                }),
            ),
            Event::RuleProposed { rule, .. } => with_keys(figures, json!({ "rule": rule })),
            Event::CrisisOpened { crisis, .. } => with_keys(figures, json!({ "crisis": crisis })),
            Event::PactMade { pact, .. } => with_keys(figures, json!({ "pact": pact })),
            _ => figures,
        });
        if self.game.is_some() { with_keys(figures, game::turn_json(self)) } else { figures }
    }
}
