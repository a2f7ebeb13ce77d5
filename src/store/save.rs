//! Loading and saving one document.

use super::files::{Staged, cannot_write, folder_of, followed};
use super::history::{Head, History};
use super::step::{Change, Step, StepKind};
use super::{Document, Draft};
use crate::base::{Code, Error, Remedy, Result};
use crate::import::{decode, read_file};
use std::fs::{self, File};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

const BOM: &str = "\u{feff}";

#[derive(Clone)]
pub struct Store<D> {
    pub path: PathBuf,
    pub(super) history: History,
    kind: PhantomData<D>,
}

/// A document that was read in order to be changed. No other command can until this is dropped.
pub struct Locked<D: Document> {
    pub draft: Draft<D>,
    pub(super) save: Save<D>,
}

/// A save in the making.
pub(super) struct Save<D: Document> {
    store: Store<D>,
    /// `None` on a dry run, which writes nothing.
    lock: Option<File>,
    /// The file as it was read, if there was one.
    pub read: Option<Vec<u8>>,
    pub head: Head,
    pub new_steps: Vec<(u32, Step<D>)>,
    /// Steps that nothing leads to any more, once a new one is saved.
    stale: Vec<u32>,
}

impl<D: Document> Store<D> {
    pub fn at(path: PathBuf) -> Self {
        Self { history: History::beside(&followed(&path)), path, kind: PhantomData }
    }

    pub fn load(&self) -> Result<Draft<D>> {
        self.parse(&read_file(&self.path).map_err(|error| self.with_advice(error))?)
    }

    pub(super) fn parse(&self, bytes: &[u8]) -> Result<Draft<D>> {
        decode(bytes)
            .and_then(Draft::parse)
            .map_err(|error| self.with_advice(error.at(self.path.display())))
    }

    fn with_advice(&self, error: Error) -> Error {
        if matches!(error.code, Code::BadFile | Code::NotFound) && self.history.has_a_save() {
            return error.with([Remedy::Recover(D::STORED)]);
        }
        error
    }

    pub fn lock(&self, dry_run: bool) -> Result<Locked<D>> {
        if !self.history.has_a_save() {
            // A file that is not ours should not get a folder beside it.
            self.load()?;
        }
        let mut save = self.begin(dry_run)?;
        let draft = save.read.as_ref().map_or_else(|| self.load(), |bytes| self.parse(bytes))?;
        save.notice_edits(&draft.text);
        Ok(Locked { draft, save })
    }

