//! The commands that campaigns and matches share: making, choosing, undo, the log, recovery.

use super::context::from_environment;
use super::{Context, Reply};
use crate::base::Result;
use crate::store::{Document, Draft, Recovered, Store, locate};
use crate::view::history::{self, Moved};
use crate::view::{Change, Notice, Page, Report, Told, with_keys};
use serde_json::{Value, json};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Use {
    /// Its name, or the path of its file
    name: String,
}

#[derive(clap::Args)]
pub struct Steps {
    /// How many steps
    #[arg(value_name = "N", default_value = "1")]
    count: NonZeroUsize,
}

#[derive(clap::Args)]
pub struct Log {
    /// Only the last N steps
    #[arg(long, value_name = "N")]
    last: Option<usize>,
}

impl Use {
    pub fn run<D: Document>(self, context: &mut Context) -> Result<Reply> {
        let path = locate::existing::<D>(Some(&self.name))?;
        Store::<D>::at(path.clone()).load()?;
        if !context.dry_run {
            locate::choose::<D>(&path)?;
        }
        context.warnings.extend(overridden::<D>(&path));
        Ok(context.changed(&Notice {
            text: in_use(&path, context.dry_run),
            json: json!({ "path": path.to_string_lossy() }),
        }))
    }
}

fn in_use(path: &Path, dry_run: bool) -> String {
    let when = if dry_run { "would" } else { "now" };
    format!("Commands in this folder {when} use {}.", path.display())
}

/// A warning, if the environment will send commands to another file than the one just chosen.
fn overridden<D: Document>(chosen: &Path) -> Option<String> {
    let (named, variable) = (from_environment::<D>()?, D::VARIABLE);
    let is_other = !locate::path_for::<D>(&named).is_ok_and(|path| path == chosen);
    is_other.then(|| format!("{variable} is set to {named}, which comes first; unset it"))
}

impl Steps {
    pub fn undo<D: Told>(self, context: &mut Context, store: &Store<D>) -> Result<Reply> {
        self.travel(context, store, true)
    }

    pub fn redo<D: Told>(self, context: &mut Context, store: &Store<D>) -> Result<Reply> {
        self.travel(context, store, false)
    }

    fn travel<D: Told>(self, context: &mut Context, store: &Store<D>, back: bool) -> Result<Reply> {
        let locked = store.lock(context.dry_run)?;
        let mut moved =
            if back { locked.undo(self.count.get()) } else { locked.redo(self.count.get()) }?;
        moved.document.keep_secrets(&mut moved.steps);
        context.warnings.extend(moved.warnings);
        Ok(context.changed(&Moved {
            back,
            steps: &moved.steps,
            after: &moved.document,
            outlook: context.shows_outlook(),
        }))
    }
}

impl Log {
    pub fn run<D: Told>(self, context: &Context, store: &Store<D>) -> Result<Reply> {
        let locked = store.lock(true)?;
        let mut steps = locked.log(self.last.unwrap_or(usize::MAX));
        locked.draft.document.keep_secrets(&mut steps);
        Ok(context.show(&history::Log::<D>(&steps)))
    }
}

pub fn check<D: Document>(context: &Context, store: &Store<D>) -> Result<Reply> {
    store.load()?;
    let path = store.path.to_string_lossy();
    Ok(context.show(&Notice {
        text: format!("{path} has no faults."),
        json: json!({ "path": path, "faults": [] }),
    }))
}

pub fn recover<D: Told>(context: &mut Context, store: &Store<D>) -> Result<Reply> {
    let Recovered { document, changed, kept, warnings } = store.recover(context.dry_run)?;
    context.warnings.extend(warnings);
    let (path, kept) = (store.path.display(), kept.map(|kept| kept.display().to_string()));
    let text = match &kept {
        _ if !changed => format!("{path} is as it was last saved. There is nothing to recover."),
        Some(kept) => format!(
            "{path} is back as it was last saved.\nThe file that was there is kept as {kept}."
        ),
        None => format!("{path} is back as it was last saved."),
    };
    let events = if changed { json!([{ "type": "recovered", "kept": kept }]) } else { json!([]) };
    Ok(context.changed(&Notice {
        text,
        json: with_keys(document.figures(&[]), json!({ "kept": kept, "events": events })),
    }))
}

/// Where a new document goes: where `-c` or `-m` says, unless that names another one already.
pub fn new_path<D: Document>(given: Option<&str>, name: &str) -> Result<PathBuf> {
    // A name left in the environment is another document's.
    let given = given.filter(|given| {
        locate::is_path(given) || from_environment::<D>().as_deref() != Some(given)
    });
    match given.map(|given| (locate::is_path(given), locate::path_for::<D>(given))) {
        Some((true, path)) => path,
        Some((false, Ok(path))) if !path.exists() => Ok(path),
        _ => locate::path_for_name::<D>(name),
    }
}

/// Saves a new document, and makes it the one in use. Each step is a command, its events and
/// the document after it.
pub fn create<D: Document>(
    context: &mut Context,
    path: &Path,
    steps: Vec<(String, Vec<D::Event>, D)>,
) -> Result<()> {
    let mut drafts: Vec<(String, Vec<D::Event>, Draft<D>)> = Vec::new();
    for (command, events, document) in steps {
        let draft = match drafts.last() {
            Some((_, _, last)) => last.changed_to(document),
            None => Draft::new(document),
        };
        drafts.push((command, events, draft?));
    }
    context.warnings.extend(Store::<D>::at(path.to_owned()).create(drafts, context.dry_run)?);
    if !context.dry_run
        && let Err(error) = locate::choose::<D>(path)
    {
        context.warnings.push(format!("it is saved, but is not the {} in use: {error}", D::KIND));
    }
    context.warnings.extend(overridden::<D>(path));
    Ok(())
}

/// The report of a new document.
pub struct Created<'a, D: Told> {
    pub change: Change<'a, D>,
    pub path: &'a Path,
    pub seed: &'a str,
    pub dry_run: bool,
}

impl<D: Told> Report for Created<'_, D> {
    fn json(&self) -> Value {
        with_keys(
            self.change.json(),
            json!({ "path": self.path.to_string_lossy(), "seed": self.seed }),
        )
    }

    fn text(&self, page: &mut Page) {
        D::tell(self.change.events, page);
        page.line(format!("Its seed is {}. {}", self.seed, in_use(self.path, self.dry_run)));
        if self.change.outlook {
            self.change.after.outlook(page);
        }
    }
}
