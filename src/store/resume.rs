//! Finding where a history stands, after whatever git, a sync or a power cut has done to it.
//! Nothing here writes: what has to be set aside is, by the next save.

use super::diff::{Diff, fingerprint};
use super::head::Head;
use super::history::{Flaw, History};
use serde::Deserialize;
use std::collections::BTreeMap;

/// What was wrong with a history, beside any break among its steps.
#[derive(Debug, Clone, PartialEq)]
pub enum Trouble {
    /// `last.toml` has this flaw, but a step leads to the document as it is.
    Rebuilt(Flaw),
    /// `last.toml` has this flaw, and no step does.
    Lost(Flaw),
    /// It is the history of another document, which had this name.
    OfAnother(String),
    /// The document is new, so whatever the folder holds is not its own.
    OfADeletedFile,
}

/// As much of a step as says where it fits.
#[derive(Deserialize)]
struct Link {
    #[serde(rename = "after")]
    parent: Option<u32>,
    diff: Diff,
}

impl Trouble {
    pub fn describe(&self, history: &History) -> Option<String> {
        let (last, folder) = (history.last_path(), history.folder.display());
        Some(match self {
            Self::OfADeletedFile => return None,
            Self::Rebuilt(flaw) => format!("{}, so it is rebuilt from the steps", flaw.of(&last)),
            Self::Lost(flaw) => format!(
                "{}, and no step leads to the file as it is, so the history begins again",
                flaw.of(&last)
            ),
            Self::OfAnother(name) => {
                format!("{folder} is the history of \"{name}\", so this file's begins again")
            }
        })
    }
}

impl History {
    /// The head for a document that now reads `text`. With none to be had, it is the default one.
    pub fn resume(&self, text: Option<&str>) -> (Head, Option<Trouble>) {
        let last = self.committed_next(text).map_or_else(|| self.last(), Ok);
        let (mut head, trouble) = match (last, text) {
            (Ok(head), Some(text)) if head.text != text => (self.caught_up(head, text), None),
            (Ok(head), _) => (head, None),
            (Err(flaw), Some(text)) => self.rebuilt(flaw, text),
            (Err(flaw), None) => (Head::default(), Some(Trouble::Lost(flaw))),
        };
        // Steps that the head does not know of, from a killed save or another copy, are left be.
        while self.has_step(head.newest + 1) {
            head.newest += 1;
        }
        (head, trouble)
    }

    /// The document and its newest steps can arrive, or outlast a power cut, without `last.toml`.
    fn caught_up(&self, head: Head, text: &str) -> Head {
        let later = (head.newest + 1..Head::HIGHEST)
            .map(|serial| (serial, self.step::<Link>(serial)))
            .take_while(|(serial, _)| self.has_step(*serial))
            .filter_map(|(serial, link)| Some((serial, link.ok()?)));
        let links: BTreeMap<u32, Link> = later.collect();
        let follows_on = |new: &Head| {
            let earlier = |serial: &u32| links.get(serial)?.parent.filter(|parent| parent < serial);
            let first = std::iter::successors(Some(new.current), earlier).last();
            first.is_some_and(|first| first <= head.newest)
        };
        head_among(&links, text).filter(follows_on).unwrap_or(head)
    }

    fn rebuilt(&self, flaw: Flaw, text: &str) -> (Head, Option<Trouble>) {
        let serials = self.serials();
        let Some(&newest) = serials.last() else {
            return (Head::default(), (flaw != Flaw::Missing).then_some(Trouble::Lost(flaw)));
        };
        let links = serials.iter().filter_map(|serial| Some((*serial, self.step(*serial).ok()?)));
        match head_among(&links.collect(), text) {
            Some(head) => (Head { newest, ..head }, Some(Trouble::Rebuilt(flaw))),
            None => (Head { newest, ..Head::default() }, Some(Trouble::Lost(flaw))),
        }
    }
}

/// The head at the newest step that leads to `text`. The steps that go on from it can be redone.
fn head_among(links: &BTreeMap<u32, Link>, text: &str) -> Option<Head> {
    let wanted = fingerprint(text);
    let (&current, _) = links.iter().rfind(|(_, link)| link.diff.after == wanted)?;
    let child_of: BTreeMap<u32, u32> = links
        .iter()
        .filter_map(|(serial, link)| Some((link.parent.filter(|parent| parent < serial)?, *serial)))
        .collect();
    let onward = std::iter::successors(Some(current), |serial| child_of.get(serial).copied());
    let mut redo: Vec<u32> = onward.skip(1).collect();
    redo.reverse();
    let newest = *links.last_key_value()?.0;
    Some(Head { current, newest, redo, steps: 0, text: text.to_owned() })
}
