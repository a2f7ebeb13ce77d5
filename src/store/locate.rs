//! Which file a command means. One that cannot be found is an error: no other stands in for it.

use super::files::{Staged, followed, is_there};
use super::history::History;
use super::{Document, Store};
use crate::base::names::{fold, not_found, words_of};
use crate::base::text::{first_few, listed};
use crate::base::{Code, Error, Remedy, Result};
use crate::card_game::Match;
use crate::import::{Notes, decode_stored, read_file};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Well under any file system's limit, with room for `.toml.broken-2`.
const LONGEST_STEM: usize = 100;

/// "Harrow's End" is `campaigns/harrows-end.toml`; anything with a `/` or `.toml` is a path.
pub fn path_for<D: Document>(name_or_path: &str) -> Result<PathBuf> {
    if is_path(name_or_path) {
        return Ok(name_or_path.into());
    }
    path_for_name::<D>(name_or_path)
}

pub fn is_path(typed: &str) -> bool {
    typed.contains(std::path::is_separator) || typed.to_lowercase().contains(".toml")
}

pub fn path_for_name<D: Document>(name: &str) -> Result<PathBuf> {
    let mut stem = words_of(name).join("-");
    stem.truncate(stem.floor_char_boundary(LONGEST_STEM));
    if stem.is_empty() {
        let kind = D::KIND;
        refuse!(
            Invalid,
            "\"{name}\" has no letter or digit to name a file by",
            "Give the {kind} a name with one."
        );
    }
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(char::is_numeric));
    let suffix = if cfg!(windows) && device { "-file" } else { "" };
    Ok(format!("{}/{stem}{suffix}.toml", D::FOLDER).into())
}

/// The one `given`, else the one last made or chosen in this folder, else the only one.
pub fn existing<D: Document>(given: Option<&str>) -> Result<PathBuf> {
    if let Some(given) = given {
        return named::<D>(given);
    }
    let kind = D::KIND;
    match chosen::<D>()? {
        Some(path) if can_be_opened(&path) => Ok(path),
        Some(path) => {
            let path = path.display();
            refuse!(
                NotFound,
                "the {kind} in use here is {path}, and there is no such file",
                "If it is on a drive, connect that.",
                Remedy::Choose(D::STORED),
                Remedy::Make(D::STORED)
            )
        }
        None => match all::<D>()?.as_slice() {
            [only] => Ok(only.clone()),
            [] => {
                let has_a_match = all::<Match>().is_ok_and(|all| !all.is_empty());
                let remedies = has_a_match.then_some(Remedy::SayMatch).into_iter();
                let error = error!(NotFound, "there is no {kind} in this folder");
                Err(error.with(remedies.chain([Remedy::Make(D::STORED)])))
            }
            several => Err(several_of::<D>(several, "here")),
        },
    }
}

/// A deleted file is still found, so that it can be recovered.
fn can_be_opened(path: &Path) -> bool {
    is_there(path) || History::beside(&followed(path)).has_a_save()
}

/// By its path, its file's name, or else the name that is written in it.
fn named<D: Document>(given: &str) -> Result<PathBuf> {
    let (kind, path) = (D::KIND, path_for::<D>(given));
    let by_file_name = PathBuf::from(format!("{}/{given}.toml", D::FOLDER));
    let all = all::<D>();
    // "Old Town.toml" may stand beside "old-town.toml".
    let exact = all.iter().flatten().find(|path| **path == by_file_name);
    let in_folder = Some(&by_file_name).filter(|_| !given.contains(".."));
    let mut paths = exact.into_iter().chain(path.iter()).chain(in_folder);
    if let Some(path) = paths.find(|path| can_be_opened(path) && !path.is_dir()) {
        return Ok(path.clone());
    }
    let all = all?;
    let has_the_name = |path: &&PathBuf| {
        let draft = Store::<D>::at(path.to_path_buf()).load(&mut Vec::new());
        draft.is_ok_and(|draft| fold(draft.document.name()) == fold(given))
    };
    match all.iter().filter(has_the_name).cloned().collect::<Vec<_>>().as_slice() {
        [only] => Ok(only.clone()),
        [] => {
            let (path, stems) = (path?, Vec::from_iter(all.iter().map(|path| stem(path))));
            let path = path.display();
            let error = error!(NotFound, "there is no {kind} at {path}");
            let miss = not_found(kind, given, stems.iter().map(String::as_str).collect());
            Err(if all.is_empty() {
                error.with([Remedy::Make(D::STORED)])
            } else {
                error.with_hint(miss.hint)
            })
        }
        several => Err(several_of::<D>(several, &format!("called \"{given}\""))),
    }
}

