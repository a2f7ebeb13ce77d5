//! What one command runs in: the way to its file, and the form of its reply.

use super::arguments::ViewArg;
use super::{Options, Reply};
use crate::base::{Result, Stored};
use crate::campaign::{Campaign, Move};
use crate::card_game::Question;
use crate::import;
use crate::store::{Document, locate};
use crate::view::{Changed, Page, Report, Tone};
use crate::workspace::{self, Game, Mode, View, Viewer, Workspace};
use serde_json::Value;
use std::io;
use std::path::{Path, PathBuf};

/// Called with each piece of work that is done, and dropped at the end.
pub type Progress = Box<dyn Fn(u64) + Sync>;

#[derive(Clone, Copy)]
pub enum Surroundings {
    /// With a way to show the progress of so many of something.
    Shell(fn(u64, &'static str) -> Progress),
    /// A screen has the keyboard, and shows what to do next by itself.
    Screen,
}

pub struct Context {
    pub options: Options,
    surroundings: Surroundings,
    /// The line being run, as the log has it.
    pub words: String,
    pub warnings: Vec<String>,
    /// The reply tells of a change, which stands even if the reply cannot be written.
    pub made_a_change: bool,
    /// How to ask for what a ritual of real cards hangs on, if anybody is there to answer.
    pub ask: Option<Ask>,
    batch: Option<Batch>,
}

type Resolve<'a> = Box<dyn FnOnce(&Campaign) -> Result<Move> + 'a>;
type Reporter<'a> = Box<dyn FnOnce(&mut Context, Changed<'_, Campaign>) -> Reply + 'a>;

type Ask = fn(&Question) -> Result<Option<u32>>;

/// A script or an amendment, whose moves are saved together at its end.
struct Batch {
    /// `None` until a script's first line has made the campaign.
    workspace: Option<Workspace<Campaign>>,
}

impl Context {
    pub fn new(options: Options, surroundings: Surroundings) -> Self {
        let (words, warnings) = (String::new(), Vec::new());
        Self {
            options,
            surroundings,
            words,
            warnings,
            made_a_change: false,
            ask: None,
            batch: None,
        }
    }

    pub fn mode(&self) -> Mode {
        if self.options.dry_run { Mode::DryRun } else { Mode::Save }
    }

    /// The campaign or the match that an option names.
    pub fn option_for<D: Document>(&self) -> Option<&str> {
        match D::STORED {
            Stored::Campaign => self.options.campaign.as_deref(),
            Stored::Match => self.options.which_match.as_deref(),
        }
    }

    /// The file that this command means.
    pub fn path<D: Document>(&self) -> Result<PathBuf> {
        locate::existing::<D>(self.option_for::<D>().or(from_environment::<D>().as_deref()))
    }

    pub fn campaign(&self) -> Result<Campaign> {
        match self.batched() {
            Some(workspace) => Ok(workspace.state().clone()),
            None => workspace::read(&self.path::<Campaign>()?),
        }
    }

    pub fn view(&self, shown_to: &ViewArg) -> Result<View> {
        Ok(self.view_with_notes(shown_to)?.0)
    }

    /// The notes are on how the file was read, such as its encoding.
    pub fn view_with_notes(&self, shown_to: &ViewArg) -> Result<(View, Vec<String>)> {
        let (mut notes, is_a_player) = (Vec::new(), shown_to.viewer.is_some());
        let campaign = match self.batched() {
            Some(workspace) => workspace.state().clone(),
            None => workspace::read_noting(&self.path::<Campaign>()?, is_a_player, &mut notes)?,
        };
        let viewer = Viewer::named(&campaign, shown_to.viewer.as_deref())?;
        Ok((View::new(campaign, viewer), notes))
    }

    pub fn open<G: Game>(&self) -> Result<Workspace<G>> {
        Workspace::open(&self.path::<G>()?, self.mode())
    }

    /// Makes the move that `resolve` finds the words to mean, and says what it did.
    pub fn make(&mut self, resolve: impl FnOnce(&Campaign) -> Result<Move>) -> Result<Reply> {
        self.make_and_report(resolve, Self::plain_report)
    }

    fn plain_report(&mut self, changed: Changed<'_, Campaign>) -> Reply {
        self.changed(&changed)
    }

