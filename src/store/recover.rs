//! Bringing back the last save of a document that is broken or gone.

use super::files::{Staged, free_path, permissions_of};
use super::history::Flaw;
use super::save::Save;
use super::{Document, Draft, Store};
use crate::base::{Code, Error, Result};
use std::path::PathBuf;

pub struct Recovered<D> {
    pub document: D,
    /// Whether the file differed from the last save at all.
    pub changed: bool,
    /// Where the file that was there has been kept.
    pub kept: Option<PathBuf>,
    pub warnings: Vec<String>,
}

impl<D: Document> Store<D> {
    /// Brings back the last save, and keeps the file that was there beside it.
    pub fn recover(&self, dry_run: bool) -> Result<Recovered<D>> {
        if !self.history.has_a_save() {
            return Err(self.no_save(Flaw::Missing));
        }
        let save = Save::<D>::begin(&self.path, &self.history, dry_run)?;
        let Draft { document, text } =
            Draft::<D>::parse(save.head.text.clone()).map_err(|error| match error.code {
                Code::NewerFormat => error,
                _ => self.no_save(Flaw::Unreadable),
            })?;
        match save.bytes_read.as_ref().map(|bytes| self.parse(bytes, &mut Vec::new())) {
            Some(Err(error)) if error.code == Code::NewerFormat => return Err(error),
            Some(Ok(draft)) if draft.text == text => {
                let warnings = Vec::from_iter(save.trouble());
                return Ok(Recovered { document, changed: false, kept: None, warnings });
            }
            _ => {}
        }
        let kept = save.bytes_read.is_some().then(|| free_path(&self.path, "broken"));
        if let (Some(path), Some(bytes), false) = (&kept, &save.bytes_read, dry_run) {
            Staged::with_permissions(path, bytes, permissions_of(&self.path).as_ref())?
                .replace()?;
        }
        let warnings = save.commit(|_| Ok(()))?.warnings;
        Ok(Recovered { document, changed: true, kept, warnings })
    }

    fn no_save(&self, flaw: Flaw) -> Error {
        let (path, why) = (self.path.display(), flaw.of(&self.history.last_path()));
        error!(
            NoHistory,
            "there is no last save of {path} to bring back: {why}",
            "Mend the file by hand, or restore it from a backup."
        )
    }
}
