//! The town on one screen.

use super::players::PlayerRow;
use crate::base::text::{counted, shortened};
use crate::campaign::{Campaign, Count, CrisisId, Fate, Holder, Pending};
use crate::view::{Grid, Narrated, Page, Report, Tone, bar, percent};
use crate::workspace::View;
use serde::Serialize;

/// The lines that the crises and players may take of a screen's 24, with the prompt and the rest.
const ROOM: usize = 12;

#[derive(Serialize)]
pub struct Status<'a> {
    name: &'a str,
    month: u32,
    fallen: bool,
    ended: Option<Fate>,
    pool: u32,
    unplaced: u32,
    crisis_dice: u32,
    human_whites: u32,
    pending: Option<Pending>,
    players: Vec<PlayerRow<'a>>,
    others: Count,
    crises: Vec<OpenCrisis<'a>>,
    next_roll_risk: Option<f64>,
    pool_rolled: bool,
    game_played: bool,
    open_pacts: usize,
    next: Vec<String>,
    #[serde(skip)]
    town: &'a Campaign,
}

#[derive(Serialize)]
struct OpenCrisis<'a> {
    id: CrisisId,
    name: &'a str,
    dice: u32,
}

impl<'a> Status<'a> {
    /// `next` is the commands of the likeliest moves.
    pub fn new(town: &'a View, next: Vec<String>) -> Self {
        let crises = town.open_crises();
        Self {
            name: &town.name,
            month: town.month,
            fallen: town.fallen,
            ended: town.fate(),
            pool: town.pool,
            unplaced: town.unplaced,
            crisis_dice: town.crisis_dice(),
            human_whites: town.human_whites(),
            pending: town.pending(),
            players: PlayerRow::all(town),
            others: town.count_held(&Holder::Others),
            crises: crises.map(|(id, c)| OpenCrisis { id, name: &c.name, dice: c.dice }).collect(),
            next_roll_risk: town.next_roll_risk(),
            pool_rolled: town.pool_rolled,
            game_played: town.game_played,
            open_pacts: town.open_pacts().count(),
            next,
            town,
        }
    }

    fn danger(&self, page: &mut Page) {
        let (dice, whites, nearness) =
            (self.crisis_dice, self.human_whites, self.town.nearness_of_fall());
        let (bar, limit) = (bar(nearness, 20), counted(whites, "human white"));
        let fall = match self.fallen {
            true => "fallen".to_owned(),
            // After a hand edit, or while The Game holds the fall off.
            false if self.town.is_overrun() => "about to fall".to_owned(),
            false => format!("falls at {}", self.town.falls_at()),
        };
        let tone = if nearness < 0.6 { Tone::Plain } else { Tone::Bad };
        page.cut(tone, format!("Fall  {bar}  {}, {limit}: {fall}", counted(dice, "crisis die")));
        let roll = if self.pool_rolled { "next month's roll" } else { "this month's roll" };
        let risk =
            self.next_roll_risk.map(|r| format!(" · {roll} topples the town: {}", percent(r)));
        let pool = counted(self.pool, "die");
        page.cut(Tone::Plain, format!("Pool  {pool}{}", risk.unwrap_or_default()));
    }

    fn crisis_rows(&self) -> Rows {
        let row =
            |c: &OpenCrisis<'_>| vec![c.id.to_string(), c.name.to_owned(), c.dice.to_string()];
        fitted(self.crises.iter().map(row).collect(), 1)
    }

    fn player_rows(&self) -> Rows {
        let row = |holder: Holder, note: String| {
            let Count { white, red } = self.town.count_held(&holder);
            vec![shortened(holder.title(), 24), white.to_string(), red.to_string(), note]
        };
        let players = self.town.unretired().map(|p| row(p.name.holder(), p.condition()));
        fitted(players.chain([row(Holder::Others, String::new())]).collect(), 0)
    }
}

impl Report for Status<'_> {
    fn write(&self, page: &mut Page) {
        page.fit_screen();
        let when = match self.month {
            0 => "not started".to_owned(),
            month if let Some(fate) = self.ended => format!("{fate} in month {month}"),
            month => format!("month {month}"),
        };
        page.cut(Tone::Title, format!("{} · {when}", shortened(self.name, 55)));
        if self.town.started() {
            self.danger(page);
        }
        page.blank();
        let (crises, players) = (self.crisis_rows(), self.player_rows());
        if crises.is_empty() || crises.len() + players.len() + 3 <= ROOM {
            if !crises.is_empty() {
                page.grid(grid(&["#>", "Crisis~", "Dice>"], crises));
                page.blank();
            }
            page.grid(grid(&["Player~", "White>", "Red>", ""], players));
        } else {
            page.grid(side_by_side(&players, &crises));
        }
        page.blank();

        self.town.outlook(page);
    }
}

type Rows = Vec<Vec<String>>;

/// Cuts the rows to the room that there is, and says in `column` how many more there are.
fn fitted(mut rows: Rows, column: usize) -> Rows {
    if rows.len() >= ROOM {
        let more = rows.split_off(ROOM - 2).len();
        let cell = |at: usize| if at == column { format!("{more} more") } else { String::new() };
        rows.push((0..rows.first().map_or(0, Vec::len)).map(cell).collect());
    }
    rows
}

fn grid(headings: &[&'static str], rows: Rows) -> Grid {
    let mut grid = Grid::new(headings).a_line_a_row();
    rows.into_iter().for_each(|row| grid.row(row));
    grid
}

fn side_by_side(players: &Rows, crises: &Rows) -> Grid {
    let cells = |rows: &Rows, at: usize, columns: usize| {
        rows.get(at).cloned().unwrap_or(vec![String::new(); columns])
    };
    let rows = (0..players.len().max(crises.len()))
        .map(|at| [cells(players, at, 4), cells(crises, at, 3)].concat());
    grid(&["Player~", "White>", "Red>", "", "#>", "Crisis~", "Dice>"], rows.collect())
}
