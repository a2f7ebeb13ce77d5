//! What `-o` may name.

use crate::base::Result;
use std::path::Path;

const FORMATS: [&str; 17] = [
    "csv", "docx", "gif", "html", "jpeg", "jpg", "json", "md", "ods", "pdf", "png", "svg", "toml",
    "txt", "xls", "xlsx", "zip",
];

/// `own` is the extension of what will be written, or empty for a folder.
pub fn check_extension(path: &Path, own: &str) -> Result<()> {
    let typed = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if typed != own && FORMATS.contains(&typed.as_str()) && !path.is_dir() {
        let what = if own.is_empty() { "a folder".to_owned() } else { format!("a .{own} file") };
        let (better, path) = (path.with_extension(own), path.display());
        let better = better.display();
        refuse!(Invalid, "{path} ends in .{typed}, but this writes {what}", "Name it {better}.");
    }
    Ok(())
}

pub fn check_file(path: &Path, extension: &str, force: bool) -> Result<()> {
    check_extension(path, extension)?;
    let shown = path.display();
    if !force && path.symlink_metadata().is_ok() {
        refuse!(
            Exists,
            "{shown} exists already",
            "Replace it with --force, or choose another name."
        );
    }
    if path.as_os_str() == "-" || path.metadata().is_ok_and(|file| !file.is_file()) {
        refuse!(Invalid, "{shown} is not a file", "Name a file, as in: -o cards.{extension}");
    }
    Ok(())
}
