//! The story so far, as prose to read aloud or Markdown to paste.

use super::squares::amount;
use crate::base::text::{capitalised, counted, harmless, join, listed};
use crate::campaign::{CardId, Count, CrisisId, Holder, Moment, PactId, Passing};
use crate::view::{Page, Report, Tone};
use crate::workspace::View;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Recap<'a> {
    name: &'a str,
    months: Vec<Chapter>,
    /// Where things stand, unless only one month is asked for.
    now: Option<String>,
}

#[derive(Serialize)]
struct Chapter {
    month: u32,
    paragraphs: Vec<String>,
}

/// Puts the story's moments into sentences.
struct Teller<'a> {
    view: &'a View,
    month: Option<u32>,
}

impl Teller<'_> {
    /// Each month with its paragraphs.
    fn chapters(&self) -> Vec<Chapter> {
        let mut moments = BTreeMap::<u32, Vec<&Moment>>::new();
        if let Some(month) = self.month {
            moments.entry(month).or_default();
        }
        for entry in self
            .view
            .story
            .values()
            .filter(|entry| self.month.is_none_or(|month| month == entry.month))
        {
            moments.entry(entry.month).or_default().push(&entry.moment);
        }
        moments
            .into_iter()
            .map(|(month, moments)| Chapter { month, paragraphs: self.paragraphs(&moments) })
            .collect()
    }

    fn paragraphs(&self, moments: &[&Moment]) -> Vec<String> {
        // What follows from a moment is told in the same breath.
        let belongs = |before: &&Moment, moment: &&Moment| match (before, moment) {
            (Moment::Joined { .. }, Moment::Joined { .. }) => true,
            (Moment::Joined { .. } | Moment::Note { .. }, _) => false,
            (
                Moment::CrisisOpened { .. } | Moment::CrisisGrew { .. },
                Moment::CrisisOpened { .. } | Moment::CrisisGrew { .. },
            ) => true,
            (_, Moment::CardsPassed { how, .. }) => {
                matches!(how, Passing::Claim | Passing::Game | Passing::Retirement)
            }
            (_, moment) => matches!(moment, Moment::BecameOther { .. }),
        };
        let paragraph = |run: &[&Moment]| {
            let joined: Vec<_> = run
                .iter()
                .filter_map(|moment| {
                    if let Moment::Joined { player } = moment { Some(player) } else { None }
                })
                .collect();
            if joined.is_empty() {
                let before = [None].into_iter().chain(run.iter().copied().map(Some));
                join(
                    run.iter().zip(before).map(|(moment, before)| self.sentence(moment, before)),
                    " ",
                )
            } else {
                format!("{} joined the Coven.", listed(joined, "and"))
            }
        };
        let told: Vec<String> = moments.chunk_by(belongs).map(paragraph).collect();
        if told.is_empty() {
            vec!["Nothing happened that the town will remember.".to_owned()]
        } else {
            told
        }
    }

    fn sentence(&self, moment: &Moment, before: Option<&Moment>) -> String {
        let crisis = |id: &CrisisId| {
            self.view.crises.get(id).map(|crisis| format!("“{}”", crisis.name)).unwrap_or_default()
        };
        let pact = |id: &PactId, verb: &str| {
            let pact = self.view.pacts.get(id);
            pact.map(|pact| format!("{} {verb}: “{}”", listed(&pact.between, "and"), pact.text))
                .unwrap_or_default()
        };
        let sentence = match moment {
            Moment::Joined { player } => format!("{player} joined the Coven"),
            Moment::Retired { player } => format!("{player} left the Coven"),
            Moment::BecameOther { player } => {
                format!("{player} had nothing human left, and became Other")
            }
            Moment::BecameHuman { player } => format!("{player} was human again, though changed"),
            Moment::CrisisOpened { crisis: id }
                if matches!(before, Some(Moment::CrisisOpened { .. })) =>
            {
                format!("And then: {}", crisis(id))
            }
            Moment::CrisisOpened { crisis: id } => {
                format!("Trouble came to the town: {}", crisis(id))
            }
            Moment::CrisisGrew { crisis: id } => format!("{} grew worse", crisis(id)),
            Moment::CrisisHeld { crisis: id, against } => {
                format!("{} stood against {}, and failed", listed(against, "and"), crisis(id))
            }
            Moment::CrisisResolved { crisis: id, by } if by.is_empty() => {
                format!("{} came to an end", crisis(id))
            }
            Moment::CrisisResolved { crisis: id, by } => {
                format!("{} put an end to {}", listed(by, "and"), crisis(id))
            }
            Moment::CardsPassed { from, to, how, cards } => match (how, self.cards(cards)) {
                (Passing::Claim, cards) => format!("the Others took {cards} from {from}"),
                (Passing::Game, cards) => format!("{from} lost {cards} to {to}"),
                (Passing::Bargain, cards) => format!("{from} bargained {cards} away to the Others"),
                (_, cards) => format!("{from} gave {cards} to {to}"),
            },
            Moment::Learned { player, card } => {
                let text = self
                    .view
                    .cards
                    .get(card)
                    .map(|card| &card.text)
                    .filter(|text| !text.is_empty());
                let magic = text.map(|text| format!(": “{text}”")).unwrap_or_default();
                format!("{player} went looking for new magic, and the Others had it{magic}")
            }
            Moment::GameWon { winner: Holder::Others } => {
                "The Game was played, and the Others took the pot".to_owned()
            }
            Moment::GameWon { winner } => format!("The Game was played, and {winner} won it"),
            Moment::PactMade { pact: id } => pact(id, "made a pact"),
            Moment::PactSettled { pact: id } => pact(id, "settled their pact"),
            Moment::Note { text, secret: true } => format!("(Secret) {text}"),
            Moment::Note { text, .. } => return text.clone(),
            Moment::TownFell {} => "And so the town fell to the Others".to_owned(),
        };
        let sentence =
            if sentence.starts_with("the Others") { capitalised(&sentence) } else { sentence };
        if sentence.trim_end_matches('”').ends_with(['.', '!', '?']) {
            sentence
        } else {
            sentence + "."
        }
    }

    /// By their texts, where the viewer may know them; otherwise by count.
    fn cards(&self, ids: &[CardId]) -> String {
        let (written, blank): (Vec<_>, Vec<_>) = ids
            .iter()
            .filter_map(|id| self.view.cards.get(id))
            .partition(|card| !card.text.is_empty());
        let gone = ids.len() - written.len() - blank.len();
        let blank: Count = blank.iter().map(|card| card.colour).collect();
        let parts = written.iter().map(|card| format!("“{}”", card.text));
        listed(
            parts
                .chain((blank.total() > 0).then(|| amount(blank)))
                .chain((gone > 0).then(|| counted(gone, "card"))),
            "and",
        )
    }

    fn ending(&self) -> Option<String> {
        let town = self.view;
        if self.month.is_some() || town.fallen {
            return None;
        }
        if !town.started() {
            return Some("The story has not begun.".to_owned());
        }
        let open =
            listed(town.open_crises().map(|(_, crisis)| format!("“{}”", crisis.name)), "and");
        let open = if open.is_empty() {
            "No crisis is open.".to_owned()
        } else {
            format!("Still unresolved: {open}.")
        };
        Some(format!(
            "It is now month {}, with {} in the danger pool. {open}",
            town.month,
            counted(town.pool, "die")
        ))
    }
}

