//! `coven match`.

use super::set_args::SetArgs;
use super::sets::warn_of_free_text;
use super::simulate::bots;
use crate::base::Result;
use crate::base::house_rules::HouseRules;
use crate::base::names::means_table;
use crate::card_game::{Event, Match, Record, Rules, Scoreboard};
use crate::command::arguments::example;
use crate::command::{Context, Reply, files, history};
use crate::dice::fresh_seed;
use crate::workspace::{self, Workspace};

use crate::view::Changed;
use crate::view::card_game::MatchReport;
use clap::ArgGroup;

/// Draft and play the card game, or keep the score of real cards
#[derive(clap::Args)]
pub struct MatchLine {
    /// The match, by name or path [env: COVEN_MATCH]
    #[arg(short = 'm', long = "match", global = true, value_name = "NAME", display_order = 99)]
    pub which: Option<String>,
    #[command(subcommand)]
    command: MatchCommand,
}

#[derive(clap::Subcommand)]
enum MatchCommand {
    New(New),
    /// Draft and play on one screen, alone against bots or sharing a keyboard
    #[command(after_help = example("match play"))]
    Play,
    /// Show the match, and the cards of whoever's turn it is
    #[command(after_help = example("match show --as table"))]
    Show {
        /// Show this player's cards instead, or for the `table` nobody's
        #[arg(long = "as", value_name = "NAME|table")]
        viewer: Option<String>,
    },
    #[command(flatten)]
    Move(MoveArgs),
    /// Take back the last move, and the bots' answers to it
    #[command(after_help = example("match undo"))]
    Undo(history::Steps),
    /// Make an undone move again
    #[command(after_help = example("match redo"))]
    Redo(history::Steps),
    /// List the moves so far, oldest first
    #[command(after_help = example("match log --last 3"))]
    Log(history::Log),
    /// Choose the match that commands in this folder mean
    #[command(after_help = example("match use Friday"))]
    Use(files::Use),
    /// List the faults of the match's file, each with its line
    #[command(after_help = example("match check"))]
    Check,
    /// Bring back the last save, and keep the broken file beside it
    #[command(after_help = example("match recover"))]
    Recover,
}

/// Begin a match for 2 to 8 seats; with -m PATH, make it there
#[derive(clap::Args)]
#[command(after_help = example(
    "match new Friday --players Ann --bot-count 3
     match new Club --players Ann,Ben,Cy --score-pad"
))]
struct New {
    /// What to call the match
    name: String,
    /// The people who play, with commas between
    #[arg(long, required = true, value_name = "NAMES", value_delimiter = ',')]
    players: Vec<String>,
    /// How many bots sit after them
    #[arg(long, value_name = "N")]
    bot_count: Option<u8>,
    /// greedy, random or type:NAME; one a bot, or one for all [default: greedy]
    #[arg(long, value_name = "KIND,…", value_delimiter = ',')]
    bots: Vec<String>,
    /// Any text; it deals the packs that `booster` deals
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// A house rule: target=N, finish_round=true, deckout=score
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
    /// Only keep the score, for real cards
    #[arg(long, conflicts_with_all = ["bot_count", "bots"])]
    score_pad: bool,
    #[command(flatten)]
    set: SetArgs,
}

#[derive(clap::Subcommand)]
enum MoveArgs {
    /// Take a Rite from the pack
    #[command(after_help = example("match pick \"Salt the Sill\""))]
    Pick {
        /// Which Rite
        #[arg(required = true, value_name = "RITE")]
        name: Vec<String>,
    },
    /// Place Rites on an Ingredient of their rarity
    #[command(after_help = example("match cast --on soot salt sunwise"))]
    Cast {
        /// Which Ingredient
        #[arg(long, value_name = "INGREDIENT")]
        on: String,
        /// The Rites, in the order in which they are placed
        #[arg(required = true, value_name = "RITE")]
        rites: Vec<String>,
        /// The opponent who loses points, if any does [default: the leader]
        #[arg(long, value_name = "NAME")]
        target: Option<String>,
    },
    /// Discard down to ten cards
    #[command(after_help = example("match discard \"Tea Leaves\""))]
    Discard {
        /// Which Rites
        #[arg(required = true, value_name = "RITE")]
        rites: Vec<String>,
    },
    /// End the turn
    #[command(after_help = example("match pass"))]
    Pass,
    /// Score pad: write down points, or a ritual
    #[command(after_help = example(
        "match score Ann --points 6
         match score Ben --on nettles rowan"
    ))]
    #[command(group(ArgGroup::new("what").required(true)))]
    Score {
        /// Who scores
        #[arg(value_name = "NAME")]
        player: String,
        /// How many points; negative to take away
        #[arg(long, value_name = "N", group = "what", allow_negative_numbers = true)]
        #[arg(conflicts_with_all = ["rites", "target"])]
        points: Option<i32>,
        /// The Ingredient of a ritual to work out
        #[arg(long, value_name = "INGREDIENT", group = "what", requires = "rites")]
        on: Option<String>,
        /// Its Rites, in the order in which they are placed
        #[arg(value_name = "RITE")]
        rites: Vec<String>,
        /// The opponent who loses points, if any does [default: the leader]
        #[arg(long, value_name = "NAME")]
        target: Option<String>,
    },
    /// Score pad: a player had to draw from an empty deck
    #[command(after_help = example("match out Cy"))]
    Out {
        /// Whose deck ran out
        #[arg(value_name = "NAME")]
        player: String,
    },
    /// Score pad, with finish_round: the last round is played out, so call the winner
    #[command(after_help = example("match finish"))]
    Finish,
}

