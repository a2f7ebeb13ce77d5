//! Writing a table to a file: `--csv`, `-o` and `--force`.

use super::{Context, Reply};
use crate::base::Result;
use crate::store::files::{Staged, is_there};
use crate::view::files::Written;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file with one of these extensions would be opened as something that it is not.
const FORMATS: [&str; 14] = [
    "csv", "toml", "tsv", "json", "md", "html", "xlsx", "xls", "ods", "docx", "pdf", "png", "jpg",
    "zip",
];

/// For a command that can answer with a table.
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

/// Refuses a `path` that is no place for a new file of this `format`.
pub fn may_write(path: &Path, format: &str, force: bool, context: &Context) -> Result<()> {
    let shown = path.display();
    if context.is_a_batch() {
        refuse!(Illegal, "a script could not take back writing {shown}", "Run it on its own.");
    }
    if extension(path).is_some_and(|it| it != format && FORMATS.contains(&it.as_str())) {
        let better = path.with_extension(format);
        let (format, better) = (format.to_uppercase(), better.display());
        refuse!(Invalid, "this writes {format}, which {shown} would not be", "Call it {better}.");
    }
    if path.exists() && !path.is_file() {
        refuse!(Invalid, "{shown} is not a file", "Name a file to write.");
    }
    if is_there(path) && !force {
        refuse!(
            Exists,
            "{shown} exists already",
            "Replace it with --force, or choose another name."
        );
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
