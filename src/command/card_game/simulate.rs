//! `coven simulate`.

use super::rule_args::RuleArgs;
use super::set_args::{SetArgs, warn_of_free_text};
use crate::base::{Result, limits};
use crate::card_game::bots::Bot;
use crate::card_game::{Scoreboard, Set, Simulation};
use crate::command::arguments::example;
use crate::command::output::CsvArgs;
use crate::command::{Context, Reply};
use crate::dice::fresh_seed;
use crate::view::card_game::SimulationReport;
use std::num::NonZeroU64;

/// Play many games between bots, to see how a set plays
#[derive(clap::Args)]
#[command(after_help = example(
    "simulate --games 20000 --rule finish_round=true
     simulate --bots type:Hex,greedy,greedy,greedy"
))]
pub struct Simulate {
    /// How many games
    #[arg(long, value_name = "N", default_value = "10000")]
    games: NonZeroU64,
    /// How many seats [default: 4, or one for each bot]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// greedy, slow, hasty, random-draft, random or type:NAME; one a seat, or one for all [default: greedy]
    #[arg(long, value_name = "KIND,…", value_delimiter = ',')]
    bots: Vec<String>,
    /// Any text; the same seed gives the same result
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
    /// Deal each game from the cards that you own: no design more often than its copies
    #[arg(long = "box")]
    from_box: bool,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU64>,
    #[command(flatten)]
    table: CsvArgs,
    #[command(flatten)]
    set: SetArgs,
}

/// `count` bots: one of each of `kinds`, or all of the only one.
pub fn bots(kinds: &[String], count: usize, set: &Set) -> Result<Vec<Bot>> {
    let kinds = kinds.iter().map(|kind| Bot::named(kind, set)).collect::<Result<Vec<Bot>>>()?;
    match kinds.as_slice() {
        [] => Ok(vec![Bot::Greedy; count]),
        [only] => Ok(vec![only.clone(); count]),
        all if all.len() == count => Ok(kinds),
        all => {
            let kinds = all.len();
            refuse!(
                Invalid,
                "--bots names {kinds} bots for {count} seats",
                "Name one for each seat, or one for all."
            )
        }
    }
}

/// Does `work` on so many `threads`, or on every core.
pub fn on_threads<T: Send>(
    threads: Option<NonZeroU64>,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let threads = limits::THREADS.check(threads.map_or(0, NonZeroU64::get))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build();
    let pool = pool.map_err(|error| {
        error!(Io, "cannot start the threads: {error}", "Try fewer, with --threads N.")
    })?;
    pool.install(work)
}

impl Simulate {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let as_table = self.table.wanted(context)?;
        let games = limits::GAMES.check(self.games.get())?;
        let players = self.players.unwrap_or(if self.bots.len() > 1 { self.bots.len() } else { 4 });
        Scoreboard::seats_for(players)?;
        let set = self.set.load_to_play(context)?;
        warn_of_free_text(&set, context);
        let seed = self.seed.clone().unwrap_or_else(fresh_seed);
        let simulation = Simulation {
            set: &set,
            rules: self.rules.read()?,
            bots: &bots(&self.bots, players, &set)?,
            seed: &seed,
            games,
            from_box: self.from_box,
        };

        let progress = context.progress(games.into(), "games");
        let results = on_threads(self.threads, || simulation.run(|done| progress(done.into())))?;

        let report = SimulationReport::new(&simulation, &results);
        if as_table && self.seed.is_none() {
            context.warnings.push(format!("the seed is {seed}"));
        }
        if as_table { self.table.reply(report.csv(), context) } else { Ok(context.show(&report)) }
    }
}
