//! What became of each character.

use super::cards::CardRow;
use super::markdown::Markdown;
use super::pacts::PactRow;
use super::prose::{came_back, card_names, finished, quoted};
use crate::base::text::{counted, first_few, listed};
use crate::campaign::{Card, CardId, Colour, Fate, Holder, Moment, Name, Player, Status};
use crate::view::{Page, Report, Tone};
use crate::workspace::View;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Epilogue<'a> {
    name: &'a str,
    month: u32,
    ended: Option<Fate>,
    /// How the town's story ends, or stands.
    opening: String,
    characters: Vec<Character<'a>>,
}

#[derive(Serialize)]
struct Character<'a> {
    name: &'a Name,
    other: bool,
    /// Cards with their own mark that they hold.
    kept: Vec<CardRow<'a>>,
    gained: Vec<CardRow<'a>>,
    lost: Vec<CardRow<'a>>,
    sought: Vec<CardRow<'a>>,
    pacts: Vec<PactRow<'a>>,
    paragraphs: Vec<String>,
}

type Held<'a> = Vec<(CardId, &'a Card)>;

impl<'a> Epilogue<'a> {
    /// For everybody in play, unless one is given.
    pub fn new(view: &'a View, only: Option<&Name>) -> Self {
        let wanted = |player: &&Player| only.map_or(player.in_play(), |name| player.name == *name);
        // With everybody on the page, whole hands would bury what was lost.
        let most_kept = if only.is_some() { usize::MAX } else { 6 };
        let players = view.players.values().filter(wanted);
        Self {
            name: &view.name,
            month: view.month,
            ended: view.fate(),
            opening: opening(view),
            characters: players.map(|player| Character::new(view, player, most_kept)).collect(),
        }
    }

    pub fn markdown(&self) -> String {
        let mut text = Markdown::default();
        text.heading(1, &self.title());
        text.paragraph(&self.opening);
        for character in &self.characters {
            text.heading(2, character.name.as_str());
            character.paragraphs.iter().for_each(|paragraph| text.paragraph(paragraph));
        }
        text.finish()
    }

    fn title(&self) -> String {
        format!("{}: epilogue", self.name)
    }
}

fn opening(view: &View) -> String {
    let why = view.story.values().rev().find_map(|entry| match &entry.moment {
        Moment::TownHeld { why } if !why.is_empty() => Some(format!(": {why}")),
        _ => None,
    });
    let (month, months) = (view.month, counted(view.month, "month"));
    let fate = finished(&match view.fate() {
        Some(Fate::Fell) => format!("In month {month}, the town fell to the Others"),
        Some(Fate::Held) => format!("After {months}, the town held{}", why.unwrap_or_default()),
        None => "The story is not over. This is how it would be told if it ended today".to_owned(),
    });
    match listed(view.open_crises().map(|(_, crisis)| quoted(&crisis.name)), "and") {
        open if open.is_empty() => fate,
        open if !view.is_over() => {
            format!("{fate} {}", finished(&format!("Still unresolved: {open}")))
        }
        open => format!("{fate} {}", finished(&format!("Nobody ever put an end to {open}"))),
    }
}

impl<'a> Character<'a> {
    fn new(view: &'a View, player: &'a Player, most_kept: usize) -> Self {
        let name = &player.name;
        let holder = name.holder();
        let (kept, gained): (Held, Held) =
            view.held_by(&holder).partition(|(_, card)| card.origin == holder);
        let (lost, sought) = (view.lost_by(name), view.sought_by(name));
        let pacts: Vec<_> = view.open_pacts().filter(|(_, pact)| pact.binds(name)).collect();

        let mut paragraphs = vec![match (player.status, player.other) {
            (Status::Retired, _) => format!("{name} left the Coven before the end."),
            (_, true) => format!("{name} became Other."),
            (_, false) if lost.is_empty() => format!("{name} stayed human, and lost nothing."),
            (_, false) => format!("{name} stayed human, at a price."),
        }];
        let mut say = |sentence: String| paragraphs.push(finished(&sentence));
        for (colour, source) in [(Colour::White, "a human life"), (Colour::Red, "the practice")] {
            let cards: Held =
                kept.iter().copied().filter(|(_, card)| card.colour == colour).collect();
            if !cards.is_empty() {
                let named = card_names(cards.iter().map(|(_, card)| *card));
                say(format!(
                    "Of {source}, {name} kept {}",
                    listed(first_few(named, most_kept), "and")
                ));
            }
        }
        for (_, card) in kept.iter().filter(|(_, card)| card.altered && !card.text.is_empty()) {
            say(came_back(card));
        }
        for (origin, cards) in grouped(&gained, |card| &card.origin) {
            say(format!("From {origin}, {name} gained {}", names(&cards)));
        }
        for (holder, cards) in grouped(&lost, |card| &card.holder) {
            say(format!("{} what {name} lost: {}", holder.does("hold"), names(&cards)));
        }
        if !sought.is_empty() {
            say(format!("{name} sought {}, and the Others never let it go", names(&sought)));
        }
        for (_, pact) in &pacts {
            let others = listed(pact.between.iter().filter(|party| **party != holder), "and");
            let secretly = if pact.secret { ", in secret," } else { "" };
            say(format!("{name} is still bound{secretly} to {others}: {}", quoted(&pact.text)));
        }
        Self {
            name,
            other: player.other,
            kept: CardRow::all(view, kept),
            gained: CardRow::all(view, gained),
            lost: CardRow::all(view, lost),
            sought: CardRow::all(view, sought),
            pacts: pacts.into_iter().map(|(id, pact)| PactRow::new(id, pact)).collect(),
            paragraphs,
        }
    }
}

fn names(cards: &Held<'_>) -> String {
    listed(card_names(cards.iter().map(|(_, card)| *card)), "and")
}

fn grouped<'a>(cards: &Held<'a>, by: fn(&Card) -> &Holder) -> BTreeMap<&'a Holder, Held<'a>> {
    let mut groups = BTreeMap::<_, Held>::new();
    cards.iter().for_each(|(id, card)| groups.entry(by(card)).or_default().push((*id, card)));
    groups
}

impl Report for Epilogue<'_> {
    fn write(&self, page: &mut Page) {
        page.toned(Tone::Title, self.title());
        page.line(&self.opening);
        for character in &self.characters {
            page.blank();
            page.toned(Tone::Title, character.name.as_str());
            character.paragraphs.iter().for_each(|paragraph| page.line(paragraph));
        }
    }
}
