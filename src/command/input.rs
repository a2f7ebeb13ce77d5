//! Reading the files that a user names: `--sheet`, `--encoding`, and `--set` with its flags.

use super::Context;
use super::context::source_name;
use super::words::Words;
use crate::base::names::nearest;
use crate::base::{Code, Error, Result};
use crate::card_game::Shipped;
use crate::import::set_file::{self, Loaded};
use crate::import::{self, Mapping, Notes, Options, Sheet};
use encoding_rs::Encoding;
use std::path::{Path, PathBuf};

// For a command that reads a text.
#[derive(Clone, Default, clap::Args)]
pub struct EncodingArg {
    /// The encoding of a text that is not Unicode, as in windows-1250
    #[arg(long, value_name = "LABEL", value_parser = encoding, display_order = 54)]
    encoding: Option<&'static Encoding>,
}

// For a command that reads a table.
#[derive(Clone, Default, clap::Args)]
pub struct FileArgs {
    /// Read only this sheet of a workbook; may be repeated
    #[arg(long, value_name = "NAME", display_order = 53)]
    sheet: Vec<String>,
    #[command(flatten)]
    text: EncodingArg,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("use a label such as windows-1252, windows-1250, koi8-r, macintosh or utf-16le")
}

impl FileArgs {
    pub fn spelled(&self, words: Words) -> Words {
        let encoding = self.text.encoding.map(Encoding::name);
        words.options("sheet", &self.sheet).options("encoding", encoding)
    }
}

impl EncodingArg {
    /// The file, or standard input for `-`.
    pub fn text(&self, path: &Path, context: &mut Context) -> Result<String> {
        read(path, context, |bytes, notes| import::decode(bytes, self.encoding, notes))
    }
}

impl FileArgs {
    /// What `reader` makes of the file's sheets. Its errors and its notes get the file's name.
    pub fn read<T>(
        &self,
        path: &Path,
        context: &mut Context,
        reader: impl FnOnce(&[Sheet], &mut Notes) -> Result<T>,
    ) -> Result<T> {
        let options = self.options();
        read(path, context, |bytes, notes| reader(&import::sheets(bytes, &options, notes)?, notes))
    }

    pub fn options(&self) -> Options {
        Options { sheets: self.sheet.clone(), encoding: self.text.encoding }
    }

    /// One set of all the files at `paths`.
    pub fn set(&self, paths: &[PathBuf], mapping: &Mapping, context: &Context) -> Result<Loaded> {
        let options = &self.options();
        let reader = set_file::Reader { options, mapping, is_joining: paths.len() > 1 };
        let part = |path: &PathBuf| {
            let source = source_name(path);
            let part = match shipped_at(path) {
                Some(shipped) => set_file::shipped(shipped).map(Loaded::from),
                None => {
                    reader.read(&context.read_bytes(path).map_err(|e| or_a_slip(e, &source))?, path)
                }
            };
            Ok((source.clone(), part.map_err(|error| error.at(source))?))
        };
        Loaded::joined(paths.iter().map(part).collect::<Result<_>>()?)
    }
}

/// A file that is not there may be a shipped set's name, mistyped.
fn or_a_slip(error: Error, typed: &str) -> Error {
    match nearest(typed, Shipped::ALL.map(Shipped::key)) {
        Some(set) if error.code == Code::NotFound => {
            error.with_hint(format!("Did you mean {set}?"))
        }
        _ => error,
    }
}

/// The shipped set that `path` names, unless a file has that name.
pub fn shipped_at(path: &Path) -> Option<Shipped> {
    Shipped::named(path.to_str()?).filter(|_| !path.is_file())
}

fn read<T>(
    path: &Path,
    context: &mut Context,
    reader: impl FnOnce(&[u8], &mut Notes) -> Result<T>,
) -> Result<T> {
    let (source, mut notes) = (source_name(path), Notes::default());
    let read = reader(&context.read_bytes(path)?, &mut notes).map_err(|error| error.at(&source))?;
    context.warnings.extend(notes.of_file(source).summary());
    Ok(read)
}
