//! What a search found.

use crate::base::names::nearest;
use crate::base::text::{capitalised, join, listed, unless_empty};
use crate::campaign::game::RuleId;
use crate::campaign::{Card, CardId, CrisisId, Holder, PactId, Passage, PrepId, TextKind, TownId};
use crate::view::{Grid, Page, Report};
use crate::workspace::View;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Serialize)]
pub struct Found<'a> {
    found: Vec<FoundRow<'a>>,
    /// If nothing was found, the word most like what was typed.
    #[serde(skip)]
    nearest: Option<String>,
}

#[derive(Serialize)]
struct FoundRow<'a> {
    kind: TextKind,
    id: u32,
    text: &'a str,
    /// Of a card.
    holder: Option<&'a Holder>,
    /// How it stands, and whatever else is passage on it.
    about: String,
}

impl<'a> Found<'a> {
    pub fn new(view: &'a View, typed: &str) -> Self {
        let secret_notes =
            view.notes().iter().filter(|note| note.secret).map(|note| note.id.0).collect();
        let provenance = super::provenance(view);
        let row = |passage: Passage<'a>| {
            let Passage { kind, id, text, .. } = passage;
            let card = view.cards.get(&CardId(id)).filter(|_| kind == TextKind::Card);
            let secret = unless_empty(passage.secret).map(|secret| format!("Secret: {secret}"));
            let more = unless_empty(passage.more).map(str::to_owned).into_iter().chain(secret);
            let about = join(
                standing(view, kind, id, &secret_notes, &provenance).into_iter().chain(more),
                "; ",
            );
            FoundRow { kind, id, text, holder: card.map(|card| &card.holder), about }
        };
        let found: Vec<_> = view.search(typed).into_iter().map(row).collect();
        let texts = if found.is_empty() { view.texts() } else { Vec::new() };
        let words: BTreeSet<String> = texts.iter().flat_map(Passage::words).collect();
        Self { found, nearest: nearest(typed, words.iter().map(String::as_str)).map(str::to_owned) }
    }
}

/// What one would ask next about it: who has it, or whether it is still open.
fn standing(
    view: &View,
    kind: TextKind,
    id: u32,
    secret_notes: &BTreeSet<u32>,
    provenance: impl Fn(CardId, &Card) -> Option<String>,
) -> Option<String> {
    Some(match kind {
        TextKind::Card => {
            let card = view.cards.get(&CardId(id))?;
            let holds = format!("{} this {}", card.holder.does("hold"), card.colour);
            join([holds].into_iter().chain(provenance(CardId(id), card)), ", ")
        }
        TextKind::Crisis if view.crises.get(&CrisisId(id))?.resolved => "resolved".to_owned(),
        TextKind::Crisis => "open".to_owned(),
        TextKind::Pact => {
            let pact = view.pacts.get(&PactId(id))?;
            let state = if pact.settled { "settled" } else { "open" };
            let secret = if pact.secret { "secret, " } else { "" };
            format!("{secret}{state}, between {}", listed(&pact.between, "and"))
        }
        TextKind::Rule => view.game_rules.get(&RuleId(id))?.status.to_string(),
        TextKind::Prep => format!("a prepared {}", view.prepared.get(&PrepId(id))?.kind.noun()),
        TextKind::Place | TextKind::Person if view.town.get(&TownId(id))?.hidden => {
            "hidden".to_owned()
        }
        TextKind::Note if secret_notes.contains(&id) => "secret".to_owned(),
        _ => return None,
    })
}

impl Report for Found<'_> {
    fn write(&self, page: &mut Page) {
        if self.found.is_empty() {
            let slip = self.nearest.as_ref().map(|word| format!(" Did you mean \"{word}\"?"));
            return page.line(format!("Nothing has those words.{}", slip.unwrap_or_default()));
        }
        let mut grid = Grid::new(&["", ">", "~", "~"]);
        for FoundRow { kind, id, text, about, .. } in &self.found {
            // These kinds' numbers are of no use in a command.
            let is_numbered = !matches!(
                kind,
                TextKind::Player | TextKind::Scene | TextKind::Bargain | TextKind::Ending
            );
            let id = if is_numbered { id.to_string() } else { String::new() };
            grid.row([capitalised(&kind.to_string()), id, (*text).to_owned(), about.clone()]);
        }
        page.grid(grid);
    }
}
