//! The pictures that a set names, each read once, and what is wrong with any.

use crate::base::text::{first_few, shortened};
use crate::print::draw::{Area, INCH, Picture, Unusable, picture_file};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Below this, a picture prints blurred.
const LEAST_DPI: f32 = 150.0;
const MOST_NAMED: usize = 40;

/// A file, and the size of the window that it fills.
type Key = (PathBuf, [u32; 2]);

#[derive(Default)]
pub struct Pictures {
    read: HashMap<Key, Result<Arc<Picture>, Unusable>>,
    faults: BTreeSet<String>,
}

fn key(path: &Path, window: Area) -> Key {
    (path.to_owned(), [window.width, window.height].map(f32::to_bits))
}

impl Pictures {
    /// Reads several at once, which [`Self::get`] would read in turn.
    pub fn read_ahead<'p>(&mut self, wanted: impl Iterator<Item = (&'p Path, Area)>) {
        let wanted = wanted.map(|(path, window)| (key(path, window), window));
        let new: HashMap<Key, Area> =
            wanted.filter(|(key, _)| !self.read.contains_key(key)).collect();
        if new.len() > 1 {
            self.read.par_extend(new.into_par_iter().map(|(key, window)| {
                let picture = Picture::load(&key.0, window).map(Arc::new);
                (key, picture)
            }));
        }
    }

    /// `owner` is named if anything is wrong.
    pub fn get(&mut self, owner: &str, path: &Path, window: Area) -> Option<Arc<Picture>> {
        let load = || Picture::load(path, window).map(Arc::new);
        let picture = self.read.entry(key(path, window)).or_insert_with(load);
        let fault = match picture {
            Err(unusable) => Some(format!("{unusable}; a drawn one is used instead")),
            Ok(picture) if picture.dpi < LEAST_DPI => {
                let [width, height] =
                    [window.width, window.height].map(|side| (side / INCH * 300.0).ceil());
                let dpi = picture.dpi.floor().max(1.0);
                Some(format!(
                    "is too coarse to print well ({dpi} dpi); {width} × {height} pixels \
                     would be sharp"
                ))
            }
            Ok(_) => None,
        };
        let path = shortened(&path.to_string_lossy(), 200);
        self.faults.extend(fault.map(|fault| format!("the picture of {owner}, {path}, {fault}")));
        picture.clone().ok()
    }

    pub fn forget(&mut self) {
        self.read.clear();
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = first_few(&self.faults, MOST_NAMED);
        if let Some(more) = warnings.get_mut(MOST_NAMED) {
            *more += " pictures have faults";
        }
        warnings
    }
}

/// Changes when the file's contents do, and not when it is moved. Empty if it cannot be read.
pub fn fingerprint(path: &Path) -> Vec<u8> {
    picture_file(path).map(|bytes| Sha256::digest(bytes).to_vec()).unwrap_or_default()
}
