//! `coven match`.

use super::moves::MoveArgs;
use super::rule_args::RuleArgs;
use super::set_args::{SetArgs, warn_of_free_text};
use super::simulate::bots;
use crate::base::Result;
use crate::base::names::{doubt_of_a_pair, means_table};
use crate::card_game::{Event, Match, NewMatch, Scoreboard};
use crate::command::arguments::example;
use crate::command::remedy::failure;
use crate::command::{Context, Reply, files, history};
use crate::dice::fresh_seed;
use crate::store::locate;
use crate::view::card_game::{MatchReport, MatchRow, Matches};
use crate::workspace::{self, Workspace};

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
#[command(defer = true)]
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
    /// List the matches in this folder
    #[command(after_help = example("match list"))]
    List,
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

/// Begin a match for 2 to 16 seats; with -m PATH, make it there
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
    /// greedy, slow, hasty, random-draft, random or type:NAME; one a bot, or one for all [default: greedy]
    #[arg(long, value_name = "KIND,…", value_delimiter = ',')]
    bots: Vec<String>,
    /// Any text; it deals the packs that `booster` deals
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
    /// Only keep the score, for real cards
    #[arg(long, conflicts_with_all = ["bot_count", "bots"])]
    score_pad: bool,
    /// Deal from the cards that you own: no design more often than its copies
    #[arg(long = "box", conflicts_with = "score_pad")]
    from_box: bool,
    #[command(flatten)]
    set: SetArgs,
}

impl MatchLine {
    /// Whether it makes another match the one in use.
    pub fn chooses(&self) -> bool {
        matches!(self.command, MatchCommand::New(_) | MatchCommand::Use(_))
    }

    /// The player whose cards it asks to see by name.
    pub fn viewer(&self) -> Option<&str> {
        match &self.command {
            MatchCommand::Show { viewer } => viewer.as_deref().filter(|name| !means_table(name)),
            _ => None,
        }
    }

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
            MatchCommand::List => list(context),
            MatchCommand::Move(step) => step.run(context),
            MatchCommand::Undo(steps) => steps.undo::<Match>(context),
            MatchCommand::Redo(steps) => steps.redo::<Match>(context),
            MatchCommand::Log(log) => log.run::<Match>(context),
            MatchCommand::Use(command) => command.run::<Match>(context),
            MatchCommand::Check => files::check::<Match>(context),
            MatchCommand::Recover => files::recover::<Match>(context),
        }
    }
}

fn list(context: &Context) -> Result<Reply> {
    let (current, mut paths) = (context.path::<Match>().ok(), locate::all::<Match>()?);
    paths.extend(current.clone().filter(|current| !paths.contains(current)));
    let rows = paths.into_iter().map(|path| {
        let read =
            workspace::read::<Match>(&path).map_err(|error| failure(&error, &context.options));
        MatchRow::new(path.display().to_string(), Some(path) == current, read)
    });
    Ok(context.show(&Matches { matches: rows.collect() }))
}

impl New {
    fn run(self, context: &mut Context) -> Result<Reply> {
        let bot_count = self.bot_count.map_or(self.bots.len(), usize::from);
        Scoreboard::seats_for(self.players.len() + bot_count).map_err(|error| {
            error.with_hint("Name from 2 to 16 --players, or add --bot-count N.")
        })?;
        let set = self.set.load_to_play(context)?;
        warn_of_free_text(&set, context);
        context.warnings.extend(doubt_of_a_pair(&self.players));
        let (bots, seed) =
            (bots(&self.bots, bot_count, &set)?, self.seed.unwrap_or_else(fresh_seed));
        let game = Match::new(NewMatch {
            name: &self.name,
            seed: &seed,
            rules: self.rules.read()?,
            set,
            people: &self.players,
            bots,
            score_pad: self.score_pad,
            from_box: self.from_box,
        })?;
        let path = files::new_path::<Match>(context, &game.name)?;
        let players = game.players.values().map(|player| player.name.clone()).collect();
        let made = Event::MatchCreated { name: game.name.clone(), players };
        let workspace =
            Workspace::create(path.clone(), game, &context.words, made, context.mode())?;
        let reply = files::created(&workspace, &path, &seed, context);
        context.save(workspace).map(|()| reply)
    }
}
