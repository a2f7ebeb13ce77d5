//! A match as one seat, or the whole table, sees it.

use super::events;
use super::next_move::next;
use super::reckoning::item_grid;
use super::sets::{IngredientFace, RiteFace, rite_grid};
use super::turn::{ChoiceRow, RitualRow, Suggestion};
use crate::base::Remedy;
use crate::base::text::{counted, join, shortened};
use crate::card_game::bots::Bot;
use crate::card_game::{
    Event, Match, Phase, RiteId, Rules, Scoreboard, Seat, Sight, Standing, Table,
};
use crate::view::{Grid, Narrated, Page, Report, Tone};
use serde::Serialize;

#[derive(Serialize)]
pub struct MatchReport<'a> {
    #[serde(flatten)]
    summary: Summary,
    name: &'a str,
    score_pad: bool,
    rules: Rules,
    set: &'a str,
    cauldron: Vec<InCauldron<'a>>,
    ritual: Option<RitualRow<'a>>,
    choice: Option<ChoiceRow<'a>>,
    players: Vec<PlayerRow<'a>>,
    viewer: Option<&'a str>,
    pack: Vec<RiteFace<'a>>,
    picks: Vec<RiteFace<'a>>,
    hand: Vec<RiteFace<'a>>,
    must_discard: usize,
    next_ignores_rarity: bool,
    castable: Vec<Castable<'a>>,
    best_rituals: Vec<Suggestion<'a>>,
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
pub(super) struct Summary {
    pub phase: Phase,
    pub round: Option<u32>,
    /// Who is to move, which is somebody with a choice to make if there is one.
    pub turn: Option<String>,
    pub winner: Option<String>,
}

#[derive(Serialize)]
struct InCauldron<'a> {
    #[serde(flatten)]
    face: IngredientFace<'a>,
    rounds_waited: u32,
    /// Why it cannot be used by everybody just now.
    barred: Option<String>,
}

#[derive(Serialize)]
struct PlayerRow<'a> {
    name: &'a str,
    score: u32,
    out: bool,
    bot: Option<&'a Bot>,
    hand_size: usize,
    deck_size: usize,
    discards: Vec<String>,
    in_play: Vec<InPlay<'a>>,
    banished: Vec<&'a str>,
    tokens: u32,
    /// The rules that cards have laid down for them.
    rules: Vec<InPlay<'a>>,
}

#[derive(Serialize)]
struct InPlay<'a> {
    name: &'a str,
    /// What it has yet to do.
    text: String,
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

