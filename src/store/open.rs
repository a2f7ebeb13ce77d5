//! Loading one document, to look at or to change, and making a new one.

use super::document::{read_back, rewritten};
use super::files::{Staged, followed, free_path, permissions_of};
use super::history::History;
use super::resume::Trouble;
use super::save::{Save, Written};
use super::step::{Change, StepKind};
use super::{Document, Draft};
use crate::base::{Code, Error, Remedy, Result};
use crate::import::{Notes, decode_stored, read_file, toml_file};
use std::path::PathBuf;

#[derive(Clone)]
pub struct Store<D> {
    pub path: PathBuf,
    pub(super) history: History,
    /// A text that need not be parsed again, should the file hold it.
    known: Option<Draft<D>>,
}

/// A document that was read in order to be changed. No other command can until this is dropped.
pub struct Locked<D: Document> {
    pub draft: Draft<D>,
    pub(super) save: Save<D>,
}

impl<D: Document> Store<D> {
    pub fn at(path: PathBuf) -> Self {
        Self { history: History::beside(&followed(&path)), path, known: None }
    }

    pub fn knowing(self, known: Option<Draft<D>>) -> Self {
        Self { known, ..self }
    }

    pub fn load(&self, warnings: &mut Vec<String>) -> Result<Draft<D>> {
        self.parse(&read_file(&self.path).map_err(|error| self.with_advice(error))?, warnings)
    }

    pub(super) fn parse(&self, bytes: &[u8], warnings: &mut Vec<String>) -> Result<Draft<D>> {
        let (path, mut notes) = (self.path.display(), Notes::default());
        let draft = decode_stored(bytes, &mut notes).and_then(|text| match &self.known {
            Some(known) if known.text == text => Ok(known.clone()),
            _ => Draft::parse(text),
        });
        warnings.extend(notes.summary().iter().map(|note| format!("{path}: {note}")));
        draft.map_err(|error| self.with_advice(error.at(path)))
    }

    fn with_advice(&self, error: Error) -> Error {
        if error.code == Code::NotFound
            && let Some(renamed) = self.history.renamed_document()
        {
            let hint = format!("It seems to have been renamed {}.", renamed.display());
            return error.with_hint(hint).with([Remedy::Choose(D::STORED)]);
        }
        if matches!(error.code, Code::BadFile | Code::NotFound) && self.history.has_a_save() {
            return error.with([Remedy::Recover(D::STORED)]);
        }
        error
    }

    pub fn lock(&self, dry_run: bool) -> Result<Locked<D>> {
        let (mut history, mut warnings) = (self.history.clone(), Vec::new());
        if !history.has_a_save() {
            // It is read first, so that a file that is not ours gets no folder beside it.
            let text = self.load(&mut Vec::new())?.text;
            if let Some(old) = history.left_behind(&text) {
                let (from, to) = (old.folder.display(), self.history.folder.display());
                warnings
                    .push(format!("the file was renamed, so its history goes from {from} to {to}"));
                if dry_run {
                    history = old;
                } else {
                    history.take_over(&old)?;
                }
            }
        }
        let mut save = Save::begin(&self.path, &history, dry_run)?;
        save.warnings.extend(warnings);
        let draft = match &save.bytes_read {
            Some(bytes) => self.parse(bytes, &mut save.warnings)?,
            None => self.load(&mut save.warnings)?,
        };
        if save.head.current > 0
            && save.head.text != draft.text
            && let Ok(last) = Draft::<D>::parse(save.head.text.clone())
            && last.document.is_other_than(&draft.document)
        {
            save.begin_again(Trouble::OfAnother(last.document.name().to_owned()));
        }
        // A file that differs from the last save is a step of its own.
        if save.head.current == 0 {
            save.add(StepKind::Found, Change::default(), &draft.text);
        } else if save.head.text != draft.text {
            save.add(StepKind::HandEdit, Change::default(), &draft.text);
        }
        Ok(Locked { draft, save })
    }

    pub fn must_be_new(&self) -> Result<()> {
        if self.path.symlink_metadata().is_ok() {
            let (path, kind) = (self.path.display(), D::KIND);
            refuse!(Exists, "{path} exists already", "Choose another name for the new {kind}.");
        }
        Ok(())
    }

    /// Makes the file. Each of `steps` is a change and the document that it led to; the first is
    /// the empty one.
    pub fn create(&self, steps: Vec<(Change<D>, &D)>, dry_run: bool) -> Result<Written> {
        self.must_be_new()?;
        let (mut text, mut last, mut texts) = (D::skeleton(), None, Vec::new());
        for (change, document) in steps {
            text = rewritten(&text, last.replace(document), document)?;
            read_back(toml_file::read(&text), document)?;
            texts.push((change, text.clone()));
        }
        let mut save = Save::begin(&self.path, &History::for_new(&self.path), dry_run)?;
        self.must_be_new()?;
        // History left by a deleted file of this name is not this document's, but its last save
        // may be all that is left of a campaign.
        let deleted = &save.head.text;
        if text == *deleted {
            save.replace_history();
        } else {
            if !deleted.is_empty() && !dry_run {
                let kept = free_path(&self.path, "deleted");
                let permissions = permissions_of(&save.history.last_path());
                Staged::with_permissions(&kept, deleted.as_bytes(), permissions.as_ref())?
                    .replace()?;
                let note = "the last save of a deleted file of this name is kept as";
                save.warnings.push(format!("{note} {}", kept.display()));
            }
            save.begin_again(Trouble::OfADeletedFile);
        }
        for (change, text) in texts {
            save.add(StepKind::Command, change, &text);
        }
        save.commit(|_| Ok(()))
    }
}

impl<D: Document> Locked<D> {
    /// Saves `document` as one step.
    pub fn save(mut self, document: &D, change: Change<D>) -> Result<Written> {
        if change.events.is_empty() && change.amends.is_none() && *document == self.draft.document {
            return Ok(Written { warnings: self.warnings(), text: self.draft.text });
        }
        let text = self.draft.rewritten(document)?;
        self.save.add(StepKind::Command, change, &text);
        self.save.keep_original(&self.draft.text);
        drop(text);
        self.save.commit(|text| read_back(D::read_knowing(text, &self.draft), document))
    }

    /// What is amiss with the file or its history, for a command that saves nothing.
    pub fn warnings(&self) -> Vec<String> {
        self.save.warnings.iter().cloned().chain(self.save.trouble()).collect()
    }
}
