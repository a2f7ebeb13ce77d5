//! What everybody may see: the title and the scores.

use crate::base::text::{counted, join};
use crate::card_game::{Ending, Match, Seat, Standing};
use crate::screen::look::{self, BOLD, FAINT, GOOD, KEY, NOTICE, PLAIN};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

const LONGEST_NAME: usize = 16;

pub fn title(game: &Match, standing: &Standing<'_>, width: u16) -> Line<'static> {
    let board = standing.board();
    let target = format!("first to {}", board.rules.target);
    let (state, verb) = match standing.table() {
        None => (format!("score pad · {target}"), ""),
        Some(table) if table.round == 0 => {
            (format!("draft, pick {} of 20", table.sight(table.turn).picks.len() + 1), "pick")
        }
        Some(table) => (format!("round {} · {target}", table.round), "play"),
    };
    let name = |seat: Seat| look::cut(board.name(seat), LONGEST_NAME, PLAIN).content;
    let now = match (board.end, standing.turn()) {
        (Some((winner, _)), _) => Span::styled(format!("{} has won ", name(winner)), GOOD),
        (_, Some(seat)) => Span::styled(format!("{} to {verb} ", name(seat)), NOTICE),
        _ => Span::default(),
    };
    // After it, the winner may have fewer points than the target.
    let closing = match board.end {
        None if board.closing => " · last round",
        Some((_, Ending::Points)) if board.closing => " · last round played",
        _ => "",
    };
    let state = format!(" · {state}{closing}");
    let room = usize::from(width).saturating_sub(state.width() + now.width() + 2);
    let mut line = Line::from(vec![" ".into(), look::cut(&game.name, room, BOLD), state.into()]);
    let gap = usize::from(width).saturating_sub(line.width() + now.width());
    line.extend([" ".repeat(gap).into(), now]);
    line
}

fn style(standing: &Standing<'_>, seat: Seat, marked: Option<Seat>) -> Style {
    match standing.board() {
        board if board.end.is_some_and(|(winner, _)| winner == seat) => GOOD,
        board if board.out[seat] => FAINT,
        _ if marked == Some(seat) => BOLD,
        _ => PLAIN,
    }
}

/// Everybody's score, on as few lines as it takes.
pub fn strip(standing: &Standing<'_>, width: u16) -> Vec<Line<'static>> {
    let (board, mut lines) = (standing.board(), Vec::<Line<'static>>::new());
    for seat in board.seats() {
        let name = look::cut(board.name(seat), LONGEST_NAME, PLAIN).content;
        let out = if board.out[seat] { " (out)" } else { "" };
        let text = format!(" {name}: {}{out}", board.points[seat]);
        let score = Span::styled(text, style(standing, seat, standing.turn()));
        match lines.last_mut().filter(|line| line.width() + score.width() + 2 <= width.into()) {
            Some(line) => line.extend([Span::styled(" ·", FAINT), score]),
            None => lines.push(score.into()),
        }
    }
    lines
}

pub fn height(standing: &Standing<'_>) -> u16 {
    look::cells(standing.board().names.len() + 2)
}

/// A line a player, with how far they have come.
pub fn draw_scores(
    standing: &Standing<'_>,
    marked: Option<Seat>,
    frame: &mut Frame<'_>,
    area: Rect,
) {
    let (board, inner) = (standing.board(), look::panel(frame, area, "Scores", ""));
    let names = board.names.iter().map(|name| name.width()).max().unwrap_or(0).min(LONGEST_NAME);
    let length = usize::from(inner.width / if standing.table().is_some() { 3 } else { 2 });
    let target = u64::from(board.rules.target.get());
    let line = |seat: Seat| {
        let (points, style) = (board.points[seat], style(standing, seat, marked));
        let filled = (u64::from(points).min(target) * length as u64 / target) as usize;
        let mut line = Line::from(vec![
            Span::styled(if marked == Some(seat) { "▸ " } else { "  " }, KEY),
            look::column(board.name(seat), names, style),
            Span::styled(format!(" {points:>3} "), style),
            Span::styled("━".repeat(filled), if style == GOOD { GOOD } else { NOTICE }),
            Span::styled("┄".repeat(length - filled), FAINT),
            "  ".into(),
        ]);
        let room = usize::from(inner.width).saturating_sub(line.width());
        line.push_span(look::cut(&holdings(standing, seat), room, FAINT));
        line
    };
    let rows = usize::from(inner.height);
    let top =
        marked.map_or(0, |seat| (seat.place() + 2).min(board.names.len()).saturating_sub(rows));
    look::show(
        frame,
        inner,
        look::at_most(board.seats().skip(top).map(line).collect(), inner.height),
    );
}

fn holdings(standing: &Standing<'_>, seat: Seat) -> String {
    match standing.table() {
        _ if standing.board().out[seat] => "out".to_owned(),
        Some(table) if table.round > 0 => {
            let sight = table.sight(seat);
            let sizes = format!(
                "{} in hand, {} in the deck",
                counted(sight.hand.len(), "card"),
                sight.deck_size
            );
            let in_play = sight.in_play(seat).iter().map(|lasting| table.set.name_of(lasting.card));
            let tokens = (sight.tokens(seat) > 0).then(|| counted(sight.tokens(seat), "token"));
            join([sizes.as_str()].into_iter().chain(tokens.as_deref()).chain(in_play), " · ")
        }
        _ => String::new(),
    }
}
