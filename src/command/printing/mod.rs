//! `coven print` and `coven export`.

mod campaign;
mod cards;
mod choice;
mod export;
mod pdf_file;

pub use export::Export;

use super::arguments::example;
use super::{Context, Reply};
use crate::base::Result;

/// Make PDFs: a card night's kit, cards, checklists, squares, sheets and handouts
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Print {
    /// All that a card night needs: packs (for 4, unless you say), Ingredients, rules
    #[command(after_help = example("print kit --players Ann,Ben,Cy --backs -o kit.pdf"))]
    Kit(cards::Kit),
    /// The cards of the packs that `booster` lists
    #[command(after_help = example("print boosters --seed friday --only 3 -o pack.pdf"))]
    Boosters(cards::Dealt),
    /// Checklists, to fill packs from a box
    #[command(after_help = example(
        "print lists --set my-cards.csv --box --players 4 -o lists.pdf
         print lists --by card --players 4 -o by-card.pdf"
    ))]
    Lists(cards::Lists),
    /// A set's cards: each design once, a whole box, some by name, or only what has changed
    #[command(alias = "cards", after_help = example(
        "print set --copies --theme colour -o box.pdf
         print set \"Owl at Noon\" hagstone -o two.pdf"
    ))]
    Set(cards::WholeSet),
    /// The players' red and white cards; --backs adds the owners' marks
    #[command(after_help = example(
        "print squares --backs -o squares.pdf
         print squares --cards 76-79 --blank 5 -o more.pdf"
    ))]
    Squares(campaign::Squares),
    /// One page: the town as it stands, and the rules at a glance
    #[command(after_help = example("print sheet --as table -o sheet.pdf"))]
    Sheet(campaign::Sheet),
    /// For each player, and only theirs to see: their cards, losses and pacts, and the story so far
    #[command(after_help = example(
        "print handouts -o handouts.pdf
         print handouts Agnes -o agnes.pdf"
    ))]
    Handouts(campaign::Handouts),
    /// A form on which a player makes a character
    #[command(after_help = example("print worksheet -o worksheet.pdf"))]
    Worksheet(campaign::Worksheet),
}

impl Print {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Kit(command) => command.run(context),
            Self::Boosters(command) => command.boosters(context),
            Self::Lists(command) => command.run(context),
            Self::Set(command) => command.run(context),
            Self::Squares(command) => command.run(context),
            Self::Sheet(command) => command.run(context),
            Self::Handouts(command) => command.run(context),
            Self::Worksheet(command) => command.run(context),
        }
    }
}
