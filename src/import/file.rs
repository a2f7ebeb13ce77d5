//! The bytes of a file or a pipe, up to the limit.

use super::workbook;
use crate::base::{Error, Result, limits};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let read = File::open(path).map_err(unreadable).and_then(|file| {
        let size = limits::FILE.check(file.metadata().map_err(unreadable)?.len())?;
        let bytes = read_into(Vec::with_capacity(size as usize + 1), file)?;
        workbook::check_start(path, &bytes).map(|()| bytes)
    });
    read.map_err(|error| error.at(path.display()))
}

pub fn read_all(from: impl Read) -> Result<Vec<u8>> {
    read_into(Vec::new(), from)
}

/// Stops at the limit, so that an endless pipe is refused too.
fn read_into(mut bytes: Vec<u8>, from: impl Read) -> Result<Vec<u8>> {
    from.take(limits::FILE.most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    limits::FILE.check(bytes.len())?;
    Ok(bytes)
}

fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::NotFound => error!(NotFound, "there is no such file", "Check the path."),
        _ => error!(
            Io,
            "it cannot be read: {error}", "Check that it is a file, and that you may read it."
        ),
    }
}
