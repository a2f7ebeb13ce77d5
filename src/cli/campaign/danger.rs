//! `coven danger` and `coven crisis`.

use super::Pips;
use crate::base::Result;
use crate::campaign::RealSixes;
use crate::cli::command::example;
use crate::cli::context::ViewArg;
use crate::cli::{Context, Reply};
use crate::view::campaign::Crises;
use clap::ArgGroup;

/// Roll or correct the danger pool
#[derive(clap::Subcommand)]
pub enum Danger {
    /// Roll the whole pool; each six must then go on a crisis
    #[command(after_help = example("danger roll\ndanger roll --sixes 7"))]
    Roll {
        /// Real dice: how many sixes came up
        #[arg(long, value_name = "N", conflicts_with = "faces")]
        sixes: Option<u32>,
        /// Real dice: every face
        #[arg(long, value_name = "1,6,…")]
        faces: Option<Pips>,
    },
    /// Correct the pool by so many dice
    #[command(after_help = example("danger adjust -2 --why \"counted twice\""))]
    Adjust {
        /// Dice to add; negative to take away
        #[arg(value_name = "N", allow_negative_numbers = true)]
        by: i64,
        /// The reason, for the log
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
}

/// Put sixes on crises; list, correct and close them
#[derive(clap::Subcommand)]
pub enum Crisis {
    /// Open a crisis with some of the unplaced sixes
    #[command(after_help = example("crisis add \"The millpond runs red\" --dice 4"))]
    Add {
        /// What is wrong in the town
        name: String,
        /// How many of the sixes
        #[arg(long, value_name = "N")]
        dice: u32,
        /// What only the GM knows of it
        #[arg(long, value_name = "TEXT")]
        secret: Option<String>,
    },
    /// Put unplaced sixes on an open crisis
    #[command(after_help = example("crisis place millpond 2"))]
    Place {
        /// Which crisis
        crisis: String,
        /// How many of the sixes
        #[arg(value_name = "N")]
        dice: u32,
    },
    /// List the open crises
    #[command(after_help = example("crisis list --all"))]
    List {
        /// The resolved ones too
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        view: ViewArg,
    },
    /// Correct a crisis; no other dice move
    #[command(after_help = example("crisis edit millpond --dice 3"))]
    #[command(group(ArgGroup::new("change").required(true).multiple(true)))]
    Edit {
        /// Which crisis
        crisis: String,
        /// Its new name
        #[arg(long, value_name = "NAME", group = "change")]
        name: Option<String>,
        /// How many dice it has
        #[arg(long, value_name = "N", group = "change")]
        dice: Option<u32>,
        /// What only the GM knows of it
        #[arg(long, value_name = "TEXT", group = "change")]
        secret: Option<String>,
    },
    /// End a crisis as if it were beaten
    #[command(after_help = example("crisis close millpond"))]
    Close {
        /// Which crisis
        crisis: String,
    },
}

impl Danger {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.change(|play| match self {
            Self::Roll { sixes, faces } => {
                let faces = faces.as_ref().map(Pips::faces).transpose()?;
                play.roll_danger(sixes.map(RealSixes::Count).or(faces.map(RealSixes::Faces)))
            }
            Self::Adjust { by, why } => play.adjust_pool(by, why.as_deref()),
        })
    }
}

impl Crisis {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Add { name, dice, secret } => {
                context.change(|play| play.add_crisis(&name, dice, secret.as_deref()))
            }
            Self::Place { crisis, dice } => {
                context.change(|play| play.place_dice(play.find_crisis(&crisis)?, dice))
            }
            Self::List { all, view } => {
                Ok(context.show(&Crises { view: &context.view(&view)?, all }))
            }
            Self::Edit { crisis, name, dice, secret } => context.change(|play| {
                play.edit_crisis(
                    play.find_crisis(&crisis)?,
                    name.as_deref(),
                    dice,
                    secret.as_deref(),
                )
            }),
            Self::Close { crisis } => {
                context.change(|play| play.resolve_crisis(play.find_crisis(&crisis)?, Vec::new()))
            }
        }
    }
}
