//! The players' screen, to be read across a room. It is drawn from their view alone, and has no
//! way to change anything.

use super::input::Input;
use super::look::{self, BOLD, FAINT, GOOD, NOTICE, PLAIN, RED};
use super::picture::Picture;
use super::program::{Focus, Program};
use super::reader::Reader;
use super::{seats, town};
use crate::base::Result;
use crate::base::text::{capitalised, counted, listed};
use crate::campaign::{Campaign, Holder};
use crate::card_game::Match;
use crate::command::Options;
use crate::dice::Face;
use crate::store::{Logged, locate};
use crate::view::campaign::hand_page;
use crate::view::{bar, percent};
use crate::workspace::{OpenResult, View, Viewer};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

/// 0 to 9, three rows high.
const DIGITS: [&str; 3] = [
    "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
    "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
];

pub struct Watch {
    picture: Picture<Campaign>,
    viewer: String,
    /// The last that could be read. A file's faults may quote its secrets, so they are not shown.
    shown: Option<Shown>,
    /// The folder has some of the card game, for which this screen may be taken.
    has_matches: bool,
    is_done: bool,
}

/// All that the players may see.
pub struct Shown {
    view: View,
    result: Option<OpenResult>,
    /// The viewer's own cards, if they are a player's.
    hand: Reader,
}

impl Shown {
    pub fn new(town: &Campaign, recent: &[Logged<Campaign>], viewer: Viewer) -> Self {
        let events = recent.iter().flat_map(|step| &step.change.events);
        let view = View::new(town.clone(), viewer);
        let hand = view.own_hand().map(|holder| hand_page(&view, &holder)).unwrap_or_default();
        Self { view, result: OpenResult::last_of(events), hand: Reader::new(hand) }
    }
}

impl Watch {
    pub fn new(options: Options, viewer: &str) -> Result<Self> {
        let picture = Picture::new(options, None);
        picture.state().map(|town| Viewer::named(town, Some(viewer))).transpose()?;
        let has_matches = locate::all::<Match>().is_ok_and(|all| !all.is_empty());
        let viewer = viewer.to_owned();
        let mut watch = Self { picture, viewer, shown: None, has_matches, is_done: false };
        watch.look();
        Ok(watch)
    }

    fn look(&mut self) {
        if let Some(town) = self.picture.state() {
            let viewer = Viewer::named(town, Some(&self.viewer)).unwrap_or(Viewer::Table);
            // From now on by the whole name, which no newcomer can make ambiguous.
            if let Viewer::Player(name) = &viewer {
                self.viewer = name.to_string();
            }
            let shown = Shown::new(town, &self.picture.recent, viewer);
            self.shown.iter().for_each(|earlier| shown.hand.scroll_like(&earlier.hand));
            self.shown = Some(shown);
        }
    }
}

impl Program for Watch {
    fn take(&mut self, input: Input) {
        self.is_done = input == Input::Char('q');
        self.shown.iter_mut().for_each(|shown| _ = shown.hand.take(&input));
    }

    fn focus(&self) -> Focus {
        Focus::Keys
    }

    fn say(&mut self, _: &str) {}

