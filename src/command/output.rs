//! Writing to a file that the user names: `-o` and `--force`, and `--csv` beside them.

use super::{Context, Reply};
use crate::base::Result;
use crate::campaign::Campaign;
use crate::card_game::Match;
use crate::store::files::Staged;
use crate::store::locate;
use crate::view::files::Written;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file with one of these extensions would be opened as something that it is not.
const FORMATS: [&str; 18] = [
    "csv", "docx", "gif", "html", "jpeg", "jpg", "json", "md", "ods", "pdf", "png", "svg", "toml",
    "tsv", "txt", "xls", "xlsx", "zip",
];

// For a command that can answer with a table.
#[derive(clap::Args)]
pub struct CsvArgs {
    /// As a table for a spreadsheet
    #[arg(long, display_order = 60)]
    csv: bool,
    /// Write it to this file, in a form that Excel opens rightly
    #[arg(short, long, value_name = "FILE", display_order = 61)]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output", display_order = 62)]
    force: bool,
}

impl CsvArgs {
    /// Whether a table is asked for. Call it before any long work, since it also refuses a file
    /// that could not be written.
    pub fn wanted(&self, context: &Context) -> Result<bool> {
        let is_wanted = self.csv || self.output.is_some();
        if is_wanted {
            self.check("csv", context)?;
        }
        Ok(is_wanted)
    }

    /// As [`Self::wanted`], for a command that writes TOML unless it is asked for a table.
    pub fn wanted_over_toml(&self, context: &Context) -> Result<bool> {
        let is_wanted = self.csv || self.file().and_then(extension).is_some_and(|it| it == "csv");
        self.check(if is_wanted { "csv" } else { "toml" }, context).map(|()| is_wanted)
    }

    /// `-o -` is standard output.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    fn check(&self, format: &str, context: &Context) -> Result<()> {
        match self.file() {
            Some(path) => may_write(path, format, self.force, context),
            None if format == "csv" => context.not_json("--csv"),
            None => Ok(()),
        }
    }

    /// The reply that is `table`, or that tells of its file.
    pub fn reply(&self, table: String, context: &mut Context) -> Result<Reply> {
        match self.file() {
            Some(_) => self.stream(move |out| out.write_all(table.as_bytes()), context),
            None => Ok(Reply::Text(table)),
        }
    }

    /// As [`Self::reply`], for a table that may be too big to hold.
    pub fn stream(
        &self,
        table: impl FnOnce(&mut dyn Write) -> io::Result<()> + 'static,
        context: &mut Context,
    ) -> Result<Reply> {
        let Some(path) = self.file() else { return Ok(Reply::Stream(Box::new(table))) };
        // Without a byte-order mark, Excel takes UTF-8 for the system's old encoding.
        write(path, |out| out.write_all("\u{feff}".as_bytes()).and_then(|()| table(out)), context)
    }
}

/// As [`check_file`], for a command that a script may use.
pub fn may_write(path: &Path, format: &str, force: bool, context: &Context) -> Result<()> {
    let shown = path.display();
    if context.is_a_batch() {
        refuse!(Illegal, "a script could not take back writing {shown}", "Run it on its own.");
    }
    check_file(path, format, force)
}

/// `own` is the extension of what will be written, or empty for a folder.
pub fn check_extension(path: &Path, own: &str) -> Result<()> {
    let typed = extension(path).unwrap_or_default();
    if typed != own && FORMATS.contains(&typed.as_str()) && !path.is_dir() {
        let what = if own.is_empty() { "a folder".to_owned() } else { format!("a .{own} file") };
        let (better, path) = (path.with_extension(own), path.display());
        let better = better.display();
        refuse!(Invalid, "{path} ends in .{typed}, but this writes {what}", "Name it {better}.");
    }
    Ok(())
}

/// Refuses a `path` that a file of that `extension` should not be written to.
pub fn check_file(path: &Path, extension: &str, force: bool) -> Result<()> {
    let shown = path.display();
    if path.is_file() && (locate::holds::<Campaign>(path) || locate::holds::<Match>(path)) {
        refuse!(Invalid, "{shown} is a campaign or a match", "Choose another name.");
    }
    check_extension(path, extension)?;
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

/// Writes the file whole or not at all, and says so.
pub fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    context: &mut Context,
) -> Result<Reply> {
    let dry_run = context.options.dry_run;
    if !dry_run {
        Staged::streamed(path, contents)?.replace()?;
    }
    Ok(context.changed(&Written { file: path.display().to_string(), dry_run }))
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}
