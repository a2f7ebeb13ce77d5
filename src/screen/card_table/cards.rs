//! Cards as rows of a list, and with their whole text.

use super::turn::Entry;
use crate::base::text::{capitalised, counted, join};
use crate::card_game::{Card, IngredientId, Offer, Rarity, RiteId, Set, Sight};
use crate::screen::look::{self, CHOSEN, FAINT, KEY, PLAIN};
use crate::view::{Page, Tone};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

/// The columns of "● Uncommon", and a space.
const RARITY: usize = 11;
/// From this width on, a row has room for more than a name.
pub const WIDE: u16 = 52;
const NAME: usize = 28;

fn tint(rarity: Rarity) -> Style {
    match rarity {
        Rarity::Unique => PLAIN.fg(Color::Magenta),
        Rarity::Rare => PLAIN.fg(Color::LightBlue),
        Rarity::Uncommon => PLAIN.fg(Color::Green),
        Rarity::Common => PLAIN,
    }
}

/// A line of a list.
#[derive(Default)]
pub struct Row {
    pub is_current: bool,
    pub is_new: bool,
    pub tick: &'static str,
    pub rarity: Option<Rarity>,
    pub name: String,
    /// In place of the name: the first of these that fits, or else the last.
    pub wordings: Vec<String>,
    /// Shown only where there is room.
    pub about: String,
    pub figure: String,
    pub is_dimmed: bool,
}

impl Row {
    pub fn rite(set: &Set, id: RiteId) -> Self {
        let (name, about) = (set[id].name.clone(), set[id].type_line());
        let figure = set[id].points.to_string();
        Self { rarity: Some(set[id].rarity), name, about, figure, ..Self::default() }
    }

    pub fn ingredient(set: &Set, id: IngredientId) -> Self {
        Self { rarity: Some(set[id].rarity), name: set[id].name.clone(), ..Self::default() }
    }

    pub fn line(&self, width: u16) -> Line<'static> {
        let dimmed = |style: Style| if self.is_dimmed { FAINT } else { style };
        let marks = [if self.is_current { "▸" } else { " " }, if self.is_new { "+" } else { " " }];
        let mut line = Line::from(Span::styled(marks.concat(), KEY));
        line.push_span(self.tick);
        line.extend(self.rarity.map(|of| look::column(&of.label(), RARITY, dimmed(tint(of)))));
        let figure =
            if self.figure.is_empty() { String::new() } else { format!(" {}", self.figure) };
        let room = usize::from(width).saturating_sub(line.width() + Span::raw(&figure).width());
        let has_room = width >= WIDE && !self.about.is_empty();
        let name = if has_room { (room * 2 / 3).min(NAME) } else { room };
        let style = if self.is_current { dimmed(PLAIN).patch(CHOSEN) } else { dimmed(PLAIN) };
        let fitting = self.wordings.iter().find(|text| Span::raw(*text).width() <= name);
        let text = fitting.or(self.wordings.last()).unwrap_or(&self.name);
        line.push_span(look::column(text, name, style));
        if has_room {
            line.extend([
                " ".into(),
                look::column(&self.about, room.saturating_sub(name + 1), FAINT),
            ]);
        }
        line.push_span(Span::styled(figure, dimmed(PLAIN)));
        line
    }
}

/// As many `rows` as fit, round the current one, and how many are out of sight.
pub fn window(rows: &[Row], width: u16, height: u16) -> Vec<Line<'static>> {
    let height = usize::from(height);
    let at = rows.iter().position(|row| row.is_current).unwrap_or(0);
    let is_cut = rows.len() > height && height > 1;
    let room = height - usize::from(is_cut);
    let top = (at + 1).saturating_sub(room);
    let mut lines = Vec::from_iter(rows.iter().skip(top).take(room).map(|row| row.line(width)));
    if is_cut {
        let is_at_the_end = top + room == rows.len();
        lines.insert(if is_at_the_end { 0 } else { room }, look::more(rows.len() - room));
    }
    lines
}

pub fn offer<'a>(sight: &Sight<'a>, place: usize) -> Option<Offer<'a>> {
    sight.choice()?.options.get(place).copied()
}

pub fn card_of(offer: Offer<'_>) -> Option<Card> {
    match offer {
        Offer::Rite(id) => Some(Card::Rite(id)),
        Offer::Ingredient(_, id) => Some(Card::Ingredient(id)),
        _ => None,
    }
}

