//! `coven export`.

use super::cards::{count_cards, deal_for_a_game};
use super::choice::Choice;
use super::pdf_file::theme;
use crate::base::Result;
use crate::card_game::Deal;
use crate::command::arguments::example;
use crate::command::card_game::boosters::DealArgs;
use crate::command::card_game::set_args::SetArgs;
use crate::command::output::{check_extension, check_file};
use crate::command::{Context, Reply};
use crate::print::{self, Deck, Designs, Faces, Shop, Theme, draftmancer_list};
use crate::store::export::Delivery;
use crate::store::files::Staged;
use crate::view::printing::{Exported, Purpose};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};

/// Write the cards as files for a print shop, Tabletop Simulator or Draftmancer
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// A PNG of each design and of the backs, with the bleed that a print shop wants
    #[command(after_help = example(
        "export images -o cards
         export images \"Owl at Noon\" --shop none -o owl"
    ))]
    Images(Images),
    /// Tabletop Simulator decks: the packs that `booster` deals (for 4, unless you say), Ingredients
    #[command(after_help = example("export tts --players Ann,Ben,Cy --seed friday -o table"))]
    Tts(Tabletop),
    /// A card list for Draftmancer, to draft in the browser
    #[command(after_help = example("export draftmancer -o coven.txt"))]
    Draftmancer(Draftmancer),
}

#[derive(clap::Args)]
pub struct Images {
    #[command(flatten)]
    choice: Choice,
    /// Whose size and bleed: The Game Crafter's, MakePlayingCards', or no bleed
    #[arg(long, default_value = "gamecrafter", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["gamecrafter", "mpc", "none"]).map(shop))]
    shop: Shop,
    #[command(flatten)]
    folder: Folder,
}

#[derive(clap::Args)]
pub struct Tabletop {
    #[command(flatten)]
    deal: DealArgs,
    /// Where you will put the images on the web, so that other players see them too
    #[arg(long, value_name = "BASE", value_parser = web_address)]
    url: Option<String>,
    #[command(flatten)]
    folder: Folder,
}

