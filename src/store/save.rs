//! One save, from taking the lock to moving the history on. `docs/history.md` has the order.

use super::Document;
use super::files::{self, Staged, cannot_write, folder_of, followed, permissions_of};
use super::head::Head;
use super::history::{Flaw, History};
use super::resume::Trouble;
use super::step::{Change, Step, StepKind};
use super::style::in_the_style_of;
use crate::base::text::join;
use crate::base::{Code, Result};
use crate::import::{Notes, decode_stored, read_file};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

pub(super) struct Save<D: Document> {
    path: PathBuf,
    pub history: History,
    /// `None` on a dry run, which writes nothing.
    lock: Option<File>,
    /// The file as it was read, if there was one.
    pub bytes_read: Option<Vec<u8>>,
    pub head: Head,
    trouble: Option<Trouble>,
    pub warnings: Vec<String>,
    pub new_steps: Vec<(u32, Step<D>)>,
    /// Steps that nothing leads to any more, once a new one is saved.
    stale: Vec<u32>,
    /// Whether the file as it was read is kept beside the newest step.
    keeps_original: bool,
    /// What to write, where that is not simply the head's text.
    pub bytes_to_write: Option<Vec<u8>>,
}

/// What a save left in the file, and what there is to say of it.
pub struct Written {
    pub text: String,
    pub warnings: Vec<String>,
}

impl<D: Document> Save<D> {
    pub fn begin(path: &Path, history: &History, dry_run: bool) -> Result<Self> {
        let mut warnings = Vec::new();
        let lock = if dry_run { None } else { Some(history.lock(&mut warnings)?) };
        let bytes_read = read_if_there(path)?;
        let text = bytes_read.as_deref().and_then(text_of);
        if !dry_run && history.committed_next(text.as_deref()).is_some() {
            history.promote_next()?;
        }
        let (head, trouble) = history.resume(text.as_deref());
        // After a rebuild, the steps that could be redone may belong to another git branch: keep them.
        let stale = if trouble.is_none() { head.redo.clone() } else { Vec::new() };
        let mut save = Self {
            path: path.to_owned(),
            history: history.clone(),
            lock,
            bytes_read,
            head,
            trouble,
            warnings,
            new_steps: Vec::new(),
            stale,
            keeps_original: false,
            bytes_to_write: None,
        };
        if save.head.steps == 0 && save.head.current > 0 {
            save.head.steps = save.back().count().try_into().unwrap_or(u32::MAX);
        }
        Ok(save)
    }

    /// Starts a history of its own, for which the one in the folder will be set aside.
    pub fn begin_again(&mut self, why: Trouble) {
        (self.head, self.trouble, self.stale) = (Head::default(), Some(why), Vec::new());
    }

    /// Starts a history that leads to the same text as the old one, which so need not be kept.
    pub fn replace_history(&mut self) {
        (self.head.current, self.stale) = (0, self.history.serials());
    }

    pub fn add(&mut self, kind: StepKind, change: Change<D>, text: &str) {
        self.new_steps.push(self.head.advance(kind, change, text));
    }

    /// Steps hold plain text, so a file that its `text` would not give back is kept for `undo`.
    pub fn keep_original(&mut self, text: &str) {
        let is_odd = |bytes: &Vec<u8>| !in_the_style_of(bytes, text).is_ok_and(|it| it == *bytes);
        self.keeps_original = self.bytes_read.as_ref().is_some_and(is_odd);
    }

    pub fn trouble(&self) -> Option<String> {
        self.trouble.as_ref()?.describe(&self.history)
    }

    /// Writes the head's text as the document, if it passes `check`.
    pub fn commit(mut self, check: impl FnOnce(&str) -> Result<()>) -> Result<Written> {
        let styled =
            || in_the_style_of(self.bytes_read.as_deref().unwrap_or_default(), &self.head.text);
        let bytes = self.bytes_to_write.take().map_or_else(styled, Ok)?;
        self.warnings.extend(self.trouble());
        if self.lock.is_none() {
            return check(&self.head.text).map(|()| self.written());
        }
        if permissions_of(&self.path).is_some_and(|file| file.readonly()) {
            let path = self.path.display();
            refuse!(
                Io,
                "cannot write {path}: it is read-only",
                "Nothing was changed. Make it writable."
            );
        }
        if matches!(self.trouble, Some(Trouble::OfAnother(_) | Trouble::OfADeletedFile))
            && let Some(kept) = self.history.set_aside()?
        {
            self.warnings.push(format!("the history that was there is kept as {}", kept.display()));
        }
        if let Err(error) = self.write(bytes, check) {
            self.history.remove_next();
            self.new_steps.iter().for_each(|(serial, _)| self.history.remove_step(*serial));
            // What was set aside to make way stays so, and its owner must know where.
            let hint = [error.hint.clone()]
                .into_iter()
                .chain(self.warnings.iter().map(|it| format!("Note: {it}.")));
            return Err(error.with_hint(join(hint, "\n")));
        }
        files::sync_folder(folder_of(&followed(&self.path)));
        if let Err(error) = self.move_history_on() {
            self.warnings.push(format!("saved, but the history is behind: {error}"));
        }
        Ok(self.written())
    }

