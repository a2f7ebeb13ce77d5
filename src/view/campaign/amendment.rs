//! What an amendment did, and how the present differs for it.

use super::squares::{card_line, card_numbers};
use crate::base::house_rules::HouseRules;
use crate::base::text::{capitalised, counted, first_few, listed, unless_empty};
use crate::campaign::{Campaign, Card, CardId, Cards, Fate, Holder, Rules};
use crate::view::{Changed, Narrated, Page, Report, Tone};
use crate::workspace::{Amended, Departure};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Serialize)]
pub struct AmendmentReport<'a> {
    #[serde(flatten)]
    change: Changed<'a, Campaign>,
    amended: u32,
    /// Neither is known if a dry run came to a roll.
    replayed: Option<usize>,
    differences: Option<Vec<String>>,
    #[serde(skip)]
    whole: &'a Amended,
}

impl<'a> AmendmentReport<'a> {
    pub fn new(whole: &'a Amended, outlook: bool) -> Self {
        Self {
            change: Changed {
                after: &whole.after,
                events: whole.events.as_deref().unwrap_or_default(),
                outlook,
            },
            amended: whole.steps.first().map_or(0, |step| step.number),
            replayed: whole.replayed,
            differences: whole.replayed.map(|_| {
                let departures = whole.departures.iter().map(departure);
                departures.chain(differences(&whole.before, &whole.after)).collect()
            }),
            whole,
        }
    }
}

impl Report for AmendmentReport<'_> {
    fn write(&self, page: &mut Page) {
        let Amended { steps, events, replayed, after, .. } = self.whole;
        for (at, step) in steps.iter().enumerate() {
            let how = match (events, at) {
                (None, _) => "Dropped",
                (Some(_), 0) => "In place of",
                (Some(_), _) => "Also taken out,",
            };
            page.command(format!("{how} step {}: ", step.number), step.title());
        }
        let retold = Page::of(|page| Campaign::narrate(self.change.events, page));
        // A screen shows the outlook by itself. What follows must be in sight before it is confirmed.
        let is_on_a_screen = !self.change.outlook;
        let is_retold_last = is_on_a_screen && replayed.is_some() && !retold.is_empty();
        if !is_retold_last {
            page.inset("  ", usize::MAX, retold.clone());
        }
        let differences = self.differences.as_deref().unwrap_or_default();
        let replayed = match *replayed {
            None => return page.line("The later steps depend on that roll, so it stops here."),
            Some(0) => String::new(),
            Some(steps) => format!("{} played again. ", counted(steps, "later step")),
        };
        if differences.is_empty() {
            page.toned(Tone::Title, format!("{replayed}The town stands as it did."));
        } else {
            page.toned(Tone::Title, format!("{replayed}What is different now:"));
            first_few(differences, 20).iter().for_each(|difference| page.item(difference));
        }
        if is_retold_last {
            page.toned(Tone::Title, "The step as it now goes:");
            page.inset("  ", usize::MAX, retold);
        }
        if self.change.outlook {
            after.outlook(page);
        }
    }
}

fn departure(departure: &Departure) -> String {
    match departure {
        Departure::StandIns { step, cards } => {
            let (was, is) = (
                card_numbers(cards.keys().copied()),
                card_numbers(Cards::from_iter(cards.values().copied())),
            );
            format!("Step {step} uses blank {is} in place of {was}")
        }
        Departure::OtherDice { step, was: (had, faced), is: (dice, against), loses_its_scores } => {
            let scores = if *loses_its_scores { " but not its scores" } else { "" };
            format!(
                "Step {step} keeps its outcome{scores}, at {dice} against {against} (it was {had} against {faced})"
            )
        }
        Departure::RuleReworded { step } => {
            format!("Step {step} bargains over the rule's new words")
        }
        Departure::OtherHolder { step, card, was, is } => {
            format!("Step {step} now takes {} from {is}, not from {was}", card_line(card))
        }
    }
}

