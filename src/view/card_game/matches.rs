//! A match as one seat, or the whole table, sees it.

use super::events;
use super::sets::{ingredient_grid, ingredient_json, rite_grid, rite_json};
use crate::base::text::{counted, join, shortened};
use crate::card_game::{
    Event, IngredientId, Match, Phase, Rite, RiteId, Scoreboard, Seat, Sight, Standing,
};
use crate::store::Step;
use crate::view::{Grid, Page, Report, Told, Tone, with_keys};
use serde_json::{Value, json};

/// The rows of a screen that the scores and the menu need.
const ABOUT_THE_CARDS: usize = 11;

pub struct MatchReport<'a> {
    pub game: &'a Match,
    pub standing: &'a Standing<'a>,
    /// Hands and packs come only from this seat's [`Sight`].
    pub viewer: Option<Seat>,
}

fn phase(standing: &Standing<'_>) -> Phase {
    let on_the_pad = if standing.board().end.is_some() { Phase::Over } else { Phase::Play };
    standing.table().map_or(on_the_pad, |table| table.phase())
}

fn public_json(standing: &Standing<'_>) -> Value {
    let board = standing.board();
    json!({
        "phase": phase(standing),
        "round": standing.table().map(|table| table.round),
        "turn": standing.turn().map(|seat| board.name(seat)),
        "winner": board.end.map(|(seat, _)| board.name(seat)),
    })
}

/// A Rite on one line, with its effects as short as they go.
pub fn rite_line(rite: &Rite) -> String {
    let does = join(
        rite.effects
            .iter()
            .map(ToString::to_string)
            .chain((!rite.text.is_empty()).then(|| rite.text.clone())),
        "; ",
    );
    let does = does
        .replace("gain ", "+")
        .replace(" rite", "")
        .replace(" up to ", ", max ")
        .replace("opponent loses ", "foe -");
    let (points, colon) = (counted(rite.points, "pt"), if does.is_empty() { "" } else { ": " });
    let parts = [format!("{} {}", rite.rarity.label(), rite.name), join(&rite.types, "/"), points];
    format!("{}{colon}{does}", join(parts.iter().filter(|part| !part.is_empty()), " · "))
}

/// "Ann 12 · Ben 3 (out)".
fn scores(board: &Scoreboard<'_>) -> String {
    let score = |seat: Seat| {
        let out = if board.out[seat] { " (out)" } else { "" };
        format!("{} {}{out}", shortened(board.name(seat), 16), board.points[seat])
    };
    join(board.seats().map(score), " · ")
}

impl MatchReport<'_> {
    fn sight(&self) -> Option<Sight<'_>> {
        Some(self.standing.table()?.sight(self.viewer?))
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

    /// What stays in view above a menu, on a screen of so many `rows`.
    pub fn banner(&self, page: &mut Page, rows: usize) {
        page.cut(Tone::Title, self.heading());
        if phase(self.standing) != Phase::Draft {
            let deck = self.sight().map(|sight| format!(" · your deck: {}", sight.deck_size));
            page.line(scores(self.standing.board()) + &deck.unwrap_or_default());
        }
        match self.sight() {
            Some(sight) if phase(self.standing) == Phase::Draft => picks(&sight, page),
            Some(sight) => cauldron_and_hand(&sight, rows.saturating_sub(ABOUT_THE_CARDS), page),
            None => {}
        }
    }
}

/// Rites only work together within a rarity, so the types are counted under each.
fn picks(sight: &Sight<'_>, page: &mut Page) {
    let (set, all_types) = (sight.set, sight.set.types());
    let rites: Vec<&Rite> = set.in_order(sight.picks).collect();
    for (at, alike) in rites.chunk_by(|a, b| a.rarity == b.rarity).enumerate() {
        let counts =
            all_types.iter().map(|kind| (alike.iter().filter(|r| r.is(kind)).count(), kind));
        let types = counts.filter(|(count, _)| *count > 0).map(|(n, kind)| format!("{n} {kind}"));
        let (count, rarity) = (alike.len(), join(alike.first().map(|rite| rite.rarity), ""));
        let line = format!("{count:>2} {rarity:<9} {}", join(types, ", "));
        page.cut(Tone::Plain, beside("Picked", at, &line));
    }
}

fn cauldron_and_hand(sight: &Sight<'_>, room: usize, page: &mut Page) {
    for (at, card) in sight.cauldron.iter().map(|id| &sight.set[*id]).enumerate() {
        let line = format!("{} {} · {}", card.rarity.label(), card.name, card.rules_text());
        page.cut(Tone::Notice, beside("Cauldron", at, &line));
    }
    let hand: Vec<&Rite> = sight.set.in_order(sight.hand).collect();
    let lines: Vec<String> = if sight.cauldron.len() + hand.len() <= room {
        hand.iter().map(|rite| rite_line(rite)).collect()
    } else {
        let names = |alike: &[&Rite]| {
            let rarity = join(alike.first().map(|rite| rite.rarity.label()), "");
            format!("{rarity}: {}", join(alike.iter().map(|rite| &rite.name), "; "))
        };
        hand.chunk_by(|a, b| a.rarity == b.rarity).map(names).collect()
    };
    for (at, line) in lines.iter().enumerate() {
        page.cut(Tone::Plain, beside("Hand", at, line));
    }
    if sight.must_discard() > 0 {
        let cards = counted(sight.must_discard(), "card");
        page.cut(Tone::Notice, format!("Your hand is over ten: discard {cards} first."));
    } else if sight.castable().next().is_none() && !hand.is_empty() {
        page.cut(
            Tone::Faint,
            "No Ingredient takes a Rite of yours: it must be of the same rarity.",
        );
    }
}

