//! The folder beside a document: a copy of its last save, and a file for each step.
//!
//! Steps are never rewritten. Each names the one before it, and the first line of the copy says
//! which is current, so one rename moves the whole history on.

use super::Document;
use super::diff::{Diff, fingerprint};
use super::files::{cannot_write, fill};
use super::step::{Change, Step, StepKind};
use crate::base::Result;

use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

const LAST: &str = "last.toml";
const NEXT: &str = "next.toml";

#[derive(Clone)]
pub struct History {
    document: PathBuf,
    folder: PathBuf,
}

/// Where the history stands after a save.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Head {
    /// The serial number of the last step made and not undone.
    pub current: u32,
    /// The highest serial number in use.
    pub newest: u32,
    /// Undone steps, the next to redo last.
    pub redo: Vec<u32>,
    /// How many steps lead up to here, which is the current one's number in the log. Release 1
    /// did not count them.
    #[serde(default)]
    pub steps: u32,
    fingerprint: String,
    #[serde(skip)]
    pub text: String,
}

impl Head {
    /// Adds a step that leads to `text`, and gives it with its serial number.
    pub fn advance<D: Document>(
        &mut self,
        kind: StepKind,
        change: Change<D>,
        text: &str,
    ) -> (u32, Step<D>) {
        let after = (self.current > 0).then_some(self.current);
        let diff = Diff::between(if after.is_some() { &self.text } else { text }, text);
        self.newest = self.newest.saturating_add(1);
        self.steps = if after.is_some() { self.steps.saturating_add(1) } else { 1 };
        (self.current, self.text) = (self.newest, text.to_owned());
        self.redo.clear();
        (self.current, Step { after, kind, change, diff })
    }
}

impl History {
    pub fn beside(document: &Path) -> Self {
        // Only `.toml` is dropped, so that `town.toml` and `town.bak` keep separate histories.
        let is_toml = document.extension().is_some_and(|extension| extension == "toml");
        Self {
            document: document.to_owned(),
            folder: if is_toml {
                document.with_extension("history")
            } else {
                document.with_added_extension("history")
            },
        }
    }

    pub fn has_a_save(&self) -> bool {
        self.folder.join(LAST).is_file()
    }

    /// Waits for any other command on this document. Dropping the file lets the next one in.
    pub fn lock(&self) -> Result<File> {
        let lock = || -> io::Result<File> {
            if self.folder.is_file() {
                fs::rename(&self.folder, self.folder.with_added_extension("damaged"))?;
            }
            fs::create_dir_all(&self.folder)?;
            let file = File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(self.folder.join("lock"))?;
            file.lock()?;
            Ok(file)
        };
        lock().map_err(|error| cannot_write(&self.folder, error))
    }

    /// The head for a document that now reads `text`, or `None` if there is no sound one. A next
    /// copy counts only if the save that wrote it got as far as the document.
    pub fn head(&self, text: Option<&str>) -> Option<Head> {
        self.committed_next(text).or_else(|| self.read_head(LAST))
    }

    fn committed_next(&self, text: Option<&str>) -> Option<Head> {
        self.read_head(NEXT).filter(|next| Some(next.text.as_str()) == text)
    }

    /// Finishes a save that was cut off after its commit, before another writes over its copy.
    pub fn finish_cut_off_save(&self, text: Option<&str>) -> Result<()> {
        self.committed_next(text).map_or(Ok(()), |_| self.promote_next())
    }

    fn read_head(&self, name: &str) -> Option<Head> {
        let copy = fs::read_to_string(self.folder.join(name)).ok()?;
        let (first, text) = copy.strip_prefix('#')?.split_once('\n')?;
        let head: Head = serde_json::from_str(first).ok()?;
        let in_range = head
            .redo
            .iter()
            .chain([&head.current])
            .all(|serial| (1..=head.newest).contains(serial));
        (in_range && head.newest < u32::MAX / 2 && head.fingerprint == fingerprint(text))
            .then(|| Head { text: text.to_owned(), ..head })
    }

    pub fn write_next(&self, head: &Head) -> Result<()> {
        let first = serde_json::json!(Head {
            fingerprint: fingerprint(&head.text),
            text: String::new(),
            redo: head.redo.clone(),
            ..*head
        });
        self.write(&self.folder.join(NEXT), format!("# {first}\n{}", head.text))
    }

    pub fn promote_next(&self) -> Result<()> {
        let last = self.folder.join(LAST);
        if last.is_dir() {
            fs::remove_dir(&last).ok();
        }
        fs::rename(self.folder.join(NEXT), &last).map_err(|error| cannot_write(&last, error))
    }

    pub fn step<D: Document>(&self, serial: u32) -> Option<Step<D>> {
        let step: Step<D> = serde_json::from_slice(&fs::read(self.step_path(serial)).ok()?).ok()?;
        // Steps only lead back, so a damaged one cannot lead round in a circle.
        step.after.is_none_or(|after| after < serial).then_some(step)
    }

    pub fn write_step<D: Document>(&self, serial: u32, step: &Step<D>) -> Result<()> {
        self.write(&self.step_path(serial), format!("{}\n", serde_json::json!(step)))
    }

    /// Clears away what nothing refers to. A file that stays is harmless, so failure is ignored.
    pub fn tidy(&self, steps: impl IntoIterator<Item = u32>) {
        for path in
            steps.into_iter().map(|serial| self.step_path(serial)).chain([self.folder.join(NEXT)])
        {
            fs::remove_file(path).ok();
        }
    }

    fn step_path(&self, serial: u32) -> PathBuf {
        self.folder.join(format!("{serial:06}.json"))
    }

    fn write(&self, path: &Path, text: String) -> Result<()> {
        let written =
            File::create(path).and_then(|file| fill(&file, text.as_bytes(), &self.document));
        written.map_err(|error| cannot_write(path, error))
    }
}