impl<'a> Recap<'a> {
    /// Every month, or only the one given.
    pub fn new(view: &'a View, month: Option<u32>) -> Self {
        let teller = Teller { view, month };
        Self { name: &view.name, months: teller.chapters(), now: teller.ending() }
    }

    pub fn markdown(&self) -> String {
        let mut blocks = vec![format!("# {}", escaped(self.name))];
        for Chapter { month, paragraphs } in &self.months {
            blocks.push(format!("## {}", title(*month)));
            blocks.extend(paragraphs.iter().map(|paragraph| escaped(paragraph)));
        }
        blocks.extend(self.now.iter().map(|now| format!("*{}*", escaped(now))));
        blocks.join("\n\n") + "\n"
    }
}

fn title(month: u32) -> String {
    if month == 0 { "Before the first month".to_owned() } else { format!("Month {month}") }
}

/// `text` as Markdown that shows just that text.
fn escaped(text: &str) -> String {
    let line = |line: &str| {
        let line = line.trim();
        let digits = line.chars().take_while(char::is_ascii_digit).count();
        let each = line.chars().enumerate().map(|(at, c)| {
            let opens_a_block =
                (at == 0 && "-+=".contains(c)) || (at == digits && digits > 0 && ".)".contains(c));
            if opens_a_block || "\\`*_[]<>#|~&@$".contains(c) {
                format!("\\{c}")
            } else {
                c.to_string()
            }
        });
        each.collect::<String>()
    };
    join(harmless(text).lines().map(line), "  \n")
}

impl Report for Recap<'_> {
    fn write(&self, page: &mut Page) {
        page.toned(Tone::Title, self.name);
        for Chapter { month, paragraphs } in &self.months {
            page.blank();
            page.toned(Tone::Title, title(*month));
            paragraphs.iter().for_each(|paragraph| page.line(paragraph));
        }
        if let Some(ending) = &self.now {
            page.blank();
            page.line(ending);
        }
    }
}