    pub(super) fn begin(&self, dry_run: bool) -> Result<Save<D>> {
        let lock = if dry_run { None } else { Some(self.history.lock()?) };
        let read = self.read()?;
        let text = read.as_ref().and_then(|bytes| decode(bytes).ok());
        if !dry_run {
            self.history.finish_cut_off_save(text.as_deref())?;
        }
        let head = self.history.head(text.as_deref()).unwrap_or_default();
        let (store, stale) = (self.clone(), head.redo.clone());
        let mut save = Save { store, lock, read, stale, head, new_steps: Vec::new() };
        if save.head.steps == 0 {
            save.head.steps = save.back().count().try_into().unwrap_or(u32::MAX);
        }
        Ok(save)
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        match read_file(&self.path) {
            Err(error) if error.code == Code::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    pub fn must_be_new(&self) -> Result<()> {
        if self.path.symlink_metadata().is_ok() {
            let (path, kind) = (self.path.display(), D::KIND);
            refuse!(Exists, "{path} exists already", "Choose another name for the new {kind}.");
        }
        Ok(())
    }

    /// Makes the file. Each of `steps` is a change and the draft that it led to; the first is the
    /// empty document. Gives any warnings.
    pub fn create(&self, steps: Vec<(Change<D>, Draft<D>)>, dry_run: bool) -> Result<Vec<String>> {
        self.must_be_new()?;
        let mut save = self.begin(dry_run)?;
        self.must_be_new()?;
        // History left by a deleted file of this name is not this document's, but its last save
        // may be all that is left of a campaign.
        let mut warnings = Vec::new();
        let same = steps.last().is_some_and(|(.., draft)| draft.text == save.head.text);
        if !save.head.text.is_empty() && !same && !dry_run {
            let kept = self.free_path("deleted");
            Staged::new(&kept, save.head.text.as_bytes())?.replace()?;
            warnings.push(format!(
                "the last save of a deleted file of this name is kept as {}",
                kept.display()
            ));
        }
        save.stale = (1..=save.head.newest.min(1_000_000)).collect();
        save.head.current = 0;
        for (change, draft) in steps {
            save.add(StepKind::Command, change, &draft.text);
        }
        warnings.extend(save.commit()?);
        Ok(warnings)
    }

    /// A name beside the file, ending in `word`, that nothing has yet.
    pub(super) fn free_path(&self, word: &str) -> PathBuf {
        let extensions = [word.to_owned()].into_iter().chain((2..).map(|n| format!("{word}-{n}")));
        let mut paths = extensions.map(|extension| self.path.with_added_extension(extension));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }
}

impl<D: Document> Locked<D> {
    /// Saves `document` as one step. Gives any warnings.
    pub fn save(mut self, document: D, change: Change<D>) -> Result<Vec<String>> {
        if change.events.is_empty() && change.amends.is_none() && document == self.draft.document {
            return Ok(Vec::new());
        }
        let draft = self.draft.changed_to(document)?;
        self.save.add(StepKind::Command, change, &draft.text);
        self.save.commit()
    }
}

impl<D: Document> Save<D> {
    fn add(&mut self, kind: StepKind, change: Change<D>, text: &str) {
        self.new_steps.push(self.head.advance(kind, change, text));
    }

    /// A file that differs from the last save is a step of its own.
    pub fn notice_edits(&mut self, text: &str) {
        if self.head.current == 0 {
            self.add(StepKind::Found, Change::default(), text);
        } else if self.head.text != text {
            self.add(StepKind::HandEdit, Change::default(), text);
        }
    }

    /// The steps with their serial numbers, from the current one back as far as they can be read.
    pub fn back(&self) -> impl Iterator<Item = (u32, Step<D>)> {
        let read = |serial: u32| Some((serial, self.step(serial)?));
        std::iter::successors(read(self.head.current), move |(_, step)| read(step.after?))
    }

    pub fn step(&self, serial: u32) -> Option<Step<D>> {
        let new = self.new_steps.iter().find(|(new, _)| *new == serial);
        new.map(|(_, step)| step.clone()).or_else(|| self.store.history.step(serial))
    }

    /// Writes the head's text as the document. Gives any warnings.
    pub fn commit(self) -> Result<Vec<String>> {
        let history = &self.store.history;
        if self.lock.is_none() {
            return Ok(Vec::new());
        }
        if let Err(error) = self.write() {
            history.tidy(self.new_steps.iter().map(|(serial, _)| *serial));
            return Err(error);
        }
        sync_folder(&self.store.path);
        if let Err(error) = history.promote_next() {
            return Ok(vec![format!("saved, but the history is behind: {error}")]);
        }
        if !self.new_steps.is_empty() {
            history.tidy(self.stale);
        }
        Ok(Vec::new())
    }

    fn write(&self) -> Result<()> {
        let Store { path, history, .. } = &self.store;
        if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(cannot_write(path, std::io::Error::other("it is read-only")));
        }
        self.new_steps.iter().try_for_each(|(serial, step)| history.write_step(*serial, step))?;
        history.write_next(&self.head)?;
        let staged = Staged::new(
            path,
            in_the_style_of(self.read.as_deref().unwrap_or_default(), &self.head.text).as_bytes(),
        )?;
        // An editor takes no lock.
        if self.store.read()? != self.read {
            let path = path.display();
            refuse!(
                Conflict,
                "{path} was changed by another program just now",
                "Nothing was saved. Run the command again."
            );
        }
        staged.replace()
    }
}

/// `text` with the byte-order mark and line ends that the file had.
fn in_the_style_of(file: &[u8], text: &str) -> String {
    let marked =
        [BOM.as_bytes(), b"\xff\xfe", b"\xfe\xff"].iter().any(|mark| file.starts_with(mark));
    let text = if file.contains(&b'\r') { text.replace('\n', "\r\n") } else { text.to_owned() };
    if marked { format!("{BOM}{text}") } else { text }
}

/// Makes the rename itself outlast a power cut, on the systems that can sync a folder.
fn sync_folder(path: &Path) {
    File::open(folder_of(&followed(path))).and_then(|folder| folder.sync_all()).ok();
}
