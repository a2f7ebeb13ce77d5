//! The town on one screen.

use super::View;
use crate::base::text::{capitalised, counted, join, shortened};
use crate::campaign::{Campaign, Count, Holder, Player};
use crate::view::{Grid, Page, Report, Told, Tone, bar, percent};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

/// The lines that the crises and players may take of a screen's 24, with the prompt and the rest.
const ROOM: usize = 12;

pub struct Status<'a>(pub &'a View);

pub(super) fn player_json(campaign: &Campaign, player: &Player) -> Value {
    let Count { white, red } = campaign.count_held(&player.name.holder());
    json!({
        "name": player.name,
        "other": player.other,
        "present": !player.absent,
        "white": white,
        "red": red,
        "status": player.status,
    })
}

impl Report for Status<'_> {
    fn json(&self) -> Value {
        let town = self.0;
        let crises =
            town.open_crises().map(|(id, c)| json!({ "id": id, "name": c.name, "dice": c.dice }));
        json!({
            "name": town.name,
            "month": town.month,
            "fallen": town.fallen,
            "pool": town.pool,
            "unplaced": town.unplaced,
            "crisis_dice": town.crisis_dice(),
            "human_whites": town.human_whites(),
            "pending": town.pending(),
            "players": town.listed().map(|player| player_json(town, player)).collect::<Value>(),
            "others": town.count_held(&Holder::Others),
            "crises": crises.collect::<Value>(),
            "next_roll_risk": town.next_roll_risk(),
            "pool_rolled": town.pool_rolled,
            "game_played": town.game_played,
            "open_pacts": town.open_pacts().count(),
            "next": super::next_commands(town),
        })
    }

    fn text(&self, page: &mut Page) {
        let town = self.0;
        page.cut(Tone::Title, heading(town, 55));
        if town.started() {
            danger(town, page);
        }
        page.blank();
        let (crises, players) = (crisis_rows(town), player_rows(town));
        let width = page.fit_screen();
        if crises.is_empty() || crises.len() + players.len() + 3 <= ROOM {
            if !crises.is_empty() {
                page.grid(&grid(
                    &["#>", "Crisis", "Dice>"],
                    fitted(crises, 1, width.saturating_sub(16), "coven crisis list"),
                ));
                page.blank();
            }
            page.grid(&grid(
                &["Player", "White>", "Red>", ""],
                fitted(players, 0, width.saturating_sub(40), "coven player list"),
            ));
        } else {
            page.grid(&side_by_side(players, crises, width));
        }
        page.blank();
        if town.fallen {
            page.labelled(Tone::Command, "Next:    ", "coven recap");
        }
        town.outlook(page);
    }
}

fn heading(town: &Campaign, columns: usize) -> String {
    let when = match town.month {
        0 => "not started".to_owned(),
        month if town.fallen => format!("fell in month {month}"),
        month => format!("month {month}"),
    };
    format!("{} · {when}", shortened(&town.name, columns))
}

fn danger(town: &Campaign, page: &mut Page) {
    let (dice, whites) = (town.crisis_dice(), town.human_whites());
    let nearness = town.nearness_of_fall();
    let (bar, limit) = (bar(nearness, 20), counted(whites, "human white"));
    let fall = match town.fallen {
        true => "fallen".to_owned(),
        // After a hand edit, or while The Game holds the fall off.
        false if dice > whites => "about to fall".to_owned(),
        false => format!("falls at {}", whites + 1),
    };
    let tone = if nearness < 0.6 { Tone::Plain } else { Tone::Bad };
    page.cut(tone, format!("Fall  {bar}  {}, {limit}: {fall}", counted(dice, "crisis die")));
    let roll = if town.pool_rolled { "next month's roll" } else { "this month's roll" };
    let risk =
        town.next_roll_risk().map(|risk| format!(" · {roll} topples the town: {}", percent(risk)));
    page.cut(
        Tone::Plain,
        format!("Pool  {}{}", counted(town.pool, "die"), risk.unwrap_or_default()),
    );
}

type Rows = Vec<Vec<String>>;

fn crisis_rows(town: &Campaign) -> Rows {
    town.open_crises()
        .map(|(id, crisis)| vec![id.to_string(), crisis.name.clone(), crisis.dice.to_string()])
        .collect()
}

