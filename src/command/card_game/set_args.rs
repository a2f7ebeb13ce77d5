//! `--set`, with the flags that say how to read it.

use crate::base::Result;
use crate::base::text::{counted, one_line};
use crate::card_game::{Set, Shipped};
use crate::command::Context;
use crate::command::input::FileArgs;
use crate::command::words::Words;
use crate::import::Mapping;
use crate::import::set_file::{self, Loaded};
use std::path::PathBuf;

/// The environment variable that stands in for `--set`.
const VARIABLE: &str = "COVEN_SET";

#[derive(Clone, clap::Args)]
pub struct SetArgs {
    /// first, second, or your own: TOML, a workbook, a table or a list; repeat it to join several
    /// [env: COVEN_SET]
    #[arg(long, value_name = "FILE", display_order = 50)]
    set: Vec<PathBuf>,
    /// Name a table's unusual column, as in rarity=Tier
    #[arg(long, value_name = "FIELD=HEADING", display_order = 51)]
    column: Vec<String>,
    /// Say what a table's unusual rarity is, as in Promo=rare or Land=skip
    #[arg(long, value_name = "VALUE=RARITY", display_order = 52)]
    rarity: Vec<String>,
    /// Call the set so, as on its cards [default: its own name, or its file's]
    #[arg(long, value_name = "NAME", display_order = 53)]
    set_name: Option<String>,
    #[command(flatten)]
    file: FileArgs,
}

impl SetArgs {
    pub fn is_given(&self) -> bool {
        !self.set.is_empty()
    }

    /// Those that are named, or else the environment's. None means the first edition.
    pub fn files(&self) -> Vec<PathBuf> {
        if self.is_given() { self.set.clone() } else { from_environment().into_iter().collect() }
    }

    /// `words` with these flags, for a command that goes on with the same set.
    pub fn spelled(&self, words: Words) -> Words {
        let words = words.options("set", self.set.iter().map(|file| file.display()));
        let words = words.options("set-name", &self.set_name);
        self.file.spelled(words.options("column", &self.column).options("rarity", &self.rarity))
    }

    /// Another set, which is read in the same way.
    pub fn with_file(&self, file: PathBuf) -> Self {
        Self { set: vec![file], set_name: None, ..self.clone() }
    }

    /// With its notes, which are then the caller's to pass on.
    pub fn read(&self, context: &Context) -> Result<Loaded> {
        self.read_by(context, |mapping| mapping)
    }

    /// With the cells of the columns that are not read.
    pub fn read_whole(&self, context: &Context) -> Result<Loaded> {
        self.read_by(context, Mapping::keeping_own_cells)
    }

    fn read_by(&self, context: &Context, adjusted: fn(Mapping) -> Mapping) -> Result<Loaded> {
        let mut loaded = self.read_files(context, adjusted)?;
        if let Some(name) = &self.set_name {
            loaded.set.name = one_line(name, "the set's name")?;
        }
        Ok(loaded)
    }

    fn read_files(&self, context: &Context, adjusted: fn(Mapping) -> Mapping) -> Result<Loaded> {
        let files = self.files();
        if !files.is_empty() {
            let mapping = adjusted(Mapping::new(&self.column, &self.rarity)?);
            let read = self.file.set(&files, &mapping, context);
            return read.map_err(|error| if self.is_given() { error } else { error.at(VARIABLE) });
        }
        if !self.column.is_empty() || !self.rarity.is_empty() {
            refuse!(Usage, "--column and --rarity are about a file", "Name it with --set FILE.");
        }
        set_file::shipped(Shipped::First).map(Loaded::from)
    }

    /// What can be read of files that have faults. Standard input cannot be read again.
    pub fn read_past_faults(&self, context: &Context) -> Option<Loaded> {
        let files = Some(self.files()).filter(|files| files.iter().all(|file| file.is_file()))?;
        let mapping = Mapping::new(&self.column, &self.rarity).ok()?.overlooking_faults();
        self.file.set(&files, &mapping, context).ok()
    }

    pub fn load(&self, context: &mut Context) -> Result<Set> {
        Ok(with_notes(self.read(context)?, context))
    }

    pub fn load_to_play(&self, context: &mut Context) -> Result<Set> {
        to_play(self.read(context)?, context)
    }
}

fn with_notes(loaded: Loaded, context: &mut Context) -> Set {
    context.warnings.extend(loaded.notes.summary());
    loaded.set
}

/// With the shipped Ingredients, if it has none of its own.
pub fn to_play(loaded: Loaded, context: &mut Context) -> Result<Set> {
    let mut set = with_notes(loaded, context);
    borrow_ingredients(&mut set, context)?;
    warn_of_no_points(&set, context);
    context.warnings.extend(set.misleading_wordings());
    Ok(set)
}

pub fn warn_of_no_points(set: &Set, context: &mut Context) {
    if set.rites.iter().all(|rite| rite.points == 0) {
        let advice = "if they are under another heading, add --column points=HEADING";
        context.warnings.push(format!("no Rite has any points; {advice}"));
    }
}

pub fn from_environment() -> Option<PathBuf> {
    std::env::var_os(VARIABLE).filter(|name| !name.is_empty()).map(PathBuf::from)
}

pub fn borrow_ingredients(set: &mut Set, context: &mut Context) -> Result<()> {
    if set.ingredients.is_empty() {
        set.ingredients = set_file::shipped(Shipped::First)?.ingredients;
        context
            .warnings
            .push("the set has no Ingredients, so it borrows the shipped ones".to_owned());
    }
    Ok(())
}

pub fn warn_of_free_text(set: &Set, context: &mut Context) {
    if set.free_texts() > 0 {
        let cards = counted(set.free_texts(), "card");
        context.warnings.push(format!(
            "the free text on {cards} is not played by the tool: it is for the players to apply"
        ));
    }
}
