//! `coven print`.

use super::arguments::{ViewArg, example};
use super::card_game::boosters::DealArgs;
use super::card_game::sets::{SetArgs, borrow_ingredients};
use super::{Context, Reply};
use crate::base::{Result, limits};
use crate::campaign::{Cards, Colour, Holder, Picker};
use crate::card_game::Scoreboard;
use crate::print::{Face, Paper, Piece, Press};
use crate::store::files::Staged;
use crate::view::card_game::Packs;
use crate::view::files::Printed;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use std::path::PathBuf;

/// Whom a kit is for, if nothing says.
const USUAL_PLAYERS: u32 = 4;
/// In millimetres. A printer that is further off has another fault.
const MOST_OFFSET: f32 = 10.0;

/// Make PDFs: a card night's kit, boosters, checklists, squares, the town's sheet
#[derive(clap::Subcommand)]
pub enum Print {
    /// All that a card night needs: packs (for 4, unless you say), Ingredients, rules
    #[command(after_help = example("print kit --players Ann,Ben,Cy --backs -o kit.pdf"))]
    Kit(Dealt),
    /// The cards of the packs that `booster` lists
    #[command(after_help = example("print boosters --seed friday --only 3 -o pack.pdf"))]
    Boosters(Dealt),
    /// Checklists, to fill packs from a box
    #[command(after_help = example(
        "print lists --set my-cards.csv --box --players 4 -o lists.pdf"
    ))]
    Lists(Dealt),
    /// Each design of a set, once
    #[command(after_help = example("print set --ingredients -o ingredients.pdf"))]
    Set(WholeSet),
    /// The players' red and white cards; --backs adds the owners' marks
    #[command(after_help = example(
        "print squares --backs -o squares.pdf
         print squares --cards 76-79 --blank 5 -o more.pdf"
    ))]
    Squares(Squares),
    /// One page: the town as it stands, and the rules at a glance
    #[command(after_help = example("print sheet --as table -o sheet.pdf"))]
    Sheet {
        #[command(flatten)]
        view: ViewArg,
        #[command(flatten)]
        file: File,
    },
}

#[derive(clap::Args)]
pub struct Dealt {
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    file: File,
}

#[derive(clap::Args)]
pub struct WholeSet {
    /// Only the Ingredients
    #[arg(long, conflicts_with = "rites")]
    ingredients: bool,
    /// Only the Rites
    #[arg(long)]
    rites: bool,
    #[command(flatten)]
    set: SetArgs,
    #[command(flatten)]
    file: File,
}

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
    file: File,
}

#[derive(clap::Args)]
pub struct File {
    /// The PDF to write
    #[arg(short, long, value_name = "FILE.pdf")]
    output: PathBuf,
    /// The size of the paper
    #[arg(long, default_value = "a4", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["a4", "letter"]).map(paper))]
    paper: Paper,
    /// Add a page of backs after each, to print two-sided on the long edge
    #[arg(long)]
    backs: bool,
    /// Move the backs so many millimetres right and down, as in 0.5,-1
    #[arg(long, value_name = "X,Y", requires = "backs", allow_hyphen_values = true)]
    #[arg(value_parser = offset)]
    back_offset: Option<(f32, f32)>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

fn paper(typed: String) -> Paper {
    if typed.eq_ignore_ascii_case("letter") { Paper::Letter } else { Paper::A4 }
}

fn offset(typed: &str) -> Result<(f32, f32), String> {
    let read = |millimetres: &str| {
        millimetres.trim().parse::<f32>().ok().filter(|by| by.abs() <= MOST_OFFSET)
    };
    let pair = typed.split_once(',').and_then(|(right, down)| read(right).zip(read(down)));
    pair.ok_or(format!("write two numbers from -{MOST_OFFSET} to {MOST_OFFSET}, as in 0.5,-1"))
}

impl Print {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Kit(dealt) => dealt.cards(context, true),
            Self::Boosters(dealt) => dealt.cards(context, false),
            Self::Lists(Dealt { deal, mut file }) => {
                let packs = deal.deal(context, None)?;
                let (cards, heading) = (count_cards(&packs, 0)?, notes(&packs).join(" · "));
                file.one_sided(context);
                file.write(context, &packs.set.name, cards, Some(&packs.seed), |press| {
                    press.lists(&packs.set, &packs.each().collect::<Vec<_>>(), &heading)
                })
            }
            Self::Set(set) => set.run(context),
            Self::Squares(squares) => squares.run(context),
            Self::Sheet { view, mut file } => {
                if view.viewer.is_none() {
                    let advice = "for the players, add --as table";
                    context
                        .warnings
                        .push(format!("this is the GM's copy, secrets and all; {advice}"));
                }
                let view = context.view(&view)?;
                file.one_sided(context);
                file.write(context, &view.name, 0, None, |press| {
                    press.sheet(&view, view.own_hand().as_ref())
                })
            }
        }
    }
}

