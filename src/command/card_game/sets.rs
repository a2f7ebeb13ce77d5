//! `coven set` and `coven score`.

use super::set_args::{SetArgs, borrow_ingredients};
use super::set_export::Export;
use crate::base::Result;
use crate::base::text::counted;
use crate::card_game::bots::Bot;
use crate::card_game::{Ritual, Rules, Set, Simulation};
use crate::command::arguments::example;
use crate::command::{Context, Reply};
use crate::import::set_file::Loaded;
use crate::view::card_game::{Reckoning, SetCheck, SetReport};
use crate::view::percent;

/// Games enough for `set check` to see whether the target is in reach.
const TRIAL_GAMES: u32 = 200;

pub fn warn_of_free_text(set: &Set, context: &mut Context) {
    if set.free_texts() > 0 {
        let cards = counted(set.free_texts(), "card");
        context.warnings.push(format!(
            "the free text on {cards} is not played by the tool: it is for the players to apply"
        ));
    }
}

/// Show, check and export a set of Rites and Ingredients
#[derive(clap::Subcommand)]
pub enum SetCommand {
    /// List every design
    #[command(after_help = example("set show"))]
    Show(SetArgs),
    /// List a set's faults with their lines, and what would spoil a game
    #[command(after_help = example("set check --set my-set.csv"))]
    Check(SetArgs),
    Export(Export),
}

/// Itemise one ritual, for real cards on a real table
#[derive(clap::Args)]
#[command(after_help = example("score --on \"Chimney Soot\" \"Salt the Sill\" sunwise"))]
pub struct Score {
    /// The Ingredient
    #[arg(long, value_name = "INGREDIENT")]
    on: String,
    /// The Rites, in the order in which they are placed
    #[arg(required = true, value_name = "RITE")]
    rites: Vec<String>,
    #[command(flatten)]
    set: SetArgs,
}

impl SetCommand {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Show(set) => {
                let set = set.load(context)?;
                Ok(context.show(&SetReport::new(&set)))
            }
            Self::Check(set) => check(set.read(context)?, context),
            Self::Export(command) => command.run(context),
        }
    }
}

/// A set with faults never gets here: reading it fails, with all of them.
fn check(loaded: Loaded, context: &mut Context) -> Result<Reply> {
    let Loaded { mut set, columns, notes } = loaded;
    context.warnings.extend(notes.in_full());
    let mut report = SetCheck::new(&set, columns);
    let doubts = &mut report.warnings;
    borrow_ingredients(&mut set, context)?;
    warn_of_free_text(&set, context);
    let (rules, bots) =
        (Rules::default(), vec![Bot::Greedy; set.ingredient_cards().count().clamp(2, 4)]);
    match (Simulation { set: &set, rules, bots: &bots, seed: "check", games: TRIAL_GAMES })
        .run(|_| {})
    {
        Ok(trial) => {
            let reached = trial.won_on_points().rate().filter(|rate| *rate < 0.8).map(percent);
            doubts.extend(reached.map(|rate| {
                format!(
                    "it is unlikely to reach {} points: {rate} of {TRIAL_GAMES} trial games did",
                    rules.target
                )
            }));
        }
        Err(error) if doubts.is_empty() => doubts.push(error.message),
        Err(_) => {}
    }
    if context.options.json {
        context.warnings.extend(report.warnings.clone());
    }
    Ok(context.show(&report))
}

impl Score {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let set = self.set.load_to_play(context)?;
        let (on, rites) = set.find_ritual(&self.on, &self.rites)?;
        let ritual = Ritual { set: &set, on, rites: &rites };
        ritual.check(false)?;
        if ritual.check(true).is_err() {
            context
                .warnings
                .push(format!("{} is not for a player who is ahead of all the rest", set[on].name));
        }
        Ok(context.show(&Reckoning::new(ritual)))
    }
}