fn player_rows(town: &Campaign) -> Rows {
    let row = |holder: Holder, note: String| {
        let Count { white, red } = town.count_held(&holder);
        vec![holder.title().to_owned(), white.to_string(), red.to_string(), note]
    };
    let players = town.listed().map(|player| row(player.name.holder(), player.condition()));
    players.chain([row(Holder::Others, String::new())]).collect()
}

/// Cuts the names in `column` to `columns`, and the rows to the room that there is.
fn fitted(mut rows: Rows, column: usize, columns: usize, see_all: &str) -> Rows {
    if rows.len() >= ROOM {
        let more = rows.split_off(ROOM - 2).len();
        let cell = |at: usize| {
            if at == column { format!("{more} more: {see_all}") } else { String::new() }
        };
        rows.push((0..rows.first().map_or(0, Vec::len)).map(cell).collect());
    }
    for name in rows.iter_mut().filter_map(|row| row.get_mut(column)) {
        *name = shortened(name, columns.max(8));
    }
    rows
}

fn grid(headings: &[&'static str], rows: Rows) -> Grid {
    let mut grid = Grid::new(headings);
    rows.into_iter().for_each(|row| grid.row(row));
    grid
}

fn side_by_side(players: Rows, crises: Rows, width: usize) -> Grid {
    let players = fitted(players, 0, 16, "see list");
    let widest = |column: usize| {
        players.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
    };
    let crises =
        fitted(crises, 1, width.saturating_sub(widest(0) + widest(3) + 32), "coven crisis list");
    let cells = |rows: &Rows, at: usize, columns: usize| {
        rows.get(at).cloned().unwrap_or(vec![String::new(); columns])
    };
    let rows = (0..players.len().max(crises.len()))
        .map(|at| [cells(&players, at, 4), cells(&crises, at, 3)].concat());
    grid(&["Player", "White>", "Red>", "", "#>", "Crisis", "Dice>"], rows.collect())
}

/// The status in a few lines, to stay in view above a menu.
pub fn banner(town: &Campaign, page: &mut Page) {
    let stage = match town {
        _ if town.game.is_some() => 1,
        _ if town.unplaced > 0 || (town.game_played && !town.pool_rolled) => 2,
        _ if town.pool_rolled => 3,
        _ => 0,
    };
    let course = ["Coven", "Game", "danger", "scenes", "end"].iter().enumerate();
    let course = join(
        course.map(|(at, name)| if at == stage { format!("[{name}]") } else { (*name).to_owned() }),
        " › ",
    );
    let course =
        if town.started() && !town.fallen { format!(" · {course}") } else { String::new() };
    page.cut(Tone::Title, format!("{}{course}", heading(town, 26)));
    if town.started() {
        danger(town, page);
    }
    let crises = town.open_crises().map(|(_, c)| (c.name.clone(), format!("({})", c.dice)));
    packed(&crises.collect::<Vec<_>>(), page);
    let holding = |holder: Holder, note: String| {
        let note = if note.is_empty() { note } else { format!(" ({note})") };
        (shortened(holder.as_str(), 16), format!("{}{note}", town.count_held(&holder)))
    };
    let players = town.listed().map(|player| holding(player.name.holder(), player.condition()));
    let others = town.started().then(|| holding(Holder::Others, String::new()));
    packed(&players.chain(others).collect::<Vec<_>>(), page);
    if let Some(game) = &town.game {
        page.cut(Tone::Notice, super::game::heading(town, game));
    }
    if let Some(what) = town.terms().or(town.awaiting().filter(|_| town.game.is_none())) {
        page.toned(Tone::Notice, capitalised(&what));
    }
}

/// Names with their figures, on two lines. Names are cut before any figure is left out.
fn packed(items: &[(String, String)], page: &mut Page) {
    let width = page.fit_screen();
    let lines = |columns: usize| {
        let mut lines = Vec::<String>::new();
        for item in items.iter().map(|(name, rest)| format!("{} {rest}", shortened(name, columns)))
        {
            let is_last = lines.len() == 2;
            match lines.last_mut() {
                Some(line) if is_last || line.width() + item.width() + 3 <= width => {
                    *line += &format!(" · {item}")
                }
                _ => lines.push(item),
            }
        }
        lines
    };
    let mut tries = [70, 34, 22, 15, 10].map(lines).into_iter();
    let fitting = tries.find(|lines| lines.iter().all(|line| line.width() <= width));
    fitting.unwrap_or_else(|| lines(6)).iter().for_each(|line| page.cut(Tone::Plain, line));
}
