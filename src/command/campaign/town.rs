//! `coven town` and `coven prep`.

use super::ideas::TablesArg;
use crate::base::Result;
use crate::campaign::{Move, PrepEdit, PrepKind, Prepared, TownEdit, TownEntry, TownKind};
use crate::command::arguments::{Asks, ViewArg, edit_of, example, one_of};
use crate::command::{Context, Reply};
use crate::form::{prep, town};
use crate::view::campaign::{Drawer, TownReport};
use clap::ArgGroup;

/// Show the town's places and people, or change them
#[derive(clap::Args)]
#[command(after_help = example("town"))]
pub struct Town {
    #[command(subcommand)]
    command: Option<TownCommand>,
    #[command(flatten)]
    view: ViewArg,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum TownCommand {
    /// Add a place or a person
    #[command(after_help = example("town add place \"The Weir\" --about \"Louder before a funeral\""))]
    #[command(add = Asks(&town::ADD))]
    Add {
        /// Which it is
        #[arg(value_parser = one_of::<TownKind>(), ignore_case = true)]
        kind: TownKind,
        /// What it is called
        name: String,
        /// A few words, which everybody knows
        #[arg(long, value_name = "TEXT")]
        about: Option<String>,
        /// What only the GM knows of it
        #[arg(long, value_name = "TEXT")]
        secret: Option<String>,
        /// Keep it from the players until it is revealed, or a crisis opens there
        #[arg(long)]
        hidden: bool,
    },
    /// Add seven places and seven people from the tables of ideas
    #[command(after_help = example("town invent"))]
    Invent {
        /// Any text, to get different ones
        #[arg(long, value_name = "S")]
        seed: Option<String>,
        #[command(flatten)]
        tables: TablesArg,
    },
    /// Show the places, the Others' hold on each, and the people, as `town` alone does
    #[command(visible_alias = "list", after_help = example("town show --as table"))]
    Show(ViewArg),
    /// Change a place or a person
    #[command(after_help = example("town edit weir --secret \"Something nests in it\""))]
    #[command(group(ArgGroup::new("change").required(true).multiple(true)))]
    #[command(add = Asks(&town::EDIT))]
    Edit {
        /// Which place or person
        #[arg(value_name = "PLACE|PERSON")]
        entry: String,
        /// Its new name
        #[arg(long, value_name = "NAME", group = "change")]
        name: Option<String>,
        /// A few words, which everybody knows
        #[arg(long, value_name = "TEXT", group = "change")]
        about: Option<String>,
        /// What only the GM knows of it
        #[arg(long, value_name = "TEXT", group = "change")]
        secret: Option<String>,
        /// Keep it from the players
        #[arg(long, group = "change")]
        hidden: bool,
    },
    /// Let the players know of a hidden place or person; its secret stays the GM's
    #[command(after_help = example("town reveal weir"))]
    #[command(add = Asks(&town::REVEAL))]
    Reveal {
        /// Which place or person
        #[arg(value_name = "PLACE|PERSON")]
        entry: String,
    },
    /// Take a place or a person out of the town
    #[command(after_help = example("town remove weir"))]
    #[command(add = Asks(&town::REMOVE))]
    Remove {
        /// Which place or person
        #[arg(value_name = "PLACE|PERSON")]
        entry: String,
    },
}

/// List the GM's drawer of secret crises and red cards, or change it
#[derive(clap::Args)]
#[command(after_help = example("prep"))]
pub struct Prep {
    #[command(subcommand)]
    command: Option<PrepCommand>,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum PrepCommand {
    /// Prepare a crisis or a red card; it counts nowhere until it is used
    #[command(after_help = example(
        "prep add crisis \"The bells ring by themselves\" --secret \"It is the verger\"
         prep add red \"One hour a month with her daughter\" --for Agnes"
    ))]
    #[command(add = Asks(&prep::ADD))]
    Add {
        /// Which it is
        #[arg(value_parser = one_of::<PrepKind>(), ignore_case = true)]
        kind: PrepKind,
        /// The crisis's name, or what the card says
        text: String,
        /// Whom it is meant for
        #[arg(long = "for", value_name = "PLAYER")]
        player: Option<String>,
        /// Where it will be
        #[arg(long, value_name = "PLACE")]
        at: Option<String>,
        /// What only the GM will know of it
        #[arg(long, value_name = "TEXT")]
        secret: Option<String>,
    },
    /// List what is prepared, as `prep` alone does
    #[command(after_help = example("prep list"))]
    List,
    /// Change something prepared
    #[command(after_help = example("prep edit 1 --for Bram"))]
    #[command(group(ArgGroup::new("change").required(true).multiple(true)))]
    #[command(add = Asks(&prep::EDIT))]
    Edit {
        /// Which: its number, or words from it
        prep: String,
        /// The crisis's name, or what the card says
        #[arg(long, value_name = "TEXT", group = "change")]
        text: Option<String>,
        /// Whom it is meant for; "" for nobody
        #[arg(long = "for", value_name = "PLAYER", group = "change")]
        player: Option<String>,
        /// Where it will be; "" for nowhere
        #[arg(long, value_name = "PLACE", group = "change")]
        at: Option<String>,
        /// What only the GM will know of it
        #[arg(long, value_name = "TEXT", group = "change")]
        secret: Option<String>,
    },
    /// Throw something prepared away
    #[command(after_help = example("prep remove 1"))]
    #[command(add = Asks(&prep::REMOVE))]
    Remove {
        /// Which: its number, or words from it
        prep: String,
    },
}