impl From<MoveArgs> for Record {
    fn from(step: MoveArgs) -> Self {
        match step {
            MoveArgs::Pick { name } => Self::Pick { rite: name.join(" ") },
            MoveArgs::Cast { on, rites, target } => Self::Cast { on, rites, target },
            MoveArgs::Discard { rites } => Self::Discard { rites },
            MoveArgs::Pass => Self::Pass {},
            MoveArgs::Score { player, on: Some(on), rites, target, .. } => {
                Self::Ritual { player, on, rites, target }
            }
            MoveArgs::Score { player, points, .. } => {
                Self::Points { player, points: points.unwrap_or(0).into() }
            }
            MoveArgs::Out { player } => Self::Out { player },
            MoveArgs::Finish => Self::Finish {},
        }
    }
}

impl MatchLine {
    pub fn is_play(&self) -> bool {
        matches!(self.command, MatchCommand::Play)
    }

    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self.command {
            MatchCommand::New(new) => new.run(context),
            MatchCommand::Play => Err(files::needs_the_shell(context)),
            MatchCommand::Show { viewer } => {
                let game =
                    workspace::read_as::<Match>(&context.path::<Match>()?, viewer.is_some())?;
                let standing = game.standing()?;
                let viewer = match viewer {
                    None => standing.turn(),
                    Some(name) if means_table(&name) => None,
                    Some(name) => Some(standing.board().find(&name)?),
                };
                Ok(context.show(&MatchReport::new(&game, &standing, viewer)))
            }
            MatchCommand::Move(step) => {
                let workspace = context.open::<Match>()?.apply(&step.into())?;
                let (after, events) = (workspace.state(), workspace.events());
                let reply =
                    context.changed(&Changed { after, events, outlook: context.shows_outlook() });
                context.save(workspace).map(|()| reply)
            }
            MatchCommand::Undo(steps) => steps.undo::<Match>(context),
            MatchCommand::Redo(steps) => steps.redo::<Match>(context),
            MatchCommand::Log(log) => log.run::<Match>(context),
            MatchCommand::Use(command) => command.run::<Match>(context),
            MatchCommand::Check => files::check::<Match>(context),
            MatchCommand::Recover => files::recover::<Match>(context),
        }
    }
}

impl New {
    fn run(self, context: &mut Context) -> Result<Reply> {
        let bot_count = self.bot_count.map_or(self.bots.len(), usize::from);
        Scoreboard::seats_for(self.players.len() + bot_count).map_err(|error| {
            error.with_hint("Name from 2 to 8 --players, or add --bot-count N.")
        })?;
        let set = self.set.load_to_play(context)?;
        warn_of_free_text(&set, context);
        let (bots, seed) =
            (bots(&self.bots, bot_count, &set)?, self.seed.unwrap_or_else(fresh_seed));
        let game = Match::new(
            &self.name,
            &seed,
            Rules::with(&self.rules)?,
            set,
            &self.players,
            bots,
            self.score_pad,
        )?;
        let path = files::new_path::<Match>(context, &game.name)?;
        let players = game.players.values().map(|player| player.name.clone()).collect();
        let made = Event::MatchCreated { name: game.name.clone(), players };
        let workspace =
            Workspace::create(path.clone(), game, &context.words, made, context.mode())?;
        let reply = files::created(&workspace, &path, &seed, context);
        context.save(workspace).map(|()| reply)
    }
}
