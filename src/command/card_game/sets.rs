//! `coven set`.

use super::balance::{Judge, Tune};
use super::set_args::{
    SetArgs, borrow_ingredients, from_environment, warn_of_free_text, warn_of_no_points,
};
use super::set_export::Export;
use crate::base::Result;
use crate::card_game::bots::Bot;
use crate::card_game::{Rules, Set, Shipped, Simulation};
use crate::command::arguments::example;
use crate::command::input::shipped_at;
use crate::command::words::Words;
use crate::command::{Context, Reply};
use crate::import::set_file::{self, Loaded};
use crate::view::card_game::{SetCheck, SetReport, SetRow, Sets, too_short};
use crate::view::percent;

/// Games enough for `set check` to see whether the target is in reach.
const TRIAL_GAMES: u32 = 200;

/// Show, check, judge, tune and export a set of Rites and Ingredients
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum SetCommand {
    /// List the sets that come with the tool
    #[command(after_help = example("set list"))]
    List,
    /// List every design
    #[command(after_help = example("set show"))]
    Show(SetArgs),
    /// List a set's faults with their lines, and what would spoil a game
    #[command(after_help = example("set check --set my-set.csv"))]
    Check(SetArgs),
    Balance(Judge),
    Tune(Tune),
    Export(Export),
}

impl SetCommand {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Show(set) => {
                let set = set.load(context)?;
                Ok(context.show(&SetReport::new(&set)))
            }
            Self::Check(set) => check(&set, context),
            Self::List => list(context),
            Self::Balance(command) => command.run(context),
            Self::Tune(command) => command.run(context),
            Self::Export(command) => command.run(context),
        }
    }
}

/// A set with faults never gets here: reading it fails, with all of them.
fn check(source: &SetArgs, context: &mut Context) -> Result<Reply> {
    let Loaded { mut set, columns, notes } = source.read(context)?;
    context.warnings.extend(notes.in_full());
    let mut report = SetCheck::new(&set, columns);
    let is_ready = !report.has_misplaced_text();
    let doubts = &mut report.warnings;
    borrow_ingredients(&mut set, context)?;
    warn_of_no_points(&set, context);
    let (rules, bots) =
        (Rules::default(), vec![Bot::Greedy; set.ingredient_cards().count().clamp(2, 4)]);
    let trial = Simulation {
        set: &set,
        rules,
        bots: &bots,
        seed: "check",
        games: TRIAL_GAMES,
        from_box: false,
    };
    let trial = trial.run(|_| {});
    let next = (is_ready && trial.is_ok()).then(|| source.spelled(Words::of("set balance")));
    match trial {
        Ok(trial) => {
            let reached = trial.won_on_points().rate().filter(|rate| *rate < 0.8).map(percent);
            doubts.extend(reached.map(|rate| {
                format!(
                    "it is unlikely to reach {} points: {rate} of {TRIAL_GAMES} trial games did",
                    rules.target
                )
            }));
            doubts.extend(too_short(trial.rounds_for(50), rules));
        }
        Err(error) if doubts.is_empty() => doubts.push(error.message),
        Err(_) => {}
    }
    if context.options.json {
        warn_of_free_text(&set, context);
        context.warnings.extend(report.warnings.clone());
    }
    Ok(next.into_iter().fold(context.show(&report), Reply::followed_by))
}

fn list(context: &Context) -> Result<Reply> {
    let default = from_environment().map_or(Some(Shipped::First), |named| shipped_at(&named));
    let sets = Shipped::ALL.map(set_file::shipped).into_iter().collect::<Result<Vec<Set>>>()?;
    let rows = Shipped::ALL.into_iter().zip(&sets);
    let rows = rows.map(|(shipped, set)| SetRow::new(shipped, set, default == Some(shipped)));
    Ok(context.show(&Sets { sets: rows.collect() }))
}
