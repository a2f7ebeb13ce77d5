//! Printing the role-playing game.

use super::pdf_file::{Contents, PdfFile};
use crate::base::{Next, Remedy, Result, limits};
use crate::campaign::{Campaign, Cards, Colour, Holder, Name, Picker, Rules};
use crate::command::arguments::{GMS_COPY, ViewArg};
use crate::command::{Context, Reply};
use crate::print::Piece;
use crate::view::campaign::Recap;
use crate::workspace::{View, Viewer};

#[derive(clap::Args)]
pub struct Squares {
    /// Whose cards: players, or Others [default: every player's]
    #[arg(value_name = "HOLDER")]
    holders: Vec<String>,
    /// Only these cards
    #[arg(long, value_name = "CARDS")]
    cards: Vec<String>,
    /// So many spare blank squares of each colour
    #[arg(long, value_name = "N")]
    blank: Option<u32>,
    #[command(flatten)]
    file: PdfFile,
}

#[derive(clap::Args)]
pub struct Sheet {
    #[command(flatten)]
    view: ViewArg,
    #[command(flatten)]
    file: PdfFile,
}

#[derive(clap::Args)]
pub struct Handouts {
    /// Whose [default: every player's]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// Only this player's, and no word of the campaign's secrets even in an error
    #[arg(long = "as", value_name = "PLAYER", conflicts_with = "players")]
    viewer: Option<String>,
    #[command(flatten)]
    file: PdfFile,
}

#[derive(clap::Args)]
pub struct Worksheet {
    #[command(flatten)]
    file: PdfFile,
}

impl Squares {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let (mut pieces, mut title) = (Vec::new(), "Coven".to_owned());
        if self.blank.is_none() || !self.holders.is_empty() || !self.cards.is_empty() {
            let town = context.campaign()?;
            pieces.extend(town.squares(&self.chosen(&town)?).into_iter().map(Piece::Card));
            title = town.name;
        }
        let spare = self.blank.unwrap_or(0);
        let cards = limits::PRINTED.check(pieces.len() as u64 + 2 * u64::from(spare))?;
        if cards == 0 {
            refuse!(
                NotFound,
                "there are no squares to print",
                "Add players first, or print spare ones with --blank N."
            );
        }
        for colour in Colour::BOTH {
            pieces.extend((0..spare).map(|_| Piece::Spare(colour)));
        }
        self.file.write(context, Contents { title: &title, cards, seed: None }, |press| {
            press.squares(&pieces, std::slice::from_ref(&title));
        })
    }

    fn chosen(&self, town: &Campaign) -> Result<Cards> {
        let holders = self.holders.iter().map(|name| town.find_holder(name));
        let holders = holders.collect::<Result<Vec<Holder>>>()?;
        let theirs = |holder: &Holder| {
            if holders.is_empty() {
                !self.cards.is_empty() || *holder != Holder::Others
            } else {
                holders.contains(holder)
            }
        };
        let picker = Picker::among(town, |_, card| theirs(&card.holder));
        if self.cards.is_empty() {
            Ok(picker.choices().iter().map(|(id, _)| *id).collect())
        } else {
            picker.for_dice().pick(&self.cards)
        }
    }
}

impl Sheet {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        if self.view.viewer.is_none() {
            context.warnings.push(GMS_COPY.to_owned());
        }
        let view = context.view(&self.view)?;
        self.file.one_sided(context).write(context, Contents::without_cards(&view.name), |press| {
            press.sheet(&view, view.own_hand().as_ref());
        })
    }
}

impl Handouts {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let typed: Vec<String> = self.players.into_iter().chain(self.viewer.clone()).collect();
        let town = Campaign::clone(&*context.view(&ViewArg { viewer: self.viewer })?);
        let names: Vec<Name> = if typed.is_empty() {
            town.unretired().map(|player| player.name.clone()).collect()
        } else {
            typed.iter().map(|typed| town.find_player(typed)).collect::<Result<_>>()?
        };
        if names.is_empty() {
            refuse!(NotFound, "there is no player yet", Remedy::Next(Next::AddPlayer));
        }
        self.file.one_sided(context).write(context, Contents::without_cards(&town.name), |press| {
            for name in names {
                let view = View::new(town.clone(), Viewer::Player(name.clone()));
                let Recap { months, now, .. } = Recap::new(&view, None);
                let months = months.into_iter().map(|month| (month.title(), month.paragraphs));
                let story: Vec<_> =
                    months.chain([("Now".to_owned(), Vec::from_iter(now))]).collect();
                if let Some(player) = view.players.values().find(|player| player.name == name) {
                    press.handout(&view, player, &story);
                }
            }
        })
    }
}

impl Worksheet {
    /// For the campaign's size of hand, but it needs no campaign.
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let town = match context.campaign() {
            Err(_) if context.options.campaign.is_none() && context.path::<Campaign>().is_err() => {
                None
            }
            town => Some(town?),
        };
        let (name, hand) = match &town {
            Some(town) => (Some(town.name.as_str()), town.rules.hand),
            None => (None, Rules::default().hand),
        };
        let contents = Contents::without_cards("Making a character");
        self.file
            .one_sided(context)
            .write(context, contents, |press| press.worksheet(name, hand.get().into()))
    }
}