/// Before any pack is dealt.
fn count_cards(packs: &Packs, more: usize) -> Result<u32> {
    limits::PRINTED.check(packs.numbers.size_hint().0 * 10 + more)
}

fn notes(packs: &Packs) -> [String; 2] {
    [packs.set.name.clone(), format!("seed {}", packs.seed)]
}

impl Dealt {
    fn cards(self, context: &mut Context, kit: bool) -> Result<Reply> {
        let mut packs = self.deal.deal(context, kit.then_some(USUAL_PLAYERS))?;
        if kit {
            borrow_ingredients(&mut packs.set, context)?;
            let seats = Scoreboard::seats_for(packs.numbers.size_hint().0 / 2);
            context.warnings.extend(seats.err().map(|error| error.message));
            context.warnings.extend(packs.set.doubts());
        }
        let set = &packs.set;
        let ingredients: Vec<Face<'_>> =
            set.ingredient_cards().filter(|_| kit).map(|id| Face::Ingredient(&set[id])).collect();
        let cards = count_cards(&packs, ingredients.len())?;
        let rites = packs
            .each()
            .flat_map(|(number, _, pack)| pack.map(|id| Face::Rite(&set[id], Some(number))));
        let faces: Vec<Face<'_>> = rites.chain(ingredients).collect();
        self.file.write(context, &set.name, cards, Some(&packs.seed), |press| {
            press.cards(&faces, &notes(&packs));
            if kit {
                press.rules_page(&notes(&packs).join(" · "));
            }
        })
    }
}

impl WholeSet {
    fn run(self, context: &mut Context) -> Result<Reply> {
        let mut set = self.set.load(context)?;
        if self.ingredients {
            borrow_ingredients(&mut set, context)?;
        }
        let rites =
            set.rites.iter().filter(|_| !self.ingredients).map(|rite| Face::Rite(rite, None));
        let faces: Vec<Face<'_>> = rites
            .chain(set.ingredients.iter().filter(|_| !self.rites).map(Face::Ingredient))
            .collect();
        let cards = limits::PRINTED.check(faces.len())?;
        self.file.write(context, &set.name, cards, None, |press| {
            press.cards(&faces, std::slice::from_ref(&set.name))
        })
    }
}

impl Squares {
    fn run(self, context: &mut Context) -> Result<Reply> {
        let (mut pieces, mut title) = (Vec::new(), "Coven".to_owned());
        if self.blank.is_none() || !self.holders.is_empty() || !self.cards.is_empty() {
            let town = context.campaign()?;
            let holders = self
                .holders
                .iter()
                .map(|name| town.find_holder(name))
                .collect::<Result<Vec<Holder>>>()?;
            let theirs = |holder: &Holder| {
                if holders.is_empty() {
                    !self.cards.is_empty() || *holder != Holder::Others
                } else {
                    holders.contains(holder)
                }
            };
            let picker = Picker::among(&town, |_, card| theirs(&card.holder));
            let cards: Cards = if self.cards.is_empty() {
                picker.choices().iter().map(|(id, _)| *id).collect()
            } else {
                picker.for_dice().pick(&self.cards)?
            };
            pieces.extend(town.squares(&cards).into_iter().map(Piece::Card));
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
        pieces.extend(
            Colour::BOTH
                .into_iter()
                .flat_map(|colour| (0..spare).map(move |_| Piece::Spare(colour))),
        );
        self.file.write(context, &title, cards, None, |press| {
            press.squares(&pieces, std::slice::from_ref(&title))
        })
    }
}

impl File {
    fn one_sided(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.backs) {
            context.warnings.push("these pages have no backs".to_owned());
        }
    }

    fn write(
        &self,
        context: &mut Context,
        title: &str,
        cards: u32,
        seed: Option<&str>,
        draw: impl FnOnce(&mut Press<'_>),
    ) -> Result<Reply> {
        let path = self.output.display();
        if !self.force && self.output.symlink_metadata().is_ok() {
            refuse!(
                Exists,
                "{path} exists already",
                "Replace it with --force, or choose another name."
            );
        }
        if self.output.as_os_str() == "-"
            || self.output.metadata().is_ok_and(|file| !file.is_file())
        {
            refuse!(Invalid, "{path} is not a file", "Name a file, as in: -o cards.pdf");
        }
        let bar = context.progress(cards.into(), "cards");
        let progress = |done: usize| bar(done as u64);
        let mut press = Press::new(
            title,
            self.paper,
            self.backs.then(|| self.back_offset.unwrap_or_default()),
            &progress,
        );
        draw(&mut press);
        let printed = press.finish()?;
        if !context.options.dry_run {
            Staged::new(&self.output, &printed.bytes)?.replace()?;
        }
        context.warnings.extend(printed.warnings);

        let (file, pages, two_sided) = (path.to_string(), printed.pages, self.backs);
        Ok(context.changed(&Printed { file, pages, cards, seed, two_sided }))
    }
}
