//! `coven card`.

use crate::base::{Result, limits};
use crate::campaign::{Colour, Move, Picker};
use crate::command::arguments::{Asks, ViewArg, example, one_of};
use crate::command::input::FileArgs;
use crate::command::output::CsvArgs;
use crate::command::{Context, Reply};
use crate::form::cards;
use crate::import::roster;
use crate::view::campaign::CardList;
use clap::ArgGroup;
use std::path::PathBuf;

/// Write, import, list, give and remove red and white cards
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Card {
    /// Add a new card for each text, or blank ones
    #[command(after_help = example(
        "card add Agnes white \"My voice\" \"My sister Jo\"
         card add Agnes red --blank 2"
    ))]
    #[command(add = Asks(&cards::ADD))]
    #[command(override_usage = "coven card add [OPTIONS] <HOLDER> <COLOUR> [TEXT]...")]
    #[command(group(ArgGroup::new("cards").required(true).multiple(true)))]
    Add {
        /// Who gets them: a player, or Others
        holder: String,
        /// Which colour
        #[arg(value_parser = one_of::<Colour>(), ignore_case = true)]
        colour: Colour,
        /// What the card says
        #[arg(value_name = "TEXT", group = "cards")]
        texts: Vec<String>,
        /// So many blank ones, for squares written by pen
        #[arg(long, value_name = "N", group = "cards")]
        blank: Option<u64>,
    },
    /// Read cards from a spreadsheet or a typed list; importing twice changes nothing
    #[command(after_help = example("card import roster.csv\ncard import agnes.txt --player Agnes"))]
    Import {
        /// The file: a table with columns for colour and text, and perhaps player and id; a table
        /// with a White and a Red column; or a list under White: and Red:. Use - for standard input
        file: PathBuf,
        /// Whose cards they are, where no column says
        #[arg(long, value_name = "PLAYER")]
        player: Option<String>,
        #[command(flatten)]
        reading: FileArgs,
    },
    /// List cards by number
    #[command(after_help = example("card list Agnes --red"))]
    List {
        /// Only this holder's
        holder: Option<String>,
        /// Only white cards
        #[arg(long, conflicts_with = "red")]
        white: bool,
        /// Only red cards
        #[arg(long)]
        red: bool,
        #[command(flatten)]
        table: CsvArgs,
        #[command(flatten)]
        view: ViewArg,
    },
    /// Write on a card, or say how it is altered
    #[command(after_help = example("card edit 12 --text \"The taste of bread\""))]
    #[command(add = Asks(&cards::WRITE))]
    #[command(group(ArgGroup::new("change").required(true).multiple(true)))]
    Edit {
        /// Which card: its number, or words from its text
        card: String,
        /// What it says now
        #[arg(long, value_name = "TEXT", group = "change")]
        text: Option<String>,
        /// How it has changed, since it was lost and came back
        #[arg(long, value_name = "TEXT", group = "change")]
        altered: Option<String>,
    },
    /// Hand cards over
    #[command(after_help = example("card give 76 --to Agnes\ncard give Bram:2w --to Others"))]
    #[command(add = Asks(&cards::GIVE))]
    Give {
        /// Which cards: numbers, ranges, words from a text, or counts like Bram:2w
        #[arg(required = true)]
        cards: Vec<String>,
        /// Who gets them: a player, or Others
        #[arg(long, value_name = "HOLDER")]
        to: String,
        /// It mends a mistake: a white that comes home is not altered
        #[arg(long)]
        correction: bool,
    },
    /// Take cards out of play
    #[command(after_help = example("card remove 24-25"))]
    #[command(add = Asks(&cards::REMOVE))]
    Remove {
        /// Which cards: numbers, ranges, words from a text, or counts like Bram:2w
        #[arg(required = true)]
        cards: Vec<String>,
    },
}

impl Card {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Add { holder, colour, texts, blank } => context.make(|town| {
                let blanks = limits::CARDS.check(blank.unwrap_or(0))?;
                Ok(Move::AddCards { holder: town.find_holder(&holder)?, colour, texts, blanks })
            }),
            Self::Import { file, player, reading } => {
                let given = player.as_deref();
                let rows = reading
                    .read(&file, context, |sheets, notes| roster::read(sheets, given, notes))?;
                let file = file.display().to_string();
                context.make(|_| Ok(Move::ImportRoster { file, player, rows }))
            }
            Self::List { holder, white, red, table, view } => {
                let as_table = table.wanted(context)?;
                let view = context.view(&view)?;
                let holder = holder.map(|holder| view.find_holder(&holder)).transpose()?;
                let colour = white.then_some(Colour::White).or(red.then_some(Colour::Red));
                let list = CardList::new(&view, holder.as_ref(), colour);
                if as_table { table.reply(list.csv(), context) } else { Ok(context.show(&list)) }
            }
            Self::Edit { card, text, altered } => context.make(|town| {
                Ok(Move::WriteCard {
                    card: Picker::among(town, |_, _| true).pick_one(&card)?,
                    text,
                    altered,
                })
            }),
            Self::Give { cards, to, correction } => context.make(|town| {
                let to = town.find_holder(&to)?;
                let picker = Picker::among(town, |id, card| card.holder != to && !town.in_pot(id));
                Ok(Move::GiveCards { cards: picker.pick(&cards)?, to, correction })
            }),
            Self::Remove { cards } => context.make(|town| {
                let cards = Picker::among(town, |id, _| !town.in_pot(id)).pick(&cards)?;
                Ok(Move::RemoveCards { cards })
            }),
        }
    }
}
