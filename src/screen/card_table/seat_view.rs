//! A turn as its seat sees it: what it can choose on the left, and on the right the Cauldron or
//! the open ritual, over whatever the cursor is on.

use super::cards::{self, Row, face, label, offer};
use super::pile::Pile;
use super::turn::{Entry, Turn, takes_ticks};
use crate::base::text::{capitalised, counted, join, shortened, unless_empty};
use crate::card_game::bots::ready_made::ReadyMade;
use crate::card_game::{Card, Effect, IngredientId, Move, Offer, RiteId, Seat, Sight, Table};
use crate::screen::look;
use crate::view::{Page, Tone};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

/// What is left for a name in a ready-made ritual's row, at 80 columns.
const SHORT_NAME: usize = 19;

pub struct SeatView<'a> {
    table: &'a Table<'a>,
    sight: Sight<'a>,
    turn: &'a Turn,
}

impl<'a> SeatView<'a> {
    pub fn new(table: &'a Table<'a>, turn: &'a Turn) -> Self {
        Self { table, sight: table.sight(turn.seat), turn }
    }

    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let [left, right] = area.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        self.draw_entries(frame, left);

        let width = right.width.saturating_sub(4);
        let [plain, with_flavour] = [false, true].map(|it| look::lines(&self.detail(it), width));
        let wanted = look::cells(plain.len() + 2);
        // The pile above gives way to the card under the cursor, but for a row and a count of the rest.
        let room = right.height.saturating_sub(wanted).clamp(4, right.height.max(6) / 2 + 1);
        let Pile { title, beside, lines } = Pile::of(&self.sight, self.turn.on, width, room - 2);
        let [above, below] = split(right, look::cells(lines.len() + 2));
        let inner = look::panel(frame, above, &title, &beside);
        look::show(frame, inner, lines);

