//! The Game, laid out as a table: the seats round the pot, and the rules beside it.

use super::look::{self, BOLD, CHOSEN, FAINT, NOTICE, PLAIN};
use crate::base::text::{capitalised, join};
use crate::campaign::Campaign;
use crate::campaign::game::{Game, Governs, Hand, Phase, Seat, Stance};
use crate::view::{Page, Tone};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use std::cmp::Reverse;
use unicode_width::UnicodeWidthStr;

/// Two rows of seats, the pot between them, and the box.
pub const HEIGHT: u16 = 9;
const NARROWEST_SEAT: u16 = 11;
/// Where there are too many seats to go round the pot.
const LISTED_SEAT: u16 = 16;

pub fn draw(town: &Campaign, game: &Game, frame: &mut Frame<'_>, area: Rect) {
    let across = look::cells(game.seats.len().div_ceil(2)).max(3);
    let wanted = (across * 17 + 4).max(area.width * 3 / 5).min(area.width.saturating_sub(20));
    let [table, beside] =
        area.layout(&Layout::horizontal([Constraint::Length(wanted), Constraint::Fill(1)]));
    let table = look::panel(frame, table, &format!("The Game: {}", game.phase.title()), "");
    let is_round = table.width / across >= NARROWEST_SEAT;
    let width = if is_round { table.width / across } else { LISTED_SEAT };
    if is_round {
        draw_round_the_pot(town, game, frame, table, width);
    } else {
        let seats = game.seats.iter().map(|seat| {
            Line::from_iter(
                seat_lines(town, game, seat, width, width)
                    .into_iter()
                    .flat_map(|line| line.into_iter().chain([" ".into()])),
            )
        });
        let lines = [pot(town, game)].into_iter().chain(seats).collect();
        look::show(frame, table, look::at_most(lines, table.height));
    }
    let seated: Vec<&Hand> =
        game.seats.iter().filter_map(|seat| hand_at(game, seat, width)).collect();
    let is_elsewhere = |hand: &&Hand| {
        is_face_up(hand) && !seated.contains(hand) && game.contenders().any(|it| it == hand.holder)
    };
    let hands: Vec<&Hand> = game.hands.iter().filter(is_elsewhere).collect();
    let beside =
        look::panel(frame, beside, if hands.is_empty() { "Rules" } else { "Rules and hands" }, "");
    look::show(frame, beside, look::sharing_rows(rules(town, game, &hands), beside));
}

fn draw_round_the_pot(
    town: &Campaign,
    game: &Game,
    frame: &mut Frame<'_>,
    area: Rect,
    narrowest: u16,
) {
    let [far, middle, near] = area.layout(&Layout::vertical([
        Constraint::Length(3),
        Constraint::Fill(1),
        Constraint::Length(3),
    ]));
    // Clockwise: along the far side, and back along the near one.
    let (first, rest) = game.seats.split_at(game.seats.len().div_ceil(2));
    for (side, seats) in
        [(far, first.iter().collect::<Vec<_>>()), (near, rest.iter().rev().collect())]
    {
        let places =
            side.layout_vec(&Layout::horizontal(seats.iter().map(|_| Constraint::Fill(1))));
        for (seat, place) in seats.into_iter().zip(places) {
            look::show(
                frame,
                place,
                seat_lines(town, game, seat, place.width, narrowest).map(Line::centered).into(),
            );
        }
    }
    look::show(
        frame,
        middle.centered_vertically(Constraint::Length(1)),
        vec![pot(town, game).centered()],
    );
}

fn pot(town: &Campaign, game: &Game) -> Line<'static> {
    let standing = Some(game.standing)
        .filter(|bid| bid.total() > 0)
        .map(|bid| format!(" · standing bid {bid}"));
    let pot =
        if game.pot.is_empty() { "empty".to_owned() } else { town.count(&game.pot).to_string() };
    Line::from(vec![
        Span::styled("━━━┫ ", FAINT),
        Span::styled(format!("Pot {pot}"), NOTICE),
        standing.unwrap_or_default().into(),
        Span::styled(" ┣━━━", FAINT),
    ])
}

