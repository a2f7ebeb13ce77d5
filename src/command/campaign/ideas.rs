//! `coven idea`, and the inventing that other commands do.

use crate::base::{Code, Error, Result, limits};
use crate::campaign::Campaign;
use crate::campaign::ideas::{IdeaSource, Tables};
use crate::command::arguments::{ViewArg, example};
use crate::command::context::from_environment;
use crate::command::input::FileArgs;
use crate::command::{Context, Reply};
use crate::dice::fresh_seed;
use crate::import;
use crate::view::campaign::{Ideas, Kinds};
use std::num::NonZeroU64;
use std::path::PathBuf;

/// Give ideas for cards, crises, places, rules and more, fitted to the campaign
#[derive(clap::Args)]
#[command(after_help = example("idea crisis\nidea red --for Agnes --count 5\nidea"))]
pub struct Idea {
    /// What kind; without one, the kinds are listed
    #[arg(value_name = "IDEA")]
    kind: Option<String>,
    /// Draw on this player's cards, losses and pacts
    #[arg(long = "for", value_name = "PLAYER", requires = "kind")]
    player: Option<String>,
    /// How many
    #[arg(long, value_name = "N", default_value = "3")]
    count: NonZeroU64,
    /// Any text; the same seed gives the same ideas while the campaign stays the same
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    #[command(flatten)]
    tables: TablesArg,
    #[command(flatten)]
    view: ViewArg,
}

#[derive(Default, clap::Args)]
pub struct TablesArg {
    /// Your own tables, beside those in tables/: TOML, a list, or a spreadsheet with a column for each
    #[arg(long, value_name = "FILE")]
    tables: Vec<PathBuf>,
    #[command(flatten)]
    file: FileArgs,
}

impl TablesArg {
    pub fn load(&self, context: &mut Context) -> Result<Tables> {
        import::tables::load(&self.tables, &self.file.options(), &mut context.warnings)
    }
}

impl Idea {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let asked_for = limits::IDEAS.check(self.count.get())? as usize;
        let tables = self.tables.load(context)?;
        let Some(kind) = &self.kind else {
            return Ok(context.show(&Kinds { kinds: tables.kinds() }));
        };
        let kind = tables.find_kind(kind)?;
        let needs_a_campaign = self.player.is_some() || self.view.viewer.is_some();
        let view = match context.view(&self.view) {
            Err(error) if !needs_a_campaign && means_no_campaign(&error, context) => None,
            view => Some(view?),
        };
        let campaign: Option<&Campaign> = view.as_deref();
        let player = campaign.zip(self.player).map(|(town, typed)| town.find_player(&typed));
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let source = IdeaSource { tables: &tables, campaign, seed: &seed };
        let player = player.transpose()?;
        let ideas = match self.view.viewer {
            Some(_) => source.ideas_beside(&context.campaign()?, &kind, player.as_ref(), asked_for),
            None => source.ideas(&kind, player.as_ref(), asked_for),
        };
        let open_cards = campaign.is_some_and(|town| town.rules.open_cards);
        let is_the_gm = campaign.is_some() && self.view.viewer.is_none();
        let can_be_prepared = is_the_gm && ["crisis", "red"].contains(&kind.as_str());
        let player = player.map(|name| name.to_string());
        let ideas = Ideas { kind, seed, ideas, asked_for, open_cards, can_be_prepared, player };
        Ok(context.show(&ideas))
    }
}

/// Whether `error` says only that no campaign has been made or chosen here.
fn means_no_campaign(error: &Error, context: &Context) -> bool {
    let is_named = context.options.campaign.is_some() || from_environment::<Campaign>().is_some();
    !is_named && matches!(error.code, Code::NotFound | Code::Ambiguous)
}