fn several_of<D: Document>(paths: &[PathBuf], which: &str) -> Error {
    let (kinds, names) =
        (D::FOLDER, listed(first_few(paths.iter().map(|path| stem(path)), 20), "and"));
    error!(Ambiguous, "there are several {kinds} {which}: {names}", Remedy::Choose(D::STORED))
}

/// The files in the usual folder, less the hidden ones that macOS, editors and syncs leave there.
pub fn all<D: Document>() -> Result<Vec<PathBuf>> {
    let folder = D::FOLDER;
    let names = fs::read_dir(folder).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()
    });
    let names = match names {
        Err(error) if error.kind() == ErrorKind::NotADirectory || !is_there(Path::new(folder)) => {
            Vec::new()
        }
        names => names.map_err(|error| {
            error!(
                Io,
                "the folder {folder} cannot be read: {error}",
                "Check that its drive is connected, and that you may read it."
            )
        })?,
    };
    let names = names.iter().map(|name| name.to_string_lossy());
    let names = names.filter(|name| name.ends_with(".toml") && !name.starts_with('.'));
    let paths = names.map(|name| PathBuf::from(format!("{folder}/{name}")));
    let mut paths: Vec<PathBuf> = paths.filter(|path| !path.is_dir()).collect();
    paths.sort();
    Ok(paths)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn pointer<D: Document>() -> PathBuf {
    format!(".coven-{}", D::KIND).into()
}

/// The one that was last made or chosen in this folder, if any was.
pub fn chosen<D: Document>() -> Result<Option<PathBuf>> {
    let (pointer, kind) = (pointer::<D>(), D::KIND);
    let text = match read_file(&pointer) {
        Err(error) if error.code == Code::NotFound => return Ok(None),
        bytes => bytes.and_then(|bytes| decode_stored(&bytes, &mut Notes::default())),
    };
    match text.as_deref().map(|text| text.trim_end_matches('\n')) {
        Ok(path) if !path.trim().is_empty() && !path.contains('\n') => Ok(Some(path.into())),
        _ => {
            let pointer = pointer.display();
            refuse!(
                BadFile,
                "{pointer}, which names the {kind} in use here, cannot be read",
                Remedy::Choose(D::STORED)
            )
        }
    }
}

/// Makes `path` the one that commands in this folder mean.
pub fn choose<D: Document>(path: &Path) -> Result<()> {
    Staged::new(&pointer::<D>(), format!("{}\n", path.display()).as_bytes())?.replace()
}

/// Whether `path` is a sound one, or has the history of one.
pub fn holds<D: Document>(path: &Path) -> bool {
    let store = Store::<D>::at(path.to_owned());
    // Guessing the encoding of an old PDF would take longer than printing the new one.
    let is_sound = |bytes: Vec<u8>| {
        !bytes.starts_with(b"%PDF-") && store.parse(&bytes, &mut Vec::new()).is_ok()
    };
    store.history.has_a_save() || read_file(path).is_ok_and(is_sound)
}

/// "Match 1", or the first such that no file here has.
pub fn unused_match_name() -> String {
    let is_free = |name: &String| !path_for_name::<Match>(name).is_ok_and(|path| path.exists());
    (1..).map(|number| format!("Match {number}")).find(is_free).unwrap_or_default()
}
