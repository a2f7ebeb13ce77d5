//! `coven set balance` and `coven set tune`.

use super::rule_args::RuleArgs;
use super::set_args::{SetArgs, to_play, warn_of_free_text};
use super::set_export::name_pictures_from;
use super::simulate::on_threads;
use crate::base::names::find;
use crate::base::text::{first_few, listed};
use crate::base::{Result, limits};
use crate::card_game::balance::{Balance, Findings, Tuned};
use crate::card_game::{Card, Scoreboard, Set};
use crate::command::arguments::example;
use crate::command::output::{self, CsvArgs};
use crate::command::words::Words;
use crate::command::{Context, Reply};
use crate::dice::fresh_seed;
use crate::import::is_named_a_workbook;
use crate::view::card_game::{BalanceReport, Judged, TuneReport, longer_target, set_csv, set_toml};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

/// Tuning usually takes about so many judgements' games, which is what its progress counts to.
const TUNING: u32 = 3;
/// After a set's name, so that its printed cards are not taken for the untuned ones.
const TUNED: &str = " (tuned)";

#[derive(clap::Args)]
pub struct Experiment {
    /// How many seats [default: 4, or as many as the set has Ingredients]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Any text; the same seed gives the same result
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
    /// The most games to judge by; more give narrower margins [default: 900 a design, and as many again for cards in doubt]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU64>,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU64>,
    #[command(flatten)]
    set: SetArgs,
}

/// Judge every card and type by experiment, and say what most needs mending
#[derive(clap::Args)]
#[command(after_help = example(
    "set balance --set my-set.csv
     set balance --set new.toml --against old.toml"
))]
pub struct Judge {
    /// An earlier version of the set, to show before and after
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
    #[command(flatten)]
    experiment: Experiment,
    #[command(flatten)]
    table: CsvArgs,
}

/// Make a set fair by the fewest changes of its numbers, in a new file
#[derive(clap::Args)]
#[command(after_help = example("set tune --set my-set.csv -o tuned.csv --keep \"Bless the Bread\""))]
pub struct Tune {
    /// The file to write: TOML, or a table if it ends in .csv
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace that file if it exists, unless it is the set's own
    #[arg(long)]
    force: bool,
    /// A card that must stay as it is; repeat it for more
    #[arg(long, value_name = "CARD")]
    keep: Vec<String>,
    #[command(flatten)]
    experiment: Experiment,
}