        let lines =
            if with_flavour.len() + 2 <= below.height.into() { with_flavour } else { plain };
        let is_cut = lines.len() + 2 > below.height.into();
        let inner = look::panel(frame, below, "", if is_cut { "C shows it whole" } else { "" });
        look::show(frame, inner, look::at_most(lines, inner.height));
    }

    fn draw_entries(&self, frame: &mut Frame<'_>, mut area: Rect) {
        let (sight, name) = (&self.sight, self.sight.board.name(self.turn.seat));
        let rows = |is_ready_made: bool| -> Vec<Row> {
            let entries = self.turn.entries.iter().enumerate();
            let entries = entries.filter(|(_, entry)| entry.is_ready_made() == is_ready_made);
            entries
                .map(|(at, entry)| Row {
                    is_current: at == self.turn.at,
                    is_new: self.turn.is_new(at),
                    ..self.row(entry)
                })
                .collect()
        };
        let mut list = |area: Rect, title: &str, beside: &str, rows: &[Row]| {
            let inner = look::panel(frame, area, title, beside);
            look::show(frame, inner, cards::window(rows, inner.width, inner.height));
        };
        let (ready_made, rest) = (rows(true), rows(false));
        if !ready_made.is_empty() {
            let [above, below] = split(area, 5);
            list(above, "Ready-made", "points", &ready_made);
            area = below;
        }
        let legend = if rest.iter().any(|row| row.is_new) { "+ new · " } else { "" };
        let deck = format!("{legend}deck {}", sight.deck_size);
        match (self.turn.entries.last(), sight.choice()) {
            (_, Some(choice)) => {
                let [above, below] = split(area, look::cells(rest.len() + 2));
                let has_room = below.height >= 4 && !sight.hand.is_empty();
                let title = match choice.most {
                    0 => "You see".to_owned(),
                    _ => format!("Choose {}", choice.how_many()),
                };
                list(if has_room { above } else { area }, &title, "", &rest);
                if has_room {
                    list(below, &format!("Hand of {name}"), &deck, &self.only_shown(sight.hand));
                }
            }
            (Some(Entry::Pick(_)), _) => list(area, "The pack", "points", &rest),
            (Some(Entry::Target(..)), _) => list(area, "Who loses points?", "", &rest),
            (Some(Entry::Discard(_)), _) => list(
                area,
                &format!("Discard {}", counted(sight.must_discard(), "card")),
                &deck,
                &rest,
            ),
            _ => list(area, &format!("Hand of {name}"), &deck, &rest),
        }
    }

    fn only_shown(&self, rites: &[RiteId]) -> Vec<Row> {
        let mut rites = rites.to_vec();
        rites.sort_unstable();
        rites.into_iter().map(|id| Row::rite(self.sight.set, id)).collect()
    }

    fn row(&self, entry: &Entry) -> Row {
        let (sight, set) = (&self.sight, self.sight.set);
        let named = |figure: String| Row { name: label(entry, sight), figure, ..Row::default() };
        let opponent = |seat: Seat| named(counted(sight.board.points[seat], "point"));
        match entry {
            Entry::Pick(id) | Entry::Discard(id) => Row::rite(set, *id),
            Entry::Place(id) => {
                let is_dimmed = sight.usable().all(|on| sight.why_not(on, *id).is_some());
                Row { is_dimmed, ..Row::rite(set, *id) }
            }
            Entry::Ritual(ritual) => {
                let (on, rites) = (&set[ritual.on].name, set.names(&ritual.rites));
                let is_twin = |other: &Entry| matches!(other, Entry::Ritual(it) if it.rites == ritual.rites && it.on != ritual.on);
                let all = rites.join(" + ");
                // The mark in the Cauldron shows the Ingredient, unless nothing else tells two apart.
                let shorter = match rites.as_slice() {
                    [only] if self.turn.entries.iter().any(is_twin) => {
                        vec![format!("{} on {on}", shortened(only, SHORT_NAME - 6))]
                    }
                    _ if self.turn.entries.iter().any(is_twin) => {
                        vec![format!("{} on {on}", counted(rites.len(), "Rite"))]
                    }
                    [first, more @ ..] if !more.is_empty() => {
                        let named =
                            self.distinguishing_rite(ritual).map_or(first, |id| &set[id].name);
                        let short = shortened(named, SHORT_NAME);
                        // A name that comes first is taken for the first to be placed.
                        let in_brief = match named == first {
                            true => format!("{short} + {} more", more.len()),
                            false => format!("{} with {short}", counted(rites.len(), "Rite")),
                        };
                        vec![all.clone(), in_brief]
                    }
                    _ => vec![all.clone()],
                };
                let wordings = if rites.is_empty() {
                    Vec::new()
                } else {
                    [vec![format!("{all} on {on}")], shorter].concat()
                };
                let taken = Some(ritual.opponent_loses).filter(|taken| *taken > 0);
                let taken = taken.map(|taken| format!(" −{taken}")).unwrap_or_default();
                Row { wordings, ..named(format!("{:>2}{taken}", ritual.points)) }
            }
            Entry::EndTurn => named(String::new()),
            Entry::Target(_, seat) => opponent(*seat),
            Entry::Option(place) => {
                let row = match offer(sight, *place) {
                    Some(Offer::Rite(id)) => Row::rite(set, id),
                    Some(Offer::Ingredient(_, id)) => Row::ingredient(set, id),
                    Some(Offer::Player(seat)) => opponent(seat),
                    _ => named(String::new()),
                };
                let tick = if self.turn.ticked.contains(place) { "[x] " } else { "[ ] " };
                Row { tick: if takes_ticks(sight) { tick } else { "" }, ..row }
            }
        }
    }

    /// Its first, unless another ready-made ritual would then read just the same.
    fn distinguishing_rite(&self, ritual: &ReadyMade) -> Option<RiteId> {
        let look = |it: &ReadyMade| (it.rites.first().copied(), it.rites.len());
        let others = self.turn.entries.iter().filter_map(|entry| match entry {
            Entry::Ritual(other) if other != ritual => Some(other),
            _ => None,
        });
        let tells_apart = |id: &RiteId| {
            others.clone().all(|it| match look(it) == look(ritual) {
                true => !it.rites.contains(id),
                false => it.rites.first() != Some(id),
            })
        };
        ritual.rites.iter().copied().find(tells_apart)
    }

    /// What the cursor is on, in full.
    fn detail(&self, with_flavour: bool) -> Page {
        let (sight, set, mut page) = (&self.sight, self.sight.set, Page::default());
        let Some(entry) = self.turn.current() else { return page };
        if let Some(choice) = sight.choice() {
            page.labelled(Tone::Notice, "", format!("{}.", choice.question(set)));
        }
        let card = match entry {
            Entry::Option(place) => {
                let asking = sight.choice().map(|choice| choice.pending.card);
                offer(sight, *place).and_then(cards::card_of).or(asking)
            }
            entry => entry.rite().map(Card::Rite),
        };
        card.into_iter().for_each(|card| face(set, card, &mut page));
        let flavour = card.filter(|_| with_flavour).map(|card| cards::flavour(set, card));
        if let Some(flavour) = flavour.and_then(unless_empty) {
            page.labelled(Tone::Faint, "", format!("“{flavour}”"));
        }
        match entry {
            Entry::Place(rite) => self.placing(*rite, &mut page),
            Entry::Ritual(ritual) => {
                let extras = Some(extras(ritual)).filter(|extras| !extras.is_empty());
                let worth = [counted(ritual.points, "point")].into_iter().chain(extras);
                let tone = if ritual.runs_out { Tone::Bad } else { Tone::Good };
                page.labelled(tone, "", join(worth, ", "));
                set.names(&ritual.rites)
                    .iter()
                    .for_each(|name| page.labelled(Tone::Plain, "+ ", name));
                let mut below = self.turn.entries.iter().skip_while(|other| *other != entry);
                if below.any(|it| matches!(it, Entry::Ritual(it) if it.points > ritual.points)) {
                    let why =
                        "Listed before ones of more points, for its effects or the cards it saves.";
                    page.labelled(Tone::Faint, "", why);
                }
            }
            Entry::EndTurn if !sight.can_place() => {
                page.labelled(Tone::Plain, "", "No Rite of the hand can be placed now.")
            }
            Entry::EndTurn if sight.open_ritual().is_none() => {
                page.labelled(Tone::Plain, "", "No ritual of this hand seems to gain anything now.")
            }
            Entry::Target(_, seat) => {
                let name = sight.board.name(*seat);
                page.labelled(Tone::Plain, "", format!("The ritual takes its points from {name}."));
            }
            _ => {}
        }
        if matches!(entry, Entry::Place(_) | Entry::Ritual(_) | Entry::EndTurn) {
            self.turn.ingredient(sight).into_iter().for_each(|on| self.ingredient(on, &mut page));
        }
        page
    }

    fn ingredient(&self, id: IngredientId, page: &mut Page) {
        let card = &self.sight.set[id];
        let text = Some(card.rules_text()).filter(|text| !text.is_empty());
        let text = text.unwrap_or_else(|| "It adds nothing.".to_owned());
        page.labelled(Tone::Faint, "", format!("{}: {text}", card.name));
    }

    fn placing(&self, rite: RiteId, page: &mut Page) {
        if let Some(objection) = self.turn.objection(&self.sight) {
            return page.labelled(Tone::Bad, "✗ ", capitalised(&objection.message));
        }
        let text = match self.points_with(rite) {
            Some(points) => format!("The ritual would be at {points}."),
            None => "It can be placed.".to_owned(),
        };
        page.labelled(Tone::Good, "✓ ", text);
    }

    /// Unless that hangs on a choice, or on cards that the seat has not seen.
    fn points_with(&self, rite: RiteId) -> Option<u32> {
        let (before, mut table) = (&self.sight, self.table.clone());
        let on = self.turn.ingredient(before)?;
        let mut effects = [Card::Rite(rite), Card::Ingredient(on)]
            .into_iter()
            .flat_map(|card| before.set.effects(card));
        if effects.any(Effect::looks_back) {
            return None;
        }
        table.play(&Move::Place { on, rite, target: None }).ok()?;
        let after = table.sight(before.seat);
        let saw_nothing =
            after.deck_size == before.deck_size && after.hand.len() < before.hand.len();
        let is_settled = table.mover() == before.seat && after.choice().is_none();
        after.open_ritual().filter(|_| saw_nothing && is_settled).map(|open| open.points)
    }
}

fn split(area: Rect, rows_above: u16) -> [Rect; 2] {
    area.layout(&Layout::vertical([Constraint::Length(rows_above), Constraint::Fill(1)]))
}

/// What a ritual does beside scoring.
fn extras(ritual: &ReadyMade) -> String {
    let extras = [
        (ritual.draws > 0).then(|| format!("draw {}", ritual.draws)),
        (ritual.opponent_loses > 0).then(|| format!("take away up to {}", ritual.opponent_loses)),
        ritual.runs_out.then(|| "run out of cards".to_owned()),
    ];
    join(extras.iter().flatten(), ", ")
}
