//! One step of history. Its file is never rewritten, and keys are only ever added.

use super::Document;
use super::diff::Diff;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Step<D: Document> {
    /// The serial number of the step before it. The first has none, and cannot be undone.
    #[serde(rename = "after")]
    pub parent: Option<u32>,
    pub kind: StepKind,
    #[serde(flatten)]
    pub change: Change<D>,
    pub diff: Diff,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepKind {
    Command,
    HandEdit,
    /// History begins here, with a file that had none.
    Found,
}

/// What one command did.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Change<D: Document> {
    pub command: String,
    pub events: Vec<D::Event>,
    /// Release 1 kept none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<D::Made>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amends: Option<Amendment<D>>,
}

/// How an earlier step was replaced or dropped. Undoing the step that holds this brings it back.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Amendment<D: Document> {
    /// The serial number of that step.
    pub step: u32,
    /// That step as it is now, and each later one that came out differently.
    pub revised: Vec<Revision<D>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Revision<D: Document> {
    pub step: u32,
    /// `None` where it is dropped.
    pub change: Option<Change<D>>,
}

/// A step with its place in the log.
#[derive(Clone)]
pub struct Logged<D: Document> {
    /// From 1. Unlike `serial`, it does not count steps that were undone.
    pub number: u32,
    pub serial: u32,
    pub kind: StepKind,
    pub change: Change<D>,
    pub diff: Diff,
    /// The number of the step that last amended it.
    pub amended_by: Option<u32>,
    pub fate: Fate,
}

/// What the amendments have left of a step.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Stands,
    Dropped,
    /// It was replaced together with the earlier step of that serial, which stands for both.
    PartOf(u32),
}

impl<D: Document> Default for Change<D> {
    fn default() -> Self {
        Self { command: String::new(), events: Vec::new(), moves: Vec::new(), amends: None }
    }
}

impl<D: Document> Logged<D> {
    pub(super) fn new(number: u32, serial: u32, step: Step<D>) -> Self {
        let Step { kind, change, diff, .. } = step;
        Self { number, serial, kind, change, diff, amended_by: None, fate: Fate::Stands }
    }

    /// Whether it still does anything.
    pub fn stands(&self) -> bool {
        self.fate == Fate::Stands
    }

    /// The command, or what stands in for one.
    pub fn title(&self) -> &str {
        match self.kind {
            StepKind::Command => &self.change.command,
            StepKind::HandEdit => "a hand edit of the file",
            StepKind::Found => "the file as it was found",
        }
    }
}