impl Summary {
    pub fn of(standing: &Standing<'_>) -> Self {
        let board = standing.board();
        Self {
            phase: phase(standing),
            round: standing.table().map(|table| table.round),
            turn: standing.turn().map(|seat| board.name(seat).to_owned()),
            winner: board.end.map(|(seat, _)| board.name(seat).to_owned()),
        }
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
                discards: sight.map(|sight| set.names(sight.discards(seat))).unwrap_or_default(),
                in_play: sight
                    .iter()
                    .flat_map(|sight| sight.in_play(seat))
                    .map(|lasting| InPlay {
                        name: set.name_of(lasting.card),
                        text: lasting.text(set),
                    })
                    .collect(),
                banished: (sight.iter().flat_map(|sight| sight.banished(seat)))
                    .map(|card| set.name_of(*card))
                    .collect(),
                tokens: sight.map_or(0, |sight| sight.tokens(seat)),
                rules: (sight.iter().flat_map(|sight| sight.rules_for(seat)))
                    .map(|(card, text)| InPlay { name: set.name_of(card), text })
                    .collect(),
            }
        });
        let sight = table.zip(viewer).map(|(table, seat)| table.sight(seat));
        let faces = |pile: Option<&[RiteId]>| {
            set.in_order(pile.unwrap_or_default()).map(RiteFace::of).collect()
        };
        let may_place = |sight: &&Sight<'_>| sight.choice().is_none();
        let castable = (sight.iter().filter(may_place).flat_map(Sight::castable))
            .map(|(on, rite)| Castable { ingredient: &set[on].name, rite: &set[rite].name });
        let cauldron = table.iter().flat_map(|table| {
            table.cauldron.iter().map(|waiting| InCauldron {
                face: IngredientFace::of(&set[waiting.id]),
                rounds_waited: table.sight(table.turn).rounds_waited(waiting),
                barred: waiting.bar(board),
            })
        });
        let ritual = table.and_then(|table| RitualRow::of(table, viewer));
        Self {
            summary: Summary::of(standing),
            name: &game.name,
            score_pad: game.score_pad,
            rules: game.rules,
            set: &set.name,
            cauldron: cauldron.collect(),
            ritual,
            choice: sight.as_ref().and_then(ChoiceRow::of),
            players: players.collect(),
            viewer: viewer.map(|seat| board.name(seat)),
            pack: faces(sight.map(|sight| sight.pack)),
            picks: faces(sight.map(|sight| sight.picks)),
            hand: faces(sight.map(|sight| sight.hand)),
            must_discard: sight.map_or(0, |sight| sight.must_discard()),
            next_ignores_rarity: sight.is_some_and(|sight| sight.next_ignores_rarity()),
            castable: castable.collect(),
            best_rituals: sight
                .and_then(|sight| Suggestion::best(game, &sight))
                .unwrap_or_default(),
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
            (Some(table), _) if table.mover() != table.turn => format!(
                "{name} · round {} · {}'s turn · {turn} to choose",
                table.round,
                board.name(table.turn)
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
            for player in &self.players {
                for InPlay { name, text } in &player.in_play {
                    page.line(format!("{} has {name} in play. {text}", player.name));
                }
                for InPlay { name, text } in &player.rules {
                    page.line(format!("{} is under {name}. {text}", player.name));
                }
                if player.tokens > 0 {
                    page.line(format!("{} has {}.", player.name, counted(player.tokens, "token")));
                }
            }
            page.blank();
            page.grid(cauldron_grid(table));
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
            for (label, rites) in
                [("Picked: ", sight.picks), ("Discards: ", sight.discards(sight.seat))]
            {
                if !rites.is_empty() {
                    page.labelled(
                        Tone::Faint,
                        label,
                        join(set.in_order(rites).map(|rite| &rite.name), "; "),
                    );
                }
            }
        }
        if let Some(RitualRow { player, ingredient, items, points, .. }) = &self.ritual {
            page.blank();
            page.toned(Tone::Title, format!("The open ritual of {player}, on {ingredient}"));
            page.grid(item_grid(items, *points));
        }
        if !self.best_rituals.is_empty() {
            page.toned(Tone::Title, "Rituals that do most");
            self.best_rituals.iter().for_each(|ritual| page.item(ritual.line()));
        }
        next(self.standing, self.sight.map(|sight| sight.seat), page);
    }
}

fn cauldron_grid(table: &Table<'_>) -> Grid {
    let mut grid = Grid::new(&["Rarity", "In the Cauldron~", "Text~"]);
    let (set, waiting_counts) = (table.set, table.set.counts_waiting());
    for waiting in &table.cauldron {
        let (card, waited) = (&set[waiting.id], table.sight(table.turn).rounds_waited(waiting));
        let waited = (waiting_counts && waited > 0)
            .then(|| format!(" (waited {})", counted(waited, "round")));
        let barred = waiting.bar(&table.board).map(|bar| format!(" ({bar})"));
        grid.row([
            card.rarity.label(),
            card.name.clone() + &waited.unwrap_or_default() + &barred.unwrap_or_default(),
            card.rules_text(),
        ]);
    }
    grid
}

impl Narrated for Match {
    fn narrate(events: &[Event], page: &mut Page) {
        events::narrate(events, page);
    }

    fn uses_its_seed(&self) -> bool {
        !self.score_pad
    }

    fn outlook(&self, page: &mut Page) {
        let Ok(standing) = self.standing() else { return };
        if phase(&standing) != Phase::Draft {
            page.labelled(Tone::Plain, "Scores:  ", scores(standing.board()));
        }
        // The reply goes to whoever moved, who may not be the one to choose.
        next(&standing, standing.turn().filter(|_| !self.is_shared()), page);
        if standing.turn().is_some() {
            page.hint(Remedy::SeeMatch);
        }
    }

    fn summary<'a>(&'a self, _: &'a [Event]) -> impl Serialize {
        self.standing().ok().map(|standing| Summary::of(&standing))
    }
}
