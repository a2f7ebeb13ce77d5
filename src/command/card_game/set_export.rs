//! `coven set export`.

use super::set_args::SetArgs;
use crate::base::Result;
use crate::card_game::Set;
use crate::command::arguments::example;
use crate::command::output::{self, CsvArgs};
use crate::command::{Context, Reply};
use crate::import::OwnCells;
use crate::import::set_file::move_pictures;
use crate::store::files::folder_of;
use crate::view::card_game::{SetExport, SetReport, set_csv, set_toml};
use std::path::{self, Path};

/// Write the set as TOML, to edit into your own
#[derive(clap::Args)]
#[command(after_help = example("set export -o my-set.csv"))]
pub struct Export {
    #[command(flatten)]
    set: SetArgs,
    #[command(flatten)]
    table: CsvArgs,
}

impl Export {
    pub fn run(self, context: &mut Context) -> Result<Reply> {
        let as_table = self.table.wanted_over_toml(context)?;
        let mut set = self.set.load(context)?;
        self.table.file().inspect(|file| name_pictures_from(file, &mut set));
        if as_table {
            if !set.back.is_empty() || !set.looks.is_empty() {
                let note = "a table has no place for the set's back and types; TOML keeps them";
                context.warnings.push(note.to_owned());
            }
            return self.table.reply(set_csv(&set, &OwnCells::default()), context);
        }
        let toml = set_toml(&set);
        match self.table.file() {
            Some(file) => output::write(file, |out| out.write_all(toml.as_bytes()), context),
            None if context.options.json => {
                Ok(context.show(&SetExport { toml, set: SetReport::new(&set) }))
            }
            None => Ok(Reply::Text(toml)),
        }
    }
}

/// Makes the paths of a loaded set's pictures hold in a `file` that may be in another folder.
pub fn name_pictures_from(file: &Path, set: &mut Set) {
    let whole = |path: &Path| path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = whole(folder_of(file));
    move_pictures(set, |picture| {
        let picture = whole(picture);
        picture.strip_prefix(&folder).unwrap_or(&picture).to_owned()
    });
}
