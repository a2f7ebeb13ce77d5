//! Opening a file, making moves in it, and saving them.

use super::Game;
use crate::base::{Code, Remedy, Result};
use crate::dice::Dice;
use crate::store::{Change, Locked, Store, Written, locate};
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mode {
    Save,
    /// Nothing is written, and no chance is drawn.
    DryRun,
}

/// Until it is saved or dropped, no other command can change the file.
pub struct Workspace<G: Game> {
    pub(super) file: File<G>,
    pub(super) state: G,
    /// What the moves so far have done.
    pub(super) change: Change<G>,
    pub(super) mode: Mode,
}

pub(super) enum File<G: Game> {
    Locked(Box<Locked<G>>),
    /// It is written when it is first saved, with a first step that leads to `empty`.
    New {
        path: PathBuf,
        first: Change<G>,
        empty: G,
    },
}

pub struct Saved<G: Game> {
    pub state: G,
    pub text: String,
    pub warnings: Vec<String>,
}

/// The file as it is now, only to look at.
pub fn read<G: Game>(path: &Path) -> Result<G> {
    Ok(Store::<G>::at(path.to_owned()).load(&mut Vec::new())?.document)
}

/// As [`read`]. A fault may quote a secret, so a player learns only that there is one.
pub fn read_as<G: Game>(path: &Path, is_a_player: bool) -> Result<G> {
    read_noting(path, is_a_player, &mut Vec::new())
}

/// As [`read_as`], and adds to `notes` whatever is worth saying about the file.
pub fn read_noting<G: Game>(path: &Path, is_a_player: bool, notes: &mut Vec<String>) -> Result<G> {
    let read = Store::<G>::at(path.to_owned()).load(notes).map(|loaded| loaded.document);
    read.map_err(|error| match (error.code, path.display()) {
        (Code::BadFile, path) if is_a_player => {
            error!(
                BadFile,
                "{path} has faults, which a player is not shown",
                Remedy::Check(G::STORED)
            )
        }
        _ => error,
    })
}

impl<G: Game> Workspace<G> {
    pub fn open(path: &Path, mode: Mode) -> Result<Self> {
        let locked = Store::<G>::at(path.to_owned()).lock(mode == Mode::DryRun)?;
        Ok(Self::of(locked, mode))
    }

    pub(super) fn of(locked: Locked<G>, mode: Mode) -> Self {
        let state = locked.draft.document.clone();
        Self { file: File::Locked(Box::new(locked)), state, change: Change::default(), mode }
    }

    /// `command` and `made` are what the log says of the making.
    pub fn create(
        path: PathBuf,
        empty: G,
        command: &str,
        made: G::Event,
        mode: Mode,
    ) -> Result<Self> {
        Store::<G>::at(path.clone()).must_be_new()?;
        let first = Change { command: command.to_owned(), events: vec![made], ..Change::default() };
        let (state, file) = (empty.clone(), File::New { path, first, empty });
        Ok(Self { file, state, change: Change::default(), mode })
    }

    pub fn state(&self) -> &G {
        &self.state
    }

    /// The moves that are not saved yet.
    pub fn moves(&self) -> &[G::Made] {
        &self.change.moves
    }

    /// The events of those moves.
    pub fn events(&self) -> &[G::Event] {
        &self.change.events
    }

    /// Those events, after the making of the file if it is new.
    pub fn all_events(&self) -> Vec<G::Event> {
        match &self.file {
            File::New { first, .. } => [first.events.as_slice(), self.events()].concat(),
            File::Locked(_) => self.events().to_vec(),
        }
    }

    /// A refusal uses the workspace up, with every move that was not saved.
    pub fn apply(mut self, chosen: &G::Move) -> Result<Self> {
        let dice = if self.mode == Mode::Save { Dice::Seeded } else { Dice::Preview };
        let applied = self.state.apply(chosen, dice)?;
        self.state = applied.state;
        self.change.events.extend(applied.events);
        self.change.moves.push(applied.made);
        Ok(self)
    }

    /// Saves the moves as one step, which the log knows as `command`. A new file becomes the one
    /// in use in this folder.
    pub fn save(self, command: &str) -> Result<Saved<G>> {
        let Self { file, state, change, mode } = self;
        let change = Change { command: command.into(), ..change };
        let Written { text, warnings } = match file {
            File::Locked(locked) => locked.save(&state, change)?,
            File::New { path, first, empty } => {
                let played = (!change.events.is_empty()).then_some((change, &state));
                let steps = [(first, &empty)].into_iter().chain(played).collect();
                let mut written = Store::at(path.clone()).create(steps, mode == Mode::DryRun)?;
                if mode == Mode::Save
                    && let Err(error) = locate::choose::<G>(&path)
                {
                    let note = format!("it is saved, but is not the {} in use: {error}", G::KIND);
                    written.warnings.push(note);
                }
                written
            }
        };
        Ok(Saved { state, text, warnings })
    }
}
