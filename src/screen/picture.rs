//! The file as a screen last saw it.

use crate::base::Result;
use crate::command::{Context, Options, Surroundings};
use crate::store::{Draft, Logged};
use crate::workspace::{Game, Mode, Past};
use std::path::PathBuf;
use std::time::SystemTime;

/// More steps than a tall window has room for.
const RECENT: usize = 12;

pub struct Picture<G: Game> {
    options: Options,
    /// Once found, it stays: another terminal may choose another file, and this one must not follow.
    pub path: Option<PathBuf>,
    stamp: Option<(SystemTime, u64)>,
    pub past: Result<Past<G>>,
    /// The last few steps, oldest first.
    pub recent: Vec<Logged<G>>,
    pub undone: Option<Logged<G>>,
}

impl<G: Game> Picture<G> {
    /// Of the file that `options` mean, or of the one at `path`.
    pub fn new(options: Options, path: Option<PathBuf>) -> Self {
        let past = Err(error!(NotFound, "nothing is open yet"));
        let mut picture =
            Self { options, path, stamp: None, past, recent: Vec::new(), undone: None };
        picture.reload(None);
        picture
    }

    pub fn state(&self) -> Option<&G> {
        self.past.as_ref().ok().map(Past::state)
    }

    /// When the file was last saved.
    pub fn saved_at(&self) -> Option<SystemTime> {
        self.stamp.map(|(time, _)| time)
    }

    /// Costs one look at the file's date while nothing changes. Says whether anything did.
    pub fn refresh(&mut self) -> bool {
        let is_as_it_was = match self.path {
            Some(_) => self.current_stamp() == self.stamp,
            None => self.located().is_err(),
        };
        !is_as_it_was && self.reload(None)
    }

    /// `saved` is what this screen has just written. Says whether the file differs from what was shown.
    pub fn reload(&mut self, saved: Option<Draft<G>>) -> bool {
        let path = self.path.clone().map_or_else(|| self.located(), Ok);
        self.path = path.as_ref().ok().cloned();
        self.stamp = self.current_stamp();
        let past = path.and_then(|path| Past::open_knowing(&path, Mode::DryRun, saved));
        let is_same = matches!((&self.past, &past), (Ok(old), Ok(new)) if old.is_same_as(new));
        self.recent = past.as_ref().map(|past| past.log(RECENT)).unwrap_or_default();
        self.undone = past.as_ref().ok().and_then(Past::undone);
        self.past = past;
        !is_same
    }

    fn located(&self) -> Result<PathBuf> {
        Context::new(self.options.clone(), Surroundings::Screen).path::<G>()
    }

    fn current_stamp(&self) -> Option<(SystemTime, u64)> {
        let file = self.path.as_ref()?.metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    }
}
