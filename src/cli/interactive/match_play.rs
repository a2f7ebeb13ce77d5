//! `coven match play`: the card game from menus.

use super::ask::options;
use super::match_moves::{Choice, marks, moves, run, target};
use super::screen::{Screen, Wish, command, farewell};
use crate::base::text::join;
use crate::base::{Code, Result};
use crate::card_game::{Event, Match, Scoreboard, Seat, Sight, Standing};
use crate::cli::{Context, Reply};
use crate::command::words;
use crate::store::{Locked, locate};
use crate::view::card_game::MatchReport;
use crate::view::{Told, Tone};
use console::Key;

/// More steps than the other people can take between two turns of one.
const RECALLED_STEPS: usize = 60;

/// Who last had a keyboard that people share, and what they must not keep from the next.
#[derive(Default)]
struct Keyboard {
    seated: Option<Seat>,
    shared: bool,
    went_back: bool,
}

pub fn play_match(context: &mut Context) -> Result<Reply> {
    let (mut screen, mut keyboard) =
        (Screen::open(context, "coven match play")?, Keyboard::default());
    let played = screen.each_turn(|screen| screen.match_turn(&mut keyboard));
    if keyboard.shared {
        screen.ask.terminal.wipe();
    }
    played.map(|()| farewell("coven match play"))
}