/// Line `at` of a list, whose first has the `label`.
fn beside(label: &str, at: usize, line: &str) -> String {
    format!("{:<9}{line}", if at == 0 { label } else { "" })
}

impl Report for MatchReport<'_> {
    fn json(&self) -> Value {
        let (board, table, set) = (self.standing.board(), self.standing.table(), &self.game.set);
        let players = board.seats().map(|seat| {
            let sight = table.map(|table| table.sight(seat));
            json!({
                "name": board.name(seat),
                "score": board.points[seat],
                "out": board.out[seat],
                "bot": self.game.bot_at(seat),
                "hand_size": sight.map_or(0, |sight| sight.hand.len()),
                "deck_size": sight.map_or(0, |sight| sight.deck_size),
            })
        });
        let sight = self.sight();
        let cards = |pile: for<'s> fn(&Sight<'s>) -> &'s [RiteId]| {
            set.in_order(sight.as_ref().map_or(&[], pile)).map(rite_json).collect::<Value>()
        };
        let mut castable: Vec<_> = sight.iter().flat_map(Sight::castable).collect();
        castable.sort_unstable();
        castable.dedup();
        let pair = |(on, rite): (IngredientId, RiteId)| {
            json!({
                "ingredient": set[on].name,
                "rite": set[rite].name,
            })
        };
        let cauldron = table.iter().flat_map(|table| &table.cauldron);
        with_keys(
            public_json(self.standing),
            json!({
                "name": self.game.name,
                "score_pad": self.game.score_pad,
                "rules": self.game.rules,
                "cauldron": cauldron.map(|id| ingredient_json(&set[*id])).collect::<Value>(),
                "players": players.collect::<Value>(),
                "viewer": self.viewer.map(|seat| board.name(seat)),
                "pack": cards(|sight| sight.pack),
                "picks": cards(|sight| sight.picks),
                "hand": cards(|sight| sight.hand),
                "must_discard": sight.map_or(0, |sight| sight.must_discard()),
                "castable": castable.into_iter().map(pair).collect::<Value>(),
            }),
        )
    }

    fn text(&self, page: &mut Page) {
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
        page.grid(&grid);
        if let Some(table) = table.filter(|table| table.phase() == Phase::Play) {
            page.blank();
            page.grid(&ingredient_grid(
                "In the Cauldron~",
                table.cauldron.iter().map(|id| &set[*id]),
            ));
        }
        if let Some(sight) = self.sight() {
            for (title, rites) in [("pack", sight.pack), ("hand", sight.hand)]
                .into_iter()
                .filter(|(_, rites)| !rites.is_empty())
            {
                page.blank();
                page.toned(Tone::Title, format!("The {title} of {}", board.name(sight.seat)));
                page.grid(&rite_grid(set.in_order(rites)));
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
    let command = match (standing.table().map(|table| table.sight(table.turn)), phase(standing)) {
        (_, Phase::Over) => return,
        (None, _) if standing.board().closing => {
            "coven match finish, once the round is played out".to_owned()
        }
        (None, _) => "coven match score PLAYER --points N".to_owned(),
        (_, Phase::Draft) => "coven match pick RITE".to_owned(),
        (Some(sight), _) if sight.must_discard() > 0 => {
            format!("coven match discard RITE… ({})", counted(sight.must_discard(), "card"))
        }
        (Some(sight), _) if sight.castable().next().is_none() => "coven match pass".to_owned(),
        _ => "coven match cast --on INGREDIENT RITE…, or coven match pass".to_owned(),
    };
    let whose = standing
        .turn()
        .map(|seat| format!(", for {}", standing.board().name(seat)))
        .unwrap_or_default();
    page.toned(Tone::Command, format!("Next{whose}: {command}"));
}

impl Told for Match {
    fn tell(events: &[Event], page: &mut Page) {
        events::tell(events, page);
    }

    fn outlook(&self, page: &mut Page) {
        let Ok(standing) = self.standing() else { return };
        if phase(&standing) != Phase::Draft {
            page.labelled(Tone::Plain, "Scores: ", scores(standing.board()));
        }
        next(&standing, page);
        if standing.turn().is_some() {
            page.toned(Tone::Faint, "See the cards with: coven match show");
        }
    }

    /// Among people who share a match, what each has picked is their own.
    fn keep_secrets(&self, steps: &mut [Step<Event>]) {
        let is_a_pick =
            |step: &&mut Step<Event>| matches!(step.events.first(), Some(Event::RitePicked { .. }));
        for step in steps.iter_mut().filter(|_| self.is_shared()).filter(is_a_pick) {
            "match pick".clone_into(&mut step.command);
            step.events.iter_mut().for_each(Event::hide_pick);
        }
    }

    fn figures(&self, _: &[Event]) -> Value {
        self.standing().map_or(json!({}), |standing| public_json(&standing))
    }
}
