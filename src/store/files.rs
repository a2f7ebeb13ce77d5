//! Replacing a file so that it is always whole: the old one, or the new.

use crate::base::{Error, Result};
use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Ends the name of a file that is still being written. It is not hidden, so that one which a kill
/// leaves behind is seen for what it is.
const PART: &str = ".part";

pub fn cannot_write(path: &Path, error: io::Error) -> Error {
    let advice = match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => "Check that the folder exists.",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "Make room on the disk."
        }
        ErrorKind::PermissionDenied => {
            "Check that you may write there, and that no other program has the file open."
        }
        ErrorKind::ReadOnlyFilesystem => "The disk is read-only: work on a copy somewhere else.",
        ErrorKind::IsADirectory | ErrorKind::InvalidFilename => "Choose another name for the file.",
        _ => "Check that the drive is connected and sound.",
    };
    let path = path.display();
    error!(Io, "cannot write {path}: {error}", "Nothing was changed. {advice}")
}

/// Network and camera-card file systems may have no way to sync or to lock, which is no failure.
pub(super) fn where_supported(result: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    const UNSUPPORTED: &[i32] = &[libc::ENOTSUP, libc::ENOLCK, libc::ENOTTY, libc::EINVAL];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    const UNSUPPORTED: &[i32] = &[1, 50];
    match result {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(()),
        Err(error) if error.raw_os_error().is_some_and(|code| UNSUPPORTED.contains(&code)) => {
            Ok(())
        }
        result => result,
    }
}

/// Who may read `path`, if it exists.
pub(super) fn permissions_of(path: &Path) -> Option<Permissions> {
    fs::metadata(path).ok().map(|file| file.permissions())
}

/// Makes a file that is not there yet, for only those with `permissions` to read.
pub(super) fn create(
    path: &Path,
    bytes: &[u8],
    permissions: Option<&Permissions>,
) -> io::Result<File> {
    let mut file = File::create_new(path)?;
    if let Some(permissions) = permissions {
        // Some file systems have no modes.
        file.set_permissions(permissions.clone()).ok();
    }
    file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path)))?;
    Ok(file)
}

/// Makes a new name in a folder outlast a power cut, on the systems that can sync one.
pub(super) fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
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

/// Whether something has this name. What cannot be looked at is not taken to be absent.
pub fn is_there(path: &Path) -> bool {
    let is_absent = |error: io::Error| {
        use ErrorKind::{InvalidFilename, InvalidInput, NotADirectory, NotFound};
        matches!(error.kind(), NotFound | NotADirectory | InvalidFilename | InvalidInput)
    };
    !path.symlink_metadata().is_err_and(is_absent)
}

/// `path` with `.word` after it, or `.word-2` and so on: a name that nothing has yet.
pub(super) fn free_path(path: &Path, word: &str) -> PathBuf {
    let extensions = [word.to_owned()].into_iter().chain((2..).map(|n| format!("{word}-{n}")));
    let mut paths = extensions.map(|extension| path.with_added_extension(extension));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// New contents beside `path`, but not yet in its place. Dropping it takes them away.
pub struct Staged {
    part: Part,
    file: File,
    path: PathBuf,
}

struct Part(Option<PathBuf>);

impl Drop for Part {
    fn drop(&mut self) {
        self.0.iter().for_each(|part| drop(fs::remove_file(part)));
    }
}

impl Staged {
    /// Safely on the disk, and as private as the file that it will replace.
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::with_permissions(path, bytes, permissions_of(path).as_ref())
    }

    /// As [`Self::new`], for what may be too big to hold.
    pub fn streamed(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        sweep(path);
        let staged = Self::unsynced(path, &[], permissions_of(path).as_ref())?;
        let mut out = BufWriter::new(&staged.file);
        write(&mut out).and_then(|()| out.flush()).map_err(|error| cannot_write(path, error))?;
        drop(out);
        staged.sync().map(|()| staged)
    }

    pub(super) fn with_permissions(
        path: &Path,
        bytes: &[u8],
        permissions: Option<&Permissions>,
    ) -> Result<Self> {
        sweep(path);
        let staged = Self::unsynced(path, bytes, permissions)?;
        staged.sync().map(|()| staged)
    }

    pub(super) fn unsynced(
        path: &Path,
        bytes: &[u8],
        permissions: Option<&Permissions>,
    ) -> Result<Self> {
        let path = followed(path);
        let part = path.with_file_name(format!("{}{}{PART}", part_stem(&path), std::process::id()));
        fs::remove_file(&part).ok();
        let file = create(&part, bytes, permissions).map_err(|error| cannot_write(&path, error))?;
        // The lock tells `sweep` that this is still being written.
        file.try_lock().ok();
        Ok(Self { part: Part(Some(part)), file, path })
    }

    pub(super) fn sync(&self) -> Result<()> {
        where_supported(self.file.sync_all()).map_err(|error| cannot_write(&self.path, error))
    }

    /// The one moment of commit.
    pub fn replace(self) -> Result<()> {
        let Self { mut part, file, path } = self;
        drop(file);
        let renamed = part.0.iter().try_for_each(|part| fs::rename(part, &path));
        renamed.map(|()| part.0 = None).map_err(|error| cannot_write(&path, error))
    }
}

/// `kit.pdf.coven-`, to which a process adds its number.
fn part_stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    format!("{}.coven-", name.get(..name.floor_char_boundary(200)).unwrap_or_default())
}

/// Clears away what commands left that were killed while they wrote `path`.
pub(super) fn sweep(path: &Path) {
    let path = followed(path);
    let stem = part_stem(&path);
    for entry in fs::read_dir(folder_of(&path)).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_in_use = || {
            File::open(entry.path())
                .is_ok_and(|part| matches!(part.try_lock(), Err(TryLockError::WouldBlock)))
        };
        if name.starts_with(&stem) && name.ends_with(PART) && !is_in_use() {
            fs::remove_file(entry.path()).ok();
        }
    }
}
