//! `coven match play`: the card game from menus.

use super::ask::{labelled, options};
use super::screen::{Screen, command};
use crate::base::text::{counted, join};
use crate::base::{Code, Result};
use crate::card_game::bots::each_ritual;
use crate::card_game::{IngredientId, Match, Phase, RiteId, Ritual, Seat, Sight, Standing};
use crate::cli::{Context, Reply};
use crate::store::{Store, locate};
use crate::view::Tone;
use crate::view::card_game::{MatchReport, rite_line};

enum Choice {
    /// The words after `match`, and then the cards, which may look like flags.
    Run(Vec<String>, Vec<String>),
    Cast(IngredientId, Vec<RiteId>),
    Quit,
}

struct Playing {
    which: Option<String>,
    /// Who last had the keyboard.
    seated: Option<Seat>,
}

pub fn play_match(context: &mut Context, which: Option<&str>) -> Result<Reply> {
    let mut playing = Playing { which: which.map(str::to_owned), seated: None };
    Screen::open(context, "coven match play")?.each_turn(
        |screen| playing.turn(screen),
        "Everything is saved. Go on with: coven match play",
    )
}

impl Playing {
    fn turn(&mut self, screen: &mut Screen<'_>) -> Result<bool> {
        let path = match locate::existing::<Match>(self.which.as_deref()) {
            Err(error) if error.code == Code::NotFound && self.which.is_none() => {
                return new_match(screen);
            }
            path => path?,
        };
        let which = self.which.insert(locate::as_argument(&path)).clone();
        let game = Store::<Match>::at(path).load()?.document;
        let standing = game.standing()?;
        self.hand_over(screen, &game, &standing)?;
        screen.banner(|page| {
            MatchReport { game: &game, standing: &standing, viewer: standing.turn() }.banner(page)
        });

        let sight = standing.table().zip(standing.turn()).map(|(table, seat)| table.sight(seat));
        let mut items = match &sight {
            Some(sight) => moves(sight),
            None if standing.board().end.is_none() => marks(&standing),
            None => options([("Quit", Choice::Quit)]),
        };
        items.extend(options([
            ("Undo", run("undo", [])),
            ("Show the cards in full", run("show", [])),
        ]));
        items.extend(standing.board().end.is_none().then(|| ("Quit".to_owned(), Choice::Quit)));
        let (words, cards) = match (screen.menu(items)?, sight) {
            (Some(Choice::Run(words, cards)), _) => (words, cards),
            (Some(Choice::Cast(on, rites)), Some(sight)) => cast(screen, &sight, on, &rites)?,
            (Some(Choice::Quit), _) => return Ok(false),
            _ => return Ok(true),
        };
        let escape = cards.iter().any(|card| card.starts_with('-')).then(|| "--".to_owned());
        let elsewhere =
            locate::chosen::<Match>().is_none_or(|chosen| locate::as_argument(&chosen) != which);
        let which =
            if elsewhere { command("match -m", [which.as_str()]) } else { command("match", []) };
        screen
            .run(&[which, words, escape.into_iter().collect(), cards].concat(), false)
            .map(|_| true)
    }

    /// Between people who share a keyboard, nobody sees what the last one held or picked.
    fn hand_over(
        &mut self,
        screen: &mut Screen<'_>,
        game: &Match,
        standing: &Standing<'_>,
    ) -> Result<()> {
        let (board, people) =
            (standing.board(), game.players.values().filter(|player| player.bot.is_none()).count());
        let Some(turn) = standing.turn().filter(|turn| people > 1 && self.seated != Some(*turn))
        else {
            return Ok(());
        };
        if standing.table().is_some_and(|table| table.phase() == Phase::Draft)
            || screen.news.contains("pick")
        {
            screen.news.clear();
        }
        // Empties the terminal's scrollback too.
        screen.ask.terminal.write("\x1b[2J\x1b[3J");
        let mut page = screen.ask.page();
        page.append(&screen.news, "");
        page.toned(Tone::Title, format!("Pass the keyboard to {}.", board.name(turn)));
        screen.pause(&page.finish(), "Press any key when nobody else is looking.")?;
        self.seated = Some(turn);
        Ok(())
    }
}

fn run<'a>(word: &str, cards: impl IntoIterator<Item = &'a str>) -> Choice {
    Choice::Run(command(word, []), cards.into_iter().map(str::to_owned).collect())
}