#[derive(clap::Args)]
pub struct Draftmancer {
    /// The list to write
    #[arg(short, long, value_name = "FILE.txt")]
    output: PathBuf,
    /// Where you will put the files of `export images --shop none` on the web
    #[arg(long, value_name = "BASE", value_parser = web_address)]
    url: Option<String>,
    #[command(flatten)]
    set: SetArgs,
    /// Taken as by the other exports; a list has no pictures of its own.
    #[arg(long = "theme", hide = true, ignore_case = true, value_parser = theme())]
    _theme: Option<Theme>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct Folder {
    /// The folder to write into, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Full colour, or black lines
    #[arg(long, default_value = "colour", ignore_case = true, value_parser = theme())]
    theme: Theme,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

fn shop(typed: String) -> Shop {
    match typed.to_lowercase().as_str() {
        "mpc" => Shop::Mpc,
        "none" => Shop::None,
        _ => Shop::GameCrafter,
    }
}

fn web_address(typed: &str) -> Result<String, String> {
    let rest = typed.strip_prefix("https://").or(typed.strip_prefix("http://")).unwrap_or_default();
    if rest.is_empty() || rest.contains(['?', '#']) || typed.contains(char::is_control) {
        return Err("give the address of a folder, as in https://example.org/cards".to_owned());
    }
    Ok(typed.trim().replace(' ', "%20"))
}

/// As Tabletop Simulator names a folder on this computer.
fn local_address(folder: &Path) -> String {
    let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    format!("file:///{}", whole.display().to_string().trim_start_matches('/'))
}

impl Export {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        match self {
            Self::Images(command) => command.run(context),
            Self::Tts(command) => command.run(context),
            Self::Draftmancer(command) => command.run(context),
        }
    }
}

impl Images {
    fn run(self, context: &mut Context) -> Result<Reply> {
        let set = self.choice.load(context)?;
        let (designs, mut faces) = (Designs::of(&set), Faces::new(&set, self.folder.theme));
        let wanted = self.choice.select(context, &designs, &faces)?;
        let export = print::Export::images(&designs, &wanted, self.shop)?;
        let files = self.folder.write(context, &export, &mut faces)?;
        let purpose = Purpose::Images { pixels: self.shop.pixels() };
        Ok(context.changed(&Exported { files, seed: None, place: &self.folder.output, purpose }))
    }
}

impl Tabletop {
    fn run(self, context: &mut Context) -> Result<Reply> {
        let packs = deal_for_a_game(&self.deal, context)?;
        count_cards(&packs, true)?;
        let (designs, mut faces) =
            (Designs::of(&packs.set), Faces::new(&packs.set, self.folder.theme));
        let decks = packs.each().map(|(number, player, pack)| {
            let player = player.map(|player| format!(" · {player}")).unwrap_or_default();
            Deck { name: format!("Pack {number}{player}"), cards: designs.in_pack(&pack) }
        });
        let ingredients =
            Deck { name: "Ingredients".to_owned(), cards: designs.ingredient_cards().collect() };
        let decks: Vec<Deck<'_>> = decks.chain([ingredients]).collect();
        let base = self.url.clone().unwrap_or_else(|| local_address(&self.folder.output));
        let export = print::Export::tabletop(&faces, &decks, &base)?;
        let files = self.folder.write(context, &export, &mut faces)?;
        let purpose = Purpose::Tabletop { decks: decks.len(), url: self.url.as_deref() };
        let (seed, place) = (Some(packs.seed.as_str()), &self.folder.output);
        Ok(context.changed(&Exported { files, seed, place, purpose }))
    }
}

impl Draftmancer {
    fn run(self, context: &mut Context) -> Result<Reply> {
        let set = self.set.load(context)?;
        // Refuses a set that cannot fill a pack.
        Deal::unlimited(&set, "")?;
        check_file(&self.output, "txt", self.force)?;
        let list = draftmancer_list(&set.name, &Designs::of(&set), self.url.as_deref());
        if !context.options.dry_run {
            Staged::new(&self.output, list.as_bytes())?.replace()?;
        }
        let files = vec![self.output.display().to_string()];
        let purpose = Purpose::Draftmancer { rites: set.rites.len(), url: self.url.as_deref() };
        Ok(context.changed(&Exported { files, seed: None, place: &self.output, purpose }))
    }
}

impl Folder {
    /// Gives the paths of the files.
    fn write(
        &self,
        context: &mut Context,
        export: &print::Export<'_>,
        faces: &mut Faces<'_>,
    ) -> Result<Vec<String>> {
        check_extension(&self.output, "")?;
        let paths: Vec<PathBuf> = export.names().map(|name| self.output.join(name)).collect();
        let is_taken =
            |name: &str| !self.force && self.output.join(name).symlink_metadata().is_ok();
        let exists = |name: &str| {
            let path = self.output.join(name);
            let path = path.display();
            error!(
                Exists,
                "{path} exists already",
                "Replace what is there with --force, or choose another folder."
            )
        };
        if let Some(name) = export.names().find(|name| is_taken(name) && !export.is_a_back(name)) {
            return Err(exists(name));
        }
        let delivery = Delivery::to(&self.output, &paths)?;
        let (bar, dry_run) =
            (context.progress(paths.len() as u64, "files"), context.options.dry_run);
        let warnings = export.make(faces, |name, bytes| {
            bar(1);
            if is_taken(name) {
                // More cards may join a folder that has this very back.
                let there = self.output.join(name);
                let is_same = there.is_file() && std::fs::read(there).is_ok_and(|it| it == bytes);
                return if is_same { Ok(()) } else { Err(exists(name)) };
            }
            if dry_run { Ok(()) } else { delivery.add(name, bytes) }
        })?;
        delivery.finish()?;
        context.warnings.extend(warnings);
        Ok(paths.iter().map(|path| path.display().to_string()).collect())
    }
}
