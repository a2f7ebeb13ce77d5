//! The folder beside a document: a copy of its last save, and a file for each step.
//!
//! Steps are never rewritten. Each names the one before it, and the first line of the copy says
//! which is current, so one rename moves the whole history on.

use super::files::{self, cannot_write, free_path, is_there, permissions_of, where_supported};
use super::head::Head;
use crate::base::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

const LAST: &str = "last.toml";
const NEXT: &str = "next.toml";
const LOCK: &str = "lock";

#[derive(Clone)]
pub struct History {
    pub folder: PathBuf,
}

/// Why one of a history's files does not serve.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Flaw {
    Missing,
    Unreadable,
    /// It is a sound step, but does not lead to the one after it.
    Foreign,
}

impl Flaw {
    /// As in "last.toml is missing".
    pub fn of(self, path: &Path) -> String {
        let flaw = match self {
            Self::Missing => "is missing",
            Self::Unreadable => "cannot be read",
            Self::Foreign => "is from another copy, as after a sync or a merge",
        };
        format!("{} {flaw}", path.display())
    }
}

impl History {
    /// `town.toml` has `town.history`. Any other name has `-history` added, so none can share it.
    pub fn for_new(document: &Path) -> Self {
        if document.extension().is_some_and(|extension| extension == "toml") {
            return Self { folder: document.with_extension("history") };
        }
        let mut folder = document.as_os_str().to_owned();
        folder.push("-history");
        Self { folder: folder.into() }
    }

    pub fn beside(document: &Path) -> Self {
        let own = Self::for_new(document);
        // Release 1 gave `town` the folder of `town.toml`. It keeps that while there is no such file.
        let shared = Self { folder: document.with_added_extension("history") };
        let is_toml = own.folder.extension().is_some_and(|extension| extension == "history");
        let keeps_it = !is_toml
            && !is_there(&own.folder)
            && shared.has_a_save()
            && !is_there(&document.with_added_extension("toml"));
        if keeps_it { shared } else { own }
    }

    pub fn last_path(&self) -> PathBuf {
        self.folder.join(LAST)
    }

    pub fn step_path(&self, serial: u32) -> PathBuf {
        self.folder.join(format!("{serial:06}.json"))
    }

    /// Holds the file as it was before a step, where the step's text alone would not give it back.
    fn original_path(&self, serial: u32) -> PathBuf {
        self.step_path(serial).with_extension("before")
    }

    pub fn has_a_save(&self) -> bool {
        is_there(&self.last_path())
    }

    /// Waits for any other command on this document. Dropping the file lets the next one in.
    pub fn lock(&self, warnings: &mut Vec<String>) -> Result<File> {
        let open =
            || File::options().create(true).append(true).read(true).open(self.folder.join(LOCK));
        let file = open().or_else(|_| {
            if self.folder.is_file() {
                let kept = free_path(&self.folder, "damaged");
                fs::rename(&self.folder, &kept)?;
                let (folder, kept) = (self.folder.display(), kept.display());
                warnings.push(format!("{folder} was not a folder, and is kept as {kept}"));
            }
            fs::create_dir_all(&self.folder).and_then(|()| open())
        });
        let locked = file.and_then(|file| where_supported(file.lock()).map(|()| file));
        locked.map_err(|error| cannot_write(&self.folder, error))
    }

    pub fn last(&self) -> Result<Head, Flaw> {
        Head::parse(&read(&self.last_path())?).ok_or(Flaw::Unreadable)
    }

    /// What a save left that was cut off. It counts only if that save got as far as the document.
    pub fn committed_next(&self, text: Option<&str>) -> Option<Head> {
        Head::parse(&read(&self.folder.join(NEXT)).ok()?).filter(|next| Some(&*next.text) == text)
    }

    pub fn has_step(&self, serial: u32) -> bool {
        self.step_path(serial).symlink_metadata().is_ok()
    }

    pub fn step<S: DeserializeOwned>(&self, serial: u32) -> Result<S, Flaw> {
        let bytes = read(&self.step_path(serial))?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        serde_json::from_slice(json).map_err(|_| Flaw::Unreadable)
    }

    pub fn original(&self, serial: u32) -> Option<Vec<u8>> {
        fs::read(self.original_path(serial)).ok()
    }

