//! `--set`, with the flags that say how to read it.

use crate::base::Result;
use crate::card_game::Set;
use crate::command::Context;
use crate::command::input::FileArgs;
use crate::import::Mapping;
use crate::import::set_file::{self, Loaded};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct SetArgs {
    /// Your own set: TOML, a workbook, a table or a list; repeat it to join several
    #[arg(long, value_name = "FILE", display_order = 50)]
    set: Vec<PathBuf>,
    /// Name a table's unusual column, as in rarity=Tier
    #[arg(long, value_name = "FIELD=HEADING", requires = "set", display_order = 51)]
    column: Vec<String>,
    /// Say what a table's unusual rarity is, as in Promo=rare or Land=skip
    #[arg(long, value_name = "VALUE=RARITY", requires = "set", display_order = 52)]
    rarity: Vec<String>,
    #[command(flatten)]
    file: FileArgs,
}

impl SetArgs {
    /// With its notes, which are then the caller's to pass on.
    pub fn read(&self, context: &Context) -> Result<Loaded> {
        self.read_from(&self.set, context)
    }

    fn read_from(&self, paths: &[PathBuf], context: &Context) -> Result<Loaded> {
        if paths.is_empty() {
            return set_file::shipped().map(Loaded::from);
        }
        self.file.set(paths, &Mapping::new(&self.column, &self.rarity)?, context)
    }

    pub fn load(&self, context: &mut Context) -> Result<Set> {
        let loaded = self.read(context)?;
        context.warnings.extend(loaded.notes.summary());
        Ok(loaded.set)
    }

    /// Another set to compare this one with, read with the same flags.
    pub fn load_other(&self, path: &Path, context: &mut Context) -> Result<Set> {
        let loaded = self.read_from(&[path.to_owned()], context)?;
        context.warnings.extend(loaded.notes.summary());
        Ok(loaded.set)
    }

    /// With the shipped Ingredients, if it has none of its own.
    pub fn load_to_play(&self, context: &mut Context) -> Result<Set> {
        let mut set = self.load(context)?;
        borrow_ingredients(&mut set, context)?;
        if set.rites.iter().all(|rite| rite.points == 0 && rite.effects.is_empty()) {
            let advice = "if they are under another heading, add --column points=HEADING";
            context.warnings.push(format!("no Rite has any points; {advice}"));
        }
        Ok(set)
    }
}

pub fn borrow_ingredients(set: &mut Set, context: &mut Context) -> Result<()> {
    if set.ingredients.is_empty() {
        set.ingredients = set_file::shipped()?.ingredients;
        context
            .warnings
            .push("the set has no Ingredients, so it borrows the shipped ones".to_owned());
    }
    Ok(())
}