fn seat_lines(
    town: &Campaign,
    game: &Game,
    seat: &Seat,
    width: u16,
    for_hand: u16,
) -> [Line<'static>; 3] {
    let is_due = game.due() == Some(seat);
    let name = look::cut(seat.player.title(), width.saturating_sub(4), PLAIN);
    let (name, style) = match seat.stance {
        _ if is_due => (format!("▸ {name} "), CHOSEN),
        Stance::Out => (name.to_string(), FAINT),
        _ => (name.to_string(), BOLD),
    };
    let staked = town.staked_by(&seat.player);
    let staked = if staked.is_empty() {
        "no stake".to_owned()
    } else {
        format!("staked {}", town.count(&staked))
    };
    let left = match seat.stance {
        _ if let Some(hand) = hand_at(game, seat, for_hand) => {
            Span::styled(hand.cards.join(" "), BOLD)
        }
        Stance::In => {
            Span::styled(format!("has {}", town.count(&town.free_cards(&seat.player))), FAINT)
        }
        Stance::AllIn => Span::styled("all in", NOTICE),
        Stance::Out => Span::styled("out", FAINT),
    };
    [
        Span::styled(name, style).into(),
        Span::styled(staked, if seat.stance == Stance::Out { FAINT } else { PLAIN }).into(),
        left.into(),
    ]
}

/// The hand that a seat so wide shows.
fn hand_at<'a>(game: &'a Game, seat: &Seat, width: u16) -> Option<&'a Hand> {
    let fits = |hand: &&Hand| hand.cards.join(" ").width() < width.into();
    let hand = game.hand_of(&seat.player).filter(|_| seat.stance == Stance::In);
    hand.filter(|hand| is_face_up(hand)).filter(fits)
}

fn is_face_up(hand: &Hand) -> bool {
    hand.cards.iter().any(|card| card != "?")
}

/// The standing rules, those that bind the Others, and the `hands` that no seat shows.
fn rules(town: &Campaign, game: &Game, hands: &[&Hand]) -> Page {
    let mut page = Page::default();
    let hands: Vec<String> = hands
        .iter()
        .map(|hand| format!("{}: {}", hand.holder.as_str(), hand.cards.join(" ")))
        .collect();
    // One hand comes first, but everybody's would leave no room for the rules.
    let (first, last) = hands.split_at(usize::from(hands.len() == 1));
    first.iter().for_each(|hand| page.toned(Tone::Title, hand));
    for rule in game.bargains.iter().filter_map(|bargain| bargain.bind.as_ref()) {
        page.toned(Tone::Notice, format!("Bound: {rule}"));
    }
    // The last may not fit. Once the cards are dealt, what matters is the newest rule for the win.
    let mut standing: Vec<_> = town.standing_rules().collect();
    let is_dealt = game.phase > Phase::Rules;
    standing
        .sort_by_key(|(id, rule)| Reverse((is_dealt && rule.governs.contains(&Governs::Win), *id)));
    let proposed = town.open_proposals().map(|rule| (Tone::Faint, rule));
    let live = proposed.chain(standing.into_iter().map(|rule| (Tone::Plain, rule)));
    for (tone, (id, rule)) in live {
        let governs = Some(join(&rule.governs, ", "))
            .filter(|what| !what.is_empty())
            .map(|what| format!(" ({what})"));
        page.labelled(
            tone,
            &format!("{id} "),
            format!("{}{}", capitalised(&rule.text), governs.unwrap_or_default()),
        );
    }
    if town.standing_rules().next().is_none() {
        page.toned(Tone::Faint, "None stands yet.");
    }
    last.iter().for_each(|hand| page.toned(Tone::Title, hand));
    page
}
