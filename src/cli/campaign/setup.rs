//! Making a campaign, and getting it started.

use crate::base::Result;
use crate::base::house_rules::HouseRules as _;
use crate::campaign::{Campaign, Event, Rules};
use crate::cli::command::example;
use crate::cli::documents::{self, Created};
use crate::cli::{Context, Reply};
use crate::dice::fresh_seed;
use crate::store::{Store, locate};
use crate::view::campaign::{Campaigns, HouseRuleList};
use crate::view::{Change, Report, with_keys};

/// Make a campaign; with -c PATH, make it there
#[derive(clap::Args)]
#[command(after_help = example("new \"Harrow's End\" --rule dice=real"))]
pub struct New {
    /// What the town or the campaign is called
    name: String,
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
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let campaign = Campaign::new(
            &self.name,
            &self.seed.unwrap_or_else(fresh_seed),
            Rules::with(&self.rules)?,
        )?;
        let path = documents::new_path::<Campaign>(context.campaign.as_deref(), &campaign.name)?;
        let events = vec![Event::CampaignCreated { name: campaign.name.clone() }];
        let change = Change { after: &campaign, events: &events, outlook: context.shows_outlook() };
        let (seed, dry_run) = (&campaign.seed, context.dry_run);
        let reply = context.changed(&Created { change, path: &path, seed, dry_run });
        match &mut context.script {
            Some(script) => {
                Store::<Campaign>::at(path.clone()).must_be_new()?;
                (script.campaign, script.created, script.events) =
                    (Some(campaign.clone()), Some((path, campaign)), events);
            }
            None => documents::create(
                context,
                &path,
                vec![(context.command.clone(), events, campaign)],
            )?,
        }
        Ok(reply)
    }
}

impl List {
    pub fn run(self, context: &Context) -> Result<Reply> {
        let current = context.campaign_store().ok().map(|store| store.path);
        let mut paths = locate::all::<Campaign>();
        paths.extend(current.clone().filter(|current| !paths.contains(current)));
        let each = paths.into_iter().map(|path| {
            let read = Store::<Campaign>::at(path.clone()).load().map(|draft| draft.document);
            (path.clone(), Some(path) == current, read)
        });
        Ok(context.show(&Campaigns(each.collect())))
    }
}

impl HouseRules {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        if self.settings.is_empty() {
            return Ok(context.show(&HouseRuleList(&context.campaign()?.rules)));
        }
        let mut rules = Rules::default();
        let reply = context.change(|play| {
            self.settings.iter().try_for_each(|setting| play.set_house_rule(setting))?;
            rules = play.rules;
            Ok(())
        })?;
        Ok(match reply {
            Reply::Json(change) => Reply::Json(with_keys(change, HouseRuleList(&rules).json())),
            reply => reply,
        })
    }
}

impl Start {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.change(|play| play.start())
    }
}