    /// The serial numbers of all the steps in the folder, from the first.
    pub fn serials(&self) -> Vec<u32> {
        let serial =
            |path: PathBuf| path.file_name()?.to_str()?.strip_suffix(".json")?.parse().ok();
        let mut serials: Vec<u32> = self.files().filter_map(serial).collect();
        serials.retain(|serial| (1..Head::HIGHEST).contains(serial));
        serials.sort_unstable();
        serials
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    pub fn write_step(
        &self,
        serial: u32,
        step: &impl Serialize,
        permissions: Option<&Permissions>,
    ) -> Result<File> {
        let line = serde_json::to_vec(step).map(|json| [&json[..], b"\n"].concat());
        write(&self.step_path(serial), line, permissions)
    }

    pub fn write_original(
        &self,
        serial: u32,
        bytes: &[u8],
        permissions: Option<&Permissions>,
    ) -> Result<File> {
        fs::remove_file(self.original_path(serial)).ok();
        write(&self.original_path(serial), Ok(bytes), permissions)
    }

    pub fn write_next(&self, head: &Head, permissions: Option<&Permissions>) -> Result<File> {
        write(&self.folder.join(NEXT), head.to_bytes(), permissions)
    }

    pub fn promote_next(&self) -> Result<()> {
        let last = self.last_path();
        fs::rename(self.folder.join(NEXT), &last).map_err(|error| cannot_write(&last, error))
    }

    /// Whether there was one, which means that a save was cut off.
    pub fn remove_next(&self) -> bool {
        fs::remove_file(self.folder.join(NEXT)).is_ok()
    }

    /// A step that stays is harmless, so failure is ignored.
    pub fn remove_step(&self, serial: u32) {
        fs::remove_file(self.step_path(serial)).ok();
        fs::remove_file(self.original_path(serial)).ok();
    }

    /// Makes the earlier steps as private as the document has become, since they hold its secrets.
    pub fn match_permissions(&self, permissions: &Permissions) {
        if permissions_of(&self.last_path()).as_ref() != Some(permissions) {
            for path in self.files().filter(|path| path.is_file() && !path.is_symlink()) {
                fs::set_permissions(path, permissions.clone()).ok();
            }
        }
    }

    /// Gives the name under which it is kept.
    pub fn set_last_aside(&self) -> Result<PathBuf> {
        let (last, kept) = (self.last_path(), free_path(&self.last_path(), "damaged"));
        fs::rename(&last, &kept).map(|()| kept).map_err(|error| cannot_write(&last, error))
    }

    /// Moves the `old` folder here. Anything but a lock that was here is set aside.
    pub fn take_over(&self, old: &Self) -> Result<()> {
        // Another command may have just done so.
        if fs::rename(&old.folder, &self.folder).is_ok() || self.has_a_save() {
            return Ok(());
        }
        self.set_aside()?;
        fs::remove_file(self.folder.join(LOCK)).ok();
        fs::remove_dir(&self.folder).ok();
        fs::rename(&old.folder, &self.folder).map_err(|error| cannot_write(&self.folder, error))
    }

    /// Moves all that the folder holds to another, unless it holds nothing. The lock stays, since
    /// other commands may be waiting on it.
    pub fn set_aside(&self) -> Result<Option<PathBuf>> {
        fs::read_dir(&self.folder).map_err(|error| cannot_write(&self.folder, error))?;
        let mut files: Vec<PathBuf> = self.files().filter(|path| !path.ends_with(LOCK)).collect();
        if files.is_empty() {
            return Ok(None);
        }
        // Should this be cut off, what is left must not pass for a whole history.
        files.sort_by_key(|path| !path.ends_with(LAST));
        let kept = free_path(&self.folder, "old");
        let move_in =
            |path: &PathBuf| fs::rename(path, kept.join(path.file_name().unwrap_or_default()));
        let moved = fs::create_dir(&kept).and_then(|()| files.iter().try_for_each(move_in));
        moved.map_err(|error| cannot_write(&kept, error))?;
        Ok(Some(kept))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Flaw> {
    fs::read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Flaw::Missing,
        _ => Flaw::Unreadable,
    })
}

fn write(
    path: &Path,
    bytes: serde_json::Result<impl AsRef<[u8]>>,
    permissions: Option<&Permissions>,
) -> Result<File> {
    let bytes = bytes.map_err(io::Error::from);
    let file = bytes.and_then(|bytes| files::create(path, bytes.as_ref(), permissions));
    file.map_err(|error| cannot_write(path, error))
}