    fn written(self) -> Written {
        Written { text: self.head.text, warnings: self.warnings }
    }

    fn write(&self, bytes: Vec<u8>, check: impl FnOnce(&str) -> Result<()>) -> Result<()> {
        let Self { path, history, .. } = self;
        let permissions = permissions_of(path).or_else(|| permissions_of(&history.last_path()));
        let permissions = permissions.as_ref();
        if history.remove_next() {
            files::sweep(path);
        }
        permissions.inspect(|permissions| history.match_permissions(permissions));
        let steps = self.new_steps.iter();
        let steps = steps.map(|(serial, step)| history.write_step(*serial, step, permissions));
        let mut steps: Vec<File> = steps.collect::<Result<_>>()?;
        if let Some(original) = self.bytes_read.as_ref().filter(|_| self.keeps_original) {
            steps.push(history.write_original(self.head.current, original, permissions)?);
        }
        let next = [history.write_next(&self.head, permissions)?];
        let staged = Staged::unsynced(path, &bytes, permissions)?;
        drop(bytes);
        let sync = |files: &[File]| {
            let synced = files.iter().try_for_each(|file| files::where_supported(file.sync_all()));
            files::sync_folder(&history.folder);
            synced.map_err(|error| cannot_write(&history.folder, error))
        };
        // Syncs that wait together take no longer than one, and the check fills the wait.
        in_parallel(&[&|| sync(&steps), &|| sync(&next), &|| staged.sync()], || {
            check(&self.head.text)
        })?;
        // An editor takes no lock.
        if read_if_there(path)? != self.bytes_read {
            let path = path.display();
            refuse!(
                Conflict,
                "{path} was changed by another program just now",
                "Nothing was saved. Run the command again."
            );
        }
        staged.replace()
    }

    fn move_history_on(&mut self) -> Result<()> {
        if let Some(Trouble::Rebuilt(Flaw::Unreadable) | Trouble::Lost(Flaw::Unreadable)) =
            self.trouble
        {
            let kept = self.history.set_last_aside()?;
            self.warnings.push(format!("what could not be read is kept as {}", kept.display()));
        }
        self.history.promote_next()?;
        if !self.new_steps.is_empty() {
            self.stale.iter().for_each(|serial| self.history.remove_step(*serial));
        }
        Ok(())
    }
}

pub(super) fn text_of(bytes: &[u8]) -> Option<String> {
    decode_stored(bytes, &mut Notes::default()).ok()
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    match read_file(path) {
        Err(error) if error.code == Code::NotFound => Ok(None),
        read => read.map(Some),
    }
}

type Job<'a> = &'a (dyn Fn() -> Result<()> + Sync);

/// Does each of the `jobs` on a thread of its own, if one can be had, while this one does `work`.
fn in_parallel<'a>(jobs: &[Job<'a>], work: impl FnOnce() -> Result<()>) -> Result<()> {
    thread::scope(|scope| {
        let (begun, all_begun) = mpsc::channel::<()>();
        let start = |job: &Job<'a>| {
            let (job, begun) = (*job, begun.clone());
            let run = move || {
                drop(begun);
                job()
            };
            thread::Builder::new().spawn_scoped(scope, run).ok()
        };
        let threads: Vec<_> = jobs.iter().map(start).collect();
        // A new thread often shares this one's core, and would not begin until the work was done.
        drop(begun);
        all_begun.recv().ok();
        work()?;
        let mut results = threads.into_iter().map(|thread| thread?.join().ok()).zip(jobs);
        results.try_for_each(|(result, job)| result.unwrap_or_else(job))
    })
}