    pub fn make_and_report(
        &mut self,
        resolve: impl FnOnce(&Campaign) -> Result<Move>,
        report: impl FnOnce(&mut Self, Changed<'_, Campaign>) -> Reply,
    ) -> Result<Reply> {
        self.make_boxed(Box::new(resolve), Box::new(report))
    }

    /// With boxes, this is compiled once and not for each command.
    fn make_boxed(&mut self, resolve: Resolve<'_>, report: Reporter<'_>) -> Result<Reply> {
        let batched = self.batch.as_mut().and_then(|batch| batch.workspace.take());
        let workspace = batched.map_or_else(|| self.open(), Ok)?;
        let (chosen, earlier) = (resolve(workspace.state())?, workspace.events().len());
        let workspace = workspace.apply(&chosen)?;
        let events = workspace.events().get(earlier..).unwrap_or_default();
        let changed = Changed { after: workspace.state(), events, outlook: self.shows_outlook() };
        let reply = report(self, changed);
        self.keep(workspace).map(|()| reply)
    }

    /// Saves the campaign, unless more moves are to come first.
    pub fn keep(&mut self, workspace: Workspace<Campaign>) -> Result<()> {
        match &mut self.batch {
            Some(batch) => batch.workspace = Some(workspace),
            None => self.save(workspace)?,
        }
        Ok(())
    }

    pub fn save<G: Game>(&mut self, workspace: Workspace<G>) -> Result<()> {
        self.warnings.extend(workspace.save(&self.words)?.warnings);
        Ok(())
    }

    /// A context whose moves all go into `workspace`, and are not saved.
    pub fn batch(&self, workspace: Option<Workspace<Campaign>>) -> Self {
        let batch = Some(Batch { workspace });
        Self { batch, ..Self::new(self.options.clone(), self.surroundings) }
    }

    /// Takes the warnings of a finished batch, and gives its workspace.
    pub fn end_batch(&mut self, mut inner: Self) -> Result<Workspace<Campaign>> {
        self.warnings.append(&mut inner.warnings);
        inner.take_batched().ok_or_else(|| error!(Illegal, "no campaign was opened"))
    }

    pub fn is_a_batch(&self) -> bool {
        self.batch.is_some()
    }

    pub fn batched(&self) -> Option<&Workspace<Campaign>> {
        self.batch.as_ref()?.workspace.as_ref()
    }

    pub fn take_batched(&mut self) -> Option<Workspace<Campaign>> {
        self.batch.as_mut()?.workspace.take()
    }

    /// A file that the user named, or standard input for `-`.
    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        match self.surroundings {
            _ if path != Path::new("-") => import::read_file(path),
            Surroundings::Shell(_) => import::read_all(io::stdin()),
            Surroundings::Screen => {
                refuse!(Illegal, "standard input is the keyboard here", "Name a file instead of -.")
            }
        }
    }

    pub fn progress(&self, total: u64, of: &'static str) -> Progress {
        match self.surroundings {
            Surroundings::Shell(progress) => progress(total, of),
            Surroundings::Screen => Box::new(|_| {}),
        }
    }

    pub fn shows_outlook(&self) -> bool {
        let in_shell = matches!(self.surroundings, Surroundings::Shell(_));
        in_shell && self.batch.is_none() && !self.options.dry_run
    }

    pub fn show(&self, report: &impl Report) -> Reply {
        if self.options.json {
            Reply::Json(serde_json::to_value(report).unwrap_or_default())
        } else {
            Reply::Page(Page::of(|page| report.write(page)))
        }
    }

    /// The report of a change, which says whether it was a dry run.
    pub fn changed(&mut self, report: &impl Report) -> Reply {
        let (mut reply, dry_run) = (self.show(report), self.options.dry_run);
        self.made_a_change = !dry_run;
        match &mut reply {
            _ if self.batch.is_some() => {}
            Reply::Json(Value::Object(keys)) => drop(keys.insert("dry_run".into(), dry_run.into())),
            Reply::Page(page) if dry_run => match self.surroundings {
                Surroundings::Shell(_) => page.dry_run(),
                // A screen makes dry runs by itself, to ask for a yes.
                Surroundings::Screen => page.toned(Tone::Notice, "Nothing has been changed yet."),
            },
            _ => {}
        }
        reply
    }

    /// Text in a format of its own, which `flag` asked for.
    pub fn raw(&self, flag: &str, text: impl FnOnce() -> String) -> Result<Reply> {
        self.not_json(flag)?;
        Ok(Reply::Text(text()))
    }

    pub fn not_json(&self, what: &str) -> Result<()> {
        if self.options.json {
            refuse!(Usage, "--json cannot be used with {what}", "Leave one of them out.");
        }
        Ok(())
    }
}

/// The campaign or the match that the environment names.
pub fn from_environment<D: Document>() -> Option<String> {
    std::env::var(D::VARIABLE).ok().filter(|name| !name.is_empty())
}

pub fn source_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}
