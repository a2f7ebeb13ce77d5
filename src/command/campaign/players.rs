//! `coven player`.

use super::ideas::TablesArg;
use crate::base::Result;
use crate::base::names::not_found;
use crate::campaign::{Count, Move, Name};
use crate::command::arguments::{Asks, ViewArg, example};
use crate::command::{Context, Reply};
use crate::form::people;
use crate::view::campaign::{PlayerSheet, Players};
use clap::ArgGroup;

/// Add, list, change and retire players
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Player {
    /// Add a player, with blank cards for squares written by pen, or a whole invented hand
    #[command(after_help = example("player add \"Agnes Thorne\" --white 18 --red 7\nplayer add Bram --invent"))]
    Add {
        /// The character's name
        name: String,
        /// How many white cards
        #[arg(long, value_name = "N")]
        white: Option<u32>,
        /// How many red cards
        #[arg(long, value_name = "N")]
        red: Option<u32>,
        /// Write all their cards from the tables of ideas: by default, 18 white and 7 red
        #[arg(long)]
        invent: bool,
        /// Any text, to get a different character
        #[arg(long, value_name = "S", requires = "invent")]
        seed: Option<String>,
    },
    /// List the players
    #[command(after_help = example("player list"))]
    List,
    /// Show a player's cards, losses and pacts
    #[command(after_help = example("player show Agnes --as Agnes"))]
    Show {
        /// Which player
        player: String,
        #[command(flatten)]
        view: ViewArg,
    },
    /// Rename a player, or mark them absent, present or human again
    #[command(after_help = example("player edit Bram --absent"))]
    #[command(group(ArgGroup::new("change").required(true).multiple(true)))]
    #[command(add = Asks(&people::EDIT))]
    Edit {
        /// Which player
        player: String,
        /// Their new name
        #[arg(long, value_name = "NAME", group = "change")]
        name: Option<String>,
        /// They are away: no actions, no Game, no opposing dice
        #[arg(long, group = "change", conflicts_with = "present")]
        absent: bool,
        /// They are back
        #[arg(long, group = "change")]
        present: bool,
        /// They are no longer Other; they must hold an original white
        #[arg(long, group = "change")]
        human: bool,
    },
    /// Retire a player; their cards leave play
    #[command(after_help = example("player remove Bram --to-others"))]
    #[command(add = Asks(&people::RETIRE))]
    Remove {
        /// Which player
        player: String,
        /// Their cards go to the Others instead
        #[arg(long)]
        to_others: bool,
    },
}

impl Player {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Add { name, white, red, invent: true, seed } => {
                let tables = TablesArg::default().load(context)?;
                context.make(|town| {
                    Ok(town.invent_player(
                        &tables,
                        Name::new(&name)?,
                        town.hand_with(white, red)?,
                        seed,
                    ))
                })
            }
            Self::Add { name, white, red, .. } => context.make(|_| {
                let blanks = Count { white: white.unwrap_or(0), red: red.unwrap_or(0) };
                Ok(Move::AddPlayer { name: Name::new(&name)?, blanks })
            }),
            Self::List => Ok(context.show(&Players::new(&context.campaign()?))),
            Self::Show { player, view } => {
                let view = context.view(&view)?;
                let player = view
                    .player(&view.find_player(&player)?)
                    .ok_or_else(|| not_found("player", &player, Vec::new()))?;
                Ok(context.show(&PlayerSheet::new(&view, player)))
            }
            Self::Edit { player, name, absent, present, human } => context.make(|town| {
                let (player, present) =
                    (town.find_player(&player)?, (absent || present).then_some(present));
                let name = name.as_deref().map(Name::new).transpose()?;
                Ok(Move::EditPlayer { player, name, present, human })
            }),
            Self::Remove { player, to_others } => context
                .make(|town| Ok(Move::Retire { player: town.find_player(&player)?, to_others })),
        }
    }
}
