//! Writing many files into one folder: all of them, or none.

use super::files::cannot_write;
use crate::base::Result;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Of the folder in which the files wait for the moment before they are moved into place.
const STAGING: &str = ".coven-export-";

/// Until it is finished the files are kept end to end in one that has no name, so that an export
/// which is stopped or killed leaves nothing behind.
pub struct Delivery {
    folder: PathBuf,
    spool: Mutex<Spool>,
}

struct Spool {
    file: File,
    /// The name and length of each.
    contents: Vec<(String, u64)>,
}

impl Delivery {
    /// Refuses now what would stop one of `paths`, which are in `folder`, from being written.
    pub fn to(folder: &Path, paths: &[PathBuf]) -> Result<Self> {
        let is_folder = |path: &&PathBuf| path.symlink_metadata().is_ok_and(|it| it.is_dir());
        if let Some(path) = paths.iter().find(is_folder).map(|path| path.display()) {
            refuse!(
                Invalid,
                "{path} is a folder, not a file",
                "Move it, or choose another folder."
            );
        }
        let nearest = folder.ancestors().find(|above| above.symlink_metadata().is_ok());
        let nearest = nearest.unwrap_or(Path::new("."));
        if !nearest.is_dir() {
            let nearest = nearest.display();
            refuse!(Invalid, "{nearest} is not a folder", "Name a folder, or one to be made.");
        }
        let file = tempfile::tempfile_in(nearest).map_err(|error| cannot_write(folder, error))?;
        Ok(Self {
            folder: folder.to_owned(),
            spool: Mutex::new(Spool { file, contents: Vec::new() }),
        })
    }

    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut spool = self.spool.lock().unwrap_or_else(PoisonError::into_inner);
        spool.file.write_all(bytes).map_err(|error| cannot_write(&self.folder, error))?;
        spool.contents.push((name.to_owned(), bytes.len() as u64));
        Ok(())
    }

    /// A link that has a file's name is replaced, not followed, so nothing outside is written.
    pub fn finish(self) -> Result<()> {
        let spool = self.spool.into_inner().unwrap_or_else(PoisonError::into_inner);
        if spool.contents.is_empty() {
            return Ok(());
        }
        let is_new = !self.folder.exists();
        spool.unpack(&self.folder).map_err(|error| {
            if is_new {
                fs::remove_dir(&self.folder).ok();
            }
            cannot_write(&self.folder, error)
        })
    }
}

impl Spool {
    fn unpack(mut self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        sweep(folder);
        let staging = tempfile::Builder::new().prefix(STAGING).tempdir_in(folder)?;
        self.file.rewind()?;
        for (name, length) in &self.contents {
            let mut staged = File::create_new(staging.path().join(name))?;
            io::copy(&mut (&self.file).take(*length), &mut staged)?;
        }
        let move_in = |name: &String| fs::rename(staging.path().join(name), folder.join(name));
        self.contents.iter().try_for_each(|(name, _)| move_in(name))
    }
}

/// Removes what an export left that was killed in its last moment.
fn sweep(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for left in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(STAGING)) {
        fs::remove_dir_all(left.path()).ok();
    }
}
