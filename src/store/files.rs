//! Replacing a file so that it is always whole: the old one, or the new.

use crate::base::{Error, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn cannot_write(path: &Path, error: io::Error) -> Error {
    let check = match error.kind() {
        io::ErrorKind::NotFound => "the folder exists",
        _ => "the disk has room, and that you may write there",
    };
    let path = path.display();
    error!(Io, "cannot write {path}: {error}", "Nothing was changed. Check that {check}.")
}

/// Writes `bytes` for only those to read who may read the file `like`.
pub(super) fn fill(mut file: &File, bytes: &[u8], like: &Path) -> io::Result<()> {
    if let Ok(model) = fs::metadata(like) {
        // Some file systems have no modes, and only a file's owner may set one.
        file.set_permissions(model.permissions()).ok();
    }
    file.write_all(bytes)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that `path` stands for, so that saving through a symlink keeps the link.
pub fn followed(path: &Path) -> PathBuf {
    if path.is_symlink() {
        fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
    } else {
        path.to_owned()
    }
}

/// New contents, safely on the disk beside `path`, but not yet in its place.
pub struct Staged {
    file: tempfile::NamedTempFile,
    path: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
        let path = followed(path);
        let stage = || -> io::Result<_> {
            // Made as any new file is, since tempfile's own mode would hide it from the group.
            let file = tempfile::Builder::new()
                .prefix(".coven-")
                .make_in(folder_of(&path), |path| File::create_new(path))?;
            fill(file.as_file(), bytes, &path)?;
            file.as_file().sync_all()?;
            Ok(file)
        };
        Ok(Self { file: stage().map_err(|error| cannot_write(&path, error))?, path })
    }

    /// The one moment of commit.
    pub fn replace(self) -> Result<()> {
        self.file
            .persist(&self.path)
            .map(drop)
            .map_err(|error| cannot_write(&self.path, error.error))
    }
}
