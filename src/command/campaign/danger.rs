//! `coven danger` and `coven crisis`.

use crate::base::Result;
use crate::campaign::{Campaign, CrisisId, Event, Move, NewCrisis, RealSixes};
use crate::command::arguments::{Asks, Pips, ViewArg, edit_of, example};
use crate::command::{Context, Reply};
use crate::dice::Face;
use crate::form::danger;
use crate::view::campaign::Crises;
use crate::workspace::{Mode, Past};
use clap::ArgGroup;

/// Roll or correct the danger pool
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Danger {
    /// Roll the whole pool; each six must then go on a crisis
    #[command(after_help = example("danger roll\ndanger roll --sixes 7"))]
    #[command(add = Asks(&danger::ROLL))]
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
    #[command(add = Asks(&danger::ADJUST))]
    Adjust {
        /// Dice to add; negative to take away
        #[arg(value_name = "N", allow_negative_numbers = true)]
        by: i64,
        /// The reason, for the log
        #[arg(long, value_name = "TEXT")]
        why: Option<String>,
    },
}

/// Put sixes on crises; list, correct, close and reopen them
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Crisis {
    /// Open a crisis with some of the unplaced sixes
    #[command(after_help = example("crisis add \"The millpond runs red\" --dice 4\ncrisis add --prep 1 --dice 2"))]
    #[command(add = Asks(&danger::ADD_CRISIS))]
    Add {
        /// What is wrong in the town
        #[arg(required_unless_present = "prep")]
        name: Option<String>,
        /// A prepared crisis instead: its number, or words from it
        #[arg(long, value_name = "N", conflicts_with = "name")]
        prep: Option<String>,
        /// Where it is
        #[arg(long, value_name = "PLACE")]
        at: Option<String>,
        /// How many of the sixes
        #[arg(long, value_name = "N")]
        dice: u32,
        /// What only the GM knows of it
        #[arg(long, value_name = "TEXT")]
        secret: Option<String>,
    },
    /// Put unplaced sixes on an open crisis
    #[command(after_help = example("crisis place millpond 2"))]
    #[command(add = Asks(&danger::PLACE))]
    Place {
        /// Which crisis
        crisis: String,
        /// How many of the sixes
        #[arg(value_name = "N", required_unless_present = "by_flag")]
        dice: Option<u32>,
        /// How many of the sixes, in place of N
        #[arg(long = "dice", value_name = "N", conflicts_with = "dice")]
        by_flag: Option<u32>,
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
    #[command(add = Asks(&danger::EDIT_CRISIS))]
    Edit {
        /// Which crisis; give the number of one that is over
        crisis: String,
        /// Its new name
        #[arg(long, value_name = "NAME", group = "change")]
        name: Option<String>,
        /// How many dice it has
        #[arg(long, value_name = "N", group = "change")]
        dice: Option<u32>,
        /// Where it is; "" for nowhere
        #[arg(long, value_name = "PLACE", group = "change")]
        at: Option<String>,
        /// What only the GM knows of it
        #[arg(long, value_name = "TEXT", group = "change")]
        secret: Option<String>,
    },
    /// End a crisis as if it were beaten
    #[command(after_help = example("crisis close millpond"))]
    #[command(add = Asks(&danger::CLOSE))]
    Close {
        /// Which crisis
        crisis: String,
    },
    /// A correction: a resolved crisis is open again, with the dice that it had
    #[command(after_help = example("crisis reopen millpond"))]
    #[command(add = Asks(&danger::REOPEN))]
    Reopen {
        /// Which crisis
        #[arg(value_name = "RESOLVED_CRISIS")]
        crisis: String,
        /// With so many dice instead
        #[arg(long, value_name = "N")]
        dice: Option<std::num::NonZeroU32>,
    },
}

impl Danger {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let mut is_a_second_roll = false;
        let reply = context.make(|town| match self {
            Self::Roll { sixes, faces } => {
                is_a_second_roll = town.pool_rolled;
                let faces = faces.map(|pips| Face::read_all(&pips.0)).transpose()?;
                let result = sixes.map(RealSixes::Count).or(faces.map(RealSixes::Faces));
                Ok(Move::RollDanger { result })
            }
            Self::Adjust { by, why } => Ok(Move::AdjustPool { by, why }),
        })?;
        if is_a_second_roll {
            context.warnings.push("the pool had been rolled this month already".to_owned());
        }
        Ok(reply)
    }
}

impl Crisis {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Add { name, prep, at, dice, secret } => context.make(|town| {
                let name = match prep {
                    Some(prep) => NewCrisis::Prepared(town.find_prep(&prep)?),
                    None => NewCrisis::Named(name.unwrap_or_default()),
                };
                let at = at.map(|typed| town.find_place(&typed)).transpose()?;
                Ok(Move::AddCrisis { name, dice, secret, at })
            }),
            Self::Place { crisis, dice, by_flag } => context.make(|town| {
                let dice = dice.or(by_flag).unwrap_or_default();
                Ok(Move::PlaceDice { crisis: town.find_crisis(&crisis)?, dice })
            }),
            Self::List { all, view } => Ok(context.show(&Crises::new(&context.view(&view)?, all))),
            Self::Edit { crisis, name, dice, at, secret } => context.make(|town| {
                let at = edit_of(at, |typed| town.find_place(typed))?;
                let crisis = town.find_any_crisis(&crisis)?;
                Ok(Move::EditCrisis { crisis, name, dice, secret, at })
            }),
            Self::Close { crisis } => {
                context.make(|town| Ok(Move::CloseCrisis { crisis: town.find_crisis(&crisis)? }))
            }
            Self::Reopen { crisis, dice } => {
                let path = context.path::<Campaign>().ok();
                context.make(|town| {
                    let crisis = town.find_resolved_crisis(&crisis)?;
                    let is_forgotten = town.crises.get(&crisis).is_some_and(|was| was.dice == 0);
                    let logged = || logged_dice(&path.filter(|_| is_forgotten)?, crisis);
                    Ok(Move::ReopenCrisis { crisis, dice: dice.map(Into::into).or_else(logged) })
                })
            }
        }
    }
}

/// Release 1 kept a resolved crisis's dice only in the log.
fn logged_dice(path: &std::path::Path, wanted: CrisisId) -> Option<u32> {
    let steps = Past::<Campaign>::open(path, Mode::DryRun).ok()?.log(usize::MAX);
    steps.iter().flat_map(|step| &step.change.events).rev().find_map(|event| match *event {
        Event::CrisisResolved { crisis, dice, .. } if crisis == wanted => Some(dice),
        _ => None,
    })
}
