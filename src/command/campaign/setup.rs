//! Making a campaign, and getting it started.

use super::ideas::TablesArg;
use crate::base::house_rules::HouseRules as _;
use crate::base::{Result, Stored};
use crate::campaign::ideas::IdeaSource;
use crate::campaign::{Campaign, Event, Move, Rules};
use crate::command::arguments::example;
use crate::command::remedy::failure;
use crate::command::words::Words;
use crate::command::{Context, Reply, files, spelled};
use crate::dice::fresh_seed;
use crate::store::locate;
use crate::view::HouseRuleList;
use crate::view::campaign::{CampaignRow, Campaigns, RulesChanged};
use crate::workspace::{self, Workspace};

/// Make a campaign; with -c PATH, make it there
#[derive(clap::Args)]
#[command(after_help = example("new \"Harrow's End\" --rule dice=real\nnew \"Little Mere\" --invent"))]
#[command(group(clap::ArgGroup::new("town").required(true).multiple(true)))]
#[command(override_usage = "coven new [OPTIONS] <NAME>")]
pub struct New {
    /// What the town or the campaign is called
    #[arg(group = "town")]
    name: Option<String>,
    /// Invent places and people for the town, and a name if it has none
    #[arg(long, group = "town")]
    invent: bool,
    /// Any text; the same seed rolls the same dice
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// A house rule (see `coven house-rules`)
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
}

/// List the campaigns in this folder
#[derive(clap::Args)]
#[command(after_help = example("list"))]
pub struct List {}

/// Give the town another name; its file keeps its own
#[derive(clap::Args)]
#[command(after_help = example("rename \"Harrow's End\""))]
pub struct Rename {
    /// The town's new name
    name: String,
}

/// Show the house rules, or change some
#[derive(clap::Args)]
#[command(after_help = example("house-rules dice=real compare=successes"))]
pub struct HouseRules {
    /// The rules to change
    #[arg(value_name = "KEY=VALUE")]
    settings: Vec<String>,
}

/// Bring the waiting players into play; the first time, open month 1
#[derive(clap::Args)]
#[command(after_help = example("start"))]
pub struct Start {}

impl New {
    pub fn of(name: String, invent: bool, rules: Vec<String>) -> Self {
        Self { name: Some(name), invent, rules, seed: None }
    }

    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let tables = self.invent.then(|| TablesArg::default().load(context)).transpose()?;
        let seed = self.seed.clone().unwrap_or_else(fresh_seed);
        let name = self.name.or_else(|| {
            let source = IdeaSource { tables: tables.as_ref()?, campaign: None, seed: &seed };
            source.ideas("town", None, 1).pop()?.name
        });
        let campaign = Campaign::new(&name.unwrap_or_default(), &seed, Rules::with(&self.rules)?)?;
        let town = tables.map(|tables| campaign.invent_town(&tables, None));
        let (path, seed) =
            (files::new_path::<Campaign>(context, &campaign.name)?, campaign.seed.clone());
        let made = Event::CampaignCreated { name: campaign.name.clone() };
        let mut first_step = context.words.clone();
        // The invention is a step of its own, so the log gives each half its own command.
        if let Some(town) = &town {
            let words = Words::of("new").value(&campaign.name).options("seed", self.seed);
            first_step = words.options("rule", &self.rules).line();
            context.words = spelled(town).line();
        }
        let workspace =
            Workspace::create(path.clone(), campaign, &first_step, made, context.mode())?;
        let workspace = town.iter().try_fold(workspace, Workspace::apply)?;
        let reply = files::created(&workspace, &path, &seed, context);
        context.keep(workspace).map(|()| reply)
    }
}

impl List {
    pub fn run(self, context: &Context) -> Result<Reply> {
        let current = context.path::<Campaign>().ok();
        let mut paths = locate::all::<Campaign>()?;
        paths.extend(current.clone().filter(|current| !paths.contains(current)));
        let each = paths.into_iter().map(|path| {
            let read = workspace::read::<Campaign>(&path);
            let town = read.as_ref().ok();
            CampaignRow {
                path: path.display().to_string(),
                current: Some(path) == current,
                name: town.map(|town| town.name.clone()),
                month: town.map(|town| town.month),
                fallen: town.map(|town| town.fallen),
                ended: town.and_then(Campaign::fate),
                error: read.as_ref().err().map(|error| failure(error, &context.options)),
            }
        });
        Ok(context.show(&Campaigns { campaigns: each.collect() }))
    }
}

impl Rename {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.make(|_| Ok(Move::Rename { name: self.name }))
    }
}

impl HouseRules {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        if self.settings.is_empty() {
            let rules = context.campaign()?.rules;
            return Ok(context.show(&HouseRuleList { rules, of: Some(Stored::Campaign) }));
        }
        context.make_and_report(
            |_| Ok(Move::SetHouseRules { settings: self.settings }),
            |context, change| context.changed(&RulesChanged { rules: change.after.rules, change }),
        )
    }
}

impl Start {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.make(|_| Ok(Move::Start))
    }
}