impl Screen<'_> {
    fn match_turn(&mut self, keyboard: &mut Keyboard) -> Result<()> {
        let store = match self.context.match_store() {
            Err(error) if error.code == Code::NotFound => return self.first_match(),
            store => store?,
        };
        self.context.which_match = Some(locate::as_argument(&store.path));
        let locked = store.lock(true)?;
        let game = &locked.draft.document;
        let standing = game.standing()?;
        let turn = standing.turn();
        keyboard.shared = game.is_shared();
        if let Some(seat) = turn.filter(|_| keyboard.shared && turn != keyboard.seated) {
            keyboard.seated = None;
            match self.hand_over(&locked, standing.board().name(seat), keyboard.went_back)? {
                Key::Char('-') => return self.match_move(&command("match undo", []), keyboard),
                Key::Char('.') => return Err(self.ask.terminal.leave()),
                _ => keyboard.seated = turn,
            }
        }
        let (report, rows) =
            (MatchReport { game, standing: &standing, viewer: turn }, self.ask.terminal.size().0);
        self.banner(|page| report.banner(page, rows));

        let sight = standing.table().zip(turn).map(|(table, seat)| table.sight(seat));
        let (items, mut fixed) = match &sight {
            Some(sight) => moves(sight),
            None if standing.board().end.is_none() => (marks(&standing), Vec::new()),
            None => (options([("Begin another match", Choice::NewMatch)]), Vec::new()),
        };
        fixed.push(('-', "Undo", run("undo", [])));
        fixed.extend(locked.can_redo().then(|| ('+', "Redo", run("redo", []))));
        fixed.extend(sight.map(|_| ('?', "Read cards", run("show", []))));
        let words = match self.menu(items, fixed)? {
            Wish::Item(Choice::Run(words)) => words,
            Wish::Item(Choice::Aim { head, rites, loss }) => {
                let aimed = self.ask.form(|ask| target(ask, &standing, loss))?;
                words::assembled(&head, &rites, &aimed)
            }
            Wish::Item(Choice::NewMatch) => {
                let people = game.players.values().filter(|player| player.bot.is_none());
                return self.new_match(&join(people.map(|player| &player.name), ","));
            }
            Wish::Typed(typed) => self.meant(typed, &standing, sight),
        };
        self.match_move(&words, keyboard)
    }

    fn match_move(&mut self, words: &[String], keyboard: &mut Keyboard) -> Result<()> {
        keyboard.went_back =
            self.run(words, false)? && words.starts_with(&command("match undo", []));
        Ok(())
    }

    /// Here `undo` is the match's, and a bare name is a card to pick, discard or cast.
    fn meant(
        &mut self,
        typed: Vec<String>,
        standing: &Standing<'_>,
        sight: Option<Sight<'_>>,
    ) -> Vec<String> {
        let (parser, first) = (&mut self.context.parser, typed.first().map_or("", String::as_str));
        let of_the_match = parser.0.find_subcommand("match").and_then(|m| m.find_subcommand(first));
        // With the tool's own cards there is nothing to write down, so `score` is the calculator.
        if of_the_match.is_some() && (first != "score" || standing.table().is_none()) {
            return [command("match", []), typed].concat();
        }
        if first == "match" || parser.parse(&typed).is_ok() {
            return typed;
        }
        let name = typed.join(" ");
        let in_hand =
            |sight: Sight<'_>| sight.set.find_rite("", &name, sight.hand.to_vec()).is_ok();
        match sight {
            Some(sight) if !sight.pack.is_empty() => command("match pick", [&*name]),
            Some(sight) if sight.must_discard() > 0 => command("match discard", [&*name]),
            Some(sight) if in_hand(sight) => command("match cast", [&*name]),
            _ => [command("match", []), typed].concat(),
        }
    }

    /// The next person is told what all may know has happened since their turn, and nothing else.
    fn hand_over(&mut self, locked: &Locked<'_, Match>, to: &str, went_back: bool) -> Result<Key> {
        let mut page = self.ask.page();
        if went_back {
            page.line("The last move is taken back.");
        } else {
            let steps = locked.log(RECALLED_STEPS);
            let mut events: Vec<Event> = steps.into_iter().flat_map(|step| step.events).collect();
            let seen = events.iter().rposition(|event| match event {
                Event::TurnPassed { player, .. } => player == to,
                event => matches!(event, Event::RitePicked { .. }),
            });
            Match::tell(&events.split_off(seen.map_or(0, |at| at + 1)), &mut page);
        }
        page.toned(Tone::Title, format!("Pass the keyboard to {to}."));
        self.news.clear();
        self.ask.terminal.wipe();
        self.pause(&page.finish(), "Press any key when nobody else is looking · - Undo · . Quit")
    }

    fn first_match(&mut self) -> Result<()> {
        self.banner(|page| {
            page.toned(Tone::Title, "Coven, the card game");
            page.line("Draft 20 Rites, then cast them on Ingredients of the same rarity.");
            page.line("The first to 30 points wins.");
        });
        match self.menu(options([("Begin a match", ())]), Vec::new())? {
            Wish::Item(()) => self.new_match(""),
            Wish::Typed(words) => self.run(&words, false).map(drop),
        }
    }

    /// `regulars` are the people who play unless others are named.
    fn new_match(&mut self, regulars: &str) -> Result<()> {
        let is_free = |name: &String| locate::existing::<Match>(Some(name)).is_err();
        let name = (1..).map(|number| format!("Match {number}")).find(is_free).unwrap_or_default();
        let words = self.ask.form(|ask| {
            let usual = if regulars.is_empty() { "names, with commas" } else { regulars };
            let typed = ask.text(&format!("Who plays [{usual}]"))?;
            let typed = if typed.is_empty() { regulars } else { &typed };
            let people: Vec<String> = typed.split(',').map(|name| name.trim().to_owned()).collect();
            Match::may_seat(&people)?;
            let mut words = command("match new", [name.as_str()]);
            words.extend(words::option("players", people.join(",")));
            let ways = [("On the screen", false), ("With real cards: just keep the score", true)];
            if people.len() > 1 && ask.choose("How", options(ways))? {
                Scoreboard::seats_for(people.len())?;
                return Ok([words, command("--score-pad", [])].concat());
            }
            let bots = ask.number("How many bots", 4u32.saturating_sub(people.len() as u32))?;
            Scoreboard::seats_for(people.len().saturating_add(bots as usize))?;
            Ok([words, words::option("bot-count", bots)].concat())
        })?;
        self.run(&words, false).map(drop)
    }
}
