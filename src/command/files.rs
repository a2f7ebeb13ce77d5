//! Making, choosing, checking and recovering a file, for campaigns and matches alike.

use super::context::from_environment;
use super::{Context, Reply};
use crate::base::{Error, Result};
use crate::store::{self, Document, Store, locate};
use crate::view::files::{Created, InUse, NoFaults, Recovered, Recovery};
use crate::view::{Changed, Narrated};
use crate::workspace::{self, Game, Mode, Past, Workspace};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Use {
    /// Its name, or the path of its file
    name: String,
}

impl Use {
    pub fn run<G: Game>(self, context: &mut Context) -> Result<Reply> {
        let path = locate::existing::<G>(Some(&self.name))?;
        workspace::read::<G>(&path)?;
        if !context.options.dry_run {
            locate::choose::<G>(&path)?;
        }
        let in_use = in_use::<G>(&path, context);
        Ok(context.changed(&in_use))
    }
}

/// Warns if the environment will send commands to another file than the one just chosen.
fn in_use<D: Document>(path: &Path, context: &mut Context) -> InUse {
    let is_another = |named: &String| !locate::path_for::<D>(named).is_ok_and(|its| its == path);
    if let Some(named) = from_environment::<D>().filter(is_another) {
        let variable = D::VARIABLE;
        context.warnings.push(format!("{variable} is set to {named}, which comes first; unset it"));
    }
    InUse { path: path.display().to_string(), dry_run: context.options.dry_run }
}

pub fn check<G: Game>(context: &mut Context) -> Result<Reply> {
    let path = context.path::<G>()?;
    let past = Past::<G>::open(&path, Mode::DryRun)?;
    context.warnings.extend(past.warnings(&past.log(usize::MAX)));
    Ok(context.show(&NoFaults { path: path.display().to_string(), faults: [] }))
}

pub fn recover<G: Narrated>(context: &mut Context) -> Result<Reply> {
    let path = context.path::<G>()?;
    let store::Recovered { document, changed, kept, warnings } =
        Store::<G>::at(path.clone()).recover(context.options.dry_run)?;
    context.warnings.extend(warnings);
    let (path, kept) = (path.display().to_string(), kept.map(|kept| kept.display().to_string()));
    let events = changed.then(|| Recovered { kept: kept.clone() }).into_iter().collect();
    Ok(context.changed(&Recovery { summary: document.summary(&[]), kept, events, path }))
}

/// Where a new file goes: where `-c` or `-m` says, unless that names another one already.
pub fn new_path<D: Document>(context: &Context, name: &str) -> Result<PathBuf> {
    // A name left in the environment is another file's, but a path there is where to make it.
    let in_environment = from_environment::<D>().filter(|given| locate::is_path(given));
    let given = context.option_for::<D>().or(in_environment.as_deref());
    match given.map(|given| (locate::is_path(given), locate::path_for::<D>(given))) {
        Some((true, path)) => path,
        Some((false, Ok(path))) if !path.exists() => Ok(path),
        _ => locate::path_for_name::<D>(name),
    }
}

/// The reply to the making of `workspace`, at `path`.
pub fn created<G: Narrated>(
    workspace: &Workspace<G>,
    path: &Path,
    seed: &str,
    context: &mut Context,
) -> Reply {
    let (events, outlook) = (workspace.all_events(), context.shows_outlook());
    let change = Changed { after: workspace.state(), events: &events, outlook };
    let file = in_use::<G>(path, context);
    context.changed(&Created { change, file, seed })
}

pub fn needs_the_shell(context: &Context) -> Error {
    let words = &context.words;
    error!(Illegal, "`coven {words}` cannot be used here", "Quit, and run it from the shell.")
}
