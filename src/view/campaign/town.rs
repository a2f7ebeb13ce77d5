//! The town's places and people, and the GM's drawer.

use crate::base::Remedy;
use crate::base::text::{counted, join, unless_empty};
use crate::campaign::{Name, PrepId, PrepKind, TownEntry, TownId, TownKind};
use crate::view::{Grid, Page, Report, Tone};
use crate::workspace::View;
use serde::Serialize;

#[derive(Serialize)]
pub struct TownReport<'a> {
    name: &'a str,
    places: Vec<PlaceRow<'a>>,
    people: Vec<TownRow<'a>>,
    #[serde(skip)]
    for_the_gm: bool,
}

#[derive(Serialize)]
struct TownRow<'a> {
    id: TownId,
    name: &'a str,
    about: &'a str,
    secret: Option<&'a str>,
    hidden: bool,
}

#[derive(Serialize)]
struct PlaceRow<'a> {
    #[serde(flatten)]
    row: TownRow<'a>,
    crisis_dice: u32,
    crises: Vec<&'a str>,
}

impl<'a> TownRow<'a> {
    fn new((id, entry): (TownId, &'a TownEntry)) -> Self {
        let TownEntry { name, about, secret, hidden, .. } = entry;
        Self { id, name, about, secret: unless_empty(secret), hidden: *hidden }
    }

    fn write(&self, page: &mut Page) {
        let hidden = if self.hidden { " (hidden)" } else { "" };
        let about = unless_empty(self.about).map(|about| format!(": {about}")).unwrap_or_default();
        page.labelled(
            Tone::Plain,
            &format!("{:>3}  ", self.id.0),
            format!("{}{hidden}{about}", self.name),
        );
        self.secret.iter().for_each(|secret| page.labelled(Tone::Faint, "     Secret: ", secret));
    }
}

impl<'a> TownReport<'a> {
    pub fn new(view: &'a View) -> Self {
        let place = |(id, entry)| {
            let there = view.open_crises().filter(|(_, crisis)| crisis.at == Some(id));
            let crises = there.map(|(_, crisis)| crisis.name.as_str()).collect();
            PlaceRow {
                row: TownRow::new((id, entry)),
                crisis_dice: view.crisis_dice_at(id),
                crises,
            }
        };
        Self {
            name: &view.name,
            places: view.town_of(TownKind::Place).map(place).collect(),
            people: view.town_of(TownKind::Person).map(TownRow::new).collect(),
            for_the_gm: view.is_the_gms(),
        }
    }
}

impl Report for TownReport<'_> {
    fn write(&self, page: &mut Page) {
        if self.places.is_empty() && self.people.is_empty() {
            page.line("The town has no places or people yet.");
            if self.for_the_gm {
                page.hint(Remedy::AddPlace);
            }
        }
        if !self.places.is_empty() {
            page.toned(Tone::Title, "Places");
        }
        for PlaceRow { row, crisis_dice, crises } in &self.places {
            row.write(page);
            if !crises.is_empty() {
                let hold =
                    format!("{}: {}", counted(*crisis_dice, "crisis die"), join(crises, "; "));
                page.labelled(Tone::Bad, "     ", hold);
            }
        }
        if !self.places.is_empty() && !self.people.is_empty() {
            page.blank();
        }
        if !self.people.is_empty() {
            page.toned(Tone::Title, "People");
        }
        self.people.iter().for_each(|person| person.write(page));
    }
}

#[derive(Serialize)]
pub struct Drawer<'a> {
    pub(super) prepared: Vec<PrepRow<'a>>,
}

#[derive(Serialize)]
pub(super) struct PrepRow<'a> {
    id: PrepId,
    kind: PrepKind,
    text: &'a str,
    #[serde(rename = "for")]
    player: Option<&'a Name>,
    at: Option<&'a str>,
    secret: Option<&'a str>,
}

impl<'a> Drawer<'a> {
    pub fn new(view: &'a View) -> Self {
        let rows = view.prepared.iter().map(|(id, draft)| PrepRow {
            id: *id,
            kind: draft.kind,
            text: &draft.text,
            player: draft.player.as_ref(),
            at: view.place_name(draft.at),
            secret: unless_empty(&draft.secret),
        });
        Self { prepared: rows.collect() }
    }
}

impl Report for Drawer<'_> {
    fn write(&self, page: &mut Page) {
        if self.prepared.is_empty() {
            page.line("Nothing is prepared.");
            return page.hint(Remedy::Prepare);
        }
        let mut grid = Grid::new(&["#>", "Kind", "Prepared~", "~"]);
        for PrepRow { id, kind, text, player, at, secret } in &self.prepared {
            let notes = [
                player.map(|player| format!("For {player}.")),
                at.map(|place| format!("At {place}.")),
                secret.map(|secret| format!("Secret: {secret}")),
            ];
            let notes = join(notes.iter().flatten(), " ");
            grid.row([id.to_string(), kind.to_string(), (*text).to_owned(), notes]);
        }
        page.grid(grid);
    }
}
