//! A match as one seat, or the whole table, sees it.

use super::events;
use super::sets::{IngredientFace, RiteFace, ingredient_grid, rite_grid};
use crate::base::Remedy;
use crate::base::text::{counted, join, shortened};
use crate::card_game::bots::Bot;
use crate::card_game::{Event, Match, Phase, RiteId, Rules, Scoreboard, Seat, Sight, Standing};
use crate::view::{Grid, Narrated, Page, Report, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct MatchReport<'a> {
    #[serde(flatten)]
    summary: Summary,
    name: &'a str,
    score_pad: bool,
    rules: Rules,
    cauldron: Vec<IngredientFace<'a>>,
    players: Vec<PlayerRow<'a>>,
    viewer: Option<&'a str>,
    pack: Vec<RiteFace<'a>>,
    picks: Vec<RiteFace<'a>>,
    hand: Vec<RiteFace<'a>>,
    must_discard: usize,
    castable: Vec<Castable<'a>>,
    #[serde(skip)]
    game: &'a Match,
    #[serde(skip)]
    standing: &'a Standing<'a>,
    /// Hands and packs come only from this.
    #[serde(skip)]
    sight: Option<Sight<'a>>,
}

/// What everybody knows.
#[derive(Serialize)]
struct Summary {
    phase: Phase,
    round: Option<u32>,
    turn: Option<String>,
    winner: Option<String>,
}

#[derive(Serialize)]
struct PlayerRow<'a> {
    name: &'a str,
    score: u32,
    out: bool,
    bot: Option<&'a Bot>,
    hand_size: usize,
    deck_size: usize,
}

#[derive(Serialize)]
struct Castable<'a> {
    ingredient: &'a str,
    rite: &'a str,
}

fn phase(standing: &Standing<'_>) -> Phase {
    let on_the_pad = if standing.board().end.is_some() { Phase::Over } else { Phase::Play };
    standing.table().map_or(on_the_pad, |table| table.phase())
}

fn summary(standing: &Standing<'_>) -> Summary {
    let board = standing.board();
    Summary {
        phase: phase(standing),
        round: standing.table().map(|table| table.round),
        turn: standing.turn().map(|seat| board.name(seat).to_owned()),
        winner: board.end.map(|(seat, _)| board.name(seat).to_owned()),
    }
}

/// "Ann 12 · Ben 3 (out)".
fn scores(board: &Scoreboard<'_>) -> String {
    let score = |seat: Seat| {
        let out = if board.out[seat] { " (out)" } else { "" };
        format!("{} {}{out}", shortened(board.name(seat), 16), board.points[seat])
    };
    join(board.seats().map(score), " · ")
}

impl<'a> MatchReport<'a> {
    pub fn new(game: &'a Match, standing: &'a Standing<'a>, viewer: Option<Seat>) -> Self {
        let (board, table, set) = (standing.board(), standing.table(), &game.set);
        let players = board.seats().map(|seat| {
            let sight = table.map(|table| table.sight(seat));
            PlayerRow {
                name: board.name(seat),
                score: board.points[seat],
                out: board.out[seat],
                bot: game.bot_at(seat),
                hand_size: sight.map_or(0, |sight| sight.hand.len()),
                deck_size: sight.map_or(0, |sight| sight.deck_size),
            }
        });
        let sight = table.zip(viewer).map(|(table, seat)| table.sight(seat));
        let faces = |pile: Option<&[RiteId]>| {
            set.in_order(pile.unwrap_or_default()).map(RiteFace::of).collect()
        };
        let mut castable: Vec<_> = sight.iter().flat_map(Sight::castable).collect();
        castable.sort_unstable();
        castable.dedup();
        let castable = castable
            .into_iter()
            .map(|(on, rite)| Castable { ingredient: &set[on].name, rite: &set[rite].name });
        let cauldron = table.iter().flat_map(|table| &table.cauldron);
        Self {
            summary: summary(standing),
            name: &game.name,
            score_pad: game.score_pad,
            rules: game.rules,
            cauldron: cauldron.map(|id| IngredientFace::of(&set[*id])).collect(),
            players: players.collect(),
            viewer: viewer.map(|seat| board.name(seat)),
            pack: faces(sight.map(|sight| sight.pack)),
            picks: faces(sight.map(|sight| sight.picks)),
            hand: faces(sight.map(|sight| sight.hand)),
            must_discard: sight.map_or(0, |sight| sight.must_discard()),
            castable: castable.collect(),
            game,
            standing,
            sight,
        }
    }