fn new_match(screen: &mut Screen<'_>) -> Result<bool> {
    screen.banner(|page| {
        page.toned(Tone::Title, "Coven, the card game");
        page.line("Draft 20 Rites, then cast them on Ingredients of the same rarity. The first to 30 points wins.");
    });
    if screen.menu(options([("Begin a match", true), ("Quit", false)]))? == Some(false) {
        return Ok(false);
    }
    let (players, bots) = screen.ask.form(|ask| {
        let players =
            crate::base::text::required(&ask.text("Who plays (names, with commas)")?, "the name")?;
        let usual = 4u32.saturating_sub(players.split(',').count() as u32);
        Ok((format!("--players={players}"), ask.number("How many bots", usual)?.to_string()))
    })?;
    screen
        .run(&command("match new", ["First match", &players, "--bot-count", &bots]), false)
        .map(|_| true)
}

fn moves(sight: &Sight<'_>) -> Vec<(String, Choice)> {
    let set = sight.set;
    let each = |verb: &str, label: &str, rites: &[RiteId]| {
        let mut rites = rites.to_vec();
        rites.sort_unstable();
        rites
            .iter()
            .map(|id| {
                (format!("{label}{}", rite_line(&set[*id])), run(verb, [set[*id].name.as_str()]))
            })
            .collect()
    };
    if !sight.pack.is_empty() {
        return each("pick", "", sight.pack);
    }
    if sight.must_discard() > 0 {
        return each("discard", "Discard ", sight.hand);
    }
    let mut rituals = Vec::new();
    each_ritual(sight, |ritual| {
        rituals.push((std::cmp::Reverse(ritual.worth().points), ritual.rites.to_vec(), ritual.on))
    });
    rituals.sort();
    rituals.dedup();
    let ritual = |(_, rites, on): (_, Vec<RiteId>, IngredientId)| {
        let worth = Ritual { set, on, rites: &rites }.worth();
        let extras = [(worth.draws, "draw "), (worth.opponent_loses, "foe -")]
            .into_iter()
            .filter(|(count, _)| *count > 0);
        let extras = join(extras.map(|(count, what)| format!(", {what}{count}")), "");
        let names = join(rites.iter().map(|id| &set[*id].name), " + ");
        (
            format!("{}{extras} on {}: {names}", counted(worth.points, "pt"), set[on].name),
            Choice::Cast(on, rites),
        )
    };
    let mut items: Vec<_> = rituals.into_iter().map(ritual).collect();
    // Near the top, so that it is in view however many rituals there are.
    items.insert(items.len().min(4), ("End the turn".to_owned(), run("pass", [])));
    items
}

fn cast(
    screen: &mut Screen<'_>,
    sight: &Sight<'_>,
    on: IngredientId,
    rites: &[RiteId],
) -> Result<(Vec<String>, Vec<String>)> {
    let (set, board) = (sight.set, sight.board);
    let option = |name: &str, value: &str| {
        if value.starts_with('-') {
            vec![format!("{name}={value}")]
        } else {
            command(name, [value])
        }
    };
    let mut words = [command("cast", []), option("--on", &set[on].name)].concat();
    if (Ritual { set, on, rites }).worth().opponent_loses > 0 {
        let mut opponents: Vec<Seat> = board.opponents(sight.seat).collect();
        opponents.sort_by_key(|seat| std::cmp::Reverse(board.points[*seat]));
        let choices = || {
            opponents
                .iter()
                .map(|seat| {
                    (format!("{} ({})", board.name(*seat), board.points[*seat]), board.name(*seat))
                })
                .collect()
        };
        words.extend(option(
            "--target",
            screen.ask.form(|ask| ask.choose("Who loses points", choices()))?,
        ));
    }
    Ok((words, rites.iter().map(|id| set[*id].name.clone()).collect()))
}

/// What can be written on a score pad.
fn marks(standing: &Standing<'_>) -> Vec<(String, Choice)> {
    let board = standing.board();
    let names = || labelled(board.still_in().map(|seat| board.name(seat))).into_iter();
    let scores = names().map(|(label, name)| (format!("{label} scores"), run("score", [name])));
    let finish = board.closing.then(|| ("The round is played out".to_owned(), run("finish", [])));
    scores
        .chain(finish)
        .chain(
            names()
                .map(|(label, name)| (format!("{label} has no card to draw"), run("out", [name]))),
        )
        .collect()
}
