//! `coven set`.

use super::balance::{Judge, Tune};
use super::rule_args::RuleArgs;
use super::set_args::{
    SetArgs, borrow_ingredients, from_environment, warn_of_free_text, warn_of_no_points,
};
use super::set_export::Export;
use crate::base::text::counted;
use crate::base::{Code, Error, Result};
use crate::card_game::{Set, Shipped};
use crate::command::arguments::example;
use crate::command::input::shipped_at;
use crate::command::words::Words;
use crate::command::{Context, Reply};
use crate::import::set_file::{self, Loaded};
use crate::view::card_game::{Blame, SetCheck, SetReport, SetRow, Sets, too_short};
use crate::view::percent;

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
    Check {
        #[command(flatten)]
        rules: RuleArgs,
        #[command(flatten)]
        set: SetArgs,
    },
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
            Self::Check { rules, set } => check(&set, rules, context),
            Self::List => list(context),
            Self::Balance(command) => command.run(context),
            Self::Tune(command) => command.run(context),
            Self::Export(command) => command.run(context),
        }
    }
}

fn check(source: &SetArgs, house: RuleArgs, context: &mut Context) -> Result<Reply> {
    let Loaded { mut set, columns, mut notes } =
        source.read(context).map_err(|faults| with_the_other_slips(faults, source, context))?;
    let rules = house.read()?;
    let mut report = SetCheck::new(&set, columns);
    if report.explains_every_text() && !context.options.json {
        notes.drop_unreadable();
    }
    report.warnings.extend(notes.lacks());
    notes.drop_lacks();
    context.warnings.extend(notes.in_full());
    report.warnings.extend(notes.skipped_cards());
    if let lost @ 1.. = notes.lost_points().count() {
        let cards = counted(lost, "card");
        report.warnings.push(format!("the points of {cards} cannot be read, and count as 0"));
    }
    report.warnings.extend(notes.namesakes());
    let lacks_its_types = set.types().is_empty() && set.types_spoken_of().next().is_some();
    let is_ready = !report.has_misplaced_text() && !lacks_its_types;
    let doubts = &mut report.warnings;
    doubts.extend(set.instant_wins(set.cards(), rules));
    borrow_ingredients(&mut set, context)?;
    warn_of_no_points(&set, context);
    let trial = set.trial_games(set.usual_players(), rules);
    let is_ready = is_ready && trial.is_ok();
    match trial {
        Ok(trial) => {
            let reached = trial.won_on_points().rate().filter(|rate| *rate < 0.8).map(percent);
            doubts.extend(reached.map(|rate| {
                format!(
                    "it is unlikely to reach {} points: {rate} of {} trial games did",
                    rules.target, trial.games
                )
            }));
            doubts.extend(too_short(trial.rounds_for(50), rules, Blame::NotJudged));
        }
        Err(error) if doubts.is_empty() => doubts.push(error.message),
        Err(_) => {}
    }
    if context.options.json {
        warn_of_free_text(&set, context);
        context.warnings.extend(report.warnings.clone());
    }
    let (reply, next) = (context.show(&report), source.spelled(Words::of("set balance")));
    Ok(if is_ready { reply.followed_by(house.spelled(next)) } else { reply })
}

/// So that one run is enough to mend the file by.
fn with_the_other_slips(mut faults: Error, source: &SetArgs, context: &Context) -> Error {
    let is_for_a_person = faults.code == Code::BadFile && !context.options.json;
    let rest = is_for_a_person.then(|| source.read_past_faults(context)).flatten();
    let slips =
        rest.map(|rest| SetCheck::slips(&rest.set, &rest.columns, &rest.notes)).unwrap_or_default();
    if !slips.is_empty() {
        faults.message +=
            &format!("\nBesides, though it would stop no game:\n  {}", slips.join("\n  "));
        // On a small screen the faults themselves have scrolled away by now.
        faults.hint = format!("What must be mended is at the top. {}", faults.hint);
    }
    faults
}

fn list(context: &Context) -> Result<Reply> {
    let default = from_environment().map_or(Some(Shipped::First), |named| shipped_at(&named));
    let sets = Shipped::ALL.map(set_file::shipped).into_iter().collect::<Result<Vec<Set>>>()?;
    let rows = Shipped::ALL.into_iter().zip(&sets);
    let rows = rows.map(|(shipped, set)| SetRow::new(shipped, set, default == Some(shipped)));
    Ok(context.show(&Sets { sets: rows.collect() }))
}
