//! `coven month`, `pact` and `note`.

use crate::base::Result;
use crate::cli::command::example;
use crate::cli::{Context, Reply};
use crate::view::campaign::Pacts;

/// End the month
#[derive(clap::Subcommand)]
pub enum Month {
    /// Add the month's dice to the pool, and begin the next
    #[command(after_help = example("month end"))]
    End,
}

/// Deals made at the Coven, and favours owed to the Others
#[derive(clap::Subcommand)]
pub enum Pact {
    /// Write a pact down
    #[command(after_help = example(
        "pact add \"Bram keeps away from the mill\" --between Agnes,Bram"
    ))]
    Add {
        /// What was agreed
        text: String,
        /// Who is bound: players, or Others
        #[arg(long, required = true, value_name = "A,B", value_delimiter = ',')]
        between: Vec<String>,
    },
    /// List the open pacts
    #[command(after_help = example("pact list"))]
    List {
        /// The settled ones too
        #[arg(long)]
        all: bool,
    },
    /// Mark a pact as settled
    #[command(after_help = example("pact settle 1"))]
    Settle {
        /// Which pact: its number, or words from it
        pact: String,
    },
}

/// Write a note into the story
#[derive(clap::Args)]
#[command(after_help = example("note \"The vicar knows\" --secret"))]
pub struct Note {
    /// What to remember
    text: String,
    /// Keep it out of the players' views
    #[arg(long)]
    secret: bool,
}

impl Month {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.change(|play| play.end_month())
    }
}

impl Pact {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Add { text, between } => context.change(|play| {
                play.make_pact(
                    &text,
                    between.iter().map(|name| play.find_holder(name)).collect::<Result<_>>()?,
                )
            }),
            Self::List { all } => Ok(context.show(&Pacts { campaign: &context.campaign()?, all })),
            Self::Settle { pact } => {
                context.change(|play| play.settle_pact(play.find_pact(&pact)?))
            }
        }
    }
}

impl Note {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        context.change(|play| play.note(&self.text, self.secret))
    }
}