/// What it goes by.
pub fn label(entry: &Entry, sight: &Sight<'_>) -> String {
    let set = sight.set;
    match entry {
        Entry::Pick(id) | Entry::Discard(id) | Entry::Place(id) => set[*id].name.clone(),
        Entry::Ritual(ritual) if ritual.rites.is_empty() => "Cast it as it is".to_owned(),
        Entry::Ritual(ritual) => {
            format!("{}: {}", set[ritual.on].name, set.names(&ritual.rites).join(" + "))
        }
        Entry::EndTurn => "End the turn".to_owned(),
        Entry::Target(_, seat) => sight.board.name(*seat).to_owned(),
        Entry::Option(place) => match (offer(sight, *place), sight.choice()) {
            (Some(Offer::Action(_, action)), Some(choice)) => {
                capitalised(&action.clause(choice.pending.card.bearer()))
            }
            (_, choice) => {
                let labels = choice.map(|choice| choice.labels(set, sight.board));
                labels.into_iter().flatten().nth(*place).unwrap_or_default()
            }
        },
    }
}

/// All that is printed on it but the flavour.
pub fn face(set: &Set, card: Card, page: &mut Page) {
    page.toned(Tone::Title, set.name_of(card));
    let (kind, text) = match card {
        Card::Rite(id) => {
            let rite = &set[id];
            ([rite.type_line(), counted(rite.points, "point")], rite.rules_text())
        }
        Card::Ingredient(id) => (["Ingredient".to_owned(), String::new()], set[id].rules_text()),
    };
    let parts = [set.rarity_of(card).label()].into_iter().chain(kind);
    page.toned(Tone::Faint, join(parts.filter(|part| !part.is_empty()), " · "));
    if !text.is_empty() {
        page.labelled(Tone::Plain, "", text);
    }
}

pub fn flavour(set: &Set, card: Card) -> &str {
    match card {
        Card::Rite(id) => &set[id].flavour,
        Card::Ingredient(id) => &set[id].flavour,
    }
}

pub fn all_in_sight(sight: &Sight<'_>) -> Page {
    let (set, board, mut page) = (sight.set, sight.board, Page::default());
    let rites = |rites: &[RiteId]| {
        let mut cards: Vec<Card> = rites.iter().copied().map(Card::Rite).collect();
        cards.sort_unstable();
        cards
    };
    let cauldron = sight.cauldron.iter().map(|waiting| Card::Ingredient(waiting.id));
    let offered = sight.choice().into_iter().flat_map(|choice| &choice.options);
    let piles = [
        ("On offer", offered.copied().filter_map(card_of).collect()),
        ("In the ritual", rites(sight.open_ritual().map_or(&[], |open| open.rites))),
        ("The Cauldron", cauldron.collect()),
        ("The pack", rites(sight.pack)),
        ("Picked", rites(sight.picks)),
        ("The hand", rites(sight.hand)),
    ];
    for (title, cards) in piles.into_iter().filter(|(_, cards)| !cards.is_empty()) {
        page.toned(Tone::Notice, title);
        for card in cards {
            page.inset("  ", usize::MAX, Page::of(|page| face(set, card, page)));
        }
        page.blank();
    }
    for seat in board.seats().filter(|_| sight.pack.is_empty()) {
        let (hand, deck) = (sight.hand_size(seat), sight.deck_size_of(seat));
        page.toned(
            Tone::Notice,
            format!("{}: {hand} in hand, {deck} in the deck", board.name(seat)),
        );
        for lasting in sight.in_play(seat) {
            let text = lasting.text(set);
            page.item(format!("In play: {}. {text}", set.name_of(lasting.card)));
        }
        for (card, text) in sight.rules_for(seat) {
            page.item(format!("Under {}. {text}", set.name_of(card)));
        }
        if !sight.discards(seat).is_empty() {
            page.item(format!("Discards: {}", set.names(sight.discards(seat)).join("; ")));
        }
    }
    page
}

#[test]
fn a_window_shows_the_current_row_and_counts_all_that_it_hides() {
    let shown = |at: usize, height: u16| -> Vec<String> {
        let row = |n: usize| Row { is_current: n == at, name: n.to_string(), ..Row::default() };
        let lines = window(&[0, 1, 2, 3].map(row), 20, height);
        lines.iter().map(|line| line.to_string().trim().to_owned()).collect()
    };
    assert_eq!(shown(3, 4), ["0", "1", "2", "▸ 3"]);
    assert_eq!(shown(0, 3), ["▸ 0", "1", "… 2 more"]);
    assert_eq!(shown(2, 2), ["▸ 2", "… 3 more"]);
    assert_eq!(shown(3, 3), ["… 2 more", "2", "▸ 3"]);
}
