//! `--set`, `coven set` and `coven score`.

use crate::base::Result;
use crate::base::text::counted;
use crate::card_game::bots::Bot;
use crate::card_game::{Ritual, Rules, Set, Simulation};
use crate::command::arguments::example;
use crate::command::context::source_name;
use crate::command::{Context, Reply};
use crate::import::{Mapping, set_file};
use crate::view::card_game::{Reckoning, SetCheck, SetExport, SetReport};
use crate::view::percent;
use std::path::PathBuf;

/// Games enough for `set check` to see whether the target is in reach.
const TRIAL_GAMES: u32 = 200;

#[derive(clap::Args)]
pub struct SetArgs {
    /// Your own set: TOML, or a table from a spreadsheet
    #[arg(long, value_name = "FILE", display_order = 50)]
    set: Option<PathBuf>,
    /// Name a table's unusual column, as in rarity=Tier
    #[arg(long, value_name = "FIELD=HEADING", requires = "set", display_order = 51)]
    column: Vec<String>,
    /// Say what a table's unusual rarity is, as in Promo=rare or Land=skip
    #[arg(long, value_name = "VALUE=RARITY", requires = "set", display_order = 52)]
    rarity: Vec<String>,
}

impl SetArgs {
    pub fn load(&self, context: &mut Context) -> Result<Set> {
        self.set.as_ref().map_or_else(set_file::shipped, |path| self.load_other(path, context))
    }

    pub fn load_other(&self, path: &std::path::Path, context: &mut Context) -> Result<Set> {
        let (mapping, source) = (Mapping::new(&self.column, &self.rarity)?, source_name(path));
        let (set, remarks) = set_file::read(&context.read_bytes(path)?, path, &mapping)
            .map_err(|error| error.at(&source))?;
        context.remark(&source, &remarks);
        Ok(set)
    }

    /// With the shipped Ingredients, if it has none of its own.
    pub fn load_to_play(&self, context: &mut Context) -> Result<Set> {
        let mut set = self.load(context)?;
        borrow_ingredients(&mut set, context)?;
        if set.rites.iter().all(|rite| rite.points == 0 && rite.effects.is_empty()) {
            let advice = "if they are under another heading, add --column points=HEADING";
            context.warnings.push(format!("no Rite has any points; {advice}"));
        }
        Ok(set)
    }
}

pub fn borrow_ingredients(set: &mut Set, context: &mut Context) -> Result<()> {
    if set.ingredients.is_empty() {
        set.ingredients = set_file::shipped()?.ingredients;
        context
            .warnings
            .push("the set has no Ingredients, so it borrows the shipped ones".to_owned());
    }
    Ok(())
}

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
    /// Write the set as TOML, to edit into your own
    #[command(after_help = example("set export --csv"))]
    Export {
        #[command(flatten)]
        set: SetArgs,
        /// As a table for a spreadsheet instead
        #[arg(long)]
        csv: bool,
    },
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
            Self::Check(set) => check(set.load(context)?, context),
            Self::Export { set, csv } => {
                let set = set.load(context)?;
                let report = SetReport::new(&set);
                match (csv, context.options.json) {
                    (true, _) => context.raw("--csv", || report.csv()),
                    (false, true) => {
                        Ok(context.show(&SetExport { toml: report.toml(), set: report }))
                    }
                    (false, false) => Ok(Reply::Text(report.toml())),
                }
            }
        }
    }
}

/// A set with faults never gets here: reading it fails, with all of them.
fn check(mut set: Set, context: &mut Context) -> Result<Reply> {
    let mut report = SetCheck::new(&set);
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