    fn catch_up(&mut self) -> bool {
        let changed = self.picture.refresh();
        if changed {
            self.look();
        }
        changed
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        match &self.shown {
            Some(shown) => shown.draw(frame, frame.area()),
            None => {
                let matches = "To follow a match instead, use: coven match play";
                let lines = ["The Coven has not met yet. q leaves."];
                let lines = lines.into_iter().chain(self.has_matches.then_some(matches));
                let lines = lines.map(|line| Line::styled(line, FAINT).centered()).collect();
                look::show(frame, frame.area().centered_vertically(Constraint::Length(2)), lines);
            }
        }
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}

impl Shown {
    pub fn draw(&self, frame: &mut Frame<'_>, area: Rect) {
        let town: &Campaign = &self.view;
        let is_tall = area.height >= 32;
        let own = self.view.own_hand().filter(|holder| *holder != Holder::Others);
        let middle = match &town.game {
            // A player's own cards need the rows that the rules would take.
            Some(_) if own.is_some() => seats::HEIGHT.max(area.height / 3),
            Some(_) => seats::HEIGHT.max(area.height.saturating_sub(12).min(area.height / 2)),
            None => town::boxes_height(town, area.width).min(area.height - 15),
        };
        // A player's own screen is read from close by, and their cards need the rows.
        let is_close = own.is_some() && !is_tall;
        let (gap, figures) = if is_close { (0, 0) } else { (1, 4) };
        let rows =
            [1, gap, figures, if is_tall { 3 } else { 1 }, gap, middle].map(Constraint::Length);
        let rows =
            area.layout_vec(&Layout::vertical(rows.into_iter().chain([Constraint::Fill(1)])));
        let &[title, _, figures, fall, _, middle, bottom] = rows.as_slice() else { return };
        look::show(frame, title, vec![town::title(town, area.width)]);
        draw_figures(town, frame, figures);
        let bar = Line::styled(
            format!(" {}", bar(town.nearness_of_fall(), usize::from(area.width) - 2)),
            town::danger_style(town),
        );
        let bar = if is_close { town::danger(town, area.width) } else { bar };
        look::show(frame, fall, vec![bar; fall.height.into()]);

        let [bottom, beside] = bottom.layout(&Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Fill(own.is_some().into()),
        ]));
        if let Some(holder) = own {
            let beside = look::panel(frame, beside, &format!("The cards of {holder}"), "↑↓");
            self.hand.draw(frame, beside);
        }
        match &town.game {
            Some(game) => {
                seats::draw(town, game, frame, middle);
                let turn = game.turn().map(|seat| match game.owed() {
                    _ if game.is_opening() => format!("{} the bidding", seat.player.does("open")),
                    owed if owed.total() == 0 => format!("{} nothing", seat.player.does("owe")),
                    owed => format!("{} {owed}", seat.player.does("owe")),
                });
                let turn = look::cut(&capitalised(&turn.unwrap_or_default()), bottom.width, NOTICE);
                let lines = vec![
                    Line::default(),
                    Line::from(turn).centered(),
                    Line::default(),
                    town::crisis_strip(town, bottom.width).centered(),
                ];
                look::show(frame, bottom, lines);
            }
            None => {
                town::draw_boxes(town, frame, middle);
                self.draw_result(frame, bottom);
            }
        }
    }

    fn draw_result(&self, frame: &mut Frame<'_>, area: Rect) {
        let pending = self.view.awaiting().map(|what| capitalised(&what)).unwrap_or_default();
        let is_the_game = matches!(self.result, Some(OpenResult::Game { .. }));
        let title = if is_the_game { "The Game" } else { "The last roll" };
        let area = look::panel(frame, area, title, &pending);
        let lines = match &self.result {
            Some(OpenResult::Game { winner, pot }) => {
                let style = if *winner == Holder::Others { RED.bold() } else { GOOD };
                let taken = capitalised(&format!("{} the pot: {pot}", winner.does("take")));
                vec![look::cut(&taken, area.width, style).into()]
            }
            None => vec![Line::styled("No dice have been rolled lately.", FAINT)],
            Some(OpenResult::Danger { dice, sixes }) => {
                let heading = format!(
                    "The danger pool: {}, {}",
                    counted(*dice, "die"),
                    counted(*sixes, "six")
                );
                let sixes = Face::new(6).map(|six| vec![six; *sixes as usize]);
                [Line::styled(heading, BOLD)]
                    .into_iter()
                    .chain(dice_rows(&sixes.unwrap_or_default(), area.width, area.height > 3, RED))
                    .collect()
            }
            Some(OpenResult::Action { players, facing, sides, won }) => {
                let (verdict, style) = if *won { ("Won", GOOD) } else { ("Lost", RED.bold()) };
                let [ours, theirs] = sides.each_ref().map(|side| side.score);
                let tie = if ours.is_some() && ours == theirs { " on a tie" } else { "" };
                let verdict = format!("  {verdict}{tie}");
                let heading = look::cut(
                    &format!("{} against {facing}", listed(players, "and")),
                    area.width.saturating_sub(look::cells(verdict.len())),
                    BOLD,
                );
                let mut lines = vec![Line::from(vec![heading, Span::styled(verdict, style)])];
                for (side, (whose, style)) in sides.iter().zip([("for", PLAIN), ("against", RED)]) {
                    let score = side.score.map(|score| format!(" = {score}")).unwrap_or_default();
                    let score = format!("{score} {whose}");
                    let mut rows = dice_rows(
                        &side.faces,
                        area.width.saturating_sub(16),
                        area.height > 6,
                        style,
                    );
                    if side.faces.is_empty() {
                        rows = vec![Line::styled(counted(side.dice, "die"), style)];
                    }
                    let middle = rows.len() / 2;
                    for (at, row) in rows.iter_mut().enumerate() {
                        // The other rows get as much, so that the boxes stay whole when centred.
                        let end =
                            if at == middle { score.clone() } else { " ".repeat(score.len()) };
                        row.push_span(Span::styled(end, BOLD));
                    }
                    lines.extend(rows);
                }
                lines
            }
        };
        look::show(frame, area, lines.into_iter().map(Line::centered).collect());
    }
}

fn draw_figures(town: &Campaign, frame: &mut Frame<'_>, area: Rect) {
    if !town.started() {
        return look::show(
            frame,
            area,
            vec![Line::default(), Line::raw("The Coven is gathering.").centered()],
        );
    }
    let risk = town.next_roll_risk().map(|risk| format!(" · {} to topple", percent(risk)));
    let figures = [
        (
            town.crisis_dice(),
            format!("crisis dice; falls at {}", town.falls_at()),
            town::danger_style(town),
        ),
        (town.human_whites(), "white cards stand".to_owned(), PLAIN),
        (
            town.pool,
            format!("in the pool{}", risk.filter(|_| area.width >= 80).unwrap_or_default()),
            RED,
        ),
    ];
    let places: [Rect; 3] = area.layout(&Layout::horizontal([5, 4, 6].map(Constraint::Fill)));
    for ((number, label, style), place) in figures.into_iter().zip(places) {
        let row = |row: &str| {
            let glyph = |digit: u8| row.chars().skip(usize::from(digit - b'0') * 4).take(4);
            Line::styled(number.to_string().bytes().flat_map(glyph).collect::<String>(), style)
        };
        let lines = DIGITS.map(row).into_iter().chain([Line::from(label)]);
        look::show(frame, place, lines.map(Line::centered).collect());
    }
}

/// Dice in boxes where there is room for that, and otherwise as figures.
fn dice_rows(faces: &[Face], width: u16, is_tall: bool, style: Style) -> Vec<Line<'static>> {
    let row = |each: &dyn Fn(&Face) -> String| faces.iter().map(each).collect::<String>();
    if is_tall && faces.len() * 5 <= width.into() {
        let rows = [
            row(&|_| "╭───╮".into()),
            row(&|face| format!("│ {} │", face.pips())),
            row(&|_| "╰───╯".into()),
        ];
        return rows.map(|row| Line::styled(row, style)).into();
    }
    let is_crowded = faces.len() * 3 > width.into();
    let figures = row(&|face| {
        if is_crowded { format!("{} ", face.pips()) } else { format!("[{}]", face.pips()) }
    });
    vec![look::cut(&figures, width, style).into()]
}
