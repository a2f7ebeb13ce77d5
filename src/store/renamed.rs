//! A document that was renamed without its history. It is known by its text, which is still that
//! history's last save.

use super::files::{folder_of, is_there};
use super::history::History;
use super::save::text_of;
use crate::import::read_file;
use std::fs;
use std::path::{Path, PathBuf};

impl History {
    /// The history next to this one whose own document is gone, and whose last save was `text`.
    pub fn left_behind(&self, text: &str) -> Option<Self> {
        let orphans = self.neighbours("history").filter(|it| !is_there(&it.with_extension("toml")));
        let mut orphans = orphans.map(|folder| Self { folder });
        orphans.find(|history| history.last().is_ok_and(|head| head.text == text))
    }

    /// The document next to this history that has none of its own, and reads as this one's last save.
    pub fn renamed_document(&self) -> Option<PathBuf> {
        let last = self.last().ok()?.text;
        let reads_so =
            |path: &Path| read_file(path).is_ok_and(|it| text_of(&it).as_ref() == Some(&last));
        self.neighbours("toml").find(|path| !Self::for_new(path).has_a_save() && reads_so(path))
    }

    fn neighbours(&self, extension: &str) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(folder_of(&self.folder)).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(move |path| path.extension().is_some_and(|it| it == extension))
    }
}
