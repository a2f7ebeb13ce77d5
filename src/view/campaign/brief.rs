//! What the GM needs before an evening.

use super::cards::CardRow;
use super::crises::CrisisRow;
use super::game::{RuleRow, governing};
use super::pacts::PactRow;
use super::recap::Chapter;
use super::town::Drawer;
use crate::base::text::{counted, listed, unless_empty};
use crate::campaign::{Fate, Holder, Pending};
use crate::view::{Narrated, Page, Report, Tone, percent};
use crate::workspace::View;
use serde::Serialize;

#[derive(Serialize)]
pub struct Brief<'a> {
    name: &'a str,
    month: u32,
    ended: Option<Fate>,
    pool: u32,
    next_roll_risk: Option<f64>,
    pending: Option<Pending>,
    /// Last month, and this one so far.
    months: Vec<Chapter>,
    crises: Vec<CrisisRow<'a>>,
    /// Among the players.
    pacts: Vec<PactRow<'a>>,
    /// Pacts with the Others.
    favours: Vec<PactRow<'a>>,
    rules: Vec<RuleRow<'a>>,
    sought: Vec<CardRow<'a>>,
    secrets: Vec<String>,
    #[serde(flatten)]
    drawer: Drawer<'a>,
    #[serde(skip)]
    view: &'a View,
}

impl<'a> Brief<'a> {
    pub fn new(view: &'a View) -> Self {
        let pacts = view.open_pacts().map(|(id, pact)| PactRow::new(id, pact));
        let (favours, pacts) = pacts.partition(|pact| pact.between.contains(&Holder::Others));
        let sought = view.unretired().flat_map(|player| view.sought_by(&player.name));
        Self {
            name: &view.name,
            month: view.month,
            ended: view.fate(),
            pool: view.pool,
            next_roll_risk: view.next_roll_risk(),
            pending: view.pending(),
            months: Chapter::all(view, |month| month.saturating_add(1) >= view.month),
            crises: view
                .open_crises()
                .map(|(id, crisis)| CrisisRow::new(view, id, crisis))
                .collect(),
            pacts,
            favours,
            rules: view.standing_rules().map(RuleRow::new).collect(),
            sought: CardRow::all(view, sought),
            secrets: secrets(view),
            drawer: Drawer::new(view),
            view,
        }
    }

    fn standing(&self) -> String {
        let view = self.view;
        let (dice, whites) = (view.crisis_dice(), view.human_whites());
        let (dice, whites) = (counted(dice, "crisis die"), counted(whites, "human white"));
        match (self.ended, self.next_roll_risk) {
            (Some(fate), _) => format!("The town {fate} in month {}.", self.month),
            (None, None) => "Play has not started.".to_owned(),
            (None, Some(risk)) => format!(
                "It is month {}: {dice} against {whites}, and {} in the pool. The chance \
                 that the next roll topples the town is {}.",
                self.month,
                counted(self.pool, "die"),
                percent(risk)
            ),
        }
    }
}

/// Those of open crises are shown with them.
fn secrets(view: &View) -> Vec<String> {
    let notes = view.notes().into_iter().filter(|note| note.secret).map(|note| note.text);
    let town = view.town.values().filter_map(|entry| {
        let name = &entry.name;
        match (entry.hidden, unless_empty(&entry.secret)) {
            (true, Some(secret)) => Some(format!("{name} (hidden): {secret}")),
            (true, None) => Some(format!("{name} is still hidden")),
            (false, secret) => secret.map(|secret| format!("{name}: {secret}")),
        }
    });
    notes.chain(town).collect()
}

/// Nothing, if there are no `lines`.
fn section(page: &mut Page, title: &str, lines: impl Iterator<Item = (String, String)>) {
    for (at, (number, line)) in lines.enumerate() {
        if at == 0 {
            page.blank();
            page.toned(Tone::Title, title);
        }
        page.labelled(Tone::Plain, &format!("{number:>3}  "), line);
    }
}

impl Report for Brief<'_> {
    fn write(&self, page: &mut Page) {
        page.toned(Tone::Title, self.name);
        page.line(self.standing());
        self.months.iter().for_each(|chapter| chapter.write(page));

        let crisis = |crisis: &CrisisRow<'_>| {
            let at = crisis.at.map(|place| format!(", at {place}")).unwrap_or_default();
            let secret = crisis.secret.map(|text| format!("\nSecret: {text}")).unwrap_or_default();
            let dice = counted(crisis.dice, "die");
            (crisis.id.to_string(), format!("{} ({dice}{at}){secret}", crisis.name))
        };
        section(page, "Open crises", self.crises.iter().map(crisis));
        let pact = |pact: &PactRow<'_>| {
            let players = listed(pact.between.iter().filter_map(Holder::name), "and");
            let secret = if pact.secret { " (secret)" } else { "" };
            (pact.id.to_string(), format!("{players}{secret}: {}", pact.text))
        };
        section(page, "Open pacts", self.pacts.iter().map(pact));
        section(page, "Favours owed to the Others", self.favours.iter().map(pact));
        let rule = |rule: &RuleRow<'_>| {
            (rule.id.to_string(), format!("{}{}", rule.text, governing(rule.governs)))
        };
        section(page, "Standing rules", self.rules.iter().map(rule));
        let sought = |card: &CardRow<'_>| {
            (
                card.id.to_string(),
                format!("{}: {}", card.origin, unless_empty(card.text).unwrap_or("a red card")),
            )
        };
        section(page, "Magic sought", self.sought.iter().map(sought));
        section(
            page,
            "Secrets",
            self.secrets.iter().map(|secret| ("-".to_owned(), secret.clone())),
        );

        if self.view.is_the_gms() && self.ended.is_none() {
            page.blank();
            page.toned(Tone::Title, "The drawer");
            self.drawer.write(page);
            page.blank();
            self.view.outlook(page);
        }
    }
}