impl Experiment {
    /// Does `work`, which takes about so many `judgements` of a set like this one.
    fn run<T: Send>(
        &self,
        set: &Set,
        judgements: u32,
        context: &Context,
        work: impl FnOnce(&Balance<'_>) -> Result<T> + Send,
    ) -> Result<(T, Judged)> {
        let players = self.players.unwrap_or(set.usual_players());
        Scoreboard::seats_for(players)?;
        let games = self
            .games
            .map_or(Ok(Balance::usual_games(set)), |games| limits::GAMES.check(games.get()))?;
        let seed = self.seed.clone().unwrap_or_else(fresh_seed);
        let judged = Judged { players, rules: self.rules.read()?, seed, games };
        let bar = context.progress(u64::from(games) * u64::from(judgements), "games");
        let progress = |done: u32| bar(done.into());
        let balance = Balance {
            players,
            rules: judged.rules,
            seed: &judged.seed,
            games,
            may_go_on: self.games.is_none(),
            progress: &progress,
        };
        Ok((on_threads(self.threads, || work(&balance))?, judged))
    }

    /// The command that goes on from a judgement with that `seed`.
    fn tuning(&self, rules: &RuleArgs, seed: &str) -> Words {
        let words = self.set.spelled(Words::of("set tune")).options("players", self.players);
        let words = rules.spelled(words).options("games", self.games);
        words.option("seed", seed).options("o", unused_file("tuned", "csv"))
    }

    /// What follows a fair verdict on the set that `named` adds to a command: a kit under the rules
    /// that it was judged by, or another judgement under others.
    fn after_a_fair_verdict(&self, rules: &RuleArgs, named: impl Fn(Words) -> Words) -> Words {
        let words = |head| rules.spelled(named(Words::of(head)).options("players", self.players));
        if *rules == self.rules {
            words("print kit").options("o", unused_file("kit", "pdf"))
        } else {
            words("set balance")
        }
    }

    /// With the `next` command under these rules, and with the longer target if one is advised.
    fn with_next(
        &self,
        reply: Reply,
        (findings, judged): (&Findings, &Judged),
        next: impl Fn(&RuleArgs) -> Words,
    ) -> Reply {
        let longer = longer_target(findings.pace.rounds_for(50), judged.rules);
        let advised = longer.map(|target| self.rules.with_target(target));
        let mut ways = Vec::from_iter(advised.iter().chain([&self.rules]));
        // Games are often short by one card alone, and then need no house rule.
        if findings.has_a_dominant_card() {
            ways.reverse();
        }
        reply.followed_by_one_of(ways.into_iter().map(next))
    }
}

fn unused_file(stem: &str, extension: &str) -> Option<String> {
    (1..)
        .map(|number| format!("{stem}-{number}.{extension}"))
        .find(|file| !Path::new(file).exists())
}

impl Judge {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let as_table = self.table.wanted(context)?;
        let set = self.experiment.set.load_to_play(context)?;
        if as_table || context.options.json {
            warn_of_free_text(&set, context);
        }
        let old = self
            .against
            .map(|old| self.experiment.set.with_file(old).load_to_play(context))
            .transpose()?;
        let ((findings, before), judged) =
            self.experiment.run(&set, 1 + u32::from(old.is_some()), context, |balance| {
                Ok((balance.judge(&set)?, old.as_ref().map(|old| balance.judge(old)).transpose()?))
            })?;
        let report =
            BalanceReport::new(&judged, (&set, &findings), old.as_ref().zip(before.as_ref()));
        if as_table && self.experiment.seed.is_none() {
            context.warnings.push(format!("the seed is {}", judged.seed));
        }
        if as_table {
            return self.table.reply(report.csv(), context);
        }
        let experiment = &self.experiment;
        Ok(experiment.with_next(context.show(&report), (&findings, &judged), |rules| {
            if report.has_work_for_tuning() {
                experiment.tuning(rules, &judged.seed)
            } else {
                experiment.after_a_fair_verdict(rules, |words| experiment.set.spelled(words))
            }
        }))
    }
}

impl Tune {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let (path, source) = (&self.output, &self.experiment.set);
        let as_table =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        if source.files().iter().any(|file| is_same_file(file, path)) {
            let path = path.display();
            refuse!(
                Invalid,
                "{path} is the set itself, which tuning never touches",
                "Name a new file."
            );
        }
        // A workbook's name is refused, and the refusal should suggest a table.
        let format = if as_table || is_named_a_workbook(path) { "csv" } else { "toml" };
        output::may_write(path, format, self.force, context)?;
        let mut loaded = source.read_whole(context)?;
        let own = std::mem::take(&mut loaded.columns.own);
        let set = to_play(loaded, context)?;
        let left = listed(first_few(own.headings(), 10), "and");
        if !as_table && !left.is_empty() {
            let note =
                format!("TOML has no place for your own columns ({left}); a .csv keeps them");
            context.warnings.push(note);
        }
        if context.options.json {
            warn_of_free_text(&set, context);
        }
        let named = |typed: &String| {
            find("card", typed, set.cards().map(|card| (set.name_of(card), set.name_of(card))))
        };
        let kept = self.keep.iter().map(named).collect::<Result<Vec<&str>>>()?;
        let keep: Vec<Card> =
            set.cards().filter(|card| kept.contains(&set.name_of(*card))).collect();
        let (tuned, judged): (Tuned, _) =
            self.experiment.run(&set, TUNING, context, |balance| balance.tune(&set, &keep))?;

        let mut written = tuned.set.clone();
        if !tuned.changes.is_empty() && !written.name.ends_with(TUNED) {
            written.name += TUNED;
        }
        name_pictures_from(path, &mut written);
        let text = if as_table {
            format!("\u{feff}{}", set_csv(&written, &own))
        } else {
            set_toml(&written)
        };
        output::write(path, |out| out.write_all(text.as_bytes()), context)?;
        let report = TuneReport::new(
            &judged,
            &set,
            &tuned,
            path.display().to_string(),
            context.options.dry_run,
        );
        let reply = context.changed(&report);
        if context.options.dry_run {
            return Ok(reply);
        }
        Ok(self.experiment.with_next(reply, (tuned.last(), &judged), |rules| {
            self.experiment.after_a_fair_verdict(rules, |words| match tuned.changes.is_empty() {
                true => source.spelled(words),
                false => words.option("set", path.display()),
            })
        }))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
