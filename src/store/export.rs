//! Writing many files into one folder: all of them, or none.

use super::files::cannot_write;
use crate::base::Result;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Of the folder in which the files wait for the moment before they are moved into place.
const STAGING: &str = ".coven-export-";

/// A younger one may belong to an export that is still running.
const ABANDONED: Duration = Duration::from_secs(60);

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
        let absent = self.folder.ancestors().take_while(|above| !above.exists());
        let new_folders: Vec<&Path> = absent.collect();
        spool.unpack(&self.folder).map_err(|error| {
            for folder in new_folders {
                fs::remove_dir(folder).ok();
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
        let mut moves = Vec::new();
        for (name, _) in &self.contents {
            let (place, staged) = (folder.join(name), staging.path().join(name));
            if place.symlink_metadata().is_ok() {
                moves.push((place.clone(), staging.path().join(format!("{name}.old"))));
            }
            moves.push((staged, place));
        }
        move_all(&moves)
    }
}

/// If one move fails, as on Windows for a file that is open, the earlier ones are taken back.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        fs::rename(from, to).inspect_err(|_| {
            for (from, to) in moves.iter().take(done).rev() {
                fs::rename(to, from).ok();
            }
        })?;
    }
    Ok(())
}

/// Removes what an export left that was killed in its last moment.
fn sweep(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for left in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(STAGING)) {
        let age =
            left.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
        if age.is_some_and(|age| age > ABANDONED) {
            fs::remove_dir_all(left.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_takes_back_the_earlier_ones() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("card"), "old").unwrap();
        fs::write(path("staged"), "new").unwrap();
        let moves = [("card", "aside"), ("staged", "card"), ("absent", "other")];
        assert!(move_all(&moves.map(|(from, to)| (path(from), path(to)))).is_err());
        assert_eq!(fs::read_to_string(path("card")).unwrap(), "old");
    }
}
