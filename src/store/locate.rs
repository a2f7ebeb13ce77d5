//! Which file a command means.

use super::Document;
use super::files::Staged;
use super::history::History;
use crate::base::names::{not_found, words_of};
use crate::base::text::{first_few, listed};
use crate::base::{Remedy, Result};
use std::fs;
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
    let (kind, folder, make) = (D::KIND, D::FOLDER, Remedy::Make(D::STORED));
    // A deleted file is still found, so that it can be recovered.
    let is_there = |path: &PathBuf| path.exists() || History::beside(path).has_a_save();
    if let Some(given) = given {
        let path = path_for::<D>(given)?;
        let by_file_name = PathBuf::from(format!("{folder}/{given}.toml"));
        return [path.clone(), by_file_name].into_iter().find(is_there).ok_or_else(|| {
            let stems: Vec<String> = all::<D>().iter().map(|path| stem(path)).collect();
            let miss = not_found(kind, given, stems.iter().map(String::as_str).collect());
            let path = path.display();
            let error = error!(NotFound, "there is no {kind} at {path}");
            if stems.is_empty() { error.with([make]) } else { error.with_hint(miss.hint) }
        });
    }
    if let Some(path) = chosen::<D>().filter(is_there) {
        return Ok(path);
    }
    match all::<D>().as_slice() {
        [only] => Ok(only.clone()),
        [] => refuse!(NotFound, "there is no {kind} in this folder", make),
        several => {
            let names = listed(first_few(several.iter().map(|path| stem(path)), 20), "and");
            refuse!(
                Ambiguous,
                "there are several {folder} here: {names}",
                Remedy::Choose(D::STORED)
            )
        }
    }
}

pub fn all<D: Document>() -> Vec<PathBuf> {
    let names =
        fs::read_dir(D::FOLDER).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let paths =
        names.map(|name| PathBuf::from(format!("{}/{}", D::FOLDER, name.to_string_lossy())));
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
        .collect();
    paths.sort();
    paths
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn pointer<D: Document>() -> PathBuf {
    format!(".coven-{}", D::KIND).into()
}

pub fn chosen<D: Document>() -> Option<PathBuf> {
    let path = fs::read_to_string(pointer::<D>()).ok()?;
    Some(path.trim_end_matches(['\r', '\n']).into())
        .filter(|path: &PathBuf| !path.as_os_str().is_empty())
}

/// Makes `path` the one that commands in this folder mean.
pub fn choose<D: Document>(path: &Path) -> Result<()> {
    Staged::new(&pointer::<D>(), format!("{}\n", path.display()).as_bytes())?.replace()
}
