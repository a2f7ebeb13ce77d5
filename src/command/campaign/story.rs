//! `coven month`, `pact` and `end`.

use crate::base::Result;
use crate::campaign::Move;
use crate::command::arguments::{Asks, ViewArg, example};
use crate::command::{Context, Reply};
use crate::form::story;
use crate::view::campaign::Pacts;
use clap::ArgGroup;

/// End the month
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Month {
    /// Add the month's dice to the pool, and begin the next
    #[command(after_help = example("month end"))]
    End,
}

/// Keep track of deals made at the Coven, and favours owed to the Others
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Pact {
    /// Write a pact down
    #[command(after_help = example(
        "pact add \"Bram keeps away from the mill\" --between Agnes,Bram"
    ))]
    #[command(add = Asks(&story::PACT))]
    Add {
        /// What was agreed
        text: String,
        /// Who is bound: players, or Others
        #[arg(long, required = true, value_name = "A,B", value_delimiter = ',')]
        between: Vec<String>,
        /// Only its parties and the GM know of it
        #[arg(long)]
        secret: bool,
    },
    /// List the open pacts
    #[command(after_help = example("pact list"))]
    List {
        /// The settled ones too
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        view: ViewArg,
    },
    /// Correct an open pact
    #[command(after_help = example("pact edit 1 --text \"Bram keeps away from the weir\""))]
    #[command(group(ArgGroup::new("change").required(true).multiple(true)))]
    #[command(add = Asks(&story::EDIT_PACT))]
    Edit {
        /// Which pact: its number, or words from it
        pact: String,
        /// What was agreed
        #[arg(long, value_name = "TEXT", group = "change")]
        text: Option<String>,
        /// Everybody who is bound: players, or Others
        #[arg(long, value_name = "A,B", value_delimiter = ',', group = "change")]
        between: Vec<String>,
        /// Only its parties and the GM know of it
        #[arg(long, group = "change", conflicts_with = "public")]
        secret: bool,
        /// Everybody knows of it
        #[arg(long, group = "change")]
        public: bool,
    },
    /// Mark a pact as settled
    #[command(after_help = example("pact settle 1"))]
    #[command(add = Asks(&story::SETTLE_PACT))]
    Settle {
        /// Which pact: its number, or words from it
        pact: String,
    },
}

/// End a campaign in which the town held; afterwards it can be read, but not played
#[derive(clap::Args)]
#[command(after_help = example("end --why \"The Others grew bored\""))]
pub struct End {
    /// How it came about, for the story
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,
}

impl End {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.make(|_| Ok(Move::End { why: self.why }))
    }
}

impl Month {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.make(|_| Ok(Move::EndMonth))
    }
}

impl Pact {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Add { text, between, secret } => context.make(|town| {
                let between = between.iter().map(|name| town.find_holder(name));
                Ok(Move::MakePact { text, between: between.collect::<Result<_>>()?, secret })
            }),
            Self::List { all, view } => Ok(context.show(&Pacts::new(&context.view(&view)?, all))),
            Self::Edit { pact, text, between, secret, public } => context.make(|town| {
                let named = between.iter().map(|name| town.find_holder(name));
                let between = (!between.is_empty()).then(|| named.collect()).transpose()?;
                let secret = (secret || public).then_some(secret);
                Ok(Move::EditPact { pact: town.find_pact(&pact)?, text, between, secret })
            }),
            Self::Settle { pact } => {
                context.make(|town| Ok(Move::SettlePact { pact: town.find_pact(&pact)? }))
            }
        }
    }
}