impl Town {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let command = match self.command {
            None => TownCommand::Show(self.view),
            Some(TownCommand::Show(view)) => TownCommand::Show(view.or(self.view)),
            Some(change) => self.view.must_be_absent().map(|()| change)?,
        };
        command.run(context)
    }
}

impl TownCommand {
    fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Add { kind, name, about, secret, hidden } => {
                let (about, secret) = (about.unwrap_or_default(), secret.unwrap_or_default());
                context
                    .make(|_| Ok(Move::AddToTown(TownEntry { kind, name, about, secret, hidden })))
            }
            Self::Invent { seed, tables } => {
                let tables = tables.load(context)?;
                context.make(|town| Ok(town.invent_town(&tables, seed)))
            }
            Self::Show(view) => Ok(context.show(&TownReport::new(&context.view(&view)?))),
            Self::Edit { entry, name, about, secret, hidden } => context.make(|town| {
                let edit = TownEdit { name, about, secret, hide: hidden };
                Ok(Move::EditTown { entry: town.find_in_town(&entry)?, edit })
            }),
            Self::Reveal { entry } => {
                context.make(|town| Ok(Move::Reveal { entry: town.find_in_town(&entry)? }))
            }
            Self::Remove { entry } => {
                context.make(|town| Ok(Move::RemoveFromTown { entry: town.find_in_town(&entry)? }))
            }
        }
    }
}

impl Prep {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        self.command.unwrap_or(PrepCommand::List).run(context)
    }
}

impl PrepCommand {
    fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Add { kind, text, player, at, secret } => context.make(|town| {
                let player = player.map(|typed| town.find_player(&typed)).transpose()?;
                let at = at.map(|typed| town.find_place(&typed)).transpose()?;
                let secret = secret.unwrap_or_default();
                Ok(Move::Prepare(Prepared { kind, text, player, at, secret }))
            }),
            Self::List => Ok(context.show(&Drawer::new(&context.view(&ViewArg::default())?))),
            Self::Edit { prep, text, player, at, secret } => context.make(|town| {
                let player = edit_of(player, |typed| town.find_player(typed))?;
                let at = edit_of(at, |typed| town.find_place(typed))?;
                Ok(Move::EditPrep {
                    prep: town.find_prep(&prep)?,
                    edit: PrepEdit { text, player, at, secret },
                })
            }),
            Self::Remove { prep } => {
                context.make(|town| Ok(Move::RemovePrep { prep: town.find_prep(&prep)? }))
            }
        }
    }
}