    fn heading(&self) -> String {
        let (board, name) = (self.standing.board(), shortened(&self.game.name, 30));
        let turn = self.standing.turn().map_or("", |seat| board.name(seat));
        match (self.standing.table(), board.end) {
            (_, Some((winner, _))) => format!("{name} · won by {}", board.name(winner)),
            (None, _) => format!("{name} · score pad · first to {}", board.rules.target),
            (Some(table), _) if table.round == 0 => format!(
                "{name} · draft, pick {} of 20 · {turn} to pick",
                table.sight(table.turn).picks.len() + 1
            ),
            (Some(table), _) => format!(
                "{name} · round {} · first to {} · {turn} to play",
                table.round, board.rules.target
            ),
        }
    }
}

impl Report for MatchReport<'_> {
    fn write(&self, page: &mut Page) {
        let (board, table, set) = (self.standing.board(), self.standing.table(), &self.game.set);
        page.toned(Tone::Title, self.heading());
        let mut grid = Grid::new(if table.is_some() {
            &["Player~", "Score>", "Hand>", "Deck>", ""]
        } else {
            &["Player~", "Score>", ""]
        });
        for seat in board.seats() {
            let sizes = table
                .map(|table| table.sight(seat))
                .into_iter()
                .flat_map(|sight| [sight.hand.len(), sight.deck_size]);
            let note =
                if board.out[seat] { "out".to_owned() } else { join(self.game.bot_at(seat), "") };
            let cells = [board.name(seat).to_owned(), board.points[seat].to_string()].into_iter();
            grid.row(
                cells.chain(sizes.map(|size| size.to_string())).chain([note]).collect::<Vec<_>>(),
            );
        }
        page.grid(grid);
        if let Some(table) = table.filter(|table| table.phase() == Phase::Play) {
            page.blank();
            page.grid(ingredient_grid(
                "In the Cauldron~",
                table.cauldron.iter().map(|id| &set[*id]),
            ));
        }
        if let Some(sight) = self.sight {
            for (title, rites) in [("pack", sight.pack), ("hand", sight.hand)]
                .into_iter()
                .filter(|(_, rites)| !rites.is_empty())
            {
                page.blank();
                page.toned(Tone::Title, format!("The {title} of {}", board.name(sight.seat)));
                page.grid(rite_grid(set.in_order(rites)));
            }
            if !sight.picks.is_empty() {
                page.labelled(
                    Tone::Faint,
                    "Picked: ",
                    join(set.in_order(sight.picks).map(|rite| &rite.name), "; "),
                );
            }
        }
        next(self.standing, page);
    }
}

fn next(standing: &Standing<'_>, page: &mut Page) {
    let sight = standing.table().map(|table| table.sight(table.turn));
    let moves = match (sight, phase(standing)) {
        (_, Phase::Over) => return,
        (None, _) if standing.board().closing => vec![Remedy::WriteScore, Remedy::FinishRound],
        (None, _) => vec![Remedy::WriteScore],
        (_, Phase::Draft) => vec![Remedy::PickRite],
        (Some(sight), _) if sight.must_discard() > 0 => vec![Remedy::Discard],
        (Some(sight), _) if sight.castable().next().is_none() => vec![Remedy::Pass],
        _ => vec![Remedy::CastRitual, Remedy::Pass],
    };
    if let Some(sight) = sight {
        let discard = Some(sight.must_discard()).filter(|cards| *cards > 0);
        let discard = discard.map(|cards| format!(", who must discard {}", counted(cards, "card")));
        let name = standing.board().name(sight.seat);
        page.labelled(Tone::Notice, "Turn:    ", format!("{name}{}", discard.unwrap_or_default()));
    }
    page.next(moves);
}

impl Narrated for Match {
    fn narrate(events: &[Event], page: &mut Page) {
        events::narrate(events, page);
    }

    fn outlook(&self, page: &mut Page) {
        let Ok(standing) = self.standing() else { return };
        if phase(&standing) != Phase::Draft {
            page.labelled(Tone::Plain, "Scores:  ", scores(standing.board()));
        }
        next(&standing, page);
        if standing.turn().is_some() {
            page.hint(Remedy::SeeMatch);
        }
    }

    fn summary<'a>(&'a self, _: &'a [Event]) -> impl Serialize {
        self.standing().ok().map(|standing| summary(&standing))
    }
}