/// Each fact that differs, as "what: before → after".
fn differences(before: &Campaign, after: &Campaign) -> Vec<String> {
    // A crisis goes by its new name, or it would seem to be gone and another to have come.
    let (mut renamed, mut renamings) = (before.clone(), Vec::new());
    for (id, crisis) in &mut renamed.crises {
        if let Some(now) = after.crises.get(id).filter(|now| now.name != crisis.name) {
            renamings.push(format!("Crisis {id}: \"{}\" → \"{}\"", crisis.name, now.name));
            crisis.name.clone_from(&now.name);
        }
    }
    let (old, new) = (facts(&renamed), facts(after));
    let of = |facts: &[(String, String)], what: &str| {
        let fact = facts.iter().find(|(known, _)| known == what);
        fact.map_or("none".to_owned(), |(_, value)| value.clone())
    };
    let mut seen = BTreeSet::new();
    let subjects = old.iter().chain(&new).map(|(what, _)| what).filter(|what| seen.insert(*what));
    let changed = subjects.map(|what| (what, of(&old, what), of(&new, what)));
    let changed = changed.filter(|(_, from, to)| from != to);
    let lines = changed.map(|(what, from, to)| format!("{what}: {from} → {to}"));

    let lines: Vec<String> =
        renamings.into_iter().chain(lines).chain(card_differences(before, after)).collect();
    let mut but_for_rolls = after.clone();
    but_for_rolls.rolls = before.rolls;
    if lines.is_empty() && *before != but_for_rolls {
        return vec!["Only the story, or what is written on something".to_owned()];
    }
    lines
}

/// The GM has real squares to move, and finds them by their words.
fn card_differences(before: &Campaign, after: &Campaign) -> Vec<String> {
    let says =
        |card: &Card| unless_empty(&card.text).map_or("blank".to_owned(), |it| format!("\"{it}\""));
    let (mut lines, mut alike) = (Vec::new(), BTreeMap::<String, Vec<CardId>>::new());
    for id in BTreeSet::from_iter(before.cards.keys().chain(after.cards.keys())) {
        let what = match (before.cards.get(id), after.cards.get(id)) {
            (was, is) if was == is => continue,
            (Some(was), Some(is)) if was.text != is.text || was.holder != is.holder => {
                let passed = format!("{} → {}", was.holder.title(), is.holder.title());
                if was.text != is.text {
                    lines.push(format!("What card {id} says: {} → {}", says(was), says(is)));
                }
                if was.holder == is.holder {
                    continue;
                } else if !is.text.is_empty() {
                    lines.push(format!("Card {id}, {}: {passed}", says(is)));
                    continue;
                }
                format!(", blank: {passed}")
            }
            (Some(was), Some(is)) if was.alteration != is.alteration && is.altered => {
                format!(", altered: \"{}\" → \"{}\"", was.alteration, is.alteration)
            }
            (Some(_), Some(_)) => ": altered or marked otherwise".to_owned(),
            (Some(_), None) => ": no longer in play".to_owned(),
            (None, _) => ": now in play".to_owned(),
        };
        alike.entry(what).or_default().push(*id);
    }
    lines.extend(alike.into_iter().map(|(what, ids)| capitalised(&card_numbers(ids)) + &what));
    lines
}

fn facts(town: &Campaign) -> Vec<(String, String)> {
    let fate = match town.fate() {
        None => "standing",
        Some(Fate::Fell) => "fallen",
        Some(Fate::Held) => "held",
    };
    let mut facts = vec![
        ("The town".to_owned(), fate.to_owned()),
        ("Month".to_owned(), town.month.to_string()),
        ("Danger pool".to_owned(), town.pool.to_string()),
    ];
    let house_rules = Rules::ALL.iter();
    facts.extend(
        house_rules.map(|rule| (format!("House rule {}", rule.key), town.rules.value(rule.key))),
    );
    facts.extend(town.awaiting().map(|what| ("Pending".to_owned(), what)));
    facts.extend(town.crises.iter().map(|(id, crisis)| {
        let state = if crisis.resolved { "resolved".into() } else { counted(crisis.dice, "die") };
        (format!("Crisis {id}, \"{}\"", crisis.name), state)
    }));
    facts.extend(town.players.values().map(|player| {
        let held = town.count_held(&player.name.holder());
        (
            player.name.to_string(),
            format!("{held}, {}", player.condition()).trim_end_matches(", ").to_owned(),
        )
    }));
    facts.push((Holder::Others.title().to_owned(), town.count_held(&Holder::Others).to_string()));
    facts.extend(town.open_pacts().map(|(id, pact)| {
        (format!("Pact {id}"), format!("\"{}\" ({})", pact.text, listed(&pact.between, "and")))
    }));
    let rules = town.standing_rules();
    facts.extend(rules.map(|(id, rule)| (format!("Rule {id}"), format!("\"{}\"", rule.text))));
    facts
}
